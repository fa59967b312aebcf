/*
 * Keeps the editor's work on disk, by writing it in the background shortly after each change.
 *
 * A line of work is a map as it develops from change to change, and it has one autosave file. The
 * editor begins another line when a change would wipe out what someone tuned or drew. Every
 * document carries the number of its line, so an undo returns to the earlier file as well.
 */
#ifndef HEXCAVE_EDITOR_AUTOSAVER_H
#define HEXCAVE_EDITOR_AUTOSAVER_H

#include "editor/document.h"

/* How long a change waits, so that a burst of changes costs one write. */
enum { AUTOSAVE_DELAY_MS = 1000 };

struct line_of_work {
    struct autosave file;
    uint64_t changes;           /* counts every change */
    uint64_t saved_changes;     /* that count as it was when `file` was written */
    struct timespec changed_at; /* the date of the last change */
    char *copy;                 /* a saved map elsewhere that has every change, or NULL */
    struct document left;       /* its last state, if the editor left it before that was saved */
};

/* A zeroed struct is valid. In each function, `open` is the document that the editor has open. */
struct autosaver {
    LIST_OF(struct line_of_work) lines;
    int64_t due; /* when to start the next write, or 0 if that is not decided */

    struct background *writer; /* NULL unless a write is under way */
    size_t writing;            /* the line that is being written */
    uint64_t writing_changes;  /* its count of changes when the write began */

    char failure[512]; /* why the last write failed, or "" */
};

/* Waits for a write that is under way, but starts no other. */
void autosaver_free(struct autosaver *autosaver);

/* Begins a line of work for `document`. It goes on in `file`, unless that is a zeroed struct. */
void autosaver_begin_line(struct autosaver *autosaver, struct document *document,
                          struct autosave file);

void autosaver_note_change(struct autosaver *autosaver, const struct document *open);

/* Call this when `open` is about to give way to `next`, which may be of another line. */
void autosaver_leave_line(struct autosaver *autosaver, const struct document *open,
                          const struct document *next);

/* Records that `open` was saved as a map at `path`, so it is safe even if autosaves fail. */
void autosaver_note_copy(struct autosaver *autosaver, const struct document *open,
                         const char *path);

/*
 * Collects a finished write and starts one that is due, without waiting for either. `now` is from
 * clock_ms(). Returns when to call it again, or CLOCK_NEVER if all is saved.
 */
int64_t autosaver_tick(struct autosaver *autosaver, const struct document *open, int64_t now);

/* Skips the delay of a pending write. Call it before work during which no tick can come. */
void autosaver_hurry(struct autosaver *autosaver, const struct document *open);

/* Returns why some work is not on disk although a write was tried, or NULL if there is none. */
const char *autosaver_failure(const struct autosaver *autosaver);

/*
 * Writes every unsaved line and waits for that. One that the state folder cannot take goes to the
 * current folder. With `even_untouched`, `open` is written though it has no changes. Returns false
 * if any could not be saved at all; `error` may say what went wrong in either case.
 */
bool autosaver_flush(struct autosaver *autosaver, const struct document *open, bool even_untouched,
                     struct error *error);

bool autosaver_has_changes(const struct autosaver *autosaver, const struct document *open);

/* Returns the path of a file that holds `open` as it is, for the caller to free, or NULL. */
char *autosaver_path(const struct autosaver *autosaver, const struct document *open);

/*
 * Each write also notes which work is under way, so that a run that is cut off leaves word of it.
 * This removes the note, and returns its words for the caller to free, or NULL if there is none.
 */
char *autosaver_take_unfinished(void);

#endif
