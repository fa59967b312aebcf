/*
 * Edits one value in the text of a YAML document, and leaves every other byte as it was: comments,
 * order, quoting, indentation, byte order mark and line endings.
 *
 * A path is keys and item numbers joined by dots, as in "layers.2.life.fill". Items count from 1.
 * Keys match by text_same_name(), and the document may spell several steps as one dotted key.
 *
 * A value is written to suit its place, so a block becomes a quoted string inside brackets, and
 * JSON stays JSON. A list item such as `- {a: 1}`, or a numbered entry, loses its brackets instead,
 * when a block is added to it.
 *
 * A comment inside what is replaced or removed is kept, on a line of its own above that place.
 * If the path leads through an alias or a `<<`, the value that it repeats is first copied to that
 * place, so that the original stays as it is. Likewise, an alias elsewhere that repeats the edited
 * value is replaced by a copy of the old one.
 *
 * `*text` is allocated UTF-8 text, which is replaced on success. Every edit is checked by parsing
 * the result. If anything else would have changed, the edit fails and leaves `*text` alone.
 */
#ifndef HEXCAVE_YAML_PATCH_H
#define HEXCAVE_YAML_PATCH_H

#include "yaml/splice.h"

/* Removes a key or a list item. It succeeds too if the path leads to nothing. */
bool yaml_patch_remove(char **text, const char *path, struct error *error);

/*
 * Turns the value at the path from `old` into `new`, rewriting only the items and entries in which
 * the two differ. An item that moves takes its comments along. The document may spell `old` in
 * another way. NULL stands for no value. Missing parents are added as mappings, and the number
 * after a list's last item adds an item. After a failure, some of the differences may have been
 * written.
 */
bool yaml_patch_update(char **text, const char *path, const struct node *old,
                       const struct node *new, struct error *error);

/*
 * Reorders, repeats and removes the children of the collection at the path, each together with the
 * comments in it and just above it. Returns false, and leaves the text alone, if that cannot be
 * done.
 */
bool yaml_patch_arrange(char **text, const char *path, const struct yaml_child *children,
                        int count);

/* Returns the length of the list at the path, or 0 if there is no list. */
int yaml_patch_count_items(const char *text, const char *path);

#endif
