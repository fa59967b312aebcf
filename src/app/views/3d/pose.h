/*
 * Where the player stands within a tile, and which way they face. The game knows only tiles, so the
 * pose follows the game, and tells its owner which moves to make there:
 *
 *     pose_follow(&pose, layer, game_player(game));
 *     if (pose_move(&pose, layer, STRIDE_FORWARD, &direction))
 *         game_move(game, direction, ...);
 */
#ifndef HEXCAVE_VIEWS_3D_POSE_H
#define HEXCAVE_VIEWS_3D_POSE_H

#include "grid/geometry.h"
#include "tui/steering.h"
#include "world/layer.h"

/* The player is a disc of this radius, in tiles. */
#define POSE_RADIUS 0.2

enum { POSE_NOTCHES = 24 }; /* in a full turn: every direction of every shape is a whole number */

/* All zeros is nowhere yet. */
struct pose {
    bool placed;
    int layer;
    enum shape shape;
    struct tile tile; /* the one that holds `position` */
    struct vector position;
    int heading; /* notches clockwise from north */
};

/*
 * Call it before each move and each drawing, with a tile on the grid. If the player was taken to
 * another tile, it stands in the middle, facing on along that step or else toward open space. If a
 * wall has grown beside it, it steps clear. Otherwise nothing changes.
 */
void pose_follow(struct pose *pose, const struct layer *layer, struct tile player);

/* Clockwise, or the other way if negative. */
void pose_turn(struct pose *pose, int notches);

/*
 * One stride, sliding along walls. True if the game must now move in *direction, which the grid
 * has: into the tile that the pose has entered, or into a wall that it ran into.
 */
bool pose_move(struct pose *pose, const struct layer *layer, enum stride stride,
               enum direction *direction);

/* The unit vector straight ahead. */
struct vector pose_facing(const struct pose *pose);

#endif
