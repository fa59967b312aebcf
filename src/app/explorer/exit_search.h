/*
 * An A* search from the player to the exit that can be taken to any step. Where there are locks it
 * has several legs, one to each key that is needed and the last to the exit.
 */
#ifndef HEXCAVE_EXPLORER_EXIT_SEARCH_H
#define HEXCAVE_EXPLORER_EXIT_SEARCH_H

#include "grid/astar.h"
#include "play/visit.h"

struct exit_search {
    struct tile from;
    unsigned first_keys;        /* those that are held there */
    LIST_OF(struct tile) goals; /* of the legs */
    size_t leg;
    unsigned keys;      /* those that are held on this leg */
    struct astar astar; /* of this leg */
    int steps;          /* the tiles that have been expanded, on all legs */

    struct plane earlier_way; /* of the legs before this one */
    int earlier_moves;
    struct plane way; /* those legs, and the best way to the tile that was last expanded */
    int moves;
};

/* Starts at step 0. The layer must have an exit, and `from` must be one of its interior tiles. */
struct exit_search exit_search_start(const struct visit *visit, const struct layer *layer,
                                     struct tile from);
void exit_search_free(struct exit_search *search); /* accepts a zeroed struct too */

/* Goes to a step, or as near to it as the search gets before it ends or is cancelled. */
void exit_search_seek(struct exit_search *search, const struct layer *layer, int step,
                      const struct progress *progress);

/* Whether the exit has been reached, or no tile is left to expand. */
bool exit_search_has_ended(const struct exit_search *search);

/* Returns a tile's set and its f, g and h, for the caller to free, or NULL off the floor. */
char *exit_search_explain(const struct exit_search *search, struct tile tile);

#endif
