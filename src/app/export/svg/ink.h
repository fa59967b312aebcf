/* The marks that both a map and its key are drawn with. Positions are in tiles. */
#ifndef HEXCAVE_EXPORT_SVG_INK_H
#define HEXCAVE_EXPORT_SVG_INK_H

#include "base/sink.h"
#include "export/mesh/tiling.h"

#define INK "#211c18"
#define PAPER "#f6f0e2"

enum { INK_UNITS = 100, COLOUR_FLOOR = 0xFFFDF6 }; /* the file has this many units to a tile */

/* Writes the data of a path in short, relative steps. Make one of a sink, with the rest zeroed. */
struct pen {
    struct sink *sink;
    struct point at, ring_start;
};

void pen_move(struct pen *pen, struct vector to);
void pen_line(struct pen *pen, struct vector to); /* after a move or another line */
void pen_close(struct pen *pen);

/* Converts a length to the units of the file. */
int ink_units(double length);

/* Writes an element of text whose middle is level with `at`. */
void ink_text(struct vector at, const char *attributes, const char *text, struct sink *sink);

/* Returns the wash that tints the floor of a biome. Plain rock has none. */
colour ink_biome_wash(const struct biome_row *biome);

/* Whether a kind is drawn as an area. Plain rock, floor, tunnels, doors and bridges are not. */
bool ink_is_area(const struct catalogue *catalogue, enum tile_kind kind);

/* Draws an area of a kind, in the shape of the path that has been defined with that id. */
void ink_area(const struct kind_row *kind, const char *id, struct sink *sink);

/* A preset's own kinds bear their glyph on each tile, so that they differ on grey paper too. */
void ink_glyph(const struct catalogue *catalogue, enum tile_kind kind, struct vector at,
               struct sink *sink);

void ink_door(const struct kind_row *kind, const struct vector ends[2], struct sink *sink);

/* Draws the half of a bridge's tile that leads from its centre to the middle of a side. */
void ink_bridge(struct vector centre, struct vector middle, struct sink *sink);

/* Draws the start, the exit or the treasure, as its glyph says. */
void ink_landmark(char glyph, struct vector at, struct sink *sink);

void ink_thing(const struct thing *thing, bool is_lever, struct vector at, struct sink *sink);

#endif
