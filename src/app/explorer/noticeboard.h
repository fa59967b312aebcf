/*
 * Keeps the list of what the user should hear about the world, and knows which note is new. A layer
 * has notes only once it is made, so deeper layers are made on a copy while the keys are idle.
 */
#ifndef HEXCAVE_EXPLORER_NOTICEBOARD_H
#define HEXCAVE_EXPLORER_NOTICEBOARD_H

#include "editor/editor.h"

/* A zeroed struct is valid. Release it with notes_free() on its list. */
struct noticeboard {
    note_list list;
    const char *fresh; /* the first note that is new, or NULL; the explorer resets it at a key */
    unsigned version;  /* the editor's, when the list was last brought up to date */
    bool partial;      /* the notes of the deeper layers are those of an earlier world */
    int64_t due;       /* when to make those layers, or 0 if that is not decided; a key resets it */
    bool gives_way;    /* they are being made now, and any key may stop that */
};

/* Takes in the notes of the layers that are made. */
void noticeboard_update(struct noticeboard *board, const struct editor *editor);

/* Makes the deeper layers if that is due. Returns as a tick does. */
int64_t noticeboard_tick(struct noticeboard *board, const struct editor *editor, int64_t now,
                         bool *changed);

#endif
