/* The settings of the algorithm `rewrite`, and what its plan keeps for those who watch it. */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_REWRITE_H
#define HEXCAVE_ALGORITHMS_REWRITE_REWRITE_H

#include "algorithms/algorithm.h"
#include "algorithms/rewrite/rules.h"

enum { REWRITE_RULES, REWRITE_LEGEND, REWRITE_ANY, REWRITE_ORIGIN };

extern const struct setting rewrite_settings[];

/* This is the `record` of the plan. */
struct rewrite_record {
    struct shared shared;
    struct rule_set set;
    struct plane writable;
    uint32_t fired[MOST_RULES]; /* how many matches of each rule were applied */

    /* For each tile of the plan, the symbol that it was given and the rule that gave it. */
    uint8_t *symbols, *rules;
};

/* What there is to see and to say about one turn of a `rewrite` stage. */
struct rewrite_watch;

/*
 * Looks at a state of a `rewrite` stage, which has that plan. The result borrows nothing. It is
 * NULL if the plan is.
 */
struct rewrite_watch *rewrite_watch_make(const struct plan *plan, const struct state *state,
                                         const struct grid *grid);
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
void rewrite_watch_caption(const struct rewrite_watch *watch, char *text, size_t size);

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

#endif
