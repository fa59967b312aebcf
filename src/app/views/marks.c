#include "views/scene.h"

#include "palette/palette.h"
#include "tui/canvas.h"
#include "views/raster.h"
#include "world/layer.h"

/*
 * Each colour has a fair likeness among the 256 and among the basic ones. The flags and glyphs
 * tell the marks apart where there is no colour at all.
 */
static const struct {
    char glyph; /* or 0 to keep the tile's own */
    unsigned flags;
    struct {
        colour ink, paper;
    } on_light, on_dark;
} looks[MARK_KINDS] = {
    [MARK_WAY] = {'*', STYLE_BOLD | STYLE_STANDOUT, {0x5F5F00, 0xFFFF87}, {0x5F5F00, 0xFFFF87}},
    [MARK_OPEN] = {'o', STYLE_BOLD, {0x005F00, 0x5FFF87}, {0x005F00, 0x5FFF87}},
    [MARK_CLOSED] = {'x', STYLE_FAINT, {0xAF87FF, 0x5F00AF}, {0xAF87FF, 0x5F00AF}},
    [MARK_CHANGED] = {0, STYLE_STANDOUT, {0x000000, 0xFFFFD7}, {0xFFAFAF, 0x870000}},
    [MARK_AHEAD] = {0, STYLE_BOLD, {0x000000, 0xFFD75F}, {0xFFD75F, 0x5F5F00}},
    [MARK_TRAIL] = {'*', STYLE_BOLD, {0x005FAF, 0xAFD7FF}, {0xAFD7FF, 0x005FAF}},
    [MARK_ABANDONED] = {'x', 0, {0x870000, 0xD78787}, {0xD75F5F, 0x5F0000}},
    [MARK_BORN] = {0, STYLE_STANDOUT, {0x005F00, 0x87D75F}, {0x87D75F, 0x005F00}},
    [MARK_DIED] = {0, STYLE_STANDOUT, {0x870000, 0xFF8787}, {0xD75F5F, 0x5F0000}},
    [MARK_PLAIN_BORN] = {0, STYLE_STANDOUT, {0x005F00, 0xAFFFAF}, {0x005F00, 0xAFFFAF}},
    [MARK_PLAIN_DIED] = {'x', STYLE_FAINT, {0xD75F5F, 0x403030}, {0xD75F5F, 0x403030}},
    [MARK_LIVE_NEIGHBOUR] = {0,
                             STYLE_BOLD | STYLE_STANDOUT,
                             {0x000000, 0xFFD75F},
                             {0x000000, 0xFFD75F}},
    [MARK_DEAD_NEIGHBOUR] = {0, STYLE_BOLD, {0xAFAFFF, 0x0000AF}, {0xAFAFFF, 0x0000AF}},
};

struct cell mark_cell(enum mark mark, bool dark, uint32_t glyph)
{
    return (struct cell){looks[mark].glyph ? (uint32_t)looks[mark].glyph : glyph,
                         {dark ? looks[mark].on_dark.ink : looks[mark].on_light.ink,
                          dark ? looks[mark].on_dark.paper : looks[mark].on_light.paper,
                          looks[mark].flags}};
}

/* The glyph is the state as Golly numbers it, up to 9, and the colour cools like an ember. */
struct cell mark_dying_cell(int age, int bits)
{
    static const colour embers[] = {0xD75F00, 0xAF005F, 0x87005F, 0x5F005F, 0x00005F};
    colour paper = embers[(age - 1) * COUNT_OF(embers) / ((1 << bits) - 1)];
    return (struct cell){(uint32_t)('0' + MIN(age + 1, 9)), {0xFFD7AF, paper, STYLE_FAINT}};
}

struct cell mark_working_cell(struct working_look look, int colours, bool unicode)
{
    uint32_t glyph =
        look.glyph < 0x80 || (unicode && glyph_width(look.glyph) == 1) ? look.glyph : '?';
    colour ink = colours < 256 ? shade_contrast(look.paper) : look.ink;
    return (struct cell){glyph, {ink, look.paper, 0}};
}

/* Basic colours have no two shades of one hue that every terminal tells apart. */
static struct cell fitted(const struct marks *marks, enum mark mark, bool dark, uint32_t glyph)
{
    struct cell cell = mark_cell(mark, dark, glyph);
    if (marks->colours == 8 && mark == MARK_PLAIN_DIED)
        cell.style = mark_cell(MARK_DIED, dark, glyph).style;
    if (marks->colours < 256)
        cell.style.ink = shade_contrast(cell.style.paper);
    return cell;
}

static bool is_marked(const struct marks *marks, enum mark mark, struct tile tile)
{
    const struct plane *plane = marks->planes[mark];
    return plane && plane->words && plane_get(plane, tile);
}

static int age_bits(const struct state *state)
{
    int bits = 0;
    while (bits < AGE_PLANES && state->ages[bits].words)
        bits++;
    return bits;
}

/* Returns the cell with what the automaton has done to the tile. */
static struct cell apply_fate(const struct marks *marks, const struct layer *layer,
                              struct tile tile, struct unmarked unmarked)
{
    const struct state *state = &layer->state;
    int age = marks->shows_dying && state->ages[0].words ? automaton_age_at(state->ages, tile) : 0;
    bool born = is_marked(marks, MARK_BORN, tile), died = is_marked(marks, MARK_DIED, tile);
    if (!(age || born || died) || !unmarked.as_stated || !forecast_stage_covers(layer, tile))
        return unmarked.cell;
    if (age)
        return mark_dying_cell(age, age_bits(state));
    if (!marks->colours && marks->neighbours.count)
        return unmarked.cell; /* Reverse video cannot mean two things at once. */
    return fitted(marks, mark_of_fate(born, marks->plain), unmarked.dark, unmarked.cell.glyph);
}

struct cell marks_apply(const struct marks *marks, const struct layer *layer, struct tile tile,
                        struct unmarked unmarked)
{
    struct working_look working =
        marks->rewrite ? rewrite_watch_look(marks->rewrite, tile) : (struct working_look){0};
    if (working.glyph) {
        struct cell cell = mark_working_cell(working, marks->colours, marks->unicode);
        cell.style.flags = is_marked(marks, MARK_CHANGED, tile) ? STYLE_STANDOUT : 0;
        return cell;
    }
    struct cell cell = apply_fate(marks, layer, tile, unmarked);
    for (int i = 0; i < marks->neighbours.count; i++)
        if (tile_same(tile, marks->neighbours.tiles[i]))
            return fitted(marks,
                          marks->neighbours.alive[i] ? MARK_LIVE_NEIGHBOUR : MARK_DEAD_NEIGHBOUR,
                          unmarked.dark, cell.glyph);
    for (enum mark mark = 0; mark < MARK_BORN; mark++)
        if (is_marked(marks, mark, tile))
            return fitted(marks, mark, unmarked.dark,
                          mark == MARK_AHEAD ? raster_arrow(marks->heading, marks->unicode)
                                             : cell.glyph);
    return cell;
}
