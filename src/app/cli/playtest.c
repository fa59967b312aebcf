/* `hexcave playtest` takes one participant through a study, and `hexcave results` merges theirs. */
#include "playtest/playtest.h"

#include "cli/command.h"
#include "system/file.h"

/* "caves.yaml" keeps its results in "caves-results", beside it. */
static char *default_folder(const char *name)
{
    const char *base = file_base_name(name), *dot = strrchr(base, '.');
    int length = (int)(dot && dot > base ? (size_t)(dot - name) : strlen(name));
    return alloc_format("%.*s-results", length, name);
}

static bool run_screen(const struct study *study, const char *folder, struct term_options options,
                       struct error *error)
{
    options.locked = options.text_in_utf8 = true;
    struct term *term = term_open(options, &(struct error){0}); /* Its advice is no use here. */
    if (!term)
        return error_add(error, NO_LOCATION,
                         "a playtest needs a terminal that can move its cursor; "
                         "over SSH, ask for one with ssh -t");
    struct playtest *playtest = playtest_make(study, folder);
    struct app app = playtest_app(playtest);
    bool can_tell = term_run(term, &app) != TERM_HANG_UP && playtest->journal.path;
    playtest_save_drafts(playtest);
    term_close(term);

    if (can_tell && participant_task(&playtest->journal.participant, study) == TASK_NONE)
        command_note("thank you. Your answers are saved under the code %s", playtest->code);
    else if (can_tell)
        command_note("to go on later, come back, press r and type the code %s", playtest->code);
    *error = playtest->failure;
    playtest_free(playtest);
    return !error->count;
}

static bool run_playtest(const struct args *args, struct error *error)
{
    struct term_options screen = args_screen(args);
    const char *name = args->operands[0], *given = args_text(args, "--results", NULL);
    if (args->operand_count != 1 || strcmp(name, "-") == 0)
        args_refuse(args, "playtest takes one study: a file, or `demo`");
    if (given && !*given)
        args_refuse(args, "--results needs the name of a folder");

    SCOPED_MEMORY char *folder = given ? alloc_text(given) : default_folder(name);
    SCOPED_MEMORY char *word = text_shell_word(folder);
    SCOPED(study_free) struct study study = {0};
    /* The work's own name would give an algorithm away. */
    bool ok = study_snapshot_open(&study, name, folder, meter_start("preparing the maps"), error);
    meter_stop();
    ok = ok && run_screen(&study, folder, screen, error);
    if (ok && !given)
        command_note("see the results with: hexcave results %s", word);
    return ok;
}

const struct command playtest_command = {
    .name = "playtest",
    .synopsis = "STUDY [OPTION]...",
    .about = "Take part in a blind study of maps; `demo` is built in",
    .options =
        "  --results DIR       where to keep the results; STUDY-results by default\n" SCREEN_HELP,
    .run = run_playtest,
};

static bool run_results(const struct args *args, struct error *error)
{
    const char *folder = args->operands[0], *pictures = args_text(args, "--pictures", NULL);
    if (pictures && !*pictures)
        args_refuse(args, "--pictures needs the name of a folder");
    if (args->operand_count != 1)
        args_refuse(args, "results takes one folder, where a playtest was run");

    SCOPED(study_free) struct study study = {0};
    if (!study_snapshot_read(&study, folder, error))
        return false;
    if (pictures) {
        /* The meter holds back Ctrl-C, which would leave a temporary file behind. */
        const struct progress *progress = meter_start(NULL);
        struct save_note note = {0};
        if (study_load_maps(&study, error) && study_make_maps(&study, progress, error))
            results_write_pictures(&study, folder, pictures, &note, error);
        meter_stop();
        if (note.text[0])
            command_note("%s", note.text);
    }
    if (args_has(args, "--summary") && !error->count)
        results_write_summary(&study, folder, stdout, error);
    else if (!pictures)
        results_write(&study, folder, stdout, error);
    return !error->count;
}

const struct command results_command = {
    .name = "results",
    .synopsis = "DIR [--summary] [--pictures FOLDER]",
    .about = "Merge the results of a playtest into CSV",
    .options = "  --summary           a row for each map instead of each walk\n"
               "  --pictures FOLDER   draw where people walked, as a PNG for each map\n",
    .run = run_results,
};
