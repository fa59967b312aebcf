#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "formats/preset.h"
#include "support/manual.h"
#include "support/roundtrip.h"
#include "support/shell.h"
#include "support/worlds.h"

#define ROOM "  #####\n  #...#\n  #...#\n  #...#\n"

static void release(void *config)
{
    config_free(config);
    free(config);
}

static struct config *load(const char *text)
{
    struct config *config = shell_defer(release, alloc_zeroed(1, sizeof *config));
    struct error error = {0};
    if (!roundtrip_read_preset(text, strlen(text), config, &error) || !config_check(config, &error))
        fail_msg("%s\n%s", text, error.text);
    return config;
}

static const char *mistakes(const char *text)
{
    struct yaml_tree tree;
    struct error error = {0};
    if (yaml_tree_parse(&tree, text, strlen(text), "t", &error))
        assert_false(preset_check_with(tree.root, NULL, &error));
    yaml_tree_free(&tree);
    return shell_format("%s", error.text);
}

static const char *value_on(const struct config *config, int layer, const char *key)
{
    return shell_format("%s", worlds_value(config, layer - 1, key));
}

static void assert_same(const struct config *a, const struct config *b, const char *context)
{
    const char *difference = roundtrip_compare_configs(a, b);
    if (difference)
        fail_msg("%s differs in\n%s", difference, context);
}

static void spellings_give_the_same_settings(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"life: {birth_limit: 3, fill: 40%}", "LIFE.Birth-Limit: '3'\nLife:\n  fill: 0.4"},
        {"walk: {revisit: true}\nstart: centre", "walk.revisit: yes\nstart: Center"},
        {"start: [20, 10]", "start:\n- 20\n- '10'"},
        {"start: [20, 10]", "start: 20, 10"},
        {"algorithm: [worms, life]", "algorithm: worms, life"},
        {"algorithm: dla", "algorithm: [DLA]"},
        {"", "seed:\nlife:\nlayout:\nlayers: ~\ndla: {fill: ''}"},
        {"layers: [{}, {algorithm: dla}]", "layers:\n-\n- algorithm: dla"},
        {"layers: [{}, {algorithm: dla}]", "layers: 2\nLayers.2.algorithm: dla"},
        {"life: {fill: 40%, generations: 1}",
         "<<: {life.fill: 9%, life.generations: 1}\nlife: {fill: 40}"},
        {"life: {rule: B2/S34}", "base: &base {birth_limit: 2}\nlife: {<<: *base, rule: B2/S34}"},
        {"layout: |\n" ROOM "  #####\n", "layout: ['#####', '#...#', '#...#', '#...#', '#####']"},
        {"layout: |\n" ROOM "  #####\n", "layout: | # a room\n" ROOM "  #####\n############\n"},
    };
    for (int i = 0; i < COUNT_OF(pairs); i++)
        assert_same(load(pairs[i][0]), load(pairs[i][1]), pairs[i][1]);
}

static void layer_entries_override_the_rest(void **state)
{
    (void)state;
    const struct config *config =
        load("life: {rule: B2/S34H, fill: 30%}\nstart: [20, 10]\nlayers:\n"
             "- {}\n- life: {birth_limit: 2}\n- life.fill: 60%");
    assert_string_equal(value_on(config, 1, "layers"), "3");
    assert_string_equal(value_on(config, 1, "start"), "[20, 10]");
    assert_string_equal(value_on(config, 2, "life.fill"), "30%");
    assert_string_equal(value_on(config, 2, "life.rule"), "");
    assert_string_equal(value_on(config, 3, "life.fill"), "60%");
    assert_string_equal(value_on(config, 3, "life.rule"), "B2/S34H");
}

