/*
 * The panel that shows the layer in view as each algorithm would make it, with that algorithm's
 * metrics over many seeds, and lets one be adopted.
 */
#include "explorer/panels/samples.h"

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

/* The panel's situation. A table lies beside one map. */
enum { SHOWS_CARDS = 1, WANTS_TABLE = 2, NEEDS_TABLE = 4 };

struct compare {
    struct panel panel;
    struct sampler maps;  /* the seed in view under each algorithm */
    struct sampler seeds; /* seed 1 under each algorithm, then seed 2, and so on */
    struct summary summaries[CARDS];
    int measured;       /* how many of the seeds are in the summaries */
    struct cards cards; /* In the table, they are its rows. */
    bool wants_table;   /* the user has asked for it, though the cards would fit */
};

static bool make_map(void *panel, int index, struct world *world)
{
    const struct editor *editor = ((struct panel *)panel)->editor;
    SCOPED(config_free) struct config config = editor_config_with(editor, index);
    *world = world_clone(&editor->document.game.world);
    world_hold_exits(world, editor->document.layer);
    return world_revise(world, &config, &(struct error){0});
}

static bool make_seed(void *panel, int index, struct world *world)
{
    const struct editor *editor = ((struct panel *)panel)->editor;
    SCOPED(game_free) struct game game = {0};
    SCOPED(config_free) struct config config = editor_config_with(editor, index % CARDS);
    if (!world_make(&game.world, &config, &(struct error){0}))
        return false;
    SCOPED(config_free)
    struct config seeded = game_seeded_config(&game, (uint64_t)index / CARDS + 1);
    return world_make(world, &seeded, &(struct error){0});
}

static void release(void *panel)
{
    struct compare *self = panel;
    sampler_stop(&self->maps);
    sampler_stop(&self->seeds);
    for (int i = 0; i < CARDS; i++)
        self->summaries[i] = (struct summary){0};
    self->measured = 0;
}

/* The pictures come first. Only whole rounds of seeds count, so that all have the same ones. */
static int64_t tick(void *panel, int64_t now, bool *changed)
{
    struct compare *self = panel;
    if (self->seeds.count && sampler_is_stale(&self->seeds, panel)) /* by an undo or a reload */
        release(self);
    if (sampler_is_stale(&self->maps, panel))
        sampler_start(&self->maps, panel, CARDS, make_map);
    int64_t due = sampler_tick(&self->maps, now, changed);
    if (due != APP_IDLE)
        return due;

    if (!self->seeds.count)
        sampler_start(&self->seeds, panel, SEEDS * CARDS, make_seed);
    due = sampler_tick(&self->seeds, now, changed);
    for (; self->measured < self->seeds.ready / CARDS; self->measured++)
        for (int i = 0; i < CARDS; i++)
            summary_add(&self->summaries[i],
                        sampler_metrics(&self->seeds, self->measured * CARDS + i));
    return due == APP_IDLE ? due : now + FRAME_MS;
}

/* Keys */

static void write_spread(struct sink *table, enum metric metric, const struct spread *spread)
{
    /* The mean and the deviation are spelt as a share is: with four decimals, in any locale. */
    double scale = (double)metric_table[METRIC_FLOOR].unit / metric_table[metric].unit;
    int64_t deviation =
        spread->count > 1 ? llround(spread_deviation(spread) * scale) : METRIC_ABSENT;
    if (!spread->count)
        sink_put(table, ",,,,");
    else
        sink_format(table, ",%s,%s,%s,%s",
                    metric_format(METRIC_FLOOR, llround(spread_mean(spread) * scale)).text,
                    metric_format(METRIC_FLOOR, deviation).text,
                    metric_format(metric, spread->least).text,
                    metric_format(metric, spread->greatest).text);
}

/* The columns are named as those of `hexcave survey --summary` are. */
static void save_table(void *panel)
{
    const struct compare *self = panel;
    if (!self->measured) {
        editor_say(self->panel.editor, TONE_PLAIN, "No seed has been measured yet");
        return;
    }
    if (self->measured < SEEDS)
        editor_say(self->panel.editor, TONE_PLAIN,
                   "The table has the %d seeds that have been measured so far", self->measured);
    struct sink table = {0};
    sink_put(&table, "algorithm,maps");
    for (enum metric metric = 0; metric < METRICS; metric++) {
        const char *name = metric_table[metric].name;
        sink_format(&table, ",%s_mean,%s_sd,%s_min,%s_max", name, name, name, name);
    }
    for (int i = 0; i < CARDS; i++) {
        const struct spread *spreads = self->summaries[i].spreads;
        sink_format(&table, "\n%s,%d", algorithm_names[i], (int)spreads[METRIC_FLOOR].count);
        for (enum metric metric = 0; metric < METRICS; metric++)
            write_spread(&table, metric, &spreads[metric]);
    }
    sink_put_char(&table, '\n');
    open_table_export(self->panel.explorer, sink_take_text(&table));
}

