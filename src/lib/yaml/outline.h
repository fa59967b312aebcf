/* Where each node of a YAML document lies in its text, as byte offsets. */
#pragma once

#include "yaml/tree.h"

/* The bytes from `start` up to `end`, which is not one of them. */
struct span {
    size_t start, end;
};

/* How a value is written. The last two are lists and mappings, without brackets and with them. */
enum form { FORM_SCALAR, FORM_BLOCK_SCALAR, FORM_ALIAS, FORM_INDENTED, FORM_BRACKETS };

/* A value as it is written, with its key or its dash. An alias has no children, and `<<` is one. */
struct part {
    const struct node *node;
    enum form form;
    size_t start;      /* of its key or its dash, or else of its value */
    size_t introduced; /* just after its colon or its dash, or else just after its key */
    struct span value; /* with its anchor and tag. A blank value is an empty span. */
    const struct part *parent;
    size_t index; /* among its parent's children */
    LIST_OF(struct part *) children;
};

struct outline {
    struct part *root;             /* NULL if the text has only comments and blank documents */
    LIST_OF(struct span) comments; /* in order, each from its # to the end of its line */
};

/* Outlines the UTF-8 text that `root` was parsed from. */
struct outline outline_make(const char *text, const struct node *root);
void outline_free(struct outline *outline);

/*
 * Returns the lines of a child that has lines of its own, with the comments just above it and any
 * indented ones below it. A child that shares the line of a dash begins after that dash.
 */
struct span outline_lines(const char *text, const struct part *child);

/* The offsets of the start of the line that holds `at`, and of the line break that ends it. */
static inline size_t line_start(const char *text, size_t at)
{
    size_t first = encoding_mark_length(text, at);
    while (at > first && text[at - 1] != '\n' && text[at - 1] != '\r')
        at--;
    return at;
}

static inline size_t line_end(const char *text, size_t at)
{
    return at + strcspn(text + at, "\r\n");
}

static inline int column_of(const char *text, size_t at)
{
    return (int)(at - line_start(text, at));
}

static inline size_t skip_blanks(const char *text, size_t at)
{
    return at + strspn(text + at, " \t");
}

static inline size_t skip_space(const char *text, size_t at)
{
    return at + strspn(text + at, " \t\r\n");
}

static inline int indent_of_line(const char *text, size_t at)
{
    return (int)strspn(text + line_start(text, at), " \t");
}

static inline bool begins_line(const char *text, size_t at)
{
    while (at && (text[at - 1] == ' ' || text[at - 1] == '\t'))
        at--;
    return at <= encoding_mark_length(text, at) || text[at - 1] == '\n' || text[at - 1] == '\r';
}
