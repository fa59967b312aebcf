#include "yaml/patch_check.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "yaml/patch_path.h"

/* A document's meaning, as a line "path=value" for each leaf. */
struct leaves {
    LIST_OF(char *) lines;
    const char *path;  /* the path that is being edited */
    bool without_path; /* Its value is left out, as if it had been removed. */
    bool keeps_number; /* Later items of its list keep their numbers all the same. */
};

static void add_leaf(struct leaves *leaves, const struct node *node, const char *name)
{
    /* The empty parents of the edited value come and go with it. */
    const char *below = yaml_path_after(leaves->path, name);
    if (node->kind != NODE_TEXT && (!*name || (below && *below)))
        return;
    /* A block that ends the text gains a line break when anything is added after it. */
    int length = (int)strlen(node->text) - text_ends_with(node->text, "\n");
    char *line = alloc_format("%s=%d%.*s", name, node->kind, length, node->text);

    /* The edited path is respelled, since the document may have it in another letter case. */
    if (yaml_path_after(name, leaves->path))
        memcpy(line, leaves->path, strlen(leaves->path)); /* NOLINT(bugprone-not-null-*) */
    LIST_ADD(leaves->lines, line);
}

static void add_leaves(struct leaves *leaves, const struct node *node, const char *name)
{
    if (!node->first)
        add_leaf(leaves, node, name);
    int number = 1;
    for (const struct node *child = node->first; child; child = child->next, number++) {
        const char *dot = *name ? "." : "";
        char *inner = node->kind == NODE_LIST ? alloc_format("%s%s%d", name, dot, number)
                                              : alloc_format("%s%s%s", name, dot, child->key);
        if (!leaves->without_path || !text_same_name(inner, leaves->path)) {
            add_leaves(leaves, child, inner);
        } else if (node->kind == NODE_LIST && !leaves->keeps_number) {
            number--;
            leaves->without_path = false;
        }
        free(inner);
    }
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void leaves_free(struct leaves *leaves)
{
    for (size_t i = 0; i < leaves->lines.count; i++)
        free(leaves->lines.items[i]);
    free(leaves->lines.items);
}

static bool same_leaves(struct leaves *a, struct leaves *b)
{
    size_t count = a->lines.count;
    if (count != b->lines.count || count == 0)
        return count == b->lines.count;
    qsort(a->lines.items, count, sizeof *a->lines.items, compare_lines);
    qsort(b->lines.items, count, sizeof *b->lines.items, compare_lines);
    for (size_t i = 0; i < count; i++)
        if (strcmp(a->lines.items[i], b->lines.items[i]) != 0)
            return false;
    return true;
}

bool yaml_patch_check(const char *text, const struct node *before, const char *path,
                      const struct node *value)
{
    struct yaml_tree after;
    struct error ignored = {0};
    if (!yaml_tree_parse(&after, text, strlen(text), "", &ignored))
        return false;
    struct leaves wanted = {.path = path, .without_path = true, .keeps_number = value != NULL};
    struct leaves found = {.path = path};
    add_leaves(&wanted, before, "");
    wanted.without_path = false;
    if (value)
        add_leaves(&wanted, value, path);
    add_leaves(&found, after.root, "");

    bool same = same_leaves(&wanted, &found);
    leaves_free(&wanted);
    leaves_free(&found);
    yaml_tree_free(&after);
    return same;
}
