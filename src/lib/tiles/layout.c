#include "tiles/layout.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"

struct layout *layout_make(int width, int height)
{
    struct grid grid = grid_make(SHAPE_SQUARE, width, height);
    struct layout layout = {plane_make(&grid), plane_make(&grid), NO_TILE, NO_TILE, false};
    return alloc_copy(&layout, 1, sizeof layout);
}

struct layout *layout_clone(const struct layout *layout)
{
    struct layout *clone = alloc_copy(layout, 1, sizeof *layout);
    clone->floor = plane_clone(&layout->floor);
    clone->tunnel = plane_clone(&layout->tunnel);
    return clone;
}

void layout_free(struct layout *layout)
{
    if (layout) {
        plane_free(&layout->floor);
        plane_free(&layout->tunnel);
        free(layout);
    }
}

/* The text's glyphs without the space between them. */
struct drawing {
    LIST_OF(char) glyphs;
    int width, height;
    int indents[2]; /* of the first two rows */
    bool has_start, has_exit;
};

static bool read_glyph(struct drawing *drawing, uint32_t glyph, struct location location,
                       struct error *error)
{
    if (glyph > 127 || !strchr("#.,<>", (int)glyph))
        return error_add(error, location,
                         "layout: a tile is # (wall), . (floor), a comma (tunnel), "
                         "< (start) or > (exit)");
    if (glyph == '<' || glyph == '>') {
        bool *seen = glyph == '<' ? &drawing->has_start : &drawing->has_exit;
        if (*seen)
            return error_add(error, location, "layout: a second %c; there can be only one",
                             (char)glyph);
        *seen = true;
    }
    LIST_ADD(drawing->glyphs, (char)glyph);
    return true;
}

/* Reads one line, which may be blank. */
static bool read_row(struct drawing *drawing, const char **text, struct location location,
                     struct error *error)
{
    const uint32_t no_break_space = 0xA0;
    int length = 0, indent = 0;
    for (struct location at = location; **text && **text != '\n'; at.column++) {
        uint32_t glyph = text_decode(text);
        if (glyph == ' ' || glyph == '\t' || glyph == '\r' || glyph == no_break_space)
            indent += length == 0;
        else if (!read_glyph(drawing, glyph, at, error))
            return false;
        else if (++length > GRID_MAX_SIDE || drawing->height == GRID_MAX_SIDE)
            return error_add(error, at, "layout: more than %d tiles a side", GRID_MAX_SIDE);
    }
    if (length == 0)
        return true;
    if (drawing->height > 0 && length != drawing->width)
        return error_add(error, location, "layout: this row has %d tiles, but the first has %d",
                         length, drawing->width);
    if (drawing->height < 2)
        drawing->indents[drawing->height] = indent;
    drawing->width = length;
    drawing->height++;
    return true;
}

static bool ring_is_open(const struct drawing *drawing)
{
    for (int row = 0; row < drawing->height; row++) {
        const char *glyphs = drawing->glyphs.items + (ptrdiff_t)row * drawing->width;
        bool whole = row == 0 || row == drawing->height - 1;
        for (int col = 0; col < drawing->width; col += whole ? 1 : MAX(drawing->width - 1, 1))
            if (glyphs[col] != '#')
                return true;
    }
    return false;
}

static struct layout *build(const struct drawing *drawing, struct location location,
                            struct error *error)
{
    int ring = ring_is_open(drawing), width = drawing->width + 2 * ring;
    int height = drawing->height + 2 * ring;
    bool low = ring && drawing->indents[1] > drawing->indents[0];
    if (MAX(width, height + low) > GRID_MAX_SIDE) {
        error_add(error, location, "layout: more than %d tiles a side with its ring of wall",
                  GRID_MAX_SIDE);
        return NULL;
    }
    struct layout *layout = layout_make(MAX(width, GRID_MIN_SIDE), MAX(height, GRID_MIN_SIDE));
    layout->low = low;
    for (size_t i = 0; i < drawing->glyphs.count; i++) {
        char glyph = drawing->glyphs.items[i];
        if (glyph == '#')
            continue;
        struct tile tile = {(int)i % drawing->width + ring, (int)i / drawing->width + ring};
        plane_put(&layout->floor, tile, true);
        plane_put(&layout->tunnel, tile, glyph == ',');
        if (glyph == '<')
            layout->start = tile;
        if (glyph == '>')
            layout->exit = tile;
    }
    return layout;
}

struct layout *layout_parse(const char *text, struct location location, struct error *error)
{
    struct drawing drawing = {0};
    bool ok = true;
    for (struct location at = location; ok && *text; text += *text == '\n', at.line += at.line > 0)
        ok = read_row(&drawing, &text, at, error);
    if (ok && drawing.height == 0)
        ok = error_add(error, location, "layout: it has no rows");
    struct layout *layout = ok ? build(&drawing, location, error) : NULL;
    free(drawing.glyphs.items);
    return layout;
}

static char glyph_at(const struct layout *layout, struct tile tile)
{
    if (tile_same(tile, layout->start))
        return '<';
    if (tile_same(tile, layout->exit))
        return '>';
    return "#.,"[plane_get(&layout->floor, tile) + plane_get(&layout->tunnel, tile)];
}

char *layout_format(const struct layout *layout)
{
    int width = layout->floor.width, height = layout->floor.height;
    char *text = alloc_zeroed((size_t)(width + 1) * (size_t)height + 1, 1), *end = text;
    for (int row = 0; row < height; row++) {
        for (int col = 0; col < width; col++)
            *end++ = glyph_at(layout, (struct tile){col, row});
        *end++ = '\n';
    }
    return text;
}

/* Rows that were drawn shifted must stay so, which takes a second row of wall above them. */
static int rows_above(const struct layout *layout, const struct shape_facts *facts)
{
    return layout->low & facts->odd_row_shift;
}

void layout_size(const struct layout *layout, enum shape shape, int *width, int *height)
{
    *width = layout->floor.width;
    *height = layout->floor.height + rows_above(layout, shape_facts(shape));
}

struct tile layout_place(const struct layout *layout, const struct grid *grid, struct tile tile)
{
    if (!tile_exists(tile))
        return tile;
    int above = rows_above(layout, grid->facts);
    int left = (grid->width - layout->floor.width) / 2;
    int top = (grid->height - layout->floor.height - above) / 2;
    return (struct tile){tile.col + (left & ~grid->facts->even_col_drop),
                         tile.row + (top & ~grid->facts->odd_row_shift) + above};
}

struct layout *layout_centre(const struct layout *layout, const struct grid *grid)
{
    if (layout->floor.width == grid->width && layout->floor.height == grid->height) {
        struct layout *same = layout_clone(layout);
        same->low = false;
        return same;
    }
    struct layout *placed = layout_make(grid->width, grid->height);
    PLANE_EACH(&layout->floor, tile) {
        struct tile to = layout_place(layout, grid, tile);
        plane_put(&placed->floor, to, true);
        plane_put(&placed->tunnel, to, plane_get(&layout->tunnel, tile));
    }
    placed->start = layout_place(layout, grid, layout->start);
    placed->exit = layout_place(layout, grid, layout->exit);
    return placed;
}
