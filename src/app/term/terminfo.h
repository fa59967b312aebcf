/* Which of the host's terminal descriptions to start curses with. */
#ifndef HEXCAVE_TERM_TERMINFO_H
#define HEXCAVE_TERM_TERMINFO_H

#include <stdbool.h>

/* $TERM or a stand-in for it. NULL if the terminal cannot move its cursor, or none is described. */
const char *terminfo_choose(bool insist_on_colour);

#endif
