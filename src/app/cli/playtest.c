/* `hexcave playtest`: takes one participant through a study. */
#include "playtest/playtest.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/meter.h"
#include "cli/options.h"
#include "playtest/study.h"
#include "system/file.h"
#include "term/term.h"

/* "caves.yaml" keeps its results in "caves-results", beside it. */
static char *default_folder(const char *name)
{
    const char *base = file_base_name(name), *dot = strrchr(base, '.');
    int length = (int)(dot && dot > base ? (size_t)(dot - name) : strlen(name));
    return alloc_format("%.*s-results", length, name);
}

static bool run_screen(struct playtest *playtest, struct term_options options, struct error *error)
{
    struct term *term = term_open(options, error);
    if (!term) {
        error_clear(error); /* that message points to `generate`, which is no use here */
        return error_add(error, NO_LOCATION,
                         "a playtest needs a terminal that can move its cursor; "
                         "over SSH, ask for one with ssh -t");
    }
    struct app app = playtest_app(playtest);
    enum term_end end = term_run(term, &app);
    playtest_save_drafts(playtest);
    term_close(term);

    const char *code = playtest_code(playtest);
    if (code && end != TERM_HANG_UP && playtest_is_complete(playtest))
        command_note("thank you. Your answers are saved under the code %s", code);
    else if (code && end != TERM_HANG_UP)
        command_note("to go on later, come back, press r and type the code %s", code);
    return playtest_check(playtest, error);
}

static bool run_study(const char *name, const char *folder, struct term_options options,
                      struct error *error)
{
    struct study study;
    struct meter meter;
    meter_start(&meter);
    meter.label = "preparing the maps"; /* the work's own name would give an algorithm away */
    bool ok = study_snapshot_open(&study, name, folder, &meter.progress, error);
    meter_stop(&meter);
    if (ok) {
        struct playtest *playtest = playtest_make(&study, folder);
        ok = run_screen(playtest, options, error);
        playtest_free(playtest);
    }
    study_free(&study);
    return ok;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {
        {"results", required_argument, NULL, OPTION_OWN},
        SCREEN_OPTIONS,
        COMMAND_OPTIONS_END,
    };
    const struct command *command = &playtest_command;
    struct term_options screen = {.locked = true, .text_in_utf8 = true};
    const char *given = NULL;
    for (int option; (option = command_next_option(command, argc, argv, "", options)) >= 0;)
        if (!screen_options_take(&screen, command, option))
            given = optarg;
    if (argc - optind != 1 || strcmp(argv[optind], "-") == 0)
        command_misused(command, "playtest takes one study: a file, or `demo`");
    if (given && !*given)
        command_misused(command, "--results needs the name of a folder");

    struct error error = {0};
    char *folder = given ? alloc_text(given) : default_folder(argv[optind]);
    bool ok = run_study(argv[optind], folder, screen, &error);
    if (ok && !given) {
        char *word = text_shell_word(folder);
        command_note("see the results with: hexcave results %s", word);
        free(word);
    }
    free(folder);
    return ok ? STATUS_OK : command_fail(&error);
}

const struct command playtest_command = {
    .name = "playtest",
    .synopsis = "STUDY [OPTION]...",
    .about = "Take part in a blind study of maps; `demo` is built in",
    .options =
        "  --results DIR       where to keep the results; STUDY-results by default\n" SCREEN_HELP,
    .run = run,
};
