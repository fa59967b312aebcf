/* One layer of a world, and what lies on each of its tiles. */
#ifndef HEXCAVE_WORLD_LAYER_H
#define HEXCAVE_WORLD_LAYER_H

#include "grid/route.h"
#include "world/pipeline.h"

/* What was done to a layer, other than by settings. It outlasts remaking the layer. */
struct layer_changes {
    struct moment stepped_to; /* MOMENT_FINISHED, unless the layer was stepped away from there */
    struct edit *edits;       /* to the algorithms' own tiles */
    struct tile fixed_exit;   /* where the exit must stay, or NO_TILE while it is free to move */
    struct tile anchor;       /* a tile that must stay walkable and lead to the exit, or NO_TILE */
    unsigned keys;            /* a bit for each lock whose key has been found */
    thing_list taken;         /* the things that have been collected, where they lay */
    int fixed_roll;     /* the roll that the layer keeps whatever `require` says, or NO_ROLL */
    struct edit *paint; /* over the finished level */
    struct edit *frozen_paint; /* paint that is already part of a frozen layer's snapshot */
    struct plane seen;         /* the tiles that a torch has shown the player; empty without one */
};

enum { NO_ROLL = -1 };

#define NO_LAYER_CHANGES \
    ((struct layer_changes){MOMENT_FINISHED, NULL, NO_TILE, NO_TILE, .fixed_roll = NO_ROLL})

struct layer_changes layer_changes_clone(const struct layer_changes *changes);
void layer_changes_free(struct layer_changes *changes);

struct layer {
    int index;
    struct grid grid;
    const struct settings *settings;
    struct layer_changes changes;

    /* The rest is zeroed until world_need() makes the layer, or a reader fills it in. */
    int roll;            /* how many times `require` has had it rolled again */
    struct tile origin;  /* where the start belongs: under the exit above, or as `start` says */
    struct state state;  /* of the algorithms */
    struct tile_map map; /* what the passes made of it, which is shown, walked and exported */
    int islands;         /* how many there were before joining */
    note_list notes;     /* what the passes could not do */
    const struct scenery *scenery;
    bool hand_edited; /* it was changed or loaded, so its settings may give another map */
    bool repaired;    /* the paint barred the way when the passes last ran, and a way was opened */
};

struct layer layer_clone(const struct layer *layer);
void layer_free(struct layer *layer);

static inline bool layer_is_made(const struct layer *layer)
{
    return layer->map.walkable.words != NULL;
}

/* Whether the goal here is a treasure. Only the last layer's can be. */
static inline bool layer_has_treasure(const struct layer *layer)
{
    return layer->settings->play.goal == GOAL_TREASURE &&
           layer->index == layer->settings->layers - 1;
}

/* Whether the layer's passes keep its goal within reach. */
static inline bool layer_is_joined(const struct layer *layer)
{
    return settings_join_method(layer->settings) != JOIN_NONE && !layer->settings->frozen;
}

/* Whether the layer is painted or frozen, so that its passes alone would not give its map. */
static inline bool layer_is_painted(const struct layer *layer)
{
    return layer->changes.paint || layer->settings->frozen;
}

/* Returns the number of the layer's random streams. Each roll has streams of its own. */
static inline int layer_stream(const struct layer *layer)
{
    return layer->settings->stream_index + MAX_LAYERS * layer->roll;
}

/* Returns the name that the preset gives to this layer in particular, or NULL. */
const char *layer_name(const struct layer *layer);

/* Makes the layer's scenery if it has none yet. */
void layer_need_scenery(struct layer *layer);

/* Returns a share of the layer's scenery, or a new one if it has none. Call shared_release(). */
const struct scenery *layer_share_scenery(const struct layer *layer);

/* The pipeline borrows from the layer. */
struct pipeline layer_pipeline(const struct layer *layer);

/*
 * Runs the passes on the layer's state, lays its paint over the result, and replaces its map. After
 * a failure it has none. A layer with paint must have its scenery.
 */
bool layer_run_passes(struct layer *layer, const struct progress *progress, struct error *error);

/* Runs only the passes, with no paint after them. `watcher`, unless NULL, sees what each leaves. */
bool layer_watch_passes(struct layer *layer, const struct pass_watcher *watcher,
                        const struct progress *progress, struct error *error);

/* The functions below take a layer that is made, and tiles on its grid. */

static inline enum biome layer_biome(const struct layer *layer, struct tile tile)
{
    const uint8_t *biomes = layer->map.biomes ? layer->map.biomes : layer->scenery->biomes;
    return (enum biome)biomes[grid_slot(&layer->grid, tile)];
}

/*
 * A wall's height is at least 1. Any other tile is at 0 or, with noise, below the walls beside it.
 */
int layer_height(const struct layer *layer, struct tile tile);

/* Writes the height of each tile of a row, faster than layer_height() would. */
void layer_height_row(const struct layer *layer, int row, uint8_t *heights);

/*
 * Returns the glyph of the start, the exit or the treasure if one is on the tile, and otherwise 0.
 */
char layer_landmark(const struct layer *layer, struct tile tile);

/*
 * Returns the item, the key or the lock on a tile, or NULL. What has been collected is not there,
 * but a lock stays on its door; layer_is_locked() says whether it still bars the way.
 */
const struct thing *layer_thing_at(const struct layer *layer, struct tile tile);

/* Whether a tile is a door whose key has not been found. */
bool layer_is_locked(const struct layer *layer, struct tile tile);

/* Whether a tile can be entered: it is walkable, and not locked. */
static inline bool layer_can_enter(const struct layer *layer, struct tile tile)
{
    return plane_get(&layer->map.walkable, tile) && !layer_is_locked(layer, tile);
}

/* Whether one can move that way. A move past a corner needs both tiles beside it to be open too. */
bool layer_can_step(const struct layer *layer, struct tile from, enum direction direction);

/* Collects the item or the key on a tile, and returns it; or returns NULL if there is none. */
const struct thing *layer_collect(struct layer *layer, struct tile tile);

/*
 * Adds to the layer's paint, and lays it on the map without running any pass. The layer has its
 * scenery. Whether the goal can still be reached is for the caller to check.
 */
void layer_paint(struct layer *layer, struct edit *paint);

/* Returns the way from a tile to the exit, which fetches the keys that have not been found yet. */
struct route layer_route(const struct layer *layer, struct tile from);

/* Returns the stage that the layer is at. */
static inline const struct stage *layer_stage(const struct layer *layer)
{
    return &layer->settings->stages[layer->state.at.stage];
}

/* Whether the layer shows an automaton's own tiles, which no joining changes. */
static inline bool layer_is_pattern(const struct layer *layer)
{
    return layer_stage(layer)->algorithm->generations && !layer->settings->frozen &&
           !layer_is_joined(layer);
}

/* Returns "gen" if the stage in view is an automaton, and otherwise "step". */
static inline const char *layer_step_word(const struct layer *layer)
{
    return layer_stage(layer)->algorithm->generations ? "gen" : "step";
}

/* Whether the last stage has come to its end, or gone past it. */
bool layer_is_finished(const struct layer *layer);

/* Whether it has finished with under two floor tiles to join. The second says so in an error. */
bool layer_lacks_floor(const struct layer *layer);
bool layer_check_floor(const struct layer *layer, struct error *error);

#endif
