/* Between a world and its config: changing the one to follow the other, both ways. */
#include <string.h>

#include "config/value.h"
#include "world/world.h"

static bool differs(const struct layer *a, const struct layer *b, const struct setting *setting)
{
    return !value_same(setting, settings_get(&a->settings, setting),
                       settings_get(&b->settings, setting));
}

static bool differs_in(const struct layer *a, const struct layer *b, enum effect effect)
{
    return value_digest_all(&a->settings, effect) != value_digest_all(&b->settings, effect);
}

/* What was drawn on the way to an automaton's old end stays in view if the new end comes sooner. */
static int step_for(const struct layer *layer, const struct layer *old, struct stroke stroke)
{
    const struct setting *generations = algorithm_generations(stroke.algorithm);
    if (!generations || stroke.at.step > settings_get(&old->settings, generations).number)
        return stroke.at.step;
    return MIN(stroke.at.step, settings_get(&layer->settings, generations).number);
}

static void keep_strokes(struct layer *layer, const struct layer *old)
{
    for (size_t i = 0; i < old->marks.strokes.count; i++) {
        struct stroke stroke = old->marks.strokes.items[i];
        int step = stroke.at.step;
        if (!grid_is_interior(&layer->grid, stroke.tile))
            continue;
        stroke.at.step = step_for(layer, old, stroke);
        if (stroke.at.step < step)
            marks_add_stroke(&layer->marks, stroke);
        else
            LIST_ADD(layer->marks.strokes, stroke);
    }
}

static void keep_marks(struct layer *layer, const struct layer *old)
{
    keep_strokes(layer, old);
    if (grid_same(&layer->grid, &old->grid) && !differs(layer, old, SETTING(seed))) {
        if (!differs(layer, old, SETTING(exit)))
            layer->marks.goal = old->marks.goal;
        if (layer->index > 0 || !differs(layer, old, SETTING(start)))
            layer->marks.player = old->marks.player;
    }

    /* Asking for another algorithm, or another number of generations, is asking to see its end. */
    const struct setting *generations = algorithm_generations(layer_last_algorithm(layer));
    if (!differs(layer, old, SETTING(algorithm)) &&
        !(generations && differs(layer, old, generations)))
        layer->marks.at = old->marks.at;
}

/* Takes from `old` what is still right. */
static void keep_work(struct layer *layer, const struct layer *old)
{
    if (!differs_in(layer, old, EFFECT_SCENERY))
        layer->scenery = scenery_share(old->scenery);
    if (differs_in(layer, old, EFFECT_ALGORITHM))
        return;
    layer->stages = old->stages;
    layer->origin = old->origin;
    layer->state = state_clone(&old->state);
    if (!differs_in(layer, old, EFFECT_CAVE)) {
        layer->cave = cave_clone(&old->cave);
        layer->hand_edited = old->hand_edited;
    }
}

bool world_revise(struct world *world, const struct config *config, struct error *error)
{
    struct world revised;
    if (!world_make(&revised, config, error))
        return false;
    for (int i = 0; i < MIN(revised.layer_count, world->layer_count); i++) {
        keep_marks(&revised.layers[i], &world->layers[i]);
        keep_work(&revised.layers[i], &world->layers[i]);
    }
    world_free(world);
    *world = revised;
    return true;
}

/* The setting that can say which moment a layer is at, or NULL. */
static const struct setting *setting_for_moment(const struct layer *layer)
{
    int last = layer->stages.count - 1, algorithm = layer->stages.items[last];
    bool shared = memchr(layer->stages.items, algorithm, (size_t)last) != NULL;
    return layer->marks.at.stage == last && !shared ? algorithm_generations(algorithm) : NULL;
}

struct config world_config(const struct world *world, bool *exact)
{
    struct config config = config_clone(&world->config);
    *exact = true;
    for (const struct layer *layer = world->layers; layer < world->layers + world->layer_count;
         layer++) {
        const struct marks *marks = &layer->marks;
        bool marked = marks->strokes.count || tile_exists(marks->goal);
        if (layer_is_made(layer) ? layer->hand_edited : marked)
            *exact = false;
        if (moment_same(marks->at, MOMENT_FINISHED))
            continue;
        const struct setting *setting = setting_for_moment(layer);
        if (!setting) {
            *exact = false;
            continue;
        }
        struct scope scope = {PRIORITY_PANEL, layer->index};
        config_unset(&config, scope, setting);
        scope.layer = world->layer_count > 1 ? layer->index : ALL_LAYERS;
        config_set(&config, (struct assignment){setting, scope, .value.number = marks->at.step});
    }
    return config;
}
