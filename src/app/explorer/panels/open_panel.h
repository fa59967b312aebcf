/* The panel that finds, previews and opens presets and saved maps. */
#ifndef HEXCAVE_EXPLORER_PANELS_OPEN_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_OPEN_PANEL_H

#include "explorer/panels/panel.h"

/* `window` means what it does in editor_open(), and must outlive the panel. */
struct panel *open_panel_open(const struct point *window);

#endif
