/*
 * A change to a tile is followed up by removing, from its neighbours, the patterns that no longer
 * have anything to lie beside. If some tile is left with none, the change is taken back. When a
 * tile can neither take the pattern that it picked nor do without it, the block around it is
 * cleared and decided again, and the block is larger each time that this happens in one place.
 *
 * Changes far ahead of the tile being decided are many and seldom matter, so they are followed up
 * only if they leave a single pattern. Each repair makes the wave look further ahead for a while.
 *
 * Left to chance, a pattern that begins a large feature is picked too seldom or too often. So the
 * weights follow how far each pattern is behind its share of the tiles that have been decided, in
 * this try at the map and in those before it.
 */
#include "algorithms/sample/pattern_sets.h"

enum {
    MARGIN = 2, /* tiles round the grid that are left out; an even number keeps the stagger */
    DISTRICT_SIDE = 8,        /* repairs are counted for each square of this many tiles a side */
    REPAIRS_WITH_WISHES = 30, /* after so many in a district, its wishes are given up */
    MOST_REPAIRS = 60,        /* in a district */
    EFFORT_PER_REPORT = 1 << 19,
    /* The search gives up when its effort is this many times the useful effort, and the base. */
    MOST_WASTE = 10,
    BASE_EFFORT = 100000000,
    LEAST_LOOKAHEAD = 1,
    TILES_PER_LOOKAHEAD = 32,  /* after so many, it looks one row less far ahead */
    LEAST_STEERING_TILES = 32, /* between two changes of the weights */
    BASE_SET_MEMORY = 8 << 20,
};

struct change {
    int slot, before, after;
};

enum wave_result { WAVE_SOLVED, WAVE_STUCK, WAVE_EXHAUSTED, WAVE_CANCELLED };

struct wave {
    struct wave_job *job;
    struct error *error;
    struct grid grid; /* the caller's, with the margin */
    struct pattern_sets *sets;
    size_t set_memory; /* when the sets take more, those that are no longer used are dropped */
    int64_t allowance; /* the effort that may be spent before this try has done anything useful */
    int64_t next_report;
    int *weights, *passed; /* by pattern: its weight now, and how many decided tiles have it */
    int passed_count;

    /* The rest begins anew with each try. */
    int *tiles;       /* by slot: a set of patterns, or NO_SET if the tile is left out */
    uint8_t *wishes;  /* by slot */
    uint8_t *repairs; /* by district */
    LIST_OF(struct change) changes; /* both the queue of work to do and the means to undo it */
    int cursor;                     /* every tile before this slot is decided */
    int lookahead;                  /* in rows after the cursor */
    int furthest;                   /* the last slot at which a pattern has been picked */
    int choices;                    /* how many such slots there are */
    int64_t useful_effort;          /* what was spent on tiles when they were first reached */
};

#define BLOCK_EACH(block, name)                                                          \
    for (struct tile name = (block).first; (name).row <= (block).last.row; (name).row++) \
        for ((name).col = (block).first.col; (name).col <= (block).last.col; (name).col++)

/* Returns the caller's grid, or only its interior if `inset` is 1. */
static struct box whole_grid(const struct wave *wave, int inset)
{
    int edge = MARGIN + inset;
    return (struct box){{edge, edge}, {wave->grid.width - 1 - edge, wave->grid.height - 1 - edge}};
}

static struct box block_around(const struct wave *wave, struct tile tile, int radius)
{
    struct box all = whole_grid(wave, 0);
    return (struct box){
        {MAX(tile.col - radius, all.first.col), MAX(tile.row - radius, all.first.row)},
        {MIN(tile.col + radius, all.last.col), MIN(tile.row + radius, all.last.row)}};
}

/* Keeping the wave consistent */

static inline void change_tile(struct wave *wave, int slot, int set)
{
    LIST_ADD(wave->changes, (struct change){slot, wave->tiles[slot], set});
    wave->tiles[slot] = set;
}

static void undo_changes(struct wave *wave)
{
    while (wave->changes.count) {
        struct change change = wave->changes.items[--wave->changes.count];
        wave->tiles[change.slot] = change.before;
    }
}

