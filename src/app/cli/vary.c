#include "cli/vary.h"

#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "formats/preset_assign.h"
#include "survey/range.h"

#define OPTION LOCATION_NAMED("--vary")

enum { MOST_VARIATIONS = 64 };

/* Takes a list's next item, without spaces around it. It may hold commas in brackets or quotes. */
static char *next_item(const char **list)
{
    const char *begin = *list + strspn(*list, " "), *end = begin;
    char quote = 0;
    for (int depth = 0; *end && (*end != ',' || depth > 0 || quote); end++) {
        if (end == begin && (*end == '"' || *end == '\''))
            quote = *end;
        else if (*end == quote)
            quote = 0;
        else if (!quote)
            depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
    }
    *list = *end ? end + 1 : NULL;
    while (end > begin && end[-1] == ' ')
        end--;
    return alloc_format("%.*s", (int)(end - begin), begin);
}

/* Adds one value to a variation, which then owns `text`. */
static bool add_value(struct variation *variation, char *text, struct error *error)
{
    struct alternative alternative = {.text = text};
    char *assignment = alloc_format("%s=%s", variation->key, text);
    bool ok = *text
                  ? preset_assign(&alternative.setting, PRIORITY_COMMAND, assignment, OPTION, error)
                  : error_add(error, OPTION, "%s: one of the values is empty", variation->key);
    if (ok && config_find(&alternative.setting, ALL_LAYERS, SETTING(seed)))
        ok = error_add(error, OPTION, "the seed cannot be varied here; use --seeds");
    free(assignment);
    LIST_ADD(variation->alternatives, alternative);
    return ok;
}

/* Adds an item of the list, which is a value or a range. The variation may have `most` values. */
static bool add_item(struct variation *variation, const char *item, int most, struct error *error)
{
    struct range range;
    const char *mistake = NULL;
    bool is_range = range_parse(item, &range, &mistake);
    if (is_range && mistake)
        return error_add(error, OPTION, "%s=%s: %s", variation->key, item, mistake);
    int64_t count = is_range ? range.count : 1;
    if (count + (int64_t)variation->alternatives.count > most)
        return error_add(error, OPTION, "%s=%s: that makes more than %d combinations of values",
                         variation->key, item, SURVEY_MAX_VARIANTS);
    for (int64_t i = 0; i < count; i++)
        if (!add_value(variation, is_range ? range_value(&range, i) : alloc_text(item), error))
            return false;
    return true;
}

void vary_take(struct survey *survey, const char *text, struct error *mistakes)
{
    int length = (int)strcspn(text, "=");
    if (!length || !text[length] || !text[length + 1])
        command_misused(&survey_command, "--vary takes KEY=V1,V2,..., not '%s'", text);
    if (survey->variations.count == MOST_VARIATIONS)
        command_misused(&survey_command, "--vary may be given at most %d times", MOST_VARIATIONS);

    int most = SURVEY_MAX_VARIANTS;
    for (size_t i = 0; i < survey->variations.count; i++)
        most /= MAX((int)survey->variations.items[i].alternatives.count, 1);

    struct variation variation = {.key = alloc_format("%.*s", length, text)};
    bool ok = true;
    for (const char *list = text + length + 1; ok && list;) {
        char *item = next_item(&list);
        ok = add_item(&variation, item, most, mistakes);
        free(item);
    }
    LIST_ADD(survey->variations, variation);
}
