#include "explorer/panels/settings_panel.h"

#include <stdlib.h>

#include "base/text.h"
#include "config/value.h"
#include "config/value_parse.h"
#include "editor/editor_stages.h"
#include "explorer/panels/nudge.h"
#include "explorer/panels/settings_rows.h"
#include "explorer/panels/swatch_panel.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"

enum { PANEL_WIDTH = 39, HELP_ROWS = 6 };

struct settings_panel {
    struct panel panel;
    settings_rows rows;
    struct menu menu;
    bool one_layer;  /* changes are for the layer in view, and not for all */
    int marked_case; /* of a truth table, from the left, which is its highest bit */
    bool typing;
    bool layered; /* the world has more than one layer */
    struct field field;
};

static struct settings_row chosen(const struct settings_panel *self)
{
    return self->rows.items[self->menu.chosen];
}

/* Lists the rows again, and chooses `wanted` if it is still among them. */
static void list_rows(struct settings_panel *self, const struct editor *editor,
                      struct settings_row wanted)
{
    settings_rows_list(&self->rows, editor);
    self->layered = editor->document.game.world.layer_count > 1;
    self->menu.count = (int)self->rows.count;
    self->menu.chosen = 0;
    for (int i = 0; i < self->menu.count; i++) {
        struct settings_row row = self->rows.items[i];
        if (row.kind == wanted.kind && row.setting == wanted.setting && row.stage == wanted.stage &&
            row.entry == wanted.entry)
            self->menu.chosen = i;
    }
}

static int target_layer(const struct settings_panel *self, const struct editor *editor)
{
    bool one_layer = self->one_layer || settings_row_has_own_list(chosen(self), editor);
    return one_layer && !chosen(self).setting->whole_world ? editor->document.layer : ALL_LAYERS;
}

/* Whether the chosen row's value is this layer's own, which a change for all layers will leave. */
static bool is_spared(const struct settings_panel *self, const struct editor *editor)
{
    const struct assignment *given = settings_row_source(chosen(self), editor);
    return target_layer(self, editor) == ALL_LAYERS &&
           editor->document.game.world.layer_count > 1 && given && given->scope.layer != ALL_LAYERS;
}

/* Explains a change that did not show on this layer. It returns true, to end a chain of steps. */
static bool tell_if_spared(const struct settings_panel *self, struct editor *editor)
{
    if (is_spared(self, editor))
        editor_say(editor, TONE_PLAIN,
                   "Layer %d keeps its own value; press Tab to change this layer",
                   editor->document.layer + 1);
    return true;
}

/*
 * A new list for `algorithm` keeps the own settings and the edits of the stages that stay in place.
 */
static bool set_algorithms(const struct settings_panel *self, struct editor *editor,
                           struct choice_list choices)
{
    struct stage_plan plan = editor_plan(editor, !self->one_layer);
    plan.choices = choices;
    return editor_set_stages(editor, &plan, "algorithm");
}

static bool set(const struct settings_panel *self, struct editor *editor, union value value)
{
    struct settings_row row = chosen(self);
    if (row.setting == algorithm_setting)
        return set_algorithms(self, editor, value.list);
    return editor_set(editor, target_layer(self, editor), settings_row_entry(row, editor),
                      row.setting, value) &&
           tell_if_spared(self, editor);
}

static bool unset(const struct settings_panel *self, struct editor *editor)
{
    struct settings_row row = chosen(self);
    return editor_unset(editor, target_layer(self, editor), settings_row_entry(row, editor),
                        row.setting) &&
           tell_if_spared(self, editor);
}

/* Returns the value that a change starts from: the one shown, or the shared one that it hides. */
static union value value_to_change(const struct settings_panel *self, const struct editor *editor)
{
    struct settings_row row = chosen(self);
    if (!is_spared(self, editor) || row.setting == algorithm_setting)
        return settings_row_value(row, editor);
    return config_read_value(resolved_view(editor->document.game.world.resolved, ALL_LAYERS,
                                           settings_row_entry(row, editor)),
                             row.setting);
}

static void nudge(const struct settings_panel *self, struct editor *editor, int way)
{
    struct settings_row row = chosen(self);
    union value value = value_to_change(self, editor);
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
}

