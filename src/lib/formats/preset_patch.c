/*
 * Layers that have moved are moved in the text first. Then the preset's config is changed until it
 * gives the wanted settings, and the differences are listed. Last, preset_edit.c writes each
 * difference that the user has not left out.
 */
#include "formats/preset_patch.h"

#include "formats/preset_inside.h"
#include "world/flatten.h"

static bool preset_open(struct preset_text *preset, const char *text,
                        const struct preset_patch *patch, struct error *error)
{
    *preset = (struct preset_text){.text = text};
    return text && yaml_tree_parse(&preset->tree, text, strlen(text), patch->name, error) &&
           preset_read_with(preset->tree.root, patch->files, &preset->config, error);
}

static void preset_close(struct preset_text *preset)
{
    yaml_tree_free(&preset->tree);
    config_free(&preset->config);
}

static bool refuse(const struct preset_patch *patch, struct error *error)
{
    return error_add(error, LOCATION_NAMED(patch->name),
                     "these changes cannot be written into it; save them under another name");
}

/* Finding the changes */

/* Whether a layer's own key says something that the wanted config has nowhere for that layer. */
static bool is_disowned(const struct node *root, const struct assignment *given,
                        const struct config *wanted)
{
    int layer = given->scope.layer;
    if (layer == ALL_LAYERS || count_layers(wanted) == 1)
        return false;
    CONFIG_EACH_OF_LAYER(wanted, layer, own)
        if (setting_competes(own->setting, given->setting))
            return false;
    return preset_has_key(root, given);
}

/* Whether the assignment has to be removed, because adding another could not override it. */
static bool is_in_the_way(const struct assignment *given, const struct config *wanted)
{
    struct scope scope = given->scope;
    if (scope.layer >= count_layers(wanted))
        return true;
    if (!scope.entry) {
        const struct setting *setting = given->setting;
        int layer = count_layers(wanted) == 1 ? 0 : scope.layer;
        return value_is_absent(setting, config_value(wanted, layer, setting)) &&
               !config_find(wanted, layer, setting);
    }
    if (scope.in_list)
        return false;

    /* A key such as stages.2.fill would go on to address whatever entry has that number now. */
    for (int layer = 0; layer < count_layers(wanted); layer++) {
        const struct assignment *kept =
            config_find_for_entry(wanted, layer, scope.entry, given->setting);
        if ((scope.layer == ALL_LAYERS || scope.layer == layer) &&
            (!kept || !kept->scope.entry || kept->scope.in_list))
            return true;
    }
    return false;
}

/* Returns the preset's config with the fewest changes that make it give the wanted settings. */
static struct config revised_config(const struct node *root, const struct config *preset,
                                    const struct config *wanted)
{
    struct config revised = config_clone(preset);
    CONFIG_EACH(preset, given)
        if (is_in_the_way(given, wanted) ||
            (!given->scope.entry && is_disowned(root, given, wanted)))
            config_unset(&revised, given->scope, given->setting);
    SCOPED(config_free)
    struct config changes = config_difference(&revised, wanted, PRIORITY_PRESET);
    config_adopt(&revised, &changes, PRIORITY_PRESET);
    return revised;
}

static bool same_values(const struct assignment *a, const struct assignment *b)
{
    return a && b && value_same(a->setting, a->value, b->value);
}

/* Returns, on one line, what a config has in the place of an assignment, or NULL. */
static char *spell_value(const struct config *config, const struct assignment *given)
{
    if (!(given = preset_counterpart(config, given)))
        return NULL;
    SCOPED(node_maker_free) struct node_maker maker = {.config = config};
    struct node node = preset_value_node(&maker, given);
    struct sink text = {0};
    int lines = 0;
    for (const char *end = node.text; (end = strchr(end, '\n')); end++)
        lines++;
    if (node_fits_block(&node))
        sink_format(&text, "%d lines", lines);
    else
        node_write(&node, NODE_IN_BLOCK, &text);
    return sink_take_text(&text);
}

/* Two configs whose differences are being listed. */
struct comparison {
    struct preset_patch *patch;
    const struct world *world;
    const struct config *old, *new;
    enum change_cause cause;
};

