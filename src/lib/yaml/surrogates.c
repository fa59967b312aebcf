#include "yaml/surrogates.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "yaml/syntax.h"
#include "yaml/tree_limits.h"

enum { ESCAPE_LENGTH = 6, PAIR_LENGTH = 12, JOINED_LENGTH = 10 };
enum { FIRST_HIGH = 0xD800, FIRST_LOW = 0xDC00, HALF_BITS = 10, FIRST_PAIRED = 0x10000 };

/* The ten bits that an escape at `at` carries, or -1 unless it is a surrogate from `first` on. */
static long half_at(const char *at, long first)
{
    char digits[] = {at[2], at[3], at[4], at[5], '\0'};
    long half = at[0] == '\\' && at[1] == 'u' ? strtol(digits, NULL, 16) - first : -1;
    return half < 1 << HALF_BITS ? MAX(half, -1) : -1;
}

/* The character that the pair at `at` stands for, or 0 if there is no pair. */
static long pair_at(const char *at, const char *end)
{
    if (end - at < PAIR_LENGTH)
        return 0;
    long high = half_at(at, FIRST_HIGH), low = half_at(at + ESCAPE_LENGTH, FIRST_LOW);
    return high < 0 || low < 0 ? 0 : FIRST_PAIRED + (high << HALF_BITS | low);
}

char *surrogates_mask(const char *text, size_t size)
{
    char *masked = NULL;
    const char *end = text + size;
    for (const char *at = text; (at = memchr(at, '\\', (size_t)(end - at))); at++) {
        if (!pair_at(at, end))
            continue;
        if (!masked)
            masked = alloc_copy(text, size, 1);
        masked[at - text + 2] = masked[at - text + ESCAPE_LENGTH + 2] = '1';
    }
    return masked;
}

/* Rewrites one string in place. It becomes shorter, so spaces follow its closing quote. */
static void join_in_string(char *string, char *end)
{
    char *to = string;
    for (const char *from = string; from < end;) {
        long character = pair_at(from, end);
        if (character) {
            to += snprintf(to, JOINED_LENGTH + 1, "\\U%08X", (unsigned)character);
            from += PAIR_LENGTH;
            continue;
        }
        if (*from == '\\' && from + 1 < end) /* It may be escaping a second backslash. */
            *to++ = *from++;
        *to++ = *from++;
    }
    memset(to, ' ', (size_t)(end - to));
}

/* Only a parser can tell which pairs lie in double quotes, so it is run over the masked text. */
char *surrogates_join(const char *text, size_t size)
{
    char *masked = surrogates_mask(text, size);
    if (!masked)
        return NULL;
    char *joined = alloc_copy(text, size, 1);
    struct scanner scanner = syntax_start(masked, size, NULL);
    yaml_parser_t parser;
    syntax_open_parser(&parser, masked, size);

    yaml_event_t event;
    for (int depth = 0; depth <= YAML_TREE_MAX_DEPTH + 1 && yaml_parser_parse(&parser, &event) &&
                        event.type != YAML_NO_EVENT;
         yaml_event_delete(&event)) {
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        if (event.type == YAML_SCALAR_EVENT &&
            event.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
            size_t start = syntax_seek(&scanner, event.start_mark);
            join_in_string(joined + start, joined + syntax_seek(&scanner, event.end_mark));
        }
    }
    /* If the parser stopped at a mistake, the pairs that it did not reach must not hide that. */
    if (parser.error)
        memcpy(joined + scanner.offset, masked + scanner.offset, size - scanner.offset);
    yaml_parser_delete(&parser);
    free(masked);
    return joined;
}
