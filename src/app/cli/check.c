/* `hexcave check`: reports the mistakes in files, and what comes of making their worlds. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/meter.h"
#include "cli/options.h"
#include "files/include.h"
#include "formats/preset.h"
#include "playtest/study.h"
#include "survey/survey.h"
#include "system/file.h"

enum {
    USUAL_SEED = 1,  /* for a file that has none, so that it is checked alike every time */
    NAMED_SEEDS = 5, /* how many of the seeds with a finding are named */
    MOST_FINDINGS = 256,
    MOST_TILES = 1 << 22, /* in a world that is made unasked */
};

struct request {
    struct source_options options;
    bool many; /* --seeds was given */
    struct seed_range seeds;
    int jobs;
};

/* Counting what happens over many seeds */

/* The seeds on which one thing happens. */
struct seeds {
    uint64_t count, first[NAMED_SEEDS], last;
};

/* A note or a cause of failure, in the words of the first seed that has it. */
struct finding {
    char *text;
    bool fails;
    struct seeds seeds;
};

struct tally {
    struct seeds failed, unlisted; /* The second have a finding that is past the limit. */
    LIST_OF(struct finding) findings;
};

static void add_seed(struct seeds *seeds, uint64_t seed)
{
    if (seeds->count && seeds->last == seed)
        return;
    if (seeds->count < NAMED_SEEDS)
        seeds->first[seeds->count] = seed;
    seeds->count++;
    seeds->last = seed;
}

/* Whether a number begins at `at` that counts or places something, and does not name it. */
static bool is_figure(const char *text, const char *at)
{
    static const char layer[] = "layer ";
    size_t before = (size_t)(at - text), length = strlen(layer);
    return isdigit((unsigned char)*at) && (!before || strchr(" [(", at[-1])) &&
           !(before >= length && strncasecmp(at - length, layer, length) == 0);
}

/* Whether two texts differ only in their figures, as "3 of 9 fitted" and "4 of 9 fitted" do. */
static bool same_finding(const char *first, const char *second)
{
    const char *a = first, *b = second;
    while (*a) {
        if (is_figure(first, a) && is_figure(second, b)) {
            a += strspn(a, "0123456789.");
            b += strspn(b, "0123456789.");
        } else if (*a++ != *b++) {
            return false;
        }
    }
    return !*b;
}

static void add_finding(struct tally *tally, const char *text, bool fails, uint64_t seed)
{
    size_t i = 0;
    while (i < tally->findings.count && !same_finding(tally->findings.items[i].text, text))
        i++;
    if (i == tally->findings.count && i < MOST_FINDINGS)
        LIST_ADD(tally->findings, (struct finding){alloc_text(text), .fails = fails});
    add_seed(i < MOST_FINDINGS ? &tally->findings.items[i].seeds : &tally->unlisted, seed);
}

static void take_outcome(void *context, const struct survey_outcome *outcome)
{
    struct tally *tally = context;
    if (outcome->failure) {
        add_seed(&tally->failed, outcome->seed);
        outcome->failure[strcspn(outcome->failure, "\n")] = '\0';
        add_finding(tally, outcome->failure, true, outcome->seed);
    }
    for (size_t i = 0; i < outcome->notes.count; i++)
        add_finding(tally, outcome->notes.items[i], false, outcome->seed);
}

/* Prints a line such as "cave.yaml: a note on 2.7% of the seeds (27 of 1000: 4, 19, ...): TEXT". */
static void print_share(const struct request *request, const char *name, const char *what,
                        const struct seeds *seeds, const char *text)
{
    uint64_t total = request->seeds.last - request->seeds.first + 1;
    char list[NAMED_SEEDS * 24] = "";
    for (uint64_t i = 0; i < MIN(seeds->count, NAMED_SEEDS); i++)
        text_append(list, sizeof list, "%s%" PRIu64, i ? ", " : "", seeds->first[i]);
    command_note("%s: %s on %.3g%% of the seeds (%" PRIu64 " of %" PRIu64 ": %s%s)%s%s", name, what,
                 100.0 * (double)seeds->count / (double)total, seeds->count, total, list,
                 seeds->count > NAMED_SEEDS ? ", ..." : "", *text ? ": " : "", text);
}

