/* Reads the glyphs of rewrite rules: what each stands for, and the sides that are drawn in them. */
#include <stdlib.h>
#include <string.h>

#include "algorithms/rewrite/rules.h"
#include "base/text.h"
#include "tiles/spacing.h"

/* Returns the glyph that an entry's key defines, or 0 if that is not one glyph which can be. */
static uint32_t defined_glyph(const struct node *entry)
{
    const char *rest = entry->key;
    uint32_t glyph = *rest ? text_decode(&rest) : 0;
    bool fit = glyph != GLYPH_ANYTHING && text_is_printable(glyph) && !spacing_is_blank(glyph);
    return fit && !*rest ? glyph : 0;
}

static bool add_working_glyph(struct alphabet *alphabet, const struct node *entry,
                              struct error *error)
{
    uint32_t glyph = defined_glyph(entry);
    if (!glyph)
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

static bool add_set(struct alphabet *alphabet, const struct node *entry, struct error *error)
{
    struct named_set set = {.glyph = defined_glyph(entry)};
    if (!set.glyph)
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
    int symbol = alphabet_symbol(alphabet, glyph), index = 0;
    while (index < alphabet->set_count && alphabet->sets[index].glyph != glyph)
        index++;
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

/* The two sides of a rule */

struct drawn_glyph {
    struct point cell;
    const char *text;
    uint32_t glyph;
    struct location location;
};

/* One side of a rule. */
struct side {
    struct drawn_glyph glyphs[LONGEST_RULE_SIDE * LONGEST_RULE_SIDE];
    int count;
};

static bool refuse_size(struct location location, struct error *error)
{
    return error_add(error, location, "rewrite: a rule can be at most %d tiles across and %d down",
                     LONGEST_RULE_SIDE, LONGEST_RULE_SIDE);
}

/* Reads a node's text from `first` to `end` as one row, in which spaces mean nothing. */
static bool read_row(struct side *side, const struct node *node, const char *first, const char *end,
                     struct error *error)
{
    struct location location = node->location;
    location.column += node->quoted && !strchr(node->text, '\n');
    for (const char *text = node->text; text < end; location.column++) {
        const char *here = text;
        uint32_t glyph = text_decode(&text);
        if (here < first || glyph == '\n' || spacing_is_blank(glyph))
            continue;
        if (side->count == LONGEST_RULE_SIDE)
            return refuse_size(location, error);
        side->glyphs[side->count] = (struct drawn_glyph){{side->count, 0}, here, glyph, location};
        side->count++;
    }
    return true;
}

static void read_drawn_line(struct side *side, const struct spacing *spacing, int index,
                            const struct grid *grid)
{
    const struct drawn_line *line = &spacing->lines.items[index];
    const char *text = line->text;
    struct location location = line->location;
    for (int position = 0, nth = 0; position <= line->last; position++, location.column++) {
        const char *here = text;
        uint32_t glyph = text_decode(&text);
        if (spacing_is_blank(glyph))
            continue;
        struct tile tile = spacing_tile(spacing, index, position, nth++);
        tile = (struct tile){tile.col + spacing->odd_column, tile.row + spacing->odd_row};
        side->glyphs[side->count++] =
            (struct drawn_glyph){lattice_cell(grid, tile), here, glyph, location};
    }
}

/* Both shapes of hex have the same lattice, so a drawing for one of them suits the other too. */
static bool read_drawing(struct side *side, const struct node *node, enum shape shape,
                         struct error *error)
{
    enum shape drawn_for = spacing_shape(node->text);
    if (shape != SHAPE_SQUARE && drawn_for != SHAPE_SQUARE)
        shape = drawn_for;
    struct grid grid = grid_make(shape, GRID_MIN_SIDE, GRID_MIN_SIDE);
    SCOPED(spacing_free) struct spacing spacing = {0};
    if (!spacing_measure(&spacing, node->text, shape, false, node->location, error))
        return false;
    if (MAX(spacing.width, spacing.height) > LONGEST_RULE_SIDE)
        return refuse_size(node->location, error);
    for (int i = 0; i < (int)spacing.lines.count; i++)
        read_drawn_line(side, &spacing, i, &grid);
    for (int i = side->count - 1; i >= 0; i--)
        side->glyphs[i].cell = point_sum(side->glyphs[i].cell, -1, side->glyphs[0].cell);
    return true;
}

static bool has_several_rows(const char *text)
{
    text += strspn(text, " \n");
    text += strcspn(text, "\n");
    return text[strspn(text, " \n")];
}

static bool read_side(struct side *side, const struct node *node, enum shape shape,
                      struct error *error)
{
    if (has_several_rows(node->text))
        return read_drawing(side, node, shape, error);
    return read_row(side, node, node->text, node->text + strlen(node->text), error);
}

/* The glyph of shallows is a dash, so an arrow with spaces round it is looked for first. */
static bool read_arrow(struct side sides[2], const struct node *node, struct error *error)
{
    const char *text = node->text, *spaced = strstr(text, " -> ");
    const char *arrow = spaced ? spaced + 1 : strstr(text, "->");
    if (!arrow || has_several_rows(text))
        return error_add(error, node->location,
                         "rewrite: a rule is one row with an arrow, as in \".# -> ..\", or has "
                         "`from` and `to`; \"%.40s\" is neither",
                         text);
    if (!read_row(&sides[0], node, text, arrow, error) ||
        !read_row(&sides[1], node, arrow + 2, text + strlen(text), error))
        return false;
    return sides[1].count || node->quoted ||
           error_add(error, node->location,
                     "rewrite: nothing follows the arrow; put quotes around the rule, as # after a "
                     "space begins a comment in YAML");
}

static bool check_shapes(const struct side sides[2], struct location location, struct error *error)
{
    if (sides[0].count != sides[1].count)
        return error_add(error, location,
                         "rewrite: the sides of a rule must have the same shape, but the first has "
                         "%d tile%s and the second has %d",
                         sides[0].count, sides[0].count == 1 ? "" : "s", sides[1].count);
    for (int i = 0; i < sides[0].count; i++) {
        struct point from = sides[0].glyphs[i].cell, to = sides[1].glyphs[i].cell;
        if (from.x != to.x || from.y != to.y)
            return error_add(error, sides[1].glyphs[i].location,
                             "rewrite: the sides of a rule must have the same shape, but `from` "
                             "has no tile here; fill any gap with ?");
    }
    return true;
}

static bool add_tile(rule_tile_list *tiles, const struct alphabet *alphabet,
                     const struct drawn_glyph *from, const struct drawn_glyph *to,
                     struct error *error)
{
    struct rule_tile tile = {from->cell,
                             {from->text, to->text},
                             .to = NO_SYMBOL,
                             .claimed = to->glyph != GLYPH_ANYTHING};
    struct symbol_set written = {0};
    if (!alphabet_find(alphabet, from->glyph, from->location, &tile.from, error) ||
        !alphabet_find(alphabet, to->glyph, to->location, &written, error))
        return false;
    if (tile.claimed && to->glyph != from->glyph) {
        tile.to = alphabet_symbol(alphabet, to->glyph);
        if (tile.to == NO_SYMBOL)
            return error_add(error, to->location,
                             "rewrite: this glyph names a set, so a rule can keep it but not write "
                             "it");
    }
    LIST_ADD(*tiles, tile);
    return true;
}

bool rule_sides_read(rule_tile_list *tiles, const struct node *const texts[2],
                     const struct alphabet *alphabet, enum shape shape, struct error *error)
{
    SCOPED_MEMORY struct side *sides = alloc_array(2, sizeof *sides);
    sides[0].count = sides[1].count = 0;
    bool read = texts[0] == texts[1] ? read_arrow(sides, texts[0], error)
                                     : read_side(&sides[0], texts[0], shape, error) &&
                                           read_side(&sides[1], texts[1], shape, error);
    if (!read || !check_shapes(sides, texts[1]->location, error))
        return false;
    bool changes = false;
    for (int i = 0; i < sides[0].count; i++) {
        if (!add_tile(tiles, alphabet, &sides[0].glyphs[i], &sides[1].glyphs[i], error))
            return false;
        changes |= tiles->items[i].to != NO_SYMBOL;
    }
    return changes ||
           error_add(error, texts[1]->location, "rewrite: this rule would change no tile");
}
