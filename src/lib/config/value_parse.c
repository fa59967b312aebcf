/* Reading a setting's value, and saying what is wrong with one. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "config/value.h"

enum { BILLION = 1000000000, HINT_SIZE = 120 };

#define SEPARATORS ", \t\n"

/* One value being read. A parser that fails may leave a hint at the cause. */
struct reading {
    const struct setting *setting;
    char *text; /* a trimmed copy, which parsers may cut up */
    union value value;
    char hint[HINT_SIZE];
};

static bool hint(struct reading *reading, const char *text)
{
    text_append(reading->hint, sizeof reading->hint, "%s", text);
    return false;
}

static char *trimmed(char *text, const char *before, const char *after)
{
    text += strspn(text, before);
    for (size_t length = strlen(text); length > 0 && strchr(after, text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

/* Digits with at most one point, in billionths. strtod() would follow the locale. */
static bool read_number(struct reading *reading, const char *text, int64_t *billionths)
{
    if (strchr(text, ','))
        return hint(reading, "write a decimal point as in 0.5, and no commas");
    int64_t whole = 0, fraction = 0, unit = BILLION;
    int digits = 0;
    for (text += *text == '+'; isdigit((unsigned char)*text); text++, digits++)
        whole = MIN(whole * 10 + (*text - '0'), INT32_MAX);
    for (text += *text == '.'; isdigit((unsigned char)*text); text++, digits++) {
        unit /= 10;
        fraction += unit * (*text - '0');
    }
    *billionths = whole * BILLION + fraction;
    return digits > 0 && !*text;
}

static bool keep_in_range(struct reading *reading, int64_t billionths, int64_t unit)
{
    if (billionths < reading->setting->min * unit || billionths > reading->setting->max * unit)
        return false;
    reading->value.number = (int)((billionths + unit / 2) / unit);
    return true;
}

static bool parse_count(struct reading *reading)
{
    int64_t number = 0;
    return read_number(reading, reading->text, &number) && number % BILLION == 0 &&
           keep_in_range(reading, number, BILLION);
}

static bool parse_share(struct reading *reading)
{
    char *text = reading->text;
    bool percent = text_ends_with(text, "%");
    if (percent)
        text[strlen(text) - 1] = '\0';
    int64_t number = 0;
    if (!read_number(reading, trimmed(text, "", " "), &number))
        return false;
    if (!percent && number == BILLION && !strchr(text, '.'))
        return hint(reading, "1 is ambiguous, so write 1% or 100%");
    int64_t whole = percent || number > BILLION ? 100 : 1;
    return keep_in_range(reading, number, whole * (BILLION / SHARE_WHOLE));
}

static bool parse_decimal(struct reading *reading)
{
    int64_t number = 0;
    return read_number(reading, reading->text, &number) &&
           keep_in_range(reading, number, BILLION / DECIMAL_ONE);
}

static int find_name(struct reading *reading, const char *const *names, const char *name)
{
    int index = text_find_name(names, text_same_name(name, "center") ? "centre" : name);
    const char *nearest = index < 0 ? text_nearest_name(names, name) : NULL;
    if (nearest)
        text_append(reading->hint, sizeof reading->hint, "did you mean %s?", nearest);
    return index;
}

static bool parse_choice(struct reading *reading)
{
    reading->value.number = find_name(reading, reading->setting->choices, reading->text);
    return reading->value.number >= 0;
}

static bool parse_flag(struct reading *reading)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on",
                                        "n",     "y",    "0",  "1",   NULL};
    int index = find_name(reading, words, reading->text);
    reading->value.flag = index % 2 == 1;
    return index >= 0;
}

static bool parse_placement(struct reading *reading)
{
    if (isalpha((unsigned char)reading->text[0])) {
        int index = find_name(reading, reading->setting->choices, reading->text);
        reading->value.placement =
            (struct placement){index == 1 ? PLACEMENT_RANDOM : PLACEMENT_DEFAULT, NO_TILE};
        return index >= 0;
    }
    uint64_t numbers[2] = {0};
    char *rest = NULL, *item = strtok_r(trimmed(reading->text, "[(", "])"), SEPARATORS, &rest);
    for (int i = 0; i < 2; i++, item = strtok_r(NULL, SEPARATORS, &rest))
        if (!item || !text_to_unsigned(item, &numbers[i]) || numbers[i] > INT16_MAX)
            return false;
    reading->value.placement =
        (struct placement){PLACEMENT_TILE, {(int)numbers[0], (int)numbers[1]}};
    return !item;
}

static bool parse_names(struct reading *reading)
{
    char *text = trimmed(reading->text, "[ ", "] "), *rest = NULL;
    if (reading->setting->default_value.list.count > 1 && text_same_name(text, "all")) {
        reading->value = reading->setting->default_value;
        return true;
    }
    struct choice_list names = {0};
    for (char *item = strtok_r(text, SEPARATORS, &rest); item;
         item = strtok_r(NULL, SEPARATORS, &rest)) {
        int index = find_name(reading, reading->setting->choices, item);
        if (index < 0 || names.count == MAX_NAMES)
            return false;
        names.items[names.count++] = (unsigned char)index;
    }
    reading->value.list = names;
    return names.count > 0;
}

static bool parse_rule(struct reading *reading)
{
    reading->value.rule = (struct rule){0};
    return !reading->text[0] || rule_parse(reading->text, &reading->value.rule);
}

static bool parse_automatic(struct reading *reading)
{
    reading->value.number = SETTING_AUTOMATIC;
    return reading->setting->automatic && text_same_name(reading->text, "auto");
}

static bool parse_words(const struct setting *setting, const char *text, struct location location,
                        union value *value, struct error *error)
{
    static bool (*const parsers[])(struct reading *) = {
        [VALUE_COUNT] = parse_count,       [VALUE_SHARE] = parse_share,
        [VALUE_DECIMAL] = parse_decimal,   [VALUE_CHOICE] = parse_choice,
        [VALUE_FLAG] = parse_flag,         [VALUE_PLACEMENT] = parse_placement,
        [VALUE_CHOICE_LIST] = parse_names, [VALUE_RULE] = parse_rule,
    };
    char *copy = alloc_text(text);
    struct reading reading = {setting, trimmed(copy, " \t\r\n", " \t\r\n"), {0}, ""};
    bool ok = parse_automatic(&reading) || parsers[setting->type](&reading);
    free(copy);
    if (ok) {
        *value = reading.value;
        return true;
    }
    char allowed[VALUE_ALLOWED_SIZE];
    value_allowed(setting, allowed);
    return error_add(error, location, "%s must be %s, not \"%.60s\"%s%s", setting->key, allowed,
                     text, reading.hint[0] ? "; " : "", reading.hint);
}

static bool is_utf8(const char *text)
{
    while (*text) {
        const char *first = text;
        if (text_decode(&text) == TEXT_INVALID && text == first + 1)
            return false;
    }
    return true;
}

bool value_parse(const struct setting *setting, const char *text, struct location location,
                 union value *value, struct error *error)
{
    if (setting->type == VALUE_LAYOUT) {
        value->layout = layout_parse(text, location, error);
        return value->layout != NULL;
    }
    if (setting->type != VALUE_TEXT && setting->type != VALUE_SEED)
        return parse_words(setting, text, location, value, error);
    if (strlen(text) > (size_t)setting->max)
        return error_add(error, location, "%s is longer than %d bytes", setting->key, setting->max);
    if (!is_utf8(text))
        return error_add(error, location, "%s is not UTF-8 text", setting->key);
    value->text = *text ? alloc_text(text) : NULL;
    return true;
}
