/* The settings panel, beside the map. */
#ifndef HEXCAVE_EXPLORER_PANELS_SETTINGS_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_SETTINGS_PANEL_H

#include "explorer/panels/panel.h"

/* It opens on the layer in view alone if any layer has settings of its own, and otherwise on all.
 */
struct panel *settings_panel_open(const struct editor *editor);

#endif
