#include "term/renderer.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "term/inks.h"
#include "tui/canvas.h"

enum { MAX_PAIRS = 1 << 16, SLOT_BITS = 17, CACHE_BITS = 12 };
enum { BYTES_TO_RECOLOUR = 22, BYTES_TO_RECOLOUR_DIRECT = 38 };

/* What curses needs for a cell, apart from its glyph. */
struct pen {
    int pair;
    attr_t attributes;
    bool solid; /* ink and paper came out the same, so any glyph looks like a space */
};

/* A cache entry, from a style to its pen. */
struct cached_pen {
    uint64_t key; /* 0 when empty */
    struct pen pen;
};

struct renderer {
    int colours;
    struct canvas shown;

    int pair_count;                 /* colour pairs 1 to pair_count are in use */
    bool out_of_pairs;              /* a pair was needed and none was left */
    uint64_t pair_inks[MAX_PAIRS];  /* each pair's foreground and background */
    uint16_t slots[1 << SLOT_BITS]; /* a hash table of pairs, keyed by their colours */
    struct cached_pen cache[1 << CACHE_BITS];
};

struct renderer *renderer_make(int colours)
{
    struct renderer *renderer = alloc_zeroed(1, sizeof *renderer);
    renderer->colours = colours;
    return renderer;
}

void renderer_free(struct renderer *renderer)
{
    canvas_free(&renderer->shown);
    free(renderer);
}

const struct canvas *renderer_shown(const struct renderer *renderer)
{
    return &renderer->shown;
}

static size_t hash(uint64_t key, int bits)
{
    return (size_t)(key * 0x9E3779B97F4A7C15U >> (64 - bits));
}

/*
 * Finds or makes the colour pair for two colours. Curses has alloc_pair() for this, but that
 * searches the whole screen for each pair that it reuses.
 */
static int pair_for(struct renderer *renderer, int ink, int paper)
{
    uint64_t inks = (uint64_t)ink << 32 | (uint64_t)paper;
    size_t slot = hash(inks, SLOT_BITS);
    for (; renderer->slots[slot]; slot = (slot + 1) % (1 << SLOT_BITS))
        if (renderer->pair_inks[renderer->slots[slot]] == inks)
            return renderer->slots[slot];

    if (renderer->pair_count + 1 >= MIN(COLOR_PAIRS, MAX_PAIRS)) {
        renderer->out_of_pairs = true;
        return 0;
    }
    int pair = ++renderer->pair_count;
    init_extended_pair(pair, ink, paper);
    renderer->pair_inks[pair] = inks;
    renderer->slots[slot] = (uint16_t)pair;
    return pair;
}

static void forget_pairs(struct renderer *renderer)
{
    renderer->pair_count = 0;
    renderer->out_of_pairs = false;
    memset(renderer->slots, 0, sizeof renderer->slots);
    memset(renderer->cache, 0, sizeof renderer->cache);

    /* Every cell is sent again, but over the old picture: clearing it first would flash. */
    bool clear_anyway = is_cleared(curscr);
    reset_color_pairs();
    clearok(curscr, clear_anyway);
    redrawwin(stdscr);
}

static struct pen colourless_pen(unsigned flags)
{
    return (struct pen){.attributes = (flags & STYLE_BOLD ? A_BOLD : 0) |
                                      (flags & STYLE_STANDOUT ? A_REVERSE : 0) |
                                      (flags & STYLE_FAINT ? A_DIM : 0)};
}

static bool is_block(uint32_t glyph)
{
    return glyph >= u'▀' && glyph <= u'▟';
}

static struct pen pen_for(struct renderer *renderer, const struct cell *cell)
{
    struct style style = cell->style;
    if (!renderer->colours)
        return colourless_pen(style.flags);

    bool text = !is_block(cell->glyph), bold = style.flags & STYLE_BOLD;
    bool dim = renderer->colours == 8 && (style.flags & STYLE_FAINT);
    uint64_t key = (uint64_t)style.ink << 32 | (uint64_t)style.paper << 4 | (dim ? 8U : 0) |
                   (bold ? 4U : 0) | (text ? 2U : 0) | 1;
    struct cached_pen *cached = &renderer->cache[hash(key, CACHE_BITS)];
    if (cached->key != key) {
        struct inks inks = inks_choose(style, renderer->colours, text);
        bool solid = inks.ink == inks.paper;
        /* Eight colours have only 63 pairs, so none is spent on two equal colours. */
        int pair = pair_for(renderer, solid ? !inks.paper : inks.ink, inks.paper);
        /* Many terminals show bold black as a grey that is hard to read. */
        attr_t weight = (bold || inks.bold) && inks.ink != COLOR_BLACK ? A_BOLD : A_NORMAL;
        *cached = (struct cached_pen){key, {pair, dim ? A_DIM : weight, solid}};
    }
    return cached->pen;
}

/* Hands a row to curses and estimates its cost in bytes. `before` is the old row, or NULL. */
static size_t put_row(struct renderer *renderer, const struct canvas *canvas, int y,
                      const struct cell *before, cchar_t *row)
{
    size_t bytes = 0;
    int count = 0, last_pair = 0;
    for (int x = 0; x < canvas->width; x++) {
        const struct cell *cell = &canvas->cells[y * canvas->stride + x];
        uint32_t glyph = canvas_visible_glyph(canvas, x, y);
        if (glyph == GLYPH_COVERED)
            continue;
        struct pen pen = pen_for(renderer, cell);
        if (pen.solid && (glyph < 0x80 || is_block(glyph)))
            glyph = ' ';
        wchar_t characters[GLYPH_MAX_CHARACTERS + 1];
        int length = glyph_characters(glyph, characters);
        setcchar(&row[count++], characters, pen.attributes, 0, &pen.pair);

        if (before && memcmp(cell, &before[x], sizeof *cell) == 0)
            continue;
        bytes += glyph < 0x80 ? 1 : 3 * (size_t)length;
        if (pen.pair != last_pair)
            bytes +=
                renderer->colours == TRUE_COLOUR ? BYTES_TO_RECOLOUR_DIRECT : BYTES_TO_RECOLOUR;
        last_pair = pen.pair;
    }
    mvadd_wchnstr(y, 0, row, count);
    return bytes;
}

static size_t put_rows(struct renderer *renderer, const struct canvas *canvas, bool all)
{
    size_t bytes = 0, width = (size_t)canvas->width;
    cchar_t *row = alloc_zeroed(width + 1, sizeof *row);
    for (int y = 0; y < canvas->height; y++) {
        const struct cell *before = all ? NULL : canvas_at(&renderer->shown, 0, y);
        if (!before ||
            memcmp(before, &canvas->cells[y * canvas->stride], width * sizeof *before) != 0)
            bytes += put_row(renderer, canvas, y, before, row);
    }
    free(row);
    return bytes;
}

size_t renderer_prepare(struct renderer *renderer, struct canvas canvas, bool repaint)
{
    if (repaint)
        clearok(curscr, TRUE);
    bool resized = canvas.width != renderer->shown.width || canvas.height != renderer->shown.height;
    size_t bytes = put_rows(renderer, &canvas, resized || repaint);
    if (renderer->out_of_pairs) {
        forget_pairs(renderer);
        bytes = put_rows(renderer, &canvas, true);
    }
    canvas_free(&renderer->shown);
    renderer->shown = canvas;
    return bytes;
}

void renderer_send(void)
{
    refresh();
}
