#include "views/scene.h"

#define HEAD ((struct cell){'o', {0x000000, 0xFFAF00, STYLE_BOLD}})
#define UNDECIDED ((struct cell){'?', {0x8787AF, 0x303030, STYLE_FAINT}})
#define UNSEEN ((struct cell){' ', {COLOUR_VOID, COLOUR_VOID, 0}})
#define PLAIN_RING(shade) ((struct cell){'#', {shade, shade, STYLE_FAINT}})

struct scene scene_of(const struct layer *layer)
{
    return (struct scene){.layer = layer,
                          .player = NO_TILE,
                          .cursor = NO_TILE,
                          .head = NO_TILE,
                          .colours = TRUE_COLOUR};
}

struct scene scene_begin(const struct scene *scene, const struct canvas *canvas)
{
    const struct layer *layer = scene->layer;
    struct scene lit = *scene;
    /* Basic colours need the light even in an unlit scene, to show the rock's edge. */
    bool needs_light = !scene->unlit || canvas->colours < 256;
    if (scene->plain)
        lit.torch = NULL;
    else if (needs_light)
        lit.light = light_make(&layer->grid, &layer->map, scene->raw ? &layer->state.floor : NULL,
                               scene_conceals(scene));
    lit.colours = lit.marks.colours = canvas->colours;
    lit.marks.plain = scene->plain;
    lit.marks.unicode = canvas->unicode;
    return lit;
}

void scene_end(struct scene *scene)
{
    light_free(scene->light);
    scene->light = NULL;
}

static bool is_concealed(const struct scene *scene, struct tile tile)
{
    const struct plane *found = &scene_visit(scene)->found;
    return scene_conceals(scene) && !tile_same(tile, scene->player) &&
           !(found->words && plane_get(found, tile));
}

enum tile_kind scene_kind(const struct scene *scene, struct tile tile)
{
    const struct tile_map *map = &scene->layer->map;
    if (scene->raw)
        return plane_get(&scene->layer->state.floor, tile) ? TILE_FLOOR : TILE_WALL;
    enum tile_kind kind = tile_map_get(map, tile);
    if (map->catalogue->kinds[kind].hidden && is_concealed(scene, tile))
        return TILE_WALL;
    return scene->blind && kind == TILE_TUNNEL ? TILE_FLOOR : kind;
}

