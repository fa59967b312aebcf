/* What the files that write Tiled's formats share. */
#ifndef HEXCAVE_EXPORT_TILED_INSIDE_H
#define HEXCAVE_EXPORT_TILED_INSIDE_H

#include "base/sink.h"
#include "export/common.h"
#include "export/tiled.h"

/*
 * Tiled's two formats hold the same tree under the same names, so the tree is walked once, and
 * markup.c spells it as XML or as JSON.
 */

/* Each name in the plural is a list of what follows it. */
enum tiled_element {
    TILED_MAP,
    TILED_PROPERTIES,
    TILED_PROPERTY,
    TILED_TILESETS,
    TILED_TILESET,
    TILED_IMAGE,
    TILED_TILES,
    TILED_TILE,
    TILED_SHAPES, /* the object layer of a tile */
    TILED_LAYERS,
    TILED_GROUP,
    TILED_TILE_LAYER,
    TILED_DATA,
    TILED_OBJECT_LAYER,
    TILED_OBJECTS,
    TILED_OBJECT,
    TILED_POINT,
};

/* Give it the first three members, and zero the rest. */
struct markup {
    const struct output *output;
    struct sink sink;
    bool json;
    int depth;
    bool open;     /* the innermost element has no child yet, and in JSON no field either */
    bool in_image; /* which is not an object in JSON: its fields are members of the tileset */
};

/*
 * An element's fields come before its children. Between the beginning and the end of TILED_DATA,
 * lines of numbers with commas are written straight to the sink.
 */
void markup_begin(struct markup *markup, enum tiled_element element);
void markup_end(struct markup *markup, enum tiled_element element);

/* Writes fields such as "name=%s x=%d y=0". Only %s gives text, and anything else a number. */
void markup_put(struct markup *markup, const char *fields, ...) PRINTF_LIKE(2, 3);

/* `type` is Tiled's name for it: "string", "int" or "bool". */
void markup_property(struct markup *markup, const char *name, const char *type, const char *value);
void markup_number_property(struct markup *markup, const char *name, int number);

/* Writes an object's `polygon` or `polyline`. */
void markup_points(struct markup *markup, const char *name, const struct point *points, int count);

/* Writes the field `source`, which leads from the output to another file. */
void markup_source(struct markup *markup, const char *path);

/* Writes the fields of the user's tileset. */
void markup_own_tileset(struct markup *markup);

/* The tilesets that hexcave itself draws, in sheet.c */

struct tile_sheet {
    const struct grid *grid;
    const struct catalogue *catalogue;
    struct point size; /* of a cell, in pixels */
    int side;          /* of a hexagon: the length of the two that are upright or level */
    struct point corners[MOST_SIDES]; /* from a cell's centre; each follows its side */
    int columns, rows, tallest;
    bool plain;                        /* it is not the starter set */
    LIST_OF(struct tile_traits) tiles; /* by id; they fill the rows */
};

/*
 * The plain set has a column for each built-in biome. It begins with a row each for wall, floor and
 * tunnel, and a grey tile for each height from 0. Those numbers are documented, and so cannot move.
 * Any other kinds and biomes that the map needs follow.
 */
enum { SHEET_FIRST_HEIGHT = BUILTIN_BIOMES * (TILE_TUNNEL + 1) };
struct tile_sheet tile_sheet_plain(const struct output *output);

/* The starter set has every mask of each wall and pool, for the user to paint over. */
struct tile_sheet tile_sheet_starter(const struct output *output);

void tile_sheet_free(struct tile_sheet *sheet);

/* Choosing one of the user's tiles for each cell of a layer, in tileset.c */

/* One of the tileset's tiles that has the property `kind`. */
struct art {
    int id;
    const struct node *kind, *biome; /* The second may be NULL. */
    int mask, pool;
    double probability;
};

/*
 * Clears the bits of a square's corners that make no difference to its look. A corner counts only
 * between two sides that are like the tile itself, whose own bit would be `set`.
 */
int tileset_reduce_mask(const struct grid *grid, int mask, bool set);

/* Fails if the tileset was made for another shape of grid. */
bool tileset_check_shape(const struct tileset *tileset, const struct grid *grid,
                         struct error *error);

/* The dresser borrows both arguments. */
struct dresser *dresser_make(const struct output *output, const struct layer *layer);
void dresser_free(struct dresser *dresser);

struct dressed_cell {
    int art;    /* its index in the tileset's `arts`, or ABSENT if none will do */
    bool exact; /* the tile that it gets has just the cell's kind and biome */
};

/* Finds the tiles that fit the cells of a row best. */
void dresser_row(struct dresser *dresser, int row, const uint8_t *kinds,
                 struct dressed_cell *cells);

#endif
