/* JSON for scripts and engines. Its `settings` have the form of a preset, and work as one. */
#include <stdlib.h>
#include <string.h>

#include "formats/config_walk.h"
#include "formats/exports.h"
#include "formats/json_level.h"
#include "formats/json_text.h"
#include "formats/short_text.h"
#include "level/walkthrough.h"
#include "world/metrics.h"
#include "world/revise.h"

/* Writes the members of one object of settings, as config_walk() visits them. */
struct settings_writer {
    FILE *stream;
    const char *between; /* the outermost members; inner ones stay on their line */
    int depth;
    char closers[8];
    bool first; /* nothing has been written in the innermost group yet */
};

static void begin_member(struct settings_writer *writer, const char *key)
{
    if (!writer->first)
        fputs(writer->depth ? ", " : writer->between, writer->stream);
    writer->first = false;
    if (key) {
        json_write_string(key, writer->stream);
        fputs(": ", writer->stream);
    }
}

static void open_group(void *context, const char *key, enum group_type type)
{
    struct settings_writer *writer = context;
    bool list = type == GROUP_SHORT_LIST || type == GROUP_LONG_LIST;
    begin_member(writer, key);
    fputc(list ? '[' : '{', writer->stream);
    writer->closers[writer->depth++] = list ? ']' : '}';
    writer->first = true;
}

static void close_group(void *context)
{
    struct settings_writer *writer = context;
    fputc(writer->closers[--writer->depth], writer->stream);
    writer->first = false;
}

static void write_scalar(void *context, const char *key, const char *text, enum scalar_type type)
{
    struct settings_writer *writer = context;
    begin_member(writer, key);
    if (type == SCALAR_BARE)
        fputs(text, writer->stream);
    else
        json_write_string(text, writer->stream);
}

static void write_members(const struct config *flat, int layer, const char *between, FILE *stream)
{
    struct settings_writer writer = {stream, between, .first = true};
    config_walk(flat, layer,
                &(struct config_visitor){open_group, close_group, write_scalar, &writer, true});
}

static void write_settings(const struct output *output, FILE *stream)
{
    struct config config = world_flat_config(output->world);
    fputs("  \"settings\": {\n    ", stream);
    write_members(&config, ALL_LAYERS, ",\n    ", stream);
    fputs(",\n    \"layers\": [", stream);
    for (int layer = 0; layer < output->world->layer_count; layer++) {
        fputs(layer ? ",\n      {" : "\n      {", stream);
        write_members(&config, layer, ", ", stream);
        fputc('}', stream);
    }
    fputs("\n    ]\n  },\n", stream);
    config_free(&config);
}

enum field { FIELD_TILES, FIELD_BIOMES, FIELD_HEIGHTS, FIELDS };

struct tables {
    char initials[BIOMES];
    struct short_text heights[UINT8_MAX + 1];
};

static void write_row(const struct layer *layer, enum field field, int row,
                      const struct tables *tables, FILE *stream)
{
    int width = layer->grid.width;
    if (field == FIELD_HEIGHTS) {
        uint8_t heights[GRID_MAX_SIDE];
        layer_height_row(layer, row, heights);
        fputc('[', stream);
        short_text_write_row(stream, tables->heights, heights, width, 1);
        fputc(']', stream);
        return;
    }
    char glyphs[GRID_MAX_SIDE];
    if (field == FIELD_TILES)
        tile_map_glyph_row(&layer->map, row, glyphs);
    else
        for (int col = 0; col < width; col++)
            glyphs[col] = tables->initials[layer_biome(layer, (struct tile){col, row})];
    fprintf(stream, "\"%.*s\"", width, glyphs);
}

static bool write_fields(const struct output *output, const struct layer *layer,
                         const struct tables *tables, FILE *stream, struct error *error)
{
    static const char *const names[FIELDS] = {"tiles", "biomes", "heights"};
    int height = layer->grid.height;
    for (enum field field = 0; field < FIELDS; field++) {
        fprintf(stream, "      \"%s\": [", names[field]);
        for (int row = 0; row < height; row++) {
            fputs(row ? ",\n        " : "\n        ", stream);
            write_row(layer, field, row, tables, stream);
            if (!output_at_row(output, stream, layer, ((int)field * height + row) / FIELDS, error))
                return false;
        }
        fputs("\n      ],\n", stream);
    }
    return true;
}

