#include "grid/edge.h"

#include <string.h>

#include "grid/neighbourhood.h"

const char *const edge_names[] = {"dead", "alive", "wrap", NULL};

/* Returns how many lengths must be added to bring a column or a row into 1 to `length`. */
static int laps_to(int place, int length)
{
    return (place < 1) - (place > length);
}

/*
 * Returns the interior tile that a tile of the ring stands for. With an odd number of staggered
 * rows or columns, the far side fits only if it is moved along by half a tile.
 */
static struct tile wrapped(const struct grid *grid, struct tile tile)
{
    const struct shape_facts *facts = grid->facts;
    int width = grid->width - 2, height = grid->height - 2;
    int across = laps_to(tile.col, width), down = laps_to(tile.row, height);
    struct point point = grid_point(grid, tile);
    point.x += across * width * facts->scale.x + down * (height & facts->odd_row_shift);
    point.y += down * height * facts->scale.y + across * (width & facts->even_col_drop);
    tile = grid_point_tile(grid, point);
    return (struct tile){tile.col + laps_to(tile.col, width) * width,
                         tile.row + laps_to(tile.row, height) * height};
}

static bool ring_is_alive(const struct grid *grid, enum edge edge, const struct plane *live,
                          struct tile tile)
{
    return edge == EDGE_WRAP ? plane_get(live, wrapped(grid, tile)) : edge == EDGE_ALIVE;
}

unsigned edge_neighbourhood(const struct grid *grid, enum edge edge, const struct plane *live,
                            struct tile tile)
{
    unsigned cells = plane_get(live, tile) ? NEIGHBOURHOOD_SELF : 0;
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        enum direction direction = grid->facts->neighbours[i];
        struct tile next = grid_step(grid, tile, direction);
        if (grid_is_interior(grid, next) ? plane_get(live, next)
                                         : ring_is_alive(grid, edge, live, next))
            cells |= neighbourhood_bit(grid, direction);
    }
    return cells;
}

void edge_fill_ring(const struct grid *grid, enum edge edge, struct plane *live)
{
    for (int row = 0; edge != EDGE_DEAD && row < grid->height; row++) {
        bool whole_row = row == 0 || row == grid->height - 1;
        for (struct tile tile = {0, row}; tile.col < grid->width;
             tile.col += whole_row ? 1 : grid->width - 1)
            plane_put(live, tile, ring_is_alive(grid, edge, live, tile));
    }
}

void edge_clear_ring(enum edge edge, struct plane *live)
{
    if (edge == EDGE_DEAD)
        return;
    memset(plane_row(live, 0), 0, (size_t)live->stride * sizeof *live->words);
    memset(plane_row(live, live->height - 1), 0, (size_t)live->stride * sizeof *live->words);
    for (int row = 1; row < live->height - 1; row++) {
        plane_put(live, (struct tile){0, row}, false);
        plane_put(live, (struct tile){live->width - 1, row}, false);
    }
}
