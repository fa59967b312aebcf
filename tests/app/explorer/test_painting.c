/* Painting by keys and by mouse: exactly the painted tiles change, and the goal stays in reach. */
#include <stdlib.h>
#include <string.h>

#include "formats/rows.h"
#include "support/painting.h"
#include "support/roundtrip.h"
#include "support/solver.h"
#include "support/tmux.h"

static void mouse(struct driver *driver, enum event_kind kind, int col, int row)
{
    struct point cell = rows_glyph(&driver_layer(driver)->grid, (struct tile){col, row});
    struct point origin = driver->explorer.camera.origin;
    driver_send(driver, (struct event){kind, .x = cell.x - origin.x,
                                       .y = cell.y - origin.y + SCREEN_LINES_ABOVE});
}

static void each_tool_covers_its_shape_in_one_undo(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Space l l j Space", "#############/##...########/####.########/#############/"},
        {") j Space Space", "#############/#...#########/#...#########/#...#########/"},
        {"T Space l l l l Space", "#############/##.....######/#############/#############/"},
        {"T T Space j j l l l Space", "#############/##....#######/##....#######/##....#######/"},
        {"T T H ~ Space j j l l l Enter",
         "#############/##~~~~#######/##~##~#######/##~~~~#######/"},
        {"T T T l l j Space l Space", "#############/####.########/###...#######/####.########/"},
        {"T T T T ^ Space", "#^^^^^^^^^^^#/#^^^^^^^^^^^#/#^^^^^^^^^^^#/#^^^^^^^^^^^#/"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct driver *driver = painting_start("");
        const char *before = painting_all_rows(driver_layer(driver));
        driver_keys(driver, "D");
        painting_point_at(driver, 2, 5);
        driver_keys(driver, cases[i][0]);
        assert_rows(driver, 4, 7, cases[i][1]);
        assert_rows(driver, 1, 3, "#<....%....>#/#.#########.#/#...........#/");
        assert_contains(driver_screen(driver), "on the finished cave");
        driver_keys(driver, "U");
        assert_string_equal(painting_all_rows(driver_layer(driver)), before);
        driver_keys(driver, "R");
        assert_rows(driver, 4, 7, cases[i][1]);
    }
}

static void a_hexagon_on_hexes_has_every_tile_within_so_many_moves(void **state)
{
    (void)state;
    for (int shape = SHAPE_POINTY; shape <= SHAPE_FLAT; shape++) {
        struct driver *driver =
            driver_start("caverns", shell_format("seed=1 grid.shape=%s", shape_names[shape]));
        driver_keys(driver, "D T T T - ");
        struct tile centre = {10, 9}, corner = centre;
        for (int i = 0; i < 4; i++)
            corner = grid_side(&driver_layer(driver)->grid, corner, 1);
        painting_stroke(driver, centre, corner);
        assert_int_equal(tile_map_count(&driver_layer(driver)->map, TILE_SHALLOWS), 1 + 3 * 4 * 5);
        driver_keys(driver, "U H");
        painting_stroke(driver, centre, corner);
        assert_int_equal(tile_map_count(&driver_layer(driver)->map, TILE_SHALLOWS), 6 * 4);
    }
}

static void a_stroke_that_cuts_the_way_is_refused_and_shown(void **state)
{
    (void)state;
    struct driver *driver = painting_start("");
    driver_keys(driver, "i l l l l l Enter Enter");
    assert_rows(driver, 1, 1, "#<....%....>#/");
    driver_keys(driver, "h h Enter");
    assert_rows(driver, 1, 1, "#<..#.%....>#/");
    driver_keys(driver, "j j Enter");
    assert_contains(driver_screen(driver),
                    "cut the start off from the exit, so nothing has changed");
    driver_keys(driver, "D # Space l");
    assert_contains(driver_map(driver), "# . . . X X . . . . . . #");
    assert_contains(driver_screen(driver), "This would cut the start off from the exit");
    driver_keys(driver, "Space");
    assert_rows(driver, 3, 3, "#...........#/");
    assert_contains(driver_map(driver), "# . . . X X . . . . . . #");
    driver_keys(driver, "h");
    assert_lacks(driver_map(driver), "X");

    /* A fill has no preview, so its refusal is all that shows what it would have covered. */
    driver_keys(driver, "T T T T Space");
    assert_contains(driver_map(driver), "# X X X X X X X X X X X #");
    driver_keys(driver, "T");
    assert_lacks(driver_map(driver), "X");
    painting_stroke(driver, (struct tile){11, 1}, (struct tile){11, 1});
    assert_contains(driver_screen(driver), "This would cover the exit");

    /* The player can be cut off where the start is not. */
    driver = painting_start("");
    driver_keys(driver, "l l l D # T");
    painting_stroke(driver, (struct tile){2, 1}, (struct tile){2, 1});
    painting_stroke(driver, (struct tile){8, 1}, (struct tile){8, 1});
    assert_contains(driver_screen(driver), "cut the player off");
    assert_rows(driver, 1, 1, "#<#...%....>#/");
}

