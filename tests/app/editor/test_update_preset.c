/* `S` over the open preset file rewrites the changed values and nothing else. */
#include "support/driver.h"
#include "support/pty.h"

#include <string.h>

#define RAISE_FILL "e" PTY_DOWN PTY_RIGHT "q"
#define SAVE_OVER "S\r\r"

static void comments_and_order_stay_and_no_default_is_added(void **state)
{
    (void)state;
    const char *before = "# My cave\nlife:\n  fill: 50% # half\n\ngrid: {height: 15} # low\n";
    shell_write("mine.yaml", before);
    pty_explore("mine.yaml", RAISE_FILL "g" SAVE_OVER);
    assert_string_equal(shell_read("mine.yaml", NULL),
                        "# My cave\nlife:\n  fill: 51% # half\n\ngrid: {height: 15} # low\n");
    assert_string_equal(shell_read("mine.yaml.bak", NULL), before);
}

static void the_seed_and_the_step_in_view_are_written_only_when_asked_for(void **state)
{
    (void)state;
    shell_write("mine.yaml", "life: {fill: 50%}\n");
    struct driver *driver = driver_start("mine.yaml", "seed=4 life.generations=3");
    driver_keys(driver, "g g S Enter");
    assert_contains(driver_screen(driver), "[ ] seed: 4");
    assert_contains(driver_screen(driver), "[x] life.generations: 3");
    assert_contains(driver_screen(driver), "[ ] life.generations: 5  was 3");
    const char *map = shell_format("%s", (driver_keys(driver, "Esc Esc"), driver_map(driver)));
    driver_keys(driver, "S Enter Enter");
    assert_string_equal(shell_read("mine.yaml", NULL), "life: {fill: 50%, generations: 3}\n");
    assert_int_equal(driver_layer(driver)->state.at.step, 5);
    assert_string_equal(driver_map(driver), map);

    driver_keys(driver, "S Enter Down Space Down Space Enter");
    assert_string_equal(shell_read("mine.yaml", NULL),
                        "life: {fill: 50%, generations: 5}\nseed: 4\n");
    driver_keys(driver, "r S Enter Enter");
    assert_contains(shell_read("mine.yaml", NULL), "seed: 4\n");
    assert_string_not_equal(world_seed(&driver_game(driver)->world), "4");
}

static void a_line_that_is_left_out_stays_on_the_screen(void **state)
{
    (void)state;
    shell_write("mine.yaml", "seed: 1\nthings: [{name: gold, count: 3}]\nplay.torch: 2\n");
    struct driver *driver = driver_start("mine.yaml", "things.1.count=5 play.torch=4");
    driver_keys(driver, "S Enter Down Down Space Enter");
    assert_string_equal(shell_read("mine.yaml", NULL),
                        "seed: 1\nthings: [{name: gold, count: 3}]\nplay.torch: 4\n");
    assert_int_equal(driver_layer(driver)->map.things.count, 5);
    driver_keys(driver, "S Enter");
    assert_contains(driver_screen(driver), "[x] things.1.count: 5  was 3");
    assert_lacks(driver_screen(driver), "torch");
}

static void paint_takes_its_seed_into_a_preset_that_has_another(void **state)
{
    (void)state;
    shell_write("mine.yaml", "seed: 1\n");
    struct driver *driver = driver_start("mine.yaml", "seed=4");
    driver_keys(driver, "D Right Right ~ Space Space Esc Esc g S Enter");
    assert_contains(driver_screen(driver), "[x] seed: 4  was 1");
    driver_keys(driver, "Enter");
    assert_string_equal(shell_ok("hexcave generate mine.yaml | tr -cd '~'"), "~");
    assert_lacks(shell_read("mine.yaml", NULL), "generations");
    assert_lacks(shell_read("mine.yaml", NULL), "frozen");
}

static void a_saved_map_gives_a_short_preset(void **state)
{
    (void)state;
    shell_ok(
        "hexcave generate --seed 2 --set layers=2 --set layers.2.algorithm=dla -f map -o m.yaml");
    driver_keys(driver_start("m.yaml", ""), "S Enter p Enter");
    assert_lacks(shell_read("p.yaml", NULL), "landscape");
    assert_string_equal(shell_ok("hexcave generate p.yaml"), shell_ok("hexcave generate m.yaml"));
}

