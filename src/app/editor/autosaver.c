#include "editor/autosaver.h"

#include <inttypes.h>
#include <unistd.h>

#include "files/save.h"
#include "system/background.h"
#include "system/clock.h"
#include "system/file.h"

enum {
    POLL_MS = 50,    /* between looks at a write that is under way */
    RETRY_MS = 3000, /* after a write that failed */
};

/* One write. The writer fills in `ok` and `error`, and updates `file`. */
struct write_job {
    const struct document *document;
    enum effort effort;
    struct timespec changed_at;
    struct autosave file;
    bool ok;
    struct error error;
};

static struct line_of_work *line_of(const struct autosaver *autosaver,
                                    const struct document *document)
{
    return &autosaver->lines.items[document->work];
}

static bool is_unsaved(const struct line_of_work *line)
{
    return line->saved_changes != line->changes;
}

void autosaver_begin_line(struct autosaver *autosaver, struct document *document,
                          struct autosave file)
{
    document->work = autosaver->lines.count;
    document->effort = autosave_effort(&file);
    LIST_ADD(autosaver->lines, (struct line_of_work){.file = file});
}

void autosaver_note_change(struct autosaver *autosaver, const struct document *open)
{
    struct line_of_work *line = line_of(autosaver, open);
    line->changes++;
    clock_gettime(CLOCK_REALTIME, &line->changed_at);
    free(line->copy);
    line->copy = NULL;
}

void autosaver_leave_line(struct autosaver *autosaver, const struct document *open,
                          const struct document *next)
{
    struct line_of_work *line = line_of(autosaver, open);
    document_free(&line->left);
    if (next->work != open->work && is_unsaved(line))
        line->left = document_clone(open);
}

