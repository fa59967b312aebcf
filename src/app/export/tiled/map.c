/* Writes Tiled's files. A map has a group for each layer, with terrain, heights and landmarks. */
#include "export/tiled/inside.h"
#include "export/tiled/markup.h"
#include "formats/json_text.h"
#include "grid/outline.h"
#include "system/file.h"

/* Each group takes so many ids of layers, its own among them, whether it has all those or not. */
enum tiled_layer { GROUP, TERRAIN, HEIGHTS, LANDMARKS, EXACT, COLLISION, LAYERS_PER_GROUP };
static const char *const layer_names[] = {"",          "terrain", "heights",
                                          "landmarks", "exact",   "collision"};

enum { OBJECTS_PER_GROUP = 2, EDGES_PER_LINE = 4096 };

struct writer {
    const struct output *output;
    struct markup *markup;
    const struct tile_sheet *sheet;
    const struct config *config;
    struct dresser *dresser;   /* for the layer that is being written, if the user has a tileset */
    int next_id, next_line_id; /* for things and vaults, and for the collision layers' lines */

    /* Each is a global id with its comma. */
    struct short_text terrains[MAX_KINDS][MAX_BIOMES], heights[UINT8_MAX + 1], arts[];
};

/* Tilesets */

static void write_tile(struct markup *markup, const struct tile_sheet *sheet,
                       const struct tile_traits *tile)
{
    const struct kind_row *kind =
        tile->kind == NO_KIND ? NULL : &sheet->catalogue->kinds[tile->kind];
    markup_begin(markup, TILED_TILE);
    markup_put(markup, tile->variant ? "id=%d type=%s probability=0.1" : "id=%d type=%s",
               (int)(tile - sheet->tiles.items), kind ? kind->name : "height");
    if (kind)
        markup_property(markup, "kind", "string", kind->name);
    if (tile->biome != NO_BIOME)
        markup_property(markup, "biome", "string", sheet->catalogue->biomes[tile->biome].name);
    if (kind)
        markup_property(markup, "walkable", "bool", kind->walkable ? "true" : "false");
    if (tile->mask != ABSENT)
        markup_number_property(markup, "mask", tile->mask);
    if (tile->pool != ABSENT)
        markup_number_property(markup, "pool", tile->pool);
    if (tile->height != ABSENT)
        markup_number_property(markup, "height", tile->height);
    if (kind && !kind->walkable) { /* Its collision shape is the whole cell. */
        markup_begin(markup, TILED_SHAPES);
        markup_begin(markup, TILED_OBJECT);
        markup_put(markup, "id=1 x=%d y=%d", sheet->size.x / 2, sheet->size.y / 2);
        markup_points(markup, "polygon", sheet->corners, sheet->grid->facts->side_count);
    }
    markup_end(markup, TILED_TILE);
}

/* Writes the plain set within a map, or the starter set as the root of a file. */
static void write_sheet(struct markup *markup, const struct tile_sheet *sheet)
{
    markup_begin(markup, TILED_TILESET);
    markup_put(markup, sheet->plain ? "firstgid=1 name=%s" : "version=1.8 name=%s",
               sheet->plain ? "hexcave" : "art");
    markup_put(markup, "tilewidth=%d tileheight=%d margin=0 spacing=0 tilecount=%d columns=%d",
               sheet->size.x, sheet->size.y, (int)sheet->tiles.count, sheet->columns);
    if (!sheet->plain) {
        markup_property(markup, "generator", "string", OUTPUT_MAKER);
        markup_property(markup, "shape", "string", shape_names[sheet->grid->shape]);
    }
    SCOPED_MEMORY char *picture =
        (sheet->plain ? sheet_plain_path : sheet_starter_path)(markup->output->path);
    SCOPED_MEMORY char *source = markup_reference(markup, picture);
    markup_begin(markup, TILED_IMAGE);
    markup_put(markup, "source=%s width=%d height=%d", source, sheet->columns * sheet->size.x,
               sheet->rows * sheet->size.y);
    markup_end(markup, TILED_IMAGE);
    LIST_EACH(sheet->tiles, tile)
        if (tile->kind != NO_KIND || tile->height != ABSENT)
            write_tile(markup, sheet, tile);
    markup_end(markup, TILED_TILESET);
}