/* Follows up the changes and their effects, or undoes them if a tile runs out of patterns. */
static bool propagate(struct wave *wave)
{
    struct pattern_sets *sets = wave->sets;
    int *tiles = wave->tiles, sides = sets->patterns->sides, cursor = wave->cursor;
    int horizon = cursor + wave->lookahead * wave->grid.pitch + wave->grid.pitch / 2;
    for (size_t i = 0; i < wave->changes.count; i++) {
        struct change change = wave->changes.items[i];
        if (tiles[change.slot] != change.after)
            continue; /* A later change to the tile is in the queue. */
        if (change.slot > horizon && change.after >= sets->patterns->count)
            continue;
        sets->effort += sides;
        for (int side = 0; side < sides; side++) {
            int slot = change.slot + wave->grid.offsets[change.slot & 1][side], set = tiles[slot];
            if (set == NO_SET || slot < cursor)
                continue; /* A decided tile has already ruled out all that would not suit it. */
            int left =
                pattern_sets_common(sets, set, pattern_sets_beside(sets, change.after, side));
            if (left == set)
                continue;
            if (left == sets->empty) {
                undo_changes(wave);
                return false;
            }
            change_tile(wave, slot, left);
        }
    }
    return true;
}

/* Leaves a tile only some of its patterns. If that cannot be, it changes nothing and says so. */
static bool narrow(struct wave *wave, int slot, int set)
{
    if (set == wave->sets->empty)
        return false;
    wave->changes.count = 0;
    change_tile(wave, slot, set);
    return propagate(wave);
}

/* Now and then, this frees memory and reports progress. It returns false if that cancels. */
static bool keep_going(struct wave *wave)
{
    if (wave->sets->effort < wave->next_report)
        return true;
    wave->next_report = wave->sets->effort + EFFORT_PER_REPORT;
    pattern_sets_trim(wave->sets, wave->tiles, grid_slots(&wave->grid), &wave->set_memory);
    return progress_report(wave->job->progress, "sample", wave->furthest,
                           (int64_t)grid_slots(&wave->grid), wave->error);
}

/* Wishes */

/* Grants each wish, or forgets it if it clashes with those before it. False if cancelled. */
static bool grant_wishes(struct wave *wave)
{
    struct box interior = whole_grid(wave, 1);
    BLOCK_EACH(interior, tile) {
        int slot = grid_slot(&wave->grid, tile), wish = wave->wishes[slot];
        if (wish >= MAX_KINDS)
            continue;
        int set = pattern_sets_common(wave->sets, wave->tiles[slot], wave->sets->of_kind[wish]);
        if (!narrow(wave, slot, set))
            wave->wishes[slot] = WAVE_ANY_KIND;
        if (!keep_going(wave))
            return false;
    }
    return true;
}

static bool has_every_pattern(struct wave *wave)
{
    int found = wave->sets->empty, last = NO_SET;
    for (size_t slot = 0; slot < grid_slots(&wave->grid) && found != wave->sets->full; slot++) {
        if (wave->tiles[slot] != NO_SET && wave->tiles[slot] != last) {
            last = wave->tiles[slot];
            found = pattern_sets_union(wave->sets, found, last);
        }
    }
    return found == wave->sets->full;
}

/*
 * With wall on the ring, rooms and passages end properly at the edge. But a feature that cannot
 * end, such as a river across the drawing, would then be lost, so in that case the ring is free.
 */
static void close_ring(struct wave *wave)
{
    int walls = wave->sets->of_kind[TILE_WALL];
    if (walls == wave->sets->empty)
        return;
    struct box all = whole_grid(wave, 0);
    wave->changes.count = 0;
    BLOCK_EACH(all, tile) {
        if (tile.row > all.first.row && tile.row < all.last.row && tile.col > all.first.col)
            tile.col = all.last.col;
        change_tile(wave, grid_slot(&wave->grid, tile), walls);
    }
    size_t ring_size = wave->changes.count;
    if (!propagate(wave) || !has_every_pattern(wave))
        undo_changes(wave);
    else
        for (size_t i = 0; i < ring_size; i++)
            wave->wishes[wave->changes.items[i].slot] = TILE_WALL;
}

/* Deciding */

