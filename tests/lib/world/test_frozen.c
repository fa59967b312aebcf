/* Frozen layers: what stays, what follows them, and their text. */
#include <stdlib.h>
#include <string.h>

#include "formats/map.h"
#include "formats/preset.h"
#include "support/roundtrip.h"
#include "support/worlds.h"
#include "tiles/drawing.h"
#include "world/world.h"

#define RICH                                                                             \
    "layers=3 locks.count=1 pools.cover=10%% landscape.floor=noise landscape.height=40 " \
    "regions.follow=chambers things=[{name:~gold,count:~5}] require=[route>=20] "        \
    "vaults=[{name:~\"a\\n\\\"b\",layout:~[\"...\",\"...\",\"...\"]}] grid.width=50 "    \
    "grid.height=30"

static const struct build_context plain = {0};

static void revise(struct world *world, struct config *config)
{
    struct error error = {0};
    if (!world_revise(world, config, &error) ||
        !world_need(world, world->layer_count - 1, &plain, &error))
        fail_msg("%s", error.text);
    config_free(config);
}

static void freeze(struct world *world, int index)
{
    struct config config = config_clone(world->config);
    design_freeze(&config, &world->layers[index]);
    revise(world, &config);
}

static void change(struct world *world, const char *words)
{
    struct config config = config_clone(world->config);
    worlds_assign(&config, PRIORITY_PANEL, "%s", words);
    revise(world, &config);
}

/* Asserts that `b` has all of `a`, where its snapshot is centred. */
static void assert_shows(const struct layer *a, const struct layer *b)
{
    struct tile by = drawing_centring(&a->grid, &b->grid);
    for (struct tile tile = {0, 0}; tile.row < a->grid.height; tile.row++) {
        for (tile.col = 0; tile.col < a->grid.width; tile.col++) {
            struct tile moved = tile_moved(tile, by);
            assert_int_equal(tile_map_get(&a->map, tile), tile_map_get(&b->map, moved));
            assert_int_equal(layer_height(a, tile), layer_height(b, moved));
            assert_int_equal(layer_biome(a, tile), layer_biome(b, moved));
            assert_int_equal(layer_landmark(a, tile), layer_landmark(b, moved));
        }
    }
    assert_int_equal(plane_count(&a->map.walkable), plane_count(&b->map.walkable));
    assert_int_equal(a->map.things.count, b->map.things.count);
    LIST_EACH(a->map.things, thing)
        assert_string_equal(thing->name, visit_thing_at(NULL, b, tile_moved(thing->at, by))->name);
    assert_int_equal(a->map.vaults.count, b->map.vaults.count);
    for (size_t i = 0; i < a->map.vaults.count; i++)
        assert_string_equal(a->map.vaults.items[i].name, b->map.vaults.items[i].name);
}

static void a_frozen_layer_stays_while_all_round_it_changes(void **state)
{
    (void)state;
    for (int shape = 0; shape_names[shape]; shape++) {
        struct world before = worlds_make("seed=3 grid.shape=%s " RICH, shape_names[shape]);
        struct world world = world_clone(&before);
        freeze(&world, 1);
        for (int i = 0; i < 3; i++)
            assert_shows(&before.layers[i], &world.layers[i]);

        change(&world, "seed=4 landscape.height=3 landscape.floor=flat exit=random grid.width=57 "
                       "grid.height=37");
        const struct layer *layers = world.layers;
        assert_shows(&before.layers[1], &layers[1]);
        assert_true(tile_same(layers[0].map.exit, layers[1].map.start));
        assert_true(tile_same(layers[1].map.exit, layers[2].map.start));
        assert_true(layer_is_finished(&layers[1]));
        assert_false(world_seek(&world, 1, (struct moment){0, 0}, &plain, &(struct error){0}));
        world_free(&before);
        world_free(&world);
    }
}

static void thawing_gives_back_the_edits_and_the_step(void **state)
{
    (void)state;
    struct world world = worlds_make("seed=3 require=[route>=45]");
    assert_true(world_seek(&world, 0, (struct moment){0, 1}, &plain, &(struct error){0}));
    assert_true(world_toggle(&world, 0, (struct tile){5, 5}, &plain, &(struct error){0}));
    struct world before = world_clone(&world);
    freeze(&world, 0);
    change(&world, "name=other");
    struct config config = config_clone(world.config);
    design_remove(&config, 0, SETTING(frozen));
    revise(&world, &config);
    assert_true(worlds_same(&before, &world));
    world_free(&before);
    world_free(&world);
}

static void a_frozen_layer_can_lose_the_stage_that_it_was_stepped_to(void **state)
{
    (void)state;
    struct error error = {0};
    struct game game = {.world = worlds_make("seed=1 layers=1 algorithm=[worms,life]")}, again;
    assert_true(world_seek(&game.world, 0, (struct moment){1, 2}, &plain, &error));
    freeze(&game.world, 0);
    change(&game.world, "algorithm=life");
    char *text = roundtrip_map_text(&game);
    if (!roundtrip_read_map(text, strlen(text), &again, &error))
        fail_msg("%s", error.text);
    assert_shows(game.world.layers, again.world.layers);
    free(text);
    game_free(&again);
    game_free(&game);
}

