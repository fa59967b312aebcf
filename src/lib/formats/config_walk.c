#include "formats/config_walk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "world/settings.h"

/*
 * Whether every reader takes a seed for the number that it is. JavaScript rounds those over 2^53.
 */
static bool is_safe_number(const char *text)
{
    uint64_t number;
    return text_to_unsigned(text, &number) && (text[0] != '0' || !text[1]) &&
           number <= (uint64_t)1 << 53;
}

static enum scalar_type scalar_type_of(const struct setting *setting, union value value)
{
    switch (setting->type) {
    case VALUE_COUNT:
    case VALUE_DECIMAL: /* "auto", a range and a share in place of a count are negative. */
        return value.number < 0 ? SCALAR_WORD : SCALAR_BARE;
    case VALUE_RANGE:
        return value.range.low == value.range.high ? SCALAR_BARE : SCALAR_WORD;
    case VALUE_FLAG:
        return SCALAR_BARE;
    case VALUE_SEED:
        return is_safe_number(value.text) ? SCALAR_WORD : SCALAR_TEXT;
    case VALUE_TEXT:
        return SCALAR_TEXT;
    case VALUE_LAYOUT:
        return value_names_drawing(setting, value.layout.text) ? SCALAR_TEXT : SCALAR_LINES;
    case VALUE_BLOCK:
        return SCALAR_LINES;
    default:
        return SCALAR_WORD;
    }
}

static void walk_tile(struct tile tile, const char *key, const struct config_visitor *visitor)
{
    const int numbers[] = {tile.col, tile.row};
    visitor->open(visitor->context, key, GROUP_SHORT_LIST);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        char digits[16];
        snprintf(digits, sizeof digits, "%d", numbers[i]);
        visitor->scalar(visitor->context, NULL, digits, SCALAR_BARE);
    }
    visitor->close(visitor->context);
}

static bool is_lines(const struct node *node)
{
    return text_ends_with(node->text, "\n");
}

static bool holds_lines(const struct node *node)
{
    NODE_EACH(node, child)
        if (holds_lines(child))
            return true;
    return is_lines(node);
}

/* A short list or mapping is one that reads well on one line. */
static enum group_type group_type_of(const struct node *node)
{
    enum { MOST_ON_A_LINE = 12 };
    int depth = node_depth(node);
    bool is_short = !holds_lines(node) && node->count <= MOST_ON_A_LINE;
    if (node->kind == NODE_LIST)
        return is_short && depth <= 1 ? GROUP_SHORT_LIST : GROUP_LONG_LIST;
    return is_short && depth <= 2 ? GROUP_SHORT_MAPPING : GROUP_SECTION;
}

/* Whether a value takes several lines, so that the mapping round it cannot stay on one. */
static bool is_long(const struct assignment *given)
{
    if (given->setting->type != VALUE_TREE)
        return given->setting->type == VALUE_LAYOUT;
    const struct node *tree = given->value.tree;
    return group_type_of(tree) == GROUP_SECTION || group_type_of(tree) == GROUP_LONG_LIST;
}

/* Whether `given`, on the list's layer, is a value of that entry, or with 0 of any entry. */
static bool is_in_entry(const struct assignment *given, const struct assignment *list, int entry)
{
    return given->scope.entry && given->setting->list == list->setting &&
           (!entry || given->scope.entry == entry);
}

static bool has_own_values(const struct config *flat, const struct assignment *list, int entry)
{
    CONFIG_EACH_OF_LAYER(flat, list->scope.layer, given)
        if (is_in_entry(given, list, entry))
            return true;
    return false;
}

/* A `random` stage has a value once for each algorithm with a setting of that name. */
static bool repeats_a_name(const struct config *flat, const struct assignment *list,
                           const struct assignment *given)
{
    CONFIG_EACH_OF_ENTRY(flat, list->scope.layer, given->scope.entry, earlier)
    if (earlier < given && is_in_entry(earlier, list, given->scope.entry) &&
        strcmp(setting_name(earlier->setting), setting_name(given->setting)) == 0)
        return true;
    return false;
}

static void walk_entry(const struct config *flat, const struct assignment *list, int entry,
                       const char *key, const struct config_visitor *visitor)
{
    bool has_rows = false;
    CONFIG_EACH_OF_ENTRY(flat, list->scope.layer, entry, given)
    has_rows = has_rows || (is_in_entry(given, list, entry) && is_long(given));
    visitor->open(visitor->context, key, has_rows ? GROUP_SECTION : GROUP_SHORT_MAPPING);
    CONFIG_EACH_OF_ENTRY(flat, list->scope.layer, entry, given)
    if (is_in_entry(given, list, entry) && !repeats_a_name(flat, list, given))
        config_walk_value(flat, given, setting_name(given->setting), visitor);
    visitor->close(visitor->context);
}

