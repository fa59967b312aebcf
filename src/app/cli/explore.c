/* hexcave [SOURCE]: the explorer, from its options to the line that it leaves behind. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/options.h"
#include "cli/remake.h"
#include "explorer/explorer.h"
#include "explorer/screen.h"
#include "files/autosave.h"
#include "files/format.h"
#include "formats/rows.h"

enum { OPTION_RESUME = OPTION_OWN };

struct request {
    struct source_options source;
    struct term_options screen;
    const char *name; /* NULL for the default, at the window's size */
    bool resume;
};

static void read_request(struct request *request, int argc, char **argv)
{
    static const struct option options[] = {SOURCE_OPTIONS,
                                            SCREEN_OPTIONS,
                                            {"resume", no_argument, NULL, OPTION_RESUME},
                                            COMMAND_OPTIONS_END};
    const struct command *command = &explore_command;
    for (int option; (option = command_next_option(command, argc, argv, "", options)) != -1;)
        if (!source_options_take(&request->source, command, option) &&
            !screen_options_take(&request->screen, command, option))
            request->resume = true;
    request->name = source_options_name(command, argc, argv);
    if (request->resume && request->name)
        command_misused(command, "--resume takes no SOURCE, but '%s' was given", request->name);
}

/* If the state folder cannot be written, the current one is better than losing the work. */
static bool rescue(struct editor *editor, struct error *error)
{
    char *path = alloc_format("hexcave-rescued-%" PRIu64 ".yaml", world_pick_seed(rng_entropy()));
    free(editor->autosave);
    editor->autosave = path;
    if (!format_save_map(&editor->document.game, path, error))
        return false;
    error_add(error, NO_LOCATION, "the map was saved as %s instead", path);
    return true;
}

static bool save(struct editor *editor, struct error *error)
{
    return editor_autosave(editor, error) || rescue(editor, error);
}

/* Nobody is left to read a command, so a seed that was drawn is worth a file too. */
static int leave_unseen(struct editor *editor)
{
    struct error error = {0};
    bool drawn = config_find(editor_config(editor), ALL_LAYERS, SETTING(seed))->scope.priority ==
                 PRIORITY_DEFAULT;
    return !(editor->unsaved || drawn) || save(editor, &error) ? STATUS_OK : command_fail(&error);
}

/* Saves what has changed, and prints how to see the map again. */
static int leave(struct editor *editor, bool was_map)
{
    struct error error = {0};
    bool untouched = was_map && !editor->unsaved && editor->document.source;
    bool saved = editor->unsaved && save(editor, &error);
    char *line =
        untouched ? remake_from_file(editor->document.source) : remake_command(&editor->document);
    if (!line && !editor->unsaved)
        saved = save(editor, &error);
    if (!line && saved)
        line = remake_from_file(editor->autosave);
    if (error.count)
        command_fail(&error);
    if (line)
        puts(line);
    free(line);
    return error.count && !saved ? STATUS_FAILED : command_finish();
}

static int explore(const struct request *request, struct source *source)
{
    struct error error = {0};
    struct term *term = term_open(request->screen, &error);
    if (!term)
        return command_fail(&error);
    if (!request->name) {
        struct point room;
        term_size(term, &room.x, &room.y);
        room.y -= SCREEN_LINES;
        rows_fit_config(&source->config, room);
    }

    struct document document;
    struct build_context build = {term_progress(term), timeline_make(TIMELINE_BUDGET), false};
    if (!document_open(&document, source, request->name ? request->name : DEFAULT_SOURCE, &build,
                       &error)) {
        term_close(term);
        timeline_free(build.timeline);
        return command_fail(&error);
    }
    struct explorer explorer = explorer_make(document, build);
    explorer.fits_window = !request->name || request->source.fit;
    struct app app = explorer_app(&explorer);
    enum term_end end = term_run(term, &app);
    term_close(term);

    int status = end == TERM_HANG_UP ? leave_unseen(&explorer.editor)
                                     : leave(&explorer.editor, source->kind == SOURCE_MAP);
    explorer_free(&explorer);
    return status;
}

static int run(int argc, char **argv)
{
    struct request request = {0};
    struct error error = {0};
    struct source source;
    read_request(&request, argc, argv);
    char *newest = request.resume ? autosave_newest() : NULL;
    if (request.resume)
        request.name = newest;

    int status;
    if (request.resume && !newest) {
        error_add(&error, NO_LOCATION, "nothing to resume: no run has left a changed map yet");
        status = command_fail(&error);
    } else if (!source_options_load(&request.source, request.name, &source, &error)) {
        status = command_fail(&error);
    } else {
        status = explore(&request, &source);
        source_free(&source);
    }
    source_options_free(&request.source);
    free(newest);
    return status;
}

const struct command explore_command = {
    .name = "explore",
    .synopsis = "[SOURCE] [OPTION]...",
    .about = "Walk, step and tune a cave on screen; the word `explore` may be left out",
    .options = SOURCE_HELP SCREEN_HELP "  --resume            go on where the last run left off\n",
    .run = run,
};
