/*
 * An automaton's rule as rows of switches, each of which can be flipped by itself: the eight cases
 * of a Wolfram code, or the birth and survival counts of a life rule, and their letters.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_SWITCHES_H
#define HEXCAVE_EXPLORER_PANELS_SWITCHES_H

#include "config/setting.h"

enum { MOST_SWITCHES = 13, SWITCH_TEXT_SIZE = 96 };

/* A rule, with what it takes to read it. A life rule must be `given`. */
struct switchboard {
    const struct setting *setting;
    union value value;
    const struct grid *grid;
};

struct rule_switch {
    enum { SWITCH_OFF, SWITCH_ON, SWITCH_MIXED } state; /* mixed: it depends on the arrangement */
    bool survival;
    int number;  /* the count of live neighbours, or the bit of a Wolfram code */
    char letter; /* the one arrangement of them that it is for, or 0 */
};

struct switch_row {
    int count;
    struct rule_switch switches[MOST_SWITCHES];
};

static inline bool setting_has_switches(const struct setting *setting)
{
    return setting->truth_table || setting->type == VALUE_RULE;
}

/*
 * Returns a row, or one without switches past the last. A life rule has a row for birth, one for
 * survival, and then a row of letters for each count that is mixed.
 */
struct switch_row switches_row(struct switchboard board, int row);

/* Returns the rule with a switch turned off if it was on, and otherwise on. The rest stays. */
union value switches_flip(struct switchboard board, struct rule_switch which);

/* Writes what flipping does, as in "+B2", "-S3a" or "+101". */
void switches_name_flip(struct switchboard board, struct rule_switch which,
                        char text[SWITCH_TEXT_SIZE]);

/* Writes a sentence, without its full stop, on what the switch means as it stands. */
void switches_explain(struct switchboard board, struct rule_switch which,
                      char text[SWITCH_TEXT_SIZE]);

#endif
