/* The panel that adds life or a Wolfram code to a layer as it stands. */
#ifndef HEXCAVE_EXPLORER_PANELS_APPEND_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_APPEND_PANEL_H

#include "explorer/panels/panel.h"

struct panel *append_panel_open(const struct editor *editor);

#endif
