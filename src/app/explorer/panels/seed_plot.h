/* The expressive range of the settings in view: a heat map of many seeds, by two metrics. */
#ifndef HEXCAVE_EXPLORER_PANELS_SEED_PLOT_H
#define HEXCAVE_EXPLORER_PANELS_SEED_PLOT_H

#include "explorer/panels/panel.h"

struct panel *seed_plot_open(const struct editor *editor);

#endif
