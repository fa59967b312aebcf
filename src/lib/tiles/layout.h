/* A layout is a map that a user has drawn, for the algorithms to start from. */
#ifndef HEXCAVE_TILES_LAYOUT_H
#define HEXCAVE_TILES_LAYOUT_H

#include "tiles/tile_map.h"

/* A layout's map has a ring of wall, and its sides are within the limits of a grid. */
struct layout {
    struct tile_map map;

    /* How far wall that was added to a drawing has moved it right and down; zero if none was. */
    struct tile margin;
};

/* Makes a layout of solid wall. */
struct layout *layout_make(int width, int height);
struct layout *layout_clone(const struct layout *layout);
void layout_free(struct layout *layout);

/*
 * Returns the rows in the usual glyphs, each ending with a newline. Things are written as their own
 * glyphs, which legend_of_things() explains. The caller frees the text.
 */
char *layout_format(const struct layout *layout);

/* Returns a copy in the middle of a grid at least that large. Each tile keeps its neighbours. */
struct layout *layout_centre(const struct layout *layout, const struct grid *grid);

#endif
