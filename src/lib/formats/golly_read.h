/* The live cells of a pattern file, in each of the ways that Golly writes them. */
#ifndef HEXCAVE_FORMATS_GOLLY_READ_H
#define HEXCAVE_FORMATS_GOLLY_READ_H

#include <stdint.h>

#include "base/error.h"
#include "grid/grid.h"

enum {
    CELLS_LARGEST_SIDE = GRID_MAX_SIDE - 2, /* inside the ring */
    CELLS_FARTHEST = 1000000,               /* from the origin, and so the longest run */
};

/* A position in a pattern's text, which has a NUL at `end`. */
struct cursor {
    const char *name;
    const char *first, *at, *end;
    struct error *error;
};

/* Counts lines from the beginning, so it is for mistakes only. */
struct location cursor_location(const struct cursor *cursor);

/* Stops before the line's end, which may be LF, CR or both. */
void cursor_skip_line(struct cursor *cursor);

/* Takes `count` live cells in a row, from `first` to the right. Runs come in any order. */
struct cell_sink {
    void (*add)(void *context, struct point first, int count);
    void *context;
};

/* Each reads from just after the comments and the header. */
typedef bool cells_reader(struct cursor cursor, const struct cell_sink *sink);
cells_reader cells_read_rle, cells_read_blocks, cells_read_list, cells_read_macrocell;

/* Reports that a pattern of that size cannot be opened, and returns false. */
bool cells_refuse_size(const char *name, int64_t width, int64_t height, struct error *error);

#endif
