/* A cell's RGB colours as the colour numbers that a terminal has. */
#ifndef HEXCAVE_TERM_INKS_H
#define HEXCAVE_TERM_INKS_H

#include <stdbool.h>

#include "tui/canvas.h"

enum { INKS_DIRECT = 1 << 24 };

struct inks {
    int ink, paper;
    bool bold; /* the only way to a bright ink among eight colours */
};

/*
 * `colours` is 8, 16, 256 or INKS_DIRECT. The 240 fixed colours of the 256 stay exactly themselves.
 * In `text`, an ink that differs from its paper is kept apart from it; in a picture made of block
 * glyphs, each is simply the nearest there is.
 */
struct inks inks_choose(struct style style, int colours, bool text);

#endif
