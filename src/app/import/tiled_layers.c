/* Reads what Tiled's layers hold: cells, however they are encoded, and objects. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/gzip.h"
#include "import/tiled_reader.h"

enum { ID_BYTES = 4, NO_TYPE = -1, NO_LOCK = -1 };

/* Cells */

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

/* Returns exactly `wanted` bytes, for the caller to free, or NULL after a mistake. */
static char *unpack(const struct node *data, const char *compression, size_t wanted,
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
    char *bytes = decode_base64(data->text, &size);
    if (bytes && *compression) {
        char *packed = bytes;
        bytes = gzip_unpack(packed, &size, wanted + 1, "", &(struct error){0});
        free(packed);
    }
    if (bytes && size == wanted)
        return bytes;
    free(bytes);
    node_fail(data, error, "%s",
              *compression && !gzip_is_available()
                  ? "this hexcave was built without zlib; save the map without compression"
                  : "it is damaged, or does not have the cells that the width and height need");
    return NULL;
}

struct cell_reader {
    const char *compression;
    cell_visitor *visit;
    void *context;
    struct error *error;
};

/* Visits the rows of a tile layer of a finite map, or of a chunk of an infinite one. */
static void visit_block(void *context, const struct node *block)
{
    const struct cell_reader *reader = context;
    struct error *error = reader->error;
    int before = error->count, width = 0, height = 0;
    const struct node *data = node_need(block, "data", error);
    node_number(node_need(block, "width", error), 1, GRID_MAX_SIDE, &width, error);
    node_number(node_need(block, "height", error), 1, GRID_MAX_SIDE, &height, error);
    if (error->count > before)
        return;
    size_t count = (size_t)width * (size_t)height;
    bool encoded = data->kind == NODE_TEXT;
    const uint32_t *numbers = encoded ? NULL : data_numbers(data, count, UINT32_MAX, error);
    char *bytes = encoded ? unpack(data, reader->compression, count * ID_BYTES, error) : NULL;
    const uint8_t *next = (const uint8_t *)bytes;

    struct tile first = {(int)data_real(block, "x"), (int)data_real(block, "y")};
    for (int row = 0; error->count == before && row < height; row++, first.row++) {
        uint32_t ids[GRID_MAX_SIDE];
        for (int col = 0; numbers && col < width; col++)
            ids[col] = *numbers++ & TILED_ID_MASK;
        for (int col = 0; next && col < width; col++, next += ID_BYTES)
            ids[col] =
                ((uint32_t)(next[0] | next[1] << 8 | next[2] << 16) | (uint32_t)next[3] << 24) &
                TILED_ID_MASK;
        reader->visit(reader->context, first, ids, width);
    }
    free(bytes);
}

bool tiled_cells_each(const struct node *layer, cell_visitor *visit, void *context,
                      struct error *error)
{
    struct cell_reader reader = {data_text(layer, "compression"), visit, context, error};
    const struct node *chunks = node_find(layer, "chunks"), *data = data_list(layer, "data");
    int before = error->count;
    if (chunks)
        data_each(chunks, visit_block, &reader, NULL, error);
    else if (!data || data->count) /* XML gives an infinite map's empty layer no chunks. */
        visit_block(&reader, layer);
    return error->count == before;
}

/* Where an object is */

static struct pixels centre_of_tile(const struct tiled_geometry *geometry,
                                    const struct draft *draft, struct tile tile)
{
    const struct shape_facts *facts = shape_facts(draft->shape);
    int right = (tile.row + draft->other_stagger) & facts->odd_row_shift;
    int down = ~(tile.col + draft->other_stagger) & facts->even_col_drop;
    return (struct pixels){tile.col * geometry->pitch.x + (1 + right) * geometry->size.x / 2,
                           tile.row * geometry->pitch.y + (1 + down) * geometry->size.y / 2};
}

/* A point on the border between two tiles, as Tiled's snapping gives, goes to the later one. */
static struct tile tile_at(const struct tiled_geometry *geometry, const struct draft *draft,
                           struct pixels point)
{
    struct tile rough = {(int)floor(point.x / geometry->pitch.x),
                         (int)floor(point.y / geometry->pitch.y)};
    struct tile nearest = rough;
    double least = INFINITY;
    for (struct tile tile = {0, rough.row - 1}; tile.row <= rough.row; tile.row++) {
        for (tile.col = rough.col - 1; tile.col <= rough.col; tile.col++) {
            struct pixels centre = centre_of_tile(geometry, draft, tile);
            double distance = hypot(centre.x - point.x, centre.y - point.y);
            if (distance <= least) {
                least = distance;
                nearest = tile;
            }
        }
    }
    return nearest;
}

