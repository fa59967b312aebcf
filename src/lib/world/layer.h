/* One layer of a world, and what lies on each of its tiles. */
#ifndef HEXCAVE_WORLD_LAYER_H
#define HEXCAVE_WORLD_LAYER_H

#include "world/pipeline.h"

/* What was done to a layer, other than by settings. It outlasts remaking the layer. */
struct layer_changes {
    struct moment stepped_to; /* MOMENT_FINISHED, unless the layer was stepped away from there */
    struct edit *edits;
    struct tile fixed_exit; /* where the exit must stay, or NO_TILE while it is free to move */
    struct tile anchor;     /* a tile that must stay walkable and lead to the exit, or NO_TILE */
};

#define NO_LAYER_CHANGES ((struct layer_changes){MOMENT_FINISHED, NULL, NO_TILE, NO_TILE})

struct layer {
    int index;
    struct grid grid;
    const struct settings *settings;
    struct layer_changes changes;

    /* The rest is zeroed until world_need() makes the layer, or a reader fills it in. */
    struct tile origin; /* where the start belongs: under the exit above, or as `start` says */
    struct state state; /* of the algorithms */
    struct tile_map
        map;     /* what the passes have made of that: all that is shown, walked and exported */
    int islands; /* how many there were before joining */
    struct scenery *scenery;
    bool hand_edited; /* changes shaped the map, or it was loaded, so the settings may give another
                       */
};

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

/* The pipeline borrows from the layer. */
struct pipeline layer_pipeline(const struct layer *layer);

/* Runs the passes on the layer's state, and replaces its map. After a failure it has none. */
bool layer_run_passes(struct layer *layer, const struct progress *progress, struct error *error);

/* The functions below take a layer that is made, and tiles on its grid. */

static inline enum biome layer_biome(const struct layer *layer, struct tile tile)
{
    return (enum biome)layer->scenery->biomes[grid_slot(&layer->grid, tile)];
}

/* A wall's height is at least 1. Any other tile is at 0 or, with noise, below the walls beside it.
 */
int layer_height(const struct layer *layer, struct tile tile);

/* Writes the height of each tile of a row, faster than layer_height() would. */
void layer_height_row(const struct layer *layer, int row, uint8_t *heights);

/* Returns the glyph of the start, the exit or the treasure if one is on the tile, and otherwise 0.
 */
char layer_landmark(const struct layer *layer, struct tile tile);

/* Returns the stage that the layer is at. */
static inline const struct stage *layer_stage(const struct layer *layer)
{
    return &layer->settings->stages[layer->state.at.stage];
}

/* Whether the last stage has come to its end, or gone past it. */
bool layer_is_finished(const struct layer *layer);

/* Fails, naming the layer and the cause, if it finished with under two floor tiles to join. */
bool layer_check_floor(const struct layer *layer, struct error *error);

#endif
