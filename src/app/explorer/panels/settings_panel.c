#include "explorer/panels/settings_panel.h"

#include <stdlib.h>

#include "base/text.h"
#include "config/value.h"
#include "explorer/panels/nudge.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"

enum { SIDE = 39, KEY_WIDTH = 21, HELP_ROWS = 6, NEIGHBOURHOODS = 8, NEIGHBOURHOOD_WIDTH = 4 };

/* A Wolfram code has two more rows: its neighbourhoods, and under each what it gives. */
struct row {
    const struct setting *setting;
    enum { ROW_VALUE, ROW_NEIGHBOURHOODS, ROW_RESULTS } kind;
};

struct settings_panel {
    struct panel panel;
    LIST_OF(struct row) rows;
    struct menu menu;
    bool one_layer;
    int neighbourhood; /* from the left, which is the code's highest bit */
    bool typing;
    struct field field;
};

static void add_row(struct settings_panel *settings_panel, const struct setting *setting)
{
    LIST_ADD(settings_panel->rows, (struct row){setting, ROW_VALUE});
    if (setting == SETTING(wolfram.code)) {
        LIST_ADD(settings_panel->rows, (struct row){setting, ROW_NEIGHBOURHOODS});
        LIST_ADD(settings_panel->rows, (struct row){setting, ROW_RESULTS});
    }
}

/* The algorithm and its own settings come first, and words last. -1 is for what does not matter. */
static int group_of(const struct setting *setting, const struct layer *layer)
{
    int owner = algorithm_of_setting(setting);
    if (owner >= 0)
        return algorithm_is_listed(&layer->stages, owner) ? 0 : -1;
    if (setting == SETTING(algorithm) || setting_is_under(setting, "join"))
        return 0;
    if (setting->type == VALUE_LAYOUT)
        return layer->settings.layout ? 0 : -1;
    return setting->type == VALUE_TEXT ? 2 : 1;
}

static void list_rows(struct settings_panel *settings_panel, const struct editor *editor)
{
    struct row was = settings_panel->rows.count
                         ? settings_panel->rows.items[settings_panel->menu.chosen]
                         : (struct row){0};
    settings_panel->rows.count = 0;
    for (int group = 0; group <= 2; group++)
        SETTINGS_EACH(setting)
            if (group_of(setting, editor_layer(editor)) == group)
                add_row(settings_panel, setting);

    settings_panel->menu.count = (int)settings_panel->rows.count;
    settings_panel->menu.chosen = 0;
    for (int i = 0; i < settings_panel->menu.count; i++)
        if (settings_panel->rows.items[i].setting == was.setting &&
            settings_panel->rows.items[i].kind == was.kind)
            settings_panel->menu.chosen = i;
}

static struct row chosen(const struct settings_panel *settings_panel)
{
    return settings_panel->rows.items[settings_panel->menu.chosen];
}

static int scope_of(const struct settings_panel *settings_panel, const struct editor *editor)
{
    return settings_panel->one_layer && !chosen(settings_panel).setting->whole_world
               ? editor->document.layer
               : ALL_LAYERS;
}

/* A value for all layers beats their own, which may not be what was meant. */
static bool set(const struct settings_panel *settings_panel, struct editor *editor,
                union value value)
{
    const struct setting *setting = chosen(settings_panel).setting;
    int scope = scope_of(settings_panel, editor), overridden = 0;
    for (int layer = 0; scope == ALL_LAYERS && layer < editor->document.game.world.layer_count;
         layer++) {
        const struct assignment *given = config_find(editor_config(editor), layer, setting);
        if (given && given->scope.layer == layer && layer != editor->document.layer)
            overridden = layer + 1;
    }
    if (!editor_set(editor, scope, setting, value))
        return false;
    if (overridden)
        editor_say(editor, TONE_BAD,
                   "That replaces layer %d's own value; U undoes it, Tab edits one layer",
                   overridden);
    return true;
}

static void nudge(const struct settings_panel *settings_panel, struct editor *editor, int way)
{
    const struct setting *setting = chosen(settings_panel).setting;
    union value value = settings_get(&editor_layer(editor)->settings, setting);
    char text[NUDGE_TEXT_SIZE];
    if (nudge_value(setting, &value, way, text))
        set(settings_panel, editor, value);
    else
        editor_say(editor, TONE_PLAIN, "Arrows take it no further; Enter types a value");
}

static void flip_result(const struct settings_panel *settings_panel, struct editor *editor)
{
    int code = editor_layer(editor)->settings.wolfram.code ^ 0x80 >> settings_panel->neighbourhood;
    set(settings_panel, editor, (union value){.number = code});
}

static void set_typing(struct settings_panel *settings_panel, bool typing)
{
    settings_panel->typing = typing;
    settings_panel->panel.hints =
        typing ? "Enter set|Esc cancel"
               : "arrows tune|Enter type|Tab one or all layers|Del revert|U undo|Esc close";
}

