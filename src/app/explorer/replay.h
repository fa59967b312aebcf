/*
 * A replay shows work that leaves the map as it is: the passes one after another, or a search for
 * the exit. While one is on, the keys that play and step act on it.
 */
#ifndef HEXCAVE_EXPLORER_REPLAY_H
#define HEXCAVE_EXPLORER_REPLAY_H

#include "editor/editor.h"
#include "explorer/exit_search.h"
#include "views/scene.h"
#include "world/pass_record.h"

/* A zeroed struct is valid, and means that none is on. */
struct replay {
    enum { REPLAY_NONE, REPLAY_PASSES, REPLAY_SEARCH } kind;
    int at;           /* the frame of the passes, or the step of the search */
    unsigned version; /* the editor's, and the player's moves, when it began */
    int moves;

    struct pass_record record;
    struct pass_frame frame;
    struct layer shown; /* the layer in view, with the frame's map; it borrows everything */

    struct exit_search search;
    int floor; /* the number of tiles that the search might expand */
};

/* Starts showing the passes. Returns false if they changed nothing, or if that was cancelled. */
bool replay_start_passes(struct replay *replay, const struct editor *editor);

/* Starts the search from the player, or else the start. Returns false and says why if it cannot. */
bool replay_start_search(struct replay *replay, struct editor *editor);

void replay_end(struct replay *replay);

/* Whether the map has changed or the player has moved since the replay began. */
bool replay_is_stale(const struct replay *replay, const struct editor *editor);

/*
 * Goes forward or back by so many steps. Returns false if there was no step to take that way, which
 * ends a replay of the passes.
 */
bool replay_step(struct replay *replay, const struct editor *editor, int steps);

/* Returns the steps that it plays in a second, at the usual speed. */
double replay_rate(const struct replay *replay);

/* Makes a scene show the replay, if one is on. The scene borrows from it. */
void replay_show(struct replay *replay, struct scene *scene);

#endif
