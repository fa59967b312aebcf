#include "world/paint.h"

#include <stdlib.h>
#include <string.h>

struct edit *paint_add(struct edit *earlier, struct material material, const struct plane *tiles)
{
    return edits_add_plane(earlier, EDIT_AT_END, material, tiles);
}

struct edit *paint_add_tile(struct edit *earlier, struct material material, struct tile tile)
{
    struct edit_span span = {(int16_t)tile.row, (int16_t)tile.col, (int16_t)tile.col};
    return edits_add(earlier, EDIT_AT_END, material, &span, 1);
}

/* A stroke that is being laid on a map. */
struct stroke {
    const struct material *material;
    const struct grid *grid;
    struct tile_map *map;
    thing_list added;
    bool removes; /* some of the map's things have been marked for removal */
};

static bool takes_away(const struct material *material, const struct thing *thing)
{
    if (material->type != MATERIAL_KIND)
        return material->type != MATERIAL_BIOME;
    return thing->type == THING_LOCK ? material->kind != TILE_DOOR
                                     : !tile_kinds[material->kind].walkable;
}

/* Things are marked first and removed together, so that a long stroke moves the list only once. */
static void mark_things(struct stroke *stroke, struct edit_span span)
{
    thing_list *things = &stroke->map->things;
    size_t end = things_index(things, (struct tile){span.last + 1, span.row});
    for (size_t i = things_index(things, (struct tile){span.first, span.row}); i < end; i++) {
        if (takes_away(stroke->material, &things->items[i])) {
            things->items[i].glyph = '\0';
            stroke->removes = true;
        }
    }
}

static bool is_marked(const void *context, const struct thing *thing)
{
    (void)context;
    return thing->glyph == '\0';
}

static void add_things(struct stroke *stroke, struct edit_span span)
{
    struct tile_map *map = stroke->map;
    struct thing thing = stroke->material->thing;
    for (thing.at = (struct tile){span.first, span.row}; thing.at.col <= span.last;
         thing.at.col++) {
        if (tile_same(thing.at, map->start) || tile_same(thing.at, map->exit))
            continue;
        if (thing.type == THING_LOCK)
            tile_map_set(map, thing.at, TILE_DOOR);
        /* The limit is passed by one, from which the editor can tell that it was too low. */
        bool has_room = map->things.count + stroke->added.count <= PAINT_MAX_THINGS;
        if (has_room && plane_get(&map->walkable, thing.at))
            LIST_ADD(stroke->added, thing);
    }
}

/* The start and the exit never share a tile, and each opens the tile that it is put on. */
static void move_landmark(struct tile_map *map, struct tile *landmark, struct tile tile)
{
    if (tile_same(tile, map->start) || tile_same(tile, map->exit))
        return;
    if (!plane_get(&map->walkable, tile))
        tile_map_set(map, tile, TILE_FLOOR);
    *landmark = tile;
}

static void lay_span(struct stroke *stroke, struct edit_span span)
{
    const struct material *material = stroke->material;
    struct tile_map *map = stroke->map;
    struct tile first = {span.first, span.row};
    mark_things(stroke, span);
    if (material->type == MATERIAL_KIND)
        tile_map_set_span(map, span.row, span.first, span.last, material->kind);
    else if (material->type == MATERIAL_BIOME)
        memset(map->biomes + grid_slot(stroke->grid, first), (int)material->biome,
               (size_t)span.last - (size_t)span.first + 1);
    else if (material->type == MATERIAL_THING)
        add_things(stroke, span);
    else if (material->type != MATERIAL_NO_THING)
        move_landmark(map, material->type == MATERIAL_START ? &map->start : &map->exit, first);
}

static void lay_stroke(const struct edit *edit, const struct grid *grid, struct tile_map *map)
{
    struct stroke stroke = {&edit->material, grid, .map = map};
    for (size_t i = 0; i < edit->span_count; i++) {
        struct edit_span span = edit->spans[i];
        if (edit_span_clip(&span, &map->walkable))
            lay_span(&stroke, span);
    }
    if (stroke.removes)
        things_remove(&map->things, is_marked, NULL);
    things_add_all(&map->things, stroke.added.items, stroke.added.count);
    free(stroke.added.items);
}

void paint_lay(struct edit *paint, const struct grid *grid, const uint8_t *biomes,
               struct tile_map *map)
{
    if (!map->biomes && edits_have(paint, MATERIAL_BIOME)) {
        map->biome_count = grid_slots(grid);
        map->biomes = alloc_copy(biomes, map->biome_count, 1);
    }
    struct edit **in_order = edits_in_order(paint);
    for (size_t i = 0; i < edits_count(paint); i++)
        lay_stroke(in_order[i], grid, map);
    free(in_order);
}

struct plane paint_tiles(const struct edit *paint, const struct grid *grid)
{
    struct plane tiles = plane_make(grid);
    for (; paint; paint = paint->earlier)
        if (paint->material.type == MATERIAL_KIND)
            edit_put(paint, &tiles, true);
    return tiles;
}
