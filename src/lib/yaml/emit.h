/*
 * Writes one YAML document to a stream, a piece at a time. In a mapping every piece has a key; in a
 * list `key` is NULL. A failed write is left in the stream for file_commit() to find.
 */
#ifndef HEXCAVE_YAML_EMIT_H
#define HEXCAVE_YAML_EMIT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"
#include "base/sink.h"

struct emitter;

enum emit_style { EMIT_LINES, EMIT_INLINE };

/* How much has been written: the keys and values, as yaml/tree.h counts them, and the bytes. */
struct emit_size {
    size_t nodes;
    uint64_t bytes;
};

/* The document is a mapping, which this opens. emit_finish() closes it and frees the emitter. */
struct emitter *emit_start(FILE *stream);
struct emitter *emit_start_sink(struct sink *sink);
struct emit_size emit_finish(struct emitter *emitter);

/* Fails if a world of that size could not be opened again. `name` is for the message. */
bool emit_check_size(struct emit_size size, const char *name, struct error *error);

/* These open a mapping or a list, which emit_end() closes. */
void emit_mapping(struct emitter *emitter, const char *key, enum emit_style style);
void emit_list(struct emitter *emitter, const char *key, enum emit_style style);
void emit_end(struct emitter *emitter);

/* Writes any text so that every YAML reader gets it back as text. Invalid bytes become '?'. */
void emit_text(struct emitter *emitter, const char *key, const char *text);

/* These write the program's own words and figures, such as `48%`, quoted only if they must be. */
void emit_word(struct emitter *emitter, const char *key, const char *word);
void emit_number(struct emitter *emitter, const char *key, int64_t number);
void emit_flag(struct emitter *emitter, const char *key, bool flag);

/* Writes lines that each end with a newline, as a `|` block where YAML allows one. */
void emit_block(struct emitter *emitter, const char *key, const char *lines);

/*
 * Writes a `|` block that is too large to hold in memory. Call this for each row in turn, with
 * `key` for the first and NULL after. Rows are printable, with no space at either end. The
 * block must not be the first entry of its mapping, nor lie in anything inline or in a list of
 * lists.
 */
void emit_row(struct emitter *emitter, const char *key, const char *row, size_t length);

#endif
