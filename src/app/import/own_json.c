/* Reads hexcave's own json export. */
#include "formats/preset.h"
#include "import/inside.h"

/* What the characters of some rows stand for. */
struct alphabet {
    char glyphs[MAX_KINDS + 1];     /* the usual ones, for messages */
    uint8_t numbers[UINT8_MAX + 1]; /* each character's kind or biome plus 1, or 0 */
};

struct reader {
    struct draft *draft;
    struct alphabet kinds, biomes;
    struct error *error;

    /* These are for the list whose items are being visited. */
    const struct alphabet *alphabet;
    uint8_t *cells;
    int row;
    unsigned locks_seen;
};

static void read_items(struct reader *reader, const struct node *list, data_visitor *visit)
{
    data_each(list, visit, reader, reader->draft->progress, reader->error);
}

/* Only the first and the last open cell of a row can widen the box around them all. */
static void find_open(void *context, const struct node *row)
{
    struct reader *reader = context;
    const uint8_t *text = (const uint8_t *)row->text, *numbers = reader->kinds.numbers;
    int first = 0, last = (int)strlen(row->text) - 1;
    while (numbers[text[first]] == TILE_WALL + 1)
        first++;
    while (last > first && numbers[text[last]] == TILE_WALL + 1)
        last--;
    if (first <= last) {
        box_grow(&reader->draft->open, (struct tile){first, reader->row});
        box_grow(&reader->draft->open, (struct tile){last, reader->row});
    }
    reader->row++;
}

static uint8_t *next_row(struct reader *reader)
{
    return reader->cells + draft_index(reader->draft, (struct tile){0, reader->row++});
}

static void read_glyphs(void *context, const struct node *row)
{
    struct reader *reader = context;
    const uint8_t *text = (const uint8_t *)row->text, *numbers = reader->alphabet->numbers;
    int col = 0, number = reader->row, width = reader->draft->cells.last.col + 1;
    for (uint8_t *cells = next_row(reader); col < width && numbers[text[col]]; col++)
        cells[col] = numbers[text[col]] - 1;
    if (col < width && text[col])
        node_fail(row, reader->error, "[%d, %d] is not one of %s", col, number,
                  reader->alphabet->glyphs);
    else if (col < width || text[col])
        node_fail(row, reader->error, "row %d has %zu characters, but `width` is %d", number,
                  strlen(row->text), width);
}

static void read_heights(void *context, const struct node *row)
{
    struct reader *reader = context;
    size_t width = (size_t)reader->draft->cells.last.col + 1;
    const uint32_t *heights = data_numbers(row, width, UINT8_MAX, reader->error);
    uint8_t *cells = next_row(reader);
    for (size_t col = 0; heights && col < width; col++)
        cells[col] = (uint8_t)heights[col];
}

/* Visits a list that has an item for each row of tiles. */
static void read_rows(struct reader *reader, const struct node *rows, data_visitor *visit,
                      uint8_t *cells)
{
    reader->cells = cells;
    reader->row = 0;
    int height = reader->draft->cells.last.row + 1;
    if (rows && (rows->kind != NODE_LIST || rows->count != height))
        node_fail(rows, reader->error, "expected %d rows, as `height` says", height);
    else
        read_items(reader, rows, visit);
}

/* The file's own legend decides, since a tool that sorts keys changes the biomes' initials. */
static void read_alphabet(struct alphabet *alphabet, const struct catalogue *catalogue,
                          const struct node *legend, bool of_kinds)
{
    (of_kinds ? catalogue_glyphs : catalogue_initials)(catalogue, alphabet->glyphs);
    for (uint8_t i = 0; alphabet->glyphs[i]; i++)
        alphabet->numbers[(uint8_t)alphabet->glyphs[i]] = i + 1;
    NODE_EACH(legend, entry) {
        int number = of_kinds ? (int)catalogue_kind_by_name(catalogue, entry->text)
                              : (int)catalogue_biome_by_name(catalogue, entry->text);
        if (strlen(entry->key) == 1 && number != (of_kinds ? (int)NO_KIND : (int)NO_BIOME))
            alphabet->numbers[(uint8_t)*entry->key] = (uint8_t)(number + 1);
    }
}

static bool read_tile(const struct node *node, struct tile *tile, struct error *error)
{
    if (node && (node->kind != NODE_LIST || node->count != 2))
        return node_fail(node, error, "expected a tile, as in [3, 4]");
    return node && node_number(node->first, 0, INT16_MAX, &tile->col, error) &&
           node_number(node->first->next, 0, INT16_MAX, &tile->row, error);
}

/* Adds an object at the tile that a node gives, if there is one. An empty name means the type's. */
static void add_object(const struct reader *reader, const struct node *at,
                       struct draft_object object)
{
    if (!read_tile(at, &object.at, reader->error))
        return;
    object.location = at->location;
    object.name = object.name && *object.name ? object.name : object_type_names[object.type];
    draft_add_object(reader->draft, &object);
}

