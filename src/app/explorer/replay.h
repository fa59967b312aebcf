/*
 * A replay shows work that leaves the document as it is: a layer being made, by its stages and then
 * its passes, or a search for the exit. While one is on, the keys that play and step act on it.
 */
#ifndef HEXCAVE_EXPLORER_REPLAY_H
#define HEXCAVE_EXPLORER_REPLAY_H

#include "editor/editor.h"
#include "explorer/exit_search.h"
#include "views/scene.h"
#include "world/pass_record.h"

/* A zeroed struct is valid, and means that none is on. */
struct replay {
    enum { REPLAY_NONE, REPLAY_STAGES, REPLAY_PASSES, REPLAY_SEARCH } kind;
    int at;           /* the frame of the passes, or the step of the search */
    unsigned version; /* the editor's, and the player's moves, when it began */
    int moves;

    struct editor copy; /* in which the layer is made again; it is never saved */
    struct pass_record record;
    struct pass_frame frame;
    struct layer shown; /* the layer in view, with the frame's map; it borrows everything */

    struct exit_search search;
    int floor; /* the number of tiles that the search might expand */
};

static inline bool replay_has_copy(const struct replay *replay)
{
    return replay->kind == REPLAY_STAGES || replay->kind == REPLAY_PASSES;
}

/* Starts showing how the layer in view is made. Returns false and says why if it cannot. */
bool replay_start_stages(struct replay *replay, struct editor *editor, struct moment from);

/* Starts the search from the player, or else the start. Returns false and says why if it cannot. */
bool replay_start_search(struct replay *replay, struct editor *editor);

void replay_end(struct replay *replay);

/* Whether the map has changed or the player has moved since the replay began. */
bool replay_is_stale(const struct replay *replay, const struct editor *editor);

/*
 * Goes forward or back by so many steps. Returns false if there was no step to take that way. Going
 * on from the last pass ends the replay.
 */
bool replay_step(struct replay *replay, struct editor *editor, int steps);

/* Returns the steps of the passes or the search that are played in a second, at the usual speed. */
double replay_rate(const struct replay *replay);

/* Makes a scene show the replay, if one is on. The scene borrows from it. */
void replay_show(struct replay *replay, struct scene *scene);

#endif
