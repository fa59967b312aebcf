/* The public functions that a game calls as it is played: moves, routes, sight and stepping. */
#include <stdlib.h>

#include "api/handle.h"
#include "grid/sight.h"

_Static_assert(HEXCAVE_ALL_KEYS == (1 << MAX_LOCKS) - 1, "there is a bit for each lock");

/* The checkpoints that make stepping back quick may take this many bytes. */
enum { STEPPING_BUDGET = 4 << 20 };

int hexcave_moves(hexcave_world *world, int layer, hexcave_tile from, unsigned keys,
                  hexcave_tile moves[HEXCAVE_MOST_NEIGHBOURS])
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made || !handle_check_tile(world, from))
        return 0;
    struct layer with_keys = *made;
    with_keys.changes.keys = keys;
    const struct grid *grid = &made->grid;
    if (!plane_get(&made->map.walkable, tile_import(from)))
        return 0;
    int count = 0;
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        enum direction direction = grid->facts->neighbours[i];
        if (layer_can_step(&with_keys, tile_import(from), direction))
            moves[count++] = tile_export(grid_step(grid, tile_import(from), direction));
    }
    return count;
}

const hexcave_tile *hexcave_find_route(hexcave_world *world, int layer, hexcave_tile from,
                                       hexcave_tile to, unsigned keys, int *count)
{
    *count = 0;
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made || !handle_check_tile(world, from) || !handle_check_tile(world, to))
        return NULL;
    struct plane passable = tile_map_passable(&made->map, keys);
    struct route route = route_find(&made->grid, &passable, tile_import(from), tile_import(to));
    free(world->found_route);
    world->found_route = handle_export_tiles(route.tiles, route.count);
    *count = route.count;
    route_free(&route);
    plane_free(&passable);
    return world->found_route;
}

typedef LIST_OF(struct tile) seen_list;

static void note_seen(void *context, struct tile tile)
{
    LIST_ADD(*(seen_list *)context, tile);
}

static int compare_tiles(const void *first, const void *second)
{
    const struct tile *a = first, *b = second;
    return tile_before(*b, *a) - tile_before(*a, *b);
}

/* The tiles are sorted rather than marked on a plane, so that the time goes by what is seen. */
const hexcave_tile *hexcave_sight(hexcave_world *world, int layer, hexcave_tile from, int radius,
                                  int *count)
{
    *count = 0;
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made || !handle_check_tile(world, from))
        return NULL;
    seen_list seen = {0};
    LIST_ADD(seen, tile_import(from));
    if (grid_is_interior(&made->grid, tile_import(from)))
        sight_cast(&made->grid, &made->map.clear, tile_import(from),
                   CLAMP(radius, 0, made->grid.width + made->grid.height), note_seen, &seen);
    qsort(seen.items, seen.count, sizeof *seen.items, compare_tiles);
    for (size_t i = 0; i < seen.count; i++)
        if (!i || !tile_same(seen.items[i], seen.items[*count - 1]))
            seen.items[(*count)++] = seen.items[i];
    free(world->seen);
    world->seen = handle_export_tiles(seen.items, *count);
    free(seen.items);
    return world->seen;
}

static bool check_player(hexcave_world *world, const struct layer *layer, hexcave_tile at)
{
    return handle_check_tile(world, at) &&
           (plane_get(&layer->map.walkable, tile_import(at)) ||
            handle_fail(world, "the player is at [%d, %d], where one cannot walk", at.col, at.row));
}

static bool step_layer(struct world *world, int index, int steps, const hexcave_player *player,
                       const struct build_context *build, struct error *error)
{
    struct layer *layer = &world->layers[index];
    layer->changes.anchor = player ? tile_import(player->at) : NO_TILE;
    layer->changes.keys = player ? player->keys & HEXCAVE_ALL_KEYS : 0;
    if (player)
        world_fix_exits(world, index + 1);
    struct moment target = layer->state.at;
    target.step = (int)CLAMP((int64_t)target.step + steps, 0, STEP_END - 1);
    return world_seek(world, index, target, build, error);
}

int hexcave_step(hexcave_world *world, int layer, int steps, hexcave_player *player)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made || (player && !check_player(world, made, player->at)))
        return -1;
    if (!steps)
        return made->state.at.step;
    if (!world->timeline)
        world->timeline = timeline_make(STEPPING_BUDGET);
    struct build_context build = handle_build_context(world, NEEDS_TILES);
    build.timeline = world->timeline;

    /* The step is taken on a clone, so that a failure leaves the world as it was. */
    struct error error = {0};
    struct world clone = world_clone(&world->world);
    if (!step_layer(&clone, layer - 1, steps, player, &build, &error)) {
        world_free(&clone);
        handle_export_error(&error, &world->last_error);
        return -1;
    }
    handle_forget_arrays(world);
    world_free(&world->world);
    world->world = clone;

    /* A layer that has been stepped until it has no floor is still the caller's to read. */
    world->arrays[layer - 1].checked = true;
    const struct layer *stepped = &clone.layers[layer - 1];
    if (player)
        *player = (hexcave_player){tile_export(stepped->changes.anchor), stepped->changes.keys};
    return stepped->state.at.step;
}
