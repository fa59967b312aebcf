/* The rules and steps of `rewrite`, as they are read from its settings. */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_RULES_H
#define HEXCAVE_ALGORITHMS_REWRITE_RULES_H

#include "algorithms/rewrite/sides.h"

enum {
    MOST_RULES = 255,
    MOST_REWRITE_STEPS = 255,
    MOST_RULE_TILES = 4096, /* in all the rules together */
    MOST_COUNTS = 4,        /* of neighbours, in one rule */
    MOST_TURNS = 1000000000,
    NO_RULE = MOST_RULES,
};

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
};

struct rule_set {
    struct alphabet alphabet;
    int origin; /* the symbol that is put on the start, or NO_SYMBOL */
    LIST_OF(struct rewrite_step) steps;
    LIST_OF(struct rewrite_rule) rules;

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
int rule_set_line(const struct rule_set *set, int rule);

enum { SPELT_RULE_SIZE = 64 };

/* Spells a rule on one line, as in "o## -> o.o", with / between the rows of a drawing. */
void rule_set_spell(const struct rule_set *set, int rule, char text[SPELT_RULE_SIZE]);

extern const char *const builtin_rules_names[]; /* the default comes first; it ends with NULL */

/* Returns a shared mapping with the keys of the section `rewrite`. Its nodes are on no line. */
const struct node *builtin_rules_read(int index);

#endif
