/* The json export. */
#include "formats/exports.h"
#include "formats/json_text.h"
#include "formats/preset_inside.h"
#include "grid/outline.h"
#include "grid/plane.h"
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
};

/* The members that have a row of text, or of small numbers, for each row of tiles. */
enum field { FIELD_TILES, FIELD_BIOMES, FIELD_HEIGHTS, FIELD_MASK };

static void write_row(const struct writer *writer, const struct layer *layer,
                      const struct plane *open, enum field field, int row)
{
    struct sink *sink = writer->sink;
    uint8_t numbers[GRID_MAX_SIDE];
    char glyphs[GRID_MAX_SIDE];
    if (field == FIELD_TILES)
        tile_map_glyph_row(&layer->map, row, glyphs);
    else if (field == FIELD_BIOMES)
        output_biome_row(layer, row, glyphs);
    else if (field == FIELD_HEIGHTS)
        layer_height_row(layer, row, numbers);
    else
        mask_row(&layer->grid, open, row, numbers);

    if (field < FIELD_HEIGHTS) {
        write_glyphs(glyphs, layer->grid.width, sink);
        return;
    }
    char line[(GRID_MAX_SIDE + 1) * SHORT_TEXT_SIZE], *end = line;
    *end++ = '[';
    for (int col = 0; col < layer->grid.width; col++)
        end = short_text_put(end, &writer->bytes[numbers[col]]);
    end[-1] = ']';
    sink_write(sink, line, (size_t)(end - line));
}

static bool write_fields(const struct writer *writer, const struct layer *layer,
                         const struct plane *open, struct error *error)
{
    static const char *const names[] = {"tiles", "biomes", "heights", "mask"};
    struct sink *sink = writer->sink;
    int height = layer->grid.height;
    int count = output_has(writer->output, WITH_MASK) ? FIELD_MASK + 1 : FIELD_MASK;
    for (int field = 0; field < count; field++) {
        sink_format(sink, "      \"%s\": [", names[field]);
        for (int row = 0; row < height; row++) {
            sink_put(sink, row ? ",\n        " : "\n        ");
            write_row(writer, layer, open, (enum field)field, row);
            if (!output_at_row(writer->output, sink->stream, layer, (field * height + row) / count,
                               error))
                return false;
        }
        sink_put(sink, "\n      ],\n");
    }
    return true;
}

/* Writes a list of objects, one on a line. */
struct list_writer {
    struct sink *sink;
    int count;
};

static struct list_writer begin_list(const char *key, struct sink *sink)
{
    sink_format(sink, "      \"%s\": [", key);
    return (struct list_writer){sink, 0};
}

static void begin_item(struct list_writer *list, const char *first_key)
{
    sink_format(list->sink, "%s\n        {\"%s\": ", list->count++ ? "," : "", first_key);
}

static void end_list(const struct list_writer *list)
{
    sink_put(list->sink, list->count ? "\n      ],\n" : "],\n");
}

static void begin_named(struct list_writer *list, const char *name, struct tile at)
{
    begin_item(list, "name");
    json_write_string(name, list->sink);
    sink_put(list->sink, ", \"at\": ");
    json_write_tile(at, list->sink);
}

static void write_lock(struct list_writer *list, const struct layer *layer, int lock,
                       struct tile key)
{
    struct sink *sink = list->sink;
    begin_item(list, "key");
    json_write_tile(key, sink);
    const char *between = "";
    sink_put(sink, ", \"doors\": [");
    THINGS_EACH(layer->map.things, thing) {
        if (thing->type == THING_LOCK && thing_lock(thing) == lock) {
            sink_put(sink, between);
            json_write_tile(thing->at, sink);
            between = ", ";
        }
    }
    sink_put(sink, "], \"letter\": \"");
    sink_put_char(sink, (char)(GLYPH_FIRST_KEY + lock));
    sink_put(sink, graph_has_lever_at(layer->state.graph, key) ? "\", \"lever\": true}" : "\"}");
}

