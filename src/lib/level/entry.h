/* The value of a `pick`: names to choose from by their weights. */
#ifndef HEXCAVE_LEVEL_ENTRY_H
#define HEXCAVE_LEVEL_ENTRY_H

#include "base/alloc.h"
#include "base/rng.h"
#include "config/value.h"

#define A_PICK \
    A_TREE("a mapping from names to weights, such as {rat: 10, frog: 6}, or a list of names")

struct pick_option {
    const char *name;
    struct location location;
    int64_t total; /* its weight and those of all options before it */
};

/* It borrows its names. Free its `items`. */
typedef LIST_OF(struct pick_option) pick_list;

/* Returns the options of a tree, or if that is NULL one option with `name`, if that is not NULL. */
pick_list pick_read(const struct node *tree, const char *name, struct location location,
                    struct error *error);

/* Draws one option from a list that has some. */
const struct pick_option *pick_draw(const pick_list *options, struct rng *rng);

#endif
