/*
 * Tiled's layers are told apart by what they hold, since people rename and reorder them. "Terrain"
 * is a tile that has a kind. A group with a layer of terrain is called a cave here, and becomes one
 * of hexcave's layers.
 */
#include <ctype.h>
#include <inttypes.h>

#include "formats/gzip.h"
#include "import/inside.h"

enum { MOST_TILED_LAYERS = 1024, MOST_CELLS = 4 * MAX_WORLD_TILES, NAMED_IDS = 8, ID_BYTES = 4 };

/* One of Tiled's layers that is not a group. */
struct tiled_layer {
    const struct node *node;
    const struct node *cave;          /* the group or map that it is used for, or NULL */
    bool hidden;                      /* by itself or by a group inside its cave */
    struct vector offset;             /* its own, plus those of the groups inside its cave */
    int64_t terrain, heights, others; /* how many of its cells have each sort of tile */
    struct box open;                  /* around its terrain that is not wall */
    bool has_objects;                 /* by the legend */

    /* Terrain that refines counts only where the user's own tile stands in for it. */
    enum { USE_NO_TERRAIN, USE_TERRAIN, USE_TO_REFINE } use;
    uint32_t gap_id; /* of its first tile that is no terrain and has no terrain under it, or 0 */
    struct tile gap;
};

struct reader {
    struct tiled tiled;
    struct draft *draft;
    LIST_OF(struct tiled_layer) layers; /* from the bottom up */
    LIST_OF(const struct node *) caves;
    int total_layers;             /* of every type, including the groups */
    uint32_t unknown[NAMED_IDS];  /* the first ids that were found to have no meaning */
    int64_t cells, painted_cells; /* how many have been counted, and how many painted since */
};

static bool has(const struct node *node, const char *key, const char *text)
{
    return strcmp(data_text(node, key), text) == 0;
}

/* An isometric map is one of squares, seen at a slant. A staggered one is laid out as hexes are. */
static bool read_grid(struct tiled *tiled)
{
    enum { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL };
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    static const char *const axes[] = {"x", "y", NULL}, *const indexes[] = {"odd", "even", NULL};
    const struct node *map = tiled->map;
    struct draft *draft = tiled->draft;
    struct error *error = draft->error;
    int orientation = 0, axis = 0, even = 0, side = 0;
    node_choice(node_need(map, "orientation", error), orientations, &orientation, error);
    draft_read_size(draft, map);
    int across = data_number(map, "tilewidth", 2, INT16_MAX, error);
    int down = data_number(map, "tileheight", 2, INT16_MAX, error);
    bool hexes = orientation >= STAGGERED;
    if (hexes) {
        node_choice(node_need(map, "staggeraxis", error), axes, &axis, error);
        node_choice(node_need(map, "staggerindex", error), indexes, &even, error);
    }
    if (orientation == HEXAGONAL)
        side = data_number(map, "hexsidelength", 0, INT16_MAX, error);
    if (orientation == STAGGERED)
        error_add(draft->notes, map->location,
                  "the staggered diamonds become hexes, so each has two more neighbours");
    draft->shape = !hexes ? SHAPE_SQUARE : axis ? SHAPE_POINTY : SHAPE_FLAT;
    draft->other_stagger = hexes && even == axis;
    tiled->isometric = orientation == ISOMETRIC;
    tiled->size = (struct vector){across, down};
    tiled->pitch = (struct vector){draft->shape == SHAPE_FLAT ? (across + side) / 2.0 : across,
                                   draft->shape == SHAPE_POINTY ? (down + side) / 2.0 : down};
    return draft_holds(draft);
}

/* Cells, however they are encoded */

/* Returns the bytes, for the caller to free, or NULL if the text is not base64. */
static char *decode_base64(const char *text, size_t *size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t numbers[UINT8_MAX + 1] = {0}; /* a digit's value plus 1 */
    for (uint8_t i = 0; digits[i]; i++)
        numbers[(uint8_t)digits[i]] = i + 1;
    char *bytes = alloc_array(strlen(text) + 1, 1);
    unsigned bits = 0, count = 0;
    for (*size = 0; numbers[(uint8_t)*text] || isspace((uint8_t)*text); text++) {
        if (!numbers[(uint8_t)*text])
            continue;
        bits = bits << 6 | (numbers[(uint8_t)*text] - 1U);
        count += 6;
        if (count >= 8)
            bytes[(*size)++] = (char)(bits >> (count -= 8));
    }
    if (!text[strspn(text, "= \t\r\n")])
        return bytes;
    free(bytes);
    return NULL;
}

