/* Fits a heat map to its samples and its canvas, and draws it. */
#include "explorer/panels/samples.h"

enum { NARROWEST_BIN = 2, MOST_BINS = 40 };

/* These run from few maps to many. The glyphs are for terminals with too few colours. */
static const struct {
    colour paper;
    char glyph;
} ramp[] = {
    {0x00005F, '.'}, {0x5F0087, ':'}, {0x870087, '-'}, {0xAF005F, '='},
    {0xD75F00, '+'}, {0xFF8700, '*'}, {0xFFD700, '%'}, {0xFFFFAF, '#'},
};

/* Round numbers are 1, 2, 5, 10, 20, 50 and so on. */
static int64_t next_round(int64_t step)
{
    int64_t power = 1;
    while (power * 10 <= step)
        power *= 10;
    return step == 2 * power ? 5 * power : 2 * step;
}

static struct axis fit_axis(const struct metrics *samples, size_t count, enum metric metric,
                            int room, int least_pitch)
{
    int64_t low = INT64_MAX, high = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t value = samples[i].values[metric];
        if (value != METRIC_ABSENT) {
            low = MIN(low, value);
            high = MAX(high, value);
        }
    }
    low = MIN(low, high);
    /* A bin is never finer than metric_format_brief() can label. */
    int64_t step = MAX(metric_table[metric].unit / 100, 1);
    while (high / step - low / step >= CLAMP(room / least_pitch, 1, MOST_BINS))
        step = next_round(step);
    /* Bins are all one size, and empty ones fill the room that is left. */
    int pitch = room / (int)(high / step - low / step + 1);
    return (struct axis){metric, low / step * step, step, room / pitch, pitch};
}

static struct phrase format_edge(const struct axis *axis, int bin)
{
    return metric_format_brief(axis->metric, axis->first + bin * axis->step);
}

static int widest_label(const struct axis *axis)
{
    return (int)strlen(format_edge(axis, axis->bins - 1).text);
}

struct phrase axis_describe(const struct axis *axis, int bin)
{
    const struct metric_facts *facts = &metric_table[axis->metric];
    int64_t next = axis->first + (bin + 1) * axis->step;
    struct phrase low = format_edge(axis, bin),
                  high = metric_format_brief(axis->metric, facts->unit > 1 ? next : next - 1);
    return phrase_of(strcmp(low.text, high.text) ? "%s %s-%s" : "%s %s", facts->name, low.text,
                     high.text);
}

/* A row above the plot names its y axis; below it are the x axis, with its name, and labels. */
struct heatmap heatmap_make(const struct metrics *samples, size_t count, enum metric x,
                            enum metric y, struct point size)
{
    struct heatmap heatmap = {0};
    int height = MAX(size.y - 3, 1);
    heatmap.y = fit_axis(samples, count, y, height, 1);
    int left = MAX(widest_label(&heatmap.y), 3) + 2, width = MAX(size.x - left - 1, NARROWEST_BIN);
    heatmap.x = fit_axis(samples, count, x, width, NARROWEST_BIN);
    heatmap.plot = (struct rect){left, 1, width, height};

    heatmap.counts = alloc_zeroed((size_t)heatmap.x.bins * (size_t)heatmap.y.bins, sizeof(int));
    for (size_t i = 0; i < count; i++) {
        struct point cell = heatmap_cell(&heatmap, &samples[i]);
        if (cell.x < 0)
            continue;
        int maps = ++heatmap.counts[cell.y * heatmap.x.bins + cell.x];
        heatmap.highest = MAX(heatmap.highest, maps);
    }
    return heatmap;
}

static int axis_bin(const struct axis *axis, const struct metrics *sample)
{
    int64_t above = sample->values[axis->metric] - axis->first;
    return above >= 0 && above / axis->step < axis->bins ? (int)(above / axis->step) : -1;
}

struct point heatmap_cell(const struct heatmap *heatmap, const struct metrics *sample)
{
    struct point cell = {axis_bin(&heatmap->x, sample), axis_bin(&heatmap->y, sample)};
    return cell.x < 0 || cell.y < 0 ? NO_CELL : cell;
}

static struct rect cell_area(const struct heatmap *heatmap, struct point cell)
{
    struct rect plot = heatmap->plot;
    int width = heatmap->x.pitch, height = heatmap->y.pitch;
    return (struct rect){plot.x + cell.x * width, plot.y + plot.height - (cell.y + 1) * height,
                         width, height};
}

struct point heatmap_locate(const struct heatmap *heatmap, struct point character)
{
    struct rect plot = heatmap->plot;
    int across = character.x - plot.x, up = plot.y + plot.height - 1 - character.y;
    struct point cell = {across / heatmap->x.pitch, up / heatmap->y.pitch};
    bool inside = across >= 0 && up >= 0 && cell.x < heatmap->x.bins && cell.y < heatmap->y.bins;
    return inside ? cell : NO_CELL;
}

