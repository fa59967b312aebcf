/* Works out what a config adds up to: the grid and each layer's settings. */
#ifndef HEXCAVE_WORLD_RESOLVE_H
#define HEXCAVE_WORLD_RESOLVE_H

#include "world/layouts.h"

/* A resolved config never changes once it is made, so the copies of a world share one. */
struct resolved {
    int users;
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
 * setting that is allowed alone but conflicts with another.
 */
struct resolved *resolve(const struct config *config, struct error *error);

/* These add and remove a user; the last one frees it. resolved_release() accepts NULL. */
struct resolved *resolved_share(struct resolved *resolved);
void resolved_release(struct resolved *resolved);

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

#endif
