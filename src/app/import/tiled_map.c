/*
 * Tiled's layers are told apart by what they hold, since people rename and reorder them. "Terrain"
 * is a tile that has a kind. A group with a layer of terrain is called a cave here, and becomes one
 * of hexcave's layers.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "import/readers.h"
#include "import/tiled_reader.h"

enum { MOST_TILED_LAYERS = 1024, MOST_CELLS = 4 * MAX_WORLD_TILES, NAMED_IDS = 8 };

/* One of Tiled's layers that is not a group. */
struct tiled_layer {
    const struct node *node;
    const struct node *parent;        /* its group, or the map */
    const struct node *cave;          /* the group or map that it is used for, or NULL */
    bool hidden;                      /* by itself or by a group inside its cave */
    struct pixels offset;             /* its own, plus those of the groups inside its cave */
    int64_t terrain, heights, others; /* how many of its cells have each sort of tile */
};

struct reader {
    const struct node *map;
    struct raw_map *raw;
    struct error *error;
    struct tiled_parts parts;
    struct tiled_geometry geometry;
    LIST_OF(struct tiled_layer) layers; /* from the bottom up */
    LIST_OF(const struct node *) caves;
    struct tile low, high;        /* the corners of all the terrain and of the map's own size */
    int total_layers;             /* of every type, including the groups */
    uint32_t unknown[NAMED_IDS];  /* the first ids that were found to have no meaning */
    int64_t cells, painted_cells; /* how many have been counted, and how many painted since */

    /* These are for the layer whose cells are being visited. */
    struct tiled_layer *layer;
    /* Terrain that refines counts only where the user's own tile stands in for it. */
    enum use { USE_NO_TERRAIN, USE_TERRAIN, USE_TO_REFINE } use;
    uint32_t gap_id; /* of its first tile that is no terrain and has no terrain under it, or 0 */
    struct tile gap;
};

static bool is_a(const struct node *layer, const char *type)
{
    return strcmp(data_text(layer, "type"), type) == 0;
}

/* An isometric map is one of squares, seen at a slant. A staggered one is laid out as hexes are. */
static bool read_grid(struct reader *reader, const struct node *map)
{
    enum { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL };
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    struct error *error = reader->error;
    struct raw_map *raw = reader->raw;
    int before = error->count, orientation = 0, axis = 0, even = 0, side = 0, across = 1, down = 1;
    node_choice(node_need(map, "orientation", error), orientations, &orientation, error);
    node_number(node_need(map, "width", error), 1, GRID_MAX_SIDE, &raw->width, error);
    node_number(node_need(map, "height", error), 1, GRID_MAX_SIDE, &raw->height, error);
    node_number(node_need(map, "tilewidth", error), 2, INT16_MAX, &across, error);
    node_number(node_need(map, "tileheight", error), 2, INT16_MAX, &down, error);
    bool hexes = orientation >= STAGGERED;
    if (hexes) {
        node_choice(node_need(map, "staggeraxis", error), (const char *const[]){"x", "y", NULL},
                    &axis, error);
        node_choice(node_need(map, "staggerindex", error),
                    (const char *const[]){"odd", "even", NULL}, &even, error);
    }
    if (orientation == HEXAGONAL)
        node_number(node_need(map, "hexsidelength", error), 0, INT16_MAX, &side, error);
    if (orientation == STAGGERED)
        error_add(raw->notes, map->location,
                  "the staggered diamonds become hexes, so each has two more neighbours");
    raw->shape = !hexes ? SHAPE_SQUARE : axis ? SHAPE_POINTY : SHAPE_FLAT;
    raw->other_stagger = hexes && even == axis;
    reader->geometry = (struct tiled_geometry){
        {across, down},
        {raw->shape == SHAPE_FLAT ? (across + side) / 2.0 : across,
         raw->shape == SHAPE_POINTY ? (down + side) / 2.0 : down},
        orientation == ISOMETRIC,
    };
    reader->high = (struct tile){raw->width - 1, raw->height - 1};
    return error->count == before;
}

/* Finding the caves */

static void note_unknown(struct reader *reader, uint32_t id)
{
    int i = 0;
    while (i < NAMED_IDS - 1 && reader->unknown[i] && reader->unknown[i] != id)
        i++;
    reader->unknown[i] = reader->unknown[i] ? reader->unknown[i] : id;
}

