#include "world/flatten.h"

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
    SCOPED(config_free) struct config own = {0};
    for (scope.entry = 1; scope.entry <= setting_count_entries(list, value); scope.entry++)
        flatten_entry(from, layer, scope.entry, list, &own, scope);
    CONFIG_EACH(&own, given) {
        int owner = algorithm_of_setting(given->setting);
        if (owner < 0 || algorithm_is_possible(value.list.items[given->scope.entry - 1], owner))
            config_set(to, *given);
    }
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

/* Whether a setting of a higher rank has put the start or the exit elsewhere than a layout has. */
static bool overrules_stairs(const struct resolved *resolved, int layer)
{
    if (config_find(&resolved->config, layer, SETTING(layout))->scope.layer == ALL_LAYERS &&
        config_find(&resolved->config, layer, SETTING(legend))->scope.layer == ALL_LAYERS &&
        resolved->layer_count > 1)
        layer = ALL_LAYERS;
    const struct tile_map *map = &resolved->drawings[1 + layer].layout->map;
    struct placement start =
        layer > 0 ? landmarks_exit(resolved, layer - 1) : landmarks_start(resolved, layer);
    return (tile_exists(map->start) && !tile_same(map->start, start.tile)) ||
           (tile_exists(map->exit) && !tile_same(map->exit, landmarks_exit(resolved, layer).tile));
}

/* Returns a shared copy of a legend, in which the glyphs of the start and the exit mean floor. */
static const struct node *without_stairs(const struct node *legend)
{
    SCOPED(yaml_tree_free) struct yaml_tree usual = {0};
    yaml_tree_parse_value(&usual, "{'<': floor, '>': floor}", NO_LOCATION, &(struct error){0});
    struct node own = node_without_children(legend);
    NODE_EACH(legend, entry) {
        bool is_stairs =
            text_same_name(entry->text, "start") || text_same_name(entry->text, "exit");
        yaml_tree_add(&usual, &own, *entry)->text = is_stairs ? "floor" : entry->text;
    }
    return node_overlay(usual.root, &own);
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
        SCOPED_NODE const struct node *meanings =
            (overrules_stairs(resolved, layer) ? without_stairs : node_share)(legend.tree);
        config_set(values, (struct assignment){SETTING(legend), scope, .value.tree = meanings});
        return;
    }
    SCOPED_SHARE struct drawing *bare =
        drawing_of_map(&resolved->grid, tile_map_clone(&resolved->drawings[1 + layer].layout->map));
    bare->map.start = bare->map.exit = NO_TILE;
    struct error none = {0}; /* the things of a layout were all drawn with glyphs */
    SCOPED_MEMORY char *explanation = legend_explain(&bare->map, &bare->map.things, NULL, &none);
    config_set(values, (struct assignment){SETTING(layout), scope,
                                           .value.layout.built = drawing_seal(bare)});
    /* A legend for all layers that is written as it was given must not reach these rows. */
    bool hides = scope.layer != ALL_LAYERS && !resolved->drawings[0].layout &&
                 config_find(&resolved->config, ALL_LAYERS, SETTING(legend));
    bool explains = explanation && *explanation;
    if (explains || hides)
        config_parse(values, scope, SETTING(legend), explains ? explanation : "{}", NO_LOCATION,
                     &none);
}

/* Returns what must be written for one setting: nothing, its value, or a list with its entries. */
static struct config values_for(const struct resolved *resolved, int layer,
                                const struct setting *setting, struct scope scope)
{
    const struct config *config = &resolved->config;
    bool has_layout = resolved->drawings[1 + layer].layout != NULL;
    struct config values = {0};
    union value value = config_value(config, layer, setting);
    if (setting == SETTING(layout) && has_layout)
        add_layout(resolved, layer, &values, scope);
    if ((setting->type == VALUE_BLOCK && scope.layer == ALL_LAYERS) || setting == SETTING(layout) ||
        (setting == SETTING(legend) && has_layout) || setting_is_of_entry(setting) ||
        setting_is_in(setting, stage_settings) ||
        (setting->alternative && config_find(config, layer, setting->alternative)))
        return values;

    SCOPED_SHARE const struct paint *paint =
        setting == SETTING(paint) ? flat_paint(resolved, layer) : NULL;
    if (paint)
        value.block = paint;
    else if (setting == SETTING(grid.width))
        value.number = resolved->grid.width;
    else if (setting == SETTING(grid.height))
        value.number = resolved->grid.height;
    else if (setting == SETTING(start))
        value.placement = landmarks_start(resolved, layer);
    else if (setting == SETTING(exit))
        value.placement = landmarks_exit(resolved, layer);
    config_set(&values, (struct assignment){setting, scope, .value = value});
    if (setting->entry_key)
        flatten_entries(config, layer, setting, &values, scope);
    return values;
}

