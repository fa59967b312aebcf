/* The commands that open a panel. commands.c gives them their names and keys. */
#ifndef HEXCAVE_EXPLORER_PANELS_OPENERS_H
#define HEXCAVE_EXPLORER_PANELS_OPENERS_H

#include "explorer/state.h"

action open_append, open_settings, open_compare, open_seed_plot, open_sources, open_save;

/* Exports in a format of the table or in screen_format. With NULL, the panel asks which. */
void open_export(struct explorer *explorer, const struct format *format);

#endif