const struct plane *scene_live(const struct scene *scene)
{
    const struct layer *layer = scene->layer;

    return scene->raw || layer_is_pattern(layer) ? state_live(&layer->state) : &layer->map.walkable;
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

struct surface scene_surface(const struct scene *scene, struct tile tile)
{
    enum tile_kind kind = scene_kind(scene, tile);
    struct surroundings around = {.depth = kind <= TILE_FLOOR};
    if (scene->light)
        around = light_at(scene->light, tile);
    around.kind = (uint8_t)kind;
    return palette_tile(scene->layer, tile, around);
}

/* Terminals with few colours or none show depth and distance by weight instead. */
static unsigned weight_of(const struct surface *surface, struct lighting lighting)
{
    if (lighting.remembered || (surface->kind == TILE_WALL && surface->depth > 0))
        return STYLE_FAINT;
    return 0;
}

/* A selection is silver, which no tile is. Among basic colours floor is, so there it is magenta. */
static struct style selected(const struct scene *scene, bool wall, struct style style)
{
    unsigned flags = STYLE_BOLD | STYLE_STANDOUT;
    if (scene->colours < 256)
        return (struct style){wall ? BASIC_BLACK : BASIC_WHITE, BASIC_MAGENTA, flags};
    if (wall)
        return (struct style){0xEEEEEE, 0x585858, flags};
    colour silver = scene->colours > 256 ? colour_mix(style.paper, 0xDADADA, 176) : 0xBCBCBC;
    return (struct style){shade_fit(style.paper, 56, scene->colours), silver, flags};
}

/* What was found is cyan, and other ground is grey. */
static struct cell spotlit(const struct scene *scene, struct tile tile, struct cell cell)
{
    bool wall = scene_is_wall(scene, tile);
    if (plane_get(scene->highlight, tile))
        cell.style =
            (struct style){0x000000, wall ? 0x008787 : 0x5FFFFF, STYLE_BOLD | STYLE_STANDOUT};
    else if (!wall && scene->colours >= 256)
        cell.style = (struct style){
            0x8A8A8A, plane_get(&scene->layer->map.walkable, tile) ? 0x585858 : 0x303030, 0};
    return cell;
}

/* Tints a tile that is highlighted or cut off. */
static struct cell highlighted(const struct scene *scene, struct tile tile, struct cell cell)
{
    enum { REFUSED = 0xFF0000, CUT_OFF = 0x870000 };
    if (scene->highlight && scene->highlight_as == HIGHLIGHT_FOUND)
        return spotlit(scene, tile, cell);
    bool covered = scene->highlight && plane_get(scene->highlight, tile);
    if (!covered && !(scene->cut_off && plane_get(scene->cut_off, tile)))
        return cell;
    bool wall = scene_is_wall(scene, tile);
    if (!covered)
        cell.style = (struct style){0xFF8787, CUT_OFF, STYLE_FAINT};
    else if (scene->highlight_as == HIGHLIGHT_REFUSED)
        cell = (struct cell){'X', {0xFFFFFF, REFUSED, STYLE_BOLD | STYLE_STANDOUT}};
    else if (scene->highlight_as == HIGHLIGHT_MISPLACED)
        cell.style =
            (struct style){0xFFFFFF, wall ? 0xAF0000 : 0xFF5F5F, STYLE_BOLD | STYLE_STANDOUT};
    else if (scene->highlight_as == HIGHLIGHT_PAINTED)
        cell.style = (struct style){0xFFFFFF, wall ? 0x3A3A3A : cell.style.paper, STYLE_BOLD};
    else
        cell.style = selected(scene, wall, cell.style);
    return cell;
}

/* An overlay leaves pools as they are. */
static bool is_overlaid(const struct scene *scene, struct tile tile)
{
    return scene->overlay && (scene->plain || form_of(scene_row(scene, tile)) != FORM_POOL);
}

colour scene_overlay_colour(const struct scene *scene, struct tile tile)
{
    if (!is_overlaid(scene, tile))
        return 0;
    return overlay_colour(overlay_cell(scene->overlay, tile, scene_is_wall(scene, tile), ' '));
}

static struct unmarked lit_ground(const struct scene *scene, struct tile tile, int light)
{
    struct surface surface = scene_surface(scene, tile);
    struct lighting lighting = torch_lighting(scene->torch, light);
    struct look look = palette_look(&surface, lighting, scene->colours);
    bool wall = surface.form == FORM_ROCK;
    return (struct unmarked){
        {(uint32_t)surface.row->glyph, {look.ink, look.paper, weight_of(&surface, lighting)}},
        wall,
        wall != plane_get(&scene->layer->state.floor, tile)};
}

static struct unmarked plain_ground(const struct scene *scene, struct tile tile)
{
    if (!grid_is_interior(&scene->layer->grid, tile))
        return (struct unmarked){PLAIN_RING(scene->colours == 8 ? BASIC_BLUE : 0x444444), true,
                                 true};
    bool alive = plane_get(scene_live(scene), tile);
    bool as_stated = scene_live(scene) != &scene->layer->map.walkable ||
                     alive == plane_get(&scene->layer->state.floor, tile);
    struct cell cell = alive ? SCENE_PLAIN_LIVE : SCENE_PLAIN_DEAD;
    if (alive && scene->colours)
        cell.glyph = ' ';
    return (struct unmarked){cell, !alive, as_stated};
}

struct cell scene_ground(const struct scene *scene, struct tile tile)
{
    int light = scene_light(scene, tile);
    if (light == TORCH_UNSEEN)
        return highlighted(scene, tile, UNSEEN);
    if (state_is_undecided(&scene->layer->state, tile) && scene_is_wall(scene, tile))
        return UNDECIDED;
    struct unmarked ground =
        scene->plain ? plain_ground(scene, tile) : lit_ground(scene, tile, light);
    if (is_overlaid(scene, tile))
        ground.cell = overlay_cell(scene->overlay, tile, ground.dark, (int)ground.cell.glyph);
    return highlighted(scene, tile, marks_apply(&scene->marks, scene->layer, tile, ground));
}

/* What is solid has its colour in its glyph, so here that is mixed into its background. */
colour scene_pixel(const struct scene *scene, struct tile tile)
{
    if (!grid_contains(&scene->layer->grid, tile))
        return COLOUR_VOID;
    struct style style = scene_ground(scene, tile).style;
    if (scene->overlay && style.paper == COLOUR_GROUND)
        return scene_overlay_colour(scene, tile);
    if (scene->colours < 256 || !scene_is_wall(scene, tile))
        return style.paper;
    bool wall = scene_kind(scene, tile) == TILE_WALL;
    return colour_mix(style.paper, style.ink, !wall ? 96 : scene->colours > 256 ? 10 : 0);
}

struct feature scene_feature(const struct scene *scene, struct tile tile)
{
    struct feature feature = feature_at(scene_visit(scene), scene->layer, tile);

    if (scene->plain || (scene->raw && !feature_is_landmark(feature)) ||
        !scene_has_seen(scene, tile))
        return (struct feature){0};
    return feature;
}

void scene_each_feature(const struct scene *scene, struct rect tiles,
                        void (*visit)(void *context, struct tile tile), void *context)
{
    feature_each(scene->layer, (struct tile){tiles.x, tiles.y},
                 (struct tile){tiles.x + tiles.width - 1, tiles.y + tiles.height - 1}, visit,
                 context);
}

/* Returns a background on which a bright glyph shows, but which is not taken for rock. */
static colour darkened(const struct scene *scene, colour ground)
{
    if (scene->colours > 256)
        return colour_scale(ground, MIN(256 * 72 / MAX(colour_brightness(ground), 1), 256));
    return scene->colours == 256 && colour_brightness(ground) < 48 ? ground : 0x444444;
}

struct cell scene_feature_cell(const struct scene *scene, struct feature feature, colour ground)
{
    struct style style = {0x000000, feature.colour, STYLE_BOLD | STYLE_STANDOUT};
    if (feature.kind == FEATURE_START || feature.kind == FEATURE_THING)
        style = (struct style){feature.colour, darkened(scene, ground), STYLE_BOLD};
    return (struct cell){(uint32_t)feature.glyph, style};
}

static struct cell route_cell(const struct scene *scene, colour ground)
{
    if (scene->overlay) /* Its colours are light, and one of them is the route's own. */
        return (struct cell){'*', {COLOUR_ROUTE, 0x444444, STYLE_BOLD}};
    if (scene->colours > 256)
        return (struct cell){'*', {0xFFFFFF, colour_mix(ground, COLOUR_GOAL, 100), STYLE_BOLD}};
    return (struct cell){'*', {0x5F5F00, COLOUR_ROUTE, STYLE_BOLD}};
}

struct cell scene_cell(const struct scene *scene, struct tile tile)
{
    struct cell ground = scene_ground(scene, tile);
    if (tile_same(tile, scene->cursor) && scene->plain && ground.glyph == ' ')
        ground.glyph = SCENE_PLAIN_LIVE.glyph;
    /* The cursor shows what is on its tile, even under the player. */
    struct feature feature = scene_feature(scene, tile);
    if (tile_same(tile, scene->cursor))
        return (struct cell){
            feature.kind ? (uint32_t)feature.glyph : ground.glyph,
            {0x000000, scene->plain ? COLOUR_GOAL : COLOUR_CURSOR, STYLE_BOLD | STYLE_STANDOUT}};
    if (tile_same(tile, scene->player) && !scene->plain)
        return SCENE_PLAYER;
    if (!scene_has_seen(scene, tile))
        return ground;
    if (tile_same(tile, scene->head))
        return HEAD;
    if (feature.kind)
        return scene_feature_cell(scene, feature, ground.style.paper);
    bool on_route = scene->route && plane_get(scene->route, tile);
    return on_route ? route_cell(scene, ground.style.paper) : ground;
}
