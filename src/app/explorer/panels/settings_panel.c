#include "explorer/panels/settings_panel.h"

#include <stdlib.h>

#include "base/text.h"
#include "config/value.h"
#include "config/value_parse.h"
#include "editor/editor_entries.h"
#include "editor/editor_stages.h"
#include "explorer/panels/gallery_panel.h"
#include "explorer/panels/nudge.h"
#include "explorer/panels/settings_draw.h"
#include "explorer/panels/swatch_panel.h"
#include "explorer/panels/switches_draw.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"

enum { PANEL_WIDTH = 39, LEAST_HELP_ROWS = 4 };

struct settings_panel {
    struct panel panel;
    settings_rows rows;
    struct settings_row open; /* the section, or the thing or vault, that is unfolded */
    struct menu menu;
    struct tuning tuning;
    int marked; /* the switch that is in brackets, in a row of them */
    bool typing;
    bool layered; /* the world has more than one layer */
    struct field field;
};

static struct settings_row chosen(const struct settings_panel *self)
{
    return tuning_show(&self->tuning, self->rows.items[self->menu.chosen]);
}

/* Returns how much two rows are alike. A row that has gone gives way to the one most like it. */
static int likeness(struct settings_row a, struct settings_row b)
{
    if (a.section != b.section)
        return 0;
    if (a.setting != b.setting || a.stage != b.stage)
        return 1;
    return 2 + (a.kind == b.kind) + (a.entry == b.entry) + (a.line == b.line);
}

/* Lists the rows again, and chooses `wanted`. */
static void list_rows(struct settings_panel *self, const struct editor *editor,
                      struct settings_row wanted)
{
    settings_rows_list(&self->rows, editor, self->open);
    self->layered = editor->document.game.world.layer_count > 1;
    self->menu.count = (int)self->rows.count;
    self->menu.chosen = 0;
    for (int i = 0; i < self->menu.count; i++)
        if (likeness(self->rows.items[i], wanted) > likeness(chosen(self), wanted))
            self->menu.chosen = i;
}

static bool set(struct settings_panel *self, struct editor *editor, union value value)
{
    return tuning_set(&self->tuning, chosen(self), editor, value);
}

static enum reply tune(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    union value value = tuning_value(&self->tuning, row, editor);
    char text[NUDGE_TEXT_SIZE];
    if (row.kind == ROW_STAGE) {
        unsigned char *choice = &value.list.items[row.stage];
        *choice = (unsigned char)nudge_choice(row.setting, *choice, way);
        set(self, editor, value);
    } else if (nudge_value(row.setting, &value, way, text)) {
        set(self, editor, value);
    } else {
        editor_say(editor, TONE_PLAIN, "%s has no %s value; press Enter to type one",
                   row.setting->key, way > 0 ? "next" : "previous");
    }
    return REPLY_STAY;
}

/* Returns the switches of the chosen row, and brings the mark onto one of them. */
static struct switch_row chosen_switches(struct settings_panel *self, const struct editor *editor)
{
    struct switch_row row =
        switches_row(settings_row_board(chosen(self), editor), chosen(self).line);
    self->marked = CLAMP(self->marked, 0, MAX(row.count - 1, 0));
    return row;
}

static enum reply move_mark(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    int count = MAX(chosen_switches(self, editor).count, 1);
    self->marked = (self->marked + way + count) % count;
    return REPLY_STAY;
}

static enum reply flip(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct switchboard board = settings_row_board(chosen(self), editor);
    board.value = tuning_value(&self->tuning, chosen(self), editor);
    struct switch_row row = switches_row(board, chosen(self).line);
    if (self->marked < row.count)
        set(self, editor, switches_flip(board, row.switches[self->marked]));
    return REPLY_STAY;
}

