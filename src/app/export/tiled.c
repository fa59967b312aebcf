#include "export/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "export/tile_sheet.h"
#include "formats/json_text.h"
#include "formats/short_text.h"
#include "grid/mask.h"
#include "grid/outline.h"
#include "import/data.h"
#include "palette/palette.h"
#include "system/file.h"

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
    struct point corners[MOST_SIDES]; /* of a cell, from its centre */
    struct config config;
    struct dresser *dresser; /* NULL without a tileset of the user's */
    int next_line_id;        /* for the lines of the collision layers */

    /* Each is a global id with its comma. */
    struct short_text terrains[MAX_KINDS][MAX_BIOMES], heights[UINT8_MAX + 1], *arts;
};

/* Fields and properties */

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
        write_property(writer, "generator", "string", OUTPUT_MAKER);
    CONFIG_EACH(&writer->config, given)
        if (given->scope.layer == layer && given->setting != SETTING(layout))
            write_setting(writer, *given);
    end(writer, TILED_PROPERTIES);
}

/* Tilesets */

char *tiled_reference(const char *from, const char *path)
{
    char *relative = file_relative(from, path);
    bool like_url = relative[strcspn(relative, ":/")] == ':';
    char *reference = alloc_format("%s%s", like_url ? "./" : "", relative);
    free(relative);
    return reference;
}

static void put_reference(const struct writer *writer, const char *path)
{
    char *reference = tiled_reference(writer->output->path, path);
    put_text(writer, "source", reference);
    free(reference);
}

/* The shape is the whole cell. */
static void write_tile_shape(const struct writer *writer)
{
    begin(writer, TILED_SHAPES);
    begin(writer, TILED_OBJECTS);
    begin(writer, TILED_OBJECT);
    put_number(writer, "id", 1);
    put_number(writer, "x", writer->sheet.frame.size.x / 2);
    put_number(writer, "y", writer->sheet.frame.size.y / 2);
    writer->syntax->points(writer->syntax->context, "polygon", writer->corners,
                           writer->sheet.grid->facts->side_count);
    end(writer, TILED_OBJECT);
    end(writer, TILED_OBJECTS);
    end(writer, TILED_SHAPES);
}

static void write_tile(const struct writer *writer, int id, const struct tile_traits *tile)
{
    const struct catalogue *catalogue = writer->sheet.catalogue;
    const struct kind_row *kind = tile->kind == NO_KIND ? NULL : &catalogue->kinds[tile->kind];
    begin(writer, TILED_TILE);
    put_number(writer, "id", id);
    put_text(writer, "type", kind ? kind->name : "height");
    if (tile->variant)
        put(writer, "probability", TILED_LITERAL, "0.1");
    begin(writer, TILED_PROPERTIES);
    if (kind)
        write_property(writer, "kind", "string", kind->name);
    if (tile->biome != NO_BIOME)
        write_property(writer, "biome", "string", catalogue->biomes[tile->biome].name);
    if (kind)
        write_property(writer, "walkable", "bool", kind->walkable ? "true" : "false");
    if (tile->mask != ABSENT)
        write_number_property(writer, "mask", tile->mask);
    if (tile->pool != ABSENT)
        write_number_property(writer, "pool", tile->pool);
    if (tile->height != ABSENT)
        write_number_property(writer, "height", tile->height);
    end(writer, TILED_PROPERTIES);
    if (kind && !kind->walkable)
        write_tile_shape(writer);
    end(writer, TILED_TILE);
}

static void put_sheet_fields(const struct writer *writer, const char *name)
{
    const struct sheet *sheet = &writer->sheet;
    put_text(writer, "name", name);
    put_number(writer, "tilewidth", sheet->frame.size.x);
    put_number(writer, "tileheight", sheet->frame.size.y);
    put_number(writer, "margin", 0);
    put_number(writer, "spacing", 0);
    put_number(writer, "tilecount", (int)sheet->tiles.count);
    put_number(writer, "columns", sheet->columns);
}

/* It frees the picture's path. */
static void write_sheet(const struct writer *writer, char *picture)
{
    const struct sheet *sheet = &writer->sheet;
    begin(writer, TILED_IMAGE);
    put_reference(writer, picture);
    put_number(writer, "width", sheet->columns * sheet->frame.size.x);
    put_number(writer, "height", sheet->rows * sheet->frame.size.y);
    end(writer, TILED_IMAGE);
    free(picture);
    begin(writer, TILED_TILES);
    for (size_t id = 0; id < sheet->tiles.count; id++)
        if (sheet->tiles.items[id].kind != NO_KIND || sheet->tiles.items[id].height != ABSENT)
            write_tile(writer, (int)id, &sheet->tiles.items[id]);
    end(writer, TILED_TILES);
}

