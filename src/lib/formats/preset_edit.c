/* Carries changes of settings into the text of a preset, under the keys that it has for them. */
#include "formats/preset_inside.h"
#include "yaml/patch.h"

static const struct node empty_mapping = {NODE_MAPPING, .text = "", .key = ""};

const struct assignment *preset_counterpart(const struct config *config,
                                            const struct assignment *given)
{
    CONFIG_EACH_OF_ENTRY(config, given->scope.layer, given->scope.entry, other)
        if (other->setting == given->setting && other->scope.in_list == given->scope.in_list)
            return other;
    return NULL;
}

bool preset_has_key(const struct node *root, const struct assignment *given)
{
    return yaml_path_find(root, config_key(given).text) != NULL;
}

/* Moving layers */

static int first_layer_of(const char *key)
{
    struct interval layers;
    return preset_take_layers(key, &layers) ? layers.low : 0;
}

/* Keeps a mapping of layers in order from the top down, if it was so in the `old` preset. */
static void sort_layer_keys(const struct node **root, const struct node *old)
{
    const struct node *layers = layer_mapping(*root);
    NODE_EACH(layer_mapping(old), entry)
        if (entry->next && first_layer_of(entry->key) > first_layer_of(entry->next->key))
            return;
    SCOPED(yaml_tree_free) struct yaml_tree memory = {0};
    struct node sorted = empty_mapping;
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        NODE_EACH(layers, entry)
            if (first_layer_of(entry->key) == layer)
                yaml_tree_add(&memory, &sorted, *entry);
    if (layers)
        yaml_path_set(root, "layers", &sorted);
}

/* An entry under a new key, and how many layers it was for. */
struct renumbered {
    struct node entry;
    int width;
};

struct arrangement {
    const int *from;
    int count;
    LIST_OF(struct renumbered) entries;
    struct yaml_tree memory;
};

/* If two entries come to have one key, the narrower has it. The other's values are added later. */
static void add_renumbered(struct arrangement *arrangement, struct renumbered new)
{
    LIST_EACH(arrangement->entries, rival) {
        if (strcmp(rival->entry.key, new.entry.key) == 0) {
            *rival = new.width < rival->width ? new : *rival;
            return;
        }
    }
    LIST_ADD(arrangement->entries, new);
}

/* Adds a copy of an entry for each run of layers that its layers have become. */
static void renumber(struct arrangement *arrangement, struct node entry, const char *prefix)
{
    struct interval old;
    const int *from = arrangement->from;
    const char *rest = *prefix ? yaml_path_after(entry.key, prefix) : entry.key;
    if (!*prefix || rest)
        rest = preset_take_layers(rest, &old);
    if (!rest)
        add_renumbered(arrangement, (struct renumbered){entry, 0});
    for (int start = 0, end; rest && start < arrangement->count; start = MAX(end, start + 1)) {
        int limit = old.high > old.low ? arrangement->count : start + 1;
        for (end = start; end < limit && from[end] >= old.low && from[end] <= old.high;)
            end++;
        if (end == start)
            continue;
        SCOPED_MEMORY char *numbers = preset_layers_key((struct interval){start, end - 1});
        entry.key = yaml_tree_keep(&arrangement->memory,
                                   alloc_format("%s%s%s%s%s", prefix, *prefix ? "." : "", numbers,
                                                *rest ? "." : "", rest));
        add_renumbered(arrangement, (struct renumbered){entry, old.high - old.low});
    }
}

/* Arranges a list of layers, or a mapping whose keys have `prefix` before their numbers. */
static struct node arranged(struct arrangement *arrangement, const struct node *old,
                            const char *prefix)
{
    struct node new = node_without_children(old);
    for (int layer = 0; old->kind == NODE_LIST && layer < arrangement->count; layer++) {
        const struct node *item = node_item(old, arrangement->from[layer]);
        yaml_tree_add(&arrangement->memory, &new, item ? *item : empty_mapping);
    }
    arrangement->entries.count = 0;
    NODE_EACH(old->kind == NODE_MAPPING ? old : NULL, entry)
        renumber(arrangement, *entry, prefix);
    LIST_EACH(arrangement->entries, each)
        yaml_tree_add(&arrangement->memory, &new, each->entry);
    return new;
}

