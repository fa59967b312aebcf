/* The other values of a setting: the next one up or down, a spread of them, or the nearest rules.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_VARIANTS_H
#define HEXCAVE_EXPLORER_PANELS_VARIANTS_H

#include "base/alloc.h"
#include "base/rng.h"
#include "config/setting.h"

/*
 * Moves a value up if `way` is 1, or down if it is -1; the caller then frees it with value_free().
 * Returns false if the value is at its limit, or can only be typed.
 */
bool nudge_value(const struct setting *setting, const struct catalogue *catalogue,
                 union value *value, int way);

/* Returns the next or the previous of a setting's choices, going round at the ends. */
int nudge_choice(const struct setting *setting, int index, int way);

struct variant {
    union value value; /* owned by the variant */
    char note[12];     /* how it came about, such as "now", "+B2" or "random"; or "" */
};

struct variants {
    const struct setting *setting;
    LIST_OF(struct variant) list;
    int current; /* the one that has the present value, which is always among them */
};

struct variation {
    const struct setting *setting;
    union value value; /* the present one; a rule must be `given` */
    int item;          /* of a list of choices, the one to vary */
    const struct grid *grid;
    struct point page; /* the columns and rows of variants that show at once, which they fill */
    struct rng rng;
    const struct catalogue *catalogue;
};

/* Whether a setting has values that can be listed, rather than only typed. */
bool variants_exist(const struct setting *setting);

/* Returns a rule of the same family as the present one. It owns no memory. */
union value variants_random_rule(struct variation variation, struct rng *rng);

struct variants variants_make(struct variation variation);
void variants_free(struct variants *variants); /* accepts a zeroed struct too */

#endif
