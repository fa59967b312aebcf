#include "editor/paint_draft.h"

#include <stdio.h>
#include <stdlib.h>

#include "level/reach.h"

/* The passes are left for the end of the gesture, so the level is only sketched here. */
static void lay_on_state(struct paint_draft *draft)
{
    struct layer *layer = &draft->layer;
    struct edit **in_order = edits_in_order(draft->paint);
    for (size_t i = 0; i < edits_count(draft->paint); i++)
        edit_apply(in_order[i], &layer->state);
    free(in_order);
    paint_lay(draft->paint, &layer->grid, NULL, &layer->map);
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
    THINGS_EACH(layer->map.things, thing) {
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
    struct plane reached = reach_tiles(&after->grid, &after->map, walker.after, walker.keys);
    if (!plane_get(&reached, after->map.exit) &&
        reach_exit(&before->grid, &before->map, walker.before, walker.keys)) {
        int lock = missing_lock(after, walker, &reached);
        if (lock < 0)
            snprintf(draft->refusal, sizeof draft->refusal, "This would cut %s off from the %s",
                     walker.name, layer_has_treasure(after) ? "treasure" : "exit");
        else
            snprintf(draft->refusal, sizeof draft->refusal,
                     "Lock %c would bar the way, with no key %c on the near side",
                     GLYPH_FIRST_LOCK + lock, GLYPH_FIRST_KEY + lock);
        draft->cut_off = plane_clone(&after->map.walkable);
        plane_remove(&draft->cut_off, &reached);
    }
    plane_free(&reached);
}

static void check_buried(struct paint_draft *draft, struct tile tile, const char *name)
{
    if (tile_exists(tile) && !visit_can_enter(draft->visit, &draft->layer, tile))
        snprintf(draft->refusal, sizeof draft->refusal, "This would cover %s", name);
}

static void check_level(struct paint_draft *draft, const struct layer *before, struct tile player)
{
    const struct layer *after = &draft->layer;
    struct tile exit = after->map.exit;
    check_buried(draft, player, "the player");
    check_buried(draft, after->map.start, "the start");
    check_buried(draft, exit, layer_has_treasure(after) ? "the treasure" : "the exit");
    if (!tile_same(exit, before->map.exit) &&
        !start_room_allows(&after->settings->room_below, &after->grid, exit))
        snprintf(draft->refusal, sizeof draft->refusal,
                 "The exit cannot go there, since the vaults of the layer below need the room");
    if (after->map.things.count > MAX(before->map.things.count, (size_t)PAINT_MAX_THINGS))
        snprintf(draft->refusal, sizeof draft->refusal,
                 "This would pass the limit of %d things on a layer", PAINT_MAX_THINGS);
    check_way(draft, before,
              (struct walker){"the player", player, player, draft->visit->keys | KEY_TO_OPTIONAL});
    check_way(draft, before, (struct walker){"the start", before->map.start, after->map.start, 0});
}

struct paint_draft paint_draft_make(const struct game *game, int index, struct edit *paint,
                                    enum paint_target target)
{
    const struct layer *layer = &game->world.layers[index];
    bool has_player = game->play.depth == index && game->play.has_moved;
    struct paint_draft draft = {layer_clone(layer), game_visit(game, index), paint,
                                .target = target};
    if (target == ON_STATE) {
        lay_on_state(&draft);
        return draft;
    }
    layer_paint(&draft.layer, paint);
    if (may_bar(paint, layer->map.catalogue))
        check_level(&draft, layer, has_player ? game->play.at : NO_TILE);
    return draft;
}

void paint_draft_free(struct paint_draft *draft)
{
    layer_free(&draft->layer);
    edits_release(draft->paint);
    plane_free(&draft->cut_off);
    *draft = (struct paint_draft){0};
}

/* Adds to `changed` the tiles that are in one of two planes but not in the other. Frees the two. */
static void add_difference(struct plane *changed, struct plane a, struct plane b)
{
    for (size_t i = 0; i < plane_words(changed); i++)
        changed->words[i] |= a.words[i] ^ b.words[i];
    plane_free(&a);
    plane_free(&b);
}

/* Adds to `changed` the tiles on which `a` has a thing or a landmark that `b` lacks. */
static void add_features(struct plane *changed, const struct tile_map *a, const struct tile_map *b)
{
    THINGS_EACH(a->things, thing) {
        const struct thing *other = tile_map_thing_at(b, thing->at);
        if (!other || !thing_alike(thing, other))
            plane_put(changed, thing->at, true);
    }
    if (tile_exists(a->start) && !tile_same(a->start, b->start))
        plane_put(changed, a->start, true);
    if (tile_exists(a->exit) && !tile_same(a->exit, b->exit))
        plane_put(changed, a->exit, true);
}

static void add_level_changes(struct plane *changed, const struct paint_draft *draft,
                              const struct layer *before)
{
    const struct layer *after = &draft->layer;
    KINDS_EACH(after->map.catalogue, kind)
        add_difference(changed, tile_map_tiles_of(&before->map, kind),
                       tile_map_tiles_of(&after->map, kind));
    add_features(changed, &before->map, &after->map);
    add_features(changed, &after->map, &before->map);

    struct plane painted = plane_make_like(changed);
    for (const struct edit *edit = draft->paint; edit; edit = edit->earlier)
        if (edit->material.type == MATERIAL_BIOME || edit->material.type == MATERIAL_THING)
            edit_put(edit, &painted, true);
    PLANE_EACH(&painted, tile)
        if (layer_biome(before, tile) != layer_biome(after, tile) ||
            !visit_thing_at(draft->visit, before, tile) != !tile_map_thing_at(&after->map, tile))
            plane_put(changed, tile, true);
    plane_free(&painted);
}

int paint_draft_count_changes(const struct paint_draft *draft, const struct layer *layer)
{
    struct plane changed = plane_make(&layer->grid);
    if (draft->target == ON_STATE)
        add_difference(&changed, plane_clone(&layer->state.floor),
                       plane_clone(&draft->layer.state.floor));
    else
        add_level_changes(&changed, draft, layer);
    int count = plane_count(&changed);
    plane_free(&changed);
    return count;
}
