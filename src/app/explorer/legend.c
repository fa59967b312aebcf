/* Explains the glyphs that a map has. */
#include "explorer/explorer.h"
#include "tui/theme.h"

enum { ENTRY_GAP = 2, MOST_THING_NAMES = 24 };

/* Where the next entry goes. Entries run along a row and then wrap, like words. */
struct pen {
    const struct canvas *canvas;
    struct scene scene;
    int x, y;
};

struct cell legend_sample(const struct scene *scene, const struct material *material,
                          const struct canvas *canvas)
{
    struct scene bare = scene_of(scene->layer);
    bare.colours = canvas->colours;
    if (material->type == MATERIAL_THING)
        return scene_feature_cell(&bare, feature_of_thing(&material->thing), COLOUR_GROUND);
    if (material->type != MATERIAL_KIND && material->type != MATERIAL_BIOME)
        return (struct cell){'-', THEME_DIM};
    bool of_biome = material->type == MATERIAL_BIOME;
    enum tile_kind kind = of_biome ? TILE_FLOOR : material->kind;
    enum biome biome = of_biome ? material->biome : layer_biome(scene->layer, scene_focus(scene));
    const struct catalogue *catalogue = scene->layer->map.catalogue;
    struct look look = palette_sample(catalogue, kind, biome, canvas->colours);
    return (struct cell){(uint32_t)catalogue->kinds[kind].glyph, {look.ink, look.paper, 0}};
}

void legend_draw_sample(const struct canvas *canvas, int x, int y, struct cell sample)
{
    canvas_put(canvas, x, y, sample.glyph, sample.style);
    canvas_put(canvas, x + 1, y, ' ', sample.style);
}

static void draw_entry(struct pen *pen, struct cell sample, const char *name)
{
    int width = 3 + canvas_text_width(pen->canvas, name);
    if (pen->x && pen->x + width >= pen->canvas->width) {
        pen->x = 0;
        pen->y++;
    }
    legend_draw_sample(pen->canvas, pen->x, pen->y, sample);
    pen->x = canvas_text(pen->canvas, pen->x + 3, pen->y, THEME_TEXT, name) + ENTRY_GAP;
}

static void draw_material(struct pen *pen, struct material material, const char *name)
{
    draw_entry(pen, legend_sample(&pen->scene, &material, pen->canvas), name);
}

/* The first lock stands for them all. */
static void draw_features(struct pen *pen)
{
    const struct layer *layer = pen->scene.layer;
    bool last = layer->index == layer->settings->layers - 1;
    draw_entry(pen, SCENE_PLAYER, "you");
    if (tile_exists(layer->map.start))
        draw_entry(pen, scene_cell(&pen->scene, layer->map.start), "start");
    if (tile_exists(layer->map.exit))
        draw_entry(pen, scene_cell(&pen->scene, layer->map.exit),
                   layer_has_treasure(layer) ? "treasure"
                   : last                    ? "the way out"
                                             : "the way down");
    unsigned locks = things_locks(&layer->map.things, THING_LOCK);
    if (locks) {
        struct thing lock = thing_of_lock(THING_LOCK, __builtin_ctz(locks), NO_TILE);
        struct thing key = thing_of_lock(THING_KEY, __builtin_ctz(locks), NO_TILE);
        draw_material(pen, material_of_thing(&lock), "locked door");
        draw_material(pen, material_of_thing(&key), "its key");
    }
    const char *names[MOST_THING_NAMES];
    int count = 0;
    LIST_EACH(layer->map.things, thing) {
        int known = 0;
        while (known < count && strcmp(names[known], thing->name) != 0)
            known++;
        if (known == count && count < MOST_THING_NAMES && thing->type == THING_ITEM)
            draw_material(pen, material_of_thing(thing), names[count++] = thing->name);
    }
}

/* An automaton's steps leave marks, and the cursor marks the neighbours that its rule reads. */
static void draw_marks(struct pen *pen)
{
    const struct layer *layer = pen->scene.layer;
    bool is_level = !pen->scene.plain && layer_is_joined(layer) &&
                    moment_same(layer->stepped_to, MOMENT_FINISHED);
    if (!layer_stage(layer)->algorithm->generations || is_level)
        return;
    uint32_t floor = (uint32_t)layer->map.catalogue->kinds[TILE_FLOOR].glyph,
             wall = (uint32_t)layer->map.catalogue->kinds[TILE_WALL].glyph;
    bool plain = pen->scene.plain;
    draw_entry(pen, mark_cell(mark_of_fate(true, plain), false, plain ? ' ' : floor), "just born");
    if (layer->state.ages[0].words)
        draw_entry(pen, mark_dying_cell(1, 1), "dying");
    else
        draw_entry(pen, mark_cell(mark_of_fate(false, plain), true, wall), "just died");
    draw_entry(pen, mark_cell(MARK_LIVE_NEIGHBOUR, false, floor), "live neighbour");
    draw_entry(pen, mark_cell(MARK_DEAD_NEIGHBOUR, true, plain ? floor : wall), "dead neighbour");
}

/* The plain view has only two kinds of tile and their marks. */
int legend_draw(const struct explorer *explorer, const struct canvas *canvas, int y)
{
    const struct layer *layer = explorer_layer(explorer);
    struct pen pen = {canvas, scene_of(layer), 0, y};
    pen.scene.colours = canvas->colours;
    pen.scene.plain = explorer_is_plain(explorer);
    if (pen.scene.plain) {
        draw_entry(&pen, SCENE_PLAIN_LIVE, "alive");
        draw_entry(&pen, SCENE_PLAIN_DEAD, "dead");
    } else {
        draw_features(&pen);
        pen.x = canvas->width; /* The tiles begin a new row. */
        KINDS_EACH(layer->map.catalogue, kind)
            if (kind <= TILE_FLOOR || tile_map_count(&layer->map, kind))
                draw_material(&pen, material_of_kind(kind), layer->map.catalogue->kinds[kind].name);
    }
    pen.x = canvas->width; /* So do the marks. */
    draw_marks(&pen);
    return pen.y + 1;
}

struct phrase legend_rules(const struct game *game)
{
    struct phrase text = {0};
    const struct settings *settings = game_layer(game)->settings;
    if (game_is_hunt(game))
        phrase_add(&text, "Each treasure scores a point. ");
    if (game_moves_to_step(game))
        phrase_add(&text, "The walls shift every %d move%s. ", settings->play.pace,
                   text_plural(settings->play.pace));
    if (settings->play.collision == COLLISION_RESPAWN)
        phrase_add(&text, "Touching a wall sends you back to the start. ");
    return text;
}
