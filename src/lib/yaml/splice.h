/*
 * The changes that patch.h makes to the text of a YAML document, each written in the style of
 * the text around it. They know only positions; patch.c finds the place and checks the result.
 */
#ifndef HEXCAVE_YAML_SPLICE_H
#define HEXCAVE_YAML_SPLICE_H

#include "yaml/outline.h"
#include "yaml/tree.h"

/* One child of a collection that is being arranged. */
struct yaml_child {
    int from;        /* its index among the children as they are written, or -1 for a new `{}` */
    const char *key; /* a new key for an entry of a mapping, or NULL */
};

/* Each takes a text, its outline and one part of that, and returns a new text to be freed. */

char *splice_replace(const char *text, const struct outline *outline, const struct part *part,
                     const struct node *value);

/*
 * Adds an entry to a mapping, or with a NULL `key` an item to a list. An empty value may stand for
 * the mapping, and NULL for the root of an empty document.
 */
char *splice_add(const char *text, const struct outline *outline, const struct part *parent,
                 const char *key, const struct node *value);

char *splice_remove(const char *text, const struct outline *outline, const struct part *part);

/* Gives a collection those children in place of its own. Both have at least one. */
char *splice_arrange(const char *text, const struct outline *outline, const struct part *parent,
                     const struct yaml_child *children, int count);

#endif
