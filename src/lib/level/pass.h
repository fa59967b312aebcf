/*
 * The interface of a pass. After the algorithms, the passes turn their floor into a level, each
 * changing the tile map that the last one left. They run again at every step, and never touch the
 * algorithms' own state. A pass is one file, which defines NAME_pass, and one line of passes.h.
 */
#pragma once

#include "algorithms/graph.h"
#include "config/config.h"

/* The settings of joining, which most passes have to respect. */
struct join_params {
    enum join_method { JOIN_NEAREST, JOIN_CENTROID, JOIN_ROUTE, JOIN_NONE } method;
    int min_island, width, landing, loops;
    bool fork, wander;
};

/*
 * Where a layer's start may be, so that the layer's vaults fit. The exit above obeys it too. A
 * zeroed struct allows every tile.
 */
struct start_room {
    int margin;            /* tiles to keep clear of the ring, for a vault at the start */
    struct entries vaults; /* borrowed; none unless one of them is at a given tile */
};

bool start_room_allows(const struct start_room *room, const struct grid *grid, struct tile tile);

/* Returns a random interior tile, which is an allowed one unless those are very rare. */
struct tile start_room_pick(const struct start_room *room, const struct grid *grid, struct rng rng);

struct rng start_room_hash(const struct start_room *room, struct rng hash);

/* A level while the passes work on it. */
struct level {
    int number; /* of the layer, from 1, for messages */
    const struct grid *grid;
    const struct progress *progress;
    const struct join_params *join;
    struct rng rng;                /* the layer's stream; a pass branches from it by its name */
    enum placement_kind exit_rule; /* how to place the exit if the map has none yet */
    const struct start_room *room_below; /* where the next layer can take the exit */
    unsigned reserved_locks;             /* a bit for each lock whose letters show things instead */
    const struct plane *edited;          /* the tiles that were set by hand, or NULL */
    const uint8_t *biomes;               /* by slot; NULL unless some pass uses biomes */
    const struct drawing *layout;        /* what the user drew for the layer, or NULL */
    const struct graph *graph;           /* the rooms and links of a plan, or NULL */
    struct tile exit_below;              /* the next layer's exit if that is pinned, or NO_TILE */
    note_list *notes;                    /* for whatever was asked for and could not be done */
    bool follow_chambers;
    bool
        may_leave_out; /* so many rolls have failed that a vault which does not fit is only noted */
    bool keep_route_long; /* extra tunnels may not shorten any walk from the start */

    /* The passes change the rest. */
    struct tile_map map;  /* at first, its start and exit are only where they are wanted */
    struct plane fixed;   /* the tiles of vaults, which must not change; zeroed without any */
    struct plane pockets; /* the tiles behind side locks; zeroed without any */
    LIST_OF(struct sealed_tile {
        struct tile at;
        enum tile_kind kind;
    })
    sealed; /* the tiles of vaults that cannot be entered, which are wall until the last pass */
    thing_list sealed_things; /* those that lie on such tiles */
    int islands;              /* how many there were before joining */
};

/* Only run() is required. `params` is the pass's own struct, filled in from its settings. */
struct pass {
    const struct setting *settings;
    bool (*run)(struct level *level, const void *params, struct error *error);

    /* Checks the settings and works out what run() needs from them; release() frees that. */
    void (*prepare)(void *params, struct config_view view, struct error *error);
    void (*release)(void *params);

    /* Whether, with these settings, the tiles depend on the biomes. */
    bool (*uses_biomes)(const void *params);
};

static inline bool level_is_joined(const struct level *level)
{
    return level->join->method != JOIN_NONE;
}

/* Whether a tile is the start or the exit. */
static inline bool level_is_landmark(const struct level *level, struct tile tile)
{
    return tile_same(tile, level->map.start) || tile_same(tile, level->map.exit);
}

/*
 * Returns a slot's random number in a stream. A pass that takes the tiles with the highest numbers
 * makes choices that stay put while the map changes elsewhere.
 */
static inline uint64_t level_lot(struct rng stream, int slot)
{
    return rng_branch(stream, (uint64_t)slot).state;
}
