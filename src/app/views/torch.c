#include "views/torch.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "grid/sight.h"

enum { BANDS = TORCH_BRIGHTEST - TORCH_FAINTEST + 1 };

/* Returns where a tile's band is kept, or NULL outside the square around the source. */
static uint8_t *band_at(const struct torch *torch, struct tile tile)
{
    int reach = sight_reach(torch->radius), side = 2 * reach + 1;
    int x = tile.col - torch->source.col + reach, y = tile.row - torch->source.row + reach;
    return x >= 0 && x < side && y >= 0 && y < side ? &torch->bands[y * side + x] : NULL;
}

static void light_tile(void *context, struct tile tile)
{
    struct torch *torch = context;
    int separation = grid_separation(&torch->grid, torch->source, tile);
    int across = 2 * torch->radius + 1, ring = 1;
    while (ring < BANDS && separation * BANDS * BANDS > ring * ring * across * across)
        ring++;
    *band_at(torch, tile) = (uint8_t)(TORCH_BRIGHTEST + 1 - ring);

    int slot = grid_slot(&torch->grid, tile);
    torch->seen[torch->layer][slot / 8] |= (uint8_t)(1 << slot % 8);
}

void torch_update(struct torch *torch, const struct layer *layer, const struct plane *floor,
                  struct tile player, int radius)
{
    if (!grid_same(&torch->grid, &layer->grid))
        torch_forget(torch);
    free(torch->bands);
    torch->bands = NULL;
    torch->grid = layer->grid;
    torch->layer = layer->index;
    torch->source = player;
    torch->radius = radius;
    if (!tile_exists(player))
        return;

    size_t side = 2 * (size_t)sight_reach(radius) + 1;
    torch->bands = alloc_zeroed(side, side);
    if (!torch->seen[layer->index])
        torch->seen[layer->index] = alloc_zeroed(grid_slots(&layer->grid) / 8 + 1, 1);
    sight_cast(&layer->grid, floor, player, radius, light_tile, torch);
}

void torch_forget(struct torch *torch)
{
    free(torch->bands);
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        free(torch->seen[layer]);
    *torch = (struct torch){0};
}

int torch_light(const struct torch *torch, const struct layer *layer, struct tile tile)
{
    if (!torch)
        return TORCH_BRIGHTEST;
    const uint8_t *seen = torch->seen[layer->index];
    int slot = grid_slot(&layer->grid, tile);
    if (!seen || !grid_same(&torch->grid, &layer->grid) || !(seen[slot / 8] >> slot % 8 & 1))
        return TORCH_UNSEEN;
    const uint8_t *band =
        torch->bands && torch->layer == layer->index ? band_at(torch, tile) : NULL;
    return band && *band ? *band : TORCH_REMEMBERED;
}

struct lighting torch_lighting(const struct torch *torch, int light)
{
    enum { IN_MEMORY = 120, AT_THE_RIM = 140, BRIGHTEST_FLAME = 260 };
    if (!torch)
        return (struct lighting){.ambient = LIGHTING_USUAL};
    if (light < TORCH_FAINTEST)
        return (struct lighting){.ambient = IN_MEMORY, .remembered = true};
    return (struct lighting){AT_THE_RIM,
                             .torch = BRIGHTEST_FLAME * (light - TORCH_REMEMBERED) / BANDS};
}
