/* Turns the keys of one document into assignments. preset.c adds what the document includes. */
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <strings.h>

#include "formats/preset_inside.h"

enum { ANY_CHOICE = -1, MENTION_LISTS = 64 };
enum { MOST_PARTS = 1000 }; /* keys that lead into trees, each of which costs a copy of its tree */

/* Where a node stands among the settings. */
struct path {
    const char *key; /* as in "life.fill"; "" at the top of a file, a layer or an entry */
    struct scope scope;
    struct group *group;
    bool merged; /* the node, or a mapping around it, came from a `<<` */

    /* Within an entry of a list: the list, and for a stage its algorithm if that is known. */
    const struct setting *list;
    int choice;
};

/* A setting that the document has already given, kept to find duplicates. */
struct mention {
    const struct setting *setting;
    struct scope scope;
    bool merged;
    struct location location;
};

typedef LIST_OF(struct mention) mention_list;

/* What the document gives to ALL_LAYERS, to one layer or to one range of them. */
struct group {
    struct interval layers;
    struct config config;                 /* whose scopes have the first of those layers */
    mention_list mentions[MENTION_LISTS]; /* spread by entry */
};

struct reader {
    struct error *error;
    LIST_OF(struct group *) groups; /* the widest first, after that for ALL_LAYERS */
    int parts;
    bool size_unknown; /* a mistake may have hidden the grid's size or the number of layers */
};

static void read_node(struct reader *reader, const struct node *node, struct path path);

