#include "yaml/node.h"

#include <ctype.h>

const char *const node_kind_names[] = {"nothing", "a single value", "a list",
                                       "a mapping (key: value)"};

const struct node *node_find(const struct node *mapping, const char *key)
{
    if (!mapping || mapping->kind != NODE_MAPPING)
        return NULL;
    NODE_EACH(mapping, entry)
        if (text_same_name(entry->key, key))
            return entry->kind == NODE_EMPTY ? NULL : entry;
    return NULL;
}

const struct node *node_need(const struct node *mapping, const char *key, struct error *error)
{
    const struct node *entry = node_find(mapping, key);
    if (mapping && !entry)
        node_fail(mapping, error, "%s is missing", key);
    return entry;
}

bool node_fail(const struct node *node, struct error *error, const char *format, ...)
{
    SCOPED_MEMORY char *cause = ALLOC_ARGUMENTS(format);
    return error_add(error, node->location, "%s%s%s", node->key, *node->key ? ": " : "", cause);
}

const struct node *node_as(const struct node *node, enum node_kind kind, struct error *error)
{
    if (!node || node->kind == kind || node->kind == NODE_EMPTY)
        return node;
    if (node->kind == NODE_TEXT)
        node_fail(node, error, "expected %s, not \"%.40s\"", node_kind_names[kind], node->text);
    else
        node_fail(node, error, "expected %s, not %s", node_kind_names[kind],
                  node_kind_names[node->kind]);
    return NULL;
}

void node_unknown(const struct node *entry, const char *const *keys, const char *remark,
                  struct error *error)
{
    /* A key that holds a used anchor is the user's own, unless it looks like a misspelt setting. */
    const char *near = text_nearest_name(keys, entry->key);
    if (entry->aliased && (!near || near[0] != tolower((unsigned char)entry->key[0])))
        return;
    struct phrase advice = strchr(entry->key, ':') ? phrase_of("put a space after the colon")
                                                   : text_advice(keys, entry->key);
    if (remark)
        phrase_add(&advice, " (%s)", remark);
    error_add(error, entry->key_location, "unknown key \"%s\"; %s", entry->key, advice.text);
}

const struct node *node_mapping(const struct node *node, const char *const *keys,
                                struct error *error)
{
    node = node_as(node, NODE_MAPPING, error);
    NODE_EACH(node, entry)
        if (text_find_name(keys, entry->key) < 0)
            node_unknown(entry, keys, NULL, error);
    return node;
}

bool node_text(const struct node *node, size_t longest, const char **text, struct error *error)
{
    if (!node_as(node, NODE_TEXT, error))
        return false;
    if (strlen(node->text) > longest)
        return node_fail(node, error, "longer than the limit of %zu bytes", longest);
    *text = node->text;
    return true;
}

bool node_is_literal(const struct node *node)
{
    static const char digits[] = "0123456789";
    const char *text = node->text, *number = text + (*text == '-');
    const char *end = number + strspn(number, digits);
    if (node->quoted)
        return false;
    if (end == number || (*number == '0' && end > number + 1))
        return strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
    return !*end || (*end == '.' && end[1] && !end[1 + strspn(end + 1, digits)]);
}

const struct node *node_item(const struct node *parent, int index)
{
    NODE_EACH(parent, child)
        if (index-- == 0)
            return child;
    return NULL;
}

int node_depth(const struct node *node)
{
    int depth = 0;
    NODE_EACH(node, child) {
        int below = node_depth(child);
        depth = MAX(depth, below + 1);
    }
    return depth;
}

static int fold(char letter)
{
    return letter == '-' ? '_' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

int node_compare_keys(const char *a, const char *b)
{
    bool glyph = a[0] && !a[1];
    if (glyph != (b[0] && !b[1]))
        return glyph ? -1 : 1;
    while (!glyph && *a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return glyph ? (unsigned char)*a - (unsigned char)*b : fold(*a) - fold(*b);
}

struct indexed_entry {
    const struct node *entry;
    size_t position;
};

static int compare_entries(const void *first, const void *second)
{
    const struct indexed_entry *a = first, *b = second;
    int order = node_compare_keys(a->entry->key, b->entry->key);
    return order ? order : (int)a->position - (int)b->position;
}

node_index node_index_make(const struct node *mapping)
{
    node_index index = {0};
    size_t position = 0;
    NODE_EACH(mapping, entry)
        LIST_ADD(index, (struct indexed_entry){entry, position++});
    LIST_SORT(index, compare_entries);
    return index;
}

const struct node *node_index_find(node_index index, const char *key)
{
    const struct node *found = NULL;
    for (size_t low = 0, high = index.count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = node_compare_keys(index.items[middle].entry->key, key);
        found = order ? found : index.items[middle].entry;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return found;
}
