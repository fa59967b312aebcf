/* Walks a flattened config in the nested form of a preset, for the writers of YAML and of JSON. */
#ifndef HEXCAVE_FORMATS_CONFIG_WALK_H
#define HEXCAVE_FORMATS_CONFIG_WALK_H

#include "config/config.h"

/* What a single value is, which tells a writer how to quote it. */
enum scalar_type {
    SCALAR_BARE,  /* a number or a flag */
    SCALAR_WORD,  /* one of the program's own words or figures, such as `auto` or `48%` */
    SCALAR_TEXT,  /* anyone's text */
    SCALAR_LINES, /* rows that each end with a newline */
};

/* What is being opened. A writer may lay each out in its own way. */
enum group_type { GROUP_SECTION, GROUP_SHORT_MAPPING, GROUP_SHORT_LIST, GROUP_LONG_LIST };

/* The key is NULL for an item of a list. */
struct config_visitor {
    void (*open)(void *context, const char *key, enum group_type type);
    void (*close)(void *context);
    void (*scalar)(void *context, const char *key, const char *text, enum scalar_type type);
    void *context;
    bool always_list; /* a list of one choice is a list too, not just that choice */
};

/* Visits what the config gives one layer, or ALL_LAYERS, except the number of layers. */
void config_walk(const struct config *flat, int layer, const struct config_visitor *visitor);

/*
 * Visits the value of one assignment of the config, with its entries' own values if it is a list.
 */
void config_walk_value(const struct config *flat, const struct assignment *given, const char *key,
                       const struct config_visitor *visitor);

/* Visits any node, which is not NULL. */
void config_walk_tree(const struct node *node, const char *key,
                      const struct config_visitor *visitor);

#endif
