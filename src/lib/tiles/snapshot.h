/*
 * A snapshot is a finished layer with its scenery, and is the value of the setting `frozen`. Once
 * it is sealed it never changes, so configs share it, even between threads.
 */
#ifndef HEXCAVE_TILES_SNAPSHOT_H
#define HEXCAVE_TILES_SNAPSHOT_H

#include <stdatomic.h>

#include "tiles/tile_map.h"

enum { SNAPSHOT_LONGEST_NAME = 200 }; /* of a vault, in bytes */

struct snapshot {
    atomic_int users;
    uint64_t hash; /* of all the rest */
    struct grid grid;
    struct tile_map map;         /* its `biomes` is NULL */
    LIST_OF(char *) vault_names; /* by the `entry` of a placed vault, of which each has its own */
    uint8_t *relief, *biomes;    /* by slot, as in a struct scenery */
    int tallest;                 /* landscape.height; no relief is higher */
    bool raised_floor;           /* landscape.floor is noise */
    int islands;                 /* how many there were before joining */
};

/* Makes a snapshot of solid rock, all of height 1, to be filled in and then sealed. */
struct snapshot *snapshot_make(const struct grid *grid);
void snapshot_add_vault(struct snapshot *snapshot, const char *name, struct tile at);
void snapshot_seal(struct snapshot *snapshot);

/* These add and remove a user; the last one frees the snapshot. snapshot_release() accepts NULL. */
const struct snapshot *snapshot_share(const struct snapshot *snapshot);
void snapshot_release(const struct snapshot *snapshot);

/* Returns the memory that a snapshot takes, in bytes. */
size_t snapshot_size(const struct snapshot *snapshot);

/* The rest take a grid of the snapshot's shape and at least its size, on which it is centred. */

/* Returns how far the snapshot's tiles move right and down. */
struct tile snapshot_offset(const struct snapshot *snapshot, const struct grid *grid);

/* Returns a new map, with wall in the margin. */
struct tile_map snapshot_map(const struct snapshot *snapshot, const struct grid *grid);

/* Copies its relief or its biomes to an array by slot. The margin repeats the nearest tile. */
void snapshot_spread(const struct snapshot *snapshot, const uint8_t *values,
                     const struct grid *grid, uint8_t *spread);

#endif
