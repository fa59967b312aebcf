/* The json export. */
#include "formats/exports.h"
#include "formats/json_text.h"
#include "formats/preset_inside.h"
#include "grid/outline.h"
#include "level/chambers.h"
#include "level/walkthrough.h"
#include "world/metrics.h"

enum { OUTLINE_DECIMALS = 4 };

static void write_settings(const struct output *output, struct sink *sink)
{
    SCOPED(config_free) struct config config = output_settings(output);
    SCOPED(node_maker_free) struct node_maker maker = {&config, .for_json = true};
    const struct node *shared = preset_layer_node(&maker, ALL_LAYERS);
    sink_put(sink, "  \"settings\": {\n");
    NODE_EACH(shared, entry) {
        sink_format(sink, "    \"%s\": ", entry->key);
        json_write_tree(entry, sink);
        sink_put(sink, ",\n");
    }
    sink_put(sink, "    \"layers\": [");
    for (int layer = 0; layer < output->world->layer_count; layer++) {
        sink_put(sink, layer ? ",\n      " : "\n      ");
        json_write_tree(preset_layer_node(&maker, layer), sink);
    }
    sink_put(sink, "\n    ]\n  },\n");
}

/* Writes so many printable ASCII characters as a string, far quicker than json_write_string(). */
static void write_glyphs(const char *glyphs, int count, struct sink *sink)
{
    size_t size = (size_t)count;
    bool plain = !memchr(glyphs, '"', size) && !memchr(glyphs, '\\', size);
    sink_put_char(sink, '"');
    sink_write(sink, glyphs, plain ? size : 0);
    for (size_t i = 0; !plain && i < size; i++) {
        if (glyphs[i] == '"' || glyphs[i] == '\\')
            sink_put_char(sink, '\\');
        sink_put_char(sink, glyphs[i]);
    }
    sink_put_char(sink, '"');
}

/* What every layer is written with. */
struct writer {
    const struct output *output;
    struct sink *sink;
    struct short_text bytes[UINT8_MAX + 1]; /* each number, with a comma */
    int items;                              /* so far, in the layer's list that is open */
};

/* A layer's lists have an item on each line. */
static void begin_list(struct writer *writer, const char *key)
{
    json_format(writer->sink, "      %s: [", key);
    writer->items = 0;
}

/* Returns the sink, ready for the next item. */
static struct sink *next_item(struct writer *writer)
{
    sink_put(writer->sink, writer->items++ ? ",\n        " : "\n        ");
    return writer->sink;
}

static void end_list(const struct writer *writer)
{
    sink_put(writer->sink, writer->items ? "\n      ],\n" : "],\n");
}

/* The members that have a row of text, or of small numbers, for each row of tiles. */
enum field { FIELD_TILES, FIELD_BIOMES, FIELD_HEIGHTS, FIELD_MASK };

static void write_row(struct writer *writer, const struct layer *layer, const struct plane *open,
                      enum field field, int row)
{
    uint8_t numbers[GRID_MAX_SIDE];
    char line[(GRID_MAX_SIDE + 1) * SHORT_TEXT_SIZE], *end = line;
    if (field == FIELD_TILES)
        tile_map_glyph_row(&layer->map, row, line);
    else if (field == FIELD_BIOMES)
        output_biome_row(layer, row, line);
    else if (field == FIELD_HEIGHTS)
        layer_height_row(layer, row, numbers);
    else
        mask_row(&layer->grid, open, row, numbers);

    if (field < FIELD_HEIGHTS) {
        write_glyphs(line, layer->grid.width, next_item(writer));
        return;
    }
    *end++ = '[';
    for (int col = 0; col < layer->grid.width; col++)
        end = short_text_put(end, &writer->bytes[numbers[col]]);
    end[-1] = ']';
    sink_write(next_item(writer), line, (size_t)(end - line));
}

static bool write_fields(struct writer *writer, const struct layer *layer, const struct plane *open,
                         struct error *error)
{
    static const char *const names[] = {"tiles", "biomes", "heights", "mask"};
    int height = layer->grid.height;
    int count = output_has(writer->output, WITH_MASK) ? FIELD_MASK + 1 : FIELD_MASK;
    for (int field = 0; field < count; field++) {
        begin_list(writer, names[field]);
        for (int row = 0; row < height; row++) {
            write_row(writer, layer, open, (enum field)field, row);
            if (!output_at_row(writer->output, writer->sink->stream, layer,
                               (field * height + row) / count, error))
                return false;
        }
        end_list(writer);
    }
    return true;
}

