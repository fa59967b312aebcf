/* The rules and steps of `rewrite`, as they are read from its settings. */
#pragma once

#include "config/setting.h"

/*
 * While the rules run, each tile holds a symbol: the number of a kind, or that of a working glyph.
 * A glyph in a rule stands for a set of symbols, which has several if `rewrite.any` names it.
 */
enum {
    MOST_WORKING_GLYPHS = 52,
    MOST_GLYPH_SETS = 32,
    FIRST_WORKING_SYMBOL = MAX_KINDS,
    NO_SYMBOL = FIRST_WORKING_SYMBOL + MOST_WORKING_GLYPHS,
    SYMBOL_BITS = 7,
    SYMBOLS = 1 << SYMBOL_BITS,
    GLYPH_ANYTHING = '?',
};
_Static_assert(NO_SYMBOL < SYMBOLS, "a symbol fits its bits");

struct symbol_set {
    uint64_t bits[SYMBOLS / 64];
};

#define ALL_SYMBOLS ((struct symbol_set){{UINT64_MAX, UINT64_MAX}})

static inline bool symbol_set_has(struct symbol_set set, int symbol)
{
    return set.bits[symbol / 64] >> symbol % 64 & 1;
}

static inline void symbol_set_add(struct symbol_set *set, int symbol)
{
    set->bits[symbol / 64] |= (uint64_t)1 << symbol % 64;
}

static inline bool symbol_set_same(struct symbol_set a, struct symbol_set b)
{
    return a.bits[0] == b.bits[0] && a.bits[1] == b.bits[1];
}

struct named_set {
    uint32_t glyph;
    struct symbol_set symbols;
};

/* A glyph of `rewrite.legend`. If it has several meanings, each tile draws one by weight. */
struct working_glyph {
    const struct meaning *meanings;
    size_t count;
};

struct alphabet {
    struct legend legend; /* with a share of its catalogue */
    int working_count, set_count;
    struct working_glyph working[MOST_WORKING_GLYPHS];
    struct named_set sets[MOST_GLYPH_SETS];
};

/* Returns the symbol of a working glyph or of a kind's glyph, or NO_SYMBOL. */
int alphabet_symbol(const struct alphabet *alphabet, uint32_t glyph);

/* Adds to *set all that a glyph stands for, or reports at `location` that it has no meaning. */
bool alphabet_find(const struct alphabet *alphabet, uint32_t glyph, struct location location,
                   struct symbol_set *set, struct error *error);

/* Returns a symbol's glyph, and the first of the meanings that it may take in the end. */
struct meaning alphabet_meaning(const struct alphabet *alphabet, int symbol);

/* Rules and steps */

enum {
    LONGEST_RULE_SIDE = 15, /* in tiles, across or down */
    MOST_RULES = 255,
    MOST_REWRITE_STEPS = 255,
    MOST_RULE_TILES = 4096, /* in all the rules together */
    MOST_COUNTS = 4,        /* of neighbours, in one rule */
    MOST_TURNS = 1000000000,
    NO_RULE = MOST_RULES,
};

/* One tile of a rule. Its cell is on the lattice of grid/grid.h, from that of the first tile. */
struct rule_tile {
    struct point cell;
    const char *glyphs[2]; /* where it is written in the text of FROM, and of TO */
    struct symbol_set from;
    int to;       /* the symbol that it becomes, or NO_SYMBOL if it is left as it is */
    bool claimed; /* TO does not have `?` here, so `all` lets only one match write the tile */
};

typedef LIST_OF(struct rule_tile) rule_tile_list;

/* The numbers from `low` to `high`. In `turns` they may be shares of the tiles, in millionths. */
struct amount {
    int low, high;
    bool share;
};

/* A demand that so many neighbours of a tile have one of some symbols. */
struct neighbour_count {
    struct symbol_set symbols;
    struct amount amount;
};

/* The rule of a `path` has one tile, which matches where the path may begin. */
struct rewrite_rule {
    const struct node *node;
    const struct node *sides[2]; /* the texts of FROM and TO; they are one node for FROM -> TO */
    int step;
    rule_tile_list tiles;
    struct neighbour_count counts[MOST_COUNTS]; /* round the last tile that it changes */
    int count_count;
    int chance;
    bool turn, skip;
};

enum step_kind { STEP_ONE, STEP_ALL, STEP_EACH, STEP_PATH, STEP_FIRST, STEP_REPEAT };

extern const char *const step_kind_names[]; /* ends with NULL */

struct rewrite_step {
    const struct node *node;
    enum step_kind kind;
    const char *name; /* or "" */
    struct amount turns;
    bool skip;
    int depth;
    int end;                  /* the steps inside it follow it, and end before this one */
    int first_rule, rule_end; /* the same for its rules, and those of the steps inside it */
    struct {
        struct symbol_set to, over;
        int draw;
        bool straight;
    } path;
};

/* The settings of `rewrite`. Each is NULL if it is not given. */
struct rewrite_params {
    const struct node *rules, *legend, *any, *origin;
    struct layer_variation variation; /* of the numbers in `rules` */
};

struct rule_set {
    struct alphabet alphabet;
    int origin; /* the symbol that is put on the start, or NO_SYMBOL */
    LIST_OF(struct rewrite_step) steps;
    LIST_OF(struct rewrite_rule) rules;
    struct symbol_set written; /* by any rule or path */

    /* Shares of the trees that it was read from, with all that a built-in set adds to them. */
    struct rewrite_params source;
    bool builtin;
};

/* Reads the settings for a grid of that shape. Call rule_set_free() even after a mistake. */
bool rule_set_read(struct rule_set *set, const struct rewrite_params *params,
                   const struct catalogue *catalogue, enum shape shape, struct error *error);
void rule_set_free(struct rule_set *set);

static inline bool step_has_steps(const struct rewrite_step *step)
{
    return step->kind >= STEP_FIRST;
}

/* Whether a rule is switched off, or any step that it is in. */
bool rule_set_skips(const struct rule_set *set, int rule);

/* Returns the line of the preset that a rule is on, or 0 if it is on none. */
static inline int rule_set_line(const struct rule_set *set, int rule)
{
    return set->rules.items[rule].node->location.line;
}

/* Spells a rule on one line, as in "o## -> o.o", with / between the rows of a drawing. */
struct phrase rule_set_spell(const struct rule_set *set, int rule);

extern const char *const builtin_rules_names[]; /* the default comes first; it ends with NULL */

/* Returns a shared mapping with the keys of the section `rewrite`. Its nodes are on no line. */
const struct node *builtin_rules_read(int index);
