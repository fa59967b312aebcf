#include "views/scene.h"

#define HEAD ((struct cell){'o', {0x000000, 0xFFAF00, STYLE_BOLD}})
#define UNDECIDED ((struct cell){'?', {0x8787AF, 0x303030, STYLE_FAINT}})
#define UNSEEN ((struct cell){' ', {COLOUR_VOID, COLOUR_VOID, 0}})
#define PLAIN_RING(shade) ((struct cell){'#', {shade, shade, STYLE_FAINT}})

struct scene scene_of(const struct layer *layer)
{
    return (struct scene){layer, .player = NO_TILE, .cursor = NO_TILE, .head = NO_TILE,
                          .colours = TRUE_COLOUR};
}

/* Hidden kinds look like wall to a player. The cursor or an overlay shows them all. */
static bool conceals(const struct scene *scene)
{
    return scene->blind ||
           (tile_exists(scene->player) && !tile_exists(scene->cursor) && !scene->overlay);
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
                               conceals(scene));
    lit.colours = canvas->colours;
    lit.unicode = canvas->unicode;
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
    return conceals(scene) && !tile_same(tile, scene->player) &&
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

/*
 * Each colour has a fair likeness among the 256 and among the basic ones. The flags and glyphs
 * tell the marks apart where there is no colour at all.
 */
static const struct {
    char glyph; /* or 0 to keep the tile's own */
    unsigned flags;
    struct look on_light, on_dark; /* Without the second, the first serves for both. */
} looks[MARK_KINDS] = {
    [MARK_WAY] = {'*', STYLE_BOLD | STYLE_STANDOUT, .on_light = {0x5F5F00, 0xFFFF87}},
    [MARK_OPEN] = {'o', STYLE_BOLD, .on_light = {0x005F00, 0x5FFF87}},
    [MARK_CLOSED] = {'x', STYLE_FAINT, .on_light = {0xAF87FF, 0x5F00AF}},
    [MARK_CHANGED] = {0, STYLE_STANDOUT, {0x000000, 0xFFFFD7}, {0xFFAFAF, 0x870000}},
    [MARK_AHEAD] = {0, STYLE_BOLD, {0x000000, 0xFFD75F}, {0xFFD75F, 0x5F5F00}},
    [MARK_TRAIL] = {'*', STYLE_BOLD, {0x005FAF, 0xAFD7FF}, {0xAFD7FF, 0x005FAF}},
    [MARK_ABANDONED] = {'x', 0, {0x870000, 0xD78787}, {0xD75F5F, 0x5F0000}},
    [MARK_BORN] = {0, STYLE_STANDOUT, {0x005F00, 0x87D75F}, {0x87D75F, 0x005F00}},
    [MARK_DIED] = {0, STYLE_STANDOUT, {0x870000, 0xFF8787}, {0xD75F5F, 0x5F0000}},
    [MARK_PLAIN_BORN] = {0, STYLE_STANDOUT, .on_light = {0x005F00, 0xAFFFAF}},
    [MARK_PLAIN_DIED] = {'x', STYLE_FAINT, .on_light = {0xD75F5F, 0x403030}},
    [MARK_LIVE_NEIGHBOUR] = {0, STYLE_BOLD | STYLE_STANDOUT, .on_light = {0x000000, 0xFFD75F}},
    [MARK_DEAD_NEIGHBOUR] = {0, STYLE_BOLD, .on_light = {0xAFAFFF, 0x0000AF}},
};

struct cell mark_cell(enum mark mark, bool dark, uint32_t glyph)
{
    struct look look =
        dark && looks[mark].on_dark.paper ? looks[mark].on_dark : looks[mark].on_light;
    return (struct cell){looks[mark].glyph ? (uint32_t)looks[mark].glyph : glyph,
                         {look.ink, look.paper, looks[mark].flags}};
}

uint32_t mark_arrow(enum direction direction, bool unicode)
{
    return unicode ? u"↑↗→↘↓↙←↖"[direction] : (uint32_t) "^/>\\v/<\\"[direction];
}

/* The glyph is the state as Golly numbers it, up to 9, and the colour cools like an ember. */
struct cell mark_dying_cell(int age, int bits)
{
    static const colour embers[] = {0xD75F00, 0xAF005F, 0x87005F, 0x5F005F, 0x00005F};
    colour paper = embers[(age - 1) * COUNT_OF(embers) / ((1 << bits) - 1)];
    return (struct cell){(uint32_t)('0' + MIN(age + 1, 9)), {0xFFD7AF, paper, STYLE_FAINT}};
}

