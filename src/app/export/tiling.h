/*
 * A layer as polygons that fit together, one for each tile. Smoothing moves the points that lie on
 * an outline, so rock, shores and the borders of kinds and biomes become curves, and the polygons
 * still fit. The mesh and the vector map are both drawn from a tiling.
 *
 * A point moves only along a short line across its outline, which keeps it among the centres of the
 * tiles that meet there. So no polygon folds over, and no passage closes: a move from centre to
 * centre clears rock and pools by at least TILING_CLEARANCE.
 */
#pragma once

#include "export/inside.h"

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
    const struct tile *tiles; /* the ways to those that meet here, which may be off the grid */
};

struct tiling {
    const struct layer *layer;
    const struct grid *grid;
    const struct tile_map *map;
    int smooth;
    struct vector origin, unit; /* which turn a grid_point() into a position */
    struct plane open;          /* the tiles that are not rock */
    uint8_t *ground;            /* by slot: the kind, or for a bridge that of the pool beneath it */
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

/* Is geometry_centre(), but quicker. */
static inline struct vector tiling_centre(const struct tiling *tiling, struct tile tile)
{
    struct point point = grid_point(tiling->grid, tile);
    return (struct vector){tiling->origin.x + point.x * tiling->unit.x,
                           tiling->origin.y + point.y * tiling->unit.y};
}

/* Returns a new plane of the interior tiles that have a biome. */
struct plane tiling_biome_tiles(const struct layer *layer, enum biome biome);

/* One side of a tile, on an outline that has the tile on its right. */
struct outline_side {
    struct tile tile;
    int side;
    int turn;   /* how far the outline has turned right to come onto it: -1, 0 or 1 sides */
    bool sharp; /* two long, straight walls meet there */
    bool last;  /* it closes its ring */
};

/* Visits the rings round a set, side by side. Unlike grid/outline.h it keeps none in memory. */
void tiling_trace(const struct grid *grid, const struct plane *set,
                  void (*visit)(void *context, struct outline_side side), void *context);

/* Returns where a point of a tile lies. Side N begins at point 2N, and has 2N + 1 in its middle. */
struct vector tiling_position(const struct tiling *tiling, struct tile tile, int point);

/* Writes the corners and the middles of a tile clockwise, and returns how many there are. */
int tiling_polygon(const struct tiling *tiling, struct tile tile,
                   struct tiling_point points[TILING_MOST_POINTS]);

/* Finds the two ends of the line that a door closes, which are the middles of two of its sides. */
void tiling_door(const struct tiling *tiling, struct tile tile, struct vector ends[2]);

/* Returns the side of a bridge that best gives the direction in which it is crossed. */
int tiling_bridge_side(const struct tiling *tiling, struct tile tile);

/* Returns two numbers from -1 to 1 that look random, and depend only on the arguments. */
static inline struct vector tiling_noise(struct vector at, int stream)
{
    uint64_t place = (uint64_t)(uint32_t)(int)(at.x * 509) << 32 | (uint32_t)(int)(at.y * 509);
    uint64_t bits = rng_next(&(struct rng){place + ((uint64_t)stream << 56)});
    return (struct vector){(uint16_t)bits / 32768.0 - 1, (uint16_t)(bits >> 16) / 32768.0 - 1};
}
