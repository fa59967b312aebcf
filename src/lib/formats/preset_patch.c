/*
 * Layers that have moved are moved in the text first. Then the preset's config is changed until it
 * gives the wanted settings, and the differences are listed. Last, each difference that the user
 * has not left out becomes an edit of the text.
 */
#include "formats/preset_patch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "formats/preset.h"
#include "formats/preset_keys.h"
#include "formats/preset_write.h"
#include "world/design.h"
#include "world/difference.h"
#include "world/flatten.h"
#include "yaml/node.h"
#include "yaml/patch.h"
#include "yaml/patch_path.h"
#include "yaml/spell.h"

enum { MOST_LISTED_LAYERS = 12 }; /* more would bury the few with settings among empty items */

static int count_layers(const struct config *config)
{
    return config_value(config, ALL_LAYERS, SETTING(layers)).number;
}

/* A preset's text, and what it says. */
struct reading {
    struct yaml_text document;
    struct config config;
};

static bool reading_open(struct reading *reading, const char *text, const char *name,
                         struct error *error)
{
    *reading = (struct reading){.document.text = text};
    if (!yaml_tree_parse(&reading->document.tree, text, strlen(text), name, error))
        return false;
    reading->document.outline = outline_make(text);
    return preset_read(reading->document.tree.root, &reading->config, error);
}

static void reading_close(struct reading *reading)
{
    yaml_text_close(&reading->document);
    config_free(&reading->config);
}

/* Moving layers */

/* Reads a key such as "layers.2.seed" or "2..4", and returns what follows its numbers, or NULL. */
static const char *read_layer_key(const char *key, const char *prefix, int *first, int *last)
{
    const char *numbers = *prefix ? yaml_path_after(key, prefix) : key;
    char *rest = NULL;
    if (!numbers || *numbers < '0' || *numbers > '9')
        return NULL;
    *first = *last = (int)strtol(numbers, &rest, 10) - 1;
    if (strncmp(rest, "..", 2) == 0)
        *last = (int)strtol(rest + 2, &rest, 10) - 1;
    return rest;
}

typedef LIST_OF(struct yaml_child) child_list;

/* Adds a copy of an entry for each run of layers that its layers have become. */
static void renumber_entry(child_list *children, int index, const char *key, const char *prefix,
                           const struct layer_order *order)
{
    int first, last;
    const char *rest = read_layer_key(key, prefix, &first, &last);
    if (!rest)
        LIST_ADD(*children, (struct yaml_child){.from = index});
    for (int start = 0, end; rest && start < order->count; start = MAX(end, start + 1)) {
        int limit = last > first ? order->count : start + 1;
        for (end = start; end < limit && order->from[end] >= first && order->from[end] <= last;)
            end++;
        char numbers[32] = "";
        text_append(numbers, sizeof numbers, "%d", start + 1);
        if (end > start + 1)
            text_append(numbers, sizeof numbers, "..%d", end);
        if (end > start)
            LIST_ADD(*children,
                     (struct yaml_child){index, alloc_format("%s%s%s%s", prefix, *prefix ? "." : "",
                                                             numbers, rest)});
    }
}

/* Moves the layers of the collection at `path`, whose keys have `prefix` before their numbers. */
static void arrange_collection(char **text, const char *path, const char *prefix,
                               const struct layer_order *order)
{
    struct error ignored = {0};
    struct yaml_text document;
    struct yaml_place place = {0};
    if (yaml_text_open(&document, *text, &ignored))
        place = yaml_path_find(&document, path);
    const struct part *part = place.part && !*place.rest && !place.borrowed ? place.part : NULL;
    child_list children = {0};
    for (int layer = 0; part && part->kind == PART_LIST && layer < order->count; layer++) {
        int from = order->from[layer];
        LIST_ADD(children,
                 (struct yaml_child){.from = from < place.node->count ? from : NEW_LAYER});
    }
    for (size_t i = 0; part && part->kind == PART_MAPPING && i < part->children.count; i++)
        renumber_entry(&children, (int)i, part->children.items[i]->key, prefix, order);
    yaml_text_close(&document);
    if (children.count)
        yaml_patch_arrange(text, path, children.items, (int)children.count);
    for (size_t i = 0; i < children.count; i++)
        free((char *)children.items[i].key);
    free(children.items);
}

