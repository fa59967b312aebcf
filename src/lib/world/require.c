#include "world/require.h"

#include <stdlib.h>

struct judge judge_make(const struct filter *tests)
{
    struct judge judge = {tests,
                          .records = alloc_array(tests->conditions.count, sizeof(struct record))};
    for (size_t i = 0; i < tests->conditions.count; i++)
        judge.records[i] = (struct record){0, INT64_MAX, METRIC_ABSENT};
    return judge;
}

void judge_free(struct judge *judge)
{
    free(judge->records);
    *judge = (struct judge){0};
}

bool judge_accepts(struct judge *judge, const struct layer *layer)
{
    struct metrics metrics = metrics_measure(layer, judge->tests->metrics);
    bool accepted = !layer_lacks_floor(layer);
    for (size_t i = 0; i < judge->tests->conditions.count; i++) {
        const struct condition *condition = &judge->tests->conditions.items[i];
        struct record *record = &judge->records[i];
        int64_t value = metrics.values[condition->metric], miss = filter_miss(condition, value);
        if (miss == 0)
            continue;
        accepted = false;
        record->failures++;
        if (miss < record->least_miss) {
            record->least_miss = miss;
            record->nearest = value;
        }
    }
    judge->rolls++;
    return accepted;
}

bool judge_report(const struct judge *judge, int layer, struct location location,
                  struct error *error)
{
    size_t worst = 0;
    for (size_t i = 1; i < judge->tests->conditions.count; i++)
        worst = judge->records[i].failures > judge->records[worst].failures ? i : worst;
    const struct condition *condition = &judge->tests->conditions.items[worst];
    const struct record *record = &judge->records[worst];
    char nearest[METRIC_TEXT_SIZE];
    if (metric_format(condition->metric, record->nearest, nearest) == 0)
        return error_add(error, location,
                         "require: none of %d rolls of layer %d had floor with a way to the exit",
                         judge->rolls, layer + 1);
    return error_add(error, location,
                     "require: none of %d rolls of layer %d passed; %s failed in %d, and its "
                     "nearest miss was %s; loosen it, or raise `attempts`",
                     judge->rolls, layer + 1, condition->text, record->failures, nearest);
}
