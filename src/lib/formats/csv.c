/* A row per tile, as Unreal imports a DataTable: the first column names the row. */
#include <math.h>

#include "formats/exports.h"
#include "grid/geometry.h"

enum {
    DEFAULT_SCALE = 100, /* a metre between neighbours, in Unreal's centimetres */
    NAME_FIELD_SIZE = 2 * NAME_SIZE + SHORT_TEXT_SIZE, /* with every character quoted */
    LONGEST_LINE = 8 * SHORT_TEXT_SIZE + 2 * NAME_FIELD_SIZE,
};

static void csv_field_put(struct sink *sink, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    bool formula = first && strchr("=+-@", first);
    /* Some spreadsheets split fields at semicolons too. */
    bool quoted = formula || strpbrk(text, ",;\"\n");
    sink_put(sink, quoted ? "\"" : "");
    sink_put(sink, formula ? "'" : "");
    while (*text) {
        const char *begin = text;
        uint32_t character = text_decode(&text);
        if (character == '"')
            sink_put(sink, "\"\"");
        else if (character == '\n' || text_is_printable(character))
            sink_write(sink, begin, (size_t)(text - begin));
        else
            sink_put_char(sink, '?');
    }
    sink_put(sink, quoted ? "\"" : "");
}

void csv_field_write(FILE *stream, const char *text)
{
    csv_field_put(&(struct sink){.stream = stream}, text);
}

struct name_field {
    char text[NAME_FIELD_SIZE];
    size_t length;
};

/* The texts of the fields, prepared once. Each ends with its comma or newline. */
struct tables {
    struct short_text numbers[GRID_MAX_SIDE];
    struct short_text x[2 * GRID_MAX_SIDE], y[2 * GRID_MAX_SIDE]; /* by grid_point() */
    struct name_field kinds[ASCII_GLYPHS];                        /* by glyph */
    struct name_field biomes[MAX_BIOMES];
    char line[GRID_MAX_SIDE * LONGEST_LINE];
};

static struct name_field format_name(const char *name, char ending)
{
    SCOPED(sink_free) struct sink sink = {0};
    csv_field_put(&sink, name);
    sink_put_char(&sink, ending);
    struct name_field field = {.length = sink.text.count};
    memcpy(field.text, sink.text.items, field.length);
    return field;
}

/* Copies a field in pieces of a fixed size, which is quicker than copying its exact length. */
static char *put_name(char *end, const struct name_field *field)
{
    size_t length = field->length;
    for (size_t done = 0; done < length; done += SHORT_TEXT_SIZE)
        memcpy(end + done, field->text + done, SHORT_TEXT_SIZE);
    return end + length;
}

static struct short_text format_length(double length)
{
    long hundredths = lround(100 * length);
    return short_text_format("%ld.%02ld,", hundredths / 100, hundredths % 100);
}

static void note_centre(struct tables *tables, const struct grid *grid, struct tile tile, int scale)
{
    struct point point = grid_point(grid, tile);
    struct vector centre = geometry_centre(grid, tile);
    tables->x[point.x] = format_length(centre.x * scale);
    tables->y[point.y] = format_length(centre.y * scale);
}

static struct tables *make_tables(const struct world *world, int scale)
{
    const struct grid *grid = &world->grid;
    const struct catalogue *catalogue = world->catalogue;
    struct tables *tables = alloc_zeroed(1, sizeof *tables);
    for (int i = 0; i < MAX(MAX(grid->width, grid->height), UINT8_MAX + 1); i++)
        tables->numbers[i] = short_text_format("%d,", i);

    /* The first two rows have every x that occurs, and the first two columns every y. */
    for (int first = 0; first < 2; first++) {
        for (int col = 0; col < grid->width; col++)
            note_centre(tables, grid, (struct tile){col, first}, scale);
        for (int row = 0; row < grid->height; row++)
            note_centre(tables, grid, (struct tile){first, row}, scale);
    }
    KINDS_EACH(catalogue, kind)
        tables->kinds[(int)catalogue->kinds[kind].glyph] =
            format_name(catalogue->kinds[kind].name, ',');
    tables->kinds[GLYPH_START] = format_name("start", ',');
    tables->kinds[GLYPH_EXIT] = format_name("exit", ',');
    tables->kinds[GLYPH_TREASURE] = format_name("treasure", ',');
    BIOMES_EACH(catalogue, biome)
        tables->biomes[biome] = format_name(catalogue->biomes[biome].name, '\n');
    return tables;
}

static void write_row(struct tables *tables, const struct layer *layer, int row, bool with_things,
                      FILE *stream)
{
    char glyphs[GRID_MAX_SIDE];
    uint8_t heights[GRID_MAX_SIDE];
    output_glyph_row(layer, row, glyphs);
    layer_height_row(layer, row, heights);

    struct short_text name = short_text_format("L%d_R%d_C", layer->index + 1, row);
    char *end = tables->line;
    for (struct tile tile = {0, row}; tile.col < layer->grid.width; tile.col++) {
        struct point point = grid_point(&layer->grid, tile);
        end = short_text_put(end, &name);
        end = short_text_put(end, &tables->numbers[tile.col]);
        end = short_text_put(end, &tables->numbers[layer->index + 1]);
        end = short_text_put(end, &tables->numbers[tile.col]);
        end = short_text_put(end, &tables->numbers[row]);
        end = short_text_put(end, &tables->x[point.x]);
        end = short_text_put(end, &tables->y[point.y]);
        end = short_text_put(end, &tables->numbers[heights[tile.col]]);
        end = put_name(end, &tables->kinds[(uint8_t)glyphs[tile.col]]);
        end = put_name(end, &tables->biomes[layer_biome(layer, tile)]);
        if (!with_things)
            continue;
        end[-1] = ',';
        const struct thing *thing = tile_map_thing_at(&layer->map, tile);
        if (thing) {
            fwrite(tables->line, 1, (size_t)(end - tables->line), stream);
            csv_field_write(stream, thing->name);
            end = tables->line;
        }
        *end++ = '\n';
    }
    fwrite(tables->line, 1, (size_t)(end - tables->line), stream);
}

bool csv_write(const struct output *output, FILE *stream, struct error *error)
{
    const struct grid *grid = &output->world->grid;
    SCOPED_MEMORY struct tables *tables =
        make_tables(output->world, output->scale ? output->scale : DEFAULT_SCALE);
    /* A DataTable's columns must match a struct, so the last is there only if it is needed. */
    bool with_things = false;
    OUTPUT_EACH_LAYER(output, layer)
        with_things = with_things || layer->map.things.count;
    fprintf(stream, "Name,Layer,Col,Row,X,Y,Height,Kind,Biome%s\n", with_things ? ",Thing" : "");
    OUTPUT_EACH_LAYER(output, layer) {
        for (int row = 0; row < grid->height; row++) {
            write_row(tables, layer, row, with_things, stream);
            if (!output_at_row(output, stream, layer, row, error))
                return false;
        }
    }
    return true;
}
