#include "world/world.h"

bool world_make(struct world *world, const struct config *config, struct error *error)
{
    struct resolved *resolved = resolve(config, error);
    if (!resolved)
        return false;
    int count = resolved->layer_count;
    struct layer *layers = alloc_array((size_t)count, sizeof *layers);
    for (int i = 0; i < count; i++) {
        layers[i] = layer_make(i, &resolved->grid, &resolved->layers[i]);
        layers[i].below = i + 1 < count ? &resolved->layers[i + 1] : NULL;
    }
    *world = (struct world){resolved, &resolved->config, resolved->catalogue, resolved->grid, count,
                            layers};
    return true;
}

struct world world_clone(const struct world *world)
{
    struct world clone = *world;
    clone.resolved = shared_keep(world->resolved);
    clone.layers = alloc_array((size_t)world->layer_count, sizeof *world->layers);
    for (int i = 0; i < world->layer_count; i++)
        clone.layers[i] = layer_clone(&world->layers[i]);
    return clone;
}

void world_free(struct world *world)
{
    for (int i = 0; i < world->layer_count; i++)
        layer_free(&world->layers[i]);
    free(world->layers);
    shared_release(world->resolved);
    *world = (struct world){0};
}

const char *world_seed(const struct world *world)
{
    return config_value(world->config, ALL_LAYERS, SETTING(seed)).text;
}

/* A map's share of a scenery, which may be NULL, counts toward its size. */
static size_t size_with_scenery(const struct world *world, const struct tile_map *map,
                                const struct scenery *scenery)
{
    return tile_map_size(map) +
           (scenery ? 2 * grid_slots(&world->grid) / (size_t)scenery->shared.users : 0);
}

size_t world_size(const struct world *world)
{
    size_t size = 0, shared = world->config->assignments.count * sizeof(struct assignment);
    LAYERS_EACH(world, layer) {
        const struct drawing *frozen = layer->settings->frozen;
        size += sizeof *layer + state_size(&layer->state) +
                size_with_scenery(world, &layer->map, layer->scenery);
        shared += sizeof *layer->settings;
        if (frozen)
            size += size_with_scenery(world, &frozen->map, frozen->scenery) /
                    (size_t)frozen->shared.users;
        if (layer->settings->layout) /* the config has it once more, as it was given */
            shared += tile_map_size(&layer->settings->layout->map) + grid_slots(&layer->grid);
    }
    return size + shared / (size_t)world->resolved->shared.users;
}

/*
 * If a layer's exit has moved, the layers below are dropped, to be made again when they are needed.
 * A loaded layer may not come out the same again, so with one of those they are checked one by one.
 */
static void follow_exit(struct world *world, int index)
{
    struct layer *next = &world->layers[index + 1], *end = world->layers + world->layer_count;
    for (const struct layer *layer = next; layer < end; layer++)
        if (layer->foreign)
            return;
    if (next < end && !tile_same(next->stairs.start, making_stairs(next, next - 1).start))
        for (; next < end; next++)
            layer_drop_state(next);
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
    for (int i = 0; i <= index || any_made_from(world, i); i++) {
        struct layer *layer = &world->layers[i];
        if ((!layer->state.floor.words &&
             !progress_report(build->progress, "layers", i, world->layer_count, error)) ||
            !making_complete(layer, world_above(world, i), build, error))
            return false;
        follow_exit(world, i);
    }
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

bool world_seek(struct world *world, int index, struct moment target,
                const struct build_context *build, struct error *error)
{
    struct layer *layer = &world->layers[index];
    if (!layer_check_not_frozen(layer, error) || !making_seek(layer, target, build, error))
        return false;
    /* The end is noted as "finished", so that the layer stays at its end if settings change. */
    bool at_end = layer_is_finished(layer) && layer->state.at.step == layer->state.length;
    layer->stepped_to = at_end ? MOMENT_FINISHED : layer->state.at;
    return world_need(world, index, build, error);
}

void world_hold_exits(struct world *world, int count)
{
    for (struct layer *layer = world->layers; layer < world->layers + count; layer++)
        if (!tile_exists(layer->held_exit) &&
            !edits_have(settings_strokes(layer->settings), MATERIAL_EXIT))
            layer->held_exit = layer->map.exit;
}

static bool same_part(const struct layer *old, const struct layer *new, enum layer_part part)
{
    return settings_hash(old->settings, part) == settings_hash(new->settings, part);
}

/* Asking for another algorithm, or another number of generations, is asking to see its end. */
static bool same_end(const struct settings *old, const struct settings *new)
{
    return value_same(algorithm_setting, (union value){.list = old->algorithm},
                      (union value){.list = new->algorithm}) &&
           stage_generations(settings_last_stage(old)) ==
               stage_generations(settings_last_stage(new));
}

/* Whether the layers below ask the same of the exit, in the ways that `stairs` does not show. */
static bool same_below(const struct layer *old, const struct layer *new)
{
    if (!tile_exists(old->settings->exit_below) && !tile_exists(new->settings->exit_below))
        return true;
    return tile_same(old->settings->exit_below, new->settings->exit_below) &&
           same_part(old + 1, new + 1, PART_ALGORITHMS) && same_part(old + 1, new + 1, PART_LEVEL);
}

/*
 * Keeps the result of each step whose settings, and those of the steps before it, are the same.
 * making_drop_outdated() later drops any that were made for other stairs.
 */
static void keep_results(const struct layer *old, struct layer *new)
{
    const struct settings *before = old->settings, *after = new->settings;
    if (same_part(old, new, PART_SCENERY))
        new->scenery = shared_keep(old->scenery);
    /* The stages of a frozen layer are in none of its hashes, and may have changed unseen. */
    bool same_algorithms = same_part(old, new, PART_ALGORITHMS);
    if (same_end(before, after) || (same_algorithms && !after->frozen))
        new->stepped_to = old->stepped_to;
    if (!same_algorithms)
        return;
    bool same_level = same_part(old, new, PART_LEVEL) && (old->foreign || same_below(old, new));
    new->stairs = old->stairs;
    new->roll = old->roll;
    bool paint_has_gone = before->paint_applies && !after->paint_applies;
    new->roll_is_chosen = same_level && !paint_has_gone && old->roll_is_chosen;
    new->held_exit = same_level && !paint_has_gone ? old->held_exit : NO_TILE;
    if (edits_hash(settings_edits(before)) != edits_hash(settings_edits(after)))
        return;
    new->state = state_clone(&old->state);

    /* Painting a biome gave the map a copy of the scenery's, which a change of scenery outdates. */
    bool outdated = edits_have(settings_strokes(before), MATERIAL_BIOME) && !new->scenery;
    if (same_level && !outdated && !paint_has_gone &&
        edits_hash(settings_strokes(before)) == edits_hash(settings_strokes(after)))
        layer_copy_map(new, old);
}

bool world_revise(struct world *world, const struct config *config, struct error *error)
{
    struct world revised;
    if (!world_make(&revised, config, error))
        return false;
    for (int i = 0; i < MIN(revised.layer_count, world->layer_count); i++)
        keep_results(&world->layers[i], &revised.layers[i]);
    /* The layers keep their addresses where they can, so that work by hand spoils no pointer. */
    if (revised.layer_count == world->layer_count) {
        for (int i = 0; i < world->layer_count; i++)
            SWAP(world->layers[i], revised.layers[i]);
        SWAP(world->layers, revised.layers);
    }
    world_free(world);
    *world = revised;
    return true;
}
