#include "tui/theme.h"

#include <string.h>

enum { HINT_GAP = 2, ROOM_FOR_PALETTE = 60 };
enum { LONGEST_LINE = 4000 }; /* bytes; the rest of a text would lie outside any window */

void theme_clear_line(const struct canvas *canvas, int y, struct style style)
{
    canvas_fill(canvas, (struct rect){0, y, canvas->width, 1}, ' ', style);
}

int theme_cut_text(const struct canvas *canvas, int x, int y, struct style style, const char *text)
{
    int end = canvas_print(canvas, x, y, style, "%.*s", LONGEST_LINE, text);
    if (end > canvas->width)
        canvas_put(canvas, canvas->width - 1, y, canvas_glyph(canvas, u'…', '~'), style);
    return end;
}

int theme_note(const struct canvas *line, int x, struct style style, const char *note)
{
    int left = line->width - 1 - canvas_text_width(line, note);
    if (left > x)
        canvas_text(line, left, 0, style, note);
    return left;
}

void theme_mark(const struct canvas *line)
{
    for (int x = 0; x < line->width && line->height; x++)
        if (line->cells[x].style.paper == THEME_PAPER || line->cells[x].style.paper == THEME_BAR)
            line->cells[x].style = THEME_CHOSEN;
}

void theme_more(const struct canvas *canvas, struct rect area, int top, int count)
{
    int x = area.x + area.width, bottom = area.y + area.height - 1;
    if (area.height && top > 0)
        canvas_put(canvas, x, area.y, canvas_glyph(canvas, u'↑', '^'), THEME_DIM);
    if (area.height && top + area.height < count)
        canvas_put(canvas, x, bottom, canvas_glyph(canvas, u'↓', 'v'), THEME_DIM);
}

int theme_figure(const struct canvas *canvas, int x, int y, const char *name, struct style style,
                 const char *value)
{
    if (x + canvas_text_width(canvas, name) + 1 + canvas_text_width(canvas, value) > canvas->width)
        return canvas->width;
    x = canvas_print(canvas, x, y, THEME_DIM, "%s ", name);
    return canvas_text(canvas, x, y, style, value) + 2;
}

int theme_message(const struct canvas *canvas, int y, struct style style, const char *text)
{
    struct canvas column = canvas_part(canvas, (struct rect){1, 0, canvas->width - 1, y + 1});
    int lines = CLAMP(canvas_paragraph_rows(canvas, column.width, text), 1, y + 1);
    canvas_fill(canvas, (struct rect){0, y + 1 - lines, canvas->width, lines}, ' ', THEME_TEXT);
    canvas_paragraph(&column, y + 1 - lines, style, text);
    return y - lines;
}

int theme_hint_key(const char *hint)
{
    int length = (int)strcspn(hint, " |");
    return length == 1 && hint[1] == ' ' && hint[2] && hint[3] == ' ' ? 3 : length;
}

int theme_hints(const struct canvas *canvas, int y, const char *hints)
{
    theme_clear_line(canvas, y, THEME_DIM);
    const char *bar = strstr(hints, "|? ") ? strstr(hints, "|? ") : strrchr(hints, '|');
    if (canvas->width >= ROOM_FOR_PALETTE && strstr(hints, "|: "))
        bar = strstr(hints, "|: ");
    const char *kept = bar ? bar + 1 : hints;
    int x = 1, room = canvas->width - (int)strlen(kept);
    for (const char *gap = kept; (gap = strchr(gap, '|')); gap++)
        room -= HINT_GAP - 1;
    while (*hints) {
        int length = (int)strcspn(hints, "|"), key = theme_hint_key(hints);
        if (hints < kept && x + length + HINT_GAP > room) {
            hints = kept;
            continue;
        }
        x = canvas_print(canvas, x, y, THEME_ACCENT, "%.*s", key, hints);
        x = canvas_print(canvas, x, y, THEME_DIM, "%.*s", length - key, hints + key) + HINT_GAP;
        hints += length + (hints[length] == '|');
    }
    return x;
}

struct canvas theme_dialog(const struct canvas *canvas, int width, int height, const char *title)
{
    width = MIN(width + 2 * THEME_FRAME_X, canvas->width);
    height = MIN(height + 2 * THEME_FRAME_Y, canvas->height);
    struct rect area = {(canvas->width - width) / 2, (canvas->height - height) / 2, width, height};
    return canvas_frame(canvas, area, THEME_TEXT, title);
}

void busy_draw(const struct canvas *canvas, const char *work, int64_t done, int64_t total)
{
    struct canvas box = theme_dialog(canvas, 40, 3, NULL);
    canvas_text(&box, 0, 0, THEME_TEXT, work);

    double share = total > 0 ? (double)CLAMP(done, 0, total) / (double)total : 0;
    struct rect bar = {0, 1, box.width - (int)sizeof "100%", 1};
    canvas_fill(&box, bar, canvas_glyph(&box, u'─', '-'), THEME_DIM);
    canvas_print(&box, bar.width, 1, THEME_TEXT, " %3d%%", (int)(100 * share));
    bar.width = (int)(share * bar.width);
    canvas_fill(&box, bar, canvas_glyph(&box, u'█', '='), THEME_ACCENT);
    canvas_text(&box, 0, 2, THEME_DIM, "Esc cancels");
}
