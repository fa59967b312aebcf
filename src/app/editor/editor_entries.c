#include "editor/editor_entries.h"

#include "world/flatten.h"

struct list_change {
    const struct setting *list;
    int layer;
    const struct entry_value *added; /* the values of a new last entry; if NULL, the rest apply */
    enum entry_change change;
    int entry;
};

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
    int count = config_value(old, layer, change.list).number;
    int kept = change.added
                   ? count
                   : count + (change.change == ENTRY_COPY) - (change.change == ENTRY_REMOVE);
    config_unset_entries(config, scope, change.list);
    config_set(config, (struct assignment){change.list, scope,
                                           .value.number = kept + (change.added != NULL)});
    scope.in_list = true;
    for (scope.entry = 1; scope.entry <= kept; scope.entry++)
        flatten_entry(old, layer,
                      change.added ? scope.entry
                                   : entry_change_source(change.change, change.entry, scope.entry),
                      change.list, config, scope);
    for (const struct entry_value *added = change.added; added && added->setting; added++)
        if (!added->left_out)
            config_set(config, (struct assignment){added->setting, scope, .value = added->value});
}

static bool change_list(struct editor *editor, struct list_change change, const char *undo_name)
{
    const struct config *old = editor_config(editor);
    bool grows = change.added || change.change == ENTRY_COPY;
    if (grows && config_value(old, change.layer, change.list).number == change.list->max) {
        editor_say(editor, TONE_BAD, "The list of %s has its limit of %d entries already",
                   change.list->key, change.list->max);
        return false;
    }
    struct config config = config_clone(old);
    change.layer = editor_scope(editor, change.layer, 0, change.list).layer;
    rewrite_list(old, change, change.layer, &config);
    for (int layer = 0; layer < editor->document.game.world.layer_count; layer++)
        if (change.layer == ALL_LAYERS && has_own_values(old, layer, change.list))
            rewrite_list(old, change, layer, &config);

    return editor_configure(editor, &config, undo_name);
}

bool editor_add_entry(struct editor *editor, int layer, const struct entry_value *values,
                      const char *undo_name)
{
    return change_list(editor, (struct list_change){values->setting->list, layer, .added = values},
                       undo_name);
}

bool editor_change_entry(struct editor *editor, int layer, const struct setting *list, int entry,
                         enum entry_change change)
{
    return change_list(editor, (struct list_change){list, layer, NULL, change, entry}, list->key);
}
