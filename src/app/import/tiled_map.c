/*
 * Tiled's layers are told apart by what they hold, since people rename and reorder them. "Terrain"
 * is a tile that has a kind. A group with a layer of terrain is called a cave here, and becomes one
 * of hexcave's layers.
 */
#include "import/tiled_map.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "import/tiled_cells.h"
#include "import/tiled_objects.h"
#include "import/tiled_properties.h"
#include "import/tiled_tilesets.h"

enum { MOST_TILED_LAYERS = 1024, MOST_CELLS = 4 * MAX_WORLD_TILES };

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
    const struct json_document *document;
    struct raw_map *raw;
    struct error *error;
    struct tiled_tilesets tilesets;
    struct tiled_geometry geometry;
    LIST_OF(struct tiled_layer) layers; /* from the bottom up */
    LIST_OF(const struct node *) caves;
    struct tile low, high;        /* the corners of all the terrain and of the map's own size */
    int total_layers;             /* of every type, including the groups */
    int64_t cells, painted_cells; /* how many have been counted, and how many painted since */

    /* These are for the layer whose cells are being visited. */
    struct tiled_layer *layer;
    bool uses_terrain, has_gap;
    struct tile gap; /* its first tile that is no terrain and has no terrain under it */
};

static bool is_a(const struct node *layer, const char *type)
{
    return strcmp(json_text(layer, "type"), type) == 0;
}

static bool read_grid(struct reader *reader, const struct node *map)
{
    static const char *const orientations[] = {"orthogonal", "hexagonal", NULL};
    struct error *error = reader->error;
    struct raw_map *raw = reader->raw;
    int before = error->count, hexagonal = 0, axis = 0, even = 0, side = 0, across = 1, down = 1;
    node_choice(node_need(map, "orientation", error), orientations, &hexagonal, error);
    node_number(node_need(map, "width", error), 1, GRID_MAX_SIDE, &raw->width, error);
    node_number(node_need(map, "height", error), 1, GRID_MAX_SIDE, &raw->height, error);
    node_number(node_need(map, "tilewidth", error), 2, INT16_MAX, &across, error);
    node_number(node_need(map, "tileheight", error), 2, INT16_MAX, &down, error);
    if (hexagonal) {
        node_choice(node_need(map, "staggeraxis", error), (const char *const[]){"x", "y", NULL},
                    &axis, error);
        node_choice(node_need(map, "staggerindex", error),
                    (const char *const[]){"odd", "even", NULL}, &even, error);
        node_number(node_need(map, "hexsidelength", error), 0, INT16_MAX, &side, error);
    }
    raw->shape = !hexagonal ? SHAPE_SQUARE : axis ? SHAPE_POINTY : SHAPE_FLAT;
    raw->other_stagger = hexagonal && even == axis;
    reader->geometry = (struct tiled_geometry){
        {across, down},
        {raw->shape == SHAPE_FLAT ? (across + side) / 2.0 : across,
         raw->shape == SHAPE_POINTY ? (down + side) / 2.0 : down},
    };
    reader->high = (struct tile){raw->width - 1, raw->height - 1};
    return error->count == before;
}

/* Finding the caves */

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
        struct tile_meaning meaning = tiled_meaning(&reader->tilesets, *ids);
        layer->terrain += meaning.has_kind;
        layer->heights += !meaning.has_kind && meaning.has_height;
        layer->others += *ids && !meaning.has_kind && !meaning.has_height;
        if (!meaning.has_kind)
            continue;
        reader->low = (struct tile){MIN(reader->low.col, tile.col), MIN(reader->low.row, tile.row)};
        reader->high =
            (struct tile){MAX(reader->high.col, tile.col), MAX(reader->high.row, tile.row)};
    }
}

/* Adds the visibility and the offset of a layer or a group to those of a layer inside it. */
static void apply_view(struct tiled_layer *layer, const struct node *node)
{
    layer->hidden |= strcmp(json_text(node, "visible"), "false") == 0;
    layer->offset.x += json_real(node, "offsetx");
    layer->offset.y += json_real(node, "offsety");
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
    const struct node *layers = json_list(group, "layers");
    int count = 0;
    NODE_EACH(layers, node)
        count += 1 + count_layers(node);
    return count;
}

