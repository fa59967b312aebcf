#include "world/flatten.h"

#include <stdlib.h>

#include "config/value.h"
#include "world/landmarks.h"

void flatten_entry(const struct config *from, int layer, int entry, const struct setting *list,
                   struct config *to, struct scope scope)
{
    scope.in_list = true;
    SETTINGS_EACH(setting) {
        const struct assignment *given =
            setting->list == list ? config_find_for_entry(from, layer, entry, setting) : NULL;
        if (given && given->scope.entry)
            config_set(to, (struct assignment){setting, scope, given->value, given->location});
    }
}

void flatten_entries(const struct config *from, int layer, const struct setting *list,
                     struct config *to, struct scope scope)
{
    union value value = config_value(from, layer, list);
    struct config own = {0};
    for (scope.entry = 1; scope.entry <= setting_count_entries(list, value); scope.entry++)
        flatten_entry(from, layer, scope.entry, list, &own, scope);
    CONFIG_EACH(&own, given) {
        int owner = algorithm_of_setting(given->setting);
        if (owner < 0 || algorithm_is_possible(value.list.items[given->scope.entry - 1], owner))
            config_set(to, *given);
    }
    config_free(&own);
}

static bool leaves_tiles_to_chance(const struct resolved *resolved, int layer)
{
    const struct node *legend = config_value(&resolved->config, layer, SETTING(legend)).tree;
    return legend && node_depth(legend) > 1;
}

/* Returns a layer's paint, or NULL, as it lies on the layout that add_layout() writes. */
static const struct paint *flat_paint(const struct resolved *resolved, int layer)
{
    const struct paint *paint = resolved->drawings[1 + layer].paint;
    if (!paint || leaves_tiles_to_chance(resolved, layer))
        return shared_keep(paint);
    struct cave cave = paint->cave;
    cave.offset = (struct tile){0, 0};
    return paint_make(paint->catalogue, cave, edits_share(paint->edits),
                      edits_share(paint->strokes));
}

/*
 * A layout is written at the grid's size, and its start and exit are written as settings. One that
 * leaves tiles to chance is written as it was given, so that it still does.
 */
static void add_layout(const struct resolved *resolved, int layer, struct config *values,
                       struct scope scope)
{
    union value legend = config_value(&resolved->config, layer, SETTING(legend));
    if (leaves_tiles_to_chance(resolved, layer)) {
        union value given = config_value(&resolved->config, layer, SETTING(layout));
        config_set(values, (struct assignment){SETTING(layout), scope, .value = given});
        config_set(values, (struct assignment){SETTING(legend), scope, .value = legend});
        return;
    }
    struct drawing *bare =
        drawing_of_map(&resolved->grid, tile_map_clone(&resolved->drawings[1 + layer].layout->map));
    bare->map.start = bare->map.exit = NO_TILE;
    struct error none = {0}; /* the things of a layout were all drawn with glyphs */
    char *explanation = legend_explain(&bare->map, &bare->map.things, NULL, &none);
    config_set(values, (struct assignment){SETTING(layout), scope,
                                           .value.layout.built = drawing_seal(bare)});
    if (explanation && *explanation)
        config_parse(values, scope, SETTING(legend), explanation, NO_LOCATION, &none);
    free(explanation);
    shared_release(bare);
}

