/* Turns work by hand into settings, and finds the preset that then gives the world. */
#include "world/flatten.h"
#include "world/world.h"

/* Gives a layer a block, and releases the caller's share of it. */
static void set_block(struct config *config, int layer, const struct setting *setting,
                      const void *block)
{
    config_set(config, (struct assignment){
                           setting, {PRIORITY_PANEL, .layer = layer}, .value.block = block});
    shared_release(block);
}

/* The paint of a frozen layer waits for it to thaw, and belongs to the cave from before. */
static struct cave cave_of(const struct layer *layer)
{
    const struct settings *settings = layer->settings;
    if (settings->paint && (settings->frozen || (settings->paint_applies && !layer_is_made(layer))))
        return settings->paint->cave;
    struct cave cave = {settings->seed, settings->stream_index + 1, NO_ROLL,
                        .offset = settings->layout_offset};
    cave.size = (struct tile){layer->grid.width, layer->grid.height};
    cave.origin = cave.exit = NO_TILE;
    if (!settings->frozen) {
        cave.roll = layer->roll;
        cave.origin = layer->stairs.origin;
        if (layer->exit_was_moved || tile_same(layer->stairs.exit, settings_cave(settings).exit))
            cave.exit = layer->stairs.exit;
    }
    return cave;
}

void design_set_paint(struct config *config, const struct layer *layer, struct edit *edits,
                      struct edit *strokes)
{
    set_block(config, layer->index, SETTING(paint),
              paint_make(layer->settings->catalogue, cave_of(layer), edits, strokes));
}

/* Returns the paint that further work on the layer is added to. Another seed's is replaced. */
static struct paint paint_so_far(const struct layer *layer)
{
    const struct settings *settings = layer->settings;
    bool goes_on = settings->paint && (settings->paint_applies || settings->frozen);
    return goes_on ? (struct paint){.edits = settings->paint->edits,
                                    .strokes = settings->paint->strokes}
                   : (struct paint){0};
}

size_t world_count_edits(const struct world *world)
{
    size_t count = 0;
    LAYERS_EACH(world, layer)
        count += edits_count(paint_so_far(layer).edits) + edits_count(paint_so_far(layer).strokes);
    return count;
}

void design_move_edits(struct config *config, const struct layer *layer, edit_mover *move,
                       const void *context)
{
    struct paint paint = paint_so_far(layer);
    struct edit *moved = edits_move(paint.edits, move, context);
    if (moved != paint.edits)
        design_set_paint(config, layer, moved, edits_share(paint.strokes));
    else
        edits_release(moved);
}

void design_freeze(struct config *config, const struct layer *layer)
{
    set_block(config, layer->index, SETTING(frozen), drawing_seal(layer_drawing(layer)));
}

void design_remove(struct config *config, int layer, const struct setting *setting)
{
    config_unset(config, (struct scope){PRIORITY_PANEL, .layer = layer}, setting);
    if (config_find(config, layer, setting))
        set_block(config, layer, setting, &no_block);
}

/* One layer's settings before and after a change. */
struct change {
    const struct settings *old, *new;
    struct moment stepped_to;
};

static bool follow_generations(const void *context, struct edit_time *time)
{
    const struct change *change = context;
    int index = MIN(time->at.stage, change->old->stage_count - 1);
    if (index >= change->new->stage_count ||
        change->old->stages[index].number != change->new->stages[index].number)
        return true;
    int number = change->old->stages[index].number;
    int old_end = stage_generations(&change->old->stages[index]);
    int new_end = stage_generations(&change->new->stages[index]);
    if (old_end == new_end)
        return true;
    if (moment_same(change->stepped_to, (struct moment){index, new_end})) {
        /* The setting has caught up with stepping, so the map must stay as it is. */
        if (time->algorithm == ANY_ALGORITHM)
            *time = (struct edit_time){{index, old_end}, number};
    } else if (time->algorithm == number && time->at.step > new_end && time->at.step <= old_end) {
        *time = (struct edit_time){{index, STEP_END}, ANY_ALGORITHM};
    }
    return true;
}

static bool has_same_paint(const struct config *a, const struct config *b, int layer)
{
    const struct shared *first = config_value(a, layer, SETTING(paint)).block;
    const struct shared *second = config_value(b, layer, SETTING(paint)).block;
    return first && second && first->hash == second->hash;
}

void design_follow_generations(struct config *config, const struct world *world)
{
    SCOPED_SHARE struct resolved *revised = NULL;
    LAYERS_EACH(world, layer) {
        if (!settings_edits(layer->settings) ||
            !has_same_paint(world->config, config, layer->index))
            continue;
        revised = revised ? revised : resolve(config, &(struct error){0});
        if (revised && layer->index < revised->layer_count)
            design_move_edits(config, layer, follow_generations,
                              &(struct change){layer->settings, &revised->layers[layer->index],
                                               layer->stepped_to});
    }
}