/* Lists the layers of a group. Any group inside a cave is a part of that cave. */
static bool list_layers(struct reader *reader, const struct node *group, bool is_map)
{
    size_t first = reader->layers.count, first_cave = reader->caves.count;
    const struct node *layers = json_list(group, "layers");
    NODE_EACH(layers, node) {
        if (is_a(node, "group")) {
            if (!list_layers(reader, node, false))
                return false;
            continue;
        }
        LIST_ADD(reader->layers, (struct tiled_layer){node, .parent = group});
        reader->layer = &reader->layers.items[reader->layers.count - 1];
        apply_view(reader->layer, node);
        if (is_a(node, "tilelayer") &&
            !tiled_cells_each(reader->document, node, count_cells, reader, reader->error))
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
    const char *name = json_text(group, "name");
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
        return error_add(
            reader->error, map->location,
            "no layer has hexcave's tiles, or any whose property `kind` is wall, floor "
            "or another kind of tile");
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
    const struct raw_map *raw = reader->raw;
    const struct raw_layer *into = &raw->layers.items[raw->layers.count - 1];
    reader->painted_cells += count;
    progress_report(raw->progress, "loading the layers", reader->painted_cells, reader->cells,
                    reader->error);
    for (struct tile tile = first; tile.col < first.col + count; tile.col++, ids++) {
        if (!*ids || !raw_map_contains(raw, tile))
            continue;
        struct tile_meaning meaning = tiled_meaning(&reader->tilesets, *ids);
        size_t index = raw_map_index(raw, tile);
        if (meaning.has_kind && !reader->uses_terrain)
            continue;
        if (meaning.has_kind)
            into->kinds[index] = meaning.kind;
        if (meaning.has_biome)
            into->biomes[index] = meaning.biome;
        if (meaning.has_height)
            into->heights[index] = meaning.height;
        if (into->kinds[index] == NO_KIND && !reader->has_gap) {
            reader->has_gap = true;
            reader->gap = tile;
        }
    }
}

static void note_layer(const struct reader *reader, const struct tiled_layer *layer,
                       const char *remark)
{
    error_add(reader->raw->notes, layer->node->location, "the layer \"%.60s\" %s",
              json_text(layer->node, "name"), remark);
}

static bool read_tiles(struct reader *reader, const struct tiled_layer *layer, bool uses_terrain)
{
    reader->uses_terrain = uses_terrain;
    reader->has_gap = false;
    if (!tiled_cells_each(reader->document, layer->node, paint_cells, reader, reader->error))
        return false;
    if (reader->has_gap && uses_terrain && layer->terrain > layer->heights)
        return error_add(reader->error, layer->node->location,
                         "the tile at [%d, %d] of \"%.60s\" is of no kind; give it the property "
                         "`kind`, such as floor, or move it to a layer of its own",
                         reader->gap.col, reader->gap.row, json_text(layer->node, "name"));
    if (layer->terrain && !uses_terrain)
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
    return layer->terrain && (!layer->hidden || !strcmp(json_text(layer->node, "name"), "terrain"));
}

static bool read_cave(struct reader *reader, const struct node *cave)
{
    struct raw_map *raw = reader->raw;
    int before = reader->error->count, index = (int)raw->layers.count;
    if (!raw_map_add_layer(raw, index, cave->location, reader->error))
        return false;
    if (cave != reader->document->tree.root)
        tiled_read_settings(cave, index, raw);

    const struct tiled_layer *first = reader->layers.items, *end = first + reader->layers.count;
    bool all_hidden = true;
    for (const struct tiled_layer *layer = first; layer < end; layer++)
        all_hidden = all_hidden && !(layer->cave == cave && shows_terrain(layer));
    for (const struct tiled_layer *layer = first; layer < end; layer++) {
        if (layer->cave != cave || reader->error->cancelled)
            continue;
        if (is_a(layer->node, "objectgroup"))
            tiled_objects_read(reader->document, layer->node, &reader->geometry, layer->offset, raw,
                               reader->error);
        else if (is_a(layer->node, "tilelayer"))
            read_tiles(reader, layer, all_hidden || shows_terrain(layer));
    }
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

bool tiled_map_read(const struct json_document *document, const char *path, struct raw_map *raw,
                    struct error *error)
{
    const struct node *map = document->tree.root;
    struct reader reader = {document, raw, .error = error};
    tiled_read_settings(map, ALL_LAYERS, raw);
    bool ok = read_grid(&reader, map) && tiled_tilesets_read(&reader.tilesets, map, path, error) &&
              find_caves(&reader, map) && read_caves(&reader);

    /* A tileset that is missing may be the cause of a mistake, or only hold decorations. */
    if (reader.tilesets.unread.count && !error->cancelled)
        error_add(ok ? raw->notes : error, NO_LOCATION, "%.*s",
                  (int)strcspn(reader.tilesets.unread.text, "\n"), reader.tilesets.unread.text);
    free(reader.tilesets.meanings.items);
    free(reader.layers.items);
    free(reader.caves.items);
    return ok;
}
