/* A panel that shows the layer in view as each algorithm would make it, and lets one be adopted. */
/* The seed in view under every algorithm, side by side. Enter adopts one. */
#ifndef HEXCAVE_EXPLORER_PANELS_COMPARE_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_COMPARE_PANEL_H

#include "explorer/panels/panel.h"

struct panel *compare_panel_open(const struct editor *editor);

#endif
