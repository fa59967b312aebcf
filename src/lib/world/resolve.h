/* Works out what a config adds up to: the grid and each layer's settings. */
#pragma once

#include "world/settings.h"

enum { MAX_WORLD_TILES = 1 << 27 };

/* What one layer is drawn with. Each is fitted to the grid, or is NULL. */
struct layer_drawings {
    const struct drawing *layout, *frozen;
    const struct paint *paint;
    struct tile offset; /* how far centring has moved the layout */
};

/* A resolved config never changes once it is made, so the copies of a world share one. */
struct resolved {
    struct shared shared;
    struct config config; /* a copy, which always has a seed */
    struct variation_basis basis;
    const struct catalogue *catalogue;
    struct grid grid;
    int layer_count;
    struct settings *layers;
    struct layer_drawings drawings[1 + MAX_LAYERS]; /* for ALL_LAYERS and then for each layer */
};

/*
 * Picks a seed if the config has none. Returns NULL after reporting, each at its location, every
 * setting that is allowed alone but conflicts with another. Give the result to shared_release().
 */
struct resolved *resolve(const struct config *config, struct error *error);

/* Reports what resolve() would, and keeps nothing. */
bool config_check(const struct config *config, struct error *error);

/* Whether a config passes its check and gives every layer the same settings as `resolved` does. */
bool resolved_matches(const struct resolved *resolved, const struct config *config);

/* Makes a short seed out of any random number, for the user who gave none. */
uint64_t world_pick_seed(uint64_t chance);

static inline struct config_view resolved_view(const struct resolved *resolved, int layer,
                                               int entry)
{
    return (struct config_view){&resolved->config, &resolved->grid, layer, entry,
                                resolved->catalogue};
}

/* Returns a layer's stage as it would be with another algorithm, as `random` might have picked. */
struct stage resolved_stage_as(const struct resolved *resolved, int layer, int index,
                               int algorithm);

/*
 * Returns the entry for which to give a setting so that only that stage of the layer changes: 0 if
 * its algorithm's section will do, or else `index` + 1.
 */
int resolved_entry_for(const struct resolved *resolved, int layer, int index,
                       const struct setting *setting);

/*
 * Returns why an assignment has no effect on any of the first `layers` layers, or NULL if it has
 * one. The resolved config must have adopted the assignment. The caller frees the text.
 */
char *unused_reason(const struct resolved *resolved, const struct assignment *given, int layers);

/*
 * If `given` names a tile, and wall that was added to the layout has moved its drawing, says how
 * far. Otherwise the phrase is empty. `layout` may be NULL.
 */
struct phrase landmarks_explain_margin(const struct drawing *layout,
                                       const struct assignment *given);

/* Return where the settings and the layouts together put a layer's start and its exit. */
struct placement landmarks_start(const struct resolved *resolved, int layer);
struct placement landmarks_exit(const struct resolved *resolved, int layer);

/* Reports a start or an exit that is given twice, lies outside the ring, or is on the other. */
void landmarks_check(const struct resolved *resolved, int layer, struct error *error);
