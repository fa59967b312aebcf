/* Chooses the terminal description that curses starts with. */
#ifndef HEXCAVE_TERM_TERMINFO_H
#define HEXCAVE_TERM_TERMINFO_H

#include "term/options.h"

/*
 * Returns $TERM, or a common substitute if the host does not know that name. Returns NULL if the
 * terminal cannot move its cursor, or if the host describes no substitute either.
 *
 * If the terminal has other colours than its description says, by `wish` or by the signs in the
 * environment, this also sets $TERMINFO to a copy of the description that has those colours.
 */
const char *terminfo_choose(enum term_colour wish);

#endif
