#include "survey/range.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum { MILLION = 1000000, MOST_DIGITS = 12, COUNT_BITS = DIRECTIONS + 1 };

/* Takes a number of up to six decimals, in millionths, and any percent sign after it. */
static bool take_number(const char **text, int64_t *number, bool *percent)
{
    const char *at = *text;
    for (*number = 0; isdigit((unsigned char)*at) && at - *text < MOST_DIGITS; at++)
        *number = 10 * *number + (int64_t)MILLION * (*at - '0');
    if (at[0] == '.' && isdigit((unsigned char)at[1])) {
        at++;
        for (int64_t worth = MILLION / 10; worth && isdigit((unsigned char)*at); worth /= 10)
            *number += worth * (*at++ - '0');
    }
    bool found = at > *text;
    *percent = *at == '%';
    *text = at + *percent;
    return found;
}

static bool parse_numbers(const char *text, struct range *range, const char **mistake)
{
    int64_t last;
    bool last_percent, step_percent = false;
    if (!take_number(&text, &range->first, &range->percent) || strncmp(text, "..", 2) != 0)
        return false;
    text += 2;
    range->step = MILLION;
    bool complete = take_number(&text, &last, &last_percent);
    if (complete && *text == ':') {
        text++;
        complete = take_number(&text, &range->step, &step_percent);
    }
    if (!complete || *text)
        *mistake = "a range is written as 1..8, or with a step as 40%..60%:5%";
    else if (last_percent != range->percent || (step_percent && !range->percent))
        *mistake = "either both ends are percentages, or none of the numbers is";
    else if (last < range->first)
        *mistake = "the smaller end comes first";
    else if (!range->step)
        *mistake = "the step must be more than 0";
    else
        range->count = (last - range->first) / range->step + 1;
    return true;
}

static unsigned counts_of(const struct rule *rule)
{
    return rule->birth << COUNT_BITS | rule->survival;
}

static bool parse_rules(const char *text, struct range *range, const char **mistake)
{
    const char *dots = strstr(text, "..");
    if (!dots)
        return false;
    char *first = alloc_format("%.*s", (int)(dots - text), text);
    struct rule most, *least = &range->least;
    bool rules = rule_parse(first, least) && rule_parse(dots + 2, &most);
    free(first);
    if (!rules)
        return false;
    least->hexagonal |= most.hexagonal;
    range->optional = counts_of(&most) & ~counts_of(least);
    range->count = (int64_t)1 << __builtin_popcount(range->optional);
    if (least->tabulated || most.tabulated || least->dying_states != most.dying_states)
        *mistake = "the two rules may differ only in their counts, and have no letters";
    else if (counts_of(least) & ~counts_of(&most))
        *mistake = "the second rule must have every count that the first has";
    return true;
}

bool range_parse(const char *text, struct range *range, const char **mistake)
{
    *range = (struct range){0};
    *mistake = NULL;
    return parse_numbers(text, range, mistake) || parse_rules(text, range, mistake);
}

/* Each bit of the index says whether one of the optional counts is in the rule. */
static char *rule_at(const struct range *range, int64_t index)
{
    unsigned counts = counts_of(&range->least);
    for (unsigned rest = range->optional; rest; rest &= rest - 1, index /= 2)
        counts |= index % 2 ? rest & -rest : 0;
    struct rule rule = range->least;
    rule.birth = counts >> COUNT_BITS;
    rule.survival = counts % (1U << COUNT_BITS);
    char text[RULE_TEXT_SIZE];
    rule_format(&rule, text);
    return alloc_text(text);
}

char *range_value(const struct range *range, int64_t index)
{
    if (range->least.given)
        return rule_at(range, index);
    int64_t number = range->first + index * range->step, fraction = number % MILLION;
    int places = 6;
    for (; places && fraction % 10 == 0; places--)
        fraction /= 10;
    return alloc_format("%" PRId64 "%s%.*" PRId64 "%s", number / MILLION, places ? "." : "", places,
                        fraction, range->percent ? "%" : "");
}