static void print_tally(const struct request *request, const char *name, const struct tally *tally)
{
    if (tally->failed.count)
        print_share(request, name, "no world can be made", &tally->failed, "");
    else
        command_note("%s: no mistakes, and every seed from %" PRIu64 " to %" PRIu64
                     " makes a world",
                     name, request->seeds.first, request->seeds.last);
    for (size_t i = 0; i < tally->findings.count; i++) {
        const struct finding *finding = &tally->findings.items[i];
        if (finding->fails)
            command_note("%s: seed %" PRIu64 " fails%s: %s", name, finding->seeds.first[0],
                         finding->seeds.count > 1 ? ", like others" : "", finding->text);
    }
    for (size_t i = 0; i < tally->findings.count; i++) {
        const struct finding *finding = &tally->findings.items[i];
        if (!finding->fails)
            print_share(request, name, "a note", &finding->seeds, finding->text);
    }
    if (tally->unlisted.count)
        print_share(request, name, "there is more to say", &tally->unlisted, "");
}

/* Checking */

/* Prints its own findings, so it may fail without adding to the error. */
static bool check_seeds(const struct request *request, const char *name,
                        const struct config *config, struct error *error)
{
    struct survey survey = {config, request->seeds.first, request->seeds.last, .layer = ALL_LAYERS,
                            .jobs = request->jobs};
    struct tally tally = {0};
    struct meter meter;
    meter_start(&meter);
    meter.label = "making each seed's world";
    bool ok = survey_run(&survey,
                         &(struct survey_sink){NULL, &tally, &meter.progress, take_outcome}, error);
    meter_stop(&meter);
    if (ok)
        print_tally(request, name, &tally);
    for (size_t i = 0; i < tally.findings.count; i++)
        free(tally.findings.items[i].text);
    free(tally.findings.items);
    return ok && !tally.failed.count;
}

/* Makes every layer, unless there are so many tiles that nobody would want to wait. */
static bool make_world(struct source *source, note_list *notes, struct error *error)
{
    struct world *world = &source->game.world;
    /* At this priority it gives way to the preset's own seed, and to that of any paint. */
    config_set_seed(&source->config, PRIORITY_DEFAULT, USUAL_SEED);
    if (source->kind != SOURCE_MAP && !world_make(world, &source->config, error))
        return false;
    if ((int64_t)world->grid.width * world->grid.height * world->layer_count > MOST_TILES) {
        notes_add(notes, "no mistakes, but so large a world is made only with --seeds");
        return true;
    }
    struct meter meter;
    meter_start(&meter);
    bool ok = world_need(world, world->layer_count - 1,
                         &(struct build_context){.progress = &meter.progress}, error);
    meter_stop(&meter);
    return ok;
}

/* Prints the notes of the source's world. `quiet` says that the source itself had none. */
static bool check_world(const char *name, struct source *source, bool quiet, struct error *error)
{
    const struct world *world = &source->game.world;
    note_list notes = {0};
    if (!make_world(source, &notes, error))
        return world->layers &&
               error_add(error, LOCATION_NAMED(name),
                         "the world of seed %.200s cannot be made; --seeds 1..100 tries others",
                         world_seed(world));
    world_notes(world, &notes);

    /* A layer without floor cannot be exported, but it can be opened, stepped and painted. */
    struct error empty = {0};
    for (int i = 0; i < world->layer_count && layer_is_made(&world->layers[i]); i++)
        if (!empty.count && !layer_check_floor(&world->layers[i], &empty))
            notes_add(&notes, "%s", empty.text);

    for (size_t i = 0; i < notes.count; i++)
        command_note("%s: %s", name, notes.items[i]);
    if (quiet && !notes.count)
        command_note("%s: no mistakes", name);
    notes_free(&notes);
    return true;
}

