/* Finds out all that a pattern file says apart from its cells: its format, rule and title. */
#ifndef HEXCAVE_FORMATS_GOLLY_HEADER_H
#define HEXCAVE_FORMATS_GOLLY_HEADER_H

#include "config/rule.h"
#include "formats/golly_read.h"

struct golly_header {
    cells_reader *read_cells;
    struct rule rule;      /* B3/S23 unless the file gives another */
    int rule_lines;        /* how many lines have given one */
    struct point board;    /* the size of a bounded grid; 0 along an endless side */
    bool wraps;            /* Each side of the board is joined to the far one. */
    struct point size;     /* as RLE's header gives it */
    bool positioned;       /* An extended RLE file has given `position`. */
    struct point position; /* of its first cell, from the middle of the board */
    const char *title;     /* the rest of the #N line within the file's text, or "" */
};

/* The reader for a text that is plainly a pattern, whatever the file's name; otherwise NULL. */
cells_reader *golly_recognise(struct cursor cursor);

/* Reads the header of a pattern. It fails if hexcave cannot run the rule. */
bool golly_read_header(struct cursor cursor, struct golly_header *header);

/* Copies the rest of a line without the blanks around it. What does not fit is left out. */
void golly_copy_line(char *buffer, size_t size, const char *at);

#endif
