/* Chooses which of the host's terminal descriptions to start curses with. */
#ifndef HEXCAVE_TERM_TERMINFO_H
#define HEXCAVE_TERM_TERMINFO_H

#include <stdbool.h>

/*
 * Returns $TERM, or a common substitute if the host does not know that name. Returns NULL if the
 * terminal cannot move its cursor, or if the host describes no substitute either.
 */
const char *terminfo_choose(bool insist_on_colour);

#endif
