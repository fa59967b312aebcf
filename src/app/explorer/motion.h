/* What goes on by itself in the explorer: playing the algorithm, and travelling along a route. */
#ifndef HEXCAVE_EXPLORER_MOTION_H
#define HEXCAVE_EXPLORER_MOTION_H

#include "editor/editor.h"
#include "grid/route.h"

enum { MOTION_SLOWEST = -3, MOTION_FASTEST = 12 };

/* All zeros stands still. */
struct motion {
    enum { MOTION_STILL, MOTION_PLAYING, MOTION_TRAVELLING } kind;
    int speed;   /* of playing: each doubles it */
    int64_t due; /* when the next thing happens; 0 for at once */
    struct route route;
    int travelled;
    unsigned version; /* the editor's, when the route was found */
};

void motion_stop(struct motion *motion);

/* From the first step, if there is no next one. */
void motion_play(struct motion *motion, struct editor *editor);

/* Steps a second, at the current speed. */
double motion_rate(const struct motion *motion, const struct layer *layer);

/* Sets out for a tile of the player's layer, or says why not. */
void motion_travel(struct motion *motion, struct editor *editor, struct tile to);

/* Each is for when `due` has come. They put it off, or stop the motion at its end. */
void motion_play_on(struct motion *motion, struct editor *editor, int64_t now);
enum outcome motion_travel_on(struct motion *motion, struct editor *editor, int64_t now,
                              int pace_ms);

#endif
