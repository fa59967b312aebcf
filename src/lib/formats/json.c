#include "formats/json.h"

#include <stdlib.h>
#include <string.h>

#include "formats/config_walk.h"
#include "formats/exports.h"
#include "formats/json_level.h"
#include "formats/json_text.h"
#include "formats/short_text.h"
#include "level/walkthrough.h"
#include "world/metrics.h"

/* Writes the members of one object of settings, as config_walk() visits them. */
struct settings_writer {
    struct sink *sink;
    const char *between; /* the outermost members; inner ones stay on their line */
    int depth;
    char closers[8];
    bool first; /* nothing has been written in the innermost group yet */
};

static void begin_member(struct settings_writer *writer, const char *key)
{
    if (!writer->first)
        sink_put(writer->sink, writer->depth ? ", " : writer->between);
    writer->first = false;
    if (key) {
        json_write_string(key, writer->sink);
        sink_put(writer->sink, ": ");
    }
}

static void open_group(void *context, const char *key, enum group_type type)
{
    struct settings_writer *writer = context;
    bool list = type == GROUP_SHORT_LIST || type == GROUP_LONG_LIST;
    begin_member(writer, key);
    sink_put_char(writer->sink, list ? '[' : '{');
    writer->closers[writer->depth++] = list ? ']' : '}';
    writer->first = true;
}

static void close_group(void *context)
{
    struct settings_writer *writer = context;
    sink_put_char(writer->sink, writer->closers[--writer->depth]);
    writer->first = false;
}

static void write_scalar(void *context, const char *key, const char *text, enum scalar_type type)
{
    struct settings_writer *writer = context;
    begin_member(writer, key);
    if (type == SCALAR_BARE)
        sink_put(writer->sink, text);
    else
        json_write_string(text, writer->sink);
}

static void write_members(const struct config *flat, int layer, const char *between,
                          struct sink *sink)
{
    struct settings_writer writer = {sink, between, .first = true};
    config_walk(flat, layer,
                &(struct config_visitor){open_group, close_group, write_scalar, &writer, true});
}

static void write_settings(const struct output *output, struct sink *sink)
{
    struct config config = output_settings(output);
    sink_put(sink, "  \"settings\": {\n    ");
    write_members(&config, ALL_LAYERS, ",\n    ", sink);
    sink_put(sink, ",\n    \"layers\": [");
    for (int layer = 0; layer < output->world->layer_count; layer++) {
        sink_put(sink, layer ? ",\n      {" : "\n      {");
        write_members(&config, layer, ", ", sink);
        sink_put_char(sink, '}');
    }
    sink_put(sink, "\n    ]\n  },\n");
    config_free(&config);
}

enum field { FIELD_TILES, FIELD_BIOMES, FIELD_HEIGHTS, FIELDS };

struct tables {
    struct short_text heights[UINT8_MAX + 1];
};

static void write_row(const struct layer *layer, enum field field, int row,
                      const struct tables *tables, struct sink *sink)
{
    int width = layer->grid.width;
    if (field == FIELD_HEIGHTS) {
        uint8_t heights[GRID_MAX_SIDE];
        layer_height_row(layer, row, heights);
        sink_put_char(sink, '[');
        short_text_write_row(sink, tables->heights, heights, width, 1);
        sink_put_char(sink, ']');
        return;
    }
    char glyphs[GRID_MAX_SIDE];
    if (field == FIELD_TILES)
        tile_map_glyph_row(&layer->map, row, glyphs);
    else
        output_biome_row(layer, row, glyphs);
    sink_put_char(sink, '"');
    sink_write(sink, glyphs, (size_t)width);
    sink_put_char(sink, '"');
}

static bool write_fields(const struct output *output, const struct layer *layer,
                         const struct tables *tables, struct sink *sink, struct error *error)
{
    static const char *const names[FIELDS] = {"tiles", "biomes", "heights"};
    int height = layer->grid.height;
    for (enum field field = 0; field < FIELDS; field++) {
        sink_format(sink, "      \"%s\": [", names[field]);
        for (int row = 0; row < height; row++) {
            sink_put(sink, row ? ",\n        " : "\n        ");
            write_row(layer, field, row, tables, sink);
            if (!output_at_row(output, sink->stream, layer, ((int)field * height + row) / FIELDS,
                               error))
                return false;
        }
        sink_put(sink, "\n      ],\n");
    }
    return true;
}

