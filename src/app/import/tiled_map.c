/*
 * Tiled's layers are told apart by what they hold, since people rename and reorder them. "Terrain"
 * is a tile that has a kind, and a group with a layer of terrain is one layer of the cave.
 */
#include "import/tiled_map.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "import/tiled_cells.h"
#include "import/tiled_objects.h"
#include "import/tiled_properties.h"
#include "import/tiled_tilesets.h"

/* One of Tiled's layers that is not a group. */
struct sheet {
    const struct node *node;
    const struct node *parent;        /* its group, or the map */
    const struct node *cave;          /* the group or map that it is used for, or NULL */
    bool hidden;                      /* within that */
    struct pixels offset;             /* within that */
    int64_t terrain, heights, others; /* how many of its cells have each sort of tile */
};

struct reader {
    const struct json_document *document;
    struct draft *draft;
    struct error *error;
    struct tiled_tilesets tilesets;
    struct tiled_geometry geometry;
    LIST_OF(struct sheet) sheets; /* from the bottom up */
    LIST_OF(const struct node *) caves;
    struct tile low, high; /* the corners of all the terrain and of the map's own size */

    /* These are for the sheet whose cells are being visited. */
    struct sheet *sheet;
    bool uses_terrain, has_gap;
    struct tile gap; /* the first cell where it has another sort of tile in place of terrain */
};

static bool is_a(const struct node *layer, const char *type)
{
    return strcmp(json_text(layer, "type"), type) == 0;
}

static bool read_grid(struct reader *reader, const struct node *map)
{
    static const char *const orientations[] = {"orthogonal", "hexagonal", NULL};
    struct error *error = reader->error;
    struct draft *draft = reader->draft;
    int before = error->count, hexagonal = 0, axis = 0, even = 0, side = 0, across = 1, down = 1;
    node_choice(node_need(map, "orientation", error), orientations, &hexagonal, error);
    node_number(node_need(map, "width", error), 1, GRID_MAX_SIDE, &draft->width, error);
    node_number(node_need(map, "height", error), 1, GRID_MAX_SIDE, &draft->height, error);
    node_number(node_need(map, "tilewidth", error), 2, INT16_MAX, &across, error);
    node_number(node_need(map, "tileheight", error), 2, INT16_MAX, &down, error);
    if (hexagonal) {
        node_choice(node_need(map, "staggeraxis", error), (const char *const[]){"x", "y", NULL},
                    &axis, error);
        node_choice(node_need(map, "staggerindex", error),
                    (const char *const[]){"odd", "even", NULL}, &even, error);
        node_number(node_need(map, "hexsidelength", error), 0, INT16_MAX, &side, error);
    }
    draft->shape = !hexagonal ? SHAPE_SQUARE : axis ? SHAPE_POINTY : SHAPE_FLAT;
    draft->other_stagger = hexagonal && even == axis;
    reader->geometry = (struct tiled_geometry){
        {across, down},
        {draft->shape == SHAPE_FLAT ? (across + side) / 2.0 : across,
         draft->shape == SHAPE_POINTY ? (down + side) / 2.0 : down},
    };
    reader->high = (struct tile){draft->width - 1, draft->height - 1};
    return error->count == before;
}

/* Finding the layers of the cave */

static void count_cells(void *context, struct tile first, const uint32_t *ids, int count)
{
    struct reader *reader = context;
    struct sheet *sheet = reader->sheet;
    for (struct tile tile = first; tile.col < first.col + count; tile.col++, ids++) {
        struct tile_meaning meaning = tiled_meaning(&reader->tilesets, *ids);
        sheet->terrain += meaning.has_kind;
        sheet->heights += !meaning.has_kind && meaning.has_height;
        sheet->others += *ids && !meaning.has_kind && !meaning.has_height;
        if (!meaning.has_kind)
            continue;
        reader->low = (struct tile){MIN(reader->low.col, tile.col), MIN(reader->low.row, tile.row)};
        reader->high =
            (struct tile){MAX(reader->high.col, tile.col), MAX(reader->high.row, tile.row)};
    }
}

