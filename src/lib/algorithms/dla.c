/*
 * Diffusion-limited aggregation: a step is one walker, which opens one tile.
 *
 * A walker leaves a circle around itself at a uniformly random point. So wherever nothing that
 * could stop it lies within some radius, it jumps that far at once, and the shapes stay the same.
 */
#include "algorithms/algorithm.h"
#include "base/integer.h"
#include "grid/clearance.h"

struct dla_params {
    enum { DLA_INWARD, DLA_OUTWARD, DLA_CENTRAL } mode;
    int fill, core;
};
PARAMS_FIT(struct dla_params);

static const struct dla_params *params_of(const struct run *run)
{
    return run->params;
}

static const struct setting dla_settings[] = {
    {ALGORITHM_PARAM(dla, mode, A_CHOICE("inward", "outward", "central")),
     .help = "Walkers wander in to the floor, wander out to the wall, or head for the centre"},
    {ALGORITHM_PARAM(dla, fill, A_SHARE(30)), .help = "The share of the interior to open"},
    {ALGORITHM_PARAM(dla, core, A_COUNT(0, GRID_MAX_SIDE, 1)),
     .help = "The radius of the first open area, at the centre; 0 is one tile"},
    {0},
};

enum {
    SHORTEST_JUMP = 2,
    LONGEST_JUMP_TO_TRACE = 24, /* a longer one is traced as a straight line */
    FINE = 64,                  /* the parts of a step in which a traced jump is measured */
};

struct aggregate {
    struct rng rng;
    int open;                    /* floor tiles */
    struct point stretch;        /* columns and rows in a true distance of 1, in FIXED_ONEs */
    struct clearance *clearance; /* how far each tile is from floor; outward walkers lack it */
    int *walls;                  /* they count the walls at each distance from the centre */
    int hollow;                  /* the least distance at which there is a wall */
};

static int ring_of(const struct grid *grid, struct tile tile)
{
    return integer_root(grid_separation(grid, grid_centre(grid), tile) / 4);
}

/* The ring of wall turns walkers back, so a jump across it is mirrored. */
static int reflect(int at, int side)
{
    int period = 2 * (side - 2);
    if (at >= 1 && at <= side - 2)
        return at;
    at = ((at - 1) % period + period) % period;
    return 1 + MIN(at, period - 1 - at);
}

static int scaled(int radius, int sine, int stretch)
{
    return (int)(((int64_t)radius * sine * stretch + INT32_MAX) >> 32);
}

/* Returns the tile at an offset, which is in 1/FIXED_ONE of a true distance of `unit`. */
static struct tile displace(const struct run *run, struct tile at, int unit, struct point offset)
{
    const struct aggregate *aggregate = run->work;
    at.col += scaled(unit, offset.x, aggregate->stretch.x);
    at.row += scaled(unit, offset.y, aggregate->stretch.y);
    return (struct tile){reflect(at.col, run->grid->width), reflect(at.row, run->grid->height)};
}

static struct point random_direction(struct rng *rng)
{
    int angle = rng_below(rng, TURN);
    return (struct point){integer_cosine(angle), integer_sine(angle)};
}

/* Takes a step of length 1 in a random direction. Positions are in 1/FINE of that. */
static struct point stagger(struct point at, struct rng *rng)
{
    struct point step = random_direction(rng);
    return (struct point){at.x + step.x / (FIXED_ONE / FINE), at.y + step.y / (FIXED_ONE / FINE)};
}

/*
 * Traces a walk such as a jump stands for. Any walk from the centre of the circle to its rim will
 * do, once it is turned so that it ends where the jump does.
 */
static void trace_jump(const struct run *run, struct tile at, int radius, struct point direction,
                       struct rng rng, struct trace *trace)
{
    struct rng first = rng;
    struct point end = {0, 0};
    int64_t rim = (int64_t)radius * FINE, reach = 0;
    int steps = 0;
    for (; reach < rim * rim; steps++) {
        end = stagger(end, &first);
        reach = (int64_t)end.x * end.x + (int64_t)end.y * end.y;
    }

