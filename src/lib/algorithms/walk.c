/* The drunkard's walk. The whole walk is planned first, since only the longest attempt is kept. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms/algorithm.h"
#include "base/alloc.h"

struct walk_params {
    int size, attempts;
    bool revisit;
};
PARAMS_FIT(struct walk_params);

static const struct walk_params *params_of(const struct run *run)
{
    return run->params;
}

static int default_size(const struct grid *grid)
{
    return MAX(grid_interior(grid) / 3, 5);
}

static int default_attempts(const struct grid *grid)
{
    return MIN(1000 + grid_interior(grid), 200000);
}

static const char *why_attempts_are_unused(const void *params)
{
    const struct walk_params *walk = params;
    return walk->revisit ? "with walk.revisit the walker is never trapped" : NULL;
}

static const struct setting walk_settings[] = {
    {ALGORITHM_PARAM(walk, size, AUTO_COUNT(1, GRID_MAX_TILES, default_size)),
     .help = "Tiles that the walker tries to visit"},
    {ALGORITHM_PARAM(walk, attempts, AUTO_COUNT(1, 10000000, default_attempts)),
     .why_unused = why_attempts_are_unused,
     .help = "Tries at reaching that size; a trapped walker backs up for the next"},
    {ALGORITHM_PARAM(walk, revisit, VALUE_FLAG),
     .help = "Lets the walker cross its path, so that it always reaches its size"},
    {0},
};

static void walk_check(const void *params, struct config_view view, struct error *error)
{
    const struct walk_params *walk = params;
    const struct grid *grid = view.grid;
    if (walk->size > grid_interior(grid))
        error_add(error, config_blame(view, &walk_settings[0], NULL),
                  "walk.size is %d, but a %dx%d grid has only %d tiles inside its ring of wall",
                  walk->size, grid->width, grid->height, grid_interior(grid));
}

enum { SHORTEST_RETREAT = 4, STEPS_PER_REPORT = 1 << 16 };

/* The slots that the walker visits, each once and in order. */
struct path {
    int count;
    int slots[];
};

/* Every move of the walker, those that it took back included. It is made only for a trace. */
struct journal {
    struct trace whole;
    size_t *ends;  /* for each tile of the path, how many moves there were once it was reached */
    bool complete; /* it is not if there were more moves than a trace can hold */
};

struct walk_work {
    struct path *path;
    struct journal journal;
};

enum { BARRED, FRESH, VISITED };

struct walker {
    const struct run *run;
    uint8_t *ground; /* BARRED, FRESH or VISITED for each slot */
    struct rng rng;
    struct path *path;
    int size;
    int64_t effort;          /* steps since the last report */
    struct journal *journal; /* NULL unless the walk is traced */
};

static struct path *path_make(int size)
{
    return alloc_zeroed(1, sizeof(struct path) + (size_t)size * sizeof(int));
}

static inline void note_move(const struct walker *walker, int slot, bool back)
{
    if (walker->journal)
        trace_add(&walker->journal->whole, grid_slot_tile(walker->run->grid, slot), back);
}

static inline void visit(struct walker *walker, int slot)
{
    note_move(walker, slot, false);
    if (walker->journal)
        walker->journal->ends[walker->path->count] = walker->journal->whole.moves.count;
    walker->ground[slot] = VISITED;
    walker->path->slots[walker->path->count++] = slot;
}

static bool keep_going(struct walker *walker, int64_t done, int64_t total, struct error *error)
{
    if (walker->effort < STEPS_PER_REPORT)
        return true;
    walker->effort = 0;
    if (walker->journal)
        return !trace_is_full(&walker->journal->whole);
    return progress_report(walker->run->progress, "walk", done, total, error);
}

static bool wander(struct walker *walker, struct error *error)
{
    const struct grid *grid = walker->run->grid;
    for (int slot = walker->path->slots[0]; walker->path->count < walker->size; walker->effort++) {
        int next = slot + grid->offsets[slot & 1][rng_below(&walker->rng, grid->facts->side_count)];
        if (walker->ground[next] == FRESH)
            visit(walker, next);
        else if (walker->ground[next] == VISITED)
            note_move(walker, next, false);
        slot = walker->ground[next] == BARRED ? slot : next;
        if (!keep_going(walker, walker->path->count, walker->size, error))
            return false;
    }
    return true;
}

static void walk_until_trapped(struct walker *walker)
{
    const struct grid *grid = walker->run->grid;
    for (struct path *path = walker->path; path->count < walker->size; walker->effort++) {
        int slot = path->slots[path->count - 1], choices[MOST_SIDES] = {0}, count = 0;
        for (int side = 0; side < grid->facts->side_count; side++) {
            choices[count] = slot + grid->offsets[slot & 1][side];
            count += walker->ground[choices[count]] == FRESH;
        }
        if (count == 0)
            return;
        visit(walker, choices[rng_below(&walker->rng, count)]);
    }
}

