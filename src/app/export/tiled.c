#include "export/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "export/tileset.h"
#include "formats/short_text.h"
#include "palette/palette.h"
#include "system/file.h"

enum { LAYERS_PER_GROUP = 4, OBJECTS_PER_GROUP = 2 }; /* a group takes a layer's id itself */

struct writer {
    const struct output *output;
    const struct tiled_syntax *syntax;
    FILE *stream;
    struct tileset tileset;
    struct config config;
    struct short_text terrains[TILE_KINDS * BIOMES]; /* global ids, each with its comma */
    struct short_text heights[UINT8_MAX + 1];
};

bool tiled_can_hold(uint32_t character)
{
    return text_is_printable(character) && character != 0xFFFE && character != 0xFFFF;
}

static void begin(const struct writer *writer, enum tiled_element element)
{
    writer->syntax->begin(writer->syntax->context, element);
}

static void end(const struct writer *writer, enum tiled_element element)
{
    writer->syntax->end(writer->syntax->context, element);
}

static void put(const struct writer *writer, const char *name, enum tiled_type type,
                const char *value)
{
    writer->syntax->field(writer->syntax->context, name, type, value);
}

static void put_text(const struct writer *writer, const char *name, const char *text)
{
    put(writer, name, TILED_TEXT, text);
}

static void put_number(const struct writer *writer, const char *name, int number)
{
    put(writer, name, TILED_LITERAL, short_text_format("%d", number).text);
}

static void put_colour(const struct writer *writer, const char *name, colour value)
{
    put_text(writer, name, short_text_format("#%06x", (unsigned)value).text);
}

/* `type` is Tiled's name for it: "string", "int" or "bool". */
static void write_property(const struct writer *writer, const char *name, const char *type,
                           const char *value)
{
    begin(writer, TILED_PROPERTY);
    put_text(writer, "name", name);
    put_text(writer, "type", type);
    put(writer, "value", strcmp(type, "string") == 0 ? TILED_TEXT : TILED_LITERAL, value);
    end(writer, TILED_PROPERTY);
}

static void write_number_property(const struct writer *writer, const char *name, int number)
{
    write_property(writer, name, "int", short_text_format("%d", number).text);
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
    else if (given.setting->type == VALUE_COUNT && given.value.number != SETTING_AUTOMATIC)
        type = "int";
    write_property(writer, name, type, text);
    free(text);
}

/* Writes the settings of one layer or of ALL_LAYERS. A layout is left out: the tiles show it. */
static void write_settings(const struct writer *writer, int layer)
{
    begin(writer, TILED_PROPERTIES);
    if (layer == ALL_LAYERS)
        write_property(writer, "generator", "string", "hexcave " PACKAGE_VERSION);
    CONFIG_EACH(&writer->config, given)
        if (given->scope.layer == layer && given->setting != SETTING(layout))
            write_setting(writer, *given);
    end(writer, TILED_PROPERTIES);
}

/* Every layer's start and exit have the first ids, and the things and vaults of each follow. */
static int first_free_id(const struct output *output, const struct layer *before)
{
    size_t id = (size_t)(OBJECTS_PER_GROUP * output->world->layer_count + 1);
    for (const struct layer *layer = output_first(output); layer < before; layer++)
        id += layer->map.things.count + layer->map.vaults.count;
    return (int)id;
}

static void put_map_fields(const struct writer *writer)
{
    const struct world *world = writer->output->world;
    const struct shape_facts *facts = world->grid.facts;
    struct point tile = writer->tileset.tile;
    put_text(writer, "version", "1.8");
    put_text(writer, "orientation", facts->side_count == MOST_SIDES ? "hexagonal" : "orthogonal");
    if (facts->side_count == MOST_SIDES) {
        put_text(writer, "staggeraxis", facts->odd_row_shift ? "y" : "x");
        put_text(writer, "staggerindex", facts->odd_row_shift ? "odd" : "even");
        put_number(writer, "hexsidelength", MAX(tile.x, tile.y) / 2);
    }
    put_text(writer, "renderorder", "right-down");
    put_number(writer, "width", world->grid.width);
    put_number(writer, "height", world->grid.height);
    put_number(writer, "tilewidth", tile.x);
    put_number(writer, "tileheight", tile.y);
    put(writer, "infinite", TILED_FLAG, "0");
    put_number(writer, "nextlayerid", LAYERS_PER_GROUP * world->layer_count + 1);
    put_number(writer, "nextobjectid",
               first_free_id(writer->output, output_last(writer->output) + 1));
}

/* Returns the tileset's id for a terrain, which is a kind of tile times BIOMES plus a biome. */
static int terrain_id(const struct writer *writer, int terrain)
{
    return tileset_row(&writer->tileset, (enum tile_kind)(terrain / BIOMES)) * TILESET_COLUMNS +
           terrain % BIOMES;
}

