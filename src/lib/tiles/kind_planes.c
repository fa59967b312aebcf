/* Keeps the bit planes that hold every kind of tile other than wall and floor. */
#include "tiles/tile_map.h"

_Static_assert(MAX_KINDS <= 1 << KIND_BITS, "every kind has a pattern of bits of its own");

static bool has_bit(enum tile_kind kind, int bit)
{
    return kind > TILE_FLOOR && kind >> bit & 1;
}

enum tile_kind kind_planes_next(const struct kind_planes *planes, enum tile_kind after)
{
    for (unsigned kind = after + 1; kind < MAX_KINDS; kind = (kind | 63) + 1) {
        uint64_t later = planes->used[kind / 64] >> kind % 64;
        if (later)
            return (enum tile_kind)(kind + (unsigned)__builtin_ctzll(later));
    }
    return NO_KIND;
}

struct kind_planes kind_planes_clone(const struct kind_planes *planes)
{
    struct kind_planes clone = *planes;
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words)
            clone.bits[bit] = plane_clone(&planes->bits[bit]);
    return clone;
}

void kind_planes_free(struct kind_planes *planes)
{
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words)
            plane_free(&planes->bits[bit]);
    planes->used[0] = planes->used[1] = 0;
}

void kind_planes_get_row(const struct kind_planes *planes, int row, uint8_t *kinds)
{
    uint64_t seen[PLANE_MAX_STRIDE] = {0};
    for (int bit = 0; bit < KIND_BITS; bit++) {
        const struct plane *plane = &planes->bits[bit];
        for (int i = 0; plane->words && i < plane->stride; i++) {
            uint64_t word = plane_row(plane, row)[i];
            for (uint64_t rest = word; rest; rest &= rest - 1) {
                int col = __builtin_ctzll(rest);
                uint8_t *kind = &kinds[i * PLANE_WORD_BITS + col];
                *kind = (uint8_t)((seen[i] >> col & 1 ? *kind : 0) | 1 << bit);
            }
            seen[i] |= word;
        }
    }
}

void kind_planes_mark(const struct kind_planes *planes, enum tile_kind kind, struct plane *tiles,
                      bool value)
{
    if (!(planes->used[kind / 64] >> kind % 64 & 1))
        return;
    SCOPED(plane_free) struct plane found = plane_clone(&planes->bits[__builtin_ctz(kind)]);
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words && bit != __builtin_ctz(kind))
            (has_bit(kind, bit) ? plane_keep : plane_remove)(&found, &planes->bits[bit]);
    (value ? plane_add : plane_remove)(tiles, &found);
}

void kind_planes_reserve(struct kind_planes *planes, enum tile_kind kind, const struct plane *model)
{
    if (kind <= TILE_FLOOR || planes->used[kind / 64] >> kind % 64 & 1)
        return;
    planes->used[kind / 64] |= (uint64_t)1 << kind % 64;
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (has_bit(kind, bit) && !planes->bits[bit].words)
            planes->bits[bit] = plane_make_like(model);
}

void kind_planes_put_span(struct kind_planes *planes, int row, int first, int last,
                          enum tile_kind kind)
{
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words)
            plane_put_span(&planes->bits[bit], row, first, last, has_bit(kind, bit));
}

void kind_planes_put(struct kind_planes *planes, const struct plane *tiles, enum tile_kind kind)
{
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words)
            (has_bit(kind, bit) ? plane_add : plane_remove)(&planes->bits[bit], tiles);
}
