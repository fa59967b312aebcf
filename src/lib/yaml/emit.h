/*
 * Writes one YAML document to a stream, a piece at a time. In a mapping every piece has a key; in a
 * list `key` is NULL. A failed write is left in the stream for file_commit() to find.
 */
#pragma once

#include "yaml/node.h"

struct emitter;

enum emit_style { EMIT_LINES, EMIT_INLINE };

/* The document is a mapping, which these open. emit_finish() closes it and frees the emitter. */
struct emitter *emit_start(FILE *stream);
struct emitter *emit_start_sink(struct sink *sink);
void emit_finish(struct emitter *emitter);

/* Does the same, and fails if a world of that size could not be opened again from the file. */
bool emit_finish_world(struct emitter *emitter, const char *path, struct error *error);

/* These open a mapping or a list, which emit_end() closes. */
void emit_mapping(struct emitter *emitter, const char *key, enum emit_style style);
void emit_list(struct emitter *emitter, const char *key, enum emit_style style);
void emit_end(struct emitter *emitter);

/* Writes any text so that every YAML reader gets it back as text. */
void emit_text(struct emitter *emitter, const char *key, const char *text);

/* These write the program's own words and figures, such as `48%`, quoted only if they must be. */
void emit_word(struct emitter *emitter, const char *key, const char *word);
void emit_number(struct emitter *emitter, const char *key, int64_t number);
void emit_flag(struct emitter *emitter, const char *key, bool flag);

/* Writes a node in its style, and all below it. */
void emit_node(struct emitter *emitter, const char *key, const struct node *node);

/* Whether emit_node() gives a node one line. */
bool emit_is_inline(const struct node *node);

/* Writes a text that node_fits_block() would accept as a `|` block, outside anything inline. */
void emit_block(struct emitter *emitter, const char *key, const char *rows);
