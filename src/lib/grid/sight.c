/*
 * Shadow casting in wedges: six on hexes and four on squares. A wedge is a triangle of rows, in
 * which tile i of row `depth` spans the slopes (i - 1/2) / depth to (i + 1/2) / depth. The line
 * back from a tile crosses the same rows at the same places, and slopes are compared exactly, which
 * is why sight is symmetric.
 *
 * The tiles that a beam touches in a row are handled together, as the bits of one word. Light only
 * ever falls on a neighbour of a clear tile, so it cannot leave the grid.
 */
#include "grid/sight.h"

#include "base/simd.h"

/* A beam that touches more tiles of a row than this is split in two. */
enum { WIDEST_BEAM = PLANE_WORD_BITS - 2 };

/*
 * Slopes are in fixed point. Across a row, rounding moves a slope by less than SLACK, and two
 * places that truly differ are further apart than twice that, so the two cases can be told apart.
 */
enum { SLOPE_BITS = 48 };
#define ONE ((int64_t)1 << SLOPE_BITS)
#define SLACK (ONE >> 17)

/* The light that has passed one run of clear tiles in a row. Both of its edges are lit. */
struct beam {
    int64_t low, high; /* slopes */
    int depth;         /* of the row that it falls on next */
};

/* The three planes have the same size, so one number finds a tile's bit in each. */
struct wedge {
    const uint64_t *clear, *walkable;
    uint64_t *marks;
    int row_bits;
    struct point shift; /* turns a point into a tile, as grid_point_tile() does */
    struct point from, outward, across;
    bool squares;
};

SIMD_INLINE unsigned bit_of(const struct wedge *wedge, int depth, int index)
{
    struct point at =
        point_sum(point_sum(wedge->from, depth, wedge->outward), index, wedge->across);
    return (unsigned)((at.y >> wedge->shift.y) * wedge->row_bits + (at.x >> wedge->shift.x));
}

SIMD_INLINE uint64_t get_bit(const uint64_t *words, unsigned bit)
{
    return words[bit / PLANE_WORD_BITS] >> bit % PLANE_WORD_BITS & 1;
}

/* Returns a word with a bit for each of the tiles from `first` to `last` that is clear. */
SIMD_INLINE uint64_t read_row(const struct wedge *wedge, int depth, int first, int last)
{
    unsigned bit = bit_of(wedge, depth, first), shift = bit % PLANE_WORD_BITS;
    const uint64_t *words = wedge->clear + bit / PLANE_WORD_BITS;
    uint64_t tiles = 0;
    if (wedge->across.y == 0)
        return (words[0] >> shift | words[1] << 1 << (63 - shift)) &
               UINT64_MAX >> (63 - (last - first));
    if (wedge->squares)
        for (int i = last - first; i >= 0; i--)
            tiles = 2 * tiles + (words[i * (wedge->row_bits / PLANE_WORD_BITS)] >> shift & 1);
    else
        for (int i = last; i >= first; i--)
            tiles = 2 * tiles + get_bit(wedge->clear, bit_of(wedge, depth, i));
    return tiles;
}

/* Marks the tiles from `first` to `last` that have a bit in `seen`. */
SIMD_INLINE void mark_row(const struct wedge *wedge, int depth, int first, int last, uint64_t seen)
{
    unsigned bit = bit_of(wedge, depth, first), shift = bit % PLANE_WORD_BITS;
    uint64_t *words = wedge->marks + bit / PLANE_WORD_BITS;
    if (wedge->across.y == 0) {
        words[0] |= seen << shift;
        words[1] |= seen >> 1 >> (63 - shift);
    } else if (wedge->squares) {
        for (int i = last - first; i >= 0; i--)
            words[i * (wedge->row_bits / PLANE_WORD_BITS)] |= (seen >> i & 1) << shift;
    } else {
        for (int i = first; i <= last; i++, seen >>= 1) {
            bit = bit_of(wedge, depth, i);
            wedge->marks[bit / PLANE_WORD_BITS] |= (seen & 1) << bit % PLANE_WORD_BITS;
        }
    }
}

/*
 * Whether light could reach a square only between two opaque ones that meet at a corner. The
 * square is on the left of its row if `inward` is 1, and on the right if it is -1.
 */
