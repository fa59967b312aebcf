/* The public functions about the grid alone: neighbours, and tiles as shapes to draw and pick. */
#include "api/handle.h"
#include "grid/geometry.h"

_Static_assert((int)HEXCAVE_MOST_NEIGHBOURS == DIRECTIONS &&
                   (int)HEXCAVE_MOST_CORNERS == MOST_SIDES,
               "the callers' arrays have room for any shape");

/* Returns the grid if there is a world and the tile is on it, and otherwise NULL. */
static const struct grid *grid_with(const hexcave_world *world, hexcave_tile tile)
{
    return world && grid_contains(&world->world.grid, tile_import(tile)) ? &world->world.grid
                                                                         : NULL;
}

int hexcave_neighbours(const hexcave_world *world, hexcave_tile tile,
                       hexcave_tile neighbours[HEXCAVE_MOST_NEIGHBOURS])
{
    const struct grid *grid = grid_with(world, tile);
    if (!grid || !neighbours)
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
    return world ? scaled(geometry_extent(&world->world.grid), size) : (hexcave_point){NAN, NAN};
}

hexcave_point hexcave_centre(const hexcave_world *world, hexcave_tile tile, double size)
{
    const struct grid *grid = grid_with(world, tile);
    if (!grid)
        return (hexcave_point){NAN, NAN};
    return scaled(geometry_centre(grid, tile_import(tile)), size);
}

int hexcave_corners(const hexcave_world *world, hexcave_tile tile, double size,
                    hexcave_point corners[HEXCAVE_MOST_CORNERS])
{
    const struct grid *grid = grid_with(world, tile);
    if (!grid || !corners)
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
    if (!world)
        return tile_export(NO_TILE);
    const struct grid *grid = &world->world.grid;
    struct vector at = {point.x / size, point.y / size}, extent = geometry_extent(grid);
    bool inside = at.x >= 0 && at.y >= 0 && at.x <= extent.x && at.y <= extent.y; /* and no NaN */
    struct tile tile = inside ? geometry_locate(grid, at) : NO_TILE;
    return tile_export(grid_contains(grid, tile) ? tile : NO_TILE);
}

hexcave_tile hexcave_toward(const hexcave_world *world, hexcave_tile tile, hexcave_point heading)
{
    const struct grid *grid = grid_with(world, tile);
    const double straight_bonus = 1e-9; /* it settles only ties */
    double length = sqrt(heading.x * heading.x + heading.y * heading.y), nearest = 0;
    struct tile best = NO_TILE;
    for (int i = 0; grid && length > 0 && i < grid->facts->neighbour_count; i++) {
        struct tile next = grid_step(grid, tile_import(tile), grid->facts->neighbours[i]);
        struct vector way = geometry_normal(grid, i);
        double cosine =
            (way.x * heading.x + way.y * heading.y) / length / sqrt(way.x * way.x + way.y * way.y);
        cosine += straight_bonus * (next.col == tile.col || next.row == tile.row);
        if (cosine > nearest) {
            nearest = cosine;
            best = next;
        }
    }
    return tile_export(grid && grid_contains(grid, best) ? best : NO_TILE);
}

int hexcave_distance(const hexcave_world *world, hexcave_tile from, hexcave_tile to)
{
    const struct grid *grid = grid_with(world, from);
    return grid && grid_with(world, to) ? grid_moves(grid, tile_import(from), tile_import(to)) : -1;
}

const hexcave_tile *hexcave_line(hexcave_world *world, hexcave_tile from, hexcave_tile to,
                                 int *count)
{
    handle_put_count(count, 0);
    if (!handle_check_tile(world, from) || !handle_check_tile(world, to))
        return NULL;
    int moves = hexcave_distance(world, from, to);
    hexcave_tile *line = world->line = alloc_resize(world->line, (size_t)moves + 1, sizeof *line);
    line[0] = from;
    for (int i = 0; i < moves; i++)
        line[i + 1] = tile_export(line_next_move(&world->world.grid, tile_import(from),
                                                 tile_import(to), tile_import(line[i])));
    handle_put_count(count, moves + 1);
    return line;
}