/* Opens the chosen heading, which closes any other, or with a `way` of -1 closes it. */
static enum reply unfold(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    if (way > 0)
        self->open = row;
    else if (row.open)
        self->open =
            (struct settings_row){.section = row.kind == ROW_ENTRY ? row.section : SECTION_NONE};
    list_rows(self, editor, row);
    if (way > 0 && row.kind == ROW_SECTION) /* This scrolls as many of its rows into view as fit. */
        self->menu.top = self->menu.chosen;
    return REPLY_STAY;
}

static enum reply toggle_fold(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    return unfold(panel, editor, chosen((struct settings_panel *)panel).open ? -1 : 1);
}

static enum reply add_thing(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = {ROW_ENTRY, SETTING(things), NO_STAGE, .section = SECTION_THINGS};
    tuning_finish(&self->tuning, editor);
    if (editor_add_thing(editor, tuning_layer(&self->tuning, row, editor))) {
        row.entry = settings_get(editor_layer(editor)->settings, 0, row.setting).number;
        self->open = row;
        list_rows(self, editor, row);
        self->menu.top = self->menu.chosen;
    }
    return REPLY_STAY;
}

static enum reply remove_entry(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    tuning_finish(&self->tuning, editor);
    if (editor_remove_entry(editor, tuning_layer(&self->tuning, chosen(self), editor),
                            chosen(self).setting, chosen(self).entry))
        self->open = (struct settings_row){.section = SECTION_THINGS};
    return REPLY_STAY;
}

static enum reply open_gallery(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    if (!gallery_suits(row)) {
        editor_say(editor, TONE_PLAIN, "This row has no values that a gallery could show");
        return REPLY_STAY;
    }
    if (!row.waiting)
        tuning_finish(&self->tuning, editor);
    if (!settings_row_exists(row, editor))
        return REPLY_STAY;
    const char *reason = settings_row_why_unused(row, editor);
    if (reason)
        editor_say(editor, TONE_PLAIN, "%s has no effect now: %s", setting_name(row.setting),
                   reason);
    else
        panel->child = gallery_panel_open(&self->tuning, row);
    return REPLY_STAY;
}

/* Returns the list of stages, for a change to it. */
static struct stage_plan begin_plan(struct settings_panel *self, struct editor *editor)
{
    tuning_finish(&self->tuning, editor);
    list_rows(self, editor, chosen(self));
    return editor_plan(editor, !self->tuning.one_layer);
}

/* Returns the stage of the chosen row, or the last stage if the row belongs to none. */
static int chosen_stage(const struct settings_panel *self, const struct stage_plan *plan)
{
    return chosen(self).stage == NO_STAGE ? plan->choices.count - 1 : chosen(self).stage;
}

/* Carries out a plan, and then chooses the heading of stage `next`. */
static enum reply apply_plan(struct settings_panel *self, struct editor *editor,
                             const struct stage_plan *plan, const char *change, int next)
{
    if (editor_set_stages(editor, plan, change))
        list_rows(self, editor, (struct settings_row){ROW_STAGE, algorithm_setting, .stage = next});
    return REPLY_STAY;
}

static enum reply add_stage(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct stage_plan plan = begin_plan(self, editor);
    int added = chosen_stage(self, &plan) + 1;
    if (stage_plan_insert(&plan, added, ALGORITHM_life))
        return apply_plan(self, editor, &plan, "the added stage", added);
    editor_say(editor, TONE_BAD, "A layer can have at most %d stages", MAX_STAGES);
    return REPLY_STAY;
}

static enum reply remove_stage(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct stage_plan plan = begin_plan(self, editor);
    int stage = chosen_stage(self, &plan);
    if (!stage_plan_remove(&plan, stage))
        return REPLY_STAY;
    return apply_plan(self, editor, &plan, "removing the stage", MAX(stage - 1, 0));
}

static enum reply move_stage(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct stage_plan plan = begin_plan(self, editor);
    int stage = chosen_stage(self, &plan);
    if (!stage_plan_swap(&plan, stage, stage + way))
        return REPLY_STAY;
    return apply_plan(self, editor, &plan, "moving the stage", stage + way);
}

