/* What the files that read, write and patch presets share. */
#pragma once

#include "world/settings.h"

static inline int count_layers(const struct config *config)
{
    return config_value(config, ALL_LAYERS, SETTING(layers)).number;
}

/* Returns `layers` if a preset has it as a mapping from numbers and ranges, and otherwise NULL. */
static inline const struct node *layer_mapping(const struct node *root)
{
    const struct node *layers = node_find(root, "layers");
    return layers && layers->kind == NODE_MAPPING ? layers : NULL;
}

/* Returns the key of a range of layers, "2" or "2..4", for the caller to free. */
static inline char *preset_layers_key(struct interval layers)
{
    return alloc_format(layers.high > layers.low ? "%d..%d" : "%d", layers.low + 1,
                        layers.high + 1);
}

/* Whether an included value merges by name with the including preset's, and is not replaced. */
static inline bool merges_by_name(const struct assignment *given)
{
    return given && given->setting->type == VALUE_TREE && !given->scope.entry &&
           !given->scope.partial && given->value.tree->kind == NODE_MAPPING;
}

/* preset_reader.c */

/*
 * Returns all that could be read of the value of `key`, or with "" of a whole preset, and reports
 * every mistake. It sets *size_unknown if one may have hidden the grid's size or number of layers.
 */
struct config preset_read_own(const struct node *root, const char *key, enum priority priority,
                              bool *size_unknown, struct error *error);

/* Reads "2" or "2..4" at the start of a key, and returns what follows its dot, or else NULL. */
const char *preset_take_layers(const char *key, struct interval *layers);

/* preset_keys.c */

/* Whether `key` is a section, such as "life", which has settings under it. */
bool preset_is_section(const char *key);

/* Whether a key at the top of a preset is its writer's own, and so is ignored. */
bool preset_is_users_key(const char *key);

/* Reports the node, whose full key is `key`, as unknown, and suggests what may have been meant. */
void preset_report_unknown(const struct node *node, const char *key, struct error *error);

/* Reports that a section was given a value instead of settings. */
void preset_report_section(const struct node *node, const char *section, struct error *error);

/* preset_write.c */

/* Turns a config's values into the nodes that a preset has for them. */
struct node_maker {
    const struct config *config;
    bool for_json;  /* one name is a list of one, and a seed is text */
    uint64_t range; /* the layers of the key that the nodes will stand under, or 0 */
    struct yaml_tree memory;
};

/* Frees all the nodes that have been made. */
void node_maker_free(struct node_maker *maker);

/* Returns a mapping of what a flat config gives one layer, or ALL_LAYERS, except `layers`. */
const struct node *preset_layer_node(struct node_maker *maker, int layer);

/* Returns the value of one assignment, with its entries' own values if it is a list. */
struct node preset_value_node(struct node_maker *maker, const struct assignment *given);

/* preset_edit.c */

/* Returns the assignment that a config has in the same place as `given`, or NULL. */
const struct assignment *preset_counterpart(const struct config *config,
                                            const struct assignment *given);

/* Whether a preset has the very key of an assignment, as in "layers.2.life.fill". */
bool preset_has_key(const struct node *root, const struct assignment *given);

/* A preset's text, and what it says. */
struct preset_text {
    const char *text;
    struct yaml_tree tree;
    struct config config;
};

/* These return a new text for the caller to free, or NULL if it cannot be written. */

/* Gives the preset `count` layers, each of which was the layer in `from`, or is new for -1. */
char *preset_arrange(const struct preset_text *preset, const int *from, int count);

/* Rewrites the keys in which the preset differs from `new`. `included` is what it includes. */
char *preset_edit(const struct preset_text *preset, const struct config *included,
                  const struct config *new);