static void write_locks(const struct layer *layer, struct sink *sink)
{
    const struct tile_map *map = &layer->map;
    unsigned keyless = things_unpaired(&map->things) & things_locks(&map->things, THING_LOCK);
    struct list_writer list = begin_list("locks", sink);
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        THINGS_EACH(map->things, thing)
            if (thing->type == THING_KEY && thing_lock(thing) == lock)
                write_lock(&list, layer, lock, thing->at);
        if (keyless >> lock & 1)
            write_lock(&list, layer, lock, NO_TILE);
    }
    end_list(&list);
}

static void write_things(const struct tile_map *map, struct sink *sink)
{
    const char **vaults = output_vaults_of_things(map);
    struct list_writer list = begin_list("things", sink);
    THINGS_EACH(map->things, thing) {
        if (thing->type != THING_ITEM)
            continue;
        begin_named(&list, thing->name, thing->at);
        json_write_thing_facts(map, thing, vaults[thing - map->things.items], sink);
        sink_put_char(sink, '}');
    }
    end_list(&list);
    free((void *)vaults);
}

static void write_vaults(const struct tile_map *map, struct sink *sink)
{
    struct list_writer list = begin_list("vaults", sink);
    for (size_t i = 0; i < map->vaults.count; i++) {
        const struct placed_vault *vault = &map->vaults.items[i];
        begin_named(&list, vault->name, vault->at);
        sink_format(sink, ", \"turn\": %d, \"tiles\": [", vault->turn);
        for (size_t j = 0; j < vault->span_count; j++) {
            struct tile_span span = map->vault_spans.items[vault->first_span + j];
            for (int col = span.first; col <= span.last; col++) {
                sink_put(sink, j || col > span.first ? ", " : "");
                json_write_tile((struct tile){col, span.row}, sink);
            }
        }
        sink_put(sink, "]}");
    }
    end_list(&list);
}

static void write_chambers(const struct layer *layer, const struct chambers *chambers,
                           const int *walks, struct sink *sink)
{
    struct chamber_facts *facts = chambers_describe(chambers, &layer->grid, walks);
    struct list_writer list = begin_list("chambers", sink);
    for (size_t i = 0; i < chambers->centres.count; i++) {
        struct tile centre = chambers->centres.items[i];
        begin_item(&list, "centre");
        json_write_tile(centre, sink);
        sink_format(sink, ", \"size\": %d, \"biome\": ", facts[i].size);
        json_write_string(layer->map.catalogue->biomes[layer_biome(layer, centre)].name, sink);
        sink_put(sink, ", \"distance\": ");
        json_write_count(facts[i].distance, sink);
        sink_put(sink, ", \"neighbours\": [");
        for (size_t j = 0; j < facts[i].neighbours.count; j++)
            sink_format(sink, "%s%d", j ? ", " : "", facts[i].neighbours.items[j]);
        sink_put(sink, "]}");
        free(facts[i].neighbours.items);
    }
    end_list(&list);
    free(facts);
}

static void write_numbers(const char *key, const struct grid *grid, const int *by_slot,
                          struct sink *sink)
{
    char *line = alloc_array((size_t)grid->width, JSON_NUMBER_SIZE + 1);
    sink_format(sink, "      \"%s\": [", key);
    for (int row = 0; row < grid->height; row++) {
        char *end = line;
        for (int col = 0; col < grid->width; col++) {
            end = json_put_count(end, by_slot[grid_slot(grid, (struct tile){col, row})]);
            *end++ = ',';
        }
        end[-1] = ']';
        sink_put(sink, row ? ",\n        [" : "\n        [");
        sink_write(sink, line, (size_t)(end - line));
    }
    sink_put(sink, "\n      ],\n");
    free(line);
}