static void write_lock(struct sink *sink, const struct layer *layer, int lock, struct tile key)
{
    json_format(sink, "{'key': %t, 'doors': [", key);
    int doors = 0;
    LIST_EACH(layer->map.things, thing)
        if (thing->type == THING_LOCK && thing_lock(thing) == lock)
            json_format(sink, doors++ ? ", %t" : "%t", thing->at);
    sink_format(sink, "], \"letter\": \"%c\"%s}", GLYPH_FIRST_KEY + lock,
                graph_has_lever_at(layer->state.graph, key) ? ", \"lever\": true" : "");
}

static void write_locks(struct writer *writer, const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    unsigned keyless = things_unpaired(&map->things) & things_locks(&map->things, THING_LOCK);
    begin_list(writer, "locks");
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        LIST_EACH(map->things, thing)
            if (thing->type == THING_KEY && thing_lock(thing) == lock)
                write_lock(next_item(writer), layer, lock, thing->at);
        if (keyless >> lock & 1)
            write_lock(next_item(writer), layer, lock, NO_TILE);
    }
    end_list(writer);
}

static void write_things(struct writer *writer, const struct tile_map *map)
{
    SCOPED_MEMORY const char **vaults = output_vaults_of_things(map);
    begin_list(writer, "things");
    LIST_EACH(map->things, thing) {
        if (thing->type != THING_ITEM)
            continue;
        json_format(next_item(writer), "{'name': %s, 'at': %t", thing->name, thing->at);
        json_write_thing_facts(map, thing, vaults[thing - map->things.items], writer->sink);
        sink_put_char(writer->sink, '}');
    }
    end_list(writer);
}

static void write_vaults(struct writer *writer, const struct tile_map *map)
{
    begin_list(writer, "vaults");
    LIST_EACH(map->vaults, vault) {
        json_format(next_item(writer), "{'name': %s, 'at': %t, 'turn': %d, 'tiles': [", vault->name,
                    vault->at, vault->turn);
        for (size_t i = 0; i < vault->span_count; i++) {
            struct tile_span span = map->vault_spans.items[vault->first_span + i];
            for (int col = span.first; col <= span.last; col++)
                json_format(writer->sink, i || col > span.first ? ", %t" : "%t",
                            (struct tile){col, span.row});
        }
        sink_put(writer->sink, "]}");
    }
    end_list(writer);
}

static void write_chambers(struct writer *writer, const struct layer *layer,
                           const struct chambers *chambers, const int *walks)
{
    SCOPED_MEMORY struct chamber_facts *facts = chambers_describe(chambers, &layer->grid, walks);
    begin_list(writer, "chambers");
    for (size_t i = 0; i < chambers->centres.count; i++) {
        struct tile centre = chambers->centres.items[i];
        json_format(next_item(writer),
                    "{'centre': %t, 'size': %d, 'biome': %s, 'distance': %d, 'neighbours': [",
                    centre, facts[i].size,
                    layer->map.catalogue->biomes[layer_biome(layer, centre)].name,
                    facts[i].distance);
        for (size_t j = 0; j < facts[i].neighbours.count; j++)
            json_format(writer->sink, j ? ", %d" : "%d", facts[i].neighbours.items[j]);
        sink_put(writer->sink, "]}");
        free(facts[i].neighbours.items);
    }
    end_list(writer);
}

/* Writes a number for each tile, if the output asks for that addition. */
static void write_numbers(struct writer *writer, enum with with, const int *by_slot)
{
    const struct grid *grid = &writer->output->world->grid;
    if (!output_has(writer->output, with))
        return;
    SCOPED_MEMORY char *line = alloc_array((size_t)grid->width, JSON_NUMBER_SIZE + 1);
    begin_list(writer, output_with_names[with]);
    for (int row = 0; row < grid->height; row++) {
        char *end = line;
        for (int col = 0; col < grid->width; col++) {
            *end++ = col ? ',' : '[';
            end = json_put_count(end, by_slot[grid_slot(grid, (struct tile){col, row})]);
        }
        *end++ = ']';
        sink_write(next_item(writer), line, (size_t)(end - line));
    }
    end_list(writer);
}

