#include "level/stamp.h"

#include <stdlib.h>

#include "grid/flood.h"
#include "grid/lattice.h"
#include "tiles/layout_parse.h"
#include "tiles/spacing.h"

/* A drawing as it was read, on a grid of its own with room to walk round it. */
struct piece {
    struct grid grid;
    struct layout *layout;
    struct plane drawn;
};

/* Both shapes of hex have one lattice, so a drawing of hexes is read in the shape that it shows. */
static enum shape shape_to_read(const char *text, const struct grid *grid)
{
    enum shape shown = spacing_shape(text);
    return grid->shape != SHAPE_SQUARE && shown != SHAPE_SQUARE ? shown : grid->shape;
}

/* Floods the blank and the walkable tiles, from all that lie beside the ring, which is outside. */
static struct flood flood_from_outside(const struct piece *piece)
{
    const struct grid *grid = &piece->grid;
    struct plane open = plane_clone(&piece->drawn);
    plane_invert(&open);
    plane_add(&open, &piece->layout->map.walkable);
    struct flood flood = flood_make(grid, &open);
    PLANE_EACH(&open, tile)
        if (tile.col == 1 || tile.row == 1 || tile.col == grid->width - 2 ||
            tile.row == grid->height - 2)
            flood_add(&flood, tile);
    flood_spread(&flood, FLOOD_NO_LIMIT, FLOOD_NO_GOAL);
    plane_free(&open);
    return flood;
}

/* Checks that all floor has a way in. A blank tile that has none becomes part of the walls. */
static bool check_ways_in(struct piece *piece, struct location location, struct error *error)
{
    struct flood flood = flood_from_outside(piece);
    bool ok = true;
    for (struct tile tile = {1, 1}; tile.row < piece->grid.height - 1; tile.row++) {
        for (tile.col = 1; ok && tile.col < piece->grid.width - 1; tile.col++) {
            if (flood_has_reached(&flood, tile))
                continue;
            plane_put(&piece->drawn, tile, true);
            if (plane_get(&piece->layout->map.walkable, tile))
                ok = error_add(error, location,
                               "layout: on a %s grid, the vault's floor at [%d, %d] has no way in; "
                               "give it a door (+) or an open edge",
                               shape_names[piece->grid.shape], tile.col - piece->layout->margin.col,
                               tile.row - piece->layout->margin.row);
        }
    }
    flood_free(&flood);
    return ok;
}

static struct tile choose_pivot(const struct piece *piece)
{
    const struct tile_map *map = &piece->layout->map;
    if (tile_exists(map->start) || tile_exists(map->exit))
        return tile_exists(map->start) ? map->start : map->exit;
    struct tile sum = {0, 0};
    PLANE_EACH(&piece->drawn, tile)
        sum = tile_moved(sum, tile);
    int count = plane_count(&piece->drawn);
    struct tile middle = {(sum.col + count / 2) / count, (sum.row + count / 2) / count};
    struct plane ground = tile_map_bare_ground(map);
    struct tile pivot =
        plane_nearest(plane_count(&ground) ? &ground : &map->walkable, &piece->grid, middle);
    plane_free(&ground);
    return tile_exists(pivot) ? pivot : middle;
}

static void measure(struct stamp *stamp, const struct grid *grid)
{
    const struct tile origin = {0, 0};
    struct point centre = grid_point(grid, origin);
    for (int turn = 0; turn < grid->facts->side_count; turn++) {
        struct point low = {0, 0}, high = {0, 0};
        for (size_t i = 0; i < stamp->tiles.count; i++) {
            struct tile tile =
                stamp_locate(grid, (struct stamp_pose){origin, turn}, stamp->tiles.items[i].offset);
            struct point point = grid_point(grid, tile);
            low = (struct point){MIN(low.x, point.x - centre.x), MIN(low.y, point.y - centre.y)};
            high = (struct point){MAX(high.x, point.x - centre.x), MAX(high.y, point.y - centre.y)};
            if (turn == 0)
                stamp->reach = MAX(stamp->reach, grid_moves(grid, origin, tile));
        }
        stamp->bounds[turn].low = low;
        stamp->bounds[turn].high = high;
    }
}