/* Writes the plan that a layer was made from. Without one, both lists are empty. */
static void write_graph(const struct graph *graph, struct sink *sink)
{
    struct list_writer list = begin_list("rooms", sink);
    for (size_t i = 0; graph && i < graph->rooms.count; i++) {
        begin_item(&list, "path");
        json_write_string(graph->rooms.items[i].path, sink);
        sink_put(sink, ", \"centre\": ");
        json_write_tile(graph->rooms.items[i].centre, sink);
        sink_put_char(sink, '}');
    }
    end_list(&list);
    list = begin_list("links", sink);
    for (size_t i = 0; graph && i < graph->links.count; i++) {
        const struct room_link *link = &graph->links.items[i];
        begin_item(&list, "rooms");
        sink_format(sink, "[%d, %d], \"kind\": \"%s\", \"at\": ", link->rooms[0], link->rooms[1],
                    link_kind_names[link->kind]);
        json_write_tile(link->at, sink);
        sink_put_char(sink, '}');
    }
    end_list(&list);
}

static void write_room_numbers(const struct layer *layer, const struct plane *open,
                               struct sink *sink)
{
    const struct grid *grid = &layer->grid;
    int *rooms = alloc_array(grid_slots(grid), sizeof *rooms);
    for (size_t slot = 0; slot < grid_slots(grid); slot++)
        rooms[slot] = NO_ROOM;
    PLANE_EACH(open, tile)
        rooms[grid_slot(grid, tile)] = graph_room_at(layer->state.graph, grid, tile);
    write_numbers(output_with_names[WITH_ROOM], grid, rooms, sink);
    free(rooms);
}

static void write_outlines(const struct grid *grid, const struct plane *open, struct sink *sink)
{
    struct outlines outlines = outlines_find(grid, open);
    LIST_OF(struct vector) corners = {0};
    struct list_writer list = begin_list(output_with_names[WITH_OUTLINES], sink);
    for (size_t i = 0; i < outlines.ends.count; i++) {
        struct ring ring = outlines_ring(&outlines, i);
        LIST_RESERVE(corners, (size_t)ring.count);
        int count = outlines_corners(&outlines, ring, corners.items);
        sink_put(sink, list.count++ ? ",\n        [" : "\n        [");
        for (int j = 0; j < count; j++) {
            char text[2 * JSON_NUMBER_SIZE + sizeof "[,],"] = "[";
            char *end = json_put_decimal(text + 1, corners.items[j].x, OUTLINE_DECIMALS);
            *end++ = ',';
            end = json_put_decimal(end, corners.items[j].y, OUTLINE_DECIMALS);
            *end++ = ']';
            *end++ = j + 1 < count ? ',' : ']';
            sink_write(sink, text, (size_t)(end - text));
        }
    }
    end_list(&list);
    free(corners.items);
    outlines_free(&outlines);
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
    write_locks(layer, sink);
    write_things(&layer->map, sink);
    write_vaults(&layer->map, sink);
    write_graph(layer->state.graph, sink);
    int *walks = walks_measure(layer);
    write_chambers(layer, &chambers, walks, sink);
    if (output_has(output, WITH_DISTANCE))
        write_numbers(output_with_names[WITH_DISTANCE], &layer->grid, walks, sink);
    if (output_has(output, WITH_CHAMBER))
        write_numbers(output_with_names[WITH_CHAMBER], &layer->grid, chambers.labels, sink);
    free(walks);
    write_metrics(layer, &route, &chambers, sink);
    chambers_free(&chambers);
    route_free(&route);
}

static bool write_layer(const struct writer *writer, const struct layer *layer, struct error *error)
{
    struct sink *sink = writer->sink;
    sink_format(sink, "      \"layer\": %d,\n      \"name\": ", layer->index + 1);
    json_write_string(layer_name(layer), sink);
    sink_put(sink, ",\n      \"algorithm\": ");
    for (int i = 0; i < layer->settings->stage_count; i++)
        sink_format(sink, "%s\"%s\"", i ? ", " : "[", layer->settings->stages[i].algorithm->name);
    sink_put(sink, "],\n");

    struct plane open = tile_map_open_tiles(&layer->map);
    bool ok = write_fields(writer, layer, &open, error);
    if (ok && output_has(writer->output, WITH_OUTLINES))
        write_outlines(&layer->grid, &open, sink);
    if (ok && output_has(writer->output, WITH_ROOM))
        write_room_numbers(layer, &open, sink);
    plane_free(&open);
    if (ok)
        write_findings(writer->output, layer, sink);
    return ok;
}

