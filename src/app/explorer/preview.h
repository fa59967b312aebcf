/* The preview of the next step: a copy of the game one step later, in a corner of the map. */
#ifndef HEXCAVE_EXPLORER_PREVIEW_H
#define HEXCAVE_EXPLORER_PREVIEW_H

#include "editor/editor.h"
#include "views/scene.h"

/* A zeroed struct is valid, and is off. */
struct preview {
    bool on;
    int64_t due; /* when to make `next`, or 0 if that is not decided; each key resets it */

    bool made;
    struct game next; /* zeroed if there is no later step */

    /* What `next` was made from. The player's tile is kept open, so a move can change it too. */
    unsigned version;
    struct tile player;
};

void preview_free(struct preview *preview);

/* Makes the next step if it is wanted, and returns as a tick does. Cancelling turns it off. */
int64_t preview_tick(struct preview *preview, const struct editor *editor, int64_t now,
                     bool *changed);

/* Draws it over the map's canvas, which shows `scene` and has the tile `middle` in its middle. */
void preview_draw(const struct preview *preview, const struct editor *editor,
                  const struct scene *scene, struct tile middle, const struct canvas *canvas);

#endif
