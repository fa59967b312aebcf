/* The panel that adds life or a Wolfram code to a layer as it stands. */
#include "explorer/panels/openers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "config/value_parse.h"
#include "editor/editor_stages.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"

/* One automaton to add or, with `replaces`, another code for the one that was added last. */
struct row {
    struct stage stage;
    bool replaces;
};

struct append_panel {
    struct panel panel;
    struct row rows[ALGORITHM_COUNT + 1];
    struct menu menu;
    struct field code;
};

/* An automaton whose rule is a number has it typed here. Any other rule is left to the settings. */
static bool takes_code(const struct stage *stage)
{
    return stage->algorithm->rule && stage->algorithm->rule->type == VALUE_COUNT;
}

static int code_of(const struct stage *stage)
{
    return setting_get(stage->algorithm->rule, &stage->params).number;
}

/* This runs at every event and frame, since an undo or a reload can take the last stage away. */
static void list_rows(struct panel *panel, const struct editor *editor)
{
    struct append_panel *append = (struct append_panel *)panel;
    const struct layer *layer = editor_layer(editor);
    struct config_view view = resolved_view(editor->document.game.world.resolved, layer->index, 0);
    struct menu *menu = &append->menu;
    menu->count = 0;
    for (int algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++)
        if (algorithms[algorithm]->generations)
            append->rows[menu->count++] = (struct row){stage_read(view, algorithm), false};
    const struct stage *last = settings_last_stage(layer->settings);
    if (takes_code(last) && !last->blank)
        append->rows[menu->count++] = (struct row){*last, true};
    menu->chosen = MIN(menu->chosen, menu->count - 1);
}

static enum reply add(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    const struct append_panel *append = (struct append_panel *)panel;
    const struct row *row = &append->rows[append->menu.chosen];
    struct error error = {0};
    union value code = {0};
    bool coded = takes_code(&row->stage);
    if (coded &&
        !value_parse(row->stage.algorithm->rule, append->code.text, NO_LOCATION, &code, &error)) {
        editor_complain(editor, &error);
        return REPLY_STAY;
    }
    if (row->replaces ? editor_replace_rule(editor, code)
                      : editor_append(editor, row->stage.number, coded ? &code : NULL))
        editor_say(editor, TONE_PLAIN,
                   "The new stage is at generation 0: g steps it, and e changes its rule");
    return REPLY_CLOSE;
}

static const struct panel_key keys[] = {
    {"Enter add", .keys.forward = {PRESS_ENTER}, .act = add},
    {.hint = "arrows choose|0-9 code|Esc close"},
};

/* Chooses the automaton whose name begins with the key, and returns whether there is one. */
static bool choose_by_initial(struct append_panel *append, uint32_t key)
{
    for (int i = 0; i < append->menu.count; i++) {
        if ((uint32_t)append->rows[i].stage.algorithm->name[0] == key) {
            append->menu.chosen = i;
            return true;
        }
    }
    return false;
}

static enum reply append_handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct append_panel *append = (struct append_panel *)panel;
    struct menu *menu = &append->menu;
    uint32_t key = event_key(event);
    bool typing = key == PRESS_BACKSPACE ||
                  (event.kind != EVENT_CLICK && event.key < 128 && isdigit((int)event.key));
    bool named = choose_by_initial(append, key),
         coded = takes_code(&append->rows[menu->chosen].stage);
    if (named && !coded)
        return add(panel, editor, 1);
    if (typing && !coded)
        menu->chosen = menu->count - 1;
    if (typing)
        field_handle(&append->code, event);
    return typing || named || menu_handle(menu, event) ? REPLY_STAY : REPLY_UNUSED;
}

static void draw_row(const struct append_panel *append, int index, const struct grid *grid,
                     const struct canvas *list)
{
    const struct stage *stage = &append->rows[index].stage;
    bool chosen = index == append->menu.chosen;
    char label[32];
    if (append->rows[index].replaces)
        snprintf(label, sizeof label, "in place of %d", code_of(stage));
    else
        snprintf(label, sizeof label, "%s%s", stage->algorithm->name,
                 takes_code(stage) ? " code" : "");
    int x = canvas_print(list, 0, index, chosen ? THEME_CHOSEN : THEME_TEXT, " %-16s", label) + 1;
    if (takes_code(stage) && chosen) {
        field_draw(&append->code, list, x, index);
    } else if (takes_code(stage)) {
        canvas_text(list, x, index, THEME_DIM, append->code.text);
    } else if (stage->algorithm->rule_text) {
        char *rule = stage->algorithm->rule_text(&stage->params, grid);
        canvas_text(list, x, index, THEME_DIM, rule);
        free(rule);
    }
}

static void append_draw(struct panel *panel, const struct editor *editor,
                        const struct canvas *canvas)
{
    struct append_panel *append = (struct append_panel *)panel;
    list_rows(&append->panel, editor);
    int rows = append->menu.count;
    struct canvas inside = theme_dialog(canvas, 34, rows + 2, "Add an automaton");
    struct canvas list = canvas_part(&inside, (struct rect){0, 0, inside.width, rows});
    menu_place(&append->menu, canvas, &list);
    for (int row = 0; row < rows; row++)
        draw_row(append, row, &editor_layer(editor)->grid, &list);
    canvas_text(&inside, 1, rows + 1, THEME_DIM,
                takes_code(&append->rows[append->menu.chosen].stage)
                    ? "Type a code; try 30, 90 or 110"
                    : "It runs on the cave as it stands");
}

void open_append(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    if (!editor_check_not_frozen(editor, "stages to add to"))
        return;
    struct append_panel *append = alloc_zeroed(1, sizeof *append);
    list_rows(&append->panel, editor);
    const struct stage *last = &append->rows[append->menu.count - 1].stage;
    char code[16] = "";
    if (takes_code(last))
        snprintf(code, sizeof code, "%d", code_of(last));
    field_set(&append->code, code);
    append->panel =
        (struct panel){append_handle, append_draw, PANEL_KEYS(keys), .refresh = list_rows};
    explorer_open_panel(explorer, &append->panel);
}