static void write_route(const struct layer *layer, const struct route *route, struct sink *sink)
{
    const struct tile_map *map = &layer->map;
    sink_put(sink, "      \"start\": ");
    json_write_tile(map->start, sink);
    sink_put(sink, ",\n      \"exit\": ");
    json_write_tile(map->exit, sink);
    sink_format(sink, ",\n      \"goal\": \"%s\",\n      \"route\": [", output_goal(layer));

    for (int i = 0; i < route->count; i++) {
        sink_put(sink, i ? ", " : "");
        json_write_tile(route->tiles[i], sink);
    }
    sink_put(sink, "],\n");
}

static void write_metrics(const struct layer *layer, const struct route *route,
                          const struct chambers *chambers, struct sink *sink)
{
    struct metrics metrics =
        metrics_measure_along(layer, route, METRICS_ALL & ~METRIC_BIT(METRIC_CHAMBERS));
    metrics.values[METRIC_CHAMBERS] = (int64_t)chambers->centres.count;
    sink_put(sink, "      \"metrics\": {");
    for (enum metric metric = 0; metric < METRICS; metric++) {
        char text[METRIC_TEXT_SIZE];
        bool present = metric_format(metric, metrics.values[metric], text) > 0;
        sink_format(sink, "%s\"%s\": %s", metric ? ", " : "", metric_table[metric].name,
                    present ? text : "null");
    }
    sink_put(sink, "}\n");
}

/* Writes what has to be searched for. The route and the chambers serve the metrics too. */
static void write_findings(const struct output *output, const struct layer *layer,
                           struct sink *sink)
{
    struct route route = walkthrough_find(&layer->grid, &layer->map, layer->map.start, 0);
    struct chambers chambers = chambers_find(&layer->grid, &layer->map, false);
    write_route(layer, &route, sink);
    json_write_level(output, layer, &chambers, sink);
    write_metrics(layer, &route, &chambers, sink);
    chambers_free(&chambers);
    route_free(&route);
}

/* Says how the rows or columns are staggered, and what the glyphs in `tiles` are. */
static void write_offset_and_legend(const struct grid *grid, struct sink *sink)
{
    static const char *const offsets[] = {
        [SHAPE_POINTY] = "\"odd-r\"", [SHAPE_FLAT] = "\"even-q\"", [SHAPE_SQUARE] = "null"};
    sink_format(sink, "  \"offset\": %s,\n  \"legend\": {", offsets[grid->shape]);
    for (enum tile_kind kind = 0; kind < TILE_KINDS; kind++) {
        sink_put(sink, kind ? ", " : "");
        json_write_string((const char[]){tile_kinds[kind].glyph, '\0'}, sink);
        sink_format(sink, ": \"%s\"", tile_kinds[kind].name);
    }
    sink_put(sink, "},\n");
}

static bool write_world(const struct output *output, struct sink *sink, struct error *error)
{
    struct tables tables;
    for (int height = 0; height < COUNT_OF(tables.heights); height++)
        tables.heights[height] = short_text_format("%d,", height);

    const struct world *world = output->world;
    sink_put(sink, "{\n  \"format\": \"hexcave/1\",\n  \"seed\": ");
    json_write_string(world_seed(world), sink);
    sink_format(sink, ",\n  \"shape\": \"%s\",\n  \"width\": %d,\n  \"height\": %d,\n",
                shape_names[world->grid.shape], world->grid.width, world->grid.height);
    write_offset_and_legend(&world->grid, sink);
    write_settings(output, sink);

    sink_put(sink, "  \"layers\": [\n");
    OUTPUT_EACH_LAYER(output, layer) {
        sink_format(sink, "    {\n      \"layer\": %d,\n      \"algorithm\": ", layer->index + 1);
        for (int i = 0; i < layer->settings->stage_count; i++)
            sink_format(sink, "%s\"%s\"", i ? ", " : "[",
                        layer->settings->stages[i].algorithm->name);
        sink_put(sink, "],\n");
        if (!write_fields(output, layer, &tables, sink, error))
            return false;
        write_findings(output, layer, sink);
        sink_put(sink, layer == output_last(output) ? "    }\n" : "    },\n");
    }
    sink_put(sink, "  ]\n}\n");
    return true;
}

bool json_write(const struct output *output, FILE *stream, struct error *error)
{
    return write_world(output, &(struct sink){.stream = stream}, error);
}

char *json_to_text(const struct output *output, struct error *error)
{
    struct sink sink = {0};
    if (!write_world(output, &sink, error)) {
        free(sink.text.items);
        return NULL;
    }
    return sink_take_text(&sink);
}
