#include "formats/map_lines.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "yaml/node.h"

#define SEPARATORS " \t[],"

const char *words_next(struct words *words)
{
    char *word = words->rest + strspn(words->rest, SEPARATORS);
    words->rest = word + strcspn(word, SEPARATORS);
    if (*words->rest)
        *words->rest++ = '\0';
    return word;
}

bool words_take(struct words *words, const char *word)
{
    char *next = words->rest + strspn(words->rest, SEPARATORS);
    size_t length = strlen(word);
    bool found = strncasecmp(next, word, length) == 0 && (length > 0 || !*next);
    if (found)
        words->rest = next + length;
    return found;
}

bool words_take_number(struct words *words, int min, int max, int *number)
{
    char *next = words->rest + strspn(words->rest, SEPARATORS);
    int64_t value = 0;
    size_t length = strspn(next, "0123456789");
    for (size_t i = 0; i < length && value <= max; i++)
        value = 10 * value + (next[i] - '0');
    if (length == 0 || value < min || value > max)
        return false;
    words->rest = next + length;
    *number = (int)value;
    return true;
}

bool words_take_time(struct words *words, struct edit_time *time)
{
    int stage = 0;
    if (!words_take(words, "stage") || !words_take_number(words, 1, MAX_STAGES, &stage))
        return false;
    *time = (struct edit_time){{stage - 1, STEP_END}, ANY_ALGORITHM};
    const char *word = words_next(words);
    if (text_same_name(word, "end"))
        return true;
    time->algorithm = text_find_name(algorithm_names, word);
    return time->algorithm >= 0 && time->algorithm < ALGORITHM_COUNT && words_take(words, "step") &&
           words_take_number(words, 0, STEP_END - 1, &time->at.step);
}

void map_lines_each(const struct node *node, line_reader *read, void *context, struct error *error)
{
    if (!node_as(node, NODE_TEXT, error))
        return;
    char *lines = alloc_text(node->text), *rest = lines;
    for (struct location location = node->location; rest && *rest; location.line++) {
        const char *cause = read(&(struct words){strsep(&rest, "\n")}, context);
        if (cause) {
            error_add(error, location, "%s: %s", node->key, cause);
            break;
        }
    }
    free(lines);
}

bool words_take_tile(struct words *words, const struct grid *grid, struct tile *tile)
{
    return words_take_number(words, 1, grid->width - 2, &tile->col) &&
           words_take_number(words, 1, grid->height - 2, &tile->row);
}