/* Writes the plan that a layer was made from. Without one, both lists are empty. */
static void write_graph(struct writer *writer, const struct graph *graph)
{
    begin_list(writer, "rooms");
    if (graph)
        LIST_EACH(graph->rooms, room)
            json_format(next_item(writer), "{'path': %s, 'centre': %t}", room->path, room->centre);
    end_list(writer);
    begin_list(writer, "links");
    if (graph)
        LIST_EACH(graph->links, link)
            json_format(next_item(writer), "{'rooms': [%d, %d], 'kind': %s, 'at': %t}",
                        link->rooms[0], link->rooms[1], link_kind_names[link->kind], link->at);
    end_list(writer);
}

static void write_room_numbers(struct writer *writer, const struct layer *layer,
                               const struct plane *open)
{
    const struct grid *grid = &layer->grid;
    SCOPED_MEMORY int *rooms = alloc_array(grid_slots(grid), sizeof *rooms);
    for (size_t slot = 0; slot < grid_slots(grid); slot++)
        rooms[slot] = NO_ROOM;
    PLANE_EACH(open, tile)
        rooms[grid_slot(grid, tile)] = graph_room_at(layer->state.graph, grid, tile);
    write_numbers(writer, WITH_ROOM, rooms);
}

static void write_outlines(struct writer *writer, const struct grid *grid, const struct plane *open)
{
    SCOPED(outlines_free) struct outlines outlines = outlines_find(grid, open);
    SCOPED_MEMORY LIST_OF(struct vector) corners = {0};
    begin_list(writer, output_with_names[WITH_OUTLINES]);
    for (size_t i = 0; i < outlines.ends.count; i++) {
        struct ring ring = outlines_ring(&outlines, i);
        LIST_RESERVE(corners, (size_t)ring.count);
        int count = outlines_corners(&outlines, ring, corners.items);
        sink_put_char(next_item(writer), '[');
        for (int j = 0; j < count; j++) {
            char text[2 * JSON_NUMBER_SIZE + sizeof "[,],"] = "[";
            char *end = json_put_decimal(text + 1, corners.items[j].x, OUTLINE_DECIMALS);
            *end++ = ',';
            end = json_put_decimal(end, corners.items[j].y, OUTLINE_DECIMALS);
            *end++ = ']';
            *end++ = j + 1 < count ? ',' : ']';
            sink_write(writer->sink, text, (size_t)(end - text));
        }
    }
    end_list(writer);
}

static void write_metrics(const struct layer *layer, const struct route *route,
                          const struct chambers *chambers, struct sink *sink)
{
    struct metrics metrics =
        metrics_measure_along(layer, route, METRICS_ALL & ~METRIC_BIT(METRIC_CHAMBERS));
    metrics.values[METRIC_CHAMBERS] = (int64_t)chambers->centres.count;
    sink_put(sink, "      \"metrics\": {");
    for (enum metric metric = 0; metric < METRICS; metric++) {
        struct phrase value = metric_format(metric, metrics.values[metric]);
        sink_format(sink, "%s\"%s\": %s", metric ? ", " : "", metric_table[metric].name,
                    *value.text ? value.text : "null");
    }
    sink_put(sink, "}\n");
}

/* Writes what has to be searched for. The route and the chambers serve the metrics too. */
static void write_findings(struct writer *writer, const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    SCOPED(route_free) struct route route = walkthrough_find(&layer->grid, map, map->start, 0);
    SCOPED(chambers_free) struct chambers chambers = chambers_find(&layer->grid, map, false);
    json_format(writer->sink,
                "      'start': %t,\n      'exit': %t,\n      'goal': %s,\n      'route': [",
                map->start, map->exit, layer_goal_name(layer));
    for (int i = 0; i < route.count; i++)
        json_format(writer->sink, i ? ", %t" : "%t", route.tiles[i]);
    sink_put(writer->sink, "],\n");
    write_locks(writer, layer);
    write_things(writer, map);
    write_vaults(writer, map);
    write_graph(writer, layer->state.graph);
    int *walks = walks_measure(layer);
    write_chambers(writer, layer, &chambers, walks);
    write_numbers(writer, WITH_DISTANCE, walks);
    free(walks);
    write_numbers(writer, WITH_CHAMBER, chambers.labels);
    write_metrics(layer, &route, &chambers, writer->sink);
}

