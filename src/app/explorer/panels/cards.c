#include "explorer/panels/cards.h"

#include "tui/theme.h"

const enum metric caption_metrics[CAPTION_METRICS] = {
    METRIC_FLOOR,       METRIC_ROUTE,  METRIC_LOOPS,  METRIC_DEAD_ENDS,
    METRIC_CHOKEPOINTS, METRIC_DETOUR, METRIC_ISLANDS};

struct rect card_area(struct point size, struct point cards, int index)
{
    int width = (size.x + 1) / cards.x, height = MAX(size.y, 0) / cards.y;
    return (struct rect){index % cards.x * width, index / cards.x * height, MAX(width - 1, 0),
                         height};
}

int card_offset(enum direction direction, int columns)
{
    return (direction == EAST) - (direction == WEST) +
           columns * ((direction == SOUTH) - (direction == NORTH));
}

void card_draw_title(const struct canvas *card, bool chosen, const char *title, const char *note)
{
    struct style style = chosen ? THEME_CHOSEN : (struct style){THEME_STATUS.ink, THEME_BAR, 0};
    theme_clear_line(card, 0, style);
    canvas_put(card, 0, 0, chosen ? '>' : ' ', style);
    int end = theme_cut_text(card, 1, 0, style, title);
    int x = card->width - canvas_text_width(card, note);
    if (x > end)
        canvas_text(card, x, 0, chosen ? style : (struct style){THEME_GOLD, THEME_BAR, 0}, note);
}

struct canvas card_picture(const struct canvas *card)
{
    return canvas_part(card, (struct rect){0, 1, card->width, card->height - 1});
}

void card_draw_caption(const struct canvas *canvas, int x, int y, const struct metrics *metrics)
{
    for (int i = 0; i < CAPTION_METRICS; i++) {
        enum metric metric = caption_metrics[i];
        char value[METRIC_TEXT_SIZE];
        metric_format_brief(metric, metrics->values[metric], value);
        x = theme_figure(canvas, x, y, metric_table[metric].name, THEME_STRONG, value);
    }
}
