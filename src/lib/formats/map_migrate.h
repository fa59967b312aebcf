/*
 * Reads the parts of a saved map that formats 1 and 2 hold in other ways than the present one. Each
 * is turned into the present text, so that the usual readers can check it.
 */
#pragma once

#include "world/world.h"

/* Each of these takes one `entry` of the map's `layers`. */

/* Returns the keys that an entry may have in that format. The list ends with NULL. */
const char *const *map_migrate_keys(int version);

/*
 * Moves the work by hand in each entry into the settings of a world that has no layer made.
 * `layers` has an entry for each.
 */
bool map_migrate_settings(const struct node *layers, struct world *world, struct error *error);

/* Returns the drawing that `map` would hold, or NULL after reporting a mistake. */
const struct drawing *map_migrate_map(const struct node *entry, const struct layer *layer,
                                      struct error *error);

/* Returns the present lines for the entry's `things` or `taken`, for the caller to free. */
char *map_migrate_things(const struct node *entry, const char *key, struct error *error);

/* Reads a tile such as [3, 4] inside the ring. A NULL node, or a mistake, gives NO_TILE. */
struct tile map_read_tile(const struct node *node, const struct grid *grid, struct error *error);
