#include "import/own_json.h"

#include <string.h>

#include "formats/preset.h"

struct reader {
    const struct json_document *document;
    struct draft *draft;
    struct draft_layer *layer;
    struct error *error;
};

/* Reads rows of text into `cells`, as the index of each glyph. */
static void read_rows(const struct reader *reader, const struct node *node, const char *glyphs,
                      uint8_t *cells)
{
    const struct draft *draft = reader->draft;
    uint8_t numbers[UINT8_MAX + 1] = {0}; /* a glyph's index plus 1 */
    for (uint8_t i = 0; glyphs[i]; i++)
        numbers[(uint8_t)glyphs[i]] = i + 1;
    if (node && (node->kind != NODE_LIST || node->count != draft->height)) {
        node_fail(node, reader->error, "expected %d rows, as `height` says", draft->height);
        return;
    }
    int number = 0;
    NODE_EACH(node, row) {
        const uint8_t *text = (const uint8_t *)row->text;
        int col = 0;
        for (; col < draft->width && numbers[text[col]]; col++)
            *cells++ = numbers[text[col]] - 1;
        if (col < draft->width && text[col])
            node_fail(row, reader->error, "[%d, %d] is not one of %s", col, number, glyphs);
        else if (col < draft->width || text[col])
            node_fail(row, reader->error, "row %d has %zu characters, but `width` is %d", number,
                      strlen(row->text), draft->width);
        if (col < draft->width || text[col])
            return;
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
    for (int row = 0; row < reader->draft->height; row++) {
        uint32_t heights[GRID_MAX_SIDE];
        if (!json_array_numbers(&array, true, heights, reader->draft->width, UINT8_MAX,
                                reader->error))
            return;
        for (int col = 0; col < reader->draft->width; col++)
            *cell++ = (uint8_t)heights[col];
    }
    json_array_finish(&array, reader->error);
}

static void read_cells(const struct reader *reader, const struct node *node)
{
    char glyphs[TILE_KINDS + 1] = "", initials[BIOMES + 1] = "";
    for (enum tile_kind kind = 0; kind < TILE_KINDS; kind++)
        glyphs[kind] = tile_kinds[kind].glyph;
    for (int biome = 0; biome < BIOMES; biome++)
        initials[biome] = biome_names[biome][0];
    read_rows(reader, node_need(node, "tiles", reader->error), glyphs, reader->layer->kinds);
    read_rows(reader, node_find(node, "biomes"), initials, reader->layer->biomes);
    read_heights(reader, node_find(node, "heights"));
}

static bool read_tile(const struct node *node, struct tile *tile, struct error *error)
{
    if (node && (node->kind != NODE_LIST || node->count != 2))
        return node_fail(node, error, "expected a tile, as in [3, 4]");
    return node && node_number(node->first, 0, INT16_MAX, &tile->col, error) &&
           node_number(node->first->next, 0, INT16_MAX, &tile->row, error);
}

/* Adds an object at the tile that a node gives. A name that is empty stands for the type's. */
static void add_object(const struct reader *reader, const struct node *at, enum object_type type,
                       const char *name, int lock)
{
    struct draft_object object = {type, .lock = lock};
    if (!read_tile(at, &object.at, reader->error))
        return;
    object.location = at->location;
    draft_add_object(reader->layer, object, *name ? name : object_type_names[type]);
}

static void read_named(const struct reader *reader, const struct node *node, enum object_type type)
{
    struct json_array array = json_array_at(reader->document, node, reader->error);
    for (struct json_document item = {0}; json_array_next(&array, &item, reader->error);)
        add_object(reader, node_need(item.tree.root, "at", reader->error), type,
                   json_text(item.tree.root, "name"), 0);
}

/* A lock with several keys is listed once for each, so its first door tells which lock it is. */
static void read_locks(const struct reader *reader, const struct node *node)
{
    struct tile first_doors[MAX_LOCKS];
    int count = 0;
    struct json_array array = json_array_at(reader->document, node, reader->error);
    for (struct json_document item = {0}; json_array_next(&array, &item, reader->error);) {
        const struct node *doors = json_list(item.tree.root, "doors");
        struct tile door = NO_TILE;
        read_tile(doors ? doors->first : NULL, &door, reader->error);
        int lock = 0;
        while (lock < count && !(tile_exists(door) && tile_same(first_doors[lock], door)))
            lock++;
        if (lock == MAX_LOCKS) {
            node_fail(node, reader->error, "there are more than the limit of %d", MAX_LOCKS);
            continue;
        }
        add_object(reader, node_find(item.tree.root, "key"), OBJECT_KEY, "", lock);
        if (lock < count)
            continue;
        first_doors[count++] = door;
        NODE_EACH(doors, at)
            add_object(reader, at, OBJECT_LOCK, "", lock);
    }
}

static void read_layer(struct reader *reader, const struct node *node)
{
    struct error *error = reader->error;
    int number = (int)reader->draft->layers.count + 1;
    node_number(node_find(node, "layer"), 1, MAX_LAYERS, &number, error);
    reader->layer = draft_add_layer(reader->draft, number - 1, node->location, error);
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

bool own_json_read(const struct json_document *document, struct draft *draft, struct error *error)
{
    const struct node *root = document->tree.root, *format = node_find(root, "format");
    if (strcmp(format->text, "hexcave/1") != 0)
        return node_fail(format, error, "this hexcave reads hexcave/1, not \"%.40s\"",
                         format->text);
    int before = error->count, shape = SHAPE_POINTY;
    node_choice(node_need(root, "shape", error), shape_names, &shape, error);
    node_number(node_need(root, "width", error), 1, GRID_MAX_SIDE, &draft->width, error);
    node_number(node_need(root, "height", error), 1, GRID_MAX_SIDE, &draft->height, error);
    draft->shape = (enum shape)shape;
    draft->letters_free = true;

    const struct node *settings = node_find(root, "settings"), *layers = json_list(root, "layers");
    if (settings && !preset_read(settings, &draft->settings, draft->notes))
        error_add(draft->notes, settings->location, "the settings are left out");
    if (!layers || !layers->first)
        node_fail(root, error, "expected `layers`, with at least one layer");
    struct reader reader = {document, draft, .error = error};
    NODE_EACH(layers, node)
        if (error->count == before)
            read_layer(&reader, node);
    return error->count == before;
}
