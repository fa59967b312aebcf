/* The settings panel, which tunes the map while it is shown beside it. */
#ifndef HEXCAVE_EXPLORER_PANELS_SETTINGS_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_SETTINGS_PANEL_H

#include "explorer/panels/panel.h"

/*
 * Opens the panel. Its changes are for the layer in view if any layer has settings of its own, and
 * otherwise for all layers.
 */
struct panel *settings_panel_open(const struct editor *editor);

#endif