static void begin_tile(const struct writer *writer, int id, const char *type)
{
    begin(writer, TILED_TILE);
    put_number(writer, "id", id);
    put_text(writer, "type", type);
    begin(writer, TILED_PROPERTIES);
}

static void end_tile(const struct writer *writer)
{
    end(writer, TILED_PROPERTIES);
    end(writer, TILED_TILE);
}

static void write_tile_types(const struct writer *writer)
{
    begin(writer, TILED_TILES);
    for (int i = 0; i < writer->tileset.kinds * BIOMES; i++) {
        const struct kind_row *kind = &tile_kinds[i / BIOMES];
        begin_tile(writer, terrain_id(writer, i), kind->name);
        write_property(writer, "kind", "string", kind->name);
        write_property(writer, "biome", "string", biome_names[i % BIOMES]);
        write_property(writer, "walkable", "bool", kind->walkable ? "true" : "false");
        end_tile(writer);
    }
    for (int height = 0; height <= writer->tileset.tallest; height++) {
        begin_tile(writer, TILESET_FIRST_HEIGHT + height, "height");
        write_number_property(writer, "height", height);
        end_tile(writer);
    }
    end(writer, TILED_TILES);
}

/* The picture is named without a folder, so that the pair can be moved. */
static void write_image(const struct writer *writer)
{
    char *name = tileset_path(file_base_name(writer->output->path));
    char *source = alloc_format("%s%s", strchr(name, ':') ? "./" : "", name); /* and not as a URL */
    begin(writer, TILED_IMAGE);
    put_text(writer, "source", source);
    put_number(writer, "width", TILESET_COLUMNS * writer->tileset.tile.x);
    put_number(writer, "height", writer->tileset.rows * writer->tileset.tile.y);
    end(writer, TILED_IMAGE);
    free(source);
    free(name);
}

static void write_tileset(const struct writer *writer)
{
    begin(writer, TILED_TILESETS);
    begin(writer, TILED_TILESET);
    put_number(writer, "firstgid", 1);
    put_text(writer, "name", "hexcave");
    put_number(writer, "tilewidth", writer->tileset.tile.x);
    put_number(writer, "tileheight", writer->tileset.tile.y);
    put_number(writer, "tilecount", writer->tileset.rows * TILESET_COLUMNS);
    put_number(writer, "columns", TILESET_COLUMNS);
    write_image(writer);
    write_tile_types(writer);
    end(writer, TILED_TILESET);
    end(writer, TILED_TILESETS);
}

static void begin_layer(const struct writer *writer, enum tiled_element element, int id,
                        const char *name, bool visible)
{
    begin(writer, element);
    put_number(writer, "id", id);
    put_text(writer, "name", name);
    put(writer, "visible", TILED_FLAG, visible ? "1" : "0");
}

static void terrain_row(const struct layer *layer, int row, uint8_t *terrains)
{
    tile_map_get_row(&layer->map, row, terrains);
    for (struct tile tile = {0, row}; tile.col < layer->grid.width; tile.col++)
        terrains[tile.col] = (uint8_t)(terrains[tile.col] * BIOMES + layer_biome(layer, tile));
}

/* The heights would hide the terrain, so their layer starts out hidden. */
static bool write_tiles(const struct writer *writer, const struct layer *layer, bool heights,
                        struct error *error)
{
    const struct grid *grid = &layer->grid;
    begin_layer(writer, TILED_TILE_LAYER, LAYERS_PER_GROUP * layer->index + 2 + heights,
                heights ? "heights" : "terrain", !heights);
    put_number(writer, "width", grid->width);
    put_number(writer, "height", grid->height);
    begin(writer, TILED_DATA);
    for (int row = 0; row < grid->height; row++) {
        uint8_t keys[GRID_MAX_SIDE];
        if (heights)
            layer_height_row(layer, row, keys);
        else
            terrain_row(layer, row, keys);
        short_text_write_row(&(struct sink){.stream = writer->stream},
                             heights ? writer->heights : writer->terrains, keys, grid->width,
                             row == grid->height - 1);
        fputc('\n', writer->stream);
        int done = (heights * grid->height + row) / 2;
        if (!output_at_row(writer->output, writer->stream, layer, done, error))
            return false;
    }
    end(writer, TILED_DATA);
    end(writer, TILED_TILE_LAYER);
    return true;
}

