/* The binary form of glTF 2.0, with the materials and the textures of a cave. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "export/bitmap.h"
#include "export/mesh/inside.h"
#include "formats/json_text.h"
#include "palette/palette.h"

enum { TEXTURE_SIDE = 256, COLOUR_STONE = 0x8C8680, COLOUR_DUST = 0xE6D6B4 };

/* glTF takes these numbers from OpenGL. */
enum { GL_UNSIGNED_BYTE = 5121, GL_UNSIGNED_SHORT = 5123, GL_UNSIGNED_INT = 5125, GL_FLOAT = 5126 };

struct sink *gltf_begin(struct model *model, enum array array, const char *name)
{
    static const char *const keys[ARRAYS] = {"scenes",    "nodes",       "meshes",
                                             "materials", "textures",    "images",
                                             "accessors", "bufferViews", "buffers"};
    struct sink *sink = &model->texts[array];
    if (model->stream) /* The JSON has been written already, so it need not be kept. */
        sink->text.count = 0;
    if (!model->counts[array])
        sink_format(sink, "\"%s\":[", keys[array]);
    sink_put(sink, model->counts[array]++ ? ",{" : "{");
    if (name) {
        sink_put(sink, "\"name\":");
        json_write_string(name, sink);
    }
    return sink;
}

/* Adds binary data, padded to four bytes, and returns its view. `rest` is any further members. */
static int add_view(struct model *model, const void *bytes, size_t size, const char *rest)
{
    sink_format(gltf_begin(model, VIEWS, NULL),
                "\"buffer\":0,\"byteOffset\":%llu,\"byteLength\":%zu%s}",
                (unsigned long long)model->size, size, rest);
    model->size += size + -size % 4;
    if (model->stream) {
        fwrite(bytes, 1, size, model->stream);
        fwrite("\0\0", 1, -size % 4, model->stream);
    }
    return model->counts[VIEWS] - 1;
}

/* Materials */

static void paint_row(void *texture, int y, colour *pixels)
{
    for (int x = 0; x < TEXTURE_SIDE; x++)
        pixels[x] =
            art_texture_colour(*(enum texture *)texture,
                               (struct vector){(double)x / TEXTURE_SIDE, (double)y / TEXTURE_SIDE});
}

/* Returns the index of a texture in the file, and adds it if it is new. Without libpng it is -1. */
static int use_texture(struct model *model, enum texture texture)
{
    struct sink *png = &model->pictures[texture];
    if (!png->text.items) {
        struct bitmap bitmap = {TEXTURE_SIDE, TEXTURE_SIDE, false, paint_row, &texture, NULL};
        FILE *stream = open_memstream(&png->text.items, &png->text.count);
        if (stream)
            bitmap_write(&bitmap, &(struct output){.path = ""}, stream, &(struct error){0});
        if (!stream || fclose(stream) != 0)
            alloc_fail();
    }
    if (png->text.count && !model->textures[texture]) {
        sink_format(gltf_begin(model, TEXTURES_USED, NULL), "\"source\":%d}",
                    model->counts[IMAGES]);
        sink_format(gltf_begin(model, IMAGES, NULL),
                    "\"bufferView\":%d,\"mimeType\":\"image/png\"}",
                    add_view(model, png->text.items, png->text.count, ""));
        model->textures[texture] = model->counts[TEXTURES_USED];
    }
    return model->textures[texture] - 1;
}

struct coating {
    char name[2 * NAME_SIZE];
    colour colour;
    enum texture texture;
    double alpha, roughness;
    bool glows;
};

static struct coating paint_of(const struct catalogue *catalogue, int material)
{
    if (material == MATERIAL_BARRIER)
        return (struct coating){"barrier", .texture = NO_TEXTURE, .roughness = 1};
    struct coating paint = {.texture = NO_TEXTURE, .alpha = 1, .roughness = 0.9};
    if (material >= MATERIAL_FIRST_LOCK) {
        struct thing lock = thing_of_lock(THING_LOCK, material - MATERIAL_FIRST_LOCK, NO_TILE);
        snprintf(paint.name, sizeof paint.name, "lock_%c", GLYPH_FIRST_KEY + thing_lock(&lock));
        paint.colour = feature_of_thing(&lock).colour;
        return paint;
    }

    const struct kind_row *kind = &catalogue->kinds[material / MAX_BIOMES];
    const struct biome_row *biome = &catalogue->biomes[material % MAX_BIOMES];
    bool by_biome = kind->colour == BIOME_COLOUR;
    snprintf(paint.name, sizeof paint.name, "%s%s%s", kind->name, by_biome ? "_" : "",
             by_biome ? biome->name : "");
    paint.glows = kind->glows;

