/*
 * A setting is one row of a table, which describes one field of a struct of parameters. Algorithms
 * and passes keep their rows in their own files, and world/settings.h lists them all. Presets,
 * --set, the panel, surveys and the manual work from the rows alone.
 */
#pragma once

#include "config/rule.h"
#include "tiles/drawing.h"

enum {
    MAX_CHOICES = 16,                  /* in a value that is a list */
    SHARE_WHOLE = 1000000,             /* shares are in millionths */
    DECIMAL_ONE = 1000,                /* decimals are in thousandths */
    SETTING_AUTOMATIC = -1,            /* "auto": a number that follows from the grid */
    SETTING_VARIES = -SHARE_WHOLE - 1, /* below every share that stands for a count */
    LONGEST_SEED = 1000,               /* in bytes */
    DEEPEST_TREE = 20, /* levels in a tree, which leaves room for the document round it */
};

/* Layers count from 0 in the code, and from 1 in all that users see. */
enum { ALL_LAYERS = -1, MAX_LAYERS = 64 };

/* A set of layers has a bit for each. */
#define EVERY_LAYER UINT64_MAX

static inline bool layers_have(uint64_t layers, int layer)
{
    return layers >> layer & 1;
}

/* The whole numbers from `low` to `high`, both included. */
struct interval {
    int low, high;
};

/* Returns the set of the layers from `low` to `high`, which count from 0. */
static inline uint64_t layers_between(struct interval layers)
{
    return EVERY_LAYER << layers.low & EVERY_LAYER >> (MAX_LAYERS - 1 - layers.high);
}

/* A number that differs between layers: "2..5", "{from: 3, to: 9}" or both. */
struct varying {
    int mark; /* SETTING_VARIES, where a plain value has its number */
    bool by_depth;
    struct interval from, to; /* on the first layer and on the last */
    uint64_t layers;          /* those that it goes across; 0 if they were not named */
};

/* What decides the number that a varying one comes to on a layer. */
struct layer_variation {
    int layer;
    uint64_t layers; /* those on which the number applies */
    struct rng rng;
};

/* Turns the value of A_COUNT_OR_SHARE into a count. A share is of `whole`, and is rounded. */
int amount_of(int amount, int whole);

/* Where something goes: to one of the setting's choices, or to a tile. */
struct placement {
    enum placement_kind {
        PLACEMENT_TILE = -1,
        PLACEMENT_DEFAULT,
        PLACEMENT_RANDOM,
        PLACEMENT_FAR
    } kind;
    struct tile tile; /* NO_TILE unless the kind is PLACEMENT_TILE */
};

/* Indices into a setting's choices. */
struct choice_list {
    int count;
    unsigned char items[MAX_CHOICES];
};

/*
 * A layout as it was given. Text can be read only once the grid's shape and the legend are known,
 * so it is kept as it is. A layout that the program has built has no text.
 */
struct layout {
    const char *text;
    const struct drawing *built;
};

/* How a value, such as a frozen layer, is read from a block of text and written as one. */
struct block_type {
    const void *(*parse)(const char *key, const char *text, struct location location,
                         struct error *error);
    void (*write)(const void *block, struct sink *text);
};

/* The block that is spelt "none". It takes away one that an earlier source has given. */
extern const struct shared no_block;

/* The entries of a list such as `things`. Each is a struct that the list's own rows describe. */
struct entries {
    int count;
    void *items;
};

