/*
 * Edits a YAML document that someone else has written. The caller parses the text, changes a shared
 * copy of its nodes, and has yaml_splice() carry those changes into the text.
 *
 * A path is keys and item numbers joined by dots, as in "layers.2.life.fill". Items count from 1.
 * Keys match by text_same_name(), and the document may spell several steps as one dotted key.
 */
#pragma once

#include "yaml/node.h"

/* If `path` begins with the steps in `name`, returns the rest of it; otherwise NULL. */
const char *yaml_path_after(const char *path, const char *name);

/* Returns the node at a path, even if it is empty, or NULL. */
const struct node *yaml_path_find(const struct node *root, const char *path);

/* Returns an entry whose dotted key leads beyond the path, as `a.b.c` does for "a.b", or NULL. */
const struct node *yaml_path_find_part(const struct node *root, const char *path);

/*
 * Replaces a shared tree by one that has `value` at the path, or nothing there for NULL. Missing
 * parents are added as mappings, and the number after a list's last item adds an item. Returns
 * false, and leaves the tree, if there can be no such path.
 */
bool yaml_path_set(const struct node **root, const char *path, const struct node *value);

/*
 * Does the same, but changes only the items and entries in which `new` differs from `old`. The tree
 * may spell `old` in another way, and keeps that spelling in the rest. Either may be NULL.
 */
bool yaml_path_update(const struct node **root, const char *path, const struct node *old,
                      const struct node *new);

/* Whether two nodes say the same, in whatever order of keys. Either may be NULL. */
bool yaml_same(const struct node *a, const struct node *b);

/* What becomes of the comments in and just above an entry or item that is removed. */
enum removed_comments { COMMENTS_STAY, COMMENTS_GO };

/*
 * Returns UTF-8 text that says what `wanted` does, for the caller to free. All that can stay as it
 * is in `text` does: comments, quoting, indentation, anchors, byte order mark and line endings.
 *
 * A wanted node continues the entry or item that is written at its `key_location`, and takes its
 * comments along if it has moved. A new value is written to suit its place, so JSON stays JSON. An
 * alias or a `<<` that would no longer give the right value is written out. The result is parsed
 * again, and if it says anything else this returns NULL.
 */
char *yaml_splice(const char *text, const struct node *wanted, enum removed_comments comments);