/*
 * A walk that avoids itself is trapped after some 70 tiles, so starting afresh each time would
 * never fill a window. Instead it backs up: twice as far every second attempt, four times as far
 * every fourth, and so on, which gets it out of any pocket that it walked into.
 */
static bool try_for_longest(struct walker *walker, struct path *best, struct error *error)
{
    struct path *path = walker->path;
    int attempts = params_of(walker->run)->attempts, shared = 0;
    for (int attempt = 1; attempt <= attempts && best->count < walker->size; attempt++) {
        walk_until_trapped(walker);
        if (path->count > best->count) {
            memcpy(best->slots + shared, path->slots + shared,
                   (size_t)(path->count - shared) * sizeof(int));
            shared = best->count = path->count;
        }
        int keep = MAX(path->count - (SHORTEST_RETREAT << __builtin_ctz((unsigned)attempt)), 1);
        while (path->count > keep) {
            walker->ground[path->slots[--path->count]] = FRESH;
            note_move(walker, path->slots[path->count - 1], true);
        }
        shared = MIN(shared, keep);
        if (!keep_going(walker, attempt, attempts, error))
            return false;
    }
    return true;
}

/* Walks until `size` tiles are visited or the attempts run out. The caller frees *path. */
static bool plan_path(const struct run *run, int size, struct journal *journal, struct path **path,
                      struct error *error)
{
    struct plane interior = plane_make(run->grid);
    plane_invert(&interior);
    struct walker walker = {run,
                            plane_unpack(&interior, run->grid),
                            algorithm_rng(run, NULL),
                            path_make(size),
                            size,
                            .journal = journal};
    plane_free(&interior);
    visit(&walker, grid_slot(run->grid, run->start));

    bool ok;
    if (params_of(run)->revisit) {
        *path = walker.path;
        ok = wander(&walker, error);
    } else {
        *path = path_make(size);
        ok = try_for_longest(&walker, *path, error);
        free(walker.path);
    }
    free(walker.ground);
    return ok;
}

static bool walk_open(struct run *run, struct error *error)
{
    struct walk_work *work = run->work = alloc_zeroed(1, sizeof *work);
    return plan_path(run, params_of(run)->size, NULL, &work->path, error);
}

static void walk_close(void *memory)
{
    struct walk_work *work = memory;
    trace_free(&work->journal.whole);
    free(work->journal.ends);
    free(work->path);
    free(work);
}

static const struct path *path_of(const struct run *run)
{
    const struct walk_work *work = run->work;
    return work->path;
}

static void carve(struct run *run, int step)
{
    run->state.head = grid_slot_tile(run->grid, path_of(run)->slots[step]);
    plane_put(run->floor, run->state.head, true);
}

static void walk_begin(struct run *run)
{
    int size = params_of(run)->size, visited = path_of(run)->count;
    if (visited < size && size != default_size(run->grid))
        notes_add(&run->state.notes,
                  "walk.size is %d, but the longest walk had %d tiles; walk.revisit would reach it",
                  size, visited);
    carve(run, 0);
}

static int walk_length(const struct run *run)
{
    return path_of(run)->count - 1;
}

static bool walk_step(struct run *run, struct error *error)
{
    (void)error;
    carve(run, run->state.at.step + 1);
    return true;
}

/* Walks again, as far as the attempt that was kept, and this time writes every move down. */
static void write_journal(const struct run *run, struct journal *journal)
{
    int size = path_of(run)->count;
    struct path *again;
    struct error unused = {0};
    journal->ends = alloc_array((size_t)size, sizeof *journal->ends);
    journal->complete =
        plan_path(run, size, journal, &again, &unused) && !trace_is_full(&journal->whole);
    free(again);
}

/*
 * The trace has what the walker does between reaching its tile and stepping onto the next for good.
 */
static void walk_trace(struct run *run, struct trace *trace)
{
    struct journal *journal = &((struct walk_work *)run->work)->journal;
    if (!journal->ends)
        write_journal(run, journal);
    if (!journal->complete)
        return;
    const struct trace_move *moves = journal->whole.moves.items;
    int step = run->state.at.step, traps = 0;
    for (size_t i = journal->ends[step] - 1; i < journal->ends[step + 1] - 1; i++) {
        trace_add(trace, moves[i].tile, moves[i].back);
        traps += !moves[i].back && moves[i + 1].back;
    }
    if (traps)
        snprintf(trace->caption, sizeof trace->caption,
                 "the walker is trapped %d time%s from here, and backs up", traps,
                 traps == 1 ? "" : "s");
    else
        snprintf(trace->caption, sizeof trace->caption, "the walker %s",
                 trace->moves.count > 1 ? "crosses its own path until it meets rock"
                                        : "steps onto a tile that it has not visited");
}

const struct algorithm walk_algorithm = {
    .name = "walk",
    .about = "a drunkard staggers from the start and carves a path",
    .settings = walk_settings,
    .check = walk_check,
    .open = walk_open,
    .close = walk_close,
    .begin = walk_begin,
    .length = walk_length,
    .step = walk_step,
    .trace = FOR_WATCHING(walk_trace),
};
