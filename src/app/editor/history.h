/*
 * Undo and redo, which keep documents within a budget of memory. The two revisions next to the
 * present are whole. Each other one is stored as its differences from its neighbour on that side,
 * so a stroke on a large map costs little more than the tiles that it changed.
 */
#ifndef HEXCAVE_EDITOR_HISTORY_H
#define HEXCAVE_EDITOR_HISTORY_H

#include "editor/document.h"

struct revision {
    struct document document;
    const char *change; /* a string literal that names the change to or from this document */
    LIST_OF(struct chunk) chunks; /* what has been taken out of its game */
    size_t size;                  /* in bytes, when it was last recorded or packed */
};

/* The oldest revisions are forgotten beyond this many bytes, or this many changes. */
enum { HISTORY_BUDGET = 256 << 20, HISTORY_DEPTH = 10000 };

/* A zeroed struct is an empty history. */
struct history {
    LIST_OF(struct revision) revisions; /* oldest first */
    size_t undoable;                    /* how many of them can be undone; the rest can be redone */
};

/* Takes ownership of the document as it was before a change, and forgets what could be redone. */
void history_record(struct history *history, struct document before, const char *change);

/*
 * Swaps *current for the document before or after it, and returns the name of the change between
 * them. Returns NULL if there is no such document.
 */
const char *history_undo(struct history *history, struct document *current);
const char *history_redo(struct history *history, struct document *current);

void history_free(struct history *history);

#endif
