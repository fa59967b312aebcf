#include "explorer/panels/summary.h"

#include "base/text.h"

void summary_add(struct summary *summary, const struct metrics *metrics)
{
    for (int metric = 0; metric < METRICS; metric++)
        if (metrics->values[metric] != METRIC_ABSENT)
            spread_add(&summary->spreads[metric], metrics->values[metric]);
}

static bool is_share(enum metric metric)
{
    return metric == METRIC_FLOOR || metric == METRIC_SOLVABLE;
}

/* A small count keeps one decimal. Digits are written as whole numbers, to suit any locale. */
static void append_number(enum metric metric, double value, char text[SUMMARY_TEXT_SIZE])
{
    value *= (is_share(metric) ? 100.0 : 1.0) / metric_table[metric].unit;
    long hundredths = lround(100 * value), tenths = lround(10 * value);
    if (metric_table[metric].unit > 1 && !is_share(metric))
        text_append(text, SUMMARY_TEXT_SIZE, "%ld.%02ld", hundredths / 100, hundredths % 100);
    else if (tenths < 100 && tenths % 10)
        text_append(text, SUMMARY_TEXT_SIZE, "%ld.%ld", tenths / 10, tenths % 10);
    else
        text_append(text, SUMMARY_TEXT_SIZE, "%ld", lround(value));
}

void summary_mean(const struct summary *summary, enum metric metric, char text[SUMMARY_TEXT_SIZE])
{
    const struct spread *spread = &summary->spreads[metric];
    text[0] = '\0';
    if (spread->count)
        append_number(metric, spread_mean(spread), text);
    text_append(text, SUMMARY_TEXT_SIZE, "%s", !spread->count ? "-" : is_share(metric) ? "%" : "");
}

void summary_format(const struct summary *summary, enum metric metric, const struct canvas *canvas,
                    char text[SUMMARY_TEXT_SIZE])
{
    const struct spread *spread = &summary->spreads[metric];
    summary_mean(summary, metric, text);
    if (spread->count < 2 || spread->least == spread->greatest || metric == METRIC_SOLVABLE)
        return;
    text_append(text, SUMMARY_TEXT_SIZE, "%s", canvas->unicode ? "±" : "+-");
    append_number(metric, spread_deviation(spread), text);
}
