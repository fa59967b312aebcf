#include "explorer/way.h"

static struct route find(struct way *way, const struct layer *layer, struct tile from)
{
    const struct tile_map *map = &layer->map;
    if (!tile_exists(from) || !tile_exists(map->exit))
        return (struct route){0};
    if (things_locks(&map->things, THING_LOCK))
        return layer_route(layer, from);
    if (!way->from_goal.costs)
        way->from_goal = distances_measure(&layer->grid, &map->walkable, map->exit);
    return route_descend(&layer->grid, &map->walkable, &way->from_goal, from);
}

const struct route *way_from(struct way *way, const struct layer *layer, struct tile from)
{
    struct route *rest = &way->rest;
    bool same_keys = way->keys == layer->changes.keys;
    if (same_keys && tile_same(way->from, from))
        return rest;
    way->from = from;
    plane_free(&way->tiles);
    if (same_keys && rest->count > 1 && tile_same(rest->tiles[1], from)) {
        *rest = (struct route){rest->tiles + 1, rest->count - 1};
        return rest;
    }
    route_free(&way->whole);
    way->whole = *rest = find(way, layer, from);
    way->keys = layer->changes.keys;
    return rest;
}

const struct plane *way_tiles(struct way *way, const struct grid *grid)
{
    if (!way->tiles.words) {
        way->tiles = plane_make(grid);
        for (int i = 0; i < way->rest.count; i++)
            plane_put(&way->tiles, way->rest.tiles[i], true);
    }
    return &way->tiles;
}

void way_forget(struct way *way)
{
    route_free(&way->whole);
    plane_free(&way->tiles);
    distances_free(&way->from_goal);
    *way = (struct way){0};
}
