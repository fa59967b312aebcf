/*
 * A plane has one bit for each tile, 64 to a word. The bits of the ring, and those past a row's
 * end, stay 0.
 */
#pragma once

#include "base/alloc.h"
#include "grid/grid.h"

enum {
    PLANE_WORD_BITS = 64,
    PLANE_VECTOR_WORDS = 4, /* a row is a whole number of these */
    PLANE_MAX_STRIDE = GRID_MAX_SIDE / PLANE_WORD_BITS,
};

/* A zeroed struct stands for no plane. It can only be cloned, freed, added and removed. */
struct plane {
    uint64_t *words; /* column c is bit c % 64; a kernel may read one word past either end */
    int width, height;
    int stride; /* words in a row */
};

struct plane plane_make(const struct grid *grid);        /* all 0 */
struct plane plane_make_like(const struct plane *plane); /* all 0, and of the same size */
struct plane plane_clone(const struct plane *plane);
void plane_free(struct plane *plane);

static inline size_t plane_words(const struct plane *plane)
{
    return (size_t)plane->stride * (size_t)plane->height;
}

static inline uint64_t *plane_row(const struct plane *plane, int row)
{
    return plane->words + (ptrdiff_t)row * plane->stride;
}

/* Returns the bit of a tile, which must be on the grid. */
static inline bool plane_get(const struct plane *plane, struct tile tile)
{
    return plane_row(plane, tile.row)[tile.col >> 6] >> (tile.col & 63) & 1;
}

/* Sets or clears the bit of a tile, which must be inside the ring. */
static inline void plane_put(struct plane *plane, struct tile tile, bool value)
{
    uint64_t *word = &plane_row(plane, tile.row)[tile.col >> 6];
    *word = (*word & ~((uint64_t)1 << (tile.col & 63))) | (uint64_t)value << (tile.col & 63);
}

/* Sets or clears the columns `first` to `last` of a row, both included. */
void plane_put_span(struct plane *plane, int row, int first, int last, bool value);

/* Tiles side by side in one row, both ends included. */
struct tile_span {
    int16_t row, first, last;
};

typedef LIST_OF(struct tile_span) span_list;

/* These return a tile or a span that far to the right and down. NO_TILE stays as it is. */
static inline struct tile tile_moved(struct tile tile, struct tile by)
{
    return tile_exists(tile) ? (struct tile){tile.col + by.col, tile.row + by.row} : tile;
}

static inline struct tile_span span_moved(struct tile_span span, struct tile by)
{
    return (struct tile_span){(int16_t)(span.row + by.row), (int16_t)(span.first + by.col),
                              (int16_t)(span.last + by.col)};
}

/* Puts spans that do not overlap in reading order, and joins those that touch. */
void spans_tidy(span_list *spans);

/* Cuts a span down to the interior. Returns false if none of it is there. */
bool plane_clip_span(const struct plane *plane, struct tile_span *span);

/* Sets or clears as much of some spans as is in the interior. */
void plane_put_spans(struct plane *plane, const struct tile_span *spans, size_t count, bool value);

/* Returns the tiles that are set, as spans in reading order. Free the list's `items`. */
span_list plane_spans(const struct plane *plane);

/* A rectangle of tiles, with both corners included. */
struct box {
    struct tile first, last;
};

/* Returns the smallest box round the tiles that are set, of which there is at least one. */
struct box plane_box(const struct plane *plane);

/* Sets the interior tiles whose grid_separation() from `centre` is at most `separation`. */
void plane_put_disc(struct plane *plane, const struct grid *grid, struct tile centre,
                    int separation);

/* Returns the next tile that is set in reading order, or NO_TILE. Start from {0, 0}. */
struct tile plane_next(const struct plane *plane, struct tile tile);

/* Returns a new array of the slots of the tiles that are set, in order, and their *count. */
int *plane_slots(const struct plane *plane, const struct grid *grid, int *count);

#define PLANE_EACH(plane, name)                                                        \
    for (struct tile name = plane_next(plane, (struct tile){0, 0}); tile_exists(name); \
         (name) = plane_next(plane, name))

/* Returns the tile that is set and is nearest to `tile` in a straight line, or NO_TILE. */
struct tile plane_nearest(const struct plane *plane, const struct grid *grid, struct tile tile);

int plane_count(const struct plane *plane);
bool plane_same(const struct plane *a, const struct plane *b);

/*
 * These change `plane` to a copy, the union, the difference or the intersection. Both planes have
 * the same size.
 */
void plane_copy(struct plane *plane, const struct plane *other);
void plane_add(struct plane *plane, const struct plane *other);
void plane_remove(struct plane *plane, const struct plane *other);
void plane_keep(struct plane *plane, const struct plane *other);

/* Copies from `other` only the tiles that are set in `mask`. */
void plane_copy_masked(struct plane *plane, const struct plane *other, const struct plane *mask);

/* Flips every tile of the interior. */
void plane_invert(struct plane *plane);

/* Fills `mask` with the bits of a row that are in the interior. */
void plane_interior_mask(const struct plane *plane, uint64_t mask[PLANE_MAX_STRIDE]);

/* Writes a byte, 0 or 1, for each of the row's `width` tiles. */
void plane_unpack_row(const struct plane *plane, int row, uint8_t *bytes);

/* Returns such a byte for every tile, in a new array by slot. The caller frees it. */
uint8_t *plane_unpack(const struct plane *plane, const struct grid *grid);

/*
 * Writes the mask of each tile of a row, by which a game picks the tile's art. It has a bit for
 * each neighbour that is off the grid or not set in `open`. Bit 0 is north, or north-east on pointy
 * hexes, and the rest follow clockwise: six bits on hexes, and eight on squares.
 */
void mask_row(const struct grid *grid, const struct plane *open, int row, uint8_t *masks);