static struct rng hash_assignment(const struct assignment *given, struct rng hash)
{
    hash = rng_branch_text(rng_branch(hash, (uint64_t)given->scope.entry), given->setting->key);
    return value_hash(given->setting, given->value, hash);
}

static uint64_t hash_values(const struct config *values)
{
    struct rng hash = {0};
    CONFIG_EACH(values, given)
        hash = hash_assignment(given, hash);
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
    SCOPED(config_free) struct config values = values_for(resolved, layer, setting, scope);
    uint64_t hash = hash_values(&values);
    if (hash != inherited)
        config_adopt(flat, &values, PRIORITY_PRESET);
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
    SCOPED_MEMORY LIST_OF(uint64_t) shared = {0};
    LIST_RESERVE(shared, 0);
    SETTINGS_EACH(setting) {
        SCOPED(config_free) struct config unwritten = {0};
        struct config *to = is_worth_writing(resolved, base, setting) ? &flat : &unwritten;
        LIST_ADD(shared, add_values(to, resolved, base, setting,
                                    (struct scope){PRIORITY_PRESET, .layer = ALL_LAYERS}, 0));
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
    return flat;
}

/* Ranges of layers */

/* Returns the config of the group for those layers, which this adds if there is none. */
static struct config *group_for(layer_group_list *groups, struct interval layers)
{
    LIST_EACH(*groups, group)
        if (group->layers.low == layers.low && group->layers.high == layers.high)
            return &group->config;
    LIST_ADD(*groups, (struct layer_group){.layers = layers});
    return &LIST_LAST(*groups).config;
}

/* Whether an assignment gives the setting, or something within an entry of it. */
static bool is_part_of(const struct assignment *given, const struct setting *setting)
{
    return (given->scope.entry ? given->setting->list : given->setting) == setting;
}

/* Returns a hash of what a layer has of its own for a setting, or 0 if it has nothing. */
static uint64_t hash_own(const struct config *flat, int layer, const struct setting *setting)
{
    struct rng hash = {0};
    CONFIG_EACH_OF_LAYER(flat, layer, given) {
        if (given->scope.entry && !setting->entry_key)
            break;
        if (is_part_of(given, setting))
            hash = hash_assignment(given, hash);
    }
    return hash.state && setting->type == VALUE_BLOCK ? 1 + (uint64_t)layer : hash.state;
}

/* A number that goes with depth names its layers unless they are those of the key around it. */
static void add_to_group(const struct config *flat, const struct setting *setting,
                         struct interval layers, struct config *group)
{
    uint64_t implied = layers.low < layers.high ? layers_between(layers) : EVERY_LAYER;
    CONFIG_EACH_OF_LAYER(flat, layers.low, given) {
        struct assignment copy = *given;
        if (setting_goes_by_depth(copy.setting, copy.value)) {
            uint64_t own = copy.value.varying.layers ? copy.value.varying.layers : EVERY_LAYER;
            copy.value.varying.layers = own == implied ? 0 : own;
        }
        if (is_part_of(given, setting))
            config_set(group, copy);
    }
}

/* Gives each value in `within` its longest range, and the others inside that narrower ones. */
static void add_ranges(const struct config *flat, const struct setting *setting,
                       const uint64_t hashes[], struct interval within, layer_group_list *groups)
{
    for (int first = within.low, last; first <= within.high; first = last + 1) {
        last = first;
        for (int layer = first; layer <= within.high && hashes[layer]; layer++) {
            if (hashes[layer] != hashes[first])
                continue;
            add_ranges(flat, setting, hashes, (struct interval){last + 1, layer - 1}, groups);
            last = layer;
        }
        struct interval layers = {first, last};
        if (hashes[first])
            add_to_group(flat, setting, layers, group_for(groups, layers));
    }
}

static int compare_groups(const void *first, const void *second)
{
    const struct layer_group *a = first, *b = second;
    return a->layers.low != b->layers.low ? a->layers.low - b->layers.low
                                          : b->layers.high - a->layers.high;
}

layer_group_list flatten_into_ranges(const struct config *flat)
{
    layer_group_list groups = {0};
    int last = config_value(flat, ALL_LAYERS, SETTING(layers)).number - 1;
    SETTINGS_EACH(setting) {
        uint64_t hashes[MAX_LAYERS];
        for (int layer = 0; layer <= last; layer++)
            hashes[layer] = hash_own(flat, layer, setting);
        add_ranges(flat, setting, hashes, (struct interval){0, last}, &groups);
    }
    if (config_layer_start(flat, last) == config_layer_start(flat, last + 1))
        group_for(&groups, (struct interval){last, last});
    LIST_SORT(groups, compare_groups);
    return groups;
}

void layer_groups_free(layer_group_list *groups)
{
    LIST_EACH(*groups, group)
        config_free(&group->config);
    free(groups->items);
}

/* The fewest assignments that turn one config into another */

struct comparison {
    const struct config *wanted;
    struct config current; /* the base, with the changes so far */
    struct config changes;
    enum priority priority;
    int layer_count;
};

static void change(struct comparison *comparison, struct assignment assignment)
{
    config_set(&comparison->current, assignment);
    config_set(&comparison->changes, assignment);
}

/* In a world of one layer, a value goes to the top unless the layer's own would hide it there. */
static struct scope scope_for(const struct comparison *comparison, int layer,
                              const struct setting *setting)
{
    bool hidden = setting->type == VALUE_BLOCK; /* which is never given at the top */
    CONFIG_EACH(&comparison->current, given)
        hidden |= given->scope.layer != ALL_LAYERS &&
                  (setting_competes(given->setting, setting) ||
                   (given->scope.entry && given->setting->list == setting));
    return (struct scope){comparison->priority,
                          .layer = comparison->layer_count == 1 && !hidden ? ALL_LAYERS : layer};
}

static const struct assignment *own_value(const struct config *config, int layer, int entry,
                                          const struct setting *setting)
{
    const struct assignment *given = config_find_for_entry(config, layer, entry, setting);
    return given && given->scope.entry ? given : NULL;
}

/* Whether some entry of a list has a value of its own that it should not have. */
static bool has_unwanted_values(const struct comparison *comparison, int layer,
                                const struct setting *list)
{
    const int layers[] = {layer, ALL_LAYERS};
    for (int i = 0; i < COUNT_OF(layers); i++) {
        CONFIG_EACH_OF_LAYER(&comparison->current, layers[i], given) {
            int entry = given->scope.entry;
            if (entry && given->setting->list == list &&
                own_value(&comparison->current, layer, entry, given->setting) == given &&
                !own_value(comparison->wanted, layer, entry, given->setting))
                return true;
        }
    }
    return false;
}

/*
 * An entry's value goes inside its list if that has the same scope, unless it is given by number.
 * In a preset, a value given by number would reach the layers' own lists too, so a default list is
 * spelled out to hold it.
 */
static void compare_entries(struct comparison *comparison, int layer, const struct setting *list)
{
    struct scope scope = scope_for(comparison, layer, list);
    SCOPED(config_free) struct config values = {0};
    flatten_entries(comparison->wanted, layer, list, &values, scope);
    if (values.assignments.count && scope.priority == PRIORITY_PRESET &&
        !config_find(&comparison->current, layer, list))
        change(comparison, (struct assignment){list, scope, .value = list->default_value});
    const struct assignment *owner = config_find(&comparison->current, layer, list);
    bool has_list =
        owner && owner->scope.priority == scope.priority && owner->scope.layer == scope.layer;
    CONFIG_EACH(&values, wanted) {
        const struct assignment *current =
            own_value(&comparison->current, layer, wanted->scope.entry, wanted->setting);
        struct assignment assignment = *wanted;
        assignment.scope.in_list =
            has_list && (!current || current->scope.in_list || current->scope.layer != scope.layer);
        if (!current || !value_same(wanted->setting, current->value, wanted->value))
            change(comparison, assignment);
    }
}

static void compare_setting(struct comparison *comparison, int layer, const struct setting *setting)
{
    const struct config *wanted = comparison->wanted, *current = &comparison->current;
    const struct setting *alternative = setting->alternative;
    union value value = config_value(wanted, layer, setting);
    if (value_is_absent(setting, value) || (alternative && config_find(wanted, layer, alternative)))
        return;
    bool differs = (alternative && config_find(current, layer, alternative)) ||
                   !value_same(setting, value, config_value(current, layer, setting)) ||
                   (setting->entry_key && has_unwanted_values(comparison, layer, setting));
    if (differs)
        change(comparison,
               (struct assignment){setting, scope_for(comparison, layer, setting), .value = value});
    if (setting->entry_key)
        compare_entries(comparison, layer, setting);
}

/* Whether a change for all layers would reach any, and so is worth making. */
static bool is_shared(const struct comparison *comparison, const struct setting *setting)
{
    const struct assignment *shared = config_find(comparison->wanted, ALL_LAYERS, setting);
    for (int layer = 0; layer < comparison->layer_count; layer++)
        if (config_find(comparison->wanted, layer, setting) == shared)
            return true;
    return false;
}

struct config config_difference(const struct config *base, const struct config *wanted,
                                enum priority priority)
{
    struct comparison comparison = {wanted, config_clone(base), .priority = priority,
                                    .layer_count =
                                        config_value(wanted, ALL_LAYERS, SETTING(layers)).number};
    SETTINGS_EACH(setting)
        if (is_shared(&comparison, setting))
            compare_setting(&comparison, ALL_LAYERS, setting);
    for (int layer = 0; layer < comparison.layer_count; layer++)
        SETTINGS_EACH(setting)
            compare_setting(&comparison, layer, setting);
    config_free(&comparison.current);
    return comparison.changes;
}
