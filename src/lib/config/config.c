/* Keeping a config's assignments, and finding the one that wins. */
#include "config/config.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "config/value.h"

static struct assignment assignment_clone(struct assignment assignment)
{
    assignment.value = value_clone(assignment.setting, assignment.value);
    if (assignment.location.name)
        assignment.location.name = alloc_text(assignment.location.name);
    return assignment;
}

static void assignment_free(const struct assignment *assignment)
{
    value_free(assignment->setting, assignment->value);
    free((char *)assignment->location.name);
}

struct config config_clone(const struct config *config)
{
    struct config clone = {0};
    for (size_t i = 0; i < config->assignments.count; i++)
        LIST_ADD(clone.assignments, assignment_clone(config->assignments.items[i]));
    return clone;
}

void config_free(struct config *config)
{
    for (size_t i = 0; i < config->assignments.count; i++)
        assignment_free(&config->assignments.items[i]);
    free(config->assignments.items);
    *config = (struct config){0};
}

void config_unset(struct config *config, struct scope scope, const struct setting *setting)
{
    size_t kept = 0;
    for (size_t i = 0; i < config->assignments.count; i++) {
        struct assignment old = config->assignments.items[i];
        if (old.scope.priority == scope.priority && old.scope.layer == scope.layer &&
            setting_competes(setting, old.setting))
            assignment_free(&old);
        else
            config->assignments.items[kept++] = old;
    }
    config->assignments.count = kept;
}

void config_set(struct config *config, struct assignment assignment)
{
    /* Copied first, since it may borrow from the one that it replaces. */
    struct assignment copy = assignment_clone(assignment);
    config_unset(config, copy.scope, copy.setting);
    if (value_is_absent(copy.setting, copy.value))
        assignment_free(&copy);
    else
        LIST_ADD(config->assignments, copy);
}

bool config_parse(struct config *config, struct scope scope, const struct setting *setting,
                  const char *text, struct location location, struct error *error)
{
    if (setting->whole_world && scope.layer != ALL_LAYERS)
        return error_add(error, location, "%s is the same for all layers, so one cannot set it",
                         setting->key);
    union value value;
    if (!value_parse(setting, text, location, &value, error))
        return false;
    if (!value_is_absent(setting, value) || setting->type != VALUE_RULE)
        config_set(config, (struct assignment){setting, scope, value, location});
    value_free(setting, value);
    return true;
}

void config_adopt(struct config *config, const struct config *other, enum priority priority)
{
    for (size_t i = 0; i < other->assignments.count; i++)
        if (other->assignments.items[i].scope.priority == priority)
            config_set(config, other->assignments.items[i]);
}

void config_set_seed(struct config *config, enum priority priority, uint64_t seed)
{
    char text[sizeof "18446744073709551615"];
    snprintf(text, sizeof text, "%" PRIu64, seed);
    config_set(config,
               (struct assignment){SETTING(seed), {priority, ALL_LAYERS}, .value.text = text});
}

int config_rank(const struct assignment *assignment)
{
    return assignment
               ? 2 * (int)assignment->scope.priority + (assignment->scope.layer != ALL_LAYERS)
               : -1;
}

const struct assignment *config_find(const struct config *config, int layer,
                                     const struct setting *setting)
{
    const struct assignment *best = NULL;
    for (size_t i = 0; i < config->assignments.count; i++) {
        const struct assignment *candidate = &config->assignments.items[i];
        if (setting_competes(candidate->setting, setting) &&
            (candidate->scope.layer == layer || candidate->scope.layer == ALL_LAYERS) &&
            config_rank(candidate) > config_rank(best))
            best = candidate;
    }
    return best && best->setting == setting ? best : NULL;
}
