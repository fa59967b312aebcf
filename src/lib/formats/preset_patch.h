/* Saves settings into the text of the preset that they came from, changing as little as it can. */
#ifndef HEXCAVE_FORMATS_PRESET_PATCH_H
#define HEXCAVE_FORMATS_PRESET_PATCH_H

#include "world/world.h"

enum { NEW_LAYER = -1 };

/* For each layer, the one that it was before layers were moved. If `count` is 0, none has moved. */
struct layer_order {
    int count;
    int from[MAX_LAYERS];
};

/*
 * Returns the UTF-8 text of a preset with those values rewritten, added or removed in which the
 * world's settings differ from it. The caller frees it. Comments and order stay, and neither
 * defaults nor a seed that was picked at random are added.
 *
 * The result is read again and compared with the world. If it differs, or if the text has a
 * mistake, this returns NULL with an error. `name` is for messages.
 */
char *preset_patch(const char *text, const char *name, const struct world *world,
                   struct error *error);

#endif