static void write_route(const struct layer *layer, FILE *stream)
{
    const struct tile_map *map = &layer->map;
    fputs("      \"start\": ", stream);
    json_write_tile(map->start, stream);
    fputs(",\n      \"exit\": ", stream);
    json_write_tile(map->exit, stream);
    fprintf(stream, ",\n      \"goal\": \"%s\",\n      \"route\": [",
            layer_has_treasure(layer) ? "treasure" : "exit");

    struct route route = walkthrough_find(&layer->grid, map, map->start, 0);
    for (int i = 0; i < route.count; i++) {
        fputs(i ? ", " : "", stream);
        json_write_tile(route.tiles[i], stream);
    }
    fputs("],\n", stream);
    route_free(&route);
}

static void write_metrics(const struct layer *layer, FILE *stream)
{
    struct metrics metrics = metrics_measure(layer, METRICS_ALL);
    fputs("      \"metrics\": {", stream);
    for (enum metric metric = 0; metric < METRICS; metric++) {
        char text[METRIC_TEXT_SIZE];
        bool present = metric_format(metric, metrics.values[metric], text) > 0;
        fprintf(stream, "%s\"%s\": %s", metric ? ", " : "", metric_table[metric].name,
                present ? text : "null");
    }
    fputs("}\n", stream);
}

/* Says how the rows or columns are staggered, and what the glyphs in `tiles` are. */
static void write_offset_and_legend(const struct grid *grid, FILE *stream)
{
    static const char *const offsets[] = {
        [SHAPE_POINTY] = "\"odd-r\"", [SHAPE_FLAT] = "\"even-q\"", [SHAPE_SQUARE] = "null"};
    fprintf(stream, "  \"offset\": %s,\n  \"legend\": {", offsets[grid->shape]);
    for (enum tile_kind kind = 0; kind < TILE_KINDS; kind++) {
        fputs(kind ? ", " : "", stream);
        json_write_string((const char[]){tile_kinds[kind].glyph, '\0'}, stream);
        fprintf(stream, ": \"%s\"", tile_kinds[kind].name);
    }
    fputs("},\n", stream);
}

bool json_write(const struct output *output, FILE *stream, struct error *error)
{
    struct tables tables;
    for (int biome = 0; biome < BIOMES; biome++)
        tables.initials[biome] = biome_names[biome][0];
    for (int height = 0; height < COUNT_OF(tables.heights); height++)
        tables.heights[height] = short_text_format("%d,", height);

    const struct world *world = output->world;
    fputs("{\n  \"format\": \"hexcave/1\",\n  \"seed\": ", stream);
    json_write_string(world_seed(world), stream);
    fprintf(stream, ",\n  \"shape\": \"%s\",\n  \"width\": %d,\n  \"height\": %d,\n",
            shape_names[world->grid.shape], world->grid.width, world->grid.height);
    write_offset_and_legend(&world->grid, stream);
    write_settings(output, stream);

    fputs("  \"layers\": [\n", stream);
    OUTPUT_EACH_LAYER(output, layer) {
        fprintf(stream, "    {\n      \"layer\": %d,\n      \"algorithm\": ", layer->index + 1);
        for (int i = 0; i < layer->settings->stage_count; i++)
            fprintf(stream, "%s\"%s\"", i ? ", " : "[", layer->settings->stages[i].algorithm->name);
        fputs("],\n", stream);
        if (!write_fields(output, layer, &tables, stream, error))
            return false;
        write_route(layer, stream);
        json_write_level(output, layer, stream);
        write_metrics(layer, stream);
        fputs(layer == output_last(output) ? "    }\n" : "    },\n", stream);
    }
    fputs("  ]\n}\n", stream);
    return true;
}
