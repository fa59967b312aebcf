/* Caches the route to the goal, keys included, so that most moves along it need no search. */
#ifndef HEXCAVE_EXPLORER_ROUTE_CACHE_H
#define HEXCAVE_EXPLORER_ROUTE_CACHE_H

#include "play/visit.h"

/* A zeroed struct is valid. Call route_cache_forget() when the map changes, and to free it. */
struct route_cache {
    struct tile from; /* where `rest` begins, or would if there were a route */
    struct route whole;
    struct route rest;          /* the part of `whole` that is still to be walked */
    unsigned keys;              /* those that were held at the start of `rest` */
    struct plane tiles;         /* those of `rest`, if route_cache_tiles() has been called for it */
    struct distances from_goal; /* without locks, these spare a search at each move */
};

/* Returns the route from a tile, which is empty if there is none. It lasts until the next call. */
const struct route *route_cache_from(struct route_cache *cache, const struct visit *visit,
                                     const struct layer *layer, struct tile from);

/* Returns the tiles of the route that route_cache_from() last gave. */
const struct plane *route_cache_tiles(struct route_cache *cache, const struct grid *grid);

void route_cache_forget(struct route_cache *cache);

#endif
