/*
 * One layer of a world, and what lies on each of its tiles. A layer is the result of a list of
 * steps, all of which come from its settings:
 *
 *     scenery   heights and biomes
 *     state     the layout, then each stage of `algorithm`, with the edits of `paint` in between
 *     map       the passes, then the strokes of `paint`
 *
 * The list of a frozen layer is only its drawing. making.c runs the steps.
 */
#pragma once

#include "grid/route.h"
#include "world/timeline.h"

/* What a layer's steps take from the layers above and below it, besides its own settings. */
struct stairs {
    struct tile start;  /* where the start belongs: under the exit above, or as `start` says */
    struct tile origin; /* where the algorithms start; the same, unless the paint says otherwise */
    struct tile exit;   /* where the exit is wanted, or NO_TILE if the passes may choose */
};

struct layer {
    int index;
    struct grid grid;
    const struct settings *settings;
    const struct settings *below; /* the next layer's, or NULL if that is to play no part */

    /* A caller can ask for these two, which are not part of the design. */
    struct moment stepped_to; /* MOMENT_FINISHED, unless the layer was stepped away from there */
    struct tile held_exit;    /* where the exit stays while the layer is stepped, or NO_TILE */

    /* The results. Each is zeroed until world_need() makes it, or a reader fills it in. */
    const struct scenery *scenery;
    int roll; /* how many times the layer was rolled again before it succeeded */
    bool roll_is_chosen;
    struct stairs stairs; /* those that the state and the map were made for */
    struct state state;
    struct tile_map map;       /* what is shown, walked and exported */
    int islands;               /* how many there were before joining */
    note_list notes;           /* what could not be done as the settings ask */
    bool exit_was_moved;       /* the passes would not have chosen the exit that `stairs` wants */
    struct tile kept_far_from; /* what they were told to keep the exit far from, or NO_TILE */
    struct edit *repairs;      /* what was changed after the paint to keep a way open, as strokes */
    bool repaired;             /* the paint barred the way, and all of the repairs are for that */
    bool foreign;         /* the map was loaded or set directly, so the settings may give another */
    uint8_t *pool_levels; /* by slot, where the floor has heights: 1 more than a pool's, or 0 */
};

/* Returns a layer with no results. */
struct layer layer_make(int index, const struct grid *grid, const struct settings *settings);
struct layer layer_clone(const struct layer *layer);
void layer_free(struct layer *layer);

/* The first drops the map, and the second the state too. */
void layer_drop_map(struct layer *layer);
void layer_drop_state(struct layer *layer);

/* Gives a layer without a map a copy of another's, and of all that goes with it. */
void layer_copy_map(struct layer *layer, const struct layer *from);

static inline bool layer_is_made(const struct layer *layer)
{
    return layer->map.walkable.words != NULL;
}

static inline bool layer_is_frozen(const struct layer *layer)
{
    return layer->settings->frozen != NULL;
}

/* Fails, and says that its algorithms do not run, if the layer is frozen. */
bool layer_check_not_frozen(const struct layer *layer, struct error *error);

/* Whether the layer is frozen or has strokes, so that its passes alone would not give its map. */
static inline bool layer_is_painted(const struct layer *layer)
{
    return settings_strokes(layer->settings) || layer_is_frozen(layer);
}

/* Whether the goal here is a treasure. Only the last layer's can be. */
static inline bool layer_has_treasure(const struct layer *layer)
{
    return layer->settings->play.goal == GOAL_TREASURE &&
           layer->index == layer->settings->layers - 1;
}

static inline const char *layer_goal_name(const struct layer *layer)
{
    return layer_has_treasure(layer) ? "treasure" : "exit";
}

/* Whether the layer's passes keep its goal within reach. */
static inline bool layer_is_joined(const struct layer *layer)
{
    return settings_join_method(layer->settings) != JOIN_NONE && !layer_is_frozen(layer);
}

/* Returns the number of the layer's random streams. Each roll has streams of its own. */
static inline int layer_stream(const struct layer *layer)
{
    return layer->settings->stream_index + MAX_LAYERS * layer->roll;
}

/* Returns the name that the preset gives to this layer in particular, or NULL. */
const char *layer_name(const struct layer *layer);

/* Makes the layer's scenery if it has none yet, and levels the pools of its map. */
void layer_need_scenery(struct layer *layer);

/* Has the next such call level the pools anew. Call it after changing the map directly. */
void layer_drop_pool_levels(struct layer *layer);

/* Returns a share of the layer's scenery, or a new one if it has none. Call shared_release(). */
const struct scenery *layer_share_scenery(const struct layer *layer);