static void start_typing(struct settings_panel *self, struct editor *editor)
{
    if (chosen(self).setting == SETTING(sample.layout)) {
        tuning_finish(&self->tuning, editor);
        self->panel.child = swatch_panel_open(editor, &self->tuning, chosen(self));
        return;
    }
    if (chosen(self).setting->type == VALUE_LAYOUT) {
        editor_say(editor, TONE_PLAIN, "Tiles are painted on the map: close this and press D");
        return;
    }
    char *text = settings_row_text(chosen(self), editor);
    field_set(&self->field, text);
    free(text);
    self->typing = true;
}

static bool set_typed(struct settings_panel *self, struct editor *editor)
{
    const struct setting *setting = chosen(self).setting;
    struct error error = {0};
    union value value;
    if (!self->field.text[0])
        return tuning_unset(&self->tuning, chosen(self), editor);
    if (!value_parse(setting, self->field.text, NO_LOCATION, &value, &error))
        return editor_complain(editor, &error);
    bool ok = set(self, editor, value);
    value_free(setting, value);
    return ok;
}

static enum reply type(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    start_typing((struct settings_panel *)panel, editor);
    return REPLY_STAY;
}

/* Enter sets the typed value, and Esc drops it. A value with a mistake stays to be corrected. */
static enum reply end_typing(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    self->typing = way > 0 && !set_typed(self, editor);
    return REPLY_STAY;
}

static enum reply revert(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    tuning_unset(&self->tuning, chosen(self), editor);
    return REPLY_STAY;
}

static enum reply switch_layers(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    tuning_finish(&self->tuning, editor);
    self->tuning.one_layer = !self->tuning.one_layer;
    return REPLY_STAY;
}

static enum reply reseed(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    tuning_reseed(&((struct settings_panel *)panel)->tuning, editor);
    return REPLY_STAY;
}

static enum reply leave(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    tuning_finish(&((struct settings_panel *)panel)->tuning, editor);
    return REPLY_CLOSE;
}

static bool typing(const struct panel *panel)
{
    return ((const struct settings_panel *)panel)->typing;
}

static bool on_row(const struct panel *panel)
{
    return !typing(panel);
}

static struct settings_row row_of(const struct panel *panel)
{
    return chosen((const struct settings_panel *)panel);
}

static bool on_stage(const struct panel *panel)
{
    return on_row(panel) && row_of(panel).kind == ROW_STAGE;
}

static bool on_value(const struct panel *panel)
{
    return on_row(panel) && row_of(panel).kind == ROW_VALUE;
}

static bool on_switches(const struct panel *panel)
{
    return on_row(panel) && row_of(panel).kind == ROW_SWITCHES;
}

static bool on_setting(const struct panel *panel)
{
    return on_value(panel) || on_switches(panel);
}

static bool on_entry(const struct panel *panel)
{
    return on_row(panel) && row_of(panel).kind == ROW_ENTRY;
}

static bool on_fold(const struct panel *panel)
{
    return on_entry(panel) || (on_row(panel) && row_of(panel).kind == ROW_SECTION);
}

static bool on_add_thing(const struct panel *panel)
{
    return on_row(panel) && row_of(panel).kind == ROW_ADD_THING;
}

static bool in_things(const struct panel *panel)
{
    return on_row(panel) && row_of(panel).section == SECTION_THINGS;
}

static bool on_drawing(const struct panel *panel)
{
    return on_value(panel) && row_of(panel).setting == SETTING(sample.layout);
}

static bool on_typed_value(const struct panel *panel)
{
    return on_value(panel) && !on_drawing(panel);
}

static bool on_layered_setting(const struct panel *panel)
{
    return on_setting(panel) && ((const struct settings_panel *)panel)->layered;
}

static bool has_gallery(const struct panel *panel)
{
    return on_row(panel) && gallery_suits(row_of(panel));
}

