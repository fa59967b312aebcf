/* Small maps side by side, each under a title, and the figures that sum up many such maps. */
#include "explorer/panels/samples.h"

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

/* A card that is scrolled out of view is nowhere. */
static struct rect cards_area(const struct cards *cards, int index)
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

bool cards_handle(struct cards *cards, struct event event)
{
    for (int i = 0; event.kind == EVENT_CLICK && i < cards->count; i++) {
        if (rect_has(cards_area(cards, i), event.x, event.y)) {
            cards->chosen = i;
            return true;
        }
    }
    if (event.kind != EVENT_KEY || !cards->count)
        return false;
    struct point page = cards->layout.cards;
    uint32_t key = event.key;
    int last = cards->count - 1, target = cards->chosen;
    enum direction way;
    int rows = page.y * ((key == PRESS_PAGE_DOWN) - (key == PRESS_PAGE_UP)) +
               (key == PRESS_WHEEL_DOWN) - (key == PRESS_WHEEL_UP);
    cards->top_row += rows;
    if (rows)
        target = CLAMP(target + rows * page.x, 0, last);
    else if (key == PRESS_HOME || key == PRESS_END)
        target = key == PRESS_HOME ? 0 : last;
    else if (steering_direction(key, &way))
        target += (way == EAST) - (way == WEST) + page.x * ((way == SOUTH) - (way == NORTH));
    else
        return false;
    if (target >= 0 && target / page.x <= last / page.x)
        cards->chosen = MIN(target, last);
    return true;
}

struct canvas cards_draw(const struct cards *cards, int index, const char *title, const char *note,
                         const struct sampler *sampler, const struct canvas *canvas)
{
    struct canvas card = canvas_part(canvas, cards_area(cards, index));
    struct canvas line = canvas_rows(&card, 0, 1),
                  picture = canvas_rows(&card, 1, cards->layout.picture.y);
    struct style style = {THEME_STATUS.ink, THEME_BAR, 0};
    canvas_print(&line, 0, 0, style, "%-*s", line.width, index == cards->chosen ? ">" : "");
    int end = theme_cut_text(&line, 1, 0, style, title);
    int x = line.width - canvas_text_width(&line, note);
    canvas_text(&line, x, 0, (struct style){THEME_GOLD, THEME_BAR, 0}, x > end ? note : "");
    if (index == cards->chosen)
        theme_mark(&line);
    sampler_draw(sampler, index, 0, &picture);
    return card;
}

/* Summaries */

void summary_add(struct summary *summary, struct metrics metrics)
{
    for (int metric = 0; metric < METRICS; metric++)
        if (metrics.values[metric] != METRIC_ABSENT)
            spread_add(&summary->spreads[metric], metrics.values[metric]);
}

static bool is_share(enum metric metric)
{
    return metric == METRIC_FLOOR || metric == METRIC_SOLVABLE;
}

/* A small count keeps one decimal. Digits are written as whole numbers, to suit any locale. */
static struct phrase spell_number(enum metric metric, double value)
{
    value *= (is_share(metric) ? 100.0 : 1.0) / metric_table[metric].unit;
    long hundredths = lround(100 * value), tenths = lround(10 * value);
    if (metric_table[metric].unit > 1 && !is_share(metric))
        return phrase_of("%ld.%02ld", hundredths / 100, hundredths % 100);
    return tenths < 100 && tenths % 10 ? phrase_of("%ld.%ld", tenths / 10, tenths % 10)
                                       : phrase_of("%ld", lround(value));
}

struct phrase summary_format(const struct summary *summary, enum metric metric,
                             const struct canvas *canvas)
{
    const struct spread *spread = &summary->spreads[metric];
    if (!spread->count)
        return phrase_of("-");
    struct phrase text = spell_number(metric, spread_mean(spread));
    phrase_add(&text, "%s", is_share(metric) ? "%" : "");
    if (canvas && spread->least != spread->greatest && metric != METRIC_SOLVABLE)
        phrase_add(&text, "%s%s", canvas->unicode ? "±" : "+-",
                   spell_number(metric, spread_deviation(spread)).text);
    return text;
}

void summary_draw(const struct summary *summary, bool spreads, const struct canvas *canvas, int x)
{
    for (int i = 0; i < CAPTION_METRICS; i++)
        x = theme_figure(canvas, x, canvas->height - 1, metric_table[caption_metrics[i]].name,
                         THEME_STRONG,
                         summary_format(summary, caption_metrics[i], spreads ? canvas : NULL).text);
}
