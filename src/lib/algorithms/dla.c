/*
 * Diffusion-limited aggregation: a step is one walker, which opens one tile.
 *
 * A walker leaves a circle around itself at a uniformly random point. So wherever nothing that
 * could stop it lies within some radius, it jumps that far at once, and the shapes stay the same.
 */
#include <stdlib.h>

#include "algorithms/algorithm.h"
#include "base/alloc.h"
#include "base/integer.h"
#include "grid/clearance.h"
#include "grid/line.h"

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

enum { SHORTEST_JUMP = 2, MOST_RINGS = 2 * GRID_MAX_SIDE };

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

static struct tile jump(const struct run *run, struct tile at, int radius, struct rng *rng)
{
    const struct aggregate *aggregate = run->work;
    int angle = rng_below(rng, TURN);
    at.col += scaled(radius, integer_cosine(angle), aggregate->stretch.x);
    at.row += scaled(radius, integer_sine(angle), aggregate->stretch.y);
    return (struct tile){reflect(at.col, run->grid->width), reflect(at.row, run->grid->height)};
}

/* Jumps if there is room, or else steps to a random side. */
static struct tile wander(const struct run *run, struct tile at, int room, struct rng *rng)
{
    if (room >= SHORTEST_JUMP)
        return jump(run, at, room, rng);
    struct tile next = grid_side(run->grid, at, rng_below(rng, run->grid->facts->side_count));
    return grid_is_interior(run->grid, next) ? next : at;
}

static struct tile random_wall(const struct run *run, struct rng *rng)
{
    for (;;) {
        struct tile tile = grid_random_tile(run->grid, rng);
        if (!plane_get(run->floor, tile))
            return tile;
    }
}

static struct tile walk_inward(const struct run *run, struct rng rng)
{
    const struct aggregate *aggregate = run->work;
    struct tile at = random_wall(run, &rng), last = at;
    for (int clear; (clear = clearance_at(aggregate->clearance, at)) > 0;) {
        last = at;
        at = wander(run, at, (clear - 1) * 6 / 7, &rng); /* less what stretching adds */
    }
    return last;
}

static struct tile walk_outward(const struct run *run, struct rng rng)
{
    const struct aggregate *aggregate = run->work;
    struct tile centre = grid_centre(run->grid), at = centre;
    int safe = aggregate->hollow - 3, rim = MAX(safe - SHORTEST_JUMP + 1, 0);
    while (plane_get(run->floor, at)) {
        /* Most steps are near the rim, where it takes no root to see that there is no room. */
        bool roomy = grid_separation(run->grid, centre, at) < 4 * rim * rim;
        at = wander(run, at, roomy ? safe - ring_of(run->grid, at) : 0, &rng);
    }
    return at;
}

static int span_between(struct tile a, struct tile b)
{
    return integer_root((a.col - b.col) * (a.col - b.col) + (a.row - b.row) * (a.row - b.row));
}

static struct tile walk_straight(const struct run *run, struct rng rng)
{
    enum { ROUNDING = 4 }; /* how far a jump along the line can be off, at most */
    const struct aggregate *aggregate = run->work;
    struct tile from = random_wall(run, &rng), centre = grid_centre(run->grid), at = from,
                last = at;
    int64_t whole = span_between(from, centre);
    for (int clear; (clear = clearance_at(aggregate->clearance, at)) > 0;) {
        last = at;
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

static bool dla_open(struct run *run, struct error *error)
{
    (void)error;
    const struct shape_facts *facts = run->grid->facts;
    struct aggregate aggregate = {
        .rng = algorithm_rng(run, NULL),
        .stretch = {stretch(facts->weight.x, facts->scale.x),
                    stretch(facts->weight.y, facts->scale.y)},
    };
    run->work = alloc_copy(&aggregate, 1, sizeof aggregate);
    return true;
}

static void dla_close(void *work)
{
    struct aggregate *aggregate = work;
    clearance_free(aggregate->clearance);
    free(aggregate->walls);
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
    struct aggregate *aggregate = run->work;
    aggregate->open = plane_count(run->floor);
    clearance_free(aggregate->clearance);
    free(aggregate->walls);
    aggregate->clearance = NULL;
    aggregate->walls = NULL;
}

/* Measures where the floor is. It waits for a step, since most states are only looked at. */
static void measure_floor(struct run *run)
{
    struct aggregate *aggregate = run->work;
    if (params_of(run)->mode != DLA_OUTWARD) {
        aggregate->clearance = clearance_make(run->floor);
        return;
    }
    aggregate->walls = alloc_zeroed(MOST_RINGS, sizeof *aggregate->walls);
    aggregate->hollow = 0;
    for (struct tile tile = {1, 1}; tile.row < run->grid->height - 1; tile.row++)
        for (tile.col = 1; tile.col < run->grid->width - 1; tile.col++)
            aggregate->walls[ring_of(run->grid, tile)] += !plane_get(run->floor, tile);
}

/* dla_begin() has worked the length out, so that edits do not change it. */
static int dla_length(const struct run *run)
{
    return MIN(run->state.length, grid_interior(run->grid));
}

static bool dla_step(struct run *run, struct error *error)
{
    (void)error;
    struct aggregate *aggregate = run->work;
    if (aggregate->open == grid_interior(run->grid))
        return true; /* edits have removed the last walls */
    if (!aggregate->clearance && !aggregate->walls)
        measure_floor(run);

    struct rng rng = rng_branch(aggregate->rng, (uint64_t)run->state.at.step);
    struct tile tile = grid_centre(run->grid); /* in case edits have removed all floor */
    if (aggregate->walls) {
        while (aggregate->walls[aggregate->hollow] == 0)
            aggregate->hollow++;
        tile = walk_outward(run, rng);
        aggregate->walls[ring_of(run->grid, tile)]--;
    } else {
        if (aggregate->open > 0)
            tile = params_of(run)->mode == DLA_INWARD ? walk_inward(run, rng)
                                                      : walk_straight(run, rng);
        clearance_add(aggregate->clearance, tile);
    }
    plane_put(run->floor, tile, true);
    run->state.head = tile;
    aggregate->open++;
    return true;
}

const struct algorithm dla_algorithm = {
    .name = "dla",
    .about = "wandering particles stick together and grow a coral of passages",
    .settings = dla_settings,
    .open = dla_open,
    .close = dla_close,
    .begin = dla_begin,
    .resume = dla_resume,
    .length = dla_length,
    .step = dla_step,
};
