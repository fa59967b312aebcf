/* The settings panel, beside the map. */
#ifndef HEXCAVE_EXPLORER_PANELS_SETTINGS_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_SETTINGS_PANEL_H

#include "explorer/panels/panel.h"

struct panel *settings_panel_open(const struct editor *editor);

#endif