    /* As complex numbers, each position is multiplied by direction / end. */
    int64_t real = (int64_t)direction.x * end.x + (int64_t)direction.y * end.y;
    int64_t imaginary = (int64_t)direction.y * end.x - (int64_t)direction.x * end.y;
    for (struct point point = {0, 0}; steps > 1 && !trace_is_full(trace); steps--) {
        point = stagger(point, &rng);
        struct point turned = {(int)((point.x * real - point.y * imaginary) / reach),
                               (int)((point.x * imaginary + point.y * real) / reach)};
        trace_go_to(trace, run->grid, displace(run, at, radius, turned));
    }
}

/* Jumps if there is room, or else steps to a random side. */
static inline struct tile wander(const struct run *run, struct tile at, int room, struct rng *rng,
                                 struct trace *trace)
{
    if (trace)
        trace_go_to(trace, run->grid, at);
    if (room >= SHORTEST_JUMP) {
        struct point direction = random_direction(rng);
        if (trace && room <= LONGEST_JUMP_TO_TRACE)
            trace_jump(run, at, room, direction, rng_branch(*rng, 0), trace);
        return displace(run, at, room, direction);
    }
    struct tile next = grid_side(run->grid, at, rng_below(rng, run->grid->facts->side_count));
    return grid_is_interior(run->grid, next) ? next : at;
}

static struct tile random_wall(const struct run *run, struct rng *rng)
{
    struct tile tile = grid_random_tile(run->grid, rng);
    while (plane_get(run->floor, tile))
        tile = grid_random_tile(run->grid, rng);
    return tile;
}

static struct tile walk_inward(const struct run *run, struct rng rng, struct trace *trace)
{
    const struct aggregate *aggregate = run->work;
    struct tile at = random_wall(run, &rng), last = at;
    for (int clear; (clear = clearance_at(aggregate->clearance, at)) > 0;) {
        last = at;
        at = wander(run, at, (clear - 1) * 6 / 7, &rng, trace); /* less what stretching adds */
    }
    return last;
}

static struct tile walk_outward(const struct run *run, struct rng rng, struct trace *trace)
{
    const struct aggregate *aggregate = run->work;
    struct tile centre = grid_centre(run->grid), at = centre;
    int safe = aggregate->hollow - 3, rim = MAX(safe - SHORTEST_JUMP + 1, 0);
    while (plane_get(run->floor, at)) {
        /* Most steps are near the rim, where it takes no root to see that there is no room. */
        bool roomy = grid_separation(run->grid, centre, at) < 4 * rim * rim;
        at = wander(run, at, roomy ? safe - ring_of(run->grid, at) : 0, &rng, trace);
    }
    return at;
}

static int span_between(struct tile a, struct tile b)
{
    return integer_root((a.col - b.col) * (a.col - b.col) + (a.row - b.row) * (a.row - b.row));
}

static struct tile walk_straight(const struct run *run, struct rng rng, struct trace *trace)
{
    enum { ROUNDING = 4 }; /* how far a jump along the line can be off, at most */
    const struct aggregate *aggregate = run->work;
    struct tile from = random_wall(run, &rng), centre = grid_centre(run->grid), at = from,
                last = at;
    int64_t whole = span_between(from, centre);
    for (int clear; (clear = clearance_at(aggregate->clearance, at)) > 0;) {
        last = at;
        if (trace)
            trace_go_to(trace, run->grid, at);
        if (tile_same(at, centre))
            break;
        if (clear < 2 * ROUNDING) {
            at = line_next(run->grid, from, centre, at);
            continue;
        }
        int64_t left = MAX(span_between(at, centre) - (clear - ROUNDING), 0);
        at.col =
            centre.col + (int)integer_floor(2 * left * (from.col - centre.col) + whole, 2 * whole);
        at.row =
            centre.row + (int)integer_floor(2 * left * (from.row - centre.row) + whole, 2 * whole);
    }
    return last;
}

static int stretch(int weight, int scale)
{
    return integer_root(((int64_t)4 << 32) / weight / scale / scale);
}

