#include "grid/plane.h"

#include "base/integer.h"
#include "base/simd.h"

enum { GUARD_WORDS = 2 }; /* one would do, but two keep the rows aligned as malloc() left them */

struct plane plane_make(const struct grid *grid)
{
    const int vector_bits = PLANE_VECTOR_WORDS * PLANE_WORD_BITS;
    struct plane plane = {
        .width = grid->width,
        .height = grid->height,
        .stride = (grid->width + vector_bits - 1) / vector_bits * PLANE_VECTOR_WORDS,
    };
    uint64_t *memory = alloc_zeroed(GUARD_WORDS + plane_words(&plane) + 1, sizeof *memory);
    plane.words = memory + GUARD_WORDS;
    return plane;
}

struct plane plane_make_like(const struct plane *plane)
{
    return plane_make(&(struct grid){.width = plane->width, .height = plane->height});
}

struct plane plane_clone(const struct plane *plane)
{
    struct plane clone = *plane;
    if (plane->words) {
        size_t words = GUARD_WORDS + plane_words(plane) + 1;
        uint64_t *memory = alloc_copy(plane->words - GUARD_WORDS, words, sizeof *memory);
        clone.words = memory + GUARD_WORDS;
    }
    return clone;
}

void plane_free(struct plane *plane)
{
    if (plane->words)
        free(plane->words - GUARD_WORDS);
    *plane = (struct plane){0};
}

/* Returns the bits of word `index` that lie from column `first` to `last`. */
static uint64_t span_mask(int index, int first, int last)
{
    int low = first - index * PLANE_WORD_BITS, high = last - index * PLANE_WORD_BITS;
    if (high < 0)
        return 0;
    return UINT64_MAX << MAX(low, 0) & UINT64_MAX >> (63 - MIN(high, 63));
}

void plane_put_span(struct plane *plane, int row, int first, int last, bool value)
{
    uint64_t *words = plane_row(plane, row);
    for (int i = first / PLANE_WORD_BITS; i <= last / PLANE_WORD_BITS; i++) {
        uint64_t mask = span_mask(i, first, last);
        words[i] = value ? words[i] | mask : words[i] & ~mask;
    }
}

static int in_reading_order(const void *first, const void *second)
{
    const struct tile_span *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : a->first - b->first;
}

void spans_tidy(span_list *spans)
{
    if (!spans->count)
        return;
    qsort(spans->items, spans->count, sizeof *spans->items, in_reading_order);
    struct tile_span *kept = spans->items;
    for (size_t i = 1; i < spans->count; i++) {
        if (spans->items[i].row == kept->row && spans->items[i].first == kept->last + 1)
            kept->last = spans->items[i].last;
        else
            *++kept = spans->items[i];
    }
    spans->count = (size_t)(kept - spans->items) + 1;
}

bool plane_clip_span(const struct plane *plane, struct tile_span *span)
{
    span->first = (int16_t)MAX(span->first, 1);
    span->last = (int16_t)MIN(span->last, plane->width - 2);
    return span->row >= 1 && span->row <= plane->height - 2 && span->first <= span->last;
}

void plane_put_spans(struct plane *plane, const struct tile_span *spans, size_t count, bool value)
{
    for (size_t i = 0; i < count; i++) {
        struct tile_span span = spans[i];
        if (plane_clip_span(plane, &span))
            plane_put_span(plane, span.row, span.first, span.last, value);
    }
}

span_list plane_spans(const struct plane *plane)
{
    span_list spans = {0};
    PLANE_EACH(plane, tile) {
        if (!spans.count || !plane_get(plane, (struct tile){tile.col - 1, tile.row}))
            LIST_ADD(spans, (struct tile_span){(int16_t)tile.row, .first = (int16_t)tile.col});
        LIST_LAST(spans).last = (int16_t)tile.col;
    }
    return spans;
}

