/*
 * A stack of layers that is made from a config, each layer when it is first needed. The config
 * decides every tile, work by hand included, so any change to a world is a change of its config.
 *
 * A change that fails or is cancelled can leave layers unmade. Whoever must be able to take a
 * change back makes it on a clone, which is cheap: a few bits a tile.
 */
#ifndef HEXCAVE_WORLD_WORLD_H
#define HEXCAVE_WORLD_WORLD_H

#include "world/making.h"
#include "world/resolve.h"

struct world {
    struct resolved *resolved;
    const struct config *config;       /* that of `resolved` */
    const struct catalogue *catalogue; /* likewise */
    struct grid grid;
    int layer_count;
    struct layer *layers; /* those that are made come first */
};

/* Checks and copies the config, and picks a seed if it has none. No layer is made yet. */
bool world_make(struct world *world, const struct config *config, struct error *error);
struct world world_clone(const struct world *world);
void world_free(struct world *world); /* accepts a zeroed struct too */

/*
 * Gives the world another config, and keeps the result of each step whose settings are the same.
 * Call world_need() afterwards. If the config fails its check, nothing changes.
 */
bool world_revise(struct world *world, const struct config *config, struct error *error);

/* Returns the seed of all layers that have none of their own. */
const char *world_seed(const struct world *world);

/* Returns the layer above one, or NULL. */
static inline const struct layer *world_above(const struct world *world, int index)
{
    return index > 0 ? &world->layers[index - 1] : NULL;
}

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

/* Takes a layer that is made to another moment. */
bool world_seek(struct world *world, int index, struct moment target,
                const struct build_context *build, struct error *error);

/*
 * Keeps the exits of the first `count` layers, which are made, where they are while those layers
 * are stepped or drawn on. A change to a layer's start or its other settings frees it again.
 */
void world_hold_exits(struct world *world, int count);

#endif
