/*
 * Where the player stands within a tile, and which way they face. The game knows only tiles, so the
 * pose follows the game, and tells its owner which moves to make there:
 *
 *     pose_follow(&pose, visit, layer, game_player(game));
 *     if (pose_move(&pose, layer, STRIDE_FORWARD, &direction))
 *         game_move(game, direction, ...);
 */
#ifndef HEXCAVE_VIEWS_3D_POSE_H
#define HEXCAVE_VIEWS_3D_POSE_H

#include "grid/geometry.h"
#include "play/visit.h"
#include "tui/steering.h"

/* The player is a disc of this radius, in tiles. */
#define POSE_RADIUS 0.2

enum { POSE_NOTCHES = 24 }; /* in a full turn: every direction of every shape is a whole number */

/* A zeroed pose is valid, and is placed by the first pose_follow(). */
struct pose {
    bool placed;
    int layer;
    const struct visit *visit; /* as pose_follow() was last given it */
    enum shape shape;
    struct tile tile; /* the one that holds `position` */
    struct vector position;
    int heading; /* notches clockwise from north */
};

/*
 * Brings the pose up to date; call it before each move and each frame. If the player was taken to
 * another tile, the pose goes to its middle, and faces along that step or else toward open space.
 * If a wall has grown beside the pose, it steps clear. Otherwise nothing changes.
 */
void pose_follow(struct pose *pose, const struct visit *visit, const struct layer *layer,
                 struct tile player);

/* Turns clockwise, or the other way if `notches` is negative. */
void pose_turn(struct pose *pose, int notches);

/*
 * Takes one stride, sliding along walls. Returns true if the game must now move in *direction: into
 * the tile that the pose has entered, or into a wall that it ran into.
 */
bool pose_move(struct pose *pose, const struct layer *layer, enum stride stride,
               enum direction *direction);

/* Returns the unit vector that points straight ahead. */
struct vector pose_facing(const struct pose *pose);

#endif