SIMD_INLINE uint64_t is_pinched(const struct wedge *wedge, int depth, int index, int inward)
{
    return (depth - index) * inward > 0 &&
           !(get_bit(wedge->clear, bit_of(wedge, depth - 1, index - 1)) |
             get_bit(wedge->clear, bit_of(wedge, depth, index + inward)));
}

/* Marks what a beam shows of its row. Returns the tiles through which it goes on. */
SIMD_INLINE uint64_t light_row(const struct wedge *wedge, struct beam beam, int first, int last)
{
    int depth = beam.depth, end = last - first;
    uint64_t clear = read_row(wedge, depth, first, last), pinched = 0;
    if (wedge->squares)
        pinched = is_pinched(wedge, depth, first, 1) | is_pinched(wedge, depth, last, -1) << end;

    /* Only at its two ends can a beam miss a tile's centre. A solid tile is seen all the same. */
    uint64_t missed = pinched | (first * ONE < depth * beam.low - SLACK) |
                      (uint64_t)(last * ONE > depth * beam.high + SLACK) << end;
    uint64_t walkable = get_bit(wedge->walkable, bit_of(wedge, depth, first)) |
                        get_bit(wedge->walkable, bit_of(wedge, depth, last)) << end;
    mark_row(wedge, depth, first, last, UINT64_MAX >> (63 - end) & ~(missed & (clear | walkable)));
    return clear & ~pinched;
}

/* Returns the part of a beam that passes the first run of `open`, and takes that run out of it. */
SIMD_INLINE struct beam pass_run(struct beam beam, int first, uint64_t *open)
{
    uint64_t carried = *open + (*open & -*open);
    int64_t half_tile = ONE / 2 / beam.depth;
    int64_t low = (2 * (first + __builtin_ctzll(*open)) - 1) * half_tile;
    int64_t high = (2 * (first + __builtin_ctzll(carried)) - 1) * half_tile;
    *open &= carried;
    return (struct beam){MAX(low, beam.low), MIN(high, beam.high), beam.depth + 1};
}

/* Follows a beam for up to `rows`, and lists those that branch off it. Returns its last row. */
SIMD_INLINE int follow(struct sight *sight, const struct wedge *wedge, struct beam beam, int rows)
{
    while (beam.depth <= rows) {
        int first = (int)((beam.depth * beam.low + ONE / 2 - SLACK) >> SLOPE_BITS);
        int last = (int)((beam.depth * beam.high + ONE / 2 + SLACK) >> SLOPE_BITS);
        if (last - first >= WIDEST_BEAM) {
            int64_t middle = (first + last) / 2 * ONE / beam.depth;
            LIST_ADD(sight->beams, (struct beam){middle, beam.high, beam.depth});
            beam.high = middle;
            continue;
        }
        uint64_t open = light_row(wedge, beam, first, last);
        if (!open)
            return beam.depth;
        if (open == UINT64_MAX >> (63 - (last - first))) { /* Nothing narrows the beam. */
            beam.depth++;
            continue;
        }
        struct beam next = pass_run(beam, first, &open);
        while (open)
            LIST_ADD(sight->beams, pass_run(beam, first, &open));
        beam = next;
    }
    return rows;
}

struct look {
    struct sight *sight;
    const struct grid *grid;
    const struct plane *clear, *walkable;
    struct tile from;
    int radius;
};

/* Lights the wedge whose first row runs from one neighbour to another. Returns its last row. */
SIMD_INLINE int light_wedge(const struct look *look, struct point first, struct point last,
                            bool squares)
{
    const struct grid *grid = look->grid;
    if (last.x < first.x || (last.x == first.x && last.y < first.y))
        SWAP(first, last); /* so that a row's bits lie in the order of a plane's */
    int span = squares ? 2 : 1, deepest = 0;
    const struct wedge wedge = {
        .clear = look->clear->words,
        .walkable = look->walkable->words,
        .marks = look->sight->marks.words,
        .row_bits = look->clear->stride * PLANE_WORD_BITS,
        .shift = {squares ? 0 : grid->facts->scale.x - 1, squares ? 0 : grid->facts->scale.y - 1},
        .from =
            squares ? (struct point){look->from.col, look->from.row} : grid_point(grid, look->from),
        .outward = first,
        .across = {(last.x - first.x) / span, (last.y - first.y) / span},
        .squares = squares,
    };
    struct sight *sight = look->sight;
    LIST_ADD(sight->beams, (struct beam){0, span * ONE, .depth = 1});
    while (sight->beams.count) {
        int depth = follow(sight, &wedge, sight->beams.items[--sight->beams.count],
                           squares ? look->radius : sight_reach(look->radius));
        deepest = MAX(deepest, depth);
    }
    return deepest;
}

