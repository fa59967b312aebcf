/*
 * Levels from a plan. This file holds the settings, and makes one attempt after another: each later
 * one has longer passages, fewer rooms where there is a choice, or rooms that lie closer together.
 */
#include "algorithms/flow/flow.h"

#include "base/integer.h"

enum { STYLE, SIZE, PATHS };

struct flow_params {
    enum { ALL_CAVES, ALL_ROOMS } style;
    int size;
    const struct node *paths;
    struct layer_variation variation; /* for the numbers in those */
};
PARAMS_FIT(struct flow_params);

enum {
    MOST_AUTOMATIC_ROOMS = 1500,
    FULLNESS = 80, /* the percentage of the lattice's cells that a drawn plan takes */
    ATTEMPTS_PER_PITCH = 16,
    ATTEMPTS_FOR_CYCLE = 10 * ATTEMPTS_PER_PITCH, /* that is named, before any plan will do */
    MOST_ATTEMPTS = 1200,
    MOST_EFFORT = 60000000, /* in tiles, over all attempts after the first few */
};

static int default_size(const struct grid *grid)
{
    int across = MIN(MIN(grid->width, grid->height) / 4, 8);
    return MAX(MAX(across, integer_root(grid_interior(grid) / MOST_AUTOMATIC_ROOMS) - 2),
               LEAST_PITCH - 2);
}

static const struct setting flow_settings[] = {
    [STYLE] = {ALGORITHM_PARAM(flow, style, A_CHOICE("cave", "rooms")),
               .help = "Whether the rooms are worn out of the rock or built"},
    [SIZE] = {ALGORITHM_PARAM(flow, size, AUTO_COUNT(LEAST_PITCH - 2, 64, default_size)),
              .help =
                  "Tiles across a typical room; they are smaller if the plan needs that to fit"},
    [PATHS] = {ALGORITHM_PARAM(flow, paths, A_TREE("a list of paths, or the name of a cycle")),
               .choices = cycle_names, .fields = path_fields,
               .help = "The plan of the level; if it is not given, one is drawn from the cycles"},
    {0},
};

static bool has_own_paths(const struct flow_params *params)
{
    return params->paths && params->paths->kind != NODE_TEXT;
}

static int count_cells(const struct grid *grid, int pitch)
{
    struct grid lattice = flow_lattice(grid, pitch);
    return grid_interior(&lattice);
}

static void flow_complete(void *params, struct config_view view)
{
    ((struct flow_params *)params)->variation = config_variation(view, &flow_settings[PATHS]);
}

static void flow_check(const void *params, struct config_view view, struct error *error)
{
    const struct flow_params *flow = params;
    if (!has_own_paths(flow)) {
        node_choice(flow->paths, cycle_names, &(int){0}, error);
        return;
    }
    SCOPED(paths_free) path_list paths = {0};
    if (!paths_read(&paths, flow->paths, flow->variation, view.grid, view.catalogue, error))
        return;
    int room = MIN(count_cells(view.grid, LEAST_PITCH), INT16_MAX), rooms = 0;
    LIST_EACH(paths, path)
        if (rooms <= room && (rooms += path->least) > room)
            error_add(error, path->location,
                      "flow.paths: the path %s brings the plan to %d rooms, but a %dx%d grid "
                      "has space for %d",
                      path->name, rooms, view.grid->width, view.grid->height, room);
}

/* Returns the widest pitch, up to the one that was asked for, that leaves the paths some leeway. */
static int first_pitch(const struct grid *grid, const path_list *paths, int wanted)
{
    int rooms = 0, pitch = wanted;
    LIST_EACH(*paths, path)
        rooms += (path->least + path->most + 1) / 2;
    while (pitch > LEAST_PITCH && count_cells(grid, pitch) * FULLNESS < rooms * 100)
        pitch--;
    return pitch;
}

/*
 * Draws the paths of an attempt. The same cycle gets many attempts, or else the easiest would come
 * up too often. After those, fewer and fewer rooms are asked for.
 */
static void draw_paths(struct flow_job *job, path_list *paths, const char *name, struct rng rng,
                       int attempt)
{
    const struct grid *grid = job->grid;
    int64_t cells =
        (int64_t)count_cells(grid, job->pitch) * plane_count(job->deep) / grid_interior(grid);
    int rooms = (int)MIN((cells * FULLNESS + 99) / 100, 2 * MOST_AUTOMATIC_ROOMS),
        draw = attempt / ATTEMPTS_PER_PITCH / 2;
    job->enough = rooms - rooms * MIN(draw, 8) / 8;
    paths->count = 0;
    cycles_draw(paths, name, job->enough, rng_branch_pair(rng, -1, draw));
}

static bool attempt(struct flow_job *job, struct plan *plan)
{
    bool ok = flow_arrange(job);
    if (ok)
        flow_spread(job);
    ok = ok && flow_carve(job) && flow_furnish(job, plan);
    LIST_EACH(job->rooms, room)
        shared_release(room->vault);
    shared_release(job->graph);
    free(job->stops.items);
    free(job->rooms.items);
    free(job->ways.items);
    free(job->ground);
    free(job->trail.items);
    return ok;
}

