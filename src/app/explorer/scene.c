/* Works out what the map on screen shows: the marks of its step, route, torch and overlay. */
#include "explorer/explorer.h"
#include "level/walkthrough.h"

enum {
    DEFAULT_TORCH = 6,
    FRAMES_TO_UNFOLD = 40, /* a longer trace takes several moves in each frame */
    LONGEST_TAIL = 80,     /* moves; a wanderer's whole trail would cover the map */
};

/* The cache */

static void forget_map(struct map_cache *cache)
{
    islands_free(&cache->islands);
    distances_free(&cache->from_start);
    state_free(&cache->earlier);
    rewrite_watch_free(cache->rules);
    route_free(&cache->route);
    plane_free(&cache->route_tiles);
    distances_free(&cache->from_goal);
    *cache = (struct map_cache){0};
}

const struct map_cache *explorer_measure(struct explorer *explorer)
{
    struct map_cache *cache = &explorer->cache;
    if (cache->measured)
        return cache;
    const struct layer *layer = explorer_layer(explorer);
    unsigned wanted =
        METRIC_BIT(METRIC_FLOOR) | METRIC_BIT(METRIC_ISLANDS) | METRIC_BIT(METRIC_LOCKS);
    if (!editor_map_is_large(&explorer->editor))
        wanted |= METRIC_BIT(METRIC_ROUTE) | METRIC_BIT(METRIC_DEAD_ENDS) |
                  METRIC_BIT(METRIC_LOOPS) | METRIC_BIT(METRIC_CIRCUITS);
    struct pipeline pipeline = layer_pipeline(layer);
    cache->metrics = metrics_measure(layer, wanted);
    cache->period = timeline_period(&pipeline, &layer->state);
    cache->measured = true;
    return cache;
}

const struct islands *explorer_islands(struct explorer *explorer)
{
    const struct layer *layer = explorer_layer(explorer);
    if (!explorer->cache.islands.row_starts)
        explorer->cache.islands = islands_find(&layer->grid, &layer->state.floor);
    return &explorer->cache.islands;
}

const struct distances *explorer_distances(struct explorer *explorer)
{
    const struct layer *layer = explorer_layer(explorer);
    if (!explorer->cache.from_start.costs && tile_exists(layer->map.start))
        explorer->cache.from_start =
            distances_measure(&layer->grid, &layer->map.walkable, layer->map.start);
    return &explorer->cache.from_start;
}

/* The timeline's checkpoints make this quick. If it is cancelled, the state stays zeroed. */
const struct state *explorer_earlier(struct explorer *explorer)
{
    const struct build_context *build = &explorer->editor.build;
    struct pipeline pipeline = layer_pipeline(explorer_layer(explorer));
    struct moment at = explorer_layer(explorer)->state.at;
    if (!explorer->cache.earlier.floor.words && --at.step >= 0)
        timeline_seek(build->timeline, &pipeline, at, &explorer->cache.earlier, build->progress,
                      &(struct error){0});
    return &explorer->cache.earlier;
}

const struct rewrite_watch *explorer_rules(struct explorer *explorer)
{
    const struct build_context *build = &explorer->editor.build;
    const struct layer *layer = explorer_layer(explorer);
    struct pipeline pipeline = layer_pipeline(layer);
    if (!explorer->cache.rules && layer_stage(layer)->number == ALGORITHM_rewrite)
        explorer->cache.rules =
            rewrite_watch_open(timeline_plan(build->timeline, &pipeline, layer->state.at.stage,
                                             build->progress, &(struct error){0}),
                               &layer->state, build->progress, &(struct error){0});
    return explorer->cache.rules;
}

static struct route find_route(struct map_cache *cache, const struct visit *visit,
                               const struct layer *layer, struct tile from)
{
    const struct tile_map *map = &layer->map;
    if (!tile_exists(from) || !tile_exists(map->exit))
        return (struct route){0};
    if (things_locks(&map->things, THING_LOCK) || walkthrough_has_costs(map))
        return visit_route(visit, layer, from);
    if (!cache->from_goal.costs)
        cache->from_goal = distances_measure(&layer->grid, &map->walkable, map->exit);
    return route_descend(&layer->grid, &map->walkable, &cache->from_goal, from);
}

void explorer_add_way(struct explorer *explorer, struct scene *scene)
{
    struct map_cache *cache = &explorer->cache;
    const struct visit *visit = scene_visit(scene);
    struct tile from = tile_exists(scene->player) ? scene->player : scene->layer->map.start;
    bool same_keys = cache->route_keys == visit->keys;
    scene->way = &cache->rest;
    if (same_keys && tile_same(cache->route_from, from))
        return;
    cache->route_from = from;
    cache->route_keys = visit->keys;
    plane_free(&cache->route_tiles);
    if (same_keys && cache->rest.count > 1 && tile_same(cache->rest.tiles[1], from)) {
        cache->rest = (struct route){cache->rest.tiles + 1, cache->rest.count - 1};
    } else {
        route_free(&cache->route);
        cache->route = cache->rest = find_route(cache, visit, scene->layer, from);
    }
}

