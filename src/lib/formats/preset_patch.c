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
#include "yaml/overlay.h"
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

static bool reading_open(struct reading *reading, const char *text,
                         const struct preset_patch *patch, struct error *error)
{
    *reading = (struct reading){.document.text = text};
    if (!yaml_tree_parse(&reading->document.tree, text, strlen(text), patch->name, error))
        return false;
    reading->document.outline = outline_make(text);
    return preset_read_with(reading->document.tree.root, patch->files, &reading->config, error);
}

static void reading_close(struct reading *reading)
{
    yaml_text_close(&reading->document);
    config_free(&reading->config);
}

/* Moving layers */

/* The entries of a mapping as they are being renumbered. */
struct renumbering {
    LIST_OF(struct yaml_child) children;
    LIST_OF(int) widths; /* how many layers each was for */
};

/* If two entries come to have one key, the narrower has it. The other's values are added later. */
static void add_renumbered(struct renumbering *list, struct yaml_child child, int width)
{
    for (size_t i = 0; child.key && i < list->children.count; i++) {
        struct yaml_child *rival = &list->children.items[i];
        if (!rival->key || strcmp(rival->key, child.key) != 0)
            continue;
        if (width < list->widths.items[i]) {
            rival->from = child.from;
            list->widths.items[i] = width;
        }
        free((char *)child.key);
        return;
    }
    LIST_ADD(list->children, child);
    LIST_ADD(list->widths, width);
}

/* Adds a copy of an entry for each run of layers that its layers have become. */
static void renumber_entry(struct renumbering *list, int index, const char *key, const char *prefix,
                           const struct layer_order *order)
{
    struct interval old;
    const char *numbered = *prefix ? yaml_path_after(key, prefix) : key;
    const char *rest = numbered ? preset_take_layers(numbered, &old) : NULL;
    if (!rest)
        add_renumbered(list, (struct yaml_child){.from = index}, 0);
    for (int start = 0, end; rest && start < order->count; start = MAX(end, start + 1)) {
        int limit = old.high > old.low ? order->count : start + 1;
        for (end = start;
             end < limit && order->from[end] >= old.low && order->from[end] <= old.high;)
            end++;
        if (end == start)
            continue;
        char *numbers = value_format_layers(layers_between((struct interval){start, end - 1}));
        char *new =
            alloc_format("%s%s%s%s%s", prefix, *prefix ? "." : "", numbers, *rest ? "." : "", rest);
        add_renumbered(list, (struct yaml_child){index, new}, old.high - old.low);
        free(numbers);
    }
}

static int first_layer_of(const char *key)
{
    struct interval layers;
    return key && preset_take_layers(key, &layers) ? layers.low : 0;
}

static bool is_top_down(const struct node *mapping)
{
    NODE_EACH(mapping, entry)
        if (entry->next && first_layer_of(entry->key) > first_layer_of(entry->next->key))
            return false;
    return true;
}

