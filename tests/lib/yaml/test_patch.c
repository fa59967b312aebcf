/* Editing YAML text in place: exact results first, then random edits of random documents. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "support/roundtrip.h"
#include "support/shell.h"
#include "yaml/node.h"

/* A NULL value removes. Returns NULL if the edit is refused. */
static const char *patched(const char *before, const char *path, const char *value)
{
    return shell_defer(free, roundtrip_patch(before, path, value));
}

struct example {
    const char *before, *path, *value, *after;
};

static void check_examples(const struct example *examples, int count)
{
    for (const struct example *example = examples; example < examples + count; example++) {
        const char *after = patched(example->before, example->path, example->value);
        assert_string_equal(after ? after : "refused", example->after);
    }
}

static void a_value_is_replaced_and_nothing_else(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"# top\nlife:\n  fill:   40%  # dense\n  x: '1'\n", "life.fill", "52%",
         "# top\nlife:\n  fill:   52%  # dense\n  x: '1'\n"},
        {"\xEF\xBB\xBF"
         "é: 洞\r\nLife.Birth-Limit: 4\r\n",
         "life.birth_limit", "5",
         "\xEF\xBB\xBF"
         "é: 洞\r\nLife.Birth-Limit: 5\r\n"},
        {"life: {a: 1}\nlife.b: 2", "life.b", "3", "life: {a: 1}\nlife.b: 3"},
        {"layers:\n- {}\n- {a: 1,b: 2}\n", "layers.2.a", "x, y",
         "layers:\n- {}\n- {a: \"x, y\",b: 2}\n"},
        {"a:\nb: 1\n", "a", "'010'", "a: \"010\"\nb: 1\n"},
        {"{a, b: }", "a", "1", "{a: 1, b: }"},
        {"a:\n  - x # first\n  - y\nb: 1\n", "a", "[z]", "a:\n  # first\n  - z\nb: 1\n"},
        {"a: x # note\r\nb: 1\r\n", "a", "|\n ##\n #.\n",
         "a: | # note\r\n  ##\r\n  #.\r\nb: 1\r\n"},
        {"a: |\n    ##\n\nb: 1\n", "a", "|2\n   #\n  #\n", "a: |4\n     #\n    #\n\nb: 1\n"},
        {"{a: 1}", "a", "|\n ##\n #.\n", "{a: \"##\\n#.\\n\"}"},
        {"{\"a\": \"\\ud83e\\udd87\", \"b\": 1}", "b", "[48%, 2]",
         "{\"a\": \"\\ud83e\\udd87\", \"b\": [\"48%\", 2]}"},
        {"a: [", "a", "1", "refused"},
        {"a: 1", "a", "[", "refused"},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void what_is_missing_is_added_in_the_style_around_it(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"", "life.fill", "4", "life:\n  fill: 4\n"},
        {"l:\n  - {}\n  - {}\n", "l.1.a", "|\n ##\n #.\n",
         "l:\n  - a: |\n      ##\n      #.\n  - {}\n"},
        {"- {a: [1, 2], b: x} # note\n", "1.c", "|\n ##\n #.\n",
         "- a: [1, 2]\n  b: x\n  c: | # note\n    ##\n    #.\n"},
        {"- {a}\n", "1.c", "|\n ##\n #.\n", "- a: null\n  c: |\n    ##\n    #.\n"},
        {"{a: , b: }", "c", "1", "{a: , b: , c: 1}"},
        {"a: [b: 1]\n", "a.1.c", "2", "a: [{b: 1, c: 2}]\n"},
        {"{\n\t\"a\": 1\n}\n", "b", "2", "{\n\t\"a\": 1,\n\t\"b\": 2\n}\n"},
        {"a: 1\n", "v", "[{b: \"##\\n#.\\n\", c: [1, 2]}]",
         "a: 1\nv:\n  - b: |\n      ##\n      #.\n    c: [1, 2]\n"},
        {"# only this", "a", "1", "# only this\na: 1"},
        {"a:\n    b: 1 # one\n\n# end\n", "c.d", "2",
         "a:\n    b: 1 # one\nc:\n    d: 2\n\n# end\n"},
        {"life.fill: 4\n", "life.rule", "B3/S23", "life.fill: 4\nlife.rule: B3/S23\n"},
        {"layers: 3\n", "layers.2.seed", "7", "layers: 3\nlayers.2.seed: 7\n"},
        {"life: # later\nb: 1\n", "life.fill", "4", "life: # later\n  fill: 4\nb: 1\n"},
        {"a: { b: 1 }\n", "a.c.d", "2", "a: { b: 1, c: {d: 2} }\n"},
        {"a:\n  - {}\n  -\n", "a.2.b", "1", "a:\n  - {}\n  - b: 1\n"},
        {"{\n  \"a\": 1 # one\n}\n", "b", "x", "{\n  \"a\": 1, # one\n  \"b\": \"x\"\n}\n"},
        {"a: |\n  ##\n  #.", "b", "1", "a: |-\n  ##\n  #.\nb: 1\n"},
        {"b: 0\na: |\n  ##\n  #.", "b", "1", "b: 1\na: |\n  ##\n  #."},
        {"legend: {x: wall}", "legend..", "door", "legend: {x: wall, \".\": door}"},
        {"a:\n- x\nb: 1\n", "a.2", "{c: 1}", "a:\n- x\n- {c: 1}\nb: 1\n"},
        {"a: [x]\n", "a.2", "y", "a: [x, y]\n"},
        {"a: [x]\n", "a.3", "y", "refused"},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void a_removal_keeps_the_comments(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"a: 1\nb: 2 # two\nc: 3\n", "b", NULL, "a: 1\n# two\nc: 3\n"},
        {"a: 1\n", "a", NULL, ""},
        {"a: 1\n", "b.c", NULL, "a: 1\n"},
        {"a:\n  b: 1\nc: 2\n", "a.b", NULL, "a: {}\nc: 2\n"},
        {"a:\n- b: 1\n  c: 2\n", "a.1.b", NULL, "a:\n- c: 2\n"},
        {"a:\n- x\n- y\n- z\n", "a.2", NULL, "a:\n- x\n- z\n"},
        {"a: [x, y, z]", "a.1", NULL, "a: [y, z]"},
        {"a: [x, y, z]", "a.3", NULL, "a: [x, y]"},
        {"{\n  a: 1, # one\n  b: 2\n}", "b", NULL, "{\n  a: 1 # one\n}"},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void a_shared_value_changes_in_one_place(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"a: &x 1\nb: *x\n", "b", "2", "a: &x 1\nb: 2\n"},
        {"a: &x {p: 1, q: '2'}\nb: *x\n", "b.p", "3",
         "a: &x {p: 1, q: '2'}\nb: {p: 3, q: \"2\"}\n"},
        {"a: &x {p: 1}\nb:\n  <<: *x\n", "b.p", "3", "a: &x {p: 1}\nb:\n  <<: *x\n  p: 3\n"},
        {"a: &x [1]\nb: *x\n", "b.2", "2", "a: &x [1]\nb: [1, 2]\n"},
        {"a: &x {p: 1}\nb: {<<: *x, p: 2}\n", "a.p", "3", "a: &x {p: 3}\nb: {<<: *x, p: 2}\n"},
        {"a: &x 1\nb: *x\n", "a", "2", "a: 2\nb: 1\n"},
        {"a: &x {p: 1}\nb: *x\n", "a.p", "2", "a: &x {p: 2}\nb: {p: 1}\n"},
        {"a: &x {p: 1}\nb: {<<: *x}\n", "a.q", "2", "a: &x {p: 1, q: 2}\nb: {p: 1}\n"},
        {"a: &x {p: 1}\nb: {<<: *x}\n", "a.p", "2", "a: &x {p: 2}\nb: {<<: *x, p: 1}\n"},
        {"a: &x {p: 1}\n<<: *x\n", "q", "2", "a: &x {p: 1}\n<<: *x\nq: 2\n"},
        {"a: &x {p: 1}\nb: {<<: [*x, {q: 2}]}\n", "a.p", "3",
         "a: &x {p: 3}\nb: {<<: [{p: 1}, {q: 2}]}\n"},
        {"a: &x {p: 1}\nb: {<<: *x}\n", "b.p", NULL, "a: &x {p: 1}\nb: {}\n"},
    };
    check_examples(examples, COUNT_OF(examples));
}

