#include "grid/tunnel.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "grid/morphology.h"
#include "grid/sets.h"

typedef LIST_OF(int) slot_list;

/*
 * A breadth-first search from all islands at once, which grows them into the wall a wave at a time.
 * Where two meet is the shortest tunnel between them, and meetings come in order of length, which
 * is the order that Kruskal's spanning tree needs.
 */
struct growth {
    const struct grid *grid;
    struct plane *floor;
    struct link *links;
    uint32_t *claims; /* by slot: FREE, RING, or claim_of() an island and a wave */
    int *parents;
    int pieces;
    int wave;
    int grown; /* tiles, over all waves */
    slot_list next;
    slot_list meetings[2]; /* within this wave, and with the next: a slot and one of its sides */
};

/*
 * A claim keeps its wave modulo 3, which is enough to tell neighbours' waves apart. The two bits'
 * fourth value means that the tile is in no wave.
 */
enum { FREE = 0, RING = 4, WAVE_BITS = 2, WAVE_MASK = 3 };
enum { SIDE_BITS = 3, SIDE_MASK = 7, BATCH = 1024, TILES_PER_REPORT = 1 << 18 };

static uint32_t claim_of(int island, int wave)
{
    return (uint32_t)(island << WAVE_BITS | (1 + wave % 3));
}

static int island_of(uint32_t claim)
{
    return (int)(claim >> WAVE_BITS);
}

/* Opens the way from a slot of that wave back to its island, and returns the tile there. */
static struct tile dig_back_to_island(const struct growth *growth, int slot, int wave)
{
    int island = island_of(growth->claims[slot]);
    for (; wave > 0; wave--) {
        plane_put(growth->floor, grid_slot_tile(growth->grid, slot), true);
        int home = INT32_MAX;
        for (int side = 0; side < growth->grid->facts->side_count; side++) {
            int next = slot + growth->grid->offsets[slot & 1][side];
            if (growth->claims[next] == claim_of(island, wave - 1))
                home = MIN(home, next);
        }
        slot = home;
    }
    return grid_slot_tile(growth->grid, slot);
}

/*
 * Kruskal's algorithm over the places where two islands' searches met, in this wave or, with
 * `ahead`, in the next. It digs a tunnel wherever the two are not yet joined.
 */
static void merge_islands(struct growth *growth, bool ahead)
{
    slot_list *meetings = &growth->meetings[ahead];
    for (size_t i = 0; i < meetings->count; i++) {
        int slot = meetings->items[i] >> SIDE_BITS;
        int other = slot + growth->grid->offsets[slot & 1][meetings->items[i] & SIDE_MASK];
        if (!sets_merge(growth->parents, island_of(growth->claims[slot]),
                        island_of(growth->claims[other])))
            continue;
        struct link link = {dig_back_to_island(growth, slot, growth->wave),
                            dig_back_to_island(growth, other, growth->wave + ahead)};
        if (growth->links)
            *growth->links++ = link;
        growth->pieces--;
    }
    meetings->count = 0;
}

/*
 * Grows the islands from a batch of tiles. To avoid branches, each neighbour is written to every
 * list, but counted only in the one where it belongs.
 */
static inline void grow_batch(struct growth *growth, const int *slots, size_t count, int sides)
{
    uint32_t *restrict claims = growth->claims;
    uint32_t now = claim_of(0, growth->wave), then = claim_of(0, growth->wave + 1);
    int *restrict next = growth->next.items + growth->next.count;
    int *restrict met = growth->meetings[0].items;
    int *restrict ahead = growth->meetings[1].items + growth->meetings[1].count;
    for (size_t i = 0; i < count; i++) {
        int slot = slots[i];
        const int *offsets = growth->grid->offsets[slot & 1];
        uint32_t own = claims[slot], claim = own - now + then;
#pragma GCC unroll 6
        for (int side = 0; side < sides; side++) {
            int neighbour = slot + offsets[side];
            uint32_t found = claims[neighbour], taken = found == FREE;
            claims[neighbour] = found | (claim & -taken);
            *next = neighbour;
            next += taken;
            *met = *ahead = slot << SIDE_BITS | side;
            met += ((found & WAVE_MASK) == now) & (found > own);
            ahead += ((found & WAVE_MASK) == then) & (found != claim);
        }
    }
    growth->next.count = (size_t)(next - growth->next.items);
    growth->meetings[0].count = (size_t)(met - growth->meetings[0].items);
    growth->meetings[1].count = (size_t)(ahead - growth->meetings[1].items);
}

static bool grow_wave(struct growth *growth, const struct progress *progress, struct error *error)
{
    bool ok = true;
    slot_list now = growth->next;
    growth->next = (slot_list){0};
    for (size_t done = 0; ok && done < now.count && growth->pieces > 1; done += BATCH) {
        size_t count = MIN(now.count - done, BATCH);
        LIST_RESERVE(growth->next, MOST_SIDES * count);
        LIST_RESERVE(growth->meetings[0], MOST_SIDES * count);
        LIST_RESERVE(growth->meetings[1], MOST_SIDES * count);
        if (growth->grid->facts->side_count == MOST_SIDES) /* as constants, they are unrolled */
            grow_batch(growth, now.items + done, count, MOST_SIDES);
        else
            grow_batch(growth, now.items + done, count, FEWEST_SIDES);
        merge_islands(growth, false);
        growth->grown += (int)count;
        if (growth->grown % TILES_PER_REPORT < (int)count)
            ok = progress_report(progress, "joining", growth->grown, grid_interior(growth->grid),
                                 error);
    }
    merge_islands(growth, true); /* last, since these tunnels are a tile longer */
    growth->wave++;
    free(now.items);
    return ok;
}

