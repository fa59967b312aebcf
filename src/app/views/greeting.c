#include "views/greeting.h"

#include "tui/theme.h"

/* Draws some words and the glyph that follows them, and returns the x after both. */
static int draw_named(const struct canvas *canvas, int x, int y, const char *words, char glyph,
                      colour ink)
{
    x = canvas_text(canvas, x, y, THEME_TEXT, words);
    canvas_put(canvas, x, y, (uint32_t)glyph, (struct style){ink, THEME_PAPER, STYLE_BOLD});
    return x + 1;
}

void greeting_draw(const struct layer *layer, const struct canvas *canvas, int y)
{
    const char *goal = layer->index < layer->settings->layers - 1 ? ". Find the way down, "
                       : layer_has_treasure(layer)                ? ". Find the treasure, "
                                                                  : ". Find the exit, ";
    int x = draw_named(canvas, 1, y, "You are ", GLYPH_PLAYER, 0xFF5FD7);
    x = draw_named(canvas, x, y, goal, layer_landmark(layer, layer->map.exit), COLOUR_GOAL);
    canvas_text(canvas, x, y, THEME_TEXT, ".");
}
