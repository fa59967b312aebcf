#include "editor/paint.h"

#include "grid/islands.h"
#include "level/walkthrough.h"

enum paint_target editor_paint_target(const struct editor *editor, bool raw)
{
    const struct layer *layer = editor_layer(editor);
    return (raw && !layer_is_frozen(layer)) || layer_is_pattern(layer) ? ON_STATE : ON_LEVEL;
}

/* Whether the paint could bar a way. Opening tiles and changing biomes cannot. */
static bool may_bar(const struct edit *paint, const struct catalogue *catalogue)
{
    for (; paint; paint = paint->earlier) {
        const struct material *material = &paint->material;
        if (material->type == MATERIAL_KIND ? !catalogue->kinds[material->kind].walkable ||
                                                  catalogue->kinds[material->kind].optional
                                            : material->type != MATERIAL_BIOME)
            return true;
    }
    return false;
}

/* Someone who must be able to reach the goal: the player, or anyone who begins at the start. */
struct walker {
    const char *name;
    struct tile before, after;
    unsigned keys;
};

/* Returns the first lock that bars the way for want of its key, or -1 if walls do. */
static int missing_lock(const struct layer *layer, struct walker walker,
                        const struct plane *reached)
{
    const struct grid *grid = &layer->grid;
    if (!reach_exit(grid, &layer->map, walker.after, ALL_KEYS))
        return -1;
    unsigned keys = walker.keys | reach_keys_on(&layer->map, reached);
    LIST_EACH(layer->map.things, thing) {
        if (!thing_is_locked(thing, keys))
            continue;
        for (int side = 0; side < grid->facts->side_count; side++)
            if (plane_get(reached, grid_side(grid, thing->at, side)))
                return thing_lock(thing);
    }
    return -1;
}

/* A level that was unsolvable already, such as one edited elsewhere, may be painted freely. */
static void check_way(struct paint_draft *draft, const struct layer *before, struct walker walker)
{
    const struct layer *after = &draft->layer;
    if (draft->refusal[0] || !tile_exists(walker.before) || !tile_exists(after->map.exit))
        return;
    SCOPED(plane_free)
    struct plane reached = reach_tiles(&after->grid, &after->map, walker.after, walker.keys);
    if (plane_get(&reached, after->map.exit) ||
        !reach_exit(&before->grid, &before->map, walker.before, walker.keys))
        return;
    int lock = missing_lock(after, walker, &reached);
    if (lock < 0)
        snprintf(draft->refusal, sizeof draft->refusal, "This would cut %s off from the %s",
                 walker.name, layer_goal_name(after));
    else
        snprintf(draft->refusal, sizeof draft->refusal,
                 "Lock %c would bar the way, with no key %c on the near side",
                 GLYPH_FIRST_LOCK + lock, GLYPH_FIRST_KEY + lock);
    draft->cut_off = plane_clone(&after->map.walkable);
    plane_remove(&draft->cut_off, &reached);
}

/* Refuses a draft that covers the player or a landmark, or that leaves the goal out of reach. */
static void check_level(struct paint_draft *draft, const struct game *game,
                        const struct layer *before)
{
    const struct layer *after = &draft->layer;
    const struct visit *visit = game_visit(game, before->index);
    struct tile player =
        game->play.depth == before->index && game->play.has_moved ? game->play.at : NO_TILE;
    struct tile exit = after->map.exit;
    const struct walker walkers[] = {
        {"the player", player, player, visit->keys | KEY_TO_OPTIONAL},
        {"the start", before->map.start, after->map.start, 0},
        {layer_has_treasure(after) ? "the treasure" : "the exit", NO_TILE, exit, 0},
    };
    for (int i = 0; i < COUNT_OF(walkers); i++)
        if (tile_exists(walkers[i].after) && !visit_can_enter(visit, after, walkers[i].after))
            snprintf(draft->refusal, sizeof draft->refusal, "This would cover %s", walkers[i].name);
    if (!tile_same(exit, before->map.exit) &&
        !start_room_allows(&after->settings->room_below, &after->grid, exit))
        snprintf(draft->refusal, sizeof draft->refusal,
                 "The exit cannot go there, since the vaults of the layer below need the room");
    if (after->map.things.count > MAX(before->map.things.count, (size_t)PAINT_MAX_THINGS))
        snprintf(draft->refusal, sizeof draft->refusal,
                 "This would pass the limit of %d things on a layer", PAINT_MAX_THINGS);
    for (int i = 0; i < COUNT_OF(walkers); i++)
        check_way(draft, before, walkers[i]);
}

