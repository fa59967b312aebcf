/* Numbers bit strings of one length, from 0 in the order in which they first appear. */
#ifndef HEXCAVE_ALGORITHMS_SAMPLE_INTERNER_H
#define HEXCAVE_ALGORITHMS_SAMPLE_INTERNER_H

#include <stdint.h>

#include "base/alloc.h"

/* Start with a struct that is zeroed but for `words`. */
struct interner {
    size_t words; /* in each string */
    int count;
    LIST_OF(uint64_t) strings;
    struct interner_place {
        uint32_t hash;
        int ordinal; /* the string's number plus 1, or 0 if the place is free */
    } * table;
    size_t table_size;
};

void interner_free(struct interner *interner);

/* Returns the number of a string. A new one is copied in, which may move the others. */
int interner_add(struct interner *interner, const uint64_t *string);

static inline const uint64_t *interner_get(const struct interner *interner, int number)
{
    return interner->strings.items + (size_t)number * interner->words;
}

#endif
