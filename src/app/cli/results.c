/* `hexcave results`: prints the results of a study as CSV, or draws where people walked. */
#include "playtest/results.h"

#include "cli/meter.h"
#include "cli/options.h"
#include "playtest/study.h"
#include "playtest/traffic.h"

static bool write_pictures(struct study *study, const char *folder, const char *pictures,
                           struct error *error)
{
    struct save_note note = {0};
    struct meter meter;
    meter_start(&meter); /* It holds back Ctrl-C, which would leave a temporary file behind. */
    bool ok = study_load_maps(study, error) && study_make_maps(study, &meter.progress, error) &&
              traffic_write_pictures(study, folder, pictures, &note, error);
    meter_stop(&meter);
    if (note.text[0])
        command_note("%s", note.text);
    return ok;
}

static int run(int argc, char **argv)
{
    enum { OPTION_SUMMARY = OPTION_OWN, OPTION_PICTURES };
    static const struct option options[] = {
        {"summary", no_argument, NULL, OPTION_SUMMARY},
        {"pictures", required_argument, NULL, OPTION_PICTURES},
        COMMAND_OPTIONS_END,
    };
    bool summary = false;
    const char *pictures = NULL;
    for (int option;
         (option = command_next_option(&results_command, argc, argv, "", options)) >= 0;) {
        if (option == OPTION_SUMMARY)
            summary = true;
        else
            pictures = optarg;
    }
    if (pictures && !*pictures)
        command_misused(&results_command, "--pictures needs the name of a folder");
    if (argc - optind != 1)
        command_misused(&results_command, "results takes one folder, where a playtest was run");
    const char *folder = argv[optind];

    struct error error = {0};
    struct study study;
    bool ok = study_snapshot_read(&study, folder, &error);
    if (ok && pictures)
        ok = write_pictures(&study, folder, pictures, &error);
    if (ok && (summary || !pictures))
        ok = (summary ? results_write_summary : results_write)(&study, folder, stdout, &error);
    study_free(&study);
    int status = command_finish();
    return ok ? status : command_fail(&error);
}

const struct command results_command = {
    .name = "results",
    .synopsis = "DIR [--summary] [--pictures FOLDER]",
    .about = "Merge the results of a playtest into CSV",
    .options = "  --summary           a row for each map instead of each walk\n"
               "  --pictures FOLDER   draw where people walked, as a PNG for each map\n",
    .run = run,
};
