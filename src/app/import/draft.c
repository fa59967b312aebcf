#include "import/draft.h"

#include <stdlib.h>
#include <string.h>

const char *const object_type_names[] = {"start", "exit", "treasure", "thing",
                                         "key",   "lock", "vault",    NULL};

struct draft_layer *draft_add_layer(struct draft *draft, int source, struct location location,
                                    struct error *error)
{
    size_t cells = (size_t)draft->width * (size_t)draft->height, count = draft->layers.count;
    if (count == MAX_LAYERS || cells * (count + 1) > MAX_WORLD_TILES) {
        error_add(error, location,
                  "this layer is past the limit of %d layers, or of %d tiles in all", MAX_LAYERS,
                  MAX_WORLD_TILES);
        return NULL;
    }
    LIST_ADD(draft->layers, (struct draft_layer){
                                source,
                                location,
                                .kinds = memset(alloc_array(cells, 1), NO_KIND, cells),
                                .biomes = memset(alloc_array(cells, 1), BIOME_ROCK, cells),
                                .heights = alloc_zeroed(cells, 1),
                                .islands = UNKNOWN_ISLANDS,
                            });
    return &draft->layers.items[count];
}

void draft_add_object(struct draft_layer *layer, struct draft_object object, const char *name)
{
    object.name = alloc_text(name);
    LIST_ADD(layer->objects, object);
}

void draft_free_cells(struct draft_layer *layer)
{
    free(layer->kinds);
    free(layer->biomes);
    free(layer->heights);
    layer->kinds = layer->biomes = layer->heights = NULL;
}

void draft_free(struct draft *draft)
{
    for (size_t i = 0; i < draft->layers.count; i++) {
        struct draft_layer *layer = &draft->layers.items[i];
        draft_free_cells(layer);
        for (size_t j = 0; j < layer->objects.count; j++)
            free(layer->objects.items[j].name);
        free(layer->objects.items);
    }
    free(draft->layers.items);
    config_free(&draft->settings);
}
