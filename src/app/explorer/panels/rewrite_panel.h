/* A panel that shows the rules of a `rewrite` stage and changes them, while the map follows. */
#ifndef HEXCAVE_EXPLORER_PANELS_REWRITE_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_REWRITE_PANEL_H

#include "explorer/state.h"

/* Opens the rules of a stage of the layer in view, for which changes are made or else for all. */
struct panel *rewrite_panel_open(const struct editor *editor, int stage, bool one_layer);

/* Opens those of the stage in view, or else of the layer's last `rewrite`. */
action open_rules;

#endif
