#include "formats/preset.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "config/value.h"
#include "yaml/node.h"

/* Where a node stands among the settings. */
struct path {
    const char *key; /* with its sections, as in "life.fill"; "" at the top of a layer or file */
    int layer;
    bool merged; /* it, or a mapping around it, came from a `<<` */
};

struct mention {
    const struct setting *setting;
    struct path path;
    struct location location;
};

struct reader {
    struct config config;
    enum priority priority;
    struct error *error;
    LIST_OF(struct mention) mentions;
    bool size_unknown; /* a mistake may have hidden the grid's size or the number of layers */
};

static void read_node(struct reader *reader, const struct node *node, struct path path);

static bool is_under(const struct setting *setting, const char *section, size_t length)
{
    return strncasecmp(setting->key, section, length) == 0 && setting->key[length] == '.';
}

/* Unknown keys */

/* Keys to offer, ending with NULL. It owns them. */
struct offer {
    LIST_OF(char *) keys;
};

static void offer_add(struct offer *offer, const char *key, size_t length)
{
    const char *last = offer->keys.count ? offer->keys.items[offer->keys.count - 1] : "";
    if (strlen(last) != length || strncmp(last, key, length) != 0)
        LIST_ADD(offer->keys, alloc_format("%.*s", (int)length, key));
}

static void offer_free(struct offer *offer)
{
    for (size_t i = 0; i < offer->keys.count; i++)
        free(offer->keys.items[i]);
    free(offer->keys.items);
}

static const char *last_part(const char *key)
{
    const char *dot = strrchr(key, '.');
    return dot ? dot + 1 : key;
}

/* The right name in the wrong section; else what its section has; else all at the top. */
static struct offer offer_for(const char *key)
{
    struct offer offer = {0};
    bool size = text_same_name(key, "size") || text_same_name(key, "grid.size");
    SETTINGS_EACH(setting) {
        if (size ? setting == SETTING(grid.width) || setting == SETTING(grid.height)
                 : text_same_name(last_part(setting->key), last_part(key)))
            offer_add(&offer, setting->key, strlen(setting->key));
    }
    bool misplaced = offer.keys.count > 0;
    SETTINGS_EACH(setting) {
        if (!misplaced && is_under(setting, key, strcspn(key, ".")))
            offer_add(&offer, setting->key, strlen(setting->key));
    }
    bool found = offer.keys.count > 0;
    SETTINGS_EACH(setting) {
        if (!found)
            offer_add(&offer, setting->key, strcspn(setting->key, "."));
    }
    LIST_ADD(offer.keys, NULL);
    return offer;
}

static void report_unknown(struct reader *reader, const struct node *node, const char *key)
{
    struct offer offer = offer_for(key);
    struct node entry = *node;
    entry.key = key;
    node_unknown(&entry, (const char *const *)offer.keys.items, reader->error);
    offer_free(&offer);
}

/* Values */

/* Whether the value should be used: not if it yields to an earlier one, or contradicts it. */
static bool mention(struct reader *reader, struct mention new)
{
    for (size_t i = 0; i < reader->mentions.count; i++) {
        const struct mention *old = &reader->mentions.items[i];
        if (old->path.layer != new.path.layer || !setting_competes(old->setting, new.setting))
            continue;
        if (new.path.merged)
            return false;
        if (old->path.merged)
            continue;
        char where[32] = "";
        if (old->location.line)
            text_append(where, sizeof where, " on line %d", old->location.line);
        if (old->setting == new.setting)
            return error_add(reader->error, new.location, "duplicate key %s: it is also set%s",
                             new.setting->key, where);
        return error_add(reader->error, new.location,
                         "%s: it cannot go with %s%s; give a rule or the limits, not both",
                         new.setting->key, old->setting->key, where);
    }
    new.path.key = NULL; /* it does not last */
    LIST_ADD(reader->mentions, new);
    return true;
}

static void give(struct reader *reader, const struct node *node, struct path path,
                 const struct setting *setting, union value value)
{
    if (mention(reader, (struct mention){setting, path, node->key_location}))
        config_set(
            &reader->config,
            (struct assignment){setting, {reader->priority, path.layer}, value, node->location});
}