/* The pipeline borrows from the layer. */
struct pipeline layer_pipeline(const struct layer *layer);

/* The functions below take a layer that is made, and tiles on its grid. */

/* Returns the layer as a finished drawing, for the caller to seal. */
struct drawing *layer_drawing(const struct layer *layer);

/* Lays strokes on the map, and runs no pass. The settings do not learn of them. */
void layer_paint(struct layer *layer, struct edit *strokes);

static inline enum biome layer_biome(const struct layer *layer, struct tile tile)
{
    const uint8_t *biomes = layer->map.biomes ? layer->map.biomes : layer->scenery->biomes;
    return (enum biome)biomes[grid_slot(&layer->grid, tile)];
}

/*
 * A wall's height is at least 1. Any other tile is at 0 or, with noise, below the walls beside it.
 * All of a pool has the height of its lowest tile.
 */
int layer_height(const struct layer *layer, struct tile tile);

/* Writes the height of each tile of a row, faster than layer_height() would. */
void layer_height_row(const struct layer *layer, int row, uint8_t *heights);

/* Returns the glyph of the start, the exit or the treasure if one is on the tile, or else 0. */
char layer_landmark(const struct layer *layer, struct tile tile);

/* Returns the stage that the layer is at. */
static inline const struct stage *layer_stage(const struct layer *layer)
{
    return &settings_stages(layer->settings).items[layer->state.at.stage];
}

/* Whether that is the last one. */
static inline bool layer_is_at_last_stage(const struct layer *layer)
{
    return layer->state.at.stage == settings_stages(layer->settings).count - 1;
}

/* Whether the layer shows an automaton's own tiles, which no joining changes. */
static inline bool layer_is_pattern(const struct layer *layer)
{
    return layer_stage(layer)->algorithm->generations && !layer_is_joined(layer);
}

/* Returns "gen" if the stage in view is an automaton, and otherwise "step". */
static inline const char *layer_step_word(const struct layer *layer)
{
    return layer_stage(layer)->algorithm->generations ? "gen" : "step";
}

/* Whether the last stage has come to its end, or gone past it. */
static inline bool layer_is_finished(const struct layer *layer)
{
    return layer_is_at_last_stage(layer) && layer->state.at.step >= layer->state.length;
}

/* Whether it has finished with under two floor tiles to join. The second says so in an error. */
bool layer_lacks_floor(const struct layer *layer);
bool layer_check_floor(const struct layer *layer, struct error *error);

/*
 * Says what an automaton does next to a tile, as in "4 of 6 alive: born next (B456)", in a text for
 * the caller to free, and lists the neighbours that decide it. Returns NULL for a tile of the ring,
 * and if the layer's next step is not a generation of an automaton.
 */
char *forecast_tile(const struct layer *layer, struct tile tile, struct rule_inputs *inputs);

/* Whether the layer's stage may change a tile, which with `within` depends on its region. */
bool forecast_stage_covers(const struct layer *layer, struct tile tile);

/* Making a layer */

/* Optional helpers for making layers. A zeroed struct is valid. */
struct build_context {
    const struct progress *progress;
    struct timeline *timeline; /* keeping one between calls makes stepping quick */
    bool bare;                 /* leave out the scenery, unless the tiles depend on it */
    bool take_nearest;         /* treat every layer as if it had `unmet: nearest` */
};

/* In these functions `above` is the layer above, which is made, or NULL for the first. */

/* Returns the stairs that the layer's present roll is to be made for. */
struct stairs making_stairs(const struct layer *layer, const struct layer *above);

/* Makes whichever results the layer lacks. After a failure it has no map. */
bool making_complete(struct layer *layer, const struct layer *above,
                     const struct build_context *build, struct error *error);

/* Makes one roll of a layer without its strokes, whether or not that passes `require`. */
bool making_roll(struct layer *layer, const struct layer *above, int roll,
                 const struct build_context *build, struct error *error);

/* Takes the state of a layer that has its stairs to a moment, and drops its map. */
bool making_seek(struct layer *layer, struct moment target, const struct build_context *build,
                 struct error *error);

/* Runs the passes on a copy of a layer that is made, for `watcher` to see. */
bool making_watch_passes(const struct layer *layer, const struct pass_watcher *watcher,
                         const struct progress *progress, struct error *error);

/*
 * Changes the map of a layer that is made as little as it takes for the exit to be reachable from
 * a tile, and for the start to be reachable if locks are all that is in the way. `keys` has a bit
 * for each lock that can be opened. The tile and the keys are adjusted where digging will not do.
 */
void making_keep_joined(struct layer *layer, struct tile *tile, unsigned *keys);
