#include "world/frozen.h"

#include <string.h>

/* Returns the layer's scenery with the biomes that its map shows. */
static const struct scenery *shown_scenery(const struct layer *layer)
{
    const struct scenery *own = layer_share_scenery(layer);
    if (!layer->map.biomes)
        return own;
    struct scenery *shown = scenery_make(&layer->grid, own->tallest, own->raised_floor);
    memcpy(shown->relief, own->relief, grid_slots(&layer->grid));
    memcpy(shown->biomes, layer->map.biomes, grid_slots(&layer->grid));
    shared_release(own);
    return shown;
}

void frozen_set(struct config *config, const struct layer *layer)
{
    struct drawing *drawing = drawing_of_map(&layer->grid, tile_map_clone(&layer->map));
    drawing->scenery = shown_scenery(layer);
    drawing->islands = layer->islands;
    config_set(config, (struct assignment){SETTING(frozen),
                                           {PRIORITY_PANEL, .layer = layer->index},
                                           .value.block = drawing_seal(drawing)});
    shared_release(drawing);
}

void frozen_keep_paint(struct config *config, const struct layer *layer)
{
    if (!layer_is_frozen(layer) || !layer->changes.paint)
        return;
    struct error none = {0}; /* a frozen layer runs no pass that could fail */
    struct layer painted = layer_clone(layer);
    layer_need_scenery(&painted);
    if (!layer_is_made(&painted))
        layer_run_passes(&painted, NULL, &none);
    frozen_set(config, &painted);
    layer_free(&painted);
}

void frozen_unset(struct config *config, int layer)
{
    const struct setting *setting = SETTING(frozen);
    int end = layer == ALL_LAYERS ? MAX_LAYERS : layer + 1;
    for (int i = MAX(layer, 0); i < end; i++)
        for (const struct assignment *given; (given = config_find(config, i, setting));)
            config_unset(config, given->scope, setting);
}
