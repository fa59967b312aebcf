/* `hexcave [SOURCE]`: runs the explorer, and then prints the command that shows its map again. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/options.h"
#include "cli/remake.h"
#include "explorer/explorer.h"
#include "explorer/screen.h"
#include "files/autosave.h"
#include "formats/rows.h"
#include "system/clock.h"
#include "term/term.h"

enum { QUICK_LOAD_MS = 100 };
enum { OPTION_RESUME = OPTION_OWN, OPTION_VIEW };

struct request {
    struct source_options source;
    struct term_options screen;
    const char *name; /* NULL for the default, at the window's size */
    bool resume;
    int view;                 /* an enum play_view, or -1 to leave it to play.view */
    struct autosave autosave; /* the source, if that is an autosave */
};

/* The explorer on its way to the screen. */
struct launch {
    const struct request *request;
    struct term *term;    /* NULL until the source is loaded, or has been loading for a while */
    int64_t terminal_due; /* when that while is over */
    struct error refusal; /* why the terminal could not be opened */
    struct error notes;   /* about the source and the options; printed once the screen is closed */
};

static const char *source_name(const struct request *request)
{
    return request->name ? request->name : DEFAULT_SOURCE_TO_EXPLORE;
}

static void read_request(struct request *request, int argc, char **argv)
{
    static const struct option options[] = {SOURCE_OPTIONS,
                                            SCREEN_OPTIONS,
                                            {"resume", no_argument, NULL, OPTION_RESUME},
                                            {"view", required_argument, NULL, OPTION_VIEW},
                                            COMMAND_OPTIONS_END};
    const struct command *command = &explore_command;
    for (int option; (option = command_next_option(command, argc, argv, "", options)) != -1;)
        if (option == OPTION_RESUME)
            request->resume = true;
        else if (option == OPTION_VIEW)
            request->view = command_choice(command, "--view", SETTING(play.view)->choices, optarg);
        else if (!source_options_take(&request->source, command, option))
            screen_options_take(&request->screen, command, option);
    request->name = source_options_name(command, argc, argv);
    if (request->resume && request->name)
        command_misused(command, "--resume takes no SOURCE, but '%s' was given", request->name);
}

/* Nobody is left to read a command, so even an untouched map is saved if its seed was random. */
static int leave_after_hang_up(struct editor *editor)
{
    struct error error = {0};
    const struct assignment *seed = config_find(editor_config(editor), ALL_LAYERS, SETTING(seed));
    bool random = seed->scope.priority == PRIORITY_DEFAULT;
    bool saved = autosaver_flush(&editor->autosaver, &editor->document, random, &error);
    return saved ? STATUS_OK : command_fail(&error);
}

/* Returns the command that shows the open map again without an autosave, or NULL if none can. */
static char *command_without_autosave(const struct editor *editor)
{
    const struct document *document = &editor->document;
    bool untouched_map = document->source && !autosaver_has_changes(&editor->autosaver, document) &&
                         document->from_map;
    return untouched_map ? remake_from_file(document->source) : remake_command(document);
}

/* Saves what has changed, and prints the command that shows the map again. */
static int leave(struct explorer *explorer, const struct error *notes)
{
    struct editor *editor = &explorer->editor;
    struct error *error = &explorer->quit_trouble;
    if (explorer->quit_warning != WARNING_NONE)
        error_clear(error); /* Saving is tried once more, and may work now. */
    char *line = command_without_autosave(editor);
    bool saved = autosaver_flush(&editor->autosaver, &editor->document, !line, error);
    char *path = autosaver_path(&editor->autosaver, &editor->document);
    if (!line && path)
        line = remake_from_file(path);
    command_print_lines(notes);
    if (error->count)
        command_fail(error);
    if (line)
        puts(line);
    free(line);
    free(path);
    return saved ? command_finish() : STATUS_FAILED;
}

