#include "export/tiled/markup.h"

#include "formats/json_text.h"
#include "system/file.h"

/* Phaser gives no defaults for members that XML leaves out, so they are always written. */
#define LAYER_OF(type) "{\"type\": \"" type "\", \"x\": 0, \"y\": 0, \"opacity\": 1"
#define OBJECT_LAYER LAYER_OF("objectgroup") ", \"draworder\": \"topdown\""
#define OBJECT "{\"width\": 0, \"height\": 0, \"rotation\": 0, \"visible\": true"

/* Most lists have no tag of their own in XML. */
static const struct spelling {
    enum tiled_element list; /* that holds it */
    const char *tag, *opening, *closing;
} spellings[] = {
    [TILED_PROPERTIES] = {NO_LIST, "properties", "\"properties\": [", "]"},
    [TILED_TILESETS] = {NO_LIST, NULL, "\"tilesets\": [", "]"},
    [TILED_TILES] = {NO_LIST, NULL, "\"tiles\": [", "]"},
    [TILED_LAYERS] = {NO_LIST, NULL, "\"layers\": [", "]"},
    [TILED_OBJECTS] = {NO_LIST, NULL, "\"objects\": [", "]"},
    [TILED_MAP] = {NO_LIST, "map", "{\"type\": \"map\"", "}\n"},
    [TILED_PROPERTY] = {TILED_PROPERTIES, "property", "{", "}"},
    [TILED_TILESET] = {TILED_TILESETS, "tileset", "{", "}"},
    [TILED_IMAGE] = {NO_LIST, "image", NULL, NULL},
    [TILED_TILE] = {TILED_TILES, "tile", "{", "}"},
    [TILED_SHAPES] = {NO_LIST, "objectgroup",
                      "\"objectgroup\": " OBJECT_LAYER ", \"visible\": true", "}"},
    [TILED_GROUP] = {TILED_LAYERS, "group", LAYER_OF("group"), "}"},
    [TILED_TILE_LAYER] = {TILED_LAYERS, "layer", LAYER_OF("tilelayer"), "}"},
    [TILED_DATA] = {NO_LIST, "data", "\"data\": [\n", "]"},
    [TILED_OBJECT_LAYER] = {TILED_LAYERS, "objectgroup", OBJECT_LAYER, "}"},
    [TILED_OBJECT] = {TILED_OBJECTS, "object", OBJECT, "}"},
    [TILED_POINT] = {NO_LIST, "point", "\"point\": true", ""},
};

