#include "tiles/layout.h"

#include <stdlib.h>

struct layout *layout_make(int width, int height)
{
    struct grid grid = grid_make(SHAPE_SQUARE, width, height);
    struct layout layout = {.map = tile_map_make(&builtin_catalogue, plane_make(&grid))};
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
    struct layout centred = {.map = tile_map_centre(&layout->map, grid)};
    if (layout->margin.col || layout->margin.row)
        centred.margin = tile_moved(layout->margin, tile_map_centring(&layout->map, grid));
    return alloc_copy(&centred, 1, sizeof centred);
}
