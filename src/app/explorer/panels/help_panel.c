#include "explorer/panels/help_panel.h"

#include "explorer/keys.h"
#include "tui/menu.h"
#include "tui/theme.h"

enum { COLUMN = 38, LABEL = 10, MAIN_ROWS = 19 };

struct help {
    struct panel panel;
    int top, page;
};

static enum reply help_handle(struct panel *panel, struct editor *editor, struct event event)
{
    (void)editor;
    struct help *help = (struct help *)panel;
    switch (event_key(event)) {
    case '?':
    case PRESS_ENTER:
        return REPLY_CLOSE;
    case 'j':
    case PRESS_DOWN:
    case PRESS_WHEEL_DOWN:
        help->top++;
        return REPLY_STAY;
    case 'k':
    case PRESS_UP:
    case PRESS_WHEEL_UP:
        help->top--;
        return REPLY_STAY;
    case ' ':
    case PRESS_PAGE_DOWN:
    case PRESS_PAGE_UP:
        help->top += event.key == PRESS_PAGE_UP ? -help->page : help->page;
        return REPLY_STAY;
    default:
        return REPLY_UNUSED;
    }
}

static int draw_glyphs(const struct canvas *canvas, int y)
{
    static const char *const glyphs[] = {"@ you",  "< start", "> exit",  "$ treasure",
                                         "# wall", ". floor", ", tunnel"};
    for (int i = 0, x = 0; i < COUNT_OF(glyphs); i++) {
        if (x + canvas_text_width(canvas, glyphs[i]) >= canvas->width) {
            x = 0;
            y++;
        }
        canvas_put(canvas, x, y, (uint32_t)glyphs[i][0], THEME_STRONG);
        x = canvas_text(canvas, x + 1, y, THEME_DIM, glyphs[i] + 1) + 2;
    }
    return y + 1;
}

/*
 * Draws from row `top` and returns the row after the last. Two columns are filled so that the
 * explorer's main keys come first in both, and show at once in 24 lines.
 */
static int draw_keys(const struct canvas *canvas, int top)
{
    int columns = canvas->width >= 2 * COLUMN - 1 ? 2 : 1, column = 0, ends[2] = {top, top};
    for (const struct binding *binding = key_table; binding < key_table + key_count; binding++) {
        if (binding->section) {
            bool first_is_full = ends[0] - top >= MAIN_ROWS;
            column = columns == 2 && first_is_full && ends[1] <= ends[0];
            if (binding->mode != MODE_MAP && columns == 2)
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
    return draw_glyphs(canvas, MAX(ends[0], ends[1]) + 1);
}

static void help_draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    (void)editor;
    struct help *help = (struct help *)panel;
    int width = 2 * COLUMN;
    struct canvas ruler = {.width = MIN(width, canvas->width - 2 * THEME_FRAME_X)}; /* no rows */
    int rows = draw_keys(&ruler, 0);
    struct canvas inside = theme_dialog(canvas, width, rows, "Keys");
    help->page = MAX(inside.height - 1, 1);
    help->top = MAX(MIN(help->top, rows - inside.height), 0);
    draw_keys(&inside, -help->top);
    menu_draw_more(&(struct menu){.count = rows, .top = help->top}, &inside);
}

struct panel *help_panel_open(void)
{
    struct help help = {.panel = {help_handle, help_draw, .hints = "arrows scroll|Esc close"}};
    return alloc_copy(&help, 1, sizeof help);
}
