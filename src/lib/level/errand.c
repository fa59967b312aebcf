/*
 * A key that is fetched by one way and brought back by another lies where the shortest ways to the
 * entry and to the exit part, which is on the far side of a loop. Such places are found once for a
 * lock. For each barrier they are then rated by those two ways, and the best few by the true walk.
 */
#include "level/errand.h"

#include <stdlib.h>

enum {
    SIGHT = 5,         /* moves from which a door is noticed */
    LEAST_DETOUR = 6,  /* moves that a key must add to the walk */
    GOOD_DETOUR = 12,  /* fewer are a flaw */
    AMPLE_DETOUR = 30, /* more are no better */
    KEY_TO_DOOR = 4,   /* the least distance from a key to its doors, in moves through rock */
    LOOK_AHEAD = 8,    /* steps within which two ways must part */
    MOST_RATED = 256,  /* places for one barrier */
    MOST_WALKED = 5,
    LONGEST_TUNNEL = 7,
    LEAST_SAVING = 5, /* moves that a tunnel must save on the way back */
};

/* Returns, for each slot that was reached, the neighbour that route_descend() would step to. */
static int *find_ways_down(const struct grid *grid, const uint32_t *costs, const int *slots,
                           int count)
{
    int *next = alloc_zeroed(grid_slots(grid), sizeof *next), sides = grid->facts->side_count;
    for (const int *slot = slots; slot < slots + count; slot++) {
        const int *offsets = grid->offsets[*slot & 1];
        next[*slot] = *slot;
        for (int i = grid->facts->neighbour_count - 1; i >= 0; i--) {
            bool open = i < sides || (costs[*slot + offsets[i % sides]] != UNREACHED &&
                                      costs[*slot + offsets[(i + 1) % sides]] != UNREACHED);
            uint32_t cost = costs[*slot + offsets[i]];
            if (open && cost != UNREACHED && cost + distance_step_cost(grid, i) == costs[*slot])
                next[*slot] = *slot + offsets[i];
        }
    }
    return next;
}

static int moves_between(const struct grid *grid, int a, int b)
{
    return a == b ? 0 : grid_moves(grid, grid_slot_tile(grid, a), grid_slot_tile(grid, b));
}

/* Returns for how many steps the two ways from a slot keep together, up to `most`. */
static int count_shared_steps(const struct errand_survey *survey, int slot, int most)
{
    int steps = 0;
    for (int a = slot, b = slot; steps < most && moves_between(survey->level->grid, a, b) <= 2;
         steps++) {
        a = survey->to_entry[a];
        b = survey->to_exit[b];
    }
    return steps;
}

static int detour_by(const struct errand_survey *survey, int slot)
{
    int direct = (int)survey->from_exit.costs[grid_slot(survey->level->grid, survey->entry)];
    return ((int)(survey->from_entry.costs[slot] + survey->from_exit.costs[slot]) - direct) /
           COST_SIDE;
}

static bool is_end_of_spur(const struct errand_survey *survey, int slot)
{
    const struct grid *grid = survey->level->grid;
    const uint32_t *costs = survey->from_exit.costs;
    for (int side = 0; side < grid->facts->side_count; side++) {
        uint32_t beside = costs[slot + grid->offsets[slot & 1][side]];
        if (beside != UNREACHED && beside > costs[slot])
            return false;
    }
    return true;
}

static bool is_worth_trying(const struct errand_survey *survey, int slot)
{
    return survey->from_entry.costs[slot] != UNREACHED && detour_by(survey, slot) >= LEAST_DETOUR &&
           (count_shared_steps(survey, slot, LOOK_AHEAD) < LOOK_AHEAD ||
            is_end_of_spur(survey, slot));
}

void errand_survey_measure(struct errand_survey *survey)
{
    const struct grid *grid = survey->level->grid;
    survey->from_entry = distances_measure(grid, survey->open, survey->entry);
    survey->from_exit = distances_measure(grid, survey->open, survey->level->map.exit);
    if (tile_exists(survey->last_key))
        survey->from_last_key = distances_measure(grid, survey->open, survey->last_key);
    int count = 0, *slots = plane_slots(survey->open, grid, &count);
    survey->to_entry = find_ways_down(grid, survey->from_entry.costs, slots, count);
    survey->to_exit = find_ways_down(grid, survey->from_exit.costs, slots, count);
    free(slots);

    slots = plane_slots(survey->ground, grid, &count);
    for (int i = 0; i < count; i++)
        if (is_worth_trying(survey, slots[i]))
            LIST_ADD(survey->places, slots[i]);
    free(slots);
}

