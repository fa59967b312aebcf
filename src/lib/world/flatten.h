/* Rewrites a config in the plain form that files hold. */
#ifndef HEXCAVE_WORLD_FLATTEN_H
#define HEXCAVE_WORLD_FLATTEN_H

#include "world/resolve.h"

/*
 * Returns a config that gives the same world from PRIORITY_PRESET alone: first what holds for all
 * layers, then each layer's differences, both in the order of SETTINGS_EACH(). Defaults are
 * spelled out, except those of algorithms that no layer uses.
 */
struct config flatten(const struct resolved *resolved);

/*
 * Adds to `to`, inside the list of that scope, each value that one entry has of its own on a layer.
 */
void flatten_entry(const struct config *from, int layer, int entry, const struct setting *list,
                   struct config *to, struct scope scope);

/* The same for every entry of the list, without values for algorithms that their stages lack. */
void flatten_entries(const struct config *from, int layer, const struct setting *list,
                     struct config *to, struct scope scope);

#endif
