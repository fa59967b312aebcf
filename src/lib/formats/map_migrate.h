/*
 * Brings a saved map of format 1 up to date. It differs from format 2 in one way: in place of
 * `edits` a layer has `drawn`, a line for each tile that was toggled, and not set, by hand.
 */
#ifndef HEXCAVE_FORMATS_MAP_MIGRATE_H
#define HEXCAVE_FORMATS_MAP_MIGRATE_H

#include "world/world.h"
#include "yaml/tree.h"

/*
 * Gives a layer the edits that its `drawn` block amounts to, by replaying the algorithms to find
 * out what each toggle made of its tile. The layers above must have been migrated already.
 */
void map_migrate_drawn(const struct node *drawn, struct world *world, int index,
                       struct error *error);

#endif
