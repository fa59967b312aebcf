/* A column of text in the middle of a canvas, which scrolls when it is too long. */
#ifndef HEXCAVE_PLAYTEST_PAGE_H
#define HEXCAVE_PLAYTEST_PAGE_H

#include "tui/field.h"

struct page {
    struct canvas canvas;
    int y;     /* the next row; add 1 for a gap */
    int focus; /* the row that must stay in view, if one has been set */
};

/* Adds a paragraph, wrapped to the page's width. */
void page_print(struct page *page, struct style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* Add a menu item or a text field. The chosen item, or the field, gets the focus. */
void page_item(struct page *page, bool chosen, struct style style, const char *format, ...)
    PRINTF_LIKE(4, 5);
void page_field(struct page *page, const struct field *field);

/*
 * Paints every cell, with what `write` puts on the page. `write` is called twice. *scroll is the
 * first row in view, and is brought within range. Returns true if there is more below.
 */
bool page_show(const struct canvas *canvas, int *scroll,
               void (*write)(const void *context, struct page *page), const void *context);

#endif
