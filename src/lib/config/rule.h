/* Birth and survival rules, as in B3/S23 and B2/S34H. */
#ifndef HEXCAVE_CONFIG_RULE_H
#define HEXCAVE_CONFIG_RULE_H

#include <stdbool.h>

struct rule {
    unsigned birth, survival; /* bit n: with n live neighbours */
    bool hexagonal;           /* it was written with an H */
    bool given;               /* false for "no rule": life then goes by its limits */
};

enum { RULE_TEXT_SIZE = 24 };

/* Takes any letter case, either part first, with or without the slash, and the old "23/3". */
bool rule_parse(const char *text, struct rule *rule);

void rule_format(struct rule rule, char text[RULE_TEXT_SIZE]);

#endif
