/* One layer of a world, and what lies on each of its tiles. */
#ifndef HEXCAVE_WORLD_LAYER_H
#define HEXCAVE_WORLD_LAYER_H

#include "level/cave.h"
#include "world/scenery.h"
#include "world/timeline.h"

/* What the user did to a layer, other than changing settings. It outlasts remaking the layer. */
struct marks {
    struct moment at;               /* MOMENT_FINISHED, unless it was stepped away from there */
    LIST_OF(struct stroke) strokes; /* in the order of their moments */
    struct tile goal;               /* once it is fixed; until then NO_TILE */
    struct tile player;             /* once the player has moved here; otherwise NO_TILE */
};

/* A second stroke on a tile at one moment takes back the first. */
void marks_add_stroke(struct marks *marks, struct stroke stroke);

struct layer {
    int index;
    struct grid grid;
    struct settings settings;
    struct choice_list stages; /* settings.algorithm, with each "random" drawn */
    struct marks marks;

    /* The rest is all zeros until world_need() makes it, or a reader fills it in. */
    struct tile origin; /* where the start belongs: under the exit above, or as `start` says */
    struct state state;
    struct cave cave;
    struct scenery *scenery;
    bool hand_edited; /* marks shaped this cave, or it was loaded: the settings may give another */
};

static inline bool layer_is_made(const struct layer *layer)
{
    return layer->cave.floor.words != NULL;
}

/* Each is its own glyph. */
enum terrain { TERRAIN_WALL = '#', TERRAIN_FLOOR = '.', TERRAIN_TUNNEL = ',' };

/* The rest take a layer that is made, and tiles on its grid. */

static inline enum terrain layer_terrain(const struct layer *layer, struct tile tile)
{
    if (!plane_get(&layer->cave.floor, tile))
        return TERRAIN_WALL;
    return plane_get(&layer->cave.tunnel, tile) ? TERRAIN_TUNNEL : TERRAIN_FLOOR;
}

static inline enum biome layer_biome(const struct layer *layer, struct tile tile)
{
    return (enum biome)layer->scenery->biomes[grid_slot(&layer->grid, tile)];
}

/* A wall's is at least 1. Floor is at 0 or, if it has noise, below the walls beside it. */
int layer_height(const struct layer *layer, struct tile tile);

/* The same as the functions above for each of a row's `width` tiles, and faster. */
void layer_terrain_row(const struct layer *layer, int row, char *glyphs);
void layer_height_row(const struct layer *layer, int row, uint8_t *heights);

/* The number of the algorithm at work in the current stage. */
static inline int layer_algorithm(const struct layer *layer)
{
    return layer->stages.items[layer->state.at.stage];
}

/* That of the last stage, which is the one that Tab changes. */
static inline int layer_last_algorithm(const struct layer *layer)
{
    return layer->stages.items[layer->stages.count - 1];
}

/* Whether the goal here is a treasure. Only the last layer's can be. */
static inline bool layer_has_treasure(const struct layer *layer)
{
    return layer->settings.play.goal == GOAL_TREASURE && layer->index == layer->settings.layers - 1;
}

/* Whether the last algorithm has come to its end, or gone past it. */
bool layer_is_finished(const struct layer *layer);

/* False, with the layer and the cause, if it finished with under two floor tiles to join. */
bool layer_check_floor(const struct layer *layer, struct error *error);

/* It borrows from the layer. */
struct pipeline layer_pipeline(const struct layer *layer);

#endif
