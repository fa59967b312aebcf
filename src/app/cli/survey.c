#include "survey/survey.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/meter.h"
#include "cli/options.h"
#include "formats/csv_field.h"
#include "formats/preset.h"
#include "system/clock.h"

enum {
    OPTION_SEEDS = OPTION_OWN,
    OPTION_VARY,
    OPTION_WHERE,
    OPTION_LIMIT,
    OPTION_METRICS,
    OPTION_JOBS,
    OPTION_LAYER,
};

enum { FLUSH_MS = 100 };

struct request {
    struct survey survey;
    struct source_options source;
    bool seeded;
    struct seed_range seeds;
    enum metric columns[METRICS];
    int column_count;
    int64_t rows_left;
    struct meter meter;
    int64_t flush_due;
    int write_errno; /* errno itself is lost with the thread that wrote */
};

/* The next item of a list, without spaces around it. Commas in brackets and quotes are its own. */
static char *next_item(const char **list)
{
    const char *begin = *list + strspn(*list, " "), *end = begin;
    char quote = 0;
    for (int depth = 0; *end && (*end != ',' || depth > 0 || quote); end++) {
        if (end == begin && (*end == '"' || *end == '\''))
            quote = *end;
        else if (*end == quote)
            quote = 0;
        else if (!quote)
            depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
    }
    *list = *end ? end + 1 : NULL;
    while (end > begin && end[-1] == ' ')
        end--;
    return alloc_format("%.*s", (int)(end - begin), begin);
}

static void take_metrics(struct request *request)
{
    for (const char *list = optarg; list;) {
        char *name = next_item(&list);
        struct error error = {0};
        enum metric metric;
        bool known = metric_find(name, LOCATION_NAMED("--metrics"), &metric, &error);
        free(name);
        if (!known)
            command_misused(&survey_command, "%s", error.text);
        if (!(request->survey.metrics & METRIC_BIT(metric)))
            request->columns[request->column_count++] = metric;
        request->survey.metrics |= METRIC_BIT(metric);
    }
}

/* A wrong value is reported along with those of --set. */
static void take_variation(struct request *request)
{
    int length = (int)strcspn(optarg, "=");
    if (!length || !optarg[length] || !optarg[length + 1])
        command_misused(&survey_command, "--vary takes KEY=V1,V2,..., not '%s'", optarg);

    struct variation variation = {.key = alloc_format("%.*s", length, optarg)};
    struct error *mistakes = &request->source.mistakes;
    struct location location = LOCATION_NAMED("--vary");
    for (const char *list = optarg + length + 1; list;) {
        struct alternative alternative = {.text = next_item(&list)};
        char *assignment = alloc_format("%s=%s", variation.key, alternative.text);
        bool ok = *alternative.text ? preset_assign(&alternative.setting, PRIORITY_COMMAND,
                                                    assignment, location, mistakes)
                                    : error_add(mistakes, location,
                                                "%s: one of the values is empty", variation.key);
        if (ok && config_find(&alternative.setting, ALL_LAYERS, SETTING(seed)))
            ok = error_add(mistakes, location, "seed: --seeds varies it");
        free(assignment);
        LIST_ADD(variation.alternatives, alternative);
        if (!ok)
            break;
    }
    LIST_ADD(request->survey.variations, variation);
}

static void take_option(struct request *request, int option)
{
    const struct command *command = &survey_command;
    struct error error = {0};
    switch (option) {
    case OPTION_SEEDS:
        request->seeds = seed_range_take(&survey_command);
        request->seeded = true;
        break;
    case OPTION_VARY:
        take_variation(request);
        break;
    case OPTION_WHERE:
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
    default:
        source_options_take(&request->source, command, option);
    }
}

static void write_header(const struct request *request)
{
    fputs("seed,layer", stdout);
    for (size_t i = 0; i < request->survey.variations.count; i++) {
        putchar(',');
        csv_field_write(stdout, request->survey.variations.items[i].key);
    }
    for (int i = 0; i < request->column_count; i++)
        printf(",%s", metric_table[request->columns[i]].name);
    putchar('\n');
}

