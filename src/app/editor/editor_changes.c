/* The editor's changes to settings, to the seed and to the step in view. */
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "editor/editor.h"

struct scope editor_scope(const struct editor *editor, int layer, int entry,
                          const struct setting *setting)
{
    /* The only layer of a world needs its own value just if it has one already. */
    if (editor->document.game.world.layer_count == 1) {
        const struct assignment *given =
            config_find_for_entry(editor_config(editor), 0, entry, setting);
        if (!given && setting->alternative)
            given = config_find_for_entry(editor_config(editor), 0, entry, setting->alternative);
        layer = given ? given->scope.layer : ALL_LAYERS;
    }
    return (struct scope){PRIORITY_PANEL, setting->whole_world ? ALL_LAYERS : layer,
                          .entry = entry};
}

bool editor_configure(struct editor *editor, struct config *config, const char *change)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    bool ok = editor_revise(editor, &next, config, &error);
    config_free(config);
    return editor_commit(editor, &next, ok, &error, change);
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
 * changes nothing, a change to it is made for them all too. A NULL value takes the change back.
 */
static void change_namesakes(struct config *config, struct scope scope,
                             const struct setting *setting, const union value *value)
{
    char *text = value ? value_format(setting, *value) : NULL;
    SETTINGS_EACH(other) {
        if (other->list != setting->list || strcmp(setting_name(other), setting_name(setting)) != 0)
            continue;
        struct error ignored = {0};
        config_unset(config, scope, other);
        if (text)
            config_parse(config, scope, other, text, NO_LOCATION, &ignored);
    }
    free(text);
}

/* Sets a value, or takes the panel's change back if `value` is NULL. */
static bool change_setting(struct editor *editor, int layer, int entry,
                           const struct setting *setting, const union value *value)
{
    struct config config = config_clone(editor_config(editor));
    struct scope scope = editor_scope(editor, layer, entry, setting);
    if (setting->list == algorithm_setting &&
        reaches_random_stage(&editor->document.game.world, scope)) {
        change_namesakes(&config, scope, setting, value);
    } else if (value) {
        config_set(&config, (struct assignment){setting, scope, .value = *value});
    } else {
        config_unset(&config, scope, setting);
        config_unset_entries(&config, scope, setting);
    }
    return editor_configure(editor, &config, entry ? setting_name(setting) : setting->key);
}

bool editor_set(struct editor *editor, int layer, int entry, const struct setting *setting,
                union value value)
{
    return change_setting(editor, layer, entry, setting, &value);
}

bool editor_unset(struct editor *editor, int layer, int entry, const struct setting *setting)
{
    return change_setting(editor, layer, entry, setting, NULL);
}

/* Returns the first layer whose paint a new seed would leave off, or else -1. */
static int find_painted_layer(const struct world *world)
{
    for (int i = 0; i < world->layer_count; i++) {
        const struct settings *settings = world->layers[i].settings;
        if ((settings_edits(settings) || settings_strokes(settings)) && settings->paint->cave.seed)
            return i;
    }
    return -1;
}

bool editor_reseed(struct editor *editor, uint64_t seed)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    int painted = find_painted_layer(&next.game.world);
    if (next.layer == next.game.play.depth)
        next.layer = 0;
    bool ok = game_reseed(&next.game, seed, &editor->build, &error);
    if (!editor_commit(editor, &next, ok, &error, "the new seed"))
        return false;
    if (painted >= 0)
        editor_say(editor, TONE_BAD,
                   "The paint on layer %d is left behind; U brings it back, and Z then keeps it",
                   painted + 1);
    return true;
}

bool editor_seek(struct editor *editor, struct moment target)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    bool ok = world_seek(&next.game.world, next.layer, target, &editor->build, &error);
    return editor_commit(editor, &next, ok, &error, NULL);
}

bool editor_step(struct editor *editor, int steps)
{
    struct moment target;
    return game_step_target(editor_layer(editor), steps, &target) && editor_seek(editor, target);
}
