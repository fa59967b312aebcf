/* The rows view as plain text, with an empty line between layers. */
#include "formats/exports.h"
#include "formats/rows.h"
#include "formats/text_map.h"

/* Line `y` holds the glyphs of a whole row, or of every other column where they are staggered. */
static void write_line(const struct grid *grid, int row, int y, const char *glyphs, char *line,
                       FILE *stream)
{
    int pair_width = 2 * rows_tile_size(grid).x, length = 0;
    memset(line, ' ', (size_t)rows_extent(grid).x);
    for (int first = 0; first < 2; first++) {
        struct point at = rows_glyph(grid, (struct tile){first, row});
        if (at.y != y)
            continue;
        for (int col = first; col < grid->width; col += 2, at.x += pair_width)
            line[at.x] = glyphs[col];
        length = MAX(length, at.x - pair_width + 1);
    }
    line[length] = '\n';
    fwrite(line, 1, (size_t)length + 1, stream);
}

static void write_row(const struct layer *layer, const thing_list *things, int row, char *line,
                      FILE *stream)
{
    const struct grid *grid = &layer->grid;
    char glyphs[GRID_MAX_SIDE];
    output_glyph_row(layer, row, glyphs);
    for (size_t i = things_index(things, (struct tile){0, row});
         i < things->count && things->items[i].at.row == row; i++)
        if (!layer_landmark(layer, things->items[i].at))
            glyphs[things->items[i].at.col] = things->items[i].glyph;

    int one = rows_glyph(grid, (struct tile){0, row}).y;
    int other = rows_glyph(grid, (struct tile){1, row}).y;
    for (int y = MIN(one, other); y <= MAX(one, other); y++)
        write_line(grid, row, y, glyphs, line, stream);
}

static void write_own_kinds(const struct world *world, FILE *stream)
{
    const struct setting *setting = SETTING(tiles);
    SCOPED_MEMORY char *text =
        value_format(setting, config_value(world->config, ALL_LAYERS, setting));
    if (world->catalogue->kind_count > BUILTIN_KINDS)
        fprintf(stream, TEXT_MAP_TILES " %s\n", text);
}

bool text_write(const struct output *output, FILE *stream, struct error *error)
{
    const struct grid *grid = &output->world->grid;
    SCOPED_MEMORY char *line = alloc_array((size_t)rows_extent(grid).x + 1, 1);
    OUTPUT_EACH_LAYER(output, layer) {
        if (layer != output_first(output))
            fputc('\n', stream);
        SCOPED_MEMORY thing_list things = layer->map.things;
        LIST_UNSHARE(things);
        SCOPED_MEMORY char *legend = legend_explain(&layer->map, &things, NULL, error);
        if (!legend)
            return false;
        for (int row = 0; row < grid->height; row++) {
            write_row(layer, &things, row, line, stream);
            if (!output_at_row(output, stream, layer, row, error))
                return false;
        }
        /* A layer with things ends in a line that names them, so that it can be opened again. */
        if (*legend)
            fprintf(stream, TEXT_MAP_LEGEND " %s\n", legend);
        if (layer == output_first(output))
            write_own_kinds(output->world, stream);
    }
    return true;
}
