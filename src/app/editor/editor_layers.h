/*
 * The editor's changes to the list of layers. Each acts on the layer in view, is one undo, and
 * takes the view to the layer that it has added or moved. A layer takes its settings and its random
 * streams along, so its cave changes only where that depends on the exit above it.
 */
#ifndef HEXCAVE_EDITOR_EDITOR_LAYERS_H
#define HEXCAVE_EDITOR_EDITOR_LAYERS_H

#include "editor/editor.h"
#include "formats/preset_patch.h"

/* Adds a layer below, which has only the settings that all layers share. */
bool editor_add_layer(struct editor *editor);
bool editor_duplicate_layer(struct editor *editor);
bool editor_delete_layer(struct editor *editor);

/* Swaps the layer with the one above it if `way` is -1, or with the one below it if `way` is 1. */
bool editor_move_layer(struct editor *editor, int way);

/* Opens one layer with no settings but the defaults. `window` is as for editor_open(). */
bool editor_new_level(struct editor *editor, const struct point *window);

/* Moves each layer's own values to where the order puts that layer, and renumbers sets of layers.
 */
void config_arrange_layers(struct config *config, const struct layer_order *order);

#endif