/* Returns what must be written for one setting: nothing, its value, or a list with its entries. */
static struct config values_for(const struct resolved *resolved, int layer,
                                const struct setting *setting, struct scope scope)
{
    const struct config *config = &resolved->config;
    struct landmark_sources sources = {config, &resolved->grid, resolved->drawings + 1,
                                       resolved->layer_count};
    struct config values = {0};
    union value value = config_value(config, layer, setting);
    if (setting == SETTING(layout) && sources.drawings[layer].layout)
        add_layout(resolved, layer, &values, scope);
    if ((setting->type == VALUE_BLOCK && scope.layer == ALL_LAYERS) || setting == SETTING(layout) ||
        setting == SETTING(legend) || setting_is_of_entry(setting) ||
        setting_is_in(setting, stage_settings) ||
        (setting->alternative && config_find(config, layer, setting->alternative)))
        return values;

    const struct paint *paint = setting == SETTING(paint) ? flat_paint(resolved, layer) : NULL;
    if (paint)
        value.block = paint;
    else if (setting == SETTING(grid.width))
        value.number = resolved->grid.width;
    else if (setting == SETTING(grid.height))
        value.number = resolved->grid.height;
    else if (setting == SETTING(start))
        value.placement = landmarks_start(&sources, layer);
    else if (setting == SETTING(exit))
        value.placement = landmarks_exit(&sources, layer);
    config_set(&values, (struct assignment){setting, scope, .value = value});
    shared_release(paint);
    if (setting->entry_key)
        flatten_entries(config, layer, setting, &values, scope);
    return values;
}

static uint64_t hash_values(const struct config *values)
{
    struct rng hash = {0};
    CONFIG_EACH(values, given) {
        hash = rng_branch_text(rng_branch(hash, (uint64_t)given->scope.entry), given->setting->key);
        hash = value_hash(given->setting, given->value, hash);
    }
    return hash.state;
}

static bool is_worth_writing(const struct resolved *resolved, int layer,
                             const struct setting *setting)
{
    int owner = algorithm_of_setting(setting);
    bool used = owner < 0 || config_find(&resolved->config, layer, setting);
    for (int i = 0; i < resolved->layer_count; i++)
        for (int stage = 0; stage < resolved->layers[i].stage_count; stage++)
            used = used || algorithm_is_possible(resolved->layers[i].algorithm.items[stage], owner);
    return used;
}

/* Adds a layer's values for a setting unless their hash is `inherited`, and returns that hash. */
static uint64_t add_values(struct config *flat, const struct resolved *resolved, int layer,
                           const struct setting *setting, struct scope scope, uint64_t inherited)
{
    struct config values = values_for(resolved, layer, setting, scope);
    uint64_t hash = hash_values(&values);
    if (hash != inherited)
        config_adopt(flat, &values, PRIORITY_PRESET);
    config_free(&values);
    return hash;
}

/* Whether a layer may have other entries in a list than the world as a whole has. */
static bool touches_list(const struct config *config, int layer, const struct setting *list)
{
    CONFIG_EACH_OF_LAYER(config, layer, given)
        if (given->setting == list || given->setting->list == list)
            return true;
    return false;
}

struct config flatten(const struct resolved *resolved)
{
    struct config flat = {0};
    bool single = resolved->layer_count == 1;
    int base = single ? 0 : ALL_LAYERS;
    LIST_OF(uint64_t) shared = {0};
    LIST_RESERVE(shared, 0);
    SETTINGS_EACH(setting) {
        struct config unwritten = {0};
        struct config *to = is_worth_writing(resolved, base, setting) ? &flat : &unwritten;
        LIST_ADD(shared, add_values(to, resolved, base, setting,
                                    (struct scope){PRIORITY_PRESET, .layer = ALL_LAYERS}, 0));
        config_free(&unwritten);
    }
    for (int layer = 0; !single && layer < resolved->layer_count; layer++) {
        size_t index = 0;
        SETTINGS_EACH(setting) {
            if (setting->type != VALUE_ENTRIES || touches_list(&resolved->config, layer, setting))
                add_values(&flat, resolved, layer, setting,
                           (struct scope){PRIORITY_PRESET, .layer = layer}, shared.items[index]);
            index++;
        }
    }
    SETTINGS_EACH(setting)
        if (single && setting->type == VALUE_BLOCK)
            add_values(&flat, resolved, 0, setting, (struct scope){PRIORITY_PRESET, .layer = 0}, 0);
    free(shared.items);
    return flat;
}
