#include "playtest/results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "formats/csv_field.h"
#include "playtest/journal_folder.h"
#include "survey/spread.h"

const char *const results_columns[] = {
    "participant", "order",   "map",   "map_name", "began",      "finished", "gave_up", "resumed",
    "cramped",     "seconds", "moves", "shortest", "collisions", "explored", NULL,
};

/* The totals for one question on one map. Ratings and choices are numbered from 1. */
struct question_tally {
    struct spread ratings;
    int64_t chosen[1 + STUDY_MAX_CHOICES];
};

/* The totals for one map. */
struct tally {
    int64_t walks;
    LIST_OF(int64_t) times; /* of the walks that were finished */
    struct question_tally questions[OCCASIONS][STUDY_MAX_QUESTIONS];
};

/* One pass over a results folder. */
struct reading {
    const struct study *study;
    FILE *stream;
    struct tally *tallies; /* by map, for a summary */
};

/* Returns an answer that belongs in a walk's row, or "" if it was not given. */
static const char *answer_for(const struct participant *participant, const struct walk *walk,
                              enum occasion occasion, size_t question)
{
    const answer_list *answers =
        occasion == AFTER_EACH_MAP ? &walk->answers : participant_answers(participant, occasion);
    return question < answers->count ? answers->items[question] : "";
}

static void write_text(FILE *stream, const char *text)
{
    fputc(',', stream);
    csv_field_write(stream, text);
}

/* Writes a field with three decimals, or an empty one if there is nothing to divide by. */
static void write_ratio(FILE *stream, int64_t over, int64_t under)
{
    fputc(',', stream);
    if (!under)
        return;
    int64_t thousandths = (2000 * over + under) / (2 * under);
    fprintf(stream, "%" PRId64 ".%03" PRId64, thousandths / 1000, thousandths % 1000);
}

static void write_walk(const struct reading *reading, const struct participant *participant,
                       size_t index)
{
    const struct walk *walk = &participant->walks.items[index];
    const struct study_map *map = &reading->study->maps.items[walk->map];
    FILE *stream = reading->stream;
    char began[32] = "";
    struct tm date;
    if (gmtime_r(&(time_t){(time_t)walk->began}, &date))
        strftime(began, sizeof began, "%Y-%m-%dT%H:%M:%SZ", &date);

    fprintf(stream, "%s,%zu", participant->code, index + 1);
    write_text(stream, map->label);
    write_text(stream, map->name);
    fprintf(stream, ",%s,%d,%d,%d,%d", began, walk->state == WALK_FINISHED,
            walk->state == WALK_GIVEN_UP, walk->resumed, walk->cramped);
    write_ratio(stream, walk->time, 1000);
    fprintf(stream, ",%" PRId64 ",%" PRId64 ",%" PRId64, walk->moves, walk->shortest,
            walk->collisions);
    write_ratio(stream, walk->visited, walk->floor);
    STUDY_EACH_QUESTION(reading->study, occasion, i)
        write_text(stream, answer_for(participant, walk, occasion, i));
    fputc('\n', stream);
}

static void write_walks(void *context, const struct participant *participant)
{
    for (size_t walk = 0; walk < participant->walks.count; walk++)
        write_walk(context, participant, walk);
}

bool results_write(const struct study *study, const char *folder, FILE *stream, struct error *error)
{
    for (int i = 0; results_columns[i]; i++)
        fprintf(stream, "%s%s", i ? "," : "", results_columns[i]);
    STUDY_EACH_QUESTION(study, occasion, i)
        write_text(stream, study->questions[occasion].items[i].id);
    fputc('\n', stream);
    return journal_folder_each(study, folder, write_walks, &(struct reading){study, stream, NULL},
                               error);
}

