/* A drawn map for the algorithms to start from. */
#ifndef HEXCAVE_TILES_LAYOUT_H
#define HEXCAVE_TILES_LAYOUT_H

#include "base/error.h"
#include "grid/plane.h"

/* It has a ring of wall like any grid, and sides within a grid's limits. */
struct layout {
    struct plane floor, tunnel; /* tunnels are floor too */
    struct tile start, exit;    /* or NO_TILE */
    bool low;                   /* drawn as shifted rows, and moved down one by an added ring */
};

/* All wall. */
struct layout *layout_make(int width, int height);
struct layout *layout_clone(const struct layout *layout);
void layout_free(struct layout *layout);

/*
 * Reads rows of # . , < > and adds a ring of wall if theirs is open. `place` is that of the first
 * character; mistakes are reported from there, as if every row were indented as far.
 */
struct layout *layout_parse(const char *text, struct location location, struct error *error);

/* The rows, each ending with a newline. The caller frees it. */
char *layout_format(const struct layout *layout);

/* The size of the smallest grid of that shape that holds it. */
void layout_size(const struct layout *layout, enum shape shape, int *width, int *height);

/* Where one of its tiles lies when it is in the middle of a grid at least that large. */
struct tile layout_place(const struct layout *layout, const struct grid *grid, struct tile tile);

/* A copy moved there. Each tile keeps its neighbours. */
struct layout *layout_centre(const struct layout *layout, const struct grid *grid);

#endif
