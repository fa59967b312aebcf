#include "tui/menu.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "tui/theme.h"

bool menu_handle(struct menu *menu, struct event event)
{
    uint32_t key = event_key(event);
    int last = menu->count - 1, clicked = menu->top + event.y - menu->area.y;
    int page = MAX(menu->area.height - 1, 1);
    int rows = (key == PRESS_WHEEL_DOWN) - (key == PRESS_WHEEL_UP) +
               page * ((key == PRESS_PAGE_DOWN) - (key == PRESS_PAGE_UP));
    if (!menu->count)
        return false;
    if (event.kind == EVENT_CLICK && rect_has(menu->area, event.x, event.y) && clicked <= last)
        menu->chosen = clicked;
    else if (key == PRESS_HOME || (key == PRESS_DOWN && menu->chosen == last))
        menu->chosen = 0;
    else if (key == PRESS_END || (key == PRESS_UP && menu->chosen == 0))
        menu->chosen = last;
    else if (key == PRESS_UP || key == PRESS_DOWN)
        menu->chosen += key == PRESS_UP ? -1 : 1;
    else if (rows)
        menu->chosen = CLAMP(menu->chosen + rows, 0, last);
    else
        return false;
    return true;
}

void menu_draw(struct menu *menu, const struct canvas *panel, const struct canvas *list,
               line_drawer *draw, void *context)
{
    menu->area = canvas_locate(panel, list);
    int rows = menu->area.height, margin = MIN(2, (rows - 1) / 2);
    if (rows)
        menu->top = CLAMP(menu->top, menu->chosen + margin + 1 - rows, menu->chosen - margin);
    menu->top = MAX(MIN(menu->top, menu->count - rows), 0);
    for (int index = menu->top; index < MIN(menu->top + rows, menu->count); index++) {
        struct canvas line = canvas_rows(list, index - menu->top, 1);
        draw(context, index, &line);
        if (index == menu->chosen && !menu->unmarked)
            theme_mark(&line);
    }
    theme_more(panel, menu->area, menu->top, menu->count);
}

/* Filters */

enum { SCATTERED = 100, INSIDE_WORD = 200, START_OF_WORD = MATCH_GOOD, WHOLE_WORD = 340 };
enum { FROM_THE_START = 60, WHOLE_TEXT = 1000 };

static const char separators[] = " ._";

/* Whether the letters come in order from `at`, whatever lies between them. */
static bool has_scattered(const char *word, size_t length, const char *at)
{
    for (; *at && length; at++) {
        if (tolower((unsigned char)*at) == tolower((unsigned char)*word)) {
            word++;
            length--;
        }
    }
    return length == 0;
}

static int score_word(const char *word, size_t length, const char *text)
{
    int best = 0;
    for (const char *at = text; *at; at++) {
        if (tolower((unsigned char)*at) != tolower((unsigned char)*word))
            continue;
        bool starts = at == text || !isalnum((unsigned char)at[-1]);
        int score = 0;
        if (strncasecmp(at, word, length) == 0)
            score = !starts                              ? INSIDE_WORD
                    : isalnum((unsigned char)at[length]) ? START_OF_WORD
                                                         : WHOLE_WORD;
        else if (starts && has_scattered(word, length, at))
            score = SCATTERED;
        best = MAX(best, score);
    }
    return best;
}

/* A text is as good as its worst word. */
int match_score(const char *typed, const char *text)
{
    int score = WHOLE_WORD;
    if (!*typed)
        return score;
    if (strcasecmp(typed, text) == 0)
        return WHOLE_TEXT;
    for (const char *word = typed; *(word += strspn(word, separators));) {
        size_t length = strcspn(word, separators);
        int of_word = score_word(word, length, text);
        score = MIN(score, of_word);
        word += length;
    }
    return strncasecmp(typed, text, strlen(typed)) == 0 ? score + FROM_THE_START : score;
}
