#include "import/own_json.h"

#include <string.h>

#include "formats/preset.h"
#include "tiles/row_text.h"

struct reader {
    const struct json_document *document;
    struct raw_map *raw;
    struct raw_layer *layer;
    struct error *error;
};

/* Reads rows of text into `cells`, as the index of each glyph. */
static void read_rows(const struct reader *reader, const struct node *node, const char *glyphs,
                      uint8_t *cells)
{
    const struct raw_map *raw = reader->raw;
    uint8_t numbers[UINT8_MAX + 1] = {0}; /* a glyph's index plus 1 */
    for (uint8_t i = 0; glyphs[i]; i++)
        numbers[(uint8_t)glyphs[i]] = i + 1;
    if (node && (node->kind != NODE_LIST || node->count != raw->height)) {
        node_fail(node, reader->error, "expected %d rows, as `height` says", raw->height);
        return;
    }
    int number = 0;
    NODE_EACH(node, row) {
        const uint8_t *text = (const uint8_t *)row->text;
        int col = 0;
        for (; col < raw->width && numbers[text[col]]; col++)
            *cells++ = numbers[text[col]] - 1;
        if (col < raw->width && text[col]) {
            node_fail(row, reader->error, "[%d, %d] is not one of %s", col, number, glyphs);
            return;
        }
        if (col < raw->width || text[col]) {
            node_fail(row, reader->error, "row %d has %zu characters, but `width` is %d", number,
                      strlen(row->text), raw->width);
            return;
        }
        number++;
    }
}

static void read_heights(const struct reader *reader, const struct node *node)
{
    int before = reader->error->count;
    struct json_array array = json_array_at(reader->document, node, reader->error);
    if (!node || reader->error->count > before)
        return;
    uint8_t *cell = reader->layer->heights;
    for (int row = 0; row < reader->raw->height; row++) {
        uint32_t heights[GRID_MAX_SIDE];
        if (!json_array_numbers(&array, true, heights, reader->raw->width, UINT8_MAX,
                                reader->error))
            return;
        for (int col = 0; col < reader->raw->width; col++)
            *cell++ = (uint8_t)heights[col];
    }
    json_array_finish(&array, reader->error);
}

static void read_cells(const struct reader *reader, const struct node *node)
{
    char glyphs[TILE_KINDS + 1];
    row_text_tile_glyphs(glyphs);
    read_rows(reader, node_need(node, "tiles", reader->error), glyphs, reader->layer->kinds);
    read_rows(reader, node_find(node, "biomes"), BIOME_INITIALS, reader->layer->biomes);
    read_heights(reader, node_find(node, "heights"));
}

static bool read_tile(const struct node *node, struct tile *tile, struct error *error)
{
    if (node && (node->kind != NODE_LIST || node->count != 2))
        return node_fail(node, error, "expected a tile, as in [3, 4]");
    return node && node_number(node->first, 0, INT16_MAX, &tile->col, error) &&
           node_number(node->first->next, 0, INT16_MAX, &tile->row, error);
}

/* Adds an object at the tile that a node gives, if there is one. An empty name means the type's. */
static void add_object(const struct reader *reader, const struct node *at, enum object_type type,
                       const char *name, int lock)
{
    struct raw_object object = {type, .lock = lock};
    if (!read_tile(at, &object.at, reader->error))
        return;
    object.location = at->location;
    raw_map_add_object(reader->raw, object, *name ? name : object_type_names[type], reader->error);
}

static void read_named(const struct reader *reader, const struct node *node, enum object_type type)
{
    struct json_array array = json_array_at(reader->document, node, reader->error);
    for (struct json_document item = {0};
         json_array_next(&array, &item, reader->raw->progress, reader->error);)
        add_object(reader, node_need(item.tree.root, "at", reader->error), type,
                   json_text(item.tree.root, "name"), 0);
}

/* A lock with several keys is listed once for each, with the same doors. */
static void read_locks(const struct reader *reader, const struct node *node)
{
    static const char *const letters[MAX_LOCKS + 1] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    unsigned seen = 0;
    struct json_array array = json_array_at(reader->document, node, reader->error);
    for (struct json_document item = {0};
         json_array_next(&array, &item, reader->raw->progress, reader->error);) {
        int lock = 0;
        node_choice(node_need(item.tree.root, "letter", reader->error), letters, &lock,
                    reader->error);
        add_object(reader, node_find(item.tree.root, "key"), OBJECT_KEY, "", lock);
        const struct node *doors = seen >> lock & 1 ? NULL : json_list(item.tree.root, "doors");
        NODE_EACH(doors, at)
            add_object(reader, at, OBJECT_LOCK, "", lock);
        seen |= 1U << lock;
    }
}

static void read_layer(struct reader *reader, const struct node *node)
{
    struct error *error = reader->error;
    int number = (int)reader->raw->layers.count + 1;
    node_number(node_find(node, "layer"), 1, MAX_LAYERS, &number, error);
    reader->layer = raw_map_add_layer(reader->raw, number - 1, node->location, error);
    if (!reader->layer)
        return;
    read_cells(reader, node);
    bool treasure = strcmp(json_text(node, "goal"), "treasure") == 0;
    add_object(reader, node_find(node, "start"), OBJECT_START, "", 0);
    add_object(reader, node_find(node, "exit"), treasure ? OBJECT_TREASURE : OBJECT_EXIT, "", 0);
    read_locks(reader, node_find(node, "locks"));
    read_named(reader, node_find(node, "things"), OBJECT_THING);
    read_named(reader, node_find(node, "vaults"), OBJECT_VAULT);
    node_number(node_find(node_find(node, "metrics"), "islands"), 0, GRID_MAX_TILES,
                &reader->layer->islands, error);
}

bool own_json_read(const struct json_document *document, struct raw_map *raw, struct error *error)
{
    const struct node *root = document->tree.root, *format = node_find(root, "format");
    if (strcmp(format->text, "hexcave/1") != 0)
        return node_fail(format, error, "this hexcave reads hexcave/1, not \"%.40s\"",
                         format->text);
    int before = error->count, shape = SHAPE_POINTY;
    node_choice(node_need(root, "shape", error), shape_names, &shape, error);
    node_number(node_need(root, "width", error), 1, GRID_MAX_SIDE, &raw->width, error);
    node_number(node_need(root, "height", error), 1, GRID_MAX_SIDE, &raw->height, error);
    raw->shape = (enum shape)shape;

    const struct node *settings = node_find(root, "settings"), *layers = json_list(root, "layers");
    if (settings && !preset_read(settings, &raw->settings, raw->notes))
        error_add(raw->notes, settings->location, "the settings are left out");
    if (!layers || !layers->first)
        node_fail(root, error, "expected `layers`, with at least one layer");
    struct reader reader = {document, raw, .error = error};
    NODE_EACH(layers, node)
        if (error->count == before &&
            progress_report(raw->progress, "loading the layers", (int64_t)raw->layers.count,
                            layers->count, error))
            read_layer(&reader, node);
    return error->count == before;
}