static void copy_own_tileset(const struct writer *writer, const struct node *root)
{
    static const char *const of_file[] = {"type", "version", "tiledversion", "firstgid", NULL};
    static const char *const needed[] = {"margin", "spacing"}; /* by Phaser */
    for (int i = 0; i < COUNT_OF(needed); i++)
        if (!node_find(root, needed[i]))
            put_number(writer, needed[i], 0);
    NODE_EACH(root, entry)
        if (text_find_name(of_file, entry->key) < 0)
            writer->syntax->copy(writer->syntax->context, entry);
}

/* The user's tileset comes last, so that it can grow without moving any number. */
static void write_tilesets(const struct writer *writer)
{
    const struct tileset *own = writer->output->tileset;
    begin(writer, TILED_TILESETS);
    begin(writer, TILED_TILESET);
    put_number(writer, "firstgid", 1);
    put_sheet_fields(writer, "hexcave");
    write_sheet(writer, sheet_plain_path(writer->output->path));
    end(writer, TILED_TILESET);
    if (own) {
        begin(writer, TILED_TILESET);
        put_number(writer, "firstgid", (int)writer->sheet.tiles.count + 1);
        if (writer->syntax->copy)
            copy_own_tileset(writer, own->tree.root);
        else
            put_reference(writer, own->path);
        end(writer, TILED_TILESET);
    }
    end(writer, TILED_TILESETS);
}

/* Tile layers */

static void begin_layer(const struct writer *writer, enum tiled_element element,
                        const struct layer *layer, enum tiled_layer which, bool visible)
{
    begin(writer, element);
    put_number(writer, "id", LAYERS_PER_GROUP * layer->index + (int)which + 1);
    put_text(writer, "name",
             which == GROUP ? short_text_format("Layer %d", layer->index + 1).text
                            : layer_names[which]);
    put(writer, "visible", TILED_FLAG, visible ? "1" : "0");
}

/* What decides which of the user's tiles each cell of a layer takes. */
struct dress_clues {
    struct plane open, dry; /* the tiles that are not wall, and those that are not pool */
    struct rng chance;
};

static struct dress_clues find_clues(const struct layer *layer)
{
    static const enum tile_kind wet[] = {TILE_SHALLOWS, TILE_BRIDGE, TILE_WATER, TILE_LAVA,
                                         TILE_CHASM};
    const struct tile_map *map = &layer->map;
    struct dress_clues found = {tile_map_open_tiles(map), plane_make(&layer->grid),
                                value_layer_seed(layer->settings->seed, layer->index)};
    for (int i = 0; i < COUNT_OF(wet); i++) {
        struct plane tiles = tile_map_tiles_like(map, wet[i]);
        plane_add(&found.dry, &tiles);
        plane_free(&tiles);
    }
    plane_invert(&found.dry);
    KINDS_EACH(map->catalogue, kind) { /* A secret door must not show in the walls beside it. */
        if (!map->catalogue->kinds[kind].hidden)
            continue;
        struct plane tiles = tile_map_tiles_of(map, kind);
        plane_remove(&found.open, &tiles);
        plane_free(&tiles);
    }
    return found;
}

/*
 * Writes the ids of a row of terrain in the user's tiles. The layer `exact` has a plain tile
 * wherever one of those does not tell the cell's kind and biome, so that the map can be opened
 * whole.
 */
