/* The expressive range of the settings in view: a heat map of many seeds, by two metrics. */
#include "explorer/panels/samples.h"

enum {
    SEEDS = 5000,
    FRAME_MS = 120,      /* between frames while it fills, to spare a slow link */
    NARROWEST_SIDE = 24, /* for the chosen map, beside the plot */
    NO_SAMPLE = -1,
};

/* Sample 0 is the map in view, which the plot marks. Any other sample's index is its seed. */
struct seed_plot {
    struct panel panel;
    LIST_OF(struct metrics) samples;
    struct sampler sampler;
    int64_t samples_due;    /* when to take in more of them */
    struct summary summary; /* of the seeds */

    enum metric x, y;
    struct heatmap heatmap;
    struct metrics cursor; /* values, not a cell, so that it stays put as the axes grow */
    int turn;              /* which of the cell's maps is chosen */

    struct sampler previewer;
    int previewed;
};

static int side_width(const struct canvas *canvas)
{
    return canvas->width >= 3 * NARROWEST_SIDE && canvas->height >= 14 ? canvas->width * 7 / 20 : 0;
}

/* Fits the heat map to the samples, the axes and the last canvas. */
static void replot(void *panel)
{
    struct seed_plot *plot = panel;
    const struct canvas *canvas = &plot->panel.canvas;
    struct point size = {canvas->width - side_width(canvas), canvas->height};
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

static bool make_seed(void *panel, int index, struct world *world)
{
    if (index == 0)
        return sample_the_map(panel, index, world);
    const struct game *game = &((struct panel *)panel)->editor->document.game;
    SCOPED(config_free) struct config config = game_seeded_config(game, (uint64_t)index);
    return world_make(world, &config, &(struct error){0});
}

static bool make_preview(void *panel, int index, struct world *world)
{
    return make_seed(panel, ((struct seed_plot *)panel)->previewed + index, world);
}

static void take_samples(struct seed_plot *plot, int64_t now, bool *changed)
{
    sampler_tick(&plot->sampler, now, changed);
    plot->samples_due = now + (plot->sampler.ready ? FRAME_MS : FRAME_MS / 4);
    while (plot->samples.count < (size_t)plot->sampler.ready) {
        struct metrics metrics = sampler_metrics(&plot->sampler, (int)plot->samples.count);
        if (plot->samples.count)
            summary_add(&plot->summary, metrics);
        else
            plot->cursor = metrics;
        LIST_ADD(plot->samples, metrics);
    }
    replot(plot);
}

static int64_t tick(void *panel, int64_t now, bool *changed)
{
    struct seed_plot *plot = panel;
    if (sampler_is_stale(&plot->sampler, panel)) { /* at first, and after an undo or a reload */
        plot->samples.count = 0;
        plot->summary = (struct summary){0};
        sampler_start(&plot->sampler, panel, 1 + SEEDS, make_seed);
    }
    if (now >= plot->samples_due)
        take_samples(plot, now, changed);
    int chosen = side_width(&plot->panel.canvas) ? chosen_sample(plot) : NO_SAMPLE;
    if (chosen != plot->previewed || sampler_is_stale(&plot->previewer, panel)) {
        plot->previewed = chosen;
        sampler_start(&plot->previewer, panel, chosen != NO_SAMPLE, make_preview);
    }
    int64_t due = sampler_tick(&plot->previewer, now, changed);
    return plot->samples.count > SEEDS ? due : MIN(due, plot->samples_due);
}

/* Keys */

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
static void change_axis(struct seed_plot *plot, enum metric *metric, int way)
{
    int chosen = chosen_sample(plot);
    do
        *metric = (enum metric)(((int)*metric + way + METRICS) % METRICS);
    while (plot->x == plot->y);
    if (plot->samples.count)
        plot->cursor = plot->samples.items[MAX(chosen, 0)];
    plot->turn = 0;
}

static void open_chosen(void *panel)
{
    struct seed_plot *plot = panel;
    struct editor *editor = plot->panel.editor;
    int chosen = chosen_sample(plot), layer = editor->document.layer;
    if (chosen == NO_SAMPLE) {
        editor_say(editor, TONE_BAD, "No map has fallen in this cell");
        return;
    }
    if (chosen > 0 && editor_reseed(editor, (uint64_t)chosen))
        editor_look(editor, layer);
    panel_close(plot);
}

static void go_to_end(void *panel, int way)
{
    struct seed_plot *plot = panel;
    int cells = plot->heatmap.x.bins * plot->heatmap.y.bins;
    for (int i = way > 0 ? 0 : cells - 1; i >= 0 && i < cells; i += way) {
        struct point cell = {i / plot->heatmap.y.bins, i % plot->heatmap.y.bins};
        if (count_in(plot, cell))
            put_cursor(plot, cell);
    }
}

/* The y of the axes comes before the y that steers. */
static bool handle(void *panel, struct event event)
{
    struct seed_plot *plot = panel;
    struct point cell = cursor_cell(plot);
    struct point clicked = heatmap_locate(&plot->heatmap, (struct point){event.x, event.y});
    uint32_t key = event_key(event);
    enum direction direction;
    if (key == 'x' || key == 'X') {
        change_axis(plot, &plot->x, key == 'x' ? 1 : -1);
    } else if (key == 'y' || key == 'Y') {
        change_axis(plot, &plot->y, key == 'y' ? 1 : -1);
    } else if (key == ' ') {
        plot->turn = (plot->turn + 1) % MAX(count_in(plot, cell), 1);
    } else if (steering_direction(key, &direction)) {
        struct point step =
            grid_make(SHAPE_SQUARE, GRID_MIN_SIDE, GRID_MIN_SIDE).facts->steps[direction];
        put_cursor(plot, (struct point){cell.x + step.x, cell.y - step.y});
    } else if (event.kind == EVENT_CLICK && clicked.x >= 0) {
        put_cursor(plot, clicked);
    } else {
        return false;
    }
    return true;
}

/* Drawing */

/* Draws a metric's mean and standard deviation over all the seeds so far. */
static void draw_mean(const struct seed_plot *plot, enum metric metric, const struct canvas *canvas,
                      int y)
{
    int x = canvas_print(canvas, 0, y, THEME_DIM, "mean %s ", metric_table[metric].name);
    canvas_text(canvas, x, y, THEME_STRONG, summary_format(&plot->summary, metric, canvas).text);
}

static void draw_side(struct seed_plot *plot, const struct canvas *canvas)
{
    struct point cursor = cursor_cell(plot);
    int chosen = chosen_sample(plot), maps = count_in(plot, cursor);
    canvas_text(canvas, 0, 1, THEME_STRONG, axis_describe(&plot->heatmap.x, cursor.x).text);
    canvas_text(canvas, 0, 2, THEME_STRONG, axis_describe(&plot->heatmap.y, cursor.y).text);
    canvas_print(canvas, 0, 3, THEME_TEXT, "%d map%s in this cell", maps, text_plural(maps));

    if (chosen > 0)
        canvas_print(canvas, 0, 5, THEME_ACCENT, "seed %d", chosen);
    else if (chosen == 0)
        canvas_text(canvas, 0, 5, THEME_ACCENT, "@ the map in view");
    struct point room = {canvas->width - 1, MAX(canvas->height - 10, 1)};
    int height = thumbnail_size(&editor_layer(plot->panel.editor)->grid, room).y;
    struct canvas picture = canvas_part(canvas, (struct rect){0, 6, room.x, height});
    sampler_place(&plot->previewer, 0, picture);
    if (chosen != NO_SAMPLE && chosen == plot->previewed)
        sampler_draw(&plot->previewer, 0, 0, &picture);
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
    struct phrase text = {0};
    if (!side_width(&plot->panel.canvas) && chosen > 0)
        phrase_add(&text, "seed %d of ", chosen);
    phrase_add(&text, "%d seeds", seeds);
    if (unsolvable)
        phrase_add(&text, ", %d unsolvable", unsolvable);
    if (seeds < SEEDS)
        phrase_add(&text, "...");
    int right = plot->heatmap.plot.x + plot->heatmap.plot.width;
    canvas_text(canvas, MAX(right - canvas_text_width(canvas, text.text), 13), 0, THEME_DIM,
                text.text);
}

static void draw(void *panel, const struct canvas *canvas)
{
    struct seed_plot *plot = panel;
    struct canvas left = canvas_columns(canvas, 0, canvas->width - side_width(canvas));
    struct canvas right = canvas_columns(canvas, left.width + 1, canvas->width);
    struct metrics home = sampler_metrics(&plot->sampler, 0);
    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    heatmap_draw(&plot->heatmap, cursor_cell(plot), heatmap_cell(&plot->heatmap, &home), &left);
    draw_progress(plot, &left);
    if (side_width(canvas))
        draw_side(plot, &right);
}

static void release(void *panel)
{
    struct seed_plot *plot = panel;
    free(plot->samples.items);
    free(plot->heatmap.counts);
    sampler_stop(&plot->sampler);
    sampler_stop(&plot->previewer);
}

static const struct panel_key keys[] = {
    {"arrows move|Enter open", .keys.forward = {PRESS_ENTER}, .act = open_chosen},
    {NULL, {{PRESS_END}, {PRESS_HOME}}, .direct = go_to_end},
    {.hint = "x y axes|Space next in cell|Esc close"},
};

static const char help[] = "arrows choose a cell; the brighter it is, the more seeds fall in it|"
                           "Space see the next map in that cell|"
                           "Enter open that map|"
                           "x y plot another metric across, or up; X and Y go back|"
                           "@ marks the map that you were looking at";

static const struct panel_type type = {
    sizeof(struct seed_plot), PANEL_KEYS(keys), help,         .refresh = replot,
    .handle = handle,         .tick = tick,     .draw = draw, .release = release};

void open_seed_plot(struct explorer *explorer)
{
    if (!editor_check_not_frozen(&explorer->editor, "seeds to compare"))
        return;
    struct seed_plot *plot = panel_open(explorer, &type);
    plot->x = METRIC_FLOOR;
    plot->y = METRIC_ROUTE;
}
