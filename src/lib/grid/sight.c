/*
 * Shadow casting in wedges, one between each two neighbouring directions. A wedge is a triangle of
 * rows: row `depth` holds tiles 0 to `depth`, and tile i spans the slopes (i - 1/2) / depth to
 * (i + 1/2) / depth. The line back from a tile crosses the same rows at the same places, and slopes
 * are exact fractions, which is why sight is symmetric.
 *
 * Light only ever falls on a neighbour of a clear tile, so it cannot leave the grid.
 */
#include "grid/sight.h"

#include <stdlib.h>

struct slope {
    int rise, run;
};

/* The light that has passed one run of clear tiles in a row. Both of its edges are lit. */
struct beam {
    struct slope low, high;
    int depth; /* of the row that it falls on next */
    int last;  /* the last tile of that run that it touched */
};

/* The three planes have the same size, so one number finds a tile's bit in each. */
struct wedge {
    const uint64_t *clear, *walkable;
    uint64_t *marks;
    int row_bits;
    struct point shift; /* turns a point into a tile, as grid_point_tile() does */
    struct point from, outward, across;
    bool squares;
    int rows;    /* beyond these, nothing is within the radius */
    int deepest; /* the farthest row that light has reached in any wedge */
};

static inline unsigned bit_of(const struct wedge *wedge, int depth, int index)
{
    struct point at =
        point_sum(point_sum(wedge->from, depth, wedge->outward), index, wedge->across);
    return (unsigned)((at.y >> wedge->shift.y) * wedge->row_bits + (at.x >> wedge->shift.x));
}

static inline bool is_set(const uint64_t *words, unsigned bit)
{
    return words[bit / PLANE_WORD_BITS] >> bit % PLANE_WORD_BITS & 1;
}

static inline void mark(const struct wedge *wedge, unsigned bit, bool seen)
{
    wedge->marks[bit / PLANE_WORD_BITS] |= (uint64_t)seen << bit % PLANE_WORD_BITS;
}

/* Whether a tile is seen by any light that falls on it, even if that misses its centre. */
static inline bool is_solid(const struct wedge *wedge, unsigned bit)
{
    return !(is_set(wedge->clear, bit) | is_set(wedge->walkable, bit));
}

/* Whether the beam could reach this tile only between two squares that meet at a corner. */
static inline bool is_pinched(const struct wedge *wedge, const struct beam *beam, int index)
{
    return wedge->squares && index > beam->last &&
           !is_set(wedge->clear, bit_of(wedge, beam->depth - 1, index)) &&
           !is_set(wedge->clear, bit_of(wedge, beam->depth, index - 1));
}

static inline bool slope_below(struct slope a, struct slope b)
{
    return a.rise * b.run < b.rise * a.run;
}

/* Returns the part of a beam that passes the clear tiles from `first` to `last`. */
static inline struct beam narrow(const struct beam *beam, int first, int last)
{
    struct slope low = {2 * first - 1, 2 * beam->depth}, high = {2 * last + 1, 2 * beam->depth};
    return (struct beam){slope_below(low, beam->low) ? beam->low : low,
                         slope_below(beam->high, high) ? beam->high : high, beam->depth + 1, last};
}

/* Marks what a beam shows in its row, and writes the beams that go on. Returns the end of those. */
static inline struct beam *light_row(const struct wedge *wedge, struct beam beam, struct beam *next)
{
    int depth = beam.depth;
    int first = (2 * depth * beam.low.rise + beam.low.run - 1) / (2 * beam.low.run);
    int last = (2 * depth * beam.high.rise + beam.high.run) / (2 * beam.high.run);
    int first_centre = first + slope_below((struct slope){first, depth}, beam.low);
    int last_centre = last - slope_below(beam.high, (struct slope){last, depth});
    if (is_pinched(wedge, &beam, last)) {
        unsigned corner = bit_of(wedge, depth, last--);
        mark(wedge, corner, is_solid(wedge, corner));
    }
    int begin = first;
    for (int index = first; index <= last; index++) {
        unsigned bit = bit_of(wedge, depth, index);
        bool centre_is_lit = index >= first_centre && index <= last_centre;
        if (is_set(wedge->clear, bit)) {
            mark(wedge, bit, centre_is_lit);
            continue;
        }
        mark(wedge, bit, centre_is_lit | is_solid(wedge, bit));
        if (begin < index)
            *next++ = narrow(&beam, begin, index - 1);
        begin = index + 1;
    }
    if (begin <= last)
        *next++ = narrow(&beam, begin, last);
    return next;
}

