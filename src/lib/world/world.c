/* Making a world's layers, and changing them by stepping and drawing. */
#include "world/world.h"

#include <stdlib.h>

enum { PICKED_SEEDS = 1000000 }; /* few enough digits to read out */

static struct choice_list pick_stages(const struct settings *settings, int layer)
{
    struct choice_list stages = settings->algorithm;
    struct rng rng = algorithm_stream(settings, layer, "algorithm", NULL);
    for (int i = 0; i < stages.count; i++)
        if (stages.items[i] == ALGORITHM_RANDOM)
            stages.items[i] = (unsigned char)rng_below(&rng, ALGORITHM_none);
    return stages;
}

uint64_t world_pick_seed(uint64_t chance)
{
    return chance % PICKED_SEEDS;
}

bool world_make(struct world *world, const struct config *config, struct error *error)
{
    if (!config_check(config, error))
        return false;
    *world = (struct world){.config = config_clone(config), .grid = config_grid(config)};
    if (!config_find(config, ALL_LAYERS, SETTING(seed)))
        config_set_seed(&world->config, PRIORITY_DEFAULT, world_pick_seed(rng_entropy()));

    struct settings first = config_resolve(&world->config, 0);
    world->layer_count = first.layers;
    world->layers = alloc_array((size_t)world->layer_count, sizeof *world->layers);
    for (int i = 0; i < world->layer_count; i++) {
        struct settings settings = i ? config_resolve(&world->config, i) : first;
        world->layers[i] = (struct layer){
            .index = i,
            .grid = world->grid,
            .settings = settings,
            .stages = pick_stages(&settings, i),
            .marks = {.at = MOMENT_FINISHED, .goal = NO_TILE, .player = NO_TILE},
        };
    }
    return true;
}

struct world world_clone(const struct world *world)
{
    struct world clone = *world;
    clone.config = config_clone(&world->config);
    clone.layers = alloc_copy(world->layers, (size_t)world->layer_count, sizeof *world->layers);
    for (struct layer *layer = clone.layers; layer < clone.layers + clone.layer_count; layer++) {
        struct marks *marks = &layer->marks;
        marks->strokes.items =
            alloc_copy(marks->strokes.items, marks->strokes.count, sizeof(struct stroke));
        marks->strokes.capacity = marks->strokes.count;
        layer->settings = config_resolve(&clone.config, layer->index);
        layer->state = state_clone(&layer->state);
        layer->cave = cave_clone(&layer->cave);
        layer->scenery = scenery_share(layer->scenery);
    }
    return clone;
}

void world_free(struct world *world)
{
    for (int i = 0; i < world->layer_count; i++) {
        struct layer *layer = &world->layers[i];
        free(layer->marks.strokes.items);
        state_free(&layer->state);
        cave_free(&layer->cave);
        scenery_release(layer->scenery);
    }
    free(world->layers);
    config_free(&world->config);
    *world = (struct world){0};
}

const char *world_seed(const struct world *world)
{
    return config_find(&world->config, ALL_LAYERS, SETTING(seed))->value.text;
}

size_t world_count_strokes(const struct world *world)
{
    size_t count = 0;
    for (int i = 0; i < world->layer_count; i++)
        count += world->layers[i].marks.strokes.count;
    return count;
}

static struct tile origin_of(const struct world *world, int index)
{
    const struct layer *layer = &world->layers[index];
    if (index > 0)
        return tile_exists(layer[-1].cave.exit) ? layer[-1].cave.exit : layer[-1].origin;
    if (layer->settings.start.kind == PLACEMENT_DEFAULT)
        return grid_centre(&world->grid);
    if (layer->settings.start.kind == PLACEMENT_TILE)
        return layer->settings.start.tile;
    struct rng rng = algorithm_stream(&layer->settings, 0, "start", NULL);
    return algorithm_random_tile(&world->grid, &rng);
}

/* The tiles drawn up to now; no plane if there are none. */
static struct plane drawn_tiles(const struct layer *layer)
{
    struct pipeline pipeline = layer_pipeline(layer);
    struct moment horizon = timeline_horizon(&pipeline, &layer->state);
    struct plane drawn = {0};
    for (size_t i = 0; i < layer->marks.strokes.count; i++) {
        const struct stroke *stroke = &layer->marks.strokes.items[i];
        if (moment_before(horizon, stroke->at) ||
            stroke->algorithm != layer->stages.items[stroke->at.stage])
            continue;
        if (!drawn.words)
            drawn = plane_make(&layer->grid);
        plane_put(&drawn, stroke->tile, true);
    }
    return drawn;
}

static bool derive_cave(struct layer *layer, const struct progress *progress, struct error *error)
{
    struct marks *marks = &layer->marks;
    struct plane drawn = drawn_tiles(layer);
    struct cave_params params = {
        .grid = &layer->grid,
        .settings = &layer->settings,
        .floor = &layer->state.floor,
        .drawn = drawn.words ? &drawn : NULL,
        .start = layer->origin,
        .goal = tile_exists(marks->goal) ? marks->goal : layer->settings.exit.tile,
        .player = marks->player,
        .rng = algorithm_stream(&layer->settings, layer->index, "exit", NULL),
        .progress = progress,
    };
    cave_free(&layer->cave);
    bool ok = cave_derive(&params, &layer->cave, error);
    layer->hand_edited = drawn.words || tile_exists(marks->goal) || tile_exists(marks->player);
    plane_free(&drawn);

    /* Where nothing is joined, a wall can grow on the player, who then steps aside. */
    if (ok && tile_exists(marks->player))
        marks->player = cave_nearest_floor(&layer->grid, &layer->cave.floor, marks->player);
    return ok;
}

