#include "playtest/results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "formats/csv_field.h"
#include "playtest/journal.h"
#include "system/file.h"
#include "system/folder.h"

const char *const results_columns[] = {
    "participant", "order",   "map",   "map_name", "began",      "finished", "gave_up", "resumed",
    "cramped",     "seconds", "moves", "shortest", "collisions", "explored", NULL,
};

/* One pass over a results folder, which calls `take` for each walk. */
struct reading {
    const struct study *study;
    FILE *stream;
    struct tally *tallies; /* by map, for a summary */
    void (*take)(struct reading *reading, const struct participant *participant, size_t walk);
};

/* The totals for one map. */
struct tally {
    int64_t walks;
    LIST_OF(int64_t) times; /* of the walks that were finished */
    int64_t ratings[STUDY_MAX_QUESTIONS], raters[STUDY_MAX_QUESTIONS];
};

static bool is_journal(const char *name)
{
    char stem[CODE_SIZE] = "", code[CODE_SIZE];
    text_append(stem, sizeof stem, "%s", name);
    return participant_parse_code(stem, code) && strcmp(name + strlen(stem), JOURNAL_ENDING) == 0;
}

bool results_exist(const char *folder)
{
    struct folder listing = folder_list(folder, is_journal);
    bool found = listing.files.count > 0;
    folder_free(&listing);
    return found;
}

/* Reads the files in the order of their codes, with one participant in memory at a time. */
static bool read_walks(struct reading *reading, const char *folder, struct error *error)
{
    if (access(folder, R_OK) != 0)
        return error_add_errno(error, folder, "list");
    struct folder listing = folder_list(folder, is_journal);
    bool ok = true;
    for (size_t i = 0; i < listing.files.count; i++) {
        const char *path = listing.files.items[i].path;
        struct participant participant = {0};
        text_append(participant.code, CODE_SIZE, "%s", file_base_name(path));
        ok &= journal_read(&participant, reading->study, path, error);
        for (size_t walk = 0; walk < participant.walks.count; walk++)
            reading->take(reading, &participant, walk);
        participant_free(&participant);
    }
    folder_free(&listing);
    return ok;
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

static void write_walk(struct reading *reading, const struct participant *participant, size_t index)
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
    for (size_t i = 0; i < reading->study->questions.count; i++)
        write_text(stream, i < walk->answers.count ? walk->answers.items[i] : "");
    fputc('\n', stream);
}

bool results_write(const struct study *study, const char *folder, FILE *stream, struct error *error)
{
    for (int i = 0; results_columns[i]; i++)
        fprintf(stream, "%s%s", i ? "," : "", results_columns[i]);
    for (size_t i = 0; i < study->questions.count; i++)
        write_text(stream, study->questions.items[i].id);
    fputc('\n', stream);
    return read_walks(&(struct reading){study, stream, NULL, write_walk}, folder, error);
}

static void tally_walk(struct reading *reading, const struct participant *participant, size_t index)
{
    const struct walk *walk = &participant->walks.items[index];
    struct tally *tally = &reading->tallies[walk->map];
    tally->walks++;
    if (walk->state == WALK_FINISHED)
        LIST_ADD(tally->times, walk->time);
    for (size_t i = 0; i < walk->answers.count; i++) {
        uint64_t rating;
        if (reading->study->questions.items[i].scale &&
            text_to_unsigned(walk->answers.items[i], &rating)) {
            tally->ratings[i] += (int64_t)rating;
            tally->raters[i]++;
        }
    }
}

static int compare_times(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static void write_tally(const struct study *study, size_t map, struct tally *tally, FILE *stream)
{
    int64_t *times = tally->times.items;
    size_t finished = tally->times.count;
    csv_field_write(stream, study->maps.items[map].label);
    write_text(stream, study->maps.items[map].name);
    fprintf(stream, ",%" PRId64 ",%zu", tally->walks, finished);
    write_ratio(stream, (int64_t)finished, tally->walks);
    if (finished) {
        qsort(times, finished, sizeof *times, compare_times);
        write_ratio(stream, times[(finished - 1) / 2] + times[finished / 2], 2000);
    } else {
        fputc(',', stream);
    }
    for (size_t i = 0; i < study->questions.count; i++)
        if (study->questions.items[i].scale)
            write_ratio(stream, tally->ratings[i], tally->raters[i]);
    fputc('\n', stream);
}

bool results_write_summary(const struct study *study, const char *folder, FILE *stream,
                           struct error *error)
{
    fputs("map,map_name,count,finished,completion,median_seconds", stream);
    for (size_t i = 0; i < study->questions.count; i++) {
        char *column = alloc_format("mean_%s", study->questions.items[i].id);
        if (study->questions.items[i].scale)
            write_text(stream, column);
        free(column);
    }
    fputc('\n', stream);

    struct tally *tallies = alloc_zeroed(study->maps.count, sizeof *tallies);
    bool ok = read_walks(&(struct reading){study, stream, tallies, tally_walk}, folder, error);
    for (size_t map = 0; map < study->maps.count; map++) {
        write_tally(study, map, &tallies[map], stream);
        free(tallies[map].times.items);
    }
    free(tallies);
    return ok;
}
