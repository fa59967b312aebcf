/* `hexcave survey`: measures the maps of many seeds, and writes CSV. */
#include "cli/command.h"

enum { MOST_REPEATS = 64 }; /* of --vary, and of --where */

/* A format's writer gets only the first member. */
struct request {
    struct output output;
    const struct survey *survey;
    struct table_options table;
};

static void read_variations(const struct args *args, struct survey *survey, struct error *error)
{
    ARGS_EACH(args, "--vary", option) {
        char *list = strchr(option->value, '=');
        if (!list || list == option->value || !list[1])
            args_refuse(args, "--vary takes KEY=V1,V2,..., not '%s'", option->value);
        if (survey->variations.count == MOST_REPEATS)
            args_refuse(args, "--vary may be given at most %d times", MOST_REPEATS);
        SCOPED_MEMORY char *key = alloc_format("%.*s", (int)(list - option->value), option->value);
        survey_vary(survey, key, list + 1, error);
    }
}

static void read_filter(const struct args *args, struct filter *filter)
{
    struct error error = {0};
    ARGS_EACH(args, "--where", option) {
        if (filter->conditions.count == MOST_REPEATS)
            args_refuse(args, "--where may be given at most %d times", MOST_REPEATS);
        if (!filter_add(filter, option->value, LOCATION_NAMED("--where"), &error))
            args_refuse(args, "%s", error.text);
    }
}

/* Adds a metric that an option names to the columns, unless it is there, and returns it. */
static enum metric add_column(const struct args *args, const char *option, const char *name,
                              struct survey *survey, struct table_options *table)
{
    struct error error = {0};
    enum metric metric;
    if (!metric_find_or_tally(&survey->filter.tallies, name, LOCATION_NAMED(option), &metric,
                              &error))
        args_refuse(args, "%s", error.text);
    if (!(survey->metrics & METRIC_BIT(metric)))
        table->columns[table->column_count++] = metric;
    survey->metrics |= METRIC_BIT(metric);
    return metric;
}

static struct table_options read_table(const struct args *args, struct survey *survey)
{
    struct table_options table = {.limit = args_number(args, "--limit", 1, INT_MAX, 0),
                                  .summary = args_has(args, "--summary"),
                                  .make_way = meter_make_way};
    ARGS_EACH(args, "--metrics", option) {
        if (!option->value[strspn(option->value, ", ")])
            args_refuse(args, "--metrics needs a list, as in --metrics route,floor");
        /* The name in a count may have spaces. Other names may have only those between them. */
        const char *separators = strchr(option->value, '.') ? "," : ", ";
        for (char *rest = option->value, *name; (name = strtok_r(rest, separators, &rest));)
            add_column(args, "--metrics", name + strspn(name, " "), survey, &table);
    }
    for (int i = 0; !args_has(args, "--metrics") && i < METRICS; i++)
        add_column(args, "--metrics", metric_table[i].name, survey, &table);

    LIST_EACH(args->options, option) { /* The last of the two wins. */
        if (strcmp(option->name, "--top") == 0 || strcmp(option->name, "--bottom") == 0) {
            table.ranked = args_number(args, option->name, 1, TABLE_MOST_RANKED, 0);
            table.least_first = strcmp(option->name, "--bottom") == 0;
        }
    }
    const char *by = args_text(args, "--by", NULL);
    if (by)
        table.by = add_column(args, "--by", by, survey, &table);
    if ((by != NULL) != (table.ranked > 0))
        args_refuse(args, "--by goes with --top or --bottom, as in --top 10 --by route");
    return table;
}

static bool write_table(const struct output *output, FILE *stream, struct error *error)
{
    const struct request *request = (const struct request *)output;
    return table_write(request->survey, &request->table, stream, error);
}

static bool run(const struct args *args, struct error *error)
{
    static const struct format format = {"survey", .write = write_table};
    SCOPED(source_options_free) struct source_options options = source_options_read(args, error);
    SCOPED(source_free) struct source source = {0};
    SCOPED(survey_free) struct survey survey = {&source.config, .seeds = options.seeds};
    survey.layer = args_number(args, "--layer", 1, MAX_LAYERS, ALL_LAYERS + 1) - 1;
    survey.jobs = args_number(args, "--jobs", 1, SURVEY_MAX_JOBS, 0);
    read_variations(args, &survey, error);
    read_filter(args, &survey.filter);
    const char *name = args_source(args, DEFAULT_SOURCE), *path = args_text(args, "--output", "-");
    struct request request = {{.path = path}, &survey, read_table(args, &survey)};
    if (!options.many)
        args_refuse(args, "a survey needs --seeds A..B, as in --seeds 1..1000");
    if (!*path)
        args_refuse(args, "-o needs a file name");
    if (!source_options_load(&options, name, &source, error) || !survey_prepare(&survey, error) ||
        !save_check_source(&format, path, &source, error))
        return false;

    struct save_note note = {0};
    request.table.name = strcmp(path, "-") == 0 ? "standard output" : path;
    request.table.progress = meter_start(NULL);
    bool ok = save_output(&format, &request.output, SAVE_GENERATED, &note, error);
    meter_stop();
    if (note.text[0])
        command_note("%s", note.text);
    return ok;
}

const struct command survey_command = {
    .name = "survey",
    .synopsis = "[SOURCE] --seeds A..B [OPTION]...",
    .about = "Measure the maps of many seeds, as CSV",
    .options =
        "  --seeds A..B        the seeds to measure, both ends included\n"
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
        "  --jobs N            threads to use; one for each core by default\n" SIZE_AND_SET_HELP,
    .unlisted_options = "  --seed S\n",
    .run = run,
};
