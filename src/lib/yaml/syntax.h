/*
 * A look at a YAML file's own characters, for what libyaml does not tell: its comments, the line of
 * a bad byte, and the slip behind a syntax error.
 */
#ifndef HEXCAVE_YAML_SYNTAX_H
#define HEXCAVE_YAML_SYNTAX_H

#include <yaml.h>

#include "base/error.h"

#define SYNTAX_NO_BREAK_SPACE_CAUSE \
    "a no-break space stands where YAML needs an ordinary one; retype it"

/* It only moves forward. Copy it to look ahead. */
struct scanner {
    const unsigned char *bytes;
    size_t size, offset;
    yaml_encoding_t encoding;
    struct location location;
};

/* At the first character, in the encoding that the parser has found. */
struct scanner syntax_start(const yaml_parser_t *parser, const char *bytes, size_t size,
                            const char *name);

void syntax_seek(struct scanner *scanner, yaml_mark_t mark);

/* From a block's `|`: where its text begins. */
struct location syntax_block_location(struct scanner scanner, const char *text);

/* The comment that comes next, if only blanks lie before it, or NULL. The caller frees it. */
char *syntax_comment(struct scanner scanner, struct location *location);

/* Whether text begins or ends with a no-break space, which nobody means outside quotes. */
bool syntax_has_stray_space(const char *text);

/* Says why the parser failed and sets *place, given a scanner at the start. The caller frees it. */
char *syntax_explain(const yaml_parser_t *parser, struct scanner start, struct location *location);

#endif
