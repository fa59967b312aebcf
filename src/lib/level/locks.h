/* The pass that puts locked doors across the way to the exit, and hides their keys. */
#ifndef HEXCAVE_LEVEL_LOCKS_H
#define HEXCAVE_LEVEL_LOCKS_H

#include "level/pass.h"

/* Returns `locks.count` on a layer. */
int locks_wanted(struct config_view view);

/* Whether a layer has a layout or vaults, in which locks can be drawn. */
bool locks_may_be_drawn(struct config_view view);

#endif
