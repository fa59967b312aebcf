/* A user's own tileset, and the choice of one of its tiles for each cell of a map. */
#ifndef HEXCAVE_EXPORT_TILESET_H
#define HEXCAVE_EXPORT_TILESET_H

#include "formats/output.h"
#include "grid/geometry.h"

enum { TILESET_LONGEST_SIDE = 1024, TILESET_MOST_TILES = 1 << 14, ABSENT = -1 };

/* What a tile's properties say that it shows. Those it lacks are NO_KIND, NO_BIOME or ABSENT. */
struct tile_traits {
    enum tile_kind kind;
    enum biome biome;
    int mask; /* a bit for each neighbour that is wall, as in grid/mask.h */
    int pool; /* likewise for each that is a pool, its shallows or a bridge */
    int height;
    int variant; /* in hexcave's own sets, among tiles that are otherwise alike; 0 is the plainest
                  */
};

/* The cell of a Tiled map, in pixels. */
struct tile_frame {
    struct point size;
    int side; /* of a hexagon: the length of the two that are upright or level */
};

/*
 * Clears the bits of a square's corners that make no difference to its look. A corner counts only
 * between two sides that are like the tile itself, whose own bit would be `set`.
 */
int tileset_reduce_mask(const struct grid *grid, int mask, bool set);

struct tileset {
    struct yaml_tree tree;   /* as import/data.h gives it */
    const char *path;        /* borrowed */
    struct tile_frame frame; /* Its side is ABSENT unless the tileset gives one. */
    bool has_shapes;         /* some of its tiles have collision shapes */
    LIST_OF(struct art) arts;
};

/* One of the tileset's tiles that has the property `kind`. */
struct art {
    int id;
    const struct node *kind, *biome; /* The second may be NULL. */
    int mask, pool;
    double probability;
};

/* Reads a .tsx or a .tsj. Free the tileset even after a failure. */
bool tileset_read(struct tileset *tileset, const char *path, struct error *error);
void tileset_free(struct tileset *tileset);

/* Returns the path of a picture that the tileset names. The caller frees it. */
char *tileset_locate(const struct tileset *tileset, const char *picture);

struct tile_frame tileset_frame(const struct tileset *tileset, const struct grid *grid);

/* Chooses tiles for the cells of a world. */
struct dresser;

/* Returns NULL if the tileset was made for another shape. It borrows the output. */
struct dresser *dresser_make(const struct output *output, struct error *error);
void dresser_free(struct dresser *dresser);

struct dressed_cell {
    enum tile_kind kind;
    enum biome biome;
    int art;    /* its index in the tileset's `arts`, or ABSENT if none will do */
    bool exact; /* the tile that it gets has just that kind and biome */
};

/* Returns the tiles that fit a row's cells best. They are valid until the next call. */
const struct dressed_cell *dresser_row(struct dresser *dresser, const struct layer *layer, int row);

#endif
