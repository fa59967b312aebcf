/* A panel in which the drawing of a `sample` stage is painted, while the map beside it follows. */
#ifndef HEXCAVE_EXPLORER_PANELS_SWATCH_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_SWATCH_PANEL_H

#include "explorer/panels/tuning.h"

/* Opens the drawing of a `sample.layout` row. It borrows `tuning`, to make its changes. */
struct panel *swatch_panel_open(const struct editor *editor, struct tuning *tuning,
                                struct settings_row row);

#endif
