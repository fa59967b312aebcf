/*
 * Writes one YAML document to a stream, a piece at a time. In a mapping every piece has a key; in a
 * list `key` is NULL. A failed write is left in the stream for file_commit() to find.
 */
#ifndef HEXCAVE_YAML_EMIT_H
#define HEXCAVE_YAML_EMIT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct emitter;

enum emit_style { EMIT_LINES, EMIT_INLINE };

/* The document is a mapping, which this opens. emit_finish() closes it and frees the emitter. */
struct emitter *emit_start(FILE *stream);
void emit_finish(struct emitter *emitter);

/* Each opens what emit_end() closes. */
void emit_mapping(struct emitter *emitter, const char *key, enum emit_style style);
void emit_list(struct emitter *emitter, const char *key, enum emit_style style);
void emit_end(struct emitter *emitter);

/* Anyone's text, so that every YAML reader gets it back as text. Stray bytes become '?'. */
void emit_text(struct emitter *emitter, const char *key, const char *text);

/* The program's own words and figures, such as `48%`: quoted only if YAML's syntax needs it. */
void emit_word(struct emitter *emitter, const char *key, const char *word);
void emit_number(struct emitter *emitter, const char *key, int64_t number);
void emit_flag(struct emitter *emitter, const char *key, bool flag);

/* Lines that each end with a newline, as a `|` block where YAML allows one. */
void emit_block(struct emitter *emitter, const char *key, const char *lines);

/*
 * A `|` block too large to hold whole: call this for each row in turn, with `key` for the first and
 * NULL after. Rows are printable ASCII, with no space at either end. The block is not the first
 * entry of its mapping, and lies neither in anything inline nor in a list of lists.
 */
void emit_row(struct emitter *emitter, const char *key, const char *row, size_t length);

#endif
