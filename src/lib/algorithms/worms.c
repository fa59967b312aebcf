/* Perlin worms. Their courses do not depend on the map, so all are planned first. */
#include "algorithms/algorithm.h"
#include "base/integer.h"
#include "base/noise.h"

enum { MAX_WORM_STEPS = 1 << 24 };

struct worms_params {
    int count, length, frequency, radius;
    enum { WORMS_CHAINED, WORMS_RANDOM } origin;
    const char *seed;
};
PARAMS_FIT(struct worms_params);

static const struct worms_params *params_of(const struct run *run)
{
    return run->params;
}

static int default_length(const struct grid *grid)
{
    return (grid->width + grid->height) * 2 / 3;
}

static int default_count(const struct grid *grid)
{
    return 1 + grid_interior(grid) / 5 / default_length(grid);
}

static const struct setting worms_settings[] = {
    {ALGORITHM_PARAM(worms, count, AUTO_COUNT(1, 100000, default_count)),
     .help = "How many worms dig"},
    {ALGORITHM_PARAM(worms, length, AUTO_COUNT(1, 100000, default_length)),
     .help = "Tiles that each worm travels"},
    {ALGORITHM_PARAM(worms, frequency, A_DECIMAL(1, 10000, 120)),
     .help = "Bends for each tile travelled: 0.05 is sweeping and 0.3 is the most crooked"},
    {ALGORITHM_PARAM(worms, radius, A_DECIMAL(0, 16000, 800)),
     .help = "A worm's thickness, about which it swells and narrows; 0 digs single tiles"},
    {ALGORITHM_PARAM(worms, origin, A_CHOICE("chained", "random")),
     .help = "Whether each worm begins on the one before, or anywhere"},
    {ALGORITHM_PARAM(worms, seed, A_SEED), .help = "Rolls the worms anew and keeps the rest"},
    {0},
};

static void worms_check(const void *params, struct config_view view, struct error *error)
{
    const struct worms_params *worms = params;
    if ((int64_t)worms->count * worms->length > MAX_WORM_STEPS)
        error_add(error, config_blame(view, &worms_settings[0], &worms_settings[1]),
                  "worms.count times worms.length is over the limit of %d", MAX_WORM_STEPS);
}

enum {
    CRAMPED = 128 * 128, /* on so few tiles, unguided worms would merge into one hall */
    COURSES = 8,         /* how many a worm tries there */
    SLOW_BEND = 7,       /* a second wave, this much longer, bends worms as seen from afar */
    ELBOW_ROOM = 16,     /* two tiles, as grid_separation() measures */
};

/* One step of a worm: the disc that it digs around its head. */
struct disc {
    int16_t col, row, separation;
};

/* A position along one axis of the interior, in FIXED_ONEs, that bounces off both ends. */
struct axis {
    int at, sign, side;
};

static int axis_move(struct axis *axis, int distance)
{
    int next = axis->at + axis->sign * distance;
    if (next < FIXED_ONE || next >= (axis->side - 1) * FIXED_ONE)
        axis->sign = -axis->sign;
    axis->at += axis->sign * distance;
    return axis->at / FIXED_ONE;
}

/*
 * Returns roughly the angle from one tile to another. Aiming at a random tile, and not at a
 * random angle, takes worms across the map and not into its edges.
 */
static int aim(struct tile from, struct tile to)
{
    int across = to.col - from.col, down = to.row - from.row;
    int within = TURN / 4 * abs(down) / MAX(abs(across) + abs(down), 1);
    int angle = across < 0 ? TURN / 2 - within : within;
    return down < 0 ? -angle : angle;
}

/* Returns the size of a disc, whose radius noise varies by up to a half either way. */
static int16_t disc_size(const struct worms_params *params, int noise)
{
    int64_t swell = FIXED_ONE + CLAMP(noise, -FIXED_ONE / 2, FIXED_ONE / 2);
    int64_t radius = params->radius * swell / DECIMAL_ONE;
    return (int16_t)(4 * radius * radius / FIXED_ONE / FIXED_ONE);
}

static void plan_worm(const struct run *run, struct tile head, struct rng rng, struct disc *discs)
{
    const struct grid *grid = run->grid;
    struct axis x = {head.col * FIXED_ONE + FIXED_ONE / 2, 1, grid->width};
    struct axis y = {head.row * FIXED_ONE + FIXED_ONE / 2, 1, grid->height};
    int course = aim(head, grid_random_tile(grid, &rng));
    struct rng steering = rng_branch(rng, 0), swelling = rng_branch(rng, 1),
               drifting = rng_branch(rng, 2);
    struct tile target = head;

    for (int64_t i = 0, time = 0; i < params_of(run)->length; i++) {
        while (tile_same(head, target)) {
            /* Noise crowds around zero, so it bends a course and is not the course itself. */
            int64_t along = time++ * params_of(run)->frequency * FIXED_ONE / DECIMAL_ONE;
            int angle = course + noise_along(steering, along) / 3 +
                        noise_along(drifting, along / SLOW_BEND) / 2;
            target.col = axis_move(&x, integer_cosine(angle));
            target.row = axis_move(&y, integer_sine(angle));
        }
        discs[i] = (struct disc){(int16_t)head.col, (int16_t)head.row,
                                 disc_size(run->params, noise_along(swelling, i * FIXED_ONE / 7))};
        head = line_next(grid, head, target, head);
    }
}

