/* The panel that asks for a file's name, and saves a preset, a map, an export or a table in it. */
#ifndef HEXCAVE_EXPLORER_PANELS_SAVE_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_SAVE_PANEL_H

#include "explorer/panels/panel.h"
#include "explorer/view_options.h"

/* The view options are for a picture of the screen, and must outlive the panel. */
struct panel *save_panel_open(struct view_options *view_options);

/* Exports in a format of the table or in screen_format. With NULL, the panel asks which. */
struct panel *save_panel_open_export(const struct editor *editor, struct view_options *view_options,
                                     const struct format *format);

/* Saves a table of comma-separated values. The panel frees the text. */
struct panel *save_panel_open_table(const struct editor *editor, char *text);

#endif