/* Returns the most rows or columns by which light gets away from the viewer. */
SIMD_INLINE int light_all(const struct look *look)
{
    int reach = 0;
    if (look->grid->shape == SHAPE_SQUARE) {
        static const struct point corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
        UNROLL(4)
        for (int side = 0; side < FEWEST_SIDES; side++) {
            int depth = light_wedge(look, corners[side], corners[side + 1], true);
            reach = MAX(reach, depth);
        }
        return reach;
    }
    for (int side = 0; side < MOST_SIDES; side++) {
        int depth = light_wedge(look, grid_side_step(look->grid, side),
                                grid_side_step(look->grid, (side + 1) % MOST_SIDES), false);
        reach = MAX(reach, depth);
    }
    return reach;
}

enum { TILE_BATCH = 8 };

/* Writes the tiles of a word's runs, and up to TILE_BATCH more that do not count. */
SIMD_INLINE struct tile *list_word(struct tile *tiles, uint64_t word, int col, int row)
{
    while (word) {
        uint64_t rest = word & (word + (word & -word));
        int first = col + __builtin_ctzll(word), count = __builtin_popcountll(word ^ rest);
        for (int done = 0; done < count; done += TILE_BATCH)
            for (int i = 0; i < TILE_BATCH; i++)
                tiles[done + i] = (struct tile){first + done + i, row};
        tiles += count;
        word = rest;
    }
    return tiles;
}

/* Drops the tiles of a row that are beyond the radius. Returns the end of those that are left. */
SIMD_INLINE struct tile *keep_in_range(const struct look *look, struct tile *begin,
                                       struct tile *end)
{
    int range = 4 * look->radius * (look->radius + 1);
    const struct shape_facts facts = *look->grid->facts; /* copies, which no store can change */
    const struct grid grid = {.facts = &facts};
    struct tile *kept = begin, from = look->from;
    for (const struct tile *tile = begin; tile < end; tile++) {
        *kept = *tile;
        kept += grid_separation(&grid, from, *tile) <= range;
    }
    return kept;
}

/* Lists the marked tiles that are within the radius, and clears the marks. */
SIMD_INLINE void list_marked(const struct look *look, int reach)
{
    struct sight *sight = look->sight;
    const struct grid *grid = look->grid;
    struct tile from = look->from;
    int first = MAX(from.col - reach, 0), last = MIN(from.col + reach, grid->width - 1);
    bool may_stray = 2 * reach * reach >= look->radius * look->radius;
    sight->tiles.count = 0;
    for (int row = MAX(from.row - reach, 0); row <= MIN(from.row + reach, grid->height - 1);
         row++) {
        if (sight->tiles.count + (size_t)grid->width + TILE_BATCH >= sight->tiles.capacity)
            LIST_RESERVE(sight->tiles, (size_t)grid->width + TILE_BATCH);
        struct tile *begin = sight->tiles.items + sight->tiles.count, *end = begin;
        uint64_t *words = plane_row(&sight->marks, row);
        for (int i = first / PLANE_WORD_BITS; i <= last / PLANE_WORD_BITS; words[i++] = 0)
            end = list_word(end, words[i], i * PLANE_WORD_BITS, row);
        if (may_stray)
            end = keep_in_range(look, begin, end);
        sight->tiles.count += (size_t)(end - begin);
    }
}

SIMD_INLINE void look_kernel(const struct look *look)
{
    list_marked(look, grid_is_interior(look->grid, look->from) ? light_all(look) : 0);
}

SIMD_DISPATCH(look_around, look_kernel, const struct look *)

void sight_look(struct sight *sight, const struct grid *grid, const struct plane *clear,
                const struct plane *walkable, struct tile from, int radius)
{
    if (!sight->marks.words)
        sight->marks = plane_make(grid);
    plane_put(&sight->marks, from, true);
    look_around(&(struct look){sight, grid, clear, walkable, from,
                               CLAMP(radius, 0, grid->width + grid->height)});
}

void sight_free(struct sight *sight)
{
    free(sight->tiles.items);
    plane_free(&sight->marks);
    free(sight->beams.items);
    *sight = (struct sight){0};
}
