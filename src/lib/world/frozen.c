#include "world/frozen.h"

#include <string.h>

static void copy_map(struct snapshot *snapshot, const struct layer *layer)
{
    struct tile_map bare = layer->map;
    bare.vaults.count = bare.biome_count = 0;
    bare.biomes = NULL;
    tile_map_free(&snapshot->map);
    snapshot->map = tile_map_clone(&bare);
    for (size_t i = 0; i < layer->map.vaults.count; i++) {
        struct placed_vault vault = layer->map.vaults.items[i];
        snapshot_add_vault(snapshot, settings_vault_name(layer->settings, vault.entry), vault.at);
    }
}

static void copy_scenery(struct snapshot *snapshot, const struct layer *layer)
{
    const struct scenery_params *params = &layer->settings->scenery;
    struct scenery *scenery = layer_share_scenery(layer);
    memcpy(snapshot->relief, scenery->relief, grid_slots(&layer->grid));
    memcpy(snapshot->biomes, layer->map.biomes ? layer->map.biomes : scenery->biomes,
           grid_slots(&layer->grid));
    snapshot->tallest = params->landscape.height;
    snapshot->raised_floor = params->landscape.floor == FLOOR_NOISE;
    scenery_release(scenery);
}

void frozen_set(struct config *config, const struct layer *layer)
{
    struct snapshot *snapshot = snapshot_make(&layer->grid);
    copy_map(snapshot, layer);
    copy_scenery(snapshot, layer);
    snapshot->islands = layer->islands;
    snapshot_seal(snapshot);
    config_set(config, (struct assignment){SETTING(frozen),
                                           {PRIORITY_PANEL, .layer = layer->index},
                                           .value.snapshot = snapshot});
    snapshot_release(snapshot);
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

struct tile frozen_offset(const struct layer *layer)
{
    return layer_is_frozen(layer) ? snapshot_offset(layer->settings->frozen, &layer->grid)
                                  : (struct tile){0, 0};
}
