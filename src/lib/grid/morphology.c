#include "grid/morphology.h"

#include "grid/automaton.h"

/* Returns the bits for the counts of neighbours from `least` to `most`. */
static unsigned counts(int least, int most)
{
    return (2U << most) - (1U << least);
}

static struct plane apply(const struct grid *grid, const struct plane *plane, unsigned birth,
                          unsigned survival)
{
    struct plane result = plane_make(grid);
    automaton_life(grid, birth, survival, plane, &result);
    return result;
}

struct plane morphology_erode(const struct grid *grid, const struct plane *plane)
{
    int all = grid->facts->neighbour_count;
    return apply(grid, plane, 0, counts(all, all));
}

struct plane morphology_dilate(const struct grid *grid, const struct plane *plane)
{
    int all = grid->facts->neighbour_count;
    return apply(grid, plane, counts(1, all), counts(0, all));
}

struct plane morphology_edge(const struct grid *grid, const struct plane *plane)
{
    return apply(grid, plane, 0, counts(0, grid->facts->neighbour_count - 1));
}

struct plane morphology_smooth(const struct grid *grid, const struct plane *plane)
{
    int all = grid->facts->neighbour_count;
    return apply(grid, plane, counts(all / 2 + 1, all), counts(all / 2, all));
}