/* Only the paint changes here and in world_paint(), so the new config cannot fail its check. */
static void replace_edits(struct world *world, int index, struct edit *edits)
{
    SCOPED(config_free) struct config config = config_clone(world->config);
    const struct layer *layer = &world->layers[index];
    struct edit *strokes = paint_so_far(layer).strokes;
    if (edits || strokes)
        design_set_paint(&config, layer, edits, edits_share(strokes));
    else
        design_remove(&config, index, SETTING(paint));
    world_revise(world, &config, &(struct error){0});
}

/* The edit is applied to the state as it is, which saves running the algorithms again. */
bool world_edit(struct world *world, int index, enum tile_kind kind, const struct tile_span *spans,
                size_t span_count, const struct build_context *build, struct error *error)
{
    const struct layer *layer = &world->layers[index];
    if (!layer_check_not_frozen(layer, error))
        return false;
    struct pipeline pipeline = layer_pipeline(layer);
    pipeline.edits =
        edits_add(edits_share(pipeline.edits), pipeline_edit_time(&pipeline, &layer->state),
                  material_of_kind(kind), spans, span_count);
    struct state state = state_clone(&layer->state);
    if (!timeline_apply_edit(build->timeline, &pipeline, &state, build->progress, error)) {
        edits_release(pipeline.edits);
        state_free(&state);
        return false;
    }
    struct layer before = *layer;
    replace_edits(world, index, pipeline.edits);
    struct layer *after = &world->layers[index];
    layer_drop_state(after);
    after->state = state;
    after->roll = before.roll;
    after->stairs = before.stairs;
    return world_need(world, index, build, error);
}

static bool newest_edit_is(const struct layer *layer, struct tile_span span)
{
    struct pipeline pipeline = layer_pipeline(layer);
    const struct edit *newest = pipeline.edits;
    return newest && edit_time_same(newest->time, pipeline_edit_time(&pipeline, &layer->state)) &&
           newest->span_count == 1 && newest->spans[0].row == span.row &&
           newest->spans[0].first == span.first && newest->spans[0].last == span.last;
}

bool world_toggle(struct world *world, int index, struct tile tile,
                  const struct build_context *build, struct error *error)
{
    struct tile_span span = {(int16_t)tile.row, (int16_t)tile.col, (int16_t)tile.col};
    bool open = !plane_get(&world->layers[index].state.floor, tile);
    if (newest_edit_is(&world->layers[index], span)) {
        replace_edits(world, index,
                      edits_share(settings_edits(world->layers[index].settings)->earlier));
        if (!world_need(world, index, build, error))
            return false;
    }
    return plane_get(&world->layers[index].state.floor, tile) == open ||
           world_edit(world, index, open ? TILE_FLOOR : TILE_WALL, &span, 1, build, error);
}

/* The repairs that the map shows become strokes too, so that what was painted on stays. */
void world_paint(struct world *world, int index, struct edit *strokes)
{
    SCOPED(layer_free) struct layer painted = layer_clone(&world->layers[index]);
    struct paint paint = paint_so_far(&painted);
    SCOPED(config_free) struct config config = config_clone(world->config);
    struct edit *all =
        edits_add_all(edits_add_all(edits_share(paint.strokes), painted.repairs), strokes);
    design_set_paint(&config, &painted, edits_share(paint.edits), all);
    layer_paint(&painted, strokes);
    if (layer_is_frozen(&painted))
        design_freeze(&config, &painted);
    edits_release(painted.repairs);
    painted.repairs = NULL;
    painted.repaired = false;
    world_revise(world, &config, &(struct error){0});

    struct layer *layer = &world->layers[index];
    if (!layer_is_frozen(layer)) {
        layer_drop_map(layer);
        layer_copy_map(layer, &painted);
        layer->stairs = making_stairs(layer, world_above(world, index));
    }
}

