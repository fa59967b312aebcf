/* Settings whose value is a tree: reading, sharing, changing and writing one. */
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "formats/exports.h"
#include "formats/preset.h"
#include "support/shell.h"
#include "support/worlds.h"

static const struct setting any_tree = {"data", 0, sizeof(void *), A_TREE("anything")};

static const struct node *parse(const char *text)
{
    struct error error = {0};
    union value value = {0};
    if (!value_parse(&any_tree, text, LOCATION_NAMED("--set"), &value, &error))
        fail_msg("%s: %s", text, error.text);
    return value.tree;
}

static void assert_says(const struct node *tree, const char *expected)
{
    char *text = node_format(tree);
    assert_string_equal(text, expected);
    free(text);
    node_release(tree);
}

static const char *const samples[] = {
    "word",
    "[]",
    "{a: 1, b: \"1\", c: true, d: \"true\", e: null, f: \"null\", g: -2.5, h: 20%, i: 2..4}",
    "[{one: \"o## -> o.o\", turns: 150}, {first: [{all: {from: \"#.\\n.#\\n\", to: \" a\\n\"}}]}]",
    "{\"#\": wall, \"?\": [\"\", \" \", \"a\\u2028b\", \"\\\"\\\\\"], \xC3\xA9: {}}",
};

static void a_tree_reads_back_from_its_line(void **state)
{
    (void)state;
    for (int i = 0; i < COUNT_OF(samples); i++)
        assert_says(parse(samples[i]), samples[i]);
}

static void a_tree_reads_back_from_a_preset(void **state)
{
    (void)state;
    for (int i = 0; i < COUNT_OF(samples); i++) {
        const struct node *tree = parse(samples[i]);
        char *text = NULL;
        size_t size = 0;
        FILE *stream = open_memstream(&text, &size);
        struct emitter *emitter = emit_start(stream);
        emit_node(emitter, "data", tree);
        emit_finish(emitter);
        fclose(stream);

        struct yaml_tree document;
        struct error error = {0};
        assert_true(yaml_tree_parse(&document, text, size, "p", &error));
        assert_true(node_hash(document.root->first) == node_hash(tree));
        yaml_tree_free(&document);
        node_release(tree);
        free(text);
    }
}

