/* Where a layer's start may be, so that the layer's vaults fit. The exit above obeys it too. */
#ifndef HEXCAVE_LEVEL_START_ROOM_H
#define HEXCAVE_LEVEL_START_ROOM_H

#include "base/rng.h"
#include "grid/grid.h"

enum { MAX_FIXED_VAULTS = 256 };

/* A zeroed struct allows every tile. */
struct start_room {
    int margin; /* tiles to keep clear of the ring, for a vault at the start */
    int count;
    struct {
        struct tile at;
        int reach;              /* in moves */
    } vaults[MAX_FIXED_VAULTS]; /* those that are at a given tile */
};

static inline bool start_room_is_limited(const struct start_room *room)
{
    return room->margin > 0 || room->count > 0;
}

bool start_room_allows(const struct start_room *room, const struct grid *grid, struct tile tile);

/* Returns a random interior tile, which is an allowed one unless those are very rare. */
struct tile start_room_pick(const struct start_room *room, const struct grid *grid, struct rng rng);

struct rng start_room_hash(const struct start_room *room, struct rng hash);

#endif
