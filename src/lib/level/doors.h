/*
 * Every door that hexcave places has a frame: wall on both flanks, ground before and behind it, and
 * no door beside it. One pass mends the doors that have lost theirs. The rest builds new ones.
 */
#ifndef HEXCAVE_LEVEL_DOORS_H
#define HEXCAVE_LEVEL_DOORS_H

#include "grid/cut.h"
#include "level/pass.h"

/* The doors and walls that would part a level in two along a cut. */
struct barrier {
    int door_count, wall_count;
    struct tile doors[CUT_MOST_TILES], walls[CUT_MOST_TILES * (MOST_SIDES - 1)];
    struct plane open; /* the tiles that are open once the walls stand, with the doors */
    struct plane near; /* those of them on the side of the cut's first source, without the doors */
};

/* Returns a new plane of the tiles where a cut may go: bare ground, and doors with no lock. */
struct plane barrier_sites(const struct level *level);

/*
 * Finds the narrowest cut, and gives each passage that it crosses one framed door. Returns false if
 * there is no cut, or if its walls would bury or cut off anything. Call barrier_free() otherwise.
 */
bool barrier_find(const struct level *level, const struct cut_params *cut, struct barrier *barrier);
void barrier_free(struct barrier *barrier);

/* Puts the walls on the map, and the doors with a lock on each. */
void barrier_build(struct level *level, const struct barrier *barrier, int lock);

#endif
