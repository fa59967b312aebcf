#include "grid/outline.h"

/* One side of a tile. Tiles are named by their bits in a plane, where a step is an addition. */
struct side {
    int across;                /* the step to the neighbour across this side */
    int along;                 /* the step to the neighbour across the next side clockwise */
    struct tile along_on_grid; /* the same, in columns and rows */
    struct tile left_on_grid;  /* the step to the tile on which a left turn goes on */
    int left;                  /* the same in bits */
    uint16_t number;
    const struct side *after[2]; /* the side on which a right turn, or a left one, goes on */
};

/*
 * Every ring has an edge that faces north or, on pointy hexes, west. Such edges are easy to find a
 * word at a time, and each ring is traced from the first of them that it has.
 */
struct tracer {
    const struct plane *set;
    struct plane untraced; /* the tiles where such an edge begins that is in no ring yet */
    int first_side;
    struct side sides[2][MOST_SIDES]; /* by stagger_of() */
};

/* Returns 1 for a tile in an odd row of pointy hexes or an odd column of flat ones, or else 0. */
static int stagger_of(const struct grid *grid, struct tile tile)
{
    return (tile.row & grid->facts->odd_row_shift) | (tile.col & grid->facts->even_col_drop);
}

static int bit_of(const struct plane *plane, struct tile tile)
{
    return tile.row * plane->stride * PLANE_WORD_BITS + tile.col;
}

static inline bool is_set(const uint64_t *words, int bit)
{
    return words[(unsigned)bit / PLANE_WORD_BITS] >> (unsigned)bit % PLANE_WORD_BITS & 1;
}

static void find_sides(struct tracer *tracer, const struct grid *grid)
{
    const struct plane *set = tracer->set;
    int count = grid->facts->side_count;
    for (int odd = 0; odd < 2; odd++)
        for (int i = 0; i < count; i++) {
            struct tile tile = {2 + odd, 2 + odd}, along = grid_side(grid, tile, (i + 1) % count);
            struct tile left = grid->shape == SHAPE_SQUARE ? grid_side(grid, along, i) : along;
            tracer->sides[odd][i] = (struct side){
                .across = bit_of(set, grid_side(grid, tile, i)) - bit_of(set, tile),
                .along = bit_of(set, along) - bit_of(set, tile),
                .along_on_grid = {along.col - tile.col, along.row - tile.row},
                .left_on_grid = {left.col - tile.col, left.row - tile.row},
                .left = bit_of(set, left) - bit_of(set, tile),
                .number = (uint16_t)i,
                .after = {&tracer->sides[odd][(i + 1) % count],
                          &tracer->sides[stagger_of(grid, left)][(i + count - 1) % count]},
            };
        }
}

/* Finds the first edges, and returns about how many edges there are in all. */
static size_t find_first_edges(struct tracer *tracer, const struct grid *grid)
{
    const struct plane *set = tracer->set;
    enum direction facing = grid_has_direction(grid, NORTH) ? NORTH : WEST;
    while (grid->facts->neighbours[tracer->first_side] != facing)
        tracer->first_side++;

    tracer->untraced = plane_make_like(set);
    const uint64_t *words = set->words;
    uint64_t before = 0;
    for (ptrdiff_t i = set->stride; i < (ptrdiff_t)plane_words(set); i++) {
        uint64_t beyond = facing == NORTH ? words[i - set->stride]
                                          : words[i] << 1 | words[i - 1] >> (PLANE_WORD_BITS - 1);
        uint64_t sides = words[i] & ~beyond;
        uint64_t continued = sides << 1 | before >> (PLANE_WORD_BITS - 1);
        tracer->untraced.words[i] = grid->shape == SHAPE_SQUARE ? sides & ~continued : sides;
        before = sides;
    }
    return (size_t)plane_count(&tracer->untraced) * (size_t)grid->facts->side_count;
}

/*
 * Adds the ring whose first edge begins on `tile`. At the end of an edge the ring turns left if the
 * tile ahead is in the set, and otherwise right, round the corner of its own tile.
 */
static void trace(struct tracer *tracer, struct tile tile, struct outlines *outlines)
{
    const uint64_t *set = tracer->set->words;
    uint64_t *untraced = tracer->untraced.words;
    const bool square = outlines->grid.shape == SHAPE_SQUARE;
    const struct side *first =
        &tracer->sides[stagger_of(&outlines->grid, tile)][tracer->first_side];
    const struct side *side = first;
    const int first_bit = bit_of(tracer->set, tile);
    int bit = first_bit;
    do {
        untraced[(unsigned)bit / PLANE_WORD_BITS] &=
            ~((uint64_t)(side->number == first->number) << (unsigned)bit % PLANE_WORD_BITS);
        /* The edge goes on while the tile ahead is in the set and the one to its left is not. */
        int more = 0;
        while (square && is_set(set, bit + side->along) > is_set(set, bit + side->left)) {
            bit += side->along;
            more++;
        }
        LIST_ADD(outlines->edges, (struct outline_edge){(uint16_t)tile.col, (uint16_t)tile.row,
                                                        side->number, (uint16_t)(1 + more)});
        int left = is_set(set, bit + side->along);
        tile.col += more * side->along_on_grid.col + left * side->left_on_grid.col;
        tile.row += more * side->along_on_grid.row + left * side->left_on_grid.row;
        bit += side->left & -left;
        side = side->after[left];
    } while (bit != first_bit || side != first);
    LIST_ADD(outlines->ends, (int)outlines->edges.count);
}

struct outlines outlines_find(const struct grid *grid, const struct plane *set)
{
    struct outlines outlines = {.grid = *grid, geometry_half_tile(grid), geometry_unit(grid)};
    struct tracer tracer = {.set = set};
    for (int side = 0; side < grid->facts->side_count; side++)
        outlines.corners[(side + 1) % grid->facts->side_count] = geometry_corner(grid, side);
    find_sides(&tracer, grid);
    size_t expected = find_first_edges(&tracer, grid);
    LIST_RESERVE(outlines.edges, expected);
    PLANE_EACH(&tracer.untraced, tile)
        trace(&tracer, tile, &outlines);
    plane_free(&tracer.untraced);
    return outlines;
}

void outlines_free(struct outlines *outlines)
{
    free(outlines->edges.items);
    free(outlines->ends.items);
    *outlines = (struct outlines){0};
}

int outlines_corners(const struct outlines *outlines, struct ring ring, struct vector *corners)
{
    const struct grid grid = outlines->grid;
    const struct vector origin = outlines->origin, unit = outlines->unit;
    for (int i = 0; i < ring.count; i++) {
        struct point point = grid_point(&grid, outline_tile(ring.edges[i], 0));
        struct vector corner = outlines->corners[ring.edges[i].side];
        corners[i] = (struct vector){origin.x + point.x * unit.x + corner.x,
                                     origin.y + point.y * unit.y + corner.y};
    }
    return ring.count;
}