struct cell mark_working_cell(struct working_look look, int colours, bool unicode)
{
    uint32_t glyph =
        look.glyph < 0x80 || (unicode && glyph_width(look.glyph) == 1) ? look.glyph : '?';
    colour ink = colours < 256 ? shade_contrast(look.paper) : look.ink;
    return (struct cell){glyph, {ink, look.paper, 0}};
}

/* Basic colours have no two shades of one hue that every terminal tells apart. */
static struct cell fitted(const struct scene *scene, enum mark mark, bool dark, uint32_t glyph)
{
    struct cell cell = mark_cell(mark, dark, glyph);
    if (scene->colours == 8 && mark == MARK_PLAIN_DIED)
        cell.style = mark_cell(MARK_DIED, dark, glyph).style;
    if (scene->colours < 256)
        cell.style.ink = shade_contrast(cell.style.paper);
    return cell;
}

static bool is_marked(const struct marks *marks, enum mark mark, struct tile tile)
{
    const struct plane *plane = marks->planes[mark];
    return plane && plane->words && plane_get(plane, tile);
}

/* What a tile looks like before it is marked. */
struct unmarked {
    struct cell cell;
    bool dark;      /* it is shown as rock or as dead, which a mark keeps dark */
    bool as_stated; /* it is shown as the algorithm has it, and not as a pass has changed it */
};

/* Returns the cell with what the automaton has done to the tile. */
static struct cell with_fate(const struct scene *scene, struct tile tile, struct unmarked ground)
{
    const struct marks *marks = &scene->marks;
    const struct plane *ages = scene->layer->state.ages;
    int age = marks->shows_dying && ages[0].words ? automaton_age_at(ages, tile) : 0, bits = 0;
    bool born = is_marked(marks, MARK_BORN, tile), died = is_marked(marks, MARK_DIED, tile);
    if (!(age || born || died) || !ground.as_stated || !forecast_stage_covers(scene->layer, tile))
        return ground.cell;
    while (bits < AGE_PLANES && ages[bits].words)
        bits++;
    if (age)
        return mark_dying_cell(age, bits);
    if (!scene->colours && marks->neighbours.count)
        return ground.cell; /* Reverse video cannot mean two things at once. */
    return fitted(scene, mark_of_fate(born, scene->plain), ground.dark, ground.cell.glyph);
}

static struct cell with_mark(const struct scene *scene, struct tile tile, struct unmarked ground)
{
    const struct marks *marks = &scene->marks;
    struct working_look working =
        marks->rewrite ? rewrite_watch_look(marks->rewrite, tile) : (struct working_look){0};
    if (working.glyph) {
        struct cell cell = mark_working_cell(working, scene->colours, scene->unicode);
        cell.style.flags = is_marked(marks, MARK_CHANGED, tile) ? STYLE_STANDOUT : 0;
        return cell;
    }
    struct cell cell = with_fate(scene, tile, ground);
    for (int i = 0; i < marks->neighbours.count; i++)
        if (tile_same(tile, marks->neighbours.tiles[i]))
            return fitted(scene,
                          marks->neighbours.alive[i] ? MARK_LIVE_NEIGHBOUR : MARK_DEAD_NEIGHBOUR,
                          ground.dark, cell.glyph);
    for (enum mark mark = 0; mark < MARK_BORN; mark++)
        if (is_marked(marks, mark, tile))
            return fitted(scene, mark, ground.dark,
                          mark == MARK_AHEAD ? mark_arrow(marks->heading, scene->unicode)
                                             : cell.glyph);
    return cell;
}

static struct unmarked lit_ground(const struct scene *scene, struct tile tile, int light)
{
    struct surface surface = scene_surface(scene, tile);
    struct lighting lighting = torch_lighting(scene->torch, light);
    struct look look = palette_look(&surface, lighting, scene->colours);
    /* Terminals with few colours or none show depth and distance by weight instead. */
    bool faint = lighting.remembered || (surface.kind == TILE_WALL && surface.depth > 0);
    struct cell cell = {(uint32_t)surface.row->glyph,
                        {look.ink, look.paper, faint ? STYLE_FAINT : 0}};
    bool wall = surface.form == FORM_ROCK;
    return (struct unmarked){cell, wall, wall != plane_get(&scene->layer->state.floor, tile)};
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
    return highlighted(scene, tile, with_mark(scene, tile, ground));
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