static void things_locks_and_biomes_are_painted(void **state)
{
    (void)state;
    struct driver *driver = painting_start("");
    driver_keys(driver, "D M Right Enter");
    driver_type(driver, "wall\n");
    assert_contains(driver_screen(driver), "not start, exit or a kind of tile");
    driver_type(driver, "\025& boss\n");
    painting_stroke(driver, (struct tile){3, 3}, (struct tile){3, 4});
    assert_rows(driver, 3, 4, "#..&........#/#############/");
    assert_string_equal(tile_map_thing_at(&driver_layer(driver)->map, (struct tile){3, 3})->name,
                        "boss");

    driver_keys(driver, "M Up Up Up Enter T"); /* the last row, which is the first free lock */
    painting_stroke(driver, (struct tile){9, 1}, (struct tile){9, 1});
    painting_stroke(driver, (struct tile){9, 3}, (struct tile){9, 3});
    assert_contains(driver_screen(driver),
                    "Lock A would bar the way, with no key a on the near side");
    driver_keys(driver, "M Up Enter");
    painting_stroke(driver, (struct tile){1, 3}, (struct tile){1, 3});
    driver_keys(driver, "M Down Enter");
    painting_stroke(driver, (struct tile){9, 3}, (struct tile){9, 3});
    assert_rows(driver, 1, 3, "#<....%..A.>#/#.#########.#/#a.&.....A..#/");
    assert_false(solver_wins(driver_layer(driver), (struct tile){1, 1}, 0, 1));

    driver_keys(driver, "M Right Up Up Enter T");
    assert_contains(driver_screen(driver), "ice biome");
    struct layer before = layer_clone(driver_layer(driver));
    painting_stroke(driver, (struct tile){2, 1}, (struct tile){5, 6});
    EACH_TILE(&before.grid, 0, tile) {
        bool inside = tile.col >= 2 && tile.col <= 5 && tile.row >= 1 && tile.row <= 6;
        assert_int_equal(layer_biome(driver_layer(driver), tile),
                         inside ? BIOME_ICE : layer_biome(&before, tile));
    }
    assert_string_equal(painting_all_rows(driver_layer(driver)), painting_all_rows(&before));
    layer_free(&before);
}

static void a_preset_s_own_kind_is_painted_and_is_given_up_with_it(void **state)
{
    (void)state;
    shell_write("own.yaml", "tiles: {mud: {like: floor, glyph: m}}\n");
    struct driver *driver = driver_start("own.yaml", "seed=1");
    driver_keys(driver, ":paint_with_mud Up Space Space");
    assert_int_equal(tile_map_count(&driver_layer(driver)->map, BUILTIN_KINDS), 1);
    driver_keys(driver, ":preset_caverns");
    assert_contains(driver_screen(driver), ".  floor  select");
}

