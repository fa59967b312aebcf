/* Lays a world out as the nodes of a model: layers, with their meshes, doors and markers. */
#include "export/writers.h"

#include <math.h>
#include <stdlib.h>

#include "export/mesh/fittings.h"
#include "export/mesh/gltf.h"
#include "export/mesh/terrain.h"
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
    struct mesh meshes[PARTS] = {0};
    terrain_build(terrain, first,
                  (struct tile){first.col + CHUNK_SIDE - 1, first.row + CHUNK_SIDE - 1}, meshes);
    for (enum part part = 0; part < PARTS; part++) {
        char name[64];
        snprintf(name, sizeof name, "%s_%d_%d_%d%s", names[part][0], terrain->layer->index + 1,
                 first.col / CHUNK_SIDE, first.row / CHUNK_SIDE, names[part][1]);
        struct sink *node = gltf_add_mesh(model, name, &meshes[part]);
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
    gltf_write_numbers("translation",
                       (const double[]){spot.at.x * scale, spot.y * scale, spot.at.y * scale}, 3,
                       sink);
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
    struct sink *node = gltf_add_mesh(model, name, &mesh);
    if (!node)
        return;
    sink_put_char(node, ',');
    gltf_write_numbers("rotation",
                       (const double[]){0, sin(hinge.angle / 2), 0, cos(hinge.angle / 2)}, 4, node);
    begin_extras(model, terrain, tile, hinge.spot, kind->hidden ? "secret" : "door", node);
    if (thing && thing->type == THING_LOCK)
        write_letter(terrain, thing, node);
    sink_put(node, "}}");
}

/* Begins an empty node on a tile, and leaves it open within its `extras`. */
static struct sink *begin_marker(struct model *model, const struct terrain *terrain,
                                 struct tile tile, const char *type, const char *name)
{
    struct sink *node = gltf_begin_node(model, name);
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
    char name[32];
    snprintf(name, sizeof name, "layer_%d", terrain->layer->index + 1);
    struct sink *node = gltf_begin_node(model, name);
    sink_put_char(node, ',');
    gltf_write_numbers("translation", (const double[]){0, y * model->scale, 0}, 3, node);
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
    json_write_decimal(WALL_BASE * model->scale, GLTF_DECIMALS, node);
    sink_put(node, ",\"rise\":");
    json_write_decimal(terrain->rise * model->scale, GLTF_DECIMALS, node);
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
    return ok;
}

bool glb_write(const struct output *output, FILE *stream, struct error *error)
{
    if (!tiling_check_size(output, "glb", MOST_TILES, error))
        return false;
    const struct world *world = output->world;
    struct model model = {output, .scale = (output->scale ? output->scale : DEFAULT_SCALE) / 100.0};
    struct sink scene = {0};
    sink_put(&scene, "{\"name\":\"cave\",\"extras\":{\"seed\":");
    json_write_string(world_seed(world), &scene);
    sink_format(&scene, ",\"shape\":\"%s\",\"width\":%d,\"height\":%d,\"tile_size\":",
                shape_names[world->grid.shape], world->grid.width, world->grid.height);
    json_write_decimal(model.scale, GLTF_DECIMALS, &scene);
    sink_put(&scene, "},\"nodes\":[");
    bool ok = add_layers(&model, &scene, error);
    sink_put(&scene, "]}");
    char *text = sink_take_text(&scene);
    if (ok)
        gltf_begin_file(&model, text, stream);
    ok = ok && add_layers(&model, NULL, error);
    if (ok)
        gltf_end_file(&model);
    free(text);
    gltf_free(&model);
    return ok;
}