static void count_cells(void *context, struct tile first, const uint32_t *ids, int count)
{
    struct reader *reader = context;
    struct tiled_layer *layer = reader->layer;
    reader->cells += count;
    if (reader->cells > MOST_CELLS)
        error_add(reader->error, layer->node->location,
                  "this layer is past the limit of %d cells in all tile layers", MOST_CELLS);
    else
        progress_report(reader->raw->progress, "finding the layers",
                        (int64_t)reader->layers.count - 1, reader->total_layers, reader->error);
    for (struct tile tile = first; tile.col < first.col + count; tile.col++, ids++) {
        if (!*ids)
            continue;
        const struct tile_meaning *meaning = tiled_meaning(&reader->parts, *ids);
        if (meaning->kind == NO_KIND) {
            *(meaning->has_height ? &layer->heights : &layer->others) += 1;
            if (!meaning->has_height)
                note_unknown(reader, *ids);
            continue;
        }
        layer->terrain++;
        reader->low = (struct tile){MIN(reader->low.col, tile.col), MIN(reader->low.row, tile.row)};
        reader->high =
            (struct tile){MAX(reader->high.col, tile.col), MAX(reader->high.row, tile.row)};
    }
}

/* Adds the visibility and the offset of a layer or a group to those of a layer inside it. */
static void apply_view(struct tiled_layer *layer, const struct node *node)
{
    layer->hidden |= strcmp(data_text(node, "visible"), "false") == 0;
    layer->offset.x += data_real(node, "offsetx");
    layer->offset.y += data_real(node, "offsety");
}

static bool is_cave(const struct reader *reader, const struct node *group, size_t first_layer)
{
    for (size_t i = first_layer; i < reader->layers.count; i++)
        if (reader->layers.items[i].parent == group && reader->layers.items[i].terrain)
            return true;
    return false;
}

static int count_layers(const struct node *group)
{
    const struct node *layers = data_list(group, "layers");
    int count = 0;
    NODE_EACH(layers, node)
        count += 1 + count_layers(node);
    return count;
}

/* Lists the layers of a group. Any group inside a cave is a part of that cave. */
static bool list_layers(struct reader *reader, const struct node *group, bool is_map)
{
    size_t first = reader->layers.count, first_cave = reader->caves.count;
    const struct node *layers = data_list(group, "layers");
    NODE_EACH(layers, node) {
        if (is_a(node, "group")) {
            if (!list_layers(reader, node, false))
                return false;
            continue;
        }
        LIST_ADD(reader->layers, (struct tiled_layer){node, .parent = group});
        reader->layer = &reader->layers.items[reader->layers.count - 1];
        apply_view(reader->layer, node);
        if (is_a(node, "tilelayer") && !tiled_cells_each(node, count_cells, reader, reader->error))
            return false;
    }
    bool cave = is_cave(reader, group, first) && (!is_map || reader->caves.count == 0);
    for (size_t i = first; i < reader->layers.count; i++) {
        struct tiled_layer *layer = &reader->layers.items[i];
        if (cave && layer->cave)
            apply_view(layer, layer->cave);
        if (cave)
            layer->cave = group;
        else if (!layer->cave)
            apply_view(layer, group);
    }
    if (cave) {
        reader->caves.count = first_cave;
        LIST_ADD(reader->caves, group);
    }
    return true;
}

/* Returns the N of a group that is named "Layer N", or 0. */
static uint64_t number_of(const struct node *group)
{
    static const char prefix[] = "Layer ";
    const char *name = data_text(group, "name");
    uint64_t number = 0;
    return !strncmp(name, prefix, strlen(prefix)) &&
                   text_to_unsigned(name + strlen(prefix), &number)
               ? number
               : 0;
}

/* Sorts the caves by their numbers if all have one, and otherwise leaves them in Tiled's order. */
static void sort_caves(struct reader *reader)
{
    const struct node **caves = reader->caves.items;
    size_t count = MIN(reader->caves.count, MAX_LAYERS);
    for (size_t i = 0; i < count; i++)
        if (!number_of(caves[i]))
            return;
    for (size_t i = 1; i < count; i++) {
        const struct node *cave = caves[i];
        size_t place = i;
        for (; place > 0 && number_of(caves[place - 1]) > number_of(cave); place--)
            caves[place] = caves[place - 1];
        caves[place] = cave;
    }
}

