#include "explorer/panels/compare_panel.h"

#include "editor/editor_stages.h"
#include "explorer/panels/sampler.h"
#include "system/clock.h"
#include "tui/steering.h"
#include "tui/theme.h"
#include "views/thumbnail.h"
#include "world/metrics.h"
#include "world/revise.h"

enum {
    CARDS = ALGORITHM_COUNT - 1, /* all but `none` */
    COLUMNS = 3,
    ROWS = CARDS / COLUMNS + 1, /* the place after the last card has the chosen one's figures */
    NARROWEST_CARD = 20,
    LOWEST_CARD = 7,
    TABLE_WIDTH = 21, /* where there is no room for cards */
};

struct card {
    struct world world;
    struct metrics metrics;
    bool impossible; /* its settings do not fit this grid */
};

struct compare {
    struct panel panel;
    struct card cards[CARDS];
    int made, chosen;
    unsigned version;
    struct sampler sampler;
    struct point size; /* of the last canvas */
};

static void release(struct panel *panel)
{
    struct compare *compare = (struct compare *)panel;
    for (int i = 0; i < CARDS; i++) {
        world_free(&compare->cards[i].world);
        compare->cards[i] = (struct card){0};
    }
    sampler_free(&compare->sampler);
    compare->made = 0;
}

static bool begin_card(struct compare *compare, const struct editor *editor)
{
    struct config config = editor_config_with(editor, compare->made);
    struct world world = world_clone(&editor->document.game.world);
    struct error error = {0};
    world_fix_exits(&world, editor->document.layer);
    bool ok = world_revise(&world, &config, &error);
    if (ok)
        sampler_begin(&compare->sampler, world, editor->document.layer);
    else
        world_free(&world);
    config_free(&config);
    return ok;
}

static int64_t tick(struct panel *panel, struct editor *editor, int64_t now, bool *changed)
{
    struct compare *compare = (struct compare *)panel;
    if (compare->version != editor->version) /* by an undo or a reload */
        release(panel);
    compare->version = editor->version;
    if (compare->made == CARDS)
        return APP_IDLE;

    struct card *card = &compare->cards[compare->made];
    *changed = true;
    if (!sampler_is_busy(&compare->sampler) && !begin_card(compare, editor)) {
        card->impossible = true;
        compare->made++;
    } else if (sampler_work(&compare->sampler, clock_ms() + SAMPLER_SLICE_MS, &card->world)) {
        card->metrics = metrics_measure(&card->world.layers[editor->document.layer], METRICS_ALL);
        compare->made++;
    }
    return now;
}

static bool has_cards(struct point size)
{
    return size.x / COLUMNS >= NARROWEST_CARD && size.y / ROWS >= LOWEST_CARD;
}

/* Where a card is, or its row of the table. */
static struct rect card_area(struct point size, int index)
{
    if (!has_cards(size))
        return (struct rect){0, 1 + index, TABLE_WIDTH, 1};
    int width = (size.x + 1) / COLUMNS, height = size.y / ROWS;
    return (struct rect){index % COLUMNS * width, index / COLUMNS * height, width - 1, height};
}

static void click(struct compare *compare, struct event event)
{
    for (int i = 0; i < CARDS; i++) {
        struct rect area = card_area(compare->size, i);
        if (event.x >= area.x && event.x < area.x + area.width && event.y >= area.y &&
            event.y < area.y + area.height)
            compare->chosen = i;
    }
}

static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct compare *compare = (struct compare *)panel;
    uint32_t key = event_key(event);
    enum direction direction;
    if (event.kind == EVENT_CLICK) {
        click(compare, event);
    } else if (key == PRESS_ENTER) {
        if (compare->chosen != settings_last_stage(editor_layer(editor)->settings)->number)
            editor_switch(editor, compare->chosen);
        return REPLY_CLOSE;
    } else if (key == 'c') {
        return REPLY_CLOSE;
    } else if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        compare->chosen = (compare->chosen + (key == PRESS_TAB ? 1 : CARDS - 1)) % CARDS;
    } else if (steering_direction(key, &direction)) {
        int across = (direction == EAST) - (direction == WEST);
        int down = (direction == SOUTH) - (direction == NORTH);
        int target = compare->chosen + across + down * (has_cards(compare->size) ? COLUMNS : 1);
        if (target >= 0 && target < COLUMNS * ROWS)
            compare->chosen = MIN(target, CARDS - 1);
    } else {
        return REPLY_UNUSED;
    }
    return REPLY_STAY;
}

static bool is_measured(const struct compare *compare, int index)
{
    return index < compare->made && !compare->cards[index].impossible;
}

static void brief(const struct compare *compare, int index, enum metric metric,
                  char text[METRIC_TEXT_SIZE])
{
    const struct metrics *metrics = &compare->cards[index].metrics;
    metric_format_brief(
        metric, is_measured(compare, index) ? metrics->values[metric] : METRIC_ABSENT, text);
}

static void draw_map(const struct compare *compare, int index, const struct editor *editor,
                     const struct canvas *canvas)
{
    int y = canvas->height / 2;
    if (is_measured(compare, index) && compare->version == editor->version) {
        thumbnail_draw(&compare->cards[index].world.layers[editor->document.layer], canvas);
    } else if (index < compare->made) {
        canvas_paragraph(canvas, y, THEME_DIM, " its settings do not fit this grid");
    } else if (index == compare->made) {
        canvas_print(canvas, 1, y, THEME_DIM, "digging %d%%", sampler_percent(&compare->sampler));
    }
}

