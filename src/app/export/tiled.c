#include "export/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "formats/json_text.h"
#include "formats/short_text.h"
#include "grid/outline.h"
#include "palette/palette.h"

/* Each group takes so many ids of layers, its own among them, whether it has all those or not. */
enum tiled_layer { GROUP, TERRAIN, HEIGHTS, LANDMARKS, EXACT, COLLISION, LAYERS_PER_GROUP };
static const char *const layer_names[] = {"",          "terrain", "heights",
                                          "landmarks", "exact",   "collision"};

enum { OBJECTS_PER_GROUP = 2, EDGES_PER_LINE = 4096 };

struct writer {
    const struct output *output;
    const struct tiled_syntax *syntax;
    FILE *stream;
    struct sheet sheet;
    struct config config;
    struct dresser *dresser; /* NULL without a tileset of the user's */
    int next_line_id;        /* for the lines of the collision layers */

    /* Each is a global id with its comma. */
    struct short_text terrains[MAX_KINDS][MAX_BIOMES], heights[UINT8_MAX + 1], *arts;
};

/* Properties */

void tiled_put_property(const struct tiled_syntax *syntax, const char *name, const char *type,
                        const char *value)
{
    tiled_begin(syntax, TILED_PROPERTY);
    tiled_put_text(syntax, "name", name);
    tiled_put_text(syntax, "type", type);
    tiled_put(syntax, "value", strcmp(type, "string") == 0 ? TILED_TEXT : TILED_LITERAL, value);
    tiled_end(syntax, TILED_PROPERTY);
}

void tiled_put_number_property(const struct tiled_syntax *syntax, const char *name, int number)
{
    tiled_put_property(syntax, name, "int", short_text_format("%d", number).text);
}

/* The key's dots become underscores, because Godot takes only identifiers as names. */
static void write_setting(const struct writer *writer, struct assignment given)
{
    char name[CONFIG_KEY_SIZE];
    given.scope.layer = ALL_LAYERS; /* the group that holds the property names the layer */
    config_key(&given, name);
    for (char *dot = name; (dot = strchr(dot, '.'));)
        *dot = '_';

    char *text = value_format(given.setting, given.value);
    const char *type = "string";
    if (given.setting->type == VALUE_FLAG)
        type = "bool";
    else if (given.setting->type == VALUE_COUNT && !text[strspn(text, "0123456789")])
        type = "int";
    tiled_put_property(writer->syntax, name, type, text);
    free(text);
}

/* Writes the settings of one layer or of ALL_LAYERS. A layout is left out: the tiles show it. */
static void write_settings(const struct writer *writer, int layer)
{
    tiled_begin(writer->syntax, TILED_PROPERTIES);
    if (layer == ALL_LAYERS)
        tiled_put_property(writer->syntax, "generator", "string", OUTPUT_MAKER);
    CONFIG_EACH(&writer->config, given)
        if (given->scope.layer == layer && given->setting != SETTING(layout))
            write_setting(writer, *given);
    tiled_end(writer->syntax, TILED_PROPERTIES);
}

/* Tile layers */

static void begin_layer(const struct writer *writer, enum tiled_element element,
                        const struct layer *layer, enum tiled_layer which, bool visible)
{
    tiled_begin(writer->syntax, element);
    tiled_put_number(writer->syntax, "id", LAYERS_PER_GROUP * layer->index + (int)which + 1);
    tiled_put_text(writer->syntax, "name",
                   which == GROUP ? short_text_format("Layer %d", layer->index + 1).text
                                  : layer_names[which]);
    tiled_put(writer->syntax, "visible", TILED_FLAG, visible ? "1" : "0");
}

/*
 * Writes the ids of a row of terrain in the user's tiles. The layer `exact` has a plain tile
 * wherever one of those does not tell the cell's kind and biome, so that the map opens whole.
 */
