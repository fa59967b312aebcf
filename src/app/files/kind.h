/*
 * Tells what a file holds. Its contents decide wherever they can, so that a pipe or a misnamed file
 * is read rightly, and its name settles the rest.
 */
#ifndef HEXCAVE_FILES_KIND_H
#define HEXCAVE_FILES_KIND_H

#include "yaml/tree.h"

enum source_kind {
    SOURCE_PRESET, /* also any text that is of no other kind */
    SOURCE_MAP,
    SOURCE_PATTERN,
    SOURCE_TEXT_MAP,
    SOURCE_IMPORT, /* the json export, or a Tiled map */
    SOURCE_STUDY,
    SOURCE_FOREIGN, /* another program's file, or an export that cannot be opened */
};

/* How much of a file is enough to tell its kind, and to hold a saved map's `name` and `about`. */
enum { KIND_HEAD_BYTES = 1 << 16 };

/*
 * Returns the kind of a file, from its path and all of its bytes or the first of them, followed by
 * a NUL. If `foreign` is not NULL, it receives a description of a foreign file, such as "a PNG
 * picture".
 */
enum source_kind kind_of(const char *path, const char *bytes, size_t size, const char **foreign);

/* Returns the kind of a parsed YAML document: a preset, a saved map or a study. */
enum source_kind kind_of_yaml(const struct node *root);

/* Whether a path ends in .yaml or .yml. */
bool kind_has_yaml_ending(const char *path);

/* Whether a path has the ending of anything that can be opened. */
bool kind_has_source_ending(const char *path);

#endif
