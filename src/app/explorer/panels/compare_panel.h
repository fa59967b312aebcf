/*
 * A panel that shows the layer in view as each algorithm would make it, with that algorithm's
 * metrics over many seeds, and lets one be adopted.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_COMPARE_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_COMPARE_PANEL_H

#include "explorer/panels/panel.h"

struct panel *compare_panel_open(const struct editor *editor);

#endif