/* Each comment names the member of `union value` that holds the type. */
enum value_type {
    VALUE_COUNT,       /* number, from min to max */
    VALUE_SHARE,       /* number, in millionths */
    VALUE_DECIMAL,     /* number, in thousandths, from min to max */
    VALUE_CHOICE,      /* number, an index into choices */
    VALUE_FLAG,        /* flag */
    VALUE_TEXT,        /* text, of up to max bytes */
    VALUE_SEED,        /* text: a 64-bit number stands for itself, and anything else is hashed */
    VALUE_PLACEMENT,   /* placement */
    VALUE_CHOICE_LIST, /* list, of up to max items */
    VALUE_RULE,        /* rule */
    VALUE_RANGE,       /* range, from min to max */
    VALUE_LAYERS,      /* layers */
    VALUE_TEXT_LIST,   /* text: the items with ", " between them; it may be empty */
    VALUE_LAYOUT,      /* layout */
    VALUE_BLOCK,       /* block: what `block_type` reads from many lines; only for one layer */
    VALUE_TREE,        /* tree: any YAML, as a shared node; NULL if it is not given */
    VALUE_ENTRIES, /* number: how many entries there are, up to max; each has values of its own */
};

union value {
    int number;
    struct interval range;
    struct varying varying; /* only in a config; parameters have their own layer's number */
    bool flag;
    const char *text;
    struct placement placement;
    struct choice_list list;
    struct rule rule;
    uint64_t layers;
    struct layout layout;
    const void *block; /* it begins with a struct shared, which has its hash */
    const struct node *tree;
};

struct setting {
    const char *key; /* as in "life.fill"; a table ends with a row that has none */
    size_t offset;
    unsigned size;
    enum value_type type;
    int min, max;
    const char *const *choices; /* ends with NULL */
    union value default_value;
    int (*automatic)(const struct grid *grid); /* if set, "auto" is allowed and means this */
    const char *help;                          /* one sentence, without its full stop */

    /*
     * For a tree: what may be typed and, if it is a list or a mapping of entries that all have the
     * same keys, a table of those for node_fields().
     */
    const char *allowed;
    const struct setting *fields;

    const struct block_type *block_type;

    const char *caveat; /* a warning for whoever knows the key from elsewhere, or NULL */

    bool or_share;      /* it is a count that may be a share instead, which is kept negative */
    bool fixed;         /* it is a number that cannot vary, though it is not for the whole world */
    bool legend;        /* it is a tree that legend_check() takes */
    bool whole_world;   /* it cannot differ between layers */
    bool blank_only;    /* it is used only by a stage that has nothing before it */
    bool needs_joining; /* it is not used under `join.method: none` */
    bool truth_table; /* its eight bits are the results of three tiles, and can be flipped singly */

    /* If other parameters make this one pointless, returns the reason; otherwise NULL. */
    const char *(*why_unused)(const void *params);

    /* Another way to say the same thing. Whichever of the two is given later replaces the other. */
    const struct setting *alternative;

    /* The key of a setting whose value stands in when this one is not given; otherwise NULL. */
    const char *inherits;

    /* The list whose entries can each have their own value, as stages do; otherwise NULL. */
    const struct setting *list;

    /* On the row of such a list: the word that addresses its entries, as in "stages.2.fill". */
    const char *entry_key;
    size_t entry_size; /* for VALUE_ENTRIES, whose entries' rows follow it in its table */
};

/* These fill in a row: PARAM() first, and then one of the others. */
/* clang-format off */
#define PARAM(key, params, field) (key), offsetof(params, field), sizeof(((params *)0)->field)
#define CHOICES(...)            .choices = (const char *const[]){__VA_ARGS__, NULL}
#define A_COUNT(low, high, n)   VALUE_COUNT, low, high, .default_value.number = (n)
#define A_SHARE(percent)        VALUE_SHARE, 0, SHARE_WHOLE, .default_value.number = (percent) * 10000
#define A_DECIMAL(low, high, n) VALUE_DECIMAL, low, high, .default_value.number = (n)
#define A_COUNT_OR_SHARE(low, high, n) A_COUNT(low, high, n), .or_share = true
#define A_RANGE(low, high, n)   VALUE_RANGE, low, high, .default_value.range = {(n), (n)}
#define A_LAYERS                VALUE_LAYERS, .default_value.layers = EVERY_LAYER
#define A_CHOICE(...)           VALUE_CHOICE, CHOICES(__VA_ARGS__) /* the first is the default */
#define A_PLACEMENT(...)        VALUE_PLACEMENT, CHOICES(__VA_ARGS__), \
                                .default_value.placement.tile = {-1, -1}
