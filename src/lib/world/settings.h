/*
 * The settings of one layer, and the list of every setting that there is. Algorithms, passes, the
 * scenery and the vocabulary bring their own rows; the rest are in settings.c.
 */
#pragma once

#include "algorithms/stage.h"
#include "config/names.h"
#include "level/metric.h"
#include "level/passes.h"
#include "world/paint.h"

struct scenery_params {
    struct {
        int scale, height, octaves;
        enum { FLOOR_FLAT, FLOOR_NOISE } floor;
        const char *seed;
    } landscape;
    struct {
        int count;
        const char *biomes;
        enum { FOLLOW_SITES, FOLLOW_CHAMBERS } follow;
        const char *seed;
    } regions;
    struct biome_list biomes; /* `regions.biomes`, as it was read */
};

extern const struct setting landscape_settings[], regions_settings[];

/* Makes the heights and the biomes of a layer. All its steps, and all its copies, share them. */
const struct scenery *scenery_generate(const struct grid *grid, const struct scenery_params *params,
                                       const char *seed, int layer);

/* The words that a preset adds to its world's catalogue. */
struct vocabulary_params {
    const struct node *tiles, *biomes, *drawings;
};

extern const struct setting vocabulary_settings[];

/* Returns a catalogue to be given to shared_release(), even after reporting mistakes. */
const struct catalogue *vocabulary_read(const struct config *config, struct error *error);

enum goal { GOAL_EXIT, GOAL_TREASURE };
enum collision { COLLISION_BLOCK, COLLISION_RESPAWN };
enum play_view {
    VIEW_ROWS,
    VIEW_HONEYCOMB,
    VIEW_OVERVIEW,
    VIEW_PLAIN,
    VIEW_ISOMETRIC,
    VIEW_STACK,
    VIEW_FIRST_PERSON
};

/* world/resolve.h fills this in from a config. Its pointers borrow from the struct resolved. */
struct settings {
    const char *name, *about, *seed;
    int stream;
    struct {
        enum shape shape;
        int width, height;
    } grid;
    int layers;
    struct choice_list algorithm; /* as it was given, with any `random` */
    struct vocabulary_params vocabulary;
    struct layout given_layout; /* the setting `layout`, as it was given */
    const struct node *legend;
    struct placement start, exit; /* by those settings or by the layout, whichever wins */
    const struct drawing *frozen; /* centred on the grid */
    const struct paint *paint;    /* fitted to the grid and the catalogue */
    const char *require;
    int attempts;
    enum { UNMET_ERROR, UNMET_NEAREST } unmet;
    struct scenery_params scenery;
    struct {
        enum goal goal;
        enum collision collision;
        int torch, pace;
        enum play_view view;
    } play;

    int stream_index; /* from 0: the layer whose random streams this one has, usually itself */
    const struct catalogue *catalogue;
    const struct drawing *layout; /* the drawing, read and centred on the grid; or NULL */
    struct tile layout_offset;    /* how far centring has moved it */

    /* What the layers below ask of this one's exit. Each may be NO_TILE. */
    struct tile frozen_below;  /* the start of the next layer, if that is frozen */
    struct tile painted_below; /* where the next layer's cave starts, if that is painted */
    struct tile exit_below;    /* the next layer's own `frozen_below` */

    struct location require_location;
    bool has_own_name;  /* `name` was given for this layer, and not for the whole world */
    bool paint_applies; /* there is paint, it belongs to this seed, and the layer is not frozen */
    bool attempts_are_given;
    int stage_count;
    struct stage stages[MAX_STAGES];
    union params passes[PASS_COUNT];
    struct filter tests;                      /* `require`, as it was read */
    struct start_room start_room, room_below; /* for this layer's start, and for the next one's */
};

