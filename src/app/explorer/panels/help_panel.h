/* The panel behind `?`: a page that explains this map and its metrics, and a page of keys. */
#ifndef HEXCAVE_EXPLORER_PANELS_HELP_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_HELP_PANEL_H

#include "explorer/binding.h"
#include "explorer/panels/panel.h"

/* The panel borrows the table of keys. With `plain`, the legend is that of the plain view. */
struct panel *help_panel_open(const struct binding *bindings, int count, bool plain);

/* Opens a help that has only some keys, with each of their sections in a column. */
struct panel *help_panel_open_keys(const struct binding *bindings, int count);

#endif
