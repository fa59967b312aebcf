/* A rewrite rule as two small pictures, which the rules panel draws and lets the user paint. */
#ifndef HEXCAVE_EXPLORER_PANELS_REWRITE_SKETCH_H
#define HEXCAVE_EXPLORER_PANELS_REWRITE_SKETCH_H

#include "algorithms/rewrite/rules.h"
#include "tui/canvas.h"

/* The tiles of a drawing of flat hexes take more room once they are laid out in rows. */
enum { SKETCH_SIDE = 2 * LONGEST_RULE_SIDE + 2 };

/* On either shape of hex, its odd rows lie half a tile to the right. */
struct rule_sketch {
    bool hexes;
    struct rect area;                             /* the tiles that it has */
    uint32_t glyphs[2][SKETCH_SIDE][SKETCH_SIDE]; /* by side, row and column; 0 is a gap */
};

/* A tile of FROM, which is side 0, or of TO. */
struct sketch_tile {
    int side;
    struct tile tile;
};

void rule_sketch_make(struct rule_sketch *sketch, const struct rewrite_rule *rule,
                      enum shape shape);

/* Gives the sketch a border of `?`, as far as a rule of the largest size would allow. */
void rule_sketch_widen(struct rule_sketch *sketch);

/*
 * Returns a shared mapping that has `rule`, or else `from` and `to`, for what the sketch shows
 * without any border of `?`.
 */
const struct node *rule_sketch_spell(const struct rule_sketch *sketch);

/* Returns how a glyph of the rules looks. A mistaken one looks like a set. */
struct cell rule_glyph_cell(const struct alphabet *alphabet, uint32_t glyph,
                            const struct canvas *canvas);

/* Returns where a tile is drawn on a canvas of that width, which decides how wide the tiles are. */
struct point rule_sketch_place(const struct rule_sketch *sketch, struct sketch_tile tile,
                               int width);

/* Draws the two pictures and an arrow from row y, and returns the x after them. */
int rule_sketch_draw(const struct rule_sketch *sketch, const struct alphabet *alphabet,
                     const struct canvas *canvas, int y);

#endif
