#include "algorithms/rewrite/alphabet.h"

#include <stdlib.h>

#include "base/text.h"
#include "tiles/spacing.h"

static bool can_be_defined(uint32_t glyph)
{
    return glyph != GLYPH_ANYTHING && text_is_printable(glyph) && !spacing_is_blank(glyph);
}

static bool add_working_glyph(struct alphabet *alphabet, const struct node *entry,
                              struct error *error)
{
    const char *rest = entry->key;
    uint32_t glyph = text_decode(&rest);
    if (*rest || !can_be_defined(glyph))
        return error_add(error, entry->key_location,
                         "rewrite.legend: a key must be one glyph, and neither ? nor a space");
    const struct meaning *first = alphabet->legend.meanings.items;
    while (first->glyph != glyph)
        first++;
    size_t count = (size_t)MAX(entry->count, 1);
    for (size_t i = 0; i < count; i++)
        if (first[i].what != MEANS_TILE && first[i].what != MEANS_THING)
            return error_add(error, entry->location,
                             "rewrite.legend: %s can become only a kind of tile or a thing",
                             entry->key);
    if (count == 1 && first->what == MEANS_TILE &&
        alphabet_symbol(alphabet, glyph) == (int)first->kind)
        return true; /* It only repeats what the glyph means anyway. */
    if (alphabet->working_count == MOST_WORKING_GLYPHS)
        return error_add(error, entry->key_location,
                         "rewrite.legend: it has more than the limit of %d glyphs",
                         MOST_WORKING_GLYPHS);
    alphabet->working[alphabet->working_count++] = (struct working_glyph){first, count};
    return true;
}

/* Returns the index of the set that a glyph names, or else the number of sets. */
static int find_set(const struct alphabet *alphabet, uint32_t glyph)
{
    int index = 0;
    while (index < alphabet->set_count && alphabet->sets[index].glyph != glyph)
        index++;
    return index;
}

static bool add_set(struct alphabet *alphabet, const struct node *entry, struct error *error)
{
    const char *rest = entry->key;
    struct named_set set = {.glyph = *rest ? text_decode(&rest) : 0};
    if (*rest || !can_be_defined(set.glyph))
        return error_add(error, entry->key_location,
                         "rewrite.any: \"%.40s\" cannot name a set; use one glyph other than ?",
                         entry->key);
    if (alphabet_symbol(alphabet, set.glyph) != NO_SYMBOL)
        return error_add(error, entry->key_location,
                         "rewrite.any: %s is already the glyph of a kind or of rewrite.legend",
                         entry->key);
    if (alphabet->set_count == MOST_GLYPH_SETS)
        return error_add(error, entry->key_location,
                         "rewrite.any: it has more than the limit of %d sets", MOST_GLYPH_SETS);
    if (!alphabet_read_set(alphabet, entry, &set.symbols, error))
        return false;
    alphabet->sets[alphabet->set_count++] = set;
    return true;
}

bool alphabet_read(struct alphabet *alphabet, const struct catalogue *catalogue,
                   const struct node *legend, const struct node *any, struct error *error)
{
    *alphabet = (struct alphabet){.legend = legend_read(legend, shared_keep(catalogue))};
    NODE_EACH(legend, entry)
        if (!add_working_glyph(alphabet, entry, error))
            return false;
    if (any && !node_as(any, NODE_MAPPING, error))
        return false;
    NODE_EACH(any, entry)
        if (!add_set(alphabet, entry, error))
            return false;
    return true;
}

void alphabet_free(struct alphabet *alphabet)
{
    shared_release(alphabet->legend.catalogue);
    free(alphabet->legend.meanings.items);
}

int alphabet_symbol(const struct alphabet *alphabet, uint32_t glyph)
{
    for (int i = 0; i < alphabet->working_count; i++)
        if (alphabet->working[i].meanings->glyph == glyph)
            return FIRST_WORKING_SYMBOL + i;
    enum tile_kind kind = catalogue_kind_by_glyph(alphabet->legend.catalogue, glyph);
    if (kind == NO_KIND) /* The built-in rules still work if a preset gives a kind another glyph. */
        kind = catalogue_kind_by_glyph(&builtin_catalogue, glyph);
    return kind == NO_KIND ? NO_SYMBOL : (int)kind;
}

bool alphabet_find(const struct alphabet *alphabet, uint32_t glyph, struct location location,
                   struct symbol_set *set, struct error *error)
{
    int symbol = alphabet_symbol(alphabet, glyph), index = find_set(alphabet, glyph);
    if (glyph == GLYPH_ANYTHING) {
        *set = ALL_SYMBOLS;
    } else if (index < alphabet->set_count) {
        for (int i = 0; i < COUNT_OF(set->bits); i++)
            set->bits[i] |= alphabet->sets[index].symbols.bits[i];
    } else if (symbol != NO_SYMBOL) {
        symbol_set_add(set, symbol);
    } else {
        char text[TEXT_LONGEST_CHARACTER + 1] = "";
        text_encode(text, glyph);
        return error_add(error, location,
                         "rewrite: the glyph %s has no meaning; give it one in rewrite.legend, as "
                         "in legend: {\"%s%s\": floor}",
                         text, glyph == '"' || glyph == '\\' ? "\\" : "", text);
    }
    return true;
}

bool alphabet_read_set(const struct alphabet *alphabet, const struct node *node,
                       struct symbol_set *set, struct error *error)
{
    if (!node)
        return false;
    if (node->kind == NODE_LIST && node->first) {
        NODE_EACH(node, item)
            if (!alphabet_read_set(alphabet, item, set, error))
                return false;
        return true;
    }
    if (!*node->text)
        return node_fail(node, error, "expected some glyphs in quotes, such as \"#.\"");
    for (const char *text = node->text; *text;) {
        uint32_t glyph = text_decode(&text);
        if (!spacing_is_blank(glyph) && !alphabet_find(alphabet, glyph, node->location, set, error))
            return false;
    }
    return true;
}

bool alphabet_read_symbol(const struct alphabet *alphabet, const struct node *node, int *symbol,
                          struct error *error)
{
    struct symbol_set set = {0};
    if (!alphabet_read_set(alphabet, node, &set, error))
        return false;
    const char *rest = node->text;
    *symbol = *rest ? alphabet_symbol(alphabet, text_decode(&rest)) : NO_SYMBOL;
    return (*symbol != NO_SYMBOL && !*rest) ||
           node_fail(node, error, "expected one glyph of a kind or of rewrite.legend");
}

struct meaning alphabet_meaning(const struct alphabet *alphabet, int symbol)
{
    if (symbol >= FIRST_WORKING_SYMBOL)
        return *alphabet->working[symbol - FIRST_WORKING_SYMBOL].meanings;
    return (struct meaning){(uint32_t)alphabet->legend.catalogue->kinds[symbol].glyph, MEANS_TILE,
                            .kind = (enum tile_kind)symbol};
}
