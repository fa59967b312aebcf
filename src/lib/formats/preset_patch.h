/* Saves settings into the text of the preset that they came from, changing as little as it can. */
#pragma once

#include "formats/preset.h"
#include "world/world.h"

enum { NEW_LAYER = -1 };

/* For each layer, the one that it was before layers were moved. If `count` is 0, none has moved. */
struct layer_order {
    int count;
    int from[MAX_LAYERS];
};

/* Returns the layer of the preset that a layer of the world is, or NEW_LAYER. */
static inline int layer_order_origin(const struct layer_order *order, int layer)
{
    return !order->count ? layer : layer < order->count ? order->from[layer] : NEW_LAYER;
}

/* Why the world differs from its preset. */
enum change_cause { CAUSE_DESIGN, CAUSE_SEED, CAUSE_STEPPING };

/* One key that saving adds, rewrites or removes. */
struct preset_change {
    char key[80];
    char *before, *after; /* its values on one line, or NULL where it has none */
    enum change_cause cause;
    bool left_out;     /* the caller sets this to keep the change out of the text */
    bool needs_layers; /* it is for a layer that only the change to `layers` puts there */
    struct config removed, added;
};

struct preset_patch {
    LIST_OF(struct preset_change) changes;
    char *name, *text;
    const struct preset_files *files;
    char *arranged; /* the text with its layers moved, or NULL if none has moved */
    char *seed;
};

/*
 * Lists the changes that make a preset's UTF-8 text give the world's settings. Defaults are not
 * among them. It fails if the text has a mistake, or cannot be made to. `name` is for messages and
 * for finding included files, which `files` reads unless it is NULL. Those are never changed. Call
 * preset_patch_free() afterwards in any case.
 */
bool preset_patch_plan(struct preset_patch *patch, const char *text, const char *name,
                       const struct preset_files *files, const struct world *world,
                       const struct layer_order *order, struct error *error);
void preset_patch_free(struct preset_patch *patch);

/* Whether a change will be written: neither it nor one that it needs is left out. */
bool preset_patch_writes(const struct preset_patch *patch, const struct preset_change *change);

/* Whether the layers have moved, and the text will have them in their new order. */
bool preset_patch_arranges(const struct preset_patch *patch);

/*
 * Returns the text with those changes, for the caller to free. Its comments and order stay. The
 * result is read again, and if it does not mean what it should this returns NULL with an error.
 */
char *preset_patch_write(const struct preset_patch *patch, struct error *error);
