#include "playtest/page.h"

#include <limits.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "tui/theme.h"

enum { WIDEST = 66, ITEM_INDENT = 2, NO_FOCUS = INT_MIN };

void page_print(struct page *page, struct style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = alloc_vformat(format, args);
    va_end(args);
    page->y = canvas_paragraph(&page->canvas, page->y, style, text);
    free(text);
}

static struct canvas indented(const struct canvas *canvas)
{
    return canvas_part(canvas, (struct rect){ITEM_INDENT, 0, canvas->width, canvas->height});
}

void page_item(struct page *page, bool chosen, struct style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = alloc_vformat(format, args);
    va_end(args);
    struct canvas rest = indented(&page->canvas);
    if (chosen)
        canvas_put(&page->canvas, 0, page->y, '>', THEME_ACCENT);
    page->y = canvas_paragraph(&rest, page->y, chosen ? THEME_CHOSEN : style, text);
    if (chosen)
        page->focus = page->y - 1;
    free(text);
}

void page_field(struct page *page, const struct field *field)
{
    canvas_put(&page->canvas, 0, page->y, '>', THEME_ACCENT);
    field_draw(field, &page->canvas, ITEM_INDENT, page->y);
    page->focus = page->y++;
}

bool page_show(const struct canvas *canvas, int *scroll,
               void (*write)(const void *context, struct page *page), const void *context)
{
    int width = MIN(canvas->width - 2, WIDEST), room = canvas->height;
    struct rect column = {(canvas->width - width) / 2, 0, width, room};
    struct page page = {canvas_part(canvas, column), 0, NO_FOCUS};
    write(context, &page); /* to learn its length */
    int length = page.y;

    if (page.focus != NO_FOCUS)
        *scroll = page.focus - room + 1;
    *scroll = CLAMP(*scroll, 0, MAX(length - room, 0));
    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    page.y = length < room ? (room - length) / 3 : -*scroll;
    write(context, &page);
    return page.y > room;
}
