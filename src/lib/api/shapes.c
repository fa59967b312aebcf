/* The public functions about the grid alone: neighbours, and tiles as shapes to draw and pick. */
#include <math.h>

#include "api/handle.h"
#include "grid/geometry.h"

_Static_assert((int)HEXCAVE_MOST_NEIGHBOURS == DIRECTIONS &&
                   (int)HEXCAVE_MOST_CORNERS == MOST_SIDES,
               "the callers' arrays have room for any shape");

int hexcave_neighbours(const hexcave_world *world, hexcave_tile tile,
                       hexcave_tile neighbours[HEXCAVE_MOST_NEIGHBOURS])
{
    const struct grid *grid = &world->world.grid;
    if (!grid_contains(grid, tile_import(tile)))
        return 0;
    int count = 0;
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        struct tile next = grid_step(grid, tile_import(tile), grid->facts->neighbours[i]);
        if (grid_contains(grid, next))
            neighbours[count++] = tile_export(next);
    }
    return count;
}

static hexcave_point scaled(struct vector vector, double size)
{
    return (hexcave_point){vector.x * size, vector.y * size};
}

hexcave_point hexcave_extent(const hexcave_world *world, double size)
{
    return scaled(geometry_extent(&world->world.grid), size);
}

hexcave_point hexcave_centre(const hexcave_world *world, hexcave_tile tile, double size)
{
    const struct grid *grid = &world->world.grid;
    if (!grid_contains(grid, tile_import(tile)))
        return (hexcave_point){NAN, NAN};
    return scaled(geometry_centre(grid, tile_import(tile)), size);
}

int hexcave_corners(const hexcave_world *world, hexcave_tile tile, double size,
                    hexcave_point corners[HEXCAVE_MOST_CORNERS])
{
    const struct grid *grid = &world->world.grid;
    if (!grid_contains(grid, tile_import(tile)))
        return 0;
    struct vector centre = geometry_centre(grid, tile_import(tile));
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct vector corner = geometry_corner(grid, side);
        corners[side] = scaled((struct vector){centre.x + corner.x, centre.y + corner.y}, size);
    }
    return grid->facts->side_count;
}

hexcave_tile hexcave_tile_at(const hexcave_world *world, hexcave_point point, double size)
{
    const struct grid *grid = &world->world.grid;
    struct vector at = {point.x / size, point.y / size}, extent = geometry_extent(grid);
    bool inside = at.x >= 0 && at.y >= 0 && at.x <= extent.x && at.y <= extent.y; /* and no NaN */
    struct tile tile = inside ? geometry_locate(grid, at) : NO_TILE;
    return tile_export(grid_contains(grid, tile) ? tile : NO_TILE);
}
