#include "explorer/panels/compare_panel.h"

#include "editor/editor_stages.h"
#include "explorer/panels/sampler.h"
#include "system/clock.h"
#include "tui/theme.h"
#include "views/raster.h"
#include "views/thumbnail.h"
#include "world/metrics.h"
#include "world/revise.h"

enum {
    CARDS = ALGORITHM_COUNT - 1, /* all but `none` */
    ROWS = 2,
    COLUMNS = (CARDS + ROWS - 1) / ROWS,
    NARROWEST_CARD = 16,
    LOWEST_CARD = 6,
    LOWEST_CAPTIONED_CARD = 12,
    TABLE_WIDTH = 21,
    FIGURES_WIDTH = 32,
};

struct card {
    struct world world;
    struct metrics metrics;
    bool impossible; /* its settings give no map */
};

struct compare {
    struct panel panel;
    struct card cards[CARDS];
    int made, chosen;
    unsigned version;
    struct sampler sampler;
    struct point size; /* of the last canvas */
    bool enlarged;     /* the user has asked for the table, with one large map */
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
    if ((sampler_is_busy(&compare->sampler) || begin_card(compare, editor)) &&
        sampler_work(&compare->sampler, clock_ms() + SAMPLER_SLICE_MS, &card->world))
        card->metrics = metrics_measure(&card->world.layers[editor->document.layer], METRICS_ALL);
    if (!sampler_is_busy(&compare->sampler)) {
        card->impossible = !card->world.layers;
        compare->made++;
    }
    return now;
}

/* The last line is kept for the chosen card's figures. */
static struct point card_size(const struct compare *compare)
{
    return (struct point){(compare->size.x + 1) / COLUMNS, (compare->size.y - 1) / ROWS};
}

/* Whether all the maps are shown. Otherwise there is a table, beside the chosen map. */
static bool has_cards(const struct compare *compare)
{
    struct point size = card_size(compare);
    return !compare->enlarged && size.x >= NARROWEST_CARD && size.y >= LOWEST_CARD;
}

/*
 * Returns where a card is, or its row of the table, which scrolls to keep the chosen one in view.
 */
static struct rect card_area(const struct compare *compare, int index)
{
    int scrolled = MAX(compare->chosen + 2 - compare->size.y, 0);
    if (!has_cards(compare))
        return (struct rect){0, 1 + index - scrolled, TABLE_WIDTH, 1};
    struct point size = card_size(compare);
    return (struct rect){index % COLUMNS * size.x, index / COLUMNS * size.y, size.x - 1, size.y};
}

static void click(struct compare *compare, struct event event)
{
    for (int i = 0; i < CARDS; i++) {
        struct rect area = card_area(compare, i);
        if (event.x >= area.x && event.x < area.x + area.width && event.y >= area.y &&
            event.y < area.y + area.height)
            compare->chosen = i;
    }
}

static enum reply choose(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    struct compare *compare = (struct compare *)panel;
    int across = (way == EAST) - (way == WEST), down = (way == SOUTH) - (way == NORTH);
    int target = compare->chosen + across + down * (has_cards(compare) ? COLUMNS : 1);
    if (target >= 0 && target < COLUMNS * ROWS)
        compare->chosen = MIN(target, CARDS - 1);
    return REPLY_STAY;
}

static enum reply choose_next(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    struct compare *compare = (struct compare *)panel;
    compare->chosen = (compare->chosen + way + CARDS) % CARDS;
    return REPLY_STAY;
}

static enum reply enlarge(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct compare *compare = (struct compare *)panel;
    compare->enlarged = !compare->enlarged;
    return REPLY_STAY;
}

static enum reply adopt(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct compare *compare = (struct compare *)panel;
    if (compare->chosen != settings_last_stage(editor_layer(editor)->settings)->number)
        editor_switch(editor, compare->chosen);
    return REPLY_CLOSE;
}

static const struct panel_key keys[] = {
    {"arrows choose", .keys.forward = {KEYS_STEERING}, .act = choose},
    {NULL, {{PRESS_TAB}, {PRESS_BACK_TAB}}, .act = choose_next},
    {"Space enlarge", .keys.forward = {' '}, .act = enlarge},
    {"Enter adopt", .keys.forward = {PRESS_ENTER}, .act = adopt},
    {"Esc close", .keys.forward = {'c'}, .act = panel_close},
};

static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    (void)editor;
    if (event.kind != EVENT_CLICK)
        return REPLY_UNUSED;
    click((struct compare *)panel, event);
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

/*
 * Shrinking a map even a little merges passages with the walls between them. So one that nearly
 * fits at four tiles to a cell is drawn at that scale, and loses its edges instead.
 */
static void draw_picture(const struct layer *layer, const struct canvas *canvas)
{
    int width = (layer->grid.width + 1) / 2, height = (layer->grid.height + 1) / 2;
    bool too_large = width > canvas->width || height > canvas->height;
    bool nearly_fits = 4 * width <= 5 * canvas->width && 4 * height <= 5 * canvas->height;
    if (!raster_is_fine(canvas) || !too_large || !nearly_fits) {
        thumbnail_draw(layer, canvas);
        return;
    }
    struct canvas whole = canvas_make(width, height, canvas->unicode, canvas->colours);
    thumbnail_fill(layer, &whole);
    int left = (width - canvas->width) / 2, top = (height - canvas->height) / 2;
    struct canvas from =
        canvas_part(&whole, (struct rect){MAX(left, 0), MAX(top, 0), width, height});
    struct canvas to =
        canvas_part(canvas, (struct rect){MAX(-left, 0), MAX(-top, 0), width, height});
    canvas_copy(&to, &from);

    /* The exit is often near an edge that was cut off, so it is moved in. */
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (canvas_at(&whole, x, y)->style.flags & STYLE_STANDOUT)
                *canvas_at(canvas, CLAMP(x - left, 0, canvas->width - 1),
                           CLAMP(y - top, 0, canvas->height - 1)) = *canvas_at(&whole, x, y);
    canvas_free(&whole);
}

