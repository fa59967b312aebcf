/* The expressive range of the settings in view: a heat map of many seeds, by two metrics. */
#include "explorer/panels/openers.h"

#include <stdlib.h>

#include "base/text.h"
#include "editor/editor_stages.h"
#include "explorer/panels/cards.h"
#include "explorer/panels/heatmap.h"
#include "explorer/panels/sampler.h"
#include "tui/theme.h"

enum {
    SEEDS = 5000,
    FRAME_MS = 120,      /* between frames while it fills, to spare a slow link */
    NARROWEST_SIDE = 24, /* for the chosen map, beside the plot */
    NO_SAMPLE = -1,
};

/* Sample 0 is the map in view, which the plot marks. Any other sample's index is its seed. */
struct seed_plot {
    struct panel panel;
    unsigned version;
    LIST_OF(struct metrics) samples;
    struct sampler sampler;
    int64_t samples_due;    /* when to take in more of them */
    struct summary summary; /* of the seeds */

    enum metric x, y;
    struct heatmap heatmap;
    struct metrics cursor; /* values, not a cell, so that it stays put as the axes grow */
    int turn;              /* which of the cell's maps is chosen */
    struct point size;     /* of the last canvas */

    struct sampler previewer;
    int previewed;
    struct canvas picture; /* the place for the preview on the last canvas */
};

static void release(struct panel *panel)
{
    struct seed_plot *plot = (struct seed_plot *)panel;
    free(plot->samples.items);
    free(plot->heatmap.counts);
    sampler_free(&plot->sampler);
    sampler_free(&plot->previewer);
}

static int side_width(struct point size)
{
    return size.x >= 3 * NARROWEST_SIDE && size.y >= 14 ? size.x * 7 / 20 : 0;
}

/* Call this when the samples, the axes or the size have changed. */
static void replot(struct seed_plot *plot)
{
    struct point size = {plot->size.x - side_width(plot->size), plot->size.y};
    free(plot->heatmap.counts);
    plot->heatmap = heatmap_make(plot->samples.items, plot->samples.count, plot->x, plot->y, size);
}

static int nearest_bin(const struct axis *axis, const struct metrics *cursor)
{
    return (int)CLAMP((cursor->values[axis->metric] - axis->first) / axis->step, 0, axis->bins - 1);
}

static struct point cursor_cell(const struct seed_plot *plot)
{
    return (struct point){nearest_bin(&plot->heatmap.x, &plot->cursor),
                          nearest_bin(&plot->heatmap.y, &plot->cursor)};
}

static int count_in(const struct seed_plot *plot, struct point cell)
{
    return plot->heatmap.counts[cell.y * plot->heatmap.x.bins + cell.x];
}

static int chosen_sample(const struct seed_plot *plot)
{
    struct point cursor = cursor_cell(plot);
    int turn = plot->turn % MAX(count_in(plot, cursor), 1);
    for (size_t i = 0; i < plot->samples.count; i++) {
        struct point cell = heatmap_cell(&plot->heatmap, &plot->samples.items[i]);
        if (cell.x == cursor.x && cell.y == cursor.y && turn-- == 0)
            return (int)i;
    }
    return NO_SAMPLE;
}

/* A run of samples, for a sampler. */
struct seeds {
    const struct editor *editor;
    int first;
};

static bool make_seed(const void *context, int index, const struct build_context *build,
                      struct world *world)
{
    (void)build;
    const struct seeds *seeds = context;
    const struct game *game = &seeds->editor->document.game;
    if (seeds->first + index == 0) {
        *world = world_clone(&game->world);
        return true;
    }
    struct config config = game_seeded_config(game, (uint64_t)seeds->first + (uint64_t)index);
    bool ok = world_make(world, &config, &(struct error){0});
    config_free(&config);
    return ok;
}

static int64_t tick_preview(struct seed_plot *plot, const struct editor *editor, int64_t now,
                            bool *changed)
{
    int chosen = plot->picture.width ? chosen_sample(plot) : NO_SAMPLE;
    if (chosen == NO_SAMPLE)
        sampler_free(&plot->previewer);
    else if (chosen != plot->previewed || !sampler_suits(&plot->previewer, 0, &plot->picture))
        sampler_start(&plot->previewer,
                      (struct sampling){make_seed, &(struct seeds){editor, chosen}, 1,
                                        editor->document.layer, .pictures = {plot->picture}});
    plot->previewed = chosen;
    return sampler_tick(&plot->previewer, now, changed);
}

static void start_over(struct seed_plot *plot, const struct editor *editor)
{
    plot->version = editor->version;
    plot->previewed = NO_SAMPLE;
    plot->samples.count = 0;
    plot->summary = (struct summary){0};
    sampler_start(&plot->sampler, (struct sampling){make_seed, &(struct seeds){editor, 0},
                                                    1 + SEEDS, .layer = editor->document.layer});
}