struct box plane_box(const struct plane *plane)
{
    struct box box = {{GRID_MAX_SIDE, GRID_MAX_SIDE}, {0, 0}};
    for (int row = 1; row < plane->height - 1; row++) {
        const uint64_t *words = plane_row(plane, row);
        for (int i = 0; i < plane->stride; i++) {
            if (!words[i])
                continue;
            int first = i * PLANE_WORD_BITS + __builtin_ctzll(words[i]);
            int last = (i + 1) * PLANE_WORD_BITS - 1 - __builtin_clzll(words[i]);
            box.first = (struct tile){MIN(box.first.col, first), MIN(box.first.row, row)};
            box.last = (struct tile){MAX(box.last.col, last), row};
        }
    }
    return box;
}

void plane_put_disc(struct plane *plane, const struct grid *grid, struct tile centre,
                    int separation)
{
    /* Neighbouring rows and columns are at least sqrt(3) / 2 apart, which bounds the disc. */
    int reach = integer_root(separation / 3);
    for (int row = MAX(centre.row - reach, 1); row <= MIN(centre.row + reach, grid->height - 2);
         row++)
        for (int col = MAX(centre.col - reach, 1); col <= MIN(centre.col + reach, grid->width - 2);
             col++)
            if (grid_separation(grid, centre, (struct tile){col, row}) <= separation)
                plane_put(plane, (struct tile){col, row}, true);
}

struct tile plane_next(const struct plane *plane, struct tile tile)
{
    uint64_t unseen = UINT64_MAX << 1 << (tile.col & 63);
    for (int row = tile.row, i = tile.col >> 6; row < plane->height; row++, i = 0) {
        for (const uint64_t *words = plane_row(plane, row); i < plane->stride; i++) {
            if (words[i] & unseen)
                return (struct tile){i * PLANE_WORD_BITS + __builtin_ctzll(words[i] & unseen), row};
            unseen = UINT64_MAX;
        }
    }
    return NO_TILE;
}

struct tally {
    const struct plane *plane;
    int count;
};

SIMD_INLINE void count_bits(struct tally *tally)
{
    int count = 0;
    for (size_t i = 0, words = plane_words(tally->plane); i < words; i++)
        count += __builtin_popcountll(tally->plane->words[i]);
    tally->count = count;
}

SIMD_DISPATCH(count_bits_fast, count_bits, struct tally *)

int plane_count(const struct plane *plane)
{
    struct tally tally = {plane, 0};
    count_bits_fast(&tally);
    return tally.count;
}

bool plane_same(const struct plane *a, const struct plane *b)
{
    return memcmp(a->words, b->words, plane_words(a) * sizeof *a->words) == 0;
}

void plane_copy(struct plane *plane, const struct plane *other)
{
    memcpy(plane->words, other->words, plane_words(plane) * sizeof *plane->words);
}

void plane_copy_masked(struct plane *plane, const struct plane *other, const struct plane *mask)
{
    for (size_t i = 0, words = plane_words(plane); i < words; i++)
        plane->words[i] ^= (plane->words[i] ^ other->words[i]) & mask->words[i];
}

void plane_add(struct plane *plane, const struct plane *other)
{
    for (size_t i = 0, words = plane_words(other); i < words; i++)
        plane->words[i] |= other->words[i];
}

void plane_remove(struct plane *plane, const struct plane *other)
{
    for (size_t i = 0, words = plane_words(other); i < words; i++)
        plane->words[i] &= ~other->words[i];
}

void plane_keep(struct plane *plane, const struct plane *other)
{
    for (size_t i = 0, words = plane_words(plane); i < words; i++)
        plane->words[i] &= other->words[i];
}

void plane_interior_mask(const struct plane *plane, uint64_t mask[PLANE_MAX_STRIDE])
{
    for (int i = 0; i < plane->stride; i++)
        mask[i] = span_mask(i, 1, plane->width - 2);
}

void plane_invert(struct plane *plane)
{
    uint64_t mask[PLANE_MAX_STRIDE];
    plane_interior_mask(plane, mask);
    for (int row = 1; row < plane->height - 1; row++) {
        uint64_t *words = plane_row(plane, row);
        for (int i = 0; i < plane->stride; i++)
            words[i] ^= mask[i];
    }
}