/* Returns NULL if every layer is in its place. What cannot move is rewritten key by key later. */
static char *arrange_layers(const char *text, const struct layer_order *order, int old_count)
{
    bool moved = order->count && order->count != old_count;
    for (int layer = 0; layer < order->count; layer++)
        moved |= order->from[layer] != layer;
    if (!moved)
        return NULL;
    char *arranged = alloc_text(text);
    arrange_collection(&arranged, "layers", "", order);
    arrange_collection(&arranged, "", "layers", order);
    return arranged;
}

/* Finding the changes */

/* Whether a layer's own key says something that the wanted config has nowhere for that layer. */
static bool is_disowned(const struct yaml_text *document, const struct assignment *given,
                        const struct config *wanted)
{
    int layer = given->scope.layer;
    if (layer == ALL_LAYERS || count_layers(wanted) == 1)
        return false;
    CONFIG_EACH_OF_LAYER(wanted, layer, own)
        if (setting_competes(own->setting, given->setting))
            return false;
    char key[CONFIG_KEY_SIZE];
    config_key(given, key);
    return !*yaml_path_find(document, key).rest;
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
static struct config revised_config(const struct yaml_text *document, const struct config *preset,
                                    const struct config *wanted)
{
    struct config revised = config_clone(preset);
    CONFIG_EACH(preset, given)
        if (is_in_the_way(given, wanted) ||
            (!given->scope.entry && is_disowned(document, given, wanted)))
            config_unset(&revised, given->scope, given->setting);
    struct config changes = config_difference(&revised, wanted, PRIORITY_PRESET);
    config_adopt(&revised, &changes, PRIORITY_PRESET);
    config_free(&changes);
    return revised;
}

/*
 * Changes *config so that it gives the wanted settings, and returns whether it could. An option can
 * overrule a layout's size, start or exit, but a key in the same file cannot. The second try
 * therefore takes the flattened settings, whose layouts have been redrawn to agree.
 */
static bool revise(struct config *config, const struct yaml_text *document,
                   const struct resolved *wanted)
{
    struct config revised = revised_config(document, config, &wanted->config);
    bool ok = resolved_matches(wanted, &revised);
    if (!ok) {
        struct config flat = flatten(wanted);
        config_free(&revised);
        revised = revised_config(document, config, &flat);
        config_free(&flat);
        ok = resolved_matches(wanted, &revised);
    }
    config_free(config);
    *config = revised;
    return ok;
}

/* Returns the assignment that a config has in the same place for that setting, or NULL. */
static const struct assignment *counterpart(const struct config *config, struct scope scope,
                                            const struct setting *setting)
{
    CONFIG_EACH_OF_LAYER(config, scope.layer, other)
        if (other->setting == setting && other->scope.entry == scope.entry &&
            other->scope.in_list == scope.in_list)
            return other;
    return NULL;
}

static bool same_values(const struct assignment *a, const struct assignment *b)
{
    return a && b && value_same(a->setting, a->value, b->value);
}

/* Returns an assignment's value as a node of `tree`, as presets are written. NULL gives NULL. */
static const struct node *value_node(const struct config *config, const struct assignment *given,
                                     struct yaml_tree *tree)
{
    if (!given)
        return NULL;
    struct config inside = {0};
    CONFIG_EACH_OF_LAYER(config, given->scope.layer, other)
        if (other->scope.in_list && other->setting->list == given->setting)
            config_set(&inside, *other);

    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        alloc_fail();
    struct emitter *emitter = emit_start(stream);
    struct config_visitor visitor = preset_visitor(emitter);
    config_walk_value(&inside, given, "value", &visitor);
    emit_finish(emitter);
    if (fclose(stream) != 0)
        alloc_fail();

    struct error ignored = {0};
    bool ok = yaml_tree_parse(tree, text, size, "", &ignored);
    free(text);
    config_free(&inside);
    return ok ? tree->root->first : NULL;
}

/* Returns an assignment's value on one line. NULL gives NULL. */
static char *spell_value(const struct config *config, const struct assignment *given)
{
    struct yaml_tree tree = {0};
    const struct node *node = value_node(config, given, &tree);
    char *text = NULL;
    size_t size = 0;
    if (node && spell_fits_block(node)) {
        int lines = 0;
        for (const char *end = node->text; (end = strchr(end, '\n')); end++)
            lines++;
        text = alloc_format("%d lines", lines);
    } else if (node) {
        FILE *stream = open_memstream(&text, &size);
        if (!stream)
            alloc_fail();
        spell_inline(stream, node, SPELL_BLOCK);
        fclose(stream);
    }
    yaml_tree_free(&tree);
    return text;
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
    config_key(given, change.key);
    if (given->setting == SETTING(seed) && strcmp(given->value.text, patch->seed) == 0)
        change.cause = CAUSE_SEED;
    else if (change.cause == CAUSE_STEPPING && given->setting->type == VALUE_BLOCK &&
             moment_same(comparison.world->layers[given->scope.layer].stepped_to, MOMENT_FINISHED))
        change.cause = CAUSE_DESIGN; /* It keeps paint as shown, and no stepping called for it. */
    for (size_t i = 0; i < patch->changes.count; i++)
        if (strcmp(patch->changes.items[i].key, change.key) == 0 &&
            patch->changes.items[i].cause == change.cause)
            return &patch->changes.items[i];

    const struct assignment *old = counterpart(comparison.old, given->scope, given->setting);
    const struct assignment *new = counterpart(comparison.new, given->scope, given->setting);
    change.before = spell_value(comparison.old, old);
    change.after = spell_value(comparison.new, new);
    change.needs_layers =
        given->scope.layer >= (patch->arranged ? 0 : count_layers(comparison.old));
    LIST_ADD(patch->changes, change);
    return &patch->changes.items[patch->changes.count - 1];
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
    struct scope scope = given->scope, outside = {scope.priority, .layer = scope.layer};
    const struct assignment *layers = config_find(new, ALL_LAYERS, SETTING(layers));
    if (scope.layer >= count_layers(new) && layers)
        return layers;
    if (scope.in_list) {
        const struct assignment *before = counterpart(old, outside, setting->list);
        const struct assignment *after = counterpart(new, outside, setting->list);
        if (!same_values(before, after))
            return after ? after : before;
    }
    const struct assignment *after = counterpart(new, scope, setting);
    if (same_values(counterpart(old, scope, setting), after))
        return NULL;
    CONFIG_EACH_OF_LAYER(new, scope.layer, other)
        if (!after && other->scope.entry == scope.entry &&
            setting_competes(other->setting, setting))
            after = other;
    return after ? after : given;
}

static void list_changes(struct comparison comparison)
{
    const struct assignment *key;
    CONFIG_EACH(comparison.new, given)
        if ((key = listed_under(comparison, given)))
            config_set(&change_for(comparison, key)->added, *given);
    CONFIG_EACH(comparison.old, given)
        if ((key = listed_under(comparison, given)))
            config_set(&change_for(comparison, key)->removed, *given);
}

/* Lists the move of the layers first, as in "1, 3, 2, new". A new count joins that change. */
static void list_order(struct preset_patch *patch, const struct layer_order *order)
{
    char numbers[MAX_LAYERS * sizeof "new, "] = "";
    for (int layer = 0; layer < order->count; layer++) {
        text_append(numbers, sizeof numbers, "%s", layer ? ", " : "");
        if (order->from[layer] == NEW_LAYER)
            text_append(numbers, sizeof numbers, "new");
        else
            text_append(numbers, sizeof numbers, "%d", order->from[layer] + 1);
    }
    LIST_ADD(patch->changes,
             (struct preset_change){
                 "layers", .after = alloc_format("%d, in the order %s", order->count, numbers)});
}

static bool refuse(const struct preset_patch *patch, struct error *error)
{
    return error_add(error, LOCATION_NAMED(patch->name),
                     "these changes cannot be written into it; save them under another name");
}

/* Takes the reading's config on to the wanted settings, and lists what that changes. */
static bool plan_toward(struct preset_patch *patch, struct reading *reading,
                        const struct world *world, const struct config *wanted,
                        enum change_cause cause, struct error *error)
{
    struct resolved *resolved = resolve(wanted, error);
    struct config old = config_clone(&reading->config);
    bool ok = resolved &&
              (revise(&reading->config, &reading->document, resolved) || refuse(patch, error));
    if (ok)
        list_changes((struct comparison){patch, world, &old, &reading->config, cause});
    config_free(&old);
    resolved_release(resolved);
    return ok;
}

bool preset_patch_plan(struct preset_patch *patch, const char *text, const char *name,
                       const struct world *world, const struct layer_order *order,
                       struct error *error)
{
    *patch = (struct preset_patch){
        .name = alloc_text(name), .text = alloc_text(text), .seed = alloc_text(world_seed(world))};
    struct layer_order now = {.count = order->count ? world->layer_count : 0};
    for (int layer = 0; layer < now.count; layer++)
        now.from[layer] = layer_order_origin(order, layer);

    struct reading reading;
    bool ok = reading_open(&reading, text, name, error), exact;
    if (ok && (patch->arranged = arrange_layers(text, &now, count_layers(&reading.config)))) {
        list_order(patch, &now);
        reading_close(&reading);
        ok = reading_open(&reading, patch->arranged, name, error);
    }
    struct config stepped = world_config(world, &exact);
    ok = ok && plan_toward(patch, &reading, world, world->config, CAUSE_DESIGN, error) &&
         plan_toward(patch, &reading, world, &stepped, CAUSE_STEPPING, error);
    config_free(&stepped);
    reading_close(&reading);
    return ok;
}

void preset_patch_free(struct preset_patch *patch)
{
    for (size_t i = 0; i < patch->changes.count; i++) {
        struct preset_change *change = &patch->changes.items[i];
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

static bool leaves_layers_out(const struct preset_patch *patch)
{
    for (size_t i = 0; i < patch->changes.count; i++)
        if (strcmp(patch->changes.items[i].key, "layers") == 0)
            return patch->changes.items[i].left_out;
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

/* Editing the text */

struct patcher {
    char *text;
    const struct config *old, *new;
    struct error *error;
};

/* Rewrites one key, which may be missing from the old config or from the new one. */
static bool patch_key(struct patcher *patcher, const struct assignment *given)
{
    char key[CONFIG_KEY_SIZE];
    config_key(given, key);
    const struct assignment *before = counterpart(patcher->old, given->scope, given->setting);
    const struct assignment *after = counterpart(patcher->new, given->scope, given->setting);
    if (!given->setting->entry_key && same_values(before, after))
        return true;
    struct yaml_tree old = {0}, new = {0};
    bool ok = yaml_patch_update(&patcher->text, key, value_node(patcher->old, before, &old),
                                value_node(patcher->new, after, &new), patcher->error);
    yaml_tree_free(&old);
    yaml_tree_free(&new);
    return ok;
}

static bool has_layer_values(const struct config *config)
{
    return config_layer_start(config, 0) != config_layer_start(config, MAX_LAYERS);
}

/*
 * A list of layers is counted by its items, so it gains empty ones or loses its last. A number
 * becomes such a list when the first layer gets a value of its own.
 */
static bool patch_layer_count(struct patcher *patcher, const struct assignment *given)
{
    int count = yaml_patch_count_items(patcher->text, "layers"), wanted = given->value.number;
    const struct node empty = {NODE_MAPPING, .text = ""};
    const struct node list = {NODE_LIST, .text = "", .first = &empty, .count = 1};
    if (!count && wanted <= MOST_LISTED_LAYERS && !has_layer_values(patcher->old) &&
        has_layer_values(patcher->new))
        count = yaml_patch_update(&patcher->text, "layers", NULL, &list, patcher->error);
    if (!count)
        return patch_key(patcher, given);
    bool ok = true;
    while (ok && count != wanted) {
        bool grows = count < wanted;
        char *last = alloc_format("layers.%d", grows ? ++count : count--);
        ok = yaml_patch_update(&patcher->text, last, NULL, grows ? &empty : NULL, patcher->error);
        free(last);
    }
    return ok;
}

/* Keys are removed last, so that a section whose only key is replaced keeps its place. */
static bool patch_keys(struct patcher *patcher)
{
    const struct assignment *layers = config_find(patcher->new, ALL_LAYERS, SETTING(layers));
    bool ok = !layers || patch_layer_count(patcher, layers);
    CONFIG_EACH(patcher->new, given)
        if (!given->scope.in_list && given != layers)
            ok = ok && patch_key(patcher, given);
    CONFIG_EACH(patcher->old, given)
        if (!given->scope.in_list && !counterpart(patcher->new, given->scope, given->setting))
            patch_key(patcher, given); /* A merged key cannot go, but yields to its alternative. */
    return ok;
}

/* A key of the user's own is allowed only while an alias repeats its value. */
static bool drop_unused_anchors(struct patcher *patcher, const struct node *before)
{
    struct yaml_tree after;
    if (!yaml_tree_parse(&after, patcher->text, strlen(patcher->text), "", patcher->error))
        return false;
    bool ok = true;
    NODE_EACH(before, old) {
        const struct node *new = node_find(after.root, old->key);
        if (old->aliased && new && !new->aliased && !strchr(old->key, '.') &&
            !setting_find(old->key) && !preset_is_section(old->key))
            ok = ok && yaml_patch_remove(&patcher->text, old->key, patcher->error);
    }
    yaml_tree_free(&after);
    return ok;
}

/* Returns the preset's config with the changes that are not left out. */
static struct config chosen_config(const struct preset_patch *patch, const struct config *preset)
{
    struct config config = config_clone(preset);
    for (size_t i = 0; i < patch->changes.count; i++) {
        const struct preset_change *change = &patch->changes.items[i];
        if (!preset_patch_writes(patch, change))
            continue;
        CONFIG_EACH(&change->removed, given)
            config_unset(&config, given->scope, given->setting);
        config_adopt(&config, &change->added, PRIORITY_PRESET);
    }
    return config;
}

/* Gives a config the world's seed for when it has none of its own, so that two can be compared. */
static void lend_seed(const struct preset_patch *patch, struct config *config)
{
    config_set(config, (struct assignment){SETTING(seed),
                                           {PRIORITY_DEFAULT, .layer = ALL_LAYERS},
                                           .value.text = patch->seed});
}

static bool check_text(const struct preset_patch *patch, const char *text, struct config *chosen,
                       struct error *error)
{
    struct error ignored = {0};
    struct reading result;
    bool read = reading_open(&result, text, patch->name, &ignored);
    lend_seed(patch, chosen);
    lend_seed(patch, &result.config);
    struct resolved *wanted = resolve(chosen, error);
    bool ok =
        wanted && ((read && resolved_matches(wanted, &result.config)) || refuse(patch, error));
    resolved_release(wanted);
    reading_close(&result);
    return ok;
}

char *preset_patch_write(const struct preset_patch *patch, struct error *error)
{
    const char *text = preset_patch_arranges(patch) ? patch->arranged : patch->text;
    struct error ignored = {0};
    struct reading reading;
    bool ok = reading_open(&reading, text, patch->name, error);
    struct config chosen = chosen_config(patch, &reading.config);
    struct patcher patcher = {alloc_text(text), &reading.config, &chosen, &ignored};
    ok = ok &&
         ((patch_keys(&patcher) && drop_unused_anchors(&patcher, reading.document.tree.root)) ||
          refuse(patch, error));
    ok = ok && check_text(patch, patcher.text, &chosen, error);
    config_free(&chosen);
    reading_close(&reading);
    if (!ok)
        free(patcher.text);
    return ok ? patcher.text : NULL;
}

char *preset_patch(const char *text, const char *name, const struct world *world,
                   struct error *error)
{
    struct preset_patch patch;
    bool ok = preset_patch_plan(&patch, text, name, world, &(struct layer_order){0}, error);
    bool picked =
        config_find(world->config, ALL_LAYERS, SETTING(seed))->scope.priority == PRIORITY_DEFAULT;
    for (size_t i = 0; i < patch.changes.count; i++)
        patch.changes.items[i].left_out = picked && patch.changes.items[i].cause == CAUSE_SEED;
    char *patched = ok ? preset_patch_write(&patch, error) : NULL;
    preset_patch_free(&patch);
    return patched;
}
