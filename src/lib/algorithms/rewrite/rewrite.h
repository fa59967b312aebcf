/* The settings of the algorithm `rewrite`, and what there is to see and to say of its turns. */
#pragma once

#include "algorithms/algorithm.h"
#include "algorithms/rewrite/rules.h"

enum { REWRITE_RULES, REWRITE_LEGEND, REWRITE_ANY, REWRITE_ORIGIN };

extern const struct setting rewrite_settings[];

/* The change of one cell of a board from the symbol `was`. The origin is put there by NO_RULE. */
struct rewrite_change {
    int cell;
    uint8_t was, symbol, rule;
    bool ends_turn;
};

/* Every change that the rules make, in order. */
struct rewrite_history {
    LIST_OF(struct rewrite_change) changes;
    int turns[MOST_RULES + 1]; /* by rule: how many of them it ended */
};

/*
 * This is the `record` of the plan. The plan itself leaves out most changes between glyphs of one
 * kind, which are many. The record has all that is needed to run the rules again and find them.
 */
struct rewrite_record {
    struct shared shared;
    struct rule_set set;
    struct grid grid;
    struct state before;
    struct plane writable;
    struct tile start;
    struct rng rng;
    int most_turns;
    uint32_t fired[MOST_RULES];              /* how many matches of each rule were applied */
    struct rewrite_history *_Atomic history; /* NULL until it is first watched */
};

struct rewrite_watch;

/*
 * Looks at a state of a `rewrite` stage, which has that plan. The first look runs the rules again.
 * The result borrows nothing. It is NULL if the plan is, or if that run is cancelled.
 */
struct rewrite_watch *rewrite_watch_open(const struct plan *plan, const struct state *state,
                                         const struct progress *progress, struct error *error);
#define rewrite_watch_make(plan, state, grid) \
    rewrite_watch_open(plan, state, NULL, &(struct error){0})
void rewrite_watch_free(struct rewrite_watch *watch);

/* Returns the rule that took the turn, or NO_RULE. */
int rewrite_watch_rule(const struct rewrite_watch *watch);

/* Returns the tiles that the turn changed. */
const struct plane *rewrite_watch_changed(const struct rewrite_watch *watch);

/* How a working glyph is shown. Those that become wall are dark. */
struct working_look {
    uint32_t glyph; /* or 0 for a tile that has none */
    colour ink, paper;
};

/* `lit` makes it brighter, as for a tile that has just changed. */
struct working_look working_look_of(const struct alphabet *alphabet, int symbol, bool lit);
struct working_look rewrite_watch_look(const struct rewrite_watch *watch, struct tile tile);

/* Writes which rule took the turn, as in "line 7, dig on: o## -> o.o". */
struct phrase rewrite_watch_caption(const struct rewrite_watch *watch);

/* Returns two lines, to be freed: which rule last wrote a tile, and which could change it now. */
char *rewrite_watch_explain(const struct rewrite_watch *watch, struct tile tile);

/*
 * One step of the rules may take a single turn and the next ten thousand, so each is played at its
 * own pace. This is that of the step that takes the next turn.
 */
struct rewrite_pace {
    double turns_a_second;
    int turns_left;
};

struct rewrite_pace rewrite_watch_pace(const struct rewrite_watch *watch);