static bool on_algorithm(const struct panel *panel)
{
    return on_row(panel) && row_of(panel).setting == algorithm_setting;
}

/* clang-format off */
#define LEFT_AND_RIGHT {{PRESS_RIGHT, '+'}, {PRESS_LEFT, '-'}}
#define ENTER          {{PRESS_ENTER, ' '}, {0}}
#define DELETE         {{PRESS_DELETE, PRESS_BACKSPACE}, {0}}

static const struct panel_key keys[] = {
    {"Enter set|Esc cancel",  {{PRESS_ENTER}, {PRESS_ESCAPE}}, end_typing, typing},
    {"arrows tune",           LEFT_AND_RIGHT,     tune,          on_value},
    {"arrows algorithm",      LEFT_AND_RIGHT,     tune,          on_stage},
    {"arrows choose",         LEFT_AND_RIGHT,     move_mark,     on_switches},
    {"Enter flip",            ENTER,              flip,          on_switches},
    {"Enter open or close",   ENTER,              toggle_fold,   on_fold},
    {NULL,                    LEFT_AND_RIGHT,     unfold,        on_fold},
    {"Enter add",             ENTER,              add_thing,     on_add_thing},
    {"[/] move",              .applies = on_stage},
    {NULL,                    {{']'}, {'['}},     move_stage,    on_row},
    {"Del remove",            DELETE,             remove_stage,  on_stage},
    {"Del remove",            DELETE,             remove_entry,  on_entry},
    {"Enter paint",           ENTER,              type,          on_drawing},
    {"Enter type",            ENTER,              type,          on_typed_value},
    {"g gallery",             .applies = has_gallery},
    {NULL,                    {{'g'}, {0}},       open_gallery,  on_row},
    {"A add a thing",         {{'A'}, {0}},       add_thing,     in_things},
    {"A add a stage",         .applies = on_algorithm},
    {NULL,                    {{'A'}, {0}},       add_stage,     on_row},
    {"Tab one or all layers", .applies = on_layered_setting},
    {NULL,                    {{PRESS_TAB}, {0}}, switch_layers, on_row},
    {"Del revert",            DELETE,             revert,        on_setting},
    {NULL,                    {{'r'}, {0}},       reseed,        on_row},
    {"U undo|Esc close",      {{'e'}, {0}},       leave,         on_row},
};
/* clang-format on */

/* Skips the row of a Wolfram code's cases. A click does what Enter does, except on a value. */
static void after_moving(struct settings_panel *self, struct editor *editor, struct event event)
{
    if (chosen(self).kind == ROW_CASES)
        self->menu.chosen += event.key == PRESS_UP || event.key == PRESS_WHEEL_UP ? -1 : 1;
    if (event.kind != EVENT_CLICK)
        return;
    if (on_fold(&self->panel)) {
        toggle_fold(&self->panel, editor, 1);
    } else if (on_add_thing(&self->panel)) {
        add_thing(&self->panel, editor, 1);
    } else if (on_switches(&self->panel)) {
        int clicked = switches_locate(settings_row_board(chosen(self), editor), chosen(self).line,
                                      event.x - self->menu.area.x);
        if (clicked >= 0) {
            self->marked = clicked;
            flip(&self->panel, editor, 1);
        }
    }
}

static void settings_refresh(struct panel *panel, const struct editor *editor)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    const struct setting *before = chosen(self).setting;
    list_rows(self, editor, chosen(self));
    self->typing &= chosen(self).setting == before;
    if (chosen(self).kind == ROW_SWITCHES)
        chosen_switches(self, editor);
}

