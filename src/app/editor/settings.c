/* The editor's changes to settings, to lists of entries, to the seed and to the step in view. */
#include "editor/editor.h"
#include "world/flatten.h"

struct scope editor_scope(const struct editor *editor, int layer, int entry,
                          const struct setting *setting)
{
    /* The only layer of a world needs its own value just if it has one already. */
    if (editor_world(editor)->layer_count == 1) {
        const struct assignment *given =
            config_find_for_entry(editor_config(editor), 0, entry, setting);
        if (!given && setting->alternative)
            given = config_find_for_entry(editor_config(editor), 0, entry, setting->alternative);
        layer = given ? given->scope.layer : ALL_LAYERS;
    }
    return (struct scope){PRIORITY_PANEL, setting->whole_world ? ALL_LAYERS : layer,
                          .entry = entry};
}

bool editor_configure(struct editor *editor, struct config *config, const char *name)
{
    struct change change = {name, .next = document_clone(&editor->document)};
    SWAP(change.config, *config);
    return editor_apply(editor, &change);
}

static void put_value(struct config *config, struct scope scope, const struct entry_value *given)
{
    if (given->left_out)
        config_unset(config, scope, given->setting);
    else
        config_set(config, (struct assignment){given->setting, scope, .value = given->value});
}

static bool reaches_random_stage(const struct world *world, struct scope scope)
{
    bool found = false;
    for (int layer = 0; scope.entry && layer < world->layer_count; layer++) {
        const struct choice_list *stages = &world->layers[layer].settings->algorithm;
        found |= (scope.layer == ALL_LAYERS || scope.layer == layer) &&
                 scope.entry <= stages->count && stages->items[scope.entry - 1] == ALGORITHM_RANDOM;
    }
    return found;
}

/*
 * In a file, the `fill` of a `random` stage holds for whichever algorithm is picked. So that saving
 * changes nothing, a change to it is made for them all too.
 */
static void change_namesakes(struct config *config, struct scope scope,
                             const struct entry_value *given)
{
    const struct setting *setting = given->setting;
    SCOPED_MEMORY char *text = given->left_out ? NULL : value_format(setting, given->value);
    SETTINGS_EACH(other) {
        if (other->list != setting->list || strcmp(setting_name(other), setting_name(setting)) != 0)
            continue;
        config_unset(config, scope, other);
        if (text)
            config_parse(config, scope, other, text, NO_LOCATION, &(struct error){0});
    }
}

bool editor_set_all(struct editor *editor, int layer, uint64_t other_layers, int entry,
                    const struct entry_value *values, const char *name)
{
    struct change change = editor_begin(editor, name);
    for (int each = ALL_LAYERS; each < MAX_LAYERS; each++) {
        for (const struct entry_value *given = values;
             change_reaches(each, layer, other_layers) && given->setting; given++) {
            struct scope scope = editor_scope(editor, each, entry, given->setting);
            if (given->left_out)
                config_unset_entries(&change.config, scope, given->setting);
            if (given->setting->list == algorithm_setting &&
                reaches_random_stage(editor_world(editor), scope))
                change_namesakes(&change.config, scope, given);
            else
                put_value(&change.config, scope, given);
        }
    }
    return editor_apply(editor, &change);
}

bool editor_set(struct editor *editor, int layer, int entry, const struct setting *setting,
                union value value)
{
    const struct entry_value values[] = {{setting, .value = value}, {0}};
    return editor_set_all(editor, layer, 0, entry, values,
                          entry ? setting_name(setting) : setting->key);
}

bool editor_reseed(struct editor *editor, uint64_t seed)
{
    const struct game *game = &editor->document.game;
    int painted = 0, view = editor->document.layer;
    LAYERS_EACH(&game->world, layer)
        if (!painted && (settings_edits(layer->settings) || settings_strokes(layer->settings)) &&
            layer->settings->paint->cave.seed)
            painted = layer->index + 1;

    struct change change = {
        CHANGE_OF_SEED, document_clone(&editor->document),
        game_seeded_config(&(struct game){.world = *editor_world(editor)}, seed), .restarts = true,
        .deferrable = true};
    if (view == game->play.depth)
        change.next.layer = change.first_layer = view == game->play.first_depth ? view : 0;
    return editor_apply(editor, &change) &&
           (!painted ||
            editor_say(
                editor, TONE_BAD,
                "The paint on layer %d is left behind; U brings it back, and Z then keeps it",
                painted));
}

bool editor_seek(struct editor *editor, struct moment target)
{
    if (!editor_await(editor))
        return false;
    struct change step = {NULL, document_clone(&editor->document), .target = target};
    return editor_apply(editor, &step);
}

bool editor_step(struct editor *editor, int steps)
{
    struct moment target;
    return editor_await(editor) && game_step_target(editor_layer(editor), steps, &target) &&
           editor_seek(editor, target);
}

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
    CONFIG_EACH_OF_LAYER(config, layer, given)
        if (given->setting->list == list)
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
    for (const struct entry_value *given = change.values; given && given->setting; given++)
        put_value(config, scope, given);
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
    if (grows && config_value(old, change.layer, change.list).number == change.list->max)
        return editor_refuse(editor, TONE_BAD, "The list of %s has its limit of %d entries already",
                             change.list->key, change.list->max);
    change.layer = editor_scope(editor, change.layer, 0, change.list).layer;
    struct config config = changed_config(old, change);
    return editor_configure(editor, &config, undo_name);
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