/* Returns the change to an assignment's key, which this adds if there is none yet. */
static struct preset_change *change_for(struct comparison comparison,
                                        const struct assignment *given)
{
    struct preset_patch *patch = comparison.patch;
    struct preset_change change = {.cause = comparison.cause};
    text_append(change.key, sizeof change.key, "%s", config_key(given).text);
    if (given->setting == SETTING(seed) && strcmp(given->value.text, patch->seed) == 0)
        change.cause = CAUSE_SEED;
    else if (change.cause == CAUSE_STEPPING && given->setting->type == VALUE_BLOCK &&
             moment_same(comparison.world->layers[given->scope.layer].stepped_to, MOMENT_FINISHED))
        change.cause = CAUSE_DESIGN; /* It keeps paint as shown, and no stepping called for it. */
    LIST_EACH(patch->changes, listed)
        if (strcmp(listed->key, change.key) == 0 && listed->cause == change.cause)
            return listed;

    change.before = spell_value(comparison.old, given);
    change.after = spell_value(comparison.new, given);
    change.needs_layers =
        given->scope.layer >= (patch->arranged ? 0 : count_layers(comparison.old)) ||
        (patch->arranged &&
         (given->setting->type == VALUE_LAYERS ||
          (setting_goes_by_depth(given->setting, given->value) && given->value.varying.layers)));
    LIST_ADD(patch->changes, change);
    return &LIST_LAST(patch->changes);
}

/*
 * Returns the assignment under whose key a difference is listed, or NULL if `given` is no
 * difference. What lies in a list or a layer that comes or goes is part of that change, and so is a
 * value that its alternative replaces.
 */
static const struct assignment *listed_under(struct comparison comparison,
                                             const struct assignment *given)
{
    const struct config *old = comparison.old, *new = comparison.new;
    const struct setting *setting = given->setting;
    struct scope scope = given->scope;
    const struct assignment *layers = config_find(new, ALL_LAYERS, SETTING(layers));
    if (scope.layer >= count_layers(new) && layers)
        return layers;
    if (scope.in_list) {
        const struct assignment list = {setting->list, .scope.layer = scope.layer};
        const struct assignment *before = preset_counterpart(old, &list);
        const struct assignment *after = preset_counterpart(new, &list);
        if (!same_values(before, after))
            return after ? after : before;
    }
    const struct assignment *after = preset_counterpart(new, given);
    if (same_values(preset_counterpart(old, given), after))
        return NULL;
    CONFIG_EACH_OF_ENTRY(new, scope.layer, scope.entry, other)
        if (!after && setting_competes(other->setting, setting))
            after = other;
    return after ? after : given;
}

/*
 * Takes the preset's config on to the wanted settings, and lists what that changes. An option can
 * overrule a layout's size, start or exit, but a key in the same file cannot. The second try
 * therefore takes the flattened settings, whose layouts have been redrawn to agree.
 */
static bool plan_toward(struct preset_patch *patch, struct preset_text *preset,
                        const struct world *world, const struct config *settings,
                        enum change_cause cause, struct error *error)
{
    SCOPED_SHARE struct resolved *wanted = resolve(settings, error);
    if (!wanted)
        return false;
    SCOPED(config_free) struct config old = preset->config;
    preset->config = revised_config(preset->tree.root, &old, &wanted->config);
    if (!resolved_matches(wanted, &preset->config)) {
        SCOPED(config_free) struct config flat = flatten(wanted);
        config_free(&preset->config);
        preset->config = revised_config(preset->tree.root, &old, &flat);
        if (!resolved_matches(wanted, &preset->config))
            return refuse(patch, error);
    }
    struct comparison comparison = {patch, world, &old, &preset->config, cause};
    const struct assignment *key;
    CONFIG_EACH(&preset->config, given)
        if ((key = listed_under(comparison, given)))
            config_set(&change_for(comparison, key)->added, *given);
    CONFIG_EACH(&old, given)
        if ((key = listed_under(comparison, given)))
            config_set(&change_for(comparison, key)->removed, *given);
    return true;
}

/*
 * Moves the layers in the text, if any has moved, and reads that text instead. The move is the
 * first change, as in "1, 3, 2, new", and a new count joins it.
 */