/* Returns exactly `count` ids, for the caller to free, or NULL after a mistake. */
static uint32_t *unpack(const struct node *data, const char *compression, size_t count,
                        struct error *error)
{
    if (*compression && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0) {
        node_fail(data, error,
                  "%.20s compression cannot be read; in Tiled's map properties, choose another "
                  "Tile Layer Format",
                  compression);
        return NULL;
    }
    size_t size = 0;
    void *bytes = decode_base64(data->text, &size);
    if (bytes && *compression) {
        SCOPED_MEMORY char *packed = bytes;
        bytes = gzip_unpack(packed, &size, count * ID_BYTES + 1, "", &(struct error){0});
    }
    uint32_t *ids = bytes;
    for (size_t i = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && ids && i < size / ID_BYTES; i++)
        ids[i] = __builtin_bswap32(ids[i]);
    if (ids && size == count * ID_BYTES)
        return ids;
    free(ids);
    node_fail(data, error, "%s",
              *compression && !gzip_is_available()
                  ? "this hexcave was built without zlib; save the map without compression"
                  : "it is damaged, or does not have the cells that the width and height need");
    return NULL;
}

/* Cells that lie side by side in a layer. An empty one has the id 0. */
struct cells {
    struct reader *reader;
    struct tiled_layer *layer;
    void (*visit)(struct reader *reader, struct tiled_layer *layer, struct tile first,
                  const uint32_t *ids, int count);
};

/* Visits the rows of a tile layer of a finite map, or of a chunk of an infinite one. */
static void visit_block(void *context, const struct node *block)
{
    const struct cells *cells = context;
    struct draft *draft = cells->reader->draft;
    const struct node *data = node_need(block, "data", draft->error);
    int width = data_number(block, "width", 1, GRID_MAX_SIDE, draft->error);
    int height = data_number(block, "height", 1, GRID_MAX_SIDE, draft->error);
    if (!draft_holds(draft))
        return;
    size_t count = (size_t)width * (size_t)height;
    const char *compression = data_text(cells->layer->node, "compression");
    SCOPED_MEMORY uint32_t *unpacked =
        data->kind == NODE_TEXT ? unpack(data, compression, count, draft->error) : NULL;
    const uint32_t *ids =
        data->kind == NODE_TEXT ? unpacked : data_numbers(data, count, UINT32_MAX, draft->error);
    struct tile first = {(int)data_real(block, "x"), (int)data_real(block, "y")};
    for (int row = 0; draft_holds(draft) && row < height; row++, first.row++, ids += width)
        cells->visit(cells->reader, cells->layer, first, ids, width);
}

static bool visit_cells(struct cells cells)
{
    struct draft *draft = cells.reader->draft;
    const struct node *layer = cells.layer->node;
    const struct node *chunks = node_find(layer, "chunks"), *data = data_list(layer, "data");
    if (chunks)
        data_each(chunks, visit_block, &cells, NULL, draft->error);
    else if (!data || data->count) /* XML gives an infinite map's empty layer no chunks. */
        visit_block(&cells, layer);
    return draft_holds(draft);
}

/* Finding the caves */

static void note_unknown(struct reader *reader, uint32_t id)
{
    int i = 0;
    while (i < NAMED_IDS - 1 && reader->unknown[i] && reader->unknown[i] != id)
        i++;
    reader->unknown[i] = reader->unknown[i] ? reader->unknown[i] : id;
}

