#include "algorithms/sample/interner.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_TABLE = 1024 };

void interner_free(struct interner *interner)
{
    free(interner->strings.items);
    free(interner->table);
    *interner = (struct interner){.words = interner->words};
}

static bool is_same(const struct interner *interner, int number, const uint64_t *string)
{
    uint64_t difference = 0;
    for (size_t i = 0; i < interner->words; i++)
        difference |= interner_get(interner, number)[i] ^ string[i];
    return difference == 0;
}

static uint32_t hash_of(const struct interner *interner, const uint64_t *string)
{
    /* Each word has a factor of its own, so that no multiplication waits for another. */
    const uint64_t odd = 0x9E3779B97F4A7C15U;
    uint64_t sum = 0, factor = odd;
    for (size_t i = 0; i < interner->words; i++, factor += 2 * odd) {
        uint64_t product = (string[i] ^ string[i] >> 29) * factor;
        sum += product ^ product >> 32;
    }
    return (uint32_t)(sum * odd >> 32);
}

/*
 * Returns the place in the table that has the string, or else the free one where it belongs. A
 * string that is known to be new can be given as NULL.
 */
static inline struct interner_place *find_place(const struct interner *interner, uint32_t hash,
                                                const uint64_t *string)
{
    size_t mask = interner->table_size - 1;
    for (size_t at = (uint64_t)hash * interner->table_size >> 32;; at = (at + 1) & mask) {
        struct interner_place *place = &interner->table[at];
        if (!place->ordinal ||
            (place->hash == hash && string && is_same(interner, place->ordinal - 1, string)))
            return place;
    }
}

static void grow_table(struct interner *interner)
{
    struct interner_place *old = interner->table;
    size_t old_size = interner->table_size;
    interner->table_size = MAX(4 * old_size, SMALLEST_TABLE);
    interner->table = alloc_zeroed(interner->table_size, sizeof *interner->table);
    for (size_t i = 0; i < old_size; i++)
        if (old[i].ordinal)
            *find_place(interner, old[i].hash, NULL) = old[i];
    free(old);
}

int interner_add(struct interner *interner, const uint64_t *string)
{
    if (2 * (size_t)interner->count >= interner->table_size)
        grow_table(interner);
    uint32_t hash = hash_of(interner, string);
    struct interner_place *place = find_place(interner, hash, string);
    if (!place->ordinal) {
        LIST_RESERVE(interner->strings, interner->words);
        memcpy(interner->strings.items + interner->strings.count, string,
               interner->words * sizeof *string);
        interner->strings.count += interner->words;
        *place = (struct interner_place){hash, ++interner->count};
    }
    return place->ordinal - 1;
}
