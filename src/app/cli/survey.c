/* `hexcave survey`: measures the maps of many seeds, and writes CSV. */
#include "survey/survey.h"

#include <errno.h>
#include <string.h>

#include "cli/meter.h"
#include "cli/options.h"
#include "cli/vary.h"
#include "files/save.h"
#include "survey/table.h"
#include "system/clock.h"

enum {
    OPTION_SEEDS = OPTION_OWN,
    OPTION_VARY,
    OPTION_WHERE,
    OPTION_LIMIT,
    OPTION_METRICS,
    OPTION_JOBS,
    OPTION_LAYER,
    OPTION_SUMMARY,
    OPTION_TOP,
    OPTION_BOTTOM,
    OPTION_BY,
};

enum { FLUSH_MS = 100, MOST_TESTS = 64 };

struct request {
    struct survey survey;
    struct source_options source;
    bool seeded;
    struct seed_range seeds;
    struct table_options table_options;
    bool by_given;
    const char *path; /* "-" for standard output */
    int64_t rows_left;

    /* These are in use while the survey runs. */
    FILE *stream;
    struct table *table;
    struct meter meter;
    int64_t flush_due;
    int write_errno; /* errno itself is lost with the thread that wrote */
};

static enum metric find_metric(struct request *request, const char *name, const char *option)
{
    struct error error = {0};
    enum metric metric;
    if (!metric_find_or_tally(&request->survey.filter.tallies, name, LOCATION_NAMED(option),
                              &metric, &error))
        command_misused(&survey_command, "%s", error.text);
    return metric;
}

static void add_column(struct request *request, enum metric metric)
{
    struct table_options *options = &request->table_options;
    if (!(request->survey.metrics & METRIC_BIT(metric)))
        options->columns[options->column_count++] = metric;
    request->survey.metrics |= METRIC_BIT(metric);
}

static void take_metrics(struct request *request)
{
    if (!optarg[strspn(optarg, ", ")])
        command_misused(&survey_command, "--metrics needs a list, as in --metrics route,floor");
    /* The name in a count may have spaces. Other names may have only those between them. */
    const char *separators = strchr(optarg, '.') ? "," : ", ";
    for (char *rest = NULL, *name = strtok_r(optarg, separators, &rest); name;
         name = strtok_r(NULL, separators, &rest))
        add_column(request, find_metric(request, name + strspn(name, " "), "--metrics"));
}

static void take_option(struct request *request, int option)
{
    const struct command *command = &survey_command;
    struct error error = {0};
    switch (option) {
    case OPTION_SEEDS:
        request->seeds = seed_range_take(command);
        request->seeded = true;
        break;
    case OPTION_VARY:
        vary_take(&request->survey, optarg, &request->source.mistakes);
        break;
    case OPTION_WHERE:
        if (request->survey.filter.conditions.count == MOST_TESTS)
            command_misused(command, "--where may be given at most %d times", MOST_TESTS);
        if (!filter_add(&request->survey.filter, optarg, LOCATION_NAMED("--where"), &error))
            command_misused(command, "%s", error.text);
        break;
    case OPTION_LIMIT:
        request->rows_left = command_number(command, "--limit", 1, INT_MAX);
        break;
    case OPTION_METRICS:
        take_metrics(request);
        break;
    case OPTION_JOBS:
        request->survey.jobs = command_number(command, "--jobs", 1, SURVEY_MAX_JOBS);
        break;
    case OPTION_LAYER:
        request->survey.layer = command_number(command, "--layer", 1, MAX_LAYERS) - 1;
        break;
    case OPTION_SUMMARY:
        request->table_options.summary = true;
        break;
    case OPTION_TOP:
    case OPTION_BOTTOM:
        request->table_options.least_first = option == OPTION_BOTTOM;
        request->table_options.ranked = command_number(
            command, option == OPTION_TOP ? "--top" : "--bottom", 1, TABLE_MOST_RANKED);
        break;
    case OPTION_BY:
        request->table_options.by = find_metric(request, optarg, "--by");
        request->by_given = true;
        break;
    case 'o':
        request->path = optarg;
        break;
    default:
        source_options_take(&request->source, command, option);
    }
}

static bool stream_is_working(struct request *request)
{
    if (ferror(request->stream) && !request->write_errno)
        request->write_errno = errno;
    return !ferror(request->stream);
}

static bool take_row(void *context, const struct survey_row *row)
{
    struct request *request = context;
    if (request->stream == stdout && table_is_streamed(&request->table_options))
        meter_make_way(&request->meter);
    table_add(request->table, row);
    return stream_is_working(request) && --request->rows_left > 0;
}

/* A search may find little, and what it has found should not wait for the buffer to fill. */
static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    struct request *request = context;
    if (clock_ms() >= request->flush_due) {
        fflush(request->stream);
        request->flush_due = clock_ms() + FLUSH_MS;
    }
    const struct progress *meter = &request->meter.progress;
    return stream_is_working(request) && meter->report(meter->context, work, done, total);
}