static void trees_are_equal_if_they_say_the_same(void **state)
{
    (void)state;
    static const struct {
        const char *a, *b;
        bool same;
    } cases[] = {
        {"{a: [x, y]}", "a:\n- 'x'\n- y", true}, {"[&r {a: 1}, *r]", "[{a: 1}, {a: 1}]", true},
        {"{a: 1}", "{a: '1'}", false},           {"{a: 1}", "{b: 1}", false},
        {"[[a], b]", "[[a, b]]", false},         {"[]", "{}", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        union value a = {.tree = parse(cases[i].a)}, b = {.tree = parse(cases[i].b)};
        assert_int_equal(value_same(&any_tree, a, b), cases[i].same);
        value_free(&any_tree, a);
        value_free(&any_tree, b);
    }
}

static void a_part_keeps_its_place_after_the_document_is_gone(void **state)
{
    (void)state;
    static const char text[] = "a:\n  b: [x, y]\n";
    struct yaml_tree document;
    struct error error = {0};
    assert_true(yaml_tree_parse(&document, text, strlen(text), "p.yaml", &error));
    const struct node *whole = node_share(document.root);
    yaml_tree_free(&document);
    const struct node *part = node_share(whole->first->first);
    assert_ptr_equal(part, whole->first->first);
    node_release(whole);
    node_fail(part->first->next, &error, "wrong");
    assert_string_equal(error.text, "p.yaml:2:10: b: wrong");
    node_release(part);
}

static void a_change_makes_a_new_tree(void **state)
{
    (void)state;
    const struct node *tree = parse("{a: [x, y], b: 2}"), *list = tree->first;
    const struct node added = {NODE_TEXT, .text = "z", .key = "c"};
    assert_says(node_replace(tree, list->first, &added), "{a: [z, y], b: 2}");
    assert_says(node_replace(tree, list->next, list), "{a: [x, y], b: [x, y]}");
    assert_says(node_replace(tree, list, NULL), "{b: 2}");
    assert_says(node_replace(tree, tree, &added), "z");
    assert_says(node_insert(tree, list, 0, &added), "{a: [z, x, y], b: 2}");
    assert_says(node_insert(tree, tree, tree->count, &added), "{a: [x, y], b: 2, c: z}");
    assert_says(tree, "{a: [x, y], b: 2}");
}

static void a_later_value_can_change_a_part(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{a: {2: {c: 3}}}", "{a: [x, {b: 1, c: 3}], d: 4}"},
        {"{a: {3: z}, e: 5}", "{a: [x, {b: 1}, z], d: 4, e: 5}"},
        {"{a: {1: null}, d: {f: 6}}", "{a: [{b: 1}], d: {f: 6}}"},
        {"{a: [y]}", "{a: [y], d: 4}"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct config preset = {0}, options = {0};
        struct assignment whole = {&any_tree,
                                   {PRIORITY_PRESET, .layer = ALL_LAYERS},
                                   .value.tree = parse("{a: [x, {b: 1}], d: 4}")};
        struct assignment part = {&any_tree,
                                  {PRIORITY_COMMAND, .layer = ALL_LAYERS, .partial = true},
                                  .value.tree = parse(cases[i][0])};
        config_set(&preset, whole);
        config_set(&options, part);
        config_adopt(&preset, &options, PRIORITY_COMMAND);
        assert_says(node_share(config_value(&preset, 0, &any_tree).tree), cases[i][1]);
        node_release(whole.value.tree);
        node_release(part.value.tree);
        config_free(&preset);
        config_free(&options);
    }
}

static void fields_are_read_by_a_table(void **state)
{
    (void)state;
    struct path {
        const char *name;
        int rooms, chance;
        const struct node *data;
    } path;
    static const struct setting fields[] = {
        {PARAM("paths.N.name", struct path, name), VALUE_TEXT, .max = 20},
        {PARAM("paths.N.rooms", struct path, rooms), A_COUNT(1, 9, 2)},
        {PARAM("paths.N.chance", struct path, chance), A_SHARE(100)},
        {PARAM("paths.N.data", struct path, data), A_TREE("anything")},
        {0},
    };
    struct error error = {0};
    const struct node *list = parse("[{name: main, chance: 5%, data: [1]}, {room: 1, rooms: 10}]");
    assert_true(node_fields(list->first, fields, NULL, &path, &error));
    assert_string_equal(path.name, "main");
    assert_true(path.rooms == 2 && path.chance == 50000 && path.data->kind == NODE_LIST);
    assert_false(node_fields(list->first->next, fields, NULL, &path, &error));
    assert_string_equal(error.text, "--set: unknown key \"room\"; did you mean rooms?\n"
                                    "--set: rooms must be a whole number from 1 to 9, not \"10\"");
    node_release(list);
}

static void a_tree_too_deep_to_write_back_is_refused(void **state)
{
    (void)state;
    struct error error = {0};
    union value value;
    assert_false(value_parse(&any_tree, "[[[[[[[[[[[[[[[[[[[[[a]]]]]]]]]]]]]]]]]]]]]",
                             LOCATION_NAMED("--set"), &value, &error));
    assert_string_equal(error.text, "--set: data: nested deeper than the limit of 20 levels");
}

/* Checking the value anew for each of the 1,024 stages would take a minute. */
static void a_long_value_is_read_once_for_all_its_stages(void **state)
{
    (void)state;
    shell_ok("{ echo 'layers: 64'; echo 'algorithm: [life,life,life,life,life,life,life,life,"
             "life,life,life,life,life,life,life,life]'; printf 'life.dying: 1 1 1 2'; "
             "yes ', 1 1 1 2' | head -n 230000 | tr -d '\\n'; } >long.yaml");
    shell_ok("%s hexcave check long.yaml", shell_cap(1000, 10));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_reads_back_from_its_line),
        cmocka_unit_test(a_tree_reads_back_from_a_preset),
        cmocka_unit_test(trees_are_equal_if_they_say_the_same),
        cmocka_unit_test(a_part_keeps_its_place_after_the_document_is_gone),
        cmocka_unit_test(a_change_makes_a_new_tree),
        cmocka_unit_test(a_later_value_can_change_a_part),
        cmocka_unit_test(fields_are_read_by_a_table),
        SHELL_TEST(a_long_value_is_read_once_for_all_its_stages),
        cmocka_unit_test(a_tree_too_deep_to_write_back_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