static void flip_result(const struct settings_panel *self, struct editor *editor)
{
    set(self, editor,
        (union value){.number = value_to_change(self, editor).number ^ 0x80 >> self->marked_case});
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
    struct stage_plan plan = editor_plan(editor, !self->one_layer);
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
    struct stage_plan plan = editor_plan(editor, !self->one_layer);
    int stage = chosen_stage(self, &plan);
    if (!stage_plan_remove(&plan, stage))
        return REPLY_STAY;
    return apply_plan(self, editor, &plan, "removing the stage", MAX(stage - 1, 0));
}

static enum reply move_stage(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct stage_plan plan = editor_plan(editor, !self->one_layer);
    int stage = chosen_stage(self, &plan);
    if (!stage_plan_swap(&plan, stage, stage + way))
        return REPLY_STAY;
    return apply_plan(self, editor, &plan, "moving the stage", stage + way);
}

static void start_typing(struct settings_panel *self, struct editor *editor)
{
    if (chosen(self).setting == SETTING(sample.layout)) {
        self->panel.child =
            swatch_panel_open(editor, chosen(self).stage, target_layer(self, editor));
        return;
    }
    if (chosen(self).setting->type == VALUE_LAYOUT) {
        editor_say(editor, TONE_PLAIN, "Tiles are drawn with the cursor: close this and press i");
        return;
    }
    char *text = settings_row_text(chosen(self), editor);
    field_set(&self->field, text);
    free(text);
    self->typing = true;
}

static bool set_typed(const struct settings_panel *self, struct editor *editor)
{
    const struct setting *setting = chosen(self).setting;
    struct error error = {0};
    union value value;
    if (!self->field.text[0])
        return unset(self, editor);
    if (!value_parse(setting, self->field.text, NO_LOCATION, &value, &error))
        return editor_complain(editor, &error);
    bool ok = set(self, editor, value);
    value_free(setting, value);
    return ok;
}

static enum reply tune(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    if (chosen(self).kind == ROW_RESULTS)
        self->marked_case = (self->marked_case + way + TRUTH_TABLE_CASES) % TRUTH_TABLE_CASES;
    else
        nudge(self, editor, way);
    return REPLY_STAY;
}

static enum reply type_or_flip(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    if (chosen(self).kind == ROW_RESULTS)
        flip_result(self, editor);
    else
        start_typing(self, editor);
    return REPLY_STAY;
}

/*
 * Sets the typed value or, the other way, drops it. A value with a mistake stays to be corrected.
 */
static enum reply end_typing(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    self->typing = way > 0 && !set_typed(self, editor);
    return REPLY_STAY;
}

static enum reply revert(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    unset((struct settings_panel *)panel, editor);
    return REPLY_STAY;
}

static enum reply switch_layers(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    self->one_layer = !self->one_layer;
    return REPLY_STAY;
}

static enum reply reseed(struct panel *panel, struct editor *editor, int way)
{
    (void)panel, (void)way;
    editor_reseed(editor, world_pick_seed(rng_entropy()));
    return REPLY_STAY;
}

static bool typing(const struct panel *panel)
{
    return ((const struct settings_panel *)panel)->typing;
}

static bool on_row(const struct panel *panel)
{
    return !typing(panel);
}

static bool on_stage(const struct panel *panel)
{
    return on_row(panel) && chosen((const struct settings_panel *)panel).kind == ROW_STAGE;
}

static bool on_value(const struct panel *panel)
{
    return on_row(panel) && !on_stage(panel);
}

static bool on_drawing(const struct panel *panel)
{
    return on_value(panel) &&
           chosen((const struct settings_panel *)panel).setting == SETTING(sample.layout);
}

static bool on_typed_value(const struct panel *panel)
{
    return on_value(panel) && !on_drawing(panel);
}

static bool on_layered_value(const struct panel *panel)
{
    return on_value(panel) && ((const struct settings_panel *)panel)->layered;
}

/* Whether the hint for adding a stage is of more use here than others that it would push out. */
static bool suggests_stage(const struct panel *panel)
{
    const struct settings_panel *self = (const struct settings_panel *)panel;
    return on_row(panel) && (!self->layered || chosen(self).setting == algorithm_setting);
}

