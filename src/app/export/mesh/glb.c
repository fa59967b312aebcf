/*
 * The file begins with JSON that gives the size and the bounds of every mesh, and the meshes
 * follow. So that memory does not grow with the triangles, each mesh is built twice: once to be
 * described, and once to be written.
 */
#include "export/mesh/glb.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "export/mesh/fittings.h"
#include "export/mesh/terrain.h"
#include "formats/json_text.h"

enum {
    DEFAULT_SCALE = 200,  /* so that an engine's stock character fits through a passage */
    CHUNK_SIDE = 64,      /* in tiles; an engine draws only the chunks that are in view */
    MOST_TILES = 1 << 21, /* even a maze of so many about fits in the 4 GB that a file can hold */
    VERTEX_SIZE = 36,
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    DECIMALS = 5,
};

/* glTF takes these numbers from OpenGL. */
enum { GL_UNSIGNED_BYTE = 5121, GL_UNSIGNED_SHORT = 5123, GL_UNSIGNED_INT = 5125, GL_FLOAT = 5126 };

/* The arrays of objects in the JSON. */
enum array {
    NODES,
    MESHES,
    MATERIALS_USED,
    TEXTURES_USED,
    IMAGES,
    ACCESSORS,
    BUFFER_VIEWS,
    ARRAYS
};

struct image {
    char *bytes;
    size_t size;
    int index; /* in the file */
};

struct model {
    const struct output *output;
    double scale; /* metres to a tile */
    FILE *stream; /* NULL while the meshes are being described */

    struct sink texts[ARRAYS];
    int counts[ARRAYS];
    int materials[MATERIALS]; /* the index in the file of each one that is used, plus 1 */
    struct image images[TEXTURES];
    uint64_t size; /* of the meshes so far, in bytes */
};

/* Begins the next object of an array. */
static struct sink *begin_object(struct model *model, enum array array)
{
    sink_put(&model->texts[array], model->counts[array]++ ? ",{" : "{");
    return &model->texts[array];
}