static void the_mouse_drags_strokes_and_picks_tools(void **state)
{
    (void)state;
    struct driver *driver = painting_start("");
    driver_keys(driver, "D");
    mouse(driver, EVENT_CLICK, 2, 5);
    mouse(driver, EVENT_DRAG, 6, 5);
    assert_contains(driver_map(driver), "# # . . . . . # # # # # #");
    assert_rows(driver, 5, 5, "#############/");
    mouse(driver, EVENT_RELEASE, 6, 6);
    assert_rows(driver, 5, 6, "##.....######/######.######/");
    assert_contains(driver_screen(driver),
                    "Changed 6 tiles of the finished cave; 6 open tiles are out of reach");

    driver_keys(driver, "U");
    int bar = driver->canvas.height - 3;
    driver_send(driver, (struct event){EVENT_CLICK, .x = 17, .y = bar});
    driver_send(driver, (struct event){EVENT_RELEASE, .x = 17, .y = bar});
    mouse(driver, EVENT_CLICK, 8, 4);
    mouse(driver, EVENT_RELEASE, 8, 4);
    mouse(driver, EVENT_CLICK, 10, 5);
    mouse(driver, EVENT_RELEASE, 10, 5);
    assert_rows(driver, 4, 6, "########...##/########...##/#############/");

    driver_keys(driver, "v");
    mouse(driver, EVENT_CLICK, 8, 4);
    mouse(driver, EVENT_RELEASE, 10, 5);
    mouse(driver, EVENT_CLICK, 10, 5);
    mouse(driver, EVENT_DRAG, 7, 5);
    mouse(driver, EVENT_RELEASE, 4, 5);
    assert_rows(driver, 4, 6, "##...########/##...########/#############/");
}

static void placing_the_exit_while_painting_changes_nothing_else(void **state)
{
    (void)state;
    struct driver *driver = driver_start("dungeon", "seed=5");
    const struct layer *layer = driver_layer(driver);
    char *wanted = shell_format("%s", painting_all_rows(layer));
    struct tile exit = layer->map.exit, beside = layer->map.start;
    for (int side = 0; side == 0 || !visit_can_enter(NULL, layer, beside); side++)
        beside = grid_side(&layer->grid, layer->map.start, side);
    *strchr(wanted, '>') = tile_map_kind(&layer->map, exit)->glyph;
    wanted[beside.row * (layer->grid.width + 1) + beside.col] = '>';
    driver_keys(driver, "D");
    painting_point_at(driver, beside.col, beside.row);
    driver_keys(driver, ":put_exit");
    assert_contains(driver_screen(driver), "Moved the exit");
    assert_string_equal(painting_all_rows(driver_layer(driver)), wanted);
}

static void a_new_seed_stays_on_the_layer_and_says_what_it_leaves_behind(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_keys(driver, "> D ) - Space Space Esc");
    const char *painted = painting_all_rows(driver_layer(driver));
    driver_keys(driver, "r");
    assert_contains(driver_screen(driver), "layer 2/3");
    assert_contains(driver_screen(driver), "The paint on layer 2 is left behind");
    driver_keys(driver, "U S Enter Enter");
    assert_contains(driver_screen(driver), "Saved caverns-5.yaml");
    assert_contains(shell_read("caverns-5.yaml", NULL), "paint: |");
    driver_keys(driver, "Z r");
    assert_lacks(driver_screen(driver), "left behind");
    assert_string_equal(painting_all_rows(driver_layer(driver)), painted);
}

static void a_json_export_with_many_keys_and_no_door_opens_again(void **state)
{
    (void)state;
    struct driver *driver = painting_start("");
    driver_keys(driver, "D M Right Up Up Enter");
    painting_stroke(driver, (struct tile){1, 3}, (struct tile){11, 3});
    driver_keys(driver, "Esc S j Enter Enter");
    assert_rows(driver_start("ways-1.json", ""), 3, 3, "#aaaaaaaaaaa#/");
}