/* Notes the moment that the state is at. An end is noted as such, to hold when settings change. */
static void mark_moment(struct layer *layer)
{
    bool at_end = layer_is_finished(layer) && layer->state.at.step == layer->state.length;
    layer->marks.at = at_end ? MOMENT_FINISHED : layer->state.at;
}

/* Seeks, or with a tile that exists, toggles it. */
static bool run_timeline(struct layer *layer, struct moment target, struct tile tile,
                         const struct build_context *build, struct error *error)
{
    struct pipeline pipeline = layer_pipeline(layer);
    struct timeline *own = build->timeline ? NULL : timeline_make(0);
    struct timeline *timeline = own ? own : build->timeline;
    bool ok =
        tile_exists(tile)
            ? timeline_toggle(timeline, &pipeline, tile, &layer->state, build->progress, error)
            : timeline_seek(timeline, &pipeline, target, &layer->state, build->progress, error);
    timeline_free(own);
    if (ok)
        mark_moment(layer);
    return ok;
}

/* Unmakes the layers below one whose exit has moved. */
static void follow_exit(struct world *world, int index)
{
    if (index + 1 == world->layer_count ||
        tile_same(world->layers[index + 1].origin, origin_of(world, index + 1)))
        return;
    for (struct layer *layer = &world->layers[index + 1];
         layer < world->layers + world->layer_count; layer++) {
        state_free(&layer->state);
        cave_free(&layer->cave);
    }
}

/* Makes whichever parts of a layer are missing. */
static bool complete(struct world *world, int index, const struct build_context *build,
                     struct error *error)
{
    struct layer *layer = &world->layers[index];
    if (!layer->state.floor.words) {
        layer->origin = origin_of(world, index);
        if (!progress_report(build->progress, "layers", index, world->layer_count, error) ||
            !run_timeline(layer, layer->marks.at, NO_TILE, build, error))
            return false;
    }
    if (!layer_is_made(layer)) {
        if (!derive_cave(layer, build->progress, error))
            return false;
        follow_exit(world, index);
    }
    if (layer_has_treasure(layer) && !tile_exists(layer->marks.goal))
        layer->marks.goal = layer->cave.exit;
    if (!layer->scenery && !build->bare)
        layer->scenery = scenery_generate(&layer->grid, &layer->settings, index);
    return true;
}

static bool any_made_from(const struct world *world, int index)
{
    while (index < world->layer_count && !layer_is_made(&world->layers[index]))
        index++;
    return index < world->layer_count;
}

/* It goes on past `index` to fill any gaps that world_revise() left above layers that it kept. */
bool world_need(struct world *world, int index, const struct build_context *build,
                struct error *error)
{
    for (int i = 0; i <= index || any_made_from(world, i); i++)
        if (!complete(world, i, build, error))
            return false;
    return true;
}

void world_fix_exits(struct world *world, int count)
{
    for (struct layer *layer = world->layers; layer < world->layers + count; layer++)
        if (!tile_exists(layer->marks.goal))
            layer->marks.goal = layer->cave.exit;
}

static bool after_edit(struct world *world, int index, const struct build_context *build,
                       struct error *error)
{
    world_fix_exits(world, index);
    if (!derive_cave(&world->layers[index], build->progress, error))
        return false;
    follow_exit(world, index);
    return true;
}

bool world_seek(struct world *world, int index, struct moment target,
                const struct build_context *build, struct error *error)
{
    return run_timeline(&world->layers[index], target, NO_TILE, build, error) &&
           after_edit(world, index, build, error);
}

/* Makes the state again without going on from it. It stays as it was if that is cancelled. */
static bool replay(struct layer *layer, const struct build_context *build, struct error *error)
{
    struct state old = layer->state;
    layer->state = (struct state){0};
    if (!run_timeline(layer, old.at, NO_TILE, build, error)) {
        layer->state = old;
        return false;
    }
    state_free(&old);
    return true;
}

bool world_draw(struct world *world, int index, struct tile tile, const struct build_context *build,
                struct error *error)
{
    struct layer *layer = &world->layers[index];
    struct stroke stroke = {layer->state.at, layer_algorithm(layer), tile};
    size_t before = layer->marks.strokes.count;
    marks_add_stroke(&layer->marks, stroke);

    /* Two toggles bring a tile of a trail to life, so only a replay takes a stroke back there. */
    bool replays = layer->marks.strokes.count < before && layer->state.live.words;
    if (replays ? replay(layer, build, error) : run_timeline(layer, stroke.at, tile, build, error))
        return after_edit(world, index, build, error);
    marks_add_stroke(&layer->marks, stroke); /* which takes it back */
    return false;
}