/* Refuses a draft that parts the layer's stairs from those of a layer that cannot follow them. */
static void check_stairs(struct paint_draft *draft, const struct layer *layer)
{
    const struct tile_map *map = &draft->layer.map;
    if (layer->index > 0 && !tile_same(map->start, layer->map.start) &&
        !tile_same(map->start, layer[-1].map.exit) &&
        (!layer_is_frozen(layer) || layer_is_frozen(layer - 1) ||
         edits_have(settings_strokes(layer[-1].settings), MATERIAL_EXIT)))
        snprintf(draft->refusal, sizeof draft->refusal,
                 "The start must stay under the exit of layer %d", layer->index);
    struct tile below = layer->settings->frozen_below;
    if (tile_exists(below) && !tile_same(map->exit, layer->map.exit) &&
        !tile_same(map->exit, below))
        snprintf(draft->refusal, sizeof draft->refusal,
                 "The exit must stay over the start of layer %d, which is frozen",
                 layer->index + 2);
}

struct paint_draft editor_draft(const struct editor *editor, struct edit *paint,
                                enum paint_target target)
{
    const struct layer *layer = editor_layer(editor);
    struct paint_draft draft = {layer_clone(layer), paint, .target = target};
    if (target == ON_STATE) { /* The passes wait for the gesture's end, so the level is a sketch. */
        SCOPED_MEMORY struct edit **in_order = edits_in_order(paint);
        for (size_t i = 0; i < edits_count(paint); i++)
            edit_apply(in_order[i], &draft.layer.state);
        paint_lay(paint, &layer->grid, NULL, &draft.layer.map);
    } else {
        layer_paint(&draft.layer, paint);
        if (may_bar(paint, layer->map.catalogue))
            check_level(&draft, &editor->document.game, layer);
    }
    check_stairs(&draft, layer);
    return draft;
}

void paint_draft_free(struct paint_draft *draft)
{
    layer_free(&draft->layer);
    edits_release(draft->paint);
    plane_free(&draft->cut_off);
    *draft = (struct paint_draft){0};
}

/* Adds to `changed` the tiles that are in only one of two planes. Either may be zeroed. */
static void add_difference(struct plane *changed, const struct plane *a, const struct plane *b)
{
    for (size_t i = 0; (a->words || b->words) && i < plane_words(changed); i++)
        changed->words[i] |= (a->words ? a->words[i] : 0) ^ (b->words ? b->words[i] : 0);
}

/* Adds to `changed` the tiles on which `a` has a thing or a landmark that `b` lacks. */
static void add_features(struct plane *changed, const struct tile_map *a, const struct tile_map *b)
{
    LIST_EACH(a->things, thing) {
        const struct thing *other = tile_map_thing_at(b, thing->at);
        if (!other || !thing_alike(thing, other))
            plane_put(changed, thing->at, true);
    }
    if (tile_exists(a->start) && !tile_same(a->start, b->start))
        plane_put(changed, a->start, true);
    if (tile_exists(a->exit) && !tile_same(a->exit, b->exit))
        plane_put(changed, a->exit, true);
}

