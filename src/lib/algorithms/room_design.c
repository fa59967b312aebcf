#include "algorithms/room_design.h"

const char *const room_shape_names[] = {"mixed",    "hexagon", "box",   "blob",
                                        "pillared", "ring",    "cross", NULL};

enum { LEAST_ORNATE = 5 }; /* tiles across a room with pillars, a core or arms */

static bool is_ornate(enum room_shape shape)
{
    return shape >= ROOM_PILLARED;
}

/* Boxes suit squares, and hexagons suit hexes. */
static enum room_shape native_shape(const struct grid *grid)
{
    return grid->shape == SHAPE_SQUARE ? ROOM_BOX : ROOM_HEXAGON;
}

static enum room_shape pick_shape(const struct grid *grid, int size, struct rng *rng)
{
    enum room_shape native = native_shape(grid);
    enum room_shape mixture[] = {native,        native,    native,    native,
                                 ROOM_HEXAGON,  ROOM_BOX,  ROOM_BLOB, ROOM_PILLARED,
                                 ROOM_PILLARED, ROOM_RING, ROOM_CROSS};
    enum room_shape shape = mixture[rng_below(rng, COUNT_OF(mixture))];
    return is_ornate(shape) && size < LEAST_ORNATE ? native : shape;
}

struct room_design room_design_pick(const struct grid *grid, enum room_shape shape, int size,
                                    struct rng *rng)
{
    struct room_design design = {.shape =
                                     shape == ROOM_MIXED ? pick_shape(grid, size, rng) : shape};
    int least = MAX(size * 2 / 3, SMALLEST_ROOM);
    design.length = rng_between(rng, least, size * 3 / 2);
    design.breadth = rng_between(rng, least, MIN(size, design.length));
    if (is_ornate(design.shape)) { /* Odd sides give it a middle to be symmetric about. */
        design.breadth = MAX(size - 1, LEAST_ORNATE) | 1;
        design.length = MAX(design.length | 1, design.breadth);
    }

    /* Each disc of a blob is centred within the one before, so that they are all connected. */
    struct tile centre = {0, 0};
    for (int i = 0; design.shape == ROOM_BLOB && i < BLOB_DISCS; i++) {
        int diameter = rng_between(rng, MAX(size / 2, 2), MAX(size * 3 / 4, 3));
        design.discs[i].centre = centre;
        design.discs[i].separation = diameter * diameter;
        int side = rng_below(rng, grid->facts->side_count);
        for (int step = 0; step < diameter / 2; step++)
            centre = grid_side(grid, centre, side);
        design.length = 4 * size;
    }
    return design;
}

void room_design_shrink(const struct grid *grid, struct room_design *design, int length,
                        int breadth)
{
    design->length = MIN(design->length, length);
    design->breadth = MIN(design->breadth, MIN(breadth, design->length));
    if (design->shape == ROOM_BLOB || (is_ornate(design->shape) && design->breadth < LEAST_ORNATE))
        design->shape = native_shape(grid);
    if (is_ornate(design->shape)) {
        design->length = (design->length - 1) | 1;
        design->breadth = (design->breadth - 1) | 1;
    }
}

/* A tile of a room whose centre is tile 0, 0. */
struct spot {
    struct tile tile;
    int halves; /* half tiles along the room */
    int line;   /* tiles across it */
};

static bool in_box(struct spot spot, int length, int breadth)
{
    return spot.halves >= -length && spot.halves < length && spot.line >= -(breadth / 2) &&
           spot.line <= (breadth - 1) / 2;
}

static bool in_hexagon(const struct grid *grid, struct spot spot, int length, int breadth)
{
    int taper = grid->shape == SHAPE_SQUARE ? MAX(2 * abs(spot.line) - 1, 0) : abs(spot.line);
    return abs(spot.line) <= breadth / 2 &&
           abs(spot.halves) + taper <= length / 2 * 2 + (grid->shape == SHAPE_SQUARE);
}

/* Whether a spot is in the native shape of a design's size, and `inset` tiles from its walls. */
static bool in_hall(const struct grid *grid, const struct room_design *design, struct spot spot,
                    int inset)
{
    int length = design->length - 2 * inset, breadth = design->breadth - 2 * inset;
    return grid->shape == SHAPE_SQUARE ? in_box(spot, length, breadth)
                                       : in_hexagon(grid, spot, length, breadth);
}

/* Pillars stand on a lattice that leaves a way round each of them. */
static bool is_pillar(const struct grid *grid, const struct room_design *design, struct spot spot)
{
    struct point cell = lattice_cell(grid, spot.tile);
    if (!in_hall(grid, design, spot, 1))
        return false;
    if (grid->shape == SHAPE_SQUARE)
        return abs(spot.line) == design->breadth / 2 - 1 && (cell.x + design->length / 2) % 2;
    return (cell.x + cell.y) % 3 == 0 && (cell.x || cell.y || design->breadth == LEAST_ORNATE);
}

static bool has_spot(const struct grid *grid, const struct room_design *design, struct spot spot)
{
    int arm = design->breadth / 3 | 1;
    switch (design->shape) {
    case ROOM_BOX:
        return in_box(spot, design->length, design->breadth);
    case ROOM_PILLARED:
        return in_hall(grid, design, spot, 0) && !is_pillar(grid, design, spot);
    case ROOM_RING:
        return in_hall(grid, design, spot, 0) &&
               !in_hall(grid, design, spot, design->breadth > LEAST_ORNATE ? 2 : 1);
    case ROOM_CROSS:
        return in_box(spot, design->length, MAX(arm, 3)) ||
               in_box(spot, MAX(arm, 3), design->breadth);
    case ROOM_BLOB:
        for (int i = 0; i < BLOB_DISCS; i++)
            if (grid_separation(grid, design->discs[i].centre, spot.tile) <=
                design->discs[i].separation)
                return true;
        return false;
    default:
        return in_hexagon(grid, spot, design->length, design->breadth);
    }
}

offset_list room_design_tiles(const struct grid *grid, const struct room_design *design)
{
    offset_list tiles = {0};
    struct point centre = grid_point(grid, (struct tile){0, 0});
    bool flat = grid->shape == SHAPE_FLAT;
    int along = design->length / 2 + 1,
        across = design->shape == ROOM_BLOB ? along : design->breadth / 2;
    int rows = flat ? along : across, cols = flat ? across : along;
    LIST_RESERVE(tiles, (size_t)(design->length * design->breadth));
    for (struct tile tile = {0, -rows}; tile.row <= rows; tile.row++) {
        for (tile.col = -cols; tile.col <= cols; tile.col++) {
            struct point offset = point_sum(grid_point(grid, tile), -1, centre);
            struct spot spot = {tile, flat ? offset.y : offset.x, flat ? tile.col : tile.row};
            if (has_spot(grid, design, spot))
                LIST_ADD(tiles, offset);
        }
    }
    return tiles;
}

bool room_design_has_centre(const struct grid *grid, const struct room_design *design)
{
    return has_spot(grid, design, (struct spot){{0, 0}, 0, 0});
}
