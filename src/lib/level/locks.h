/* The pass that puts locked doors across the way to the exit, and hides their keys. */
#ifndef HEXCAVE_LEVEL_LOCKS_H
#define HEXCAVE_LEVEL_LOCKS_H

#include "level/pass.h"

/* Returns the most locks that the pass may add to a layer, on the way and beside it. */
int locks_wanted(struct config_view view);

/* Whether a layer has a layout, vaults or a plan, which can bring locks of their own. */
bool locks_may_be_drawn(struct config_view view);

/* Adds each lock and gate of the level's graph whose door and key have both been carved. */
void locks_fit_planned(struct level *level);

#endif