char *preset_arrange(const struct preset_text *preset, const int *from, int count)
{
    struct arrangement arrangement = {from, .count = count};
    struct node top = arranged(&arrangement, preset->tree.root, "layers");
    SCOPED_NODE const struct node *root = node_share(&top);
    const struct node *layers = node_find(root, "layers");
    if (layers && layers->first) {
        struct node moved = arranged(&arrangement, layers, "");
        yaml_path_set(&root, "layers", moved.first ? &moved : NULL);
    }
    free(arrangement.entries.items);
    yaml_tree_free(&arrangement.memory);
    sort_layer_keys(&root, preset->tree.root);
    return yaml_splice(preset->text, root, COMMENTS_GO);
}

/* Changing keys */

struct patcher {
    const struct node *root, *old_root; /* the preset as it is becoming, and as it was */
    const struct config *old, *new, *included;
    note_list done; /* the paths that have been rewritten */
};

/*
 * Returns, as a shared node or NULL, what a config has in the place of an assignment. `range` is
 * the layers of the key that it is to stand under, or 0.
 */
static const struct node *node_in(const struct config *config, const struct assignment *given,
                                  uint64_t range)
{
    SCOPED(node_maker_free) struct node_maker maker = {config, .range = range};
    given = preset_counterpart(config, given);
    struct node node = given ? preset_value_node(&maker, given) : empty_mapping;
    return given ? node_share(&node) : NULL;
}

/* Whether two configs have the same in the places of two assignments of one setting. */
static bool have_the_same(const struct config *a, struct assignment in_a, const struct config *b,
                          struct assignment in_b)
{
    const struct assignment *first = preset_counterpart(a, &in_a),
                            *second = preset_counterpart(b, &in_b);
    if (!first || !second || !first->setting->entry_key)
        return first && second ? value_same(first->setting, first->value, second->value)
                               : first == second;
    SCOPED_NODE const struct node *one = node_in(a, first, 0), *other = node_in(b, second, 0);
    return yaml_same(one, other);
}

/* Whether each layer of a range is to have what the assignment's layer is, or has its own key. */
static bool holds_throughout(const struct patcher *patcher, const struct assignment *given,
                             struct interval range)
{
    struct assignment other = *given;
    for (other.scope.layer = range.low; other.scope.layer <= range.high; other.scope.layer++)
        if (!have_the_same(patcher->new, *given, patcher->new, other) &&
            !preset_has_key(patcher->old_root, &other))
            return false;
    return true;
}

/* Returns the run of layers round an assignment's that all get its value, and had none before. */
static struct interval run_around(const struct patcher *patcher, const struct assignment *given)
{
    struct assignment other = *given;
    int ends[2];
    for (int side = 0, step = -1; side < 2; side++, step = 1) {
        for (other.scope.layer = ends[side] = given->scope.layer;
             other.scope.layer >= 0 && !preset_counterpart(patcher->old, &other) &&
             have_the_same(patcher->new, *given, patcher->new, other);
             other.scope.layer += step)
            ends[side] = other.scope.layer;
    }
    return (struct interval){ends[0], ends[1]};
}

/* Returns the path of an assignment under the key of some layers, for the caller to free. */
static char *path_under(struct interval layers, struct assignment given)
{
    given.scope.layer = ALL_LAYERS;
    struct phrase inner = config_key(&given);
    SCOPED_MEMORY char *key = preset_layers_key(layers);
    return layers.low == ALL_LAYERS ? alloc_text(inner.text)
                                    : alloc_format("layers.%s.%s", key, inner.text);
}

/*
 * Returns the layers under whose key a change is written. A key of `layers` is best if the change
 * holds throughout it: the narrowest that has the setting already, and after those the widest.
 * Failing that, neighbouring layers that get the same value share a new key, except in a list.
 */
static struct interval layers_for(const struct patcher *patcher, const struct assignment *given)
{
    int layer = given->scope.layer, best_rank = 0;
    struct interval best = {layer, layer}, range;
    const struct node *layers = node_find(patcher->old_root, "layers");
    if (preset_has_key(patcher->old_root, given) || (layers && layers->kind == NODE_LIST))
        return best;
    best = run_around(patcher, given);
    NODE_EACH(layers, entry) {
        const char *rest = preset_take_layers(entry->key, &range);
        if (!rest || *rest || layer < range.low || layer > range.high)
            continue;
        SCOPED_MEMORY char *path = path_under(range, *given);
        int width = range.high - range.low;
        int rank = yaml_path_find(patcher->old_root, path) ? 2 * MAX_LAYERS - width : width;
        if (rank > best_rank && holds_throughout(patcher, given, range)) {
            best = range;
            best_rank = rank;
        }
    }
    return best;
}

