/* The drunkard's walk. The whole walk is planned first, since only the longest attempt is kept. */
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

enum { BARRED, FRESH, VISITED };

struct walker {
    const struct run *run;
    uint8_t *ground; /* BARRED, FRESH or VISITED for each slot */
    struct rng rng;
    struct path *path;
    int size;
    int64_t effort; /* steps since the last report */
};

static struct path *path_make(int size)
{
    return alloc_zeroed(1, sizeof(struct path) + (size_t)size * sizeof(int));
}

static void visit(struct walker *walker, int slot)
{
    walker->ground[slot] = VISITED;
    walker->path->slots[walker->path->count++] = slot;
}

static bool keep_going(struct walker *walker, int64_t done, int64_t total, struct error *error)
{
    if (walker->effort < STEPS_PER_REPORT)
        return true;
    walker->effort = 0;
    return progress_report(walker->run->progress, "walk", done, total, error);
}

static bool wander(struct walker *walker, struct error *error)
{
    const struct grid *grid = walker->run->grid;
    for (int slot = walker->path->slots[0]; walker->path->count < walker->size; walker->effort++) {
        int next = slot + grid->offsets[slot & 1][rng_below(&walker->rng, grid->facts->side_count)];
        if (walker->ground[next] == FRESH)
            visit(walker, next);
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
        while (path->count > keep)
            walker->ground[path->slots[--path->count]] = FRESH;
        shared = MIN(shared, keep);
        if (!keep_going(walker, attempt, attempts, error))
            return false;
    }
    return true;
}

static bool walk_open(struct run *run, struct error *error)
{
    struct plane interior = plane_make(run->grid);
    plane_invert(&interior);
    int size = params_of(run)->size;
    struct walker walker = {
        run, plane_unpack(&interior, run->grid), algorithm_rng(run, NULL), path_make(size), size,
        0};
    plane_free(&interior);
    visit(&walker, grid_slot(run->grid, run->start));

    bool ok;
    if (params_of(run)->revisit) {
        run->work = walker.path;
        ok = wander(&walker, error);
    } else {
        run->work = path_make(size);
        ok = try_for_longest(&walker, run->work, error);
        free(walker.path);
    }
    free(walker.ground);
    return ok;
}

static void carve(struct run *run, int step)
{
    const struct path *path = run->work;
    run->state.head = grid_slot_tile(run->grid, path->slots[step]);
    plane_put(run->floor, run->state.head, true);
}

static void walk_begin(struct run *run)
{
    carve(run, 0);
}

static int walk_length(const struct run *run)
{
    const struct path *path = run->work;
    return path->count - 1;
}

static bool walk_step(struct run *run, struct error *error)
{
    (void)error;
    carve(run, run->state.at.step + 1);
    return true;
}

const struct algorithm walk_algorithm = {
    .name = "walk",
    .about = "a drunkard staggers from the start and carves a path",
    .settings = walk_settings,
    .check = walk_check,
    .open = walk_open,
    .close = free,
    .begin = walk_begin,
    .length = walk_length,
    .step = walk_step,
};
