/* The choices that a command makes about how the terminal is used. */
#ifndef HEXCAVE_TERM_OPTIONS_H
#define HEXCAVE_TERM_OPTIONS_H

#include <stdbool.h>

/* The last two override what the terminal is thought to have. */
enum term_colour {
    TERM_COLOUR_AUTO,
    TERM_COLOUR_NEVER,
    TERM_COLOUR_ALWAYS,
    TERM_COLOUR_256,
    TERM_COLOUR_TRUE,
};

struct term_options {
    bool ascii;        /* Send no byte over 127. This overrides `text_in_utf8`. */
    bool text_in_utf8; /* Without a usable locale, show text in UTF-8 rather than as '?'. */
    bool locked;       /* Allow neither suspending nor the mouse, as suits a guest. */
    enum term_colour colour;
};

#endif
