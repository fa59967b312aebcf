/* Spells a Tiled map as JSON. */
#include <stdlib.h>
#include <string.h>

#include "export/tiled.h"
#include "export/tileset.h"
#include "formats/exports.h"
#include "formats/json_text.h"

/* Phaser gives no defaults for members that XML leaves out, so they are always written. */
#define LAYER_OF(type) "{\"type\": \"" type "\", \"x\": 0, \"y\": 0, \"opacity\": 1"
#define OBJECT_LAYER LAYER_OF("objectgroup") ", \"draworder\": \"topdown\""

/* An image is not an object: its fields are members of the tileset. */
static const struct {
    const char *opening, *closing;
} spellings[TILED_ELEMENTS] = {
    [TILED_MAP] = {"{\"type\": \"map\"", "}\n"},
    [TILED_PROPERTIES] = {"\"properties\": [", "]"},
    [TILED_PROPERTY] = {"{", "}"},
    [TILED_TILESETS] = {"\"tilesets\": [", "]"},
    [TILED_TILESET] = {"{", "}"},
    [TILED_TILES] = {"\"tiles\": [", "]"},
    [TILED_TILE] = {"{", "}"},
    [TILED_SHAPES] = {"\"objectgroup\": " OBJECT_LAYER ", \"visible\": true", "}"},
    [TILED_LAYERS] = {"\"layers\": [", "]"},
    [TILED_GROUP] = {LAYER_OF("group"), "}"},
    [TILED_TILE_LAYER] = {LAYER_OF("tilelayer"), "}"},
    [TILED_DATA] = {"\"data\": [\n", "]"},
    [TILED_OBJECT_LAYER] = {OBJECT_LAYER, "}"},
    [TILED_OBJECTS] = {"\"objects\": [", "]"},
    [TILED_OBJECT] = {"{\"width\": 0, \"height\": 0, \"rotation\": 0, \"visible\": true", "}"},
    [TILED_POINT] = {"\"point\": true", ""},
};

struct json {
    const struct output *output;
    struct sink sink;
    int depth;
    bool needs_comma, in_image;
};

static void begin(void *context, enum tiled_element element)
{
    struct json *json = context;
    const char *opening = spellings[element].opening;
    json->in_image = element == TILED_IMAGE;
    if (json->in_image)
        return;
    if (json->depth)
        sink_format(&json->sink, "%s\n%*s", json->needs_comma ? "," : "", json->depth, "");
    sink_put(&json->sink, opening);
    json->depth++;
    json->needs_comma = !strchr("[{", opening[strlen(opening) - 1]);
}

static void field(void *context, const char *name, enum tiled_type type, const char *value)
{
    struct json *json = context;
    bool is_source = strcmp(name, "source") == 0;
    sink_format(&json->sink, "%s\"%s%s\": ", json->needs_comma ? ", " : "",
                json->in_image ? "image" : "", is_source ? "" : name);
    if (type == TILED_TEXT)
        json_write_string(value, &json->sink);
    else if (type == TILED_FLAG)
        sink_put(&json->sink, *value == '1' ? "true" : "false");
    else
        sink_put(&json->sink, value);
    json->needs_comma = true;
}

static void end(void *context, enum tiled_element element)
{
    struct json *json = context;
    json->in_image = false;
    if (element == TILED_IMAGE)
        return;
    sink_put(&json->sink, spellings[element].closing);
    json->depth--;
    json->needs_comma = true;
}

static void points(void *context, const char *name, const struct point *points, int count)
{
    struct json *json = context;
    sink_format(&json->sink, ", \"%s\": [", name);
    for (int i = 0; i < count; i++)
        sink_format(&json->sink, "%s{\"x\":%d,\"y\":%d}", i ? "," : "", points[i].x, points[i].y);
    sink_put_char(&json->sink, ']');
}

/* The tileset names its pictures from its own folder, and the map has to from the map's. */
static void copy_picture(struct json *json, const char *source)
{
    char *path = tileset_locate(json->output->tileset, source);
    char *reference = tiled_reference(json->output->path, path);
    json_write_string(reference, &json->sink);
    free(reference);
    free(path);
}

static void copy_node(struct json *json, const struct node *node, bool keyed)
{
    struct sink *sink = &json->sink;
    if (keyed) {
        json_write_string(node->key, sink);
        sink_put(sink, ": ");
    }
    if (node->kind == NODE_LIST || node->kind == NODE_MAPPING) {
        sink_put_char(sink, node->kind == NODE_LIST ? '[' : '{');
        const char *between = keyed && strcmp(node->key, "tiles") == 0 ? ",\n   " : ", ";
        NODE_EACH(node, child) {
            sink_put(sink, child == node->first ? "" : between);
            copy_node(json, child, node->kind == NODE_MAPPING);
        }
        sink_put_char(sink, node->kind == NODE_LIST ? ']' : '}');
    } else if (node->kind == NODE_TEXT && strcmp(node->key, "image") == 0) {
        copy_picture(json, node->text);
    } else if (node->kind == NODE_TEXT && node_is_literal(node)) {
        sink_put(sink, node->text);
    } else {
        json_write_string(node->kind == NODE_EMPTY ? NULL : node->text, sink);
    }
}

/* Phaser cannot load a tileset from a file of its own, so the user's is copied into the map. */
static void copy(void *context, const struct node *entry)
{
    struct json *json = context;
    sink_put(&json->sink, ", ");
    copy_node(json, entry, true);
}

bool tmj_write(const struct output *output, FILE *stream, struct error *error)
{
    struct json json = {output, .sink = {.stream = stream}};
    return tiled_write(output, &(struct tiled_syntax){begin, field, end, points, copy, &json},
                       stream, error);
}