/* Writes a random document in a mixture of styles, with numbered comments. */
struct author {
    struct rng rng;
    FILE *stream;
    const char *newline;
    int comments;
};

static int pick(struct author *author, int count)
{
    return rng_below(&author->rng, count);
}

static void end_line(struct author *author, int next_indent)
{
    if (pick(author, 3) == 0)
        fprintf(author->stream, " # note %d.", author->comments++);
    if (pick(author, 6) == 0)
        fprintf(author->stream, "%s%*s# note %d.", author->newline, pick(author, 5), "",
                author->comments++);
    fprintf(author->stream, "%s%s%*s", author->newline, pick(author, 8) ? "" : author->newline,
            next_indent, "");
}

static void write_flow(struct author *author, int depth, int indent)
{
    static const char *const scalars[] = {"1", "é x",  "'a # b'", "\"c, d\"",
                                          "~", "&n 4", "!!str 5"};
    if (depth == 0 || pick(author, 2)) {
        fputs(scalars[pick(author, COUNT_OF(scalars))], author->stream);
        return;
    }
    bool mapping = pick(author, 2), tall = pick(author, 3) == 0;
    fputc(mapping ? '{' : '[', author->stream);
    for (int i = 0, count = pick(author, 4); i < count; i++) {
        if (tall)
            end_line(author, indent + 2);
        if (mapping)
            fprintf(author->stream, "k%d: ", i);
        write_flow(author, depth - 1, indent + 2);
        fputs(i + 1 < count || pick(author, 4) == 0 ? ", " : "", author->stream);
    }
    if (tall)
        end_line(author, indent + 1);
    fputc(mapping ? '}' : ']', author->stream);
}

