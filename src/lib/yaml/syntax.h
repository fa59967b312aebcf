/*
 * Scans the UTF-8 text of a YAML file for what libyaml does not report: comments, byte offsets, the
 * line of a bad byte, and the typing mistake behind a syntax error.
 */
#pragma once

#include <yaml.h>

#include "base/error.h"

/* YAML takes these for line breaks too. */
enum { NEXT_LINE = 0x85, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

#define SYNTAX_INDICATOR_CAUSE \
    "%c begins %s in YAML; if it is part of the value, put quotes around that"
#define SYNTAX_NO_BREAK_SPACE_CAUSE \
    "a no-break space stands where YAML needs an ordinary one; retype it"

/* A position in the text. A scanner only moves forward; copy it to look ahead. */
struct scanner {
    const char *text;
    size_t size, offset;
    struct location location;
};

/* Sets up libyaml to parse the text. Release the parser with yaml_parser_delete(). */
void syntax_open_parser(yaml_parser_t *parser, const char *text, size_t size);

/* A scanner at the first character, after any byte order mark. `name` goes into its locations. */
struct scanner syntax_start(const char *text, size_t size, const char *name);

/* Moves to a position that libyaml has reported, and returns its byte offset. */
size_t syntax_seek(struct scanner *scanner, yaml_mark_t mark);

/* Moves to the %TAG directive that follows the first `count` of them. False if there is none. */
bool syntax_seek_tag_directive(struct scanner *scanner, int count);

/* Where a block scalar's `text` begins, given a scanner at its `|`. */
struct location syntax_block_location(struct scanner scanner, const char *text);

/* The next comment if only white space lies before it, otherwise NULL. The caller frees it. */
char *syntax_comment(struct scanner scanner, struct location *location);

/* Whether text begins or ends with a no-break space, which is a mistake outside quotes. */
bool syntax_has_stray_space(const char *text);

/* Says why the parser failed, and sets *location to where. The caller frees the message. */
char *syntax_explain(const yaml_parser_t *parser, struct scanner start, struct location *location);

/*
 * JSON escapes a character above U+FFFF as a UTF-16 surrogate pair, "\ud83e\udd87", which libyaml
 * refuses. These return a copy of the text that it takes, for the caller to free, or NULL if there
 * is no such pair. Everything outside the rewritten strings keeps its offset, line and column.
 * The first gives YAML's own escape. The second gives two others, and so is only for positions.
 */
char *surrogates_join(const char *text, size_t size);
char *surrogates_mask(const char *text, size_t size);
