/*
 * Whatever the settings, generation ends, with a way from start to exit or a report of no floor.
 * HEXCAVE_SEEDS sets how many seeds are tried.
 */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "files/source.h"
#include "support/worlds.h"

static const char *const methods[] = {"nearest", "centroid", "route"};

static const char *const variants[] = {
    "algorithm=walk walk.attempts=100",
    "algorithm=walk walk.revisit=true",
    "algorithm=worms",
    "algorithm=worms worms.origin=random",
    "algorithm=dla",
    "algorithm=dla dla.mode=outward",
    "algorithm=dla dla.mode=central",
    "algorithm=life",
    "algorithm=wolfram",
};

/* False if a layer reported that it has no floor. It frees the world. */
static bool check_world(struct world world)
{
    bool floored = true;
    for (const struct layer *layer = world.layers; layer < world.layers + world.layer_count;
         layer++) {
        const struct tile_map *map = &layer->map;
        struct error error = {0};
        if (!layer_check_floor(layer, &error)) {
            assert_true(plane_count(&layer->state.floor) < 2);
            assert_contains(error.text, "floor");
            floored = false;
        }
        int inside = 0;
        EACH_TILE(&world.grid, 1, tile)
            inside += plane_get(&map->walkable, tile);
        assert_int_equal(inside, plane_count(&map->walkable));
        if (settings_join_method(layer->settings) == JOIN_NONE)
            continue;
        assert_false(tile_same(map->start, map->exit));
        assert_true(oracle_connected(&world.grid, &map->walkable, map->start, map->exit));
        if (layer->index > 0 && tile_exists(layer[-1].map.exit))
            assert_tile_equal(map->start, layer[-1].map.exit);
    }
    world_free(&world);
    return floored;
}

/* Each layer is joined in another way. */
static void every_algorithm_shape_and_method(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        for (int i = 0; i < COUNT_OF(variants); i++) {
            struct config config = {0};
            worlds_assign(&config, PRIORITY_PRESET, "grid.shape=%s layers=3 %s", shape_names[shape],
                          variants[i]);
            for (int layer = 0; layer < COUNT_OF(methods); layer++)
                worlds_assign(&config, PRIORITY_PRESET, "layers.%d.join.method=%s", layer + 1,
                              methods[layer]);
            for (uint64_t seed = 0; seed < (uint64_t)worlds_seed_count(30); seed++) {
                config_set_seed(&config, PRIORITY_COMMAND, seed);
                assert_true(check_world(worlds_from_config(&config)));
            }
            config_free(&config);
        }
    }
}

static void defaults_leave_room_to_walk_in_a_small_window(void **state)
{
    (void)state;
    int seeds = worlds_seed_count(60);
    for (int trial = 0; trial < seeds * ALGORITHM_none; trial++) {
        struct world world =
            worlds_make("seed=%d grid.width=19 grid.height=9 grid.shape=%s algorithm=%s", trial,
                        shape_names[trial % 3], algorithm_names[trial / seeds]);
        assert_true(plane_count(&world.layers[0].state.floor) >= 8);
        assert_true(check_world(world));
    }
}

static void grids_of_extreme_proportions(void **state)
{
    (void)state;
    static const int sides[][2] = {{5, 5}, {5, 6}, {6, 5}, {4096, 5}, {5, 4096}};
    for (int trial = 0; trial < 3 * COUNT_OF(sides) * COUNT_OF(variants); trial++) {
        const int *side = sides[trial / 3 % COUNT_OF(sides)];
        check_world(
            worlds_make("seed=%d grid.shape=%s grid.width=%d grid.height=%d join.method=%s %s",
                        trial, shape_names[trial % 3], side[0], side[1], methods[trial / 2 % 3],
                        variants[trial / 3 / COUNT_OF(sides)]));
    }
}

