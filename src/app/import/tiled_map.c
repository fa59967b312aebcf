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
    struct box open;                  /* around its terrain that is not wall */
    bool has_objects;                 /* by the legend */
};

struct reader {
    const struct node *map;
    struct draft *draft;
    struct error *error;
    struct tiled_parts parts;
    struct tiled_geometry geometry;
    LIST_OF(struct tiled_layer) layers; /* from the bottom up */
    LIST_OF(const struct node *) caves;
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

static const struct tiled_layer *end_of_layers(const struct reader *reader)
{
    return reader->layers.items + reader->layers.count;
}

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
    struct draft *draft = reader->draft;
    struct tile size = {1, 1};
    int before = error->count, orientation = 0, axis = 0, even = 0, side = 0, across = 1, down = 1;
    node_choice(node_need(map, "orientation", error), orientations, &orientation, error);
    node_number(node_need(map, "width", error), 1, GRID_MAX_SIDE, &size.col, error);
    node_number(node_need(map, "height", error), 1, GRID_MAX_SIDE, &size.row, error);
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
        error_add(draft->notes, map->location,
                  "the staggered diamonds become hexes, so each has two more neighbours");
    draft->shape = !hexes ? SHAPE_SQUARE : axis ? SHAPE_POINTY : SHAPE_FLAT;
    draft->other_stagger = hexes && even == axis;
    reader->geometry = (struct tiled_geometry){
        {across, down},
        {draft->shape == SHAPE_FLAT ? (across + side) / 2.0 : across,
         draft->shape == SHAPE_POINTY ? (down + side) / 2.0 : down},
        orientation == ISOMETRIC,
    };
    draft->cells.last = (struct tile){size.col - 1, size.row - 1};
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
        progress_report(reader->draft->progress, "finding the layers",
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
        layer->has_objects |= meaning->has_object;
        if (meaning->kind != TILE_WALL)
            box_grow(&layer->open, tile);
        box_grow(&reader->draft->cells, tile);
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
        LIST_ADD(reader->layers, (struct tiled_layer){node, .parent = group, .open = EMPTY_BOX});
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
        return error_add(reader->error, reader->map->location,
                         "the map has no tiles; --set 'legend={0: floor}' opens it as one room");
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
    reader->total_layers = count_layers(map);
    if (reader->total_layers > MOST_TILED_LAYERS)
        return error_add(reader->error, map->location,
                         "the map has %d layers and groups, which is past the limit of %d",
                         reader->total_layers, MOST_TILED_LAYERS);
    if (!list_layers(reader, map, true))
        return false;
    if (!reader->caves.count && !reader->unknown[0] &&
        tiled_meaning(&reader->parts, 0)->kind != NO_KIND)
        LIST_ADD(reader->caves, map);
    if (!reader->caves.count)
        return refuse_unknown_tiles(reader);
    /* A map's only cave also gets the layers that are outside its group. */
    for (size_t i = 0; reader->caves.count == 1 && i < reader->layers.count; i++)
        reader->layers.items[i].cave = reader->caves.items[0];
    sort_caves(reader);
    return true;
}

/* Reading one cave */

static void paint_cells(void *context, struct tile first, const uint32_t *ids, int count)
{
    struct reader *reader = context;
    struct draft *draft = reader->draft;
    reader->painted_cells += count;
    progress_report(draft->progress, "loading the layers", reader->painted_cells, reader->cells,
                    reader->error);
    for (struct tile tile = first; tile.col < first.col + count; tile.col++, ids++) {
        if (!*ids || !draft_has_cell(draft, tile))
            continue;
        const struct tile_meaning *meaning = tiled_meaning(&reader->parts, *ids);
        size_t index = draft_index(draft, tile);
        if (meaning->kind != NO_KIND && reader->use != USE_TERRAIN &&
            (reader->use == USE_NO_TERRAIN ||
             tiled_stand_in_rank(draft->catalogue, meaning->kind, draft->kinds[index]) < 0))
            continue;
        if (meaning->kind != NO_KIND)
            draft->kinds[index] = meaning->kind;
        if (meaning->biome != NO_BIOME)
            draft->biomes[index] = meaning->biome;
        if (meaning->has_height)
            draft->heights[index] = meaning->height;
        if (draft->kinds[index] == NO_KIND && !reader->gap_id) {
            reader->gap_id = *ids;
            reader->gap = tile;
        }
    }
}

static void note_layer(const struct reader *reader, const struct tiled_layer *layer,
                       const char *remark)
{
    error_add(reader->draft->notes, layer->node->location, "the layer \"%.60s\" %s",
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

static enum use use_of(const struct reader *reader, const struct tiled_layer *layer)
{
    bool all_hidden = true;
    for (struct tiled_layer *other = reader->layers.items; other < end_of_layers(reader); other++)
        all_hidden = all_hidden && !(other->cave == layer->cave && shows_terrain(other));
    if (is_exported(reader, layer, "exact"))
        return USE_TO_REFINE;
    return all_hidden || shows_terrain(layer) ? USE_TERRAIN : USE_NO_TERRAIN;
}

/* An empty cell is wall, unless the legend gives the number 0 a kind. */
static void fill_empty_cells(const struct draft *draft, uint8_t kind)
{
    for (struct tile tile = draft->cells.first; tile.row <= draft->cells.last.row; tile.row++) {
        uint8_t *kinds = draft->kinds + draft_index(draft, tile);
        for (int i = 0; i <= draft->cells.last.col - tile.col; i++)
            kinds[i] = kinds[i] == NO_KIND ? kind : kinds[i];
    }
}

static void add_legend_objects(void *context, struct tile first, const uint32_t *ids, int count)
{
    struct reader *reader = context;
    for (struct tile tile = first; tile.col < first.col + count; tile.col++, ids++)
        if (*ids && tiled_meaning(&reader->parts, *ids)->has_object)
            tiled_add_legend_object(&reader->parts, *ids, tile, reader->layer->node->location,
                                    reader->error);
}

static void read_objects(struct reader *reader, struct tiled_layer *layer)
{
    reader->layer = layer;
    if (is_a(layer->node, "objectgroup") && !is_exported(reader, layer, "collision"))
        tiled_objects_read(&reader->parts, layer->node, &reader->geometry, layer->offset,
                           reader->error);
    else if (layer->has_objects && use_of(reader, layer) == USE_TERRAIN)
        tiled_cells_each(layer->node, add_legend_objects, reader, reader->error);
}

static bool read_cave(struct reader *reader, const struct node *cave)
{
    int before = reader->error->count;
    draft_begin_layer(reader->draft);
    for (struct tiled_layer *layer = reader->layers.items; layer < end_of_layers(reader); layer++)
        if (layer->cave == cave && is_a(layer->node, "tilelayer") &&
            !read_tiles(reader, layer, use_of(reader, layer)))
            return false;
    if (tiled_meaning(&reader->parts, 0)->kind != NO_KIND)
        fill_empty_cells(reader->draft, tiled_meaning(&reader->parts, 0)->kind);
    draft_end_cells(reader->draft);
    for (struct tiled_layer *layer = reader->layers.items; layer < end_of_layers(reader); layer++)
        if (layer->cave == cave && reader->error->count == before)
            read_objects(reader, layer);
    draft_end_layer(reader->draft, UNKNOWN_ISLANDS);
    return reader->error->count == before;
}

/* Tells the draft what it needs to know of the caves before any is read. */
static void describe_caves(struct reader *reader)
{
    struct draft *draft = reader->draft;
    draft->layer_count = (int)reader->caves.count;
    for (int i = 0; i < MIN(draft->layer_count, MAX_LAYERS); i++) {
        draft->sources[i] = i;
        if (reader->caves.items[i] != reader->map)
            tiled_read_settings(reader->caves.items[i], i, draft);
    }
    for (struct tiled_layer *layer = reader->layers.items; layer < end_of_layers(reader); layer++) {
        if (layer->cave && layer->open.first.col != INT_MAX &&
            use_of(reader, layer) != USE_NO_TERRAIN) {
            box_grow(&draft->open, layer->open.first);
            box_grow(&draft->open, layer->open.last);
        }
    }
    uint8_t empty = tiled_meaning(&reader->parts, 0)->kind;
    if (empty != NO_KIND && empty != TILE_WALL)
        draft->open = draft->cells;
}

static bool read_caves(struct reader *reader)
{
    describe_caves(reader);
    if (!draft_begin(reader->draft, reader->map->location, reader->error))
        return false;
    for (size_t i = 0; i < reader->caves.count; i++)
        if (!read_cave(reader, reader->caves.items[i]))
            return false;
    for (struct tiled_layer *layer = reader->layers.items; layer < end_of_layers(reader); layer++)
        if (!layer->cave && !is_a(layer->node, "imagelayer"))
            note_layer(reader, layer, "is not used, as it is not in a group with terrain");
    return true;
}

bool tiled_map_read(const struct node *map, const char *path, struct draft *draft,
                    struct error *error)
{
    struct reader reader = {map, draft, .error = error};
    tiled_read_settings(map, ALL_LAYERS, draft);
    draft_read_vocabulary(draft);
    bool ok = read_grid(&reader, map) && tiled_parts_read(&reader.parts, map, path, draft, error) &&
              find_caves(&reader, map) && read_caves(&reader);

    /* A file that is missing may be the cause of a mistake, or only hold decorations. */
    const struct error *unread = &reader.parts.unread;
    if (unread->count && !error->cancelled)
        error_add(ok ? draft->notes : error, NO_LOCATION, "%.*s", (int)strcspn(unread->text, "\n"),
                  unread->text);
    tiled_parts_free(&reader.parts);
    free(reader.layers.items);
    free(reader.caves.items);
    return ok;
}