static char *dressed_row(const struct writer *writer, const struct layer *layer,
                         enum tiled_layer which, int row, char *end)
{
    static const struct short_text empty = {"0,", 2};
    const struct dressed_cell *cell = dresser_row(writer->dresser, layer, row);
    for (int col = 0; col < layer->grid.width; col++, cell++) {
        const struct short_text *id = &writer->terrains[cell->kind][cell->biome];
        if (which == TERRAIN && cell->art != ABSENT)
            id = &writer->arts[cell->art];
        else if (which == EXACT && cell->exact)
            id = &empty;
        end = short_text_put(end, id);
    }
    return end;
}

static char *plain_row(const struct writer *writer, const struct layer *layer,
                       enum tiled_layer which, int row, char *end)
{
    uint8_t keys[GRID_MAX_SIDE];
    int width = layer->grid.width;
    if (which == HEIGHTS) {
        layer_height_row(layer, row, keys);
        for (int col = 0; col < width; col++)
            end = short_text_put(end, &writer->heights[keys[col]]);
        return end;
    }
    tile_map_get_row(&layer->map, row, keys);
    for (struct tile tile = {0, row}; tile.col < width; tile.col++)
        end = short_text_put(end, &writer->terrains[keys[tile.col]][layer_biome(layer, tile)]);
    return end;
}

/* The other layers would hide the terrain, so they start out hidden. */
static bool write_tiles(const struct writer *writer, const struct layer *layer,
                        enum tiled_layer which, struct error *error)
{
    const struct grid *grid = &layer->grid;
    begin_layer(writer, TILED_TILE_LAYER, layer, which, which == TERRAIN);
    tiled_put_number(writer->syntax, "width", grid->width);
    tiled_put_number(writer->syntax, "height", grid->height);
    tiled_begin(writer->syntax, TILED_DATA);
    bool ok = true, dressed = writer->dresser && which != HEIGHTS;
    char *line = alloc_array((size_t)grid->width + 1, SHORT_TEXT_SIZE);
    for (int row = 0; ok && row < grid->height; row++) {
        char *next = dressed ? dressed_row(writer, layer, which, row, line)
                             : plain_row(writer, layer, which, row, line);
        next -= row == grid->height - 1; /* the last comma */
        *next++ = '\n';
        fwrite(line, 1, (size_t)(next - line), writer->stream);
        int done =
            which == EXACT ? grid->height - 1 : ((which == HEIGHTS) * grid->height + row) / 2;
        ok = output_at_row(writer->output, writer->stream, layer, done, error);
    }
    free(line);
    tiled_end(writer->syntax, TILED_DATA);
    tiled_end(writer->syntax, TILED_TILE_LAYER);
    return ok;
}

/* Object layers */

/* Staggered tiles overlap along the axis that they do not shift on. */
static struct point pixel_centre(const struct writer *writer, struct tile tile)
{
    const struct grid *grid = writer->sheet.grid;
    const struct shape_facts *facts = grid->facts;
    struct point size = writer->sheet.frame.size, point = grid_point(grid, tile);
    if (grid->shape != SHAPE_SQUARE) /* as Tiled rounds them */
        size = (struct point){size.x & ~1, size.y & ~1};
    int side = writer->sheet.frame.side;
    struct point pitch = {facts->even_col_drop ? side + (size.x - side) / 2 : size.x,
                          facts->odd_row_shift ? side + (size.y - side) / 2 : size.y};
    return (struct point){point.x * pitch.x / facts->scale.x + size.x / 2,
                          point.y * pitch.y / facts->scale.y + size.y / 2};
}

/* Every layer's start and exit have the first ids, and the things and vaults of each follow. */
static int first_free_id(const struct output *output, const struct layer *before)
{
    size_t id = (size_t)(OBJECTS_PER_GROUP * output->world->layer_count + 1);
    for (const struct layer *layer = output_first(output); layer < before; layer++)
        id += layer->map.things.count + layer->map.vaults.count;
    return (int)id;
}

