/* Merges the participants' files in a results folder into tables and pictures. */
#include <inttypes.h>

#include "export/export.h"
#include "formats/exports.h"
#include "playtest/playtest.h"
#include "survey/survey.h"
#include "system/file.h"

const char *const results_columns[] = {
    "participant", "order",   "map",   "map_name", "began",      "finished", "gave_up", "resumed",
    "cramped",     "seconds", "moves", "shortest", "collisions", "explored", NULL,
};

/* Returns an answer that belongs in a walk's row, or "" if it was not given. */
static const char *answer_for(const struct participant *participant, const struct walk *walk,
                              const struct question *question)
{
    const answer_list *answers = question->occasion == AFTER_EACH_MAP
                                     ? &walk->answers
                                     : participant_answers(participant, question->occasion);
    return question->index < answers->count ? answers->items[question->index] : "";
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

static void write_walk(const struct study *study, const struct participant *participant,
                       const struct walk *walk, FILE *stream)
{
    char began[32] = "";
    struct tm date;
    if (gmtime_r(&(time_t){(time_t)walk->began}, &date))
        strftime(began, sizeof began, "%Y-%m-%dT%H:%M:%SZ", &date);

    fprintf(stream, "%s,%td", participant->code, walk - participant->walks.items + 1);
    table_field(stream, "%s", study->maps.items[walk->map].label);
    table_field(stream, "%s", study->maps.items[walk->map].name);
    fprintf(stream, ",%s,%d,%d,%d,%d", began, walk->state == WALK_FINISHED,
            walk->state == WALK_GIVEN_UP, walk->resumed, walk->cramped);
    write_ratio(stream, walk->time, 1000);
    fprintf(stream, ",%" PRId64 ",%" PRId64 ",%" PRId64, walk->moves, walk->shortest,
            walk->collisions);
    write_ratio(stream, walk->visited, walk->floor);
    LIST_EACH(study->questions, question)
        table_field(stream, "%s", answer_for(participant, walk, question));
    fputc('\n', stream);
}

void results_write(const struct study *study, const char *folder, FILE *stream, struct error *error)
{
    for (int i = 0; results_columns[i]; i++)
        fprintf(stream, "%s%s", i ? "," : "", results_columns[i]);
    LIST_EACH(study->questions, question)
        table_field(stream, "%s", question->id);
    fputc('\n', stream);

    SCOPED(participants_free) participant_list people = participants_read(study, folder, error);
    LIST_EACH(people, person)
        LIST_EACH(person->walks, walk)
            write_walk(study, person, walk, stream);
}

/* The totals for one map. */
struct tally {
    int64_t walks;
    LIST_OF(int64_t) times;                                         /* of the finished walks */
    struct spread ratings[OCCASIONS * STUDY_MAX_QUESTIONS];         /* by question */
    int chosen[OCCASIONS * STUDY_MAX_QUESTIONS][STUDY_MAX_OPTIONS]; /* and then by option */
};

static void tally_walk(struct tally *tally, const struct study *study,
                       const struct participant *participant, const struct walk *walk)
{
    tally->walks++;
    if (walk->state == WALK_FINISHED)
        LIST_ADD(tally->times, walk->time);
    for (size_t i = 0; i < study->questions.count; i++) {
        const struct question *question = &study->questions.items[i];
        int option = question_find_option(question, answer_for(participant, walk, question));
        if (option) {
            tally->chosen[i][option - 1]++;
            spread_add(&tally->ratings[i], option);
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

static void write_summary_header(const struct study *study, FILE *stream)
{
    fputs("map,map_name,count,finished,completion,median_seconds", stream);
    LIST_EACH(study->questions, question)
        if (question->is_scale)
            table_field(stream, "mean_%s", question->id);
    fputs(",q1_seconds,q3_seconds", stream);
    LIST_EACH(study->questions, question) {
        if (question->is_scale) {
            table_field(stream, "sd_%s", question->id);
            table_field(stream, "n_%s", question->id);
        }
        for (int i = 0; !question->is_scale && i < question->option_count; i++)
            table_field(stream, "%s=%s", question->id, question->options[i]);
    }
    fputc('\n', stream);
}

static void write_tally(const struct study *study, size_t map, struct tally *tally, FILE *stream)
{
    const struct question *questions = study->questions.items;
    size_t finished = tally->times.count;
    LIST_SORT(tally->times, compare_times);
    csv_field_write(stream, study->maps.items[map].label);
    table_field(stream, "%s", study->maps.items[map].name);
    fprintf(stream, ",%" PRId64 ",%zu", tally->walks, finished);
    write_ratio(stream, (int64_t)finished, tally->walks);
    write_quartile(stream, tally, 2);
    for (size_t i = 0; i < study->questions.count; i++)
        if (questions[i].is_scale)
            write_ratio(stream, tally->ratings[i].sum, tally->ratings[i].count);
    write_quartile(stream, tally, 1);
    write_quartile(stream, tally, 3);
    for (size_t i = 0; i < study->questions.count; i++) {
        const struct spread *ratings = &tally->ratings[i];
        if (questions[i].is_scale && ratings->count > 1)
            fprintf(stream, ",%.3f,%" PRId64, spread_deviation(ratings), ratings->count);
        else if (questions[i].is_scale)
            fprintf(stream, ",,%" PRId64, ratings->count);
        else
            for (int option = 0; option < questions[i].option_count; option++)
                fprintf(stream, ",%d", tally->chosen[i][option]);
    }
    fputc('\n', stream);
}

void results_write_summary(const struct study *study, const char *folder, FILE *stream,
                           struct error *error)
{
    SCOPED_MEMORY struct tally *tallies = alloc_zeroed(study->maps.count, sizeof *tallies);
    SCOPED(participants_free) participant_list people = participants_read(study, folder, error);
    LIST_EACH(people, person)
        LIST_EACH(person->walks, walk)
            tally_walk(&tallies[walk->map], study, person, walk);
    write_summary_header(study, stream);
    for (size_t map = 0; map < study->maps.count; map++) {
        write_tally(study, map, &tallies[map], stream);
        free(tallies[map].times.items);
    }
}

enum { FEW_COLOUR = 0x6A2C91, HALF_COLOUR = 0xE8590C, ALL_COLOUR = 0xFFF3B0 };
enum { STOP_COLOUR = 0x22B8F0, UNVISITED_COLOUR = 0x4A4A4A, ROCK_COLOUR = 0x1C1C1C };

/* Where people went on one layer of one map. A format's writer gets only the first member. */
struct traffic {
    struct output output;
    int walks;
    int *visitors;      /* by slot: how many walks came to each tile */
    struct plane stops; /* the tiles on which a walk was given up */
};

static void count_walk(struct traffic *layers, const struct study *study, const struct walk *walk)
{
    SCOPED(trial_free) struct trial trial = trial_start(study, walk);
    for (int i = 0; i < trial.game.world.layer_count; i++)
        layers[i].walks++;
    for (int i = 0; i <= trial.game.play.depth; i++)
        PLANE_EACH(&trial.visited[i], tile)
            layers[i].visitors[grid_slot(&trial.game.world.grid, tile)]++;
    if (walk->state == WALK_GIVEN_UP)
        plane_put(&layers[trial.game.play.depth].stops, game_player(&trial.game), true);
}

static colour traffic_colour(const void *context, struct tile tile, const struct surface *surface)
{
    const struct traffic *traffic = context;
    int visitors = traffic->visitors[grid_slot(&traffic->output.world->grid, tile)];
    if (plane_get(&traffic->stops, tile))
        return STOP_COLOUR;
    if (!visitors)
        return surface->form == FORM_GROUND ? UNVISITED_COLOUR : ROCK_COLOUR;
    int share = 512 * visitors / traffic->walks;
    return share < 256 ? colour_mix(FEW_COLOUR, HALF_COLOUR, share)
                       : colour_mix(HALF_COLOUR, ALL_COLOUR, share - 256);
}

static bool write_picture(const struct output *output, FILE *stream, struct error *error)
{
    static const struct image_key keys[] = {{FEW_COLOUR, .name = "few walks"},
                                            {HALF_COLOUR, .name = "half"},
                                            {ALL_COLOUR, .name = "all"},
                                            {STOP_COLOUR, .name = "given up here"},
                                            {UNVISITED_COLOUR, .name = "never visited"}};
    struct image_style style = {.context = output,
                                .recolour = traffic_colour,
                                .subject = "where people walked",
                                .keys = keys,
                                .key_count = COUNT_OF(keys)};
    return picture_write_as(&style, output, stream, error);
}

void results_write_pictures(const struct study *study, const char *folder, const char *pictures,
                            struct save_note *note, struct error *error)
{
    static const struct format format = {"traffic", .write = write_picture};
    SCOPED(participants_free) participant_list people = participants_read(study, folder, error);
    bool ok = file_make_folders(pictures, error);
    for (int map = 0; ok && map < (int)study->maps.count; map++) {
        const struct world *world = &study->maps.items[map].game.world;
        SCOPED_MEMORY struct traffic *layers = alloc_array(MAX_LAYERS, sizeof *layers);
        for (int i = 0; i < world->layer_count; i++)
            layers[i] = (struct traffic){{world, .layer = i},
                                         0,
                                         alloc_zeroed(grid_slots(&world->grid), sizeof(int)),
                                         plane_make(&world->grid)};
        LIST_EACH(people, person)
            LIST_EACH(person->walks, walk)
                if (walk->map == map)
                    count_walk(layers, study, walk);
        for (int i = 0; i < world->layer_count; i++) {
            SCOPED_MEMORY char *path =
                alloc_format(world->layer_count == 1 ? "%s/map-%d.png" : "%s/map-%d-layer-%d.png",
                             pictures, map + 1, i + 1);
            layers[i].output.path = path;
            ok = ok && save_output(&format, &layers[i].output, SAVE_GENERATED, note, error);
            free(layers[i].visitors);
            plane_free(&layers[i].stops);
        }
    }
}
