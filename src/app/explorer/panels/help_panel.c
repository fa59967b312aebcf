/* The pages that are only read: the help behind `?`, the metrics and the notes. */
#include "explorer/panels/samples.h"

enum { WIDTH = 76, KEY_WIDTH = 7, KEY_COLUMN = 25 };

/* The keys that matter most, in the form of a mode's hints. They fill one column after another. */
static const char main_keys[] =
    "move|route=show the route|travel=travel along it|=< > change layer|next view|inspect=explain "
    "a tile|"
    "new seed|next algorithm|settings|layers=manage layers|paint|watch=watch it being made|"
    "=g G step on, back|=U R undo, redo|open|save|back=go back|close=close, or quit";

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

struct help;

/* Draws a part of a page from row y, and returns the row after it. */
typedef int section(const struct help *help, const struct canvas *canvas, int y);

struct help {
    struct panel panel;
    const char *title;
    section *const *sections; /* ends with NULL */
    struct canvas page;       /* all of it, since the legend of a large map takes a while to draw */
    unsigned revision;        /* of the editor when that was drawn, or 0 */
    int rows, top, shown;     /* how many it has, the first that shows, and how many do */
    struct sampler sampler;
};

/* Draws hints, in the form that theme_hints() takes, down as many columns as fit. */
static int draw_hints(const char *hints, int column_width, const struct canvas *canvas, int y)
{
    int count = 1, columns = MAX(canvas->width / column_width, 1);
    for (const char *bar = hints; (bar = strchr(bar, '|')); bar++)
        count++;
    int rows = (count + columns - 1) / columns;
    for (int i = 0; i < count; i++) {
        int length = (int)strcspn(hints, "|"), key = theme_hint_key(hints),
            x = i / rows * column_width;
        canvas_print(canvas, x + MAX(KEY_WIDTH - 1 - key, 0), y + i % rows, THEME_ACCENT, "%.*s",
                     key, hints);
        SCOPED_MEMORY char *words = alloc_format("%.*s", length - key, hints + key);
        theme_cut_text(canvas, x + MAX(KEY_WIDTH - 1, key), y + i % rows, THEME_TEXT, words);
        hints += length + 1;
    }
    return y + rows;
}

static int draw_main_keys(const struct help *help, const struct canvas *canvas, int y)
{
    (void)help;
    char hints[HINTS_SIZE];
    if (y > 0) /* The keys of another mode have come first. */
        canvas_text(canvas, 0, y++, THEME_STRONG, mode_table[MODE_MAP].title);
    commands_hints(main_keys, hints);
    y = draw_hints(hints, KEY_COLUMN, canvas, y);
    return draw_hints(": finds every other command, setting, view and preset by name|"
                      ": then metrics explains the figures under the map",
                      WIDTH, canvas, y);
}

/* Lists the commands of the user's mode and of those that it lies in, short of the map's own. */
static int draw_mode_keys(const struct help *help, const struct canvas *canvas, int y)
{
    for (enum mode mode = explorer_mode(help->panel.explorer); !mode_lies_in(MODE_MAP, mode);
         mode = mode_table[mode].outer) {
        if (mode_table[mode].title)
            canvas_text(canvas, 0, y++, THEME_STRONG, mode_table[mode].title);
        COMMANDS_EACH(command) {
            struct phrase key = key_spell(command->keys.forward[0]);
            if (command->mode != mode || command->list)
                continue;
            struct phrase hint =
                phrase_of("%s %-21s%s", *key.text ? key.text : ":", command->name, command->help);
            y = draw_hints(hint.text, WIDTH, canvas, y);
        }
    }
    return y;
}

static int draw_panel_keys(const struct help *help, const struct canvas *canvas, int y)
{
    const struct panel *panel = help->panel.parent;
    char hints[HINTS_SIZE];
    panel_hints(panel, false, hints);
    return draw_hints(panel->type->help ? panel->type->help : hints, WIDTH, canvas, y);
}

static int draw_common_keys(const struct help *help, const struct canvas *canvas, int y)
{
    (void)help;
    char hints[HINTS_SIZE];
    commands_hints("commands=find a command by name|=U R undo, redo|=< > change layer|close",
                   hints);
    canvas_text(canvas, 0, y, THEME_STRONG, "Wherever you are not typing");
    return draw_hints(hints, WIDTH / 2, canvas, y + 1);
}

static int draw_legend(const struct help *help, const struct canvas *canvas, int y)
{
    return legend_draw(help->panel.explorer, canvas, y);
}

static int draw_rules(const struct help *help, const struct canvas *canvas, int y)
{
    const struct game *game = &help->panel.editor->document.game;
    SCOPED_MEMORY char *finds = game->play.moves ? news_of_finds(game) : NULL;
    y = canvas_paragraph(canvas, y, THEME_TEXT, legend_rules(game).text);
    return finds ? canvas_paragraph(canvas, y, THEME_TEXT, finds) : y;
}

