#include "explorer/route_cache.h"

#include "level/walkthrough.h"

static struct route find(struct route_cache *cache, const struct visit *visit,
                         const struct layer *layer, struct tile from)
{
    const struct tile_map *map = &layer->map;
    if (!tile_exists(from) || !tile_exists(map->exit))
        return (struct route){0};
    if (things_locks(&map->things, THING_LOCK) || walkthrough_has_costs(map))
        return visit_route(visit, layer, from);
    if (!cache->from_goal.costs)
        cache->from_goal = distances_measure(&layer->grid, &map->walkable, map->exit);
    return route_descend(&layer->grid, &map->walkable, &cache->from_goal, from);
}

const struct route *route_cache_from(struct route_cache *cache, const struct visit *visit,
                                     const struct layer *layer, struct tile from)
{
    struct route *rest = &cache->rest;
    bool same_keys = cache->keys == visit->keys;
    if (same_keys && tile_same(cache->from, from))
        return rest;
    cache->from = from;
    plane_free(&cache->tiles);
    if (same_keys && rest->count > 1 && tile_same(rest->tiles[1], from)) {
        *rest = (struct route){rest->tiles + 1, rest->count - 1};
        return rest;
    }
    route_free(&cache->whole);
    cache->whole = *rest = find(cache, visit, layer, from);
    cache->keys = visit->keys;
    return rest;
}

const struct plane *route_cache_tiles(struct route_cache *cache, const struct grid *grid)
{
    if (!cache->tiles.words) {
        cache->tiles = plane_make(grid);
        for (int i = 0; i < cache->rest.count; i++)
            plane_put(&cache->tiles, cache->rest.tiles[i], true);
    }
    return &cache->tiles;
}

void route_cache_forget(struct route_cache *cache)
{
    route_free(&cache->whole);
    plane_free(&cache->tiles);
    distances_free(&cache->from_goal);
    *cache = (struct route_cache){0};
}