static struct stamp *make_stamp(const struct piece *piece, const struct grid *grid)
{
    const struct tile_map *map = &piece->layout->map;
    struct tile pivot = choose_pivot(piece);
    struct stamp *stamp = alloc_zeroed(1, sizeof *stamp);
    PLANE_EACH(&piece->drawn, tile)
        LIST_ADD(stamp->tiles, (struct stamp_tile){lattice_between(&piece->grid, pivot, tile),
                                                   tile_map_get(map, tile)});
    THINGS_EACH(map->things, thing)
        LIST_ADD(stamp->things,
                 (struct stamp_thing){lattice_between(&piece->grid, pivot, thing->at), *thing});
    stamp->has_start = tile_exists(map->start);
    stamp->has_exit = tile_exists(map->exit);
    stamp->exit =
        stamp->has_exit ? lattice_between(&piece->grid, pivot, map->exit) : (struct point){0, 0};
    stamp->walkable = plane_get(&map->walkable, pivot);
    measure(stamp, grid);
    return stamp;
}

static bool check_size(const struct piece *piece, struct location location, struct error *error)
{
    struct tile margin = piece->layout->margin;
    if (piece->grid.width - margin.col - 1 > STAMP_MAX_SIDE ||
        piece->grid.height - margin.row - 1 > STAMP_MAX_SIDE)
        return error_add(error, location, "layout: a vault can have at most %d tiles a side",
                         STAMP_MAX_SIDE);
    return plane_count(&piece->drawn) ||
           error_add(error, location, "layout: this vault has no tile but ?");
}

struct stamp *stamp_parse(const char *text, const struct legend *legend, const struct grid *grid,
                          struct location location, struct error *error)
{
    enum shape shape = shape_to_read(text, grid);
    struct piece piece = {0};
    piece.layout = layout_parse_piece(text, shape, legend, &piece.drawn, location, error);
    if (!piece.layout)
        return NULL;
    piece.grid = grid_make(shape, piece.drawn.width, piece.drawn.height);
    bool ok = check_size(&piece, location, error) && check_ways_in(&piece, location, error);
    struct stamp *stamp = ok ? make_stamp(&piece, grid) : NULL;
    layout_free(piece.layout);
    plane_free(&piece.drawn);
    return stamp;
}

void stamp_free(struct stamp *stamp)
{
    if (stamp) {
        free(stamp->tiles.items);
        free(stamp->things.items);
    }
    free(stamp);
}

struct tile stamp_locate(const struct grid *grid, struct stamp_pose pose, struct point offset)
{
    for (int turn = 0; turn < pose.turn; turn++)
        offset = lattice_turn(grid, offset);
    return lattice_offset(grid, pose.at, offset);
}

bool stamp_is_inside(const struct stamp *stamp, const struct grid *grid, struct stamp_pose pose,
                     int margin)
{
    /* A staggered row or column reaches half a tile farther than the others. */
    const struct shape_facts *facts = grid->facts;
    struct point at = grid_point(grid, pose.at), low = stamp->bounds[pose.turn].low,
                 high = stamp->bounds[pose.turn].high;
    return at.x + low.x >= (1 + margin) * facts->scale.x &&
           at.y + low.y >= (1 + margin) * facts->scale.y &&
           at.x + high.x <= (grid->width - 2 - margin) * facts->scale.x + facts->odd_row_shift &&
           at.y + high.y <= (grid->height - 2 - margin) * facts->scale.y + facts->even_col_drop;
}

bool stamp_covers(const struct stamp *stamp, const struct grid *grid, struct stamp_pose pose,
                  const struct plane *tiles)
{
    for (size_t i = 0; i < stamp->tiles.count; i++)
        if (plane_get(tiles, stamp_locate(grid, pose, stamp->tiles.items[i].offset)))
            return true;
    return false;
}
