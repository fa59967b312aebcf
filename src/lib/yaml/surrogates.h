/*
 * JSON escapes a character above U+FFFF, such as an emoji, as a UTF-16 surrogate pair:
 * "\ud83e\udd87". libyaml refuses those escapes, so they are rewritten before it sees them.
 *
 * Both functions return a copy of `size` bytes for the caller to free, or NULL if the text has no
 * such pair. Everything outside the rewritten strings keeps its offset, line and column.
 */
#ifndef HEXCAVE_YAML_SURROGATES_H
#define HEXCAVE_YAML_SURROGATES_H

#include <stddef.h>

/* Changes each pair into two other escapes, for a caller that wants positions and not values. */
char *surrogates_mask(const char *text, size_t size);

/* Changes each pair in a double-quoted string into YAML's own escape, as in "\U0001F987". */
char *surrogates_join(const char *text, size_t size);

#endif
