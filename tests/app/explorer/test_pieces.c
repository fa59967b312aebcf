/* Selected pieces of a level: moving, turning and rolling them, and keeping them for later. */
#include <string.h>

#include "support/painting.h"
#include "support/solver.h"

/* Digs an L below the corridors, and selects the 3x3 box round it. */
static struct driver *with_a_piece(void)
{
    struct driver *driver = painting_start("");
    driver_keys(driver, "D");
    painting_point_at(driver, 2, 5);
    driver_keys(driver, "Space j j l Space ~ Space Space v");
    painting_stroke(driver, (struct tile){2, 5}, (struct tile){4, 7});
    assert_rows(driver, 5, 7, "##.##########/##.##########/##.~#########/");
    return driver;
}

static void a_piece_is_moved_copied_turned_and_mirrored(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"l l l l Space", "######.######/######.######/######.~#####/"},
        {"Y l l l Space l l l Space Esc", "##.##.##.####/##.##.##.####/##.~#.~#.~###/"},
        {"O Space", "##...########/##~##########/#############/"},
        {":turn_piece_back Space", "#############/####~########/##...########/"},
        {"/ Space", "####.########/####.########/###~.########/"},
        {"O / Space", "##...########/####~########/#############/"},
        {"l l Esc", "##.##########/##.##########/##.~#########/"},
        {"l l U R", "####.########/####.########/####.~#######/"},
        {"Del", "#############/#############/#############/"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct driver *driver = with_a_piece();
        driver_keys(driver, cases[i][0]);
        assert_rows(driver, 5, 7, cases[i][1]);
    }
}

static void a_piece_that_cannot_go_there_still_shows_its_tiles(void **state)
{
    (void)state;
    struct driver *driver = with_a_piece();
    driver_keys(driver, "k k k k");
    assert_contains(driver_screen(driver), "This would cut the start off");
    assert_contains(driver_map(driver), "# . . ~ # . . . . . . . #");
    driver_keys(driver, "Esc");
    assert_contains(driver_screen(driver), "Space begin selecting");
}

static void turning_and_mirroring_keep_neighbours_together(void **state)
{
    (void)state;
    for (int shape = 0; shape < 3; shape++) {
        struct drawing piece = {.grid = grid_make((enum shape)shape, 40, 40),
                                .pivot = {17 + shape, 20 - shape}};
        const struct grid *grid = &piece.grid;
        struct rng rng = {1};
        for (int i = 0; i < 200; i++) {
            struct tile a = grid_random_tile(grid, &rng), b = grid_random_tile(grid, &rng);
            struct drawing_pose pose = {grid_random_tile(grid, &rng), i % grid->facts->side_count,
                                        i % 5 < 2};
            assert_int_equal(grid_separation(grid, drawing_locate(&piece, a, grid, pose),
                                             drawing_locate(&piece, b, grid, pose)),
                             grid_separation(grid, a, b));
            assert_tile_equal(drawing_locate(&piece, piece.pivot, grid, pose), pose.at);
        }
    }
}

static void a_moved_piece_takes_its_exit_and_its_things_along(void **state)
{
    (void)state;
    struct driver *driver = painting_start("");
    driver_keys(driver, "D v");
    painting_stroke(driver, (struct tile){6, 1}, (struct tile){11, 1});
    driver_keys(driver, "j j j Space");
    assert_rows(driver, 1, 4, "#<....#######/#.#########.#/#...........#/######%....>#/");
}

static void rolling_a_piece_changes_only_that_piece(void **state)
{
    (void)state;
    for (int shape = 0; shape < 3; shape++) {
        struct driver *driver =
            driver_start("delve", shell_format("seed=%d grid.shape=%s", shape, shape_names[shape]));
        driver_keys(driver, "> D v");
        painting_stroke(driver, (struct tile){4, 3}, (struct tile){22, 14});
        for (int roll = 0; roll < 5; roll++) {
            const struct layer *layer = driver_layer(driver);
            const char *before = painting_all_rows(layer);
            driver_keys(driver, "r");
            layer = driver_layer(driver);
            const char *after = painting_all_rows(layer);
            assert_string_not_equal(after, before);
            EACH_TILE(&layer->grid, 0, tile) {
                int at = tile.row * (layer->grid.width + 1) + tile.col;
                if (tile.col < 4 || tile.col > 22 || tile.row < 3 || tile.row > 14)
                    assert_int_equal(after[at], before[at]);
            }
            assert_true(solver_wins(layer, layer->map.start, 0, 0));
        }
    }
}

static void a_kept_vault_appears_with_every_seed(void **state)
{
    (void)state;
    for (int shape = 0; shape < 3; shape++) {
        struct driver *driver =
            driver_start("caverns", shell_format("seed=3 grid.shape=%s", shape_names[shape]));
        driver_keys(driver, "D T T -");
        painting_stroke(driver, (struct tile){5, 5}, (struct tile){10, 8});
        driver_keys(driver, "^");
        painting_stroke(driver, (struct tile){6, 6}, (struct tile){7, 6});
        driver_keys(driver, "v");
        painting_stroke(driver, (struct tile){5, 5}, (struct tile){10, 8});
        driver_keys(driver, ":keep_vault");
        assert_contains(driver_screen(driver),
                        "The vault \"piece 1\" now appears here with every seed");
        assert_true(editor_reseed(&driver->explorer.editor, 77));
        const struct layer *layer = driver_layer(driver);
        assert_null(settings_strokes(layer->settings));
        assert_int_equal(tile_map_count(&layer->map, TILE_SHALLOWS), 22);
        assert_memory_equal(painting_rows(layer, 6, 6) + 5, "-^^---", 6);
        assert_memory_equal(painting_rows(layer, 5, 5) + 5, "------", 6);
    }
}

static void a_kept_sample_makes_the_layer(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=3 grid.shape=square");
    driver_keys(driver, "D v");
    painting_stroke(driver, (struct tile){5, 5}, (struct tile){16, 14});
    const char *row = painting_rows(driver_layer(driver), 5, 5);
    driver_keys(driver, ":keep_sample");
    assert_string_equal(layer_stage(driver_layer(driver))->algorithm->name, "sample");
    const char *drawing =
        config_value(driver_game(driver)->world.config, 0, SETTING(sample.layout)).layout.text;
    assert_memory_equal(drawing, row + 5, 12);
    assert_int_equal(strlen(drawing), 13 * 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_piece_is_moved_copied_turned_and_mirrored),
        SHELL_TEST(a_piece_that_cannot_go_there_still_shows_its_tiles),
        SHELL_TEST(turning_and_mirroring_keep_neighbours_together),
        SHELL_TEST(a_moved_piece_takes_its_exit_and_its_things_along),
        SHELL_TEST(rolling_a_piece_changes_only_that_piece),
        SHELL_TEST(a_kept_vault_appears_with_every_seed),
        SHELL_TEST(a_kept_sample_makes_the_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