/* The user's tileset comes last, so that it can grow without moving any number. */
static void write_tilesets(struct writer *writer)
{
    const struct tile_sheet *sheet = writer->sheet;
    const struct tileset *own = writer->output->tileset;
    write_sheet(writer->markup, sheet);
    LIST_EACH(sheet->tiles, tile)
        if (tile->kind != NO_KIND)
            writer->terrains[tile->kind][tile->biome] =
                short_text_format("%d,", (int)(tile - sheet->tiles.items) + 1);
    for (int height = 0; height < COUNT_OF(writer->heights); height++)
        writer->heights[height] = short_text_format("%d,", SHEET_FIRST_HEIGHT + height + 1);
    if (own) {
        int first_id = (int)sheet->tiles.count + 1;
        for (size_t i = 0; i < own->arts.count; i++)
            writer->arts[i] = short_text_format("%d,", first_id + own->arts.items[i].id);
        markup_begin(writer->markup, TILED_TILESET);
        markup_put(writer->markup, "firstgid=%d", first_id);
        markup_own_tileset(writer->markup);
        markup_end(writer->markup, TILED_TILESET);
    }
}

/* Tile layers */

static void begin_layer(struct markup *markup, enum tiled_element element,
                        const struct layer *layer, enum tiled_layer which, bool visible)
{
    markup_begin(markup, element);
    markup_put(markup, "id=%d name=%s visible=%d", LAYERS_PER_GROUP * layer->index + (int)which + 1,
               which == GROUP ? short_text_format("Layer %d", layer->index + 1).text
                              : layer_names[which],
               visible);
}

/*
 * Writes the ids of a row. With the user's tiles, the layer `exact` has a plain tile wherever one
 * of those does not tell the cell's kind and biome, so that the map opens whole.
 */
static char *put_row(const struct writer *writer, const struct layer *layer, enum tiled_layer which,
                     int row, char *end)
{
    static const struct short_text empty = {"0,", 2};
    uint8_t keys[GRID_MAX_SIDE];
    int width = layer->grid.width;
    if (which == HEIGHTS) {
        layer_height_row(layer, row, keys);
        for (int col = 0; col < width; col++)
            end = short_text_put(end, &writer->heights[keys[col]]);
        return end;
    }
    tile_map_get_row(&layer->map, row, keys);
    struct dressed_cell cells[GRID_MAX_SIDE];
    bool dressed = writer->dresser;
    if (dressed)
        dresser_row(writer->dresser, row, keys, cells);
    for (int col = 0; col < width; col++) {
        const struct short_text *id =
            &writer->terrains[keys[col]][layer_biome(layer, (struct tile){col, row})];
        if (dressed && which == TERRAIN && cells[col].art != ABSENT)
            id = &writer->arts[cells[col].art];
        else if (dressed && which == EXACT && cells[col].exact)
            id = &empty;
        end = short_text_put(end, id);
    }
    return end;
}

/* The other layers would hide the terrain, so they start out hidden. */
static bool write_tiles(const struct writer *writer, const struct layer *layer,
                        enum tiled_layer which, struct error *error)
{
    struct markup *markup = writer->markup;
    int width = layer->grid.width, height = layer->grid.height;
    begin_layer(markup, TILED_TILE_LAYER, layer, which, which == TERRAIN);
    markup_put(markup, "width=%d height=%d", width, height);
    markup_begin(markup, TILED_DATA);
    SCOPED_MEMORY char *line = alloc_array((size_t)width + 1, SHORT_TEXT_SIZE);
    for (int row = 0; row < height; row++) {
        char *end = put_row(writer, layer, which, row, line);
        end -= row == height - 1; /* the last comma */
        *end++ = '\n';
        sink_write(&markup->sink, line, (size_t)(end - line));
        int done = which == EXACT ? height - 1 : ((which == HEIGHTS) * height + row) / 2;
        if (!output_at_row(writer->output, markup->sink.stream, layer, done, error))
            return false;
    }
    markup_end(markup, TILED_TILE_LAYER);
    return true;
}

