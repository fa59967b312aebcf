/*
 * Stores a game as its differences from another. Neighbours in the undo history are mostly the
 * same, so a stroke on a large map then costs little more than the tiles that it changed.
 */
#ifndef HEXCAVE_EDITOR_DELTA_H
#define HEXCAVE_EDITOR_DELTA_H

#include "play/game.h"

/* What has been taken out of a game. A zeroed struct is valid, and stands for nothing. */
struct delta {
    LIST_OF(struct array_delta) arrays;
    LIST_OF(struct chunk) chunks;
};

/*
 * Frees each large array of `game` that is close to the same one of `base`, and returns how they
 * differed. Until delta_restore(), the game can only be measured and freed.
 */
struct delta delta_take(struct game *game, struct game *base);

/* Makes the game whole again, and frees the delta. `base` must be as it was for delta_take(). */
void delta_restore(struct delta *delta, struct game *game, struct game *base);

void delta_free(struct delta *delta);

/* Returns the memory that a delta takes, in bytes. */
size_t delta_size(const struct delta *delta);

#endif
