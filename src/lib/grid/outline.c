#include "grid/outline.h"

#include <stdlib.h>

/* A step across one side of a tile. */
struct crossing {
    int bits;                    /* how far it leads among the bits of a plane */
    int cols, rows;              /* and on the grid */
    const struct crossing *turn; /* the next side clockwise of the same tile */
    const struct crossing *over; /* the side of the neighbour that begins at the same corner */
    uint8_t side;
};

/*
 * Every ring has a side that faces west or, on flat hexes, north. Such sides are easy to find a
 * word at a time, and each ring is traced from the first of them that it has.
 */
struct tracer {
    const struct plane *set;
    struct plane untraced; /* the tiles that have such a side, which is in no ring yet */
    int first_side;
    struct crossing crossings[2][MOST_SIDES]; /* by stagger() */
};

/* Returns 1 for a tile in an odd row of pointy hexes or an odd column of flat ones, or else 0. */
static int stagger(const struct grid *grid, struct tile tile)
{
    return (tile.row & grid->facts->odd_row_shift) | (tile.col & grid->facts->even_col_drop);
}

static void find_crossings(struct tracer *tracer, const struct grid *grid)
{
    int sides = grid->facts->side_count;
    for (int odd = 0; odd < 2; odd++)
        for (int side = 0; side < sides; side++) {
            struct tile from = {2 + odd, 2 + odd}, to = grid_side(grid, from, side);
            int cols = to.col - from.col, rows = to.row - from.row;
            tracer->crossings[odd][side] = (struct crossing){
                rows * tracer->set->stride * PLANE_WORD_BITS + cols,
                cols,
                rows,
                &tracer->crossings[odd][(side + 1) % sides],
                &tracer->crossings[stagger(grid, to)][(side + sides / 2 + 1) % sides],
                (uint8_t)side};
        }
}

static void find_first_sides(struct tracer *tracer, const struct grid *grid)
{
    const struct plane *set = tracer->set;
    enum direction facing = grid_has_direction(grid, WEST) ? WEST : NORTH;
    while (grid->facts->neighbours[tracer->first_side] != facing)
        tracer->first_side++;

    tracer->untraced = plane_make_like(set);
    const uint64_t *words = set->words;
    for (ptrdiff_t i = set->stride; i < (ptrdiff_t)plane_words(set); i++) {
        uint64_t beyond = facing == WEST ? words[i] << 1 | words[i - 1] >> (PLANE_WORD_BITS - 1)
                                         : words[i - set->stride];
        tracer->untraced.words[i] = words[i] & ~beyond;
    }
}

/*
 * Adds the ring that has the first side of `tile`. A side that faces out of the set belongs to the
 * ring, which then turns round the tile's corner. Any other is crossed into the neighbour.
 */
static void trace(struct tracer *tracer, struct tile tile, struct outlines *outlines)
{
    const uint64_t *set = tracer->set->words;
    const struct crossing *first =
        &tracer->crossings[stagger(&outlines->grid, tile)][tracer->first_side];
    const struct crossing *at = first;
    const unsigned first_bit =
        (unsigned)(tile.row * tracer->set->stride * PLANE_WORD_BITS + tile.col);
    unsigned bit = first_bit;
    do {
        unsigned beyond = bit + (unsigned)at->bits;
        if (set[beyond / PLANE_WORD_BITS] >> beyond % PLANE_WORD_BITS & 1) {
            tile = (struct tile){tile.col + at->cols, tile.row + at->rows};
            bit = beyond;
            at = at->over;
            continue;
        }
        tracer->untraced.words[bit / PLANE_WORD_BITS] &=
            ~((uint64_t)(at->side == tracer->first_side) << bit % PLANE_WORD_BITS);
        LIST_ADD(outlines->sides,
                 (struct outline_side){(uint16_t)tile.col, (uint16_t)tile.row, at->side});
        at = at->turn;
    } while (bit != first_bit || at != first);
    LIST_ADD(outlines->ends, (int)outlines->sides.count);
}

static void measure_geometry(struct outlines *outlines)
{
    const struct grid *grid = &outlines->grid;
    struct point near = grid_point(grid, (struct tile){0, 0});
    struct point far = grid_point(grid, (struct tile){2, 2});
    struct vector from = geometry_centre(grid, (struct tile){0, 0});
    struct vector to = geometry_centre(grid, (struct tile){2, 2});
    struct vector unit = {(to.x - from.x) / (far.x - near.x), (to.y - from.y) / (far.y - near.y)};
    outlines->unit = unit;
    outlines->origin = (struct vector){from.x - near.x * unit.x, from.y - near.y * unit.y};
    for (int side = 0; side < grid->facts->side_count; side++)
        outlines->corners[side] = geometry_corner(grid, side);
}

struct outlines outlines_find(const struct grid *grid, const struct plane *set)
{
    struct outlines outlines = {.grid = *grid};
    struct tracer tracer = {.set = set};
    measure_geometry(&outlines);
    find_crossings(&tracer, grid);
    find_first_sides(&tracer, grid);
    PLANE_EACH(&tracer.untraced, tile)
        trace(&tracer, tile, &outlines);
    plane_free(&tracer.untraced);
    return outlines;
}

void outlines_free(struct outlines *outlines)
{
    free(outlines->sides.items);
    free(outlines->ends.items);
    *outlines = (struct outlines){0};
}

int outlines_corners(const struct outlines *outlines, struct ring ring, struct vector *corners)
{
    int count = 0;
    for (int i = 0; i < ring.count; i++) {
        struct outline_side side = ring.sides[i], next = ring.sides[i + 1 < ring.count ? i + 1 : 0];
        struct point point = grid_point(&outlines->grid, outline_tile(side));
        struct vector corner = outlines->corners[side.side];
        corners[count] =
            (struct vector){outlines->origin.x + point.x * outlines->unit.x + corner.x,
                            outlines->origin.y + point.y * outlines->unit.y + corner.y};
        count += next.side != side.side;
    }
    return count;
}