/* Object layers */

/* Staggered tiles overlap along the axis that they do not shift on. */
static struct point pixel_centre(const struct tile_sheet *sheet, struct tile tile)
{
    const struct shape_facts *facts = sheet->grid->facts;
    struct point size = sheet->size, point = grid_point(sheet->grid, tile);
    if (sheet->grid->shape != SHAPE_SQUARE) /* as Tiled rounds them */
        size = (struct point){size.x & ~1, size.y & ~1};
    struct point pitch = {facts->even_col_drop ? sheet->side + (size.x - sheet->side) / 2 : size.x,
                          facts->odd_row_shift ? sheet->side + (size.y - sheet->side) / 2 : size.y};
    return (struct point){point.x * pitch.x / facts->scale.x + size.x / 2,
                          point.y * pitch.y / facts->scale.y + size.y / 2};
}

static void write_thing(struct markup *markup, const struct tile_map *map,
                        const struct marker *marker)
{
    const struct thing *thing = marker->thing;
    if (thing->type != THING_ITEM)
        markup_number_property(markup, "lock", thing_lock(thing) + 1);
    if (thing->group)
        markup_number_property(markup, "group", thing->group);
    if (marker->within)
        markup_property(markup, "vault", "string", marker->within);
    if (thing->data) {
        struct sink data = {0};
        json_write_tree(tile_map_data(map, thing), &data);
        SCOPED_MEMORY char *text = sink_take_text(&data);
        markup_property(markup, "data", "string", text);
    }
}

static void write_vault(struct markup *markup, const struct tile_map *map,
                        const struct placed_vault *vault)
{
    markup_number_property(markup, "turn", vault->turn);
    struct sink spans = {0};
    sink_put_char(&spans, '[');
    for (size_t i = 0; i < vault->span_count; i++) {
        struct tile_span span = map->vault_spans.items[vault->first_span + i];
        sink_format(&spans, "%s[%d,%d,%d]", i ? "," : "", span.row, span.first, span.last);
    }
    sink_put_char(&spans, ']');
    SCOPED_MEMORY char *text = sink_take_text(&spans);
    markup_property(markup, "tiles", "string", text);
}

/* Every layer's start and exit have the first ids, and the things and vaults of each follow. */
static void write_landmarks(struct writer *writer, const struct layer *layer)
{
    struct markup *markup = writer->markup;
    SCOPED_MEMORY marker_list markers = markers_list(layer, &layer->map);
    LIST_EACH(markers, marker) {
        int id = marker->type < OBJECT_THING
                     ? OBJECTS_PER_GROUP * layer->index + 1 + (marker->type != OBJECT_START)
                     : writer->next_id++;
        struct point centre = pixel_centre(writer->sheet, marker->at);
        markup_begin(markup, TILED_OBJECT);
        markup_put(markup, "id=%d name=%s type=%s x=%d y=%d", id, marker->name,
                   object_type_names[marker->type], centre.x, centre.y);
        markup_number_property(markup, "col", marker->at.col);
        markup_number_property(markup, "row", marker->at.row);
        if (marker->thing)
            write_thing(markup, &layer->map, marker);
        if (marker->vault)
            write_vault(markup, &layer->map, marker->vault);
        markup_begin(markup, TILED_POINT);
        markup_end(markup, TILED_OBJECT);
    }
}

/* The tiles' own shapes give collision, unless the user's tiles have none. */
static bool has_collision_layer(const struct output *output)
{
    return output_has(output, WITH_OUTLINES) || (output->tileset && !output->tileset->has_shapes);
}