static int64_t tick(struct panel *panel, struct editor *editor, int64_t now, bool *changed)
{
    struct seed_plot *plot = (struct seed_plot *)panel;
    if (plot->version != editor->version) /* by an undo or a reload */
        start_over(plot, editor);
    if (now >= plot->samples_due) {
        sampler_tick(&plot->sampler, now, changed);
        plot->samples_due = now + (plot->sampler.ready ? FRAME_MS : FRAME_MS / 4);
    }
    while (plot->samples.count < (size_t)plot->sampler.ready) {
        struct metrics metrics = sampler_metrics(&plot->sampler, (int)plot->samples.count);
        if (plot->samples.count)
            summary_add(&plot->summary, &metrics);
        else
            plot->cursor = metrics;
        LIST_ADD(plot->samples, metrics);
    }
    replot(plot);
    int64_t due = tick_preview(plot, editor, now, changed);
    return plot->samples.count > SEEDS ? due : MIN(due, plot->samples_due);
}

static void put_cursor(struct seed_plot *plot, struct point cell)
{
    const struct axis *x = &plot->heatmap.x, *y = &plot->heatmap.y;
    plot->cursor.values[x->metric] =
        x->first + CLAMP(cell.x, 0, x->bins - 1) * x->step + x->step / 2;
    plot->cursor.values[y->metric] =
        y->first + CLAMP(cell.y, 0, y->bins - 1) * y->step + y->step / 2;
    plot->turn = 0;
}

/* Gives an axis another metric, and keeps the cursor on the chosen map. */
static enum reply change_axis(struct seed_plot *plot, enum metric *metric, int way)
{
    int chosen = chosen_sample(plot);
    do
        *metric = (enum metric)(((int)*metric + way + METRICS) % METRICS);
    while (plot->x == plot->y);
    if (plot->samples.count)
        plot->cursor = plot->samples.items[MAX(chosen, 0)];
    plot->turn = 0;
    replot(plot);
    return REPLY_STAY;
}

static enum reply change_x(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    struct seed_plot *plot = (struct seed_plot *)panel;
    return change_axis(plot, &plot->x, way);
}

static enum reply change_y(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    struct seed_plot *plot = (struct seed_plot *)panel;
    return change_axis(plot, &plot->y, way);
}

static enum reply open_chosen(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct seed_plot *plot = (struct seed_plot *)panel;
    int chosen = chosen_sample(plot), layer = editor->document.layer;
    if (chosen == NO_SAMPLE) {
        editor_say(editor, TONE_BAD, "No map has fallen in this cell");
        return REPLY_STAY;
    }
    if (chosen > 0 && editor_reseed(editor, (uint64_t)chosen))
        editor_look(editor, layer);
    return REPLY_CLOSE;
}

static enum reply choose_next(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct seed_plot *plot = (struct seed_plot *)panel;
    plot->turn = (plot->turn + 1) % MAX(count_in(plot, cursor_cell(plot)), 1);
    return REPLY_STAY;
}

static enum reply move_cursor(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    struct seed_plot *plot = (struct seed_plot *)panel;
    put_cursor(plot, heatmap_step(cursor_cell(plot), (enum direction)way));
    return REPLY_STAY;
}

static enum reply go_to_end(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    struct seed_plot *plot = (struct seed_plot *)panel;
    int cells = plot->heatmap.x.bins * plot->heatmap.y.bins;
    for (int i = way > 0 ? 0 : cells - 1; i >= 0 && i < cells; i += way) {
        struct point cell = {i / plot->heatmap.y.bins, i % plot->heatmap.y.bins};
        if (count_in(plot, cell))
            put_cursor(plot, cell);
    }
    return REPLY_STAY;
}

static const struct panel_key keys[] = {
    {.hint = "arrows move"},
    {"Enter open", .keys.forward = {PRESS_ENTER}, .act = open_chosen},
    {"x y axes", {{'x'}, {'X'}}, .act = change_x},
    {NULL, {{'y'}, {'Y'}}, .act = change_y},
    {NULL, {{PRESS_END}, {PRESS_HOME}}, .act = go_to_end},
    {"Space next in cell", .keys.forward = {' '}, .act = choose_next},
    {NULL, .keys.forward = {KEYS_STEERING}, .act = move_cursor}, /* after y, which also steers */
    {.hint = "Esc close"},
};

static const char help[] = "arrows choose a cell; the brighter it is, the more seeds fall in it|"
                           "Space see the next map in that cell|"
                           "Enter open that map|"
                           "x y plot another metric across, or up; X and Y go back|"
                           "@ marks the map that you were looking at";

