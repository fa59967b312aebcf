/*
 * The heights and the biomes of a layer. They do not depend on where the walls are, so all steps of
 * a layer, and all its copies in the undo history, share one scenery.
 */
#ifndef HEXCAVE_WORLD_SCENERY_H
#define HEXCAVE_WORLD_SCENERY_H

#include "config/setting.h"

struct scenery_params {
    struct {
        int scale, height, octaves;
        enum { FLOOR_FLAT, FLOOR_NOISE } floor;
        const char *seed;
    } landscape;
    struct {
        int count;
        struct choice_list biomes;
        enum { FOLLOW_SITES, FOLLOW_CHAMBERS } follow;
        const char *seed;
    } regions;
    const struct snapshot *frozen; /* if it is not NULL, the scenery is this one's */
};

extern const struct setting landscape_settings[], regions_settings[];

/* Both arrays are indexed by slot. */
struct scenery {
    int users;
    uint8_t *relief; /* the height that a wall has there: 1 to landscape.height */
    uint8_t *biomes; /* enum biome */
};

/* Makes a scenery whose arrays are still to be filled in, as by the reader of saved maps. */
struct scenery *scenery_make(const struct grid *grid);

struct scenery *scenery_generate(const struct grid *grid, const struct scenery_params *params,
                                 const char *seed, int layer);

/* These add and remove a user; the last one frees the scenery. Both accept NULL. */
struct scenery *scenery_share(struct scenery *scenery);
void scenery_release(struct scenery *scenery);

#endif
