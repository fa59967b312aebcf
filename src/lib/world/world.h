/*
 * A stack of layers that is made from a config, each layer when it is first needed. The config
 * decides every tile, work by hand included, so any change to a world is a change of its config.
 *
 * A change that fails or is cancelled can leave layers unmade. Whoever must be able to take a
 * change back makes it on a clone, which is cheap: a few bits a tile.
 */
#pragma once

#include "world/layer.h"
#include "world/resolve.h"

struct world {
    struct resolved *resolved;
    const struct config *config;       /* that of `resolved` */
    const struct catalogue *catalogue; /* likewise */
    struct grid grid;
    int layer_count;
    struct layer *layers; /* those that are made come first */
};

#define LAYERS_EACH(world, name)                       \
    for (const struct layer *(name) = (world)->layers; \
         (name) < (world)->layers + (world)->layer_count; (name)++)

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

/* Work by hand, all of which becomes settings */

/* Returns how many edits and strokes there are on the layers, including those that are frozen. */
size_t world_count_edits(const struct world *world);

/* These change a config at PRIORITY_PANEL, for world_revise(). */

/* Makes a layer's paint these lists, whose shares it takes over, for the cave that it now shows. */
void design_set_paint(struct config *config, const struct layer *layer, struct edit *edits,
                      struct edit *strokes);

/* Moves a layer's edits to other times, if that changes any. */
void design_move_edits(struct config *config, const struct layer *layer, edit_mover *move,
                       const void *context);

/* Freezes a layer that is made as it now stands. It may be frozen already. */
void design_freeze(struct config *config, const struct layer *layer);

/* Takes `frozen` or `paint` away from a layer, even if the preset gives it. */
void design_remove(struct config *config, int layer, const struct setting *setting);

/* Keeps what was drawn on an automaton in view when `config` lowers its number of generations. */
void design_follow_generations(struct config *config, const struct world *world);

/* These change a layer that is made. Call world_need() afterwards. */

/* Sets tiles of the algorithms' own state to wall or to floor, at the layer's current moment. */
bool world_edit(struct world *world, int index, enum tile_kind kind, const struct tile_span *spans,
                size_t span_count, const struct build_context *build, struct error *error);

/* Swaps wall and floor on one interior tile. Doing so twice in a row leaves no edit behind. */
bool world_toggle(struct world *world, int index, struct tile tile,
                  const struct build_context *build, struct error *error);

/*
 * Lays strokes on the map as it stands, and runs no pass. Whether the goal can still be reached is
 * for the caller to check. A frozen layer gets a new drawing that has them in it.
 */
void world_paint(struct world *world, int index, struct edit *strokes);

/* These return a new config of what a preset needs to give the world as it is shown. */

/*
 * Returns the world's config, with the generations to which automata were stepped added at
 * PRIORITY_PANEL. A painted layer that this would not give is added as frozen. Sets *exact if all
 * of the other layers are sure to come out as they are, too.
 */
struct config world_config(const struct world *world, bool *exact);

/* Returns what flatten() makes of that. With `tiles` false, it has neither `frozen` nor `paint`. */
struct config world_flat_config(const struct world *world, bool tiles);
