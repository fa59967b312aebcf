/*
 * Reads the blocks of a saved map that have one line for each item, such as a layer's edits. They
 * are text and not YAML lists, because there may be more items than a document can have nodes.
 */
#ifndef HEXCAVE_FORMATS_MAP_LINES_H
#define HEXCAVE_FORMATS_MAP_LINES_H

#include "world/layer.h"
#include "yaml/tree.h"

/* The words of one line, which spaces, brackets and commas separate. */
struct words {
    char *rest;
};

/*
 * Each takes the next word. The last two leave it if it is not what they look for. words_take()
 * with
 * "" asks whether the line has ended.
 */
const char *words_next(struct words *words); /* "" at the end of the line */
bool words_take(struct words *words, const char *word);
bool words_take_number(struct words *words, int min, int max, int *number);

/* Takes "[3, 5]", a tile inside the ring. */
bool words_take_tile(struct words *words, const struct grid *grid, struct tile *tile);

/* Takes "stage 1 end" or "stage 1 life step 4". */
bool words_take_time(struct words *words, struct edit_time *time);

/* Reads one line, and returns NULL or else what is wrong with it. */
typedef const char *line_reader(struct words *words, void *context);

/* Calls read() for each line of a block, up to the first mistake. A NULL node has no lines. */
void map_lines_each(const struct node *node, line_reader *read, void *context, struct error *error);

#endif
