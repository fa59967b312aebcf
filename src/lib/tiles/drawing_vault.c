/* Reads a drawing as a vault, which can be turned and put down anywhere on a grid. */
#include "grid/flood.h"
#include "tiles/drawing.h"
#include "tiles/spacing.h"

/* Both shapes of hex have one lattice, so a drawing of hexes is read in the shape that it shows. */
static enum shape shape_to_read(const char *text, const struct grid *grid)
{
    enum shape shown = spacing_shape(text);
    return grid->shape != SHAPE_SQUARE && shown != SHAPE_SQUARE ? shown : grid->shape;
}

/* Returns the blank and the walkable tiles that no walk from beside the ring can reach. */
static struct plane find_enclosed(const struct drawing *vault)
{
    const struct grid *grid = &vault->grid;
    struct plane open = plane_clone(&vault->own);
    plane_invert(&open);
    plane_add(&open, &vault->map.walkable);
    SCOPED(flood_free) struct flood flood = flood_make(grid, &open);
    PLANE_EACH(&open, tile)
        if (tile.col == 1 || tile.row == 1 || tile.col == grid->width - 2 ||
            tile.row == grid->height - 2)
            flood_add(&flood, tile);
    flood_spread(&flood, FLOOD_NO_LIMIT, FLOOD_NO_GOAL);
    PLANE_EACH(&open, tile)
        plane_put(&open, tile, !flood_has_reached(&flood, tile));
    return open;
}

struct plane drawing_sealed_tiles(const struct drawing *vault)
{
    struct plane enclosed = find_enclosed(vault);
    plane_keep(&enclosed, &vault->map.walkable);
    return enclosed;
}

/* A blank tile that has no way in becomes part of the walls. */
static bool check_ways_in(struct drawing *vault, bool sealed, struct location location,
                          struct error *error)
{
    SCOPED(plane_free) struct plane enclosed = find_enclosed(vault);
    plane_add(&vault->own, &enclosed);
    plane_keep(&enclosed, &vault->map.walkable);
    struct tile shut = sealed ? NO_TILE : plane_next(&enclosed, (struct tile){0, 0});
    const struct tile landmarks[] = {vault->map.start, vault->map.exit};
    for (int i = 0; i < COUNT_OF(landmarks); i++)
        if (tile_exists(landmarks[i]) && plane_get(&enclosed, landmarks[i]))
            shut = landmarks[i];
    return !tile_exists(shut) ||
           error_add(error, location,
                     "layout: on a %s grid, the vault's floor at [%d, %d] has no way in; give it a "
                     "door (+) or an open edge%s",
                     shape_names[vault->grid.shape], shut.col - vault->margin.col,
                     shut.row - vault->margin.row,
                     sealed ? "" : ", or set `sealed: true` to leave it as it is drawn");
}

static struct tile choose_pivot(const struct drawing *vault)
{
    const struct tile_map *map = &vault->map;
    if (tile_exists(map->start) || tile_exists(map->exit))
        return tile_exists(map->start) ? map->start : map->exit;
    struct tile sum = {0, 0};
    PLANE_EACH(&vault->own, tile)
        sum = tile_moved(sum, tile);
    int count = plane_count(&vault->own);
    struct tile middle = {(sum.col + count / 2) / count, (sum.row + count / 2) / count};

    /* The start or the exit may be put on the pivot, so it avoids floor that might be shut in. */
    SCOPED(plane_free) struct plane ground = tile_map_bare_ground(map);
    SCOPED(plane_free) struct plane open = plane_clone(&map->walkable);
    SCOPED(plane_free) struct plane sealed = drawing_sealed_tiles(vault);
    LIST_EACH(vault->gambles, gamble)
        plane_put(&sealed, gamble->at, true);
    plane_remove(&ground, &sealed);
    plane_remove(&open, &sealed);
    struct tile pivot = plane_nearest(plane_count(&ground) ? &ground : &open, &vault->grid, middle);
    return tile_exists(pivot) ? pivot : middle;
}

static void measure(struct drawing *vault, const struct grid *grid)
{
    const struct tile origin = {0, 0};
    struct point centre = grid_point(grid, origin);
    PLANE_EACH(&vault->own, own) {
        for (int turn = 0; turn < grid->facts->side_count; turn++) {
            struct tile tile =
                drawing_locate(vault, own, grid, (struct drawing_pose){origin, .turn = turn});
            struct point point = point_sum(grid_point(grid, tile), -1, centre);
            struct point *low = &vault->bounds[turn].low, *high = &vault->bounds[turn].high;
            *low = (struct point){MIN(low->x, point.x), MIN(low->y, point.y)};
            *high = (struct point){MAX(high->x, point.x), MAX(high->y, point.y)};
            if (turn == 0)
                vault->reach = MAX(vault->reach, grid_moves(grid, origin, tile));
        }
    }
}

static bool check_size(const struct drawing *vault, struct location location, struct error *error)
{
    if (MAX(vault->size.col, vault->size.row) > VAULT_MAX_SIDE)
        return error_add(error, location, "layout: a vault can have at most %d tiles a side",
                         VAULT_MAX_SIDE);
    return plane_count(&vault->own) ||
           error_add(error, location, "layout: this vault has no tile but ?");
}

const struct drawing *drawing_parse_vault(struct drawn_rows rows, const struct grid *grid,
                                          bool sealed, struct error *error)
{
    struct drawing *vault = drawing_parse_piece(rows, shape_to_read(rows.text, grid), error);
    if (!vault || !check_size(vault, rows.location, error) ||
        !check_ways_in(vault, sealed, rows.location, error)) {
        shared_release(vault);
        return NULL;
    }
    vault->pivot = choose_pivot(vault);
    measure(vault, grid);
    return drawing_seal(vault);
}

bool drawing_is_inside(const struct drawing *vault, const struct grid *grid,
                       struct drawing_pose pose, int margin)
{
    /* A staggered row or column reaches half a tile farther than the others. */
    const struct shape_facts *facts = grid->facts;
    struct point at = grid_point(grid, pose.at), low = vault->bounds[pose.turn].low,
                 high = vault->bounds[pose.turn].high;
    return at.x + low.x >= (1 + margin) * facts->scale.x &&
           at.y + low.y >= (1 + margin) * facts->scale.y &&
           at.x + high.x <= (grid->width - 2 - margin) * facts->scale.x + facts->odd_row_shift &&
           at.y + high.y <= (grid->height - 2 - margin) * facts->scale.y + facts->even_col_drop;
}
