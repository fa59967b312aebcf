/* The panel that adds life or a Wolfram code to a layer as it stands. */
#include "explorer/panels/inside.h"

enum { VALUE_X = 18 };

/* The rows are the automata to add, and perhaps another code for the one that was added last. */
struct append {
    struct panel panel;
    struct stage rows[ALGORITHM_COUNT + 1];
    int automata;
};

/* An automaton whose rule is a number has it typed here. Any other rule is left to the settings. */
static bool takes_code(const struct stage *stage)
{
    return stage->algorithm->rule && stage->algorithm->rule->type == VALUE_COUNT;
}

static struct phrase code_of(const struct stage *stage)
{
    return phrase_of("%d", setting_get(stage->algorithm->rule, &stage->params).number);
}

static void refresh(void *panel)
{
    struct append *self = panel;
    struct menu *menu = &self->panel.menu;
    const struct document *document = &self->panel.editor->document;
    struct config_view view = resolved_view(document->game.world.resolved, document->layer, 0);
    menu->count = 0;
    for (int algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++)
        if (algorithms[algorithm]->generations)
            self->rows[menu->count++] = stage_read(view, algorithm);
    self->automata = menu->count;
    const struct stage *last = settings_last_stage(editor_layer(self->panel.editor)->settings);
    if (takes_code(last) && !last->blank)
        self->rows[menu->count++] = *last;
    menu->chosen = MIN(menu->chosen, menu->count - 1);
}

static void add(void *panel)
{
    struct append *self = panel;
    struct editor *editor = self->panel.editor;
    const struct stage *stage = &self->rows[self->panel.menu.chosen];
    struct error error = {0};
    union value code = {0};
    if (takes_code(stage) &&
        !value_parse(stage->algorithm->rule, self->panel.field.text, NO_LOCATION, &code, &error)) {
        editor_complain(editor, &error);
        return;
    }
    if (self->panel.menu.chosen == self->automata
            ? editor_replace_rule(editor, code)
            : editor_append(editor, stage->number, takes_code(stage) ? &code : NULL))
        editor_say(editor, TONE_PLAIN,
                   "The new stage is at generation 0: g steps it, and e changes its rule");
    panel_close(self);
}

/* An initial chooses its automaton, and adds that unless it needs a code. Digits type the code. */
static bool handle(void *panel, struct event event)
{
    struct append *self = panel;
    struct menu *menu = &self->panel.menu;
    for (int i = 0; i < self->automata; i++) {
        if ((uint32_t)self->rows[i].algorithm->name[0] != event_key(event))
            continue;
        menu->chosen = i;
        if (!takes_code(&self->rows[i]))
            add(self);
        return true;
    }
    if (event.key != PRESS_BACKSPACE && !(event.key < 128 && isdigit((int)event.key)))
        return menu_handle(menu, event);
    if (!takes_code(&self->rows[menu->chosen]))
        menu->chosen = menu->count - 1;
    return field_handle(&self->panel.field, event);
}

static void draw_row(void *panel, int index, const struct canvas *line)
{
    const struct append *self = panel;
    const struct stage *stage = &self->rows[index];
    const struct algorithm *algorithm = stage->algorithm;
    struct phrase rule =
        takes_code(stage)
            ? code_of(stage)
            : algorithm->rule_text(&stage->params, &editor_layer(self->panel.editor)->grid);
    struct canvas label = canvas_columns(line, 0, VALUE_X - 1);
    if (index == self->automata)
        canvas_print(line, 1, 0, THEME_TEXT, "in place of %s", rule.text);
    else
        canvas_print(line, 1, 0, THEME_TEXT, takes_code(stage) ? "%s code" : "%s", algorithm->name);
    canvas_text(line, VALUE_X, 0, THEME_DIM,
                takes_code(stage) ? self->panel.field.text : rule.text);
    if (index == self->panel.menu.chosen)
        theme_mark(&label);
    if (index == self->panel.menu.chosen && takes_code(stage))
        field_draw(&self->panel.field, line, VALUE_X, 0);
}

static void draw(void *panel, const struct canvas *canvas)
{
    struct append *self = panel;
    int rows = self->panel.menu.count;
    struct canvas inside = theme_dialog(canvas, 34, rows + 2, "Add an automaton");
    panel_draw_list(panel, &inside, draw_row);
    canvas_text(&inside, 1, rows + 1, THEME_DIM,
                takes_code(&self->rows[self->panel.menu.chosen])
                    ? "Type a code; try 30, 90 or 110"
                    : "It runs on the cave as it stands");
}

static const struct panel_key keys[] = {
    {"Enter add|arrows choose|0-9 code|Esc close", .keys.forward = {PRESS_ENTER}, .act = add},
};

static const struct panel_type type = {sizeof(struct append), PANEL_KEYS(keys), .refresh = refresh,
                                       .handle = handle, .draw = draw};

void open_append(struct explorer *explorer)
{
    if (!editor_check_not_frozen(&explorer->editor, "stages to add to"))
        return;
    struct append *self = panel_open(explorer, &type);
    self->panel.menu.unmarked = true;
    refresh(self);
    const struct stage *last = &self->rows[self->panel.menu.count - 1];
    field_set(&self->panel.field, takes_code(last) ? code_of(last).text : "");
}
