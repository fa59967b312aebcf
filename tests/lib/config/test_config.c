/* Values as text, which of them wins, conflicts between them, and layouts. */
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "support/worlds.h"
#include "tiles/drawing.h"
#include "world/flatten.h"

static void assert_formats_as(const struct setting *setting, union value value,
                              const char *expected)
{
    char *text = value_format(setting, value);
    assert_string_equal(text, expected);
    free(text);
}

static void values_are_read_as_people_type_them(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"life.fill", "48%", "48%"},
        {"life.fill", "0.48", "48%"},
        {"life.fill", " 48 ", "48%"},
        {"life.fill", "12.5 %", "12.5%"},
        {"life.fill", "1.0", "100%"},
        {"life.fill", ".005", "0.5%"},
        {"life.fill", "1%", "1%"},
        {"life.fill", "0", "0%"},
        {"grid.width", "+010", "10"},
        {"walk.size", "AUTO", "auto"},
        {"worms.radius", "1.050", "1.05"},
        {"grid.shape", "Flat", "flat"},
        {"walk.revisit", "Yes", "true"},
        {"walk.revisit", "off", "false"},
        {"start", "center", "centre"},
        {"exit", "3,4", "[3, 4]"},
        {"exit", "( 3 , 4 )", "[3, 4]"},
        {"algorithm", "[DLA]", "dla"},
        {"algorithm", "worms life", "[worms, life]"},
        {"regions.biomes", "all", "all"},
        {"life.rule", "b3s32", "B3/S23"},
        {"life.rule", "23/3", "B3/S23"},
        {"life.rule", "S34/B2h", "B2/S34H"},
        {"life.rule", "B/S", "B/S"},
        {"seed", "\xC3\xA9t\xC3\xA9", "\xC3\xA9t\xC3\xA9"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct setting *setting = setting_find(cases[i][0]);
        union value value;
        assert_true(value_parse(setting, cases[i][1], NO_LOCATION, &value, &(struct error){0}));
        assert_formats_as(setting, value, cases[i][2]);
        value_free(setting, value);
    }
}

static void a_mistake_gets_its_place_key_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"life.fill", "1", "write 1% or 100%"},
        {"life.fill", "0,5", "decimal point"},
        {"life.fill", "101", "from 0% to 100%"},
        {"life.fill", "%", "from 0% to 100%"},
        {"grid.width", "12abc", "from 5 to 4096"},
        {"grid.width", "4", "from 5 to 4096"},
        {"grid.width", "7.5", "a whole number"},
        {"grid.width", "auto", "a whole number"},
        {"grid.width", "4294967335", "from 5 to 4096"},
        {"play.torch", "-1", "from 0 to"},
        {"grid.shape", "ponty", "did you mean pointy?"},
        {"walk.revisit", "flase", "did you mean false?"},
        {"algorithm", "[life, wroms]", "did you mean worms?"},
        {"algorithm", "[]", "a list of up to 16"},
        {"algorithm", "dla dla dla dla dla dla dla dla dla dla dla dla dla dla dla dla dla",
         "a list of up to 16"},
        {"start", "[1, 2, 3]", "[col, row]"},
        {"start", "[-1, 2]", "[col, row]"},
        {"life.rule", "B9/S2", "such as B3/S23"},
        {"life.rule", "B3", "such as B3/S23"},
        {"name", "\xFF", "not UTF-8"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct error error = {0};
        assert_false(value_parse(setting_find(cases[i][0]), cases[i][1],
                                 (struct location){"a.yaml", 3, 7}, &(union value){0}, &error));
        assert_contains(error.text, "a.yaml:");
        assert_contains(error.text, cases[i][0]);
        assert_contains(error.text, cases[i][2]);
    }
}

static void every_default_and_limit_reads_back(void **state)
{
    (void)state;
    SETTINGS_EACH(setting) {
        union value values[] = {
            setting->default_value, {.number = setting->min}, {.number = setting->max}};
        for (int i = 0; i < (setting->type <= VALUE_DECIMAL ? 3 : setting->type < VALUE_LAYOUT);
             i++) {
            char *text = value_format(setting, values[i]);
            union value value;
            assert_true(value_parse(setting, text, NO_LOCATION, &value, &(struct error){0}));
            assert_true(value_same(setting, value, values[i]));
            value_free(setting, value);
            free(text);
        }
        assert_ptr_equal(setting_find(setting->key), setting);
    }
}

