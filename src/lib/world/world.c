#include "world/world.h"

#include <stdlib.h>

#include "config/value.h"
#include "world/frozen.h"
#include "world/require.h"

bool world_make(struct world *world, const struct config *config, struct error *error)
{
    struct resolved *resolved = resolve(config, error);
    if (!resolved)
        return false;
    *world = (struct world){resolved,
                            &resolved->config,
                            resolved->catalogue,
                            resolved->grid,
                            resolved->layer_count,
                            alloc_array((size_t)resolved->layer_count, sizeof *world->layers)};
    for (int i = 0; i < world->layer_count; i++)
        world->layers[i] =
            (struct layer){i, world->grid, &resolved->layers[i], .changes = NO_LAYER_CHANGES};
    return true;
}

struct world world_clone(const struct world *world)
{
    struct world clone = *world;
    clone.resolved = resolved_share(world->resolved);
    clone.layers = alloc_array((size_t)world->layer_count, sizeof *world->layers);
    for (int i = 0; i < world->layer_count; i++)
        clone.layers[i] = layer_clone(&world->layers[i]);
    return clone;
}

static void unmake(struct layer *layer)
{
    state_free(&layer->state);
    tile_map_free(&layer->map);
}

void world_free(struct world *world)
{
    for (int i = 0; i < world->layer_count; i++)
        layer_free(&world->layers[i]);
    free(world->layers);
    resolved_release(world->resolved);
    *world = (struct world){0};
}

const char *world_seed(const struct world *world)
{
    return config_value(world->config, ALL_LAYERS, SETTING(seed)).text;
}

size_t world_count_edits(const struct world *world)
{
    size_t count = 0;
    for (int i = 0; i < world->layer_count; i++)
        count += edits_count(world->layers[i].changes.edits) +
                 edits_count(world->layers[i].changes.paint) +
                 edits_count(world->layers[i].changes.frozen_paint);
    return count;
}

size_t world_size(const struct world *world)
{
    size_t size = 0, shared = world->config->assignments.count * sizeof(struct assignment);
    for (const struct layer *layer = world->layers; layer < world->layers + world->layer_count;
         layer++) {
        size += layer->changes.taken.count * sizeof(struct thing);
        size += plane_words(&layer->changes.seen) * sizeof(uint64_t);
        size += sizeof *layer + state_size(&layer->state) + tile_map_size(&layer->map);
        if (layer->scenery)
            size += 2 * grid_slots(&layer->grid) / (size_t)layer->scenery->shared.users;
        shared += sizeof *layer->settings;
        if (layer_is_frozen(layer))
            size += drawing_size(layer->settings->frozen) /
                    (size_t)layer->settings->frozen->shared.users;
        if (layer->settings->layout) /* the config has it once more, as it was given */
            shared += tile_map_size(&layer->settings->layout->map) + grid_slots(&layer->grid);
    }
    return size + shared / (size_t)world->resolved->users;
}

void world_notes(const struct world *world, note_list *notes)
{
    for (int i = 0; i < world->layer_count && layer_is_made(&world->layers[i]); i++)
        for (size_t n = 0; n < world->layers[i].notes.count; n++)
            notes_add(notes, "layer %d: %s", i + 1, world->layers[i].notes.items[n]);
}

/* Returns where a layer's start belongs. The layer above it is made. */
static struct tile origin_of(const struct world *world, const struct layer *layer)
{
    if (layer_is_frozen(layer) && tile_exists(layer->settings->frozen->map.start))
        return layer->settings->frozen->map.start;
    if (layer->index > 0) {
        const struct layer *above = &world->layers[layer->index - 1];
        return tile_exists(above->map.exit) ? above->map.exit : above->origin;
    }
    if (layer->settings->start.kind == PLACEMENT_DEFAULT)
        return grid_centre(&world->grid);
    if (layer->settings->start.kind == PLACEMENT_TILE)
        return layer->settings->start.tile;
    struct rng rng =
        rng_branch_text(value_layer_seed(layer->settings->seed, layer_stream(layer)), "start");
    return start_room_pick(&layer->settings->start_room, &world->grid, rng);
}

/* Returns the build's timeline, or else a temporary one. Give it back with return_timeline(). */
static struct timeline *borrow_timeline(const struct build_context *build)
{
    return build->timeline ? build->timeline : timeline_make(0);
}

static void return_timeline(const struct build_context *build, struct timeline *timeline)
{
    if (timeline != build->timeline)
        timeline_free(timeline);
}

static bool seek(struct layer *layer, struct moment target, const struct build_context *build,
                 struct error *error)
{
    struct pipeline pipeline = layer_pipeline(layer);
    struct timeline *timeline = borrow_timeline(build);
    bool ok = timeline_seek(timeline, &pipeline, target, &layer->state, build->progress, error);
    return_timeline(build, timeline);
    if (ok && !layer_is_frozen(layer)) {
        /* The end is noted as "finished", so that the layer stays at its end if settings change. */
        bool at_end = layer_is_finished(layer) && layer->state.at.step == layer->state.length;
        layer->changes.stepped_to = at_end ? MOMENT_FINISHED : layer->state.at;
    }
    return ok;
}

