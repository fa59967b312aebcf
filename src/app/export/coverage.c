/* Samples one period of a grid's pixels, to find which parts of which tiles each of them shows. */
#include <math.h>
#include <stdlib.h>

#include "export/raster.h"

enum { DETAILED_SCALE = 6, SMOOTH_SCALE = 3 };

/* These widths are in tiles. */
#define RIM_WIDTH 0.26
#define SEAM_WIDTH 0.028

/* The period is a whole number of pixels, which stretches the tiles by under half of one. */
static struct coverage measure(const struct grid *grid, int scale)
{
    struct vector first = geometry_centre(grid, (struct tile){0, 0});
    struct vector next = geometry_centre(grid, (struct tile){2, 2});
    struct vector period = {next.x - first.x, next.y - first.y}, extent = geometry_extent(grid);

    struct coverage coverage = {.detailed = scale >= DETAILED_SCALE};
    coverage.period = (struct point){(int)lround(period.x * scale), (int)lround(period.y * scale)};
    coverage.scale = (struct vector){coverage.period.x / period.x, coverage.period.y / period.y};
    coverage.size = (struct point){(int)lround(extent.x * coverage.scale.x),
                                   (int)lround(extent.y * coverage.scale.y)};
    return coverage;
}

struct point coverage_size(const struct grid *grid, int scale)
{
    return measure(grid, scale).size;
}

struct outline {
    int sides;
    double half_side;
    struct vector normals[MOST_SIDES];
};

/* Returns the distance to one side of a tile, from a position that is relative to its centre. */
static double distance_to_side(const struct outline *outline, int side, struct vector at)
{
    struct vector normal = outline->normals[side];
    double across = 0.5 - (at.x * normal.x + at.y * normal.y);
    double beyond = MAX(fabs(at.x * normal.y - at.y * normal.x) - outline->half_side, 0);
    return sqrt(across * across + beyond * beyond);
}

/* Shares a weight of 1 among the parts at that position. A rim fades into the face. */
static void weigh_parts(const struct outline *outline, struct vector at, double weights[PARTS])
{
    double rims[MOST_SIDES], total = 0, nearest = 1;
    for (int side = 0; side < outline->sides; side++) {
        double distance = distance_to_side(outline, side, at);
        double closeness = MAX(1 - distance / RIM_WIDTH, 0);
        rims[side] = closeness * closeness;
        total += rims[side];
        nearest = MIN(nearest, distance);
    }
    double seam = nearest < SEAM_WIDTH ? 0.4 : 0;
    weights[PART_SEAM] += seam;
    weights[PART_FACE] += (1 - seam) * MAX(1 - total, 0);
    for (int side = 0; side < outline->sides; side++)
        weights[side] += (1 - seam) * rims[side] / MAX(total, 1);
}

struct tally {
    double weights[COVERAGE_SPAN][COVERAGE_SPAN][PARTS]; /* by row, column and part */
};

static struct tally sample_pixel(const struct coverage *coverage, const struct grid *grid,
                                 const struct outline *outline, struct point pixel, int samples)
{
    struct tally tally = {0};
    for (int down = 0; down < samples; down++) {
        for (int across = 0; across < samples; across++) {
            /* Samples lie off the middle, which at small scales is right between two tiles. */
            struct vector at = {(pixel.x + (across + 0.51) / samples) / coverage->scale.x,
                                (pixel.y + (down + 0.51) / samples) / coverage->scale.y};
            struct tile tile = geometry_locate(grid, at);
            struct vector centre = geometry_centre(grid, tile);
            double *weights = tally.weights[tile.row + COVERAGE_BEFORE][tile.col + COVERAGE_BEFORE];
            if (coverage->detailed)
                weigh_parts(outline, (struct vector){at.x - centre.x, at.y - centre.y}, weights);
            else
                weights[PART_FACE]++;
        }
    }
    return tally;
}

/*
 * Rounding the running total keeps the sum exact. Weights come in steps that are too fine to see,
 * so that the faintest shares drop out and more pixels are alike.
 */
static void add_shares(struct coverage *coverage, const struct tally *tally, int samples)
{
    enum { STEP = 8 };
    double total = 0;
    int given = 0;
    for (int i = 0; i < COVERAGE_SPAN * COVERAGE_SPAN * PARTS; i++) {
        int part = i % PARTS, col = i / PARTS % COVERAGE_SPAN, row = i / PARTS / COVERAGE_SPAN;
        if (tally->weights[row][col][part] == 0)
            continue;
        total += tally->weights[row][col][part];
        int weight =
            STEP * (int)lround(COVERAGE_WHOLE * total / (STEP * samples * samples)) - given;
        given += weight;
        if (weight)
            LIST_ADD(coverage->shares, (struct share){(int8_t)(col - COVERAGE_BEFORE),
                                                      (int8_t)(row - COVERAGE_BEFORE),
                                                      (uint8_t)part, (uint16_t)weight});
    }
}

struct coverage coverage_make(const struct grid *grid, int scale)
{
    struct outline outline = {.sides = grid->facts->side_count};
    outline.half_side = tan(M_PI / outline.sides) / 2;
    for (int side = 0; side < outline.sides; side++)
        outline.normals[side] = geometry_normal(grid, side);

    struct coverage coverage = measure(grid, scale);
    int samples = scale < SMOOTH_SCALE ? 1 : CLAMP(96 / scale, 2, 4);
    int pixels = coverage.period.x * coverage.period.y;
    coverage.firsts = alloc_zeroed((size_t)pixels + 1, sizeof *coverage.firsts);
    for (int i = 0; i < pixels; i++) {
        struct point pixel = {i % coverage.period.x, i / coverage.period.x};
        struct tally tally = sample_pixel(&coverage, grid, &outline, pixel, samples);
        add_shares(&coverage, &tally, samples);
        coverage.firsts[i + 1] = coverage.shares.count;
    }
    return coverage;
}

void coverage_free(struct coverage *coverage)
{
    free(coverage->shares.items);
    free(coverage->firsts);
}
