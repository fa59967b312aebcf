/*
 * Where each part of a YAML document lies in its text, as byte offsets. Unlike tree.h, an outline
 * follows the text as written: an alias stays an alias, and `<<` is a key like any other.
 */
#ifndef HEXCAVE_YAML_OUTLINE_H
#define HEXCAVE_YAML_OUTLINE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/alloc.h"

/* The bytes from `start` up to `end`, which is not one of them. */
struct span {
    size_t start, end;
};

enum part_kind { PART_SCALAR, PART_BLOCK_SCALAR, PART_ALIAS, PART_LIST, PART_MAPPING };

/* A value, together with its key or its dash if it has one. */
struct part {
    enum part_kind kind;
    bool flow;         /* It is a list or a mapping in brackets. */
    char *key;         /* NULL unless it is an entry of a mapping */
    size_t start;      /* of its key or its dash, or else of its value */
    size_t introduced; /* just after its colon or its dash, or else just after its key */
    struct span value; /* with its anchor and tag. A blank value is an empty span. */
    const struct part *parent;
    LIST_OF(struct part *) children;
};

struct outline {
    struct part *root;             /* NULL if the text has only comments and blank documents */
    LIST_OF(struct span) comments; /* in order, each from its # to the end of its line */
};

/* Outlines UTF-8 text that yaml_tree_parse() has accepted. */
struct outline outline_make(const char *text);
void outline_free(struct outline *outline);

/* The offset of the first character from `at` on that is neither white space nor in a comment. */
size_t outline_next_token(const char *text, size_t at);

/* The offsets of the start of the line that holds `at`, and of the line break that ends it. */
size_t outline_line_start(const char *text, size_t at);
size_t outline_line_end(const char *text, size_t at);

#endif
