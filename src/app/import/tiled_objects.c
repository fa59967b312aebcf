#include "import/tiled_objects.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "import/tiled_properties.h"

enum { NO_TYPE = -1, NO_LOCK = -1 };

static struct pixels centre_of_tile(const struct tiled_geometry *geometry,
                                    const struct raw_map *raw, struct tile tile)
{
    const struct shape_facts *facts = shape_facts(raw->shape);
    int right = (tile.row + raw->other_stagger) & facts->odd_row_shift;
    int down = ~(tile.col + raw->other_stagger) & facts->even_col_drop;
    return (struct pixels){tile.col * geometry->pitch.x + (1 + right) * geometry->size.x / 2,
                           tile.row * geometry->pitch.y + (1 + down) * geometry->size.y / 2};
}

/* A point on the border between two tiles, as Tiled's snapping gives, goes to the later one. */
static struct tile tile_at(const struct tiled_geometry *geometry, const struct raw_map *raw,
                           struct pixels point)
{
    struct tile rough = {(int)floor(point.x / geometry->pitch.x),
                         (int)floor(point.y / geometry->pitch.y)};
    struct tile nearest = rough;
    double least = INFINITY;
    for (struct tile tile = {0, rough.row - 1}; tile.row <= rough.row; tile.row++) {
        for (tile.col = rough.col - 1; tile.col <= rough.col; tile.col++) {
            struct pixels centre = centre_of_tile(geometry, raw, tile);
            double distance = hypot(centre.x - point.x, centre.y - point.y);
            if (distance <= least) {
                least = distance;
                nearest = tile;
            }
        }
    }
    return nearest;
}

/* An object turns about its position: its top left corner, or bottom left if it shows a tile. */
static struct pixels centre_of_object(const struct node *object, struct pixels offset)
{
    double across = json_real(object, "width") / 2;
    double down = json_real(object, "height") / (node_find(object, "gid") ? -2 : 2);
    double angle = json_real(object, "rotation") * M_PI / 180;
    return (struct pixels){
        offset.x + json_real(object, "x") + across * cos(angle) - down * sin(angle),
        offset.y + json_real(object, "y") + across * sin(angle) + down * cos(angle)};
}

/* Returns the lock in a name such as "key b", where `word` is "key", or NO_LOCK. */
static int lock_in_name(const char *name, const char *word)
{
    size_t length = strlen(word);
    if (strncasecmp(name, word, length) != 0 || name[length] != ' ' || strlen(name) != length + 2)
        return NO_LOCK;
    int lock = tolower((unsigned char)name[length + 1]) - GLYPH_FIRST_KEY;
    return lock >= 0 && lock < MAX_LOCKS ? lock : NO_LOCK;
}

/*
 * Returns an object's enum object_type, or NO_TYPE if it is to be ignored. Without one of hexcave's
 * types, a point or a tile object goes by its name.
 */
static int type_of(const struct node *object, const char *name)
{
    int type = text_find_name(object_type_names, tiled_type(object));
    if (type != NO_TYPE)
        return type;
    if (!*name || (!node_find(object, "point") && !node_find(object, "gid")))
        return NO_TYPE;
    for (type = OBJECT_KEY; type <= OBJECT_LOCK; type++)
        if (lock_in_name(name, object_type_names[type]) != NO_LOCK)
            return type;
    type = text_find_name(object_type_names, name);
    return type != NO_TYPE && type < OBJECT_THING ? type : OBJECT_THING;
}

/* The lock's number is in the property `lock`, or its letter in the name. */
static bool read_lock(const struct node *node, const char *name, struct raw_object *object,
                      struct error *error)
{
    const char *word = object_type_names[object->type];
    const struct node *property = tiled_property(node, "lock");
    int named = lock_in_name(name, word);
    uint64_t number = 0;
    if (!property)
        number = (uint64_t)named + 1;
    else if (!text_to_unsigned(property->text, &number))
        number = 0;
    object->lock = (int)MIN(number, MAX_LOCKS) - 1;
    if (number < 1 || number > MAX_LOCKS)
        return error_add(error, node->location,
                         "the %s at [%d, %d] needs the property `lock`, from 1 to %d", word,
                         object->at.col, object->at.row, MAX_LOCKS);
    return named == NO_LOCK || named == object->lock ||
           error_add(error, node->location,
                     "%s at [%d, %d] is named for lock %d, but its property `lock` is %d", name,
                     object->at.col, object->at.row, named + 1, object->lock + 1);
}

void tiled_objects_read(const struct json_document *document, const struct node *layer,
                        const struct tiled_geometry *geometry, struct pixels offset,
                        struct raw_map *raw, struct error *error)
{
    struct json_array array = json_array_at(document, node_find(layer, "objects"), error);
    int others = 0, templates = 0;
    for (struct json_document item = {0}; json_array_next(&array, &item, raw->progress, error);) {
        const struct node *node = item.tree.root;
        const char *name = *json_text(node, "name") ? json_text(node, "name") : tiled_type(node);
        int type = type_of(node, name);
        if (type == NO_TYPE) {
            *(node_find(node, "template") ? &templates : &others) += 1;
            continue;
        }
        struct raw_object object = {(enum object_type)type,
                                    tile_at(geometry, raw, centre_of_object(node, offset)),
                                    .location = node->location};
        if ((type != OBJECT_KEY && type != OBJECT_LOCK) || read_lock(node, name, &object, error))
            raw_map_add_object(raw, object, name, error);
    }
    if (templates)
        error_add(raw->notes, layer->location,
                  "\"%.60s\" has %d %s from a template, which hexcave does not read; detach them "
                  "in Tiled",
                  json_text(layer, "name"), templates, templates == 1 ? "object" : "objects");
    if (others)
        error_add(raw->notes, layer->location,
                  "\"%.60s\" has %d %s that hexcave does not use; only named points become things",
                  json_text(layer, "name"), others, others == 1 ? "object" : "objects");
}
