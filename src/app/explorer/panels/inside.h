/* What every panel is built from. */
#pragma once

#include <ctype.h>

#include "explorer/commands.h"
#include "system/background.h"
#include "system/file.h"
#include "tui/theme.h"

enum { POLL_MS = 25 }; /* between looks at work that goes on in the background */

/* Shows a new panel over any that is open, and returns its own struct, which is zeroed. */
void *panel_open(struct explorer *explorer, const struct panel_type *type);

void panel_reseed(void *panel); /* an action for a key */

/*
 * Has a line typed in the panel's field, which begins as `text`. Enter calls `accept`, and if that
 * returns false the line stays to be corrected. With a NULL `accept`, the typing ends.
 */
void panel_ask(struct panel *panel, const char *text, bool (*accept)(void *panel));

/* Draws the panel's menu on a part of its canvas. */
void panel_draw_list(struct panel *panel, const struct canvas *list, line_drawer *draw);

/* Draws it above some rows of help, and returns those. Their first is a dividing line. */
struct canvas panel_draw_form(struct panel *panel, const struct canvas *inside, int help_rows,
                              line_drawer *draw);

/* Saves a table of comma-separated values, and then frees that text. */
void open_table_export(struct explorer *explorer, char *text);
