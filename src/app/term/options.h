/* The choices that a command makes about how the terminal is used. */
#ifndef HEXCAVE_TERM_OPTIONS_H
#define HEXCAVE_TERM_OPTIONS_H

#include <stdbool.h>

enum term_colour { TERM_COLOUR_AUTO, TERM_COLOUR_NEVER, TERM_COLOUR_ALWAYS };

struct term_options {
    bool ascii;        /* Send no byte over 127. This overrides `text_in_utf8`. */
    bool text_in_utf8; /* Without a usable locale, show text in UTF-8 rather than as '?'. */
    bool locked;       /* Allow neither suspending nor the mouse, as suits a guest. */
    enum term_colour colour;
};

#endif