static void a_mistake_has_its_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"life:\n  fil: 4%", "t:2:3: unknown key \"life.fil\"", "did you mean life.fill?"},
        {"lfie: {}", "t:1:1: unknown key", "did you mean life?"},
        {"lfie.fill: 4%", "t:1:1: unknown key", "life.fill"},
        {"width: 40", "t:1:1: unknown key", "grid.width"},
        {"size: 60x40", "t:1:1: unknown key", "grid.width or grid.height"},
        {"life:\n  seed: 4", "t:2:3: unknown key", "seed"},
        {"colour: red", "t:1:1: unknown key", "algorithm"},
        {"{seed:4}", "t:1:2: unknown key", "space after the colon"},
        {"seed:4", "t:1:1: a preset takes settings", "space after the colon"},
        {"grid: flat", "t:1:7: grid: this is a section", "grid.shape"},
        {"grid: {width: 12abc}", "t:1:15: grid.width", "4096"},
        {"life:\n  fill: 0,48", "t:2:9: life.fill", "comma"},
        {"life.fill: 1", "t:1:12: life.fill", "100%"},
        {"life.fill: [4]", "t:1:12: life.fill", "list"},
        {"dla.mode: inwrad", "t:1:11: dla.mode", "inward"},
        {"start: [1, 2, 3]", "t:1:9: start", "random"},
        {"start: [[1], 2]", "t:1:8: start", "random"},
        {"about: {a: b}", "t:1:8: about", "quotes"},
        {"life.fill: 4%\nlife:\n  fill: 5%", "t:3:3: duplicate key life.fill", "line 1"},
        {"life:\n  rule: B2/S34\n  death_limit: 2", "t:3:3: life.death_limit", "life.rule"},
        {"layers:\n- grid: {width: 9}", "t:2:10: grid.width", "all layers"},
        {"layers:\n- layers: 2", "t:2:3: layers", "all layers"},
        {"layers: []", "t:1:9: layers", "1 to 64"},
        {"layers: [dla]", "t:1:10: layer 1 takes settings", "dla"},
        {"layers:\n  algorithm: dla", "t:2:3: layers.algorithm", "dash"},
        {"layers.0.seed: 1", "t:1:1: layers.0.seed", "from 1"},
        {"layers.2.seed: 1", "t:1:16: ", "layer"},
        {"layout:\n" ROOM, "t:2:3: layout", "comment"},
        {"layout: |\n#####\n#...#\n", "t:2:1: layout", "comment"},
        {"layout: |\n   #####\n" ROOM, "t:3:3: layout", "comment"},
        {"layout: |\n" ROOM "#####\n", "t:6:1: layout", "comment"},
        {"layout:\n- # # #\n- '#.#'", "t:2:2: layout", "comment"},
        {"layout: >\n" ROOM, "t:2:3: layout", "single row"},
        {"layout: |\n" ROOM "  ##x##", "t:6:5: layout", "x"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *text = mistakes(cases[i][0]);
        assert_contains(text, cases[i][1]);
        assert_contains(text, cases[i][2]);
        assert_lacks(text, "\n");
    }
}

static void check_reports_conflicts_with_the_other_mistakes(void **state)
{
    (void)state;
    const char *text = mistakes("sede: 1\nstart: [90, 9]\ndla.mode: up");
    assert_contains(text, "t:1:1: ");
    assert_contains(text, "t:2:8: start");
    assert_contains(text, "t:3:11: ");
    assert_lacks(mistakes("grid.width: 1OO\nstart: [90, 9]"), "start");
}

static const char *assign(struct config *config, const char *text)
{
    struct error error = {0};
    bool ok = preset_assign(config, PRIORITY_COMMAND, text, LOCATION_NAMED("--set"), &error);
    assert_int_equal(ok, error.count == 0);
    return shell_format("%s", error.text);
}

static void assignments_are_yaml(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"layers.2.life.fill=60%", "life.fill", "60%"},
        {"life.fill=20%", "life.fill", "60%"},
        {"life={generations: 9, rule: B3/S23}", "life.generations", "9"},
        {"life.birth_limit = 2", "life.rule", ""},
        {"layers.2={algorithm: [dla, life]}", "algorithm", "[dla, life]"},
        {"exit=[3,4]", "exit", "[3, 4]"},
        {"exit=", "exit", "farthest"},
        {"about='a: b=c #1'", "about", "a: b=c #1"},
        {"layers=[{}, {dla.mode: central}, {}]", "dla.mode", "central"},
        {"layout=#####\n#...#\n#...#\n#...#\n#####", "grid.width", "5"},
    };
    struct config *config = load("layers: [{}, {life.generations: 1}]\nexit: random");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(assign(config, cases[i][0]), "");
        assert_string_equal(value_on(config, 2, cases[i][1]), cases[i][2]);
    }
    assert_string_equal(value_on(config, 1, "life.fill"), "20%");

    assert_contains(assign(config, "life.fill"), "--set: expected KEY=VALUE");
    assert_contains(assign(config, "seed="), "--set: seed needs a value");
    assert_contains(assign(config, "seed=#1"), "--set: seed: # begins a comment");
    assert_contains(assign(config, "life={fill: 9%, fil: 1}"), "--set: unknown key \"life.fil\"");
    assert_string_equal(value_on(config, 1, "life.fill"), "20%");
}