static void count_cells(struct reader *reader, struct tiled_layer *layer, struct tile first,
                        const uint32_t *ids, int count)
{
    struct draft *draft = reader->draft;
    reader->cells += count;
    if (reader->cells > MOST_CELLS)
        error_add(draft->error, layer->node->location,
                  "this layer is past the limit of %d cells in all tile layers", MOST_CELLS);
    else
        progress_report(draft->progress, "finding the layers", (int64_t)reader->layers.count - 1,
                        reader->total_layers, draft->error);
    for (struct tile tile = first; tile.col < first.col + count; tile.col++) {
        uint32_t id = *ids++ & TILED_ID_MASK;
        if (!id)
            continue;
        const struct tile_meaning *meaning = tiled_meaning(&reader->tiled, id);
        if (meaning->kind != NO_KIND) {
            layer->terrain++;
            layer->has_objects |= meaning->object != NULL;
            if (meaning->kind != TILE_WALL)
                box_grow(&layer->open, tile);
            box_grow(&draft->cells, tile);
        } else if (meaning->has_height) {
            layer->heights++;
        } else {
            layer->others++;
            note_unknown(reader, id);
        }
    }
}

/* Adds the visibility and the offset of a layer or a group to those of a layer inside it. */
static void apply_view(struct tiled_layer *layer, const struct node *node)
{
    layer->hidden |= strcmp(data_text(node, "visible"), "false") == 0;
    layer->offset.x += data_real(node, "offsetx");
    layer->offset.y += data_real(node, "offsety");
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
static bool list_layers(struct reader *reader, const struct node *group)
{
    size_t first = reader->layers.count, first_cave = reader->caves.count;
    const struct node *layers = data_list(group, "layers");
    bool is_cave = false;
    NODE_EACH(layers, node) {
        if (has(node, "type", "group")) {
            if (!list_layers(reader, node))
                return false;
            continue;
        }
        LIST_ADD(reader->layers, (struct tiled_layer){node, .open = EMPTY_BOX});
        struct tiled_layer *layer = &reader->layers.items[reader->layers.count - 1];
        apply_view(layer, node);
        if (has(node, "type", "tilelayer") &&
            !visit_cells((struct cells){reader, layer, count_cells}))
            return false;
        is_cave = is_cave || layer->terrain;
    }
    is_cave = is_cave && (group != reader->tiled.map || !reader->caves.count);
    for (size_t i = first; i < reader->layers.count; i++) {
        struct tiled_layer *layer = &reader->layers.items[i];
        if (is_cave || !layer->cave)
            apply_view(layer, is_cave ? layer->cave : group);
        layer->cave = is_cave ? group : layer->cave;
    }
    if (is_cave) {
        reader->caves.count = first_cave;
        LIST_ADD(reader->caves, group);
    }
    return true;
}

/* Returns the N of a group that is named "Layer N", or 0. */
static uint64_t number_of(const struct node *group)
{
    const char *name = data_text(group, "name");
    uint64_t number = 0;
    bool numbered = !strncmp(name, "Layer ", strlen("Layer ")) &&
                    text_to_unsigned(name + strlen("Layer "), &number);
    return numbered ? number : 0;
}

/* Sorts the caves by their numbers if all have one, and otherwise leaves them in Tiled's order. */
static void sort_caves(struct reader *reader)
{
    const struct node **caves = reader->caves.items;
    LIST_EACH(reader->caves, cave)
        if (!number_of(*cave))
            return;
    for (size_t i = 1; i < MIN(reader->caves.count, MAX_LAYERS); i++)
        for (size_t j = i; j > 0 && number_of(caves[j - 1]) > number_of(caves[j]); j--)
            SWAP(caves[j - 1], caves[j]);
}

static bool refuse_unknown_tiles(const struct reader *reader)
{
    const uint32_t *ids = reader->unknown;
    if (!ids[0])
        return error_add(reader->draft->error, reader->tiled.map->location,
                         "the map has no tiles; --set 'legend={0: floor}' opens it as one room");
    char list[NAMED_IDS * 12] = "";
    for (int i = 0; i < NAMED_IDS && ids[i]; i++)
        text_append(list, sizeof list, "%s%" PRIu32, i ? ", " : "", ids[i]);
    return error_add(reader->draft->error, reader->tiled.map->location,
                     "no tile has a meaning yet: the layers use the numbers %s%s. Say what those "
                     "are in a legend, as in --set 'legend={1: wall, 2..40: floor}', or give the "
                     "tiles the property `kind` in Tiled",
                     list, ids[NAMED_IDS - 1] ? " and perhaps more" : "");
}

static bool find_caves(struct reader *reader)
{
    const struct node *map = reader->tiled.map;
    reader->total_layers = count_layers(map);
    if (reader->total_layers > MOST_TILED_LAYERS)
        return error_add(reader->draft->error, map->location,
                         "the map has %d layers and groups, which is past the limit of %d",
                         reader->total_layers, MOST_TILED_LAYERS);
    if (!list_layers(reader, map))
        return false;
    if (!reader->caves.count && !reader->unknown[0] &&
        tiled_meaning(&reader->tiled, 0)->kind != NO_KIND)
        LIST_ADD(reader->caves, map);
    if (!reader->caves.count)
        return refuse_unknown_tiles(reader);
    /* A map's only cave also gets the layers that are outside its group. */
    for (size_t i = 0; reader->caves.count == 1 && i < reader->layers.count; i++)
        reader->layers.items[i].cave = reader->caves.items[0];
    sort_caves(reader);
    return true;
}

/* The exported terrain counts even while it is hidden, but a hidden copy or sketch does not. */
static bool shows_terrain(const struct tiled_layer *layer)
{
    return layer->terrain && (!layer->hidden || has(layer->node, "name", "terrain"));
}

/* Whether this is the layer of that name in a map that hexcave has exported. */
static bool is_exported(const struct reader *reader, const struct tiled_layer *layer,
                        const char *name)
{
    return has(layer->node, "name", name) && tiled_property(reader->tiled.map, "generator");
}

/* Decides how each layer is used, and tells the draft what it needs to know before any is read. */
static void describe_caves(struct reader *reader)
{
    struct draft *draft = reader->draft;
    draft->layer_count = (int)reader->caves.count;
    for (int i = 0; i < MIN(draft->layer_count, MAX_LAYERS); i++) {
        draft->sources[i] = i;
        if (reader->caves.items[i] != reader->tiled.map)
            tiled_read_settings(reader->caves.items[i], i, draft);
    }
    LIST_EACH(reader->layers, layer) {
        bool all_hidden = true;
        LIST_EACH(reader->layers, other)
            all_hidden = all_hidden && !(other->cave == layer->cave && shows_terrain(other));
        layer->use = is_exported(reader, layer, "exact")  ? USE_TO_REFINE
                     : all_hidden || shows_terrain(layer) ? USE_TERRAIN
                                                          : USE_NO_TERRAIN;
        if (layer->cave && layer->open.first.col != INT_MAX && layer->use != USE_NO_TERRAIN) {
            box_grow(&draft->open, layer->open.first);
            box_grow(&draft->open, layer->open.last);
        }
    }
    /* An empty cell is wall, unless the legend gives the number 0 a kind. */
    uint8_t empty = tiled_meaning(&reader->tiled, 0)->kind;
    draft->empty = empty == NO_KIND ? TILE_WALL : empty;
    if (draft->empty != TILE_WALL)
        draft->open = draft->cells;
}

/* Reading one cave */

static void paint_cells(struct reader *reader, struct tiled_layer *layer, struct tile first,
                        const uint32_t *ids, int count)
{
    struct draft *draft = reader->draft;
    reader->painted_cells += count;
    progress_report(draft->progress, "loading the layers", reader->painted_cells, reader->cells,
                    draft->error);
    for (struct tile tile = first; tile.col < first.col + count; tile.col++) {
        uint32_t id = *ids++ & TILED_ID_MASK;
        if (!id || !draft_has_cell(draft, tile))
            continue;
        const struct tile_meaning *meaning = tiled_meaning(&reader->tiled, id);
        size_t index = draft_index(draft, tile);
        if (meaning->kind != NO_KIND && layer->use != USE_TERRAIN &&
            (layer->use == USE_NO_TERRAIN ||
             tiled_stand_in_rank(draft->catalogue, meaning->kind, draft->kinds[index]) < 0))
            continue;
        if (meaning->kind != NO_KIND)
            draft->kinds[index] = meaning->kind;
        if (meaning->biome != NO_BIOME)
            draft->biomes[index] = meaning->biome;
        if (meaning->has_height)
            draft->heights[index] = meaning->height;
        if (draft->kinds[index] == NO_KIND && !layer->gap_id) {
            layer->gap_id = id;
            layer->gap = tile;
        }
    }
}

static void note_layer(const struct reader *reader, const struct tiled_layer *layer,
                       const char *remark)
{
    error_add(reader->draft->notes, layer->node->location, "the layer \"%.60s\" %s",
              data_text(layer->node, "name"), remark);
}

static void read_tiles(struct reader *reader, struct tiled_layer *layer)
{
    if (!visit_cells((struct cells){reader, layer, paint_cells}))
        return;
    if (layer->gap_id && layer->use == USE_TERRAIN && layer->terrain > layer->heights)
        error_add(reader->draft->error, layer->node->location,
                  "the tile at [%d, %d] of \"%.60s\" is of no kind; give it the property "
                  "`kind`, such as floor, name its number %" PRIu32 " in the legend, or move "
                  "it to a layer of its own",
                  layer->gap.col, layer->gap.row, data_text(layer->node, "name"), layer->gap_id);
    else if (layer->terrain && layer->use == USE_NO_TERRAIN)
        note_layer(reader, layer, "is hidden, so its terrain is not used");
    else if (layer->terrain && (layer->offset.x != 0 || layer->offset.y != 0))
        note_layer(reader, layer, "has an offset, which is not used");
    else if (layer->others)
        note_layer(reader, layer, "has tiles of no kind, which are not used");
}

static void add_legend_objects(struct reader *reader, struct tiled_layer *layer, struct tile first,
                               const uint32_t *ids, int count)
{
    for (struct tile tile = first; tile.col < first.col + count; tile.col++) {
        uint32_t id = *ids++ & TILED_ID_MASK;
        const char *name = id ? tiled_meaning(&reader->tiled, id)->object : NULL;
        if (!name)
            continue;
        enum object_type type = text_same_name(name, "start")  ? OBJECT_START
                                : text_same_name(name, "exit") ? OBJECT_EXIT
                                                               : OBJECT_THING;
        draft_add_object(reader->draft, &(struct draft_object){type, name, tile,
                                                               .location = layer->node->location});
    }
}

static void read_cave(struct reader *reader, const struct node *cave)
{
    struct draft *draft = reader->draft;
    draft_begin_layer(draft);
    LIST_EACH(reader->layers, layer)
        if (layer->cave == cave && has(layer->node, "type", "tilelayer") && draft_holds(draft))
            read_tiles(reader, layer);
    draft_end_cells(draft);
    LIST_EACH(reader->layers, layer) {
        if (layer->cave != cave || !draft_holds(draft))
            continue;
        if (has(layer->node, "type", "objectgroup") && !is_exported(reader, layer, "collision"))
            tiled_read_objects(&reader->tiled, layer->node, layer->offset);
        else if (layer->has_objects && layer->use == USE_TERRAIN)
            visit_cells((struct cells){reader, layer, add_legend_objects});
    }
    draft_end_layer(draft, UNKNOWN_ISLANDS);
}

static bool read_caves(struct reader *reader)
{
    describe_caves(reader);
    if (!draft_begin(reader->draft, reader->tiled.map->location))
        return false;
    LIST_EACH(reader->caves, cave)
        if (draft_holds(reader->draft))
            read_cave(reader, *cave);
    LIST_EACH(reader->layers, layer)
        if (!layer->cave && !has(layer->node, "type", "imagelayer"))
            note_layer(reader, layer, "is not used, as it is not in a group with terrain");
    return draft_holds(reader->draft);
}

bool tiled_map_read(const struct node *map, const char *path, struct draft *draft)
{
    struct reader reader = {{map, path, .draft = draft}, .draft = draft};
    tiled_read_settings(map, ALL_LAYERS, draft);
    draft_read_vocabulary(draft);
    bool ok = read_grid(&reader.tiled) && tiled_read_tilesets(&reader.tiled) &&
              find_caves(&reader) && read_caves(&reader);

    /* A file that is missing may be the cause of a mistake, or only hold decorations. */
    const struct error *unread = &reader.tiled.unread;
    if (unread->count && !draft->error->cancelled)
        error_add(ok ? draft->notes : draft->error, NO_LOCATION, "%.*s",
                  (int)strcspn(unread->text, "\n"), unread->text);
    tiled_free(&reader.tiled);
    free(reader.layers.items);
    free(reader.caves.items);
    return ok;
}
