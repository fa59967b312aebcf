/* Keeps the editor's work on disk, by writing it in the background shortly after each change. */
#include <inttypes.h>
#include <unistd.h>

#include "editor/editor.h"
#include "system/background.h"
#include "system/clock.h"
#include "system/file.h"

enum {
    POLL_MS = 50,    /* between looks at a write that is under way */
    RETRY_MS = 3000, /* after a write that failed */
};

struct write_result {
    struct autosave file;
    bool ok;
    struct error error;
};

static struct line_of_work *open_line(const struct editor *editor)
{
    return &editor->autosaver.lines.items[editor->document.work];
}

static const struct document *document_of(const struct editor *editor,
                                          const struct line_of_work *line)
{
    return line == open_line(editor) ? &editor->document : &line->left;
}

static bool is_unsaved(const struct line_of_work *line)
{
    return line->saved_changes != line->changes;
}

void autosaver_begin_line(struct editor *editor, struct document *document, struct autosave file)
{
    document->work = editor->autosaver.lines.count;
    document->effort = autosave_effort(&file);
    LIST_ADD(editor->autosaver.lines, (struct line_of_work){.file = file});
}

void autosaver_leave_line(struct editor *editor, const struct document *left)
{
    struct line_of_work *line = &editor->autosaver.lines.items[left->work];
    document_free(&line->left);
    if (line != open_line(editor) && is_unsaved(line))
        line->left = document_clone(left);
}

void autosaver_note_change(struct editor *editor)
{
    open_line(editor)->changes++;
    clock_gettime(CLOCK_REALTIME, &open_line(editor)->changed_at);
    autosaver_note_copy(editor, NULL);
}

void autosaver_note_copy(struct editor *editor, const char *path)
{
    free(open_line(editor)->copy);
    open_line(editor)->copy = path ? alloc_text(path) : NULL;
}

/* The note is a symbolic link whose target is its words, which is made in one step. */
static char *unfinished_path(void)
{
    SCOPED_MEMORY char *folder = file_user_folder("XDG_STATE_HOME", ".local/state");
    return alloc_format("%s/.unfinished", folder ? folder : "");
}

char *autosaver_take_unfinished(void)
{
    SCOPED_MEMORY char *path = unfinished_path();
    char words[256];
    ssize_t size = readlink(path, words, sizeof words);
    return size > 0 && unlink(path) == 0 ? alloc_format("%.*s", (int)size, words) : NULL;
}

/* The title is saved as the default name, or else the map would reopen under its file's name. */
static void write_line(void *memory, void *context)
{
    struct write_result *result = memory;
    const struct editor *editor = context;
    const struct line_of_work *line = &editor->autosaver.lines.items[editor->autosaver.writing];
    const struct document *document = document_of(editor, line);
    enum effort effort = line->changes ? MAX(document->effort, EFFORT_PLAYED) : document->effort;
    struct timespec changed_at = line->changed_at;
    if (!line->changes)
        clock_gettime(CLOCK_REALTIME, &changed_at);

    SCOPED(game_free) struct game named = game_clone(&document->game);
    SCOPED(config_free) struct config config = config_clone(named.world.config);
    config_parse(&config, (struct scope){PRIORITY_DEFAULT, .layer = ALL_LAYERS}, SETTING(name),
                 document->title, NO_LOCATION, &(struct error){0});
    result->file = line->file;
    result->ok = world_revise(&named.world, &config, &result->error) &&
                 autosave_write(&result->file, &named, effort, changed_at, &result->error);
    if (!result->ok || effort == EFFORT_UNTOUCHED)
        return;
    SCOPED_MEMORY char *path = unfinished_path();
    SCOPED_MEMORY char *words =
        alloc_format("layer %d of %s", document->layer + 1, document->title);
    unlink(path);
    if (symlink(words, path) != 0)
        return; /* The work itself is safe without the note. */
}

static void take_result(struct autosaver *autosaver, const struct write_result *result)
{
    struct line_of_work *line = &autosaver->lines.items[autosaver->writing];
    line->file = result->file;
    if (result->ok)
        line->saved_changes = autosaver->writing_changes;
    if (!is_unsaved(line))
        document_free(&line->left);
    snprintf(autosaver->failure, sizeof autosaver->failure, "%.*s",
             (int)strcspn(result->error.text, "\n"), result->error.text);
}