/*
 * Gives a block back every pattern that its surroundings allow, and moves the cursor back to it. If
 * they allow none, it returns false, and a larger block must be cleared.
 */
static bool clear_block(struct wave *wave, struct tile middle, int radius, bool keep_wishes)
{
    struct box block = block_around(wave, middle, radius);
    struct box with_border = block_around(wave, middle, radius + 1);
    BLOCK_EACH(block, tile) {
        int slot = grid_slot(&wave->grid, tile), wish = wave->wishes[slot];
        if (wish != WAVE_LEFT_OUT)
            wave->tiles[slot] =
                keep_wishes && wish != WAVE_ANY_KIND ? wave->sets->of_kind[wish] : wave->sets->full;
    }
    wave->changes.count = 0;
    BLOCK_EACH(with_border, tile) {
        int slot = grid_slot(&wave->grid, tile);
        if (wave->tiles[slot] != NO_SET)
            change_tile(wave, slot, wave->tiles[slot]);
    }
    wave->cursor = grid_slot(&wave->grid, block.first);
    return propagate(wave);
}

static int district_of(const struct wave *wave, struct tile tile)
{
    return tile.row / DISTRICT_SIDE * (wave->grid.width / DISTRICT_SIDE + 1) +
           tile.col / DISTRICT_SIDE;
}

static enum wave_result repair(struct wave *wave, struct tile tile)
{
    int64_t budget = wave->allowance + MOST_WASTE * wave->useful_effort;
    int repairs, radius;
    do {
        repairs = ++wave->repairs[district_of(wave, tile)];
        radius = 3 + repairs;
        wave->lookahead = MIN(wave->lookahead + repairs, wave->grid.height);
        if (repairs > MOST_REPAIRS || wave->sets->effort > budget)
            return wave->sets->effort > budget ? WAVE_EXHAUSTED : WAVE_STUCK;
    } while (!clear_block(wave, tile, radius,
                          repairs <= REPAIRS_WITH_WISHES && wave->sets->effort < budget / 2));
    return WAVE_SOLVED;
}

enum { ON_PAR = 32 };

/* Returns how far so many tiles are behind the share that a weight stands for, from ON_PAR. */
static int64_t how_far_behind(const struct wave *wave, int64_t weight, int64_t tiles, int most)
{
    int64_t due = ON_PAR * weight * wave->passed_count / wave->sets->patterns->weight;
    return CLAMP((2 * due + ON_PAR) / (2 * tiles + 1), ON_PAR / most, ON_PAR * most);
}

/* Multiplies each drawn weight by powers of how far its pattern and the kinds in it are behind. */
static void steer(struct wave *wave)
{
    enum {
        ALL_WEIGHT = 1 << 16
    }; /* while all is on par; 4^2 * 2^10 times that still fits an int */
    const struct patterns *patterns = wave->sets->patterns;
    int64_t drawn[MAX_KINDS] = {0}, made[MAX_KINDS] = {0}, behind[MAX_KINDS];
    for (int i = 0; i < patterns->count; i++) {
        drawn[patterns->items[i].kind] += patterns->items[i].weight;
        made[patterns->items[i].kind] += wave->passed[i];
    }
    for (int kind = 0; kind < MAX_KINDS; kind++)
        behind[kind] = drawn[kind] ? how_far_behind(wave, drawn[kind], made[kind], 2) : 0;
    for (int i = 0; i < patterns->count; i++) {
        int64_t own = how_far_behind(wave, patterns->items[i].weight, wave->passed[i], 4),
                kinds = 0;
        for (int tile = 0; tile < patterns->window_size; tile++)
            kinds += behind[patterns->items[i].picture.kinds[tile]];
        int64_t weight =
            (int64_t)patterns->items[i].weight * ALL_WEIGHT * own * own / patterns->weight;
        kinds = kinds * ON_PAR / patterns->window_size;
        for (int power = 0; power < 10; power++)
            weight = weight * kinds / (ON_PAR * ON_PAR);
        wave->weights[i] = (int)(1 + weight / ON_PAR / ON_PAR);
    }
    wave->sets->round++;
}

