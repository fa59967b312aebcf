/* Writes a world in the binary form of glTF 2.0. */
#include <float.h>

#include "export/mesh/inside.h"
#include "formats/json_text.h"

enum { TEXTURE_SIDE = 256, COLOUR_STONE = 0x8C8680, COLOUR_DUST = 0xE6D6B4 };

/* glTF takes these numbers from OpenGL. */
enum { GL_UNSIGNED_BYTE = 5121, GL_UNSIGNED_SHORT = 5123, GL_UNSIGNED_INT = 5125, GL_FLOAT = 5126 };

/* The arrays of objects in the JSON. */
enum array {
    SCENES,
    NODES,
    MESHES,
    MATERIALS_USED,
    TEXTURES_USED,
    IMAGES,
    ACCESSORS,
    VIEWS,
    BUFFERS,
    ARRAYS
};

/*
 * A file begins with JSON that gives the size and the bounds of every mesh, and the meshes follow.
 * So that memory does not grow with the triangles, a model is made twice: first without a stream,
 * for its JSON, and then with one. Give it the first four members, and zero the rest.
 */
struct model {
    const struct output *output;
    double scale;          /* metres to a tile */
    struct sink *pictures; /* by texture: its PNG, once that is needed */
    FILE *stream;

    struct sink texts[ARRAYS];
    int counts[ARRAYS];
    int materials[MATERIALS], textures[TEXTURES]; /* each one's index in the file plus 1, or 0 */
    uint64_t size;                                /* of the binary data so far, in bytes */
};

/* Begins the next object of an array, with its name if it has one. The caller writes the rest. */
static struct sink *gltf_begin(struct model *model, enum array array, const char *name)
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
    if (name)
        json_format(sink, "'name':%s", name);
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
        int view = add_view(model, png->text.items, png->text.count, "");
        json_format(gltf_begin(model, TEXTURES_USED, NULL), "'source':%d}", model->counts[IMAGES]);
        json_format(gltf_begin(model, IMAGES, NULL), "'bufferView':%d,'mimeType':'image/png'}",
                    view);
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