static void a_smaller_grid_or_another_shape_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"grid.height=20", "layer 1 is frozen at 39x21, so the grid cannot be 39x20"},
        {"grid.shape=flat", "layer 1 is frozen on a pointy grid, so grid.shape cannot be flat"},
    };
    struct world world = worlds_make("seed=1");
    freeze(&world, 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct error error = {0};
        struct config config = config_clone(world.config);
        worlds_assign(&config, PRIORITY_PANEL, "%s", cases[i][0]);
        assert_false(config_check(&config, &error));
        assert_non_null(strstr(error.text, cases[i][1]));
        config_free(&config);
    }
    world_free(&world);
}

static void assert_reopens_as_a_map(const struct world *world)
{
    struct error error = {0};
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_true(map_write(&(struct output){.world = world}, stream, &error));
    assert_int_equal(fclose(stream), 0);
    struct yaml_tree tree;
    struct world read = {0};
    struct play play = {0};
    if (!yaml_tree_parse(&tree, text, size, "map", &error) ||
        !map_read(tree.root, &read, &play, NULL, &error))
        fail_msg("%s", error.text);
    assert_true(resolved_matches(world->resolved, read.config));
    for (int i = 0; i < read.layer_count; i++)
        assert_shows(&world->layers[i], &read.layers[i]);
    play_free(&play);
    world_free(&read);
    yaml_tree_free(&tree);
    free(text);
}

static void snapshots_are_saved_in_maps_and_patched_into_presets(void **state)
{
    (void)state;
    static const char *const presets[] = {"# mine\nseed: 1\n", "# mine\nseed: 1\nlayers: 2\n",
                                          "# mine\nlayers:\n- seed: 2\n- {}\nseed: 1\n"};
    struct world world = worlds_make("seed=3 " RICH);
    world_hold_exits(&world, 3);
    freeze(&world, 1);
    assert_reopens_as_a_map(&world);
    world_free(&world);

    for (int i = 0; i < COUNT_OF(presets); i++) {
        struct error error = {0};
        struct yaml_tree tree;
        struct config config = {0};
        assert_true(yaml_tree_parse(&tree, presets[i], strlen(presets[i]), "", &error));
        assert_true(preset_read(tree.root, &config, &error));
        world = worlds_from_config(&config);
        freeze(&world, world.layer_count - 1);
        assert_reopens_as_a_map(&world);
        char *frozen = preset_patch(presets[i], "", &world, &error);
        assert_string_equal(error.text, "");
        assert_non_null(strstr(frozen, "frozen: |"));
        assert_non_null(strstr(frozen, "# mine"));

        revise(&world, &config);
        char *thawed = preset_patch(frozen, "", &world, &error);
        assert_string_equal(error.text, "");
        assert_null(strstr(thawed, "frozen"));
        free(frozen);
        free(thawed);
        world_free(&world);
        yaml_tree_free(&tree);
    }
}

#define ROOM "square 5x5\ntiles\n#####\n#...#\n#.#.#\n#...#\n#####\n"

static void mistakes_in_the_text_have_a_place_and_a_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"round 5x5", "f:1:1: frozen: expected pointy, flat or square, not \"round\""},
        {"flat 5x5000", "f:1:8: frozen: expected a height from 5 to 4096"},
        {"flat 5x5\ntiles\n#####\n#.x.#", "f:4:3: frozen: expected row 1, with 5 of"},
        {"flat 5x5\ntiles\n#####\n#....", "f:4:5: frozen: [4, 1] is on the outer ring"},
        {ROOM "start [2, 2]", "f:8:13: frozen: [2, 2] cannot be walked on"},
        {ROOM "start [1, 1]\n\nexit [1, 1]", "f:10:12: frozen: the exit is where the start is"},
        {ROOM "exit [1, 1]\nexit [1, 2]", "`exit` is given twice"},
        {ROOM "key [1, 1] a\nlock [1, 1] A", "[1, 1] already has a thing"},
        {ROOM "key [1, 1] z", "expected a glyph"},
        {ROOM "thing [1, 1] % \"gold", "expected a name in quotes"},
        {ROOM "heights 3 flat\n11411", "f:9:3: frozen: expected a height from 1 to 3"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct error error = {0};
        assert_null(
            drawing_parse_block("frozen", cases[i][0], (struct location){"f", 1, 1}, &error));
        if (!strstr(error.text, cases[i][1]))
            fail_msg("%s", error.text);
    }
}

static void a_layout_does_not_shrink_the_grid_of_other_layers(void **state)
{
    (void)state;
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PRESET,
                  "seed=1 layers=2 grid.width=30 grid.height=20 layers.1.layout=.../.../...");
    worlds_assign(&config, PRIORITY_COMMAND, "layers.2.layout=..../..../....");
    struct resolved *resolved = resolve(&config, &(struct error){0});
    assert_int_equal(resolved->grid.width, 30);
    assert_int_equal(resolved->grid.height, 20);
    assert_true(plane_get(&resolved->layers[0].layout->map.walkable, (struct tile){14, 8}));
    shared_release(resolved);
    config_free(&config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frozen_layer_stays_while_all_round_it_changes),
        cmocka_unit_test(thawing_gives_back_the_edits_and_the_step),
        cmocka_unit_test(a_frozen_layer_can_lose_the_stage_that_it_was_stepped_to),
        cmocka_unit_test(a_smaller_grid_or_another_shape_is_refused),
        cmocka_unit_test(snapshots_are_saved_in_maps_and_patched_into_presets),
        cmocka_unit_test(mistakes_in_the_text_have_a_place_and_a_cause),
        cmocka_unit_test(a_layout_does_not_shrink_the_grid_of_other_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
