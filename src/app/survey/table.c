/* Turns a survey's rows into CSV. */
#include <errno.h>
#include <inttypes.h>

#include "formats/exports.h"
#include "survey/survey.h"
#include "system/clock.h"

enum { FLUSH_MS = 100 };

/* All the rows of one variant and layer. */
struct group {
    int64_t rows;
    struct spread spreads[METRIC_SLOTS];
};

/* A line that competes for a place: a row, or the group of that row's variant and layer. */
struct candidate {
    double score;    /* The lowest comes first. */
    uint64_t number; /* in the order of arrival, which breaks ties */
    struct survey_row row;
};

struct table {
    const struct survey *survey;
    const struct table_options *options;
    FILE *stream;
    struct group **groups; /* by variant and then layer, for a summary */
    LIST_OF(struct candidate) candidates;
    uint64_t arrivals;
    int64_t rows, flush_due;
    int write_errno; /* errno itself is lost with the thread that wrote */
};

void table_field(FILE *stream, const char *format, ...)
{
    SCOPED_MEMORY char *text = ALLOC_ARGUMENTS(format);
    putc(',', stream);
    csv_field_write(stream, text);
}

static void write_header(const struct table *table)
{
    static const char *const statistics[] = {"_mean", "_sd", "_min", "_max"};
    const struct table_options *options = table->options;
    fputs(options->summary ? "layer" : "seed,layer", table->stream);
    LIST_EACH(table->survey->variations, variation)
        table_field(table->stream, "%s", variation->key);
    fputs(options->summary ? ",n" : "", table->stream);
    for (int i = 0; i < options->column_count; i++)
        for (int j = 0; j < (options->summary ? COUNT_OF(statistics) : 1); j++)
            table_field(table->stream, "%s%s",
                        metric_name(&table->survey->filter.tallies, options->columns[i]),
                        options->summary ? statistics[j] : "");
    putc('\n', table->stream);
}

static struct group *group_of(struct table *table, const struct survey_row *row)
{
    struct group **layers = &table->groups[row->variant];
    if (!*layers)
        *layers =
            alloc_zeroed((size_t)table->survey->layer_counts.items[row->variant], sizeof **layers);
    return *layers + row->layer;
}

static void write_metric(const struct table *table, enum metric metric, int64_t value)
{
    putc(',', table->stream);
    fputs(metric_format(metric, value).text, table->stream);
}

static void write_spread(const struct table *table, enum metric metric, const struct spread *spread)
{
    double unit = metric_unit(metric);
    putc(',', table->stream);
    if (spread->count > 0)
        fprintf(table->stream, "%.4f", spread_mean(spread) / unit);
    putc(',', table->stream);
    if (spread->count > 1)
        fprintf(table->stream, "%.4f", spread_deviation(spread) / unit);
    write_metric(table, metric, spread->count ? spread->least : METRIC_ABSENT);
    write_metric(table, metric, spread->count ? spread->greatest : METRIC_ABSENT);
}

/* Writes a row or, in a summary, the group of its variant and layer. */
static void write_line(struct table *table, const struct survey_row *row)
{
    const struct group *group = table->options->summary ? group_of(table, row) : NULL;
    if (table->stream == stdout)
        table->options->make_way();
    if (!group)
        fprintf(table->stream, "%" PRIu64 ",", row->seed);
    fprintf(table->stream, "%d", row->layer + 1);
    LIST_EACH(table->survey->variations, variation)
        table_field(table->stream, "%s",
                    survey_alternative(table->survey, row->variant, variation)->text);
    if (group)
        fprintf(table->stream, ",%" PRId64, group->rows);
    for (int i = 0; i < table->options->column_count; i++) {
        enum metric metric = table->options->columns[i];
        if (group)
            write_spread(table, metric, &group->spreads[metric]);
        else
            write_metric(table, metric, row->metrics.values[metric]);
    }
    putc('\n', table->stream);
}

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *first = a, *second = b;
    if (first->score != second->score)
        return first->score < second->score ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

/* Sorts the candidates, and drops those that can no longer get a place. */
static void keep_best(struct table *table)
{
    LIST_SORT(table->candidates, compare_candidates);
    table->candidates.count = MIN(table->candidates.count, (size_t)table->options->ranked);
}

static void add_candidate(struct table *table, const struct survey_row *row, double value)
{
    double score = table->options->least_first ? value : -value;
    LIST_ADD(table->candidates, (struct candidate){score, table->arrivals++, *row});
    if (table->candidates.count == 2 * (size_t)table->options->ranked)
        keep_best(table);
}

static bool stream_is_working(struct table *table)
{
    if (ferror(table->stream) && !table->write_errno)
        table->write_errno = errno;
    return !ferror(table->stream);
}

static bool take_row(void *context, const struct survey_row *row)
{
    struct table *table = context;
    const struct table_options *options = table->options;
    const int64_t *values = row->metrics.values;
    if (options->summary) {
        struct group *group = group_of(table, row);
        group->rows++;
        for (enum metric metric = 0; (int)metric < METRIC_SLOTS; metric++)
            if (values[metric] != METRIC_ABSENT)
                spread_add(&group->spreads[metric], values[metric]);
    } else if (!options->ranked) {
        write_line(table, row);
    } else if (values[options->by] != METRIC_ABSENT) {
        add_candidate(table, row, (double)values[options->by]);
    }
    return stream_is_working(table) && ++table->rows != options->limit;
}

/* A search may find little, and what it has found should not wait for the buffer to fill. */
static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    struct table *table = context;
    if (clock_ms() >= table->flush_due) {
        fflush(table->stream);
        table->flush_due = clock_ms() + FLUSH_MS;
    }
    const struct progress *outer = table->options->progress;
    return stream_is_working(table) && outer->report(outer->context, work, done, total);
}

/* Writes the lines that had to wait for all the rows, with even those groups that none reached. */
static void write_rest(struct table *table)
{
    const struct survey *survey = table->survey;
    int variants = table->options->summary ? (int)survey->layer_counts.count : 0;
    for (struct survey_row row = {0}; row.variant < variants; row.variant++) {
        int layers = survey->layer_counts.items[row.variant];
        for (row.layer = MAX(survey->layer, 0); row.layer < layers; row.layer++) {
            const struct spread *spread = &group_of(table, &row)->spreads[table->options->by];
            if (!table->options->ranked)
                write_line(table, &row);
            else if (spread->count)
                add_candidate(table, &row, spread_mean(spread));
        }
    }
    keep_best(table);
    LIST_EACH(table->candidates, candidate)
        write_line(table, &candidate->row);
}

bool table_write(const struct survey *survey, const struct table_options *options, FILE *stream,
                 struct error *error)
{
    SCOPED_MEMORY struct group **groups =
        alloc_zeroed(survey->layer_counts.count, sizeof(struct group *));
    struct table table = {survey, options, stream, .groups = groups};
    write_header(&table);
    fflush(stream);
    struct survey_sink sink = {take_row, &table, &(struct progress){report, &table}};
    bool ok = survey_run(survey, &sink, error);
    if (ok)
        write_rest(&table);
    for (size_t variant = 0; variant < survey->layer_counts.count; variant++)
        free(groups[variant]);
    free(table.candidates.items);
    fflush(stream);
    if (stream_is_working(&table))
        return ok;
    error_clear(error);
    errno = table.write_errno;
    return error_add_errno(error, options->name, "write");
}
