/* Parsing YAML into a tree, and writing it. */
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"
#include "yaml/emit.h"
#include "yaml/node.h"

/* The tree on one line, with text in <>. */
static const char *show(const struct node *node)
{
    if (node->kind == NODE_EMPTY || node->kind == NODE_TEXT)
        return node->kind == NODE_TEXT ? shell_format("<%s>", node->text) : "~";
    bool mapping = node->kind == NODE_MAPPING;
    const char *inside = "";
    NODE_EACH(node, child) {
        inside = shell_format("%s%s%s%s%s", inside, *inside ? " " : "", mapping ? child->key : "",
                              mapping ? ":" : "", show(child));
    }
    return shell_format(mapping ? "{%s}" : "[%s]", inside);
}

/* The tree, or the error. */
static const char *read_bytes(const char *bytes, size_t size)
{
    struct yaml_tree tree;
    struct error error = {0};
    if (!yaml_tree_parse(&tree, bytes, size, "t", &error))
        return shell_format("%s", error.text);
    const char *shown = show(tree.root);
    yaml_tree_free(&tree);
    return shown;
}

static const char *read_text(const char *text)
{
    return read_bytes(text, strlen(text));
}

static const char *repeat(const char *format, int count)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    for (int i = 0; i < count; i++)
        fprintf(stream, format, i);
    fclose(stream);
    return shell_defer(free, text);
}

static void aliases_and_merges_are_resolved(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "~"},
        {"# nothing\n---\n", "~"},
        {"---\na: 1\n...\n---\n", "{a:<1>}"},
        {"{a: ~, b: Null, c: 'null', d: , e: '', f: !!str null}",
         "{a:~ b:~ c:<null> d:~ e:<> f:<null>}"},
        {"a: # later\nb: !!int 2", "{a:~ b:<2>}"},
        {"a: &x [1, 2]\nb: *x\nc: &x 3\nd: *x", "{a:[<1> <2>] b:[<1> <2>] c:<3> d:<3>}"},
        {"- &a {xx: 1, y: 1}\n- &b {y: 2, z: 2}\n- {<<: [*a, *b], XX: 3}",
         "[{xx:<1> y:<1>} {y:<2> z:<2>} {XX:<3> y:<1> z:<2>}]"},
        {"{w: guard, W: boss}", "{w:<guard> W:<boss>}"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(read_text(cases[i][0]), cases[i][1]);
}

static void what_yaml_would_lose_is_refused_at_its_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a-b: 1\nc: 2\nA_B: 3", "t:3:1: duplicate key A_B: it is on line 1"},
        {"a: 1\n---\nb: 2", "t:2:1: a second document"},
        {"a: 1\n---\n[", "cut short"},
        {"a:\n\tb: 1", "t:2:1: a tab"},
        {"a:\r\n  b: 1\r\n  \tc: 1", "t:3:3: a tab"},
        {"a: |\n\t###\n", "t:2:1: a tab"},
        {"é: 1\nb: caf\xE9 noir\n", "t:2:7: this is not UTF-8"},
        {"a: 1\nb: \033[2J", "t:2:4: a control character (0x1B)"},
        {"a: \"x\\0y\"", "t:1:4: text cannot hold a NUL"},
        {"é: #ff00ff", "t:1:4: # begins a comment"},
        {"- #####\n- x", "t:1:3: # begins a comment"},
        {"a: &co", "t:1:4: & begins an anchor"},
        {"a: !wow", "t:1:4: ! begins a tag"},
        {"a: *star", "t:1:4: the alias *star"},
        {"&a [*a]", "t:1:5: the alias *a"},
        {"{fill: 0,48}", "t:1:8: fill: the comma in 0,48"},
        {"a: {<<: 3}", "t:1:5: << takes a mapping"},
        {"a: {<<: {}, <<: {}}", "t:1:13: duplicate key <<"},
        {"[a]: 1", "t:1:1: a key must be"},
        {"about: Caves: deep", "put quotes around text that has a colon"},
        {"a:\u00A0x\nb: 2", "t:1:3: a no-break space"},
        {"a:\n\u00A0\u00A0b: 2", "t:2:1: a no-break space"},
        {"seed: 7\u00A0", "t:1:7: a no-break space"},
        {"```yaml\na: 1\n```", "t:1:1: this is a Markdown fence"},
        {"a: 1\nb 2\n\nc: 3\n", "t:2:1: not valid YAML"},
        {"a: [1,\n  2", "flow sequence that begins on line 1"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(read_text(cases[i][0]), cases[i][1]);
}

static void places_hold_in_every_encoding(void **state)
{
    (void)state;
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    shell_write("in", "\xEF\xBB\xBF"
                      "a: 洞🦇\r\nb: |\r\n\r\n     x\r\n  # y\r\n");
    for (int i = 0; i < COUNT_OF(encodings); i++) {
        struct shell_result file = shell_run("iconv -f UTF-8 -t %s in", encodings[i]);
        struct yaml_tree tree;
        struct error error = {0};
        assert_true(yaml_tree_parse(&tree, file.out, file.out_size, "t", &error));
        assert_string_equal(show(tree.root), "{a:<洞🦇> b:<\nx\n>}");
        const struct node *block = node_find(tree.root, "B");
        assert_int_equal(block->location.line * 100 + block->location.column, 306);
        assert_int_equal(block->comment_location.line * 100 + block->comment_location.column, 503);
        assert_string_equal(block->comment, "# y");
        yaml_tree_free(&tree);
    }
}

