/*
 * A stack of layers made from a config, each when it is first needed.
 *
 * A change that is cancelled can leave layers unmade. Whoever must be able to take a change back
 * makes it on a clone, which is cheap: a few bits a tile.
 */
#ifndef HEXCAVE_WORLD_WORLD_H
#define HEXCAVE_WORLD_WORLD_H

#include "config/config.h"
#include "world/layer.h"

struct world {
    struct config config;
    struct grid grid;
    int layer_count;
    struct layer *layers; /* those that are made come first */
};

/* What making layers uses. All zeros will do. */
struct build_context {
    const struct progress *progress;
    struct timeline *timeline; /* keep one to make stepping quick */
    bool bare;                 /* leave out the scenery */
};

/* Checks and copies the config, and draws a seed if it has none. No layer is made yet. */
bool world_make(struct world *world, const struct config *config, struct error *error);
struct world world_clone(const struct world *world);
void world_free(struct world *world); /* takes all zeros too */

/* A seed for the user who gave none, from any random number. */
uint64_t world_pick_seed(uint64_t chance);

/* The seed of all layers that have none of their own. */
const char *world_seed(const struct world *world);

/* The drawn tiles of all layers. */
size_t world_count_strokes(const struct world *world);

/* Makes a layer and those above it. This and the next two fail only when cancelled. */
bool world_need(struct world *world, int index, const struct build_context *build,
                struct error *error);

/* Takes a made layer to another moment. */
bool world_seek(struct world *world, int index, struct moment target,
                const struct build_context *build, struct error *error);

/* Toggles an interior tile of a made layer's own state, at its current moment. */
bool world_draw(struct world *world, int index, struct tile tile, const struct build_context *build,
                struct error *error);

/* Keeps the exits of the first `count` layers, which are made, where they are from now on. */
void world_fix_exits(struct world *world, int count);

/*
 * Changes the config, keeping the marks and whatever the change does not touch. Call world_need()
 * afterwards. If the config fails its check, nothing changes.
 */
bool world_revise(struct world *world, const struct config *config, struct error *error);

/*
 * The config, with the generations to which automata were stepped added in PRIORITY_PANEL. Sets
 * *exact if that alone gives the map as it stands.
 */
struct config world_config(const struct world *world, bool *exact);

#endif
