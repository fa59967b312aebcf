#include "formats/preset.h"

#include "formats/preset_inside.h"
#include "world/resolve.h"

const struct builtin *builtin_find(const char *name)
{
    const struct builtin *table = *name == '_' ? builtin_parts : builtin_presets;
    for (const struct builtin *builtin = table; builtin->name; builtin++)
        if (text_same_name(builtin->name, name))
            return builtin;
    return NULL;
}

/* Laying one preset over another */

/* A mapping of layers adds to those that were included. A number or a list says how many stay. */
static void lay_count_over(struct config *config, struct assignment count, const struct node *root)
{
    if (layer_mapping(root))
        count.value.number = MAX(count.value.number, count_layers(config));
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
    SCOPED_NODE const struct node *both = NULL;
    if (merges_by_name(&given) && merges_by_name(base) && base->scope.layer == given.scope.layer)
        both = node_overlay(base->value.tree, given.value.tree);
    if (both)
        given.value.tree = both;
    if (given.setting->entry_key)
        config_unset_entries(config, given.scope, given.setting);
    config_set(config, given);
}

/* Lays the settings that a document gives itself over the config. */
static void lay_over(struct config *config, const struct node *root, bool *size_unknown,
                     struct error *error)
{
    SCOPED(config_free)
    struct config own = preset_read_own(root, "", PRIORITY_PRESET, size_unknown, error);
    if (!config->assignments.count) {
        SWAP(*config, own);
        return;
    }
    const struct setting *layers = SETTING(layers);
    CONFIG_EACH(&own, given) {
        if (given->setting == layers)
            lay_count_over(config, *given, root);
        else
            lay_value_over(config, *given);
    }
}

/* Including */

struct includer {
    const struct preset_files *files;
    struct config *config;
    struct error *error;
    int count;                              /* of the presets that have been asked for */
    uint64_t being_read[MOST_INCLUDES + 1]; /* which those are, from the outermost */
};

static void include_all(struct includer *includer, const struct node *root, int depth);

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
    const char *from = name->location.name ? name->location.name : "", *slash = strrchr(from, '/');
    int folder = slash && name->text[0] != '/' ? (int)(slash + 1 - from) : 0;
    SCOPED_MEMORY char *path = alloc_format("%.*s%s", folder, from, name->text);
    uint64_t identity = files->identify(path, files->context);
    if (!identity)
        return node_fail(name, includer->error, "there is no file %.200s", path);
    return enter(includer, name, identity, depth) &&
           (files->open(path, tree, includer->error) ||
            node_fail(name, includer->error, "%.200s cannot be read as a preset", path));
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
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    if (includer->count > MOST_INCLUDES ||
        !(strpbrk(name->text, "./") ? open_file : open_builtin)(includer, name, depth, &tree))
        return;
    include_all(includer, tree.root, depth + 1);
    lay_over(includer->config, tree.root, &(bool){false}, includer->error);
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

/* Reading */

bool preset_read_with(const struct node *root, const struct preset_files *files,
                      struct config *config, struct error *error)
{
    int before = error->count;
    SCOPED(config_free) struct config read = {0};
    preset_read_included(root, files, &read, error);
    lay_over(&read, root, &(bool){false}, error);
    if (error->count > before)
        return false;
    *config = read;
    read = (struct config){0};
    return true;
}

bool preset_read(const struct node *root, struct config *config, struct error *error)
{
    return preset_read_with(root, NULL, config, error);
}

bool preset_check_with(const struct node *root, const struct preset_files *files,
                       struct error *error)
{
    int before = error->count;
    SCOPED(config_free) struct config config = {0};
    bool size_unknown = !preset_read_included(root, files, &config, error);
    lay_over(&config, root, &size_unknown, error);
    /* If the grid's size could not be read, conflicts with the default size would mislead. */
    if (!size_unknown)
        config_check(&config, error);
    return error->count == before;
}

bool preset_resembles(const struct node *root)
{
    int ours = 0, foreign = 0, labels = 0;
    if (root->kind != NODE_MAPPING)
        return false;
    NODE_EACH(root, entry) {
        const struct setting *setting = setting_find(entry->key);
        if (setting && setting->type == VALUE_TEXT)
            labels++; /* anybody's file may have a name */
        else if (setting || preset_is_section(entry->key) || text_same_name(entry->key, "include"))
            ours++;
        else if (!preset_is_users_key(entry->key))
            foreign++;
    }
    return ours ? ours >= foreign : labels && !foreign;
}

bool preset_read_key(const struct node *node, const char *key, enum priority priority,
                     struct config *config, struct error *error)
{
    int before = error->count;
    SCOPED(config_free) struct config read = {0};
    read = preset_read_own(node, key, priority, &(bool){false}, error);
    if (error->count == before)
        config_adopt(config, &read, priority);
    return error->count == before;
}

/* Whether a layout was typed as rows, which YAML would take for comments. */
static bool is_bare_rows(const char *key, const char *text)
{
    const char *dot = strrchr(key, '.');
    char first = text[strspn(text, " \r\n")];
    return text_same_name(dot ? dot + 1 : key, "layout") &&
           (!text[strspn(text, "#.,<> \r\n")] || (strchr(text, '\n') && !strchr("|>[-'\"", first)));
}

bool preset_assign(struct config *config, enum priority priority, const char *key_equals_value,
                   struct location location, struct error *error)
{
    const char *first = key_equals_value + strspn(key_equals_value, " ");
    const char *equals = strchr(first, '='), *end = equals;
    if (!equals || equals == first)
        return error_add(error, location, "expected KEY=VALUE, as in life.fill=52%%, not \"%.60s\"",
                         key_equals_value);
    while (end[-1] == ' ')
        end--;
    SCOPED_MEMORY char *key = alloc_format("%.*s", (int)(end - first), first);

    const char *text = equals + 1;
    const struct node rows = {NODE_TEXT, location, text, key, .key_location = location};
    SCOPED(yaml_tree_free) struct yaml_tree tree = {.root = &rows};
    if (!is_bare_rows(key, text) &&
        !yaml_tree_parse_value(&tree, text, location, &(struct error){0})) {
        struct error cause = {0}; /* It is parsed again for a cause that can follow the key. */
        yaml_tree_parse_value(&tree, text, NO_LOCATION, &cause);
        return error_add(error, location, "%s: %s", key, cause.text);
    }
    return preset_read_key(tree.root, key, priority, config, error);
}