/* A survey is cancelled by a signal or by a failed write. Neither leaves a whole table. */
static bool write_table(struct request *request, FILE *stream, struct error *error)
{
    struct progress progress = {report, request};
    request->stream = stream;
    request->table = table_start(&request->survey, &request->table_options, stream);
    fflush(stream);
    bool ok = survey_run(&request->survey,
                         &(struct survey_sink){take_row, request, .progress = &progress}, error);
    meter_make_way(&request->meter);
    if (ok)
        table_finish(request->table);
    table_free(request->table);
    fflush(stream);
    if (stream_is_working(request))
        return ok;
    error_clear(error);
    errno = request->write_errno;
    return error_add_errno(error, stream == stdout ? "standard output" : request->path, "write");
}

/* files/save.h passes only an output to a format's writer, so the request goes along behind it. */
struct table_output {
    struct output output;
    struct request *request;
};

static bool write_output(const struct output *output, FILE *stream, struct error *error)
{
    return write_table(((const struct table_output *)output)->request, stream, error);
}

static bool write_survey(struct request *request, const struct source *source, struct error *error)
{
    static const struct format format = {"survey", .write = write_output};
    if (!save_check_source(&format, request->path, source, error))
        return false;
    struct table_output output = {{.path = request->path}, request};
    struct save_note note = {0};
    meter_start(&request->meter);
    bool ok = save_output(&format, &output.output, SAVE_GENERATED, &note, error);
    meter_stop(&request->meter);
    if (note.text[0])
        command_note("%s", note.text);
    return ok;
}

/* Refuses options that do not go together, and fills in the columns. */
static void complete_request(struct request *request)
{
    const struct command *command = &survey_command;
    struct table_options *options = &request->table_options;
    if (!request->seeded)
        command_misused(command, "a survey needs --seeds, as in --seeds 1..1000");
    if (!*request->path)
        command_misused(command, "-o needs a file name");
    if (request->by_given != (options->ranked > 0))
        command_misused(command, "--by goes with --top or --bottom, as in --top 10 --by route");
    if (!options->column_count)
        for (enum metric metric = 0; metric < METRICS; metric++)
            add_column(request, metric);
    if (request->by_given)
        add_column(request, options->by);
    request->survey.first_seed = request->seeds.first;
    request->survey.last_seed = request->seeds.last;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {
        {"seeds", required_argument, NULL, OPTION_SEEDS},
        {"vary", required_argument, NULL, OPTION_VARY},
        {"where", required_argument, NULL, OPTION_WHERE},
        {"limit", required_argument, NULL, OPTION_LIMIT},
        {"metrics", required_argument, NULL, OPTION_METRICS},
        {"jobs", required_argument, NULL, OPTION_JOBS},
        {"layer", required_argument, NULL, OPTION_LAYER},
        {"summary", no_argument, NULL, OPTION_SUMMARY},
        {"top", required_argument, NULL, OPTION_TOP},
        {"bottom", required_argument, NULL, OPTION_BOTTOM},
        {"by", required_argument, NULL, OPTION_BY},
        {"output", required_argument, NULL, 'o'},
        SOURCE_OPTIONS,
        COMMAND_OPTIONS_END,
    };
    struct request request = {.survey.layer = ALL_LAYERS, .path = "-", .rows_left = INT64_MAX};
    for (int option;
         (option = command_next_option(&survey_command, argc, argv, "o:", options)) >= 0;)
        take_option(&request, option);
    const char *name = source_options_name(&survey_command, argc, argv);
    source_options_use_range(&request.source, &survey_command, request.seeds);
    complete_request(&request);

    struct error error = {0};
    struct source source = {0};
    request.survey.config = &source.config;
    bool loaded = source_options_load(&request.source, name, &source, &error);
    bool ok =
        loaded && survey_check(&request.survey, &error) && write_survey(&request, &source, &error);
    if (loaded)
        source_free(&source);
    survey_free(&request.survey);
    source_options_free(&request.source);
    return ok ? STATUS_OK : command_fail(&error);
}

const struct command survey_command = {
    .name = "survey",
    .synopsis = "[SOURCE] --seeds A..B [OPTION]...",
    .about = "Measure the maps of many seeds, as CSV",
    .options = "  --seeds A..B        the seeds to measure, both ends included\n"
               "  --vary KEY=V1,V2    try each value of a setting, or a range such as 1..8 or\n"
               "                      40%..60%:5%; may be repeated\n"
               "  --where TEST        keep the rows that pass, as 'route>60'; may be repeated\n"
               "  --limit N           stop after N rows\n"
               "  --summary           a line of statistics for each layer and varied values\n"
               "  --top N             only the N lines with the most of a metric\n"
               "  --bottom N          only the N lines with the least\n"
               "  --by METRIC         the metric for --top and --bottom\n"
               "  -o, --output FILE   write there instead of to standard output\n"
               "  --metrics M1,M2     of floor, islands, carved, route, detour, dead_ends,\n"
               "                      loops, chokepoints, solvable, circuits, chambers and\n"
               "                      locks, all by default; or counts, as in things.gold,\n"
               "                      vaults.shop and tiles.water\n"
               "  --layer N           measure only this layer\n"
               "  --jobs N            threads to use; one for each core by default\n"
               "  --size WxH          the grid's size\n"
               "  --set KEY=VALUE     change a setting, as in life.fill=52%; may be repeated\n",
    .run = run,
};
