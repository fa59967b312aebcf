#include "level/metric.h"

#include <inttypes.h>
#include <limits.h>

#include "level/place.h"

const struct metric_facts metric_table[METRICS] = {
    [METRIC_FLOOR] = {"floor", 10000},   [METRIC_ISLANDS] = {"islands", 1},
    [METRIC_CARVED] = {"carved", 1},     [METRIC_ROUTE] = {"route", 1},
    [METRIC_DETOUR] = {"detour", 1000},  [METRIC_DEAD_ENDS] = {"dead_ends", 1},
    [METRIC_LOOPS] = {"loops", 1},       [METRIC_CHOKEPOINTS] = {"chokepoints", 1},
    [METRIC_SOLVABLE] = {"solvable", 1}, [METRIC_CIRCUITS] = {"circuits", 1},
    [METRIC_CHAMBERS] = {"chambers", 1}, [METRIC_LOCKS] = {"locks", 1},
};

static bool metric_find(const char *name, struct location location, enum metric *metric,
                        struct error *error)
{
    const char *names[METRICS + 1] = {0};
    for (int i = 0; i < METRICS; i++)
        names[i] = metric_table[i].name;
    int found = text_find_name(names, name);
    if (found >= 0) {
        *metric = (enum metric)found;
        return true;
    }
    return error_add(error, location, "no metric is called '%s'; %s", name,
                     text_advice(names, name).text);
}

const char *tally_name(const struct metric_tally *tally)
{
    return strchr(tally->key, '.') + 1;
}

bool metric_find_or_tally(struct metric_tallies *tallies, const char *name,
                          struct location location, enum metric *metric, struct error *error)
{
    static const char *const lists[] = {"things", "vaults", "tiles", NULL};
    const char *dot = strchr(name, '.');
    if (!dot)
        return metric_find(name, location, metric, error);
    int of = text_find_name(lists, phrase_of("%.*s", (int)(dot - name), name).text), index = 0;
    if (of < 0 || !dot[1] || strlen(name) >= TALLY_KEY_SIZE)
        return error_add(error, location,
                         "no metric is called '%.60s'; a count is things.NAME, vaults.NAME or "
                         "tiles.NAME",
                         name);
    while (index < tallies->count && !text_same_name(tallies->items[index].key, name))
        index++;
    if (index == MOST_TALLIES)
        return error_add(error, location,
                         "%s: there are more than the limit of %d different counts", name,
                         MOST_TALLIES);
    if (index == tallies->count) {
        tallies->items[tallies->count++] = (struct metric_tally){.of = (enum tally_list)of};
        memcpy(tallies->items[index].key, name, strlen(name));
    }
    *metric = (enum metric)(METRICS + index);
    return true;
}

const char *metric_name(const struct metric_tallies *tallies, enum metric metric)
{
    return metric < METRICS ? metric_table[metric].name : tallies->items[metric - METRICS].key;
}

struct phrase metric_format(enum metric metric, int64_t value)
{
    int unit = metric_unit(metric), places = 0;
    for (int rest = unit; rest > 1; rest /= 10)
        places++;
    if (value == METRIC_ABSENT)
        return (struct phrase){0};
    return phrase_of("%" PRId64 "%s%.*" PRId64, value / unit, places ? "." : "", places,
                     value % unit);
}

struct phrase metric_format_brief(enum metric metric, int64_t value)
{
    int unit = metric_unit(metric);
    int hundredths = (int)((value * 100 + unit / 2) / unit);
    if (value == METRIC_ABSENT)
        return phrase_of("-");
    if (metric == METRIC_SOLVABLE)
        return phrase_of(value ? "yes" : "no");
    if (metric == METRIC_FLOOR)
        return phrase_of("%d%%", hundredths);
    return unit > 1 ? phrase_of("%d.%02d", hundredths / 100, hundredths % 100)
                    : metric_format(metric, value);
}

/* Tests on metrics */

static const struct comparison {
    const char *sign;
    bool below, equal, above;
} comparisons[] = {
    {"<", true, false, false},  {"<=", true, true, false}, {"=", false, true, false},
    {"==", false, true, false}, {"!=", true, false, true}, {">=", false, true, true},
    {">", false, false, true},
};

static const struct comparison *find_comparison(const char *sign, size_t length)
{
    for (int i = 0; i < COUNT_OF(comparisons); i++)
        if (strlen(comparisons[i].sign) == length && !strncmp(comparisons[i].sign, sign, length))
            return &comparisons[i];
    return NULL;
}