/* Puts the keys of a mapping of layers in order from the top down. */
static void sort_layer_keys(char **text)
{
    struct yaml_text document;
    LIST_OF(struct yaml_child) children = {0};
    const struct part *part = NULL;
    if (yaml_text_open(&document, *text, &(struct error){0}) &&
        !is_top_down(node_find(document.tree.root, "layers")))
        part = yaml_path_find(&document, "layers").part;
    for (int layer = 0; part && layer < MAX_LAYERS; layer++)
        for (size_t i = 0; i < part->children.count; i++)
            if (first_layer_of(part->children.items[i]->key) == layer)
                LIST_ADD(children, (struct yaml_child){.from = (int)i});
    yaml_text_close(&document);
    if (children.count)
        yaml_patch_arrange(text, "layers", children.items, (int)children.count);
    free(children.items);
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
    struct renumbering list = {0};
    for (int layer = 0; part && part->kind == PART_LIST && layer < order->count; layer++) {
        int from = order->from[layer];
        LIST_ADD(list.children,
                 (struct yaml_child){.from = from < place.node->count ? from : NEW_LAYER});
    }
    for (size_t i = 0; part && part->kind == PART_MAPPING && i < part->children.count; i++)
        renumber_entry(&list, (int)i, part->children.items[i]->key, prefix, order);
    bool emptied = *path && part && part->kind == PART_MAPPING;
    yaml_text_close(&document);
    if (list.children.count)
        yaml_patch_arrange(text, path, list.children.items, (int)list.children.count);
    else if (emptied)
        yaml_patch_remove(text, path, &ignored);
    for (size_t i = 0; i < list.children.count; i++)
        free((char *)list.children.items[i].key);
    free(list.children.items);
    free(list.widths.items);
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

/* Under a key for a range of layers, a number goes with depth across those unless it names others.
 */
static struct assignment written_under(struct assignment given, uint64_t range)
{
    uint64_t *across = &given.value.varying.layers;
    if (range && setting_goes_by_depth(given.setting, given.value))
        *across = *across == range ? 0 : *across ? *across : EVERY_LAYER;
    return given;
}

/*
 * Returns an assignment's value as a shared node, as it is written under a key for the layers of
 * `range`, or with 0 under any other. NULL gives NULL.
 */
static const struct node *value_node(const struct config *config, const struct assignment *given,
                                     uint64_t range)
{
    if (!given)
        return NULL;
    struct config inside = {0};
    CONFIG_EACH_OF_LAYER(config, given->scope.layer, other)
        if (other->scope.in_list && other->setting->list == given->setting)
            config_set(&inside, written_under(*other, range));

    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        alloc_fail();
    struct emitter *emitter = emit_start(stream);
    struct config_visitor visitor = preset_visitor(emitter);
    struct assignment value = written_under(*given, range);
    config_walk_value(&inside, &value, "value", &visitor);
    emit_finish(emitter);
    if (fclose(stream) != 0)
        alloc_fail();

    struct yaml_tree tree;
    bool ok = yaml_tree_parse(&tree, text, size, "", &(struct error){0});
    const struct node *node = ok ? node_share(tree.root->first) : NULL;
    yaml_tree_free(&tree);
    free(text);
    config_free(&inside);
    return node;
}

/* Returns an assignment's value on one line. NULL gives NULL. */
static char *spell_value(const struct config *config, const struct assignment *given)
{
    const struct node *node = value_node(config, given, 0);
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
    node_release(node);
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
        given->scope.layer >= (patch->arranged ? 0 : count_layers(comparison.old)) ||
        (patch->arranged &&
         (given->setting->type == VALUE_LAYERS ||
          (setting_goes_by_depth(given->setting, given->value) && given->value.varying.layers)));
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

/* Returns `layers` if a preset has it as a mapping from numbers and ranges, and otherwise NULL. */
static const struct node *layer_mapping(const struct reading *reading)
{
    const struct node *layers = node_find(reading->document.tree.root, "layers");
    return layers && layers->kind == NODE_MAPPING ? layers : NULL;
}

/* Moves the layers in the text, if any has moved, and reads that text instead. */
static bool plan_order(struct preset_patch *patch, struct reading *reading, int count,
                       const struct layer_order *order, struct error *error)
{
    int old_count = count_layers(&reading->config);
    bool cut_short = layer_mapping(reading) && count < old_count; /* Its keys give the count. */
    struct layer_order now = {.count = order->count || cut_short ? count : 0};
    for (int layer = 0; layer < now.count; layer++)
        now.from[layer] = layer_order_origin(order, layer);
    patch->arranged = arrange_layers(patch->text, &now, old_count);
    if (!patch->arranged)
        return true;
    if (layer_mapping(reading) && is_top_down(layer_mapping(reading)))
        sort_layer_keys(&patch->arranged);
    list_order(patch, &now);
    reading_close(reading);
    return reading_open(reading, patch->arranged, patch, &(struct error){0}) ||
           refuse(patch, error);
}

bool preset_patch_plan(struct preset_patch *patch, const char *text, const char *name,
                       const struct preset_files *files, const struct world *world,
                       const struct layer_order *order, struct error *error)
{
    *patch = (struct preset_patch){.name = alloc_text(name),
                                   .text = alloc_text(text),
                                   .files = files,
                                   .seed = alloc_text(world_seed(world))};
    struct reading reading;
    bool exact, ok = reading_open(&reading, text, patch, error) &&
                     plan_order(patch, &reading, world->layer_count, order, error);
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
    const struct reading *old;
    const struct config *new;
    struct config included;
    LIST_OF(char *) done; /* the paths that have been rewritten */
    struct error *error;
};

static bool same_nodes(const struct node *a, const struct node *b)
{
    return a && b ? node_hash(a) == node_hash(b) : a == b;
}

/* Returns what a config has in the place of an assignment, as value_node() does. */
static const struct node *counterpart_node(const struct config *config, struct assignment given,
                                           uint64_t range)
{
    return value_node(config, counterpart(config, given.scope, given.setting), range);
}

static bool is_written(const struct patcher *patcher, const struct assignment *given)
{
    char key[CONFIG_KEY_SIZE];
    config_key(given, key);
    return !*yaml_path_find(&patcher->old->document, key).rest;
}

/* Whether each layer of a range is to have what the assignment's layer is, or has its own key. */
static bool holds_throughout(const struct patcher *patcher, struct assignment given,
                             struct interval range)
{
    const struct node *wanted = counterpart_node(patcher->new, given, 0);
    bool same = true;
    for (given.scope.layer = range.low; same && given.scope.layer <= range.high;
         given.scope.layer++) {
        const struct node *other = counterpart_node(patcher->new, given, 0);
        same = same_nodes(wanted, other) || is_written(patcher, &given);
        node_release(other);
    }
    node_release(wanted);
    return same;
}

/*
 * Returns the path to write a change at, for the caller to free. That is under a range of `layers`
 * if one has the change throughout, and then *layers become those. The narrowest that has the key
 * already is best, and after those the widest.
 */
static char *path_for(const struct patcher *patcher, const struct assignment *given,
                      uint64_t *layers)
{
    char key[CONFIG_KEY_SIZE], inner[CONFIG_KEY_SIZE];
    config_key(given, key);
    struct assignment shared = *given;
    shared.scope.layer = ALL_LAYERS;
    config_key(&shared, inner);
    const char *best = NULL;
    int best_rank = 0;
    *layers = 0;
    const struct node *ranges = is_written(patcher, given) ? NULL : layer_mapping(patcher->old);
    NODE_EACH(ranges, entry) {
        struct interval range;
        const char *rest = preset_take_layers(entry->key, &range);
        if (!rest || *rest || given->scope.layer < range.low || given->scope.layer > range.high)
            continue;
        char *path = alloc_format("layers.%s.%s", entry->key, inner);
        int width = range.high - range.low;
        int rank =
            *yaml_path_find(&patcher->old->document, path).rest ? width : 2 * MAX_LAYERS - width;
        free(path);
        if (rank > best_rank && holds_throughout(patcher, *given, range)) {
            best = entry->key;
            best_rank = rank;
            *layers = layers_between(range);
        }
    }
    return best ? alloc_format("layers.%s.%s", best, inner) : alloc_text(key);
}

/* Replaces a mapping by those of its entries that no included preset gives, or by NULL for none. */
static void leave_out_included(const struct patcher *patcher, const struct assignment *given,
                               const struct node **node)
{
    const struct assignment *base = counterpart(&patcher->included, given->scope, given->setting);
    if (!*node || (*node)->kind != NODE_MAPPING || !preset_merges_by_name(base))
        return;
    const struct node *known = value_node(&patcher->included, base, 0),
                      *own = node_beyond(*node, known);
    node_release(known);
    node_release(*node);
    *node = own->count ? node_share(own) : NULL;
    node_release(own);
}

/* Whether two lists have as many entries, and each has kept all of its fields. */
static bool only_fields_differ(const struct node *old, const struct node *new)
{
    if (!old || !new || old->count != new->count)
        return false;
    bool kept = true;
    for (old = old->first, new = new->first; old &&new; old = old->next, new = new->next)
        NODE_EACH(old, field)
            kept = kept && node_find(new, field->key);
    return kept;
}

/* A list that is written elsewhere is not copied, but changed by keys such as things.2.count. */
static bool patch_by_number(struct patcher *patcher, const char *path, const struct node *old,
                            const struct node *new)
{
    bool ok = true;
    int number = 1;
    for (old = old->first, new = new->first; old &&new;
         old = old->next, new = new->next, number++) {
        NODE_EACH(new, field) {
            char *inner = alloc_format("%s.%d.%s", path, number, field->key);
            ok = ok && (same_nodes(node_find(old, field->key), field) ||
                        yaml_patch_update(&patcher->text, inner, NULL, field, patcher->error));
            free(inner);
        }
    }
    return ok;
}

static bool patch_path(struct patcher *patcher, const struct assignment *given, const char *path,
                       uint64_t range)
{
    const struct node *old = counterpart_node(&patcher->old->config, *given, range);
    const struct node *new = counterpart_node(patcher->new, *given, range);
    leave_out_included(patcher, given, &old);
    leave_out_included(patcher, given, &new);
    bool ok = given->setting->type == VALUE_ENTRIES && only_fields_differ(old, new) &&
                      !yaml_patch_count_items(patcher->text, path)
                  ? patch_by_number(patcher, path, old, new)
                  : yaml_patch_update(&patcher->text, path, old, new, patcher->error);
    node_release(old);
    node_release(new);
    return ok;
}

static bool is_unchanged(const struct patcher *patcher, const struct assignment *given)
{
    const struct config *config = &patcher->old->config;
    if (!given->setting->entry_key)
        return same_values(counterpart(config, given->scope, given->setting),
                           counterpart(patcher->new, given->scope, given->setting));
    const struct node *old = counterpart_node(config, *given, 0),
                      *new = counterpart_node(patcher->new, *given, 0);
    bool same = same_nodes(old, new);
    node_release(old);
    node_release(new);
    return same;
}

/* Takes over a path, and returns whether it is met for the first time. */
static bool is_new_path(struct patcher *patcher, char *path)
{
    bool done = false;
    for (size_t i = 0; i < patcher->done.count; i++)
        done |= strcmp(patcher->done.items[i], path) == 0;
    LIST_ADD(patcher->done, path);
    return !done;
}

/* Gives a mapping of layers a key for that layer, if it has none. Short values then share a line.
 */
static bool add_layer_key(struct patcher *patcher, int layer)
{
    char *path = alloc_format("layers.%d", layer + 1);
    return !is_new_path(patcher, path) || !*yaml_path_find(&patcher->old->document, path).rest ||
           yaml_patch_update(&patcher->text, path, NULL, &(struct node){NODE_MAPPING, .text = ""},
                             patcher->error);
}

/* Rewrites one key, which may be missing from the old config or from the new one. */
static bool patch_key(struct patcher *patcher, const struct assignment *given)
{
    if (is_unchanged(patcher, given))
        return true;
    uint64_t range;
    char *path = path_for(patcher, given, &range);
    bool needs_key = !range && given->scope.layer != ALL_LAYERS && layer_mapping(patcher->old) &&
                     !is_written(patcher, given) &&
                     counterpart(patcher->new, given->scope, given->setting);
    return !is_new_path(patcher, path) ||
           ((!needs_key || add_layer_key(patcher, given->scope.layer)) &&
            patch_path(patcher, given, path, range));
}

static bool has_layer_values(const struct config *config)
{
    return config_layer_start(config, 0) != config_layer_start(config, MAX_LAYERS);
}

/*
 * A list of layers is counted by its items, so it gains empty ones or loses its last. A number
 * becomes such a list when the first layer gets a value of its own. A mapping is counted by its
 * highest key.
 */
static bool patch_layer_count(struct patcher *patcher, const struct assignment *given)
{
    int count = yaml_patch_count_items(patcher->text, "layers"), wanted = given->value.number;
    const struct node empty = {NODE_MAPPING, .text = ""};
    const struct node list = {NODE_LIST, .text = "", .first = &empty, .count = 1};
    if (layer_mapping(patcher->old))
        return wanted <= count_layers(&patcher->old->config) || add_layer_key(patcher, wanted - 1);
    if (!count && wanted <= MOST_LISTED_LAYERS && !has_layer_values(&patcher->old->config) &&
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

/* A key that cannot go, as a merged one cannot, may still yield to its alternative. */
static void remove_keys(struct patcher *patcher, bool of_entries)
{
    CONFIG_EACH(&patcher->old->config, given)
        if (!given->scope.in_list && (given->scope.entry != 0) == of_entries &&
            !counterpart(patcher->new, given->scope, given->setting))
            patch_key(patcher, given);
}

/*
 * Keys are removed last, so that a section whose only key is replaced keeps its place. Those that
 * number an entry go first, while that number still means what it did.
 */
static bool patch_keys(struct patcher *patcher)
{
    const struct assignment *layers = config_find(patcher->new, ALL_LAYERS, SETTING(layers));
    remove_keys(patcher, true);
    bool ok = !layers || patch_layer_count(patcher, layers);
    CONFIG_EACH(patcher->new, given)
        if (!given->scope.in_list && given != layers)
            ok = ok && patch_key(patcher, given);
    remove_keys(patcher, false);
    if (layer_mapping(patcher->old) && is_top_down(layer_mapping(patcher->old)))
        sort_layer_keys(&patcher->text);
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
    const struct preset_change *changes = patch->changes.items;
    for (size_t i = 0; i < patch->changes.count; i++)
        if (preset_patch_writes(patch, &changes[i]))
            CONFIG_EACH(&changes[i].removed, given)
                config_unset(&config, given->scope, given->setting);
    for (size_t i = 0; i < patch->changes.count; i++)
        if (preset_patch_writes(patch, &changes[i]))
            config_adopt(&config, &changes[i].added, PRIORITY_PRESET);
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
    bool read = reading_open(&result, text, patch, &ignored);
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
    bool ok = reading_open(&reading, text, patch, error);
    struct config chosen = chosen_config(patch, &reading.config);
    struct patcher patcher = {alloc_text(text), &reading, &chosen, .error = &ignored};
    ok = ok &&
         preset_read_included(reading.document.tree.root, patch->files, &patcher.included, error) &&
         ((patch_keys(&patcher) && drop_unused_anchors(&patcher, reading.document.tree.root)) ||
          refuse(patch, error));
    ok = ok && check_text(patch, patcher.text, &chosen, error);
    for (size_t i = 0; i < patcher.done.count; i++)
        free(patcher.done.items[i]);
    free(patcher.done.items);
    config_free(&patcher.included);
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
    bool ok = preset_patch_plan(&patch, text, name, NULL, world, &(struct layer_order){0}, error);
    bool picked =
        config_find(world->config, ALL_LAYERS, SETTING(seed))->scope.priority == PRIORITY_DEFAULT;
    for (size_t i = 0; i < patch.changes.count; i++)
        patch.changes.items[i].left_out = picked && patch.changes.items[i].cause == CAUSE_SEED;
    char *patched = ok ? preset_patch_write(&patch, error) : NULL;
    preset_patch_free(&patch);
    return patched;
}