static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    (void)editor;
    if (event.kind != EVENT_CLICK)
        return REPLY_UNUSED;
    struct seed_plot *plot = (struct seed_plot *)panel;
    struct point cell = heatmap_locate(&plot->heatmap, (struct point){event.x, event.y});
    if (cell.x >= 0)
        put_cursor(plot, cell);
    return REPLY_STAY;
}

/* Draws a metric's mean and standard deviation over all the seeds so far. */
static void draw_mean(const struct seed_plot *plot, enum metric metric, const struct canvas *canvas,
                      int y)
{
    char text[SUMMARY_TEXT_SIZE];
    summary_format(&plot->summary, metric, canvas, text);
    int x = canvas_print(canvas, 0, y, THEME_DIM, "mean %s ", metric_table[metric].name);
    canvas_text(canvas, x, y, THEME_STRONG, text);
}

static void draw_side(struct seed_plot *plot, const struct grid *grid, const struct canvas *canvas)
{
    struct point cursor = cursor_cell(plot);
    int chosen = chosen_sample(plot), maps = count_in(plot, cursor);
    char text[AXIS_TEXT_SIZE];
    axis_describe(&plot->heatmap.x, cursor.x, text);
    canvas_text(canvas, 0, 1, THEME_STRONG, text);
    axis_describe(&plot->heatmap.y, cursor.y, text);
    canvas_text(canvas, 0, 2, THEME_STRONG, text);
    canvas_print(canvas, 0, 3, THEME_TEXT, "%d map%s in this cell", maps, maps == 1 ? "" : "s");

    if (chosen > 0)
        canvas_print(canvas, 0, 5, THEME_ACCENT, "seed %d", chosen);
    else if (chosen == 0)
        canvas_text(canvas, 0, 5, THEME_ACCENT, "@ the map in view");
    int height =
        cards_lay_out((struct point){canvas->width - 1, canvas->height - 10}, grid, 1, 1, 0)
            .picture.y;
    plot->picture = canvas_part(canvas, (struct rect){0, 6, canvas->width - 1, height});
    if (chosen != NO_SAMPLE && chosen == plot->previewed)
        sampler_draw(&plot->previewer, 0, 0, &plot->picture);
    draw_mean(plot, plot->x, canvas, canvas->height - 3);
    draw_mean(plot, plot->y, canvas, canvas->height - 2);
    heatmap_draw_legend(&plot->heatmap, canvas, 0, canvas->height - 1);
}

/* Draws how many maps have been measured, to the right of the y axis's name. */
static void draw_progress(const struct seed_plot *plot, const struct canvas *canvas)
{
    int seeds = MAX((int)plot->samples.count - 1, 0), unsolvable = 0, chosen = chosen_sample(plot);
    for (int seed = 1; seed <= seeds; seed++)
        unsolvable += heatmap_cell(&plot->heatmap, &plot->samples.items[seed]).x < 0;
    char text[96] = "";
    if (!side_width(plot->size) && chosen > 0)
        text_append(text, sizeof text, "seed %d of ", chosen);
    text_append(text, sizeof text, "%d seeds", seeds);
    if (unsolvable)
        text_append(text, sizeof text, ", %d unsolvable", unsolvable);
    if (seeds < SEEDS)
        text_append(text, sizeof text, "...");
    int right = plot->heatmap.plot.x + plot->heatmap.plot.width;
    canvas_text(canvas, MAX(right - canvas_text_width(canvas, text), 13), 0, THEME_DIM, text);
}

static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct seed_plot *plot = (struct seed_plot *)panel;
    plot->size = (struct point){canvas->width, canvas->height};
    replot(plot);
    int side = side_width(plot->size);
    struct canvas left =
        canvas_part(canvas, (struct rect){0, 0, canvas->width - side, canvas->height});
    struct canvas right =
        canvas_part(canvas, (struct rect){left.width + 1, 0, side, canvas->height});

    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    struct metrics home = sampler_metrics(&plot->sampler, 0);
    heatmap_draw(&plot->heatmap, cursor_cell(plot), heatmap_cell(&plot->heatmap, &home), &left);
    draw_progress(plot, &left);
    plot->picture.width = 0;
    if (side)
        draw_side(plot, &editor_layer(editor)->grid, &right);
}

void open_seed_plot(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    if (!editor_check_not_frozen(editor, "seeds to compare"))
        return;
    struct seed_plot *plot = alloc_zeroed(1, sizeof *plot);
    plot->panel = (struct panel){handle, draw, tick, release, PANEL_KEYS(keys), .more_keys = help};
    plot->x = METRIC_FLOOR;
    plot->y = METRIC_ROUTE;
    plot->size = (struct point){80, 21};
    start_over(plot, editor);
    replot(plot);
    explorer_open_panel(explorer, &plot->panel);
}
