/* Reading nodes, keeping them beyond their document, and writing them on one line. */
#pragma once

#include "base/sink.h"
#include "yaml/tree.h"

/*
 * Each reader adds what is wrong to the error, with the place and the key. All take a NULL node,
 * which they pass over, leaving the result as it was. So a caller can say
 * `node_text(node_find(mapping, "title"), ...)` for an optional key, use node_need() for a required
 * one, go on to the next mistake, and compare error->count at the end. config/value.h reads
 * numbers, flags and choices in the same way.
 */

/* Returns the entry whose key matches by text_same_name(), or NULL if it is absent or empty. */
const struct node *node_find(const struct node *mapping, const char *key);

/* Works like node_find(), and reports a mistake if the entry is absent. */
const struct node *node_need(const struct node *mapping, const char *key, struct error *error);

/* Returns the node if it is of that kind or empty. Otherwise it reports that, and returns NULL. */
const struct node *node_as(const struct node *node, enum node_kind kind, struct error *error);

/* Works like node_as() for a mapping, and reports each key that the NULL-ended `keys` lack. */
const struct node *node_mapping(const struct node *node, const char *const *keys,
                                struct error *error);

/* Reports an entry as unknown, with the nearest of `keys` or all of them, and any `remark`. */
void node_unknown(const struct node *entry, const char *const *keys, const char *remark,
                  struct error *error);

/* Reports "KEY: cause" at the node, which is not NULL, and returns false. */
bool node_fail(const struct node *node, struct error *error, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Reads text of up to `longest` bytes, and returns whether it did. It points into the document. */
bool node_text(const struct node *node, size_t longest, const char **text, struct error *error);

/* Whether the node, which is not NULL, is a number or a flag as JSON would write it. */
bool node_is_literal(const struct node *node);

/* What each enum node_kind is called in messages. */
extern const char *const node_kind_names[];

/* Returns the child that has `index` others before it, or NULL. */
const struct node *node_item(const struct node *parent, int index);

/* Returns how many levels lie below a node: 0 for a single value, and 1 for a list of them. */
int node_depth(const struct node *node);

/*
 * Orders two keys, and returns 0 if they are the same. A key of one character is a legend's glyph,
 * so its case matters. Longer ones are compared as text_same_name() does.
 */
int node_compare_keys(const char *a, const char *b);

/* A mapping's entries in the order of their keys, for finding many of them quickly. */
typedef LIST_OF(struct indexed_entry) node_index;

node_index node_index_make(const struct node *mapping);

/* Returns the first entry that has the key, even if it is empty, or NULL. */
const struct node *node_index_find(node_index index, const char *key);

/*
 * A shared tree is a copy of some nodes that outlives their document, as the value of a setting
 * must. It never changes, so all who hold it share one copy, on any thread, and the last of them
 * frees it. Its nodes keep their keys and locations.
 *
 * node_share() returns the node itself if it is anywhere in a shared tree, and otherwise a shared
 * copy of it and of all below it. Give the result to node_release(). Both pass over NULL.
 */
const struct node *node_share(const struct node *node);
void node_release(const struct node *node);

/* Works like SCOPED() for a pointer to a shared node. */
#define SCOPED_NODE SCOPED(node_release_variable)

static inline void node_release_variable(const struct node *const *variable)
{
    node_release(*variable);
}

/*
 * These return a new shared tree that is `root` with one change. node_replace() puts `with` in the
 * place of `old`, under the same key, or leaves `old` out if `with` is NULL. node_insert() puts
 * `added` among the children of `parent`, so that `index` of them come before it.
 */
const struct node *node_replace(const struct node *root, const struct node *old,
                                const struct node *with);
const struct node *node_insert(const struct node *root, const struct node *parent, int index,
                               const struct node *added);

/* Returns shared mappings of that style, with the node under keys such as "mud.cost". */
const struct node *node_nest(const struct node *node, const char *keys, enum node_style style);

/* Returns the length of the first of such keys. It may be a dot, or a range such as 3..5. */
size_t node_first_key(const char *keys);

/*
 * Returns a shared tree that is `base`, which may be NULL, with `changes` made to it. A mapping
 * changes only the entries that it names, or in a list the items that it numbers from 1. It adds
 * those that are not there, and an empty value removes one. Anything else replaces the whole.
 */
const struct node *node_merge(const struct node *base, const struct node *changes);

/* Does the same with two mappings, but each entry of `over` replaces its namesake whole. */
const struct node *node_overlay(const struct node *base, const struct node *over);

/*
 * Returns a hash of what a node says, wherever it stands and however it is spelt. A shared node has
 * it ready. The order of a mapping's entries counts.
 */
uint64_t node_hash(const struct node *node);

/* Where a node that is written on one line will stand, which decides what must be quoted. */
enum node_context { NODE_IN_BLOCK, NODE_IN_BRACKETS, NODE_IN_JSON };

/* Writes a node on one line, so that it reads back the same. */
void node_write(const struct node *node, enum node_context context, struct sink *sink);

/* Returns the same, as it would be inside brackets. The caller frees it. */
char *node_format(const struct node *node);

/* Writes a key and its colon. */
void node_write_key(const char *key, enum node_context context, struct sink *sink);

/* Writes text in double quotes, with only the escapes that YAML and JSON share. */
void node_write_quoted(const char *text, struct sink *sink);

/* Whether a node is several lines of text that a `|` block can hold exactly. */
bool node_fits_block(const struct node *node);

/* Whether some reader of YAML would take the text, without quotes, for anything but that text. */
bool node_needs_quotes(const char *text);
