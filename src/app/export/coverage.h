/*
 * What each pixel of a picture of a grid is made of. The pixels repeat every two columns and two
 * rows of tiles, so one such period is worked out with care, and painting is only looking it up.
 */
#ifndef HEXCAVE_EXPORT_COVERAGE_H
#define HEXCAVE_EXPORT_COVERAGE_H

#include <stdint.h>

#include "base/alloc.h"
#include "grid/geometry.h"

/* A tile has a colour for each part: a rim along each of its sides, its face and its outline. */
enum { PART_FACE = MOST_SIDES, PART_SEAM, PARTS };

enum {
    COVERAGE_WHOLE = 256, /* the weights of a pixel's shares add up to this */
    COVERAGE_BEFORE = 1,  /* a period shows tiles from this far before its own two by two */
    COVERAGE_SPAN = 3,
};

struct share {
    int8_t col, row; /* from the period's first tile */
    uint8_t part;
    uint16_t weight;
};

struct coverage {
    struct point period; /* in pixels */
    struct vector scale; /* pixels from a tile to its neighbour, if that lay across or down */
    struct point size;   /* of the whole grid, in pixels */
    bool detailed;       /* if not, tiles are too small for any part but the face */
    LIST_OF(struct share) shares;
    size_t *firsts; /* the shares of pixel y * period.x + x are from there to the next pixel's */
};

/* Returns the `size` that coverage_make() would give, without the work of making it. */
struct point coverage_size(const struct grid *grid, int scale);

/* `scale` is the number of pixels between neighbours' centres. */
struct coverage coverage_make(const struct grid *grid, int scale);

/* Returns the pixel in the middle of a tile. */
static inline struct vector coverage_centre(const struct coverage *coverage,
                                            const struct grid *grid, struct tile tile)
{
    struct vector centre = geometry_centre(grid, tile);
    return (struct vector){centre.x * coverage->scale.x, centre.y * coverage->scale.y};
}

void coverage_free(struct coverage *coverage);

#endif