void errand_survey_free(struct errand_survey *survey)
{
    distances_free(&survey->from_entry);
    distances_free(&survey->from_exit);
    distances_free(&survey->from_last_key);
    free(survey->to_entry);
    free(survey->to_exit);
    free(survey->places.items);
}

/* What a player meets on an errand. */
struct walk {
    bool door_first; /* a door is seen before the key is taken */
    int detour;      /* moves that the key adds */
    int retraced;    /* steps back over ground that led to the key */
    int way_back;    /* steps from the key to the door */
    bool astray;     /* the player would come in by another door, which spoils the last errand */
    bool roomy;      /* the key lies in a room, and not in a passage */
};

/* The weights trade one merit against another, and were tuned on the built-in presets. */
static int rate(struct walk walk)
{
    bool is_spur = 4 * walk.retraced > walk.detour;
    int merits = 59 * walk.door_first + 2 * MIN(walk.detour, GOOD_DETOUR) +
                 MIN(walk.detour, AMPLE_DETOUR) + MIN(walk.way_back, GOOD_DETOUR) + 6 * walk.roomy;
    return merits - 120 * walk.astray - 25 * is_spur - 4 * MIN(walk.retraced, 15) -
           walk.retraced / 2;
}

/* One barrier, for which places are being rated. */
struct trial {
    const struct errand_survey *survey;
    const struct grid *grid;
    const struct barrier *barrier;
    const struct plane *before;
    bool *sees_door;              /* by slot */
    LIST_OF(struct tile) by_door; /* the tiles for which that holds, the nearest first */
};

static bool is_roomy(const struct trial *trial, int slot)
{
    const uint32_t *costs = trial->survey->from_exit.costs;
    int ways = 0;
    for (int i = 0; i < trial->grid->facts->neighbour_count; i++)
        ways += costs[slot + trial->grid->offsets[slot & 1][i]] != UNREACHED;
    return ways > 2;
}

static bool is_astray(const struct errand_survey *survey, int slot)
{
    const uint32_t *costs = survey->from_last_key.costs;
    return costs && costs[slot] < costs[grid_slot(survey->level->grid, survey->entry)] +
                                      survey->from_entry.costs[slot];
}

static bool suits_key(const struct trial *trial, int slot)
{
    struct tile tile = grid_slot_tile(trial->grid, slot);
    bool suits = plane_get(trial->before, tile) && !trial->sees_door[slot];
    for (int i = 0; suits && i < trial->barrier->door_count; i++)
        suits = grid_moves(trial->grid, tile, trial->barrier->doors[i]) >= KEY_TO_DOOR;
    return suits;
}

static struct walk estimate_walk(const struct trial *trial, int key)
{
    enum { FARTHEST_LOOK = 100 };
    const struct errand_survey *survey = trial->survey;
    struct walk walk = {.detour = detour_by(survey, key),
                        .way_back = SIGHT,
                        .retraced = count_shared_steps(survey, key, FARTHEST_LOOK) - 2,
                        .astray = is_astray(survey, key),
                        .roomy = is_roomy(trial, key)};
    for (int at = key, i = 0; i < FARTHEST_LOOK && survey->to_entry[at] != at && !walk.door_first;
         i++) {
        at = survey->to_entry[at];
        walk.door_first = trial->sees_door[at];
    }
    for (int at = key; !trial->sees_door[at] && walk.way_back < 3 * SIGHT; at = survey->to_exit[at])
        walk.way_back++;
    return walk;
}

static bool is_door_of(const struct barrier *barrier, struct tile tile)
{
    for (int i = 0; i < barrier->door_count; i++)
        if (tile_same(barrier->doors[i], tile))
            return true;
    return false;
}

