/* The explorer's animations: playing an algorithm step by step, and travelling along a route. */
#ifndef HEXCAVE_EXPLORER_MOTION_H
#define HEXCAVE_EXPLORER_MOTION_H

#include "editor/editor.h"
#include "grid/route.h"

enum { MOTION_SLOWEST = -3, MOTION_FASTEST = 12 };

/* A zeroed struct is valid, and means that nothing is moving. */
struct motion {
    enum { MOTION_STILL, MOTION_PLAYING, MOTION_TRAVELLING } kind;
    int speed;      /* playing runs at 2 to this power times its usual rate */
    int64_t due;    /* when the next step or move is due, or 0 for at once */
    bool to_finish; /* playing shows how the layer is made, and so ends where the layer does */
    struct route route;
    int travelled;    /* the moves made along the route so far */
    unsigned version; /* the editor's version when the route was found */
};

void motion_stop(struct motion *motion);

/* Starts playing from the current step, or from the first if this is the last. */
void motion_play(struct motion *motion, struct editor *editor);

/* Goes back to the first step, and starts playing up to the finished layer. */
void motion_watch(struct motion *motion, struct editor *editor);

/* Returns the steps that are played in a second at the current speed. */
double motion_rate(const struct motion *motion, const struct layer *layer);

/* Starts travelling to a tile of the player's layer, or shows why that is not possible. */
void motion_travel(struct motion *motion, struct editor *editor, struct tile to);

/* Plays the steps that are due, and sets `due` for the next or ends the motion. */
void motion_play_on(struct motion *motion, struct editor *editor, int64_t now);

/* Makes one frame's moves, or ends the motion. Returns the outcome and direction of the last. */
enum outcome motion_travel_on(struct motion *motion, struct editor *editor,
                              enum direction *direction);

#endif
