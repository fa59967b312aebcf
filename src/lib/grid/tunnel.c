#include "grid/tunnel.h"

#include "grid/automaton.h"
#include "grid/flood.h"
#include "grid/sets.h"

typedef LIST_OF(int) int_list;

/*
 * A breadth-first search from all islands at once, which grows them into the wall a wave at a time.
 * Where two meet is the shortest tunnel between them, and meetings come in order of length, which
 * is the order that Kruskal's spanning tree needs. The lists hold the steps of grid/flood.h.
 */
struct growth {
    const struct grid *grid;
    const struct progress *progress;
    struct fans fans;
    struct plane *floor;
    struct link *links;
    int32_t *claims; /* by slot: FREE, RING, or claim_of() an island and a wave */
    int *parents;
    int pieces;
    int walls;
    int wave;
    int grown;  /* steps, over all waves */
    int *queue; /* the step that claimed each wall, wave after wave */
    size_t queued;
    int_list contacts; /* steps of the latest batch whose fans touch another island */
    int_list deferred; /* steps from this wave onto another island's next wave */
};

/*
 * A claim keeps its wave modulo 3, which is enough to tell neighbours' waves apart. The two bits'
 * fourth value means that the tile is in no wave. Only FREE is negative.
 */
enum { FREE = -1, RING = 0, WAVE_BITS = 2, WAVE_MASK = 3 };
enum { BATCH = 4096, STEPS_PER_REPORT = 1 << 18 };

static int32_t claim_of(int island, int wave)
{
    return island << WAVE_BITS | (1 + wave % 3);
}

