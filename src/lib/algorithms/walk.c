/* The drunkard's walk. The whole walk is planned first, since only the longest attempt is kept. */
#include "algorithms/algorithm.h"

struct walk_params {
    int size, attempts;
    bool revisit;
};
PARAMS_FIT(struct walk_params);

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
    int *slots;
    int count;
};

struct walk_work {
    struct path path;

    /* These are made only for a trace. */
    struct trace journal; /* every move of the walker, those that it took back included */
    size_t *ends; /* for each tile of the path, how many moves there were once it was reached */
};

enum { BARRED, FRESH, VISITED };

struct walker {
    const struct run *run;
    uint8_t *ground; /* BARRED, FRESH or VISITED for each slot */
    struct rng rng;
    struct path path;
    int size;
    int64_t effort;           /* steps since the last report */
    struct walk_work *traced; /* NULL unless the walk is traced */
};

static inline void note_move(const struct walker *walker, int slot, bool back)
{
    if (walker->traced)
        trace_add(&walker->traced->journal, grid_slot_tile(walker->run->grid, slot), back);
}

static inline void visit(struct walker *walker, int slot)
{
    note_move(walker, slot, false);
    if (walker->traced)
        walker->traced->ends[walker->path.count] = walker->traced->journal.moves.count;
    walker->ground[slot] = VISITED;
    walker->path.slots[walker->path.count++] = slot;
}

static bool keep_going(struct walker *walker, int64_t done, int64_t total, struct error *error)
{
    if (walker->effort < STEPS_PER_REPORT)
        return true;
    walker->effort = 0;
    if (walker->traced)
        return !trace_is_full(&walker->traced->journal);
    return progress_report(walker->run->progress, "walk", done, total, error);
}

static bool wander(struct walker *walker, struct error *error)
{
    const struct grid *grid = walker->run->grid;
    for (int slot = walker->path.slots[0]; walker->path.count < walker->size; walker->effort++) {
        int next = slot + grid->offsets[slot & 1][rng_below(&walker->rng, grid->facts->side_count)];
        if (walker->ground[next] == FRESH)
            visit(walker, next);
        else if (walker->ground[next] == VISITED)
            note_move(walker, next, false);
        slot = walker->ground[next] == BARRED ? slot : next;
        if (!keep_going(walker, walker->path.count, walker->size, error))
            return false;
    }
    return true;
}

static void walk_until_trapped(struct walker *walker)
{
    const struct grid *grid = walker->run->grid;
    for (struct path *path = &walker->path; path->count < walker->size; walker->effort++) {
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
    struct path *path = &walker->path;
    int attempts = ((const struct walk_params *)walker->run->params)->attempts, shared = 0;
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

/* Walks until `size` tiles are visited or the attempts run out. The caller frees path->slots. */
static bool plan_path(const struct run *run, int size, struct walk_work *traced, struct path *path,
                      struct error *error)
{
    const struct walk_params *params = run->params;
    SCOPED(plane_free) struct plane interior = plane_make(run->grid);
    plane_invert(&interior);
    SCOPED_MEMORY uint8_t *ground = plane_unpack(&interior, run->grid);
    SCOPED_MEMORY int *trial = alloc_array(params->revisit ? 0 : (size_t)size, sizeof *trial);
    *path = (struct path){alloc_array((size_t)size, sizeof *path->slots), 0};
    struct walker walker = {
        run,  ground,          algorithm_rng(run, NULL), {params->revisit ? path->slots : trial, 0},
        size, .traced = traced};
    visit(&walker, grid_slot(run->grid, run->start));
    path->count = params->revisit ? size : 0;
    return params->revisit ? wander(&walker, error) : try_for_longest(&walker, path, error);
}

static bool walk_open(struct run *run, struct error *error)
{
    const struct walk_params *params = run->params;
    struct walk_work *work = run->work = alloc_zeroed(1, sizeof *work);
    return plan_path(run, params->size, NULL, &work->path, error);
}

static void walk_close(void *memory)
{
    struct walk_work *work = memory;
    trace_free(&work->journal);
    free(work->ends);
    free(work->path.slots);
    free(work);
}

static int walk_length(const struct run *run)
{
    return ((const struct walk_work *)run->work)->path.count - 1;
}

static void carve(struct run *run, int step)
{
    const struct walk_work *work = run->work;
    run->state.head = grid_slot_tile(run->grid, work->path.slots[step]);
    plane_put(run->floor, run->state.head, true);
}

static void walk_begin(struct run *run)
{
    int size = ((const struct walk_params *)run->params)->size, visited = walk_length(run) + 1;
    if (visited < size && size != default_size(run->grid))
        notes_add(&run->state.notes,
                  "walk.size is %d, but the longest walk had %d tiles; walk.revisit would reach it",
                  size, visited);
    carve(run, 0);
}

static void walk_step(struct run *run)
{
    carve(run, run->state.at.step + 1);
}

/*
 * The trace has what the walker does between reaching its tile and stepping onto the next for good.
 * For the first trace it walks again, as far as the attempt that was kept, and notes every move.
 */
static void walk_trace(struct run *run, struct trace *trace)
{
    struct walk_work *work = run->work;
    if (!work->ends) {
        struct path again;
        work->ends = alloc_array((size_t)work->path.count, sizeof *work->ends);
        plan_path(run, work->path.count, work, &again, &(struct error){0});
        free(again.slots);
    }
    if (trace_is_full(&work->journal))
        return;
    const struct trace_move *moves = work->journal.moves.items;
    int step = run->state.at.step, traps = 0;
    for (size_t i = work->ends[step] - 1; i < work->ends[step + 1] - 1; i++) {
        trace_add(trace, moves[i].tile, moves[i].back);
        traps += !moves[i].back && moves[i + 1].back;
    }
    if (traps)
        trace->caption = phrase_of("the walker is trapped %d time%s from here, and backs up", traps,
                                   text_plural(traps));
    else
        trace->caption = phrase_of(
            "the walker %s", trace->moves.count > 1 ? "crosses its own path until it meets rock"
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
