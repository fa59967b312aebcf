/* Makes the world that a change gives, at once or on a thread of its own. */
#include "editor/editor.h"
#include "system/background.h"
#include "system/clock.h"

/* On a map of up to so many tiles a change may be done so soon, and is then shown in one frame. */
enum { BRIEF_TILES = 1 << 20, BRIEF_MS = 10 };

struct change editor_begin(const struct editor *editor, const char *name)
{
    return (struct change){name, document_clone(&editor->document),
                           .config = config_clone(editor_config(editor))};
}

static bool make(struct change *change, const struct build_context *build, struct error *error)
{
    struct game *game = &change->next.game;
    int score = game->play.score;
    if (!change->name)
        return world_seek(&game->world, change->next.layer, change->target, build, error);
    if (change->restarts)
        game_free(game);
    if (!(change->restarts ? game_start : game_revise)(game, &change->config, build, error))
        return false;
    int layer = MIN(change->next.layer, game->world.layer_count - 1);
    if (!world_need(&game->world, layer, build, error))
        return false;
    if (change->restarts)
        game_restart(game, MIN(change->first_layer, layer));
    game->play.score = score;
    struct moment first = {game->world.layers[layer].settings->stage_count - 1, 0};
    return !change->rewinds || world_seek(&game->world, layer, first, build, error);
}

/* Drawn tiles that a change cuts off stay in the autosave of the line of work that it ends. */
static bool commit(struct editor *editor, struct change *change, bool ok, struct error *error)
{
    struct document next = change->next;
    change->next = (struct document){0};
    if (ok && !change->restarts &&
        world_count_edits(&next.game.world) < world_count_edits(&editor->document.game.world))
        autosaver_begin_line(editor, &next, (struct autosave){0});
    return editor_commit(editor, &next, ok, error, change->name);
}

/* Jobs */

static bool note_progress(void *context, const char *work, int64_t done, int64_t total)
{
    struct job *job = context;
    job->work = work;
    job->percent = total > 0 ? (int)(100 * CLAMP(done, 0, total) / total) : 0;
    return !job->cancelled;
}

static void *run_job(void *context)
{
    SCOPED_SHARE struct job *job = context;
    job->build.progress = &(struct progress){note_progress, job};
    job->ok = make(&job->change, &job->build, &job->error);
    job->done = true;
    return NULL;
}

static void destroy_job(void *object)
{
    struct job *job = object;
    document_free(&job->change.next);
    config_free(&job->change.config);
    world_free(&job->planned);
    timeline_free(job->build.timeline);
    free(job);
}

/* A step goes on from the editor's checkpoints. Any other change makes its own. */
static void start_job(struct editor *editor, const struct change *change, struct world planned)
{
    struct job *job = editor->job = alloc_array(1, sizeof *job);
    *job = (struct job){.change = *change,
                        .planned = planned,
                        .build = editor->build,
                        .moves = editor->document.game.play.moves,
                        .work = "beginning"};
    shared_begin(&job->shared, destroy_job);
    job->build.timeline = timeline_make(TIMELINE_BUDGET);
    if (!change->name)
        SWAP(editor->build.timeline, job->build.timeline);
    editor->jobs += change->name != NULL;
    pthread_t thread;
    if (background_thread(&thread, run_job, shared_keep(job)))
        pthread_detach(thread);
    else
        run_job(job);
}

/* The thread stops at its next report of progress, and nobody waits for that. */
static void set_job_aside(struct editor *editor)
{
    SCOPED_SHARE struct job *job = editor->job;
    if (!job)
        return;
    editor->job = NULL;
    editor->jobs++;
    job->cancelled = true;
    const struct change *change = &job->change;
    if (change->name)
        LIST_ADD(editor->set_aside, (struct change){change->name,
                                                    {.layer = change->next.layer},
                                                    config_clone(&change->config),
                                                    change->restarts,
                                                    change->first_layer,
                                                    change->rewinds,
                                                    .deferrable = true});
}

