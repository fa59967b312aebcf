/* Digs the shortest tunnels through wall. They cross only sides, and never enter the ring. */
#pragma once

#include "base/error.h"
#include "grid/islands.h"

/* A tunnel's ends: a tile on each of two islands. */
struct link {
    struct tile from, to;
};

/*
 * Opens the shortest tunnels that make `floor` one cave. `islands` are those of `floor`. No tile of
 * `barred`, which may be NULL, is opened, even if that leaves islands apart. Unless `links` is
 * NULL, it receives the ends of each tunnel. Returns false if the work is cancelled.
 */
bool tunnel_join(const struct grid *grid, const struct islands *islands, const struct plane *barred,
                 struct plane *floor, struct link *links, const struct progress *progress,
                 struct error *error);

/* Opens the fewest walls that let one walk between two interior tiles, if `barred` allows a way. */
void tunnel_between(const struct grid *grid, const struct plane *barred, struct plane *floor,
                    struct link link);
