#include "tui/menu.h"

#include "tui/theme.h"

static bool click(struct menu *menu, struct event event)
{
    struct rect area = menu->area;
    int x = event.x - area.x, y = event.y - area.y;
    if (x < 0 || x >= area.width || y < 0 || y >= area.height || menu->top + y >= menu->count)
        return false;
    menu->chosen = menu->top + y;
    return true;
}

bool menu_handle(struct menu *menu, struct event event)
{
    if (event.kind != EVENT_KEY || menu->count == 0)
        return event.kind == EVENT_CLICK && click(menu, event);
    int last = menu->count - 1, page = MAX(menu->area.height - 1, 1);
    switch (event.key) {
    case PRESS_HOME:
    case PRESS_END:
        menu->chosen = event.key == PRESS_END ? last : 0;
        return true;
    case PRESS_UP:
        menu->chosen = menu->chosen ? menu->chosen - 1 : last;
        return true;
    case PRESS_DOWN:
        menu->chosen = menu->chosen < last ? menu->chosen + 1 : 0;
        return true;
    case PRESS_PAGE_UP:
    case PRESS_WHEEL_UP:
        menu->chosen = MAX(menu->chosen - (event.key == PRESS_PAGE_UP ? page : 1), 0);
        return true;
    case PRESS_PAGE_DOWN:
    case PRESS_WHEEL_DOWN:
        menu->chosen = MIN(menu->chosen + (event.key == PRESS_PAGE_DOWN ? page : 1), last);
        return true;
    default:
        return false;
    }
}

void menu_place(struct menu *menu, const struct canvas *panel, const struct canvas *list)
{
    menu->area = (struct rect){0};
    if (list->width == 0 || list->height == 0)
        return;
    int offset = (int)(list->cells - panel->cells), margin = MIN(2, (list->height - 1) / 2);
    menu->area =
        (struct rect){offset % panel->stride, offset / panel->stride, list->width, list->height};
    menu->top = CLAMP(menu->top, menu->chosen + margin + 1 - list->height, menu->chosen - margin);
    menu->top = MAX(MIN(menu->top, menu->count - list->height), 0);
}

void menu_draw_more(const struct menu *menu, const struct canvas *list)
{
    if (menu->top > 0)
        canvas_put(list, list->width - 1, 0, canvas_glyph(list, u'↑', '^'), THEME_DIM);
    if (menu->top + list->height < menu->count)
        canvas_put(list, list->width - 1, list->height - 1, canvas_glyph(list, u'↓', 'v'),
                   THEME_DIM);
}
