/* The table of commands, the palette and the help, and the keys that mean the same everywhere. */
#include <stdlib.h>
#include <string.h>

#include "explorer/commands.h"
#include "support/driver.h"
#include "support/manual.h"
#include "support/roundtrip.h"

/* Returns the palette's first row, which is the one that Enter runs. */
static const char *first_match(struct driver *driver, const char *typed)
{
    driver_type(driver, shell_format(":%s", typed));
    const char *row = strchr(strchr(driver_map(driver), '\n') + 1, '\n') + 1;
    driver_keys(driver, "Esc");
    return shell_format("%.*s", (int)strcspn(row, "\n"), row);
}

static void every_command_is_in_the_palette_with_its_key(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1 grid.width=9 grid.height=9");
    COMMANDS_EACH(command) {
        argument_list arguments = {0};
        if (command->list) {
            command->list(&driver->explorer, &arguments);
            assert_true(arguments.count > 0 || strcmp(command->name, "draw") == 0);
        } else {
            const char *row = first_match(driver, command->name);
            assert_contains(row, shell_format("|  %s  ", command->name));
            assert_contains(row, shell_format(" %s  |", key_spell(command->keys.forward[0]).text));
        }
        for (size_t i = 0; i < arguments.count; i++) {
            const char *name = shell_format("%s %s", command->name, arguments.items[i].name);
            assert_contains(first_match(driver, name), shell_format("|  %s  ", name));
            argument_free(&arguments.items[i]);
        }
        free(arguments.items);
    }
}

static void a_few_letters_find_a_command(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"dup", "duplicate layer"},
        {"layer up", "move layer up"},
        {"honey", "view honeycomb"},
        {"dplay", "duplicate layer"},
        {"HEIGHTS", "overlay heights"},
        {"thaw", "freeze layer"},
        {"q", "quit"},
        {"picture", "export png"},
        {"zzz", "Nothing has"},
    };
    struct driver *driver = driver_start("caverns", "seed=1");
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(first_match(driver, cases[i][0]), cases[i][1]);
}

/* Each is run over the map, a panel, the layers, a replay and a stroke; Esc then leads back. */
static void every_command_runs_from_anywhere(void **state)
{
    (void)state;
    static const char *const places[] = {"", "e", "I", "P", "D Space Right"};
    for (int i = 0; i < COUNT_OF(places); i++) {
        struct driver *driver = driver_start("caverns", "seed=1 grid.width=15 grid.height=11");
        driver_resize(driver, 50, 9, false);
        COMMANDS_EACH(command) {
            driver_keys(driver, places[i]);
            driver_type(driver, shell_format(":%s\n", command->name));
            for (int back = 0; back < 6; back++)
                app_send(&driver->app, (struct event){EVENT_KEY, .key = PRESS_ESCAPE});
            assert_null(driver->explorer.panel);
            assert_false(tile_exists(driver->explorer.cursor));
            assert_int_equal(driver->explorer.perspective, PERSPECTIVE_MAP);
            assert_int_equal(driver->explorer.replay.kind, REPLAY_NONE);
        }
    }
}

/* These act on whatever is in hand: the player, the cursor, a layer or a piece. */
static bool is_shared(uint32_t key)
{
    return key_is_family(key) || key == PRESS_ENTER || key == PRESS_DELETE || key == 'A' ||
           key == 'Y' || key == 'r';
}

static void a_key_means_one_thing(void **state)
{
    (void)state;
    COMMANDS_EACH(command) {
        uint32_t key = command->keys.forward[0];
        for (enum mode mode = 0; key && !is_shared(key) && mode < MODES; mode++) {
            int way = 0;
            const struct explorer_command *found = commands_find_key(mode, key, &way);
            if (found && found != command && found->keys.forward[0] != KEYS_TILE_GLYPHS)
                fail_msg("the key of '%s' also stands for '%s'", command->name, found->name);
        }
    }
}

static void every_hint_has_a_key_that_works_there(void **state)
{
    (void)state;
    for (enum mode mode = MODE_MAP; mode < MODES; mode++) {
        char *rest = NULL;
        for (char *hint = strtok_r(shell_format("%s", mode_table[mode].hints), "|", &rest); hint;
             hint = strtok_r(NULL, "|", &rest)) {
            bool found = hint[0] == '=';
            hint[strcspn(hint, "=")] = '\0';
            COMMANDS_EACH(command)
                found |= strcmp(command->name, hint) == 0 && command->keys.forward[0] &&
                         mode_lies_in(mode, command->mode);
            if (!found)
                fail_msg("the hint '%s' names no key of mode %d", hint, mode);
        }
    }
}

static void q_closes_and_help_opens_everywhere(void **state)
{
    (void)state;
    static const char *const places[] = {"e", "S", "A", "c", "C",       "I",
                                         "D", "i", "P", "X", ":metrics"};
    for (int i = 0; i < COUNT_OF(places); i++) {
        struct driver *driver = driver_start("caverns", "seed=1 grid.width=15 grid.height=11");
        const char *map = driver_map(driver);
        driver_keys(driver, places[i]);
        driver_keys(driver, "?");
        assert_true(places[i][0] == ':' || strstr(driver_screen(driver), "- Help -"));
        driver_keys(driver, places[i][0] == ':' ? "" : "q q");
        assert_false(driver->explorer.quit);
        assert_string_equal(driver_map(driver), map);
        driver_keys(driver, "q");
        assert_true(driver->explorer.quit);
    }
}

