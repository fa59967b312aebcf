/* Reads the objects of a Tiled map: where each one is, and what it is. */
#include <ctype.h>

#include "import/inside.h"

enum { NO_TYPE = -1, NO_LOCK = -1 };

/* Where an object is */

/* A point on the border between two tiles, as Tiled's snapping gives, goes to the later one. */
static struct tile tile_at(const struct tiled *tiled, struct vector point)
{
    const struct shape_facts *facts = shape_facts(tiled->draft->shape);
    struct tile rough = {(int)floor(point.x / tiled->pitch.x),
                         (int)floor(point.y / tiled->pitch.y)};
    struct tile nearest = rough;
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        struct tile tile = {rough.col - 1 + i % 2, rough.row - 1 + i / 2};
        int right = (tile.row + tiled->draft->other_stagger) & facts->odd_row_shift;
        int down = ~(tile.col + tiled->draft->other_stagger) & facts->even_col_drop;
        double distance =
            hypot(tile.col * tiled->pitch.x + (1 + right) * tiled->size.x / 2 - point.x,
                  tile.row * tiled->pitch.y + (1 + down) * tiled->size.y / 2 - point.y);
        nearest = distance <= least ? tile : nearest;
        least = fmin(least, distance);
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
static struct vector middle_of_tile_object(const struct tiled_object *object, bool isometric)
{
    static const char *const alignments[] = {"topleft",     "top",   "topright",   "left",
                                             "center",      "right", "bottomleft", "bottom",
                                             "bottomright", NULL};
    int found = text_find_name(alignments, data_text(object->tileset, "objectalignment"));
    found = found >= 0 ? found : text_find_name(alignments, isometric ? "bottom" : "bottomleft");
    int across = 1 - found % 3, down = 1 - found / 3;
    const struct node *offset = node_find(object->tileset, "tileoffset");
    return (struct vector){
        data_real(offset, "x") + across * extent(object, "width", "imagewidth", "tilewidth") / 2,
        data_real(offset, "y") + down * extent(object, "height", "imageheight", "tileheight") / 2};
}

/* Returns the way from any other object's position to the centre of the box around it. */
static struct vector middle_of_shape(const struct tiled_object *object)
{
    const struct node *points = field(object, field(object, "polygon") ? "polygon" : "polyline");
    if (!points || !points->first)
        return (struct vector){real(object, "width") / 2, real(object, "height") / 2};
    struct vector low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    NODE_EACH(points, node) {
        struct vector point = {data_real(node, "x"), data_real(node, "y")};
        low = (struct vector){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (struct vector){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    return (struct vector){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

/*
 * An object turns about its position. On an isometric map, positions and shapes are measured along
 * the slanted axes, in the tiles' height, but pictures and offsets as they are on the screen.
 */
static struct vector centre_of_object(const struct tiled_object *object, const struct tiled *tiled,
                                      struct vector offset)
{
    bool picture = field(object, "gid");
    struct vector middle =
        picture ? middle_of_tile_object(object, tiled->isometric) : middle_of_shape(object);
    double angle = real(object, "rotation") * M_PI / 180;
    struct vector centre = {real(object, "x"), real(object, "y")};
    struct vector *moved = picture ? &offset : &centre;
    moved->x += middle.x * cos(angle) - middle.y * sin(angle);
    moved->y += middle.x * sin(angle) + middle.y * cos(angle);
    if (!tiled->isometric)
        return (struct vector){centre.x + offset.x, centre.y + offset.y};
    double aspect = tiled->size.x / tiled->size.y;
    return (struct vector){(centre.x + offset.y) * aspect + offset.x,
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
    struct tiled *tiled;
    struct vector offset;
    int unused;
};

static void read_object(void *context, const struct node *node)
{
    struct object_reader *reader = context;
    struct tiled_object object = tiled_object_of(reader->tiled, node);
    const char *name = data_text(owner_of(&object, "name"), "name"), *mistake = NULL;
    name = *name ? name : class_of(&object);
    int type = type_of(&object, name);
    bool lost = node_find(node, "template") && !object.pattern;
    if (type == NO_TYPE && !lost) {
        reader->unused++;
        return;
    }
    const struct node *data = property_of(&object, "data");
    struct draft_object found = {
        (enum object_type)MAX(type, 0),
        name,
        tile_at(reader->tiled, centre_of_object(&object, reader->tiled, reader->offset)),
        node->location,
        .group = number_of(&object, "group", GRID_MAX_TILES),
        .data = data && *data->text ? data->text : NULL};
    if (lost)
        mistake = "its template cannot be read";
    else if (type == OBJECT_KEY || type == OBJECT_LOCK)
        mistake = read_lock(&object, &found);
    else if (type == OBJECT_VAULT)
        read_vault(&object, &found);
    if (mistake)
        draft_leave_out(reader->tiled->draft, &found, mistake);
    else
        draft_add_object(reader->tiled->draft, &found);
    free(found.spans.items);
}

void tiled_read_objects(struct tiled *tiled, const struct node *layer, struct vector offset)
{
    struct draft *draft = tiled->draft;
    struct object_reader reader = {tiled, offset, 0};
    data_each(node_find(layer, "objects"), read_object, &reader, draft->progress, draft->error);
    if (reader.unused)
        error_add(draft->notes, layer->location,
                  "\"%.60s\" has %d %s that hexcave does not use; only named points and tile "
                  "objects become things",
                  data_text(layer, "name"), reader.unused,
                  reader.unused == 1 ? "object" : "objects");
}