static void toggle_table(void *panel)
{
    struct compare *self = panel;
    self->wants_table = !self->wants_table;
}

static int current_algorithm(const struct compare *self)
{
    return settings_last_stage(editor_layer(self->panel.editor)->settings)->number;
}

static void adopt(void *panel)
{
    struct compare *self = panel;
    release(self); /* The map in view needs the processor now. */
    if (self->cards.chosen != current_algorithm(self))
        editor_switch(self->panel.editor, self->cards.chosen);
    panel_close(self);
}

static bool handle(void *panel, struct event event)
{
    struct compare *self = panel;
    event.y -= self->panel.situation != SHOWS_CARDS; /* The table has a heading. */
    return cards_handle(&self->cards, event);
}

/* Drawing */

/* Draws the chosen algorithm's name and how many seeds have been measured, and returns the x. */
static int draw_heading(const struct compare *self, const struct canvas *canvas, int y)
{
    int seeds = self->measured;
    int x = canvas_text(canvas, 1, y, THEME_ACCENT, algorithm_names[self->cards.chosen]);
    return canvas_print(canvas, x, y, THEME_TEXT, ", mean of %d seed%s%s", seeds,
                        text_plural(seeds), seeds < SEEDS ? "..." : "");
}

static void draw_cards(const struct compare *self, const struct canvas *canvas)
{
    for (int i = 0; i < CARDS; i++) {
        SCOPED_MEMORY char *title =
            alloc_format("%s%s", algorithm_names[i], i == current_algorithm(self) ? " (now)" : "");
        struct canvas card = cards_draw(&self->cards, i, title, "", &self->maps, canvas);
        if (card.height > self->cards.layout.picture.y + 1)
            summary_draw(&self->summaries[i], false, &card,
                         canvas_text(&card, 1, card.height - 1, THEME_TEXT, "mean "));
    }
    summary_draw(&self->summaries[self->cards.chosen], true, canvas,
                 draw_heading(self, canvas, canvas->height - 1) + 2);
}

/* Draws a line from the least value to the greatest, with a mark at the mean. */
static void draw_range(const struct compare *self, enum metric metric, const struct canvas *line)
{
    const struct spread *spread = &self->summaries[self->cards.chosen].spreads[metric];
    int64_t highest = 1; /* All the algorithms share one scale. */
    for (int i = 0; i < CARDS; i++)
        highest = MAX(highest, self->summaries[i].spreads[metric].greatest);
    double scale = (line->width - 1) / (double)highest;
    int least = (int)lround((double)spread->least * scale);
    int greatest = (int)lround((double)spread->greatest * scale);
    canvas_fill(line, canvas_area(line), canvas_glyph(line, u'·', '.'), THEME_DIM);
    if (!spread->count)
        return;
    canvas_fill(line, (struct rect){least, 0, greatest - least + 1, 1},
                canvas_glyph(line, u'━', '='), (struct style){THEME_GOLD, THEME_PAPER, 0});
    canvas_put(line, (int)lround(spread_mean(spread) * scale), 0, canvas_glyph(line, u'●', 'O'),
               THEME_STRONG);
}

static void draw_figures(const struct compare *self, const struct canvas *canvas)
{
    enum { VALUE_X = 13, RANGE_X = 25 };
    const struct summary *summary = &self->summaries[self->cards.chosen];
    int pitch = canvas->height > 2 * METRICS ? 2 : 1, y = 0;
    draw_heading(self, canvas, 0);
    for (enum metric metric = 0; metric < METRICS; metric++) {
        if (metric == METRIC_SOLVABLE && summary->spreads[metric].least)
            continue; /* It is worth a line only if some seed is not. */
        y += pitch;
        struct canvas line = canvas_part(canvas, (struct rect){RANGE_X, y, canvas->width, 1});
        draw_range(self, metric, &line);
        canvas_text(canvas, 1, y, THEME_DIM, metric_table[metric].name);
        canvas_text(canvas, VALUE_X, y, THEME_STRONG, summary_format(summary, metric, canvas).text);
    }
}