int editor_count_changes(const struct editor *editor, const struct paint_draft *draft)
{
    const struct layer *before = editor_layer(editor), *after = &draft->layer;
    SCOPED(plane_free) struct plane changed = plane_make(&before->grid);
    if (draft->target == ON_STATE) {
        add_difference(&changed, &before->state.floor, &after->state.floor);
        return plane_count(&changed);
    }
    add_difference(&changed, &before->map.walkable, &after->map.walkable);
    for (int bit = 0; bit < KIND_BITS; bit++)
        add_difference(&changed, &before->map.kinds.bits[bit], &after->map.kinds.bits[bit]);
    add_features(&changed, &before->map, &after->map);
    add_features(&changed, &after->map, &before->map);

    const struct visit *visit = game_visit(&editor->document.game, before->index);
    SCOPED(plane_free) struct plane painted = plane_make(&before->grid);
    for (const struct edit *edit = draft->paint; edit; edit = edit->earlier)
        if (edit->material.type == MATERIAL_BIOME || edit->material.type == MATERIAL_THING)
            edit_put(edit, &painted, true);
    PLANE_EACH(&painted, tile)
        if (layer_biome(before, tile) != layer_biome(after, tile) ||
            !visit_thing_at(visit, before, tile) != !tile_map_thing_at(&after->map, tile))
            plane_put(&changed, tile, true);
    return plane_count(&changed);
}

/* Returns how many walkable tiles are not connected to the start. */
static int count_unreachable(const struct layer *layer)
{
    if (!tile_exists(layer->map.start) || !layer_is_joined(layer) ||
        settings_join_method(layer->settings) == JOIN_ROUTE)
        return 0;
    SCOPED(islands_free) struct islands islands = islands_find(&layer->grid, &layer->map.walkable);
    return plane_count(&layer->map.walkable) -
           islands.sizes[islands_at(&islands, layer->map.start)];
}

bool editor_paint(struct editor *editor, const struct paint_draft *draft, const char *change)
{
    if (draft->refusal[0])
        return editor_refuse(editor, TONE_BAD, "%s, so nothing has changed", draft->refusal);
    int changes = editor_count_changes(editor, draft);
    bool things = edits_have(draft->paint, MATERIAL_THING) && !draft->paint->earlier;
    if (!changes)
        return editor_refuse(editor, TONE_PLAIN, "Nothing has changed%s",
                             things ? "; a thing needs a free tile that can be walked on" : "");

    struct error error = {0};
    struct document next = document_clone(&editor->document);
    SCOPED_MEMORY struct edit **in_order = edits_in_order(draft->paint);
    bool ok = true;
    if (draft->target == ON_LEVEL)
        game_paint(&next.game, next.layer, draft->paint);
    for (size_t i = 0; draft->target == ON_STATE && ok && i < edits_count(draft->paint); i++)
        ok = world_edit(&next.game.world, next.layer, in_order[i]->material.kind,
                        in_order[i]->spans, in_order[i]->span_count, &editor->build, &error);
    if (!editor_commit(editor, &next, ok, &error, change))
        return false;
    int apart = draft->target == ON_LEVEL ? count_unreachable(editor_layer(editor)) : 0;
    char note[64] = "";
    if (apart)
        snprintf(note, sizeof note, "; %d open tile%s out of reach", apart,
                 apart == 1 ? " is" : "s are");
    return editor_say(
        editor, TONE_PLAIN, "Changed %d tile%s of %s%s", changes, text_plural(changes),
        draft->target == ON_LEVEL ? "the finished cave" : "the algorithm's own", note);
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
    if (layer_is_frozen(layer))
        return editor_refuse(editor, TONE_PLAIN,
                             "This layer is frozen, with its paint in it; thaw it first");
    if (!layer->settings->paint)
        return editor_refuse(editor, TONE_PLAIN, "Nothing has been painted on this layer");
    struct change change = editor_begin(editor, "clearing the paint");
    design_remove(&change.config, layer->index, SETTING(paint));
    return editor_apply(editor, &change) &&
           editor_say(editor, TONE_PLAIN,
                      "Cleared all that was painted on this layer; U brings it back");
}
