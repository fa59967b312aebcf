/* Rewrites a config in the plain form that files hold, or as its difference from another. */
#pragma once

#include "world/resolve.h"

/*
 * Returns a config that gives the same world from PRIORITY_PRESET alone: first what holds for all
 * layers, then each layer's differences, both in the order of SETTINGS_EACH(). Defaults are
 * spelled out, except those of algorithms that no layer uses.
 */
struct config flatten(const struct resolved *resolved);

/* What a range of layers has in common. Its assignments are for the first of them. */
struct layer_group {
    struct interval layers;
    struct config config;
};

typedef LIST_OF(struct layer_group) layer_group_list;

/*
 * Gathers the layers' own values in a flat config into the ranges of a preset's `layers` mapping,
 * where the narrower wins, in the order of their first layers. The last layer is in one at least.
 */
layer_group_list flatten_into_ranges(const struct config *flat);
void layer_groups_free(layer_group_list *groups);

/*
 * Adds to `to`, inside the list of that scope, each value that one entry has of its own on a layer.
 */
void flatten_entry(const struct config *from, int layer, int entry, const struct setting *list,
                   struct config *to, struct scope scope);

/* The same for every entry of the list, without values for algorithms that their stages lack. */
void flatten_entries(const struct config *from, int layer, const struct setting *list,
                     struct config *to, struct scope scope);

/*
 * Returns the assignments, all at `priority`, that give `base` the values that `wanted` has on
 * every layer. Those for all layers come first, and a list comes before its entries' own values.
 * An assignment cannot take a value away, so check the outcome with resolved_matches().
 */
struct config config_difference(const struct config *base, const struct config *wanted,
                                enum priority priority);
