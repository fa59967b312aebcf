#include "tiles/layout_parse.h"

#include <stdlib.h>

#include "base/text.h"

/* The tiles of the text, without the space between them and without any added ring. */
struct rows {
    const struct legend *legend;
    LIST_OF(uint8_t) kinds;
    LIST_OF(struct thing) things;
    struct tile start, exit;
    int width, height;
    int indents[2]; /* of the first two rows */
};

static bool read_glyph(struct rows *rows, uint32_t glyph, struct tile tile,
                       struct location location, struct error *error)
{
    struct meaning meaning;
    if (!legend_find(rows->legend, glyph, &meaning))
        return error_add(error, location,
                         "layout: a tile is # (wall), . (floor), a comma (tunnel), "
                         "< (start) or > (exit)");
    if (meaning.what == MEANS_START || meaning.what == MEANS_EXIT) {
        struct tile *landmark = meaning.what == MEANS_START ? &rows->start : &rows->exit;
        if (tile_exists(*landmark))
            return error_add(error, location, "layout: a second %c; there can be only one",
                             meaning.what == MEANS_START ? GLYPH_START : GLYPH_EXIT);
        *landmark = tile;
    } else if (meaning.what == MEANS_THING) {
        meaning.thing.at = tile;
        LIST_ADD(rows->things, meaning.thing);
    }
    LIST_ADD(rows->kinds, (uint8_t)meaning.kind);
    return true;
}

/* Reads one line, which may be blank. */
static bool read_row(struct rows *rows, const char **text, struct location location,
                     struct error *error)
{
    const uint32_t no_break_space = 0xA0;
    int length = 0, indent = 0;
    for (struct location at = location; **text && **text != '\n'; at.column++) {
        uint32_t glyph = text_decode(text);
        if (glyph == ' ' || glyph == '\t' || glyph == '\r' || glyph == no_break_space)
            indent += length == 0;
        else if (!read_glyph(rows, glyph, (struct tile){length, rows->height}, at, error))
            return false;
        else if (++length > GRID_MAX_SIDE || rows->height == GRID_MAX_SIDE)
            return error_add(error, at, "layout: more than %d tiles a side", GRID_MAX_SIDE);
    }
    if (length == 0)
        return true;
    if (rows->height > 0 && length != rows->width)
        return error_add(error, location, "layout: this row has %d tiles, but the first has %d",
                         length, rows->width);
    if (rows->height < 2)
        rows->indents[rows->height] = indent;
    rows->width = length;
    rows->height++;
    return true;
}

static bool ring_is_open(const struct rows *rows)
{
    for (int row = 0; row < rows->height; row++) {
        const uint8_t *kinds = rows->kinds.items + (ptrdiff_t)row * rows->width;
        bool whole = row == 0 || row == rows->height - 1;
        for (int col = 0; col < rows->width; col += whole ? 1 : MAX(rows->width - 1, 1))
            if (kinds[col] != TILE_WALL)
                return true;
    }
    return false;
}

static struct tile inside_ring(struct tile tile, int ring)
{
    return tile_exists(tile) ? (struct tile){tile.col + ring, tile.row + ring} : tile;
}

static struct layout *build(const struct rows *rows, struct location location, struct error *error)
{
    int ring = ring_is_open(rows), width = rows->width + 2 * ring;
    int height = rows->height + 2 * ring;
    bool low = ring && rows->indents[1] > rows->indents[0];
    if (MAX(width, height + low) > GRID_MAX_SIDE) {
        error_add(error, location, "layout: more than %d tiles a side with its ring of wall",
                  GRID_MAX_SIDE);
        return NULL;
    }
    struct layout *layout = layout_make(MAX(width, GRID_MIN_SIDE), MAX(height, GRID_MIN_SIDE));
    layout->low = low;
    uint8_t kinds[GRID_MAX_SIDE] = {TILE_WALL};
    for (int row = 0; row < rows->height; row++) {
        for (int col = 0; col < rows->width; col++)
            kinds[col + ring] = rows->kinds.items[row * rows->width + col];
        tile_map_fill_row(&layout->map, row + ring, kinds);
    }
    for (size_t i = 0; i < rows->things.count; i++) {
        struct thing thing = rows->things.items[i];
        thing.at = inside_ring(thing.at, ring);
        tile_map_add_thing(&layout->map, thing);
    }
    layout->map.start = inside_ring(rows->start, ring);
    layout->map.exit = inside_ring(rows->exit, ring);
    return layout;
}

struct layout *layout_parse(const char *text, enum shape shape, const struct legend *legend,
                            struct location location, struct error *error)
{
    (void)shape;
    struct rows rows = {legend, .start = NO_TILE, .exit = NO_TILE};
    bool ok = true;
    for (struct location at = location; ok && *text; text += *text == '\n', at.line += at.line > 0)
        ok = read_row(&rows, &text, at, error);
    if (ok && rows.height == 0)
        ok = error_add(error, location, "layout: it has no rows");
    struct layout *layout = ok ? build(&rows, location, error) : NULL;
    free(rows.kinds.items);
    free(rows.things.items);
    return layout;
}
