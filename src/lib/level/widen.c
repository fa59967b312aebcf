/*
 * A passage is one tile wide where the walkable tiles in the ring round a tile form two or more
 * separate arcs. It is two wide where the same holds for the ring round a pair of tiles. Opening
 * one of the gaps between the arcs widens it. A map without such single tiles has no chokepoint.
 */
#include "level/inside.h"

enum { LONGEST_RING = 12, MOST_PROBES = 5, BREAKTHROUGH_COST = 4, NO_GAP = INT32_MAX };
enum { SHORES_PER_REPORT = 1 << 14 };
enum ground { SOLID, WALKABLE, OPENABLE };

/* A tile at the origin, perhaps a second, and the ring round them in order, as lattice cells. */
struct outline {
    struct point second;
    int turns; /* how many different ways it can be turned */
    int length;
    struct point ring[LONGEST_RING];
};

/* clang-format off */
static const struct outline hex_outlines[] = {
    {{0, 0}, 1, 6, {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}},
    {{1, 0}, 3, 8, {{2, 0}, {2, 1}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}},
    {.turns = 0},
};
static const struct outline square_outlines[] = {
    {{0, 0}, 1, 8, {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}},
    {{1, 0}, 2, 10, {{2, 0}, {2, 1}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1},
                     {2, -1}}},
    {{1, 1}, 2, 12, {{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {-1, 1}, {-1, 0},
                     {-1, -1}, {0, -1}, {1, -1}}},
    {.turns = 0},
};
/* clang-format on */

/* An outline in one of its turns, as offsets from a slot, which depend on its lowest bit. */
struct probe {
    int second[2], ring[2][LONGEST_RING];
    int length;
    unsigned touching; /* a bit for each tile of the ring that shares a side with a middle tile */
};

struct widening {
    const struct grid *grid;
    uint8_t *ground;                  /* by slot */
    struct probe probes[MOST_PROBES]; /* the first is for a single tile */
    int probe_count;
    bool *settled; /* by slot: no probe opened anything here, and nothing near has changed since */
    LIST_OF(int) pending; /* slots to look at */
    struct plane walkable;
};

static struct probe make_probe(const struct grid *grid, const struct outline *outline)
{
    struct probe probe = {.length = outline->length};
    for (struct tile tile = {4, 4}; tile.col <= 5; tile.col++) {
        int slot = grid_slot(grid, tile);
        struct tile second = lattice_offset(grid, tile, outline->second);
        probe.second[slot & 1] = grid_slot(grid, second) - slot;
        for (int i = 0; i < outline->length; i++) {
            struct tile around = lattice_offset(grid, tile, outline->ring[i]);
            probe.ring[slot & 1][i] = grid_slot(grid, around) - slot;
            probe.touching |= (unsigned)(grid_separation(grid, around, tile) == 4 ||
                                         grid_separation(grid, around, second) == 4)
                              << i;
        }
    }
    return probe;
}

static void make_probes(struct widening *widening, int width)
{
    const struct grid *grid = widening->grid;
    const struct outline *outlines = grid->shape == SHAPE_SQUARE ? square_outlines : hex_outlines;
    for (int kind = 0; outlines[kind].turns && (kind == 0 || width > 2); kind++) {
        struct outline outline = outlines[kind];
        for (int turn = 0; turn < outline.turns; turn++) {
            widening->probes[widening->probe_count++] = make_probe(grid, &outline);
            outline.second = lattice_turn(grid, outline.second);
            for (int i = 0; i < outline.length; i++)
                outline.ring[i] = lattice_turn(grid, outline.ring[i]);
        }
    }
}

/* Moves each bit of a ring to the next tile, or with a negative `by` to the one before. */
static unsigned rotate(const struct probe *probe, unsigned bits, int by)
{
    int left = by > 0 ? by : probe->length + by;
    return (bits << left | bits >> (probe->length - left)) & ((1U << probe->length) - 1);
}

/*
 * Returns a bit for each tile of the ring that is in an arc. A lone tile counts only if it leads to
 * a single tile's side; beside a pair it is just a corner of the room, which every room has.
 */
static unsigned find_arcs(const struct widening *widening, const struct probe *probe, int slot)
{
    unsigned open = 0;
    UNROLL(12) /* The unused end of a ring has offsets of 0, and is masked off. */
    for (int i = 0; i < LONGEST_RING; i++)
        open |= (unsigned)(widening->ground[slot + probe->ring[slot & 1][i]] & WALKABLE) << i;
    open &= (1U << probe->length) - 1;
    unsigned lone = open & ~rotate(probe, open, 1) & ~rotate(probe, open, -1);
    return open & ~(probe->second[0] ? lone : lone & ~probe->touching);
}

static bool has_several(const struct probe *probe, unsigned arcs)
{
    unsigned firsts = arcs & ~rotate(probe, arcs, 1);
    return firsts & (firsts - 1);
}

