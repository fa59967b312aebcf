/* The editor's changes to settings, to the seed, to the step in view and to single tiles. */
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

/* Gives the document another config, which this frees. A change to one layer pins the exits above.
 */
static bool revise(struct editor *editor, struct config *config, int layer, const char *change)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    world_fix_exits(&next.game.world, MAX(layer, 0));
    bool ok = editor_revise(editor, &next, config, &error);
    config_free(config);
    return editor_commit(editor, &next, ok, &error, change);
}

bool editor_set(struct editor *editor, int layer, int entry, const struct setting *setting,
                union value value)
{
    struct config config = config_clone(editor_config(editor));
    config_set(&config, (struct assignment){setting, editor_scope(editor, layer, entry, setting),
                                            .value = value});
    return revise(editor, &config, layer, entry ? setting_name(setting) : setting->key);
}

bool editor_unset(struct editor *editor, int layer, int entry, const struct setting *setting)
{
    struct config config = config_clone(editor_config(editor));
    config_unset(&config, editor_scope(editor, layer, entry, setting), setting);
    return revise(editor, &config, layer, entry ? setting_name(setting) : setting->key);
}

bool editor_reseed(struct editor *editor, uint64_t seed)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    next.layer = 0;
    bool ok = game_reseed(&next.game, seed, &editor->build, &error);
    return editor_commit(editor, &next, ok, &error, "the new seed");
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

bool editor_toggle_tile(struct editor *editor, struct tile tile)
{
    if (!grid_is_interior(&editor_layer(editor)->grid, tile)) {
        editor_say(editor, TONE_BAD, "The outer ring is always wall");
        return false;
    }
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    bool ok = world_toggle(&next.game.world, next.layer, tile, &editor->build, &error);
    return editor_commit(editor, &next, ok, &error, "the drawn tile");
}
