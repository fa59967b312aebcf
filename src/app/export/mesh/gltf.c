#include "export/mesh/gltf.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json_text.h"

enum { VERTEX_SIZE = 36, HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

/* glTF takes these numbers from OpenGL. */
enum { GL_UNSIGNED_BYTE = 5121, GL_UNSIGNED_SHORT = 5123, GL_UNSIGNED_INT = 5125, GL_FLOAT = 5126 };

/* Begins the next object of an array. */
static struct sink *begin_object(struct model *model, enum array array)
{
    sink_put(&model->texts[array], model->counts[array]++ ? ",{" : "{");
    return &model->texts[array];
}

void gltf_write_numbers(const char *key, const double *numbers, int count, struct sink *sink)
{
    sink_format(sink, "\"%s\":", key);
    for (int i = 0; i < count; i++) {
        sink_put_char(sink, i ? ',' : '[');
        json_write_decimal(numbers[i], GLTF_DECIMALS, sink);
    }
    sink_put_char(sink, ']');
}

/* Writes a colour as glTF wants it, in linear light, with `alpha` unless that is negative. */
static void write_colour(const char *key, colour rgb, double alpha, struct sink *sink)
{
    double parts[] = {colour_red(rgb), colour_green(rgb), colour_blue(rgb), alpha};
    for (int i = 0; i < 3; i++)
        parts[i] =
            parts[i] <= 10 ? parts[i] / 255 / 12.92 : pow((parts[i] / 255 + 0.055) / 1.055, 2.4);
    gltf_write_numbers(key, parts, alpha < 0 ? 3 : 4, sink);
}

/* Returns the index of a texture in the file, and adds it if it is new. It is -1 for none. */
static int use_texture(struct model *model, enum texture texture)
{
    if (texture == NO_TEXTURE)
        return -1;
    struct image *image = &model->images[texture];
    if (!image->bytes) {
        image->bytes = paint_texture(texture, &image->size);
        image->index = image->bytes ? model->counts[TEXTURES_USED] : -1;
        if (image->bytes)
            sink_format(begin_object(model, TEXTURES_USED), "\"source\":%d}", image->index);
    }
    return image->index;
}

/* Returns the index of a material in the file, and adds it if it is new. */
static int use_material(struct model *model, int material)
{
    if (model->materials[material])
        return model->materials[material] - 1;
    struct coating paint = paint_of(model->output->world->catalogue, material);
    int texture = use_texture(model, paint.texture);
    if (paint.texture == TEXTURE_CRUST && texture < 0)
        paint.colour = builtin_catalogue.kinds[TILE_LAVA].colour;
    struct sink *sink = begin_object(model, MATERIALS_USED);
    sink_put(sink, "\"name\":");
    json_write_string(paint.name, sink);
    sink_put(sink, ",\"pbrMetallicRoughness\":{");
    colour lit = paint.glows ? colour_scale(paint.colour, 128) : paint.colour;
    write_colour("baseColorFactor", lit, paint.alpha, sink);
    if (texture >= 0)
        sink_format(sink, ",\"baseColorTexture\":{\"index\":%d}", texture);
    sink_put(sink, ",\"metallicFactor\":0,\"roughnessFactor\":");
    json_write_decimal(paint.roughness, GLTF_DECIMALS, sink);
    sink_put(sink, paint.glows ? "}," : "}");
    /* Blender 3.4 loses the glow of a material that has both a colour and a texture for it. */
    if (paint.glows && paint.texture == TEXTURE_CRUST && texture >= 0)
        sink_format(sink, "\"emissiveFactor\":[1,1,1],\"emissiveTexture\":{\"index\":%d}", texture);
    else if (paint.glows)
        write_colour("emissiveFactor", colour_scale(paint.colour, 170), -1, sink);
    if (paint.alpha < 1)
        sink_format(sink, ",\"alphaMode\":\"%s\"", paint.alpha > 0 ? "BLEND" : "MASK");
    sink_put_char(sink, '}');
    model->materials[material] = model->counts[MATERIALS_USED];
    return model->materials[material] - 1;
}

/* Each of these writes a number with its lowest byte first, and returns the place after it. */
static uint8_t *put_bytes(uint8_t *end, uint32_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *end++ = (uint8_t)(number >> 8 * i);
    return end;
}

static uint8_t *put_floats(uint8_t *end, const float *numbers, int count, float scale)
{
    for (int i = 0; i < count; i++) {
        float number = numbers[i] * scale;
        uint32_t bits;
        memcpy(&bits, &number, sizeof bits);
        end = put_bytes(end, bits, sizeof bits);
    }
    return end;
}

static size_t index_size(const struct primitive *primitive)
{
    return primitive->vertices.count < UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
}

/* Everything in the file begins at a multiple of four bytes. */
static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static void write_primitive(const struct model *model, const struct primitive *primitive)
{
    size_t size = primitive->vertices.count * VERTEX_SIZE +
                  padded(primitive->indices.count * index_size(primitive));
    uint8_t *bytes = alloc_zeroed(size, 1), *end = bytes;
    for (size_t i = 0; i < primitive->vertices.count; i++) {
        const struct vertex *vertex = &primitive->vertices.items[i];
        end = put_floats(end, vertex->position, 3, (float)model->scale);
        end = put_floats(end, vertex->normal, 3, 1);
        end = put_floats(end, vertex->texture, 2, 1);
        end = put_bytes(end, (uint32_t)(vertex->shade * 255) * 0x010101 | 0xFF000000, 4);
    }
    for (size_t i = 0; i < primitive->indices.count; i++)
        end = put_bytes(end, primitive->indices.items[i], index_size(primitive));
    fwrite(bytes, 1, size, model->stream);
    free(bytes);
}

/* `rest` is any further members, each after a comma. */
static void describe_view(struct model *model, size_t size, const char *rest)
{
    sink_format(begin_object(model, BUFFER_VIEWS),
                "\"buffer\":0,\"byteOffset\":%llu,\"byteLength\":%zu%s}",
                (unsigned long long)model->size, size, rest);
    model->size += padded(size);
}

/* Writes or describes the pictures of the textures, which follow the meshes. */
static void add_images(struct model *model)
{
    for (int index = 0; index < model->counts[TEXTURES_USED]; index++) {
        const struct image *image = model->images;
        while (!image->bytes || image->index != index)
            image++;
        if (model->stream) {
            fwrite(image->bytes, 1, image->size, model->stream);
            fwrite("\0\0", 1, padded(image->size) - image->size, model->stream);
            continue;
        }
        sink_format(begin_object(model, IMAGES), "\"bufferView\":%d,\"mimeType\":\"image/png\"}",
                    model->counts[BUFFER_VIEWS]);
        describe_view(model, image->size, "");
    }
}

/* Describes items in the last view, and leaves the object open. */
static struct sink *begin_accessor(struct model *model, int offset, int component, size_t count,
                                   const char *type)
{
    struct sink *sink = begin_object(model, ACCESSORS);
    sink_format(
        sink,
        "\"bufferView\":%d,\"byteOffset\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"%s\"",
        model->counts[BUFFER_VIEWS] - 1, offset, component, count, type);
    return sink;
}

static void describe_primitive(struct model *model, const struct primitive *primitive,
                               struct sink *sink)
{
    size_t count = primitive->vertices.count;
    float least[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, most[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++) {
            float value = primitive->vertices.items[i].position[axis] * (float)model->scale;
            least[axis] = MIN(least[axis], value);
            most[axis] = MAX(most[axis], value);
        }
    int first = model->counts[ACCESSORS];
    describe_view(model, count * VERTEX_SIZE, ",\"byteStride\":36,\"target\":34962");
    struct sink *bounds = begin_accessor(model, 0, GL_FLOAT, count, "VEC3");
    for (int i = 0; i < 6; i++) { /* These must be exact, so they have more digits than a float. */
        double value = i < 3 ? least[i] : most[i - 3];
        sink_put(bounds, i == 0 ? ",\"min\":[" : i == 3 ? "],\"max\":[" : ",");
        json_write_decimal(value, fabs(value) < 1 ? 18 : 10, bounds);
    }
    sink_put(bounds, "]}");
    sink_put(begin_accessor(model, 12, GL_FLOAT, count, "VEC3"), "}");
    sink_put(begin_accessor(model, 24, GL_FLOAT, count, "VEC2"), "}");
    sink_put(begin_accessor(model, 32, GL_UNSIGNED_BYTE, count, "VEC4"), ",\"normalized\":true}");
    describe_view(model, primitive->indices.count * index_size(primitive), ",\"target\":34963");
    sink_put(begin_accessor(model, 0,
                            index_size(primitive) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                            primitive->indices.count, "SCALAR"),
             "}");
    sink_format(sink,
                "{\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d,\"TEXCOORD_0\":%d,\"COLOR_0\":%d},"
                "\"indices\":%d,\"material\":%d}",
                first, first + 1, first + 2, first + 3, first + 4,
                use_material(model, primitive->material));
}

static struct sink *begin_named(struct model *model, enum array array, const char *name)
{
    struct sink *sink = begin_object(model, array);
    sink_put(sink, "\"name\":");
    json_write_string(name, sink);
    return sink;
}

struct sink *gltf_begin_node(struct model *model, const char *name)
{
    return begin_named(model, NODES, name);
}

struct sink *gltf_add_mesh(struct model *model, const char *name, struct mesh *mesh)
{
    struct sink *node = NULL;
    if (model->stream) {
        mesh_finish(mesh);
        for (size_t i = 0; i < mesh->primitives.count; i++)
            write_primitive(model, &mesh->primitives.items[i]);
    } else if (mesh->primitives.count) {
        node = begin_named(model, NODES, name);
        sink_format(node, ",\"mesh\":%d", model->counts[MESHES]);
        struct sink *sink = begin_named(model, MESHES, name);
        for (size_t i = 0; i < mesh->primitives.count; i++) {
            sink_put(sink, i ? "," : ",\"primitives\":[");
            describe_primitive(model, &mesh->primitives.items[i], sink);
        }
        sink_put(sink, "]}");
    }
    mesh_free(mesh);
    return node;
}

bool gltf_fits(const struct model *model)
{
    enum { REST_OF_JSON = 1 << 20 }; /* more than the scene and the textures can take */
    uint64_t size = model->size + REST_OF_JSON;
    for (enum array array = 0; array < ARRAYS; array++)
        size += model->texts[array].text.count;
    return size <= UINT32_MAX;
}

static void write_word(uint64_t number, FILE *stream)
{
    uint8_t bytes[4];
    put_bytes(bytes, (uint32_t)number, sizeof bytes);
    fwrite(bytes, 1, sizeof bytes, stream);
}

void gltf_begin_file(struct model *model, const char *scene, FILE *stream)
{
    static const char *const names[ARRAYS] = {"nodes",  "meshes",    "materials",  "textures",
                                              "images", "accessors", "bufferViews"};
    add_images(model);
    struct sink json = {0};
    sink_format(&json,
                "{\"asset\":{\"version\":\"2.0\",\"generator\":\"" OUTPUT_MAKER "\"},"
                "\"scene\":0,\"scenes\":[%s]",
                scene);
    for (enum array array = 0; array < ARRAYS; array++) {
        if (!model->counts[array])
            continue;
        sink_format(&json, ",\"%s\":[", names[array]);
        sink_write(&json, model->texts[array].text.items, model->texts[array].text.count);
        sink_put_char(&json, ']');
    }
    sink_format(&json, ",\"buffers\":[{\"byteLength\":%llu}]}", (unsigned long long)model->size);
    while (json.text.count != padded(json.text.count))
        sink_put_char(&json, ' ');

    fputs("glTF", stream);
    write_word(2, stream);
    write_word(HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + json.text.count + model->size, stream);
    write_word(json.text.count, stream);
    fputs("JSON", stream);
    fwrite(json.text.items, 1, json.text.count, stream);
    write_word(model->size, stream);
    fwrite("BIN", 1, sizeof "BIN", stream);
    free(json.text.items);
    model->stream = stream;
}

void gltf_end_file(struct model *model)
{
    add_images(model);
}

void gltf_free(struct model *model)
{
    for (enum array array = 0; array < ARRAYS; array++)
        free(model->texts[array].text.items);
    for (enum texture texture = 0; texture < TEXTURES; texture++)
        free(model->images[texture].bytes);
}
