#include "world/revise.h"

#include "config/value.h"
#include "world/flatten.h"
#include "world/frozen.h"

/* One layer before and after a change of config. */
struct change {
    const struct layer *old;
    struct layer *new;
};

static bool setting_differs(struct change change, const struct setting *setting)
{
    return !value_same(setting, settings_get(change.old->settings, 0, setting),
                       settings_get(change.new->settings, 0, setting));
}

static bool part_differs(struct change change, enum layer_part part)
{
    return settings_hash(change.old->settings, part) != settings_hash(change.new->settings, part);
}

/* Keeps what was drawn on an automaton in view when its number of generations changes. */
static bool follow_generations(const void *context, struct edit_time *time)
{
    const struct change *change = context;
    const struct settings *old = change->old->settings, *new = change->new->settings;
    int index = time->at.stage;
    if (index >= MIN(old->stage_count, new->stage_count) ||
        old->stages[index].number != new->stages[index].number)
        return true;
    int old_end = stage_generations(&old->stages[index]),
        new_end = stage_generations(&new->stages[index]);
    int number = old->stages[index].number;
    if (old_end == new_end)
        return true;
    if (moment_same(change->old->changes.stepped_to, (struct moment){index, new_end})) {
        /* The setting has caught up with stepping, so the map must stay as it is. */
        if (time->algorithm == ANY_ALGORITHM)
            *time = (struct edit_time){{index, old_end}, number};
    } else if (time->algorithm == number && time->at.step > new_end && time->at.step <= old_end) {
        *time = (struct edit_time){{index, STEP_END}, ANY_ALGORITHM};
    }
    return true;
}

static bool move_to_last_stage(const void *context, struct edit_time *time)
{
    const struct change *change = context;
    if (time->algorithm == ANY_ALGORITHM &&
        time->at.stage >= change->old->settings->stage_count - 1)
        time->at.stage = change->new->settings->stage_count - 1;
    return true;
}

/*
 * Keeps what was drawn on the finished map on top when a file or an option gives more stages. The
 * editor moves the edits itself when it changes a list, since it knows where each stage has gone.
 */
static void follow_longer_list(struct change change, const struct config *config)
{
    const struct assignment *list = config_find(config, change.new->index, algorithm_setting);
    if (change.new->settings->stage_count <= change.old->settings->stage_count ||
        list->scope.priority == PRIORITY_PANEL)
        return;
    struct edit *edits = change.new->changes.edits;
    change.new->changes.edits = edits_move(edits, move_to_last_stage, &change);
    edits_release(edits);
}

/*
 * Returns the roll that a layer must keep, or NO_ROLL. Rolling again would replace a cave that
 * someone is drawing on, stepping or adding a stage to.
 */
static int roll_to_keep(struct change change)
{
    const struct layer *old = change.old;
    bool in_use = old->changes.edits || old->changes.paint ||
                  !moment_same(old->changes.stepped_to, MOMENT_FINISHED) ||
                  change.new->settings->stage_count > old->settings->stage_count;
    if (!in_use || !*old->settings->require || setting_differs(change, SETTING(require)))
        return NO_ROLL;
    bool rolled = !old->settings->frozen && (layer_is_made(old) || old->roll > 0);
    return rolled ? old->roll : old->changes.fixed_roll;
}

/* A vault at the exit, or at the start below it, may not fit where the exit has been. */
static bool exit_must_move(struct change change)
{
    const struct settings *old = change.old->settings, *new = change.new->settings;
    return setting_differs(change, SETTING(exit)) ||
           start_room_hash(&old->room_below, (struct rng){0}).state !=
               start_room_hash(&new->room_below, (struct rng){0}).state ||
           settings_hash_pass(old, PASS_vaults) != settings_hash_pass(new, PASS_vaults) ||
           (change.old->map.vaults.count && settings_join(old)->width != settings_join(new)->width);
}

/* Giving `start` or `exit` a new value takes back any painting of that landmark. */
static void drop_landmark(struct change change, const struct setting *setting,
                          enum material_type type)
{
    struct edit *paint = change.new->changes.paint;
    if (!setting_differs(change, setting) || change.new->settings->frozen)
        return;
    change.new->changes.paint = edits_without(paint, type);
    edits_release(paint);
}

/* A new snapshot includes the paint, which waits in `frozen_paint` until the layer is thawed. */
static void keep_paint(struct change change)
{
    const struct layer_changes *old = &change.old->changes;
    struct layer_changes *new = &change.new->changes;
    if (!setting_differs(change, SETTING(frozen))) {
        new->paint = edits_share(old->paint);
        new->frozen_paint = edits_share(old->frozen_paint);
        drop_landmark(change, SETTING(start), MATERIAL_START);
        drop_landmark(change, SETTING(exit), MATERIAL_EXIT);
        return;
    }
    struct edit *all = edits_add_all(edits_share(old->frozen_paint), old->paint);
    *(change.new->settings->frozen ? &new->frozen_paint : &new->paint) = all;
}

