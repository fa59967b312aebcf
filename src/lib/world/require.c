#include "world/require.h"

#include <stdlib.h>

/* A failed test counts for at least WHOLE_MISS, and up to as much again by how far it missed. */
enum { WHOLE_MISS = 1000 };

#define NO_FLOOR INT64_MAX

struct judge judge_make(const struct filter *tests)
{
    struct judge judge = {tests, alloc_array(tests->conditions.count, sizeof(struct record)),
                          .nearest_roll = NO_ROLL, .least_shortfall = NO_FLOOR};
    for (size_t i = 0; i < tests->conditions.count; i++)
        judge.records[i] = (struct record){0, INT64_MAX, METRIC_ABSENT};
    return judge;
}

void judge_free(struct judge *judge)
{
    free(judge->records);
    *judge = (struct judge){0};
}

void judge_begin_roll(struct judge *judge, int roll)
{
    judge->roll = roll;
    judge->shortfall = 0;
}

static void measure(struct judge *judge, const struct layer *layer)
{
    struct metrics metrics = metrics_measure_for(layer, judge->tests, 0);
    for (size_t i = 0; i < judge->tests->conditions.count; i++) {
        const struct condition *condition = &judge->tests->conditions.items[i];
        struct record *record = &judge->records[i];
        int64_t value = metrics.values[condition->metric], miss = filter_miss(condition, value);
        if (miss == 0)
            continue;
        int64_t scale = condition->millionths / WHOLE_MISS + 1;
        judge->shortfall += WHOLE_MISS + MIN(miss / scale, WHOLE_MISS);
        record->failures++;
        if (miss < record->least_miss) {
            record->least_miss = miss;
            record->nearest = value;
        }
    }
}

bool judge_accepts(struct judge *judge, const struct layer *layer)
{
    if (layer_lacks_floor(layer))
        judge->shortfall = NO_FLOOR;
    else if (judge->tests->conditions.count)
        measure(judge, layer);
    return judge->shortfall == 0;
}

bool judge_end_roll(struct judge *judge, bool made)
{
    if (made && judge->shortfall < judge->least_shortfall) {
        judge->least_shortfall = judge->shortfall;
        judge->nearest_roll = judge->roll;
    }
    return made && judge->shortfall == 0;
}

void judge_report(const struct judge *judge, const struct layer *layer, note_list *notes,
                  struct error *error)
{
    size_t worst = 0;
    for (size_t i = 1; i < judge->tests->conditions.count; i++)
        worst = judge->records[i].failures > judge->records[worst].failures ? i : worst;
    const struct condition *condition = &judge->tests->conditions.items[worst];
    const struct record *record = &judge->records[worst];
    struct location location = layer->settings->require_location;
    int rolls = judge->roll + 1;
    char nearest[METRIC_TEXT_SIZE];
    if (notes)
        notes_add(notes,
                  "no roll meets %s, so this is the nearest miss of %d; a larger grid may help",
                  condition->text, rolls);
    else if (metric_format(condition->metric, record->nearest, nearest) == 0)
        error_add(error, location,
                  "require: none of %d rolls of layer %d had floor with a way to the exit", rolls,
                  layer->index + 1);
    else
        error_add(
            error, location,
            "require: none of %d rolls of layer %d passed; %s failed in %d, and its nearest "
            "miss was %s; loosen it, use a larger grid, raise `attempts` or set `unmet: nearest`",
            rolls, layer->index + 1, condition->text, record->failures, nearest);
}