/* Returns what node_in() does, less the entries that an included preset gives; or NULL for none. */
static const struct node *own_node_in(const struct patcher *patcher, const struct config *config,
                                      const struct assignment *given, uint64_t range)
{
    SCOPED_NODE const struct node *whole = node_in(config, given, range);
    const struct assignment *base = preset_counterpart(patcher->included, given);
    if (!whole || whole->kind != NODE_MAPPING || !merges_by_name(base))
        return node_share(whole);
    SCOPED(yaml_tree_free) struct yaml_tree memory = {0};
    SCOPED_MEMORY node_index known = node_index_make(base->value.tree);
    struct node own = empty_mapping;
    NODE_EACH(whole, entry)
        if (node_hash(node_index_find(known, entry->key)) != node_hash(entry))
            yaml_tree_add(&memory, &own, *entry);
    return own.first ? node_share(&own) : NULL;
}

/* Whether two lists have as many entries, and each has kept all of its fields. */
static bool only_fields_differ(const struct node *old, const struct node *new)
{
    bool kept = old && new && old->count == new->count;
    for (int i = 0; kept && i < old->count; i++)
        NODE_EACH(node_item(old, i), field)
            kept = kept && node_find(node_item(new, i), field->key);
    return kept;
}

/* A list that is written elsewhere is not copied, but changed by keys such as things.2.count. */
static bool patch_by_number(struct patcher *patcher, const char *path, const struct node *old,
                            const struct node *new)
{
    for (int i = 0; i < new->count; i++) {
        NODE_EACH(node_item(new, i), field) {
            SCOPED_MEMORY char *inner = alloc_format("%s.%d.%s", path, i + 1, field->key);
            if (!yaml_path_update(&patcher->root, inner, node_find(node_item(old, i), field->key),
                                  field))
                return false;
        }
    }
    return true;
}

/* Gives a mapping of layers a key for those, if it has none. Short values then share a line. */
static void need_layers_key(struct patcher *patcher, struct interval layers)
{
    SCOPED_MEMORY char *key = preset_layers_key(layers), *path = alloc_format("layers.%s", key);
    if (!yaml_path_find(patcher->root, path))
        yaml_path_set(&patcher->root, path, &empty_mapping);
}

/* Removes keys such as tiles.mud.cost that lead into a tree, and returns whether there were any. */
static bool remove_parts(struct patcher *patcher, const char *path)
{
    bool any = false;
    for (const struct node *part; (part = yaml_path_find_part(patcher->root, path)); any = true) {
        SCOPED_NODE const struct node *before = patcher->root;
        patcher->root = node_replace(before, part, NULL);
    }
    return any;
}

/* Rewrites one key, which may be missing from the old config or from the new one. */
static bool patch_key(struct patcher *patcher, const struct assignment *given)
{
    if (have_the_same(patcher->old, *given, patcher->new, *given))
        return true;
    struct interval layers = layers_for(patcher, given);
    SCOPED_MEMORY char *path = path_under(layers, *given);
    size_t done = patcher->done.count;
    notes_add(&patcher->done, "%s", path);
    if (patcher->done.count == done)
        return true;

    uint64_t range = layers.low >= 0 && layers.high > layers.low ? layers_between(layers) : 0;
    SCOPED_NODE const struct node *old = own_node_in(patcher, patcher->old, given, range);
    SCOPED_NODE const struct node *new = own_node_in(patcher, patcher->new, given, range);
    bool had_parts = given->setting->type == VALUE_TREE && remove_parts(patcher, path);
    const struct node *written = yaml_path_find(patcher->root, path);
    if (layers.low != ALL_LAYERS && layer_mapping(patcher->old_root) && !written && new)
        need_layers_key(patcher, layers);
    bool listed = written && written->kind == NODE_LIST && written->first;
    if (!listed && given->setting->type == VALUE_ENTRIES && only_fields_differ(old, new))
        return patch_by_number(patcher, path, old, new);
    return yaml_path_update(&patcher->root, path, had_parts ? written : old, new);
}