/* Begins a point at a tile's centre, and its properties. */
static void begin_point(const struct writer *writer, int id, const char *type, const char *name,
                        struct tile tile)
{
    struct point centre = pixel_centre(writer, tile);
    tiled_begin(writer->syntax, TILED_OBJECT);
    tiled_put_number(writer->syntax, "id", id);
    tiled_put_text(writer->syntax, "name", name);
    tiled_put_text(writer->syntax, "type", type);
    tiled_put_number(writer->syntax, "x", centre.x);
    tiled_put_number(writer->syntax, "y", centre.y);
    tiled_begin(writer->syntax, TILED_PROPERTIES);
    tiled_put_number_property(writer->syntax, "col", tile.col);
    tiled_put_number_property(writer->syntax, "row", tile.row);
}

static void end_point(const struct writer *writer)
{
    tiled_end(writer->syntax, TILED_PROPERTIES);
    tiled_begin(writer->syntax, TILED_POINT);
    tiled_end(writer->syntax, TILED_POINT);
    tiled_end(writer->syntax, TILED_OBJECT);
}

/* Writes the text that a sink has gathered as a property, and frees it. */
static void write_gathered_property(const struct writer *writer, const char *name,
                                    struct sink *sink)
{
    char *text = sink_take_text(sink);
    tiled_put_property(writer->syntax, name, "string", text);
    free(text);
}

static void write_thing(const struct writer *writer, int id, const struct tile_map *map,
                        const struct thing *thing, const char *vault)
{
    static const char *const types[] = {
        [THING_ITEM] = "thing", [THING_KEY] = "key", [THING_LOCK] = "lock"};
    begin_point(writer, id, types[thing->type], thing->name, thing->at);
    if (thing->type != THING_ITEM)
        tiled_put_number_property(writer->syntax, "lock", thing_lock(thing) + 1);
    if (thing->group)
        tiled_put_number_property(writer->syntax, "group", thing->group);
    if (vault)
        tiled_put_property(writer->syntax, "vault", "string", vault);
    if (thing->data) {
        struct sink data = {0};
        json_write_tree(tile_map_data(map, thing), &data);
        write_gathered_property(writer, "data", &data);
    }
    end_point(writer);
}

static void write_vault(const struct writer *writer, int id, const struct tile_map *map,
                        const struct placed_vault *vault)
{
    begin_point(writer, id, "vault", vault->name, vault->at);
    tiled_put_number_property(writer->syntax, "turn", vault->turn);
    struct sink spans = {0};
    sink_put_char(&spans, '[');
    for (size_t i = 0; i < vault->span_count; i++) {
        struct tile_span span = map->vault_spans.items[vault->first_span + i];
        sink_format(&spans, "%s[%d,%d,%d]", i ? "," : "", span.row, span.first, span.last);
    }
    sink_put_char(&spans, ']');
    write_gathered_property(writer, "tiles", &spans);
    end_point(writer);
}

static void write_landmarks(const struct writer *writer, const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    const struct tile ends[OBJECTS_PER_GROUP] = {map->start, map->exit};
    for (int i = 0; i < OBJECTS_PER_GROUP; i++) {
        const char *type = i ? output_goal(layer) : "start";
        if (tile_exists(ends[i])) {
            begin_point(writer, OBJECTS_PER_GROUP * layer->index + 1 + i, type, type, ends[i]);
            end_point(writer);
        }
    }
    int id = first_free_id(writer->output, layer);
    const char **vaults = output_vaults_of_things(map);
    for (size_t i = 0; i < map->things.count; i++)
        write_thing(writer, id++, map, &map->things.items[i], vaults[i]);
    free((void *)vaults);
    for (size_t i = 0; i < map->vaults.count; i++)
        write_vault(writer, id++, map, &map->vaults.items[i]);
}