static void await_writer(struct autosaver *autosaver)
{
    if (autosaver->writer && background_finish(autosaver->writer))
        take_result(autosaver, autosaver->writer);
    else if (autosaver->writer)
        strcpy(autosaver->failure, "the process that saves was killed or ran out of memory");
    background_free(autosaver->writer);
    autosaver->writer = NULL;
}

/* If no process can be started, making a key wait is better than not saving. */
static void start_write(struct editor *editor, size_t index, bool in_background)
{
    struct autosaver *autosaver = &editor->autosaver;
    struct write_result result = {0};
    autosaver->writing = index;
    autosaver->writing_changes = autosaver->lines.items[index].changes;
    autosaver->writer = in_background ? background_start(write_line, editor, sizeof result) : NULL;
    if (!autosaver->writer) {
        write_line(&result, editor);
        take_result(autosaver, &result);
    }
}

/* The lines take turns, so that one which keeps changing or failing cannot starve another. */
int64_t autosaver_tick(struct editor *editor, int64_t now)
{
    struct autosaver *autosaver = &editor->autosaver;
    if (autosaver->writer && !background_has_ended(autosaver->writer))
        return now + POLL_MS;
    await_writer(autosaver);
    for (size_t turn = 1; turn <= autosaver->lines.count; turn++) {
        size_t index = (autosaver->writing + turn) % autosaver->lines.count;
        bool failing = autosaver->failure[0];
        if (!is_unsaved(&autosaver->lines.items[index]))
            continue;
        if (!autosaver->due)
            autosaver->due = now + AUTOSAVE_DELAY_MS;
        if (now < autosaver->due && (index == editor->document.work || failing))
            return autosaver->due;

        /* The delay counts from the start of this write, so a slow write is followed at once. */
        autosaver->due = now + (failing ? RETRY_MS : AUTOSAVE_DELAY_MS);
        start_write(editor, index, true);
        return now + POLL_MS;
    }
    autosaver->due = 0;
    return CLOCK_NEVER;
}

void autosaver_hurry(struct editor *editor)
{
    editor->autosaver.due = clock_ms();
    autosaver_tick(editor, editor->autosaver.due);
}

const char *autosaver_failure(const struct editor *editor)
{
    LIST_EACH(editor->autosaver.lines, line)
        if (editor->autosaver.failure[0] && is_unsaved(line) && !line->copy)
            return editor->autosaver.failure;
    return NULL;
}

static bool flush_line(struct editor *editor, struct line_of_work *line, struct error *error)
{
    start_write(editor, (size_t)(line - editor->autosaver.lines.items), false);
    if (!editor->autosaver.failure[0] || line->copy)
        return true;
    error_add(error, NO_LOCATION, "%s", editor->autosaver.failure);
    SCOPED_MEMORY char *path =
        alloc_format("hexcave-rescued-%" PRIu64 ".yaml", world_pick_seed(rng_entropy()));
    if (!save_map(&document_of(editor, line)->game, path, error))
        return false;
    line->copy = alloc_text(path);
    error_add(error, NO_LOCATION, "the map was saved as %s instead", path);
    return true;
}

bool autosaver_flush(struct editor *editor, bool even_untouched, struct error *error)
{
    await_writer(&editor->autosaver);
    bool ok = true;
    LIST_EACH(editor->autosaver.lines, line)
        if (is_unsaved(line) || (even_untouched && line == open_line(editor) && !line->file.stamp))
            ok &= flush_line(editor, line, error);
    return ok;
}

bool autosaver_has_changes(const struct editor *editor)
{
    return open_line(editor)->changes > 0;
}

char *autosaver_path(const struct editor *editor)
{
    const struct line_of_work *line = open_line(editor);
    if (line->file.stamp && !is_unsaved(line))
        return autosave_path(&line->file);
    return line->copy ? alloc_text(line->copy) : NULL;
}

void autosaver_free(struct autosaver *autosaver)
{
    await_writer(autosaver);
    LIST_EACH(autosaver->lines, line) {
        document_free(&line->left);
        free(line->copy);
    }
    free(autosaver->lines.items);
}
