/* Reads a pattern file, in each of the formats that Golly opens. pattern.c makes a layout of it. */
#pragma once

#include "base/error.h"
#include "config/rule.h"

enum {
    CELLS_LARGEST_SIDE = GRID_MAX_SIDE - 2, /* of a pattern, inside the ring of wall */
    CELLS_STATE_LETTERS = 24, /* A to X, which name the states from 1; a prefix adds more */
};

enum golly_format {
    GOLLY_UNKNOWN,
    GOLLY_RLE,       /* counts and letters, as in bo$2bo$3o! */
    GOLLY_PLAINTEXT, /* .cells and dblife: "!" comments, then rows of . and O */
    GOLLY_PICTURE,   /* nothing but rows */
    GOLLY_LIFE,      /* Life 1.05 (rows after "#P x y") and 1.06 (lines of "x y") */
    GOLLY_MCELL,     /* the counts and letters of RLE, on lines that begin "#L" */
    GOLLY_MACROCELL, /* a quadtree */
};

/* A file, and all that it says apart from its cells. */
struct golly_file {
    const char *name;       /* for messages */
    const char *text, *end; /* which is a NUL */
    enum golly_format format;
    struct rule rule;      /* B3/S23 unless the file gives another */
    int rule_lines;        /* how many lines have given one */
    struct point board;    /* the size of a bounded grid; 0 along an endless side */
    bool wraps;            /* Each side of the board is joined to the far one. */
    struct point size;     /* as RLE's header gives it */
    bool positioned;       /* An extended RLE file has given `position`. */
    struct point position; /* of its first cell, from the middle of the board */
    const char *title;     /* the rest of the #N line within the file's text, or "" */
};

/* Fills in a file that has only its name and its text. It fails if hexcave cannot run the rule. */
bool golly_read_header(struct golly_file *file, struct error *error);

/* Returns the format of a text that is plainly a pattern, whatever the file's name. */
enum golly_format golly_recognise(const char *text, const char *end);

/*
 * Receives `count` cells in a row, from `first` to the right. Their state is 1 if they are alive,
 * and higher if they are dying. Runs come in any order.
 */
typedef void cell_taker(void *context, struct point first, int count, int state);

bool golly_read_cells(const struct golly_file *file, cell_taker *take, void *context,
                      struct error *error);

/* Reports that a pattern of that size cannot be opened, and returns false. */
bool cells_refuse_size(const char *name, int64_t width, int64_t height, struct error *error);

/* Copies the rest of a line without the blanks around it. What does not fit is left out. */
void golly_copy_line(char *buffer, size_t size, const char *at);