static void draw_table(const struct compare *self, int columns, const struct canvas *canvas)
{
    static const int widths[] = {4, 6, 7, 11};
    for (int i = self->cards.top_row; i < CARDS; i++) {
        bool chosen = i == self->cards.chosen;
        struct style style = chosen ? THEME_CHOSEN : THEME_TEXT;
        int y = 1 + i - self->cards.top_row;
        int x = canvas_print(canvas, 0, y, style, "%c%-9s", chosen ? '>' : ' ', algorithm_names[i]);
        for (int column = 0; column < columns; column++)
            x = canvas_print(
                canvas, x, y, style, "%*s", widths[column],
                summary_format(&self->summaries[i], caption_metrics[column], NULL).text);
    }
    int x = canvas_print(canvas, 0, 0, THEME_DIM, "%-9s", " mean");
    for (int column = 0; column < columns; column++)
        x = canvas_print(canvas, x, 0, THEME_DIM, "%*s", widths[column],
                         metric_table[caption_metrics[column]].name);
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

/*
 * In a roomy window, the table has all of the chosen algorithm's figures below it and its map
 * beside it. Those change places if the window is low. Otherwise the map has only a caption.
 */
static void draw(void *panel, const struct canvas *canvas)
{
    struct compare *self = panel;
    struct card_layout layout = lay_out((struct point){canvas->width, canvas->height - 1},
                                        &editor_layer(self->panel.editor)->grid);
    struct card_layout table = {{1, MAX(canvas->height - 1, 1)}, {TABLE_WIDTH, 1}, .pitch = 1};
    bool fit = layout.card.x >= NARROWEST_CARD && layout.card.y >= LOWEST_CARD;
    self->panel.situation = !fit ? NEEDS_TABLE : self->wants_table ? WANTS_TABLE : SHOWS_CARDS;
    cards_place(&self->cards, self->panel.situation == SHOWS_CARDS ? layout : table);

    bool roomy = canvas->width >= 2 * FIGURES_WIDTH && canvas->height >= CARDS + 8;
    bool low = roomy && canvas->height <= CARDS + METRICS;
    struct canvas beside =
        canvas_columns(canvas, roomy ? FIGURES_WIDTH + 1 : TABLE_WIDTH, canvas->width);
    struct canvas below =
        canvas_part(canvas, (struct rect){0, CARDS + 1, FIGURES_WIDTH, canvas->height});
    struct canvas picture = low ? below : canvas_rows(&beside, 0, beside.height - !roomy);
    sampler_place(&self->maps, LARGE_PICTURE, picture);
    sampler_place(&self->maps, SMALL_PICTURE,
                  canvas_part(canvas, (struct rect){0, 1, layout.card.x, layout.picture.y}));

    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    if (self->panel.situation == SHOWS_CARDS) {
        draw_cards(self, canvas);
        return;
    }
    draw_table(self, roomy ? 4 : 2, canvas);
    sampler_draw(&self->maps, self->cards.chosen, LARGE_PICTURE, &picture);
    if (roomy)
        draw_figures(self, low ? &beside : &below);
    else
        summary_draw(&self->summaries[self->cards.chosen], true, &beside, 1);
}

static const struct panel_key keys[] = {
    {.hint = "arrows choose"},
    {"Space figures", .keys.forward = {' '}, .act = toggle_table, .when = SHOWS_CARDS},
    {"Space maps", .keys.forward = {' '}, .act = toggle_table, .when = WANTS_TABLE},
    {"Enter adopt", .keys.forward = {PRESS_ENTER}, .act = adopt},
    {"S save table|Esc close", .keys.forward = {'S'}, .act = save_table},
};

static const char help[] = "arrows choose an algorithm; each map is this layer, with this seed|"
                           "Space switch between all the maps and all the figures|"
                           "Enter make this layer with the chosen algorithm|"
                           "S save the figures as a CSV file|"
                           "mean marks a figure over seeds 1 to 100, with its standard deviation|"
                           "bars run from the least value to the greatest, with a dot at the mean";

static const struct panel_type type = {sizeof(struct compare), PANEL_KEYS(keys), help,
                                       .handle = handle,       .tick = tick,     .draw = draw,
                                       .release = release};

void open_compare(struct explorer *explorer)
{
    if (!editor_check_not_frozen(&explorer->editor, "algorithms to compare"))
        return;
    struct compare *self = panel_open(explorer, &type);
    self->cards =
        (struct cards){{.cards = {1, 1}}, CARDS, .chosen = current_algorithm(self) % CARDS};
}
