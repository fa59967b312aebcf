/* The pages that are only read: the help behind `?`, the metrics and the notes. */
#ifndef HEXCAVE_EXPLORER_PANELS_HELP_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_HELP_PANEL_H

#include "explorer/commands.h"

/* The help lists the keys of the panel or the mode that it is opened over, and explains the map. */
action open_help;

action open_metrics, open_notes;

#endif