static void keep_changes(struct change change)
{
    const struct layer_changes *old = &change.old->changes;
    struct layer_changes *new = &change.new->changes;
    new->edits = edits_move(old->edits, follow_generations, &change);
    keep_paint(change);
    if (grid_same(&change.old->grid, &change.new->grid) &&
        !setting_differs(change, SETTING(seed))) {
        new->keys = old->keys;
        new->taken = old->taken;
        LIST_UNSHARE(new->taken);
        new->seen = plane_clone(&old->seen);
        new->fixed_roll = roll_to_keep(change);
        if (!exit_must_move(change))
            new->fixed_exit = old->fixed_exit;
        if (change.new->index > 0 || !setting_differs(change, SETTING(start)))
            new->anchor = old->anchor;
    }
    /* Asking for another algorithm, or another number of generations, is asking to see its end. */
    if (!setting_differs(change, algorithm_setting) &&
        stage_generations(settings_last_stage(change.old->settings)) ==
            stage_generations(settings_last_stage(change.new->settings)))
        new->stepped_to = old->stepped_to;
}

/* Copies the parts of the old layer that the change does not affect. */
static void keep_parts(struct change change)
{
    const struct layer *old = change.old;
    struct layer *new = change.new;
    if (!part_differs(change, PART_SCENERY))
        new->scenery = shared_keep(old->scenery);
    if (part_differs(change, PART_ALGORITHMS))
        return;
    new->changes.stepped_to = old->changes.stepped_to;
    new->changes.fixed_roll = old->changes.fixed_roll;
    new->roll = old->roll;
    new->origin = old->origin;
    new->state = state_clone(&old->state);
    /* Painting a biome gave the map a copy of the scenery's, which a change of scenery outdates. */
    bool outdated = edits_have(old->changes.paint, MATERIAL_BIOME) && !new->scenery;
    if (!part_differs(change, PART_LEVEL) && !outdated) {
        new->map = tile_map_clone(&old->map);
        new->islands = old->islands;
        new->notes = notes_clone(&old->notes);
        new->hand_edited = old->hand_edited;
    }
}

/* A larger grid moves a snapshot to its middle, so the paint on one has to become part of it. */
static bool make_revised(struct world *revised, const struct world *world,
                         const struct config *config, struct error *error)
{
    if (!world_make(revised, config, error))
        return false;
    if (grid_same(&revised->grid, &world->grid))
        return true;
    struct config painted = config_clone(revised->config);
    for (int i = 0; i < MIN(revised->layer_count, world->layer_count); i++)
        if (!setting_differs((struct change){&world->layers[i], &revised->layers[i]},
                             SETTING(frozen)))
            frozen_keep_paint(&painted, &world->layers[i]);
    world_free(revised);
    bool ok = world_make(revised, &painted, error);
    config_free(&painted);
    return ok;
}

bool world_revise(struct world *world, const struct config *config, struct error *error)
{
    struct world revised;
    if (!make_revised(&revised, world, config, error))
        return false;
    for (int i = 0; i < MIN(revised.layer_count, world->layer_count); i++) {
        struct change change = {&world->layers[i], &revised.layers[i]};
        keep_changes(change);
        follow_longer_list(change, revised.config);
        keep_parts(change);
    }
    world_free(world);
    *world = revised;
    return true;
}

/*
 * Adds the generation that a layer was stepped to. Returns false if no setting can say where it is.
 */
static bool add_generation(const struct world *world, const struct layer *layer,
                           struct config *config)
{
    struct moment at = layer->changes.stepped_to;
    const struct setting *generations =
        settings_last_stage(layer->settings)->algorithm->generations;
    /* Under `require`, another number of generations could choose another roll. */
    if (at.stage != layer->settings->stage_count - 1 || !generations || *layer->settings->require)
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

struct config world_config(const struct world *world, bool *exact)
{
    struct config config = config_clone(world->config);
    *exact = true;
    for (const struct layer *layer = world->layers; layer < world->layers + world->layer_count;
         layer++) {
        const struct layer_changes *changes = &layer->changes;
        frozen_keep_paint(&config, layer);
        if (layer_is_frozen(layer))
            continue;
        if (layer_is_made(layer)
                ? layer->hand_edited
                : changes->edits || changes->paint || tile_exists(changes->fixed_exit) ||
                      changes->fixed_roll != NO_ROLL)
            *exact = false;
        if (!moment_same(changes->stepped_to, MOMENT_FINISHED) &&
            !add_generation(world, layer, &config))
            *exact = false;
    }
    return config;
}

struct config world_flat_config(const struct world *world)
{
    bool exact;
    struct error none = {0}; /* a number of generations cannot conflict with anything */
    struct config stepped = world_config(world, &exact);
    struct resolved *resolved = resolve(&stepped, &none);
    struct config flat = flatten(resolved);
    resolved_release(resolved);
    config_free(&stepped);
    return flat;
}