/* Writes a line along part of a ring. It is not a polygon, which would be solid inside. */
static void write_line(struct writer *writer, struct ring ring, int first, int last)
{
    const struct tile_sheet *sheet = writer->sheet;
    int sides = sheet->grid->facts->side_count;
    struct point origin = {0}, points[EDGES_PER_LINE + 1];
    for (int i = first; i <= last; i++) {
        struct outline_edge edge = ring.edges[i % ring.count];
        struct point corner = point_sum(pixel_centre(sheet, outline_tile(edge, 0)), 1,
                                        sheet->corners[(edge.side + sides - 1) % sides]);
        origin = i == first ? corner : origin;
        points[i - first] = point_sum(corner, -1, origin);
    }
    markup_begin(writer->markup, TILED_OBJECT);
    markup_put(writer->markup, "id=%d type=%s x=%d y=%d", writer->next_line_id++, "collision",
               origin.x, origin.y);
    markup_points(writer->markup, "polyline", points, last - first + 1);
    markup_end(writer->markup, TILED_OBJECT);
}

/* Returns how many lines go round what can be walked on. Without a writer it only counts them. */
static int write_lines(struct writer *writer, const struct layer *layer)
{
    SCOPED(outlines_free) struct outlines all = outlines_find(&layer->grid, &layer->map.walkable);
    int count = 0;
    for (size_t i = 0; i < all.ends.count; i++) {
        struct ring ring = outlines_ring(&all, i);
        for (int first = 0; first < ring.count; first += EDGES_PER_LINE, count++)
            if (writer)
                write_line(writer, ring, first, MIN(first + EDGES_PER_LINE, ring.count));
    }
    return count;
}

static void write_objects(struct writer *writer, const struct layer *layer, enum tiled_layer which)
{
    begin_layer(writer->markup, TILED_OBJECT_LAYER, layer, which, which == LANDMARKS);
    colour ink = which == LANDMARKS ? COLOUR_GOAL : COLOUR_START;
    markup_put(writer->markup, "color=%s", short_text_format("#%06x", ink).text);
    markup_begin(writer->markup, TILED_OBJECTS);
    if (which == LANDMARKS)
        write_landmarks(writer, layer);
    else
        write_lines(writer, layer);
    markup_end(writer->markup, TILED_OBJECT_LAYER);
}

/* Files */

/* Writes the settings of one layer or of ALL_LAYERS. A layout is left out: the tiles show it. */
static void write_settings(const struct writer *writer, int layer)
{
    markup_begin(writer->markup, TILED_PROPERTIES);
    if (layer == ALL_LAYERS)
        markup_property(writer->markup, "generator", "string", OUTPUT_MAKER);
    CONFIG_EACH(writer->config, given) {
        if (given->scope.layer != layer || given->setting == SETTING(layout))
            continue;
        SCOPED_MEMORY char *text = value_format(given->setting, given->value);
        bool whole = given->setting->type == VALUE_COUNT && !text[strspn(text, "0123456789")];
        markup_property(writer->markup, tiled_setting_name(*given).text,
                        given->setting->type == VALUE_FLAG ? "bool"
                        : whole                            ? "int"
                                                           : "string",
                        text);
    }
}

/* The groups lie on top of one another, so only the first is visible. */
static bool write_group(struct writer *writer, const struct layer *layer, struct error *error)
{
    const struct output *output = writer->output;
    begin_layer(writer->markup, TILED_GROUP, layer, GROUP, layer == output_first(output));
    write_settings(writer, layer->index);
    if (!write_tiles(writer, layer, TERRAIN, error) || !write_tiles(writer, layer, HEIGHTS, error))
        return false;
    write_objects(writer, layer, LANDMARKS);
    if (writer->dresser && !write_tiles(writer, layer, EXACT, error))
        return false;
    if (has_collision_layer(output))
        write_objects(writer, layer, COLLISION);
    markup_end(writer->markup, TILED_GROUP);
    return true;
}