/*
 * A layer is rolled again when a vault finds no rock to lie in. So some of the later rolls leave a
 * strip of rock, ever wider, on the side that is far from the start.
 */
static void leave_strip(const struct run *run, struct plane *deep)
{
    int roll = run->layer / MAX_LAYERS, last = run->grid->width - 2;
    int width = roll >= 3 && roll % 2 ? last * MIN(2 + roll / 2, 6) / 10 : 0;
    int first = 2 * run->start.col > last ? 1 : last - width + 1;
    for (int row = 1; width && row < run->grid->height - 1; row++)
        plane_put_span(deep, row, first, first + width - 1, false);
}

/* Which paths the attempts have failed at. */
struct blame {
    int failures[MAX_PATHS];
    int worst, shut_count;
    const struct path *shut; /* one that had room but could not be entered */
};

static void note_failure(struct blame *blame, const struct flow_job *job)
{
    int index = (int)(job->culprit - job->paths->items);
    blame->shut_count += job->shut;
    if (job->shut)
        blame->shut = job->culprit;
    else if (++blame->failures[index] > blame->failures[blame->worst])
        blame->worst = index;
}

static bool report_failure(const struct run *run, const path_list *paths, const struct blame *blame,
                           struct error *error)
{
    const struct flow_params *params = run->params;
    const struct grid *grid = run->grid;
    error->hopeless = true;
    if (!has_own_paths(params))
        return error_add(error, params->paths ? params->paths->location : NO_LOCATION,
                         "layer %d: flow finds too little solid rock for its plan in a %dx%d grid",
                         run->layer % MAX_LAYERS + 1, grid->width, grid->height);
    if (blame->shut)
        return error_add(
            error, blame->shut->location,
            "flow.paths: the path %s cannot be reached: a key lies behind its own lock, a gate or "
            "a view is the only way in, or the exit depends on a secret",
            blame->shut->name);
    const struct path *path = &paths->items[blame->worst];
    return error_add(
        error, path->location,
        "flow.paths: the path %s does not fit in a %dx%d grid without crossing or doubling "
        "another; give it more rooms or other ends, or enlarge the grid",
        path->name, grid->width, grid->height);
}

static bool flow_plan(const struct run *run, struct plan *plan, struct error *error)
{
    const struct flow_params *params = run->params;
    const struct grid *grid = run->grid;
    SCOPED(paths_free) path_list paths = {0};
    bool own = has_own_paths(params);
    if (own &&
        !paths_read(&paths, params->paths, params->variation, grid, run->state.catalogue, error))
        return false;
    SCOPED(plane_free) struct plane deep = algorithm_deep_rock(run);
    SCOPED(plane_free) struct plane narrow = plane_clone(&deep);
    leave_strip(run, &narrow);
    struct rng rng = algorithm_rng(run, NULL);
    struct blame blame = {0};
    int widest = first_pitch(grid, &paths, params->size + 2);
    int attempts = CLAMP(MOST_EFFORT / grid_interior(grid), 4 * ATTEMPTS_PER_PITCH, MOST_ATTEMPTS);
    for (int n = 0; n < attempts && blame.shut_count < ATTEMPTS_PER_PITCH * 2; n++) {
        /* The pitch goes down in eighths, and then begins again. */
        int round = n / ATTEMPTS_PER_PITCH, pitch = widest - round % 6 * MAX(widest / 8, 1);
        struct flow_job job = {grid, run->start, round < 3 ? &narrow : &deep, &paths,
                               .style = params->style == ALL_ROOMS ? STYLE_ROOMS : STYLE_CAVE};
        job.pitch = MAX(pitch, LEAST_PITCH);
        job.slack = n % ATTEMPTS_PER_PITCH / 3 * (1 + round / 6);
        job.frugal = round > 0 && n % 2;
        job.rng = rng_branch(rng, (uint64_t)n);
        const char *cycle = !own && params->paths ? params->paths->text : NULL;
        if (!own)
            draw_paths(&job, &paths, n < ATTEMPTS_FOR_CYCLE ? cycle : NULL, rng, n);
        if (attempt(&job, plan)) {
            if (cycle && n >= ATTEMPTS_FOR_CYCLE)
                notes_add(&plan->notes,
                          "the cycle %s does not fit in so small a grid, so a simpler plan is used",
                          cycle);
            return true;
        }
        if (own)
            note_failure(&blame, &job);
        if (!progress_report(run->progress, "flow", n, attempts, error))
            return false;
    }
    return report_failure(run, &paths, &blame, error);
}

const struct algorithm flow_algorithm = {
    .name = "flow",
    .about = "lays out a plan of paths, loops, locks and secrets, and carves it",
    .settings = flow_settings,
    .complete = flow_complete,
    .check = flow_check,
    .plan = flow_plan,
};
