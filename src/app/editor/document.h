/* A document is the game that is open, with where it came from and where it is saved. */
#pragma once

#include "files/save.h"
#include "formats/preset_patch.h"

/* It owns its game and its strings. */
struct document {
    struct game game;
    char *title;    /* for the status line */
    char *source;   /* the SOURCE that gives its PRIORITY_PRESET settings again, or NULL */
    char *path;     /* the preset file to reload when it changes, or NULL */
    char *includes; /* names that replace those under its `include` until it is saved, or NULL */
    bool from_map;  /* that source is a saved map, opened without options */
    int layer;      /* the layer in view, which is always made */
    size_t work;    /* the autosaver's number for the line of work that it belongs to */
    enum effort effort; /* the most that was done to it in that line of work */

    note_list notes;                /* what was changed or left out to open its source */
    struct layer_order layer_order; /* which layer of the preset each layer is */
};

/*
 * Starts the game of a loaded source, or takes the game of a saved map from it. `name` is what the
 * source was loaded by.
 */
bool document_open(struct document *document, struct source *source, const char *name,
                   const struct build_context *build, struct error *error);

struct document document_clone(const struct document *document);
void document_free(struct document *document);

/* Copies the three strings in. `source` and `path` may be NULL. */
void document_rename(struct document *document, const char *title, const char *source,
                     const char *path);

/* Returns the include_stamp() of its preset file, or 0 if it has none. */
uint64_t document_stamp(const struct document *document);

/*
 * The history keeps documents for undo and redo, within a budget of memory. The two revisions next
 * to the present are whole. Each other one is stored as its differences from its neighbour on that
 * side, so a stroke on a large map costs little more than the tiles that it changed.
 */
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
 * Swaps *current for the document before it or, with a `way` of -1, the one after it. Returns the
 * name of the change between them, or NULL if there is no such document.
 */
const char *history_undo(struct history *history, struct document *current, int way);

void history_free(struct history *history);
