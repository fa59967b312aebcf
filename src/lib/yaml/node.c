#include "yaml/node.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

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
    va_list args;
    va_start(args, format);
    char *cause = alloc_vformat(format, args);
    va_end(args);
    error_add(error, node->location, "%s%s%s", node->key, *node->key ? ": " : "", cause);
    free(cause);
    return false;
}

static void fail_kind(const struct node *node, enum node_kind kind, struct error *error)
{
    if (node->kind == NODE_TEXT)
        node_fail(node, error, "expected %s, not \"%.40s\"", node_kind_names[kind], node->text);
    else
        node_fail(node, error, "expected %s, not %s", node_kind_names[kind],
                  node_kind_names[node->kind]);
}

const struct node *node_as(const struct node *node, enum node_kind kind, struct error *error)
{
    if (!node || node->kind == kind || node->kind == NODE_EMPTY)
        return node;
    fail_kind(node, kind, error);
    return NULL;
}

void node_unknown(const struct node *entry, const char *const *keys, const char *remark,
                  struct error *error)
{
    /* A key that holds a used anchor is the user's own, unless it looks like a misspelt setting. */
    const char *near = text_nearest_name(keys, entry->key);
    if (entry->aliased && (!near || near[0] != tolower((unsigned char)entry->key[0])))
        return;
    char advice[600] = "";
    if (strchr(entry->key, ':'))
        text_append(advice, sizeof advice, "put a space after the colon");
    else
        text_append_advice(advice, sizeof advice, keys, entry->key);
    error_add(error, entry->key_location, "unknown key \"%s\"; %s%s%s", entry->key, advice,
              remark ? " " : "", remark ? remark : "");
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
