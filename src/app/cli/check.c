/* `hexcave check`: reports the mistakes in files without opening them in the explorer. */
#include "cli/command.h"
#include "cli/meter.h"
#include "files/source.h"
#include "playtest/study_file.h"
#include "system/file.h"

/* Starts the meter at the first report, since it would hold back Ctrl-C while files are read. */
static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    struct meter *meter = context;
    if (!meter->progress.report)
        meter_start(meter);
    return meter->progress.report(meter->progress.context, work, done, total);
}

/* Checking a study makes each of its maps, which can take long enough to need a progress meter. */
static bool check_study(const struct node *root, struct error *error)
{
    struct meter meter = {0};
    bool ok = study_check(root, &(struct progress){report, &meter}, error);
    if (meter.progress.report)
        meter_stop(&meter);
    return ok;
}

static bool check(const char *name, struct error *notes, struct error *error)
{
    struct source_file file;
    if (!source_file_open(&file, name, NULL, error))
        return false;
    bool ok = file.kind == SOURCE_STUDY ? check_study(file.tree.root, error)
                                        : source_check(&file, notes, error);
    source_file_free(&file);
    return ok;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {COMMAND_OPTIONS_END};
    while (command_next_option(&check_command, argc, argv, "", options) != -1)
        continue;
    if (optind == argc)
        command_misused(&check_command, "name at least one FILE to check");

    int status = STATUS_OK;
    for (int i = optind; i < argc; i++) {
        struct error notes = {0}, error = {0};
        if (!check(argv[i], &notes, &error))
            status = command_fail(&error);
        else if (notes.count)
            command_print_lines(&notes);
        else
            command_note("%s: no mistakes", file_display_name(argv[i]));
    }
    return status;
}

const struct command check_command = {
    .name = "check",
    .synopsis = "FILE...",
    .about = "Report every mistake in presets, maps, Golly patterns or studies",
    .options = "",
    .run = run,
};
