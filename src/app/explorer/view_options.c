#include "explorer/view_options.h"

enum { DEFAULT_TORCH = 6 };

static void forget_map(struct view_options *view_options)
{
    islands_free(&view_options->islands);
    distances_free(&view_options->from_start);
    state_free(&view_options->earlier);
    rewrite_watch_free(view_options->rules);
    view_options->rules = NULL;
    route_cache_forget(&view_options->route);
    view_options->shortest = 0;
    view_options->measured = false;
}

void view_options_free(struct view_options *view_options)
{
    forget_map(view_options);
    plane_free(&view_options->shown);
    plane_free(&view_options->before);
    step_marks_free(&view_options->step_marks);
    torch_free(&view_options->torch);
}

/* Returns the player's tile, or NO_TILE if they are not on the layer in view. */
static struct tile player_in_view(const struct editor *editor)
{
    return editor->document.layer == editor->document.game.play.depth
               ? game_player(&editor->document.game)
               : NO_TILE;
}

static void notice_floor(struct view_options *view_options, const struct layer *layer)
{
    struct plane floor =
        view_options->raw ? plane_clone(&layer->state.floor) : tile_map_open_tiles(&layer->map);
    struct plane *shown = &view_options->shown;
    bool comparable = view_options->layer == layer->index && shown->width == floor.width &&
                      shown->height == floor.height;
    if (comparable && plane_same(shown, &floor)) {
        plane_free(&floor);
        return;
    }
    plane_free(&view_options->before);
    if (comparable)
        view_options->before = *shown;
    else
        plane_free(shown);
    *shown = floor;
    view_options->layer = layer->index;
}

/* Returns the torch's radius, or 0 if the torch is off. */
static int torch_radius(const struct view_options *view_options, const struct editor *editor)
{
    int radius = editor_layer(editor)->settings->play.torch;
    if (!view_options->torch_flipped)
        return radius;
    return radius ? 0 : DEFAULT_TORCH;
}

static void notice_light(struct view_options *view_options, struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    if (layer->settings->play.torch != view_options->torch_setting)
        view_options->torch_flipped = false;
    view_options->torch_setting = layer->settings->play.torch;

    int radius = torch_radius(view_options, editor);
    if (radius)
        torch_update(&view_options->torch,
                     play_need_visit(&editor->document.game.play, layer->index), layer,
                     view_options->raw ? &layer->state.floor : &layer->map.clear,
                     player_in_view(editor), radius);
}

void view_options_notice(struct view_options *view_options, struct editor *editor)
{
    bool changed = view_options->version != editor->version;
    if (changed)
        forget_map(view_options);
    if (changed || !view_options->shown.words)
        step_marks_notice(&view_options->step_marks, editor);
    view_options->step_marks.moves = editor->document.game.play.moves;
    if (changed || !view_options->shown.words || view_options->shown_raw != view_options->raw)
        notice_floor(view_options, editor_layer(editor));
    view_options->shown_raw = view_options->raw;
    view_options->version = editor->version;
    notice_light(view_options, editor);
}

const struct islands *view_options_islands(struct view_options *view_options,
                                           const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    if (!view_options->islands.row_starts)
        view_options->islands = islands_find(&layer->grid, &layer->state.floor);
    return &view_options->islands;
}

const struct distances *view_options_distances(struct view_options *view_options,
                                               const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    if (!view_options->from_start.costs && tile_exists(layer->map.start))
        view_options->from_start =
            distances_measure(&layer->grid, &layer->map.walkable, layer->map.start);
    return &view_options->from_start;
}

const struct state *view_options_earlier(struct view_options *view_options,
                                         const struct editor *editor)
{
    if (!view_options->earlier.floor.words)
        view_options->earlier = step_marks_earlier_state(editor);
    return &view_options->earlier;
}

const struct rewrite_watch *view_options_rules(struct view_options *view_options,
                                               const struct editor *editor)
{
    if (!view_options->rules)
        view_options->rules = step_marks_watch_rules(editor);
    return view_options->rules;
}

int view_options_shortest(struct view_options *view_options, const struct editor *editor)
{
    if (!view_options->shortest)
        view_options->shortest = game_shortest(&editor->document.game);
    return view_options->shortest;
}

void view_options_measure(struct view_options *view_options, const struct editor *editor)
{
    if (view_options->measured)
        return;
    const struct layer *layer = editor_layer(editor);
    unsigned wanted =
        METRIC_BIT(METRIC_FLOOR) | METRIC_BIT(METRIC_ISLANDS) | METRIC_BIT(METRIC_LOCKS);
    if (!editor_map_is_large(editor))
        wanted |= METRIC_BIT(METRIC_ROUTE) | METRIC_BIT(METRIC_DEAD_ENDS) |
                  METRIC_BIT(METRIC_LOOPS) | METRIC_BIT(METRIC_CIRCUITS);
    struct pipeline pipeline = layer_pipeline(layer);
    view_options->metrics = metrics_measure(layer, wanted);
    view_options->period = timeline_period(&pipeline, &layer->state);
    view_options->measured = true;
}

void view_options_add_way(struct view_options *view_options, struct scene *scene)
{
    struct tile from = tile_exists(scene->player) ? scene->player : scene->layer->map.start;
    scene->way = route_cache_from(&view_options->route, scene_visit(scene), scene->layer, from);
}

struct scene view_options_scene(struct view_options *view_options, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    struct scene scene = scene_of(layer);
    scene.play = &editor->document.game.play;
    scene.raw = view_options->raw;
    scene.player = player_in_view(editor);
    if (layer->state.at.step < layer->state.length)
        scene.head = layer->state.head;
    step_marks_show(&view_options->step_marks, &scene);
    if (view_options->shows_route) {
        view_options_add_way(view_options, &scene);
        scene.route = route_cache_tiles(&view_options->route, &layer->grid);
    }
    if (torch_radius(view_options, editor))
        scene.torch = &view_options->torch;

    struct overlay *overlay = &view_options->overlay;
    overlay->islands =
        overlay->kind == OVERLAY_ISLANDS ? view_options_islands(view_options, editor) : NULL;
    overlay->distances =
        overlay->kind == OVERLAY_DISTANCE ? view_options_distances(view_options, editor) : NULL;
    overlay->layer = layer;
    overlay->before = &view_options->before;
    if (overlay->kind != OVERLAY_NONE)
        scene.overlay = overlay;
    return scene;
}