static void apply_view(struct sheet *sheet, const struct node *layer)
{
    sheet->hidden |= strcmp(json_text(layer, "visible"), "false") == 0;
    sheet->offset.x += json_real(layer, "offsetx");
    sheet->offset.y += json_real(layer, "offsety");
}

static bool is_cave(const struct reader *reader, const struct node *group, size_t first_sheet)
{
    for (size_t i = first_sheet; i < reader->sheets.count; i++)
        if (reader->sheets.items[i].parent == group && reader->sheets.items[i].terrain)
            return true;
    return false;
}

/* Gives a cave the sheets from `first` on that have none yet. */
static void claim_sheets(struct reader *reader, const struct node *cave, size_t first)
{
    for (size_t i = first; i < reader->sheets.count; i++)
        if (!reader->sheets.items[i].cave)
            reader->sheets.items[i].cave = cave;
}

/* Lists the sheets of a group. Any group inside a cave is a part of that cave. */
static bool list_sheets(struct reader *reader, const struct node *group, bool is_map)
{
    size_t first = reader->sheets.count, first_cave = reader->caves.count;
    const struct node *layers = json_list(group, "layers");
    NODE_EACH(layers, node) {
        if (is_a(node, "group")) {
            if (!list_sheets(reader, node, false))
                return false;
            continue;
        }
        LIST_ADD(reader->sheets, (struct sheet){node, .parent = group});
        reader->sheet = &reader->sheets.items[reader->sheets.count - 1];
        apply_view(reader->sheet, node);
        if (is_a(node, "tilelayer") &&
            !tiled_cells_each(reader->document, node, count_cells, reader, reader->error))
            return false;
    }
    bool cave = is_cave(reader, group, first) && (!is_map || reader->caves.count == 0);
    for (size_t i = first; i < reader->sheets.count; i++) {
        struct sheet *sheet = &reader->sheets.items[i];
        if (cave && sheet->cave)
            apply_view(sheet, sheet->cave);
        if (cave)
            sheet->cave = group;
        else if (!sheet->cave)
            apply_view(sheet, group);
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

/* If every group has a number those decide the order, and otherwise Tiled's own order does. */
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
    struct draft *draft = reader->draft;
    if (!list_sheets(reader, map, true))
        return false;
    if (!reader->caves.count)
        return error_add(
            reader->error, map->location,
            "no layer has hexcave's tiles, or any whose property `kind` is wall, floor "
            "or another kind of tile");
    if (reader->caves.count == 1)
        claim_sheets(reader, reader->caves.items[0], 0);
    sort_caves(reader);
    draft->first = reader->low;
    draft->width = reader->high.col - reader->low.col + 1;
    draft->height = reader->high.row - reader->low.row + 1;
    return MAX(draft->width, draft->height) <= GRID_MAX_SIDE ||
           error_add(reader->error, map->location,
                     "the tiles span %dx%d, which is past the limit of %d on a side", draft->width,
                     draft->height, GRID_MAX_SIDE);
}

/* Reading one layer of the cave */

static void paint_cells(void *context, struct tile first, const uint32_t *ids, int count)
{
    struct reader *reader = context;
    const struct draft *draft = reader->draft;
    const struct draft_layer *layer = &draft->layers.items[draft->layers.count - 1];
    for (struct tile tile = first; tile.col < first.col + count; tile.col++, ids++) {
        if (!*ids || !draft_contains(draft, tile))
            continue;
        struct tile_meaning meaning = tiled_meaning(&reader->tilesets, *ids);
        size_t index = draft_index(draft, tile);
        if (meaning.has_kind && !reader->uses_terrain)
            continue;
        if (meaning.has_kind)
            layer->kinds[index] = meaning.kind;
        if (meaning.has_biome)
            layer->biomes[index] = meaning.biome;
        if (meaning.has_height)
            layer->heights[index] = meaning.height;
        if (layer->kinds[index] == NO_KIND && !reader->has_gap) {
            reader->has_gap = true;
            reader->gap = tile;
        }
    }
}

static void note_sheet(const struct reader *reader, const struct sheet *sheet, const char *remark)
{
    error_add(reader->draft->notes, sheet->node->location, "the layer \"%.60s\" %s",
              json_text(sheet->node, "name"), remark);
}

static bool read_tiles(struct reader *reader, const struct sheet *sheet, bool uses_terrain)
{
    reader->uses_terrain = uses_terrain;
    reader->has_gap = false;
    if (!tiled_cells_each(reader->document, sheet->node, paint_cells, reader, reader->error))
        return false;
    if (reader->has_gap && uses_terrain && sheet->terrain > sheet->heights)
        return error_add(reader->error, sheet->node->location,
                         "the tile at [%d, %d] of \"%.60s\" is of no kind; give it the property "
                         "`kind`, such as floor, or move it to a layer of its own",
                         reader->gap.col, reader->gap.row, json_text(sheet->node, "name"));
    if (sheet->terrain && !uses_terrain)
        note_sheet(reader, sheet, "is hidden, so its terrain is not used");
    else if (sheet->terrain && (sheet->offset.x != 0 || sheet->offset.y != 0))
        note_sheet(reader, sheet, "has an offset, which is not used");
    else if (sheet->others)
        note_sheet(reader, sheet, "has tiles of no kind, which are not used");
    return true;
}

/* The exported terrain counts even while it is hidden, but a hidden copy or sketch does not. */
static bool shows_terrain(const struct sheet *sheet)
{
    return sheet->terrain && (!sheet->hidden || !strcmp(json_text(sheet->node, "name"), "terrain"));
}

static bool read_cave(struct reader *reader, const struct node *cave)
{
    struct draft *draft = reader->draft;
    int before = reader->error->count, index = (int)draft->layers.count;
    if (!draft_add_layer(draft, index, cave->location, reader->error))
        return false;
    if (cave != reader->document->tree.root)
        tiled_read_settings(cave, index, draft);

    const struct sheet *first = reader->sheets.items, *end = first + reader->sheets.count;
    bool all_hidden = true;
    for (const struct sheet *sheet = first; sheet < end; sheet++)
        all_hidden = all_hidden && !(sheet->cave == cave && shows_terrain(sheet));
    for (const struct sheet *sheet = first; sheet < end; sheet++) {
        if (sheet->cave != cave)
            continue;
        if (is_a(sheet->node, "objectgroup"))
            tiled_objects_read(reader->document, sheet->node, &reader->geometry, sheet->offset,
                               draft, reader->error);
        else if (is_a(sheet->node, "tilelayer"))
            read_tiles(reader, sheet, all_hidden || shows_terrain(sheet));
    }
    return reader->error->count == before;
}

static bool read_caves(struct reader *reader)
{
    for (size_t i = 0; i < reader->caves.count; i++)
        if (!read_cave(reader, reader->caves.items[i]))
            return false;
    for (size_t i = 0; i < reader->sheets.count; i++)
        if (!reader->sheets.items[i].cave && !is_a(reader->sheets.items[i].node, "imagelayer"))
            note_sheet(reader, &reader->sheets.items[i],
                       "is not used, as it is not in a group with terrain");
    return true;
}

bool tiled_map_read(const struct json_document *document, const char *path, struct draft *draft,
                    struct error *error)
{
    const struct node *map = document->tree.root;
    struct reader reader = {document, draft, .error = error};
    tiled_read_settings(map, ALL_LAYERS, draft);
    bool ok = read_grid(&reader, map) && tiled_tilesets_read(&reader.tilesets, map, path, error) &&
              find_caves(&reader, map) && read_caves(&reader);

    /* A tileset that is missing may be the cause of a mistake, or only hold decorations. */
    if (reader.tilesets.unread.count)
        error_add(ok ? draft->notes : error, NO_LOCATION, "%.*s",
                  (int)strcspn(reader.tilesets.unread.text, "\n"), reader.tilesets.unread.text);
    free(reader.tilesets.meanings.items);
    free(reader.sheets.items);
    free(reader.caves.items);
    return ok;
}