/* Opens the terminal, unless that has been done or has failed. Returns whether it is open. */
static bool open_terminal(struct launch *launch)
{
    if (!launch->term && !launch->refusal.count)
        launch->term = term_open(launch->request->screen, &launch->refusal);
    return launch->term != NULL;
}

/* A source that loads quickly is loaded before the terminal opens, so a mistake causes no flash. */
static bool report_loading(void *context, const char *work, int64_t done, int64_t total)
{
    struct launch *launch = context;
    if (clock_ms() < launch->terminal_due || !open_terminal(launch))
        return true;
    const struct progress *bar = term_progress(launch->term);
    return bar->report(bar->context, work, done, total);
}

static int fail_to_launch(struct launch *launch, const struct error *error)
{
    if (launch->term)
        term_close(launch->term);
    command_print_lines(&launch->notes);
    return command_fail(error);
}

static int explore(struct launch *launch, struct source *source)
{
    const struct request *request = launch->request;
    if (!open_terminal(launch))
        return fail_to_launch(launch, &launch->refusal);
    struct term *term = launch->term;
    if (!request->name) {
        struct point room;
        term_size(term, &room.x, &room.y);
        room.y -= SCREEN_LINES;
        rows_fit_config(&source->config, room);
    }

    struct error error = {0};
    struct document document;
    struct build_context build = {term_progress(term), timeline_make(TIMELINE_BUDGET),
                                  .take_nearest = true};
    if (!document_open(&document, source, source_name(request), &build, &error)) {
        timeline_free(build.timeline);
        return fail_to_launch(launch, &error);
    }
    struct explorer explorer = explorer_make(document, build);
    explorer.fits_window = !request->name || request->source.fit;
    if (document.from_map)
        editor_resume(&explorer.editor, request->autosave);
    struct app app = explorer_app(&explorer);
    if (request->view >= 0)
        explorer_show(&explorer, explorer.home_view = (enum play_view)request->view);
    if (request->view == VIEW_STACK)
        editor_need_all(&explorer.editor);
    enum term_end end = term_run(term, &app);

    /* The link may have dropped in the middle of a stroke. */
    painter_settle(&explorer.painter, &explorer.editor);
    autosaver_hurry(&explorer.editor.autosaver, &explorer.editor.document);
    term_close(term); /* On a frozen link this takes a while, so the save is started first. */

    int status = end == TERM_HANG_UP ? leave_after_hang_up(&explorer.editor)
                                     : leave(&explorer, &launch->notes);
    explorer_free(&explorer);
    return status;
}

static int load_and_explore(const struct request *request)
{
    struct launch launch = {request, .terminal_due = clock_ms() + QUICK_LOAD_MS};
    struct error error = {0};
    struct source source;
    if (!source_options_load_quietly(&request->source, source_name(request), &source,
                                     &(struct progress){report_loading, &launch}, &launch.notes,
                                     &error))
        return fail_to_launch(&launch, &error);
    int status = explore(&launch, &source);
    source_free(&source);
    return status;
}

static int fail_to_resume(void)
{
    struct error error = {0};
    error_add(&error, NO_LOCATION, "nothing to resume: no run has left a changed map yet");
    return command_fail(&error);
}

static int run(int argc, char **argv)
{
    struct request request = {.view = -1};
    read_request(&request, argc, argv);
    char *newest = request.resume ? autosave_newest() : NULL;
    if (request.resume)
        request.name = newest;
    if (request.name)
        request.autosave = autosave_at(request.name);

    int status = request.resume && !newest ? fail_to_resume() : load_and_explore(&request);
    source_options_free(&request.source);
    free(newest);
    return status;
}

const struct command explore_command = {
    .name = "explore",
    .synopsis = "[SOURCE] [OPTION]...",
    .about = "Walk, step, tune and paint a cave on screen (the default command)",
    .options = SOURCE_HELP SCREEN_HELP
    "  --view VIEW         rows, honeycomb, overview, plain, isometric, stack or\n"
    "                      first_person\n"
    "  --resume            go on with the work that was last changed\n",
    .run = run,
};