static struct errand walk_errand(const struct trial *trial, int slot)
{
    const struct grid *grid = trial->grid;
    const struct errand_survey *survey = trial->survey;
    struct tile key = grid_slot_tile(grid, slot);
    struct route there = route_find(grid, trial->before, survey->entry, key);
    struct route back = route_find(grid, &trial->barrier->open, key, survey->level->map.exit);
    struct walk walk = {.astray = is_astray(survey, slot), .roomy = is_roomy(trial, slot)};
    struct plane trodden = plane_make(grid);
    for (int i = 0; i < there.count - 1; i++) {
        walk.door_first |= trial->sees_door[grid_slot(grid, there.tiles[i])];
        plane_put(&trodden, there.tiles[i], true);
    }
    for (; walk.way_back < back.count && !is_door_of(trial->barrier, back.tiles[walk.way_back]);
         walk.way_back++) {
        bool again = plane_get(&trodden, back.tiles[walk.way_back]);
        for (int i = 0; i < grid->facts->neighbour_count; i++)
            again |= plane_get(&trodden, grid_side(grid, back.tiles[walk.way_back], i));
        walk.retraced += again;
    }
    struct errand errand = {.key = NO_TILE};
    if (there.count && walk.way_back < back.count) {
        struct tile door = back.tiles[walk.way_back];
        walk.detour = there.count - 1 + walk.way_back -
                      (int)survey->from_entry.costs[grid_slot(grid, door)] / COST_SIDE;
        if (walk.detour >= LEAST_DETOUR)
            errand = (struct errand){key, door, .score = rate(walk),
                                     .flawless = walk.door_first && !walk.astray &&
                                                 walk.detour >= GOOD_DETOUR &&
                                                 walk.retraced <= MIN(walk.detour / 4, 4)};
    }
    plane_free(&trodden);
    route_free(&there);
    route_free(&back);
    return errand;
}

struct rated_place {
    int slot, score;
};

/* Rates the places that suit the barrier, or an even sample of them. Returns how many. */
static int rate_places(const struct trial *trial, struct rated_place rated[MOST_RATED])
{
    const struct errand_survey *survey = trial->survey;
    int *slots = alloc_array(survey->places.count, sizeof *slots), total = 0;
    for (size_t i = 0; i < survey->places.count; i++)
        if (suits_key(trial, survey->places.items[i]))
            slots[total++] = survey->places.items[i];
    int count = MIN(total, MOST_RATED);
    for (int i = 0; i < count; i++) {
        int slot = slots[(int64_t)i * total / count];
        rated[i] = (struct rated_place){slot, rate(estimate_walk(trial, slot))};
    }
    free(slots);
    return count;
}

/* Returns the best of the places, and takes it off the list together with its neighbours. */
static int take_best(const struct grid *grid, struct rated_place *rated, int *count)
{
    struct rated_place best = rated[0];
    for (int i = 1; i < *count; i++)
        best = rated[i].score > best.score ? rated[i] : best;
    int kept = 0;
    for (int i = 0; i < *count; i++)
        if (moves_between(grid, rated[i].slot, best.slot) > 1)
            rated[kept++] = rated[i];
    *count = kept;
    return best.slot;
}

static void add_view_of_door(struct trial *trial, struct tile tile)
{
    if (!trial->sees_door[grid_slot(trial->grid, tile)])
        LIST_ADD(trial->by_door, tile);
    trial->sees_door[grid_slot(trial->grid, tile)] = true;
}

static struct trial begin_trial(const struct errand_survey *survey, const struct barrier *barrier,
                                const struct plane *before)
{
    const struct grid *grid = survey->level->grid;
    struct trial trial = {survey, grid, barrier, before,
                          .sees_door = alloc_zeroed(grid_slots(grid), sizeof(bool))};
    for (int i = 0; i < barrier->door_count; i++)
        add_view_of_door(&trial, barrier->doors[i]);
    for (size_t i = 0, moves = 0; moves < SIGHT; moves++) {
        for (size_t end = trial.by_door.count; i < end; i++) {
            struct tile from = trial.by_door.items[i];
            for (int n = 0; n < grid->facts->neighbour_count; n++)
                if (plane_get(before, grid_side(grid, from, n)) &&
                    distance_can_step(grid, &barrier->open, from, grid->facts->neighbours[n]))
                    add_view_of_door(&trial, grid_side(grid, from, n));
        }
    }
    return trial;
}

static void end_trial(struct trial *trial)
{
    free(trial->sees_door);
    free(trial->by_door.items);
}

static void keep_better(struct errand *best, struct errand errand)
{
    if (tile_exists(errand.key) && (!tile_exists(best->key) || errand.score > best->score))
        *best = errand;
}