static void written_presets_read_back(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "name: 'no'\nabout: '#1: é \"x\"'\nseed: '010'\nworms.seed: 'null'\nalgorithm: worms",
        "seed: 18446744073709551615\nlife.rule: B2/S34H\nlayers: [{life.death_limit: 1}, {}]",
        "layout: |\n" ROOM "  #####\nregions.seed: a\nlayers: [{}, {regions.seed: b}]",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        const char *written = shell_defer(free, roundtrip_preset_text(load(texts[i])));
        assert_same(load(texts[i]), load(written), written);
    }
    assert_non_null(builtin_presets[0].name);
    for (const struct builtin *builtin = builtin_presets; builtin->name; builtin++) {
        const char *written = shell_defer(free, roundtrip_preset_text(load(builtin->text)));
        assert_same(load(builtin->text), load(written), written);
    }
}

/* Returns the range or the choices of a setting, or NULL if its help and the prose explain it. */
static const char *range_of(const struct setting *setting)
{
    struct phrase allowed = value_allowed(setting);
    if (setting->type == VALUE_CHOICE || setting->type == VALUE_PLACEMENT)
        return shell_format("%s", allowed.text);
    if (setting->type != VALUE_COUNT && setting->type != VALUE_DECIMAL &&
        setting->type != VALUE_RANGE)
        return NULL;
    const char *range = strstr(allowed.text, "from ") + strlen("from ");
    return shell_format("%.*s", (int)strcspn(range, ","), range);
}

static const char *manual_entry(const struct setting *setting)
{
    const char *value = shell_defer(free, value_format(setting, setting->default_value));
    const char *range = range_of(setting);
    return shell_format(".It Ic %s%s%s%s%s\n%s", setting->key, *value ? ": " : "",
                        *value ? manual_escape(value) : "", range ? " Pq " : "", range ? range : "",
                        manual_sentence(setting->help));
}

/* The section of "life.fill" is "life", and that of a key without a dot is "top". */
static const char *section_of(const struct setting *setting)
{
    const char *dot = strchr(setting->key, '.');
    return dot ? shell_format("%.*s", (int)(dot - setting->key), setting->key) : "top";
}

static void expect_section(const char *section)
{
    const char *entries = "", *page = "man/hexcave.5";
    SETTINGS_EACH(setting) {
        if (setting->type != VALUE_ENTRIES && strcmp(section_of(setting), section) == 0)
            entries = shell_format("%s%s", entries, manual_entry(setting));
    }
    if (strcmp(section, "life") == 0 || strcmp(section, "wolfram") == 0)
        page = "man/hexcave-automata.5";
    else if (strcmp(section, "rewrite") == 0)
        page = "man/hexcave-rewrite.5";
    manual_expect_list(page, section, shell_format(".Bl -tag -width Ds\n%s.El\n", entries));
}

static void the_manual_has_every_setting(void **state)
{
    (void)state;
    const char *last = "";
    SETTINGS_EACH(setting) {
        if (strcmp(section_of(setting), last) != 0)
            expect_section(last = section_of(setting));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(spellings_give_the_same_settings),
        SHELL_TEST(layer_entries_override_the_rest),
        SHELL_TEST(a_mistake_has_its_place_and_cause),
        SHELL_TEST(check_reports_conflicts_with_the_other_mistakes),
        SHELL_TEST(assignments_are_yaml),
        SHELL_TEST(written_presets_read_back),
        SHELL_TEST(the_manual_has_every_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