static struct config config_of(const char *preset, const char *command, const char *panel)
{
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PANEL, "%s", panel);
    worlds_assign(&config, PRIORITY_COMMAND, "%s", command);
    worlds_assign(&config, PRIORITY_PRESET, "seed=1 layers=2 %s", preset);
    return config;
}

static void later_sources_win_and_a_layer_beats_all_layers(void **state)
{
    (void)state;
    static const char *const cases[][5] = {
        /* preset, command line, panel; a key and its value on the second layer */
        {"", "", "", "play.torch", "0"},
        {"layers.2.play.torch=2 play.torch=1", "", "", "play.torch", "2"},
        {"layers.1.play.torch=2 play.torch=1", "", "", "play.torch", "1"},
        {"layers.2.play.torch=2", "play.torch=3", "", "play.torch", "3"},
        {"", "layers.2.play.torch=4 play.torch=3", "", "play.torch", "4"},
        {"", "layers.2.play.torch=4", "play.torch=5", "play.torch", "4"},
        {"layers.2.play.torch=2", "play.torch=3", "play.torch=5", "play.torch", "5"},
        {"life.rule=B2/S3", "life.death_limit=2", "", "life.rule", ""},
        {"life.birth_limit=2", "life.rule=B2/S3", "", "life.rule", "B2/S3"},
        {"life.rule=B2/S3 layers.2.life.birth_limit=1", "", "", "life.rule", ""},
        {"layout=......../........", "", "", "grid.width", "10"},
        {"layout=......../........", "grid.width=30", "", "grid.width", "30"},
        {"grid.width=30", "layout=......../........", "", "grid.width", "10"},
        {"layout=.......>/........", "", "", "exit", "[8, 2]"},
        {"layout=.......>/........", "exit=random", "", "exit", "random"},
        {"layers=3 layers.3.start=[2,2]", "", "", "exit", "[2, 2]"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct config config = config_of(cases[i][0], cases[i][1], cases[i][2]);
        assert_string_equal(worlds_value(&config, 1, cases[i][3]), cases[i][4]);
        config_free(&config);
    }
}

static void conflicts_are_reported_once_with_their_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"grid.shape=square life.rule=B2/S34H", "ends in H"},
        {"life.rule=B7/S", "the 6 that a hex has"},
        {"algorithm=walk walk.size=704", "only 703 tiles"},
        {"start=[0,3]", "not inside the ring"},
        {"exit=[38,3]", "from [1, 1] to [37, 19]"},
        {"start=[2,3] exit=[2,3]", "where the start is"},
        {"layers.2.start=random", "starts under the exit above"},
        {"layers.1.exit=[2,2] layers.2.start=[3,3]", "in different places"},
        {"layers.1.play.goal=treasure", "only the last layer, 2,"},
        {"layers.3.play.torch=1", "there is no layer 3"},
        {"layout=..... grid.width=6", "the layout needs 7"},
        {"layers=9 grid.width=4096 grid.height=4096", "tiles in a world"},
        {"algorithm=worms worms.count=100000 worms.length=100000", "over the limit"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct config config = config_of(cases[i][0], "", "");
        struct error error = {0};
        assert_false(config_check(&config, &error));
        assert_contains(error.text, "test: ");
        assert_contains(error.text, cases[i][1]);
        assert_null(strchr(error.text, '\n'));
        config_free(&config);
    }
}

