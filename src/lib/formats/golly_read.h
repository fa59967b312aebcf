/* Reads the live cells of a pattern file, in each of the formats that Golly opens. */
#ifndef HEXCAVE_FORMATS_GOLLY_READ_H
#define HEXCAVE_FORMATS_GOLLY_READ_H

#include <stdint.h>

#include "base/error.h"
#include "grid/grid.h"

enum {
    CELLS_LARGEST_SIDE = GRID_MAX_SIDE - 2, /* of a pattern, inside the ring of wall */
    CELLS_FARTHEST = 1000000,               /* the greatest coordinate, and so the longest run */
    CELLS_STATE_LETTERS = 24, /* A to X, which name the states from 1; a prefix adds more */
};

/* A position in a pattern's text, which has a NUL at `end`. */
struct cursor {
    const char *name;
    const char *first, *at, *end;
    struct error *error;
    int dying_states; /* that the pattern's rule has, once it is known */
};

/* This counts lines from the beginning of the text, so call it only to report a mistake. */
struct location cursor_location(const struct cursor *cursor);

/* Moves to the end of the line. Lines end in LF, CR or both. */
void cursor_skip_line(struct cursor *cursor);

/* Moves to the next character that is not white space. Returns false at the end of the text. */
bool cursor_skip_space(struct cursor *cursor);

/* Whether the cursor is at the `x =` that begins the header of an RLE file. */
bool cursor_at_header(const struct cursor *cursor);

/*
 * Receives `count` cells in a row, from `first` to the right. Their state is 1 if they are alive,
 * and higher if they are dying. Runs come in any order.
 */
struct cell_sink {
    void (*add)(void *context, struct point first, int count, int state);
    void *context;
};

/* A reader takes a whole file, and passes over its comments, its header and its rule. */
typedef bool cells_reader(struct cursor cursor, const struct cell_sink *sink);

cells_reader cells_read_rle;       /* counts and letters, as in bo$2bo$3o! */
cells_reader cells_read_plaintext; /* .cells and dblife: "!" comments, then rows of . and O */
cells_reader cells_read_picture;   /* nothing but rows of the characters below */
cells_reader cells_read_life;      /* Life 1.05 (rows after "#P x y") and 1.06 (lines of "x y") */
cells_reader cells_read_mcell;     /* the counts and letters of RLE, on lines that begin "#L" */
cells_reader cells_read_macrocell; /* a quadtree */

#define PICTURE_LIVE "Oo*Xx@"
#define PICTURE_DEAD "., \t"

/* Reports that a pattern of that size cannot be opened, and returns false. */
bool cells_refuse_size(const char *name, int64_t width, int64_t height, struct error *error);

#endif
