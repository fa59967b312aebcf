/* Lays a world out as the nodes of a model: layers, with their meshes, doors and markers. */
#include <math.h>
#include <stdlib.h>

#include "export/mesh/inside.h"
#include "export/writers.h"
#include "formats/json_text.h"

enum {
    DEFAULT_SCALE = 200,  /* so that an engine's stock character fits through a passage */
    CHUNK_SIDE = 64,      /* in tiles; an engine draws only the chunks that are in view */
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
    sink_format(node,
                ",\"translation\":[%.8g,%.8g,%.8g],\"extras\":{\"type\":\"%s\",\"layer\":%d,"
                "\"tile\":[%d,%d]",
                spot.at.x * model->scale, spot.y * model->scale, spot.at.y * model->scale, type,
                layer->index + 1, tile.col, tile.row);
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
        sink_put(node, ",\"name\":");
        json_write_string(marker->name, node);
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
    if (layer_name(layer)) {
        sink_put(node, ",\"name\":");
        json_write_string(layer_name(layer), node);
    }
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
    SCOPED(terrain_free)
    struct terrain terrain =
        terrain_make(layer, layer < output_last(output) ? layer + 1 : NULL, output_smooth(output));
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
    sink_put(scene, ",\"extras\":{\"seed\":");
    json_write_string(world_seed(output->world), scene);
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
