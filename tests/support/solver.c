#include "support/solver.h"

#include <ctype.h>
#include <stdlib.h>

struct position {
    struct tile tile;
    unsigned keys;
};

/* Returns the walkable tiles, less the optional ones and the doors that the keys do not open. */
static struct plane open_with(const struct tile_map *map, unsigned keys)
{
    struct plane open = plane_clone(&map->walkable);
    PLANE_EACH(&map->walkable, tile)
        if (tile_map_kind(map, tile)->optional && !(keys & KEY_TO_OPTIONAL))
            plane_put(&open, tile, false);
    LIST_EACH(map->things, thing)
        if (thing->type == THING_LOCK && !(keys >> (tolower(thing->glyph) - 'a') & 1))
            plane_put(&open, thing->at, false);
    return open;
}

static unsigned key_on(const struct tile_map *map, struct tile tile)
{
    LIST_EACH(map->things, thing)
        if (thing->type == THING_KEY && tile_same(thing->at, tile))
            return 1U << (thing->glyph - 'a');
    return 0;
}

typedef LIST_OF(struct position) position_list;

/*
 * Plays on from a position, and returns whether the exit is reached. With `finds`, it visits every
 * position that it can, and lists those at which a key has just been taken.
 */
static bool explore(const struct layer *layer, struct position first, unsigned lost,
                    position_list *finds)
{
    const struct grid *grid = &layer->grid;
    const struct tile_map *map = &layer->map;
    struct plane open[2 << MAX_LOCKS] = {0}, seen[2 << MAX_LOCKS] = {0};
    position_list queue = {0};
    LIST_ADD(queue, first);
    bool won = false;
    for (size_t i = 0; i < queue.count && (finds || !won); i++) {
        struct position here = queue.items[i];
        if (!open[here.keys].words) {
            open[here.keys] = open_with(map, here.keys);
            seen[here.keys] = plane_make(grid);
            if (finds)
                LIST_ADD(*finds, here);
        }
        won = won || tile_same(here.tile, map->exit);
        if (tile_same(here.tile, map->exit) || plane_get(&seen[here.keys], here.tile))
            continue;
        plane_put(&seen[here.keys], here.tile, true);
        for (int way = 0; way < DIRECTIONS; way++) {
            enum direction direction = (enum direction)way;
            if (!oracle_move_cost(grid, &open[here.keys], here.tile, direction))
                continue;
            struct tile next = oracle_step(grid, here.tile, direction);
            LIST_ADD(queue, (struct position){next, here.keys | (key_on(map, next) & ~lost)});
        }
    }
    for (int i = 0; i < COUNT_OF(open); i++) {
        plane_free(&open[i]);
        plane_free(&seen[i]);
    }
    free(queue.items);
    return won;
}

bool solver_wins(const struct layer *layer, struct tile from, unsigned keys, unsigned lost)
{
    return explore(layer, (struct position){from, keys}, lost, NULL);
}

/* Any move can be walked back, so the positions with one set of keys all stand or fall together. */
bool solver_always_wins(const struct layer *layer, unsigned *keys)
{
    position_list finds = {0};
    explore(layer, (struct position){layer->map.start, KEY_TO_OPTIONAL}, 0, &finds);
    bool wins = solver_wins(layer, layer->map.start, 0, 0);
    *keys = 0;
    for (size_t i = 0; i < finds.count; i++) {
        wins = wins && explore(layer, finds.items[i], 0, NULL);
        *keys |= finds.items[i].keys & ALL_KEYS;
    }
    free(finds.items);
    return wins;
}
