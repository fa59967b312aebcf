/*
 * A layer as polygons that fit together, one for each tile. Smoothing moves the points that lie on
 * an outline, so rock, shores and the borders of kinds and biomes become curves, and the polygons
 * still fit. The mesh and the vector map are both drawn from a tiling.
 *
 * A point moves only along a short line across its outline, which keeps it among the centres of the
 * tiles that meet there. So no polygon folds over, and no passage closes: a move from centre to
 * centre clears rock and pools by at least TILING_CLEARANCE.
 */
#ifndef HEXCAVE_EXPORT_MESH_TILING_H
#define HEXCAVE_EXPORT_MESH_TILING_H

#include "formats/output.h"
#include "grid/outline.h"

/* In tiles. This is half of a hex's side, and so all that hexes leave even without smoothing. */
#define TILING_CLEARANCE 0.288

enum { TILING_MOST_POINTS = 2 * MOST_SIDES, NO_SIDE = -1 };

/* A corner of a tile, or the middle of a side. */
struct tiling_point {
    struct vector at;
    struct vector into_rock; /* on the outline of rock: how far a wall may lean back from here */
    bool is_corner, on_outline, on_rock;
    int side; /* of the tile, along which its polygon goes on; or NO_SIDE between two rocks */
    int tile_count;
    struct tile tiles[4]; /* those of the grid that meet here */
};

struct tiling {
    const struct grid *grid;
    const struct tile_map *map;
    int smooth;
    struct plane open; /* the tiles that are not rock */
    uint8_t *ground;   /* by slot: the kind, or for a bridge that of the pool beneath it */
    struct tiling_moves *moves;
};

/* Fails if the layers of an output have more than `most` tiles in all. */
bool tiling_check_size(const struct output *output, const char *format, int most,
                       struct error *error);

/* The tiling borrows both arguments. `map` is the layer's own, or a changed copy of it. */
struct tiling tiling_make(const struct layer *layer, const struct tile_map *map, int smooth);
void tiling_free(struct tiling *tiling);

static inline bool tiling_is_rock(const struct tiling *tiling, struct tile tile)
{
    return !grid_contains(tiling->grid, tile) || !plane_get(&tiling->open, tile);
}

static inline bool kind_is_pool(const struct kind_row *kind)
{
    return kind->like == TILE_SHALLOWS || kind->like == TILE_WATER || kind->like == TILE_LAVA ||
           kind->like == TILE_CHASM;
}

/* Returns a new plane of the interior tiles that have a biome. */
struct plane tiling_biome_tiles(const struct layer *layer, enum biome biome);

/* Each returns one point of a side: the corner at which it begins clockwise, or its middle. */
struct vector tiling_corner(const struct tiling *tiling, struct tile tile, int side);
struct vector tiling_middle(const struct tiling *tiling, struct tile tile, int side);

/* Writes the corners and the middles of a tile clockwise, and returns how many there are. */
int tiling_polygon(const struct tiling *tiling, struct tile tile,
                   struct tiling_point points[TILING_MOST_POINTS]);

/* Finds the two ends of the line that a door closes, which are the middles of two of its sides. */
void tiling_door(const struct tiling *tiling, struct tile tile, struct vector ends[2]);

/* Returns the side of a bridge that best gives the direction in which it is crossed. */
int tiling_bridge_side(const struct tiling *tiling, struct tile tile);

/* Returns a number from -1 to 1 that looks random, and depends only on the arguments. */
double tiling_noise(struct vector at, int stream);

/* Returns `from` plus so many times `step`. */
static inline struct vector vector_sum(struct vector from, double times, struct vector step)
{
    return (struct vector){from.x + times * step.x, from.y + times * step.y};
}

/* Returns the point that is a share of the way from `from` to `to`. */
static inline struct vector vector_mix(struct vector from, struct vector to, double share)
{
    return vector_sum(from, share, vector_sum(to, -1, from));
}

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

#endif