    /* The colours of the screen would be garish on a lit surface, so these are nearer to stone. */
    paint.colour = kind->colour;
    if (by_biome)
        paint.colour =
            colour_mix(biome->colour, kind->like == TILE_FLOOR ? COLOUR_DUST : COLOUR_STONE, 100);
    else if (material / MAX_BIOMES == TILE_TUNNEL)
        paint.colour = colour_mix(kind->colour, COLOUR_STONE, 128);

    if (kind->like == TILE_WATER || kind->like == TILE_SHALLOWS) {
        paint.texture = TEXTURE_RIPPLES;
        paint.alpha = kind->walkable ? 0.75 : 0.85;
        paint.roughness = 0.15;
    } else if (kind->like == TILE_LAVA) {
        bool usual = kind->colour == builtin_catalogue.kinds[TILE_LAVA].colour;
        paint.texture = usual ? TEXTURE_CRUST : TEXTURE_RIPPLES;
    } else if (kind->hidden || (kind->like != TILE_BRIDGE && kind->like != TILE_DOOR)) {
        paint.texture = TEXTURE_STONE;
    }
    return paint;
}

/* Writes a colour as glTF wants it, in linear light, and leaves its array open. */
static void begin_colour(const char *key, colour rgb, struct sink *sink)
{
    double parts[] = {colour_red(rgb), colour_green(rgb), colour_blue(rgb)};
    for (int i = 0; i < 3; i++)
        parts[i] =
            parts[i] <= 10 ? parts[i] / 255 / 12.92 : pow((parts[i] / 255 + 0.055) / 1.055, 2.4);
    sink_format(sink, ",\"%s\":[%.5g,%.5g,%.5g", key, parts[0], parts[1], parts[2]);
}

/* Returns the index of a material in the file, and adds it if it is new. */
static int use_material(struct model *model, int material)
{
    if (model->materials[material])
        return model->materials[material] - 1;
    struct coating paint = paint_of(model->output->world->catalogue, material);
    int texture = paint.texture == NO_TEXTURE ? -1 : use_texture(model, paint.texture);
    bool crust = paint.texture == TEXTURE_CRUST && texture >= 0; /* It has colours of its own. */
    paint.colour = crust ? 0xFFFFFF : paint.colour;
    struct sink *sink = gltf_begin(model, MATERIALS_USED, paint.name);
    sink_format(sink, ",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":%g",
                paint.roughness);
    begin_colour("baseColorFactor", colour_scale(paint.colour, paint.glows ? 128 : 256), sink);
    sink_format(sink, texture < 0 ? ",%g]}" : ",%g],\"baseColorTexture\":{\"index\":%d}}",
                paint.alpha, texture);
    /* Blender 3.4 loses the glow of a material that has both a colour and a texture for it. */
    if (paint.glows) {
        begin_colour("emissiveFactor", colour_scale(paint.colour, crust ? 256 : 170), sink);
        sink_format(sink, crust ? "],\"emissiveTexture\":{\"index\":%d}" : "]", texture);
    }
    if (paint.alpha < 1)
        sink_format(sink, ",\"alphaMode\":\"%s\"", paint.alpha > 0 ? "BLEND" : "MASK");
    sink_put_char(sink, '}');
    return (model->materials[material] = model->counts[MATERIALS_USED]) - 1;
}

/* Meshes */

/* Stores the lowest bytes of a number, the lowest first. */
static void put_number(void *bytes, uint32_t number, size_t size)
{
    number = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(number) : number;
    memcpy(bytes, &number, size);
}

/* Describes items in the last view. `rest` is any further members. */
static void add_accessor(struct model *model, size_t offset, int component, size_t count,
                         const char *type, const char *rest)
{
    sink_format(gltf_begin(model, ACCESSORS, NULL),
                "\"bufferView\":%d,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%zu,\"type\":"
                "\"%s\"%s}",
                model->counts[VIEWS] - 1, offset, component, count, type, rest);
}