static bool plan_order(struct preset_patch *patch, struct preset_text *preset, int count,
                       const struct layer_order *order, struct error *error)
{
    int old_count = count_layers(&preset->config), from[MAX_LAYERS];
    bool cut_short = layer_mapping(preset->tree.root) && count < old_count; /* Keys count them. */
    bool moved = cut_short || (order->count && count != old_count);
    char numbers[MAX_LAYERS * sizeof ", new"] = "";
    for (int layer = 0; layer < count; layer++) {
        from[layer] = layer_order_origin(order, layer);
        moved |= from[layer] != layer;
        text_append(numbers, sizeof numbers, from[layer] == NEW_LAYER ? ", new" : ", %d",
                    from[layer] + 1);
    }
    if (!moved)
        return true;
    LIST_ADD(patch->changes,
             (struct preset_change){
                 "layers", .after = alloc_format("%d, in the order%s", count, numbers + 1)});
    patch->arranged = preset_arrange(preset, from, count);
    preset_close(preset);
    return preset_open(preset, patch->arranged, patch, &(struct error){0}) || refuse(patch, error);
}

bool preset_patch_plan(struct preset_patch *patch, const char *text, const char *name,
                       const struct preset_files *files, const struct world *world,
                       const struct layer_order *order, struct error *error)
{
    *patch = (struct preset_patch){.name = alloc_text(name),
                                   .text = alloc_text(text),
                                   .files = files,
                                   .seed = alloc_text(world_seed(world))};
    SCOPED(preset_close) struct preset_text preset = {0};
    SCOPED(config_free) struct config stepped = world_config(world, &(bool){false});
    return preset_open(&preset, text, patch, error) &&
           plan_order(patch, &preset, world->layer_count, order, error) &&
           plan_toward(patch, &preset, world, world->config, CAUSE_DESIGN, error) &&
           plan_toward(patch, &preset, world, &stepped, CAUSE_STEPPING, error);
}

void preset_patch_free(struct preset_patch *patch)
{
    LIST_EACH(patch->changes, change) {
        free(change->before);
        free(change->after);
        config_free(&change->removed);
        config_free(&change->added);
    }
    free(patch->changes.items);
    free(patch->name);
    free(patch->text);
    free(patch->arranged);
    free(patch->seed);
    *patch = (struct preset_patch){0};
}

/* Writing the changes */

static bool leaves_layers_out(const struct preset_patch *patch)
{
    LIST_EACH(patch->changes, change)
        if (strcmp(change->key, "layers") == 0)
            return change->left_out;
    return false;
}

bool preset_patch_writes(const struct preset_patch *patch, const struct preset_change *change)
{
    return !change->left_out && !(change->needs_layers && leaves_layers_out(patch));
}

bool preset_patch_arranges(const struct preset_patch *patch)
{
    return patch->arranged && !leaves_layers_out(patch);
}

/* Returns the preset's config with the changes that are not left out. */
static struct config chosen_config(const struct preset_patch *patch, const struct config *preset)
{
    struct config config = config_clone(preset);
    LIST_EACH(patch->changes, change)
        if (preset_patch_writes(patch, change))
            CONFIG_EACH(&change->removed, given)
                config_unset(&config, given->scope, given->setting);
    LIST_EACH(patch->changes, change)
        if (preset_patch_writes(patch, change))
            config_adopt(&config, &change->added, PRIORITY_PRESET);
    return config;
}

/* Both configs get the world's seed for when they have none, so that they can be compared. */
static bool check_text(const struct preset_patch *patch, const char *text, struct config *chosen,
                       struct error *error)
{
    const struct assignment seed = {
        SETTING(seed), {PRIORITY_DEFAULT, .layer = ALL_LAYERS}, .value.text = patch->seed};
    SCOPED(preset_close) struct preset_text result = {0};
    bool read = preset_open(&result, text, patch, &(struct error){0});
    config_set(chosen, seed);
    config_set(&result.config, seed);
    SCOPED_SHARE struct resolved *wanted = resolve(chosen, error);
    return wanted && ((read && resolved_matches(wanted, &result.config)) || refuse(patch, error));
}

char *preset_patch_write(const struct preset_patch *patch, struct error *error)
{
    SCOPED(preset_close) struct preset_text preset = {0};
    SCOPED(config_free) struct config included = {0};
    if (!preset_open(&preset, preset_patch_arranges(patch) ? patch->arranged : patch->text, patch,
                     error) ||
        !preset_read_included(preset.tree.root, patch->files, &included, error))
        return NULL;
    SCOPED(config_free) struct config chosen = chosen_config(patch, &preset.config);
    char *text = preset_edit(&preset, &included, &chosen);
    if (check_text(patch, text, &chosen, error))
        return text;
    free(text);
    return NULL;
}