/* A bound is typed as a setting of its kind would be, so floor takes 40% as well as 0.4. */
static bool parse_bound(struct condition *condition, const char *name, const char *text,
                        struct location location, struct error *error)
{
    struct setting bound = {.key = name, .type = VALUE_COUNT, .max = INT_MAX};
    int64_t scale = SHARE_WHOLE;
    if (condition->metric == METRIC_FLOOR) {
        bound.type = VALUE_SHARE;
        bound.max = SHARE_WHOLE;
        scale = 1;
    } else if (metric_unit(condition->metric) > 1) {
        bound.type = VALUE_DECIMAL;
        bound.max = 1000000 * DECIMAL_ONE;
        scale = SHARE_WHOLE / DECIMAL_ONE;
    }
    union value value;
    if (!value_parse(&bound, text, location, &value, error))
        return false;
    condition->millionths = value.number * scale;
    return true;
}

bool filter_add(struct filter *filter, const char *test, struct location location,
                struct error *error)
{
    test += strspn(test, " ");
    int name_length = (int)strcspn(test, "<>=!");
    const char *sign = test + name_length;
    while (name_length > 0 && test[name_length - 1] == ' ') /* A thing's name may have spaces. */
        name_length--;
    const char *bound = sign + strspn(sign, "<>=!");
    const struct comparison *comparison = find_comparison(sign, (size_t)(bound - sign));
    if (!comparison)
        return error_add(error, location,
                         "'%s' needs one of < <= = != >= > and a number, as in 'route>60'; "
                         "the quotes keep it from the shell",
                         test);

    struct condition condition = {
        .below = comparison->below, .equal = comparison->equal, .above = comparison->above};
    snprintf(condition.text, sizeof condition.text, "%.*s", (int)sizeof condition.text - 1, test);
    SCOPED_MEMORY char *name = alloc_format("%.*s", name_length, test);
    if (!metric_find_or_tally(&filter->tallies, name, location, &condition.metric, error) ||
        !parse_bound(&condition, name, bound + strspn(bound, " "), location, error))
        return false;
    LIST_ADD(filter->conditions, condition);
    filter->metrics |= METRIC_BIT(condition.metric);
    return true;
}

bool filter_check_names(const struct filter *filter, struct config_view view,
                        struct location location, struct error *error)
{
    static const enum place_word words[] = {
        [TALLY_THINGS] = PLACE_THING, [TALLY_VAULTS] = PLACE_VAULT, [TALLY_TILES] = PLACE_KIND};
    bool ok = true;
    for (int i = 0; i < filter->tallies.count; i++) {
        const struct metric_tally *tally = &filter->tallies.items[i];
        ok &= place_check_name(view, words[tally->of], tally_name(tally), tally->key, location,
                               error);
    }
    return ok;
}

int64_t filter_miss(const struct condition *condition, int64_t value)
{
    if (value == METRIC_ABSENT)
        return INT64_MAX;
    int64_t excess = value * (SHARE_WHOLE / metric_unit(condition->metric)) - condition->millionths;
    bool holds = excess == 0 ? condition->equal : excess < 0 ? condition->below : condition->above;
    return holds ? 0 : 1 + llabs(excess);
}

/* If any value passes both tests, then so does 0 or a value next to one of their bounds. */
bool filter_can_hold(const struct condition *first, const struct condition *second, int64_t highest)
{
    int64_t step = SHARE_WHOLE / metric_unit(first->metric);
    const int64_t bounds[] = {0, first->millionths / step, second->millionths / step};
    for (int i = 0; i < COUNT_OF(bounds); i++)
        for (int64_t value = bounds[i]; value <= MIN(bounds[i] + 1, highest); value++)
            if (!filter_miss(first, value) && !filter_miss(second, value))
                return true;
    return false;
}

bool filter_find_conflict(const struct filter *filter, const struct condition **first,
                          const struct condition **second)
{
    LIST_EACH(filter->conditions, condition)
        for (*first = condition, *second = condition + 1; *second <= &LIST_LAST(filter->conditions);
             ++*second)
            if (condition->metric == (*second)->metric &&
                !filter_can_hold(condition, *second, INT64_MAX))
                return true;
    return false;
}

bool filter_has_minimum(const struct filter *filter, enum metric metric)
{
    LIST_EACH(filter->conditions, condition)
        if (condition->metric == metric && filter_miss(condition, 0))
            return true;
    return false;
}

bool filter_passes(const struct filter *filter, const struct metrics *metrics)
{
    LIST_EACH(filter->conditions, condition)
        if (filter_miss(condition, metrics->values[condition->metric]))
            return false;
    return true;
}