/* Writes from the first key or dash, which is at `indent`, to the end of the last value. */
static void write_block(struct author *author, bool mapping, int depth, int indent)
{
    for (int i = 0, count = 1 + pick(author, 3); i < count; i++) {
        if (i)
            end_line(author, indent);
        fputs(mapping ? shell_format("k%d:", i) : "-", author->stream);
        int style = pick(author, depth ? 7 : 4);
        bool inner_mapping = pick(author, 2);
        if (style == 0 && i + 1 < count) {
            /* A plain value follows, since a comment could not end the block's last line. */
            fprintf(author->stream, " | # note %d.%s%*s#.#%s%*s%s 0", author->comments++,
                    author->newline, indent + 6, "", author->newline, indent, "",
                    mapping ? shell_format("j%d:", i) : "-");
        } else if (style < 4) {
            fputc(' ', author->stream);
            write_flow(author, style < 3 ? 2 : 0, indent);
        } else if (!mapping && style < 6) {
            fputc(' ', author->stream);
            write_block(author, inner_mapping, depth - 1, indent + 2);
        } else {
            int inner = indent + pick(author, 3) + (inner_mapping || !mapping);
            end_line(author, inner);
            write_block(author, inner_mapping, depth - 1, inner);
        }
    }
}

static const char *write_document(struct author *author)
{
    char *text;
    size_t size;
    author->stream = open_memstream(&text, &size);
    author->newline = pick(author, 3) ? "\n" : "\r\n";
    author->comments = 0;
    fputs(pick(author, 5) ? "" : "\xEF\xBB\xBF", author->stream);
    end_line(author, 0);
    write_block(author, true, 3, 0);
    if (pick(author, 4))
        end_line(author, 0);
    fclose(author->stream);
    return shell_defer(free, text);
}