static struct cell shade(const struct canvas *canvas, int level)
{
    colour paper = ramp[level].paper;
    if (canvas->colours < 256)
        return (struct cell){(uint32_t)ramp[level].glyph, {THEME_GOLD, THEME_PAPER, 0}};
    return (struct cell){' ', {colour_brightness(paper) > 128 ? 0x000000 : 0xFFFFFF, paper, 0}};
}

/* Heat goes by the square root, so that rare kinds of map stay visible beside common ones. */
static struct cell heat(const struct heatmap *heatmap, const struct canvas *canvas, int maps)
{
    if (!maps)
        return (struct cell){' ', {0xFFFFFF, COLOUR_VOID, 0}};
    int level = (int)(COUNT_OF(ramp) * sqrt((double)maps / heatmap->highest));
    return shade(canvas, MIN(level, COUNT_OF(ramp) - 1));
}

/* Returns a round step between labels that keeps them at least `room` characters apart. */
static int64_t label_step(const struct axis *axis, int room)
{
    int64_t step = axis->step;
    while (step % axis->step || step / axis->step * axis->pitch < room)
        step = next_round(step);
    return step;
}

static void draw_axes(const struct heatmap *heatmap, const struct canvas *canvas)
{
    const struct axis *x = &heatmap->x, *y = &heatmap->y;
    struct rect plot = heatmap->plot;
    int rule_x = plot.x - 1, rule_y = plot.y + plot.height;
    canvas_fill(canvas, (struct rect){rule_x, plot.y, 1, plot.height},
                canvas_glyph(canvas, u'│', '|'), THEME_DIM);
    canvas_fill(canvas, (struct rect){plot.x, rule_y, plot.width, 1},
                canvas_glyph(canvas, u'─', '-'), THEME_DIM);
    canvas_put(canvas, rule_x, rule_y, canvas_glyph(canvas, u'└', '+'), THEME_DIM);
    canvas_text(canvas, 1, 0, THEME_ACCENT, metric_table[y->metric].name);

    int64_t every = label_step(y, y->bins > 6 ? 2 : 1);
    for (int bin = 0; bin < y->bins; bin++) {
        if ((y->first + bin * y->step) % every)
            continue;
        struct rect area = cell_area(heatmap, (struct point){0, bin});
        int row = area.y + area.height - 1;
        canvas_print(canvas, 0, row, THEME_TEXT, "%*s", rule_x, format_edge(y, bin).text);
        canvas_put(canvas, rule_x, row, canvas_glyph(canvas, u'┤', '+'), THEME_DIM);
    }
    every = label_step(x, widest_label(x) + 2);
    for (int bin = 0; bin < x->bins; bin++) {
        int column = cell_area(heatmap, (struct point){bin, 0}).x;
        struct phrase label = format_edge(x, bin);
        if ((x->first + bin * x->step) % every || column + (int)strlen(label.text) > canvas->width)
            continue;
        canvas_text(canvas, column, rule_y + 1, THEME_TEXT, label.text);
        canvas_put(canvas, column, rule_y, canvas_glyph(canvas, u'┬', '+'), THEME_DIM);
    }
    const char *name = metric_table[x->metric].name;
    canvas_print(canvas, plot.x + plot.width - (int)strlen(name) - 1, rule_y, THEME_ACCENT, " %s",
                 name);
}

void heatmap_draw(const struct heatmap *heatmap, struct point cursor, struct point home,
                  const struct canvas *canvas)
{
    draw_axes(heatmap, canvas);
    canvas_fill(canvas, heatmap->plot, ' ', heat(heatmap, canvas, 0).style);
    for (int y = 0; y < heatmap->y.bins; y++) {
        for (int x = 0; x < heatmap->x.bins; x++) {
            struct cell cell = heat(heatmap, canvas, heatmap->counts[y * heatmap->x.bins + x]);
            canvas_fill(canvas, cell_area(heatmap, (struct point){x, y}), cell.glyph, cell.style);
        }
    }
    struct rect area = cell_area(heatmap, home);
    struct cell *middle = canvas_at(canvas, area.x + area.width / 2, area.y + area.height / 2);
    if (home.x >= 0 && middle)
        *middle = (struct cell){GLYPH_PLAYER, {middle->style.ink, middle->style.paper, STYLE_BOLD}};
    if (cursor.x >= 0) {
        area = cell_area(heatmap, cursor);
        struct style style = {0x000000, 0x5FFFFF, STYLE_BOLD | STYLE_STANDOUT};
        canvas_fill(canvas, (struct rect){area.x, area.y, 1, area.height}, '[', style);
        canvas_fill(canvas, (struct rect){area.x + area.width - 1, area.y, 1, area.height}, ']',
                    style);
    }
}

void heatmap_draw_legend(const struct heatmap *heatmap, const struct canvas *canvas, int x, int y)
{
    x = canvas_text(canvas, x, y, THEME_DIM, "1 ");
    for (int level = 0; level < COUNT_OF(ramp); level++) {
        struct cell cell = shade(canvas, level);
        canvas_put(canvas, x++, y, cell.glyph, cell.style);
    }
    canvas_print(canvas, x, y, THEME_DIM, " %d maps", heatmap->highest);
}
