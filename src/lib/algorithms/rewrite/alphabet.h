/*
 * The glyphs that rewrite rules are written in. While the rules run, each tile holds a symbol: the
 * number of a kind, or that of a working glyph from `rewrite.legend`. A glyph in a rule stands for
 * a set of symbols, which has several if `rewrite.any` names it.
 */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_ALPHABET_H
#define HEXCAVE_ALGORITHMS_REWRITE_ALPHABET_H

#include "tiles/legend.h"
#include "yaml/shared.h"

enum {
    MOST_WORKING_GLYPHS = 52,
    MOST_GLYPH_SETS = 32,
    FIRST_WORKING_SYMBOL = MAX_KINDS,
    NO_SYMBOL = FIRST_WORKING_SYMBOL + MOST_WORKING_GLYPHS,
    SYMBOL_BITS = 7,
    SYMBOLS = 1 << SYMBOL_BITS,
    GLYPH_ANYTHING = '?',
};
_Static_assert(NO_SYMBOL < SYMBOLS, "a symbol fits its bits");

struct symbol_set {
    uint64_t bits[SYMBOLS / 64];
};

#define ALL_SYMBOLS ((struct symbol_set){{UINT64_MAX, UINT64_MAX}})

static inline bool symbol_set_has(struct symbol_set set, int symbol)
{
    return set.bits[symbol / 64] >> symbol % 64 & 1;
}

static inline void symbol_set_add(struct symbol_set *set, int symbol)
{
    set->bits[symbol / 64] |= (uint64_t)1 << symbol % 64;
}

static inline bool symbol_set_same(struct symbol_set a, struct symbol_set b)
{
    return a.bits[0] == b.bits[0] && a.bits[1] == b.bits[1];
}

struct named_set {
    uint32_t glyph;
    struct symbol_set symbols;
};

/* A glyph of `rewrite.legend`. If it has several meanings, each of its tiles draws one by weight.
 */
struct working_glyph {
    const struct meaning *meanings;
    size_t count;
};

/* A zeroed struct can be freed. */
struct alphabet {
    struct legend legend; /* with a share of its catalogue */
    int working_count, set_count;
    struct working_glyph working[MOST_WORKING_GLYPHS];
    struct named_set sets[MOST_GLYPH_SETS];
};

/* Reads `rewrite.legend` and `rewrite.any`, which may be NULL. Free it even after a mistake. */
bool alphabet_read(struct alphabet *alphabet, const struct catalogue *catalogue,
                   const struct node *legend, const struct node *any, struct error *error);
void alphabet_free(struct alphabet *alphabet);

/* Returns the symbol of a working glyph or of a kind's glyph, or NO_SYMBOL. */
int alphabet_symbol(const struct alphabet *alphabet, uint32_t glyph);

/* Adds to *set all that a glyph stands for, or reports at `location` that it has no meaning. */
bool alphabet_find(const struct alphabet *alphabet, uint32_t glyph, struct location location,
                   struct symbol_set *set, struct error *error);

/* Does the same for each glyph of a text, or of a list of texts. */
bool alphabet_read_set(const struct alphabet *alphabet, const struct node *node,
                       struct symbol_set *set, struct error *error);

/* Reads a node that is one glyph, which a rule could write. */
bool alphabet_read_symbol(const struct alphabet *alphabet, const struct node *node, int *symbol,
                          struct error *error);

/* Returns a symbol's glyph, and the first of the meanings that it may take in the end. */
struct meaning alphabet_meaning(const struct alphabet *alphabet, int symbol);

#endif
