/*
 * The panel that shows the layer in view as each algorithm would make it, with that algorithm's
 * metrics over many seeds, and lets one be adopted.
 */
#include "explorer/panels/openers.h"

#include <stdlib.h>

#include "base/sink.h"
#include "base/text.h"
#include "editor/editor_stages.h"
#include "explorer/panels/cards.h"
#include "explorer/panels/sampler.h"
#include "tui/theme.h"
#include "world/design.h"

enum {
    CARDS = ALGORITHM_COUNT - 1, /* all but `none` */
    SEEDS = 100,
    NARROWEST_CARD = 15,
    LOWEST_CARD = 5,
    NARROWEST_CAPTIONED_CARD = 26,
    TABLE_WIDTH = 21,
    FIGURES_WIDTH = 40,
    FRAME_MS = 200, /* between frames while the means fill in, to spare a slow link */
};

enum { SMALL_PICTURE, LARGE_PICTURE };
enum { SHOWS_CARDS = 1, COULD_SHOW_CARDS = 2 }; /* Otherwise there is a table, beside one map. */

struct compare {
    struct panel panel;
    unsigned version;
    struct sampler maps;  /* the seed in view under each algorithm */
    struct sampler seeds; /* seed 1 under each algorithm, then seed 2, and so on */
    struct summary summaries[CARDS];
    int summed; /* how many of the seeds' samples are in the summaries */

    struct cards cards; /* In the table, they are its rows. */
    bool wants_table;   /* the user has asked for it, though the cards would fit */
    struct canvas pictures[SAMPLE_PICTURES]; /* the places for them on that canvas */
    bool drawn;
};

static void release(struct panel *panel)
{
    struct compare *compare = (struct compare *)panel;
    sampler_free(&compare->maps);
    sampler_free(&compare->seeds);
    for (int i = 0; i < CARDS; i++)
        compare->summaries[i] = (struct summary){0};
    compare->summed = 0;
}

static bool make_map(const void *context, int index, const struct build_context *build,
                     struct world *world)
{
    (void)build;
    const struct editor *editor = context;
    struct config config = editor_config_with(editor, index);
    *world = world_clone(&editor->document.game.world);
    world_hold_exits(world, editor->document.layer);
    bool ok = world_revise(world, &config, &(struct error){0});
    config_free(&config);
    return ok;
}

static bool make_seed(const void *context, int index, const struct build_context *build,
                      struct world *world)
{
    (void)build;
    struct game game = {0};
    struct config config = editor_config_with(context, index % CARDS);
    bool ok = world_make(&game.world, &config, &(struct error){0});
    config_free(&config);
    if (!ok)
        return false;
    config = game_seeded_config(&game, (uint64_t)(index / CARDS) + 1);
    ok = world_make(world, &config, &(struct error){0});
    config_free(&config);
    game_free(&game);
    return ok;
}

/* The pictures come first, and the many seeds after them. */
static int64_t tick(struct panel *panel, struct editor *editor, int64_t now, bool *changed)
{
    struct compare *compare = (struct compare *)panel;
    if (compare->version != editor->version) /* by an undo or a reload */
        release(panel);
    compare->version = editor->version;
    if (!compare->drawn)
        return now + 1;
    const struct canvas *pictures = compare->pictures;
    int layer = editor->document.layer;
    if (!sampler_suits(&compare->maps, SMALL_PICTURE, &pictures[SMALL_PICTURE]) ||
        !sampler_suits(&compare->maps, LARGE_PICTURE, &pictures[LARGE_PICTURE]))
        sampler_start(&compare->maps, (struct sampling){make_map, editor, CARDS, layer,
                                                        .pictures = {pictures[0], pictures[1]}});
    int64_t due = sampler_tick(&compare->maps, now, changed);
    if (due != APP_IDLE)
        return due;

    if (!compare->seeds.count)
        sampler_start(&compare->seeds,
                      (struct sampling){make_seed, editor, SEEDS * CARDS, .layer = layer});
    due = sampler_tick(&compare->seeds, now, changed);
    /* Only whole rounds count, so that all the algorithms are compared on the same seeds. */
    for (; compare->summed < compare->seeds.ready / CARDS * CARDS; compare->summed++) {
        struct metrics metrics = sampler_metrics(&compare->seeds, compare->summed);
        summary_add(&compare->summaries[compare->summed % CARDS], &metrics);
    }
    return due == APP_IDLE ? due : now + FRAME_MS;
}