void autosaver_note_copy(struct autosaver *autosaver, const struct document *open, const char *path)
{
    struct line_of_work *line = line_of(autosaver, open);
    free(line->copy);
    line->copy = alloc_text(path);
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
static void run_job(void *data)
{
    struct write_job *job = data;
    const struct document *document = job->document;
    SCOPED(game_free) struct game named = game_clone(&document->game);
    SCOPED(config_free) struct config config = config_clone(named.world.config);
    config_parse(&config, (struct scope){PRIORITY_DEFAULT, .layer = ALL_LAYERS}, SETTING(name),
                 document->title, NO_LOCATION, &(struct error){0});
    job->ok = world_revise(&named.world, &config, &job->error) &&
              autosave_write(&job->file, &named, job->effort, job->changed_at, &job->error);
    if (!job->ok || job->effort == EFFORT_UNTOUCHED)
        return;
    SCOPED_MEMORY char *path = unfinished_path();
    SCOPED_MEMORY char *words =
        alloc_format("layer %d of %s", document->layer + 1, document->title);
    unlink(path);
    if (symlink(words, path) != 0)
        return; /* The work itself is safe without the note. */
}

static void prepare_job(struct autosaver *autosaver, size_t index, const struct document *open,
                        struct write_job *job)
{
    const struct line_of_work *line = &autosaver->lines.items[index];
    const struct document *document = index == open->work ? open : &line->left;
    *job = (struct write_job){document, document->effort, line->changed_at, .file = line->file};
    if (line->changes)
        job->effort = MAX(job->effort, EFFORT_PLAYED);
    else
        clock_gettime(CLOCK_REALTIME, &job->changed_at);
    autosaver->writing = index;
    autosaver->writing_changes = line->changes;
}

static void take_result(struct autosaver *autosaver, const struct write_job *job)
{
    struct line_of_work *line = &autosaver->lines.items[autosaver->writing];
    line->file = job->file;
    if (job->ok)
        line->saved_changes = autosaver->writing_changes;
    if (!is_unsaved(line))
        document_free(&line->left);
    snprintf(autosaver->failure, sizeof autosaver->failure, "%.*s",
             (int)strcspn(job->error.text, "\n"), job->error.text);
}

static void await_writer(struct autosaver *autosaver)
{
    if (!autosaver->writer)
        return;
    struct write_job job = {.file = autosaver->lines.items[autosaver->writing].file};
    if (!background_finish(autosaver->writer, &job))
        error_add(&job.error, NO_LOCATION,
                  "the process that saves was killed or ran out of memory");
    autosaver->writer = NULL;
    take_result(autosaver, &job);
}

/* If no process can be started, making a key wait is better than not saving. */
static void start_writer(struct autosaver *autosaver, size_t index, const struct document *open)
{
    struct write_job job;
    prepare_job(autosaver, index, open, &job);
    autosaver->writer = background_start(run_job, &job, sizeof job);
    if (!autosaver->writer) {
        run_job(&job);
        take_result(autosaver, &job);
    }
}

/* The lines take turns, so that one which keeps changing or failing cannot starve another. */
static bool find_unsaved(const struct autosaver *autosaver, size_t *index)
{
    for (size_t i = 1; i <= autosaver->lines.count; i++) {
        *index = (autosaver->writing + i) % autosaver->lines.count;
        if (is_unsaved(&autosaver->lines.items[*index]))
            return true;
    }
    return false;
}

int64_t autosaver_tick(struct autosaver *autosaver, const struct document *open, int64_t now)
{
    if (autosaver->writer && !background_has_ended(autosaver->writer))
        return now + POLL_MS;
    await_writer(autosaver);

    size_t index;
    if (!find_unsaved(autosaver, &index)) {
        autosaver->due = 0;
        return CLOCK_NEVER;
    }
    if (!autosaver->due)
        autosaver->due = now + AUTOSAVE_DELAY_MS;
    bool failing = autosaver->failure[0];
    if (now < autosaver->due && (index == open->work || failing))
        return autosaver->due;

    /* The delay counts from the start of this write, so a slow write is followed at once. */
    autosaver->due = now + (failing ? RETRY_MS : AUTOSAVE_DELAY_MS);
    start_writer(autosaver, index, open);
    return now + POLL_MS;
}

void autosaver_hurry(struct autosaver *autosaver, const struct document *open)
{
    autosaver->due = clock_ms();
    autosaver_tick(autosaver, open, autosaver->due);
}

const char *autosaver_failure(const struct autosaver *autosaver)
{
    LIST_EACH(autosaver->lines, line)
        if (autosaver->failure[0] && is_unsaved(line) && !line->copy)
            return autosaver->failure;
    return NULL;
}

static bool flush_line(struct autosaver *autosaver, size_t index, const struct document *open,
                       struct error *error)
{
    struct write_job job;
    prepare_job(autosaver, index, open, &job);
    run_job(&job);
    take_result(autosaver, &job);
    if (job.ok || autosaver->lines.items[index].copy)
        return true;
    error_add(error, NO_LOCATION, "%s", autosaver->failure);
    SCOPED_MEMORY char *path =
        alloc_format("hexcave-rescued-%" PRIu64 ".yaml", world_pick_seed(rng_entropy()));
    if (!save_map(&job.document->game, path, error))
        return false;
    autosaver_note_copy(autosaver, job.document, path);
    error_add(error, NO_LOCATION, "the map was saved as %s instead", path);
    return true;
}

bool autosaver_flush(struct autosaver *autosaver, const struct document *open, bool even_untouched,
                     struct error *error)
{
    await_writer(autosaver);
    bool ok = true;
    for (size_t i = 0; i < autosaver->lines.count; i++) {
        const struct line_of_work *line = &autosaver->lines.items[i];
        if (is_unsaved(line) || (even_untouched && i == open->work && !line->file.stamp))
            ok &= flush_line(autosaver, i, open, error);
    }
    return ok;
}

bool autosaver_has_changes(const struct autosaver *autosaver, const struct document *open)
{
    return line_of(autosaver, open)->changes > 0;
}

char *autosaver_path(const struct autosaver *autosaver, const struct document *open)
{
    const struct line_of_work *line = line_of(autosaver, open);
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
    *autosaver = (struct autosaver){0};
}