/* The tiles' own shapes give collision, unless the user's tiles have none. */
static bool has_collision_layer(const struct output *output)
{
    return output_has(output, WITH_OUTLINES) || (output->tileset && !output->tileset->has_shapes);
}

/* Returns the corner at which an edge of a ring begins. */
static struct point ring_corner(const struct writer *writer, struct ring ring, int index)
{
    struct outline_edge edge = ring.edges[index % ring.count];
    int sides = writer->sheet.grid->facts->side_count;
    struct point centre = pixel_centre(writer, outline_tile(edge, 0));
    struct point corner = writer->sheet.corners[(edge.side + sides - 1) % sides];
    return (struct point){centre.x + corner.x, centre.y + corner.y};
}

/* Writes a line along part of a ring. It is not a polygon, which would be solid inside. */
static void write_line(struct writer *writer, struct ring ring, int first, int last)
{
    struct point origin = ring_corner(writer, ring, first), points[EDGES_PER_LINE + 1];
    for (int i = first; i <= last; i++) {
        struct point corner = ring_corner(writer, ring, i);
        points[i - first] = (struct point){corner.x - origin.x, corner.y - origin.y};
    }
    tiled_begin(writer->syntax, TILED_OBJECT);
    tiled_put_number(writer->syntax, "id", writer->next_line_id++);
    tiled_put_text(writer->syntax, "type", "collision");
    tiled_put_number(writer->syntax, "x", origin.x);
    tiled_put_number(writer->syntax, "y", origin.y);
    writer->syntax->points(writer->syntax->context, "polyline", points, last - first + 1);
    tiled_end(writer->syntax, TILED_OBJECT);
}

/* Returns how many lines go round what can be walked on. Without a writer it only counts them. */
static int write_lines(struct writer *writer, const struct layer *layer)
{
    struct outlines outlines = outlines_find(&layer->grid, &layer->map.walkable);
    int count = 0;
    for (size_t i = 0; i < outlines.ends.count; i++) {
        struct ring ring = outlines_ring(&outlines, i);
        for (int first = 0; first < ring.count; first += EDGES_PER_LINE, count++)
            if (writer)
                write_line(writer, ring, first, MIN(first + EDGES_PER_LINE, ring.count));
    }
    outlines_free(&outlines);
    return count;
}

static void write_objects(struct writer *writer, const struct layer *layer, enum tiled_layer which)
{
    begin_layer(writer, TILED_OBJECT_LAYER, layer, which, which == LANDMARKS);
    tiled_put_text(
        writer->syntax, "color",
        short_text_format("#%06x", which == LANDMARKS ? COLOUR_GOAL : COLOUR_START).text);
    tiled_begin(writer->syntax, TILED_OBJECTS);
    if (which == LANDMARKS)
        write_landmarks(writer, layer);
    else
        write_lines(writer, layer);
    tiled_end(writer->syntax, TILED_OBJECTS);
    tiled_end(writer->syntax, TILED_OBJECT_LAYER);
}

/* Files */

/* The groups lie on top of one another, so only the first is visible. */
static bool write_group(struct writer *writer, const struct layer *layer, struct error *error)
{
    begin_layer(writer, TILED_GROUP, layer, GROUP, layer == output_first(writer->output));
    write_settings(writer, layer->index);
    tiled_begin(writer->syntax, TILED_LAYERS);
    if (!write_tiles(writer, layer, TERRAIN, error) || !write_tiles(writer, layer, HEIGHTS, error))
        return false;
    write_objects(writer, layer, LANDMARKS);
    if (writer->dresser && !write_tiles(writer, layer, EXACT, error))
        return false;
    if (has_collision_layer(writer->output))
        write_objects(writer, layer, COLLISION);
    tiled_end(writer->syntax, TILED_LAYERS);
    tiled_end(writer->syntax, TILED_GROUP);
    return true;
}

