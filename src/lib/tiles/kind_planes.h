/*
 * Stores which tiles have a kind other than wall and floor, with one plane for each bit of the
 * kind's number. A cave with only tunnels needs one plane, and no map needs more than seven. Tile
 * maps and the algorithms' state each tell wall from floor by a plane of their own.
 */
#ifndef HEXCAVE_TILES_KIND_PLANES_H
#define HEXCAVE_TILES_KIND_PLANES_H

#include "grid/plane.h"
#include "tiles/catalogue.h"

enum { KIND_BITS = 7 };

/* A zeroed struct has no such tile. */
struct kind_planes {
    struct plane bits[KIND_BITS]; /* each is zeroed until a kind needs it */
    uint64_t used[2];             /* a bit for each kind that any tile has ever been given */
};

/* Runs a statement for each kind other than wall and floor that may be on some tile. */
#define KIND_PLANES_EACH(planes, name)                                                   \
    for (enum tile_kind(name) = kind_planes_next(planes, TILE_FLOOR); (name) != NO_KIND; \
         (name) = kind_planes_next(planes, name))

enum tile_kind kind_planes_next(const struct kind_planes *planes, enum tile_kind after);

struct kind_planes kind_planes_clone(const struct kind_planes *planes);
void kind_planes_free(struct kind_planes *planes);

/* Returns the kind of a tile, or TILE_WALL if it is either wall or floor. */
static inline enum tile_kind kind_planes_get(const struct kind_planes *planes, struct tile tile)
{
    unsigned kind = 0;
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words)
            kind |= (unsigned)plane_get(&planes->bits[bit], tile) << bit;
    return (enum tile_kind)kind;
}

/* Writes the kinds of a row into an array, and leaves it alone where there is wall or floor. */
void kind_planes_get_row(const struct kind_planes *planes, int row, uint8_t *kinds);

/* Sets or clears, in `tiles`, each tile that has a kind, which is not wall or floor. */
void kind_planes_mark(const struct kind_planes *planes, enum tile_kind kind, struct plane *tiles,
                      bool value);

/* Makes the planes that a kind needs, of the size of `model`. Call it before the two below. */
void kind_planes_reserve(struct kind_planes *planes, enum tile_kind kind,
                         const struct plane *model);

/* These give a kind, which may be wall or floor, to some columns of a row or to a plane's tiles. */
void kind_planes_put_span(struct kind_planes *planes, int row, int first, int last,
                          enum tile_kind kind);
void kind_planes_put(struct kind_planes *planes, const struct plane *tiles, enum tile_kind kind);

#endif