static bool is_blank(const struct node *node)
{
    return !node->first && node->kind <= NODE_TEXT && !node->text[strspn(node->text, " \n")];
}

/* In a file it says nothing. Typed as an option, it asks for the default. */
static void read_blank(struct reader *reader, const struct node *node, struct path path,
                       const struct setting *setting)
{
    if (reader->priority == PRIORITY_PRESET)
        return;
    if (value_is_absent(setting, setting->default_value))
        error_add(reader->error, node->location, "%s needs a value", setting->key);
    else
        give(reader, node, path, setting, setting->default_value);
}

static void read_setting(struct reader *reader, const struct node *node, struct path path,
                         const struct setting *setting)
{
    if (setting->whole_world && path.layer != ALL_LAYERS) {
        error_add(reader->error, node->key_location,
                  "%s: it is the same for all layers, so it cannot be set for layer %d",
                  setting->key, path.layer + 1);
        return;
    }
    union value value;
    bool layout = setting->type == VALUE_LAYOUT;
    bool whole = !layout || node_check_rows(node, reader->error);
    if (whole && is_blank(node)) {
        read_blank(reader, node, path, setting);
    } else if (whole && node_value(node, setting, &value, reader->error)) {
        give(reader, node, path, setting, value);
        value_free(setting, value);
    } else if (setting->whole_world || layout) {
        reader->size_unknown = true;
    }
}

/* Sections and layers */

static bool is_section(const char *key)
{
    SETTINGS_EACH(setting) {
        if (is_under(setting, key, strlen(key)))
            return true;
    }
    return false;
}

static void report_not_section(struct reader *reader, const struct node *node, struct path path)
{
    if (*path.key) {
        char *inside = alloc_format("%s.", path.key), names[400] = "";
        struct offer offer = offer_for(inside);
        text_append_names(names, sizeof names, (const char *const *)offer.keys.items);
        error_add(reader->error, node->location, "%s: this is a section; set %s", path.key, names);
        offer_free(&offer);
        free(inside);
    } else {
        char what[32] = "a preset";
        if (path.layer != ALL_LAYERS)
            snprintf(what, sizeof what, "layer %d", path.layer + 1);
        error_add(reader->error, node->location,
                  "%s takes settings, as in `algorithm: life` with a space after the colon, not "
                  "%s%.40s%s",
                  what, node->kind == NODE_LIST ? "a list" : "\"", node->text,
                  node->kind == NODE_LIST ? "" : "\"");
    }
}

static void read_section(struct reader *reader, const struct node *node, struct path path)
{
    if (node->kind != NODE_MAPPING) {
        if (!is_blank(node))
            report_not_section(reader, node, path);
        return;
    }
    NODE_EACH(node, entry) {
        char *key = alloc_format("%s%s%s", path.key, *path.key ? "." : "", entry->key);
        if (*key)
            read_node(reader, entry, (struct path){key, path.layer, path.merged || entry->merged});
        else
            report_unknown(reader, entry, key);
        free(key);
    }
}

static void read_layer_list(struct reader *reader, const struct node *list, struct path path)
{
    if (list->count < 1 || list->count > MAX_LAYERS) {
        reader->size_unknown = true;
        error_add(reader->error, list->location, "layers: a list takes 1 to %d entries, not %d",
                  MAX_LAYERS, list->count);
        return;
    }
    give(reader, list, path, SETTING(layers), (union value){list->count});
    int layer = 0;
    NODE_EACH(list, item) {
        read_section(reader, item, (struct path){"", layer++, path.merged});
    }
}

/* `rest` follows "layers.". */
static void read_numbered_layer(struct reader *reader, const struct node *node, struct path path,
                                const char *rest)
{
    size_t length = strcspn(rest, ".");
    char *digits = alloc_format("%.*s", (int)length, rest);
    uint64_t number;
    if (!text_to_unsigned(digits, &number) || number < 1 || number > MAX_LAYERS)
        error_add(reader->error, node->key_location,
                  "%s: expected a layer's number, from 1 to %d, as in layers.2.algorithm; in a "
                  "list of layers, begin each with a dash",
                  path.key, MAX_LAYERS);
    else
        read_node(
            reader, node,
            (struct path){rest + length + (rest[length] == '.'), (int)number - 1, path.merged});
    free(digits);
}