static void esc_goes_back_one_step_at_a_time(void **state)
{
    (void)state;
    static const char *const steps[] = {"z", "f", "x", "m", "F", "e", "?"};
    const char *maps[COUNT_OF(steps)];
    struct driver *driver = driver_start("caverns", "seed=1");
    for (int i = 0; i < COUNT_OF(steps); i++) {
        maps[i] = driver_map(driver);
        driver_keys(driver, steps[i]);
    }
    for (int i = COUNT_OF(steps) - 1; i >= 0; i--) {
        driver_keys(driver, "Esc");
        assert_string_equal(driver_map(driver), maps[i]);
    }
}

static void the_first_page_of_help_has_the_main_keys_and_the_legend(void **state)
{
    (void)state;
    struct driver *driver = driver_start("delve", "seed=1");
    driver_keys(driver, "?");
    static const char *const wanted[] = {
        "arrows move", "Tab next algorithm",          "I manage layers",
        "U R undo",    ": finds every other command", "@  you",
        "#  wall"};
    for (int i = 0; i < COUNT_OF(wanted); i++)
        assert_contains(driver_screen(driver), wanted[i]);
    driver = driver_start("living-labyrinth", "seed=1");
    driver_keys(driver, "?");
    assert_contains(driver_screen(driver), "shift every 4 moves");
}

static void looking_changes_nothing(void **state)
{
    (void)state;
    static const char *const looks[] = {
        "P",
        "P p g g",
        "P G ]",
        "P [",
        "P i",
        "X",
        "p",
        "J g Esc",
        "I Down Down Up Up",
        "> <",
        "F Left",
        "z",
        "m",
        "f",
        "x",
        "V",
        "c",
        "C",
        "e",
        "o",
        "S",
        "A",
        "?",
        "i Left",
        "D Space Right",
    };
    const char *text =
        "seed: 4\ngrid: {width: 21, height: 13}\nlayers: 3\nalgorithm: [life, worms]\n";
    shell_write("mine.yaml", text);
    for (int i = 0; i < COUNT_OF(looks); i++) {
        struct driver *driver = driver_start("mine.yaml", "");
        struct error error = {0};
        const char *before = driver_map(driver);
        driver_keys(driver, looks[i]);
        driver_wait(driver, 300);
        driver_keys(driver, "Esc Esc");
        assert_string_equal(driver_map(driver), before);
        assert_string_equal(
            shell_defer(free, preset_patch(text, "mine.yaml", &driver_game(driver)->world, &error)),
            text);
        assert_true(looks[i][0] == 'p' || driver->explorer.editor.history.revisions.count == 0);
    }
}

static void saving_while_watching_saves_the_finished_layer(void **state)
{
    (void)state;
    shell_write("mine.yaml", "seed: 4\n");
    struct driver *driver = driver_start("mine.yaml", "");
    const char *screen = driver_screen(driver);
    driver_keys(driver, "P");
    assert_contains(driver_screen(driver), "gen 0");
    assert_lacks(driver_screen(driver), "finished");
    assert_true(layer_is_finished(driver_layer(driver)));
    driver_keys(driver, "Esc");
    assert_string_equal(driver_screen(driver), screen);
    driver_keys(driver, "P S Enter Enter Esc");
    assert_string_equal(shell_read("mine.yaml", NULL), "seed: 4\n");
}

static void notes_are_shown_once_and_can_be_read_whole(void **state)
{
    (void)state;
    struct driver *driver =
        driver_start("caverns", "seed=1 grid.width=12 grid.height=9 locks.count=8");
    assert_contains(driver_screen(driver), "Note: layer 1: ");
    driver_keys(driver, "x");
    assert_lacks(driver_screen(driver), "Note:");
    assert_contains(driver_screen(driver), "1 note");
    driver_wait(driver, 1000);
    assert_contains(driver_screen(driver), "Note: layer 2: ");
    assert_contains(driver_screen(driver), "3 notes");
    driver_keys(driver, ">");
    assert_lacks(driver_screen(driver), "Note:");
    driver_keys(driver, ":notes");
    for (int layer = 1; layer <= 3; layer++)
        assert_contains(driver_screen(driver), shell_format("! layer %d: ", layer));
}

static void the_manual_has_every_command(void **state)
{
    (void)state;
    const char *list = "";
    enum mode mode = MODES;
    COMMANDS_EACH(command) {
        struct phrase key = key_spell(command->keys.forward[0]);
        if (command->mode != mode)
            list = shell_format("%s%s.Ss \\&%s\n.Bl -tag -width 12n -compact\n", list,
                                mode == MODES ? "" : ".El\n", mode_table[command->mode].title);
        mode = command->mode;
        const char *typed = shell_format(":%s%s", command->name, command->list ? " Ar name" : "");
        list = shell_format("%s.It Ic %s\n%s\n", list, manual_escape(*key.text ? key.text : typed),
                            manual_escape(command->help));
    }
    manual_expect_list("man/hexcave.1", "keys", shell_format("%s.El\n", list));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_command_is_in_the_palette_with_its_key),
        SHELL_TEST(a_few_letters_find_a_command),
        SHELL_TEST(every_command_runs_from_anywhere),
        SHELL_TEST(a_key_means_one_thing),
        SHELL_TEST(every_hint_has_a_key_that_works_there),
        SHELL_TEST(q_closes_and_help_opens_everywhere),
        SHELL_TEST(esc_goes_back_one_step_at_a_time),
        SHELL_TEST(the_first_page_of_help_has_the_main_keys_and_the_legend),
        SHELL_TEST(looking_changes_nothing),
        SHELL_TEST(saving_while_watching_saves_the_finished_layer),
        SHELL_TEST(notes_are_shown_once_and_can_be_read_whole),
        SHELL_TEST(the_manual_has_every_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
