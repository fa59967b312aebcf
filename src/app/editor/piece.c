#include "editor/piece.h"

#include <stdlib.h>
#include <string.h>

#include "algorithms/sample/swatch.h"
#include "grid/lattice.h"
#include "level/stamp.h"
#include "tiles/layout_parse.h"

/* A box of tiles, with both corners included. */
struct bounds {
    struct tile first, last;
};

static struct bounds bounds_of(const struct plane *tiles)
{
    struct bounds bounds = {{GRID_MAX_SIDE, GRID_MAX_SIDE}, {0, 0}};
    PLANE_EACH(tiles, tile) {
        bounds.first =
            (struct tile){MIN(bounds.first.col, tile.col), MIN(bounds.first.row, tile.row)};
        bounds.last = (struct tile){MAX(bounds.last.col, tile.col), tile.row};
    }
    return bounds;
}

struct piece piece_make(const struct layer *layer, enum paint_target target, struct plane tiles)
{
    struct bounds bounds = bounds_of(&tiles);
    struct tile middle = {(bounds.first.col + bounds.last.col) / 2,
                          (bounds.first.row + bounds.last.row) / 2};
    return (struct piece){
        layer->grid,
        target == ON_STATE ? tile_map_make(layer->map.catalogue, plane_clone(&layer->state.floor))
                           : tile_map_clone(&layer->map),
        tiles, middle};
}

void piece_free(struct piece *piece)
{
    tile_map_free(&piece->map);
    plane_free(&piece->tiles);
}

struct tile piece_locate(const struct piece *piece, struct piece_pose pose, struct tile tile)
{
    const struct grid *grid = &piece->grid;
    if (pose.mirrored) {
        struct point point = grid_point(grid, tile);
        point.x = 2 * grid_point(grid, piece->pivot).x - point.x;
        tile = grid_point_tile(grid, point);
    }
    return stamp_locate(grid, (struct stamp_pose){pose.at, pose.turn},
                        lattice_between(grid, piece->pivot, tile));
}

/* The tiles that get each material, while paint is put together a tile at a time. */
struct coat {
    struct material material;
    struct plane tiles;
};

struct coats {
    const struct grid *grid;
    LIST_OF(struct coat) list;
};

static void coats_add(struct coats *coats, const struct material *material, struct tile tile)
{
    if (!grid_is_interior(coats->grid, tile))
        return;
    size_t index = 0;
    while (index < coats->list.count &&
           !material_same(&coats->list.items[index].material, material))
        index++;
    if (index == coats->list.count)
        LIST_ADD(coats->list, (struct coat){*material, plane_make(coats->grid)});
    plane_put(&coats->list.items[index].tiles, tile, true);
}

/* Adds the coats to the paint, in the order of their materials' types, and frees them. */
static struct edit *coats_finish(struct coats *coats, struct edit *paint)
{
    for (enum material_type type = 0; type < MATERIAL_TYPES; type++) {
        for (size_t i = 0; i < coats->list.count; i++) {
            struct coat *coat = &coats->list.items[i];
            if (coat->material.type == type) {
                paint = paint_add(paint, coat->material, &coat->tiles);
                plane_free(&coat->tiles);
            }
        }
    }
    free(coats->list.items);
    return paint;
}

static bool has_tile(const struct piece *piece, struct tile tile)
{
    return tile_exists(tile) && plane_get(&piece->tiles, tile);
}

struct edit *piece_paint(const struct piece *piece, struct piece_pose pose, enum piece_use use,
                         struct plane *covered)
{
    const struct tile_map *map = &piece->map;
    struct coats coats = {.grid = &piece->grid};
    struct plane under = plane_make(&piece->grid);
    PLANE_EACH(&piece->tiles, tile) {
        struct tile to = piece_locate(piece, pose, tile);
        struct material kind = material_of_kind(tile_map_get(map, tile));
        coats_add(&coats, &kind, to);
        if (grid_is_interior(&piece->grid, to))
            plane_put(&under, to, true);
    }
    THINGS_EACH(map->things, thing) {
        struct material material = material_of_thing(thing);
        if (has_tile(piece, thing->at))
            coats_add(&coats, &material, piece_locate(piece, pose, thing->at));
    }

