/* Finds what a path of patch.h leads to, both in a document's meaning and in its text. */
#ifndef HEXCAVE_YAML_PATCH_PATH_H
#define HEXCAVE_YAML_PATCH_PATH_H

#include "yaml/outline.h"
#include "yaml/tree.h"

/* A text as it is read (the tree) and as it is written (the outline). It borrows the text. */
struct yaml_text {
    const char *text;
    struct yaml_tree tree;
    struct outline outline;
};

/* yaml_text_close() may be called whether or not opening succeeded. */
bool yaml_text_open(struct yaml_text *document, const char *text, struct error *error);
void yaml_text_close(struct yaml_text *document);

/* If `path` begins with the steps in `name`, returns the rest of it; otherwise NULL. */
const char *yaml_path_after(const char *path, const char *name);

/* How far a path could be followed. */
struct yaml_place {
    const struct node *node;
    const char *rest;        /* the steps that lead nowhere yet; "" if `node` is the path's value */
    const struct part *part; /* where `node` is written, unless it is borrowed */

    /*
     * A node is borrowed if it lies within an alias or a merged entry. This is the outermost of
     * those, and then `part` is the alias, or the mapping that the entry is merged into.
     */
    const struct node *borrowed;
};

struct yaml_place yaml_path_find(const struct yaml_text *document, const char *path);

/*
 * Looks for an alias that a change to `part` would change too. Returns the text with a copy of the
 * value in place of the first such alias, for the caller to free, or NULL if there is none.
 */
char *yaml_text_expand_alias(const struct yaml_text *document, const struct part *part);

#endif
