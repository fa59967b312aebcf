/*
 * A frozen layer has the setting `frozen`, and is that snapshot whatever its other settings say. It
 * runs no algorithm, pass or `require`. Its other settings and its changes are kept, so that taking
 * the setting away gives back what they make.
 */
#ifndef HEXCAVE_WORLD_FROZEN_H
#define HEXCAVE_WORLD_FROZEN_H

#include "world/layer.h"

static inline bool layer_is_frozen(const struct layer *layer)
{
    return layer->settings->frozen != NULL;
}

/* Freezes a made layer as it now stands, at PRIORITY_PANEL. It may be frozen already. */
void frozen_set(struct config *config, const struct layer *layer);

/* If a layer is frozen and has been painted since, freezes it again with that paint in it. */
void frozen_keep_paint(struct config *config, const struct layer *layer);

/* Thaws a layer, or ALL_LAYERS, whichever priority gave the snapshot. */
void frozen_unset(struct config *config, int layer);

#endif
