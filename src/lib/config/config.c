#include "config/config.h"

#include <limits.h>

/* A config keeps text like this, since a layout may be megabytes long and configs are cloned. */
struct kept_text {
    struct shared shared;
    char text[];
};

/* Returns where an assignment's value points to its text, or NULL if it has none. */
static const char **text_of(struct assignment *assignment)
{
    const char **text = setting_holds_text(assignment->setting)     ? &assignment->value.text
                        : assignment->setting->type == VALUE_LAYOUT ? &assignment->value.layout.text
                                                                    : NULL;
    return text && *text ? text : NULL;
}

/* Returns the text of an assignment that is in a config, or NULL if it has none. */
static const struct kept_text *kept_text_of(struct assignment assignment)
{
    const char **text = text_of(&assignment);
    return text ? (const void *)(*text - offsetof(struct kept_text, text)) : NULL;
}

static const char *keep_text(const char *text)
{
    size_t size = strlen(text) + 1;
    struct kept_text *kept = alloc_array(1, sizeof *kept + size);
    shared_begin(&kept->shared, free);
    kept->shared.hash = value_hash_text(text);
    return memcpy(kept->text, text, size);
}

/* Copies an assignment for a config to own. `in_config` says whether one owns it already. */
static struct assignment assignment_clone(struct assignment assignment, bool in_config)
{
    const char **text = text_of(&assignment);
    if (!text)
        assignment.value = value_clone(assignment.setting, assignment.value);
    else if (in_config)
        shared_keep(kept_text_of(assignment));
    else
        *text = keep_text(*text);
    if (assignment.location.name)
        assignment.location.name = alloc_text(assignment.location.name);
    return assignment;
}

static void assignment_free(const struct assignment *assignment)
{
    if (kept_text_of(*assignment))
        shared_release(kept_text_of(*assignment));
    else
        value_free(assignment->setting, assignment->value);
    /* The analyzer mistakes a new item of the list for the freed one that had its place. */
    free((char *)assignment->location.name); /* NOLINT(clang-analyzer-unix.Malloc) */
}

struct config config_clone(const struct config *config)
{
    struct config clone = {0};
    memcpy(clone.may_give, config->may_give, sizeof clone.may_give);
    CONFIG_EACH(config, given)
        LIST_ADD(clone.assignments, assignment_clone(*given, true));
    return clone;
}

void config_free(struct config *config)
{
    CONFIG_EACH(config, given)
        assignment_free(given);
    free(config->assignments.items);
    *config = (struct config){0};
}

