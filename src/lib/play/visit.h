/* How far a player has come, and how the layers look to them. A saved map holds this too. */
#pragma once

#include "world/layer.h"

/* What the player has done on one layer. A zeroed struct is nothing yet. */
struct visit {
    unsigned keys;      /* a bit for each lock whose key has been found */
    thing_list taken;   /* the things that have been collected, where they lay */
    struct plane seen;  /* the tiles that a torch has shown; zeroed without one */
    struct plane found; /* the hidden tiles that have been found; zeroed until one is */
};

/* A zeroed struct is a game that has just begun. */
struct play {
    int depth;       /* the player's layer */
    int first_depth; /* the layer on which the walk began */
    int view;        /* the layer that was in view when the game was saved */
    bool has_moved;  /* until they have on this layer, the player is on its start */
    struct tile at;  /* where they are, once they have moved */
    int score, moves;
    bool escaped;   /* the player has taken the last exit */
    bool travelled; /* the program has walked for the player, so this treasure earns no point */
    LIST_OF(struct visit) visits; /* by layer, as far down as there is anything to record */
};

struct play play_clone(const struct play *play);
void play_free(struct play *play);

/* Returns the visit to a layer, which is empty if there was none or if `play` is NULL. */
const struct visit *play_visit(const struct play *play, int layer);

/* Returns the visit to a layer so that it can be changed. */
struct visit *play_need_visit(struct play *play, int layer);

void visit_free(struct visit *visit);

/* The rest take a layer that is made. `visit` may be NULL, for a layer that nobody has entered. */

/*
 * Returns the item, the key or the lock on a tile, or NULL. What has been collected is not there,
 * but a lock stays on its door; visit_is_locked() says whether it still bars the way.
 */
const struct thing *visit_thing_at(const struct visit *visit, const struct layer *layer,
                                   struct tile tile);

/* Whether a tile is a door whose key has not been found. */
bool visit_is_locked(const struct visit *visit, const struct layer *layer, struct tile tile);

/* Whether a tile can be entered: it is walkable, and not locked. */
static inline bool visit_can_enter(const struct visit *visit, const struct layer *layer,
                                   struct tile tile)
{
    return plane_get(&layer->map.walkable, tile) && !visit_is_locked(visit, layer, tile);
}

/* Whether one can move that way. A move past a corner needs both tiles beside it to be open too. */
bool visit_can_step(const struct visit *visit, const struct layer *layer, struct tile from,
                    enum direction direction);

/*
 * Returns the way from a tile to the exit, which fetches the keys that have not been found yet. It
 * crosses optional tiles only if there is no other way.
 */
struct route visit_route(const struct visit *visit, const struct layer *layer, struct tile from);

/* Finds the hidden tiles beside a tile, and collects and returns the item or the key on it. */
const struct thing *visit_arrive(struct visit *visit, const struct layer *layer, struct tile tile);
