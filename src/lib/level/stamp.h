/* A vault's drawing, in a form that can be turned and put down anywhere on a grid. */
#ifndef HEXCAVE_LEVEL_STAMP_H
#define HEXCAVE_LEVEL_STAMP_H

#include "tiles/legend.h"

enum { STAMP_MAX_SIDE = 256 };

/* The offsets are in cells of grid/lattice.h, from the stamp's pivot. */
struct stamp_tile {
    struct point offset;
    enum tile_kind kind;
};

struct stamp_thing {
    struct point offset;
    struct thing thing;
};

/*
 * The pivot is the drawn start if there is one, else the drawn exit, else the most central floor.
 */
struct stamp {
    LIST_OF(struct stamp_tile) tiles;
    LIST_OF(struct stamp_thing) things;
    bool has_start, has_exit;
    struct point exit;
    bool walkable; /* it has floor, and so its pivot is on floor */
    int reach;     /* the most moves from the pivot to any of its tiles */
    struct {
        struct point low, high; /* as grid_point() measures, from the pivot */
    } bounds[MOST_SIDES];       /* for each turn */
};

/*
 * Reads a drawing for a grid. Returns NULL after reporting a mistake, such as floor with no way in.
 */
struct stamp *stamp_parse(const char *text, const struct legend *legend, const struct grid *grid,
                          struct location location, struct error *error);
void stamp_free(struct stamp *stamp);

/* Where a stamp is put: the tile of its pivot, and by how many sides it is turned. */
struct stamp_pose {
    struct tile at;
    int turn;
};

/* Returns the tile that an offset of the stamp comes to lie on. */
struct tile stamp_locate(const struct grid *grid, struct stamp_pose pose, struct point offset);

/* Whether all of the stamp lies inside the ring, with `margin` tiles to spare. */
bool stamp_is_inside(const struct stamp *stamp, const struct grid *grid, struct stamp_pose pose,
                     int margin);

/* Whether the stamp, which lies inside the ring, covers any tile of a plane. */
bool stamp_covers(const struct stamp *stamp, const struct grid *grid, struct stamp_pose pose,
                  const struct plane *tiles);

#endif