static void write_kind(const struct catalogue *catalogue, const struct kind_row *kind,
                       struct sink *sink)
{
    sink_put(sink, "{\"name\": ");
    json_write_string(kind->name, sink);
    sink_format(sink, ", \"like\": \"%s\", \"colour\": ", catalogue->kinds[kind->like].name);
    if (kind->colour == BIOME_COLOUR)
        sink_put(sink, "null");
    else
        sink_format(sink, "\"#%06x\"", (unsigned)kind->colour);
    const struct {
        const char *name;
        bool value;
    } flags[] = {{"walkable", kind->walkable},
                 {"opaque", kind->opaque},
                 {"glows", kind->glows},
                 {"optional", kind->optional},
                 {"hidden", kind->hidden}};
    for (int i = 0; i < COUNT_OF(flags); i++)
        sink_format(sink, ", \"%s\": %s", flags[i].name, flags[i].value ? "true" : "false");
    sink_format(sink, ", \"cost\": %d}", kind->cost);
}

/* Begins a member whose key is one character. */
static void write_glyph_key(const char *before, char glyph, struct sink *sink)
{
    sink_put(sink, before);
    write_glyphs(&glyph, 1, sink);
    sink_put(sink, ": ");
}

/* Says what the characters in `tiles` and in `biomes` stand for. */
static void write_legends(const struct catalogue *catalogue, struct sink *sink)
{
    sink_put(sink, "  \"legend\": {");
    KINDS_EACH(catalogue, kind) {
        write_glyph_key(kind ? ", " : "", catalogue->kinds[kind].glyph, sink);
        json_write_string(catalogue->kinds[kind].name, sink);
    }
    sink_put(sink, "},\n  \"kinds\": {");
    KINDS_EACH(catalogue, kind) {
        write_glyph_key(kind ? ",\n    " : "\n    ", catalogue->kinds[kind].glyph, sink);
        write_kind(catalogue, &catalogue->kinds[kind], sink);
    }
    sink_put(sink, "\n  },\n  \"biome_legend\": {");
    BIOMES_EACH(catalogue, biome) {
        write_glyph_key(biome ? ", " : "", catalogue->biomes[biome].initial, sink);
        json_write_string(catalogue->biomes[biome].name, sink);
    }
    sink_put(sink, "},\n");
}

static bool write_world(const struct output *output, struct sink *sink, struct error *error)
{
    static const char *const offsets[] = {
        [SHAPE_POINTY] = "\"odd-r\"", [SHAPE_FLAT] = "\"even-q\"", [SHAPE_SQUARE] = "null"};
    struct writer writer = {.output = output, .sink = sink};
    for (int i = 0; i < COUNT_OF(writer.bytes); i++)
        writer.bytes[i] = short_text_format("%d,", i);

    const struct world *world = output->world;
    sink_put(sink, "{\n  \"format\": \"hexcave/1\",\n  \"generator\": \"" OUTPUT_MAKER
                   "\",\n  \"seed\": ");
    json_write_string(world_seed(world), sink);
    sink_format(sink, ",\n  \"shape\": \"%s\",\n  \"width\": %d,\n  \"height\": %d,\n",
                shape_names[world->grid.shape], world->grid.width, world->grid.height);
    sink_format(sink, "  \"offset\": %s,\n", offsets[world->grid.shape]);
    write_legends(world->catalogue, sink);
    write_settings(output, sink);

    sink_put(sink, "  \"layers\": [\n");
    OUTPUT_EACH_LAYER(output, layer) {
        sink_put(sink, "    {\n");
        if (!write_layer(&writer, layer, error))
            return false;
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
    SCOPED(sink_free) struct sink sink = {0};
    return write_world(output, &sink, error) ? sink_take_text(&sink) : NULL;
}
