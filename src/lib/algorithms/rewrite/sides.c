#include "algorithms/rewrite/sides.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "grid/grid.h"
#include "tiles/spacing.h"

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

/* Reads the part of a node's text from `first` to `end` as one row, in which spaces mean nothing.
 */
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
    struct spacing spacing;
    bool ok = spacing_measure(&spacing, node->text, shape, false, node->location, error) &&
              (MAX(spacing.width, spacing.height) <= LONGEST_RULE_SIDE ||
               refuse_size(node->location, error));
    for (int i = 0; ok && i < (int)spacing.lines.count; i++)
        read_drawn_line(side, &spacing, i, &grid);
    spacing_free(&spacing);
    for (int i = side->count - 1; i >= 0; i--)
        side->glyphs[i].cell = point_sum(side->glyphs[i].cell, -1, side->glyphs[0].cell);
    return ok;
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
    struct side *sides = alloc_array(2, sizeof *sides);
    sides[0].count = sides[1].count = 0;
    bool ok = texts[0] == texts[1] ? read_arrow(sides, texts[0], error)
                                   : read_side(&sides[0], texts[0], shape, error) &&
                                         read_side(&sides[1], texts[1], shape, error);
    ok = ok && check_shapes(sides, texts[1]->location, error);
    bool changes = false;
    for (int i = 0; ok && i < sides[0].count; i++) {
        ok = add_tile(tiles, alphabet, &sides[0].glyphs[i], &sides[1].glyphs[i], error);
        changes = changes || (ok && tiles->items[i].to != NO_SYMBOL);
    }
    free(sides);
    return ok && (changes ||
                  error_add(error, texts[1]->location, "rewrite: this rule would change no tile"));
}