static void tally_walks(void *context, const struct participant *participant)
{
    const struct reading *reading = context;
    for (size_t index = 0; index < participant->walks.count; index++) {
        const struct walk *walk = &participant->walks.items[index];
        struct tally *tally = &reading->tallies[walk->map];
        tally->walks++;
        if (walk->state == WALK_FINISHED)
            LIST_ADD(tally->times, walk->time);
        STUDY_EACH_QUESTION(reading->study, occasion, i) {
            int option = question_find_option(&reading->study->questions[occasion].items[i],
                                              answer_for(participant, walk, occasion, i));
            tally->questions[occasion][i].chosen[option]++;
            if (option)
                spread_add(&tally->questions[occasion][i].ratings, option);
        }
    }
}

static int compare_times(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* Writes a quartile of sorted times in seconds. Between two times, it is interpolated. */
static void write_quartile(FILE *stream, const struct tally *tally, size_t quarters)
{
    if (!tally->times.count) {
        fputc(',', stream);
        return;
    }
    size_t place = (tally->times.count - 1) * quarters;
    const int64_t *times = tally->times.items + place / 4;
    int64_t beyond = (int64_t)(place % 4);
    write_ratio(stream, (4 - beyond) * times[0] + beyond * times[beyond > 0], 4000);
}

static void write_heading(FILE *stream, const char *first, const char *between, const char *second)
{
    char *heading = alloc_format("%s%s%s", first, between, second);
    write_text(stream, heading);
    free(heading);
}

static void write_summary_header(const struct study *study, FILE *stream)
{
    fputs("map,map_name,count,finished,completion,median_seconds", stream);
    STUDY_EACH_QUESTION(study, occasion, i)
        if (study->questions[occasion].items[i].scale)
            write_heading(stream, "mean", "_", study->questions[occasion].items[i].id);
    fputs(",q1_seconds,q3_seconds", stream);
    STUDY_EACH_QUESTION(study, occasion, i) {
        const struct question *question = &study->questions[occasion].items[i];
        if (question->scale) {
            write_heading(stream, "sd", "_", question->id);
            write_heading(stream, "n", "_", question->id);
        }
        for (size_t choice = 0; choice < question->choices.count; choice++)
            write_heading(stream, question->id, "=", question->choices.items[choice]);
    }
    fputc('\n', stream);
}

static void write_spread(FILE *stream, const struct question *question,
                         const struct question_tally *tally)
{
    if (question->scale) {
        fputc(',', stream);
        if (tally->ratings.count > 1)
            fprintf(stream, "%.3f", spread_deviation(&tally->ratings));
        fprintf(stream, ",%" PRId64, tally->ratings.count);
    }
    for (size_t choice = 1; choice <= question->choices.count; choice++)
        fprintf(stream, ",%" PRId64, tally->chosen[choice]);
}

static void write_tally(const struct study *study, size_t map, struct tally *tally, FILE *stream)
{
    size_t finished = tally->times.count;
    if (finished)
        qsort(tally->times.items, finished, sizeof *tally->times.items, compare_times);
    csv_field_write(stream, study->maps.items[map].label);
    write_text(stream, study->maps.items[map].name);
    fprintf(stream, ",%" PRId64 ",%zu", tally->walks, finished);
    write_ratio(stream, (int64_t)finished, tally->walks);
    write_quartile(stream, tally, 2);
    STUDY_EACH_QUESTION(study, occasion, i) {
        const struct spread *ratings = &tally->questions[occasion][i].ratings;
        if (study->questions[occasion].items[i].scale)
            write_ratio(stream, ratings->sum, ratings->count);
    }
    write_quartile(stream, tally, 1);
    write_quartile(stream, tally, 3);
    STUDY_EACH_QUESTION(study, occasion, i)
        write_spread(stream, &study->questions[occasion].items[i], &tally->questions[occasion][i]);
    fputc('\n', stream);
}

bool results_write_summary(const struct study *study, const char *folder, FILE *stream,
                           struct error *error)
{
    write_summary_header(study, stream);
    struct tally *tallies = alloc_zeroed(study->maps.count, sizeof *tallies);
    bool ok = journal_folder_each(study, folder, tally_walks,
                                  &(struct reading){study, stream, tallies}, error);
    for (size_t map = 0; map < study->maps.count; map++) {
        write_tally(study, map, &tallies[map], stream);
        free(tallies[map].times.items);
    }
    free(tallies);
    return ok;
}