static void surrogate_pairs_are_read_in_double_quotes_only(void **state)
{
    (void)state;
    assert_string_equal(read_text("[\"a\\ud83e\\udd87\\uD83D\\uDE00b\", '\\ud83e\\udd87', "
                                  "\\ud83e\\udd87, \"\\\\\\ud83e\\udd87\"]"),
                        "[<a🦇😀b> <\\ud83e\\udd87> <\\ud83e\\udd87> <\\🦇>]");
    assert_contains(read_text("{\"a\": \"\\ud83e\\udd87\", \"a\": 1}"), "t:1:23: duplicate key");
    assert_contains(read_text("a: \"\\ud83e\\udd87"), "cut short");
    assert_string_equal(read_text("\\ud83e\\udd87"), "<\\ud83e\\udd87>");
    assert_contains(read_text("a: \"\\ud83e x\""), "invalid Unicode");
    assert_contains(
        shell_ok("printf %%s '{\"name\": \"\\ud83e\\udd87\"}' | hexcave generate - -f rle"),
        "#N 🦇\n");
}

static void the_start_of_a_file_gives_its_first_keys(void **state)
{
    (void)state;
    static const char text[] = "a: 1\nb: {c: 2, d: [3,\n 4,\n \"fi";
    struct yaml_tree tree;
    assert_true(yaml_tree_parse_start(&tree, text, strlen(text)));
    assert_contains(show(tree.root), "{a:<1> b:{c:<2> d:[<3>");
    yaml_tree_free(&tree);
}

static void limits_are_refused(void **state)
{
    (void)state;
    assert_contains(read_text(repeat("[", 100000)), "nested deeper than the limit of 32");
    assert_contains(
        read_text(
            "- &a [[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]\n- [[[[[[[[[[[[[[[[[*a]]]]]]]]]]]]]]]]]"),
        "nested deeper");
    assert_contains(read_text(repeat("k%d: 1\n", 17000)),
                    "t:16385:1: more than the limit of 16384 keys");
    assert_contains(read_text(repeat("- &a%d 1\n", 2000)), "limit of 1024 anchors");
    shell_write("tags.yaml", shell_format("%s---\nseed: 1\n", repeat("%%TAG !t%d! x\n", 100000)));
    assert_contains(shell_run("hexcave check tags.yaml").err,
                    "tags.yaml:65:1: more than the limit of 64 %TAG lines");
    assert_contains(read_text(repeat("- 1\n", 300000)), "limit of 262144 keys and values");
    assert_contains(
        read_text(shell_format("- &a %s\n%s", repeat("x", 100000), repeat("- *a\n", 999))),
        "aliases repeat more than");

    const char *bomb = "- &a [1]\n";
    for (int i = 0; i < 12; i++)
        bomb = shell_format("%s- &a [%s]\n", bomb, repeat("*a, ", 9));
    assert_contains(read_text(bomb), "with aliases expanded");
}

static void written_text_stays_text(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "no", "010",     "1e3",     "~",      "Null",       "",        " a ", "#x",   "a: b",
        "<<", "a\u00A0", "\033[2J", "a\nb\n", "a\xC2\x85z", "é 🦇", "- a", "\"'\\"};
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    struct emitter *emitter = emit_start(stream);
    const char *expected = "";
    emit_list(emitter, "texts", EMIT_LINES);
    for (int i = 0; i < COUNT_OF(texts); i++) {
        emit_text(emitter, NULL, texts[i]);
        expected = shell_format("%s<%s> ", expected, texts[i]);
    }
    emit_text(emitter, NULL, "a\xFF");
    emit_mapping(emitter, NULL, EMIT_LINES);
    emit_number(emitter, "number", -5);
    emit_block(emitter, "rows", "###\n#.#\n");
    emit_flag(emitter, "flag", true);
    emit_end(emitter);
    emit_end(emitter);
    emit_finish(emitter);
    fclose(stream);
    shell_defer(free, text);

    assert_contains(text, "- \"no\"\n- \"010\"\n- \"1e3\"\n");
    assert_lacks(text, "\033");
    assert_string_equal(
        read_text(text),
        shell_format("{texts:[%s<a\uFFFD> {number:<-5> rows:<###\n#.#\n> flag:<true>}]}",
                     expected));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(aliases_and_merges_are_resolved),
        SHELL_TEST(what_yaml_would_lose_is_refused_at_its_place),
        SHELL_TEST(places_hold_in_every_encoding),
        SHELL_TEST(surrogate_pairs_are_read_in_double_quotes_only),
        SHELL_TEST(the_start_of_a_file_gives_its_first_keys),
        SHELL_TEST(limits_are_refused),
        SHELL_TEST(written_text_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
