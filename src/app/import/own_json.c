/* Reads hexcave's own json export. */
#include <string.h>

#include "formats/preset.h"
#include "import/readers.h"

struct reader {
    struct raw_map *raw;
    struct raw_layer *layer;
    struct error *error;

    /* These are for the list whose items are being visited. */
    const char *glyphs;
    uint8_t numbers[UINT8_MAX + 1]; /* each glyph's index plus 1 */
    uint8_t *cells;
    int row;
    enum object_type type;
    unsigned locks_seen;
};

static void read_items(struct reader *reader, const struct node *list, data_visitor *visit)
{
    data_each(list, visit, reader, reader->raw->progress, reader->error);
}

static void read_glyphs(void *context, const struct node *row)
{
    struct reader *reader = context;
    const uint8_t *text = (const uint8_t *)row->text;
    int col = 0, width = reader->raw->width;
    uint8_t *cells = reader->cells + (size_t)reader->row * (size_t)width;
    for (; col < width && reader->numbers[text[col]]; col++)
        cells[col] = reader->numbers[text[col]] - 1;
    if (col < width && text[col])
        node_fail(row, reader->error, "[%d, %d] is not one of %s", col, reader->row,
                  reader->glyphs);
    else if (col < width || text[col])
        node_fail(row, reader->error, "row %d has %zu characters, but `width` is %d", reader->row,
                  strlen(row->text), width);
    reader->row++;
}

static void read_heights(void *context, const struct node *row)
{
    struct reader *reader = context;
    size_t width = (size_t)reader->raw->width;
    const uint32_t *heights = data_numbers(row, width, UINT8_MAX, reader->error);
    uint8_t *cells = reader->cells + (size_t)reader->row++ * width;
    for (size_t col = 0; heights && col < width; col++)
        cells[col] = (uint8_t)heights[col];
}

/* Reads a row for each row of tiles into `cells`: each glyph's index, or without glyphs numbers. */
static void read_rows(struct reader *reader, const struct node *rows, const char *glyphs,
                      uint8_t *cells)
{
    memset(reader->numbers, 0, sizeof reader->numbers);
    for (uint8_t i = 0; glyphs && glyphs[i]; i++)
        reader->numbers[(uint8_t)glyphs[i]] = i + 1;
    reader->glyphs = glyphs;
    reader->cells = cells;
    reader->row = 0;
    if (rows && (rows->kind != NODE_LIST || rows->count != reader->raw->height))
        node_fail(rows, reader->error, "expected %d rows, as `height` says", reader->raw->height);
    else
        read_items(reader, rows, glyphs ? read_glyphs : read_heights);
}

static void read_cells(struct reader *reader, const struct node *node)
{
    char glyphs[MAX_KINDS + 1], initials[MAX_BIOMES + 1];
    catalogue_glyphs(reader->raw->catalogue, glyphs);
    catalogue_initials(reader->raw->catalogue, initials);
    read_rows(reader, node_need(node, "tiles", reader->error), glyphs, reader->layer->kinds);
    read_rows(reader, node_find(node, "biomes"), initials, reader->layer->biomes);
    read_rows(reader, node_find(node, "heights"), NULL, reader->layer->heights);
    reader->glyphs = NULL;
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

static void read_named(void *context, const struct node *item)
{
    const struct reader *reader = context;
    add_object(reader, node_need(item, "at", reader->error), reader->type, data_text(item, "name"),
               0);
}

/* A lock with several keys is listed once for each, with the same doors. */
static void read_lock(void *context, const struct node *item)
{
    static const char *const letters[MAX_LOCKS + 1] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    struct reader *reader = context;
    int lock = 0;
    node_choice(node_need(item, "letter", reader->error), letters, &lock, reader->error);
    add_object(reader, node_find(item, "key"), OBJECT_KEY, "", lock);
    const struct node *doors = reader->locks_seen >> lock & 1 ? NULL : data_list(item, "doors");
    NODE_EACH(doors, at)
        add_object(reader, at, OBJECT_LOCK, "", lock);
    reader->locks_seen |= 1U << lock;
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
    bool treasure = strcmp(data_text(node, "goal"), "treasure") == 0;
    add_object(reader, node_find(node, "start"), OBJECT_START, "", 0);
    add_object(reader, node_find(node, "exit"), treasure ? OBJECT_TREASURE : OBJECT_EXIT, "", 0);
    reader->locks_seen = 0;
    read_items(reader, node_find(node, "locks"), read_lock);
    reader->type = OBJECT_THING;
    read_items(reader, node_find(node, "things"), read_named);
    reader->type = OBJECT_VAULT;
    read_items(reader, node_find(node, "vaults"), read_named);
    node_number(node_find(node_find(node, "metrics"), "islands"), 0, GRID_MAX_TILES,
                &reader->layer->islands, error);
}

bool own_json_read(const struct node *root, struct raw_map *raw, struct error *error)
{
    const struct node *format = node_find(root, "format");
    if (strcmp(format->text, "hexcave/1") != 0)
        return node_fail(format, error, "this hexcave reads hexcave/1, not \"%.40s\"",
                         format->text);
    int before = error->count, shape = SHAPE_POINTY;
    node_choice(node_need(root, "shape", error), shape_names, &shape, error);
    node_number(node_need(root, "width", error), 1, GRID_MAX_SIDE, &raw->width, error);
    node_number(node_need(root, "height", error), 1, GRID_MAX_SIDE, &raw->height, error);
    raw->shape = (enum shape)shape;

    const struct node *settings = node_find(root, "settings"), *layers = data_list(root, "layers");
    if (settings && !preset_read(settings, &raw->settings, raw->notes))
        error_add(raw->notes, settings->location, "the settings are left out");
    if (!layers || !layers->first)
        node_fail(root, error, "expected `layers`, with at least one layer");
    struct reader reader = {raw, .error = error};
    NODE_EACH(layers, node)
        if (error->count == before &&
            progress_report(raw->progress, "loading the layers", (int64_t)raw->layers.count,
                            layers->count, error))
            read_layer(&reader, node);
    return error->count == before;
}