static uint32_t *claim_islands(const struct grid *grid, const struct islands *islands)
{
    uint32_t *claims = alloc_zeroed(grid_slots(grid), sizeof *claims);
    for (int row = 0; row < grid->height; row++) {
        uint32_t *line = claims + grid_slot(grid, (struct tile){0, row});
        bool ring = row == 0 || row == grid->height - 1;
        for (int col = 0; col < grid->width; col += ring ? 1 : grid->width - 1)
            line[col] = RING;
        for (int i = islands->row_starts[row]; i < islands->row_starts[row + 1]; i++)
            for (int col = islands->spans[i].first; col <= islands->spans[i].last; col++)
                line[col] = claim_of(islands->spans[i].island, 0);
    }
    return claims;
}

/* Returns the floor tiles that have wall beside them. */
static slot_list find_shores(const struct grid *grid, const struct plane *floor)
{
    struct plane shores = morphology_edge(grid, floor);
    int count = 0;
    int *slots = plane_slots(&shores, grid, &count);
    plane_free(&shores);
    return (slot_list){slots, (size_t)count, (size_t)count};
}

bool tunnel_join(const struct grid *grid, const struct islands *islands, const struct plane *barred,
                 struct plane *floor, struct link *links, const struct progress *progress,
                 struct error *error)
{
    if (islands->count < 2)
        return true;
    struct growth growth = {
        .grid = grid,
        .floor = floor,
        .links = links,
        .claims = claim_islands(grid, islands),
        .parents = sets_make(islands->count),
        .pieces = islands->count,
        .next = find_shores(grid, floor),
    };
    if (barred)
        PLANE_EACH(barred, tile)
            if (!plane_get(floor, tile))
                growth.claims[grid_slot(grid, tile)] = RING;
    bool ok = true;
    while (ok && growth.pieces > 1 && growth.next.count)
        ok = grow_wave(&growth, progress, error);
    free(growth.claims);
    free(growth.parents);
    free(growth.next.items);
    free(growth.meetings[0].items);
    free(growth.meetings[1].items);
    return ok;
}

/* The states of a tile in tunnel_between(). A seen tile has SEEN plus the side that leads back. */
enum { UNSEEN_WALL, UNSEEN_FLOOR, BARRED, SEEN };

static uint8_t *survey_walls(const struct grid *grid, const struct plane *floor)
{
    uint8_t *tiles = plane_unpack(floor, grid);
    for (int row = 0; row < grid->height; row++) {
        uint8_t *line = tiles + grid_slot(grid, (struct tile){0, row});
        if (row == 0 || row == grid->height - 1)
            memset(line, BARRED, (size_t)grid->width);
        line[0] = line[grid->width - 1] = BARRED;
    }
    return tiles;
}

/*
 * A 0-1 breadth-first search, which floods all the floor in reach before it goes one wall deeper.
 */
void tunnel_between(const struct grid *grid, const struct plane *barred, struct plane *floor,
                    struct link link)
{
    int sides = grid->facts->side_count;
    int first = grid_slot(grid, link.from), last = grid_slot(grid, link.to);
    uint8_t *tiles = survey_walls(grid, floor);
    if (barred)
        PLANE_EACH(barred, tile)
            if (!plane_get(floor, tile))
                tiles[grid_slot(grid, tile)] = BARRED;
    slot_list queues[2] = {0}; /* by what the tile was: wall, floor */
    LIST_ADD(queues[UNSEEN_WALL], first);
    tiles[first] = SEEN;

    while (tiles[last] < SEEN && queues[UNSEEN_WALL].count) {
        free(queues[UNSEEN_FLOOR].items);
        queues[UNSEEN_FLOOR] = queues[UNSEEN_WALL];
        queues[UNSEEN_WALL] = (slot_list){0};
        for (size_t i = 0; i < queues[UNSEEN_FLOOR].count && tiles[last] < SEEN; i++) {
            int slot = queues[UNSEEN_FLOOR].items[i];
            for (int side = 0; side < sides; side++) {
                int next = slot + grid->offsets[slot & 1][side], was = tiles[next];
                if (was < BARRED) {
                    tiles[next] = (uint8_t)(SEEN + (side + sides / 2) % sides);
                    LIST_ADD(queues[was], next);
                }
            }
        }
    }
    for (int slot = last; slot != first && tiles[slot] >= SEEN;
         slot += grid->offsets[slot & 1][tiles[slot] - SEEN])
        plane_put(floor, grid_slot_tile(grid, slot), true);
    plane_put(floor, link.from, true);
    free(queues[UNSEEN_WALL].items);
    free(queues[UNSEEN_FLOOR].items);
    free(tiles);
}