/* Staggered tiles overlap by a quarter along the axis that they do not shift on. */
static struct point pixel_centre(const struct writer *writer, const struct grid *grid,
                                 struct tile tile)
{
    const struct shape_facts *facts = grid->facts;
    struct point size = writer->tileset.tile, point = grid_point(grid, tile);
    struct point pitch = {size.x - facts->even_col_drop * size.x / 4,
                          size.y - facts->odd_row_shift * size.y / 4};
    return (struct point){point.x * pitch.x / facts->scale.x + size.x / 2,
                          point.y * pitch.y / facts->scale.y + size.y / 2};
}

/* Writes a point at a tile's centre. A key or a door has the number of its `lock`, from 1. */
static void write_object(const struct writer *writer, int id, const char *type, const char *name,
                         struct tile tile, int lock)
{
    if (!tile_exists(tile))
        return;
    struct point centre = pixel_centre(writer, &writer->output->world->grid, tile);
    begin(writer, TILED_OBJECT);
    put_number(writer, "id", id);
    put_text(writer, "name", name);
    put_text(writer, "type", type);
    put_number(writer, "x", centre.x);
    put_number(writer, "y", centre.y);
    begin(writer, TILED_PROPERTIES);
    write_number_property(writer, "col", tile.col);
    write_number_property(writer, "row", tile.row);
    if (lock)
        write_number_property(writer, "lock", lock);
    end(writer, TILED_PROPERTIES);
    begin(writer, TILED_POINT);
    end(writer, TILED_POINT);
    end(writer, TILED_OBJECT);
}

static void write_objects(const struct writer *writer, const struct layer *layer)
{
    static const char *const types[] = {
        [THING_ITEM] = "thing", [THING_KEY] = "key", [THING_LOCK] = "lock"};
    const struct tile_map *map = &layer->map;
    const char *goal = output_goal(layer);
    write_object(writer, OBJECTS_PER_GROUP * layer->index + 1, "start", "start", map->start, 0);
    write_object(writer, OBJECTS_PER_GROUP * layer->index + 2, goal, goal, map->exit, 0);
    int id = first_free_id(writer->output, layer);
    THINGS_EACH(map->things, thing)
        write_object(writer, id++, types[thing->type], thing->name, thing->at,
                     thing->type == THING_ITEM ? 0 : thing_lock(thing) + 1);
    for (size_t i = 0; i < map->vaults.count; i++)
        write_object(writer, id++, "vault", map->vaults.items[i].name, map->vaults.items[i].at, 0);
}

/* The groups lie on top of one another, so only the first is visible. */
static bool write_group(const struct writer *writer, const struct layer *layer, struct error *error)
{
    int id = LAYERS_PER_GROUP * layer->index + 1;
    begin_layer(writer, TILED_GROUP, id, short_text_format("Layer %d", layer->index + 1).text,
                layer == output_first(writer->output));
    write_settings(writer, layer->index);
    begin(writer, TILED_LAYERS);
    if (!write_tiles(writer, layer, false, error) || !write_tiles(writer, layer, true, error))
        return false;

    begin_layer(writer, TILED_OBJECT_LAYER, id + 3, "landmarks", true);
    put_colour(writer, "color", COLOUR_GOAL);
    begin(writer, TILED_OBJECTS);
    write_objects(writer, layer);
    end(writer, TILED_OBJECTS);
    end(writer, TILED_OBJECT_LAYER);
    end(writer, TILED_LAYERS);
    end(writer, TILED_GROUP);
    return true;
}

static bool can_name(const char *text)
{
    while (*text)
        if (!tiled_can_hold(text_decode(&text)))
            return false;
    return true;
}

bool tiled_write(const struct output *output, const struct tiled_syntax *syntax, FILE *stream,
                 struct error *error)
{
    if (!can_name(file_base_name(output->path)))
        return error_add(error, LOCATION_NAMED(output->path),
                         "a Tiled map names its picture, so its name must be UTF-8 text");

    struct writer writer = {output, syntax, stream, tileset_plan(output),
                            .config = output_settings(output)};
    for (int i = 0; i < COUNT_OF(writer.terrains); i++)
        writer.terrains[i] = short_text_format("%d,", terrain_id(&writer, i) + 1);
    for (int height = 0; height < COUNT_OF(writer.heights); height++)
        writer.heights[height] = short_text_format("%d,", TILESET_FIRST_HEIGHT + height + 1);

    begin(&writer, TILED_MAP);
    put_map_fields(&writer);
    write_settings(&writer, ALL_LAYERS);
    write_tileset(&writer);
    begin(&writer, TILED_LAYERS);
    bool ok = true;
    OUTPUT_EACH_LAYER(output, layer)
        ok = ok && write_group(&writer, layer, error);
    end(&writer, TILED_LAYERS);
    end(&writer, TILED_MAP);
    config_free(&writer.config);
    return ok;
}
