#include "survey/table.h"

#include <inttypes.h>
#include <stdlib.h>

#include "formats/csv_field.h"
#include "survey/spread.h"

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
};

bool table_is_streamed(const struct table_options *options)
{
    return !options->summary && !options->ranked;
}

static void write_header(const struct table *table)
{
    const struct table_options *options = table->options;
    fputs(options->summary ? "layer" : "seed,layer", table->stream);
    for (size_t i = 0; i < table->survey->variations.count; i++) {
        putc(',', table->stream);
        csv_field_write(table->stream, table->survey->variations.items[i].key);
    }
    fputs(options->summary ? ",n" : "", table->stream);
    for (int i = 0; i < options->column_count; i++) {
        static const char *const statistics[] = {"_mean", "_sd", "_min", "_max"};
        const char *name = metric_name(&table->survey->filter.tallies, options->columns[i]);
        for (int j = 0; j < (options->summary ? COUNT_OF(statistics) : 1); j++) {
            char *heading = alloc_format("%s%s", name, options->summary ? statistics[j] : "");
            putc(',', table->stream);
            csv_field_write(table->stream, heading);
            free(heading);
        }
    }
    putc('\n', table->stream);
}

struct table *table_start(const struct survey *survey, const struct table_options *options,
                          FILE *stream)
{
    struct table *table = alloc_zeroed(1, sizeof *table);
    *table = (struct table){survey, options, .stream = stream};
    if (options->summary)
        table->groups = alloc_zeroed((size_t)survey_variants(survey), sizeof(struct group *));
    write_header(table);
    return table;
}

void table_free(struct table *table)
{
    for (int variant = 0; table->groups && variant < survey_variants(table->survey); variant++)
        free(table->groups[variant]);
    free(table->groups);
    free(table->candidates.items);
    free(table);
}

static struct group *group_of(struct table *table, const struct survey_row *row)
{
    struct group **layers = &table->groups[row->variant];
    if (!*layers)
        *layers = alloc_zeroed((size_t)survey_layers(table->survey, row->variant), sizeof **layers);
    return *layers + row->layer;
}

static void write_variant(const struct table *table, const struct survey_row *row)
{
    fprintf(table->stream, "%d", row->layer + 1);
    for (size_t i = 0; i < table->survey->variations.count; i++) {
        putc(',', table->stream);
        csv_field_write(table->stream, survey_alternative(table->survey, row->variant, i)->text);
    }
}

static void write_metric(const struct table *table, enum metric metric, int64_t value)
{
    char text[1 + METRIC_TEXT_SIZE] = ",";
    fwrite(text, 1, 1 + (size_t)metric_format(metric, value, text + 1), table->stream);
}

static void write_row(const struct table *table, const struct survey_row *row)
{
    fprintf(table->stream, "%" PRIu64 ",", row->seed);
    write_variant(table, row);
    for (int i = 0; i < table->options->column_count; i++) {
        enum metric metric = table->options->columns[i];
        write_metric(table, metric, row->metrics.values[metric]);
    }
    putc('\n', table->stream);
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

static void write_group(struct table *table, const struct survey_row *row)
{
    const struct group *group = group_of(table, row);
    write_variant(table, row);
    fprintf(table->stream, ",%" PRId64, group->rows);
    for (int i = 0; i < table->options->column_count; i++) {
        enum metric metric = table->options->columns[i];
        write_spread(table, metric, &group->spreads[metric]);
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
    if (table->candidates.count)
        qsort(table->candidates.items, table->candidates.count, sizeof(struct candidate),
              compare_candidates);
    table->candidates.count = MIN(table->candidates.count, (size_t)table->options->ranked);
}

static void add_candidate(struct table *table, const struct survey_row *row, double value)
{
    double score = table->options->least_first ? value : -value;
    LIST_ADD(table->candidates, (struct candidate){score, table->arrivals++, *row});
    if (table->candidates.count == 2 * (size_t)table->options->ranked)
        keep_best(table);
}

void table_add(struct table *table, const struct survey_row *row)
{
    const struct table_options *options = table->options;
    const int64_t *values = row->metrics.values;
    if (options->summary) {
        struct group *group = group_of(table, row);
        group->rows++;
        for (enum metric metric = 0; (int)metric < METRIC_SLOTS; metric++)
            if (values[metric] != METRIC_ABSENT)
                spread_add(&group->spreads[metric], values[metric]);
    } else if (!options->ranked) {
        write_row(table, row);
    } else if (values[options->by] != METRIC_ABSENT) {
        add_candidate(table, row, (double)values[options->by]);
    }
}

/* Writes each group, even one that no row reached, or else enters it in the ranking. */
static void finish_groups(struct table *table)
{
    const struct survey *survey = table->survey;
    for (struct survey_row row = {0}; row.variant < survey_variants(survey); row.variant++) {
        int layers = survey_layers(survey, row.variant);
        for (row.layer = MAX(survey->layer, 0); row.layer < layers; row.layer++) {
            const struct spread *spread = &group_of(table, &row)->spreads[table->options->by];
            if (!table->options->ranked)
                write_group(table, &row);
            else if (spread->count)
                add_candidate(table, &row, spread_mean(spread));
        }
    }
}

void table_finish(struct table *table)
{
    if (table->options->summary)
        finish_groups(table);
    keep_best(table);
    for (size_t i = 0; i < table->candidates.count; i++) {
        if (table->options->summary)
            write_group(table, &table->candidates.items[i].row);
        else
            write_row(table, &table->candidates.items[i].row);
    }
}