#define A_SEED                  VALUE_SEED, .max = LONGEST_SEED
#define A_TREE(what)            VALUE_TREE, .allowed = (what)
#define A_LEGEND                A_TREE("a mapping from glyphs to meanings, such as {x: wall, B: boss}"), \
                                .legend = true
#define AUTO_COUNT(low, high, by) A_COUNT(low, high, SETTING_AUTOMATIC), .automatic = (by)
#define AUTO_SHARE(by)          VALUE_SHARE, 0, SHARE_WHOLE, \
                                .default_value.number = SETTING_AUTOMATIC, .automatic = (by)
#define A_LIST(key, params, entry, most) (key), offsetof(params, entries), sizeof(int), VALUE_ENTRIES, \
                                0, (most), .entry_key = (key), .entry_size = sizeof(entry)
/* clang-format on */

/* Runs a statement for each row of a table, which may be NULL. */
#define SETTINGS_OF(table, name) \
    for (const struct setting *(name) = (table); (name) && (name)->key; (name)++)

/* Room for the parameters of any one algorithm or pass, whose struct is private to its file. */
union params {
    max_align_t alignment;
    unsigned char bytes[128];
};

#define PARAMS_FIT(type) \
    _Static_assert(sizeof(type) <= sizeof(union params), "enlarge union params")

bool setting_is_in(const struct setting *setting, const struct setting *table);

union value setting_get(const struct setting *setting, const void *params);
void setting_put(const struct setting *setting, void *params, union value value);

/* Whether the setting's value is the member `text` of its union. */
static inline bool setting_holds_text(const struct setting *setting)
{
    return setting->type == VALUE_TEXT || setting->type == VALUE_SEED ||
           setting->type == VALUE_TEXT_LIST;
}

static inline bool setting_holds_number(const struct setting *setting)
{
    return setting->type <= VALUE_DECIMAL || setting->type == VALUE_RANGE;
}

/* Whether the number may vary. That of a row which describes no field cannot. */
static inline bool setting_can_vary(const struct setting *setting)
{
    return setting_holds_number(setting) && setting->size && !setting->whole_world &&
           !setting->fixed;
}

/* Whether a value of the setting is a number that varies. */
static inline bool setting_varies(const struct setting *setting, union value value)
{
    return setting_holds_number(setting) && value.number == SETTING_VARIES;
}

static inline bool setting_goes_by_depth(const struct setting *setting, union value value)
{
    return setting_varies(setting, value) && value.varying.by_depth;
}

/* Whether a row describes a field of an entry of a VALUE_ENTRIES list. */
static inline bool setting_is_of_entry(const struct setting *setting)
{
    return setting->list && setting->list->type == VALUE_ENTRIES;
}

/* Returns the struct of one entry of such a list, from 1, or NULL if there is no such entry. */
void *setting_entry(const struct setting *list, const void *params, int entry);

/* Returns how many entries the value of a list has. */
static inline int setting_count_entries(const struct setting *list, union value value)
{
    return list->type == VALUE_ENTRIES ? value.number : value.list.count;
}

/* Returns the row with that name among the later ones of the same list. There is one. */
const struct setting *setting_sibling(const struct setting *setting, const char *name);

/* Returns the key without its section: "fill" for "life.fill". */
const char *setting_name(const struct setting *setting);

/* Returns the length of the section that a key begins with, or 0 if it has none. */
size_t setting_section_length(const char *key);

/* Whether giving one replaces the other: they are the same setting, or alternatives. */
static inline bool setting_competes(const struct setting *a, const struct setting *b)
{
    return a == b || a->alternative == b || b->alternative == a;
}
