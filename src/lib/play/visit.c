#include "play/visit.h"

#include "level/walkthrough.h"

static const struct visit no_visit = {0};

void visit_free(struct visit *visit)
{
    free(visit->taken.items);
    plane_free(&visit->seen);
    plane_free(&visit->found);
    *visit = no_visit;
}

struct play play_clone(const struct play *play)
{
    struct play clone = *play;
    LIST_UNSHARE(clone.visits);
    LIST_EACH(clone.visits, visit) {
        LIST_UNSHARE(visit->taken);
        visit->seen = plane_clone(&visit->seen);
        visit->found = plane_clone(&visit->found);
    }
    return clone;
}

void play_free(struct play *play)
{
    LIST_EACH(play->visits, visit)
        visit_free(visit);
    free(play->visits.items);
    *play = (struct play){0};
}

const struct visit *play_visit(const struct play *play, int layer)
{
    return play && (size_t)layer < play->visits.count ? &play->visits.items[layer] : &no_visit;
}

struct visit *play_need_visit(struct play *play, int layer)
{
    while (play->visits.count <= (size_t)layer)
        LIST_ADD(play->visits, no_visit);
    return &play->visits.items[layer];
}

const struct thing *visit_thing_at(const struct visit *visit, const struct layer *layer,
                                   struct tile tile)
{
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    if (!visit || !thing || thing->type == THING_LOCK)
        return thing;
    if (thing->type == THING_KEY)
        return visit->keys >> thing_lock(thing) & 1 ? NULL : thing;
    const struct thing *taken = things_at(&visit->taken, tile);
    return taken && strcmp(taken->name, thing->name) == 0 ? NULL : thing;
}

bool visit_is_locked(const struct visit *visit, const struct layer *layer, struct tile tile)
{
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    return thing && thing_is_locked(thing, visit ? visit->keys : 0);
}

bool visit_can_step(const struct visit *visit, const struct layer *layer, struct tile from,
                    enum direction direction)
{
    if (!distance_can_step(&layer->grid, &layer->map.walkable, from, direction))
        return false;
    struct tile to = grid_step(&layer->grid, from, direction);
    bool squares = layer->grid.shape == SHAPE_SQUARE && from.col != to.col && from.row != to.row;
    return !visit_is_locked(visit, layer, to) &&
           !(squares && (visit_is_locked(visit, layer, (struct tile){to.col, from.row}) ||
                         visit_is_locked(visit, layer, (struct tile){from.col, to.row})));
}

struct route visit_route(const struct visit *visit, const struct layer *layer, struct tile from)
{
    unsigned keys = visit ? visit->keys : 0;
    struct route route = walkthrough_find(&layer->grid, &layer->map, from, keys);
    return route.count || !tile_map_has_optional(&layer->map)
               ? route
               : walkthrough_find(&layer->grid, &layer->map, from, keys | KEY_TO_OPTIONAL);
}

static void find_if_hidden(struct visit *visit, const struct layer *layer, struct tile tile)
{
    if (!tile_map_kind(&layer->map, tile)->hidden)
        return;
    if (!visit->found.words)
        visit->found = plane_make(&layer->grid);
    plane_put(&visit->found, tile, true);
}

const struct thing *visit_arrive(struct visit *visit, const struct layer *layer, struct tile tile)
{
    find_if_hidden(visit, layer, tile);
    for (int side = 0; side < layer->grid.facts->side_count; side++)
        find_if_hidden(visit, layer, grid_side(&layer->grid, tile, side));
    const struct thing *thing = visit_thing_at(visit, layer, tile);
    if (!thing || thing->type == THING_LOCK)
        return NULL;
    if (thing->type == THING_KEY)
        visit->keys |= 1U << thing_lock(thing);
    else
        things_add(&visit->taken, *thing);
    return thing;
}
