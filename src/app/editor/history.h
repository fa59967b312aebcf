/* Undo and redo, by keeping whole games within a fixed budget of memory. */
#ifndef HEXCAVE_EDITOR_HISTORY_H
#define HEXCAVE_EDITOR_HISTORY_H

#include "play/game.h"

/* A game and where it came from. It owns everything. */
struct document {
    struct game game;
    char *title;  /* for the status line */
    char *source; /* the SOURCE that gives its PRIORITY_PRESET again, or NULL if none does */
    char *path;   /* the preset file to reload when it changes, or NULL */
    int layer;    /* the one in view, which is made */
};

struct document document_clone(const struct document *document);
void document_free(struct document *document);

/* Copies them in; `source` and `path` may be NULL. */
void document_rename(struct document *document, const char *title, const char *source,
                     const char *path);

/* file_stamp() of its path, or 0. */
uint64_t document_stamp(const struct document *document);

struct revision {
    struct document document;
    const char *change; /* what led from the earlier document to the later; a literal */
};

enum { HISTORY_BUDGET = 256 << 20, HISTORY_DEPTH = 10000 };

/* All zeros is an empty history. */
struct history {
    LIST_OF(struct revision) revisions; /* oldest first */
    size_t undoable;                    /* the rest can be redone */
};

/* Takes over the document as it was before a change, and forgets what could be redone. */
void history_record(struct history *history, struct document before, const char *change);

/* Each swaps *current for its neighbour and returns the change between them, or NULL. */
const char *history_undo(struct history *history, struct document *current);
const char *history_redo(struct history *history, struct document *current);

void history_free(struct history *history);

#endif
