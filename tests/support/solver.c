#include "support/solver.h"

#include <ctype.h>
#include <stdlib.h>

struct position {
    struct tile tile;
    unsigned keys;
};

/* Returns the walkable tiles, less the doors whose letters are not among the keys. */
static struct plane open_with(const struct tile_map *map, unsigned keys)
{
    struct plane open = plane_clone(&map->walkable);
    THINGS_EACH(map->things, thing)
        if (thing->type == THING_LOCK && !(keys >> (tolower(thing->glyph) - 'a') & 1))
            plane_put(&open, thing->at, false);
    return open;
}

static unsigned key_on(const struct tile_map *map, struct tile tile)
{
    THINGS_EACH(map->things, thing)
        if (thing->type == THING_KEY && tile_same(thing->at, tile))
            return 1U << (thing->glyph - 'a');
    return 0;
}

bool solver_wins(const struct layer *layer, struct tile from, unsigned keys, unsigned lost)
{
    const struct grid *grid = &layer->grid;
    const struct tile_map *map = &layer->map;
    struct plane open[1 << MAX_LOCKS] = {0}, seen[1 << MAX_LOCKS] = {0};
    LIST_OF(struct position) queue = {0};
    LIST_ADD(queue, (struct position){from, keys});
    bool won = false;
    for (size_t i = 0; i < queue.count && !won; i++) {
        struct position here = queue.items[i];
        if (!open[here.keys].words) {
            open[here.keys] = open_with(map, here.keys);
            seen[here.keys] = plane_make(grid);
        }
        won = tile_same(here.tile, map->exit);
        if (plane_get(&seen[here.keys], here.tile))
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
