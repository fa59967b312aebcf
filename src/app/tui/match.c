/* Matches what is being typed into a filter against the items of a list. */
#include "tui/menu.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { SCATTERED = 100, INSIDE_WORD = 200, START_OF_WORD = MATCH_GOOD, WHOLE_WORD = 340 };
enum { FROM_THE_START = 60, WHOLE_TEXT = 1000 };

static const char separators[] = " ._";

static bool starts_word(const char *text, const char *at)
{
    return at == text || !isalnum((unsigned char)at[-1]);
}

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
        bool starts = starts_word(text, at);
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
