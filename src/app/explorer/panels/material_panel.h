/* The panel in which the material to paint with is chosen: a kind of tile, a thing or a biome. */
#ifndef HEXCAVE_EXPLORER_PANELS_MATERIAL_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_MATERIAL_PANEL_H

#include "explorer/painter.h"
#include "explorer/panels/panel.h"

/* The painter must outlive the panel. */
struct panel *material_panel_open(const struct editor *editor, struct painter *painter);

#endif
