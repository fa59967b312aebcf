#include "import/raw_map.h"

#include <stdlib.h>
#include <string.h>

const char *const object_type_names[] = {"start", "exit", "treasure", "thing",
                                         "key",   "lock", "vault",    NULL};

struct raw_layer *raw_map_add_layer(struct raw_map *raw, int source, struct location location,
                                    struct error *error)
{
    size_t cells = (size_t)raw->width * (size_t)raw->height, count = raw->layers.count;
    if (count == MAX_LAYERS || cells * (count + 1) > MAX_WORLD_TILES) {
        error_add(error, location,
                  "this layer is past the limit of %d layers, or of %d tiles in all", MAX_LAYERS,
                  MAX_WORLD_TILES);
        return NULL;
    }
    LIST_ADD(raw->layers, (struct raw_layer){
                              source,
                              location,
                              .kinds = memset(alloc_array(cells, 1), NO_KIND, cells),
                              .biomes = memset(alloc_array(cells, 1), BIOME_ROCK, cells),
                              .heights = alloc_zeroed(cells, 1),
                              .islands = UNKNOWN_ISLANDS,
                          });
    return &raw->layers.items[count];
}

bool raw_map_add_object(struct raw_map *raw, struct raw_object object, const char *name,
                        struct error *error)
{
    enum { OBJECTS_A_TILE = 2 }; /* room for a thing and a vault on every tile */
    struct raw_layer *layer = &raw->layers.items[raw->layers.count - 1];
    int most = OBJECTS_A_TILE * raw->width * raw->height;
    if (layer->objects.count == (size_t)most)
        return error_add(error, object.location,
                         "this object is past the limit of %d on a layer of %dx%d", most,
                         raw->width, raw->height);
    object.name = alloc_text(name);
    LIST_ADD(layer->objects, object);
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static size_t count_thing_names(const struct raw_layer *layer)
{
    const char **names = alloc_array(layer->objects.count + 1, sizeof *names);
    size_t things = 0, different = 0;
    for (size_t i = 0; i < layer->objects.count; i++)
        if (layer->objects.items[i].type == OBJECT_THING)
            names[things++] = layer->objects.items[i].name;
    qsort(names, things, sizeof *names, compare_names);
    for (size_t i = 0; i < things; i++)
        different += i == 0 || strcmp(names[i - 1], names[i]) != 0;
    free(names);
    return different;
}

bool raw_map_check_names(const struct raw_map *raw, struct error *error)
{
    /* A saved map lists each layer's names, and each takes five of its YAML_TREE_MAX_NODES. */
    enum { MOST_NAMES = 1 << 15 };
    size_t names = 0;
    for (size_t i = 0; i < raw->layers.count; i++)
        names += count_thing_names(&raw->layers.items[i]);
    return names <= MOST_NAMES || error_add(error, raw->location,
                                            "the things have %zu different names, counted layer by "
                                            "layer, which is past the limit of %d",
                                            names, MOST_NAMES);
}

void raw_layer_free_cells(struct raw_layer *layer)
{
    free(layer->kinds);
    free(layer->biomes);
    free(layer->heights);
    layer->kinds = layer->biomes = layer->heights = NULL;
}

void raw_map_free(struct raw_map *raw)
{
    for (size_t i = 0; i < raw->layers.count; i++) {
        struct raw_layer *layer = &raw->layers.items[i];
        raw_layer_free_cells(layer);
        for (size_t j = 0; j < layer->objects.count; j++)
            free(layer->objects.items[j].name);
        free(layer->objects.items);
    }
    free(raw->layers.items);
    config_free(&raw->settings);
}
