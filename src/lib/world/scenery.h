/*
 * The heights and the biomes of a layer. They do not depend on where the walls are, so all steps of
 * a layer, and all its copies in the undo history, share one scenery.
 */
#ifndef HEXCAVE_WORLD_SCENERY_H
#define HEXCAVE_WORLD_SCENERY_H

#include "config/names.h"

struct scenery_params {
    struct {
        int scale, height, octaves;
        enum { FLOOR_FLAT, FLOOR_NOISE } floor;
        const char *seed;
    } landscape;
    struct {
        int count;
        const char *biomes;
        enum { FOLLOW_SITES, FOLLOW_CHAMBERS } follow;
        const char *seed;
    } regions;
    struct biome_list biomes; /* `regions.biomes`, as it was read */
};

extern const struct setting landscape_settings[], regions_settings[];

const struct scenery *scenery_generate(const struct grid *grid, const struct scenery_params *params,
                                       const char *seed, int layer);

#endif