static bool check_source(const struct request *request, const char *name,
                         const struct source_file *file, struct error *error)
{
    struct source source;
    if (!source_read(&source, name, file, &request->options.overrides, NULL, error)) {
        /* Reading stops short of the settings that conflict, and all mistakes are wanted at once.
         */
        if (file->kind == SOURCE_PRESET) {
            error_clear(error);
            preset_check_with(file->tree.root, &included_files, error);
        }
        return false;
    }
    struct error notes = {0};
    name = file_display_name(name);
    if (!source_options_apply(&request->options, name, &source, NULL, &notes, error))
        return false;
    command_print_lines(&notes);
    bool ok = request->many ? check_seeds(request, name, &source.config, error)
                            : check_world(name, &source, !notes.count, error);
    source_free(&source);
    return ok;
}

/* Starts the meter at the first report, since it would hold back Ctrl-C while files are read. */
static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    struct meter *meter = context;
    if (!meter->progress.report)
        meter_start(meter);
    return meter->progress.report(meter->progress.context, work, done, total);
}

/* Checking a study makes each of its maps, which can take long enough to need a progress meter. */
static bool check_study(const struct request *request, const struct source_file *file,
                        struct error *error)
{
    if (request->options.overrides.assignments.count || request->options.fit)
        return error_add(error, LOCATION_NAMED(file->name),
                         "a study names its own seeds and settings, so check it without options");
    struct meter meter = {0};
    bool ok = study_check(file->tree.root, &(struct progress){report, &meter}, error);
    if (meter.progress.report)
        meter_stop(&meter);
    if (ok)
        command_note("%s: no mistakes", file->name);
    return ok;
}

static bool check(const struct request *request, const char *name, struct error *error)
{
    struct source_file file;
    if (!source_file_open(&file, name, NULL, error))
        return false;
    bool ok = file.kind == SOURCE_STUDY ? check_study(request, &file, error)
                                        : check_source(request, name, &file, error);
    source_file_free(&file);
    return ok;
}

static void read_request(struct request *request, int argc, char **argv)
{
    enum { OPTION_SEEDS = OPTION_OWN, OPTION_JOBS };
    static const struct option options[] = {
        {"seeds", required_argument, NULL, OPTION_SEEDS},
        {"jobs", required_argument, NULL, OPTION_JOBS},
        SOURCE_OPTIONS,
        COMMAND_OPTIONS_END,
    };
    const struct command *command = &check_command;
    for (int option; (option = command_next_option(command, argc, argv, "", options)) != -1;) {
        if (option == OPTION_SEEDS)
            request->seeds = seed_range_take(command);
        else if (option == OPTION_JOBS)
            request->jobs = command_number(command, "--jobs", 1, SURVEY_MAX_JOBS);
        else
            source_options_take(&request->options, command, option);
        request->many |= option == OPTION_SEEDS;
    }
    if (request->many)
        source_options_use_range(&request->options, command, request->seeds);
    if (optind == argc)
        command_misused(command, "name at least one FILE to check");
}

static int run(int argc, char **argv)
{
    struct request request = {0};
    read_request(&request, argc, argv);
    const struct error *mistakes = &request.options.mistakes;
    int status = mistakes->count ? command_fail(mistakes) : STATUS_OK;
    for (int i = optind; i < argc && !mistakes->count; i++) {
        struct error error = {0};
        if (!check(&request, argv[i], &error))
            status = command_fail(&error);
    }
    source_options_free(&request.options);
    return status;
}

const struct command check_command = {
    .name = "check",
    .synopsis = "FILE... [OPTION]...",
    .about = "Report every mistake in presets, maps, Golly patterns or studies",
    .options = "  --seeds A..B        make the world of each of those seeds, and fail if any\n"
               "                      cannot be made\n"
               "  --jobs N            threads to use; one for each core by default\n" SOURCE_HELP,
    .run = run,
};