void plane_unpack_row(const struct plane *plane, int row, uint8_t *bytes)
{
    /* Eight copies of a byte each keep one of its bits, and adding 127 carries that to the top. */
    const uint64_t ones = UINT64_MAX / 0xFF, *words = plane_row(plane, row);
    uint64_t own_bits;
    memcpy(&own_bits, (uint8_t[]){1, 2, 4, 8, 16, 32, 64, 128}, sizeof own_bits);
    int width = plane->width, col = 0;
    for (; col + 8 <= width; col += 8) {
        uint64_t copies = (words[col >> 6] >> (col & 63) & 0xFF) * ones;
        uint64_t eight = ((copies & own_bits) + 127 * ones) >> 7 & ones;
        memcpy(bytes + col, &eight, sizeof eight);
    }
    for (; col < width; col++)
        bytes[col] = words[col >> 6] >> (col & 63) & 1;
}

uint8_t *plane_unpack(const struct plane *plane, const struct grid *grid)
{
    uint8_t *bytes = alloc_zeroed(grid_slots(grid), 1);
    for (int row = 1; row < grid->height - 1; row++)
        plane_unpack_row(plane, row, bytes + grid_slot(grid, (struct tile){0, row}));
    return bytes;
}

int *plane_slots(const struct plane *plane, const struct grid *grid, int *count)
{
    int *slots = alloc_array((size_t)plane_count(plane), sizeof *slots), *end = slots;
    for (int row = 1; row < grid->height - 1; row++) {
        for (int i = 0; i < plane->stride; i++) {
            int first = grid_slot(grid, (struct tile){i * PLANE_WORD_BITS, row});
            for (uint64_t word = plane_row(plane, row)[i]; word; word &= word - 1)
                *end++ = first + __builtin_ctzll(word);
        }
    }
    *count = (int)(end - slots);
    return slots;
}

struct tile plane_nearest(const struct plane *plane, const struct grid *grid, struct tile tile)
{
    if (plane_get(plane, tile))
        return tile;
    /* Any tile that is set bounds the rows to search, and the next one is often near. */
    struct tile next = plane_next(plane, tile), best = NO_TILE;
    int reach =
        tile_exists(next) ? integer_root(grid_separation(grid, tile, next) / 3) + 1 : grid->height;
    for (struct tile other = plane_next(plane, (struct tile){0, MAX(tile.row - reach, 0)});
         tile_exists(other) && other.row <= tile.row + reach; other = plane_next(plane, other))
        if (!tile_exists(best) ||
            grid_separation(grid, tile, other) < grid_separation(grid, tile, best))
            best = other;
    return best;
}

void mask_row(const struct grid *grid, const struct plane *open, int row, uint8_t *masks)
{
    /* These are the row and the two beside it, a byte for each tile, with wall at both ends. */
    uint8_t rows[3][GRID_MAX_SIDE + 2];
    for (int i = 0; i < 3; i++) {
        memset(rows[i], 0, (size_t)grid->width + 2);
        if (grid_contains(grid, (struct tile){0, row + i - 1}))
            plane_unpack_row(open, row + i - 1, rows[i] + 1);
    }

    int width = grid->width, bit = 0;
    memset(masks, 0, (size_t)width);
    for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
        if (!grid_has_direction(grid, direction))
            continue;
        /* On flat hexes, the neighbour's row depends on whether the column is even or odd. */
        struct tile even = grid_step(grid, (struct tile){0, row}, direction);
        struct tile odd = grid_step(grid, (struct tile){1, row}, direction);
        const uint8_t *from_even = rows[even.row - row + 1] + 1 + even.col;
        const uint8_t *from_odd = rows[odd.row - row + 1] + odd.col;
        for (int col = 0; col < width; col++) {
            uint8_t if_even = from_even[col], if_odd = from_odd[col];
            masks[col] |= (uint8_t)(((col & 1 ? if_odd : if_even) ^ 1) << bit);
        }
        bit++;
    }
}
