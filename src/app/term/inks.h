/* Converts a cell's RGB colours to the colour numbers that a terminal has. */
#pragma once

#include "tui/canvas.h"

struct inks {
    int ink, paper; /* the foreground and the background */
    bool bold;      /* the only way to a bright ink among eight colours */
};

/*
 * `colours` is 8, 16, 256 or TRUE_COLOUR. The 240 fixed colours of the 256 stay exactly themselves.
 * With `text`, a foreground that differs from its background never gets the same number, so that
 * it stays legible. Without, as for pictures of block glyphs, each is simply the nearest colour.
 */
struct inks inks_choose(struct style style, int colours, bool text);
