/* Finding the cheapest ways through wall. Tunnels go by sides, and never enter the ring. */
#ifndef HEXCAVE_GRID_TUNNEL_H
#define HEXCAVE_GRID_TUNNEL_H

#include "base/progress.h"
#include "grid/islands.h"

/* A tunnel's ends: a tile on each of two islands. */
struct link {
    struct tile from, to;
};

/*
 * Opens in `floor`, of which `islands` are the islands, the shortest tunnels that make it one cave.
 * `links` is NULL, or gets the islands->count - 1 of them. False if cancelled.
 */
bool tunnel_join(const struct grid *grid, const struct islands *islands, struct plane *floor,
                 struct link *links, const struct progress *progress, struct error *error);

/* Opens the fewest walls that let one walk between two interior tiles. */
void tunnel_between(const struct grid *grid, struct plane *floor, struct link link);

#endif