/* Returns the layout with the largest pictures. Wide cards have a caption below their picture. */
static struct card_layout lay_out(struct point room, const struct grid *grid)
{
    struct card_layout best = {{1, CARDS}, .pitch = 1};
    for (int columns = 1; columns <= CARDS; columns++) {
        int text_rows = 1 + (room.x / columns > NARROWEST_CAPTIONED_CARD);
        struct card_layout layout =
            cards_lay_out(room, grid, columns, (CARDS + columns - 1) / columns, text_rows);
        if (layout.picture.x * layout.picture.y > best.picture.x * best.picture.y)
            best = layout;
    }
    return best;
}

static void write_spread(struct sink *table, enum metric metric, const struct spread *spread)
{
    char least[METRIC_TEXT_SIZE] = "", greatest[METRIC_TEXT_SIZE] = "";
    char mean[METRIC_TEXT_SIZE] = "", deviation[METRIC_TEXT_SIZE] = "";
    double to_floor_units = (double)metric_table[METRIC_FLOOR].unit / metric_table[metric].unit;
    if (spread->count) { /* A share is written with four decimals, whatever the locale. */
        metric_format(METRIC_FLOOR, llround(spread_mean(spread) * to_floor_units), mean);
        metric_format(metric, spread->least, least);
        metric_format(metric, spread->greatest, greatest);
    }
    if (spread->count > 1)
        metric_format(METRIC_FLOOR, llround(spread_deviation(spread) * to_floor_units), deviation);
    sink_format(table, ",%s,%s,%s,%s", mean, deviation, least, greatest);
}

/* The columns are named as those of `hexcave survey --summary` are. */
static enum reply save_table(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    const struct compare *compare = (struct compare *)panel;
    if (!compare->summed) {
        editor_say(editor, TONE_PLAIN, "No seed has been measured yet");
        return REPLY_STAY;
    }
    if (compare->summed < SEEDS * CARDS)
        editor_say(editor, TONE_PLAIN, "The table has the %d seeds that have been measured so far",
                   compare->summed / CARDS);
    struct sink table = {0};
    sink_put(&table, "algorithm,maps");
    for (enum metric metric = 0; metric < METRICS; metric++) {
        const char *name = metric_table[metric].name;
        sink_format(&table, ",%s_mean,%s_sd,%s_min,%s_max", name, name, name, name);
    }
    for (int i = 0; i < CARDS; i++) {
        const struct spread *spreads = compare->summaries[i].spreads;
        sink_format(&table, "\n%s,%d", algorithm_names[i], (int)spreads[METRIC_FLOOR].count);
        for (enum metric metric = 0; metric < METRICS; metric++)
            write_spread(&table, metric, &spreads[metric]);
    }
    sink_put_char(&table, '\n');
    panel->child = save_panel_for_table(editor, sink_take_text(&table));
    return REPLY_STAY;
}

static enum reply toggle_table(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct compare *compare = (struct compare *)panel;
    compare->wants_table = !compare->wants_table;
    return REPLY_STAY;
}

static int current_algorithm(const struct editor *editor)
{
    return settings_last_stage(editor_layer(editor)->settings)->number;
}

static enum reply adopt(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct compare *compare = (struct compare *)panel;
    release(panel); /* The map in view needs the processor now. */
    if (compare->cards.chosen != current_algorithm(editor))
        editor_switch(editor, compare->cards.chosen);
    return REPLY_CLOSE;
}

static const struct panel_key keys[] = {
    {.hint = "arrows choose"},
    {"Space figures", .keys.forward = {' '}, .act = toggle_table, .when = SHOWS_CARDS},
    {"Space maps", .keys.forward = {' '}, .act = toggle_table, .when = COULD_SHOW_CARDS},
    {"Enter adopt", .keys.forward = {PRESS_ENTER}, .act = adopt},
    {"S save table", .keys.forward = {'S'}, .act = save_table},
    {.hint = "Esc close"},
};

static const char help[] = "arrows choose an algorithm; each map is this layer, with this seed|"
                           "Space switch between all the maps and all the figures|"
                           "Enter make this layer with the chosen algorithm|"
                           "S save the figures as a CSV file|"
                           "mean marks a figure over seeds 1 to 100, with its standard deviation|"
                           "bars run from the least value to the greatest, with a dot at the mean";

