#include "editor/editor_paint.h"

#include <stdio.h>
#include <stdlib.h>

#include "grid/islands.h"
#include "world/design.h"

enum paint_target editor_paint_target(const struct editor *editor, bool raw)
{
    const struct layer *layer = editor_layer(editor);
    return (raw && !layer_is_frozen(layer)) || layer_is_pattern(layer) ? ON_STATE : ON_LEVEL;
}

struct paint_draft editor_draft(const struct editor *editor, struct edit *paint,
                                enum paint_target target)
{
    const struct layer *layer = editor_layer(editor);
    struct paint_draft draft =
        paint_draft_make(&editor->document.game, layer->index, paint, target);
    const struct tile_map *map = &draft.layer.map;
    if (layer->index > 0 && !tile_same(map->start, layer->map.start) &&
        !tile_same(map->start, layer[-1].map.exit) &&
        (!layer_is_frozen(layer) || layer_is_frozen(layer - 1) ||
         edits_have(settings_strokes(layer[-1].settings), MATERIAL_EXIT)))
        snprintf(draft.refusal, sizeof draft.refusal,
                 "The start must stay under the exit of layer %d", layer->index);
    struct tile below = layer->settings->frozen_below;
    if (tile_exists(below) && !tile_same(map->exit, layer->map.exit) &&
        !tile_same(map->exit, below))
        snprintf(draft.refusal, sizeof draft.refusal,
                 "The exit must stay over the start of layer %d, which is frozen",
                 layer->index + 2);
    return draft;
}

static bool edit_state(struct editor *editor, struct document *next, struct edit *paint,
                       struct error *error)
{
    struct edit **in_order = edits_in_order(paint);
    bool ok = true;
    for (size_t i = 0; ok && i < edits_count(paint); i++)
        ok = world_edit(&next->game.world, next->layer, in_order[i]->material.kind,
                        in_order[i]->spans, in_order[i]->span_count, &editor->build, error);
    free(in_order);
    return ok;
}

/* Returns how many walkable tiles are not connected to the start. */
static int count_unreachable(const struct layer *layer)
{
    if (!tile_exists(layer->map.start) || !layer_is_joined(layer) ||
        settings_join_method(layer->settings) == JOIN_ROUTE)
        return 0;
    struct islands islands = islands_find(&layer->grid, &layer->map.walkable);
    int count =
        plane_count(&layer->map.walkable) - islands.sizes[islands_at(&islands, layer->map.start)];
    islands_free(&islands);
    return count;
}

static void report_paint(struct editor *editor, enum paint_target target, int changes)
{
    int apart = target == ON_LEVEL ? count_unreachable(editor_layer(editor)) : 0;
    char note[64] = "";
    if (apart)
        snprintf(note, sizeof note, "; %d open tile%s out of reach", apart,
                 apart == 1 ? " is" : "s are");
    editor_say(editor, TONE_PLAIN, "Changed %d tile%s of %s%s", changes, changes == 1 ? "" : "s",
               target == ON_LEVEL ? "the finished cave" : "the algorithm's own", note);
}

bool editor_paint(struct editor *editor, const struct paint_draft *draft, const char *change)
{
    if (draft->refusal[0]) {
        editor_say(editor, TONE_BAD, "%s, so nothing has changed", draft->refusal);
        return false;
    }
    int changes = paint_draft_count_changes(draft, editor_layer(editor));
    if (!changes) {
        bool things = edits_have(draft->paint, MATERIAL_THING) && !draft->paint->earlier;
        editor_say(editor, TONE_PLAIN, "Nothing has changed%s",
                   things ? "; a thing needs a free tile that can be walked on" : "");
        return false;
    }
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    bool ok = true;
    if (draft->target == ON_STATE)
        ok = edit_state(editor, &next, draft->paint, &error);
    else
        game_paint(&next.game, next.layer, draft->paint);
    if (!editor_commit(editor, &next, ok, &error, change))
        return false;
    report_paint(editor, draft->target, changes);
    return true;
}

bool editor_paint_at_once(struct editor *editor, struct edit *paint, enum paint_target target,
                          const char *change)
{
    struct paint_draft draft = editor_draft(editor, paint, target);
    bool ok = editor_paint(editor, &draft, change);
    paint_draft_free(&draft);
    return ok;
}

bool editor_toggle_state(struct editor *editor, struct tile tile)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    bool ok = world_toggle(&next.game.world, next.layer, tile, &editor->build, &error);
    return editor_commit(editor, &next, ok, &error, "the drawn tile");
}

bool editor_clear_edits(struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    if (!layer->settings->paint || layer_is_frozen(layer)) {
        editor_say(editor, TONE_PLAIN,
                   layer_is_frozen(layer)
                       ? "This layer is frozen, with its paint in it; thaw it first"
                       : "Nothing has been painted on this layer");
        return false;
    }
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    struct config config = config_clone(editor_config(editor));
    design_remove(&config, next.layer, SETTING(paint));
    bool ok = game_revise(&next.game, &config, &editor->build, &error);
    config_free(&config);
    /* The painted map stays behind in its own autosave. */
    autosaver_begin_line(&editor->autosaver, &next, (struct autosave){0});
    if (!editor_commit(editor, &next, ok, &error, "clearing the paint"))
        return false;
    editor_say(editor, TONE_PLAIN, "Cleared all that was painted on this layer; U brings it back");
    return true;
}