static void put_map_fields(const struct writer *writer)
{
    const struct world *world = writer->output->world;
    const struct shape_facts *facts = world->grid.facts;
    tiled_put_text(writer->syntax, "version", "1.8");
    tiled_put_text(writer->syntax, "orientation",
                   facts->side_count == MOST_SIDES ? "hexagonal" : "orthogonal");
    if (facts->side_count == MOST_SIDES) {
        tiled_put_text(writer->syntax, "staggeraxis", facts->odd_row_shift ? "y" : "x");
        tiled_put_text(writer->syntax, "staggerindex", facts->odd_row_shift ? "odd" : "even");
        tiled_put_number(writer->syntax, "hexsidelength", writer->sheet.frame.side);
    }
    tiled_put_text(writer->syntax, "renderorder", "right-down");
    tiled_put_number(writer->syntax, "width", world->grid.width);
    tiled_put_number(writer->syntax, "height", world->grid.height);
    tiled_put_number(writer->syntax, "tilewidth", writer->sheet.frame.size.x);
    tiled_put_number(writer->syntax, "tileheight", writer->sheet.frame.size.y);
    tiled_put(writer->syntax, "infinite", TILED_FLAG, "0");
    tiled_put_number(writer->syntax, "nextlayerid", LAYERS_PER_GROUP * world->layer_count + 1);
    int next_id = writer->next_line_id;
    OUTPUT_EACH_LAYER(writer->output, layer)
        next_id += has_collision_layer(writer->output) ? write_lines(NULL, layer) : 0;
    tiled_put_number(writer->syntax, "nextobjectid", next_id);
}

static void number_tiles(struct writer *writer)
{
    const struct sheet *sheet = &writer->sheet;
    const struct tileset *own = writer->output->tileset;
    for (size_t id = 0; id < sheet->tiles.count; id++) {
        const struct tile_traits *tile = &sheet->tiles.items[id];
        if (tile->kind != NO_KIND)
            writer->terrains[tile->kind][tile->biome] = short_text_format("%zu,", id + 1);
    }
    for (int height = 0; height < COUNT_OF(writer->heights); height++)
        writer->heights[height] = short_text_format("%d,", SHEET_FIRST_HEIGHT + height + 1);
    writer->arts = own ? alloc_array(own->arts.count, sizeof *writer->arts) : NULL;
    for (size_t i = 0; own && i < own->arts.count; i++)
        writer->arts[i] =
            short_text_format("%d,", (int)sheet->tiles.count + 1 + own->arts.items[i].id);
}

bool tiled_write(const struct output *output, const struct tiled_syntax *syntax, FILE *stream,
                 struct error *error)
{
    if (!tiled_check_names(output, error))
        return false;
    struct dresser *dresser = output->tileset ? dresser_make(output, error) : NULL;
    if (output->tileset && !dresser)
        return false;
    struct writer *writer = alloc_zeroed(1, sizeof *writer);
    writer->output = output;
    writer->syntax = syntax;
    writer->sheet = sheet_plain(output);
    writer->stream = stream;
    writer->config = output_settings(output);
    writer->dresser = dresser;
    writer->next_line_id = first_free_id(output, output_last(output) + 1);
    number_tiles(writer);

    tiled_begin(writer->syntax, TILED_MAP);
    put_map_fields(writer);
    write_settings(writer, ALL_LAYERS);
    tiled_write_tilesets(output, syntax, &writer->sheet);
    tiled_begin(writer->syntax, TILED_LAYERS);
    bool ok = true;
    OUTPUT_EACH_LAYER(output, layer)
        ok = ok && write_group(writer, layer, error);
    tiled_end(writer->syntax, TILED_LAYERS);
    tiled_end(writer->syntax, TILED_MAP);
    config_free(&writer->config);
    dresser_free(dresser);
    free(writer->sheet.tiles.items);
    free(writer->arts);
    free(writer);
    return ok;
}
