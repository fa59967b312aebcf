/*
 * An errand is the walk that a lock on the way asks for: from where the player enters its part of
 * the level, to its key, and on to one of its doors. A good one passes a door first, leads well off
 * the direct way, and comes back over new ground. This file finds the best place for a key.
 */
#ifndef HEXCAVE_LEVEL_ERRAND_H
#define HEXCAVE_LEVEL_ERRAND_H

#include "grid/route.h"
#include "level/doors.h"

/* A straight tunnel: so many tiles from an open one, toward a side. */
struct passage {
    struct tile from;
    int side, length;
};

struct errand {
    struct tile key;       /* NO_TILE if there is no room for one */
    struct tile door;      /* by which the walk goes on */
    struct passage tunnel; /* to be dug as the way back; its length may be 0 */
    int score;             /* higher is better */
    bool flawless;
};

/* What is known of the level between one entry and the exit, wherever the barrier comes to be. */
struct errand_survey {
    /* The caller fills in these, and keeps the planes. */
    const struct level *level;
    const struct plane *open;   /* the tiles that a guarantee may rely on */
    const struct plane *ground; /* those on which a key may lie */
    struct tile entry;
    struct tile last_key; /* where the player comes from if they have other ways in; or NO_TILE */
    int tunnels;          /* how many may still be tried as a way back */

    struct distances from_entry, from_exit, from_last_key;
    int *to_entry, *to_exit; /* by slot: the next slot on a shortest way there */
    LIST_OF(int) places;     /* the slots where a key is worth trying */
};

void errand_survey_measure(struct errand_survey *survey);
void errand_survey_free(struct errand_survey *survey);

/* Returns the best errand that stays within `before`, which are tiles before the barrier. */
struct errand errand_find(struct errand_survey *survey, const struct barrier *barrier,
                          const struct plane *before);

/* Adds the tiles of a tunnel to a plane. */
void passage_put(const struct grid *grid, struct passage passage, struct plane *plane);

#endif