static void draw_map(const struct compare *compare, int index, const struct editor *editor,
                     const struct canvas *canvas)
{
    int y = canvas->height / 2;
    if (is_measured(compare, index) && compare->version == editor->version) {
        draw_picture(&compare->cards[index].world.layers[editor->document.layer], canvas);
    } else if (index < compare->made) {
        canvas_paragraph(canvas, y, THEME_DIM, "its settings give no map here");
    } else if (index == compare->made) {
        canvas_print(canvas, 1, y, THEME_DIM, "digging %d%%", sampler_percent(&compare->sampler));
    }
}

/* Draws as many metrics as fit on the last line from column x, the most telling first. */
static void draw_caption(const struct compare *compare, int index, const struct canvas *card, int x)
{
    static const enum metric shown[] = {METRIC_FLOOR,     METRIC_ROUTE,       METRIC_LOOPS,
                                        METRIC_DEAD_ENDS, METRIC_CHOKEPOINTS, METRIC_DETOUR,
                                        METRIC_ISLANDS};
    int y = card->height - 1;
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
    struct canvas card = canvas_part(canvas, card_area(compare, index));
    bool chosen = index == compare->chosen;
    struct style style = chosen ? THEME_CHOSEN : (struct style){THEME_STATUS.ink, THEME_BAR, 0};
    bool captioned = card.height >= LOWEST_CAPTIONED_CARD;
    bool current = index == settings_last_stage(editor_layer(editor)->settings)->number;
    theme_clear_line(&card, 0, style);
    int x = canvas_print(&card, 0, 0, style, "%c%s%s", chosen ? '>' : ' ', algorithm_names[index],
                         current ? " (now)" : "");
    char route[METRIC_TEXT_SIZE];
    brief(compare, index, METRIC_ROUTE, route);
    int route_x = card.width - canvas_text_width(&card, "route ") - canvas_text_width(&card, route);
    if (!captioned && route_x > x)
        canvas_print(&card, route_x, 0, style, "route %s", route);

    struct canvas map =
        canvas_part(&card, (struct rect){0, 1, card.width, card.height - 1 - captioned});
    draw_map(compare, index, editor, &map);
    if (captioned)
        draw_caption(compare, index, &card, 1);
}

/* Draws each of the chosen card's metrics, with a bar that is full for the highest of any card. */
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
    for (int i = 0; i < CARDS; i++) {
        char floor[METRIC_TEXT_SIZE], route[METRIC_TEXT_SIZE];
        brief(compare, i, METRIC_FLOOR, floor);
        brief(compare, i, METRIC_ROUTE, route);
        bool chosen = i == compare->chosen;
        canvas_print(canvas, 0, card_area(compare, i).y, chosen ? THEME_CHOSEN : THEME_TEXT,
                     "%c%-9s%4s%6s", chosen ? '>' : ' ', algorithm_names[i], floor, route);
    }
    canvas_print(canvas, 0, 0, THEME_DIM, "%14s%6s", "floor", "route");

    bool roomy = canvas->width >= 2 * FIGURES_WIDTH && canvas->height > 2 * CARDS;
    int left = roomy ? FIGURES_WIDTH + 1 : TABLE_WIDTH;
    struct canvas beside =
        canvas_part(canvas, (struct rect){left, 0, canvas->width, canvas->height});
    struct canvas map =
        canvas_part(&beside, (struct rect){0, 0, beside.width, beside.height - !roomy});
    struct canvas figures =
        canvas_part(canvas, (struct rect){0, CARDS + 1, FIGURES_WIDTH, canvas->height});
    draw_map(compare, compare->chosen, editor, &map);
    if (roomy)
        draw_figures(compare, &figures);
    else
        draw_caption(compare, compare->chosen, &beside, 1);
}

static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct compare *compare = (struct compare *)panel;
    compare->size = (struct point){canvas->width, canvas->height};
    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    if (!has_cards(compare)) {
        draw_table(compare, editor, canvas);
        return;
    }
    for (int i = 0; i < CARDS; i++)
        draw_card(compare, i, editor, canvas);
    int x =
        canvas_text(canvas, 0, canvas->height - 1, THEME_ACCENT, algorithm_names[compare->chosen]);
    draw_caption(compare, compare->chosen, canvas, x + 2);
}

struct panel *compare_panel_open(const struct editor *editor)
{
    int current = settings_last_stage(editor_layer(editor)->settings)->number;
    struct compare *compare = alloc_zeroed(1, sizeof *compare);
    compare->panel = (struct panel){handle, draw, tick, release, PANEL_KEYS(keys)};
    compare->chosen = current < CARDS ? current : 0;
    compare->version = editor->version;
    compare->size = (struct point){80, 21};
    return &compare->panel;
}
