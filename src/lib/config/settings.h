/*
 * Every setting: a field of `struct settings` and a row of the table. Readers, writers, the panel
 * and the manual walk the table, and go through the one parser and formatter in config/value.h.
 */
#ifndef HEXCAVE_CONFIG_SETTINGS_H
#define HEXCAVE_CONFIG_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>

#include "config/rule.h"
#include "grid/grid.h"
#include "tiles/layout.h"

enum {
    MAX_LAYERS = 64,
    MAX_GENERATIONS = 1000000,
    MAX_NAMES = 8,          /* in a list of algorithms or biomes */
    SHARE_WHOLE = 1000000,  /* shares are in millionths */
    DECIMAL_ONE = 1000,     /* decimals are in thousandths */
    SETTING_AUTOMATIC = -1, /* "auto": a number that follows the grid's size */
};

enum biome { BIOME_LAVA, BIOME_WATER, BIOME_MOSS, BIOME_ICE, BIOME_ROCK, BIOMES };
extern const char *const biome_names[]; /* ends with NULL; the initials all differ */

enum worms_origin { WORMS_CHAINED, WORMS_RANDOM };
enum dla_mode { DLA_INWARD, DLA_OUTWARD, DLA_CENTRAL };
enum life_alive { ALIVE_FLOOR, ALIVE_WALL };
enum join_method { JOIN_NEAREST, JOIN_CENTROID, JOIN_ROUTE, JOIN_NONE };
enum landscape_floor { FLOOR_FLAT, FLOOR_NOISE };
enum goal { GOAL_EXIT, GOAL_TREASURE };
enum collision { COLLISION_BLOCK, COLLISION_RESPAWN };

/* Where the start or the exit goes. The usual place is the centre, or the farthest tile. */
struct placement {
    enum { PLACEMENT_DEFAULT, PLACEMENT_RANDOM, PLACEMENT_TILE } kind;
    struct tile tile;
};

/* Indices into a setting's choices. */
struct choice_list {
    int count;
    unsigned char items[MAX_NAMES];
};

/* One layer's settings. The text and the layout are borrowed from a config, and may be NULL. */
struct settings {
    const char *name, *about, *seed;
    struct {
        enum shape shape;
        int width, height;
    } grid;
    int layers;
    struct choice_list algorithm;
    const struct layout *layout;
    struct placement start, exit;
    struct {
        int size, attempts;
        bool revisit;
    } walk;
    struct {
        int count, length, frequency, radius;
        enum worms_origin origin;
        const char *seed;
    } worms;
    struct {
        enum dla_mode mode;
        int fill, core;
    } dla;
    struct {
        int fill, generations, birth_limit, death_limit;
        struct rule rule;
        enum life_alive alive;
    } life;
    struct {
        int code, fill, generations;
        bool trail;
    } wolfram;
    struct {
        enum join_method method;
        int min_island;
    } join;
    struct {
        int scale, height, octaves;
        enum landscape_floor floor;
        const char *seed;
    } landscape;
    struct {
        int count;
        struct choice_list biomes;
        const char *seed;
    } regions;
    struct {
        enum goal goal;
        enum collision collision;
        int torch;
    } play;
};

enum value_type {
    VALUE_COUNT,     /* number, from min to max */
    VALUE_SHARE,     /* number, in millionths */
    VALUE_DECIMAL,   /* number, in thousandths, from min to max */
    VALUE_CHOICE,    /* number, an index into choices */
    VALUE_FLAG,      /* flag */
    VALUE_TEXT,      /* text of up to max bytes */
    VALUE_SEED,      /* text likewise: a 64-bit number stands for itself, anything else is hashed */
    VALUE_PLACEMENT, /* spot; choices name its first two kinds */
    VALUE_CHOICE_LIST, /* names */
    VALUE_RULE,        /* rule */
    VALUE_LAYOUT,      /* layout */
};

union value {
    int number;
    bool flag;
    const char *text;
    struct placement placement;
    struct choice_list list;
    struct rule rule;
    const struct layout *layout;
};

/* The first part of a layer that has to be made again when a setting changes. */
enum effect { EFFECT_NONE, EFFECT_ALGORITHM, EFFECT_CAVE, EFFECT_SCENERY };

struct setting {
    const char *key; /* as in "life.fill" */
    size_t offset, size;
    enum value_type type;
    int min, max;
    const char *const *choices; /* ends with NULL */
    union value default_value;
    int (*automatic)(const struct grid *grid); /* if set, "auto" is allowed and is the fallback */
    enum effect effect;
    bool whole_world; /* it cannot differ between layers */
    const char *help; /* one sentence, without its full stop */
};

extern const struct setting setting_table[]; /* a section's rows are together */
extern const int setting_count;

#define SETTINGS_EACH(name)                                                                    \
    for (const struct setting *(name) = setting_table; (name) < setting_table + setting_count; \
         (name)++)

/* By text_same_name(); NULL if there is none. */
const struct setting *setting_find(const char *key);

/* The row of a field, as in SETTING(life.fill). */
#define SETTING(field) setting_at(offsetof(struct settings, field))
const struct setting *setting_at(size_t offset);

/* Whether the key is `section`, a dot and more. */
bool setting_is_under(const struct setting *setting, const char *section);

/* Whether it is one of life's two limits, for which a rule can stand in. */
static inline bool setting_is_limit(const struct setting *setting)
{
    return setting->offset == offsetof(struct settings, life.birth_limit) ||
           setting->offset == offsetof(struct settings, life.death_limit);
}

/* Whether giving one does away with the other: they are one setting, or a rule and a limit. */
static inline bool setting_competes(const struct setting *a, const struct setting *b)
{
    return a == b || (a->type == VALUE_RULE && setting_is_limit(b)) ||
           (b->type == VALUE_RULE && setting_is_limit(a));
}

/* False for text, a rule or a layout that is absent, and for limits that a rule stands in for. */
bool settings_apply(const struct settings *settings, const struct setting *setting);

union value settings_get(const struct settings *settings, const struct setting *setting);
void settings_put(struct settings *settings, const struct setting *setting, union value value);

#endif