/* Runs a statement for every setting, in the order of the manual. A section's are together. */
#define SETTINGS_EACH(name)                                                             \
    for (int name##_table = 0, name##_once = 1; name##_once; name##_once = 0)           \
        for (const struct setting *(name) = settings_next(NULL, &name##_table); (name); \
             (name) = settings_next(name, &name##_table))

/* Returns the row after `setting`, or the first for NULL. *tables counts the tables entered. */
const struct setting *settings_next(const struct setting *setting, int *tables);

/* Finds a setting by its key, as text_same_name() compares. Returns NULL if there is none. */
const struct setting *setting_find(const char *key);

/* The row of a key that is known to exist, as in SETTING(life.fill). */
#define SETTING(key) setting_find(#key)

/* Fills in every setting that is not a stage's. The layout and the stages are left empty. */
void settings_read(struct settings *settings, struct config_view view);

/* Has each pass check its settings and prepare itself, and reads `require`. */
void settings_prepare(struct settings *settings, struct config_view view, struct error *error);

/* Frees what settings_read() and settings_prepare() have made. */
void settings_free(struct settings *settings);

/*
 * Returns the struct that holds a setting's value. A setting of a stage or of another entry needs
 * that `entry`, from 1, and gives NULL if there is no such entry or it has no such setting.
 */
const void *settings_params(const struct settings *settings, int entry,
                            const struct setting *setting);

/* Returns the value of a setting that settings_params() finds. */
union value settings_get(const struct settings *settings, int entry, const struct setting *setting);

/* Whether the layer is frozen, and the setting is one that would have helped to make it. */
bool settings_ignore(const struct settings *settings, const struct setting *setting);

/* Returns why the other settings make that one pointless, or NULL if they do not. */
const char *settings_why_unused(const struct settings *settings, int entry,
                                const struct setting *setting);

/* Whether a setting can move a wall, rather than only name, colour or play the layer. */
bool settings_shape_tiles(const struct settings *settings, const struct setting *setting);

/* These return the parts of the paint that apply. */
static inline struct edit *settings_edits(const struct settings *settings)
{
    return settings->paint_applies ? settings->paint->edits : NULL;
}

static inline struct edit *settings_strokes(const struct settings *settings)
{
    return settings->paint_applies ? settings->paint->strokes : NULL;
}

/* Of a cave on a grid of another size, only what moves with a layout is still known. */
struct cave settings_cave(const struct settings *settings);

struct stage_list {
    const struct stage *items;
    int count;
};

/* Returns the stages that run. A frozen layer has one, which does nothing. */
struct stage_list settings_stages(const struct settings *settings);

static inline const struct stage *settings_last_stage(const struct settings *settings)
{
    return &settings->stages[settings->stage_count - 1];
}

static inline const struct join_params *settings_join(const struct settings *settings)
{
    return (const struct join_params *)&settings->passes[PASS_join];
}

static inline enum join_method settings_join_method(const struct settings *settings)
{
    return settings_join(settings)->method;
}

/* Whether the tiles depend on the biomes, because of a stage with `within` or of a pass. */
bool settings_use_biomes(const struct settings *settings);

/* Whether there is paint, and it belongs to that seed or to any. */
bool settings_paint_suits_seed(const struct paint *paint, const char *seed);

/* Returns a layer's `stream_index`, before its settings have been read. */
int settings_stream_index(const struct config *config, int layer);

/* The parts of a layer. A change of settings remakes only the parts that it affects. */
enum layer_part { PART_SCENERY, PART_ALGORITHMS, PART_LEVEL };

/* Returns a hash of all the settings that a part depends on directly, apart from `paint`. */
uint64_t settings_hash(const struct settings *settings, enum layer_part part);

/* Whether two layers' settings give the same tiles and the same game. Names do not count. */
bool settings_same(const struct settings *a, const struct settings *b);

/* These give all layers a seed that is a number, and the width and height of a grid. */
void config_set_seed(struct config *config, enum priority priority, uint64_t seed);
void config_set_size(struct config *config, enum priority priority, const struct grid *grid);
