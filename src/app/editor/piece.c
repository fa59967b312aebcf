#include "editor/piece.h"

#include <stdlib.h>

struct drawing *piece_cut(const struct layer *layer, enum paint_target target,
                          const struct plane *tiles)
{
    if (target == ON_LEVEL)
        return drawing_cut(&layer->grid, &layer->map, tiles);
    struct tile_map raw = tile_map_make(layer->map.catalogue, plane_clone(&layer->state.floor));
    struct drawing *piece = drawing_cut(&layer->grid, &raw, tiles);
    tile_map_free(&raw);
    return piece;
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

struct edit *piece_paint(const struct drawing *piece, struct drawing_pose pose, enum piece_use use,
                         struct plane *covered)
{
    const struct tile_map *map = &piece->map;
    struct coats coats = {.grid = &piece->grid};
    struct plane under = plane_make(&piece->grid);
    PLANE_EACH(&piece->own, tile) {
        struct tile to = drawing_locate(piece, tile, &piece->grid, pose);
        struct material kind = material_of_kind(tile_map_get(map, tile));
        coats_add(&coats, &kind, to);
        if (grid_is_interior(&piece->grid, to))
            plane_put(&under, to, true);
    }
    THINGS_EACH(map->things, thing) {
        struct material material = material_of_thing(thing);
        coats_add(&coats, &material, drawing_locate(piece, thing->at, &piece->grid, pose));
    }

    struct edit *paint = NULL;
    if (use == PIECE_MOVE) {
        paint = paint_add(paint, material_of_kind(TILE_WALL), &piece->own);
        if (tile_exists(map->start))
            coats_add(&coats, &(struct material){.type = MATERIAL_START},
                      drawing_locate(piece, map->start, &piece->grid, pose));
        if (tile_exists(map->exit))
            coats_add(&coats, &(struct material){.type = MATERIAL_EXIT},
                      drawing_locate(piece, map->exit, &piece->grid, pose));
    }
    if (map->things.count)
        paint = paint_add(paint, (struct material){.type = MATERIAL_NO_THING}, &under);
    if (covered)
        plane_add(covered, &under);
    plane_free(&under);
    return coats_finish(&coats, paint);
}