static bool output_is_sound(struct request *request)
{
    if (ferror(stdout) && !request->write_errno)
        request->write_errno = errno;
    return !ferror(stdout);
}

static bool write_row(void *context, const struct survey_row *row)
{
    struct request *request = context;
    meter_make_way(&request->meter);
    printf("%" PRIu64 ",%d", row->seed, row->layer + 1);
    for (size_t i = 0; i < request->survey.variations.count; i++) {
        putchar(',');
        csv_field_write(stdout, survey_alternative(&request->survey, row->variant, i)->text);
    }
    char line[METRICS * (METRIC_TEXT_SIZE + 1) + 1], *end = line;
    for (int i = 0; i < request->column_count; i++) {
        enum metric metric = request->columns[i];
        *end++ = ',';
        end += metric_format(metric, row->metrics.values[metric], end);
    }
    *end++ = '\n';
    fwrite(line, 1, (size_t)(end - line), stdout);
    return output_is_sound(request) && --request->rows_left > 0;
}

/* A search may find little, and what it has found should not wait for the buffer to fill. */
static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    struct request *request = context;
    if (clock_ms() >= request->flush_due) {
        fflush(stdout);
        request->flush_due = clock_ms() + FLUSH_MS;
    }
    const struct progress *meter = &request->meter.progress;
    return output_is_sound(request) && meter->report(meter->context, work, done, total);
}

static int write_survey(struct request *request)
{
    struct progress progress = {report, request};
    struct error error = {0};
    write_header(request);
    meter_start(&request->meter);
    survey_run(&request->survey, &(struct survey_sink){write_row, request, &progress}, &error);
    fflush(stdout);
    output_is_sound(request);
    meter_stop(&request->meter);
    errno = request->write_errno;
    /* A survey is cancelled by a signal or by a failed write, and each has its own message. */
    return error.count && !error.cancelled ? command_fail(&error) : command_finish();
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
        SOURCE_OPTIONS,
        COMMAND_OPTIONS_END,
    };
    struct request request = {.survey.layer = ALL_LAYERS, .rows_left = INT64_MAX};
    for (int option; (option = command_next_option(&survey_command, argc, argv, "", options)) >= 0;)
        take_option(&request, option);
    const char *name = source_options_name(&survey_command, argc, argv);
    source_options_use_range(&request.source, &survey_command, request.seeds);
    if (!request.seeded)
        command_misused(&survey_command, "a survey needs --seeds, as in --seeds 1..1000");
    if (!request.column_count) {
        request.survey.metrics = METRICS_ALL;
        for (int metric = 0; metric < METRICS; metric++)
            request.columns[request.column_count++] = (enum metric)metric;
    }
    request.survey.first_seed = request.seeds.first;
    request.survey.last_seed = request.seeds.last;

    struct error error = {0};
    struct source source = {0};
    request.survey.config = &source.config;
    bool loaded = source_options_load(&request.source, name, &source, &error);
    bool ok = loaded && survey_check(&request.survey, &error);
    int status = ok ? write_survey(&request) : command_fail(&error);
    if (loaded)
        source_free(&source);
    survey_free(&request.survey);
    source_options_free(&request.source);
    return status;
}

const struct command survey_command = {
    .name = "survey",
    .synopsis = "[SOURCE] --seeds A..B [OPTION]...",
    .about = "Measure the maps of many seeds, as CSV",
    .options = "  --seeds A..B        the seeds to measure, both ends included\n"
               "  --vary KEY=V1,V2    try each value of a setting; may be repeated\n"
               "  --where TEST        keep only rows that pass, as in 'route>60'; may be repeated\n"
               "  --limit N           stop after N rows\n"
               "  --metrics M1,M2     of floor, islands, carved, route, detour, dead_ends, loops,\n"
               "                      chokepoints and solvable; all by default\n"
               "  --layer N           measure only this layer\n"
               "  --jobs N            threads to use; one for each core by default\n"
               "  --size WxH          the grid's size\n"
               "  --set KEY=VALUE     change a setting, as in life.fill=52%; may be repeated\n",
    .run = run,
};
