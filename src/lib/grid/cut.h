/* Finds the fewest tiles that separate two places: a minimum vertex cut, by augmenting paths. */
#pragma once

#include "grid/plane.h"

enum { CUT_MOST_TILES = 8 };

typedef LIST_OF(struct tile) tile_list;

struct cut_params {
    const struct grid *grid;
    const struct plane *open;     /* the tiles that connect, by their sides */
    const struct plane *cuttable; /* those of them that a cut may have */
    tile_list sources, sinks;     /* each source is open; a sink that is not is passed over */
    int most;                     /* up to CUT_MOST_TILES */
};

/*
 * Fills `tiles` with the smallest cut, in reading order, and returns its size. Of several such cuts
 * it is the one nearest to the sources. Returns 0 if every cut has more than `most` tiles, or if
 * the two places are apart already.
 */
int cut_find(const struct cut_params *params, struct tile tiles[CUT_MOST_TILES]);
