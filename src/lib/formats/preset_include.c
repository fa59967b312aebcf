#include "formats/preset_include.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/builtin.h"
#include "formats/preset_reader.h"
#include "world/settings.h"
#include "yaml/node.h"
#include "yaml/overlay.h"

bool preset_merges_by_name(const struct assignment *given)
{
    return given && given->setting->type == VALUE_TREE && !given->scope.entry &&
           !given->scope.partial && given->value.tree->kind == NODE_MAPPING;
}

/* A mapping of layers adds to those that were included. A number or a list says how many stay. */
static void lay_count_over(struct config *config, struct assignment count, const struct node *root)
{
    const struct node *layers = node_find(root, "layers");
    if (layers && layers->kind == NODE_MAPPING)
        count.value.number =
            MAX(count.value.number, config_value(config, ALL_LAYERS, count.setting).number);
    config_set(config, count);
    while (config_layer_start(config, count.value.number) !=
           config_layer_start(config, MAX_LAYERS)) {
        const struct assignment *last = config_layer_start(config, MAX_LAYERS) - 1;
        config_unset(config, last->scope, last->setting);
    }
}

static void lay_value_over(struct config *config, struct assignment given)
{
    const struct assignment *base = config_find(config, given.scope.layer, given.setting);
    bool merges = preset_merges_by_name(&given) && preset_merges_by_name(base) &&
                  base->scope.layer == given.scope.layer;
    if (merges)
        given.value.tree = node_overlay(base->value.tree, given.value.tree);
    if (given.setting->entry_key)
        config_unset_entries(config, given.scope, given.setting);
    config_set(config, given);
    if (merges)
        node_release(given.value.tree);
}

void preset_lay_over(struct config *config, struct config *own, const struct node *root)
{
    if (!config->assignments.count) {
        config_free(config);
        *config = *own;
        return;
    }
    const struct setting *layers = SETTING(layers);
    CONFIG_EACH(own, given) {
        if (given->setting == layers)
            lay_count_over(config, *given, root);
        else
            lay_value_over(config, *given);
    }
    config_free(own);
}

struct includer {
    const struct preset_files *files;
    struct config *config;
    struct error *error;
    int count;                              /* of the presets that have been asked for */
    uint64_t being_read[MOST_INCLUDES + 1]; /* which those are, from the outermost */
};

static void include_all(struct includer *includer, const struct node *root, int depth);

/* Returns the path that a name in a file stands for. The caller frees it. */
static char *path_of(const struct node *name)
{
    const char *from = name->location.name ? name->location.name : "", *slash = strrchr(from, '/');
    int length = slash && name->text[0] != '/' ? (int)(slash + 1 - from) : 0;
    return alloc_format("%.*s%s", length, from, name->text);
}

/* Notes that a preset is being read at that depth, unless it is being read already. */
static bool enter(struct includer *includer, const struct node *name, uint64_t identity, int depth)
{
    for (int outer = 0; outer < depth; outer++)
        if (includer->being_read[outer] == identity)
            return node_fail(name, includer->error,
                             "the includes go in a circle, since %s leads back to this file",
                             name->text);
    includer->being_read[depth] = identity;
    return true;
}

static bool open_builtin(struct includer *includer, const struct node *name, int depth,
                         struct yaml_tree *tree)
{
    const struct builtin *builtin = builtin_find(name->text);
    if (!builtin)
        return node_fail(name, includer->error,
                         "there is no built-in preset named \"%.60s\"; name a file with its "
                         "ending, as in %.60s.yaml",
                         name->text, name->text);
    return enter(includer, name, (uintptr_t)builtin, depth) &&
           yaml_tree_parse(tree, builtin->text, strlen(builtin->text), builtin->name,
                           includer->error);
}

static bool open_file(struct includer *includer, const struct node *name, int depth,
                      struct yaml_tree *tree)
{
    const struct preset_files *files = includer->files;
    if (!files)
        return node_fail(
            name, includer->error,
            "%.200s cannot be included, since the library and saved maps read no "
            "files; `hexcave generate -f preset` writes a preset and its includes as one",
            name->text);
    char *path = path_of(name);
    uint64_t identity = files->identify(path, files->context);
    bool ok = (identity || node_fail(name, includer->error, "there is no file %.200s", path)) &&
              enter(includer, name, identity, depth) &&
              (files->open(path, tree, includer->error) ||
               node_fail(name, includer->error, "%.200s cannot be read as a preset", path));
    free(path);
    return ok;
}

static void include(struct includer *includer, const struct node *name, int depth)
{
    if (name->kind != NODE_TEXT || !*name->text) {
        node_fail(name, includer->error, "expected a preset's path or name, or a list of them");
        return;
    }
    if (++includer->count == MOST_INCLUDES + 1)
        node_fail(name, includer->error, "a preset can include up to %d others in all",
                  MOST_INCLUDES);
    struct yaml_tree tree = {0};
    if (includer->count > MOST_INCLUDES ||
        !(strpbrk(name->text, "./") ? open_file : open_builtin)(includer, name, depth, &tree))
        return;
    include_all(includer, tree.root, depth + 1);
    struct config own = preset_read_own(tree.root, "", PRIORITY_PRESET, NULL, includer->error);
    preset_lay_over(includer->config, &own, tree.root);
    yaml_tree_free(&tree);
}

static void include_all(struct includer *includer, const struct node *root, int depth)
{
    const struct node *names = node_find(root, "include");
    if (names && names->kind != NODE_LIST)
        include(includer, names, depth);
    else
        NODE_EACH(names, name)
            include(includer, name, depth);
}

bool preset_read_included(const struct node *root, const struct preset_files *files,
                          struct config *config, struct error *error)
{
    int before = error->count;
    struct includer includer = {files, config, .error = error};
    if (files && root->location.name)
        includer.being_read[0] = files->identify(root->location.name, files->context);
    include_all(&includer, root, 1);
    return error->count == before;
}
