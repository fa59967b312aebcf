/* Helpers for text that people type. All text in the program is UTF-8, whatever the locale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/alloc.h"

#define TEXT_INVALID 0xFFFDU

/* Takes one character from *text, which is not at its end. A stray byte gives TEXT_INVALID. */
uint32_t text_decode(const char **text);

enum { TEXT_LONGEST_CHARACTER = 4 };

/* Writes one character and returns the place after it. */
char *text_encode(char *bytes, uint32_t character);

/*
 * If the bytes begin with a UTF-16 byte order mark, returns them as UTF-8 with a NUL added, for the
 * caller to free, and updates *size. Otherwise returns NULL. Damaged UTF-16 is converted up to the
 * damage, where it ends with a byte that is not UTF-8, so that a reader reports that place.
 */
char *encoding_from_utf16(const char *bytes, size_t *size);

/* Returns the length of the UTF-8 byte order mark that begins the bytes: 3, or else 0. */
size_t encoding_mark_length(const char *bytes, size_t size);

/*
 * Returns false for control characters, which a terminal would obey, and for TEXT_INVALID and the
 * two numbers after it, which YAML and XML cannot hold.
 */
bool text_is_printable(uint32_t character);

/* Replaces each character that is not printable with '?', in place. */
void text_make_printable(char *text);

/* Adds to the string in `buffer`, cutting off what does not fit. */
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

/*
 * A phrase is a short text that is passed by value, so nobody frees it. A call such as
 * `config_key(given).text` gives a string that lasts until the end of its statement. A zeroed
 * phrase is empty, and whatever does not fit in one is cut off.
 */
struct phrase {
    char text[512];
};

struct phrase phrase_of(const char *format, ...) PRINTF_LIKE(1, 2);
#define phrase_add(phrase, ...) text_append((phrase)->text, sizeof(phrase)->text, __VA_ARGS__)

/* Returns the ending that a noun has after that number. */
static inline const char *text_plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* Compares two names, ignoring letter case and taking '-' for '_'. */
bool text_same_name(const char *a, const char *b);

/* Whether `text` begins exactly with `start`, and whether it ends with `ending` in any case. */
bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *ending);

/* Reads a text of only decimal digits. Returns false for any other text, or one over 64 bits. */
bool text_to_unsigned(const char *text, uint64_t *number);

/* In the next four functions, `names` ends with NULL. */

/* Returns the index of `name`, as text_same_name() compares, or -1. */
int text_find_name(const char *const *names, const char *name);

/* Returns the name that `typed` most likely misspells, or NULL if none is near. */
const char *text_nearest_name(const char *const *names, const char *typed);

/* Returns "did you mean x?" for the nearest name or, if none is near, "choose a, b or c". */
struct phrase text_advice(const char *const *names, const char *typed);

/* Returns "a, b or c". */
struct phrase text_names(const char *const *names);

/* Returns `word`, quoted if a POSIX shell needs that to read it as one. The caller frees it. */
char *text_shell_word(const char *word);
