/* Runs the steps of one layer, and rolls it again after bad luck. */
#ifndef HEXCAVE_WORLD_MAKING_H
#define HEXCAVE_WORLD_MAKING_H

#include "world/layer.h"
#include "world/timeline.h"

/* Optional helpers for making layers. A zeroed struct is valid. */
struct build_context {
    const struct progress *progress;
    struct timeline *timeline; /* keeping one between calls makes stepping quick */
    bool bare;                 /* leave out the scenery, unless the tiles depend on it */
    bool take_nearest;         /* treat every layer as if it had `unmet: nearest` */
};

/* In these functions `above` is the layer above, which is made, or NULL for the first. */

/* Returns the stairs that the layer's present roll is to be made for. */
struct stairs making_stairs(const struct layer *layer, const struct layer *above);

/* Drops those of a layer's results that were made for other stairs, or for another roll. */
void making_drop_outdated(struct layer *layer, const struct layer *above);

/* Makes whichever results the layer lacks. After a failure it has no map. */
bool making_complete(struct layer *layer, const struct layer *above,
                     const struct build_context *build, struct error *error);

/* Makes one roll of a layer without its strokes, whether or not that passes `require`. */
bool making_roll(struct layer *layer, const struct layer *above, int roll,
                 const struct build_context *build, struct error *error);

/* Takes the state of a layer that has its stairs to a moment, and drops its map. */
bool making_seek(struct layer *layer, struct moment target, const struct build_context *build,
                 struct error *error);

/* Runs the passes of a layer that is made once more, for `watcher` to see. The layer stays as it
 * is. */
bool making_watch_passes(const struct layer *layer, const struct pass_watcher *watcher,
                         const struct progress *progress, struct error *error);

/*
 * Changes the map of a layer that is made as little as it takes for the exit to be reachable from
 * a tile, and for the start to be reachable if locks are all that is in the way. `keys` has a bit
 * for each lock that can be opened. The tile and the keys are adjusted where digging will not do.
 */
void making_keep_joined(struct layer *layer, struct tile *tile, unsigned *keys);

#endif
