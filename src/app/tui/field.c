#include "tui/field.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tui/theme.h"

enum { CONTROL_U = 'U' - '@' };

void field_set(struct field *field, const char *text)
{
    snprintf(field->text, sizeof field->text, "%s", text);
    field->caret = strlen(field->text);
    field->selected = field->caret > 0;
}

/* The offset of the character before or after the caret, or the caret's own at either end. */
static size_t beside_caret(const struct field *field, bool after)
{
    size_t at = field->caret;
    if (after ? !field->text[at] : at == 0)
        return at;
    do
        at = after ? at + 1 : at - 1;
    while (at > 0 && (field->text[at] & 0xC0) == 0x80);
    return at;
}

/* Puts `text` in place of the bytes from `first` up to `end`, or of all if they are selected. */
static void replace(struct field *field, size_t first, size_t end, const char *text)
{
    size_t length = strlen(field->text), added = strlen(text);
    if (field->selected) {
        first = 0;
        end = length;
    }
    if (length - (end - first) + added >= sizeof field->text)
        return;
    memmove(field->text + first + added, field->text + end, length - end + 1);
    for (field->caret = first; *text; text++)
        field->text[field->caret++] = *text;
}

static bool edit(struct field *field, uint32_t key)
{
    char typed[TEXT_LONGEST_CHARACTER + 1] = "";
    switch (key) {
    case PRESS_LEFT:
    case PRESS_RIGHT:
        field->caret = beside_caret(field, key == PRESS_RIGHT);
        return true;
    case PRESS_HOME:
    case PRESS_END:
        field->caret = key == PRESS_END ? strlen(field->text) : 0;
        return true;
    case PRESS_BACKSPACE:
        replace(field, beside_caret(field, false), field->caret, "");
        return true;
    case PRESS_DELETE:
        replace(field, field->caret, beside_caret(field, true), "");
        return true;
    case CONTROL_U:
        field_set(field, "");
        return true;
    default:
        if (key >= PRESS_UP || !text_is_printable(key))
            return false;
        text_encode(typed, key);
        replace(field, field->caret, field->caret, typed);
        return true;
    }
}

bool field_handle(struct field *field, struct event event)
{
    if (event.kind == EVENT_CLICK || !edit(field, event.key))
        return false;
    field->selected = false;
    return true;
}

void field_draw(const struct field *field, const struct canvas *canvas, int x, int y)
{
    struct canvas line = canvas_part(canvas, (struct rect){x, y, canvas->width - x, 1});
    struct style plain = {0xFFFFFF, THEME_BAR, 0}, style = field->selected ? THEME_CHOSEN : plain;
    theme_clear_line(&line, 0, plain);

    char before[sizeof field->text];
    snprintf(before, sizeof before, "%.*s", (int)field->caret, field->text);
    int left = MIN(line.width - 1 - canvas_text_width(&line, before), 0);
    int caret = canvas_text(&line, left, 0, style, before);
    canvas_text(&line, caret, 0, style, field->text + field->caret);
    struct cell *cell = canvas_at(&line, caret, 0);
    if (cell && !field->selected)
        cell->style = THEME_CHOSEN;
}