static void begin_map(struct writer *writer)
{
    const struct world *world = writer->output->world;
    const struct tile_sheet *sheet = writer->sheet;
    int lines = 0;
    writer->next_line_id = writer->next_id = OBJECTS_PER_GROUP * world->layer_count + 1;
    OUTPUT_EACH_LAYER(writer->output, layer) {
        writer->next_line_id += (int)(layer->map.things.count + layer->map.vaults.count);
        lines += has_collision_layer(writer->output) ? write_lines(NULL, layer) : 0;
    }
    bool hexes = world->grid.shape != SHAPE_SQUARE, pointy = world->grid.shape == SHAPE_POINTY;
    markup_begin(writer->markup, TILED_MAP);
    markup_put(writer->markup, "version=%s orientation=%s", "1.8",
               hexes ? "hexagonal" : "orthogonal");
    if (hexes)
        markup_put(writer->markup, "staggeraxis=%s staggerindex=%s hexsidelength=%d",
                   pointy ? "y" : "x", pointy ? "odd" : "even", sheet->side);
    markup_put(writer->markup, "renderorder=%s width=%d height=%d tilewidth=%d tileheight=%d",
               "right-down", world->grid.width, world->grid.height, sheet->size.x, sheet->size.y);
    markup_put(writer->markup, "infinite=0 nextlayerid=%d nextobjectid=%d",
               LAYERS_PER_GROUP * world->layer_count + 1, writer->next_line_id + lines);
}

static bool check_name(const char *path, struct error *error)
{
    for (const char *text = file_base_name(path); *text;)
        if (!text_is_printable(text_decode(&text)))
            return error_add(error, LOCATION_NAMED(path),
                             "Tiled's files name one another, so this name must be UTF-8 text");
    return true;
}

static bool check_own_tileset(const struct output *output, struct error *error)
{
    const struct tileset *own = output->tileset;
    SCOPED_MEMORY char *ours = sheet_plain_path(output->path);
    SCOPED_MEMORY char *theirs = tiled_locate(own->path, data_text(own->tree.root, "image"));
    if (file_same(ours, theirs) || file_same(output->path, own->path))
        return error_add(
            error, LOCATION_NAMED(output->path),
            "writing this would replace the tileset's picture or file; choose another name");
    return check_name(own->path, error) && tileset_check_shape(own, &output->world->grid, error);
}

static bool write_map(struct markup *markup, struct error *error)
{
    const struct output *output = markup->output;
    const struct tileset *own = output->tileset;
    if (!check_name(output->path, error) || (own && !check_own_tileset(output, error)))
        return false;
    SCOPED_MEMORY struct tile_sheet sheet = tile_sheet_plain(output);
    SCOPED(config_free) struct config config = output_settings(output);
    SCOPED_MEMORY struct writer *writer =
        alloc_array(1, sizeof *writer + (own ? own->arts.count : 0) * sizeof *writer->arts);
    *writer = (struct writer){output, markup, &sheet, .config = &config};
    begin_map(writer);
    write_settings(writer, ALL_LAYERS);
    write_tilesets(writer);
    OUTPUT_EACH_LAYER(output, layer) {
        writer->dresser = own ? dresser_make(output, layer) : NULL;
        bool ok = write_group(writer, layer, error);
        dresser_free(writer->dresser);
        if (!ok)
            return false;
    }
    markup_end(markup, TILED_MAP);
    return true;
}

bool tmx_write(const struct output *output, FILE *stream, struct error *error)
{
    return write_map(&(struct markup){output, .sink.stream = stream}, error);
}

bool tmj_write(const struct output *output, FILE *stream, struct error *error)
{
    return write_map(&(struct markup){output, .sink.stream = stream, .json = true}, error);
}

bool tsx_write(const struct output *output, FILE *stream, struct error *error)
{
    if (!check_name(output->path, error))
        return false;
    SCOPED_MEMORY struct tile_sheet sheet = tile_sheet_starter(output);
    write_sheet(&(struct markup){output, .sink.stream = stream}, &sheet);
    return true;
}
