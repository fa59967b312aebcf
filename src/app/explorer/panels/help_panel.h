/* The panel that lists the keys. */
#ifndef HEXCAVE_EXPLORER_PANELS_HELP_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_HELP_PANEL_H

#include "explorer/panels/panel.h"

struct panel *help_panel_open(void);

#endif
