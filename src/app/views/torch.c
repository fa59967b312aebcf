#include "views/torch.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "grid/sight.h"
#include "palette/palette.h"

enum { BANDS = TORCH_BRIGHTEST - TORCH_FAINTEST + 1 };

/* Paper no brighter than this is bare ground, which takes the colour of the flame. */
enum { GROUND_BRIGHTNESS = 0x16 };

/* NULL outside the square around the source. */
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

/* One step down the terminal's colour cube, but never to its black, so that the hue stays. */
static colour dimmer(colour c)
{
    enum { STEP = 0x28, LOWEST = 0x5F };
    int red = colour_red(c), green = colour_green(c), blue = colour_blue(c);
    if (red == green && green == blue)
        return colour_mix(0, c, 180);
    if (colour_strongest(c) < LOWEST + STEP)
        return c;
    int parts[] = {red, green, blue};
    for (int i = 0; i < COUNT_OF(parts); i++)
        parts[i] = parts[i] - STEP < LOWEST ? 0 : parts[i] - STEP;
    return colour_of(parts[0], parts[1], parts[2]);
}

static struct style lit_style(struct style style, int light)
{
    static const struct style glow[BANDS] = {
        {0xD78700, 0x1C1C1C, 0}, {0xFFAF5F, 0x875F00, 0}, {0xFFFFAF, 0xAF8700, STYLE_BOLD}};
    const struct style *flame = &glow[light - TORCH_FAINTEST];
    style.flags |= flame->flags;
    if (colour_brightness(style.paper) <= GROUND_BRIGHTNESS &&
        colour_blue(style.paper) == colour_red(style.paper)) {
        style.paper = flame->paper;
        style.ink = flame->ink;
    } else if (light == TORCH_FAINTEST) {
        style.paper = dimmer(style.paper);
        style.ink = dimmer(style.ink);
    }
    return style;
}

struct cell torch_cell(const struct torch *torch, const struct layer *layer, struct tile tile,
                       struct cell cell)
{
    if (!torch)
        return cell;
    int light = torch_light(torch, layer, tile);
    if (light == TORCH_UNSEEN)
        return (struct cell){' ', {COLOUR_VOID, COLOUR_VOID, 0}};
    if (light == TORCH_REMEMBERED) {
        colour paper = tile_kind_by_glyph(cell.glyph) == TILE_WALL ? 0x262626 : COLOUR_GROUND;
        return (struct cell){cell.glyph, {0x626262, paper, STYLE_FAINT}};
    }
    return (struct cell){cell.glyph, lit_style(cell.style, light)};
}