/* A digit begins to type a value, as if Enter had come first. Among counts, it flips that count. */
static enum reply settings_handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    uint32_t key = event_key(event);
    bool digit = key >= '0' && key <= '9';
    if (digit && on_switches(panel) && chosen(self).setting->type == VALUE_RULE) {
        struct switch_row row = chosen_switches(self, editor);
        if (row.switches[0].letter || (int)key - '0' >= row.count)
            return REPLY_STAY;
        self->marked = (int)key - '0';
        return flip(panel, editor, 1);
    }
    if (digit && on_value(panel))
        start_typing(self, editor);
    if (self->typing)
        field_handle(&self->field, event);
    else if (menu_handle(&self->menu, event))
        after_moving(self, editor, event);
    else
        return tuning_pass_key(&self->tuning, editor, key);
    return REPLY_STAY;
}

static int64_t settings_tick(struct panel *panel, struct editor *editor, int64_t now, bool *changed)
{
    return tuning_tick(&((struct settings_panel *)panel)->tuning, panel, editor, now, changed);
}

/* The help takes the room that it needs, but gives some up if all the rows then fit. */
static int count_shown_rows(const struct settings_panel *self, const struct editor *editor,
                            const struct canvas *inside)
{
    struct canvas ruler = canvas_part(inside, (struct rect){0, 0, inside->width, 0});
    int help = MAX(settings_draw_help(chosen(self), editor, self->marked, &ruler), LEAST_HELP_ROWS);
    if (!self->typing && self->menu.count + LEAST_HELP_ROWS <= inside->height)
        return self->menu.count;
    return MIN(inside->height - MIN(help, inside->height / 2), self->menu.count);
}

static void settings_draw(struct panel *panel, const struct editor *editor,
                          const struct canvas *canvas)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct menu *menu = &self->menu;
    settings_refresh(panel, editor);
    char title[40] = "Settings";
    if (self->tuning.waiting)
        text_append(title, sizeof title, ": making the map...");
    else if (self->tuning.one_layer)
        text_append(title, sizeof title, ": layer %d only", editor->document.layer + 1);
    else if (editor->document.game.world.layer_count > 1)
        text_append(title, sizeof title, ": all layers");
    struct canvas inside = canvas_frame(canvas, canvas_area(canvas), THEME_TEXT, title);

    int rows = count_shown_rows(self, editor, &inside);
    struct canvas list = canvas_part(&inside, (struct rect){0, 0, inside.width, rows});
    menu_place(menu, canvas, &list);
    for (int i = menu->top; i < MIN(menu->top + rows, menu->count); i++) {
        struct canvas line = canvas_part(&list, (struct rect){0, i - menu->top, list.width - 1, 1});
        settings_draw_row(tuning_show(&self->tuning, self->rows.items[i]), editor,
                          i == menu->chosen, self->marked, &line);
        if (i == menu->chosen && self->typing)
            field_draw(&self->field, &line, SETTINGS_VALUE_COLUMN, 0);
    }
    menu_draw_more(menu, &list);
    struct canvas below =
        canvas_part(&inside, (struct rect){0, rows, inside.width, inside.height - rows});
    settings_draw_help(chosen(self), editor, self->marked, &below);
}

static void settings_release(struct panel *panel)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    tuning_drop(&self->tuning);
    free(self->rows.items);
}

static bool layers_differ(const struct world *world)
{
    CONFIG_EACH(world->config, given)
        if (given->scope.layer != ALL_LAYERS && given->scope.layer < world->layer_count &&
            config_find_for_entry(world->config, given->scope.layer, given->scope.entry,
                                  given->setting) == given)
            return world->layer_count > 1;
    return false;
}

struct panel *settings_panel_open(const struct editor *editor)
{
    struct settings_panel *self = alloc_zeroed(1, sizeof *self);
    self->tuning.one_layer = layers_differ(&editor->document.game.world);
    list_rows(self, editor, (struct settings_row){0});
    self->panel = (struct panel){settings_handle,
                                 settings_draw,
                                 settings_tick,
                                 settings_release,
                                 .side = PANEL_WIDTH,
                                 PANEL_KEYS(keys),
                                 .refresh = settings_refresh};
    return &self->panel;
}
