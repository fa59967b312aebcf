/* The explorer's animations: playing an algorithm or a replay, and travelling along a route. */
#ifndef HEXCAVE_EXPLORER_MOTION_H
#define HEXCAVE_EXPLORER_MOTION_H

#include "editor/editor.h"
#include "explorer/replay.h"
#include "explorer/step_marks.h"
#include "grid/route.h"

enum { MOTION_SLOWEST = -3, MOTION_FASTEST = 12 };

/* A zeroed struct is valid, and means that nothing is moving. */
struct motion {
    enum { MOTION_STILL, MOTION_PLAYING, MOTION_TRAVELLING } kind;
    int speed;           /* playing runs at 2 to this power times its usual rate */
    int64_t due;         /* when the next step or move is due, or 0 for at once */
    struct moment began; /* where the layer was before it was played */
    int slow_frames;     /* how many frames of this stage have shown moves between two steps */
    struct route route;
    int travelled;    /* the moves made along the route so far */
    unsigned version; /* the editor's version when the route was found */
};

void motion_stop(struct motion *motion);

/* Stops playing, in such a way that motion_resume() goes on as before. */
void motion_pause(struct motion *motion);

/* Plays on. With `linger`, the frame in view first stays for the time of a step. */
void motion_resume(struct motion *motion, bool linger);

/* Starts playing from the current step, or from the first if this is the last or with `rewind`. */
void motion_play(struct motion *motion, struct editor *editor, bool rewind);

/* Returns the steps that are played in a second at the current speed. */
double motion_rate(const struct motion *motion, const struct layer *layer,
                   const struct replay *replay, const struct step_marks *marks);

/* Starts travelling to a tile of the player's layer, or shows why that is not possible. */
void motion_travel(struct motion *motion, struct editor *editor, struct tile to);

/*
 * Plays the steps that are due, of the replay if one is on and otherwise of the editor's layer. It
 * sets `due` for the next, or ends the motion.
 */
void motion_play_on(struct motion *motion, struct replay *replay, struct editor *editor,
                    struct step_marks *marks, int64_t now);

/* Makes one frame's moves, or ends the motion. Returns the outcome and direction of the last. */
enum outcome motion_travel_on(struct motion *motion, struct editor *editor,
                              enum direction *direction);

#endif