/* The value as it stands; for a rule that was not given, what the limits come to. */
static char *value_text(const struct layer *layer, const struct setting *setting)
{
    union value value = settings_get(&layer->settings, setting);
    if (setting->type == VALUE_LAYOUT)
        return alloc_format("%dx%d tiles", value.layout->floor.width, value.layout->floor.height);
    if (setting->type == VALUE_RULE)
        value.rule = life_rule(&layer->settings, &layer->grid);
    return value_format(setting, value);
}

static void start_typing(struct settings_panel *settings_panel, struct editor *editor)
{
    if (chosen(settings_panel).setting->type == VALUE_LAYOUT) {
        editor_say(editor, TONE_PLAIN, "Tiles are drawn with the cursor: close this and press i");
        return;
    }
    char *text = value_text(editor_layer(editor), chosen(settings_panel).setting);
    field_set(&settings_panel->field, text);
    free(text);
    set_typing(settings_panel, true);
}

static bool set_typed(const struct settings_panel *settings_panel, struct editor *editor)
{
    const struct setting *setting = chosen(settings_panel).setting;
    struct error error = {0};
    union value value;
    if (!settings_panel->field.text[0])
        return editor_unset(editor, scope_of(settings_panel, editor), setting);
    if (!value_parse(setting, settings_panel->field.text, NO_LOCATION, &value, &error))
        return editor_complain(editor, &error);
    bool ok = set(settings_panel, editor, value);
    value_free(setting, value);
    return ok;
}

static bool handle_key(struct settings_panel *settings_panel, struct editor *editor,
                       struct event event)
{
    bool on_value = chosen(settings_panel).kind == ROW_VALUE;
    int way = event.key == PRESS_LEFT || event.key == '-' ? -1 : 1;
    switch (event.key) {
    case PRESS_LEFT:
    case PRESS_RIGHT:
    case '+':
    case '-':
        if (on_value)
            nudge(settings_panel, editor, way);
        else
            settings_panel->neighbourhood =
                (settings_panel->neighbourhood + way + NEIGHBOURHOODS) % NEIGHBOURHOODS;
        return true;
    case PRESS_ENTER:
    case ' ':
        if (on_value)
            start_typing(settings_panel, editor);
        else
            flip_result(settings_panel, editor);
        return true;
    case PRESS_TAB:
        settings_panel->one_layer = !settings_panel->one_layer;
        return true;
    case PRESS_DELETE:
    case PRESS_BACKSPACE:
        editor_unset(editor, scope_of(settings_panel, editor), chosen(settings_panel).setting);
        return true;
    case 'r':
        editor_reseed(editor, world_pick_seed(rng_entropy()));
        return true;
    default:
        if (!on_value || event.key < '0' || event.key > '9')
            return false;
        start_typing(settings_panel, editor);
        return !settings_panel->typing || field_handle(&settings_panel->field, event);
    }
}

/* The two rows of neighbourhoods are one stop, and a click on them flips the one under it. */
static void after_moving(struct settings_panel *settings_panel, struct editor *editor,
                         struct event event)
{
    if (chosen(settings_panel).kind == ROW_NEIGHBOURHOODS)
        settings_panel->menu.chosen +=
            event.key == PRESS_UP || event.key == PRESS_WHEEL_UP ? -1 : 1;
    int column = (event.x - settings_panel->menu.area.x - 1) / NEIGHBOURHOOD_WIDTH;
    if (event.kind == EVENT_CLICK && chosen(settings_panel).kind == ROW_RESULTS &&
        column < NEIGHBOURHOODS) {
        settings_panel->neighbourhood = column;
        flip_result(settings_panel, editor);
    }
}

static enum reply settings_panel_handle(struct panel *panel, struct editor *editor,
                                        struct event event)
{
    struct settings_panel *settings_panel = (struct settings_panel *)panel;
    uint32_t key = event_key(event);
    list_rows(settings_panel, editor);
    if (settings_panel->typing) {
        if (key == PRESS_ESCAPE || (key == PRESS_ENTER && set_typed(settings_panel, editor)))
            set_typing(settings_panel, false);
        field_handle(&settings_panel->field, event);
    } else if (menu_handle(&settings_panel->menu, event)) {
        after_moving(settings_panel, editor, event);
    } else if (key == 'e') {
        return REPLY_CLOSE;
    } else if (!key || !handle_key(settings_panel, editor, event)) {
        return REPLY_UNUSED;
    }
    return REPLY_STAY;
}

static void draw_neighbourhoods(const struct settings_panel *settings_panel, int code,
                                struct row row, const struct canvas *line)
{
    const struct style wall = {0x8A8A8A, 0x444444, 0}, floor = {0x000000, 0xD0D0D0, 0};
    for (int i = 0; i < NEIGHBOURHOODS; i++) {
        int bit = NEIGHBOURHOODS - 1 - i, x = 1 + i * NEIGHBOURHOOD_WIDTH;
        for (int tile = 0; tile < 3; tile++) {
            bool open = row.kind == ROW_RESULTS ? code >> bit & 1 : bit >> (2 - tile) & 1;
            if (row.kind == ROW_NEIGHBOURHOODS || tile == 1)
                canvas_put(line, x + tile, 0, open ? TERRAIN_FLOOR : TERRAIN_WALL,
                           open ? floor : wall);
            else if (chosen(settings_panel).kind == ROW_RESULTS &&
                     i == settings_panel->neighbourhood)
                canvas_put(line, x + tile, 0, tile ? ']' : '[', THEME_CHOSEN);
        }
    }
}