static void read_node(struct reader *reader, const struct node *node, struct path path)
{
    static const char numbered[] = "layers.";
    const struct setting *setting = setting_find(path.key);
    bool layers = setting == SETTING(layers) && path.layer == ALL_LAYERS;
    if (path.layer == ALL_LAYERS && strncasecmp(path.key, numbered, strlen(numbered)) == 0)
        read_numbered_layer(reader, node, path, path.key + strlen(numbered));
    else if (layers && node->kind == NODE_LIST)
        read_layer_list(reader, node, path);
    else if (setting && !(layers && node->kind == NODE_MAPPING))
        read_setting(reader, node, path, setting);
    else if (layers || !*path.key || is_section(path.key))
        read_section(reader, node, path);
    else
        report_unknown(reader, node, path.key);
}

/* Leaves all that could be read in reader->config, and says whether that was everything. */
static bool read_all(struct reader *reader, const struct node *root, const char *key)
{
    int before = reader->error->count;
    read_node(reader, root, (struct path){.key = key, .layer = ALL_LAYERS});
    free(reader->mentions.items);
    return reader->error->count == before;
}

bool preset_read(const struct node *root, struct config *config, struct error *error)
{
    struct reader reader = {.priority = PRIORITY_PRESET, .error = error};
    bool ok = read_all(&reader, root, "");
    if (ok)
        *config = reader.config;
    else
        config_free(&reader.config);
    return ok;
}

bool preset_check(const struct node *root, struct error *error)
{
    struct reader reader = {.priority = PRIORITY_PRESET, .error = error};
    bool ok = read_all(&reader, root, "");
    /* Conflicts with a default size that was never meant would only mislead. */
    if (!reader.size_unknown && !config_check(&reader.config, error))
        ok = false;
    config_free(&reader.config);
    return ok;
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
        else if (setting || is_section(entry->key))
            ours++;
        else
            foreign++;
    }
    return ours ? ours >= foreign : labels && !foreign;
}

static bool read_assigned(struct reader *reader, const char *key, const char *text,
                          struct location location)
{
    /* Rows pasted in as they are would all be comments. */
    if (setting_find(last_part(key)) == SETTING(layout) && !text[strspn(text, "#.,<> \r\n")]) {
        struct node rows = {NODE_TEXT, location, text, key, .key_location = location};
        return read_all(reader, &rows, key);
    }
    /* Once for mistakes in the syntax, whose messages would not name the key. */
    struct yaml_tree tree;
    struct error cause = {0};
    if (!yaml_tree_parse_value(&tree, text, NO_LOCATION, &cause))
        return error_add(reader->error, location, "%s: %s", key, cause.text);
    yaml_tree_free(&tree);

    bool ok = yaml_tree_parse_value(&tree, text, location, reader->error) &&
              read_all(reader, tree.root, key);
    yaml_tree_free(&tree);
    return ok;
}

bool preset_assign(struct config *config, enum priority priority, const char *key_equals_value,
                   struct location location, struct error *error)
{
    const char *first = key_equals_value + strspn(key_equals_value, " ");
    const char *equals = strchr(first, '=');
    if (!equals || equals == first)
        return error_add(error, location, "expected KEY=VALUE, as in life.fill=52%%, not \"%.60s\"",
                         key_equals_value);
    const char *end = equals;
    while (end[-1] == ' ')
        end--;

    char *key = alloc_format("%.*s", (int)(end - first), first);
    struct reader reader = {.priority = priority, .error = error};
    bool ok = read_assigned(&reader, key, equals + 1, location);
    if (ok)
        config_adopt(config, &reader.config, priority);
    config_free(&reader.config);
    free(key);
    return ok;
}
