#include "views/scene.h"

#include "palette/palette.h"
#include "views/overlay.h"
#include "views/torch.h"

#define PLAYER ((struct cell){GLYPH_PLAYER, {COLOUR_PLAYER, COLOUR_PLAYER_GROUND, STYLE_BOLD}})
#define HEAD ((struct cell){'o', {0x000000, 0xFFFFFF, STYLE_BOLD}})
#define ROUTE ((struct cell){'*', {COLOUR_GOAL, 0x3A3A3A, 0}})

struct scene scene_of(const struct layer *layer)
{
    return (struct scene){.layer = layer, .player = NO_TILE, .cursor = NO_TILE, .head = NO_TILE};
}

struct tile scene_focus(const struct scene *scene)
{
    const struct tile choices[] = {scene->cursor, scene->head, scene->player,
                                   scene->layer->map.start};
    for (int i = 0; i < COUNT_OF(choices); i++)
        if (tile_exists(choices[i]))
            return choices[i];
    return grid_centre(&scene->layer->grid);
}

struct cell scene_ground(const struct scene *scene, struct tile tile)
{
    const struct layer *layer = scene->layer;
    struct look look =
        palette_terrain(scene_kind(scene, tile), layer_biome(layer, tile),
                        palette_band(layer, layer->scenery->relief[grid_slot(&layer->grid, tile)]));
    struct cell cell = {(uint32_t)look.glyph, {look.ink, look.paper, 0}};
    if (scene->overlay)
        cell = overlay_cell(scene, tile, cell);
    return torch_cell(scene->torch, layer, tile, cell);
}

static struct cell standing_on(const struct scene *scene, struct tile tile)
{
    if (tile_same(tile, scene->player))
        return PLAYER;
    if (torch_light(scene->torch, scene->layer, tile) == TORCH_UNSEEN)
        return scene_ground(scene, tile);
    if (tile_same(tile, scene->head))
        return HEAD;
    char landmark = layer_landmark(scene->layer, tile);
    const struct thing *thing = scene->raw ? NULL : tile_map_thing_at(&scene->layer->map, tile);
    if (thing && !landmark)
        return (struct cell){(uint32_t)thing->glyph,
                             {COLOUR_THING, scene_ground(scene, tile).style.paper, STYLE_BOLD}};
    if (landmark == GLYPH_START)
        return (struct cell){GLYPH_START, {COLOUR_START, COLOUR_GROUND, STYLE_BOLD}};
    if (landmark)
        return (struct cell){(uint32_t)landmark, {0x000000, COLOUR_GOAL, STYLE_BOLD}};
    return scene->route && plane_get(scene->route, tile) ? ROUTE : scene_ground(scene, tile);
}

struct cell scene_cell(const struct scene *scene, struct tile tile)
{
    /* The cursor shows what it would toggle, even under the player. */
    if (tile_same(tile, scene->cursor))
        return (struct cell){scene_ground(scene, tile).glyph,
                             {0x000000, 0x5FFFFF, STYLE_BOLD | STYLE_STANDOUT}};
    return standing_on(scene, tile);
}

bool scene_shows_floor(const struct scene *scene, struct tile tile)
{
    return !scene_is_wall(scene, tile) &&
           torch_light(scene->torch, scene->layer, tile) != TORCH_UNSEEN;
}