/* A sampler measures a large map, so that the page opens at once. */
static int draw_metrics(const struct help *help, const struct canvas *canvas, int y)
{
    const struct editor *editor = help->panel.editor;
    struct metrics metrics = editor_map_is_large(editor)
                                 ? sampler_metrics(&help->sampler, 0)
                                 : metrics_measure(editor_layer(editor), METRICS_ALL);
    for (enum metric metric = 0; metric < METRICS; metric++, y++) {
        int x = canvas_print(canvas, 0, y, THEME_ACCENT, "%-12s", metric_table[metric].name);
        x = canvas_print(canvas, x, y, THEME_STRONG, "%-6s",
                         metric_format_brief(metric, metrics.values[metric]).text);
        canvas_text(canvas, x, y, THEME_TEXT, metric_meanings[metric]);
    }
    return y;
}

static int draw_notes(const struct help *help, const struct canvas *canvas, int y)
{
    struct canvas indented = canvas_columns(canvas, 2, canvas->width);
    LIST_EACH(help->panel.explorer->notes.list, note) {
        canvas_put(canvas, 0, y, '!', THEME_ACCENT);
        y = canvas_paragraph(&indented, y, THEME_TEXT, *note);
    }
    return y;
}

/* Draws the sections with a blank row between them, on a page that grows until they fit. */
static void draw_page(struct help *help, const struct canvas *like, int width)
{
    enum { USUAL_ROWS = 100 };
    do {
        canvas_free(&help->page);
        help->page = canvas_make(width, MAX(help->rows, USUAL_ROWS), like->unicode, like->colours);
        help->page.unicode_text = like->unicode_text;
        canvas_fill(&help->page, canvas_area(&help->page), ' ', THEME_TEXT);
        help->rows = 0;
        for (section *const *draw = help->sections; *draw; draw++) {
            int y = help->rows + (help->rows > 0), next = (*draw)(help, &help->page, y);
            help->rows = next > y ? next : help->rows;
        }
    } while (help->rows > help->page.height);
    help->revision = editor_revision(help->panel.editor);
}

static void draw(void *panel, const struct canvas *canvas)
{
    struct help *help = panel;
    int width = CLAMP(canvas->width - 2 * THEME_FRAME_X, 0, WIDTH);
    if (help->revision != editor_revision(help->panel.editor) || help->page.width != width)
        draw_page(help, canvas, width);
    struct canvas inside = theme_dialog(canvas, WIDTH, help->rows, help->title);
    help->shown = inside.height;
    help->top = MAX(MIN(help->top, help->rows - inside.height), 0);
    struct canvas shown = canvas_rows(&help->page, help->top, inside.height);
    canvas_copy(&inside, &shown);
    theme_more(canvas, canvas_locate(canvas, &inside), help->top, help->rows);
}

static int64_t tick(void *panel, int64_t now, bool *changed)
{
    struct help *help = panel;
    if (help->sections[0] != draw_metrics || !editor_map_is_large(help->panel.editor))
        return APP_IDLE;
    if (sampler_is_stale(&help->sampler, panel))
        sampler_start(&help->sampler, panel, 1, sample_the_map);
    help->revision = 0; /* The figures may have come. */
    return sampler_tick(&help->sampler, now, changed);
}

static void release(void *panel)
{
    struct help *help = panel;
    sampler_stop(&help->sampler);
    canvas_free(&help->page);
}

static bool handle(void *panel, struct event event)
{
    struct help *help = panel;
    uint32_t key = event_key(event);
    int rows = (key == PRESS_DOWN || key == 'j' || key == PRESS_WHEEL_DOWN) -
               (key == PRESS_UP || key == 'k' || key == PRESS_WHEEL_UP) +
               MAX(help->shown - 1, 1) *
                   ((key == PRESS_PAGE_DOWN || key == ' ') - (key == PRESS_PAGE_UP)) +
               INT16_MAX * ((key == PRESS_END) - (key == PRESS_HOME));
    help->top += rows;
    return rows != 0;
}

static const struct panel_key keys[] = {
    {"arrows scroll|: commands|Esc close", .keys.forward = {'?'}, .act = panel_close},
};

static const struct panel_type type = {sizeof(struct help), PANEL_KEYS(keys), .covers = true,
                                       .handle = handle,    .tick = tick,     .draw = draw,
                                       .release = release};

static void open_page(struct explorer *explorer, const char *title, section *const *sections)
{
    struct help *help = panel_open(explorer, &type);
    help->title = title;
    help->sections = sections;
    help->panel.typing = true; /* This keeps the hint for the help off the help itself. */
}

void open_help(struct explorer *explorer)
{
    static section *const of_panel[] = {draw_panel_keys, draw_common_keys, NULL};
    static section *const of_map[] = {draw_mode_keys, draw_main_keys, draw_legend,
                                      draw_rules,     draw_notes,     NULL};
    open_page(explorer, "Help", explorer->panel ? of_panel : of_map);
}

void open_metrics(struct explorer *explorer)
{
    static section *const sections[] = {draw_metrics, NULL};
    open_page(explorer, "Metrics of this layer", sections);
}

/* A layer has its notes only once it is made. */
void open_notes(struct explorer *explorer)
{
    static section *const sections[] = {draw_notes, NULL};
    bool made = editor_need_all(&explorer->editor);
    explorer_update_notes(explorer);
    explorer->notes.fresh = NULL;
    if (explorer->notes.list.count)
        open_page(explorer, "Notes", sections);
    else if (made)
        editor_say(&explorer->editor, TONE_GOOD,
                   "There are no notes: all was made as it was asked");
}
