/* Works out which parts of which tiles each pixel of a picture shows. */
#include "export/inside.h"

enum { DETAILED_SCALE = 6, SMOOTH_SCALE = 3 };

/* These widths are in tiles. */
#define RIM_WIDTH 0.26
#define SEAM_WIDTH 0.028

/* The period is a whole number of pixels, which stretches the tiles by under half of one. */
struct coverage coverage_measure(const struct grid *grid, int scale)
{
    struct vector period = vector_sum(geometry_centre(grid, (struct tile){2, 2}), -1,
                                      geometry_centre(grid, (struct tile){0, 0}));
    struct vector extent = geometry_extent(grid);
    struct coverage coverage = {.detailed = scale >= DETAILED_SCALE};
    coverage.period = (struct point){(int)lround(period.x * scale), (int)lround(period.y * scale)};
    coverage.scale = (struct vector){coverage.period.x / period.x, coverage.period.y / period.y};
    coverage.size = (struct point){(int)lround(extent.x * coverage.scale.x),
                                   (int)lround(extent.y * coverage.scale.y)};
    return coverage;
}

struct outline {
    int sides;
    double half_side;
    struct vector normals[MOST_SIDES];
};

/* Shares a weight of 1 among the parts, so far from a centre. A rim fades into the face. */
static void weigh_parts(const struct outline *outline, struct vector at, double weights[TILE_PARTS])
{
    double rims[MOST_SIDES], total = 0, nearest = 1;
    for (int side = 0; side < outline->sides; side++) {
        struct vector normal = outline->normals[side];
        double across = 0.5 - vector_dot(at, normal);
        double beyond = MAX(fabs(at.x * normal.y - at.y * normal.x) - outline->half_side, 0);
        double distance = sqrt(across * across + beyond * beyond);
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

/*
 * Samples a pixel, and adds its shares. Rounding their running total keeps the sum exact. Weights
 * come in steps that are too fine to see, so that the faintest drop out and more pixels are alike.
 */
static void add_shares(struct coverage *coverage, const struct grid *grid,
                       const struct outline *outline, struct point pixel, int samples)
{
    enum { STEP = 8, TILES = COVERAGE_SPAN * COVERAGE_SPAN };
    double weights[TILES][TILE_PARTS] = {0}, total = 0;
    for (int i = 0; i < samples * samples; i++) {
        /* Samples lie off the middle, which at small scales is right between two tiles. */
        int across = i % samples, down = i / samples;
        struct vector at = {(pixel.x + (across + 0.51) / samples) / coverage->scale.x,
                            (pixel.y + (down + 0.51) / samples) / coverage->scale.y};
        struct tile tile = geometry_locate(grid, at);
        double *parts =
            weights[(tile.row + COVERAGE_BEFORE) * COVERAGE_SPAN + tile.col + COVERAGE_BEFORE];
        if (coverage->detailed)
            weigh_parts(outline, vector_sum(at, -1, geometry_centre(grid, tile)), parts);
        else
            parts[PART_FACE]++;
    }
    for (int i = 0, given = 0; i < TILES * TILE_PARTS; i++) {
        int tile = i / TILE_PARTS, part = i % TILE_PARTS;
        if (weights[tile][part] == 0)
            continue;
        total += weights[tile][part];
        int rounded = STEP * (int)lround(COVERAGE_WHOLE * total / (STEP * samples * samples));
        int col = tile % COVERAGE_SPAN - COVERAGE_BEFORE,
            row = tile / COVERAGE_SPAN - COVERAGE_BEFORE;
        if (rounded > given)
            LIST_ADD(coverage->shares, (struct share){(int8_t)col, (int8_t)row, (uint8_t)part,
                                                      (uint16_t)(rounded - given)});
        given = rounded;
    }
}

struct coverage coverage_make(const struct grid *grid, int scale)
{
    struct outline outline = {.sides = grid->facts->side_count};
    outline.half_side = tan(M_PI / outline.sides) / 2;
    for (int side = 0; side < outline.sides; side++)
        outline.normals[side] = geometry_normal(grid, side);

    struct coverage coverage = coverage_measure(grid, scale);
    int samples = scale < SMOOTH_SCALE ? 1 : CLAMP(96 / scale, 2, 4);
    int pixels = coverage.period.x * coverage.period.y;
    coverage.firsts = alloc_zeroed((size_t)pixels + 1, sizeof *coverage.firsts);
    for (int i = 0; i < pixels; i++) {
        struct point pixel = {i % coverage.period.x, i / coverage.period.x};
        add_shares(&coverage, grid, &outline, pixel, samples);
        coverage.firsts[i + 1] = coverage.shares.count;
    }
    return coverage;
}

void coverage_free(struct coverage *coverage)
{
    free(coverage->shares.items);
    free(coverage->firsts);
}