static void paint_stays_while_the_cave_changes_and_clears_in_one_go(void **state)
{
    (void)state;
    struct driver *driver = driver_start("delve", "seed=5");
    const char *plain = painting_all_rows(driver_layer(driver));
    driver_keys(driver, "D T T");
    painting_stroke(driver, (struct tile){14, 12}, (struct tile){21, 18});
    driver_keys(driver, ":put_exit");
    const char *painted = painting_all_rows(driver_layer(driver));
    assert_tile_equal(driver_layer(driver)->map.exit, ((struct tile){21, 18}));

    /* The player stands in what was rock, and yet no tunnel is dug to them or to the exit. */
    painting_point_at(driver, 19, 17);
    driver_keys(driver, "t");
    driver_wait(driver, 2000);
    assert_tile_equal(game_player(driver_game(driver)), ((struct tile){19, 17}));
    driver_keys(driver, "G G g g");
    assert_string_equal(painting_all_rows(driver_layer(driver)), painted);
    driver_keys(driver, ">");
    assert_tile_equal(driver_layer(driver)->map.start, ((struct tile){21, 18}));

    driver = driver_start("delve", "seed=5");
    driver_keys(driver, "D ) Space h h h Space Del");
    assert_string_equal(painting_all_rows(driver_layer(driver)), plain);
}

static void paint_that_comes_to_bar_the_way_is_gone_round(void **state)
{
    (void)state;
    struct driver *driver = painting_start("");
    driver_keys(driver, "i l l l Enter Esc");
    const char *one_way =
        "#############\n#<.........>#\n#############\n#############\n#############\n";
    assert_true(editor_set(&driver->explorer.editor, 0, 0, SETTING(layout),
                           (union value){.layout.text = one_way}));
    driver_wait(driver, 0);
    assert_rows(driver, 1, 2, "#<..#......>#/###,,,#######/");
    assert_contains(driver_screen(driver), "so a way was opened");
}

static void the_raw_view_and_patterns_paint_the_automaton(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=3");
    driver_keys(driver, "J D )");
    assert_contains(driver_screen(driver), "on the algorithm's tiles");
    painting_stroke(driver, (struct tile){3, 3}, (struct tile){9, 3});
    assert_null(settings_strokes(driver_layer(driver)->settings));
    assert_true(plane_get(&driver_layer(driver)->state.floor, (struct tile){6, 2}));

    shell_write("blinker.rle", "x = 3, y = 1, rule = B3/S23\n3o!\n");
    driver = driver_start("blinker.rle", "");
    driver_keys(driver, "D Del");
    assert_int_equal(plane_count(&driver_layer(driver)->state.floor), 0);
    painting_stroke(driver, (struct tile){3, 3}, (struct tile){5, 3});
    driver_keys(driver, "g");
    assert_int_equal(plane_count(&driver_layer(driver)->state.floor), 3);
    assert_true(plane_get(&driver_layer(driver)->state.floor, (struct tile){4, 2}));
}

static void a_reload_waits_for_the_end_of_a_gesture(void **state)
{
    (void)state;
    struct driver *driver = painting_start("");
    driver_keys(driver, "D");
    painting_point_at(driver, 2, 4);
    driver_keys(driver, "Space Right");
    shell_ok("echo 'play: {torch: 3}' >> ways.yaml");
    driver_wait(driver, 1000);
    driver_keys(driver, "Right Space");
    driver_wait(driver, 1000);
    assert_rows(driver, 4, 4, "##...########/");
    assert_int_equal(driver_layer(driver)->settings->play.torch, 3);
}

static void a_stroke_pauses_a_layer_that_is_playing(void **state)
{
    (void)state;
    struct driver *driver = driver_start("hex-life", "");
    driver_keys(driver, "D p");
    painting_point_at(driver, 2, 1);
    driver_keys(driver, "Space Right");
    driver_wait(driver, 1000);
    driver_keys(driver, "Right Space");
    assert_contains(driver_screen(driver), "Changed 3 tiles");
}

