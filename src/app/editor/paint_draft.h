/*
 * A draft is a copy of a layer with one gesture's paint on it. The screen shows it while the
 * gesture goes on, and the editor takes it or refuses it at the end.
 */
#ifndef HEXCAVE_EDITOR_PAINT_DRAFT_H
#define HEXCAVE_EDITOR_PAINT_DRAFT_H

#include "play/game.h"

/* What a gesture changes. */
enum paint_target {
    ON_LEVEL, /* the finished level, where exactly the painted tiles change */
    ON_STATE, /* the algorithm's own tiles, from which the passes make the level again */
};

/* A zeroed struct is no draft, and can be freed. */
struct paint_draft {
    struct layer layer;
    const struct visit *visit; /* the player's to that layer, which lasts until the game changes */
    struct edit *paint;
    enum paint_target target;
    char refusal[160];    /* why the paint cannot stay, or else empty */
    struct plane cut_off; /* the tiles that a refused gesture would put out of reach, if any */
};

/*
 * Takes ownership of `paint`. The layer is made, and has its scenery. ON_STATE takes only wall and
 * floor.
 */
struct paint_draft paint_draft_make(const struct game *game, int index, struct edit *paint,
                                    enum paint_target target);
void paint_draft_free(struct paint_draft *draft);

/* Returns how many tiles of the draft differ from those of the layer that it was made from. */
int paint_draft_count_changes(const struct paint_draft *draft, const struct layer *layer);

#endif
