/* hexcave results DIR: prints the results of a study as CSV. */
#include "playtest/results.h"

#include "cli/options.h"
#include "playtest/snapshot.h"

static int run(int argc, char **argv)
{
    static const struct option options[] = {
        {"summary", no_argument, NULL, OPTION_OWN},
        COMMAND_OPTIONS_END,
    };
    bool summary = false;
    while (command_next_option(&results_command, argc, argv, "", options) == OPTION_OWN)
        summary = true;
    if (argc - optind != 1)
        command_misused(&results_command, "results takes one folder, where a playtest was run");
    const char *folder = argv[optind];

    struct error error = {0};
    struct study study;
    bool ok = snapshot_read(&study, folder, &error) &&
              (summary ? results_write_summary : results_write)(&study, folder, stdout, &error);
    study_free(&study);
    int status = command_finish();
    return ok ? status : command_fail(&error);
}

const struct command results_command = {
    .name = "results",
    .synopsis = "DIR [--summary]",
    .about = "Merge the results of a playtest into CSV",
    .options = "  --summary           a row for each map instead of each walk\n",
    .run = run,
};
