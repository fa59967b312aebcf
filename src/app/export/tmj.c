/* Spells a Tiled map as JSON. */
#include <string.h>

#include "export/tiled.h"
#include "formats/exports.h"
#include "formats/json_text.h"

/* Phaser gives no defaults for members that XML leaves out, so they are always written. */
#define LAYER_OF(type) "{\"type\": \"" type "\", \"x\": 0, \"y\": 0, \"opacity\": 1"

/* An image is not an object: its fields are members of the tileset. */
static const struct {
    const char *opening, *closing;
} spellings[TILED_ELEMENTS] = {
    [TILED_MAP] = {"{\"type\": \"map\"", "}\n"},
    [TILED_PROPERTIES] = {"\"properties\": [", "]"},
    [TILED_PROPERTY] = {"{", "}"},
    [TILED_TILESETS] = {"\"tilesets\": [", "]"},
    [TILED_TILESET] = {"{\"margin\": 0, \"spacing\": 0", "}"},
    [TILED_TILES] = {"\"tiles\": [", "]"},
    [TILED_TILE] = {"{", "}"},
    [TILED_LAYERS] = {"\"layers\": [", "]"},
    [TILED_GROUP] = {LAYER_OF("group"), "}"},
    [TILED_TILE_LAYER] = {LAYER_OF("tilelayer"), "}"},
    [TILED_DATA] = {"\"data\": [\n", "]"},
    [TILED_OBJECT_LAYER] = {LAYER_OF("objectgroup") ", \"draworder\": \"topdown\"", "}"},
    [TILED_OBJECTS] = {"\"objects\": [", "]"},
    [TILED_OBJECT] = {"{\"width\": 0, \"height\": 0, \"rotation\": 0, \"visible\": true", "}"},
    [TILED_POINT] = {"\"point\": true", ""},
};

struct json {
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

bool tmj_write(const struct output *output, FILE *stream, struct error *error)
{
    struct json json = {.sink = {.stream = stream}};
    return tiled_write(output, &(struct tiled_syntax){begin, field, end, &json}, stream, error);
}
