/*
 * A shared tree is a copy of some nodes that outlives their document, as the value of a setting
 * must. It never changes, so all who hold it share one copy, on any thread, and the last of them
 * frees it. Its nodes keep their keys and locations, and yaml/node.h reads them like any others.
 */
#ifndef HEXCAVE_YAML_SHARED_H
#define HEXCAVE_YAML_SHARED_H

#include "base/sink.h"
#include "yaml/tree.h"

/*
 * Returns the node itself if it is anywhere in a shared tree, and otherwise a shared copy of it and
 * of all below it. Either way, give the result to node_release(). Both pass over NULL.
 */
const struct node *node_share(const struct node *node);
void node_release(const struct node *node);

/*
 * These return a new shared tree that is `root` with one change. node_replace() puts `with` in the
 * place of `old`, under the same key, or leaves `old` out if `with` is NULL. node_insert() puts
 * `added` among the children of `parent`, so that `index` of them come before it.
 */
const struct node *node_replace(const struct node *root, const struct node *old,
                                const struct node *with);
const struct node *node_insert(const struct node *root, const struct node *parent, int index,
                               const struct node *added);

/*
 * Returns a shared tree that is `base`, which may be NULL, with `changes` made to it. A mapping
 * changes only the entries that it names, or in a list the items that it numbers from 1. It adds
 * those that are not there, and an empty value removes one. Anything else replaces the whole.
 */
const struct node *node_merge(const struct node *base, const struct node *changes);

/*
 * Returns a hash of what a node says, wherever it stands and however it is spelt. A shared node has
 * it ready. The order of a mapping's entries counts.
 */
uint64_t node_hash(const struct node *node);

/* Returns how many levels lie below a node: 0 for a single value, and 1 for a list of them. */
int node_depth(const struct node *node);

/* Returns the node as one line of YAML, which reads back the same. The caller frees it. */
char *node_format(const struct node *node);

/* Writes text in double quotes, with only the escapes that YAML and JSON share. */
void node_write_quoted(const char *text, struct sink *sink);

#endif
