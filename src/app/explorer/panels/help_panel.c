#include "explorer/panels/help_panel.h"

#include "explorer/legend.h"
#include "explorer/panels/sampler.h"
#include "tui/menu.h"
#include "tui/theme.h"
#include "world/metrics.h"

enum { COLUMN = 38, LABEL = 10, MAIN_ROWS = 19, METRIC_NAME = 12, METRIC_VALUE = 6 };

static const char *const metric_meanings[METRICS] = {
    [METRIC_FLOOR] = "the share of the map that can be walked on",
    [METRIC_ISLANDS] = "separate caves that the algorithm left, before joining",
    [METRIC_CARVED] = "tiles of tunnel that were dug to join them",
    [METRIC_ROUTE] = "moves on the shortest way from the start to the goal",
    [METRIC_DETOUR] = "that way's length over its length if there were no walls",
    [METRIC_DEAD_ENDS] = "floor tiles with only one way out",
    [METRIC_LOOPS] = "obstacles that you can walk all the way round",
    [METRIC_CHOKEPOINTS] = "tiles that every way to the goal has to cross",
    [METRIC_SOLVABLE] = "whether the goal can be reached",
    [METRIC_CIRCUITS] = "loops round an obstacle of eight tiles or more",
    [METRIC_CHAMBERS] = "open spaces that narrower necks divide",
    [METRIC_LOCKS] = "locks, each with its doors and one key",
};

struct help {
    struct panel panel;
    const struct binding *bindings;
    int binding_count;
    bool plain; /* the map is in the plain view */
    bool shows_keys;
    int top, page; /* the first row that shows, and how many rows a page down moves */
    struct metrics metrics;
    unsigned measured_version; /* the editor's version for which `metrics` holds */
    struct sampler sampler;
};

static bool shows_keys(const struct panel *panel)
{
    return ((const struct help *)panel)->shows_keys;
}

static bool shows_map(const struct panel *panel)
{
    return !shows_keys(panel);
}

static enum reply turn_page(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct help *help = (struct help *)panel;
    help->shows_keys = !help->shows_keys;
    help->top = 0;
    return REPLY_STAY;
}

static enum reply scroll(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    ((struct help *)panel)->top += way;
    return REPLY_STAY;
}

static enum reply scroll_page(struct panel *panel, struct editor *editor, int way)
{
    return scroll(panel, editor, way * ((struct help *)panel)->page);
}

/* clang-format off */
static const struct panel_key keys[] = {
    {"Tab this map", .applies = shows_keys},
    {"arrows scroll", {{PRESS_DOWN, 'j', PRESS_WHEEL_DOWN}, {PRESS_UP, 'k', PRESS_WHEEL_UP}},
     .act = scroll},
    {NULL, {{PRESS_PAGE_DOWN, ' '}, {PRESS_PAGE_UP}}, .act = scroll_page},
    {NULL, .keys.forward = {PRESS_TAB, PRESS_LEFT, PRESS_RIGHT}, .act = turn_page},
    {"? all keys", .keys.forward = {'?', PRESS_ENTER}, .act = turn_page, .applies = shows_map},
    {"Esc close", .keys.forward = {'?', PRESS_ENTER}, .act = panel_close},
};
/* clang-format on */

/* Draws the first page from row `top`, and returns the row after its last. */
static int draw_map_page(const struct help *help, const struct layer *layer,
                         const struct canvas *canvas, int top)
{
    int y = (help->plain ? legend_draw_plain : legend_draw)(layer, canvas, top) + 1;
    for (enum metric metric = 0; metric < METRICS; metric++, y++) {
        char value[METRIC_TEXT_SIZE];
        metric_format_brief(metric, help->metrics.values[metric], value);
        canvas_text(canvas, 0, y, THEME_ACCENT, metric_table[metric].name);
        int x = canvas_print(canvas, METRIC_NAME, y, THEME_STRONG, "%-*s", METRIC_VALUE, value);
        canvas_text(canvas, x, y, THEME_TEXT, metric_meanings[metric]);
    }
    int x = canvas_text(canvas, 0, y + 1, THEME_DIM, "Press ");
    x = canvas_text(canvas, x, y + 1, THEME_ACCENT, "?");
    canvas_text(canvas, x, y + 1, THEME_DIM, " again for all the keys.");
    return y + 2;
}