static bool refuse_unknown_tiles(const struct reader *reader)
{
    const uint32_t *ids = reader->unknown;
    if (!ids[0])
        return error_add(reader->error, reader->map->location, "the map has no tiles");
    char list[NAMED_IDS * 12] = "";
    for (int i = 0; i < NAMED_IDS && ids[i]; i++)
        text_append(list, sizeof list, "%s%" PRIu32, i ? ", " : "", ids[i]);
    return error_add(reader->error, reader->map->location,
                     "no tile has a meaning yet: the layers use the numbers %s%s. Say what those "
                     "are in a legend, as in --set 'legend={1: wall, 2..40: floor}', or give the "
                     "tiles the property `kind` in Tiled",
                     list, ids[NAMED_IDS - 1] ? " and perhaps more" : "");
}

static bool find_caves(struct reader *reader, const struct node *map)
{
    struct raw_map *raw = reader->raw;
    reader->total_layers = count_layers(map);
    if (reader->total_layers > MOST_TILED_LAYERS)
        return error_add(reader->error, map->location,
                         "the map has %d layers and groups, which is past the limit of %d",
                         reader->total_layers, MOST_TILED_LAYERS);
    if (!list_layers(reader, map, true))
        return false;
    if (!reader->caves.count)
        return refuse_unknown_tiles(reader);
    /* A map's only cave also gets the layers that are outside its group. */
    for (size_t i = 0; reader->caves.count == 1 && i < reader->layers.count; i++)
        reader->layers.items[i].cave = reader->caves.items[0];
    sort_caves(reader);
    raw->first = reader->low;
    raw->width = reader->high.col - reader->low.col + 1;
    raw->height = reader->high.row - reader->low.row + 1;
    return MAX(raw->width, raw->height) <= GRID_MAX_SIDE ||
           error_add(reader->error, map->location,
                     "the tiles span %dx%d, which is past the limit of %d on a side", raw->width,
                     raw->height, GRID_MAX_SIDE);
}

/* Reading one cave */

static void paint_cells(void *context, struct tile first, const uint32_t *ids, int count)
{
    struct reader *reader = context;
    struct raw_map *raw = reader->raw;
    const struct raw_layer *into = &raw->layers.items[raw->layers.count - 1];
    reader->painted_cells += count;
    progress_report(raw->progress, "loading the layers", reader->painted_cells, reader->cells,
                    reader->error);
    for (struct tile tile = first; tile.col < first.col + count; tile.col++, ids++) {
        if (!*ids || !raw_map_contains(raw, tile))
            continue;
        const struct tile_meaning *meaning = tiled_meaning(&reader->parts, *ids);
        size_t index = raw_map_index(raw, tile);
        if (meaning->kind != NO_KIND && reader->use != USE_TERRAIN &&
            (reader->use == USE_NO_TERRAIN ||
             tiled_stand_in_rank(raw->catalogue, meaning->kind, into->kinds[index]) < 0))
            continue;
        if (meaning->kind != NO_KIND)
            into->kinds[index] = meaning->kind;
        if (meaning->biome != NO_BIOME)
            into->biomes[index] = meaning->biome;
        if (meaning->has_height)
            into->heights[index] = meaning->height;
        if (meaning->has_object)
            tiled_add_legend_object(&reader->parts, *ids, tile, reader->layer->node->location,
                                    reader->error);
        if (into->kinds[index] == NO_KIND && !reader->gap_id) {
            reader->gap_id = *ids;
            reader->gap = tile;
        }
    }
}

static void note_layer(const struct reader *reader, const struct tiled_layer *layer,
                       const char *remark)
{
    error_add(reader->raw->notes, layer->node->location, "the layer \"%.60s\" %s",
              data_text(layer->node, "name"), remark);
}