static int island_of(int32_t claim)
{
    return claim >> WAVE_BITS;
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

/* Digs a tunnel through a step onto a tile of that wave, unless its islands are joined already. */
static void merge_islands(struct growth *growth, int step, int wave)
{
    int from = fan_origin(&growth->fans, step), to = fan_slot(step);
    if (!sets_merge(growth->parents, island_of(growth->claims[from]),
                    island_of(growth->claims[to])))
        return;
    struct link link = {dig_back_to_island(growth, from, growth->wave),
                        dig_back_to_island(growth, to, wave)};
    if (growth->links)
        *growth->links++ = link;
    growth->pieces--;
}

/*
 * Kruskal's algorithm over the places where two islands touched. Two tiles of this wave each touch
 * the other, and the lower island's contact counts. A tunnel to the next wave is a tile longer, so
 * it waits for the end of this one.
 */
static void follow_contacts(struct growth *growth)
{
    int32_t now = claim_of(0, growth->wave), then = claim_of(0, growth->wave + 1);
    LIST_EACH(growth->contacts, from) {
        int32_t own = growth->claims[fan_slot(*from)];
        UNROLL(3)
        for (int way = 0; way < FAN_WAYS; way++) {
            int step = fan_onward(&growth->fans, *from, way);
            int32_t found = growth->claims[fan_slot(step)];
            if (growth->parents[island_of(own)] == growth->parents[island_of(found)])
                continue;
            if ((found & WAVE_MASK) == now && found > own)
                merge_islands(growth, step, growth->wave);
            else if ((found & WAVE_MASK) == then)
                LIST_ADD(growth->deferred, step);
        }
    }
}

/*
 * Claims the free tiles in the fans of some steps, and lists the contacts. To avoid branches, it
 * writes every step to the queue or to that list, but counts only those that belong there.
 */
static void claim_fans(struct growth *growth, const int *steps, size_t count)
{
    growth->contacts.count = 0;
    LIST_RESERVE(growth->contacts, count);
    int32_t *restrict claims = growth->claims;
    int32_t to_next_wave = claim_of(0, growth->wave + 1) - claim_of(0, growth->wave);
    int *restrict queue = growth->queue, *restrict contacts = growth->contacts.items;
    size_t queued = growth->queued, touched = 0;
    for (const int *end = steps + count; steps < end; steps++) {
        fan_prefetch(&growth->fans, steps, end, claims, sizeof *claims);
        int from = *steps;
        int32_t claim = claims[fan_slot(from)] + to_next_wave, differences = 0;
        UNROLL(3)
        for (int way = 0; way < FAN_WAYS; way++) {
            int step = fan_onward(&growth->fans, from, way);
            int64_t found = claims[fan_slot(step)], is_free = found >> 63; /* -1 or 0 */
            found += is_free & (claim - FREE);
            claims[fan_slot(step)] = (int32_t)found;
            queue[queued] = step;
            queued -= (size_t)is_free;
            differences |= (int32_t)found ^ claim;
        }
        contacts[touched] = from;
        touched += island_of(differences) != 0;
    }
    growth->queued = queued;
    growth->contacts.count = touched;
}

/* Grows the islands from some steps of this wave. Returns false if the work is cancelled. */
static bool grow(struct growth *growth, const int *steps, size_t count, struct error *error)
{
    claim_fans(growth, steps, count);
    follow_contacts(growth);
    growth->grown += (int)count;
    return growth->grown % STEPS_PER_REPORT >= (int)count ||
           progress_report(growth->progress, "joining", (int64_t)growth->queued, growth->walls,
                           error);
}

static void end_wave(struct growth *growth)
{
    LIST_EACH(growth->deferred, step)
        merge_islands(growth, *step, growth->wave + 1);
    growth->deferred.count = 0;
    growth->wave++;
}

/*
 * Returns the floor tiles at which that half of fan_start() has work to do. Those are the ones that
 * face a wall which is not also beside an earlier neighbour, since that would have claimed it.
 */
static struct plane find_shores(const struct grid *grid, const struct plane *floor, int half)
{
    int sides = grid->facts->side_count;
    struct outcomes outcomes = {0};
    for (int side = half * FAN_WAYS; side < MIN((half + 1) * FAN_WAYS, sides); side++) {
        unsigned walls = neighbourhood_bit(grid, grid->facts->neighbours[side]);
        for (int turn = -1; turn <= 1 && sides == MOST_SIDES; turn += 2) {
            int beside = (side + turn + sides) % sides;
            if (grid->offsets[0][beside] < 0 && grid->offsets[1][beside] < 0)
                walls |= neighbourhood_bit(grid, grid->facts->neighbours[beside]);
        }
        outcomes_add(&outcomes, NEIGHBOURHOOD_SELF, walls);
    }
    struct plane shores = plane_make(grid);
    automaton_table(grid, &outcomes, floor, &shores);
    return shores;
}

/* The first wave starts from the floor, in reading order. It is listed a row at a time. */
static bool grow_from_shores(struct growth *growth, struct error *error)
{
    const struct grid *grid = growth->grid;
    SCOPED(plane_free)
    struct plane early = find_shores(grid, growth->floor, 0),
                 late = find_shores(grid, growth->floor, 1);
    SCOPED_MEMORY int *steps = alloc_array(2 * (size_t)grid->width, sizeof *steps);
    bool ok = true;
    for (int row = 1; ok && row < grid->height - 1; row++) {
        size_t count = 0;
        for (int i = 0; i < early.stride; i++) {
            int first = grid_slot(grid, (struct tile){i * PLANE_WORD_BITS, row});
            uint64_t words[] = {plane_row(&early, row)[i], plane_row(&late, row)[i]};
            for (uint64_t left = words[0] | words[1]; left; left &= left - 1) {
                int bit = __builtin_ctzll(left);
                for (int half = 0; half < 2; half++) {
                    steps[count] = fan_start(&growth->fans, first + bit, half);
                    count += words[half] >> bit & 1;
                }
            }
        }
        ok = grow(growth, steps, count, error);
    }
    end_wave(growth);
    return ok;
}

static bool grow_until_joined(struct growth *growth, struct error *error)
{
    bool ok = grow_from_shores(growth, error);
    for (size_t done = 0; ok && growth->pieces > 1 && done < growth->queued; end_wave(growth)) {
        for (size_t end = growth->queued; ok && growth->pieces > 1 && done < end;) {
            size_t count = MIN(end - done, BATCH);
            ok = grow(growth, growth->queue + done, count, error);
            done += count;
        }
    }
    return ok;
}

enum { RUN = 16 };

/* Writes a claim from `first` to just before `end`. To save branches, it writes up to RUN more. */
static void fill_claims(int32_t *first, const int32_t *end, int32_t claim)
{
    do {
        UNROLL(16)
        for (int i = 0; i < RUN; i++)
            first[i] = claim;
        first += RUN;
    } while (first < end);
}

static void claim_islands(const struct grid *grid, const struct islands *islands, int32_t *claims)
{
    for (int row = 0; row < grid->height; row++) {
        int32_t *line = claims + grid_slot(grid, (struct tile){0, row}), *wall = line;
        for (int i = islands->row_starts[row]; i < islands->row_starts[row + 1]; i++) {
            struct span span = islands->spans[i];
            fill_claims(wall, line + span.first, FREE);
            wall = line + span.last + 1;
            fill_claims(line + span.first, wall, claim_of(span.island, 0));
        }
        fill_claims(wall, line + grid->width, row == 0 || row == grid->height - 1 ? RING : FREE);
        line[0] = line[grid->width - 1] = RING;
    }
}

bool tunnel_join(const struct grid *grid, const struct islands *islands, const struct plane *barred,
                 struct plane *floor, struct link *links, const struct progress *progress,
                 struct error *error)
{
    if (islands->count < 2)
        return true;
    /* The claims and the queue share a block, which an allocator is then more likely to reuse. */
    size_t slots = grid_slots(grid) + RUN;
    int walls = grid_interior(grid) - plane_count(floor);
    SCOPED_MEMORY int32_t *claims = alloc_array(slots + (size_t)walls + 1, sizeof *claims);
    struct growth growth = {
        .grid = grid,
        .progress = progress,
        .fans = fans_make(grid),
        .floor = floor,
        .links = links,
        .claims = claims,
        .queue = claims + slots,
        .parents = sets_make(islands->count),
        .pieces = islands->count,
        .walls = walls,
    };
    claim_islands(grid, islands, claims);
    if (barred)
        PLANE_EACH(barred, tile)
            if (!plane_get(floor, tile))
                claims[grid_slot(grid, tile)] = RING;
    bool ok = grow_until_joined(&growth, error);
    free(growth.parents);
    free(growth.contacts.items);
    free(growth.deferred.items);
    return ok;
}

/* The states of a tile in tunnel_between(). A seen tile has SEEN plus the side that leads back. */
enum { BARRED, UNSEEN, SEEN };

/* A 0-1 breadth-first search, which floods all the floor in reach before it goes a wall deeper. */
void tunnel_between(const struct grid *grid, const struct plane *barred, struct plane *floor,
                    struct link link)
{
    SCOPED(plane_free) struct plane allowed = barred ? plane_clone(barred) : plane_make(grid);
    plane_invert(&allowed);
    plane_add(&allowed, floor);
    SCOPED_MEMORY uint8_t *tiles = plane_unpack(&allowed, grid), *open = plane_unpack(floor, grid);

    int first = grid_slot(grid, link.from), last = grid_slot(grid, link.to);
    SCOPED_MEMORY int_list queue = {0}, deeper = {0};
    LIST_ADD(deeper, first);
    tiles[first] = SEEN;
    for (int sides = grid->facts->side_count; tiles[last] < SEEN && deeper.count;) {
        SWAP(queue, deeper);
        deeper.count = 0;
        for (size_t i = 0; i < queue.count && tiles[last] < SEEN; i++) {
            for (int side = 0, slot = queue.items[i]; side < sides; side++) {
                int next = slot + grid->offsets[slot & 1][side];
                if (tiles[next] != UNSEEN)
                    continue;
                tiles[next] =
                    (uint8_t)(SEEN + (side < sides / 2 ? side + sides / 2 : side - sides / 2));
                if (open[next])
                    LIST_ADD(queue, next);
                else
                    LIST_ADD(deeper, next);
            }
        }
    }
    for (int slot = last; slot != first && tiles[slot] >= SEEN;
         slot += grid->offsets[slot & 1][tiles[slot] - SEEN])
        plane_put(floor, grid_slot_tile(grid, slot), true);
    plane_put(floor, link.from, true);
}
