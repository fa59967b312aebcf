/* Heights and biomes. They do not depend on the walls, so a layer's snapshots share one scenery. */
#ifndef HEXCAVE_WORLD_SCENERY_H
#define HEXCAVE_WORLD_SCENERY_H

#include <stdint.h>

#include "config/settings.h"

/* Both arrays are by slot. */
struct scenery {
    int users;
    uint8_t *relief; /* the height of a wall there: 1 to landscape.height */
    uint8_t *biomes; /* enum biome */
};

/* With its arrays not yet filled in, for a reader. */
struct scenery *scenery_make(const struct grid *grid);
struct scenery *scenery_generate(const struct grid *grid, const struct settings *settings,
                                 int layer);

/* Both take NULL. */
struct scenery *scenery_share(struct scenery *scenery);
void scenery_release(struct scenery *scenery);

#endif