static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    (void)editor;
    event.y -= panel->situation != SHOWS_CARDS; /* The table has a heading. */
    return cards_handle(&((struct compare *)panel)->cards, event) ? REPLY_STAY : REPLY_UNUSED;
}

/* Draws as many of an algorithm's means as fit on the last line from x, with or without spreads. */
static void draw_caption(const struct compare *compare, int index, const struct canvas *canvas,
                         int x, bool spreads)
{
    for (int i = 0; i < CAPTION_METRICS; i++) {
        char value[SUMMARY_TEXT_SIZE];
        if (spreads)
            summary_format(&compare->summaries[index], caption_metrics[i], canvas, value);
        else
            summary_mean(&compare->summaries[index], caption_metrics[i], value);
        x = theme_figure(canvas, x, canvas->height - 1, metric_table[caption_metrics[i]].name,
                         THEME_STRONG, value);
    }
}

/* Draws the chosen algorithm's name and how many seeds have been measured, and returns the x. */
static int draw_heading(const struct compare *compare, const struct canvas *canvas, int x, int y)
{
    int seeds = compare->summed / CARDS;
    x = canvas_text(canvas, x, y, THEME_ACCENT, algorithm_names[compare->cards.chosen]);
    return canvas_print(canvas, x, y, THEME_TEXT, ", mean of %d seed%s%s", seeds,
                        seeds == 1 ? "" : "s", seeds < SEEDS ? "..." : "");
}

static void draw_card(const struct compare *compare, int index, const struct editor *editor,
                      const struct canvas *canvas)
{
    struct canvas card = canvas_part(canvas, cards_area(&compare->cards, index));
    struct canvas picture = card_picture(compare->cards.layout, &card);
    char title[32] = "";
    text_append(title, sizeof title, "%s%s", algorithm_names[index],
                index == current_algorithm(editor) ? " (now)" : "");
    if (card.height > picture.height + 1)
        draw_caption(compare, index, &card,
                     canvas_text(&card, 1, card.height - 1, THEME_TEXT, "mean "), false);
    card_draw_title(&card, index == compare->cards.chosen, title, "");
    sampler_draw(&compare->maps, index, SMALL_PICTURE, &picture);
}

/* Draws a line from the least value to the greatest, with a mark at the mean. */
static void draw_range(const struct compare *compare, enum metric metric, const struct canvas *line)
{
    const struct spread *spread = &compare->summaries[compare->cards.chosen].spreads[metric];
    int64_t highest = 1; /* All the algorithms share one scale. */
    for (int i = 0; i < CARDS; i++)
        highest = MAX(highest, compare->summaries[i].spreads[metric].greatest);
    double scale = (line->width - 1) / (double)highest;
    int least = (int)lround((double)spread->least * scale),
        greatest = (int)lround((double)spread->greatest * scale);
    canvas_fill(line, canvas_area(line), canvas_glyph(line, u'·', '.'), THEME_DIM);
    if (!spread->count)
        return;
    canvas_fill(line, (struct rect){least, 0, greatest - least + 1, 1},
                canvas_glyph(line, u'━', '='), (struct style){THEME_GOLD, THEME_PAPER, 0});
    canvas_put(line, (int)lround(spread_mean(spread) * scale), 0, canvas_glyph(line, u'●', 'O'),
               THEME_STRONG);
}

static void draw_figures(const struct compare *compare, const struct canvas *canvas)
{
    enum { VALUE_X = 13, RANGE_X = 25 };
    int pitch = canvas->height > 2 * METRICS ? 2 : 1, y = 0;
    draw_heading(compare, canvas, 1, 0);
    for (enum metric metric = 0; metric < METRICS; metric++) {
        if (metric == METRIC_SOLVABLE &&
            compare->summaries[compare->cards.chosen].spreads[metric].least)
            continue; /* It is worth a line only if some seed is not. */
        char text[SUMMARY_TEXT_SIZE];
        summary_format(&compare->summaries[compare->cards.chosen], metric, canvas, text);
        y += pitch;
        struct canvas line = canvas_part(canvas, (struct rect){RANGE_X, y, canvas->width, 1});
        draw_range(compare, metric, &line);
        canvas_text(canvas, 1, y, THEME_DIM, metric_table[metric].name);
        canvas_text(canvas, VALUE_X, y, THEME_STRONG, text);
    }
}

/* Whether the table has room for all of the chosen algorithm's figures. */
static bool is_roomy(const struct canvas *canvas)
{
    return canvas->width >= 2 * FIGURES_WIDTH && canvas->height >= CARDS + 8;
}

