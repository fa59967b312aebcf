/* A world with a player in it: all that a saved map holds. */
#pragma once

#include "play/visit.h"
#include "world/world.h"

struct game {
    struct world world;
    struct play play; /* the player's layer is always made */
};

enum outcome {
    OUTCOME_BLOCKED,
    OUTCOME_LOCKED,    /* met a door without its key, and stayed put */
    OUTCOME_RESPAWNED, /* touched a wall and was sent back to the start */
    OUTCOME_MOVED,
    OUTCOME_COLLECTED, /* moved, and took the item or the key that the map has on that tile */
    OUTCOME_DESCENDED,
    OUTCOME_SCORED,   /* took the treasure; the world is a new one */
    OUTCOME_UNEARNED, /* the same, but without a point, since the player travelled */
    OUTCOME_ESCAPED,
};

/* Makes the world and its first layer. */
bool game_start(struct game *game, const struct config *config, const struct build_context *build,
                struct error *error);
struct game game_clone(const struct game *game);
void game_free(struct game *game); /* accepts a zeroed struct too */

static inline const struct layer *game_layer(const struct game *game)
{
    return &game->world.layers[game->play.depth];
}

/* Whether the goal is a treasure, which earns a point and leads to a new level. */
static inline bool game_is_hunt(const struct game *game)
{
    return layer_has_treasure(&game->world.layers[game->world.layer_count - 1]);
}

static inline const struct visit *game_visit(const struct game *game, int layer)
{
    return play_visit(&game->play, layer);
}

/*
 * Makes a layer, those above it and the player's, and sees to it that the player can still reach
 * the exit. Call it after any change to the world.
 */
bool game_need(struct game *game, int layer, const struct build_context *build,
               struct error *error);

/* Returns the player's tile, or NO_TILE on a layer that has no start. */
struct tile game_player(const struct game *game);

/* Replaces a direction that the grid lacks with the diagonal that keeps to the row or column. */
enum direction game_straighten(const struct grid *grid, struct tile from, enum direction direction);

/* Returns what game_straighten() does, or the other diagonal if that one leads into a wall. */
enum direction game_steer(const struct game *game, enum direction direction);

/*
 * Makes one move in a direction that the grid has, with all that follows from it, which may be a
 * step under `play.pace`. It fails only if making that step, the next layer or the next level does,
 * and then the move has not happened. Pointers to the game's layers do not outlast it.
 */
bool game_move(struct game *game, enum direction direction, const struct build_context *build,
               enum outcome *outcome, struct error *error);

/* Whether an outcome is of a move that was made, rather than one that was stopped. */
static inline bool outcome_is_move(enum outcome outcome)
{
    return outcome >= OUTCOME_MOVED;
}

/* How many things of one name the player has collected, on all layers. */
struct find {
    struct thing thing;
    int count;
};

typedef LIST_OF(struct find) find_list;

/* Returns what has been collected, in the order of the layers. Free its `items`. */
find_list game_finds(const struct game *game);

/* Notes that the program is walking for the player, which forfeits the point for this treasure. */
void game_note_travel(struct game *game);

/* Returns the moves that are left until `play.pace` steps the player's layer, or 0 for never. */
int game_moves_to_step(const struct game *game);

/* Whether that move would take the treasure. */
bool game_reaches_treasure(const struct game *game, enum direction direction);

/* Climbs from a deeper layer's start to the exit above. Anywhere else it returns false. */
bool game_ascend(struct game *game);

/* Goes down again from an exit that was climbed to. The layer below must be made. */
bool game_descend(struct game *game);

/* Returns the fewest moves from where the walk began to the goal of the player's layer. */
int game_shortest(const struct game *game);

/*
 * Finds where a number of steps forward or back would take a layer. It enters another stage only
 * from the end of this one. Returns false if it is at the first step or the last.
 */
bool game_step_target(const struct layer *layer, int steps, struct moment *target);

/* Puts the player on the start of a layer that is made, with no moves made and nothing found. */
void game_restart(struct game *game, int layer);

/* Calls world_paint(). A thing that is painted shows even where the player has collected one. */
void game_paint(struct game *game, int layer, struct edit *strokes);

/*
 * Calls world_revise(), and makes the player's layer again. A player who has escaped, or whose
 * layer or tile is gone, goes back to the first start.
 */
bool game_revise(struct game *game, const struct config *config, const struct build_context *build,
                 struct error *error);

/* Returns the config with another seed for every layer. The caller frees it. */
struct config game_seeded_config(const struct game *game, uint64_t seed);
