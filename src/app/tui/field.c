#include "tui/field.h"

#include <stdio.h>
#include <string.h>

#include "tui/theme.h"

enum { CONTROL_U = 'U' - '@', CONTROL_W = 'W' - '@' };

void field_set(struct field *field, const char *text)
{
    snprintf(field->text, sizeof field->text, "%s", text);
    field->caret = strlen(field->text);
    field->selected = field->caret > 0;
}

/* Returns the offset after the glyph at `at`, or `at` itself at the end of the text. */
static size_t after_glyph(const struct field *field, size_t at)
{
    const char *next = field->text + at;
    if (*next)
        glyph_take(&next);
    return (size_t)(next - field->text);
}

/* Returns the offset of the glyph before the caret, or 0 at the start. */
static size_t previous_glyph(const struct field *field)
{
    size_t at = 0;
    while (after_glyph(field, at) < field->caret)
        at = after_glyph(field, at);
    return at;
}

/* Returns the offset of the character before the caret, which may be only a combining mark. */
static size_t previous_character(const struct field *field)
{
    size_t at = field->caret;
    while (at > 0 && (field->text[--at] & 0xC0) == 0x80)
        continue;
    return at;
}

static bool is_in_word(char byte)
{
    return byte && !strchr(" /.,:=-_[]{}", byte);
}

/* Returns the offset of the start of the word before the caret. */
static size_t previous_word(const struct field *field)
{
    size_t at = field->caret;
    while (at > 0 && !is_in_word(field->text[at - 1]))
        at--;
    while (at > 0 && is_in_word(field->text[at - 1]))
        at--;
    return at;
}

/* Returns the offset of the end of the word after the caret. */
static size_t next_word(const struct field *field)
{
    size_t at = field->caret;
    while (field->text[at] && !is_in_word(field->text[at]))
        at++;
    while (is_in_word(field->text[at]))
        at++;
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

bool field_handle(struct field *field, struct event event)
{
    uint32_t key = event.kind == EVENT_CLICK ? 0 : event.key;
    char typed[TEXT_LONGEST_CHARACTER + 1] = "";
    if (key < PRESS_UP && text_is_printable(key))
        text_encode(typed, key);
    field->selected &= key != PRESS_WORD_ERASE && key != CONTROL_W;
    if (*typed)
        replace(field, field->caret, field->caret, typed);
    else if (key == PRESS_BACKSPACE)
        replace(field, previous_character(field), field->caret, "");
    else if (key == PRESS_DELETE)
        replace(field, field->caret, after_glyph(field, field->caret), "");
    else if (key == PRESS_WORD_ERASE || key == CONTROL_W)
        replace(field, previous_word(field), field->caret, "");
    else if (key == CONTROL_U)
        field_set(field, "");
    else if (key == PRESS_LEFT || key == PRESS_RIGHT)
        field->caret =
            key == PRESS_RIGHT ? after_glyph(field, field->caret) : previous_glyph(field);
    else if (key == PRESS_WORD_LEFT || key == PRESS_WORD_RIGHT)
        field->caret = key == PRESS_WORD_RIGHT ? next_word(field) : previous_word(field);
    else if (key == PRESS_HOME || key == PRESS_END)
        field->caret = key == PRESS_END ? strlen(field->text) : 0;
    else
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

void field_draw_filter(const struct field *field, const struct canvas *canvas, const char *prompt)
{
    field_draw(field, canvas, 0, 0);
    if (!field->text[0])
        canvas_text(canvas, 2, 0, (struct style){THEME_DIM.ink, THEME_BAR, STYLE_FAINT}, prompt);
}
