/* A Tiled map: a group for each layer, with its terrain, its heights and its landmarks. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "export/tileset.h"
#include "formats/exports.h"
#include "formats/short_text.h"
#include "level/vaults.h"
#include "palette/palette.h"
#include "system/file.h"
#include "world/revise.h"

enum { LAYERS_PER_GROUP = 4, OBJECTS_PER_GROUP = 2 }; /* a group takes a layer's id itself */

struct writer {
    const struct output *output;
    FILE *stream;
    struct tileset tileset;
    struct config config;
    struct short_text terrains[TILE_KINDS * BIOMES]; /* global ids, each with its comma */
    struct short_text heights[UINT8_MAX + 1];
};

/* XML 1.0 has no way to write most controls, nor the two characters that end the first plane. */
static bool fits_xml(uint32_t character)
{
    return text_is_printable(character) && character != 0xFFFE && character != 0xFFFF;
}

static void write_escaped(const char *text, FILE *stream)
{
    while (*text) {
        const char *first = text;
        uint32_t character = text_decode(&text);
        if (strchr("\"&<>\t\n\r", *first))
            fprintf(stream, "&#%u;", character);
        else if (fits_xml(character))
            fwrite(first, 1, (size_t)(text - first), stream);
        else
            fputc('?', stream);
    }
}

static void write_property(const char *indent, struct assignment given, FILE *stream)
{
    const struct setting *setting = given.setting;
    union value value = given.value;
    char key[CONFIG_KEY_SIZE];
    given.scope.layer = ALL_LAYERS; /* the group that holds the property names the layer */
    config_key(&given, key);
    const char *type = "string";
    if (setting->type == VALUE_FLAG)
        type = "bool";
    else if (setting->type == VALUE_COUNT && value.number != SETTING_AUTOMATIC)
        type = "int";

    char *text = value_format(setting, value);
    fprintf(stream, "%s <property name=\"%s\" type=\"%s\" value=\"", indent, key, type);
    write_escaped(text, stream);
    fputs("\"/>\n", stream);
    free(text);
}

/* The settings of one layer or of ALL_LAYERS. A layout is left out: the tiles say as much. */
static void write_properties(const struct writer *writer, int layer)
{
    const char *indent = layer == ALL_LAYERS ? " " : "  ";
    fprintf(writer->stream, "%s<properties>\n", indent);
    for (size_t i = 0; i < writer->config.assignments.count; i++) {
        const struct assignment *given = &writer->config.assignments.items[i];
        if (given->scope.layer == layer && given->setting->type != VALUE_LAYOUT)
            write_property(indent, *given, writer->stream);
    }
    fprintf(writer->stream, "%s</properties>\n", indent);
}

/* Every layer's start and exit have the first ids, and the things and vaults of each follow. */
static int first_free_id(const struct output *output, const struct layer *before)
{
    size_t id = (size_t)(OBJECTS_PER_GROUP * output->world->layer_count + 1);
    for (const struct layer *layer = output_first(output); layer < before; layer++)
        id += layer->map.things.count + layer->map.vaults.count;
    return (int)id;
}

static void write_map_tag(const struct writer *writer)
{
    const struct world *world = writer->output->world;
    const struct shape_facts *facts = world->grid.facts;
    struct point tile = writer->tileset.tile;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" ", writer->stream);
    if (facts->side_count == MOST_SIDES)
        fprintf(writer->stream,
                "orientation=\"hexagonal\" staggeraxis=\"%s\" staggerindex=\"%s\" "
                "hexsidelength=\"%d\"",
                facts->odd_row_shift ? "y" : "x", facts->odd_row_shift ? "odd" : "even",
                MAX(tile.x, tile.y) / 2);
    else
        fputs("orientation=\"orthogonal\"", writer->stream);
    fprintf(writer->stream,
            " renderorder=\"right-down\" width=\"%d\" height=\"%d\" tilewidth=\"%d\" "
            "tileheight=\"%d\" infinite=\"0\" backgroundcolor=\"#%06x\" nextlayerid=\"%d\" "
            "nextobjectid=\"%d\">\n",
            world->grid.width, world->grid.height, tile.x, tile.y, (unsigned)COLOUR_VOID,
            LAYERS_PER_GROUP * world->layer_count + 1,
            first_free_id(writer->output, output_last(writer->output) + 1));
}

/* Returns the tileset's id for a terrain, which is a kind of tile times BIOMES plus a biome. */
static int terrain_id(const struct writer *writer, int terrain)
{
    return tileset_row(&writer->tileset, (enum tile_kind)(terrain / BIOMES)) * TILESET_COLUMNS +
           terrain % BIOMES;
}

static void write_tile_types(const struct writer *writer)
{
    for (int i = 0; i < writer->tileset.kinds * BIOMES; i++) {
        const char *kind = tile_kinds[i / BIOMES].name;
        fprintf(writer->stream,
                "  <tile id=\"%d\" type=\"%s\"><properties><property name=\"kind\" value=\"%s\"/>"
                "<property name=\"biome\" value=\"%s\"/></properties></tile>\n",
                terrain_id(writer, i), kind, kind, biome_names[i % BIOMES]);
    }
    for (int height = 0; height <= writer->tileset.tallest; height++)
        fprintf(writer->stream,
                "  <tile id=\"%d\" type=\"height\"><properties>"
                "<property name=\"height\" type=\"int\" value=\"%d\"/></properties></tile>\n",
                TILESET_FIRST_HEIGHT + height, height);
}

