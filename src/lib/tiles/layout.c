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

/* Rows that were drawn shifted must stay so, which takes a second row of wall above them. */
static int rows_above(const struct layout *layout, const struct shape_facts *facts)
{
    return layout->low & facts->odd_row_shift;
}

void layout_size(const struct layout *layout, enum shape shape, int *width, int *height)
{
    *width = layout->map.walkable.width;
    *height = layout->map.walkable.height + rows_above(layout, shape_facts(shape));
}

static struct tile moved(struct tile tile, struct tile by)
{
    return tile_exists(tile) ? (struct tile){tile.col + by.col, tile.row + by.row} : tile;
}

struct layout *layout_centre(const struct layout *layout, const struct grid *grid)
{
    const struct tile_map *map = &layout->map;
    /* The margin is even along a staggered axis, so that no row or column changes its stagger. */
    int above = rows_above(layout, grid->facts);
    int left = (grid->width - map->walkable.width) / 2;
    int top = (grid->height - map->walkable.height - above) / 2;
    struct tile by = {left & ~grid->facts->even_col_drop,
                      (top & ~grid->facts->odd_row_shift) + above};

    struct layout *centred = layout_make(grid->width, grid->height);
    uint8_t kinds[GRID_MAX_SIDE] = {TILE_WALL};
    for (int row = 1; row < map->walkable.height - 1; row++) {
        tile_map_get_row(map, row, kinds + by.col);
        tile_map_fill_row(&centred->map, row + by.row, kinds);
    }
    for (size_t i = 0; i < map->things.count; i++) {
        struct thing thing = map->things.items[i];
        thing.at = moved(thing.at, by);
        tile_map_add_thing(&centred->map, thing);
    }
    centred->map.start = moved(map->start, by);
    centred->map.exit = moved(map->exit, by);
    return centred;
}