static void a_flattened_config_gives_the_same_world(void **state)
{
    (void)state;
    static const char *const words[] = {
        "layers=1",
        "layers=3",
        "grid.shape=flat",
        "grid.shape=square",
        "grid.width=20",
        "grid.height=13",
        "algorithm=none",
        "algorithm=random",
        "algorithm=[dla,life]",
        "life.rule=B456/S3456",
        "life.birth_limit=3",
        "life.death_limit=5",
        "dla.fill=12.5%",
        "walk.size=9",
        "walk.size=auto",
        "seed=text",
        "worms.seed=3",
        "start=random",
        "start=[2,2]",
        "start=centre",
        "exit=random",
        "exit=[3,1]",
        "exit=farthest",
        "join.method=route",
        "regions.biomes=[ice]",
        "layout=.<...../~..#,.../.....>.",
        "layout=######/#..#.#/#.#..#/#...##/######",
    };
    struct rng rng = {1};
    int valid = 0;
    for (int trial = 0; trial < 3000; trial++) {
        struct config config = config_of("", "", "");
        for (int i = 0; i < 6; i++) {
            int word = rng_below(&rng, COUNT_OF(words)), layer = rng_below(&rng, 5);
            enum priority priority = (enum priority)(PRIORITY_PRESET + rng_below(&rng, 3));
            if (word < 6 || layer > 1)
                worlds_assign(&config, priority, "%s", words[word]);
            else
                worlds_assign(&config, priority, "layers.%d.%s", layer + 1, words[word]);
        }
        if (config_check(&config, &(struct error){0})) {
            struct world a = worlds_from_config(&config);
            struct config flat = flatten(a.resolved);
            struct world b = worlds_from_config(&flat);
            assert_true(worlds_same(&a, &b));
            world_free(&a);
            world_free(&b);
            config_free(&flat);
            valid++;
        }
        config_free(&config);
    }
    assert_true(valid > 1000);
}

static void a_layout_gets_a_ring_only_if_it_has_none(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"# # # # #\r\n #<. ,#\n\n#.#.#\n#..>#\n#####", "#####\n#<.,#\n#.#.#\n#..>#\n#####\n"},
        {"<..\n.#.\n.,>\n", "#####\n#####\n#<..#\n#.#.#\n#.,>#\n#####\n"},
        {"..", "#####\n#####\n#..##\n#####\n#####\n#####\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct drawing *layout =
            drawing_parse((struct drawn_rows){cases[i][0], .catalogue = &builtin_catalogue},
                          SHAPE_POINTY, &(struct error){0});
        assert_formats_as(SETTING(layout), (union value){.layout.built = layout}, cases[i][1]);
        shared_release(layout);
    }
}

static void a_mistake_in_a_layout_is_explained(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {".  . .\n. .", "2 tiles, but the first has 3"},
        {".x", "the glyph x"},
        {" \n", "no rows"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct error error = {0};
        assert_null(drawing_parse((struct drawn_rows){cases[i][0], .catalogue = &builtin_catalogue},
                                  SHAPE_POINTY, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

static void a_layout_keeps_its_neighbours_on_any_larger_grid(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        for (int extra = 0; extra < 16; extra++) {
            struct config config = {0};
            worlds_assign(&config, PRIORITY_PRESET,
                          "grid.shape=%s algorithm=none layout=#~.~#/~.~#~#/#~#~#",
                          shape_names[shape]);
            worlds_assign(&config, PRIORITY_COMMAND, "grid.width=%d grid.height=%d", 6 + extra % 4,
                          6 + extra / 4);
            struct world world = worlds_from_config(&config);
            assert_int_equal(plane_count(&world.layers[0].state.floor), 2);
            assert_int_equal(world.layers[0].islands, shape == SHAPE_POINTY ? 1 : 2);
            world_free(&world);
            config_free(&config);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_read_as_people_type_them),
        cmocka_unit_test(a_mistake_gets_its_place_key_and_cause),
        cmocka_unit_test(every_default_and_limit_reads_back),
        cmocka_unit_test(later_sources_win_and_a_layer_beats_all_layers),
        cmocka_unit_test(conflicts_are_reported_once_with_their_cause),
        cmocka_unit_test(a_flattened_config_gives_the_same_world),
        cmocka_unit_test(a_layout_gets_a_ring_only_if_it_has_none),
        cmocka_unit_test(a_mistake_in_a_layout_is_explained),
        cmocka_unit_test(a_layout_keeps_its_neighbours_on_any_larger_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
