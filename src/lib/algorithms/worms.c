/* Perlin worms. Their courses do not depend on the map, so all are planned first. */
#include <stdlib.h>

#include "algorithms/algorithm.h"
#include "base/alloc.h"
#include "base/integer.h"
#include "base/noise.h"
#include "grid/line.h"

enum {
    CRAMPED = 128 * 128, /* tiles, up to which worms left to chance would merge into one hall */
    COURSES = 8,
    SLOW_BEND = 7,   /* a second, longer wave, without which worms look straight from afar */
    ELBOW_ROOM = 16, /* a separation: two tiles */
};

/* One step: a disc around the head. */
struct bite {
    int16_t col, row, separation;
};

/* A position along one axis of the interior, in FIXED_ONEs, that bounces off both ends. */
struct axis {
    int at, sign, side;
};

static struct axis axis_at(int tile, int side)
{
    return (struct axis){tile * FIXED_ONE + FIXED_ONE / 2, 1, side};
}

static int axis_move(struct axis *axis, int distance)
{
    int next = axis->at + axis->sign * distance;
    if (next < FIXED_ONE || next >= (axis->side - 1) * FIXED_ONE)
        axis->sign = -axis->sign;
    axis->at += axis->sign * distance;
    return axis->at / FIXED_ONE;
}

/*
 * Roughly the angle from one tile to another, by eighths. Aiming at a random tile, and not at a
 * random angle, takes worms across the map and not into its edges.
 */
static int aim(struct tile from, struct tile to)
{
    int across = to.col - from.col, down = to.row - from.row;
    int within = TURN / 4 * abs(down) / MAX(abs(across) + abs(down), 1);
    int angle = across < 0 ? TURN / 2 - within : within;
    return down < 0 ? -angle : angle;
}

/* From half of the radius to half as much again. */
static int16_t girth(const struct settings *settings, int noise)
{
    int64_t swell = FIXED_ONE + CLAMP(noise, -FIXED_ONE / 2, FIXED_ONE / 2);
    int64_t radius = settings->worms.radius * swell / DECIMAL_ONE;
    return (int16_t)(4 * radius * radius / FIXED_ONE / FIXED_ONE);
}

static void plan_worm(const struct run *run, struct tile head, struct rng rng, struct bite *bites)
{
    const struct grid *grid = run->grid;
    struct axis x = axis_at(head.col, grid->width), y = axis_at(head.row, grid->height);
    int course = aim(head, algorithm_random_tile(grid, &rng));
    struct rng steering = rng_branch(rng, 0), swelling = rng_branch(rng, 1),
               drifting = rng_branch(rng, 2);
    struct tile target = head;

    for (int64_t i = 0, time = 0; i < run->settings->worms.length; i++) {
        while (tile_same(head, target)) {
            /* Noise crowds around zero, so it bends a course and is not the course itself. */
            int64_t along = time++ * run->settings->worms.frequency * FIXED_ONE / DECIMAL_ONE;
            int angle = course + noise_along(steering, along) / 3 +
                        noise_along(drifting, along / SLOW_BEND) / 2;
            target.col = axis_move(&x, integer_cosine(angle));
            target.row = axis_move(&y, integer_sine(angle));
        }
        bites[i] = (struct bite){(int16_t)head.col, (int16_t)head.row,
                                 girth(run->settings, noise_along(swelling, i * FIXED_ONE / 7))};
        head = line_next(grid, head, target, head);
    }
}

static void claim_ground(const struct run *run, const struct bite *bites, struct plane *claimed)
{
    for (const struct bite *bite = bites; bite < bites + run->settings->worms.length; bite++)
        algorithm_open_disc(run->grid, claimed, (struct tile){bite->col, bite->row}, ELBOW_ROOM);
}

/* Of several courses, plans the one that keeps farthest from itself and from earlier worms. */
static void plan_roomiest(const struct run *run, struct tile head, struct rng rng,
                          struct bite *bites, struct plane *claimed)
{
    struct rng best = rng;
    for (int course = 0, most = 0; course < COURSES; course++) {
        struct plane trial = plane_clone(claimed);
        plan_worm(run, head, rng_branch(rng, (uint64_t)course), bites);
        claim_ground(run, bites, &trial);
        if (plane_count(&trial) > most) {
            most = plane_count(&trial);
            best = rng_branch(rng, (uint64_t)course);
        }
        plane_free(&trial);
    }
    plan_worm(run, head, best, bites);
    claim_ground(run, bites, claimed);
}

static bool worms_open(struct run *run, struct error *error)
{
    int count = run->settings->worms.count, length = run->settings->worms.length;
    struct bite *bites = run->work = alloc_array((size_t)count * (size_t)length, sizeof *bites);
    struct plane claimed = plane_make(run->grid);
    struct tile head = run->start;
    bool ok = true;
    for (int worm = 0; ok && worm < count; worm++, bites += length) {
        struct rng rng = rng_branch(algorithm_rng(run, run->settings->worms.seed), (uint64_t)worm);
        if (run->settings->worms.origin == WORMS_RANDOM)
            head = algorithm_random_tile(run->grid, &rng);
        int fork = length - 1 - rng_below(&rng, (length + 1) / 2);
        if (grid_interior(run->grid) <= CRAMPED && (worm + 1) * length <= grid_interior(run->grid))
            plan_roomiest(run, head, rng, bites, &claimed);
        else
            plan_worm(run, head, rng, bites);
        head = (struct tile){bites[fork].col, bites[fork].row};
        ok = progress_report(run->progress, "worms", worm, count, error);
    }
    plane_free(&claimed);
    return ok;
}

static void bite(struct run *run, int step)
{
    const struct bite *bite = (const struct bite *)run->work + step;
    run->state.head = (struct tile){bite->col, bite->row};
    algorithm_open_disc(run->grid, &run->state.floor, run->state.head, bite->separation);
}

static void worms_begin(struct run *run)
{
    bite(run, 0);
}

static int worms_length(const struct run *run)
{
    return run->settings->worms.count * run->settings->worms.length - 1;
}

static void worms_step(struct run *run)
{
    bite(run, run->state.at.step + 1);
}

const struct algorithm worms_algorithm = {
    .about = "worms steered by Perlin noise dig winding passages",
    .open = worms_open,
    .close = free,
    .begin = worms_begin,
    .length = worms_length,
    .step = worms_step,
};