static void claim_ground(const struct run *run, const struct disc *discs, struct plane *claimed)
{
    for (const struct disc *disc = discs; disc < discs + params_of(run)->length; disc++)
        plane_put_disc(claimed, run->grid, (struct tile){disc->col, disc->row}, ELBOW_ROOM);
}

/* Plans that one of several courses which keeps farthest from itself and from earlier worms. */
static void plan_roomiest(const struct run *run, struct tile head, struct rng rng,
                          struct disc *discs, struct plane *claimed)
{
    struct rng best = rng;
    for (int course = 0, most = 0; course < COURSES; course++) {
        SCOPED(plane_free) struct plane trial = plane_clone(claimed);
        plan_worm(run, head, rng_branch(rng, (uint64_t)course), discs);
        claim_ground(run, discs, &trial);
        if (plane_count(&trial) > most) {
            most = plane_count(&trial);
            best = rng_branch(rng, (uint64_t)course);
        }
    }
    plan_worm(run, head, best, discs);
    claim_ground(run, discs, claimed);
}

static bool worms_open(struct run *run, struct error *error)
{
    int count = params_of(run)->count, length = params_of(run)->length;
    struct disc *discs = run->work = alloc_array((size_t)count * (size_t)length, sizeof *discs);
    SCOPED(plane_free) struct plane claimed = plane_make(run->grid);
    struct tile head = run->start;
    bool ok = true;
    for (int worm = 0; ok && worm < count; worm++, discs += length) {
        struct rng rng = rng_branch(algorithm_rng(run, params_of(run)->seed), (uint64_t)worm);
        if (params_of(run)->origin == WORMS_RANDOM)
            head = grid_random_tile(run->grid, &rng);
        int fork = length - 1 - rng_below(&rng, (length + 1) / 2);
        if (grid_interior(run->grid) <= CRAMPED && (worm + 1) * length <= grid_interior(run->grid))
            plan_roomiest(run, head, rng, discs, &claimed);
        else
            plan_worm(run, head, rng, discs);
        head = (struct tile){discs[fork].col, discs[fork].row};
        ok = progress_report(run->progress, "worms", worm, count, error);
    }
    return ok;
}

static void dig(struct run *run, int step)
{
    const struct disc *disc = (const struct disc *)run->work + step;
    run->state.head = (struct tile){disc->col, disc->row};
    plane_put_disc(run->floor, run->grid, run->state.head, disc->separation);
}

static void worms_begin(struct run *run)
{
    dig(run, 0);
}

static int worms_length(const struct run *run)
{
    return params_of(run)->count * params_of(run)->length - 1;
}

static void worms_step(struct run *run)
{
    dig(run, run->state.at.step + 1);
}

static void worms_trace(struct run *run, struct trace *trace)
{
    static const char *const headings[DIRECTIONS] = {"north", "north-east", "east", "south-east",
                                                     "south", "south-west", "west", "north-west"};
    int length = params_of(run)->length, step = run->state.at.step;
    const struct disc *disc = (const struct disc *)run->work + step;
    struct tile head = {disc->col, disc->row}, far = head;
    trace->ahead_count = MIN(length - 1 - step % length, TRACE_MOST_AHEAD);
    for (int i = 0; i < trace->ahead_count; i++)
        far = trace->ahead[i] = (struct tile){disc[i + 1].col, disc[i + 1].row};

    /* Angles begin at the east, and directions at the north. */
    int eighths = (aim(head, far) + TURN + TURN / 16) / (TURN / DIRECTIONS);
    trace->heading = direction_turn(EAST, eighths);
    trace->caption = phrase_of("worm %d of %d %s%s", step / length + 1, params_of(run)->count,
                               trace->ahead_count ? "heads " : "ends here",
                               trace->ahead_count ? headings[trace->heading] : "");
}

const struct algorithm worms_algorithm = {
    .name = "worms",
    .about = "worms steered by Perlin noise dig winding passages",
    .settings = worms_settings,
    .check = worms_check,
    .open = worms_open,
    .close = free,
    .begin = worms_begin,
    .length = worms_length,
    .step = worms_step,
    .trace = FOR_WATCHING(worms_trace),
};