/* Settings that conflict may be refused. */
static int check_value(enum shape shape, int variant, const struct setting *setting,
                       union value value)
{
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PRESET,
                  "seed=%d grid.shape=%s grid.width=12 grid.height=9 join.method=%s %s", variant,
                  shape_names[shape], methods[(variant + (int)shape) % 3], variants[variant]);
    if (setting == SETTING(worms.count) || setting == SETTING(worms.length))
        worlds_assign(&config, PRIORITY_PRESET, "worms.count=1 worms.length=1");
    config_set(&config, (struct assignment){
                            setting, {PRIORITY_COMMAND, .layer = ALL_LAYERS}, .value = value});
    bool valid = config_check(&config, &(struct error){0});
    if (valid)
        check_world(worlds_from_config(&config));
    config_free(&config);
    return valid;
}

static int check_limits(enum shape shape, int variant, const struct setting *setting)
{
    int checked = 0;
    if (setting->type == VALUE_CHOICE)
        for (int i = 0; setting->choices[i]; i++)
            checked += check_value(shape, variant, setting, (union value){.number = i});
    else if (setting->type == VALUE_FLAG)
        checked += check_value(shape, variant, setting, (union value){.flag = true});
    else if (setting->type <= VALUE_DECIMAL)
        checked += check_value(shape, variant, setting, (union value){.number = setting->min}) +
                   check_value(shape, variant, setting, (union value){.number = setting->max});
    return checked;
}

static void each_setting_at_its_limits(void **state)
{
    (void)state;
    int checked = 0;
    EACH_SHAPE(shape) {
        for (int variant = 0; variant < COUNT_OF(variants); variant++) {
            SETTINGS_EACH(setting) {
                int owner = algorithm_of_setting(setting);
                bool matters = owner < 0
                                   ? variant == COUNT_OF(variants) - 1
                                   : strstr(variants[variant], algorithm_names[owner]) != NULL;
                checked += matters ? check_limits(shape, variant, setting) : 0;
            }
        }
    }
    assert_true(checked > 250);
}

static void targets_that_cannot_be_met_or_only_just_still_end(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "algorithm=walk walk.size=703",
        "algorithm=walk walk.size=703 walk.revisit=true",
        "algorithm=[life,dla] dla.fill=100%",
        "algorithm=[life,dla] dla.fill=100% dla.mode=outward",
        "algorithm=[life,dla] dla.fill=100% dla.mode=central",
        "algorithm=[random,random,random,random,random,random,random,random] exit=random",
    };
    for (int trial = 0; trial < 9 * COUNT_OF(cases); trial++) {
        struct world world = worlds_make("seed=%d grid.shape=%s %s", trial, shape_names[trial % 3],
                                         cases[trial / 9]);
        if (strstr(cases[trial / 9], "100%") || strstr(cases[trial / 9], "revisit"))
            assert_int_equal(plane_count(&world.layers[0].state.floor), 703);
        check_world(world);
    }
}

static void no_floor_is_reported_with_the_layer_and_the_cause(void **state)
{
    (void)state;
    struct world world = worlds_make("layers=2 layers.2.life.fill=0");
    struct error error = {0};
    assert_false(layer_check_floor(&world.layers[1], &error));
    assert_string_equal(error.text, "layer 2: life left no floor after 4 generations on a grid of "
                                    "39x21; try a larger grid, another seed or other settings");
    assert_false(check_world(world));
}

static void shipped_presets_always_have_floor(void **state)
{
    (void)state;
    glob_t found;
    char *pattern = alloc_format("%s/presets/*.yaml", getenv("HEXCAVE_SOURCE"));
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct source source;
        struct error error = {0};
        assert_true(source_load(&source, found.gl_pathv[i], &error));
        for (uint64_t seed = 0; seed < (uint64_t)worlds_seed_count(8); seed++) {
            config_set_seed(&source.config, PRIORITY_COMMAND, seed);
            if (!check_world(worlds_from_config(&source.config)))
                fail_msg("%s has no floor with seed %d", source.title, (int)seed);
        }
        source_free(&source);
    }
    globfree(&found);
    free(pattern);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_shape_and_method),
        cmocka_unit_test(defaults_leave_room_to_walk_in_a_small_window),
        cmocka_unit_test(grids_of_extreme_proportions),
        cmocka_unit_test(each_setting_at_its_limits),
        cmocka_unit_test(targets_that_cannot_be_met_or_only_just_still_end),
        cmocka_unit_test(no_floor_is_reported_with_the_layer_and_the_cause),
        cmocka_unit_test(shipped_presets_always_have_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
