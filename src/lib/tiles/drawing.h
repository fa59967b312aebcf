/*
 * A drawing is some tiles with the things on them, apart from any world: a layout, a vault, a
 * sample, a piece that was selected in the explorer, or a frozen layer. It lies on a grid of its
 * own, inside a ring of wall. Once it is sealed it never changes, so it can be shared.
 *
 * A drawing has two forms of text. Rows are what people draw, with a legend for their own glyphs. A
 * block holds all of a finished layer, and is what `frozen` and saved maps use.
 */
#pragma once

#include "tiles/legend.h"

/* The heights and the biomes of a layer, which do not depend on where its walls are. */
struct scenery {
    struct shared shared;
    uint8_t *relief;   /* by slot: the height that a wall has there, from 1 to `tallest` */
    uint8_t *biomes;   /* by slot */
    int tallest;       /* landscape.height */
    bool raised_floor; /* landscape.floor is noise */
    bool level_pools;  /* all of a pool in such a floor has one height */
};

/* Makes a scenery whose arrays are still to be filled in. */
struct scenery *scenery_make(const struct grid *grid, int tallest, bool raised_floor);

/* A tile whose meaning is picked anew each time that the drawing is used. */
struct gamble {
    struct tile at;
    size_t first, count; /* among the drawing's `options` */
};

struct drawing {
    struct shared shared;
    struct grid grid;
    struct tile_map map; /* its `biomes` is NULL */
    uint64_t tiles_hash; /* leaves out the start and the exit, which `shared.hash` has too */
    struct plane own;    /* the tiles that belong to the drawing; zeroed if they all do */
    struct tile pivot;   /* the tile that it is placed by and turns about, if it has `own` */

    /* The next few come from rows. */
    struct tile margin; /* how far added wall has moved the rows right and down */
    struct tile size;   /* the columns and the rows that were drawn */
    LIST_OF(struct gamble) gambles;
    meaning_list options;
    note_list notes; /* what was not read as the user may have meant it */

    /* A vault has these, for the grid that it was read for. */
    int reach; /* the most moves from the pivot to any of its tiles */
    struct {
        struct point low, high; /* as grid_point() measures, from the pivot */
    } bounds[MOST_SIDES];       /* for each turn */

    /* A finished layer has these. */
    const struct scenery *scenery;
    int islands; /* how many there were before joining */
};

/* These make a drawing to be filled in and sealed: of solid wall, or of a map that it takes. */
struct drawing *drawing_make(const struct grid *grid, const struct catalogue *catalogue);
struct drawing *drawing_of_map(const struct grid *grid, struct tile_map map);
const struct drawing *drawing_seal(struct drawing *drawing);

/* Returns the part of a map on some tiles, with its pivot in their middle. It is not sealed. */
struct drawing *drawing_cut(const struct grid *grid, const struct tile_map *map,
                            const struct plane *tiles);

/* Returns the drawing with a meaning picked for each of its gambles. */
const struct drawing *drawing_roll(const struct drawing *drawing, struct rng rng);

/*
 * Returns a drawing that has no `own` in the middle of a grid that is at least as large, and with
 * the kinds and the biomes of the same names in another catalogue. Each tile keeps its neighbours.
 * Returns NULL, after reporting it at `location`, if that catalogue does not suit the drawing.
 */
const struct drawing *drawing_centre(const struct drawing *drawing, const struct grid *grid,
                                     const struct catalogue *catalogue, struct location location,
                                     struct error *error);

/* Returns how far that moves the tiles of a drawing whose grid is `from`. */
struct tile drawing_centring(const struct grid *from, const struct grid *to);

/* Placing a drawing that has `own` */

/* The drawing is first mirrored from left to right, and then turned clockwise by so many sides. */
struct drawing_pose {
    struct tile at; /* where its pivot goes */
    int turn;
    bool mirrored;
};

/* Returns the tile of a grid that one of the drawing's comes to lie on. It may be off the grid. */
struct tile drawing_locate(const struct drawing *drawing, struct tile tile, const struct grid *grid,
                           struct drawing_pose pose);

/* Whether a vault that is not mirrored lies inside the ring, with `margin` tiles to spare. */
bool drawing_is_inside(const struct drawing *vault, const struct grid *grid,
                       struct drawing_pose pose, int margin);

/* Whether the drawing, which lies inside the ring, covers any tile of a plane. */
bool drawing_covers(const struct drawing *drawing, const struct grid *grid,
                    struct drawing_pose pose, const struct plane *tiles);

/* Rows */

/* Rows as the user gave them. Mistakes are reported from `location`, that of the first glyph. */
struct drawn_rows {
    const char *text;
    const struct node *legend; /* or NULL */
    const struct catalogue *catalogue;
    struct location location;
};

enum { VAULT_MAX_SIDE = 256 };

/*
 * These read rows for a grid of some shape, and return NULL after a mistake. A layout gets a ring
 * of wall only if its own edge is open. A piece always gets one, and its `own` leaves out the tiles
 * outside its outline and those that are drawn as GLYPH_BLANK or `keep`. The caller seals both.
 */
struct drawing *drawing_parse(struct drawn_rows rows, enum shape shape, struct error *error);
struct drawing *drawing_parse_piece(struct drawn_rows rows, enum shape shape, struct error *error);

/*
 * Reads a piece as a vault. Its pivot is its start if it has one, else its exit, else its most
 * central floor. Unless it is `sealed`, all of its floor must have a way in.
 */
const struct drawing *drawing_parse_vault(struct drawn_rows rows, const struct grid *grid,
                                          bool sealed, struct error *error);

/* Returns a new plane of the floor of a vault that has no way in from outside it. */
struct plane drawing_sealed_tiles(const struct drawing *vault);

/*
 * Returns rows that read as the drawing, except that the start, the exit and things then lie on
 * plain floor. *legend becomes the YAML of their legend, or "" if they need none. The caller frees
 * both. Returns NULL if the things have more names than there are glyphs.
 */
char *drawing_format(const struct drawing *drawing, char **legend, struct error *error);

/* Returns rows of only the kinds in the box round a piece, whether they are its own or not. */
char *drawing_format_tiles(const struct drawing *piece);

/* Blocks, which hexcave(5) describes */

/* Writes a drawing that has no `own`. Every line ends with a newline. */
void drawing_write_block(const struct drawing *drawing, struct sink *text);

/*
 * Returns NULL after reporting the first mistake, under the name `key`. The drawing has a catalogue
 * of its own, which knows only the names of any kinds and biomes that are not built in.
 */
const struct drawing *drawing_parse_block(const char *key, const char *text,
                                          struct location location, struct error *error);
