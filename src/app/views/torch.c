/* The player's light. */
#include "views/scene.h"

enum { BANDS = TORCH_BRIGHTEST - TORCH_FAINTEST + 1 };

/* Returns where a tile's band is kept, or NULL outside the square around the source. */
static uint8_t *band_at(const struct torch *torch, struct tile tile)
{
    int reach = sight_reach(torch->radius), side = 2 * reach + 1;
    int x = tile.col - torch->source.col + reach, y = tile.row - torch->source.row + reach;
    return x >= 0 && x < side && y >= 0 && y < side ? &torch->bands[y * side + x] : NULL;
}

static void light_tile(struct torch *torch, struct plane *seen, struct tile tile)
{
    int separation = grid_separation(&torch->grid, torch->source, tile);
    int across = 2 * torch->radius + 1, ring = 1;
    while (ring < BANDS && separation * BANDS * BANDS > ring * ring * across * across)
        ring++;
    *band_at(torch, tile) = (uint8_t)(TORCH_BRIGHTEST + 1 - ring);

    if (grid_is_interior(&torch->grid, tile))
        plane_put(seen, tile, true);
}

void torch_update(struct torch *torch, struct visit *visit, const struct layer *layer,
                  const struct plane *floor, struct tile player, int radius)
{
    if (torch->sight.marks.words && !grid_same(&torch->grid, &layer->grid))
        sight_free(&torch->sight);
    free(torch->bands);
    *torch = (struct torch){layer->grid, layer->index, radius, player, torch->sight, NULL};
    if (!tile_exists(player))
        return;

    size_t side = 2 * (size_t)sight_reach(radius) + 1;
    torch->bands = alloc_zeroed(side, side);
    struct plane *seen = &visit->seen;
    if (!seen->words)
        *seen = plane_make(&layer->grid);
    sight_look(&torch->sight, &layer->grid, floor,
               floor == &layer->map.clear ? &layer->map.walkable : floor, player, radius);
    LIST_EACH(torch->sight.tiles, tile)
        light_tile(torch, seen, *tile);
}

void torch_free(struct torch *torch)
{
    free(torch->bands);
    sight_free(&torch->sight);
    *torch = (struct torch){0};
}

/* A plane leaves the ring out, so a tile there counts as seen with any open tile beside it. */
static bool was_seen(const struct plane *seen, const struct layer *layer, struct tile tile)
{
    const struct grid *grid = &layer->grid;
    if (!seen->words)
        return false;
    if (grid_is_interior(grid, tile))
        return plane_get(seen, tile);
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        struct tile next = grid_step(grid, tile, grid->facts->neighbours[i]);
        if (grid_is_interior(grid, next) && plane_get(seen, next) &&
            plane_get(&layer->map.clear, next))
            return true;
    }
    return false;
}

int torch_light(const struct torch *torch, const struct visit *visit, const struct layer *layer,
                struct tile tile)
{
    bool here =
        torch->bands && torch->layer == layer->index && grid_same(&torch->grid, &layer->grid);
    const uint8_t *band = here ? band_at(torch, tile) : NULL;
    if (band && *band)
        return *band;
    return was_seen(&visit->seen, layer, tile) ? TORCH_REMEMBERED : TORCH_UNSEEN;
}

struct lighting torch_lighting(const struct torch *torch, int light)
{
    enum { IN_MEMORY = 120, AT_THE_RIM = 140, BRIGHTEST_FLAME = 260 };
    if (!torch)
        return DAYLIGHT;
    if (light < TORCH_FAINTEST)
        return (struct lighting){.ambient = IN_MEMORY, .remembered = true};
    return (struct lighting){AT_THE_RIM,
                             .torch = BRIGHTEST_FLAME * (light - TORCH_REMEMBERED) / BANDS};
}