static void count_decided_tile(struct wave *wave, int slot)
{
    wave->passed[wave->tiles[slot]]++;
    int interval = MAX(wave->sets->patterns->count / 4, LEAST_STEERING_TILES);
    wave->passed_count++;
    if (wave->passed_count % (interval + wave->passed_count / 4096 * 64) == 0)
        steer(wave);
}

static enum wave_result decide_tiles(struct wave *wave, struct rng rng)
{
    enum wave_result result = WAVE_SOLVED;
    wave->lookahead = LEAST_LOOKAHEAD;
    steer(wave);
    int end = (int)grid_slots(&wave->grid), counted = 0,
        pattern_count = wave->sets->patterns->count;
    while (result == WAVE_SOLVED && wave->cursor < end) {
        int slot = wave->cursor, set = wave->tiles[slot];
        if (set < pattern_count) { /* It has one pattern, or is left out. */
            if (slot > counted && wave->wishes[slot] == WAVE_ANY_KIND)
                count_decided_tile(wave, counted = slot);
            wave->cursor++;
            continue;
        }
        int64_t effort = wave->sets->effort;
        int pattern = pattern_sets_pick(wave->sets, set, wave->weights, &rng);
        bool fits = narrow(wave, slot, pattern) ||
                    narrow(wave, slot, pattern_sets_without(wave->sets, set, pattern));
        if (slot > wave->furthest) {
            if (slot / TILES_PER_LOOKAHEAD > wave->furthest / TILES_PER_LOOKAHEAD)
                wave->lookahead = MAX(wave->lookahead - 1, LEAST_LOOKAHEAD);
            wave->furthest = slot;
            wave->choices++;
            wave->useful_effort += wave->sets->effort - effort;
        }
        if (!fits)
            result = repair(wave, grid_slot_tile(&wave->grid, slot));
        if (result == WAVE_SOLVED && !keep_going(wave))
            result = WAVE_CANCELLED;
    }
    return result;
}

/* Trying */

static int callers_slot(const struct wave *wave, struct tile tile)
{
    return grid_slot(wave->job->grid, (struct tile){tile.col - MARGIN, tile.row - MARGIN});
}

/* Unless the ring is free it is wall, if that does not plainly rule some pattern out. */
static enum wave_result try_wave(struct wave *wave, const uint8_t *wishes, bool free_ring,
                                 struct rng rng)
{
    const struct grid *grid = &wave->grid;
    struct box all = whole_grid(wave, 0), interior = whole_grid(wave, 1);
    memset(wave->wishes, WAVE_LEFT_OUT, grid_slots(grid));
    BLOCK_EACH(all, tile)
        wave->wishes[grid_slot(grid, tile)] = WAVE_ANY_KIND;
    BLOCK_EACH(interior, tile)
        wave->wishes[grid_slot(grid, tile)] = wishes[callers_slot(wave, tile)];
    for (size_t slot = 0; slot < grid_slots(grid); slot++)
        wave->tiles[slot] = wave->wishes[slot] == WAVE_LEFT_OUT ? NO_SET : wave->sets->full;
    memset(wave->repairs, 0,
           (size_t)district_of(wave, (struct tile){grid->width, grid->height}) + 1);
    wave->cursor = wave->furthest = wave->choices = 0;
    wave->lookahead = grid->height;

    int64_t effort = wave->sets->effort;
    if (!free_ring)
        close_ring(wave);
    if (!grant_wishes(wave))
        return WAVE_CANCELLED;
    wave->useful_effort = wave->sets->effort - effort;
    return decide_tiles(wave, rng);
}

/* How unlike its drawing a map has come out. Both figures are in percent. */
struct likeness {
    int kinds_missed; /* by how much the kinds' shares lie outside half to twice the drawn ones */
    int windows_lost; /* the share of the drawing that should have turned up, and never did */
};

