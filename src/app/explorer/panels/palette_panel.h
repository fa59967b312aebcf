/* The palette behind `:`, in which every command is found by typing part of its name. */
#ifndef HEXCAVE_EXPLORER_PANELS_PALETTE_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_PALETTE_PANEL_H

#include "explorer/commands.h"

action open_palette;

#endif