static bool write_layer(struct writer *writer, const struct layer *layer, struct error *error)
{
    json_format(writer->sink, "    {\n      'layer': %d,\n      'name': %s,\n      'algorithm': ",
                layer->index + 1, layer_name(layer));
    for (int i = 0; i < layer->settings->stage_count; i++)
        json_format(writer->sink, i ? ", %s" : "[%s", layer->settings->stages[i].algorithm->name);
    sink_put(writer->sink, "],\n");

    SCOPED(plane_free) struct plane open = tile_map_open_tiles(&layer->map);
    if (!write_fields(writer, layer, &open, error))
        return false;
    if (output_has(writer->output, WITH_OUTLINES))
        write_outlines(writer, &layer->grid, &open);
    if (output_has(writer->output, WITH_ROOM))
        write_room_numbers(writer, layer, &open);
    write_findings(writer, layer);
    sink_put(writer->sink, layer == output_last(writer->output) ? "    }\n" : "    },\n");
    return true;
}

/* Says what the characters in `tiles` and in `biomes` stand for. */
static void write_legends(const struct catalogue *catalogue, struct sink *sink)
{
    const struct kind_row *kinds = catalogue->kinds;
    KINDS_EACH(catalogue, kind)
        json_format(sink, kind ? ", %s: %s" : "  'legend': {%s: %s", (char[2]){kinds[kind].glyph},
                    kinds[kind].name);
    KINDS_EACH(catalogue, kind) {
        const struct kind_row *row = &kinds[kind];
        SCOPED_MEMORY char *hex =
            row->colour == BIOME_COLOUR ? NULL : alloc_format("#%06x", (unsigned)row->colour);
        json_format(sink, kind ? ",\n" : "},\n  'kinds': {\n");
        json_format(sink,
                    "    %s: {'name': %s, 'like': %s, 'colour': %s, 'walkable': %b, 'opaque': %b, "
                    "'glows': %b, 'optional': %b, 'hidden': %b, 'cost': %d}",
                    (char[2]){row->glyph}, row->name, kinds[row->like].name, hex, row->walkable,
                    row->opaque, row->glows, row->optional, row->hidden, row->cost);
    }
    BIOMES_EACH(catalogue, biome)
        json_format(sink, biome ? ", %s: %s" : "\n  },\n  'biome_legend': {%s: %s",
                    (char[2]){catalogue->biomes[biome].initial}, catalogue->biomes[biome].name);
    sink_put(sink, "},\n");
}

static bool write_world(const struct output *output, struct sink *sink, struct error *error)
{
    static const char *const offsets[] = {
        [SHAPE_POINTY] = "odd-r", [SHAPE_FLAT] = "even-q", [SHAPE_SQUARE] = NULL};
    struct writer writer = {.output = output, .sink = sink};
    for (int i = 0; i < COUNT_OF(writer.bytes); i++)
        writer.bytes[i] = short_text_format("%d,", i);

    const struct grid *grid = &output->world->grid;
    json_format(sink, "{\n  'format': 'hexcave/1',\n  'generator': %s,\n  'seed': %s,\n",
                OUTPUT_MAKER, world_seed(output->world));
    json_format(sink, "  'shape': %s,\n  'width': %d,\n  'height': %d,\n  'offset': %s,\n",
                shape_names[grid->shape], grid->width, grid->height, offsets[grid->shape]);
    write_legends(output->world->catalogue, sink);
    write_settings(output, sink);

    sink_put(sink, "  \"layers\": [\n");
    OUTPUT_EACH_LAYER(output, layer)
        if (!write_layer(&writer, layer, error))
            return false;
    sink_put(sink, "  ]\n}\n");
    return true;
}

bool json_write(const struct output *output, FILE *stream, struct error *error)
{
    return write_world(output, &(struct sink){.stream = stream}, error);
}

char *json_to_text(const struct output *output, struct error *error)
{
    SCOPED(sink_free) struct sink sink = {0};
    return write_world(output, &sink, error) ? sink_take_text(&sink) : NULL;
}