static size_t count_before(const struct config *config, int layer, int entry)
{
    size_t low = 0, high = config->assignments.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct scope *scope = &config->assignments.items[middle].scope;
        if (scope->layer < layer || (scope->layer == layer && scope->entry < entry))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct assignment *config_entry_start(const struct config *config, int layer, int entry)
{
    const struct assignment *items = config->assignments.items;
    return items ? items + count_before(config, layer, entry) : NULL;
}

/* Moves the assignments from index `from` on to index `to`, which opens or closes a gap. */
static void move_tail(struct config *config, size_t from, size_t to)
{
    size_t length = config->assignments.count - from;
    if (from != to)
        memmove(config->assignments.items + to, config->assignments.items + from,
                length * sizeof(struct assignment));
    config->assignments.count = to + length;
}

/* Removes what config_unset() does or, with `only_entries`, what config_unset_entries() does. */
static void remove_from_scope(struct config *config, struct scope scope,
                              const struct setting *setting, bool only_entries)
{
    bool is_list = setting->entry_key != NULL; /* Only a list reaches into other entries. */
    size_t kept = count_before(config, scope.layer, is_list ? 0 : scope.entry);
    size_t end = count_before(config, scope.layer, is_list ? INT_MAX : scope.entry + 1);
    for (size_t i = kept; i < end; i++) {
        const struct assignment *old = &config->assignments.items[i];
        bool inside =
            old->setting->list == setting && (only_entries ? old->scope.entry : old->scope.in_list);
        bool replaced = !only_entries && old->scope.entry == scope.entry &&
                        setting_competes(setting, old->setting);
        if (old->scope.priority == scope.priority && (inside || replaced))
            assignment_free(old);
        else if (kept++ != i)
            config->assignments.items[kept - 1] = *old;
    }
    move_tail(config, end, kept);
}

void config_unset(struct config *config, struct scope scope, const struct setting *setting)
{
    remove_from_scope(config, scope, setting, false);
}

void config_unset_entries(struct config *config, struct scope scope, const struct setting *list)
{
    remove_from_scope(config, scope, list, true);
}

/* Makes a partial assignment, which owns its tree, say all that the value in force says too. */
static void merge_with_value_in_force(const struct config *config, struct assignment *partial)
{
    const struct assignment *base =
        config_find_for_entry(config, partial->scope.layer, partial->scope.entry, partial->setting);
    if (!base)
        return;
    SCOPED_NODE const struct node *changes = partial->value.tree;
    partial->value.tree = node_merge(base->value.tree, changes);
    partial->scope.partial = base->scope.partial;
}

static size_t hash_of_setting(const struct config *config, const struct setting *setting)
{
    return (uintptr_t)setting / sizeof *setting % sizeof config->may_give;
}

/* Takes over an assignment from assignment_clone(). */
static void insert(struct config *config, struct assignment copy)
{
    if (copy.scope.partial)
        merge_with_value_in_force(config, &copy);
    config_unset(config, copy.scope, copy.setting);
    if (value_is_absent(copy.setting, copy.value)) {
        assignment_free(&copy);
        return;
    }
    size_t index = count_before(config, copy.scope.layer, copy.scope.entry + 1);
    LIST_RESERVE(config->assignments, 1);
    move_tail(config, index, index + 1);
    config->assignments.items[index] = copy;
    config->may_give[hash_of_setting(config, copy.setting)] = true;
}

void config_set(struct config *config, struct assignment assignment)
{
    /* The copy comes first, since the assignment may point into the one that it replaces. */
    insert(config, assignment_clone(assignment, false));
}

bool config_parse(struct config *config, struct scope scope, const struct setting *setting,
                  const char *text, struct location location, struct error *error)
{
    if (setting->whole_world && scope.layer != ALL_LAYERS)
        return error_add(error, location,
                         "%s is the same for all layers, so a layer cannot have its own",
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
    CONFIG_EACH(other, given)
        if (given->scope.priority == priority)
            insert(config, assignment_clone(*given, true));
}

void config_adopt_for_layer(struct config *config, const struct config *other, int layer)
{
    CONFIG_EACH(other, given) {
        struct assignment copy = assignment_clone(*given, true);
        copy.scope.layer = layer;
        insert(config, copy);
    }
}

int config_rank(const struct assignment *assignment)
{
    enum { ABOVE_EVERY_PRIORITY = 2 * (PRIORITY_PANEL + 1) };
    if (!assignment)
        return -1;
    struct scope scope = assignment->scope;
    return 2 * (int)scope.priority + (scope.layer != ALL_LAYERS) +
           (scope.entry ? ABOVE_EVERY_PRIORITY : 0);
}

/* Whether an assignment to an entry holds for the list that is in force on a layer. */
static bool fits_list(const struct config *config, int layer, const struct assignment *given)
{
    const struct assignment *list = config_find(config, layer, given->setting->list);
    if (given->scope.in_list)
        return list && list->scope.priority == given->scope.priority &&
               list->scope.layer == given->scope.layer;
    return !list || list->scope.priority <= given->scope.priority;
}

/* The best assignments so far, of the panel's for all layers and of the rest. */
struct candidates {
    const struct assignment *best, *panel_for_all;
};

/* Considers those that were given for one layer, or ALL_LAYERS, and one entry, or none. */
static void consider(struct candidates *candidates, const struct config *config, int layer,
                     struct scope given_for, const struct setting *setting)
{
    const struct assignment *end = config->assignments.items + config->assignments.count;
    for (const struct assignment *given =
             config_entry_start(config, given_for.layer, given_for.entry);
         given != end && given->scope.entry == given_for.entry &&
         given->scope.layer == given_for.layer;
         given++) {
        if (!setting_competes(given->setting, setting) ||
            (given_for.entry && !fits_list(config, layer, given)))
            continue;
        bool for_all = given->scope.priority == PRIORITY_PANEL && given_for.layer == ALL_LAYERS;
        const struct assignment **rival = for_all ? &candidates->panel_for_all : &candidates->best;
        if (config_rank(given) > config_rank(*rival))
            *rival = given;
    }
}

const struct assignment *config_find_for_entry(const struct config *config, int layer, int entry,
                                               const struct setting *setting)
{
    if (!config->may_give[hash_of_setting(config, setting)])
        return NULL;
    struct candidates found = {0};
    for (int own = 0; config->assignments.count && own <= (layer != ALL_LAYERS); own++) {
        struct scope scope = {.layer = own ? layer : ALL_LAYERS};
        if (!setting_is_of_entry(setting))
            consider(&found, config, layer, scope, setting);
        scope.entry = entry;
        if (entry)
            consider(&found, config, layer, scope, setting);
    }
    const struct assignment *best = found.best, *panel_for_all = found.panel_for_all;

    /* A change that the panel has made for all layers yields to a layer's own value. */
    bool has_own = best && best->scope.layer != ALL_LAYERS;
    if (panel_for_all && config_rank(panel_for_all) > config_rank(best) &&
        (!has_own || panel_for_all->scope.entry > best->scope.entry))
        best = panel_for_all;
    bool taken_away = best && setting->type == VALUE_BLOCK && best->value.block == &no_block;
    return best && best->setting == setting && !taken_away ? best : NULL;
}

const struct assignment *config_find(const struct config *config, int layer,
                                     const struct setting *setting)
{
    return config_find_for_entry(config, layer, 0, setting);
}

/* Returns the assignment in force, or else that of the setting which this one inherits, or NULL. */
static const struct assignment *find_or_inherit(const struct config *config, int layer, int entry,
                                                const struct setting *setting)
{
    const struct assignment *own = config_find_for_entry(config, layer, entry, setting);
    const int layers[] = {layer, ALL_LAYERS};
    for (int i = 0; !own && setting->inherits && i < COUNT_OF(layers); i++)
        CONFIG_EACH_OF_ENTRY(config, layers[i], 0, given)
            if (strcmp(given->setting->key, setting->inherits) == 0)
                return find_or_inherit(config, layer, 0, given->setting);
    return own;
}

union value config_value(const struct config *config, int layer, const struct setting *setting)
{
    const struct assignment *given = find_or_inherit(config, layer, 0, setting);
    return given ? given->value : setting->default_value;
}

struct phrase config_key(const struct assignment *assignment)
{
    struct phrase key = {0};
    const struct setting *setting = assignment->setting;
    if (assignment->scope.layer != ALL_LAYERS)
        phrase_add(&key, "layers.%d.", assignment->scope.layer + 1);
    if (assignment->scope.entry)
        phrase_add(&key, "%s.%d.%s", setting->list->entry_key, assignment->scope.entry,
                   setting_name(setting));
    else
        phrase_add(&key, "%s", setting->key);
    return key;
}

/* Each setting, and each entry of a list, draws from a stream of its own. */
static struct layer_variation variation_of(struct config_view view, const struct assignment *given)
{
    const struct variation_basis *basis = view.config->basis;
    struct rng rng = rng_branch_text(basis->streams[1 + view.layer], given->setting->key);
    return (struct layer_variation){view.layer,
                                    layers_between((struct interval){0, basis->layer_count - 1}),
                                    rng_branch(rng, (uint64_t)given->scope.entry)};
}

union value config_read_value(struct config_view view, const struct setting *setting)
{
    const struct assignment *given = find_or_inherit(view.config, view.layer, view.entry, setting);
    union value value = given ? given->value : setting->default_value;
    if (setting->automatic && value.number == SETTING_AUTOMATIC)
        value.number = setting->automatic(view.grid);
    if (!given || !setting_varies(setting, value))
        return value;

    /* An entry applies only on its own `layers`. */
    struct layer_variation variation = variation_of(view, given);
    const struct setting *list = setting_is_of_entry(setting) ? setting->list : NULL;
    for (const struct setting *row = list ? list + 1 : NULL; row && row->list == list; row++)
        if (row->type == VALUE_LAYERS)
            variation.layers &= config_read_value(view, row).layers;
    return value_on_layer(setting, value, variation);
}

/* Whether a tree may have a number such as {from: 3, to: 9} in it. */
static bool may_go_by_depth(const struct node *tree)
{
    NODE_EACH(tree, child)
        if (may_go_by_depth(child) ||
            (text_same_name(child->key, "from") && strpbrk(child->text, "0123456789")))
            return true;
    return false;
}

struct layer_variation config_variation(struct config_view view, const struct setting *setting)
{
    const struct assignment *given =
        setting->type == VALUE_TREE
            ? config_find_for_entry(view.config, view.layer, view.entry, setting)
            : NULL;
    if (!given || !view.config->basis)
        return (struct layer_variation){0};
    struct layer_variation variation = variation_of(view, given);
    if (!may_go_by_depth(given->value.tree))
        return (struct layer_variation){.rng = variation.rng};
    for (int layer = 0; layer < view.config->basis->layer_count; layer++) {
        const struct assignment *other =
            config_find_for_entry(view.config, layer, view.entry, setting);
        if (!other || !value_same(setting, other->value, given->value))
            variation.layers &= ~((uint64_t)1 << layer);
    }
    return variation;
}

static struct entries *entries_of(const struct setting *list, void *params)
{
    return (struct entries *)((char *)params + list->offset);
}

static void read_entries(struct config_view view, const struct setting *list, void *params)
{
    struct entries *entries = entries_of(list, params);
    entries->items = entries->count ? alloc_zeroed((size_t)entries->count, list->entry_size) : NULL;
    for (view.entry = 1; view.entry <= entries->count; view.entry++)
        for (const struct setting *setting = list + 1; setting->list == list; setting++)
            setting_put(setting, setting_entry(list, params, view.entry),
                        config_read_value(view, setting));
}

void config_read(struct config_view view, const struct setting *table, void *params)
{
    SETTINGS_OF(table, setting) {
        if (!setting_is_of_entry(setting))
            setting_put(setting, params, config_read_value(view, setting));
        if (setting->type == VALUE_ENTRIES)
            read_entries(view, setting, params);
    }
}

struct rng config_hash(struct config_view view, const struct setting *table, const void *params,
                       struct rng hash)
{
    if (view.catalogue && view.catalogue->drawing_tree) /* A value may name a drawing. */
        hash = rng_branch(hash, node_hash(view.catalogue->drawing_tree));
    SETTINGS_OF(table, setting) {
        const struct assignment *given =
            config_find_for_entry(view.config, view.layer, view.entry, setting);
        const struct kept_text *kept = given ? kept_text_of(*given) : NULL;
        hash = kept ? rng_branch(hash, kept->shared.hash)
                    : value_hash(setting, setting_get(setting, params), hash);
        struct layer_variation variation = config_variation(view, setting);
        if (variation.layers)
            hash = rng_branch(rng_branch(hash, variation.layers), (uint64_t)variation.layer);
    }
    return hash;
}

void config_release_params(const struct setting *table, void *params)
{
    SETTINGS_OF(table, setting)
        if (setting->type == VALUE_ENTRIES)
            free(entries_of(setting, params)->items);
}

struct location config_blame(struct config_view view, const struct setting *setting,
                             const struct setting *other)
{
    const struct assignment *latest =
        config_find_for_entry(view.config, view.layer, view.entry, setting);
    const struct assignment *rival =
        other ? config_find_for_entry(view.config, view.layer, view.entry, other) : NULL;
    if (config_rank(rival) > config_rank(latest))
        latest = rival;
    return latest ? latest->location : NO_LOCATION;
}