/* An object has what it says itself, or else what its template says. */
static const struct node *owner_of(const struct tiled_object *object, const char *key)
{
    return node_find(object->own, key) ? object->own : object->pattern;
}

static const struct node *field(const struct tiled_object *object, const char *key)
{
    return node_find(owner_of(object, key), key);
}

static double real(const struct tiled_object *object, const char *key)
{
    return data_real(owner_of(object, key), key);
}

/* A tile object without a size has that of its picture. */
static double extent(const struct tiled_object *object, const char *own, const char *of_image,
                     const char *of_tiles)
{
    double size = real(object, own), image = data_real(object->tile, of_image);
    return size != 0 ? size : image != 0 ? image : data_real(object->tileset, of_tiles);
}

/* Returns the way from a tile object's position, which its tileset sets, to its centre. */
static struct pixels middle_of_tile_object(const struct tiled_object *object, bool isometric)
{
    static const char *const alignments[] = {"topleft",     "top",   "topright",   "left",
                                             "center",      "right", "bottomleft", "bottom",
                                             "bottomright", NULL};
    int found = text_find_name(alignments, data_text(object->tileset, "objectalignment"));
    found = found >= 0 ? found : text_find_name(alignments, isometric ? "bottom" : "bottomleft");
    int across = 1 - found % 3, down = 1 - found / 3;
    const struct node *offset = node_find(object->tileset, "tileoffset");
    return (struct pixels){
        data_real(offset, "x") + across * extent(object, "width", "imagewidth", "tilewidth") / 2,
        data_real(offset, "y") + down * extent(object, "height", "imageheight", "tileheight") / 2};
}