/* Whether layers get their first values of their own, of which neighbours have none in common. */
static bool suits_a_list(const struct patcher *patcher)
{
    enum { MOST_LISTED_LAYERS = 12 }; /* more would bury the few with settings among empty items */
    bool any = false;
    CONFIG_EACH(patcher->new, given) {
        struct interval run =
            given->scope.in_list ? (struct interval){0} : run_around(patcher, given);
        if (run.high > run.low)
            return false;
        any |= given->scope.layer != ALL_LAYERS;
    }
    return any && count_layers(patcher->new) <= MOST_LISTED_LAYERS &&
           config_layer_start(patcher->old, 0) == config_layer_start(patcher->old, MAX_LAYERS);
}

/* A list of layers is counted by its items, and a number may become such a list. */
static bool patch_layer_count(struct patcher *patcher, const struct assignment *given)
{
    const struct node *layers = node_find(patcher->root, "layers");
    if ((!layers || !layers->first) && !suits_a_list(patcher))
        return patch_key(patcher, given);
    SCOPED(yaml_tree_free) struct yaml_tree memory = {0};
    struct node list = {NODE_LIST, .text = ""};
    for (int layer = 0; layer < given->value.number; layer++)
        yaml_tree_add(&memory, &list,
                      node_item(layers, layer) ? *node_item(layers, layer) : empty_mapping);
    return yaml_path_set(&patcher->root, "layers", &list);
}

/* A mapping of layers is counted by its highest key. */
static void need_last_layer(struct patcher *patcher)
{
    int last = count_layers(patcher->new) - 1;
    struct interval range;
    NODE_EACH(layer_mapping(patcher->root), entry)
        if (preset_take_layers(entry->key, &range) && range.high == last)
            return;
    if (last >= count_layers(patcher->old))
        need_layers_key(patcher, (struct interval){last, last});
}

static void remove_keys(struct patcher *patcher, bool of_entries)
{
    CONFIG_EACH(patcher->old, given)
        if (!given->scope.in_list && (given->scope.entry != 0) == of_entries &&
            !preset_counterpart(patcher->new, given))
            patch_key(patcher, given);
}

/* Keys that number an entry are removed first, while that number still means what it did. */
static bool patch_keys(struct patcher *patcher)
{
    const struct assignment *layers = config_find(patcher->new, ALL_LAYERS, SETTING(layers));
    remove_keys(patcher, true);
    bool keyed = layer_mapping(patcher->root),
         ok = !layers || keyed || patch_layer_count(patcher, layers);
    CONFIG_EACH(patcher->new, given)
        if (!given->scope.in_list && given != layers)
            ok = ok && patch_key(patcher, given);
    remove_keys(patcher, false);
    if (keyed)
        need_last_layer(patcher);
    sort_layer_keys(&patcher->root, patcher->old_root);
    return ok;
}

/* A key of the user's own that lacks the x- is allowed only while an alias repeats its value. */
static char *without_unused_anchors(const char *text, const struct node *before)
{
    SCOPED(yaml_tree_free) struct yaml_tree after = {0};
    if (!text || !yaml_tree_parse(&after, text, strlen(text), "", &(struct error){0}))
        return NULL;
    SCOPED_NODE const struct node *root = node_share(after.root);
    NODE_EACH(before, old) {
        const struct node *new = old->aliased ? node_find(after.root, old->key) : NULL;
        if (new && !new->aliased && !strchr(old->key, '.') && !setting_find(old->key) &&
            !preset_is_section(old->key) && !preset_is_users_key(old->key))
            yaml_path_set(&root, old->key, NULL);
    }
    return root->count == after.root->count ? alloc_text(text)
                                            : yaml_splice(text, root, COMMENTS_STAY);
}

char *preset_edit(const struct preset_text *preset, const struct config *included,
                  const struct config *new)
{
    const struct node *old = preset->tree.root;
    struct patcher patcher = {node_share(old), old, &preset->config, new, .included = included};
    SCOPED_MEMORY char *text =
        patch_keys(&patcher) ? yaml_splice(preset->text, patcher.root, COMMENTS_STAY) : NULL;
    node_release(patcher.root);
    notes_free(&patcher.done);
    return without_unused_anchors(text, old);
}