    struct edit *paint = NULL;
    if (use == PIECE_MOVE) {
        paint = paint_add(paint, material_of_kind(TILE_WALL), &piece->tiles);
        if (has_tile(piece, map->start))
            coats_add(&coats, &(struct material){.type = MATERIAL_START},
                      piece_locate(piece, pose, map->start));
        if (has_tile(piece, map->exit))
            coats_add(&coats, &(struct material){.type = MATERIAL_EXIT},
                      piece_locate(piece, pose, map->exit));
    }
    if (map->things.count)
        paint = paint_add(paint, (struct material){.type = MATERIAL_NO_THING}, &under);
    if (covered)
        plane_add(covered, &under);
    plane_free(&under);
    return coats_finish(&coats, paint);
}

/*
 * A drawing begins in an even row or column where those are staggered, as a grid does. It has at
 * least two rows, since a file that has only one is taken for a mistake.
 */
static struct bounds drawn_bounds(const struct piece *piece)
{
    struct bounds bounds = bounds_of(&piece->tiles);
    bounds.first.col &= ~piece->grid.facts->even_col_drop;
    bounds.first.row &= ~piece->grid.facts->odd_row_shift;
    bounds.last.row = MAX(bounds.last.row, bounds.first.row + 1);
    return bounds;
}

int piece_side(const struct piece *piece)
{
    struct bounds bounds = drawn_bounds(piece);
    return MAX(bounds.last.col - bounds.first.col, bounds.last.row - bounds.first.row) + 1;
}

static char vault_glyph(const struct piece *piece, const thing_list *things, struct tile tile)
{
    if (!has_tile(piece, tile))
        return GLYPH_BLANK;
    if (tile_same(tile, piece->map.exit))
        return GLYPH_EXIT;
    const struct thing *thing = things_at(things, tile);
    return (char)(thing ? thing->glyph : tile_kinds[tile_map_get(&piece->map, tile)].glyph);
}

char *piece_format_vault(const struct piece *piece, struct legend **legend, struct error *error)
{
    thing_list things = {0};
    THINGS_EACH(piece->map.things, thing)
        if (has_tile(piece, thing->at))
            LIST_ADD(things, *thing);
    *legend = NULL;
    if (!legend_separate_glyphs(&things, error)) {
        free(things.items);
        return NULL;
    }
    *legend = legend_of_things(&things);

    struct bounds bounds = drawn_bounds(piece);
    size_t side = (size_t)piece_side(piece);
    char *text = alloc_zeroed(side * (2 * side + 2) + 1, 1), *end = text;
    for (struct tile tile = bounds.first; tile.row <= bounds.last.row; tile.row++) {
        for (tile.col = bounds.first.col; tile.col <= bounds.last.col; tile.col++) {
            if (piece->grid.shape == SHAPE_POINTY && (tile.col > bounds.first.col || tile.row % 2))
                *end++ = ' ';
            *end++ = vault_glyph(piece, &things, tile);
        }
        *end++ = '\n';
    }
    free(things.items);
    return text;
}

char *piece_format_sample(const struct piece *piece, const struct legend *legend)
{
    struct bounds bounds = drawn_bounds(piece);
    struct swatch swatch = swatch_make(piece->grid.shape, bounds.last.col - bounds.first.col + 1,
                                       bounds.last.row - bounds.first.row + 1);
    for (struct tile tile = {0, 0}; tile.row < swatch.grid.height; tile.row++)
        for (tile.col = 0; tile.col < swatch.grid.width; tile.col++)
            *swatch_at(&swatch, tile) =
                (uint8_t)tile_map_get(&piece->map, tile_moved(tile, bounds.first));
    char *text = swatch_format(&swatch, legend);
    swatch_free(&swatch);
    return text;
}
