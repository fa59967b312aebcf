/* The panel that saves a preset or a map, or exports one. */
#ifndef HEXCAVE_EXPLORER_PANELS_SAVE_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_SAVE_PANEL_H

#include "explorer/panels/panel.h"
#include "explorer/view_options.h"

/* The view options are for a picture of the screen, and must outlive the panel. */
struct panel *save_panel_open(struct view_options *view_options);

#endif