/* As many as fit, the most telling first. */
static void draw_caption(const struct compare *compare, int index, const struct canvas *card)
{
    static const enum metric shown[] = {METRIC_ROUTE,       METRIC_LOOPS,  METRIC_DEAD_ENDS,
                                        METRIC_CHOKEPOINTS, METRIC_DETOUR, METRIC_ISLANDS};
    int x = 1, y = card->height - 1;
    for (int i = 0; i < COUNT_OF(shown); i++) {
        const char *name = metric_table[shown[i]].name;
        char value[METRIC_TEXT_SIZE];
        brief(compare, index, shown[i], value);
        if (x + canvas_text_width(card, name) + 1 + canvas_text_width(card, value) > card->width)
            break;
        x = canvas_text(card, x, y, THEME_DIM, name);
        x = canvas_text(card, x + 1, y, THEME_STRONG, value) + 2;
    }
}

static void draw_card(const struct compare *compare, int index, const struct editor *editor,
                      const struct canvas *canvas)
{
    struct canvas card = canvas_part(canvas, card_area(compare->size, index));
    bool chosen = index == compare->chosen;
    struct style style = chosen ? THEME_CHOSEN : (struct style){THEME_STATUS.ink, THEME_BAR, 0};
    char floor[METRIC_TEXT_SIZE];
    brief(compare, index, METRIC_FLOOR, floor);
    theme_clear_line(&card, 0, style);
    canvas_print(&card, card.width - 7 - canvas_text_width(&card, floor), 0, style, "floor %s",
                 floor);
    canvas_print(&card, 0, 0, style, "%c%s%s ", chosen ? '>' : ' ', algorithm_names[index],
                 index == settings_last_stage(editor_layer(editor)->settings)->number ? " (now)"
                                                                                      : "");

    struct canvas map = canvas_part(&card, (struct rect){0, 1, card.width, card.height - 2});
    draw_map(compare, index, editor, &map);
    draw_caption(compare, index, &card);
}

/* Each of the chosen card's metrics, with a bar that is full for the highest of any card. */
static void draw_figures(const struct compare *compare, const struct canvas *canvas)
{
    enum { BAR_X = 19 };
    int pitch = canvas->height > 2 * METRICS ? 2 : 1;
    canvas_print(canvas, 1, 0, THEME_ACCENT, "%s against the rest",
                 algorithm_names[compare->chosen]);
    for (int metric = 0; metric < METRICS; metric++) {
        int y = pitch * (metric + 1);
        char text[METRIC_TEXT_SIZE];
        brief(compare, compare->chosen, (enum metric)metric, text);
        canvas_text(canvas, 1, y, THEME_DIM, metric_table[metric].name);
        canvas_print(canvas, 12, y, THEME_STRONG, "%6s", text);
        if (!is_measured(compare, compare->chosen) || metric == METRIC_SOLVABLE)
            continue;
        int64_t value = compare->cards[compare->chosen].metrics.values[metric], highest = 1;
        for (int i = 0; i < compare->made; i++)
            highest = MAX(highest, compare->cards[i].metrics.values[metric]);
        int room = MIN(canvas->width - BAR_X, 30);
        for (int x = 0; x < room; x++) {
            bool lit = x * highest < value * room;
            canvas_put(canvas, BAR_X + x, y,
                       lit ? canvas_glyph(canvas, 0x25A0, '=') : canvas_glyph(canvas, 0xB7, '.'),
                       lit ? THEME_ACCENT : THEME_DIM);
        }
    }
}

static void draw_table(const struct compare *compare, const struct editor *editor,
                       const struct canvas *canvas)
{
    canvas_print(canvas, 0, 0, THEME_DIM, "%14s%6s", "floor", "route");
    for (int i = 0; i < CARDS; i++) {
        char floor[METRIC_TEXT_SIZE], route[METRIC_TEXT_SIZE];
        brief(compare, i, METRIC_FLOOR, floor);
        brief(compare, i, METRIC_ROUTE, route);
        bool chosen = i == compare->chosen;
        canvas_print(canvas, 0, card_area(compare->size, i).y, chosen ? THEME_CHOSEN : THEME_TEXT,
                     "%c%-9s%4s%6s", chosen ? '>' : ' ', algorithm_names[i], floor, route);
    }
    struct canvas map =
        canvas_part(canvas, (struct rect){TABLE_WIDTH, 0, canvas->width, canvas->height - 1});
    draw_map(compare, compare->chosen, editor, &map);
    draw_caption(compare, compare->chosen, canvas);
}

static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct compare *compare = (struct compare *)panel;
    compare->size = (struct point){canvas->width, canvas->height};
    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    if (!has_cards(compare->size)) {
        draw_table(compare, editor, canvas);
        return;
    }
    for (int i = 0; i < CARDS; i++)
        draw_card(compare, i, editor, canvas);
    struct canvas figures = canvas_part(canvas, card_area(compare->size, CARDS));
    draw_figures(compare, &figures);
}

struct panel *compare_panel_open(const struct editor *editor)
{
    int current = settings_last_stage(editor_layer(editor)->settings)->number;
    struct compare *compare = alloc_zeroed(1, sizeof *compare);
    compare->panel =
        (struct panel){handle, draw, tick, release, "arrows choose|Enter adopt|Esc close", 0};
    compare->chosen = current < CARDS ? current : 0;
    compare->version = editor->version;
    compare->size = (struct point){80, 21};
    return &compare->panel;
}
