/*
 * Builds a terminal description in memory. Curses sends only the colours that a description lists,
 * and few hosts have one that lists true colour, but it accepts a compiled description in
 * $TERMINFO.
 */
#ifndef HEXCAVE_TERM_DESCRIPTION_H
#define HEXCAVE_TERM_DESCRIPTION_H

/*
 * Returns a value for $TERMINFO that describes the terminal which setupterm() last loaded, under
 * `name` and with 256 colours or TRUE_COLOUR. The caller frees it.
 */
char *description_with_colours(const char *name, int colours);

#endif
