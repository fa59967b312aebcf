/* Layers, their random streams, and what a change of settings keeps. */
#include <string.h>

#include "api/hexcave.h"
#include "support/worlds.h"

static const struct build_context plain = {0};

static void need_all(struct world *world)
{
    assert_true(world_need(world, world->layer_count - 1, &plain, &(struct error){0}));
}

/* Which parts of two first layers differ: w for walls, h for heights and b for biomes. */
static void assert_moves(const char *base, const char *change, const char *expected)
{
    struct world a = worlds_make("seed=5 %s", base), b = worlds_make("seed=5 %s %s", base, change);
    const struct scenery *first = a.layers[0].scenery, *second = b.layers[0].scenery;
    char parts[4] = "", *end = parts;
    if (!worlds_same_cave(&a.layers[0], &b.layers[0]))
        *end++ = 'w';
    if (memcmp(first->relief, second->relief, grid_slots(&a.grid)) != 0)
        *end++ = 'h';
    if (memcmp(first->biomes, second->biomes, grid_slots(&a.grid)) != 0)
        *end = 'b';
    assert_string_equal(parts, expected);
    world_free(&a);
    world_free(&b);
}

static void each_part_has_a_stream_of_its_own(void **state)
{
    (void)state;
    assert_moves("", "regions.count=30 regions.biomes=[ice,lava]", "b");
    assert_moves("", "regions.seed=other", "b");
    assert_moves("", "landscape.seed=9", "h");
    assert_moves("", "landscape.scale=1 landscape.octaves=5", "h");
    assert_moves("", "algorithm=dla", "w");
    assert_moves("algorithm=worms", "worms.seed=9", "w");
    assert_moves("", "worms.seed=9 layers=3 layers.2.seed=1", "");
    assert_moves("life.generations=0", "life.rule=B2/S34H", "");
    assert_moves("", "seed=6", "whb");
}

static void every_bit_and_letter_of_a_seed_counts(void **state)
{
    (void)state;
    assert_moves("seed=1", "seed=4294967297", "whb");
    assert_moves("seed=1", "seed=9223372036854775809", "whb");
    assert_moves("seed=0", "seed=18446744073709551616", "whb");
    assert_moves("seed=a-long-seed-with-one-end", "seed=a-long-seed-with-one-enD", "whb");
}

static void layers_differ_and_are_made_only_when_needed(void **state)
{
    (void)state;
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PRESET, "layers=64 algorithm=random");
    struct world world;
    assert_true(world_make(&world, &config, &(struct error){0}));
    assert_true(world_need(&world, 1, &plain, &(struct error){0}));
    assert_false(worlds_same_cave(&world.layers[0], &world.layers[1]));
    assert_false(layer_is_made(&world.layers[2]));
    assert_true(strlen(world_seed(&world)) > 0);
    world_free(&world);

    config_set_seed(&config, PRIORITY_PRESET, 1);
    assert_true(world_make(&world, &config, &(struct error){0}));
    unsigned drawn = 0;
    for (int i = 0; i < world.layer_count; i++)
        drawn |= 1U << world.layers[i].settings->stages[0].number;
    assert_int_equal(drawn, (1U << ALGORITHMS_FOR_RANDOM) - 1);
    world_free(&world);
    config_free(&config);
}

/* What the first layer still has: its state, cave, landscape, moment, drawing and goal. */
static void assert_keeps(const char *change, const char *expected)
{
    struct world world = worlds_make("seed=1 layers=2");
    struct error error = {0};
    world_hold_exits(&world, 1);
    assert_true(world_seek(&world, 0, (struct moment){0, 2}, &plain, &error));
    assert_true(world_toggle(&world, 0, (struct tile){30, 3}, &plain, &error));
    worlds_revise(&world, change);

    const struct layer *layer = &world.layers[0];
    const bool kept[] = {layer->state.floor.words,
                         layer_is_made(layer),
                         layer->scenery,
                         layer->stepped_to.step == 2,
                         edits_count(settings_edits(layer->settings)) > 0,
                         tile_exists(layer->held_exit)};
    char parts[] = "sclmdg";
    for (int i = 0; i < COUNT_OF(kept); i++)
        if (!kept[i])
            parts[i] = '-';
    assert_string_equal(parts, expected);
    world_free(&world);
}