static char *dress_row(const struct writer *writer, const struct layer *layer,
                       const struct dress_clues *clues, enum tiled_layer which, int row, char *end)
{
    static const struct short_text empty = {"0,", 2};
    uint8_t kinds[GRID_MAX_SIDE], masks[GRID_MAX_SIDE], pools[GRID_MAX_SIDE];
    tile_map_get_row(&layer->map, row, kinds);
    mask_row(&layer->grid, &clues->open, row, masks);
    mask_row(&layer->grid, &clues->dry, row, pools);
    for (int col = 0; col < layer->grid.width; col++) {
        struct tile_traits cell = {kinds[col], layer_biome(layer, (struct tile){col, row}),
                                   masks[col], .pool = pools[col]};
        const struct art *art =
            dresser_choose(writer->dresser, &cell, rng_branch_pair(clues->chance, col, row));
        const struct short_text *id = &writer->terrains[cell.kind][cell.biome];
        if (which == TERRAIN && art)
            id = &writer->arts[art - writer->output->tileset->arts.items];
        else if (which == EXACT && (!art || dresser_is_exact(writer->dresser, art, &cell)))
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
    put_number(writer, "width", grid->width);
    put_number(writer, "height", grid->height);
    begin(writer, TILED_DATA);
    bool ok = true, dressed = writer->dresser && which != HEIGHTS;
    struct dress_clues clues = dressed ? find_clues(layer) : (struct dress_clues){0};
    char *line = alloc_array((size_t)grid->width + 1, SHORT_TEXT_SIZE);
    for (int row = 0; ok && row < grid->height; row++) {
        char *next = dressed ? dress_row(writer, layer, &clues, which, row, line)
                             : plain_row(writer, layer, which, row, line);
        next -= row == grid->height - 1; /* the last comma */
        *next++ = '\n';
        fwrite(line, 1, (size_t)(next - line), writer->stream);
        int done =
            which == EXACT ? grid->height - 1 : ((which == HEIGHTS) * grid->height + row) / 2;
        ok = output_at_row(writer->output, writer->stream, layer, done, error);
    }
    free(line);
    plane_free(&clues.open);
    plane_free(&clues.dry);
    end(writer, TILED_DATA);
    end(writer, TILED_TILE_LAYER);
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
    begin(writer, TILED_OBJECT);
    put_number(writer, "id", id);
    put_text(writer, "name", name);
    put_text(writer, "type", type);
    put_number(writer, "x", centre.x);
    put_number(writer, "y", centre.y);
    begin(writer, TILED_PROPERTIES);
    write_number_property(writer, "col", tile.col);
    write_number_property(writer, "row", tile.row);
}

static void end_point(const struct writer *writer)
{
    end(writer, TILED_PROPERTIES);
    begin(writer, TILED_POINT);
    end(writer, TILED_POINT);
    end(writer, TILED_OBJECT);
}

/* Writes the text that a sink has gathered as a property, and frees it. */
static void write_gathered_property(const struct writer *writer, const char *name,
                                    struct sink *sink)
{
    char *text = sink_take_text(sink);
    write_property(writer, name, "string", text);
    free(text);
}

static void write_thing(const struct writer *writer, int id, const struct tile_map *map,
                        const struct thing *thing, const char *vault)
{
    static const char *const types[] = {
        [THING_ITEM] = "thing", [THING_KEY] = "key", [THING_LOCK] = "lock"};
    begin_point(writer, id, types[thing->type], thing->name, thing->at);
    if (thing->type != THING_ITEM)
        write_number_property(writer, "lock", thing_lock(thing) + 1);
    if (thing->group)
        write_number_property(writer, "group", thing->group);
    if (vault)
        write_property(writer, "vault", "string", vault);
    if (thing->data) {
        struct sink data = {0};
        char *text = node_format(tile_map_data(map, thing));
        sink_put(&data, text);
        free(text);
        write_gathered_property(writer, "data", &data);
    }
    end_point(writer);
}

static void write_vault(const struct writer *writer, int id, const struct tile_map *map,
                        const struct placed_vault *vault)
{
    begin_point(writer, id, "vault", vault->name, vault->at);
    write_number_property(writer, "turn", vault->turn);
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
    struct point corner = writer->corners[(edge.side + sides - 1) % sides];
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
    begin(writer, TILED_OBJECT);
    put_number(writer, "id", writer->next_line_id++);
    put_text(writer, "type", "collision");
    put_number(writer, "x", origin.x);
    put_number(writer, "y", origin.y);
    writer->syntax->points(writer->syntax->context, "polyline", points, last - first + 1);
    end(writer, TILED_OBJECT);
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
    put_colour(writer, "color", which == LANDMARKS ? COLOUR_GOAL : COLOUR_START);
    begin(writer, TILED_OBJECTS);
    if (which == LANDMARKS)
        write_landmarks(writer, layer);
    else
        write_lines(writer, layer);
    end(writer, TILED_OBJECTS);
    end(writer, TILED_OBJECT_LAYER);
}

/* Files */

/* The groups lie on top of one another, so only the first is visible. */
static bool write_group(struct writer *writer, const struct layer *layer, struct error *error)
{
    begin_layer(writer, TILED_GROUP, layer, GROUP, layer == output_first(writer->output));
    write_settings(writer, layer->index);
    begin(writer, TILED_LAYERS);
    if (!write_tiles(writer, layer, TERRAIN, error) || !write_tiles(writer, layer, HEIGHTS, error))
        return false;
    write_objects(writer, layer, LANDMARKS);
    if (writer->dresser && !write_tiles(writer, layer, EXACT, error))
        return false;
    if (has_collision_layer(writer->output))
        write_objects(writer, layer, COLLISION);
    end(writer, TILED_LAYERS);
    end(writer, TILED_GROUP);
    return true;
}

static void put_map_fields(const struct writer *writer)
{
    const struct world *world = writer->output->world;
    const struct shape_facts *facts = world->grid.facts;
    put_text(writer, "version", "1.8");
    put_text(writer, "orientation", facts->side_count == MOST_SIDES ? "hexagonal" : "orthogonal");
    if (facts->side_count == MOST_SIDES) {
        put_text(writer, "staggeraxis", facts->odd_row_shift ? "y" : "x");
        put_text(writer, "staggerindex", facts->odd_row_shift ? "odd" : "even");
        put_number(writer, "hexsidelength", writer->sheet.frame.side);
    }
    put_text(writer, "renderorder", "right-down");
    put_number(writer, "width", world->grid.width);
    put_number(writer, "height", world->grid.height);
    put_number(writer, "tilewidth", writer->sheet.frame.size.x);
    put_number(writer, "tileheight", writer->sheet.frame.size.y);
    put(writer, "infinite", TILED_FLAG, "0");
    put_number(writer, "nextlayerid", LAYERS_PER_GROUP * world->layer_count + 1);
    int next_id = writer->next_line_id;
    OUTPUT_EACH_LAYER(writer->output, layer)
        next_id += has_collision_layer(writer->output) ? write_lines(NULL, layer) : 0;
    put_number(writer, "nextobjectid", next_id);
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

static bool check_name(const char *path, struct error *error)
{
    for (const char *text = file_base_name(path); *text;)
        if (!tiled_can_hold(text_decode(&text)))
            return error_add(error, LOCATION_NAMED(path),
                             "Tiled's files name one another, so this name must be UTF-8 text");
    return true;
}

static bool check_own_tileset(const struct output *output, struct error *error)
{
    char *ours = sheet_plain_path(output->path);
    char *theirs = tileset_locate(output->tileset, data_text(output->tileset->tree.root, "image"));
    bool ok = !file_same(ours, theirs) && !file_same(output->path, output->tileset->path);
    if (!ok)
        error_add(error, LOCATION_NAMED(output->path),
                  "writing this would replace the tileset's picture or file; choose another name");
    free(ours);
    free(theirs);
    return ok && check_name(output->tileset->path, error);
}

static struct writer *writer_make(const struct output *output, const struct tiled_syntax *syntax,
                                  struct sheet sheet)
{
    struct writer *writer = alloc_zeroed(1, sizeof *writer);
    writer->output = output;
    writer->syntax = syntax;
    writer->sheet = sheet;
    for (int side = 0; side < sheet.grid->facts->side_count; side++)
        writer->corners[side] = tile_frame_corner(&sheet.frame, sheet.grid, side);
    return writer;
}

static void writer_free(struct writer *writer)
{
    config_free(&writer->config);
    dresser_free(writer->dresser);
    free(writer->sheet.tiles.items);
    free(writer->arts);
    free(writer);
}

bool tiled_write(const struct output *output, const struct tiled_syntax *syntax, FILE *stream,
                 struct error *error)
{
    if (!check_name(output->path, error) || (output->tileset && !check_own_tileset(output, error)))
        return false;
    struct dresser *dresser = output->tileset ? dresser_make(output, error) : NULL;
    if (output->tileset && !dresser)
        return false;
    struct writer *writer = writer_make(output, syntax, sheet_plain(output));
    writer->stream = stream;
    writer->config = output_settings(output);
    writer->dresser = dresser;
    writer->next_line_id = first_free_id(output, output_last(output) + 1);
    number_tiles(writer);

    begin(writer, TILED_MAP);
    put_map_fields(writer);
    write_settings(writer, ALL_LAYERS);
    write_tilesets(writer);
    begin(writer, TILED_LAYERS);
    bool ok = true;
    OUTPUT_EACH_LAYER(output, layer)
        ok = ok && write_group(writer, layer, error);
    end(writer, TILED_LAYERS);
    end(writer, TILED_MAP);
    writer_free(writer);
    return ok;
}

bool tiled_write_starter(const struct output *output, const struct tiled_syntax *syntax,
                         struct error *error)
{
    if (!check_name(output->path, error))
        return false;
    struct writer *writer = writer_make(output, syntax, sheet_starter(output));
    begin(writer, TILED_TILESET);
    put_text(writer, "version", "1.8");
    put_sheet_fields(writer, "art");
    begin(writer, TILED_PROPERTIES);
    write_property(writer, "generator", "string", OUTPUT_MAKER);
    write_property(writer, "shape", "string", shape_names[writer->sheet.grid->shape]);
    end(writer, TILED_PROPERTIES);
    write_sheet(writer, sheet_starter_path(output->path));
    end(writer, TILED_TILESET);
    writer_free(writer);
    return true;
}