static void walk_choices(const struct config *flat, const struct assignment *list, const char *key,
                         const struct config_visitor *visitor)
{
    const struct choice_list *choices = &list->value.list;
    bool detailed = has_own_values(flat, list, 0);
    if (choices->count == 1 && !detailed && !visitor->always_list) {
        visitor->scalar(visitor->context, key, list->setting->choices[choices->items[0]],
                        SCALAR_WORD);
        return;
    }
    visitor->open(visitor->context, key, detailed ? GROUP_LONG_LIST : GROUP_SHORT_LIST);
    for (int entry = 1; entry <= choices->count; entry++) {
        const char *name = list->setting->choices[choices->items[entry - 1]];
        if (has_own_values(flat, list, entry)) {
            visitor->open(visitor->context, NULL, GROUP_SECTION);
            walk_entry(flat, list, entry, name, visitor);
            visitor->close(visitor->context);
        } else {
            visitor->scalar(visitor->context, NULL, name, SCALAR_WORD);
        }
    }
    visitor->close(visitor->context);
}

static void walk_entries(const struct config *flat, const struct assignment *list, const char *key,
                         const struct config_visitor *visitor)
{
    visitor->open(visitor->context, key, list->value.number ? GROUP_LONG_LIST : GROUP_SHORT_LIST);
    for (int entry = 1; entry <= list->value.number; entry++)
        walk_entry(flat, list, entry, NULL, visitor);
    visitor->close(visitor->context);
}

static void walk_texts(const char *items, const char *key, enum scalar_type type,
                       const struct config_visitor *visitor)
{
    char *copy = alloc_text(items), *rest = NULL;
    visitor->open(visitor->context, key, GROUP_SHORT_LIST);
    for (char *item = strtok_r(copy, ",", &rest); item; item = strtok_r(NULL, ",", &rest))
        visitor->scalar(visitor->context, NULL, item + (*item == ' '), type);
    visitor->close(visitor->context);
    free(copy);
}

void config_walk_tree(const struct node *node, const char *key,
                      const struct config_visitor *visitor)
{
    if (node->kind == NODE_EMPTY) {
        visitor->scalar(visitor->context, key, "null", SCALAR_BARE);
    } else if (node->kind == NODE_TEXT) {
        enum scalar_type type = node_is_literal(node) ? SCALAR_BARE
                                : is_lines(node)      ? SCALAR_LINES
                                : node->quoted        ? SCALAR_TEXT
                                                      : SCALAR_WORD;
        visitor->scalar(visitor->context, key, node->text, type);
    } else {
        visitor->open(visitor->context, key, group_type_of(node));
        NODE_EACH(node, child)
            config_walk_tree(child, node->kind == NODE_MAPPING ? child->key : NULL, visitor);
        visitor->close(visitor->context);
    }
}

/* Visits a value that is spelt as a short list or mapping, and frees its text. */
static void walk_spelling(char *text, const char *key, const struct config_visitor *visitor)
{
    struct yaml_tree tree;
    if (yaml_tree_parse_value(&tree, text, NO_LOCATION, &(struct error){0}))
        config_walk_tree(tree.root, key, visitor);
    yaml_tree_free(&tree);
    free(text);
}

void config_walk_value(const struct config *flat, const struct assignment *given, const char *key,
                       const struct config_visitor *visitor)
{
    const struct setting *setting = given->setting;
    if (setting->type == VALUE_CHOICE_LIST) {
        walk_choices(flat, given, key, visitor);
    } else if (setting->type == VALUE_ENTRIES) {
        walk_entries(flat, given, key, visitor);
    } else if (setting->type == VALUE_TEXT_LIST &&
               (visitor->always_list || !value_is_one_name(setting, given->value))) {
        walk_texts(given->value.text, key, setting->choices ? SCALAR_WORD : SCALAR_TEXT, visitor);
    } else if (setting->type == VALUE_LAYERS || setting_goes_by_depth(setting, given->value)) {
        walk_spelling(value_format(setting, given->value), key, visitor);
    } else if (setting->type == VALUE_TREE) {
        config_walk_tree(given->value.tree, key, visitor);
    } else if (setting->type == VALUE_PLACEMENT && given->value.placement.kind == PLACEMENT_TILE) {
        walk_tile(given->value.placement.tile, key, visitor);
    } else {
        char *text = value_format(setting, given->value);
        visitor->scalar(visitor->context, key, text, scalar_type_of(setting, given->value));
        free(text);
    }
}

/* Whether the section that begins with `first` goes on one line, as a layer's short ones do. */
static bool is_short_section(const struct config *flat, const struct assignment *first)
{
    size_t length = setting_section_length(first->setting->key) + 1;
    CONFIG_EACH_OF_ENTRY(flat, first->scope.layer, 0, given)
    if (is_long(given) && strncmp(given->setting->key, first->setting->key, length) == 0)
        return false;
    return first->scope.layer != ALL_LAYERS;
}

void config_walk(const struct config *flat, int layer, const struct config_visitor *visitor)
{
    char section[CONFIG_KEY_SIZE] = ""; /* the one that is open */
    CONFIG_EACH_OF_ENTRY(flat, layer, 0, given)
    {
        if (given->setting == SETTING(layers))
            continue;
        const char *key = given->setting->key;
        size_t length = setting_section_length(key);
        if (length != strlen(section) || strncmp(key, section, length) != 0) {
            if (*section)
                visitor->close(visitor->context);
            snprintf(section, sizeof section, "%.*s", (int)length, key);
            if (*section)
                visitor->open(visitor->context, section,
                              is_short_section(flat, given) ? GROUP_SHORT_MAPPING : GROUP_SECTION);
        }
        config_walk_value(flat, given, setting_name(given->setting), visitor);
    }
    if (*section)
        visitor->close(visitor->context);
}
