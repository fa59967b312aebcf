/* A line of text being typed. All zeros is an empty one. */
#ifndef HEXCAVE_TUI_FIELD_H
#define HEXCAVE_TUI_FIELD_H

#include <stddef.h>

#include "tui/canvas.h"
#include "tui/event.h"

struct field {
    char text[2048];
    size_t caret;  /* a byte offset */
    bool selected; /* the first character typed replaces all of it */
};

/* Offers `text`, selected. */
void field_set(struct field *field, const char *text);

/* Types, pastes, erases (Ctrl-U: all) or moves the caret. False if the event is none of those. */
bool field_handle(struct field *field, struct event event);

/* On one row from x to the canvas's right edge, scrolled to show the caret. */
void field_draw(const struct field *field, const struct canvas *canvas, int x, int y);

#endif
