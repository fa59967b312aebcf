/* The commands that open a panel. commands.c gives them their names and keys. */
#ifndef HEXCAVE_EXPLORER_PANELS_OPENERS_H
#define HEXCAVE_EXPLORER_PANELS_OPENERS_H

#include "explorer/state.h"

action open_append, open_settings, open_compare, open_seed_plot, open_sources, open_save;

#endif
