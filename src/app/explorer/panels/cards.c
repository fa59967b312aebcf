#include "explorer/panels/cards.h"

#include "base/text.h"
#include "tui/theme.h"
#include "views/thumbnail.h"

const enum metric caption_metrics[CAPTION_METRICS] = {
    METRIC_FLOOR,       METRIC_ROUTE,  METRIC_LOOPS,  METRIC_DEAD_ENDS,
    METRIC_CHOKEPOINTS, METRIC_DETOUR, METRIC_ISLANDS};

struct card_layout cards_lay_out(struct point room, const struct grid *grid, int columns, int rows,
                                 int text_rows)
{
    struct point most = {MAX((room.x + 1) / columns - 1, 1),
                         rows ? room.y / rows - text_rows : room.y - text_rows};
    struct point picture = thumbnail_size(grid, (struct point){most.x, MAX(most.y, 1)});
    int height = picture.y + text_rows;
    rows = rows ? rows : MAX(room.y / height, 1);
    return (struct card_layout){{columns, rows}, {most.x, height}, MAX(room.y / rows, 1), picture};
}

struct rect card_area(struct card_layout layout, int index)
{
    return (struct rect){index % layout.cards.x * (layout.card.x + 1),
                         index / layout.cards.x * layout.pitch, layout.card.x, layout.card.y};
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

struct canvas card_picture(struct card_layout layout, const struct canvas *card)
{
    return canvas_part(card, (struct rect){0, 1, card->width, layout.picture.y});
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

/* Summaries */

void summary_add(struct summary *summary, const struct metrics *metrics)
{
    for (int metric = 0; metric < METRICS; metric++)
        if (metrics->values[metric] != METRIC_ABSENT)
            spread_add(&summary->spreads[metric], metrics->values[metric]);
}

static bool is_share(enum metric metric)
{
    return metric == METRIC_FLOOR || metric == METRIC_SOLVABLE;
}

/* A small count keeps one decimal. Digits are written as whole numbers, to suit any locale. */
static void append_number(enum metric metric, double value, char text[SUMMARY_TEXT_SIZE])
{
    value *= (is_share(metric) ? 100.0 : 1.0) / metric_table[metric].unit;
    long hundredths = lround(100 * value), tenths = lround(10 * value);
    if (metric_table[metric].unit > 1 && !is_share(metric))
        text_append(text, SUMMARY_TEXT_SIZE, "%ld.%02ld", hundredths / 100, hundredths % 100);
    else if (tenths < 100 && tenths % 10)
        text_append(text, SUMMARY_TEXT_SIZE, "%ld.%ld", tenths / 10, tenths % 10);
    else
        text_append(text, SUMMARY_TEXT_SIZE, "%ld", lround(value));
}

void summary_mean(const struct summary *summary, enum metric metric, char text[SUMMARY_TEXT_SIZE])
{
    const struct spread *spread = &summary->spreads[metric];
    text[0] = '\0';
    if (spread->count)
        append_number(metric, spread_mean(spread), text);
    text_append(text, SUMMARY_TEXT_SIZE, "%s", !spread->count ? "-" : is_share(metric) ? "%" : "");
}

void summary_format(const struct summary *summary, enum metric metric, const struct canvas *canvas,
                    char text[SUMMARY_TEXT_SIZE])
{
    const struct spread *spread = &summary->spreads[metric];
    summary_mean(summary, metric, text);
    if (spread->count < 2 || spread->least == spread->greatest || metric == METRIC_SOLVABLE)
        return;
    text_append(text, SUMMARY_TEXT_SIZE, "%s", canvas->unicode ? "±" : "+-");
    append_number(metric, spread_deviation(spread), text);
}
