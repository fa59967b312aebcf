/* Reads a layout from rows of glyphs. */
#ifndef HEXCAVE_TILES_LAYOUT_PARSE_H
#define HEXCAVE_TILES_LAYOUT_PARSE_H

#include "tiles/layout.h"
#include "tiles/legend.h"

/*
 * Reads the rows for a grid of that shape, and adds a ring of wall if their own edge is open.
 * `legend` may be NULL. `location` is that of the first character; mistakes are reported from
 * there, as if every row were indented as far. Returns NULL after a mistake.
 */
struct layout *layout_parse(const char *text, enum shape shape, const struct legend *legend,
                            struct location location, struct error *error);

enum { GLYPH_BLANK = '?' };

/*
 * Reads a piece that is to be put into a larger map. It always gets a ring. *drawn becomes a new
 * plane of its own tiles, which are all but those outside its outline and those drawn as
 * GLYPH_BLANK.
 */
struct layout *layout_parse_piece(const char *text, enum shape shape, const struct legend *legend,
                                  struct plane *drawn, struct location location,
                                  struct error *error);

#endif