/* Returns whether a value should be used: not if it yields to an earlier one, or contradicts it. */
static bool mention(struct reader *reader, struct group *group, struct mention new)
{
    mention_list *mentions = &group->mentions[new.scope.entry % MENTION_LISTS];
    LIST_EACH(*mentions, old) {
        if (old->scope.entry != new.scope.entry || !setting_competes(old->setting, new.setting))
            continue;
        if (new.merged)
            return false;
        if (old->merged)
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
    LIST_ADD(*mentions, new);
    return true;
}

/* Adds a value to the config, and returns whether it did. */
static bool give(struct reader *reader, const struct node *node, struct path path,
                 const struct setting *setting, union value value)
{
    if (!mention(reader, path.group,
                 (struct mention){setting, path.scope, path.merged, node->key_location}))
        return false;
    struct interval layers = path.group->layers;
    if (setting_goes_by_depth(setting, value) && !value.varying.layers && layers.high > layers.low)
        value.varying.layers = layers_between(layers);
    /* Mistakes in a layout are counted from its first row. */
    bool rows = setting->type == VALUE_LAYOUT && node->first;
    config_set(&path.group->config,
               (struct assignment){setting, path.scope, value,
                                   rows ? node->first->location : node->location});
    return true;
}

static bool is_blank(const struct node *node)
{
    return !node->first && node->kind <= NODE_TEXT && !node->text[strspn(node->text, " \n")];
}

/*
 * Reads one setting, and reports a mistake in its value to `error`. A blank value says nothing in a
 * file, and asks for the default on the command line.
 */
static bool read_value(struct reader *reader, const struct node *node, struct path path,
                       const struct setting *setting, struct error *error)
{
    struct phrase key = config_key(
        &(struct assignment){setting, .scope = {.layer = ALL_LAYERS, .entry = path.scope.entry}});
    struct setting named = *setting;
    named.key = path.scope.entry ? key.text : setting->key;
    if (setting->type == VALUE_LAYOUT && !value_names_drawing(setting, node->text) &&
        !node_check_rows(node, error))
        return false;
    if (is_blank(node)) {
        if (path.scope.priority == PRIORITY_PRESET)
            return true;
        if (value_is_absent(setting, setting->default_value))
            return error_add(error, node->location, "%s needs a value", named.key);
        give(reader, node, path, setting, setting->default_value);
        return true;
    }
    union value value;
    if (!node_value(node, &named, &value, error))
        return false;
    give(reader, node, path, setting, value);
    value_free(setting, value);
    return true;
}

/* Returns what follows `word` and a dot at the start of a key, or NULL. */
static const char *after_word(const char *key, const char *word)
{
    size_t length = strlen(word);
    return strncasecmp(key, word, length) == 0 && key[length] == '.' ? key + length + 1 : NULL;
}

/* Reads a key that leads into a tree, such as rewrite.rules.2.turns. Returns whether it is one. */
static bool read_part_of_tree(struct reader *reader, const struct node *node, struct path path,
                              const struct setting *setting)
{
    const char *rest = after_word(path.key, path.list ? setting_name(setting) : setting->key);
    if (setting->type != VALUE_TREE || !rest || !*rest)
        return false;
    SCOPED_NODE const struct node *changes = node_nest(node, rest, NODE_AS_FITS);
    union value value;
    if (++reader->parts == MOST_PARTS + 1)
        error_add(reader->error, node->key_location,
                  "more than the limit of %d dotted keys lead into values; nest them under %s",
                  MOST_PARTS, setting_name(setting));
    if (reader->parts <= MOST_PARTS && node_value(changes, setting, &value, reader->error)) {
        struct mention part = {setting, path.scope, path.merged, node->key_location};
        LIST_ADD(path.group->mentions[path.scope.entry % MENTION_LISTS], part);
        path.scope.partial = true;
        config_set(&path.group->config,
                   (struct assignment){setting, path.scope, value, node->location});
        value_free(setting, value);
    }
    return true;
}

static bool entry_can_have(struct path path, const struct setting *setting)
{
    if (setting->list != path.list)
        return false;
    int owner = algorithm_of_setting(setting);
    return owner < 0 || path.choice == ANY_CHOICE || algorithm_is_possible(path.choice, owner);
}

static void report_unknown_in_entry(struct reader *reader, struct node entry, struct path path)
{
    SCOPED(notes_free) note_list names = {0};
    SETTINGS_EACH(setting)
        if (entry_can_have(path, setting))
            notes_add(&names, "%s", setting_name(setting));
    LIST_ADD(names, NULL);
    entry.key = path.key;
    node_unknown(&entry, (const char *const *)names.items, NULL, reader->error);
}

/*
 * Reads one setting of an entry, such as `fill` in stages.2.fill. Which algorithm that stage has
 * may depend on the layer, the seed or a later option, so the value goes to each that has a setting
 * of that name and accepts it. resolve() then checks that the stage is one of those.
 */
static void read_entry_setting(struct reader *reader, const struct node *node, struct path path)
{
    const struct setting *first = NULL;
    struct error refusals = {0};
    bool accepted = false;
    SETTINGS_EACH(setting) {
        if (entry_can_have(path, setting) && read_part_of_tree(reader, node, path, setting))
            return;
        if (!entry_can_have(path, setting) || !text_same_name(setting_name(setting), path.key))
            continue;
        first = first ? first : setting;
        accepted |= read_value(reader, node, path, setting, &refusals);
    }
    if (!first)
        report_unknown_in_entry(reader, *node, path);
    else if (!accepted)
        read_value(reader, node, path, first, reader->error);
}

static void report_not_a_mapping(struct reader *reader, const struct node *node, struct path path)
{
    char what[48] = "a preset";
    const char *example = "algorithm: life";
    if (path.list) {
        snprintf(what, sizeof what, "%s.%d", path.list->entry_key, path.scope.entry);
        example = path.list == algorithm_setting ? "within: [moss]" : "name: gold";
    } else if (path.scope.layer != ALL_LAYERS) {
        snprintf(what, sizeof what, "layer %d", path.scope.layer + 1);
    }
    bool list = node->kind == NODE_LIST;
    error_add(reader->error, node->location,
              "%s takes settings, as in `%s` with a space after the colon, not %s%.40s%s", what,
              example, list ? "a list" : "\"", node->text, list ? "" : "\"");
}

/* Reads the mapping of a whole preset, a layer, a section or an entry. */
static void read_mapping(struct reader *reader, const struct node *node, struct path path)
{
    if (node->kind != NODE_MAPPING) {
        if (!is_blank(node) && *path.key)
            preset_report_section(node, path.key, reader->error);
        else if (!is_blank(node))
            report_not_a_mapping(reader, node, path);
        return;
    }
    NODE_EACH(node, entry) {
        struct path inner = path;
        SCOPED_MEMORY char *key =
            alloc_format("%s%s%s", path.key, *path.key ? "." : "", entry->key);
        inner.key = key;
        inner.merged |= entry->merged;
        bool at_top = !*path.key && !path.list && path.scope.layer == ALL_LAYERS;
        if (!*key)
            preset_report_unknown(entry, key, reader->error);
        else if (!at_top || !(preset_is_users_key(key) || text_same_name(key, "include")))
            read_node(reader, entry, inner);
    }
}

static struct path path_into_entry(struct path path, const struct setting *list, int entry,
                                   int choice)
{
    path.key = "";
    path.list = list;
    path.choice = choice;
    path.scope.entry = entry;
    return path;
}

/* Returns the algorithm that a stage names, as `life` or as `life: {...}`, or -1. */
static int read_stage_name(struct reader *reader, const struct node *stage)
{
    struct node name = *stage;
    if (stage->kind == NODE_MAPPING && stage->count != 1) {
        error_add(reader->error, stage->location,
                  "algorithm: a stage is a name, or one name with its settings under it, as in "
                  "`life: {generations: 1}`; check the indentation");
        return -1;
    }
    if (stage->kind == NODE_MAPPING)
        name = (struct node){NODE_TEXT, stage->first->key_location, stage->first->key,
                             .key = stage->key};
    int choice = -1;
    name.key = algorithm_setting->key;
    node_choice(&name, algorithm_names, &choice, reader->error);
    return choice;
}

static bool has_own_settings(const struct node *stages)
{
    bool any = stages->kind == NODE_MAPPING;
    NODE_EACH(stages, stage)
        any = any || stage->kind == NODE_MAPPING;
    return any;
}

/*
 * Reads a list such as `things`, or an `algorithm` in which some stage has settings of its own. One
 * entry needs no list round it.
 */
static void read_entries(struct reader *reader, const struct node *node, struct path path,
                         const struct setting *list)
{
    bool staged = list == algorithm_setting, named = true;
    const struct node *first = node->kind == NODE_LIST ? node->first : node, *entry = first;
    int count = node->kind == NODE_LIST ? node->count : 1;
    if (count > list->max) {
        error_add(reader->error, node->location, "%s: a list takes up to %d %s, not %d", list->key,
                  list->max, staged ? "stages" : "entries", count);
        return;
    }
    struct choice_list stages = {.count = count};
    for (int i = 0; staged && i < count; i++, entry = entry->next) {
        int choice = read_stage_name(reader, entry);
        stages.items[i] = (unsigned char)choice;
        named = named && choice >= 0;
    }
    if (!named || !give(reader, node, path, list,
                        staged ? (union value){.list = stages} : (union value){count}))
        return;
    path.scope.in_list = true;
    entry = first;
    for (int i = 0; i < count; i++, entry = entry->next) {
        if (!staged)
            read_mapping(reader, entry, path_into_entry(path, list, i + 1, ANY_CHOICE));
        else if (entry->first)
            read_mapping(reader, entry->first, path_into_entry(path, list, i + 1, stages.items[i]));
    }
}

static void read_setting(struct reader *reader, const struct node *node, struct path path,
                         const struct setting *setting)
{
    if (setting->whole_world && path.scope.layer != ALL_LAYERS)
        error_add(reader->error, node->key_location,
                  "%s: it is the same for all layers, so it cannot be set for layer %d",
                  setting->key, path.scope.layer + 1);
    else if (setting->type == VALUE_BLOCK && path.scope.layer == ALL_LAYERS)
        error_add(reader->error, node->key_location,
                  "%s: it belongs to one layer, so put it under `layers`, as in layers.1.%s",
                  setting->key, setting->key);
    else if (setting == algorithm_setting ? has_own_settings(node)
                                          : setting->type == VALUE_ENTRIES && !is_blank(node))
        read_entries(reader, node, path, setting);
    else if (!read_value(reader, node, path, setting, reader->error))
        reader->size_unknown |= setting->whole_world || setting->type == VALUE_LAYOUT ||
                                setting->legend || setting->type == VALUE_BLOCK;
}

static int width_of(const struct group *group)
{
    return group->layers.low == ALL_LAYERS ? INT_MAX : group->layers.high - group->layers.low;
}

/* Returns the path to the top of a layer, a range of them or ALL_LAYERS. */
static struct path path_into_layers(struct reader *reader, struct path path, struct interval layers)
{
    struct group wanted = {.layers = layers}, **groups = reader->groups.items;
    size_t index = 0;
    path.scope.layer = layers.low;
    for (; index < reader->groups.count && width_of(groups[index]) >= width_of(&wanted); index++) {
        path.group = groups[index];
        if (path.group->layers.low == layers.low && path.group->layers.high == layers.high)
            return path;
    }
    path.group = alloc_zeroed(1, sizeof wanted);
    path.group->layers = layers;
    LIST_ADD(reader->groups, NULL);
    for (size_t last = reader->groups.count - 1; last > index; last--)
        reader->groups.items[last] = reader->groups.items[last - 1];
    reader->groups.items[index] = path.group;
    return path;
}

static void read_layer_list(struct reader *reader, const struct node *list, struct path path)
{
    if (list->count < 1 || list->count > MAX_LAYERS) {
        reader->size_unknown = true;
        error_add(reader->error, list->location, "layers: a list takes 1 to %d entries, not %d",
                  MAX_LAYERS, list->count);
        return;
    }
    give(reader, list, path, SETTING(layers), (union value){.number = list->count});
    path.key = "";
    int layer = 0;
    NODE_EACH(list, item) {
        read_mapping(reader, item, path_into_layers(reader, path, (struct interval){layer, layer}));
        layer++;
    }
}

/* Takes a number from 1 to `most`, and any dot after it, from the start of *key; or returns 0. */
static int take_number(const char **key, int most)
{
    size_t length = strcspn(*key, ".");
    SCOPED_MEMORY char *digits = alloc_format("%.*s", (int)length, *key);
    uint64_t number = 0;
    *key += length + ((*key)[length] == '.');
    return text_to_unsigned(digits, &number) && number <= (uint64_t)most ? (int)number : 0;
}

const char *preset_take_layers(const char *key, struct interval *layers)
{
    layers->low = layers->high = take_number(&key, MAX_LAYERS) - 1;
    if (*key == '.') {
        key++;
        layers->high = take_number(&key, MAX_LAYERS) - 1;
    }
    return layers->low >= 0 && layers->high >= layers->low ? key : NULL;
}

static void read_numbered_layer(struct reader *reader, const struct node *node, struct path path,
                                const char *rest)
{
    struct interval layers;
    rest = preset_take_layers(rest, &layers);
    if (!rest) {
        reader->size_unknown = true;
        error_add(reader->error, node->key_location,
                  "%s: expected a layer's number, from 1 to %d, as in layers.2.algorithm, or a "
                  "range such as 1..5; in a list of layers, begin each with a dash",
                  path.key, MAX_LAYERS);
        return;
    }
    path.key = rest;
    read_node(reader, node, path_into_layers(reader, path, layers));
}

/* Reads `layers` as a mapping from numbers and ranges, of which the highest gives the count. */
static void read_layer_mapping(struct reader *reader, const struct node *node, struct path path)
{
    int count = 0;
    struct interval layers;
    NODE_EACH(node, entry)
        if (preset_take_layers(entry->key, &layers))
            count = MAX(count, layers.high + 1);
    if (count)
        give(reader, node, path, SETTING(layers), (union value){.number = count});
    read_mapping(reader, node, path);
}

/* Reads a key such as stages.2.fill, and returns false if the key is of another form. */
static bool read_numbered_entry(struct reader *reader, const struct node *node, struct path path)
{
    SETTINGS_EACH(list) {
        const char *rest = list->entry_key ? after_word(path.key, list->entry_key) : NULL;
        if (!rest)
            continue;
        int number = take_number(&rest, list->max);
        struct path inner = path_into_entry(path, list, number, ANY_CHOICE);
        inner.key = rest;
        if (number)
            read_node(reader, node, inner);
        else
            error_add(reader->error, node->key_location,
                      "%s: expected the number of an entry of `%s`, from 1 to %d, after \"%s.\"",
                      path.key, list->key, list->max, list->entry_key);
        return true;
    }
    return false;
}

/* Whether a list's key has numbers under it, which address entries of a list given elsewhere. */
static bool has_numbered_keys(const struct setting *setting, const struct node *node)
{
    return setting && setting->type == VALUE_ENTRIES && node->kind == NODE_MAPPING && node->first &&
           isdigit((unsigned char)node->first->key[0]);
}

/* Reads a key that is neither a setting nor a section. */
static void read_other_key(struct reader *reader, const struct node *node, struct path path)
{
    SETTINGS_EACH(setting) {
        bool allowed = !setting->whole_world || path.scope.layer == ALL_LAYERS;
        if (allowed && read_part_of_tree(reader, node, path, setting))
            return;
    }
    preset_report_unknown(node, path.key, reader->error);
}

static void read_node(struct reader *reader, const struct node *node, struct path path)
{
    bool top = path.scope.layer == ALL_LAYERS;
    if (!*path.key) {
        read_mapping(reader, node, path);
    } else if (path.list) {
        read_entry_setting(reader, node, path);
    } else if (top && after_word(path.key, "layers")) {
        read_numbered_layer(reader, node, path, after_word(path.key, "layers"));
    } else if (!read_numbered_entry(reader, node, path)) {
        const struct setting *setting = setting_find(path.key);
        bool layers = top && setting == SETTING(layers);
        bool numbered = has_numbered_keys(setting, node);
        if (layers && node->kind == NODE_LIST)
            read_layer_list(reader, node, path);
        else if (layers && node->kind == NODE_MAPPING && !node_find(node, "from"))
            read_layer_mapping(reader, node, path);
        else if (setting && !numbered)
            read_setting(reader, node, path, setting);
        else if (numbered || preset_is_section(path.key))
            read_mapping(reader, node, path);
        else
            read_other_key(reader, node, path);
    }
}

/* Where two ranges of one length overlap, neither is the narrower, so they must not disagree. */
static void check_overlap(const struct group *a, const struct group *b, struct error *error)
{
    if (width_of(a) != width_of(b) || a->layers.low > b->layers.high ||
        b->layers.low > a->layers.high)
        return;
    CONFIG_EACH(&b->config, second) {
        CONFIG_EACH_OF_ENTRY(&a->config, a->layers.low, second->scope.entry, first) {
            if (second->scope.in_list || !setting_competes(first->setting, second->setting))
                continue;
            error_add(error, second->location,
                      "%s: layers %d..%d and %d..%d both set it for layer %d, and neither range "
                      "is the narrower",
                      second->setting->key, a->layers.low + 1, a->layers.high + 1,
                      b->layers.low + 1, b->layers.high + 1, MAX(a->layers.low, b->layers.low) + 1);
            return;
        }
    }
}

static void group_free(struct group *group)
{
    config_free(&group->config);
    for (int i = 0; i < MENTION_LISTS; i++)
        free(group->mentions[i].items);
    free(group);
}

/* Each layer has what its groups give it, the narrowest last. */
struct config preset_read_own(const struct node *root, const char *key, enum priority priority,
                              bool *size_unknown, struct error *error)
{
    struct reader *reader = &(struct reader){.error = error};
    struct path top = {key, .scope.priority = priority};
    read_node(reader, root,
              path_into_layers(reader, top, (struct interval){ALL_LAYERS, ALL_LAYERS}));
    struct group **groups = reader->groups.items;
    size_t count = reader->groups.count;
    struct config config = {0};
    for (int layer = ALL_LAYERS; layer < MAX_LAYERS; layer++)
        for (size_t i = 0; i < count; i++)
            if (layer >= groups[i]->layers.low && layer <= groups[i]->layers.high)
                config_adopt_for_layer(&config, &groups[i]->config, layer);
    for (size_t i = 0; i < count; i++) {
        for (size_t later = i + 1; later < count; later++)
            check_overlap(groups[i], groups[later], reader->error);
        group_free(groups[i]);
    }
    free(groups);
    *size_unknown |= reader->size_unknown;
    return config;
}