static void read_thing(void *context, const struct node *item)
{
    const struct reader *reader = context;
    SCOPED_MEMORY char *data =
        node_find(item, "data") ? node_format(node_find(item, "data")) : NULL;
    struct draft_object thing = {OBJECT_THING, data_text(item, "name"), .data = data};
    node_number(node_find(item, "group"), 0, GRID_MAX_TILES, &thing.group, reader->error);
    add_object(reader, node_need(item, "at", reader->error), thing);
}

static void read_vault(void *context, const struct node *item)
{
    const struct reader *reader = context;
    struct draft_object vault = {OBJECT_VAULT, .name = data_text(item, "name")};
    node_number(node_find(item, "turn"), 0, MOST_SIDES - 1, &vault.turn, reader->error);
    const struct node *tiles = data_list(item, "tiles");
    struct tile tile = NO_TILE;
    NODE_EACH(tiles, node)
        if (read_tile(node, &tile, reader->error))
            LIST_ADD(vault.spans,
                     (struct tile_span){(int16_t)tile.row, (int16_t)tile.col, (int16_t)tile.col});
    add_object(reader, node_need(item, "at", reader->error), vault);
    free(vault.spans.items);
}

/* A lock with several keys is listed once for each, with the same doors. */
static void read_lock(void *context, const struct node *item)
{
    static const char *const letters[MAX_LOCKS + 1] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    struct reader *reader = context;
    int lock = 0;
    node_choice(node_need(item, "letter", reader->error), letters, &lock, reader->error);
    add_object(reader, node_find(item, "key"), (struct draft_object){OBJECT_KEY, .lock = lock});
    const struct node *doors = reader->locks_seen >> lock & 1 ? NULL : data_list(item, "doors");
    NODE_EACH(doors, at)
        add_object(reader, at, (struct draft_object){OBJECT_LOCK, .lock = lock});
    reader->locks_seen |= 1U << lock;
}

static void read_layer(struct reader *reader, const struct node *node)
{
    const struct draft *draft = reader->draft;
    draft_begin_layer(reader->draft);
    reader->alphabet = &reader->kinds;
    read_rows(reader, node_find(node, "tiles"), read_glyphs, draft->kinds);
    reader->alphabet = &reader->biomes;
    read_rows(reader, node_find(node, "biomes"), read_glyphs, draft->biomes);
    read_rows(reader, node_find(node, "heights"), read_heights, draft->heights);
    if (!draft_holds(draft))
        return;
    draft_end_cells(reader->draft);
    bool treasure = strcmp(data_text(node, "goal"), "treasure") == 0;
    add_object(reader, node_find(node, "start"), (struct draft_object){.type = OBJECT_START});
    add_object(reader, node_find(node, "exit"),
               (struct draft_object){.type = treasure ? OBJECT_TREASURE : OBJECT_EXIT});
    reader->locks_seen = 0;
    read_items(reader, node_find(node, "locks"), read_lock);
    read_items(reader, node_find(node, "things"), read_thing);
    read_items(reader, node_find(node, "vaults"), read_vault);
    const struct node *counted = node_find(node_find(node, "metrics"), "islands");
    int islands = UNKNOWN_ISLANDS;
    node_number(counted, 0, GRID_MAX_TILES, &islands, reader->error);
    draft_end_layer(reader->draft, islands);
}

/* Tells the draft what it needs to know of the layers before any is read. */
static void describe_layers(struct reader *reader, const struct node *layers)
{
    struct draft *draft = reader->draft;
    draft->layer_count = layers->count;
    const struct node *layer = layers->first;
    for (int i = 0; layer && i < MAX_LAYERS; i++, layer = layer->next) {
        int number = i + 1;
        node_number(node_find(layer, "layer"), 1, MAX_LAYERS, &number, reader->error);
        draft->sources[i] = number - 1;
        read_rows(reader, node_need(layer, "tiles", reader->error), find_open, NULL);
    }
}

bool own_json_read(const struct node *root, struct draft *draft)
{
    struct error *error = draft->error;
    const struct node *format = node_find(root, "format");
    if (strcmp(format->text, "hexcave/1") != 0)
        return node_fail(format, error, "this hexcave reads hexcave/1, not \"%.40s\"",
                         format->text);
    struct reader reader = {draft, .error = error};
    int shape = SHAPE_POINTY;
    node_choice(node_need(root, "shape", error), shape_names, &shape, error);
    draft_read_size(draft, root);
    draft->shape = (enum shape)shape;

    const struct node *settings = node_find(root, "settings"), *layers = data_list(root, "layers");
    if (settings && !preset_read(settings, &draft->settings, draft->notes))
        error_add(draft->notes, settings->location, "the settings are left out");
    draft_read_vocabulary(draft);
    read_alphabet(&reader.kinds, draft->catalogue, node_find(root, "legend"), true);
    read_alphabet(&reader.biomes, draft->catalogue, node_find(root, "biome_legend"), false);
    if (!layers || !layers->first)
        return node_fail(root, error, "expected `layers`, with at least one layer");
    if (draft_holds(draft))
        describe_layers(&reader, layers);
    if (!draft_holds(draft) || !draft_begin(draft, root->location))
        return false;
    NODE_EACH(layers, node)
        if (draft_holds(draft) && progress_report(draft->progress, "loading the layers",
                                                  draft->layer, layers->count, error))
            read_layer(&reader, node);
    return draft_holds(draft);
}