/* If a layer's exit has moved, the layers below have to be made again. */
static void follow_exit(struct world *world, int index)
{
    if (index + 1 < world->layer_count &&
        !tile_same(world->layers[index + 1].origin, origin_of(world, &world->layers[index + 1])))
        for (int below = index + 1; below < world->layer_count; below++)
            unmake(&world->layers[below]);
}

static bool run_passes(struct world *world, int index, const struct build_context *build,
                       struct error *error)
{
    if (!layer_run_passes(&world->layers[index], build->progress, error))
        return false;
    follow_exit(world, index);
    return true;
}

bool world_roll(const struct world *world, int index, const struct settings *settings, int roll,
                const struct progress *progress, struct layer *rolled, struct error *error)
{
    const struct layer *layer = &world->layers[index];
    *rolled = (struct layer){index,    layer->grid,
                             settings, NO_LAYER_CHANGES,
                             roll,     .scenery = shared_keep(layer->scenery)};
    rolled->origin = origin_of(world, rolled);
    return seek(rolled, MOMENT_FINISHED, &(struct build_context){.progress = progress}, error) &&
           layer_run_passes(rolled, progress, error);
}

/*
 * Makes the layer's present roll, and sets *accepted if it passes. Above a frozen layer it must
 * also pass with its own exit, so that freezing brings no earlier roll back.
 */
static bool try_roll(const struct world *world, int index, struct judge *judge,
                     const struct progress *progress, bool *accepted, struct error *error)
{
    const struct layer *layer = &world->layers[index];
    struct layer trial = {0};
    struct settings own_exit = *layer->settings;
    own_exit.frozen_below = NO_TILE;
    bool ok = progress_report(progress, "rolling again", layer->roll, own_exit.attempts, error) &&
              world_roll(world, index, &own_exit, layer->roll, progress, &trial, error);
    *accepted = ok && judge_accepts(judge, &trial);
    trial.settings = layer->settings;
    if (*accepted && tile_exists(trial.settings->frozen_below)) {
        judge->rolls--; /* it is still the same roll */
        ok = layer_run_passes(&trial, progress, error);
        *accepted = ok && judge_accepts(judge, &trial);
    }
    layer_free(&trial);
    return ok;
}

/*
 * Finds the first roll of an unmade layer that passes its `require`. Stepping and edits play no
 * part.
 */
static bool choose_roll(struct world *world, int index, const struct progress *progress,
                        struct error *error)
{
    struct layer *layer = &world->layers[index];
    const struct settings *settings = layer->settings;
    layer->roll = MAX(layer->changes.fixed_roll, 0);
    if (layer->changes.fixed_roll != NO_ROLL || !settings->tests.conditions.count ||
        layer_is_frozen(layer))
        return true;
    struct judge judge = judge_make(&settings->tests);
    bool ok = true, accepted = false;
    while ((ok = try_roll(world, index, &judge, progress, &accepted, error)) && !accepted &&
           judge.rolls < settings->attempts)
        layer->roll++;
    if (ok && !accepted)
        ok = judge_report(
            &judge, index,
            config_blame(resolved_view(world->resolved, index, 0), SETTING(require), NULL), error);
    judge_free(&judge);
    return ok;
}

/* An exit that is painted or frozen stays put anyway, and the passes must not dig to it. */
static void fix_exit(struct layer *layer)
{
    if (!tile_exists(layer->changes.fixed_exit) && !layer_is_frozen(layer) &&
        !edits_have(layer->changes.paint, MATERIAL_EXIT))
        layer->changes.fixed_exit = layer->map.exit;
}

/* Makes whichever parts of a layer are missing. */
static bool complete(struct world *world, int index, const struct build_context *build,
                     struct error *error)
{
    struct layer *layer = &world->layers[index];
    const struct settings *settings = layer->settings;
    if (!layer->state.floor.words &&
        !progress_report(build->progress, "layers", index, world->layer_count, error))
        return false;
    /* Scenery that nothing waits for comes last, when joining has given its memory back. */
    if (settings_use_biomes(settings) || layer->changes.paint ||
        (!build->bare && settings->scenery.regions.follow == FOLLOW_CHAMBERS))
        layer_need_scenery(layer);
    if (!layer->state.floor.words) {
        if (!choose_roll(world, index, build->progress, error))
            return false;
        layer->origin = origin_of(world, layer);
        if (!seek(layer, layer->changes.stepped_to, build, error))
            return false;
    }
    if (!layer_is_made(layer) && !run_passes(world, index, build, error))
        return false;
    if (!build->bare)
        layer_need_scenery(layer);
    if (layer_has_treasure(layer))
        fix_exit(layer);
    return true;
}

static bool any_made_from(const struct world *world, int index)
{
    while (index < world->layer_count && !layer_is_made(&world->layers[index]))
        index++;
    return index < world->layer_count;
}

