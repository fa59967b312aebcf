/* Turns a survey's rows into CSV: each as it comes, the best few, or a summary of each variant. */
#ifndef HEXCAVE_SURVEY_TABLE_H
#define HEXCAVE_SURVEY_TABLE_H

#include <stdio.h>

#include "survey/survey.h"

enum { TABLE_MOST_RANKED = 1000000 };

struct table_options {
    enum metric columns[METRIC_SLOTS];
    int column_count;
    bool summary; /* Write a line for each variant and layer, instead of one for each row. */

    /* Unless `ranked` is 0, only that many lines are written, in the order of the metric `by`. */
    int ranked;
    enum metric by;
    bool least_first;
};

struct table;

/* Writes the header. The table borrows its arguments, and the caller checks the stream. */
struct table *table_start(const struct survey *survey, const struct table_options *options,
                          FILE *stream);

/* Whether table_add() writes at once. If not, nothing is written until table_finish(). */
bool table_is_streamed(const struct table_options *options);

void table_add(struct table *table, const struct survey_row *row);

/* Writes the lines that had to wait for all the rows. */
void table_finish(struct table *table);
void table_free(struct table *table);

#endif
