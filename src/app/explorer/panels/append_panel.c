#include "explorer/panels/append_panel.h"

#include <ctype.h>
#include <stdio.h>

#include "config/value.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"

/* The last row is there once a code has been added. */
enum { ROW_LIFE, ROW_WOLFRAM, ROW_RECODE };

struct append {
    struct panel panel;
    struct menu menu;
    struct field code;
};

/* At every event and frame, since an undo or a reload can take the code away. */
static void count_rows(struct menu *menu, const struct layer *layer)
{
    bool added = layer_last_algorithm(layer) == ALGORITHM_wolfram &&
                 (layer->stages.count > 1 || layer->settings.layout);
    menu->count = added ? ROW_RECODE + 1 : ROW_RECODE;
    menu->chosen = MIN(menu->chosen, menu->count - 1);
}

static enum reply add(const struct append *append, struct editor *editor)
{
    struct error error = {0};
    union value code = {0};
    int row = append->menu.chosen;
    if (row != ROW_LIFE &&
        !value_parse(SETTING(wolfram.code), append->code.text, NO_LOCATION, &code, &error)) {
        editor_complain(editor, &error);
        return REPLY_STAY;
    }
    if (row == ROW_RECODE
            ? editor_recode(editor, code.number)
            : editor_append(editor, row == ROW_LIFE ? ALGORITHM_life : ALGORITHM_wolfram,
                            code.number))
        editor_say(editor, TONE_PLAIN, "At generation 0: g steps it, e changes its rule");
    return REPLY_CLOSE;
}

static enum reply append_handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct append *append = (struct append *)panel;
    struct menu *menu = &append->menu;
    uint32_t key = event_key(event);
    bool typing = key == PRESS_BACKSPACE ||
                  (event.kind != EVENT_CLICK && event.key < 128 && isdigit((int)event.key));
    count_rows(menu, editor_layer(editor));
    if (key == 'l' || key == 'w')
        menu->chosen = key == 'l' ? ROW_LIFE : ROW_WOLFRAM;
    if (typing && menu->chosen == ROW_LIFE)
        menu->chosen = menu->count - 1;

    if (key == 'l' || key == PRESS_ENTER)
        return add(append, editor);
    if (typing)
        field_handle(&append->code, event);
    return typing || key == 'w' || menu_handle(menu, event) ? REPLY_STAY : REPLY_UNUSED;
}

static void append_draw(struct panel *panel, const struct editor *editor,
                        const struct canvas *canvas)
{
    struct append *append = (struct append *)panel;
    const struct layer *layer = editor_layer(editor);
    count_rows(&append->menu, layer);
    int rows = append->menu.count;
    struct canvas inside = theme_dialog(canvas, 34, rows + 2, "Add to this layer");
    struct canvas list = canvas_part(&inside, (struct rect){0, 0, inside.width, rows});
    char rule[RULE_TEXT_SIZE], instead[32];
    rule_format(life_rule(&layer->settings, &layer->grid), rule);
    snprintf(instead, sizeof instead, "in place of %d", layer->settings.wolfram.code);
    const char *const labels[] = {"life", "Wolfram code", instead};
    menu_place(&append->menu, canvas, &list);

    for (int row = 0; row < rows; row++) {
        bool chosen = row == append->menu.chosen;
        int x =
            canvas_print(&list, 0, row, chosen ? THEME_CHOSEN : THEME_TEXT, " %-16s", labels[row]) +
            1;
        if (row != ROW_LIFE && chosen)
            field_draw(&append->code, &list, x, row);
        else
            canvas_text(&list, x, row, THEME_DIM, row == ROW_LIFE ? rule : append->code.text);
    }
    canvas_text(&inside, 1, rows + 1, THEME_DIM, "Type a code; try 30, 90 or 110");
}

struct panel *append_panel_open(const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    struct append *append = alloc_zeroed(1, sizeof *append);
    char code[8];
    snprintf(code, sizeof code, "%d", layer->settings.wolfram.code);
    field_set(&append->code, code);
    append->panel = (struct panel){append_handle, append_draw,
                                   .hints = "Enter add|arrows choose|0-9 code|Esc close"};
    return &append->panel;
}