bool editor_cancel(struct editor *editor)
{
    if (!editor->job)
        return false;
    set_job_aside(editor);
    return editor_say(editor, TONE_PLAIN, "Cancelled; nothing has changed%s",
                      editor->set_aside.count ? ", and R begins it again" : "");
}

void editor_drop_changes(struct editor *editor)
{
    set_job_aside(editor);
    LIST_EACH(editor->set_aside, change)
        config_free(&change->config);
    editor->set_aside.count = 0;
}

/* Gives the new document the moves that the player has made meanwhile, if they fit its world. */
static void carry_over_walk(const struct document *now, struct job *job)
{
    struct game *game = &job->change.next.game;
    const struct world *old = &now->game.world;
    if (job->change.restarts || now->game.play.moves == job->moves || now->game.play.escaped ||
        !grid_same(&old->grid, &game->world.grid) || old->layer_count != game->world.layer_count ||
        strcmp(world_seed(old), world_seed(&game->world)) != 0)
        return;
    play_free(&game->play);
    game->play = play_clone(&now->game.play);
    job->change.next.layer = now->layer;
}

/* The job's checkpoints are those of the new map, so the editor takes them too. */
static bool take_in(struct editor *editor)
{
    SCOPED_SHARE struct job *job = editor->job;
    editor->job = NULL;
    if (job->ok)
        carry_over_walk(&editor->document, job);
    if (commit(editor, &job->change, job->ok, &job->error)) {
        SWAP(editor->build.timeline, job->build.timeline);
        editor->jobs -= job->change.name != NULL;
        return true;
    }
    editor->jobs++;
    editor_retry(editor);
    return false;
}

/* Returns whether the job is done. */
static bool wait_for(const struct job *job, int milliseconds)
{
    for (int64_t end = clock_ms() + milliseconds; !job->done && clock_ms() < end;)
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    return job->done;
}

/* A config with a mistake is refused at once, and leaves the change under way to go on. */
static bool launch(struct editor *editor, struct change *change)
{
    struct error error = {0};
    struct world planned = {0};
    bool defers = (change->deferrable || (editor->defers_all && change->name)) &&
                  editor->may_defer && editor_map_is_large(editor);
    bool ok = !defers || !change->name || world_make(&planned, &change->config, &error);
    if (ok && defers) {
        set_job_aside(editor);
        start_job(editor, change, planned);
        bool brief = grid_interior(&editor_layer(editor)->grid) <= BRIEF_TILES;
        return !(brief && wait_for(editor->job, BRIEF_MS)) || take_in(editor);
    }
    ok = ok && make(change, &editor->build, &error);
    config_free(&change->config);
    return commit(editor, change, ok, &error);
}

/* A change that takes the place of a new seed begins the game anew, as that would have. */
bool editor_apply(struct editor *editor, struct change *change)
{
    if (!editor->job) {
        editor_drop_changes(editor);
    } else if (editor->job->change.restarts && !change->restarts) {
        change->restarts = true;
        change->first_layer = editor->job->change.first_layer;
        change->next.layer = editor->job->change.next.layer;
    }
    return launch(editor, change);
}

void editor_retry(struct editor *editor)
{
    if (!editor->set_aside.count)
        return;
    struct change change = editor->set_aside.items[--editor->set_aside.count];
    int layer = change.next.layer;
    change.next = document_clone(&editor->document);
    change.next.layer = layer;
    launch(editor, &change);
}

const struct world *editor_world(const struct editor *editor)
{
    return editor->job && editor->job->change.name ? &editor->job->planned
                                                   : &editor->document.game.world;
}

bool editor_poll(struct editor *editor, int milliseconds)
{
    bool done = editor->job && wait_for(editor->job, milliseconds);
    if (done)
        take_in(editor);
    return done;
}

bool editor_await(struct editor *editor)
{
    bool ok = true;
    for (const struct job *job; (job = editor->job);) {
        if (wait_for(job, BRIEF_MS))
            ok &= take_in(editor);
        else if (!progress_report(editor->build.progress, job->work, job->percent, 100,
                                  &(struct error){0}))
            ok = !editor_cancel(editor);
    }
    return ok;
}