/* Returns what opening the gap from `first` on costs. Breaking into another passage is dear. */
static int gap_cost(const struct widening *widening, const struct probe *probe, int slot,
                    unsigned arcs, int first)
{
    int cost = 0;
    for (int i = first; !(arcs >> i & 1); i = (i + 1) % probe->length) {
        int around = slot + probe->ring[slot & 1][i];
        if (widening->ground[around] == SOLID)
            return NO_GAP;
        const struct probe *single = widening->probes;
        if (widening->ground[around] == OPENABLE)
            cost +=
                1 + BREAKTHROUGH_COST * has_several(single, find_arcs(widening, single, around));
    }
    return cost;
}

/* No probe reaches further than two rows, or than two columns and a row's shear. */
static void unsettle_around(struct widening *widening, int slot)
{
    int last = (int)grid_slots(widening->grid) - 1;
    for (int row = -2; row <= 2; row++) {
        int middle = slot + row * widening->grid->pitch;
        for (int near = MAX(middle - 3, 0); near <= MIN(middle + 3, last); near++)
            widening->settled[near] = false;
    }
}

/* Opens a tile, and has every probe whose ring it may be in tried again. */
static void open_tile(struct widening *widening, int slot)
{
    widening->ground[slot] = WALKABLE;
    plane_put(&widening->walkable, grid_slot_tile(widening->grid, slot), true);
    LIST_ADD(widening->pending, slot);
    const struct grid *grid = widening->grid;
    unsettle_around(widening, slot);
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        int near = slot + grid->offsets[slot & 1][i];
        if (widening->ground[near] != WALKABLE)
            continue;
        LIST_ADD(widening->pending, near);
        for (int j = 0; widening->probe_count > 1 && j < grid->facts->neighbour_count; j++)
            LIST_ADD(widening->pending, near + grid->offsets[near & 1][j]);
    }
}

static void widen_at(struct widening *widening, const struct probe *probe, int slot)
{
    if (widening->ground[slot + probe->second[slot & 1]] != WALKABLE)
        return;
    unsigned arcs = find_arcs(widening, probe, slot);
    if (!has_several(probe, arcs))
        return;
    int best = 0, least = NO_GAP;
    unsigned gap_starts = ~arcs & rotate(probe, arcs, 1);
    for (int first = 0; first < probe->length; first++) {
        int cost = gap_starts >> first & 1 ? gap_cost(widening, probe, slot, arcs, first) : NO_GAP;
        if (cost < least) {
            least = cost;
            best = first;
        }
    }
    for (int i = best; least != NO_GAP && !(arcs >> i & 1); i = (i + 1) % probe->length)
        if (widening->ground[slot + probe->ring[slot & 1][i]] == OPENABLE)
            open_tile(widening, slot + probe->ring[slot & 1][i]);
    if (least != NO_GAP) /* there may be more gaps */
        LIST_ADD(widening->pending, slot);
}

/* Widens at a slot, and at each one that this affects. */
static void widen_from(struct widening *widening, int first)
{
    LIST_ADD(widening->pending, first);
    while (widening->pending.count) {
        int slot = widening->pending.items[--widening->pending.count];
        if (widening->settled[slot] | (widening->ground[slot] != WALKABLE))
            continue;
        widening->settled[slot] = true;
        for (int probe = 0; probe < widening->probe_count; probe++)
            widen_at(widening, &widening->probes[probe], slot);
    }
}

bool widen_passages(struct level *level, const struct plane *through, struct error *error)
{
    const struct grid *grid = level->grid;
    if (level->join->width == 1 || !level_is_joined(level))
        return true;
    SCOPED_MEMORY uint8_t *ground = plane_unpack(&level->map.walkable, grid);
    SCOPED_MEMORY uint8_t *openable = plane_unpack(through, grid);
    for (size_t slot = 0, slots = grid_slots(grid); slot < slots; slot++)
        ground[slot] |= (uint8_t)((openable[slot] & !ground[slot]) * OPENABLE);
    struct widening widening = {grid, ground, .settled = memset(openable, false, grid_slots(grid)),
                                .walkable = plane_clone(&level->map.walkable)};
    make_probes(&widening, level->join->width);

    /* Each tile across a narrow passage has something solid beside it. */
    SCOPED(plane_free) struct plane shores = morphology_edge(grid, &level->map.walkable);
    int count = 0;
    SCOPED_MEMORY int *slots = plane_slots(&shores, grid, &count);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        widen_from(&widening, slots[i]);
        if ((i + 1) % SHORES_PER_REPORT == 0)
            ok = progress_report(level->progress, "widening", i, count, error);
    }
    tile_map_reshape(&level->map, &widening.walkable);
    plane_free(&widening.walkable);
    free(widening.pending.items);
    return ok;
}

static bool widen_run(struct level *level, const void *params, struct error *error)
{
    (void)params;
    if (level->join->width == 1)
        return true;
    /* A door keeps its frame, or else one could walk round it. */
    SCOPED(plane_free) struct plane through = tile_map_tiles_like(&level->map, TILE_DOOR);
    plane_morph(level->grid, &through, morphology_dilate);
    plane_add(&through, &level->map.walkable);
    plane_invert(&through);
    plane_remove(&through, &level->fixed);
    return widen_passages(level, &through, error);
}

const struct pass widen_pass = {.run = widen_run};