static void another_name_gets_a_copy_with_its_comments_and_the_seed(void **state)
{
    (void)state;
    struct driver *driver = driver_start("descent", "seed=4 life.fill=50%");
    driver_keys(driver, "S Enter Enter");
    assert_string_equal(
        shell_read("descent-4.yaml", NULL),
        shell_format("%sseed: 4\nlife:\n  fill: 50%%\n", shell_ok("hexcave presets descent")));
}

static void a_thing_is_tuned_by_its_name(void **state)
{
    (void)state;
    shell_write("mine.yaml", "things:\n- {name: gold, count: 3} # loot\n"
                             "layers:\n- {}\n- things: [{name: rat}]\n");
    struct driver *driver = driver_start("mine.yaml", "");
    driver_keys(driver, "e L / g o l d Space c o u n t Enter Right");
    assert_contains(driver_screen(driver), "*  How many       4");
    driver_keys(driver, "Esc S Enter Enter");
    assert_contains(shell_read("mine.yaml", NULL), "# loot\n");
    assert_string_equal(shell_ok("hexcave generate mine.yaml -f csv | awk -F, '$10 { print $2, $10 "
                                 "}' | uniq -c | tr -s ' '"),
                        " 1 Layer Thing\n 4 1 gold\n 1 2 rat\n");
}

static void options_are_saved_too(void **state)
{
    (void)state;
    shell_ok("hexcave presets descent > mine.yaml");
    const char *options =
        "mine.yaml --seed 4 --size 30x20 --set layers=6 --set layers.2.worms.count=2";
    const char *map = shell_ok("hexcave generate %s", options);
    assert_string_equal(pty_explore(options, "S\r" PTY_DOWN " \r"), "hexcave mine.yaml");
    assert_string_equal(shell_ok("hexcave generate mine.yaml"), map);
    assert_string_equal(shell_ok("diff mine.yaml.bak mine.yaml | grep -c '^<' || true"), "0\n");
}

static void a_file_in_utf_16_is_saved_as_utf_8(void **state)
{
    (void)state;
    shell_ok("echo 'life.fill: 50%% # Höhle' | iconv -f UTF-8 -t UTF-16 > mine.yaml");
    pty_explore("mine.yaml", RAISE_FILL SAVE_OVER);
    assert_contains(shell_read("mine.yaml", NULL), "life.fill: 51% # Höhle\n");
}

static void an_edit_made_meanwhile_is_kept(void **state)
{
    (void)state;
    shell_write("mine.yaml", "life: {fill: 50%}\n");
    struct driver *driver = driver_start("mine.yaml", "");
    driver_keys(driver, "e Down Right Esc S Enter");
    assert_contains(driver_screen(driver), "life.fill: 51%  was 50%");
    shell_write("mine.yaml", "play.torch: 3 # later\nlife: {fill: 50%}\n");
    driver_keys(driver, "Enter");
    assert_string_equal(shell_read("mine.yaml", NULL),
                        "play.torch: 3 # later\nlife: {fill: 51%}\n");
    assert_int_equal(driver_layer(driver)->settings->play.torch, 3);
}

static void a_file_with_a_mistake_is_left_alone(void **state)
{
    (void)state;
    static const char *const mistakes[] = {"life: {fill: [\n", "lif: {}\n", "exit: [99, 99]\n"};
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        shell_write("mine.yaml", "life: {fill: 50%}\n");
        struct driver *driver = driver_start("mine.yaml", "");
        shell_write("mine.yaml", mistakes[i]);
        driver_wait(driver, 1000);
        driver_keys(driver, "e Down Right Esc S Enter Enter");
        assert_contains(driver_screen(driver), "mine.yaml:");
        assert_string_equal(shell_read("mine.yaml", NULL), mistakes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(comments_and_order_stay_and_no_default_is_added),
        SHELL_TEST(the_seed_and_the_step_in_view_are_written_only_when_asked_for),
        SHELL_TEST(a_line_that_is_left_out_stays_on_the_screen),
        SHELL_TEST(paint_takes_its_seed_into_a_preset_that_has_another),
        SHELL_TEST(a_saved_map_gives_a_short_preset),
        SHELL_TEST(another_name_gets_a_copy_with_its_comments_and_the_seed),
        SHELL_TEST(a_thing_is_tuned_by_its_name),
        SHELL_TEST(options_are_saved_too),
        SHELL_TEST(a_file_in_utf_16_is_saved_as_utf_8),
        SHELL_TEST(an_edit_made_meanwhile_is_kept),
        SHELL_TEST(a_file_with_a_mistake_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