static void write_numbers(const char *key, const double *numbers, int count, struct sink *sink)
{
    sink_format(sink, "\"%s\":", key);
    for (int i = 0; i < count; i++) {
        sink_put_char(sink, i ? ',' : '[');
        json_write_decimal(numbers[i], DECIMALS, sink);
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
    write_numbers(key, parts, alpha < 0 ? 3 : 4, sink);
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
    struct paint paint = paint_of(model->output->world->catalogue, material);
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
    json_write_decimal(paint.roughness, DECIMALS, sink);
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

/*
 * Writes a mesh, or describes it and begins a node for it, and frees it. Returns where to go on
 * with the node, or NULL if none was begun.
 */
static struct sink *add_mesh(struct model *model, const char *name, struct mesh *mesh)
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

/* Godot makes a static body for a name that ends in -col, and one with no mesh for -colonly. */
static void add_chunk(struct model *model, const struct terrain *terrain, struct tile first)
{
    static const char *const names[PARTS][2] = {
        {"ground", "-col"}, {"detail", ""}, {"barrier", "-colonly"}};
    struct mesh meshes[PARTS] = {0};
    terrain_build(terrain, first,
                  (struct tile){first.col + CHUNK_SIDE - 1, first.row + CHUNK_SIDE - 1}, meshes);
    for (enum part part = 0; part < PARTS; part++) {
        char name[64];
        snprintf(name, sizeof name, "%s_%d_%d_%d%s", names[part][0], terrain->layer->index + 1,
                 first.col / CHUNK_SIDE, first.row / CHUNK_SIDE, names[part][1]);
        struct sink *node = add_mesh(model, name, &meshes[part]);
        if (node)
            sink_put_char(node, '}');
    }
}

/* Places a node, and begins its `extras`, in which engines find a node's own data. */
static void begin_extras(const struct model *model, const struct terrain *terrain, struct tile tile,
                         struct spot spot, const char *type, struct sink *sink)
{
    double scale = model->scale;
    sink_put_char(sink, ',');
    write_numbers("translation",
                  (const double[]){spot.at.x * scale, spot.y * scale, spot.at.y * scale}, 3, sink);
    sink_format(sink, ",\"extras\":{\"type\":\"%s\",\"layer\":%d,\"tile\":", type,
                terrain->layer->index + 1);
    json_write_tile(tile, sink);
}

static void write_letter(const struct terrain *terrain, const struct thing *thing,
                         struct sink *sink)
{
    sink_format(sink, ",\"letter\":\"%c\"%s", GLYPH_FIRST_KEY + thing_lock(thing),
                graph_has_lever_at(terrain->layer->state.graph, thing->at) ? ",\"lever\":true"
                                                                           : "");
}

static void add_door(struct model *model, const struct terrain *terrain, struct tile tile)
{
    const struct kind_row *kind = tile_map_kind(&terrain->layer->map, tile);
    const struct thing *thing = tile_map_thing_at(&terrain->layer->map, tile);
    char name[NAME_SIZE + 48];
    snprintf(name, sizeof name, "%s_%d_%d_%d", kind->name, terrain->layer->index + 1, tile.col,
             tile.row);
    struct mesh mesh = {0};
    struct hinge hinge = fittings_build_door(terrain, tile, &mesh);
    struct sink *node = add_mesh(model, name, &mesh);
    if (!node)
        return;
    sink_put_char(node, ',');
    write_numbers("rotation", (const double[]){0, sin(hinge.angle / 2), 0, cos(hinge.angle / 2)}, 4,
                  node);
    begin_extras(model, terrain, tile, hinge.spot, kind->hidden ? "secret" : "door", node);
    if (thing && thing->type == THING_LOCK)
        write_letter(terrain, thing, node);
    sink_put(node, "}}");
}

/* Begins an empty node on a tile, and leaves it open within its `extras`. */
static struct sink *begin_marker(struct model *model, const struct terrain *terrain,
                                 struct tile tile, const char *type, const char *name)
{
    struct sink *node = begin_named(model, NODES, name);
    struct spot spot = {geometry_centre(&terrain->layer->grid, tile), terrain_floor(terrain, tile),
                        1};
    begin_extras(model, terrain, tile, spot, type, node);
    sink_put(node, ",\"name\":"); /* An engine may change a node's own name, to make it unique. */
    json_write_string(name, node);
    return node;
}

static void add_markers(struct model *model, const struct terrain *terrain)
{
    static const char *const types[] = {
        [THING_ITEM] = "thing", [THING_KEY] = "key", [THING_LOCK] = "lock"};
    const struct tile_map *map = &terrain->layer->map;
    const char *goal = output_goal(terrain->layer), **vaults = output_vaults_of_things(map);
    if (tile_exists(map->start))
        sink_put(begin_marker(model, terrain, map->start, "start", "start"), "}}");
    if (tile_exists(map->exit))
        sink_put(begin_marker(model, terrain, map->exit, goal, goal), "}}");
    THINGS_EACH(map->things, thing) {
        struct sink *node =
            begin_marker(model, terrain, thing->at, types[thing->type], thing->name);
        if (thing->type != THING_ITEM)
            write_letter(terrain, thing, node);
        json_write_thing_facts(map, thing, vaults[thing - map->things.items], node);
        sink_put(node, "}}");
    }
    for (size_t i = 0; i < map->vaults.count; i++) {
        const struct placed_vault *vault = &map->vaults.items[i];
        sink_format(begin_marker(model, terrain, vault->at, "vault", vault->name), ",\"turn\":%d}}",
                    vault->turn);
    }
    free((void *)vaults);
}

/* Adds the node that holds a layer's others, which are those from `first_child` on. */
static void add_layer_node(struct model *model, const struct terrain *terrain, int first_child,
                           double y)
{
    int end = model->counts[NODES];
    struct sink *node = begin_object(model, NODES);
    sink_format(node, "\"name\":\"layer_%d\",", terrain->layer->index + 1);
    write_numbers("translation", (const double[]){0, y * model->scale, 0}, 3, node);
    for (int child = first_child; child < end; child++) {
        sink_put(node, child == first_child ? ",\"children\":[" : ",");
        json_write_count(child, node);
    }
    sink_format(node, "],\"extras\":{\"type\":\"layer\",\"layer\":%d,", terrain->layer->index + 1);
    if (layer_name(terrain->layer)) {
        sink_put(node, "\"name\":");
        json_write_string(layer_name(terrain->layer), node);
        sink_put_char(node, ',');
    }
    sink_put(node, "\"wall_base\":");
    json_write_decimal(WALL_BASE * model->scale, DECIMALS, node);
    sink_put(node, ",\"rise\":");
    json_write_decimal(terrain->rise * model->scale, DECIMALS, node);
    sink_put(node, "}}");
}

static uint64_t file_size(const struct model *model)
{
    enum { REST_OF_JSON = 1 << 20 }; /* more than the scene and the seed can take */
    uint64_t size = model->size + REST_OF_JSON;
    for (enum array array = 0; array < ARRAYS; array++)
        size += model->texts[array].text.count;
    return size;
}

/* Reports that a layer has been built down to a row, and fails if the file has grown too large. */
static bool goes_on(const struct model *model, const struct layer *layer, int row,
                    struct error *error)
{
    const struct output *output = model->output;
    int64_t height = layer->grid.height,
            rows = (output_last(output) - output_first(output) + 1) * height;
    int64_t done = (model->stream ? rows : 0) + (layer - output_first(output)) * height + row;
    if (!output_goes_on(output, model->stream, done, 2 * rows, error))
        return false;
    return file_size(model) <= UINT32_MAX ||
           error_add(error, NO_LOCATION,
                     "this level would pass 4 GB, the most that a glb file can hold; "
                     "write a smaller grid, one layer at a time, or with --smooth 0");
}

static bool add_meshes(struct model *model, const struct terrain *terrain, struct error *error)
{
    const struct layer *layer = terrain->layer;
    for (int row = 0; row < layer->grid.height; row += CHUNK_SIDE)
        for (int col = 0; col < layer->grid.width; col += CHUNK_SIDE) {
            add_chunk(model, terrain, (struct tile){col, row});
            if (!goes_on(model, layer, row, error))
                return false;
        }
    struct plane doors = tile_map_tiles_like(&layer->map, TILE_DOOR);
    PLANE_EACH(&doors, tile)
        add_door(model, terrain, tile);
    plane_free(&doors);
    return true;
}

/* Writes the meshes of every layer or, with `roots`, describes the layers and lists their nodes. */
static bool add_layers(struct model *model, struct sink *roots, struct error *error)
{
    const struct output *output = model->output;
    double y = 0;
    bool ok = true;
    for (const struct layer *layer = output_first(output); ok && layer <= output_last(output);
         layer++) {
        struct terrain terrain = terrain_make(layer, layer < output_last(output) ? layer + 1 : NULL,
                                              output_smooth(output));
        int first_child = model->counts[NODES];
        ok = add_meshes(model, &terrain, error);
        if (ok && roots) {
            y -= layer == output_first(output) ? 0 : terrain_drop(layer);
            add_markers(model, &terrain);
            sink_format(roots, "%s%d", layer == output_first(output) ? "" : ",",
                        model->counts[NODES]);
            add_layer_node(model, &terrain, first_child, y);
            ok = goes_on(model, layer, layer->grid.height, error);
        }
        terrain_free(&terrain);
    }
    add_images(model);
    return ok;
}

/* Builds the meshes for the first time, and returns the JSON through `json`. */
static bool describe(struct model *model, struct sink *json, struct error *error)
{
    static const char *const names[ARRAYS] = {"nodes",  "meshes",    "materials",  "textures",
                                              "images", "accessors", "bufferViews"};
    const struct world *world = model->output->world;
    sink_put(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"" OUTPUT_MAKER "\"},"
                   "\"scene\":0,\"scenes\":[{\"name\":\"cave\",\"extras\":{\"seed\":");
    json_write_string(world_seed(world), json);
    sink_format(json, ",\"shape\":\"%s\",\"width\":%d,\"height\":%d,\"tile_size\":",
                shape_names[world->grid.shape], world->grid.width, world->grid.height);
    json_write_decimal(model->scale, DECIMALS, json);
    sink_put(json, "},\"nodes\":[");
    bool ok = add_layers(model, json, error);
    sink_put(json, "]}]");
    for (enum array array = 0; array < ARRAYS; array++) {
        struct sink *text = &model->texts[array];
        if (ok && model->counts[array]) {
            sink_format(json, ",\"%s\":[", names[array]);
            sink_write(json, text->text.items, text->text.count);
            sink_put_char(json, ']');
        }
        free(text->text.items);
        *text = (struct sink){0};
    }
    sink_format(json, ",\"buffers\":[{\"byteLength\":%llu}]}", (unsigned long long)model->size);
    while (json->text.count != padded(json->text.count))
        sink_put_char(json, ' ');
    return ok;
}

static void write_word(uint64_t number, FILE *stream)
{
    uint8_t bytes[4];
    put_bytes(bytes, (uint32_t)number, sizeof bytes);
    fwrite(bytes, 1, sizeof bytes, stream);
}

bool glb_write(const struct output *output, FILE *stream, struct error *error)
{
    struct model model = {output, .scale = (output->scale ? output->scale : DEFAULT_SCALE) / 100.0};
    struct sink json = {0};
    bool ok = tiling_check_size(output, "glb", MOST_TILES, error) && describe(&model, &json, error);
    if (ok) {
        fputs("glTF", stream);
        write_word(2, stream);
        write_word(HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + json.text.count + model.size, stream);
        write_word(json.text.count, stream);
        fputs("JSON", stream);
        fwrite(json.text.items, 1, json.text.count, stream);
        write_word(model.size, stream);
        fwrite("BIN", 1, sizeof "BIN", stream);
    }
    free(json.text.items);
    model.stream = stream;
    ok = ok && add_layers(&model, NULL, error);
    for (enum texture texture = 0; texture < TEXTURES; texture++)
        free(model.images[texture].bytes);
    return ok;
}