/* The marks of a step */

void step_marks_clear(struct step_marks *marks)
{
    plane_free(&marks->born);
    plane_free(&marks->died);
}

static void forget_marks(struct step_marks *marks)
{
    step_marks_clear(marks);
    plane_free(&marks->live);
    trace_free(&marks->trace);
    plane_free(&marks->trail);
    plane_free(&marks->abandoned);
    plane_free(&marks->ahead);
    tile_map_free(&marks->raw_layer.map);
    marks->moves_shown = 0;
    marks->rewrite = NULL;
}

/*
 * Marks what was born and what died, if one step has led here from the generation that had `live`.
 * A generation that the player's moves bring about is part of a game, and is not marked.
 */
static void mark_generation(struct explorer *explorer, const struct plane *live)
{
    struct step_marks *marks = &explorer->marks;
    const struct layer *layer = explorer_layer(explorer);
    const struct plane *now = state_live(&layer->state), *before = NULL;
    struct moment at = layer->state.at;
    struct rng hash = {settings_hash(layer->settings, PART_ALGORITHMS)};
    uint64_t pipeline = rng_branch(hash, (uint64_t)layer_stream(layer)).state;
    bool stepped = live->width == now->width && live->height == now->height &&
                   marks->pipeline == pipeline && marks->at.stage == at.stage &&
                   marks->moves == explorer->editor.document.game.play.moves;
    if (stepped && at.step == marks->at.step + 1)
        before = live;
    else if (stepped && at.step == marks->at.step - 1 && explorer_earlier(explorer)->floor.words)
        before = state_live(explorer_earlier(explorer));
    if (before) {
        marks->born = plane_clone(now);
        marks->died = plane_clone(before);
        plane_remove(&marks->born, before);
        plane_remove(&marks->died, now);
    }
    marks->live = plane_clone(now);
    marks->at = at;
    marks->pipeline = pipeline;
}

static void show_moves(struct step_marks *marks, size_t count)
{
    const struct trace_move *moves = marks->trace.moves.items;
    marks->moves_shown = MIN(count, marks->trace.moves.count);
    plane_remove(&marks->trail, &marks->trail);
    plane_remove(&marks->abandoned, &marks->abandoned);
    bool whole = marks->moves_shown < LONGEST_TAIL;
    LIST_EACH(marks->trace.moves, move)
        whole |= move->back;
    for (size_t i = whole ? 0 : marks->moves_shown - LONGEST_TAIL; i < marks->moves_shown; i++) {
        if (moves[i].back && i > 0) {
            plane_put(&marks->trail, moves[i - 1].tile, false);
            plane_put(&marks->abandoned, moves[i - 1].tile, true);
        }
        plane_put(&marks->trail, moves[i].tile, true);
    }
}

static void mark_trace(struct step_marks *marks, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    struct pipeline pipeline = layer_pipeline(layer);
    if (editor_map_is_large(editor) ||
        !timeline_trace(editor->build.timeline, &pipeline, &layer->state, &marks->trace,
                        editor->build.progress, &(struct error){0}) ||
        !marks->trace.caption.text[0])
        return;
    marks->trail = plane_make(&layer->grid);
    marks->abandoned = plane_make(&layer->grid);
    marks->ahead = plane_make(&layer->grid);
    for (int i = 0; i < marks->trace.ahead_count; i++)
        plane_put(&marks->ahead, marks->trace.ahead[i], true);
    show_moves(marks, marks->unfold_next ? 1 : SIZE_MAX);
}

bool step_marks_unfold(struct step_marks *marks)
{
    size_t count = marks->trace.moves.count;
    if (marks->moves_shown >= count)
        return false;
    show_moves(marks, marks->moves_shown + 1 + count / FRAMES_TO_UNFOLD);
    return true;
}

static void mark_step(struct explorer *explorer)
{
    struct step_marks *marks = &explorer->marks;
    const struct layer *layer = explorer_layer(explorer);
    SCOPED(plane_free) struct plane live = marks->live;
    marks->live = (struct plane){0};
    forget_marks(marks);
    if (layer_stage(layer)->algorithm->generations)
        mark_generation(explorer, &live);
    else
        mark_trace(marks, explorer_shown(explorer));
    marks->unfold_next = false;
    marks->rewrite = layer_is_finished(layer) ? NULL : explorer_rules(explorer);
    if (marks->rewrite) {
        marks->trace.caption = rewrite_watch_caption(marks->rewrite);
        marks->raw_layer.map = state_to_map(&layer->state, layer->map.catalogue);
    }
}