/* Returns the way from any other object's position to the centre of the box around it. */
static struct pixels middle_of_shape(const struct tiled_object *object)
{
    const struct node *points = field(object, field(object, "polygon") ? "polygon" : "polyline");
    if (!points || !points->first)
        return (struct pixels){real(object, "width") / 2, real(object, "height") / 2};
    struct pixels low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    NODE_EACH(points, node) {
        struct pixels point = {data_real(node, "x"), data_real(node, "y")};
        low = (struct pixels){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (struct pixels){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    return (struct pixels){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

/*
 * An object turns about its position. On an isometric map, positions and shapes are measured along
 * the slanted axes, in the tiles' height, but pictures and offsets as they are on the screen.
 */
static struct pixels centre_of_object(const struct tiled_object *object,
                                      const struct tiled_geometry *geometry, struct pixels offset)
{
    bool picture = field(object, "gid");
    struct pixels middle =
        picture ? middle_of_tile_object(object, geometry->isometric) : middle_of_shape(object);
    double angle = real(object, "rotation") * M_PI / 180;
    struct pixels centre = {real(object, "x"), real(object, "y")};
    struct pixels *moved = picture ? &offset : &centre;
    moved->x += middle.x * cos(angle) - middle.y * sin(angle);
    moved->y += middle.x * sin(angle) + middle.y * cos(angle);
    if (!geometry->isometric)
        return (struct pixels){centre.x + offset.x, centre.y + offset.y};
    double aspect = geometry->size.x / geometry->size.y;
    return (struct pixels){(centre.x + offset.y) * aspect + offset.x,
                           centre.y + offset.y - offset.x / aspect};
}

/* What an object is */

/* Returns the lock in a name such as "key b", where `word` is "key", or NO_LOCK. */
static int lock_in_name(const char *name, const char *word)
{
    size_t length = strlen(word);
    if (strncasecmp(name, word, length) != 0 || name[length] != ' ' || strlen(name) != length + 2)
        return NO_LOCK;
    int lock = tolower((unsigned char)name[length + 1]) - GLYPH_FIRST_KEY;
    return lock >= 0 && lock < MAX_LOCKS ? lock : NO_LOCK;
}

/* An object without a class of its own has that of its template, or else that of its tile. */
static const char *class_of(const struct tiled_object *object)
{
    const struct node *owners[] = {object->own, object->pattern, object->tile};
    for (int i = 0; i < COUNT_OF(owners); i++) {
        const char *type = data_text(owners[i], "type"), *class = data_text(owners[i], "class");
        if (*type || *class)
            return *type ? type : class;
    }
    return "";
}

/*
 * Returns an object's enum object_type, or NO_TYPE if it is to be ignored. Without one of hexcave's
 * types, a point or a tile object goes by its name.
 */
static int type_of(const struct tiled_object *object, const char *name)
{
    int type = text_find_name(object_type_names, class_of(object));
    if (type != NO_TYPE)
        return type;
    if (!*name || (!field(object, "point") && !field(object, "gid")))
        return NO_TYPE;
    for (type = OBJECT_KEY; type <= OBJECT_LOCK; type++)
        if (lock_in_name(name, object_type_names[type]) != NO_LOCK)
            return type;
    type = text_find_name(object_type_names, name);
    return type != NO_TYPE && type < OBJECT_THING ? type : OBJECT_THING;
}

static const struct node *property_of(const struct tiled_object *object, const char *name)
{
    const struct node *found = tiled_property(object->own, name);
    found = found ? found : tiled_property(object->pattern, name);
    return found ? found : tiled_property(object->tile, name);
}

/* Returns a property that is a whole number, if it is no more than `most`, and otherwise 0. */
static int number_of(const struct tiled_object *object, const char *name, int most)
{
    const struct node *property = property_of(object, name);
    uint64_t number = 0;
    return property && text_to_unsigned(property->text, &number) && number <= (uint64_t)most
               ? (int)number
               : 0;
}

/* A lock's number is in the property `lock`, or its letter in the name. Returns what is wrong. */
static const char *read_lock(const struct tiled_object *object, struct draft_object *found)
{
    int named = lock_in_name(found->name, object_type_names[found->type]);
    found->lock = property_of(object, "lock") ? number_of(object, "lock", MAX_LOCKS) - 1 : named;
    if (found->lock == NO_LOCK)
        return "it needs the property `lock`, from 1 to 8";
    return named == NO_LOCK || named == found->lock
               ? NULL
               : "its name and its property `lock` are those of different locks";
}

static void read_thing(const struct tiled_object *object, struct draft_object *thing)
{
    const struct node *data = property_of(object, "data");
    thing->group = number_of(object, "group", GRID_MAX_TILES);
    thing->data = data && *data->text ? data->text : NULL;
}

/* Its `tiles` are a row, a first and a last column for each span. They move with its point. */
static void read_vault(const struct tiled_object *object, struct draft_object *vault)
{
    const struct node *tiles = property_of(object, "tiles");
    struct tile moved = {vault->at.col - number_of(object, "col", GRID_MAX_SIDE),
                         vault->at.row - number_of(object, "row", GRID_MAX_SIDE)};
    vault->turn = number_of(object, "turn", MOST_SIDES - 1);
    int16_t numbers[3];
    char *end = NULL;
    const char *next = tiles ? tiles->text : "";
    for (int i = 0; *(next += strcspn(next, "0123456789")); i = (i + 1) % 3, next = end) {
        long number = strtol(next, &end, 10);
        numbers[i] = (int16_t)MIN(number, GRID_MAX_SIDE);
        if (i == 2)
            LIST_ADD(vault->spans,
                     span_moved((struct tile_span){numbers[0], numbers[1], numbers[2]}, moved));
    }
}

struct object_reader {
    struct tiled_parts *parts;
    const struct tiled_geometry *geometry;
    struct pixels offset;
    struct error *error;
    int unused;
};

static void read_object(void *context, const struct node *node)
{
    struct object_reader *reader = context;
    struct draft *draft = reader->parts->draft;
    struct tiled_object object = tiled_object_of(reader->parts, node);
    const char *name = data_text(owner_of(&object, "name"), "name"), *mistake = NULL;
    name = *name ? name : class_of(&object);
    int type = type_of(&object, name);
    bool lost = node_find(node, "template") && !object.pattern;
    if (type == NO_TYPE && !lost) {
        reader->unused++;
        return;
    }
    struct pixels centre = centre_of_object(&object, reader->geometry, reader->offset);
    struct draft_object found = {(enum object_type)MAX(type, 0), name,
                                 tile_at(reader->geometry, draft, centre),
                                 .location = node->location};
    if (lost)
        mistake = "its template cannot be read";
    else if (type == OBJECT_KEY || type == OBJECT_LOCK)
        mistake = read_lock(&object, &found);
    else if (type == OBJECT_THING)
        read_thing(&object, &found);
    else if (type == OBJECT_VAULT)
        read_vault(&object, &found);
    if (mistake)
        draft_leave_out(draft, &found, mistake);
    else
        draft_add_object(draft, &found, reader->error);
    free(found.spans.items);
}

void tiled_objects_read(struct tiled_parts *parts, const struct node *layer,
                        const struct tiled_geometry *geometry, struct pixels offset,
                        struct error *error)
{
    struct object_reader reader = {parts, geometry, offset, .error = error};
    data_each(node_find(layer, "objects"), read_object, &reader, parts->draft->progress, error);
    if (reader.unused)
        error_add(parts->draft->notes, layer->location,
                  "\"%.60s\" has %d %s that hexcave does not use; only named points and tile "
                  "objects become things",
                  data_text(layer, "name"), reader.unused,
                  reader.unused == 1 ? "object" : "objects");
}