/*
 * Draws from row `top` and returns the row after the last. Two columns are filled so that the
 * explorer's main keys come first in both, and show at once in 24 lines.
 */
static int draw_keys(const struct help *help, const struct canvas *canvas, int top)
{
    int columns = canvas->width >= 2 * COLUMN - 1 ? 2 : 1, column = 0, ends[2] = {top, top};
    for (int i = 0; i < help->binding_count; i++) {
        const struct binding *binding = &help->bindings[i];
        if (binding->section) {
            bool has_main = help->bindings[0].mode == MODE_MAP;
            bool first_is_full = ends[0] - top >= (has_main ? MAIN_ROWS : 1);
            column = columns == 2 && first_is_full && ends[1] <= ends[0];
            if (has_main && binding->mode != MODE_MAP && columns == 2)
                ends[column] = MAX(ends[column], top + MAIN_ROWS) + 1;
            canvas_text(canvas, column * (COLUMN + 2), ends[column]++, THEME_STRONG,
                        binding->section);
        }
        if (binding->label) {
            int x = column * (COLUMN + 2), indent = column ? LABEL - 3 : LABEL;
            canvas_text(canvas, x, ends[column], THEME_ACCENT, binding->label);
            canvas_text(canvas, x + indent, ends[column]++, THEME_TEXT, binding->help);
        }
    }
    return MAX(ends[0], ends[1]);
}

static int draw_page(const struct help *help, const struct layer *layer,
                     const struct canvas *canvas, int top)
{
    return help->shows_keys ? draw_keys(help, canvas, top)
                            : draw_map_page(help, layer, canvas, top);
}

static bool clone_world(const void *context, int index, const struct build_context *build,
                        struct world *world)
{
    (void)index, (void)build;
    *world = world_clone(context);
    return true;
}

/* A sampler measures a large map, so that the help opens at once. */
static int64_t help_tick(struct panel *panel, struct editor *editor, int64_t now, bool *changed)
{
    struct help *help = (struct help *)panel;
    const struct layer *layer = editor_layer(editor);
    if (help->measured_version != editor->version) {
        bool quick = !editor_map_is_large(editor);
        help->metrics = metrics_measure(layer, quick ? METRICS_ALL : METRIC_BIT(METRIC_FLOOR));
        help->measured_version = editor->version;
        sampler_free(&help->sampler);
        if (!quick)
            sampler_start(&help->sampler,
                          (struct sampling){clone_world, &editor->document.game.world, 1,
                                            .layer = layer->index});
    }
    int64_t due = sampler_tick(&help->sampler, now, changed);
    if (help->sampler.ready)
        help->metrics = sampler_metrics(&help->sampler, 0);
    return due;
}

static void help_release(struct panel *panel)
{
    sampler_free(&((struct help *)panel)->sampler);
}

static void help_draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct help *help = (struct help *)panel;
    const struct layer *layer = editor_layer(editor);

    /* The page's height is measured by drawing it on a canvas that has no rows. */
    int width = 2 * COLUMN;
    struct canvas ruler = *canvas;
    ruler.width = MIN(width, canvas->width - 2 * THEME_FRAME_X);
    ruler.height = 0;
    int rows = draw_page(help, layer, &ruler, 0);
    struct canvas inside =
        theme_dialog(canvas, width, rows, help->shows_keys ? "Keys" : "This map");
    help->page = MAX(inside.height - 1, 1);
    help->top = MAX(MIN(help->top, rows - inside.height), 0);
    draw_page(help, layer, &inside, -help->top);
    menu_draw_more(&(struct menu){.count = rows, .top = help->top}, &inside);
}

struct panel *help_panel_open(const struct binding *bindings, int count, bool plain)
{
    struct help help = {{.draw = help_draw, help_tick, help_release, PANEL_KEYS(keys)},
                        bindings,
                        .binding_count = count,
                        .plain = plain};
    return alloc_copy(&help, 1, sizeof help);
}

struct panel *help_panel_open_keys(const struct binding *bindings, int count)
{
    struct help *help = (struct help *)help_panel_open(bindings, count, false);
    help->shows_keys = true;
    return &help->panel;
}