/* Turns the vertices into the file's, in place, and adds them. */
static void add_vertices(struct model *model, struct primitive *primitive)
{
    float least[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, most[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    LIST_EACH(primitive->vertices, vertex) {
        for (int axis = 0; axis < 3; axis++) {
            float value = vertex->position[axis] *= (float)model->scale;
            least[axis] = MIN(least[axis], value);
            most[axis] = MAX(most[axis], value);
        }
        uint32_t words[offsetof(struct vertex, colour) / 4];
        memcpy(words, vertex, sizeof words);
        for (size_t i = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && i < COUNT_OF(words); i++)
            put_number((char *)vertex + 4 * i, words[i], 4);
    }
    size_t count = primitive->vertices.count;
    SCOPED_MEMORY char *bounds =
        alloc_format(",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", least[0], least[1],
                     least[2], most[0], most[1], most[2]);
    add_view(model, primitive->vertices.items, count * sizeof(struct vertex),
             ",\"byteStride\":36,\"target\":34962");
    add_accessor(model, offsetof(struct vertex, position), GL_FLOAT, count, "VEC3", bounds);
    add_accessor(model, offsetof(struct vertex, normal), GL_FLOAT, count, "VEC3", "");
    add_accessor(model, offsetof(struct vertex, texture), GL_FLOAT, count, "VEC2", "");
    add_accessor(model, offsetof(struct vertex, colour), GL_UNSIGNED_BYTE, count, "VEC4",
                 ",\"normalized\":true");
}

/* Does the same for the indices, which take two bytes each if they can. */
static void add_indices(struct model *model, struct primitive *primitive)
{
    uint32_t *indices = primitive->indices.items;
    size_t count = primitive->indices.count, size = primitive->vertices.count < UINT16_MAX ? 2 : 4;
    for (size_t i = 0; model->stream && i < count; i++)
        if (size == 2)
            put_number((char *)indices + 2 * i, indices[i], 2);
        else
            put_number(&indices[i], indices[i], 4);
    add_view(model, indices, count * size, ",\"target\":34963");
    add_accessor(model, 0, size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, count, "SCALAR", "");
}

struct sink *gltf_add_mesh(struct model *model, const char *name, struct mesh *mesh)
{
    struct sink *node = gltf_begin(model, NODES, name);
    sink_format(node, ",\"mesh\":%d", model->counts[MESHES]);
    struct sink *sink = gltf_begin(model, MESHES, name);
    LIST_EACH(mesh->primitives, primitive) {
        int first = model->counts[ACCESSORS];
        add_vertices(model, primitive);
        add_indices(model, primitive);
        sink_format(
            sink,
            "%s{\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d,\"TEXCOORD_0\":%d,\"COLOR_0\":%d},"
            "\"indices\":%d,\"material\":%d}",
            primitive == mesh->primitives.items ? ",\"primitives\":[" : ",", first, first + 1,
            first + 2, first + 3, first + 4, use_material(model, primitive->material));
        free(primitive->vertices.items);
        free(primitive->indices.items);
    }
    sink_put(sink, "]}");
    free(mesh->primitives.items);
    memset(&mesh->primitives, 0, sizeof mesh->primitives);
    return node;
}

/* The file */

static uint64_t json_size(const struct model *model)
{
    uint64_t size = 0;
    for (enum array array = 0; array < ARRAYS; array++)
        size += model->texts[array].text.count;
    return size;
}

bool gltf_fits(const struct model *model)
{
    enum { REST_OF_FILE = 1 << 12 };
    return model->size + json_size(model) + REST_OF_FILE <= UINT32_MAX;
}

void gltf_write_head(struct model *model, FILE *stream)
{
    static const char asset[] =
        "{\"asset\":{\"version\":\"2.0\",\"generator\":\"" OUTPUT_MAKER "\"},";
    struct sink *end = gltf_begin(model, BUFFERS, NULL);
    sink_format(end, "\"byteLength\":%llu}", (unsigned long long)model->size);
    for (enum array array = 0; array < ARRAYS; array++)
        sink_put(&model->texts[array], model->counts[array] ? "]," : "");
    sink_put(end, "\"scene\":0}");
    while ((strlen(asset) + json_size(model)) % 4)
        sink_put_char(end, ' ');

    /* Each word `size` keeps the place of a number. */
    char head[] = "glTF\2\0\0\0sizesizeJSON", binary_head[] = "sizeBIN";
    uint32_t json = (uint32_t)(strlen(asset) + json_size(model)), binary = (uint32_t)model->size;
    put_number(head + 8, (uint32_t)(sizeof head - 1 + sizeof binary_head) + json + binary, 4);
    put_number(head + 12, json, 4);
    put_number(binary_head, binary, 4);
    fwrite(head, 1, sizeof head - 1, stream);
    fputs(asset, stream);
    for (enum array array = 0; array < ARRAYS; array++)
        if (model->counts[array])
            fwrite(model->texts[array].text.items, 1, model->texts[array].text.count, stream);
    fwrite(binary_head, 1, sizeof binary_head, stream);
}

void gltf_free(struct model *model)
{
    for (enum array array = 0; array < ARRAYS; array++)
        free(model->texts[array].text.items);
}