static struct canvas beside_table(const struct canvas *canvas)
{
    int left = is_roomy(canvas) ? FIGURES_WIDTH + 1 : TABLE_WIDTH;
    return canvas_part(canvas, (struct rect){left, 0, canvas->width, canvas->height});
}

static struct canvas below_table(const struct canvas *canvas)
{
    return canvas_part(canvas, (struct rect){0, CARDS + 1, FIGURES_WIDTH, canvas->height});
}

/* Whether the figures are too long to go below the table, and so change places with the picture. */
static bool is_low(const struct canvas *canvas)
{
    return is_roomy(canvas) && canvas->height <= CARDS + METRICS;
}

static struct canvas large_picture(const struct canvas *canvas)
{
    if (is_low(canvas))
        return below_table(canvas);
    struct canvas beside = beside_table(canvas);
    return canvas_part(&beside,
                       (struct rect){0, 0, beside.width, beside.height - !is_roomy(canvas)});
}

static void draw_table(const struct compare *compare, const struct canvas *canvas)
{
    static const int widths[] = {4, 6, 7, 11};
    int columns = is_roomy(canvas) ? COUNT_OF(widths) : 2;
    for (int i = 0; i < CARDS; i++) {
        struct style style = i == compare->cards.chosen ? THEME_CHOSEN : THEME_TEXT;
        struct rect area = cards_area(&compare->cards, i);
        int y = area.height ? 1 + area.y : -1;
        int x = canvas_print(canvas, 0, y, style, "%c%-9s", i == compare->cards.chosen ? '>' : ' ',
                             algorithm_names[i]);
        for (int column = 0; column < columns; column++) {
            char mean[SUMMARY_TEXT_SIZE];
            summary_mean(&compare->summaries[i], caption_metrics[column], mean);
            x = canvas_print(canvas, x, y, style, "%*s", widths[column], mean);
        }
    }
    int x = canvas_print(canvas, 0, 0, THEME_DIM, "%-9s", " mean");
    for (int column = 0; column < columns; column++)
        x = canvas_print(canvas, x, 0, THEME_DIM, "%*s", widths[column],
                         metric_table[caption_metrics[column]].name);

    struct canvas beside = beside_table(canvas), picture = large_picture(canvas);
    struct canvas figures = is_low(canvas) ? beside : below_table(canvas);
    sampler_draw(&compare->maps, compare->cards.chosen, LARGE_PICTURE, &picture);
    if (is_roomy(canvas))
        draw_figures(compare, &figures);
    else
        draw_caption(compare, compare->cards.chosen, &beside, 1, true);
}

static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct compare *compare = (struct compare *)panel;
    struct card_layout layout =
        lay_out((struct point){canvas->width, canvas->height - 1}, &editor_layer(editor)->grid);
    struct card_layout table = {{1, MAX(canvas->height - 1, 1)}, {TABLE_WIDTH, 1}, .pitch = 1};
    bool fit = layout.card.x >= NARROWEST_CARD && layout.card.y >= LOWEST_CARD;
    panel->situation = !fit ? 0 : compare->wants_table ? COULD_SHOW_CARDS : SHOWS_CARDS;
    cards_place(&compare->cards, panel->situation == SHOWS_CARDS ? layout : table);
    compare->pictures[SMALL_PICTURE] =
        canvas_part(canvas, (struct rect){0, 1, layout.card.x, layout.picture.y});
    compare->pictures[LARGE_PICTURE] = large_picture(canvas);
    compare->drawn = true;

    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    if (panel->situation != SHOWS_CARDS) {
        draw_table(compare, canvas);
        return;
    }
    for (int i = 0; i < CARDS; i++)
        draw_card(compare, i, editor, canvas);
    draw_caption(compare, compare->cards.chosen, canvas,
                 draw_heading(compare, canvas, 1, canvas->height - 1) + 2, true);
}

void open_compare(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    if (!editor_check_not_frozen(editor, "algorithms to compare"))
        return;
    struct compare *compare = alloc_zeroed(1, sizeof *compare);
    compare->panel =
        (struct panel){handle, draw, tick, release, PANEL_KEYS(keys), .more_keys = help};
    compare->cards.chosen = current_algorithm(editor) < CARDS ? current_algorithm(editor) : 0;
    compare->cards.count = CARDS;
    compare->cards.layout.cards = (struct point){1, 1};
    explorer_open_panel(explorer, &compare->panel);
}
