/* Spells a Tiled map as XML. */
#include <string.h>

#include "base/text.h"
#include "export/tiled.h"
#include "formats/exports.h"

/* Most lists have no tag of their own. */
static const char *const tags[TILED_ELEMENTS] = {
    [TILED_MAP] = "map",
    [TILED_PROPERTIES] = "properties",
    [TILED_PROPERTY] = "property",
    [TILED_TILESET] = "tileset",
    [TILED_IMAGE] = "image",
    [TILED_TILE] = "tile",
    [TILED_GROUP] = "group",
    [TILED_TILE_LAYER] = "layer",
    [TILED_DATA] = "data",
    [TILED_OBJECT_LAYER] = "objectgroup",
    [TILED_OBJECT] = "object",
    [TILED_POINT] = "point",
    [TILED_SHAPES] = "objectgroup",
};

struct xml {
    FILE *stream;
    int depth;
    bool in_tag; /* the last start tag still lacks its '>' */
};

static void begin(void *context, enum tiled_element element)
{
    struct xml *xml = context;
    if (!tags[element])
        return;
    fprintf(xml->stream, "%s%*s<%s", xml->in_tag ? ">\n" : "", xml->depth++, "", tags[element]);
    xml->in_tag = element != TILED_DATA;
    if (element == TILED_DATA)
        fputs(" encoding=\"csv\">\n", xml->stream);
}

static void field(void *context, const char *name, enum tiled_type type, const char *value)
{
    (void)type;
    struct xml *xml = context;
    fprintf(xml->stream, " %s=\"", name);
    while (*value) {
        const char *first = value;
        uint32_t character = text_decode(&value);
        if (strchr("\"&<>\t\n\r", *first))
            fprintf(xml->stream, "&#%u;", character);
        else if (tiled_can_hold(character))
            fwrite(first, 1, (size_t)(value - first), xml->stream);
        else
            fputc('?', xml->stream);
    }
    fputc('"', xml->stream);
}

static void end(void *context, enum tiled_element element)
{
    struct xml *xml = context;
    if (!tags[element])
        return;
    xml->depth--;
    if (xml->in_tag)
        fputs("/>\n", xml->stream);
    else
        fprintf(xml->stream, "%*s</%s>\n", element == TILED_DATA ? 0 : xml->depth, "",
                tags[element]);
    xml->in_tag = false;
}

static void points(void *context, const char *name, const struct point *points, int count)
{
    struct xml *xml = context;
    fprintf(xml->stream, "%s%*s<%s points=\"", xml->in_tag ? ">\n" : "", xml->depth, "", name);
    for (int i = 0; i < count; i++)
        fprintf(xml->stream, "%s%d,%d", i ? " " : "", points[i].x, points[i].y);
    fputs("\"/>\n", xml->stream);
    xml->in_tag = false;
}

static struct tiled_syntax begin_file(struct xml *xml)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", xml->stream);
    return (struct tiled_syntax){begin, field, end, points, .context = xml};
}

bool tmx_write(const struct output *output, FILE *stream, struct error *error)
{
    struct xml xml = {.stream = stream};
    struct tiled_syntax syntax = begin_file(&xml);
    return tiled_write(output, &syntax, stream, error);
}

bool tsx_write(const struct output *output, FILE *stream, struct error *error)
{
    struct xml xml = {.stream = stream};
    struct tiled_syntax syntax = begin_file(&xml);
    return tiled_write_starter(output, &syntax, error);
}