/* Adds a mesh that is not empty, empties it, and begins a node for it. */
static struct sink *gltf_add_mesh(struct model *model, const char *name, struct mesh *mesh)
{
    struct sink *node = gltf_begin(model, NODES, name);
    sink_format(node, ",\"mesh\":%d", model->counts[MESHES]);
    struct sink *sink = gltf_begin(model, MESHES, name);
    LIST_EACH(mesh->primitives, primitive) {
        int first = model->counts[ACCESSORS];
        add_vertices(model, primitive);
        add_indices(model, primitive);
        sink_put(sink, primitive == mesh->primitives.items ? ",\"primitives\":[" : ",");
        json_format(sink, "{'attributes':{'POSITION':%d,'NORMAL':%d,'TEXCOORD_0':%d,'COLOR_0':%d},",
                    first, first + 1, first + 2, first + 3);
        json_format(sink, "'indices':%d,'material':%d}", first + 4,
                    use_material(model, primitive->material));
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

/* Whether what has been described so far is within the 4 GB that a file can hold. */
static bool gltf_fits(const struct model *model)
{
    enum { REST_OF_FILE = 1 << 12 };
    return model->size + json_size(model) + REST_OF_FILE <= UINT32_MAX;
}

/* Writes all of a file up to its binary data. */
static void gltf_write_head(struct model *model, FILE *stream)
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

static void gltf_free(struct model *model)
{
    for (enum array array = 0; array < ARRAYS; array++)
        free(model->texts[array].text.items);
}

/* The nodes: layers, with their meshes, doors and markers */

enum {
    DEFAULT_SCALE = 200,  /* so that an engine's stock character fits through a passage */
    CHUNK_SIDE = 32,      /* in tiles; an engine draws only the chunks that are in view */
    MOST_TILES = 1 << 21, /* even a maze of so many about fits in the 4 GB that a file can hold */
};

/* Godot makes a static body for a name that ends in -col, and one with no mesh for -colonly. */
static void add_chunk(struct model *model, const struct terrain *terrain, struct tile first)
{
    static const char *const names[PARTS][2] = {
        {"ground", "-col"}, {"detail", ""}, {"barrier", "-colonly"}};
    const struct layer *layer = terrain->layer;
    struct mesh meshes[PARTS] = {0};
    for (int row = first.row; row < MIN(first.row + CHUNK_SIDE, layer->grid.height); row++)
        for (int col = first.col; col < MIN(first.col + CHUNK_SIDE, layer->grid.width); col++)
            terrain_build(terrain, (struct tile){col, row}, meshes);
    for (enum part part = 0; part < PARTS; part++) {
        SCOPED_MEMORY char *name =
            alloc_format("%s_%d_%d_%d%s", names[part][0], layer->index + 1, first.col / CHUNK_SIDE,
                         first.row / CHUNK_SIDE, names[part][1]);
        if (meshes[part].primitives.count)
            sink_put_char(gltf_add_mesh(model, name, &meshes[part]), '}');
    }
}

/* Places a node, and begins its `extras`, in which engines find a node's own data. */
static void begin_extras(struct model *model, const struct layer *layer, struct tile tile,
                         struct spot spot, const char *type, const struct thing *thing)
{
    struct sink *node = &model->texts[NODES];
    sink_format(node, ",\"translation\":[%.8g,%.8g,%.8g]", spot.at.x * model->scale,
                spot.y * model->scale, spot.at.y * model->scale);
    json_format(node, ",'extras':{'type':%s,'layer':%d,'tile':[%d,%d]", type, layer->index + 1,
                tile.col, tile.row);
    if (thing && thing->type != THING_ITEM)
        sink_format(node, ",\"letter\":\"%c\"%s", GLYPH_FIRST_KEY + thing_lock(thing),
                    graph_has_lever_at(layer->state.graph, tile) ? ",\"lever\":true" : "");
}

static void add_doors(struct model *model, const struct terrain *terrain)
{
    const struct layer *layer = terrain->layer;
    SCOPED(plane_free) struct plane doors = tile_map_tiles_like(&layer->map, TILE_DOOR);
    struct mesh mesh = {0};
    PLANE_EACH(&doors, tile) {
        const struct kind_row *kind = tile_map_kind(&layer->map, tile);
        const struct thing *thing = tile_map_thing_at(&layer->map, tile);
        SCOPED_MEMORY char *name =
            alloc_format("%s_%d_%d_%d", kind->name, layer->index + 1, tile.col, tile.row);
        struct hinge hinge = fittings_build_door(terrain, tile, &mesh);
        struct sink *node = gltf_add_mesh(model, name, &mesh);
        sink_format(node, ",\"rotation\":[0,%.8g,0,%.8g]", sin(hinge.angle / 2),
                    cos(hinge.angle / 2));
        begin_extras(model, layer, tile, hinge.spot, kind->hidden ? "secret" : "door",
                     thing && thing->type == THING_LOCK ? thing : NULL);
        sink_put(node, "}}");
    }
}

/* An engine may change a node's name to make it unique, so the extras have the name too. */
static void add_markers(struct model *model, const struct terrain *terrain)
{
    const struct layer *layer = terrain->layer;
    SCOPED_MEMORY marker_list markers = markers_list(layer, &layer->map);
    LIST_EACH(markers, marker) {
        struct sink *node = gltf_begin(model, NODES, marker->name);
        struct spot spot = {geometry_centre(&layer->grid, marker->at),
                            terrain_floor(terrain, marker->at), 1};
        begin_extras(model, layer, marker->at, spot, object_type_names[marker->type],
                     marker->thing);
        json_format(node, ",'name':%s", marker->name);
        if (marker->thing)
            json_write_thing_facts(&layer->map, marker->thing, marker->within, node);
        if (marker->vault)
            sink_format(node, ",\"turn\":%d", marker->vault->turn);
        sink_put(node, "}}");
    }
}

/* Adds the node that holds a layer's others, which are those from `first_child` on. */
static void add_layer_node(struct model *model, const struct terrain *terrain, int first_child,
                           double y)
{
    const struct layer *layer = terrain->layer;
    SCOPED_MEMORY char *name = alloc_format("layer_%d", layer->index + 1);
    struct sink *node = gltf_begin(model, NODES, name);
    sink_format(node, ",\"translation\":[0,%.8g,0],\"children\":[%d", y * model->scale,
                first_child);
    for (int child = first_child + 1; child < model->counts[NODES] - 1; child++)
        sink_format(node, ",%d", child);
    sink_format(node,
                "],\"extras\":{\"type\":\"layer\",\"layer\":%d,\"wall_base\":%.8g,\"rise\":%.8g",
                layer->index + 1, WALL_BASE * model->scale, terrain->rise * model->scale);
    if (layer_name(layer))
        json_format(node, ",'name':%s", layer_name(layer));
    sink_put(node, "}}");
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
    return gltf_fits(model) ||
           error_add(error, NO_LOCATION,
                     "this level would pass 4 GB, the most that a glb file can hold; "
                     "write a smaller grid, one layer at a time, or with --smooth 0");
}

static bool add_layer(struct model *model, const struct layer *layer, double y, struct error *error)
{
    const struct output *output = model->output;
    const struct layer *below = layer < output_last(output) ? layer + 1 : NULL;
    SCOPED(terrain_free) struct terrain terrain = terrain_make(layer, below, output_smooth(output));
    int first_child = model->counts[NODES];
    for (int row = 0; row < layer->grid.height; row += CHUNK_SIDE)
        for (int col = 0; col < layer->grid.width; col += CHUNK_SIDE) {
            add_chunk(model, &terrain, (struct tile){col, row});
            if (!goes_on(model, layer, row, error))
                return false;
        }
    add_doors(model, &terrain);
    add_markers(model, &terrain);
    add_layer_node(model, &terrain, first_child, y);
    return goes_on(model, layer, layer->grid.height, error);
}

/* Without a stream, the model writes the head of the file to `head`. */
static bool make_model(struct model start, FILE *head, struct error *error)
{
    SCOPED(gltf_free) struct model model = start;
    const struct output *output = model.output;
    const struct grid *grid = &output->world->grid;
    struct sink *scene = gltf_begin(&model, SCENES, "cave");
    json_format(scene, ",'extras':{'seed':%s", world_seed(output->world));
    sink_format(scene, ",\"shape\":\"%s\",\"width\":%d,\"height\":%d,\"tile_size\":%g},\"nodes\":[",
                shape_names[grid->shape], grid->width, grid->height, model.scale);
    double y = 0;
    OUTPUT_EACH_LAYER(output, layer) {
        y -= layer == output_first(output) ? 0 : terrain_drop(layer);
        if (!add_layer(&model, layer, y, error))
            return false;
        sink_format(scene, "%d%s", model.counts[NODES] - 1,
                    layer < output_last(output) ? "," : "]}");
    }
    if (!model.stream)
        gltf_write_head(&model, head);
    return true;
}

bool glb_write(const struct output *output, FILE *stream, struct error *error)
{
    struct sink pictures[TEXTURES] = {0};
    double scale = (output->scale ? output->scale : DEFAULT_SCALE) / 100.0;
    bool ok = tiling_check_size(output, "glb", MOST_TILES, error) &&
              make_model((struct model){output, scale, pictures, .stream = NULL}, stream, error) &&
              make_model((struct model){output, scale, pictures, .stream = stream}, NULL, error);
    for (enum texture texture = 0; texture < TEXTURES; texture++)
        free(pictures[texture].text.items);
    return ok;
}