/* The picture is named without a folder, so that the pair can be moved. */
static void write_tileset(const struct writer *writer, const char *picture)
{
    const struct tileset *tileset = &writer->tileset;
    fprintf(writer->stream,
            " <tileset firstgid=\"1\" name=\"hexcave\" tilewidth=\"%d\" tileheight=\"%d\" "
            "tilecount=\"%d\" columns=\"%d\">\n  <image source=\"%s",
            tileset->tile.x, tileset->tile.y, tileset->rows * TILESET_COLUMNS, TILESET_COLUMNS,
            strchr(picture, ':') ? "./" : ""); /* or it would be taken for a URL */
    write_escaped(picture, writer->stream);
    fprintf(writer->stream, "\" width=\"%d\" height=\"%d\"/>\n", TILESET_COLUMNS * tileset->tile.x,
            tileset->rows * tileset->tile.y);
    write_tile_types(writer);
    fputs(" </tileset>\n", writer->stream);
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
    fprintf(writer->stream,
            "  <layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\"%s>\n"
            "   <data encoding=\"csv\">\n",
            LAYERS_PER_GROUP * layer->index + 2 + heights, heights ? "heights" : "terrain",
            grid->width, grid->height, heights ? " visible=\"0\"" : "");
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
    fputs("</data>\n  </layer>\n", writer->stream);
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

/* Writes a point at a tile's centre. `lock` is the number of a key's or a door's lock, from 1, or
 * 0. */
static void write_object(const struct writer *writer, int id, const char *type, const char *name,
                         struct tile tile, int lock)
{
    if (!tile_exists(tile))
        return;
    struct point centre = pixel_centre(writer, &writer->output->world->grid, tile);
    fprintf(writer->stream, "   <object id=\"%d\" name=\"", id);
    write_escaped(name, writer->stream);
    fprintf(writer->stream,
            "\" type=\"%s\" x=\"%d\" y=\"%d\">\n"
            "    <properties><property name=\"col\" type=\"int\" value=\"%d\"/>"
            "<property name=\"row\" type=\"int\" value=\"%d\"/>",
            type, centre.x, centre.y, tile.col, tile.row);
    if (lock)
        fprintf(writer->stream, "<property name=\"lock\" type=\"int\" value=\"%d\"/>", lock);
    fputs("</properties>\n    <point/>\n   </object>\n", writer->stream);
}

static void write_objects(const struct writer *writer, const struct layer *layer)
{
    static const char *const types[] = {
        [THING_ITEM] = "thing", [THING_KEY] = "key", [THING_LOCK] = "lock"};
    const struct tile_map *map = &layer->map;
    const char *goal = output_kind(layer_has_treasure(layer) ? GLYPH_TREASURE : GLYPH_EXIT);
    write_object(writer, OBJECTS_PER_GROUP * layer->index + 1, "start", "start", map->start, 0);
    write_object(writer, OBJECTS_PER_GROUP * layer->index + 2, goal, goal, map->exit, 0);
    int id = first_free_id(writer->output, layer);
    THINGS_EACH(map->things, thing)
        write_object(writer, id++, types[thing->type], thing->name, thing->at,
                     thing->type == THING_ITEM ? 0 : thing_lock(thing) + 1);
    for (size_t i = 0; i < map->vaults.count; i++)
        write_object(writer, id++, "vault",
                     vaults_name(&layer->settings->passes[PASS_vaults], map->vaults.items[i].entry),
                     map->vaults.items[i].at, 0);
}

/* The groups lie on top of one another, so only the first is visible. */
static bool write_group(const struct writer *writer, const struct layer *layer, struct error *error)
{
    int id = LAYERS_PER_GROUP * layer->index + 1;
    fprintf(writer->stream, " <group id=\"%d\" name=\"Layer %d\"%s>\n", id, layer->index + 1,
            layer == output_first(writer->output) ? "" : " visible=\"0\"");
    write_properties(writer, layer->index);
    if (!write_tiles(writer, layer, false, error) || !write_tiles(writer, layer, true, error))
        return false;

    fprintf(writer->stream, "  <objectgroup id=\"%d\" name=\"landmarks\" color=\"#%06x\">\n",
            id + 3, (unsigned)COLOUR_GOAL);
    write_objects(writer, layer);
    fputs("  </objectgroup>\n </group>\n", writer->stream);
    return true;
}

static bool can_name(const char *text)
{
    while (*text)
        if (!fits_xml(text_decode(&text)))
            return false;
    return true;
}

bool tmx_write(const struct output *output, FILE *stream, struct error *error)
{
    if (!can_name(file_base_name(output->path)))
        return error_add(error, LOCATION_NAMED(output->path),
                         "a Tiled map names its picture in XML, so its name must be UTF-8 text");

    struct writer writer = {output, stream, tileset_plan(output),
                            .config = world_flat_config(output->world)};
    for (int i = 0; i < COUNT_OF(writer.terrains); i++)
        writer.terrains[i] = short_text_format("%d,", terrain_id(&writer, i) + 1);
    for (int height = 0; height < COUNT_OF(writer.heights); height++)
        writer.heights[height] = short_text_format("%d,", TILESET_FIRST_HEIGHT + height + 1);

    char *picture = tileset_path(file_base_name(output->path));
    write_map_tag(&writer);
    write_properties(&writer, ALL_LAYERS);
    write_tileset(&writer, picture);
    bool ok = true;
    OUTPUT_EACH_LAYER(output, layer)
        ok = ok && write_group(&writer, layer, error);
    fputs("</map>\n", stream);
    free(picture);
    config_free(&writer.config);
    return ok;
}