static const struct node *parse(const char *text, struct yaml_tree *tree)
{
    struct error error = {0};
    if (!yaml_tree_parse(tree, text, strlen(text), "t", &error))
        fail_msg("%s\n%s", error.text, text);
    return tree->root;
}

/* An edit of one child of a collection, which the model below makes while it prints a tree. */
struct change {
    const struct node *parent, *child; /* With no child, the value is added. */
    const char *value;                 /* as printed; NULL removes the child */
};

static const char *show(const struct node *node, struct change change)
{
    if (node->kind <= NODE_TEXT)
        return shell_format("%d<%s>", node->kind, node->text);
    bool mapping = node->kind == NODE_MAPPING;
    const char *inside = "";
    NODE_EACH(node, child) {
        const char *value = child == change.child ? change.value : show(child, change);
        if (value)
            inside = shell_format("%s %s:%s", inside, mapping ? child->key : "", value);
    }
    if (node == change.parent && !change.child)
        inside = shell_format("%s %s:%s", inside, mapping ? "new" : "", change.value);
    return shell_format(mapping ? "{%s}" : "[%s]", inside);
}

/* Walks down from the root to a random child, or to where one could be added. */
static const char *choose_place(struct author *author, const struct node *root,
                                struct change *change)
{
    const char *path = "";
    for (change->child = root; change->child && change->child->kind >= NODE_LIST;) {
        const struct node *parent = change->parent = change->child;
        int index = pick(author, parent->count + 1);
        change->child = parent->first;
        for (int i = 0; i < index; i++)
            change->child = change->child->next;
        const char *key = change->child ? change->child->key : "new";
        path = shell_format("%s.%s", path,
                            parent->kind == NODE_LIST ? shell_format("%d", index + 1) : key);
        if (pick(author, 4) == 0)
            break;
    }
    return path + 1;
}

static void check_random_edit(struct author *author)
{
    static const char *const values[] = {
        "7", "a, b", "'#'", "[x, {y: 1}]", "{p: {q: 2}}", "|\n #.\n .#\n", "|1-\n  #\n #\n", "{}"};
    const char *before = write_document(author), *value = values[pick(author, COUNT_OF(values))];
    struct yaml_tree old, new, given;
    struct change change = {.value = show(parse(value, &given), (struct change){0})};
    const char *path = choose_place(author, parse(before, &old), &change);
    if (change.child && (change.parent != old.root || old.root->count > 1) && !pick(author, 3))
        value = change.value = NULL;

    const char *after = patched(before, path, value);
    after = after ? after : "a refusal";
    if (strcmp(show(parse(after, &new), (struct change){0}), show(old.root, change)) != 0)
        fail_msg("%s = %s in\n%s\ngave\n%s", path, value ? value : "nothing", before, after);
    for (int i = 0; i < author->comments; i++)
        assert_contains(after, shell_format("# note %d.", i));
    for (const char *end = after; *author->newline == '\r' && (end = strchr(end, '\n')); end++)
        assert_true(end > after && end[-1] == '\r');
    yaml_tree_free(&old);
    yaml_tree_free(&new);
    yaml_tree_free(&given);
}

static void a_random_edit_changes_one_value_and_keeps_every_comment(void **state)
{
    (void)state;
    struct author author = {.rng = {2027}};
    for (int i = 0; i < 3000; i++)
        check_random_edit(&author);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_value_is_replaced_and_nothing_else),
        SHELL_TEST(what_is_missing_is_added_in_the_style_around_it),
        SHELL_TEST(a_removal_keeps_the_comments),
        SHELL_TEST(a_shared_value_changes_in_one_place),
        SHELL_TEST(a_random_edit_changes_one_value_and_keeps_every_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
