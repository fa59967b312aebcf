/*
 * Parses JSON that may have millions of numbers or objects. The YAML parser reads JSON, but its
 * nodes take over a hundred bytes each. So the arrays that grow with a map are left out of the
 * tree, and are read from the text an item at a time.
 */
#ifndef HEXCAVE_IMPORT_JSON_DOCUMENT_H
#define HEXCAVE_IMPORT_JSON_DOCUMENT_H

#include "base/progress.h"
#include "yaml/node.h"

/* The part of such an array that is still to be read. */
struct json_array {
    const char *key;
    const char *at, *end;     /* `end` is its closing bracket */
    const char *located;      /* a place that is not after `at` */
    struct location location; /* of `located` */
    const char *first;        /* where its items begin */
    int mistakes;             /* how many the error had before it was read */
};

struct json_document {
    struct yaml_tree tree;
    LIST_OF(struct json_array) arrays;
    char *copy; /* the text of an item, which its own arrays point into */
};

/* The document borrows the text, which ends with a NUL, and the name. Free it even on failure. */
bool json_document_parse(struct json_document *document, const char *text, const char *name,
                         const struct progress *progress, struct error *error);
void json_document_free(struct json_document *document);

/*
 * Returns the array at a node whose key is one of `long_keys` in json_document.c. It is empty if
 * the node is NULL, and after reporting that the node is no array.
 */
struct json_array json_array_at(const struct json_document *document, const struct node *node,
                                struct error *error);

/*
 * Replaces *item, which is zeroed at first, with the next one. All its nodes are located at its
 * start. At the end, and once `error` has a new mistake, it frees *item and returns false.
 */
bool json_array_next(struct json_array *array, struct json_document *item,
                     const struct progress *progress, struct error *error);

/*
 * Reads exactly `count` whole numbers from 0 to `most`. With `nested`, they are the next item,
 * which is an array of its own.
 */
bool json_array_numbers(struct json_array *array, bool nested, uint32_t *numbers, int count,
                        uint32_t most, struct error *error);

/* Reports a mistake if the array has more items. */
bool json_array_finish(struct json_array *array, struct error *error);

/* Returns the text of a mapping's entry, or "" if it has none. */
const char *json_text(const struct node *mapping, const char *key);

/* Returns the items of a mapping's entry, for NODE_EACH(), or NULL if it is no list. */
const struct node *json_list(const struct node *mapping, const char *key);

/* Returns a mapping's number, which may be negative or have a fraction, or 0 if it has none. */
double json_real(const struct node *mapping, const char *key);

#endif
