#include "editor/editor_entries.h"

#include <stdio.h>
#include <string.h>

#include "world/flatten.h"

enum { NEW_THINGS = 3 };

struct list_change {
    const struct setting *list;
    int layer;
    int removed;              /* the entry to leave out, or 0 */
    const char *name, *glyph; /* of the thing to add, or NULL */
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
                                           .value.number = count + (change.name ? 1 : -1)});
    scope.in_list = true;
    for (int entry = 1; entry <= count; entry++) {
        if (entry != change.removed) {
            scope.entry++;
            flatten_entry(old, layer, entry, change.list, config, scope);
        }
    }
    if (!change.name)
        return;
    scope.entry++;
    config_set(config,
               (struct assignment){SETTING(things.N.name), scope, .value.text = change.name});
    if (change.glyph)
        config_set(config,
                   (struct assignment){SETTING(things.N.glyph), scope, .value.text = change.glyph});
    config_set(config,
               (struct assignment){SETTING(things.N.count), scope, .value.number = NEW_THINGS});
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

    struct error error = {0};
    struct document next = document_clone(&editor->document);
    world_fix_exits(&next.game.world, MAX(change.layer, 0));
    bool ok = editor_revise(editor, &next, &config, &error);
    config_free(&config);
    return editor_commit(editor, &next, ok, &error, undo_name);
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
    struct list_change change = {SETTING(things), .layer = layer};
    if (settings_get(editor_layer(editor)->settings, 0, change.list).number == change.list->max) {
        editor_say(editor, TONE_BAD, "A layer can have at most %d kinds of thing",
                   change.list->max);
        return false;
    }
    for (int i = 0; i < COUNT_OF(stock) && !change.name; i++) {
        if (!is_taken(editor, SETTING(things.N.name), stock[i][0]) &&
            !is_taken(editor, SETTING(things.N.glyph), stock[i][1])) {
            change.name = stock[i][0];
            change.glyph = stock[i][1];
        }
    }
    char name[24];
    for (int number = 1; !change.name; number++) {
        snprintf(name, sizeof name, "thing %d", number);
        change.name = is_taken(editor, SETTING(things.N.name), name) ? NULL : name;
    }
    return change_list(editor, change, "the added thing");
}

bool editor_remove_entry(struct editor *editor, int layer, const struct setting *list, int entry)
{
    return change_list(editor, (struct list_change){list, layer, .removed = entry},
                       list == SETTING(things) ? "removing the thing" : "removing the vault");
}
