/* Hands the cells of a canvas to curses, with a colour pair for each style. */
#include <curses.h>

#include "term/inks.h"
#include "term/inside.h"

enum { MAX_PAIRS = 1 << 16, SLOT_BITS = 17, CACHE_BITS = 12 };
enum { BYTES_TO_RECOLOUR = 22, BYTES_TO_RECOLOUR_DIRECT = 38 };

/* What curses needs for a cell, apart from its glyph. */
struct pen {
    int pair;
    attr_t attributes;
    bool solid; /* ink and paper came out the same, so any glyph looks like a space */
};

struct pens {
    int colours;
    int pair_count;                 /* colour pairs 1 to pair_count are in use */
    bool out_of_pairs;              /* a pair was needed and none was left */
    uint64_t pair_inks[MAX_PAIRS];  /* each pair's foreground and background */
    uint16_t slots[1 << SLOT_BITS]; /* a hash table of pairs, keyed by their colours */
    struct cached_pen {
        uint64_t key; /* made from a style, or 0 when empty */
        struct pen pen;
    } cache[1 << CACHE_BITS];
};

static size_t hash(uint64_t key, int bits)
{
    return (size_t)(key * 0x9E3779B97F4A7C15U >> (64 - bits));
}

/*
 * Finds or makes the colour pair for two colours. Curses has alloc_pair() for this, but that
 * searches the whole screen for each pair that it reuses.
 */
static int pair_for(struct pens *pens, int ink, int paper)
{
    uint64_t inks = (uint64_t)ink << 32 | (uint64_t)paper;
    size_t slot = hash(inks, SLOT_BITS);
    for (; pens->slots[slot]; slot = (slot + 1) % (1 << SLOT_BITS))
        if (pens->pair_inks[pens->slots[slot]] == inks)
            return pens->slots[slot];

    if (pens->pair_count + 1 >= MIN(COLOR_PAIRS, MAX_PAIRS)) {
        pens->out_of_pairs = true;
        return 0;
    }
    int pair = ++pens->pair_count;
    init_extended_pair(pair, ink, paper);
    pens->pair_inks[pair] = inks;
    pens->slots[slot] = (uint16_t)pair;
    return pair;
}

static void forget_pairs(struct pens *pens)
{
    pens->pair_count = 0;
    pens->out_of_pairs = false;
    memset(pens->slots, 0, sizeof pens->slots);
    memset(pens->cache, 0, sizeof pens->cache);

    /* Every cell is sent again, but over the old picture: clearing it first would flash. */
    bool clear_anyway = is_cleared(curscr);
    reset_color_pairs();
    clearok(curscr, clear_anyway);
    redrawwin(stdscr);
}

static bool is_block(uint32_t glyph)
{
    return glyph >= u'▀' && glyph <= u'▟';
}

static struct pen pen_for(struct pens *pens, const struct cell *cell)
{
    struct style style = cell->style;
    if (!pens->colours)
        return (struct pen){.attributes = (style.flags & STYLE_BOLD ? A_BOLD : 0) |
                                          (style.flags & STYLE_STANDOUT ? A_REVERSE : 0) |
                                          (style.flags & STYLE_FAINT ? A_DIM : 0)};

    bool text = !is_block(cell->glyph), bold = style.flags & STYLE_BOLD;
    bool dim = pens->colours == 8 && (style.flags & STYLE_FAINT);
    uint64_t key = (uint64_t)style.ink << 32 | (uint64_t)style.paper << 4 | (dim ? 8U : 0) |
                   (bold ? 4U : 0) | (text ? 2U : 0) | 1;
    struct cached_pen *cached = &pens->cache[hash(key, CACHE_BITS)];
    if (cached->key != key) {
        struct inks inks = inks_choose(style, pens->colours, text);
        bool solid = inks.ink == inks.paper;
        /* Eight colours have only 63 pairs, so none is spent on two equal colours. */
        int pair = pair_for(pens, solid ? !inks.paper : inks.ink, inks.paper);
        /* Many terminals show bold black as a grey that is hard to read. */
        attr_t weight = (bold || inks.bold) && inks.ink != COLOR_BLACK ? A_BOLD : A_NORMAL;
        *cached = (struct cached_pen){key, {pair, dim ? A_DIM : weight, solid}};
    }
    return cached->pen;
}

/* Hands a row to curses and estimates its cost in bytes. `before` is the old row, or NULL. */
static size_t put_row(struct pens *pens, const struct canvas *canvas, int y,
                      const struct cell *before, cchar_t *row)
{
    size_t bytes = 0;
    int count = 0, last_pair = 0;
    for (int x = 0; x < canvas->width; x++) {
        const struct cell *cell = &canvas->cells[y * canvas->stride + x];
        uint32_t glyph = canvas_visible_glyph(canvas, x, y);
        if (glyph == GLYPH_COVERED)
            continue;
        struct pen pen = pen_for(pens, cell);
        if (pen.solid && (glyph < 0x80 || is_block(glyph)))
            glyph = ' ';
        wchar_t characters[GLYPH_MAX_CHARACTERS + 1];
        int length = glyph_characters(glyph, characters);
        setcchar(&row[count++], characters, pen.attributes, 0, &pen.pair);

        if (before && memcmp(cell, &before[x], sizeof *cell) == 0)
            continue;
        bytes += glyph < 0x80 ? 1 : 3 * (size_t)length;
        if (pen.pair != last_pair)
            bytes += pens->colours == TRUE_COLOUR ? BYTES_TO_RECOLOUR_DIRECT : BYTES_TO_RECOLOUR;
        last_pair = pen.pair;
    }
    mvadd_wchnstr(y, 0, row, count);
    return bytes;
}

static size_t put_rows(struct display *display, const struct canvas *canvas, bool all)
{
    size_t bytes = 0, width = (size_t)canvas->width;
    SCOPED_MEMORY cchar_t *row = alloc_zeroed(width + 1, sizeof *row);
    for (int y = 0; y < canvas->height; y++) {
        const struct cell *before = all ? NULL : canvas_at(&display->shown, 0, y);
        if (!before ||
            memcmp(before, &canvas->cells[y * canvas->stride], width * sizeof *before) != 0)
            bytes += put_row(display->pens, canvas, y, before, row);
    }
    return bytes;
}

size_t display_prepare(struct display *display, struct canvas canvas, bool repaint)
{
    if (!display->pens) {
        display->pens = alloc_zeroed(1, sizeof *display->pens);
        display->pens->colours = display->colours;
    }
    if (repaint)
        clearok(curscr, TRUE);
    bool resized = canvas.width != display->shown.width || canvas.height != display->shown.height;
    size_t bytes = put_rows(display, &canvas, resized || repaint);
    if (display->pens->out_of_pairs) {
        forget_pairs(display->pens);
        bytes = put_rows(display, &canvas, true);
    }
    canvas_free(&display->shown);
    display->shown = canvas;
    return bytes;
}
