/* A plate is one layer's part of a vector map: the tiles that it shows, and the entries of its key.
 */
#ifndef HEXCAVE_EXPORT_SVG_PLATE_H
#define HEXCAVE_EXPORT_SVG_PLATE_H

#include "world/layer.h"

/* In tiles: the widths of a key's two kinds of column, and where an entry's text begins. */
#define SYMBOL_WIDTH 7.5
#define CHAMBER_WIDTH 13.0
#define INDENT 1.5

/* One entry of a key. */
struct entry {
    enum { SHOWS_LANDMARK, SHOWS_KIND, SHOWS_BIOME, SHOWS_THING, SHOWS_CHAMBER } shows;
    int which;      /* a glyph, a kind, a biome, the index of a thing, or a chamber's number */
    struct tile at; /* where a chamber's number stands on the map */
    char *text;     /* with a newline between its lines */
    int lines;
};

typedef LIST_OF(struct entry) entry_list;

struct plate {
    const struct layer *layer;
    struct tile_map map; /* as much of the layer's as may be shown */
    entry_list symbols, chambers;
};

/* The plate borrows the layer. One for players has no things, secrets or chambers. */
struct plate plate_make(const struct layer *layer, bool for_players);
void plate_free(struct plate *plate);

#endif
