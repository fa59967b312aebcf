/* Decides where the settings and the layouts together put the start and the exit of a layer. */
#ifndef HEXCAVE_WORLD_LANDMARKS_H
#define HEXCAVE_WORLD_LANDMARKS_H

#include "world/layouts.h"

/* `drawings` is indexed by layer, from ALL_LAYERS on. */
struct landmark_sources {
    const struct config *config;
    const struct grid *grid;
    const struct layer_drawings *drawings;
    int layer_count;
};

/* Both accept ALL_LAYERS, for a layer that has no settings of its own. */
struct placement landmarks_start(const struct landmark_sources *sources, int layer);
struct placement landmarks_exit(const struct landmark_sources *sources, int layer);

/* Reports a start or an exit that is given twice, lies outside the ring, or is on the other. */
void landmarks_check(const struct landmark_sources *sources, int layer, struct error *error);

enum { LANDMARKS_TEXT_SIZE = 200 };

/*
 * If `given` names a tile, and wall that was added to the layout has moved its drawing, writes how
 * far and returns true. `layout` may be NULL.
 */
bool landmarks_explain_margin(const struct drawing *layout, const struct assignment *given,
                              char text[LANDMARKS_TEXT_SIZE]);

#endif
