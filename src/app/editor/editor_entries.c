#include "editor/editor_entries.h"

#include "world/flatten.h"
#include "yaml/node.h"

/* Returns the old number of the entry that has `number` after a change to `entry`. */
static int entry_change_source(enum entry_change change, int entry, int number)
{
    if (change == ENTRY_REMOVE)
        return number + (number >= entry);
    if (change == ENTRY_COPY)
        return number - (number > entry);
    return number + (number == entry) - (number == entry + 1);
}

/* Whether a layer shares the list, but has values of its own for entries of it. */
static bool has_own_values(const struct config *config, int layer, const struct setting *list)
{
    if (config_find(config, layer, list) != config_find(config, ALL_LAYERS, list))
        return false;
    CONFIG_EACH(config, given)
        if (given->scope.layer == layer && given->setting->list == list)
            return true;
    return false;
}

/* Gives one layer, or ALL_LAYERS, the changed list with every entry's values written inside it. */
static void rewrite_list(const struct config *old, struct list_change change, int layer,
                         struct config *config)
{
    struct scope scope = {PRIORITY_PANEL, .layer = layer};
    int kept = config_value(old, layer, change.list).number;
    if (!change.values)
        kept += (change.change == ENTRY_COPY) - (change.change == ENTRY_REMOVE);
    config_unset_entries(config, scope, change.list);
    config_set(config,
               (struct assignment){change.list, scope, .value.number = kept + !change.entry});
    scope.in_list = true;
    for (scope.entry = 1; scope.entry <= kept; scope.entry++)
        flatten_entry(old, layer,
                      change.values ? scope.entry
                                    : entry_change_source(change.change, change.entry, scope.entry),
                      change.list, config, scope);
    scope.entry = change.entry ? change.entry : kept + 1;
    for (const struct entry_value *given = change.values; given && given->setting; given++) {
        if (given->left_out)
            config_unset(config, scope, given->setting);
        else
            config_set(config, (struct assignment){given->setting, scope, .value = given->value});
    }
}

static struct config changed_config(const struct config *old, struct list_change change)
{
    struct config config = config_clone(old);
    rewrite_list(old, change, change.layer, &config);
    for (int layer = 0; layer < config_value(old, ALL_LAYERS, SETTING(layers)).number; layer++)
        if (change.layer == ALL_LAYERS ? has_own_values(old, layer, change.list)
                                       : layers_have(change.other_layers, layer))
            rewrite_list(old, change, layer, &config);
    return config;
}

bool editor_change_list(struct editor *editor, struct list_change change, const char *undo_name)
{
    const struct config *old = editor_config(editor);
    bool grows = !change.entry || change.change == ENTRY_COPY;
    if (grows && config_value(old, change.layer, change.list).number == change.list->max) {
        editor_say(editor, TONE_BAD, "The list of %s has its limit of %d entries already",
                   change.list->key, change.list->max);
        return false;
    }
    change.layer = editor_scope(editor, change.layer, 0, change.list).layer;
    struct config config = changed_config(old, change);
    return editor_configure(editor, &config, undo_name);
}

bool editor_add_entry(struct editor *editor, int layer, const struct entry_value *values,
                      const char *undo_name)
{
    return editor_change_list(
        editor, (struct list_change){values->setting->list, layer, .values = values}, undo_name);
}

const struct node *node_with(const struct node *mapping, const struct node *value, const char *key)
{
    const struct node *old = node_find(mapping, key);
    if (old || !value)
        return node_replace(mapping, old, value);
    struct node entry = *value;
    entry.key = key;
    return node_insert(mapping, mapping, mapping->count, &entry);
}

bool editor_redraw(struct editor *editor, const char *name, const char *rows, const char *legend)
{
    const struct node *all =
        settings_get(editor_layer(editor)->settings, 0, SETTING(drawings)).tree;
    const struct node *old = node_find(all, name);
    const struct node *redrawn = node_with(old, &(struct node){NODE_TEXT, .text = rows}, "layout");
    struct yaml_tree meanings = {0};
    bool explained =
        *legend && yaml_tree_parse_value(&meanings, legend, NO_LOCATION, &(struct error){0});
    const struct node *whole = node_with(redrawn, explained ? meanings.root : NULL, "legend");
    const struct node *changed = node_replace(all, old, whole);
    bool ok = editor_set(editor, ALL_LAYERS, 0, SETTING(drawings), (union value){.tree = changed});
    node_release(changed);
    node_release(whole);
    node_release(redrawn);
    yaml_tree_free(&meanings);
    return ok;
}

/* Returns the `layers` of an entry that is in force but on no layer, or NULL. */
static const struct assignment *find_idle_entry(const struct config *config)
{
    CONFIG_EACH(config, given) {
        struct scope scope = given->scope;
        if (given->setting->type == VALUE_LAYERS && !given->value.layers &&
            scope.entry <= config_value(config, scope.layer, given->setting->list).number &&
            config_find_for_entry(config, scope.layer, scope.entry, given->setting) == given)
            return given;
    }
    return NULL;
}

void config_remove_idle_entries(struct config *config)
{
    for (const struct assignment *idle; (idle = find_idle_entry(config));) {
        struct list_change removal = {idle->setting->list, idle->scope.layer,
                                      .entry = idle->scope.entry, .change = ENTRY_REMOVE};
        struct config rest = changed_config(config, removal);
        config_free(config);
        *config = rest;
    }
}