static struct errand walk_best_places(const struct trial *trial)
{
    struct rated_place rated[MOST_RATED];
    int count = rate_places(trial, rated);
    struct errand best = {.key = NO_TILE};
    for (int i = 0; i < MOST_WALKED && count && !best.flawless; i++)
        keep_better(&best, walk_errand(trial, take_best(trial->grid, rated, &count)));
    return best;
}

/* A tunnel as the way back */

void passage_put(const struct grid *grid, struct passage passage, struct plane *plane)
{
    for (int i = 0; i < passage.length; i++) {
        passage.from = grid_side(grid, passage.from, passage.side);
        plane_put(plane, passage.from, true);
    }
}

/* Whether a tile is rock that touches no door, and nothing open beyond the barrier. */
static bool can_dig(const struct trial *trial, struct tile tile)
{
    const struct level *level = trial->survey->level;
    bool can = grid_is_interior(trial->grid, tile) && tile_map_is_wall(&level->map, tile) &&
               !level_is_drawn(level, tile);
    for (int side = 0; can && side < trial->grid->facts->side_count; side++) {
        struct tile beside = grid_side(trial->grid, tile, side);
        can = tile_map_is_wall(&level->map, beside) ||
              (plane_get(trial->before, beside) && plane_get(trial->survey->ground, beside));
    }
    return can;
}

/* Digs on from a passage's first tile, and returns the moves that it would save, or 0. */
static int rate_passage(const struct trial *trial, struct passage *passage)
{
    const uint32_t *costs = trial->survey->from_exit.costs;
    struct tile end = grid_side(trial->grid, passage->from, passage->side);
    for (; passage->length < LONGEST_TUNNEL && can_dig(trial, end); passage->length++)
        end = grid_side(trial->grid, end, passage->side);
    int slot = grid_slot(trial->grid, end);
    if (!passage->length || !plane_get(trial->before, end) ||
        !plane_get(trial->survey->ground, end) || !estimate_walk(trial, slot).door_first)
        return 0;
    int farther =
        ((int)costs[slot] - (int)costs[grid_slot(trial->grid, passage->from)]) / COST_SIDE;
    return MAX(farther - passage->length, 0);
}

/* Returns the tunnel that best brings the far end of a spur back to the doors. It may be empty. */
static struct passage find_way_back(const struct trial *trial)
{
    struct passage best = {0};
    int most = LEAST_SAVING - 1;
    for (size_t i = 0; i < trial->by_door.count; i++) {
        struct tile from = trial->by_door.items[i];
        for (int side = 0; plane_get(trial->before, from) && side < trial->grid->facts->side_count;
             side++) {
            struct passage passage = {from, side, 0};
            int saving = rate_passage(trial, &passage);
            if (saving > most) {
                most = saving;
                best = passage;
            }
        }
    }
    return best;
}

static struct errand walk_with_tunnel(const struct trial *trial, struct passage tunnel)
{
    const struct errand_survey *old = trial->survey;
    struct barrier barrier = *trial->barrier;
    struct plane before = plane_clone(trial->before);
    barrier.open = plane_clone(&barrier.open);
    passage_put(trial->grid, tunnel, &before);
    passage_put(trial->grid, tunnel, &barrier.open);
    struct plane ground = plane_clone(old->ground);
    plane_keep(&ground, &before);
    struct errand_survey survey = {old->level, &barrier.open, &ground, old->entry,
                                   .last_key = old->last_key};
    errand_survey_measure(&survey);
    struct trial dug = begin_trial(&survey, &barrier, &before);
    struct errand errand = walk_best_places(&dug);
    errand.tunnel = tunnel;
    end_trial(&dug);
    errand_survey_free(&survey);
    plane_free(&ground);
    plane_free(&before);
    plane_free(&barrier.open);
    return errand;
}

struct errand errand_find(struct errand_survey *survey, const struct barrier *barrier,
                          const struct plane *before)
{
    struct trial trial = begin_trial(survey, barrier, before);
    struct errand best = walk_best_places(&trial);
    struct passage tunnel = {0};
    if (!best.flawless && survey->tunnels > 0)
        tunnel = find_way_back(&trial);
    if (tunnel.length) {
        survey->tunnels--;
        keep_better(&best, walk_with_tunnel(&trial, tunnel));
    }
    end_trial(&trial);
    return best;
}
