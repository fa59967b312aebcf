/* `hexcave check`: reports the mistakes in files, and what comes of making their worlds. */
#include <ctype.h>
#include <inttypes.h>

#include "cli/command.h"
#include "playtest/study.h"
#include "system/file.h"

enum {
    USUAL_SEED = 1,  /* for a file that has none, so that it is checked alike every time */
    NAMED_SEEDS = 5, /* how many of the seeds with a finding are named */
    MOST_FINDINGS = 256,
    MOST_TILES = 1 << 22, /* in a world that is made unasked */
};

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
    const char *name; /* of the file */
    struct seed_range range;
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

static bool take_row(void *context, const struct survey_row *row)
{
    struct tally *tally = context;
    if (row->failure) {
        add_seed(&tally->failed, row->seed);
        row->failure[strcspn(row->failure, "\n")] = '\0';
        add_finding(tally, row->failure, true, row->seed);
    }
    LIST_EACH(row->notes, note)
        add_finding(tally, *note, false, row->seed);
    return true;
}

/* Prints a line such as "cave.yaml: a note on 2.7% of the seeds (27 of 1000: 4, 19, ...): TEXT". */
static void print_share(const struct tally *tally, const char *what, const struct seeds *seeds,
                        const char *text)
{
    uint64_t total = tally->range.last - tally->range.first + 1;
    char list[NAMED_SEEDS * 24] = "";
    for (uint64_t i = 0; i < MIN(seeds->count, NAMED_SEEDS); i++)
        text_append(list, sizeof list, "%s%" PRIu64, i ? ", " : "", seeds->first[i]);
    command_note("%s: %s on %.3g%% of the seeds (%" PRIu64 " of %" PRIu64 ": %s%s)%s%s",
                 tally->name, what, 100.0 * (double)seeds->count / (double)total, seeds->count,
                 total, list, seeds->count > NAMED_SEEDS ? ", ..." : "", *text ? ": " : "", text);
}

static void print_tally(const struct tally *tally)
{
    if (tally->failed.count)
        print_share(tally, "no world can be made", &tally->failed, "");
    else
        command_note("%s: no mistakes, and every seed from %" PRIu64 " to %" PRIu64
                     " makes a world",
                     tally->name, tally->range.first, tally->range.last);
    LIST_EACH(tally->findings, finding)
        if (finding->fails)
            command_note("%s: seed %" PRIu64 " fails%s: %s", tally->name, finding->seeds.first[0],
                         finding->seeds.count > 1 ? ", like others" : "", finding->text);
    LIST_EACH(tally->findings, finding)
        if (!finding->fails)
            print_share(tally, "a note", &finding->seeds, finding->text);
    if (tally->unlisted.count)
        print_share(tally, "there is more to say", &tally->unlisted, "");
}

/* Prints its own findings, so it may fail without adding to the error. */
static bool check_seeds(const char *name, struct survey *survey, struct error *error)
{
    struct tally tally = {name, .range = survey->seeds};
    struct survey_sink sink = {take_row, &tally, meter_start("making each seed's world")};
    bool ok = survey_prepare(survey, error) && survey_run(survey, &sink, error);
    meter_stop();
    if (ok)
        print_tally(&tally);
    LIST_EACH(tally.findings, finding)
        free(finding->text);
    free(tally.findings.items);
    return ok && !tally.failed.count;
}

/* Makes every layer, unless there are so many tiles that nobody would want to wait. */
static bool check_world(const char *name, struct source *source, struct error *error)
{
    struct world *world = &source->game.world;
    /* At this priority it gives way to the preset's own seed, and to that of any paint. */
    config_set_seed(&source->config, PRIORITY_DEFAULT, USUAL_SEED);
    if (source->kind != SOURCE_MAP && !world_make(world, &source->config, error))
        return false;
    bool large = (int64_t)world->grid.width * world->grid.height * world->layer_count > MOST_TILES;
    struct build_context build = {.progress = meter_start(NULL)};
    bool ok = large || world_need(world, world->layer_count - 1, &build, error);
    meter_stop();
    if (!ok)
        return error_add(error, LOCATION_NAMED(name),
                         "the world of seed %.200s cannot be made; --seeds 1..100 tries others",
                         world_seed(world));

    SCOPED(notes_free) note_list notes = {0};
    if (large)
        notes_add(&notes, "no mistakes, but so large a world is made only with --seeds");
    world_notes(world, &notes);
    /* A layer without floor cannot be exported, but it can be opened, stepped and painted. */
    struct error empty = {0};
    LAYERS_EACH(world, layer)
        if (layer_is_made(layer) && !empty.count && !layer_check_floor(layer, &empty))
            notes_add(&notes, "%s", empty.text);
    LIST_EACH(notes, note)
        command_note("%s: %s", name, *note);
    if (!notes.count && !source->notes.count) /* A note may tell of a slip. */
        command_note("%s: no mistakes", name);
    return true;
}

/* Checking a study makes each of its maps, which can take long enough to need a progress meter. */
static bool check_study(const struct source_options *options, const struct source_file *file,
                        struct error *error)
{
    if (options->overrides.assignments.count || options->fit)
        return error_add(error, LOCATION_NAMED(file->name),
                         "a study names its own seeds and settings, so check it without options");
    SCOPED(study_free) struct study study = {0};
    bool ok = study_read(&study, file->tree.root, error);
    ok = study_load_maps(&study, error) && ok && study_make_maps(&study, meter_start(NULL), error);
    meter_stop();
    if (ok)
        command_note("%s: no mistakes", file->name);
    return ok;
}

static bool check(const struct source_options *options, int jobs, const char *name,
                  struct error *error)
{
    SCOPED(source_file_free) struct source_file file = {0};
    SCOPED(source_free) struct source source = {0};
    if (!source_file_open(&file, name, NULL, error))
        return false;
    if (file.kind == SOURCE_STUDY)
        return check_study(options, &file, error);
    if (!source_read(&source, name, &file, &options->overrides, NULL, error)) {
        /* Reading stops short of settings that conflict, and all mistakes are wanted at once. */
        if (file.kind == SOURCE_PRESET) {
            error_clear(error);
            preset_check_with(file.tree.root, &included_files, error);
        }
        return false;
    }
    name = file_display_name(name);
    if (!source_options_apply(options, name, &source, NULL, error))
        return false;
    command_print_lines(&source.notes);
    SCOPED(survey_free)
    struct survey survey = {&source.config, options->seeds, .layer = ALL_LAYERS, .jobs = jobs};
    return options->many ? check_seeds(name, &survey, error) : check_world(name, &source, error);
}

static bool run(const struct args *args, struct error *error)
{
    SCOPED(source_options_free) struct source_options options = source_options_read(args, error);
    int jobs = args_number(args, "--jobs", 1, SURVEY_MAX_JOBS, 0);
    if (!args->operand_count)
        args_refuse(args, "name at least one FILE to check");
    bool ok = !error->count;
    for (char **name = args->operands; *name && !error->count; name++) {
        struct error own = {0};
        ok &= check(&options, jobs, *name, &own);
        command_print_lines(&own);
    }
    return ok;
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
