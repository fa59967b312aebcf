/*
 * A stack of layers that is made from a config, each layer when it is first needed.
 *
 * A change that fails or is cancelled can leave layers unmade. Whoever must be able to take a
 * change back makes it on a clone, which is cheap: a few bits a tile.
 */
#ifndef HEXCAVE_WORLD_WORLD_H
#define HEXCAVE_WORLD_WORLD_H

#include "world/layer.h"
#include "world/resolve.h"
#include "world/timeline.h"

struct world {
    struct resolved *resolved;
    const struct config *config;       /* that of `resolved` */
    const struct catalogue *catalogue; /* likewise */
    struct grid grid;
    int layer_count;
    struct layer *layers; /* those that are made come first */
};

/* Optional helpers for building layers. A zeroed struct is valid. */
struct build_context {
    const struct progress *progress;
    struct timeline *timeline; /* keeping one between calls makes stepping quick */
    bool bare;                 /* leave out the scenery, unless the tiles depend on it */
};

/* Checks and copies the config, and picks a seed if it has none. No layer is made yet. */
bool world_make(struct world *world, const struct config *config, struct error *error);
struct world world_clone(const struct world *world);
void world_free(struct world *world); /* accepts a zeroed struct too */

/* Returns the seed of all layers that have none of their own. */
const char *world_seed(const struct world *world);

/* Returns how many edits all the layers have, paint included. */
size_t world_count_edits(const struct world *world);

/* Estimates the memory of a world in bytes. What clones share is divided among them. */
size_t world_size(const struct world *world);

/* Adds what the user should hear about the settings, and about each layer that is made. */
void world_notes(const struct world *world, note_list *notes);

/* Makes a layer and those above it. */
bool world_need(struct world *world, int index, const struct build_context *build,
                struct error *error);

/* Does the same, and fails at the first of them that has finished with no floor to walk on. */
bool world_need_floor(struct world *world, int index, const struct build_context *build,
                      struct error *error);

/*
 * Makes one roll of a layer as `settings` alone give it, without `require`. The layer above it is
 * made. Call layer_free() on *rolled afterwards, even after a failure.
 */
bool world_roll(const struct world *world, int index, const struct settings *settings, int roll,
                const struct progress *progress, struct layer *rolled, struct error *error);

/* Takes a layer that is made to another moment. */
bool world_seek(struct world *world, int index, struct moment target,
                const struct build_context *build, struct error *error);

/* Sets tiles of a made layer's own state to wall or to floor, at its current moment. */
bool world_edit(struct world *world, int index, enum tile_kind kind, const struct tile_span *spans,
                size_t span_count, const struct build_context *build, struct error *error);

/* Swaps wall and floor on one interior tile. Doing so twice in a row leaves no edit behind. */
bool world_toggle(struct world *world, int index, struct tile tile,
                  const struct build_context *build, struct error *error);

/* Calls layer_paint(). If that moves the exit, call world_need() afterwards. */
void world_paint(struct world *world, int index, struct edit *paint);

/* Removes a layer's paint, and its edits unless it is frozen. Call world_need() afterwards. */
void world_clear_edits(struct world *world, int index);

/* Moves a layer's edits to other times. If that changes any, call world_need() afterwards. */
void world_move_edits(struct world *world, int index, edit_mover *move, const void *context);

/* Keeps the exits of the first `count` layers, which are made, where they are from now on. */
void world_fix_exits(struct world *world, int count);

#endif