static struct likeness measure_likeness(const struct wave *wave)
{
    const struct patterns *patterns = wave->sets->patterns;
    int64_t drawn[MAX_KINDS] = {0}, made[MAX_KINDS] = {0}, tiles = 0, lost = 0;
    bool used[MAX_PATTERNS] = {0};
    struct box interior = whole_grid(wave, 1);
    BLOCK_EACH(interior, tile) {
        int pattern = wave->tiles[grid_slot(&wave->grid, tile)];
        if (pattern != NO_SET) {
            used[pattern] = true;
            made[patterns->items[pattern].kind]++;
            tiles++;
        }
    }
    for (int i = 0; i < patterns->count; i++) {
        drawn[patterns->items[i].kind] += patterns->items[i].weight;
        if (!used[i] && patterns->items[i].weight * tiles >= 4 * (int64_t)patterns->weight)
            lost += patterns->items[i].weight;
    }
    struct likeness likeness = {.windows_lost = (int)(100 * lost / patterns->weight)};
    for (int kind = 0; tiles && kind < MAX_KINDS; kind++) {
        int64_t percent =
            drawn[kind] ? 100 * made[kind] * patterns->weight / (drawn[kind] * tiles) : 100;
        likeness.kinds_missed += (int)(MAX(52 - percent, 0) + CLAMP(percent - 190, 0, 150) / 3);
    }
    return likeness;
}

static void keep_result(const struct wave *wave)
{
    struct box interior = whole_grid(wave, 1);
    BLOCK_EACH(interior, tile) {
        int pattern = wave->tiles[grid_slot(&wave->grid, tile)];
        if (pattern != NO_SET)
            wave->job->kinds[callers_slot(wave, tile)] =
                (uint8_t)wave->sets->patterns->items[pattern].kind;
    }
    wave->job->choices = wave->choices;
}

/* A small map can come out unlike its drawing by chance, so it gets more tries than a large one. */
static bool keep_best_try(struct wave *wave)
{
    enum { MOST_TRIES = 16, EFFORT_FOR_TRIES = 8000000, MOST_LOST = 15, NO_RESULT = INT32_MAX };
    SCOPED_MEMORY uint8_t *wishes = alloc_copy(wave->job->kinds, grid_slots(wave->job->grid), 1);
    enum wave_result result = WAVE_SOLVED;
    int least_miss = NO_RESULT;
    bool free_ring = false;
    for (int try = 0; try < MOST_TRIES && result <= WAVE_STUCK; try++) {
        result = try_wave(wave, wishes, free_ring, rng_branch(wave->job->rng, (uint64_t)try));
        bool lost_much = true;
        if (result == WAVE_SOLVED) {
            struct likeness likeness = measure_likeness(wave);
            int miss = likeness.kinds_missed + MAX(likeness.windows_lost - MOST_LOST, 0);
            if (miss < least_miss)
                keep_result(wave);
            least_miss = MIN(least_miss, miss);
            lost_much = likeness.windows_lost > MOST_LOST;
            wave->allowance += wave->useful_effort;
        }
        /* A wall round the map can rule out much of a drawing, such as the courses of bricks. */
        free_ring = !free_ring && lost_much;
        bool tired = wave->sets->effort > EFFORT_FOR_TRIES && (try || !free_ring);
        if (!least_miss || (tired && least_miss != NO_RESULT))
            break;
    }
    return least_miss != NO_RESULT && result != WAVE_CANCELLED;
}

bool wave_solve(struct wave_job *job, struct error *error)
{
    const struct grid *grid = job->grid;
    struct wave wave = {
        .job = job,
        .error = error,
        .grid = grid_make(grid->shape, grid->width + 2 * MARGIN, grid->height + 2 * MARGIN),
        .sets = pattern_sets_make(job->patterns),
        .set_memory = BASE_SET_MEMORY + 4 * (size_t)grid_interior(grid),
        .allowance = BASE_EFFORT,
        .next_report = EFFORT_PER_REPORT,
        .weights = alloc_array((size_t)job->patterns->count, sizeof(int)),
        .passed = alloc_zeroed((size_t)job->patterns->count, sizeof(int)),
    };
    wave.tiles = alloc_array(grid_slots(&wave.grid), sizeof *wave.tiles);
    wave.wishes = alloc_array(grid_slots(&wave.grid), 1);
    wave.repairs = alloc_array(grid_slots(&wave.grid), 1);
    bool solved = keep_best_try(&wave);
    pattern_sets_free(wave.sets);
    free(wave.weights);
    free(wave.passed);
    free(wave.tiles);
    free(wave.wishes);
    free(wave.repairs);
    free(wave.changes.items);
    return solved;
}