/* The oracle sets a box tile by tile on a copy, and asks the solver whether it may stay. */
static void random_boxes_change_exactly_their_tiles(void **state)
{
    (void)state;
    enum { BOXES = 40 };
    for (int seed = 0; seed < worlds_seed_count(6); seed++) {
        struct driver *driver = driver_start(
            "delve", shell_format("seed=%d grid.shape=%s", seed, shape_names[seed % 3]));
        struct rng rng = {(uint64_t)seed};
        const char *history[BOXES + 1];
        int count = 0;
        driver_keys(driver, "> > D T T");
        history[0] = painting_all_rows(driver_layer(driver));
        for (int i = 0; i < BOXES; i++) {
            struct layer wanted = layer_clone(driver_layer(driver));
            const struct grid *grid = &wanted.grid;
            enum tile_kind kind = (enum tile_kind)rng_below(&rng, TILE_DOOR);
            struct tile from = grid_random_tile(grid, &rng);
            struct tile to = {MIN(from.col + i % 5, grid->width - 2),
                              MIN(from.row + i % 7, grid->height - 2)};
            for (struct tile tile = from; tile.row <= to.row; tile.row++) {
                for (tile.col = from.col; tile.col <= to.col; tile.col++) {
                    if (tile_map_get(&wanted.map, tile) == TILE_DOOR &&
                        visit_is_locked(NULL, &wanted, tile))
                        tile_map_set(&wanted.map, tile,
                                     TILE_WALL); /* The lock goes with its door. */
                    tile_map_set(&wanted.map, tile, kind);
                }
            }
            bool allowed = plane_get(&wanted.map.walkable, wanted.map.start) &&
                           solver_wins(&wanted, wanted.map.start, 0, 0);
            driver->explorer.painter.material = material_of_kind(kind);
            unsigned version = driver->explorer.editor.version;
            painting_stroke(driver, from, to);
            assert_string_equal(painting_all_rows(driver_layer(driver)),
                                allowed ? painting_all_rows(&wanted) : history[count]);
            if (driver->explorer.editor.version != version)
                history[++count] = painting_all_rows(driver_layer(driver));
            layer_free(&wanted);
        }
        for (int i = 0, at = count; i < 150; i++) {
            bool back = at > 0 && (at == count || rng_below(&rng, 3) > (i < 100 ? 0 : 1));
            driver_keys(driver, back ? "U" : "R");
            at += back ? -1 : 1;
            assert_string_equal(painting_all_rows(driver_layer(driver)), history[at]);
        }
    }
}

static void strokes_on_a_large_map_keep_the_history_small(void **state)
{
    (void)state;
    struct driver *driver =
        driver_start("caverns", "seed=1 grid.width=512 grid.height=512 layers=1");
    driver_keys(driver, "D - )");
    for (int i = 0; i < 40; i++)
        painting_stroke(driver, (struct tile){10, 10 + 4 * i}, (struct tile){60, 10 + 4 * i});
    const struct history *history = &driver->explorer.editor.history;
    assert_int_equal(history->revisions.count, 40);
    for (size_t i = 0; i + 1 < history->revisions.count; i++) {
        assert_null(history->revisions.items[i].document.game.world.layers[0].map.walkable.words);
        assert_in_range(history->revisions.items[i].chunks.count, 1, 60);
    }
}

static void mistakes_in_saved_paint_are_named(void **state)
{
    (void)state;
    struct driver *driver = painting_start("");
    driver_keys(driver, "D");
    painting_stroke(driver, (struct tile){2, 5}, (struct tile){4, 5});
    const char *text = shell_defer(free, roundtrip_map_text(driver_game(driver)));
    assert_contains(text, "floor [2-4, 5]");
    shell_write("good.yaml", text);
    static const char *const mistakes[][2] = {{"mud [2, 5]", "no kind of tile or biome named mud"},

                                              {"biome sand [2, 5]", "named sand"},
                                              {"floor [2-4, 5] [3, 5]", "reading order"}};
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        shell_ok("sed 's/floor .2-4, 5./%s/' good.yaml > bad.yaml", mistakes[i][0]);
        assert_contains(shell_run("hexcave check bad.yaml").err, mistakes[i][1]);
    }
}

/* Returns the tiles that differ between the first layers of two sources, as "col,row=glyph". */
static const char *differences(const char *before, const char *after)
{
    shell_ok("hexcave generate %s -f json | jq '.layers[0] | del(.heights, .metrics, .route, "
             ".chambers)' > a.json",
             before);
    shell_ok("hexcave generate %s -f json | jq '.layers[0] | del(.heights, .metrics, .route, "
             ".chambers)' > b.json",
             after);
    assert_string_equal(shell_ok("jq 'del(.tiles)' a.json"), shell_ok("jq 'del(.tiles)' b.json"));
    return shell_ok(
        "jq -jn --slurpfile a a.json --slurpfile b b.json '$a[0].tiles as $a | $b[0].tiles as $b"
        " | range($a | length) as $row | range($a[0] | length) as $col"
        " | $b[$row][$col:$col + 1] | select(. != $a[$row][$col:$col + 1])"
        " | \"\\($col),\\($row)=\\(.) \"'");
}

