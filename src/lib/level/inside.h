/* What the passes share, and what one asks of another. Nothing outside this folder includes it. */
#pragma once

#include "grid/cut.h"
#include "grid/flood.h"
#include "grid/islands.h"
#include "level/pass.h"
#include "level/walkthrough.h"

/* Returns the fixed tiles, or NULL if there are none. */
static inline const struct plane *level_fixed(const struct level *level)
{
    return level->fixed.words ? &level->fixed : NULL;
}

/* Whether a tile is fixed or was set by hand, so that no pass may change it. */
static inline bool level_is_kept(const struct level *level, struct tile tile)
{
    return (level_fixed(level) && plane_get(&level->fixed, tile)) ||
           (level->edited && plane_get(level->edited, tile));
}

/* Whether a tile is kept, or is open in the layout. */
static inline bool level_is_drawn(const struct level *level, struct tile tile)
{
    return level_is_kept(level, tile) ||
           (level->layout && !tile_map_is_wall(&level->layout->map, tile));
}

/* Returns the grid_separation() from the start within which join.landing makes all floor. */
static inline int level_landing(const struct level *level)
{
    return level_is_joined(level) ? 4 * level->join->landing * (level->join->landing + 1) : 0;
}

/* Takes the tiles that are kept out of a plane. */
void level_spare_kept(const struct level *level, struct plane *tiles);

/* Returns a new plane of the bare ground among some tiles, outside vaults. */
struct plane level_free_ground(const struct level *level, const struct plane *tiles);

/* Returns a new plane of the tiles that are or touch a door or a bridge. */
struct plane level_approaches(const struct level *level);

/* Calls reach_with_keys() from the start. */
struct plane level_reach(const struct level *level, unsigned keys, struct tile avoided);

/* Replaces a plane with what a function such as morphology_dilate() makes of it. */
void plane_morph(const struct grid *grid, struct plane *plane,
                 struct plane (*morph)(const struct grid *, const struct plane *));

/* Chooses an exit on `floor` without asking whether it can be reached. It may be the start. */
struct tile exit_in_a_straight_line(const struct level *level, const struct plane *floor);

/*
 * Whether a tile suits the layer below, which starts there: its vaults fit, and its own exit is far
 * away if that is pinned.
 */
bool exit_suits_layer_below(const struct level *level, struct tile tile);

/* Returns the first lock whose letters nothing on the level has or will have, or MAX_LOCKS. */
int locks_find_free(const struct level *level);

/* Returns a bit for each lock whose key or door has the glyph of an entry of `things`. */
unsigned things_reserved_locks(const void *params);

/*
 * Opens tiles of `through` until no passage is too narrow, or none of them would help. Returns
 * false if the work is cancelled.
 */
bool widen_passages(struct level *level, const struct plane *through, struct error *error);

/* A binary max-heap, for when only the best few of many are needed. */
struct ranked {
    uint64_t rank;
    int item;
};

typedef LIST_OF(struct ranked) ranked_list;

/* Of two items with the same score, the lower is the better. */
static inline struct ranked ranked_by_score(int score, int item)
{
    return (struct ranked){(uint64_t)((int64_t)score - INT32_MIN) << 32 | ~(uint32_t)item, item};
}

/* Makes a heap of a list in any order. */
void heap_make(ranked_list *heap);

/* These remove the best item, which is the first, or put another in its place. */
void heap_pop(ranked_list *heap);
void heap_replace(ranked_list *heap, struct ranked other);

/* Shortcuts are straight ways that save a long walk round: tunnels in rock, bridges over pools. */

enum { SHORTCUT_LONGEST = 12 };

struct shortcut {
    int from, to;  /* the slots of its walkable ends */
    uint16_t walk; /* the way round is known to be no longer than this */
    uint8_t side, length;
};

typedef LIST_OF(struct shortcut) shortcut_list;

/* Returns each line over up to `longest` tiles of `through`, one way, in the order of `from`. */
shortcut_list shortcuts_list(const struct level *level, const struct plane *through, int longest);

struct shortcut_params {
    const struct plane *through; /* the tiles that may be opened */
    int longest;                 /* how many of them one shortcut may cross */
    int count;                   /* the most shortcuts to open */

    /*
     * A shortcut must save a walk of more than `walks[i]` steps, plus `walk_per_tile` for each tile
     * that it crosses. The walks are tried in turn, from the longest down, and end with 0.
     */
    const int *walks;
    int walk_per_tile;
    struct rng rng;
    const struct plane *shunned; /* most tiles of a shortcut must lie outside these; or NULL */
    bool keep_distances;         /* open only those that shorten no walk from the start */
};

/* Changes the level's map. Shorter shortcuts are preferred. It fails only if it is cancelled. */
bool shortcuts_open(struct level *level, const struct shortcut_params *params, struct error *error);

/*
 * Ranks say which tiles of a level would be the best places for things. Each function returns a new
 * array by slot, in which a higher rank is better and 0 rules a tile out. `route` is the walk from
 * the start to the exit.
 */

/* Ranks the ends of side passages by their depth, so that the longest detours pay first. */
uint8_t *ranks_of_dead_ends(const struct level *level, const struct route *route);

/* Ranks the route's tiles so that things break up its longest stretches with nothing to see. */
uint8_t *ranks_along_route(const struct level *level, const struct route *route);

/*
 * Ranks every walkable tile as a place for a locked prize: first the far end of each pocket behind
 * a side lock, then the rest of those pockets, and then whatever lies off the route.
 */
uint8_t *ranks_of_prizes(const struct level *level, const struct route *route);
