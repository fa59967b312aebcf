/* Keeps a world and its config in step, when either of them has changed. */
#ifndef HEXCAVE_WORLD_REVISE_H
#define HEXCAVE_WORLD_REVISE_H

#include "world/world.h"

/*
 * Gives the world another config. It keeps each layer's changes, and whatever the new settings do
 * not affect. Call world_need() afterwards. If the config fails its check, nothing changes.
 */
bool world_revise(struct world *world, const struct config *config, struct error *error);

/*
 * Returns the world's config, with the generations to which automata were stepped, and the paint
 * on frozen layers, added at PRIORITY_PANEL. Sets *exact if that config alone gives the map as it
 * stands.
 */
struct config world_config(const struct world *world, bool *exact);

/* Returns what flatten() makes of world_config(). */
struct config world_flat_config(const struct world *world);

#endif