static bool read_tiles(struct reader *reader, struct tiled_layer *layer, enum use use)
{
    reader->layer = layer;
    reader->use = use;
    reader->gap_id = 0;
    if (!tiled_cells_each(layer->node, paint_cells, reader, reader->error))
        return false;
    if (reader->gap_id && use == USE_TERRAIN && layer->terrain > layer->heights)
        return error_add(
            reader->error, layer->node->location,
            "the tile at [%d, %d] of \"%.60s\" is of no kind; give it the property "
            "`kind`, such as floor, name its number %" PRIu32 " in the legend, or move "
            "it to a layer of its own",
            reader->gap.col, reader->gap.row, data_text(layer->node, "name"), reader->gap_id);
    if (layer->terrain && use == USE_NO_TERRAIN)
        note_layer(reader, layer, "is hidden, so its terrain is not used");
    else if (layer->terrain && (layer->offset.x != 0 || layer->offset.y != 0))
        note_layer(reader, layer, "has an offset, which is not used");
    else if (layer->others)
        note_layer(reader, layer, "has tiles of no kind, which are not used");
    return true;
}

/* The exported terrain counts even while it is hidden, but a hidden copy or sketch does not. */
static bool shows_terrain(const struct tiled_layer *layer)
{
    return layer->terrain && (!layer->hidden || !strcmp(data_text(layer->node, "name"), "terrain"));
}

/* Whether this is the layer of that name in a map that hexcave has exported. */
static bool is_exported(const struct reader *reader, const struct tiled_layer *layer,
                        const char *name)
{
    return strcmp(data_text(layer->node, "name"), name) == 0 &&
           tiled_property(reader->map, "generator");
}

/* An empty cell is wall, unless the legend gives the number 0 a kind. */
static void fill_empty_cells(struct reader *reader)
{
    const struct raw_map *raw = reader->raw;
    uint8_t kind = tiled_meaning(&reader->parts, 0)->kind;
    uint8_t *cells = raw->layers.items[raw->layers.count - 1].kinds;
    for (size_t i = 0; kind != NO_KIND && i < (size_t)raw->width * (size_t)raw->height; i++)
        cells[i] = cells[i] == NO_KIND ? kind : cells[i];
}

static bool read_cave(struct reader *reader, const struct node *cave)
{
    struct raw_map *raw = reader->raw;
    int before = reader->error->count, index = (int)raw->layers.count;
    if (!raw_map_add_layer(raw, index, cave->location, reader->error))
        return false;
    if (cave != reader->map)
        tiled_read_settings(cave, index, raw);

    struct tiled_layer *first = reader->layers.items, *end = first + reader->layers.count;
    bool all_hidden = true;
    for (const struct tiled_layer *layer = first; layer < end; layer++)
        all_hidden = all_hidden && !(layer->cave == cave && shows_terrain(layer));
    for (struct tiled_layer *layer = first; layer < end; layer++) {
        if (layer->cave != cave || reader->error->cancelled ||
            is_exported(reader, layer, "collision"))
            continue;
        if (is_a(layer->node, "objectgroup"))
            tiled_objects_read(&reader->parts, layer->node, &reader->geometry, layer->offset,
                               reader->error);
        else if (is_a(layer->node, "tilelayer"))
            read_tiles(reader, layer,
                       is_exported(reader, layer, "exact")  ? USE_TO_REFINE
                       : all_hidden || shows_terrain(layer) ? USE_TERRAIN
                                                            : USE_NO_TERRAIN);
    }
    fill_empty_cells(reader);
    return reader->error->count == before;
}

static bool read_caves(struct reader *reader)
{
    for (size_t i = 0; i < reader->caves.count; i++)
        if (!read_cave(reader, reader->caves.items[i]))
            return false;
    for (size_t i = 0; i < reader->layers.count; i++)
        if (!reader->layers.items[i].cave && !is_a(reader->layers.items[i].node, "imagelayer"))
            note_layer(reader, &reader->layers.items[i],
                       "is not used, as it is not in a group with terrain");
    return true;
}

bool tiled_map_read(const struct node *map, const char *path, struct raw_map *raw,
                    struct error *error)
{
    struct reader reader = {map, raw, .error = error};
    tiled_read_settings(map, ALL_LAYERS, raw);
    bool ok = read_grid(&reader, map) && tiled_parts_read(&reader.parts, map, path, raw, error) &&
              find_caves(&reader, map) && read_caves(&reader);

    /* A file that is missing may be the cause of a mistake, or only hold decorations. */
    const struct error *unread = &reader.parts.unread;
    if (unread->count && !error->cancelled)
        error_add(ok ? raw->notes : error, NO_LOCATION, "%.*s", (int)strcspn(unread->text, "\n"),
                  unread->text);
    tiled_parts_free(&reader.parts);
    free(reader.layers.items);
    free(reader.caves.items);
    return ok;
}
