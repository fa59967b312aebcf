/*
 * The parts of the locks. An errand is the walk that a lock on the way asks for: from the last key,
 * or the start, to its own key and on to one of its doors. A good one passes a door first, leads
 * well off the direct way, and comes back over new ground. detours.c finds the walks that could be
 * errands, errand.c chooses one, and doors.c builds the barrier across it.
 */
#pragma once

#include "level/inside.h"

/* Detours */

/* The distances from which every walk between one tile and the exit can be judged. */
struct detour_survey {
    const struct level *level;
    struct plane open; /* the tiles that can be reached with every key */
    int32_t *there;    /* by slot: the cost from the origin, or -1 */
    int32_t *onward;   /* and that to the exit */
    int origin;        /* its slot */
};

/*
 * It takes over `open`, in which the origin and the exit lie. On the way from the origin the player
 * has only `keys`.
 */
struct detour_survey detour_survey_make(const struct level *level, struct plane open,
                                        struct tile origin, unsigned keys);
void detour_survey_free(struct detour_survey *survey);

/*
 * A detour is a shortest way from the origin to the `from` of a shortcut, then that shortcut, and
 * then a shortest way to the exit. If the two ends are the same, nothing has to be dug.
 */
struct walk {
    struct walk_step {
        int slot, cost; /* the cost is that of the walk so far */
    } * steps;
    int count;
    int from, to; /* the indexes of the shortcut's ends */
};

static inline struct shortcut detour_by(int slot)
{
    return (struct shortcut){slot, .to = slot};
}

struct walk detour_walk(const struct detour_survey *survey, struct shortcut detour);

static inline void walk_free(struct walk *walk)
{
    free(walk->steps);
}

/* Sets the tiles of a walk in a plane. */
void walk_put(const struct grid *grid, const struct walk *walk, struct plane *plane);

/* Returns by how many moves a detour is longer than the direct way. */
int detour_excess(const struct detour_survey *survey, struct shortcut detour);

/* Returns about how many moves of the direct way are left after the part beside a slot. */
int detour_rest(const struct detour_survey *survey, int slot);

/* Adds the detours over `ground` that go round the far side of a loop, or to the end of a spur. */
void detours_add_natural(shortcut_list *detours, const struct detour_survey *survey,
                         const struct plane *ground, int least_excess);

/* Adds those over a new tunnel or bridge, which touches no door, no vault and nothing `spared`. */
void detours_add_dug(shortcut_list *detours, const struct detour_survey *survey,
                     const struct plane *spared, int least_excess);

/* Opens the tunnel or the bridge of a detour. */
void detour_dig(const struct grid *grid, struct tile_map *map, struct shortcut detour);

/* Barriers */

/* The doors and walls that would part a level in two along a cut. */
struct barrier {
    int door_count, wall_count;
    struct tile doors[CUT_MOST_TILES], walls[CUT_MOST_TILES * (MOST_SIDES - 1)];
    struct plane open; /* the tiles that are open once the walls stand, with the doors */
    struct plane near; /* those of them on the side of the cut's first source, without the doors */
};

/*
 * Finds the narrowest cut through one island that keeps off the `spared` tiles, and gives each
 * passage that it crosses one framed door, on one of the `ways` if that is not NULL. Returns false
 * if there is no cut, or if its walls would bury or cut off anything. *barrier begins as zeroed,
 * and must be freed in either case.
 */
bool barrier_find(const struct level *level, struct cut_params cut, const struct plane *spared,
                  const struct plane *ways, struct barrier *barrier);
void barrier_free(struct barrier *barrier);

/* Puts the walls on the map, the doors with a lock on each, and the key of that lock. */
void barrier_build(struct tile_map *map, const struct barrier *barrier, int lock, struct tile key);

/* Errands */

/* How far the locks on the way have got. */
struct locksmith {
    struct level *level;
    struct tile origin;  /* the start, or the last key */
    unsigned keys;       /* of the locks so far */
    struct plane behind; /* the tiles before those locks, and any that a drawn lock guards */

    /* The shortest ways to their doors. If a later lock shut one, that key would be on the way. */
    struct plane short_ways;
};

/* Adds the next of so many `remaining` locks, with the best errand. False if there is no room. */
bool errand_add_lock(struct locksmith *smith, int remaining);