/* Lights the wedge from a side's direction to the next direction that way round. */
static void light_wedge(struct sight *sight, const struct grid *grid, struct wedge *wedge,
                        enum direction side, int turn)
{
    enum direction next = direction_turn(side, turn);
    if (!grid_has_direction(grid, next))
        next = direction_turn(next, turn);
    wedge->outward = grid->facts->steps[side];
    wedge->across = point_sum(grid->facts->steps[next], -1, wedge->outward);

    sight->beams.count = 0;
    LIST_ADD(sight->beams, (struct beam){{0, 1}, {1, 1}, .depth = 1});
    while (sight->beams.count) {
        struct beam beam = sight->beams.items[--sight->beams.count];
        if (beam.depth > wedge->rows)
            continue;
        wedge->deepest = MAX(wedge->deepest, beam.depth);
        if (sight->beams.count + (size_t)beam.depth >= sight->beams.capacity)
            LIST_RESERVE(sight->beams, (size_t)beam.depth);
        struct beam *beams = sight->beams.items;
        sight->beams.count = (size_t)(light_row(wedge, beam, beams + sight->beams.count) - beams);
    }
}

/* Lists the marked tiles of a row that are within the radius, and clears their marks. */
static void gather_row(struct sight *sight, const struct grid *grid, struct tile from, int radius,
                       int row, int reach)
{
    int first = MAX(from.col - reach, 0), last = MIN(from.col + reach, grid->width - 1);
    if (sight->tiles.count + (size_t)grid->width >= sight->tiles.capacity)
        LIST_RESERVE(sight->tiles, (size_t)grid->width);
    struct tile *tiles = sight->tiles.items, *begin = tiles + sight->tiles.count, *end = begin;
    uint64_t *words = plane_row(&sight->marks, row);
    for (int i = first / PLANE_WORD_BITS; i <= last / PLANE_WORD_BITS; words[i++] = 0)
        for (uint64_t word = words[i]; word; word &= word - 1)
            *end++ = (struct tile){i * PLANE_WORD_BITS + __builtin_ctzll(word), row};
    struct tile *kept = begin;
    for (struct tile *tile = begin; tile < end; tile++) {
        *kept = *tile;
        kept += grid_separation(grid, from, *tile) <= 4 * radius * (radius + 1);
    }
    sight->tiles.count = (size_t)(kept - tiles);
}

void sight_look(struct sight *sight, const struct grid *grid, const struct plane *clear,
                const struct plane *walkable, struct tile from, int radius)
{
    if (!sight->marks.words)
        sight->marks = plane_make(grid);
    radius = CLAMP(radius, 0, grid->width + grid->height);
    bool squares = grid->shape == SHAPE_SQUARE;
    struct wedge wedge = {
        .clear = clear->words,
        .walkable = walkable->words,
        .marks = sight->marks.words,
        .row_bits = clear->stride * PLANE_WORD_BITS,
        .shift = {grid->facts->scale.x - 1, grid->facts->scale.y - 1},
        .from = grid_point(grid, from),
        .squares = squares,
        .rows = squares ? radius : sight_reach(radius),
    };
    mark(&wedge, bit_of(&wedge, 0, 0), true);
    for (int side = 0; side < grid->facts->side_count && grid_is_interior(grid, from); side++)
        for (int turn = squares ? -1 : 1; turn <= 1; turn += 2)
            light_wedge(sight, grid, &wedge, grid->facts->neighbours[side], turn);

    sight->tiles.count = 0;
    int reach = wedge.deepest, last_row = MIN(from.row + reach, grid->height - 1);
    for (int row = MAX(from.row - reach, 0); row <= last_row; row++)
        gather_row(sight, grid, from, radius, row, reach);
}

void sight_free(struct sight *sight)
{
    free(sight->tiles.items);
    plane_free(&sight->marks);
    free(sight->beams.items);
    *sight = (struct sight){0};
}

void sight_cast(const struct grid *grid, const struct plane *floor, struct tile from, int radius,
                void (*see)(void *context, struct tile tile), void *context)
{
    struct sight sight = {0};
    sight_look(&sight, grid, floor, floor, from, radius);
    for (size_t i = 0; i < sight.tiles.count; i++)
        see(context, sight.tiles.items[i]);
    sight_free(&sight);
}
