#include "yaml/node.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "config/value_parse.h"

static const char *const kind_names[] = {"nothing", "a single value", "a list",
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
        node_fail(node, error, "expected %s, not \"%.40s\"", kind_names[kind], node->text);
    else
        node_fail(node, error, "expected %s, not %s", kind_names[kind], kind_names[node->kind]);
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

/* Returns a list's items joined by `separator`, or NULL if one of them is not plain text. */
static char *join_items(const struct node *list, char separator)
{
    size_t size = 1;
    NODE_EACH(list, item) {
        if (item->kind != NODE_TEXT || strchr(item->text, separator))
            return NULL;
        size += strlen(item->text) + 1;
    }
    char *joined = alloc_zeroed(size, 1), *end = joined;
    NODE_EACH(list, item) {
        size_t length = strlen(item->text);
        end = (char *)memcpy(end, item->text, length) + length;
        if (item->next)
            *end++ = separator;
    }
    return joined;
}

/* Returns how many glyphs a line has, provided that it has nothing else but spaces. */
static size_t count_glyphs(const char *line)
{
    size_t count = 0;
    for (; *line && *line != '\n'; line++) {
        if (!strchr("#.,<> \t", *line))
            return 0;
        count += !strchr(" \t", *line);
    }
    return count;
}

/* A row that starts with a wall is a comment wherever it falls outside a `|` block. */
static bool lost_a_row(const struct node *node)
{
    size_t glyphs = node->comment ? count_glyphs(node->comment) : 0;
    size_t width = count_glyphs(node->text + strspn(node->text, " \n"));
    /* With a legend a row may have any glyphs, but it stands deeper than the key, between walls. */
    if (node->comment && strlen(node->comment) >= GRID_MIN_SIDE - 2 &&
        text_ends_with(node->comment, "#") &&
        node->comment_location.column > node->key_location.column)
        return true;
    if (glyphs < GRID_MIN_SIDE - 2)
        return false;
    /* A line of hashes that is not as long as a row is taken for a divider in the comments. */
    return !width || glyphs == width || strchr(node->comment, '.') ||
           node->comment_location.column > node->key_location.column;
}

bool node_check_rows(const struct node *node, struct error *error)
{
    if (lost_a_row(node))
        return error_add(error, node->comment_location,
                         "layout: YAML reads this row as a comment; write `layout: |` and indent "
                         "every row under it at least as far as the first");
    const char *line_end = node->text + strcspn(node->text, "\n");
    if (node->text[strspn(node->text, " \n")] && !line_end[strspn(line_end, "\n")])
        return error_add(error, node->location,
                         "layout: YAML reads this as a single row; write `layout: |` and indent "
                         "the rows under it");
    NODE_EACH(node, row)
        if (row->kind == NODE_EMPTY)
            return error_add(error, row->location,
                             "layout: this row is empty or a comment; put quotes around each row");
    return true;
}

static bool fail_shape(const struct node *node, const struct setting *setting, struct error *error)
{
    char allowed[VALUE_ALLOWED_SIZE];
    value_allowed(setting, allowed);
    bool text = setting->type == VALUE_TEXT || setting->type == VALUE_SEED;
    return error_add(error, node->location, "%s: expected %s, not %s%s", setting->key, allowed,
                     node->kind == NODE_LIST ? "this list" : kind_names[node->kind],
                     text ? "; put quotes around text that has brackets or a colon" : "");
}

static bool parse_list(const struct node *list, const struct setting *setting, union value *value,
                       struct error *error)
{
    char *items = NULL;
    if (setting->type == VALUE_PLACEMENT || setting->type == VALUE_CHOICE_LIST ||
        setting->type == VALUE_TEXT_LIST)
        items = join_items(list, ',');
    else if (setting->type == VALUE_LAYOUT)
        items = join_items(list, '\n');
    if (!items || (!*items && setting->type != VALUE_TEXT_LIST)) {
        free(items);
        return fail_shape(list, setting, error);
    }
    bool ok = value_parse(setting, items, list->first ? list->first->location : list->location,
                          value, error);
    free(items);
    return ok;
}

static bool parse_legend(const struct node *mapping, union value *value, struct error *error)
{
    int before = error->count;
    struct legend *legend = legend_make();
    NODE_EACH(mapping, entry)
        if (!legend_add(legend, entry->key, entry->text, entry->key_location, error) &&
            legend->meanings.count == LEGEND_MAX_GLYPHS)
            break; /* The limit is reported once, and not for each glyph past it. */
    bool ok = error->count == before;
    value->legend = ok && mapping->count ? legend : NULL;
    if (!value->legend)
        legend_free(legend);
    return ok;
}

bool node_value(const struct node *node, const struct setting *setting, union value *value,
                struct error *error)
{
    if (!node)
        return false;
    if (node->kind == NODE_MAPPING && setting->type == VALUE_LEGEND)
        return parse_legend(node, value, error);
    if (node->kind == NODE_MAPPING)
        return fail_shape(node, setting, error);
    if (node->kind == NODE_LIST)
        return parse_list(node, setting, value, error);
    return value_parse(setting, node->text, node->location, value, error);
}

/* Reads a node as if its key were that setting's. */
static bool read_as(const struct node *node, struct setting setting, union value *value,
                    struct error *error)
{
    if (!node)
        return false;
    setting.key = node->key;
    return node_value(node, &setting, value, error);
}

bool node_number(const struct node *node, int min, int max, int *number, struct error *error)
{
    union value value = {0};
    if (!read_as(node, (struct setting){.type = VALUE_COUNT, .min = min, .max = max}, &value,
                 error))
        return false;
    *number = value.number;
    return true;
}

bool node_flag(const struct node *node, bool *flag, struct error *error)
{
    union value value = {0};
    if (!read_as(node, (struct setting){.type = VALUE_FLAG}, &value, error))
        return false;
    *flag = value.flag;
    return true;
}

bool node_choice(const struct node *node, const char *const *choices, int *choice,
                 struct error *error)
{
    union value value = {0};
    if (!read_as(node, (struct setting){.type = VALUE_CHOICE, .choices = choices}, &value, error))
        return false;
    *choice = value.number;
    return true;
}