static void revising_keeps_what_a_change_does_not_touch(void **state)
{
    (void)state;
    assert_keeps("play.torch=4 dla.fill=10% name=x layers.2.life.fill=40%", "sclmdg");
    assert_keeps("regions.count=3", "sc-mdg");
    assert_keeps("join.method=route", "s-lmd-");
    assert_keeps("exit=random", "s-lmd-");
    assert_keeps("life.fill=50%", "--lmd-");
    assert_keeps("start=[2,2]", "--lmd-");
    assert_keeps("life.generations=9", "--l-d-");
    assert_keeps("algorithm=dla", "--l-d-");
    assert_keeps("seed=2", "---m--");
    assert_keeps("grid.width=20", "---md-");
}

static void a_refused_config_changes_nothing(void **state)
{
    (void)state;
    struct world world = worlds_make("seed=1"), before = world_clone(&world);
    struct config config = config_clone(world.config);
    worlds_assign(&config, PRIORITY_PANEL, "start=[99,1]");
    assert_false(world_revise(&world, &config, &(struct error){0}));
    assert_true(worlds_same(&world, &before));
    config_free(&config);
    world_free(&world);
    world_free(&before);
}

static void editing_a_deeper_layer_keeps_the_exit_above(void **state)
{
    (void)state;
    struct world world = worlds_make("seed=1 layers=3");
    struct error error = {0};
    struct tile exit = world.layers[0].map.exit;
    assert_true(world_toggle(&world, 1, (struct tile){5, 5}, &plain, &error));
    assert_true(world_seek(&world, 0, (struct moment){0, 0}, &plain, &error));
    assert_tile_equal(world.layers[0].map.exit, exit);
    assert_true(layer_is_made(&world.layers[1]));

    bool exact = false;
    struct config config = world_config(&world, &exact);
    struct world afresh = worlds_from_config(&config);
    need_all(&world);
    assert_true(exact && worlds_same(&world, &afresh));
    world_free(&afresh);
    assert_true(world_toggle(&world, 1, (struct tile){5, 5}, &plain, &error));
    assert_int_equal(edits_count(settings_edits(world.layers[1].settings)), 0);
    config_free(&config);
    world_free(&world);
}

static void rows_agree_with_tiles_and_floor_lies_below_its_walls(void **state)
{
    (void)state;
    for (int trial = 0; trial < 24; trial++) {
        int top = trial % 4 < 2 ? 255 : 1 + trial / 4;
        struct world world = worlds_make(
            "seed=%d grid.shape=%s grid.width=%d landscape.floor=%s landscape.height=%d", trial,
            shape_names[trial % 3], 55 + trial, trial % 2 ? "noise" : "flat", top);
        const struct layer *layer = &world.layers[0];
        char glyphs[GRID_MAX_SIDE];
        uint8_t heights[GRID_MAX_SIDE];
        EACH_TILE(&world.grid, 0, tile) {
            if (tile.col == 0) {
                tile_map_glyph_row(&layer->map, tile.row, glyphs);
                layer_height_row(layer, tile.row, heights);
            }
            int height = layer_height(layer, tile);
            assert_int_equal(glyphs[tile.col], tile_map_kind(&layer->map, tile)->glyph);
            assert_int_equal(heights[tile.col], height);
            if (glyphs[tile.col] == '#') {
                assert_in_range(height, 1, top);
                continue;
            }
            assert_true(trial % 2 || height == 0);
            for (enum direction way = NORTH; way <= NORTH_WEST; way++) {
                struct tile next = oracle_step(&world.grid, tile, way);
                assert_true(tile_map_get(&layer->map, next) != TILE_WALL ||
                            height < layer_height(layer, next));
            }
        }
        world_free(&world);
    }
}

