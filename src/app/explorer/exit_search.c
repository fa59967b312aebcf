/* The A* search that `watch A*` shows. */
#include <math.h>

#include "explorer/explorer.h"

enum { STEPS_PER_REPORT = 1 << 16 };

static void begin_leg(struct exit_search *search, const struct layer *layer, struct tile from)
{
    astar_free(&search->astar);
    search->astar = astar_start(&layer->grid, tile_map_passable(&layer->map, search->keys), from,
                                search->goals.items[search->leg]);
}

static void go_to_start(struct exit_search *search, const struct layer *layer)
{
    plane_free(&search->earlier_way);
    search->earlier_way = plane_make(&layer->grid);
    search->leg = 0;
    search->steps = search->earlier_moves = 0;
    search->keys = search->first_keys;
    begin_leg(search, layer, search->from);
}

/* Returns the bit of the key that lies on a tile, or 0. */
static unsigned key_at(const struct layer *layer, struct tile tile)
{
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    return thing && thing->type == THING_KEY ? 1U << thing_lock(thing) : 0;
}

/* The keys are fetched in the order in which the layer's route comes to them. */
struct exit_search exit_search_start(const struct visit *visit, const struct layer *layer,
                                     struct tile from)
{
    struct exit_search search = {from, visit->keys, .way = plane_make(&layer->grid)};
    bool locked = things_locks(&layer->map.things, THING_LOCK);
    SCOPED(route_free)
    struct route route = locked ? visit_route(visit, layer, from) : (struct route){0};
    unsigned held = visit->keys;
    for (int i = 0; i < route.count; i++) {
        if (key_at(layer, route.tiles[i]) & ~held)
            LIST_ADD(search.goals, route.tiles[i]);
        held |= key_at(layer, route.tiles[i]);
    }
    LIST_ADD(search.goals, layer->map.exit);
    go_to_start(&search, layer);
    return search;
}

void exit_search_free(struct exit_search *search)
{
    free(search->goals.items);
    astar_free(&search->astar);
    plane_free(&search->earlier_way);
    plane_free(&search->way);
}

bool exit_search_has_ended(const struct exit_search *search)
{
    if (astar_has_arrived(&search->astar))
        return search->leg + 1 == search->goals.count;
    return search->astar.open_count == 0;
}

void exit_search_seek(struct exit_search *search, const struct layer *layer, int step,
                      const struct progress *progress)
{
    if (step < search->steps)
        go_to_start(search, layer);
    while (search->steps < step && !exit_search_has_ended(search)) {
        if (astar_has_arrived(&search->astar)) {
            struct tile key = search->goals.items[search->leg++];
            search->earlier_moves += astar_put_way(&search->astar, &search->earlier_way);
            search->keys |= key_at(layer, key);
            begin_leg(search, layer, key);
        }
        astar_expand(&search->astar);
        if (++search->steps % STEPS_PER_REPORT == 0 &&
            !progress_report(progress, "A*", search->astar.closed_count,
                             grid_interior(&layer->grid), &(struct error){0}))
            break;
    }
    plane_copy(&search->way, &search->earlier_way);
    search->moves = search->earlier_moves + astar_put_way(&search->astar, &search->way);
}

char *exit_search_explain(const struct exit_search *search, struct tile tile)
{
    const struct astar *astar = &search->astar;
    if (!plane_get(&astar->floor, tile))
        return NULL;

    /* The sum is made of the rounded parts, so that what is shown adds up. */
    uint32_t cost = astar_cost(astar, tile);
    double h = round(astar_estimate(astar, tile) * 10.0 / COST_SIDE) / 10;
    double g = round(cost * 10.0 / COST_SIDE) / 10;
    if (cost == UNREACHED)
        return alloc_format("not reached yet: h %.9g to go at the least", h);
    return alloc_format("%s: f %.9g = g %.9g so far + h %.9g to go at the least",
                        plane_get(&astar->open, tile) ? "open" : "closed", g + h, g, h);
}
