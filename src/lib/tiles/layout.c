#include "tiles/layout.h"

#include <stdlib.h>

struct layout *layout_make(int width, int height)
{
    struct grid grid = grid_make(SHAPE_SQUARE, width, height);
    struct layout layout = {.map = tile_map_make(plane_make(&grid))};
    return alloc_copy(&layout, 1, sizeof layout);
}

struct layout *layout_clone(const struct layout *layout)
{
    struct layout *clone = alloc_copy(layout, 1, sizeof *layout);
    clone->map = tile_map_clone(&layout->map);
    return clone;
}

void layout_free(struct layout *layout)
{
    if (layout)
        tile_map_free(&layout->map);
    free(layout);
}

static void put_glyph(char *text, size_t line_length, struct tile tile, char glyph)
{
    if (tile_exists(tile))
        text[(size_t)tile.row * line_length + (size_t)tile.col] = glyph;
}

char *layout_format(const struct layout *layout)
{
    const struct tile_map *map = &layout->map;
    size_t line_length = (size_t)map->walkable.width + 1;
    char *text = alloc_zeroed(line_length * (size_t)map->walkable.height + 1, 1);
    for (int row = 0; row < map->walkable.height; row++) {
        tile_map_glyph_row(map, row, text + (size_t)row * line_length);
        put_glyph(text, line_length, (struct tile){map->walkable.width, row}, '\n');
    }
    for (size_t i = 0; i < map->things.count; i++)
        put_glyph(text, line_length, map->things.items[i].at, map->things.items[i].glyph);
    put_glyph(text, line_length, map->start, GLYPH_START);
    put_glyph(text, line_length, map->exit, GLYPH_EXIT);
    return text;
}

struct layout *layout_centre(const struct layout *layout, const struct grid *grid)
{
    const struct tile_map *map = &layout->map;
    /* The margin is even along a staggered axis, so that no row or column changes its stagger. */
    int left = (grid->width - map->walkable.width) / 2;
    int top = (grid->height - map->walkable.height) / 2;
    struct tile by = {left & ~grid->facts->even_col_drop, top & ~grid->facts->odd_row_shift};

    struct layout *centred = layout_make(grid->width, grid->height);
    uint8_t kinds[GRID_MAX_SIDE] = {TILE_WALL};
    for (int row = 1; row < map->walkable.height - 1; row++) {
        tile_map_get_row(map, row, kinds + by.col);
        tile_map_fill_row(&centred->map, row + by.row, kinds);
    }
    for (size_t i = 0; i < map->things.count; i++) {
        struct thing thing = map->things.items[i];
        thing.at = tile_moved(thing.at, by);
        things_add(&centred->map.things, thing);
    }
    centred->map.start = tile_moved(map->start, by);
    centred->map.exit = tile_moved(map->exit, by);
    if (layout->margin.col || layout->margin.row)
        centred->margin = tile_moved(layout->margin, by);
    return centred;
}
