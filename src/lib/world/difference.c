/* Finds the fewest assignments that turn one config into another. */
#include "config/value.h"
#include "world/flatten.h"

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
