#include "editor/editor_entries.h"

#include <stdio.h>
#include <string.h>

#include "world/flatten.h"

enum { NEW_THINGS = 3 };

struct list_change {
    const struct setting *list;
    int layer;
    int removed;                     /* the entry to leave out, or 0 */
    const struct entry_value *added; /* the values of a new last entry, or NULL */
};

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
    config_unset_entries(config, scope, change.list);
    config_set(config, (struct assignment){change.list, scope,
                                           .value.number = count + (change.added ? 1 : -1)});
    scope.in_list = true;
    for (int entry = 1; entry <= count; entry++) {
        if (entry != change.removed) {
            scope.entry++;
            flatten_entry(old, layer, entry, change.list, config, scope);
        }
    }
    scope.entry++;
    for (const struct entry_value *added = change.added; added && added->setting; added++)
        if (!added->left_out)
            config_set(config, (struct assignment){added->setting, scope, .value = added->value});
}

static bool change_list(struct editor *editor, struct list_change change, const char *undo_name)
{
    const struct config *old = editor_config(editor);
    struct config config = config_clone(old);
    change.layer = editor_scope(editor, change.layer, 0, change.list).layer;
    rewrite_list(old, change, change.layer, &config);
    for (int layer = 0; layer < editor->document.game.world.layer_count; layer++)
        if (change.layer == ALL_LAYERS && has_own_values(old, layer, change.list))
            rewrite_list(old, change, layer, &config);

    return editor_configure(editor, &config, change.layer, undo_name);
}

bool editor_add_entry(struct editor *editor, int layer, const struct entry_value *values,
                      const char *undo_name)
{
    const struct setting *list = values->setting->list;
    if (config_value(editor_config(editor), layer, list).number < list->max)
        return change_list(editor, (struct list_change){list, layer, .added = values}, undo_name);
    editor_say(editor, TONE_BAD, "The list of %s has its limit of %d entries already", list->key,
               list->max);
    return false;
}

/* Whether a thing of the layer in view has that text in that field. */
static bool is_taken(const struct editor *editor, const struct setting *field, const char *text)
{
    const struct settings *settings = editor_layer(editor)->settings;
    for (int entry = 1; entry <= settings_get(settings, 0, field->list).number; entry++)
        if (strcmp(settings_get(settings, entry, field).text, text) == 0)
            return true;
    return false;
}

bool editor_add_thing(struct editor *editor, int layer)
{
    static const char *const stock[][2] = {{"gold", "%"},  {"potion", "!"}, {"scroll", "?"},
                                           {"sword", "/"}, {"idol", "&"},   {"staff", "|"}};
    const char *name = NULL, *glyph = NULL;
    for (int i = 0; i < COUNT_OF(stock) && !name; i++) {
        if (!is_taken(editor, SETTING(things.N.name), stock[i][0]) &&
            !is_taken(editor, SETTING(things.N.glyph), stock[i][1])) {
            name = stock[i][0];
            glyph = stock[i][1];
        }
    }
    char numbered[24];
    for (int number = 1; !name; number++) {
        snprintf(numbered, sizeof numbered, "thing %d", number);
        name = is_taken(editor, SETTING(things.N.name), numbered) ? NULL : numbered;
    }
    const struct entry_value values[] = {
        {SETTING(things.N.name), .value.text = name},
        {SETTING(things.N.glyph), .value.text = glyph, .left_out = !glyph},
        {SETTING(things.N.count), .value.number = NEW_THINGS},
        {0},
    };
    return editor_add_entry(editor, layer, values, "the added thing");
}

bool editor_remove_entry(struct editor *editor, int layer, const struct setting *list, int entry)
{
    return change_list(editor, (struct list_change){list, layer, .removed = entry},
                       list == SETTING(things) ? "removing the thing" : "removing the vault");
}