/* The loop goes on past `index`, since world_revise() may leave gaps above layers that it kept. */
bool world_need(struct world *world, int index, const struct build_context *build,
                struct error *error)
{
    for (int i = 0; i <= index || any_made_from(world, i); i++)
        if (!complete(world, i, build, error))
            return false;
    return true;
}

bool world_need_floor(struct world *world, int index, const struct build_context *build,
                      struct error *error)
{
    for (int i = 0; i <= index; i++)
        if (!world_need(world, i, build, error) || !layer_check_floor(&world->layers[i], error))
            return false;
    return true;
}

void world_fix_exits(struct world *world, int count)
{
    for (struct layer *layer = world->layers; layer < world->layers + count; layer++)
        fix_exit(layer);
}

/* Work on a layer pins the exits above it, or changing those layers would move its start. */
static bool follow_state(struct world *world, int index, const struct build_context *build,
                         struct error *error)
{
    world_fix_exits(world, index);
    return run_passes(world, index, build, error);
}

static bool check_not_frozen(const struct layer *layer, struct error *error)
{
    return !layer_is_frozen(layer) ||
           error_add(error, NO_LOCATION, "layer %d is frozen, so its algorithms do not run",
                     layer->index + 1);
}

bool world_seek(struct world *world, int index, struct moment target,
                const struct build_context *build, struct error *error)
{
    return check_not_frozen(&world->layers[index], error) &&
           seek(&world->layers[index], target, build, error) &&
           follow_state(world, index, build, error);
}

static void drop_newest_edit(struct layer *layer)
{
    struct edit *newest = layer->changes.edits;
    layer->changes.edits = edits_share(newest->earlier);
    edits_release(newest);
}

bool world_edit(struct world *world, int index, enum tile_kind kind, const struct tile_span *spans,
                size_t span_count, const struct build_context *build, struct error *error)
{
    struct layer *layer = &world->layers[index];
    if (!check_not_frozen(layer, error))
        return false;
    struct pipeline pipeline = layer_pipeline(layer);
    pipeline.edits = layer->changes.edits =
        edits_add(pipeline.edits, pipeline_edit_time(&pipeline, &layer->state),
                  material_of_kind(kind), spans, span_count);
    struct timeline *timeline = borrow_timeline(build);
    bool ok = timeline_apply_edit(timeline, &pipeline, &layer->state, build->progress, error);
    return_timeline(build, timeline);
    if (!ok)
        drop_newest_edit(layer);
    return ok && follow_state(world, index, build, error);
}

static bool newest_edit_is(const struct layer *layer, struct tile_span span)
{
    const struct edit *newest = layer->changes.edits;
    struct pipeline pipeline = layer_pipeline(layer);
    return newest && edit_time_same(newest->time, pipeline_edit_time(&pipeline, &layer->state)) &&
           newest->span_count == 1 && newest->spans[0].row == span.row &&
           newest->spans[0].first == span.first && newest->spans[0].last == span.last;
}

/* Replays the layer's state without its newest edit. The layer stays as it was if that fails. */
static bool take_back_edit(struct layer *layer, const struct build_context *build,
                           struct error *error)
{
    struct layer replayed = *layer;
    replayed.changes.edits = layer->changes.edits->earlier;
    replayed.state = (struct state){0};
    if (!seek(&replayed, layer->state.at, build, error))
        return false;
    drop_newest_edit(layer);
    state_free(&layer->state);
    layer->state = replayed.state;
    return true;
}

bool world_toggle(struct world *world, int index, struct tile tile,
                  const struct build_context *build, struct error *error)
{
    struct layer *layer = &world->layers[index];
    if (!check_not_frozen(layer, error))
        return false;
    struct tile_span span = {(int16_t)tile.row, (int16_t)tile.col, (int16_t)tile.col};
    bool open = !plane_get(&layer->state.floor, tile);
    if (newest_edit_is(layer, span) && !take_back_edit(layer, build, error))
        return false;
    if (plane_get(&layer->state.floor, tile) == open)
        return follow_state(world, index, build, error);
    return world_edit(world, index, open ? TILE_FLOOR : TILE_WALL, &span, 1, build, error);
}

void world_paint(struct world *world, int index, struct edit *paint)
{
    world_fix_exits(world, index);
    layer_paint(&world->layers[index], paint);
    follow_exit(world, index);
}

void world_clear_edits(struct world *world, int index)
{
    struct layer *layer = &world->layers[index];
    struct layer_changes *changes = &layer->changes;
    edits_release(changes->paint);
    changes->paint = NULL;
    if (!layer_is_frozen(layer)) {
        edits_release(changes->edits);
        changes->edits = NULL;
    }
    unmake(layer);
}

void world_move_edits(struct world *world, int index, edit_mover *move, const void *context)
{
    struct layer *layer = &world->layers[index];
    struct edit *moved = edits_move(layer->changes.edits, move, context);
    if (moved != layer->changes.edits)
        unmake(layer);
    edits_release(layer->changes.edits);
    layer->changes.edits = moved;
}