static void show_marks(struct step_marks *marks, struct scene *scene)
{
    const struct plane **planes = scene->marks.planes;
    planes[MARK_BORN] = &marks->born;
    planes[MARK_DIED] = &marks->died;
    planes[MARK_TRAIL] = &marks->trail;
    planes[MARK_ABANDONED] = &marks->abandoned;
    planes[MARK_AHEAD] = &marks->ahead;
    scene->marks.heading = marks->trace.heading;
    scene->marks.shows_dying = true;
    scene->marks.rewrite = marks->rewrite;
    if (marks->rewrite) {
        planes[MARK_CHANGED] = rewrite_watch_changed(marks->rewrite);
        scene->head = NO_TILE; /* It would pass for a working glyph. */
    }
    if (marks->rewrite && scene->raw) { /* A raw scene would have only wall and floor. */
        struct tile_map map = marks->raw_layer.map;
        marks->raw_layer = *scene->layer;
        marks->raw_layer.map = map;
        scene->layer = &marks->raw_layer;
        scene->raw = false;
        scene->player = NO_TILE;
    }
    if (marks->moves_shown)
        scene->head = marks->trace.moves.items[marks->moves_shown - 1].tile;
}

/* The scene */

/* Keeps the floor as it was before it last changed, for the overlay of changes. */
static void follow_floor(struct explorer *explorer, const struct layer *layer)
{
    SCOPED(plane_free)
    struct plane floor =
        explorer->shown_raw ? plane_clone(&layer->state.floor) : tile_map_open_tiles(&layer->map);
    bool comparable = explorer->shown_layer == layer->index &&
                      explorer->floor.width == floor.width &&
                      explorer->floor.height == floor.height;
    if (comparable && plane_same(&explorer->floor, &floor))
        return;
    SWAP(explorer->floor, floor);
    plane_free(&explorer->floor_before);
    if (comparable)
        SWAP(explorer->floor_before, floor);
    explorer->shown_layer = layer->index;
}

/* Returns the player's tile, or NO_TILE if they are not on the layer in view. */
static struct tile player_in_view(const struct editor *editor)
{
    return editor->document.layer == editor->document.game.play.depth
               ? game_player(&editor->document.game)
               : NO_TILE;
}

/* Returns the torch's radius, or 0 if the torch is off. */
static int torch_radius(const struct explorer *explorer)
{
    int radius = explorer_layer(explorer)->settings->play.torch;
    return !explorer->torch_flipped ? radius : radius ? 0 : DEFAULT_TORCH;
}

void scene_follow(struct explorer *explorer)
{
    const struct replay *replay = &explorer->replay;
    bool copy = explorer_shown(explorer) != &explorer->editor, was_raw = explorer->shown_raw;
    struct editor *editor = copy ? &explorer->replay.copy : &explorer->editor;
    const struct layer *layer = editor_layer(editor);
    if (explorer->shown_copy && !copy)
        forget_marks(&explorer->marks); /* Coming back from the copy is not a step. */
    explorer->shown_copy = copy;
    explorer->shown_raw =
        replay->kind == REPLAY_NONE
            ? explorer->raw
            : replay->kind == REPLAY_STAGES && explorer->perspective == PERSPECTIVE_MAP;
    if (explorer->shown_version != editor->version) {
        forget_map(&explorer->cache);
        mark_step(explorer);
    }
    if (explorer->shown_version != editor->version || explorer->shown_raw != was_raw)
        follow_floor(explorer, layer);
    explorer->shown_version = editor->version;
    explorer->marks.moves = editor->document.game.play.moves;

    if (layer->settings->play.torch != explorer->torch_setting)
        explorer->torch_flipped = false;
    explorer->torch_setting = layer->settings->play.torch;
    if (torch_radius(explorer))
        torch_update(&explorer->torch, play_need_visit(&editor->document.game.play, layer->index),
                     layer, explorer->shown_raw ? &layer->state.floor : &layer->map.clear,
                     player_in_view(editor), torch_radius(explorer));
}

void scene_forget(struct explorer *explorer)
{
    forget_map(&explorer->cache);
    forget_marks(&explorer->marks);
    plane_free(&explorer->floor);
    plane_free(&explorer->floor_before);
    torch_free(&explorer->torch);
}

struct scene explorer_scene(struct explorer *explorer)
{
    const struct editor *editor = explorer_shown(explorer);
    const struct layer *layer = editor_layer(editor);
    struct scene scene = scene_of(layer);
    scene.play = &editor->document.game.play;
    scene.raw = explorer->shown_raw;
    scene.player = player_in_view(editor);
    if (layer->state.at.step < layer->state.length)
        scene.head = layer->state.head;
    show_marks(&explorer->marks, &scene);
    if (explorer->shows_route) {
        explorer_add_way(explorer, &scene);
        struct plane *tiles = &explorer->cache.route_tiles;
        scene.route = tiles;
        if (!tiles->words) {
            *tiles = plane_make(&layer->grid);
            for (int i = 0; i < scene.way->count; i++)
                plane_put(tiles, scene.way->tiles[i], true);
        }
    }
    if (torch_radius(explorer))
        scene.torch = &explorer->torch;

    struct overlay *overlay = &explorer->overlay;
    overlay->islands = overlay->kind == OVERLAY_ISLANDS ? explorer_islands(explorer) : NULL;
    overlay->distances = overlay->kind == OVERLAY_DISTANCE ? explorer_distances(explorer) : NULL;
    overlay->layer = layer;
    overlay->before = &explorer->floor_before;
    if (overlay->kind != OVERLAY_NONE)
        scene.overlay = overlay;
    return scene;
}
