/* A text field of one line. A zeroed struct is an empty field. */
#pragma once

#include <stddef.h>

#include "tui/canvas.h"
#include "tui/event.h"

struct field {
    char text[2048];
    size_t caret;  /* a byte offset */
    bool selected; /* the first character typed replaces all of it */
};

/* Replaces the field's text and selects all of it. */
void field_set(struct field *field, const char *text);

/*
 * Types, pastes, erases or moves the caret, and returns false if the event is none of those. The
 * arrows and Delete take a letter together with its marks, Backspace takes one mark at a time, and
 * Ctrl-U erases everything. With Alt, the arrows and Backspace take a word, as Ctrl-W does.
 */
bool field_handle(struct field *field, struct event event);

/* Draws the field on one row, from x to the canvas's right edge, scrolled to show the caret. */
void field_draw(const struct field *field, const struct canvas *canvas, int x, int y);

/* Draws the field on the canvas's first row, with a dim `prompt` in it while it is empty. */
void field_draw_filter(const struct field *field, const struct canvas *canvas, const char *prompt);