static void begin_tag(struct markup *markup, const char *tag)
{
    if (!markup->indent)
        sink_put(&markup->sink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    fprintf(markup->sink.stream, "%s%*s<%s", markup->open ? ">\n" : "", markup->indent, "", tag);
}

static void push(struct markup *markup, enum tiled_element element)
{
    const struct spelling *spelling = &spellings[element];
    markup->stack[++markup->top] = element;
    if (markup->json ? !spelling->opening : !spelling->tag)
        return;
    if (markup->json) {
        const char *before = !markup->indent ? "" : markup->open ? "\n" : ",\n";
        fprintf(markup->sink.stream, "%s%*s%s", before, markup->indent, "", spelling->opening);
        markup->open = strchr("[{", spelling->opening[strlen(spelling->opening) - 1]);
    } else {
        begin_tag(markup, spelling->tag);
        markup->open = element != TILED_DATA;
        sink_put(&markup->sink, markup->open ? "" : " encoding=\"csv\">\n");
    }
    markup->indent++;
}

static void pop(struct markup *markup)
{
    enum tiled_element element = markup->stack[markup->top--];
    const struct spelling *spelling = &spellings[element];
    if (markup->json ? !spelling->closing : !spelling->tag)
        return;
    markup->indent--;
    if (markup->json || markup->open)
        sink_put(&markup->sink, markup->json ? spelling->closing : "/>\n");
    else
        fprintf(markup->sink.stream, "%*s</%s>\n", element == TILED_DATA ? 0 : markup->indent, "",
                spelling->tag);
    markup->open = false;
}

void markup_begin(struct markup *markup, enum tiled_element element)
{
    enum tiled_element list = spellings[element].list, within = markup->stack[markup->top];
    if (within && within < TILED_MAP && within != list)
        pop(markup);
    if (list && within != list)
        push(markup, list);
    push(markup, element);
}

void markup_end(struct markup *markup, enum tiled_element element)
{
    while (markup->stack[markup->top] != element)
        pop(markup);
    pop(markup);
}

static void put_field(struct markup *markup, const char *name, const char *value, bool is_text)
{
    struct sink *sink = &markup->sink;
    if (!markup->json) {
        fprintf(sink->stream, " %s=\"", name);
        xml_write_text(value, sink->stream);
        sink_put_char(sink, '"');
        return;
    }
    fprintf(sink->stream, "%s\"%s%s\": ", markup->open ? "" : ", ",
            markup->stack[markup->top] == TILED_IMAGE ? "image" : "",
            strcmp(name, "source") == 0 ? "" : name);
    markup->open = false;
    if (is_text)
        json_write_string(value, sink);
    else if (strcmp(name, "visible") == 0 || strcmp(name, "infinite") == 0)
        sink_put(sink, *value == '1' ? "true" : "false");
    else
        sink_put(sink, value);
}

void markup_put(struct markup *markup, const char *fields, ...)
{
    va_list arguments;
    va_start(arguments, fields);
    char name[32], value[16];
    for (int used; sscanf(fields, " %31[^=]=%15s%n", name, value, &used) == 2; fields += used) {
        bool is_text = strcmp(value, "%s") == 0;
        if (strcmp(value, "%d") == 0)
            snprintf(value, sizeof value, "%d", va_arg(arguments, int));
        put_field(markup, name, is_text ? va_arg(arguments, const char *) : value, is_text);
    }
    va_end(arguments);
}

void markup_property(struct markup *markup, const char *name, const char *type, const char *value)
{
    markup_begin(markup, TILED_PROPERTY);
    put_field(markup, "name", name, true);
    put_field(markup, "type", type, true);
    put_field(markup, "value", value, strcmp(type, "string") == 0);
    markup_end(markup, TILED_PROPERTY);
}

void markup_number_property(struct markup *markup, const char *name, int number)
{
    char text[JSON_NUMBER_SIZE];
    *json_put_count(text, number) = '\0';
    markup_property(markup, name, "int", text);
}

void markup_points(struct markup *markup, const char *name, const struct point *points, int count)
{
    FILE *stream = markup->sink.stream;
    if (markup->json) {
        fprintf(stream, ", \"%s\": [", name);
        for (int i = 0; i < count; i++)
            fprintf(stream, "%s{\"x\":%d,\"y\":%d}", i ? "," : "", points[i].x, points[i].y);
    } else {
        begin_tag(markup, name);
        for (int i = 0; i < count; i++)
            fprintf(stream, "%s%d,%d", i ? " " : " points=\"", points[i].x, points[i].y);
    }
    fputs(markup->json ? "]" : "\"/>\n", stream);
    markup->open = false;
}

char *markup_reference(const struct markup *markup, const char *path)
{
    SCOPED_MEMORY char *relative = file_relative(markup->output->path, path);
    bool like_url = relative[strcspn(relative, ":/")] == ':';
    return alloc_format("%s%s", like_url ? "./" : "", relative);
}

static void copy_node(struct markup *markup, const struct node *node, bool keyed)
{
    struct sink *sink = &markup->sink;
    if (keyed) {
        json_write_string(node->key, sink);
        sink_put(sink, ": ");
    }
    if (node->kind == NODE_LIST || node->kind == NODE_MAPPING) {
        sink_put_char(sink, node->kind == NODE_LIST ? '[' : '{');
        const char *between = keyed && strcmp(node->key, "tiles") == 0 ? ",\n   " : ", ";
        NODE_EACH(node, child) {
            sink_put(sink, child == node->first ? "" : between);
            copy_node(markup, child, node->kind == NODE_MAPPING);
        }
        sink_put_char(sink, node->kind == NODE_LIST ? ']' : '}');
    } else if (node->kind == NODE_TEXT && strcmp(node->key, "image") == 0) {
        /* The tileset names its pictures from its own folder, and the map has to from the map's. */
        SCOPED_MEMORY char *path = tiled_locate(markup->output->tileset->path, node->text);
        SCOPED_MEMORY char *reference = markup_reference(markup, path);
        json_write_string(reference, sink);
    } else if (node->kind == NODE_TEXT && node_is_literal(node)) {
        sink_put(sink, node->text);
    } else {
        json_write_string(node->kind == NODE_EMPTY ? NULL : node->text, sink);
    }
}

void markup_own_tileset(struct markup *markup)
{
    static const char *const of_file[] = {"type", "version", "tiledversion", "firstgid", NULL};
    static const char *const needed[] = {"margin", "spacing"}; /* by Phaser */
    const struct tileset *tileset = markup->output->tileset;
    if (!markup->json) {
        SCOPED_MEMORY char *reference = markup_reference(markup, tileset->path);
        markup_put(markup, "source=%s", reference);
        return;
    }
    for (int i = 0; i < COUNT_OF(needed); i++)
        if (!node_find(tileset->tree.root, needed[i]))
            put_field(markup, needed[i], "0", false);
    NODE_EACH(tileset->tree.root, entry)
        if (text_find_name(of_file, entry->key) < 0) {
            sink_put(&markup->sink, ", ");
            copy_node(markup, entry, true);
        }
}