/* A star marks what the panel has changed. What another setting stands in for is dim. */
static void draw_value(const struct settings_panel *settings_panel, const struct editor *editor,
                       int index, const struct canvas *line)
{
    const struct setting *setting = settings_panel->rows.items[index].setting;
    const struct layer *layer = editor_layer(editor);
    const struct assignment *given = config_find(editor_config(editor), layer->index, setting);
    bool is_chosen = index == settings_panel->menu.chosen,
         changed = given && given->scope.priority == PRIORITY_PANEL;
    bool idle = !settings_apply(&layer->settings, setting);
    struct style style = is_chosen ? THEME_CHOSEN : idle ? THEME_DIM : THEME_TEXT;

    theme_clear_line(line, 0, style);
    canvas_print(line, 0, 0, style, "%c%s", changed ? '*' : ' ', setting->key);
    if (is_chosen && settings_panel->typing) {
        field_draw(&settings_panel->field, line, KEY_WIDTH, 0);
        return;
    }
    if (!is_chosen && !idle)
        style = changed ? THEME_ACCENT : THEME_STRONG;
    char *text = value_text(layer, setting);
    int x = canvas_text(line, KEY_WIDTH, 0, style, *text ? text : "-");
    free(text);
    if (setting->automatic && (!given || given->value.number == SETTING_AUTOMATIC))
        canvas_text(line, x, 0, is_chosen ? THEME_CHOSEN : THEME_DIM, " auto");
    if (x > line->width)
        canvas_put(line, line->width - 1, 0, canvas_glyph(line, u'…', '~'), style);
}

static void draw_help(struct row row, const struct canvas *canvas)
{
    char allowed[VALUE_ALLOWED_SIZE] = "Enter flips the one in brackets";
    const char *help = "Above: NW, the tile and NE. Below: what the tile then becomes";
    if (row.kind == ROW_VALUE) {
        value_allowed(row.setting, allowed);
        help = row.setting->help;
    }
    canvas_fill(canvas, (struct rect){0, 0, canvas->width, 1}, canvas_glyph(canvas, u'─', '-'),
                THEME_DIM);
    canvas_paragraph(canvas, canvas_paragraph(canvas, 1, THEME_TEXT, help), THEME_DIM, allowed);
}

static void settings_panel_draw(struct panel *panel, const struct editor *editor,
                                const struct canvas *canvas)
{
    struct settings_panel *settings_panel = (struct settings_panel *)panel;
    struct menu *menu = &settings_panel->menu;
    list_rows(settings_panel, editor); /* undo and reloading change the algorithm too */
    char title[40] = "Settings";
    if (settings_panel->one_layer)
        text_append(title, sizeof title, ": layer %d only", editor->document.layer + 1);
    else
        text_append(title, sizeof title, ": all layers");

    struct canvas inside = canvas_frame(canvas, canvas_area(canvas), THEME_TEXT, title);
    int help = MIN(HELP_ROWS + 1, inside.height / 2), rows = MIN(inside.height - help, menu->count);
    struct canvas list = canvas_part(&inside, (struct rect){0, 0, inside.width, rows});
    menu_place(menu, canvas, &list);
    for (int i = menu->top; i < MIN(menu->top + rows, menu->count); i++) {
        struct canvas line = canvas_part(&list, (struct rect){0, i - menu->top, list.width - 1, 1});
        if (settings_panel->rows.items[i].kind == ROW_VALUE)
            draw_value(settings_panel, editor, i, &line);
        else
            draw_neighbourhoods(settings_panel, editor_layer(editor)->settings.wolfram.code,
                                settings_panel->rows.items[i], &line);
    }
    menu_draw_more(menu, &list);
    struct canvas below =
        canvas_part(&inside, (struct rect){0, rows, inside.width, inside.height - rows});
    draw_help(chosen(settings_panel), &below);
}

static void settings_panel_release(struct panel *panel)
{
    free(((struct settings_panel *)panel)->rows.items);
}

/* It begins with this layer alone if the layer has an algorithm of its own. */
struct panel *settings_panel_open(const struct editor *editor)
{
    const struct assignment *algorithm =
        config_find(editor_config(editor), editor->document.layer, SETTING(algorithm));
    struct settings_panel *settings_panel = alloc_zeroed(1, sizeof *settings_panel);
    settings_panel->panel = (struct panel){settings_panel_handle, settings_panel_draw,
                                           .release = settings_panel_release, .side = SIDE};
    settings_panel->one_layer = algorithm && algorithm->scope.layer != ALL_LAYERS;
    set_typing(settings_panel, false);
    return &settings_panel->panel;
}
