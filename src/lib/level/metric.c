#include "level/metric.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

const struct metric_facts metric_table[METRICS] = {
    [METRIC_FLOOR] = {"floor", 10000},   [METRIC_ISLANDS] = {"islands", 1},
    [METRIC_CARVED] = {"carved", 1},     [METRIC_ROUTE] = {"route", 1},
    [METRIC_DETOUR] = {"detour", 1000},  [METRIC_DEAD_ENDS] = {"dead_ends", 1},
    [METRIC_LOOPS] = {"loops", 1},       [METRIC_CHOKEPOINTS] = {"chokepoints", 1},
    [METRIC_SOLVABLE] = {"solvable", 1}, [METRIC_CIRCUITS] = {"circuits", 1},
    [METRIC_CHAMBERS] = {"chambers", 1}, [METRIC_LOCKS] = {"locks", 1},
};

bool metric_find(const char *name, struct location location, enum metric *metric,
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
    char advice[256] = "";
    text_append_advice(advice, sizeof advice, names, name);
    return error_add(error, location, "no metric is called '%s'; %s", name, advice);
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
    char list[16] = "";
    text_append(list, sizeof list, "%.*s", (int)(dot - name), name);
    int of = text_find_name(lists, list), index = 0;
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

int metric_format(enum metric metric, int64_t value, char text[METRIC_TEXT_SIZE])
{
    int unit = metric_unit(metric), places = 0;
    for (int rest = unit; rest > 1; rest /= 10)
        places++;
    text[0] = '\0';
    if (value == METRIC_ABSENT)
        return 0;
    if (!places)
        return snprintf(text, METRIC_TEXT_SIZE, "%" PRId64, value);
    return snprintf(text, METRIC_TEXT_SIZE, "%" PRId64 ".%0*" PRId64, value / unit, places,
                    value % unit);
}

void metric_format_brief(enum metric metric, int64_t value, char text[METRIC_TEXT_SIZE])
{
    int unit = metric_unit(metric);
    int hundredths = (int)((value * 100 + unit / 2) / unit);
    if (value == METRIC_ABSENT)
        snprintf(text, METRIC_TEXT_SIZE, "-");
    else if (metric == METRIC_SOLVABLE)
        snprintf(text, METRIC_TEXT_SIZE, "%s", value ? "yes" : "no");
    else if (metric == METRIC_FLOOR)
        snprintf(text, METRIC_TEXT_SIZE, "%d%%", hundredths);
    else if (unit > 1)
        snprintf(text, METRIC_TEXT_SIZE, "%d.%02d", hundredths / 100, hundredths % 100);
    else
        metric_format(metric, value, text);
}
