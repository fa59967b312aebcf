/* The commands that open a panel, each in that panel's file. command_table.c names them. */
#ifndef HEXCAVE_EXPLORER_PANELS_OPENERS_H
#define HEXCAVE_EXPLORER_PANELS_OPENERS_H

#include "explorer/state.h"

action open_append, open_compare, open_seed_plot, open_sources, open_save;

/* Exports in a format of the table or in screen_format. With NULL, the panel asks which. */
void open_export(struct explorer *explorer, const struct format *format);

/* Returns a panel that saves a table of comma-separated values, and then frees that text. */
struct panel *save_panel_for_table(const struct editor *editor, char *text);

/* Opens the settings where they were left. */
action open_settings;

/* Opens them on one setting. */
void open_setting(struct explorer *explorer, const struct setting *setting);

/* Adds what addition_for() has for the setting, and opens the settings on that. */
void open_addition(struct explorer *explorer, const struct setting *setting);

/* Opens the gallery of the rule of the layer's last automaton. */
action open_rule_gallery;

#endif
