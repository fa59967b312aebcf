/*
 * The work has two halves. First the preset's config is changed until it gives the wanted settings.
 * Then each assignment that this has removed, changed or added becomes an edit of the text.
 */
#include "formats/preset_patch.h"

#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "formats/preset.h"
#include "formats/preset_keys.h"
#include "formats/preset_write.h"
#include "world/difference.h"
#include "world/flatten.h"
#include "world/revise.h"
#include "yaml/node.h"
#include "yaml/patch.h"

static int count_layers(const struct config *config)
{
    return config_value(config, ALL_LAYERS, SETTING(layers)).number;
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
static struct config revised_config(const struct config *preset, const struct config *wanted)
{
    struct config revised = {0};
    CONFIG_EACH(preset, given)
        if (!is_in_the_way(given, wanted))
            config_set(&revised, *given);
    struct config changes = config_difference(&revised, wanted, PRIORITY_PRESET);
    config_adopt(&revised, &changes, PRIORITY_PRESET);
    config_free(&changes);
    return revised;
}

/* Whether an assignment has a key of its own in the file. A value inside a list is the list's. */
static bool has_key(const struct assignment *given)
{
    return given->scope.priority == PRIORITY_PRESET && !given->scope.in_list;
}

/* Returns the assignment that has the same key in another config, or NULL. */
static const struct assignment *counterpart(const struct config *config,
                                            const struct assignment *given)
{
    CONFIG_EACH_OF_LAYER(config, given->scope.layer, other)
        if (has_key(other) && other->setting == given->setting &&
            other->scope.entry == given->scope.entry)
            return other;
    return NULL;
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
    struct yaml_tree old = {0}, new = {0};
    bool ok = yaml_patch_update(
        &patcher->text, key, value_node(patcher->old, counterpart(patcher->old, given), &old),
        value_node(patcher->new, counterpart(patcher->new, given), &new), patcher->error);
    yaml_tree_free(&old);
    yaml_tree_free(&new);
    return ok;
}

/* A list of layers is counted by its items, so it gains empty ones or loses its last. */
static bool patch_layer_count(struct patcher *patcher, const struct assignment *given)
{
    int count = yaml_patch_count_items(patcher->text, "layers");
    if (!count)
        return patch_key(patcher, given);
    bool ok = true;
    for (; ok && count < given->value.number; count++)
        ok = yaml_patch_append(&patcher->text, "layers", "{}", patcher->error);
    for (; ok && count > given->value.number; count--) {
        char *last = alloc_format("layers.%d", count);
        ok = yaml_patch_remove(&patcher->text, last, patcher->error);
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
        if (has_key(given) && given != layers)
            ok = ok && patch_key(patcher, given);
    CONFIG_EACH(patcher->old, given)
        if (has_key(given) && !counterpart(patcher->new, given))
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

/*
 * Reads a preset as the explorer would now: if it has no seed, it keeps the one picked at random.
 */
static bool read_preset(const struct node *root, const struct config *wanted, struct config *config,
                        struct error *error)
{
    if (!preset_read(root, config, error))
        return false;
    config_adopt(config, wanted, PRIORITY_DEFAULT);
    return true;
}

static bool gives_settings(const char *text, const struct resolved *wanted)
{
    struct error ignored = {0};
    struct yaml_tree tree = {0};
    struct config config = {0};
    bool same = yaml_tree_parse(&tree, text, strlen(text), "", &ignored) &&
                read_preset(tree.root, &wanted->config, &config, &ignored) &&
                resolved_matches(wanted, &config);
    config_free(&config);
    yaml_tree_free(&tree);
    return same;
}

/* Returns the text with the values of `values` if it then gives the wanted settings, else NULL. */
static char *try_patch(const char *text, const struct node *root, const struct config *preset,
                       const struct config *values, const struct resolved *wanted)
{
    struct error ignored = {0};
    struct config revised = revised_config(preset, values);
    struct patcher patcher = {alloc_text(text), preset, &revised, &ignored};
    bool ok = patch_keys(&patcher) && drop_unused_anchors(&patcher, root) &&
              gives_settings(patcher.text, wanted);
    config_free(&revised);
    if (ok)
        return patcher.text;
    free(patcher.text);
    return NULL;
}

/*
 * An option can overrule a layout's size, start or exit, but a key in the same file cannot. The
 * second try therefore takes the flattened settings, whose layouts have been redrawn to agree.
 */
static char *patch(const char *text, const struct node *root, const struct config *preset,
                   const struct resolved *wanted)
{
    char *patched = try_patch(text, root, preset, &wanted->config, wanted);
    if (!patched) {
        struct config flat = flatten(wanted);
        patched = try_patch(text, root, preset, &flat, wanted);
        config_free(&flat);
    }
    return patched;
}

char *preset_patch(const char *text, const char *name, const struct world *world,
                   struct error *error)
{
    bool exact;
    struct config stepped = world_config(world, &exact), preset = {0};
    struct resolved *wanted = resolve(&stepped, error);
    struct yaml_tree tree = {0};
    char *patched = NULL;
    if (wanted && yaml_tree_parse(&tree, text, strlen(text), name, error) &&
        read_preset(tree.root, &stepped, &preset, error)) {
        patched = patch(text, tree.root, &preset, wanted);
        if (!patched)
            error_add(error, LOCATION_NAMED(name),
                      "these changes cannot be written into it; save them under another name");
    }
    yaml_tree_free(&tree);
    resolved_release(wanted);
    config_free(&preset);
    config_free(&stepped);
    return patched;
}
