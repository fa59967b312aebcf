#include "import/tiled_properties.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"

const struct node *tiled_property(const struct node *owner, const char *name)
{
    const struct node *properties = json_list(owner, "properties");
    NODE_EACH(properties, property)
        if (text_same_name(json_text(property, "name"), name))
            return node_find(property, "value");
    return NULL;
}

const char *tiled_type(const struct node *owner)
{
    return json_text(owner, *json_text(owner, "type") ? "type" : "class");
}

/* A list of entries is exported as its length, and a legend as the text of a mapping. */
static bool parse_value(const struct setting *setting, const struct node *node, union value *value,
                        struct error *error)
{
    if (setting->type == VALUE_ENTRIES)
        return node_number(node, 0, setting->max, &value->number, error);
    if (setting->type != VALUE_LEGEND)
        return node_value(node, setting, value, error);
    struct yaml_tree tree;
    bool ok = yaml_tree_parse_value(&tree, node->text, node->location, error) &&
              node_value(tree.root, setting, value, error);
    yaml_tree_free(&tree);
    return ok;
}

/* Reads the property that has the assignment's key, with underscores for its dots. */
static void read_setting(const struct node *owner, struct assignment given, struct raw_map *raw,
                         struct error *error)
{
    char name[CONFIG_KEY_SIZE];
    config_key(&(struct assignment){given.setting,
                                    .scope = {.layer = ALL_LAYERS, .entry = given.scope.entry}},
               name);
    for (char *dot = name; (dot = strchr(dot, '.'));)
        *dot = '_';
    const struct node *node = tiled_property(owner, name);
    if (!node || !parse_value(given.setting, node, &given.value, error))
        return;
    given.location = node->location;
    config_set(&raw->settings, given);
    value_free(given.setting, given.value);
}

/*
 * A property such as stages_2_fill goes to each algorithm that has a setting of that name and
 * accepts the value, so a refusal is no mistake.
 */
static void read_entries(const struct node *owner, const struct setting *list, struct scope scope,
                         struct raw_map *raw)
{
    struct error refusals = {0};
    int count = setting_count_entries(list, config_value(&raw->settings, scope.layer, list));
    scope.in_list = true;
    for (scope.entry = 1; scope.entry <= count; scope.entry++)
        SETTINGS_EACH(setting)
            if (setting->list == list)
                read_setting(owner, (struct assignment){setting, .scope = scope}, raw, &refusals);
}

void tiled_read_settings(const struct node *owner, int layer, struct raw_map *raw)
{
    struct scope scope = {PRIORITY_PRESET, .layer = layer};
    SETTINGS_EACH(setting) {
        if (strstr(setting->key, ".N.") || setting->type == VALUE_SNAPSHOT)
            continue;
        read_setting(owner, (struct assignment){setting, .scope = scope}, raw, raw->notes);
        if (setting->entry_key)
            read_entries(owner, setting, scope, raw);
    }
}