/* clang-format off */
static const struct panel_key keys[] = {
    {"Enter set|Esc cancel",  {{PRESS_ENTER}, {PRESS_ESCAPE}},         end_typing,    typing},
    {"arrows tune",           {{PRESS_RIGHT, '+'}, {PRESS_LEFT, '-'}}, tune,          on_value},
    {"arrows algorithm",      {{PRESS_RIGHT, '+'}, {PRESS_LEFT, '-'}}, tune,          on_stage},
    {"[/] move",              .applies = on_stage},
    {NULL,                    {{']'}, {'['}},                          move_stage,    on_row},
    {"Del remove",            {{PRESS_DELETE, PRESS_BACKSPACE}, {0}},  remove_stage,  on_stage},
    {"Enter paint",           {{PRESS_ENTER, ' '}, {0}},               type_or_flip,  on_drawing},
    {"Enter type",            {{PRESS_ENTER, ' '}, {0}},               type_or_flip,  on_typed_value},
    {"A add a stage",         .applies = suggests_stage},
    {NULL,                    {{'A'}, {0}},                            add_stage,     on_row},
    {"Tab one or all layers", .applies = on_layered_value},
    {NULL,                    {{PRESS_TAB}, {0}},                      switch_layers, on_row},
    {"Del revert",            {{PRESS_DELETE, PRESS_BACKSPACE}, {0}},  revert,        on_value},
    {NULL,                    {{'r'}, {0}},                            reseed,        on_row},
    {"U undo|Esc close",      {{'e'}, {0}},                            panel_close,   on_row},
};
/* clang-format on */

/* The two rows of a truth table are one stop, and a click on them flips the case under it. */
static void after_moving(struct settings_panel *self, struct editor *editor, struct event event)
{
    if (chosen(self).kind == ROW_CASES)
        self->menu.chosen += event.key == PRESS_UP || event.key == PRESS_WHEEL_UP ? -1 : 1;
    int column = (event.x - self->menu.area.x - 1) / TRUTH_TABLE_CASE_WIDTH;
    if (event.kind == EVENT_CLICK && chosen(self).kind == ROW_RESULTS &&
        column < TRUTH_TABLE_CASES) {
        self->marked_case = column;
        flip_result(self, editor);
    }
}

static void settings_refresh(struct panel *panel, const struct editor *editor)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    list_rows(self, editor, chosen(self));
}

/* A digit begins to type a value, as if Enter had come first. */
static enum reply settings_handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    uint32_t key = event_key(event);
    if (!self->typing && chosen(self).kind == ROW_VALUE && key >= '0' && key <= '9')
        start_typing(self, editor);
    if (self->typing)
        field_handle(&self->field, event);
    else if (menu_handle(&self->menu, event))
        after_moving(self, editor, event);
    else
        return REPLY_UNUSED;
    return REPLY_STAY;
}

static void settings_draw(struct panel *panel, const struct editor *editor,
                          const struct canvas *canvas)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct menu *menu = &self->menu;
    settings_refresh(panel, editor);
    char title[40] = "Settings";
    if (self->one_layer)
        text_append(title, sizeof title, ": layer %d only", editor->document.layer + 1);
    else if (editor->document.game.world.layer_count > 1)
        text_append(title, sizeof title, ": all layers");
    struct canvas inside = canvas_frame(canvas, canvas_area(canvas), THEME_TEXT, title);

    int help = MIN(HELP_ROWS + 1, inside.height / 2), rows = MIN(inside.height - help, menu->count);
    struct canvas list = canvas_part(&inside, (struct rect){0, 0, inside.width, rows});
    menu_place(menu, canvas, &list);
    for (int i = menu->top; i < MIN(menu->top + rows, menu->count); i++) {
        struct canvas line = canvas_part(&list, (struct rect){0, i - menu->top, list.width - 1, 1});
        bool is_chosen = i == menu->chosen;
        settings_row_draw(self->rows.items[i], editor, is_chosen,
                          is_chosen ? self->marked_case : -1, &line);
        if (is_chosen && self->typing)
            field_draw(&self->field, &line, SETTINGS_VALUE_COLUMN, 0);
    }
    menu_draw_more(menu, &list);
    struct canvas below =
        canvas_part(&inside, (struct rect){0, rows, inside.width, inside.height - rows});
    settings_row_draw_help(chosen(self), editor, &below);
}

static void settings_release(struct panel *panel)
{
    free(((struct settings_panel *)panel)->rows.items);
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
    self->one_layer = layers_differ(&editor->document.game.world);
    list_rows(self, editor, (struct settings_row){0});
    self->panel =
        (struct panel){settings_handle,     settings_draw,    .release = settings_release,
                       .side = PANEL_WIDTH, PANEL_KEYS(keys), .refresh = settings_refresh};
    return &self->panel;
}
