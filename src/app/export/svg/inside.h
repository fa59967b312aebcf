/* What the files of a vector map share. Positions are in tiles. */
#pragma once

#include "export/tiling.h"

/* What one layer shows, in svg.c */

/* In tiles: the widths of a key's two kinds of column, and where an entry's text begins. */
#define SYMBOL_WIDTH 7.5
#define CHAMBER_WIDTH 13.0
#define INDENT 1.5

/* One entry of a key. */
struct entry {
    enum { SHOWS_MARKER, SHOWS_KIND, SHOWS_BIOME, SHOWS_CHAMBER } shows;
    int which;      /* the index of a marker, a kind, a biome, or a chamber's number */
    struct tile at; /* where a chamber's number stands on the map */
    char *text;     /* its lines, each with a NUL */
    int lines;
};

typedef LIST_OF(struct entry) entry_list;

/* A plate is one layer's part of the page. */
struct plate {
    const struct layer *layer;
    struct tile_map map; /* as much of the layer's as may be shown */
    marker_list markers;
    entry_list symbols, chambers;
};

/* Draws a plate's map, with the top left corner of its grid at the origin. */
bool svg_draw_plan(const struct output *output, const struct plate *plate, FILE *stream,
                   struct error *error);

/* The marks that both a map and its key are drawn with, in plan.c */

#define INK "#211c18"
#define PAPER "#f6f0e2"

enum { INK_UNITS = 100, COLOUR_FLOOR = 0xFFFDF6 }; /* the file has this many units to a tile */

/* Converts a length to the units of the file. */
static inline int ink_units(double length)
{
    enum { ABOVE_ZERO = 1 << 16 }; /* A cast would round a negative length the other way. */
    return (int)(length * INK_UNITS + 0.5 + ABOVE_ZERO) - ABOVE_ZERO;
}

/* Writes an element of text whose middle is level with `at`. */
void ink_text(FILE *stream, struct vector at, const char *text, const char *attributes, ...)
    PRINTF_LIKE(4, 5);

/* Returns the wash that tints the floor of a biome. Plain rock has none. */
colour ink_biome_wash(const struct biome_row *biome);

/* Draws an area of a kind, in the shape of the path that has been defined with that id. */
void ink_area(const struct kind_row *kind, const char *id, FILE *stream);

/* A preset's own kinds bear their glyph on each tile, so that they differ on grey paper too. */
void ink_glyph(const struct catalogue *catalogue, enum tile_kind kind, struct vector at,
               FILE *stream);

void ink_door(const struct kind_row *kind, const struct vector ends[2], FILE *stream);

/* Draws the half of a bridge's tile that leads from its centre to the middle of a side. */
void ink_bridge(struct vector centre, struct vector middle, FILE *stream);

/* Draws anything but a vault. */
void ink_marker(const struct layer *layer, const struct marker *marker, struct vector at,
                FILE *stream);
