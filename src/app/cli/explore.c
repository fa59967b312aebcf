/* `hexcave [SOURCE]`: runs the explorer, and then prints the command that shows its map again. */
#include "cli/command.h"
#include "explorer/explorer.h"
#include "formats/rows.h"
#include "world/flatten.h"

/* The command that shows a map again */

/* A command being written, and the config that it would give. */
struct command_line {
    char *text;
    struct config config;
    bool failed;
};

/* Adds a word to the command, quoted for the shell, after `option` unless that is "". */
static void add_word(struct command_line *line, const char *option, const char *word)
{
    SCOPED_MEMORY char *quoted = text_shell_word(word), *shown = alloc_text(quoted);
    SCOPED_MEMORY char *before = line->text;
    text_make_printable(shown);
    line->failed |= strcmp(shown, quoted) != 0; /* It has control characters. */
    line->text = alloc_format("%s%s%s %s", before, *option ? " " : "", option, shown);
}

/* Begins with the source, in a form that cannot be taken for a command or an option. */
static struct command_line begin_line(const char *name)
{
    struct command_line line = {.text = alloc_text("hexcave")};
    SCOPED_MEMORY char *word = alloc_format("%s%s", name[0] == '-' ? "./" : "", name);
    add_word(&line, command_find(name) ? explore_command.name : "", word);
    return line;
}

static void add_assignment(struct command_line *line, const struct assignment *given)
{
    SCOPED_MEMORY char *value = value_format(given->setting, given->value);
    if (given->scope.layer == ALL_LAYERS && given->setting == SETTING(seed)) {
        config_set(&line->config, *given);
        add_word(line, "--seed", value);
        return;
    }
    struct phrase key = config_key(given);
    SCOPED_MEMORY char *word = alloc_format("%s=%s", key.text, value);
    line->failed |=
        !preset_assign(&line->config, PRIORITY_COMMAND, word, NO_LOCATION, &(struct error){0});
    add_word(line, "--set", word);
}

static void add_options(struct command_line *line, const struct config *wanted,
                        const struct grid *grid)
{
    SCOPED(config_free)
    struct config changes = config_difference(&line->config, wanted, PRIORITY_COMMAND);
    SCOPED_MEMORY char *size = alloc_format("%dx%d", grid->width, grid->height);
    bool sized = false;
    CONFIG_EACH(&changes, given) {
        if (given->setting->type == VALUE_BLOCK) {
            line->failed = true; /* a whole map is too long for a command */
        } else if (given->setting != SETTING(grid.width) &&
                   given->setting != SETTING(grid.height)) {
            add_assignment(line, given);
        } else if (!sized) {
            config_set_size(&line->config, PRIORITY_COMMAND, grid);
            add_word(line, "--size", size);
            sized = true;
        }
    }
}

/*
 * Returns NULL if no source and options give the map. The caller frees the result. The command is
 * tried out, since the source may have changed and no option takes a value away.
 */
static char *remake_command(const struct document *document)
{
    struct error ignored = {0};
    bool exact;
    SCOPED(config_free) struct config wanted = world_config(&document->game.world, &exact);
    SCOPED(source_free) struct source source = {0};
    if (!exact || !document->source || !source_load(&source, document->source, &ignored) ||
        source.kind == SOURCE_MAP) /* It holds more than its settings. */
        return NULL;

    struct command_line line = begin_line(document->source);
    SWAP(line.config, source.config);
    add_options(&line, &wanted, &document->game.world.grid);
    SCOPED_SHARE struct resolved *resolved = resolve(&wanted, &ignored);
    line.failed |= !resolved_matches(resolved, &line.config);
    config_free(&line.config);
    if (line.failed)
        free(line.text);
    return line.failed ? NULL : line.text;
}

static char *remake_from_file(const char *path)
{
    return begin_line(path).text;
}

/* Running the explorer */

enum { QUICK_LOAD_MS = 100 };

/* The explorer on its way to the screen. */
struct launch {
    const char *name;         /* of the source */
    struct autosave autosave; /* the source, if that is an autosave */
    bool is_default;          /* no source was named, so the map takes the window's size */
    bool fits_window;
    int view; /* an enum play_view, or -1 to leave it to play.view */
    struct term_options screen;
    struct term *term;    /* NULL until the source is loaded, or has been loading for a while */
    int64_t terminal_due; /* when that while is over */
    struct error refusal; /* why the terminal could not be opened */
};