static void drawing_does_not_change_where_an_aggregate_ends(void **state)
{
    (void)state;
    struct world world = worlds_make("seed=1 algorithm=dla dla.fill=100%%");
    const struct layer *layer = &world.layers[0];
    struct error error = {0};
    int length = layer->state.length;
    assert_true(world_toggle(&world, 0, (struct tile){3, 3}, &plain, &error));
    assert_true(layer_is_finished(layer));

    assert_true(world_seek(&world, 0, (struct moment){0, 0}, &plain, &error));
    assert_true(world_toggle(&world, 0, (struct tile){1, 1}, &plain, &error));
    assert_true(world_seek(&world, 0, MOMENT_FINISHED, &plain, &error));
    assert_int_equal(layer->state.at.step, length);
    assert_int_equal(plane_count(&layer->state.floor), grid_interior(&world.grid) - 1);
    world_free(&world);
}

static void a_drawn_tile_outlasts_a_run_made_shorter(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"algorithm=dla dla.fill=32%", "dla.fill=31%"},
        {"algorithm=dla", "dla.fill=0"},
        {"algorithm=walk", "walk.size=20"},
        {"algorithm=worms", "worms.length=9"},
        {"algorithm=life", "life.generations=2"},
        {"algorithm=[life,wolfram]", "wolfram.generations=0"},
    };
    struct build_context build = {.timeline = timeline_make(TIMELINE_BUDGET)};
    struct tile tile = {2, 2};
    struct error error = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct world world = worlds_make("seed=1 %s", cases[i][0]), undrawn = world_clone(&world);
        assert_true(world_toggle(&world, 0, tile, &build, &error));
        worlds_revise(&undrawn, cases[i][1]);
        worlds_revise(&world, cases[i][1]);
        assert_true(world_need(&undrawn, 0, &build, &error));
        assert_true(world_need(&world, 0, &build, &error));
        assert_true(layer_is_finished(&world.layers[0]));

        assert_true(world_toggle(&undrawn, 0, tile, &build, &error));
        assert_true(worlds_same_state(&world.layers[0].state, &undrawn.layers[0].state));
        assert_true(worlds_same(&world, &undrawn));
        world_free(&world);
        world_free(&undrawn);
    }
    timeline_free(build.timeline);
}

static void an_entry_that_a_layers_own_list_hides_gets_a_note(void **state)
{
    (void)state;
    const char *preset = "things: [{name: gold}, {name: imp, layers: 2..3}]\n"
                         "layers: {3: {things: [{name: boss}]}}\n";
    hexcave_world *world = hexcave_make(preset, "1", NULL, NULL);
    assert_true(hexcave_make_layer(world, 3));
    int count = 0;
    const char *const *notes = hexcave_notes(world, &count);
    assert_int_equal(count, 1);
    assert_non_null(strstr(notes[0], "layer 3: it has its own `things`, so entry 2 of"));
    hexcave_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_has_a_stream_of_its_own),
        cmocka_unit_test(every_bit_and_letter_of_a_seed_counts),
        cmocka_unit_test(layers_differ_and_are_made_only_when_needed),
        cmocka_unit_test(revising_keeps_what_a_change_does_not_touch),
        cmocka_unit_test(a_refused_config_changes_nothing),
        cmocka_unit_test(editing_a_deeper_layer_keeps_the_exit_above),
        cmocka_unit_test(rows_agree_with_tiles_and_floor_lies_below_its_walls),
        cmocka_unit_test(drawing_does_not_change_where_an_aggregate_ends),
        cmocka_unit_test(a_drawn_tile_outlasts_a_run_made_shorter),
        cmocka_unit_test(an_entry_that_a_layers_own_list_hides_gets_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
