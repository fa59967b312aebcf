/* A panel in which the drawing of a `sample` stage is painted, while the map beside it follows. */
#ifndef HEXCAVE_EXPLORER_PANELS_SWATCH_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_SWATCH_PANEL_H

#include "explorer/panels/panel.h"

/*
 * Opens the drawing of one stage of the layer in view, which must be a `sample`. Changes are made
 * for `layer`, which is that layer or ALL_LAYERS.
 */
struct panel *swatch_panel_open(const struct editor *editor, int stage, int layer);

#endif