/* Nobody is left to read a command, so even an untouched map is saved if its seed was random. */
static bool leave_after_hang_up(struct editor *editor, struct error *error)
{
    const struct assignment *seed = config_find(editor_config(editor), ALL_LAYERS, SETTING(seed));
    bool random = seed->scope.priority == PRIORITY_DEFAULT;
    return autosaver_flush(editor, random, error);
}

/* Saves what has changed, and prints the command that shows the map again. */
static bool leave(struct explorer *explorer, const struct error *notes)
{
    struct editor *editor = &explorer->editor;
    const struct document *document = &explorer->editor.document;
    struct error *trouble = &explorer->quit_trouble;
    bool untouched_map = document->source && document->from_map && !autosaver_has_changes(editor);
    SCOPED_MEMORY char *line =
        untouched_map ? remake_from_file(document->source) : remake_command(document);
    bool saved = autosaver_flush(editor, !line, trouble);
    SCOPED_MEMORY char *path = autosaver_path(editor);
    if (!line && path)
        line = remake_from_file(path);
    command_print_lines(notes);
    command_print_lines(trouble);
    if (line)
        puts(line);
    return saved;
}

/* Opens the terminal, unless that has been done or has failed. Returns whether it is open. */
static bool open_terminal(struct launch *launch)
{
    if (!launch->term && !launch->refusal.count)
        launch->term = term_open(launch->screen, &launch->refusal);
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

/* Notes wait until the screen is closed. Returns false. */
static bool fail_to_launch(struct launch *launch, const struct error *notes)
{
    if (launch->term)
        term_close(launch->term);
    command_print_lines(notes);
    return false;
}

static bool explore(struct launch *launch, struct source *source, struct error *error)
{
    struct term *term = launch->term;
    if (launch->is_default) {
        struct point room;
        term_size(term, &room.x, &room.y);
        rows_fit_config(&source->config, (struct point){room.x, room.y - SCREEN_LINES});
    }
    struct document document;
    struct build_context build = {term_progress(term), timeline_make(TIMELINE_BUDGET),
                                  .take_nearest = true};
    if (!document_open(&document, source, launch->name, &build, error)) {
        timeline_free(build.timeline);
        return fail_to_launch(launch, &source->notes);
    }
    SCOPED(explorer_free) struct explorer explorer = explorer_make(document, build);
    explorer.fits_window = launch->fits_window;
    editor_resume(&explorer.editor, launch->autosave);
    struct app app = explorer_app(&explorer);
    if (launch->view >= 0)
        explorer_show(&explorer, explorer.home_view = (enum play_view)launch->view);
    if (launch->view == VIEW_STACK)
        editor_need_all(&explorer.editor);
    enum term_end end = term_run(term, &app);
    explorer_wind_up(&explorer);
    term_close(term); /* On a frozen link this takes a while, so the save is started first. */
    return end == TERM_HANG_UP ? leave_after_hang_up(&explorer.editor, error)
                               : leave(&explorer, &source->notes);
}

static bool run(const struct args *args, struct error *error)
{
    SCOPED(source_options_free) struct source_options options = source_options_read(args, error);
    const char *name = args_source(args, NULL), *view = args_text(args, "--view", NULL);
    struct launch launch = {
        .view = view ? args_choice(args, "--view", SETTING(play.view)->choices, view) : -1,
        .screen = args_screen(args),
        .terminal_due = clock_ms() + QUICK_LOAD_MS};
    bool resume = args_has(args, "--resume");
    if (resume && name)
        args_refuse(args, "--resume takes no SOURCE; to go on with '%s', run `hexcave --resume`",
                    name);
    SCOPED_MEMORY char *newest = resume ? autosave_newest() : NULL;
    if (resume && !newest)
        return error_add(error, NO_LOCATION,
                         "nothing to resume: no run has left a changed map yet");
    launch.is_default = !resume && !name;
    launch.fits_window = launch.is_default || options.fit;
    launch.name = resume ? newest : name ? name : DEFAULT_SOURCE_TO_EXPLORE;
    if (!launch.is_default)
        launch.autosave = autosave_at(launch.name);

    SCOPED(source_free) struct source source = {0};
    struct progress progress = {report_loading, &launch};
    if (error->count ||
        !source_load_with(&source, launch.name, &options.overrides, &progress, error) ||
        !source_options_apply(&options, launch.name, &source, &progress, error))
        return fail_to_launch(&launch, &source.notes);
    if (open_terminal(&launch))
        return explore(&launch, &source, error);
    *error = launch.refusal;
    return fail_to_launch(&launch, &source.notes);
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
