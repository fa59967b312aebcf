/*
 * Reads and writes the birth and survival rules of Life-like automata, such as B3/S23 and B2/S34H.
 */
#ifndef HEXCAVE_CONFIG_RULE_H
#define HEXCAVE_CONFIG_RULE_H

#include <stdbool.h>

struct rule {
    unsigned birth, survival; /* Bit n is set if it happens with n live neighbours. */
    bool hexagonal;           /* The rule was written with an H. */
    bool given;               /* If false there is no rule, and life uses its limits. */
};

enum { RULE_TEXT_SIZE = 24 };

/*
 * Takes any letter case and either half first. The slash may be left out ("B3S23"), or else one
 * letter ("B3/23") or both ("23/3", where survival comes first).
 */
bool rule_parse(const char *text, struct rule *rule);

/* Writes the usual spelling, as in "B3/S23". */
void rule_format(struct rule rule, char text[RULE_TEXT_SIZE]);

#endif
