/* The shapes of built rooms, for `rooms` and `flow`. */
#pragma once

#include "base/alloc.h"
#include "grid/grid.h"

enum room_shape {
    ROOM_MIXED,
    ROOM_HEXAGON,
    ROOM_BOX,
    ROOM_BLOB,
    ROOM_PILLARED,
    ROOM_RING,
    ROOM_CROSS
};

extern const char *const room_shape_names[]; /* ends with NULL */

enum { SMALLEST_ROOM = 3, LARGEST_ROOM = 64, BLOB_DISCS = 4 };

/* What decides which tiles a room has. Its length runs along the grid's straight lines. */
struct room_design {
    enum room_shape shape; /* never ROOM_MIXED */
    int length, breadth;   /* in tiles */
    struct {
        struct tile centre;
        int separation;
    } discs[BLOB_DISCS];
};

/* The tiles of a room, as offsets in points from its centre, which a pillar may stand on. */
typedef LIST_OF(struct point) offset_list;

/* Designs a room that is about `size` tiles across. */
struct room_design room_design_pick(const struct grid *grid, enum room_shape shape, int size,
                                    struct rng *rng);

/* Makes a design no larger than that. It becomes plainer if there is no room for its features. */
void room_design_shrink(const struct grid *grid, struct room_design *design, int length,
                        int breadth);

/* Returns a new list of a design's tiles, in reading order. They are all connected. */
offset_list room_design_tiles(const struct grid *grid, const struct room_design *design);

bool room_design_has_centre(const struct grid *grid, const struct room_design *design);