static void a_cave_is_fixed_by_hand_saved_and_reopened(void **state)
{
    (void)state;
    shell_need("jq");
    struct tmux *tmux = tmux_start(80, 25, "hexcave caverns --seed 5");
    tmux_wait(tmux, "D paint");
    tmux_keys(tmux, "D");
    tmux_wait(tmux, "on the finished cave");

    /* A room is dug by keys, and a passage is widened by dragging the mouse. */
    tmux_keys(tmux, "h h h j j j j T T Space l l j Space");
    tmux_wait(tmux, "Changed 6 tiles");
    tmux_keys(tmux, "T T T T");
    tmux_type(tmux, "\033[<0;29;11M\033[<32;29;12M\033[<0;29;12m");
    tmux_wait(tmux, "Changed 2 tiles");

    /* The only tunnel to the exit cannot be blocked until there is another way. */
    tmux_type(tmux, "#\033[<0;41;10M\033[<0;41;10m\033[<0;41;10M\033[<0;41;10m");
    tmux_wait(tmux, "so nothing has changed");
    tmux_type(
        tmux,
        ".\033[<0;41;12M\033[<0;45;12m#\033[<0;41;10M\033[<0;41;10m\033[<0;41;10M\033[<0;41;10m");
    tmux_wait(tmux, "Changed 1 tile");
    tmux_keys(tmux, "Escape");
    tmux_wait_gone(tmux, "on the finished cave");
    tmux_keys(tmux, "S m Enter C-u");
    tmux_type(tmux, "fixed.yaml\r");
    shell_wait("test -s fixed.yaml");
    tmux_keys(tmux, "q");
    assert_int_equal(tmux_wait_exit(tmux), 0);

    tmux = tmux_start(80, 25, "hexcave fixed.yaml");
    tmux_wait(tmux, "D paint");
    tmux_keys(tmux, "G g S m Enter C-u");
    tmux_type(tmux, "again.yaml\r");
    shell_wait("test -s again.yaml");
    const char *wanted = "20,8=# 13,9=. 14,10=. 20,10=. 21,10=. 22,10=. "
                         "16,14=. 17,14=. 18,14=. 16,15=. 17,15=. 18,15=. ";
    assert_string_equal(differences("caverns --seed 5", "fixed.yaml"), wanted);
    assert_string_equal(differences("caverns --seed 5", "again.yaml"), wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(each_tool_covers_its_shape_in_one_undo),
        SHELL_TEST(a_hexagon_on_hexes_has_every_tile_within_so_many_moves),
        SHELL_TEST(a_stroke_that_cuts_the_way_is_refused_and_shown),
        SHELL_TEST(things_locks_and_biomes_are_painted),
        SHELL_TEST(a_preset_s_own_kind_is_painted_and_is_given_up_with_it),
        SHELL_TEST(the_mouse_drags_strokes_and_picks_tools),
        SHELL_TEST(placing_the_exit_while_painting_changes_nothing_else),
        SHELL_TEST(a_new_seed_stays_on_the_layer_and_says_what_it_leaves_behind),
        SHELL_TEST(a_json_export_with_many_keys_and_no_door_opens_again),
        SHELL_TEST(paint_stays_while_the_cave_changes_and_clears_in_one_go),
        SHELL_TEST(paint_that_comes_to_bar_the_way_is_gone_round),
        SHELL_TEST(the_raw_view_and_patterns_paint_the_automaton),
        SHELL_TEST(a_reload_waits_for_the_end_of_a_gesture),
        SHELL_TEST(a_stroke_pauses_a_layer_that_is_playing),
        SHELL_TEST(random_boxes_change_exactly_their_tiles),
        SHELL_TEST(strokes_on_a_large_map_keep_the_history_small),
        SHELL_TEST(mistakes_in_saved_paint_are_named),
        SHELL_TEST(a_cave_is_fixed_by_hand_saved_and_reopened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