static void dla_close(void *work)
{
    struct aggregate *aggregate = work;
    if (aggregate) {
        clearance_free(aggregate->clearance);
        free(aggregate->walls);
    }
    free(aggregate);
}

static void dla_begin(struct run *run)
{
    int core = params_of(run)->core;
    plane_put_disc(run->floor, run->grid, grid_centre(run->grid), 4 * core * core);
    int64_t millionths = (int64_t)grid_interior(run->grid) * params_of(run)->fill;
    int wanted = (int)((millionths + SHARE_WHOLE - 1) / SHARE_WHOLE);
    run->state.length = MAX(wanted - plane_count(run->floor), 0);
}

static void dla_resume(struct run *run)
{
    const struct shape_facts *facts = run->grid->facts;
    struct aggregate aggregate = {algorithm_rng(run, NULL), plane_count(run->floor),
                                  .stretch = {stretch(facts->weight.x, facts->scale.x),
                                              stretch(facts->weight.y, facts->scale.y)}};
    dla_close(run->work);
    run->work = alloc_copy(&aggregate, 1, sizeof aggregate);
}

/* Measures where the floor is. It waits for a step, since most states are only looked at. */
static void measure_floor(struct run *run)
{
    struct aggregate *aggregate = run->work;
    if (params_of(run)->mode != DLA_OUTWARD) {
        aggregate->clearance = clearance_make(run->floor);
        return;
    }
    aggregate->walls = alloc_zeroed((size_t)run->grid->width + (size_t)run->grid->height,
                                    sizeof *aggregate->walls);
    EACH_TILE(run->grid, 1, tile)
        aggregate->walls[ring_of(run->grid, tile)] += !plane_get(run->floor, tile);
}

/* dla_begin() has worked the length out, so that edits do not change it. */
static int dla_length(const struct run *run)
{
    return MIN(run->state.length, grid_interior(run->grid));
}

/* Sends out the next step's walker, and returns the wall that it opens. There must be one left. */
static struct tile send_walker(struct run *run, struct trace *trace)
{
    struct aggregate *aggregate = run->work;
    if (!aggregate->clearance && !aggregate->walls)
        measure_floor(run);

    struct rng rng = rng_branch(aggregate->rng, (uint64_t)run->state.at.step);
    if (aggregate->walls) {
        while (aggregate->walls[aggregate->hollow] == 0)
            aggregate->hollow++;
        return walk_outward(run, rng, trace);
    }
    if (aggregate->open == 0)
        return grid_centre(run->grid); /* edits have removed all floor */
    return params_of(run)->mode == DLA_INWARD ? walk_inward(run, rng, trace)
                                              : walk_straight(run, rng, trace);
}

static void dla_step(struct run *run)
{
    struct aggregate *aggregate = run->work;
    if (aggregate->open == grid_interior(run->grid))
        return; /* edits have removed the last walls */
    struct tile tile = send_walker(run, NULL);
    if (aggregate->walls)
        aggregate->walls[ring_of(run->grid, tile)]--;
    else
        clearance_add(aggregate->clearance, tile);
    plane_put(run->floor, tile, true);
    run->state.head = tile;
    aggregate->open++;
}

static void dla_trace(struct run *run, struct trace *trace)
{
    static const char *const errands[] = {
        [DLA_INWARD] = "wanders until it meets floor, and sticks there",
        [DLA_OUTWARD] = "wanders until it meets wall, and opens it",
        [DLA_CENTRAL] = "heads for the centre, and sticks where it meets floor",
    };
    const struct aggregate *aggregate = run->work;
    if (aggregate->open == grid_interior(run->grid))
        return;
    trace_go_to(trace, run->grid, send_walker(run, trace));
    trace->caption =
        phrase_of("walker %d %s", run->state.at.step + 1, errands[params_of(run)->mode]);
}

const struct algorithm dla_algorithm = {
    .name = "dla",
    .about = "wandering particles stick together and grow a coral of passages",
    .settings = dla_settings,
    .close = dla_close,
    .begin = dla_begin,
    .resume = dla_resume,
    .length = dla_length,
    .step = dla_step,
    .trace = FOR_WATCHING(dla_trace),
};
