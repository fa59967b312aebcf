#include "explorer/panels/cards.h"

#include "base/text.h"
#include "tui/event.h"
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

struct rect cards_area(const struct cards *cards, int index)
{
    struct card_layout layout = cards->layout;
    int row = index / layout.cards.x - cards->top_row;
    if (row < 0 || row >= layout.cards.y)
        return (struct rect){0};
    return (struct rect){index % layout.cards.x * (layout.card.x + 1), row * layout.pitch,
                         layout.card.x, layout.card.y};
}

void cards_place(struct cards *cards, struct card_layout layout)
{
    struct point page = layout.cards;
    int row = cards->chosen / page.x, rows = (cards->count + page.x - 1) / page.x;
    cards->layout = layout;
    cards->top_row = MAX(MIN(CLAMP(cards->top_row, row + 1 - page.y, row), rows - page.y), 0);
}

static bool click(struct cards *cards, struct event event)
{
    for (int i = 0; i < cards->count; i++) {
        struct rect area = cards_area(cards, i);
        int x = event.x - area.x, y = event.y - area.y;
        if (x >= 0 && x < area.width && y >= 0 && y < area.height) {
            cards->chosen = i;
            return true;
        }
    }
    return false;
}

bool cards_handle(struct cards *cards, struct event event)
{
    if (event.kind != EVENT_KEY || !cards->count)
        return event.kind == EVENT_CLICK && click(cards, event);
    struct point page = cards->layout.cards;
    uint32_t key = event.key;
    int last = cards->count - 1, target = cards->chosen, way;
    int rows = page.y * ((key == PRESS_PAGE_DOWN) - (key == PRESS_PAGE_UP)) +
               (key == PRESS_WHEEL_DOWN) - (key == PRESS_WHEEL_UP);
    cards->top_row += rows;
    if (rows)
        target = CLAMP(target + rows * page.x, 0, last);
    else if (key == PRESS_HOME || key == PRESS_END)
        target = key == PRESS_HOME ? 0 : last;
    else if (key_set_has(&(struct key_set){.forward = {KEYS_STEERING}}, key, &way))
        target += (way == EAST) - (way == WEST) + page.x * ((way == SOUTH) - (way == NORTH));
    else
        return false;
    if (target >= 0 && target / page.x <= last / page.x)
        cards->chosen = MIN(target, last);
    return true;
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