/* Adds the generation that a layer was stepped to. Returns false if no setting can say it. */
static bool add_generation(const struct world *world, const struct layer *layer,
                           struct config *config)
{
    const struct settings *settings = layer->settings;
    struct moment at = layer->stepped_to;
    const struct setting *generations = settings_last_stage(settings)->algorithm->generations;
    /* Unless the paint names the roll, another number of generations could choose another. */
    bool may_reroll = settings_cave(settings).roll == NO_ROLL &&
                      (*settings->require || layer->roll || settings_edits(settings) ||
                       (layer_is_made(layer) && plane_count(&layer->state.floor) < 2));
    if (at.stage != settings->stage_count - 1 || !generations || may_reroll)
        return false;
    struct scope scope = {
        PRIORITY_PANEL, layer->index,
        .entry = resolved_entry_for(world->resolved, layer->index, at.stage, generations)};
    const struct assignment *given =
        config_find_for_entry(config, layer->index, at.stage + 1, generations);
    if (world->layer_count == 1 && (!given || given->scope.layer == ALL_LAYERS))
        scope.layer = ALL_LAYERS;
    config_set(config, (struct assignment){generations, scope, .value.number = at.step});
    return true;
}

/* Whether a layer's exit is where it is only because it has been held there. */
static bool exit_is_held(const struct layer *layer)
{
    return layer->exit_was_moved && tile_same(layer->stairs.exit, layer->held_exit);
}

/* Returns the config with what stepping and held exits have done, and marks the layers in doubt. */
static struct config describe_layers(const struct world *world, bool in_doubt[MAX_LAYERS])
{
    struct config config = config_clone(world->config);
    LAYERS_EACH(world, layer) {
        bool stepped = !moment_same(layer->stepped_to, MOMENT_FINISHED) && !layer_is_frozen(layer);
        in_doubt[layer->index] = (stepped && !add_generation(world, layer, &config)) ||
                                 layer->foreign ||
                                 (exit_is_held(layer) && !layer->settings->paint_applies);
    }
    design_follow_generations(&config, world);
    /* Paint that is set anew names the exit that was held, unless that has just been done. */
    LAYERS_EACH(world, layer)
        if (exit_is_held(layer) && layer->settings->paint_applies &&
            has_same_paint(world->config, &config, layer->index))
            design_set_paint(&config, layer, edits_share(settings_edits(layer->settings)),
                             edits_share(settings_strokes(layer->settings)));
    return config;
}

static bool maps_agree(const struct tile_map *a, const struct tile_map *b)
{
    return tile_same(a->start, b->start) && tile_same(a->exit, b->exit) &&
           tile_map_hash(a, (struct rng){0}).state == tile_map_hash(b, (struct rng){0}).state;
}

struct config world_config(const struct world *world, bool *exact)
{
    bool in_doubt[MAX_LAYERS];
    struct config config = describe_layers(world, in_doubt);
    SCOPED(world_free) struct world afresh = {0};
    struct error ignored = {0};
    *exact = true;
    LAYERS_EACH(world, layer) {
        int index = layer->index;
        *exact &= !in_doubt[index] && (!layer->repairs || layer->repaired);
        if (!in_doubt[index] || !layer->settings->paint_applies || !layer_is_made(layer))
            continue;
        bool ok = (afresh.resolved || world_make(&afresh, &config, &ignored)) &&
                  world_need(&afresh, index, &(struct build_context){0}, &ignored);
        if (ok && maps_agree(&afresh.layers[index].map, &layer->map))
            continue;
        design_freeze(&config, layer);
        /* A frozen layer would pull the exit above to its start, unless that one is frozen too. */
        for (const struct layer *lower = layer;
             lower->index && !tile_same(lower[-1].map.exit, lower->map.start); lower--)
            design_freeze(&config, lower - 1);
    }
    return config;
}

/* An export has the tiles of a frozen layer already, but needs the scale of its heights. */
static struct config config_without_tiles(const struct world *world)
{
    bool in_doubt[MAX_LAYERS];
    struct config config = describe_layers(world, in_doubt);
    const struct setting *const scales[] = {SETTING(landscape.height), SETTING(landscape.floor)};
    LAYERS_EACH(world, layer) {
        struct scope scope = {PRIORITY_PANEL, .layer = layer->index};
        for (int i = 0; layer_is_frozen(layer) && i < COUNT_OF(scales); i++)
            config_set(&config,
                       (struct assignment){scales[i], scope,
                                           .value = settings_get(layer->settings, 0, scales[i])});
        if (layer->settings->frozen || layer->settings->paint) {
            config_set_size(&config, PRIORITY_PANEL, &world->grid);
            design_remove(&config, layer->index, SETTING(frozen));
            design_remove(&config, layer->index, SETTING(paint));
        }
    }
    return config;
}

struct config world_flat_config(const struct world *world, bool tiles)
{
    bool exact;
    SCOPED(config_free)
    struct config config = tiles ? world_config(world, &exact) : config_without_tiles(world);
    SCOPED_SHARE const struct resolved *resolved = resolve(&config, &(struct error){0});
    return flatten(resolved ? resolved : world->resolved);
}
