/* The panel that saves a preset or a map, or exports one. */
#ifndef HEXCAVE_EXPLORER_PANELS_SAVE_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_SAVE_PANEL_H

#include "explorer/panels/panel.h"

struct panel *save_panel_open(void);

#endif
