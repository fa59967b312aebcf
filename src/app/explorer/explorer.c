/* The explorer as a whole: it passes events and time on to its commands, panels and screen. */
#include "explorer/explorer.h"

enum {
    POLL_MS = 300,        /* between looks at the preset file */
    SETTLE_MS = 50,       /* a change to it must last this long, since editors empty a file first */
    JOB_POLL_MS = 2,      /* between looks at a change that is being made in the background */
    JOB_FRAME_MS = 100,   /* between frames that show its progress */
    LAST_JOB_MS = 5000,   /* the longest that a signal or a hang-up waits for it */
    NOTES_PAUSE_MS = 200, /* without a key, before deeper layers are made for their notes */
    MOST_TILES_AHEAD = 1 << 19, /* on all the layers, for that to be done */
};

struct explorer explorer_make(struct document document, struct build_context build)
{
    return (struct explorer){.editor = editor_make(document, build),
                             .view = &rows_view,
                             .cursor = NO_TILE,
                             .painter = {.material = material_of_kind(TILE_FLOOR)},
                             .outer_progress = build.progress};
}

void explorer_free(struct explorer *explorer)
{
    panels_close_all(explorer);
    free(explorer->form_memory);
    motion_stop(&explorer->motion);
    painter_stop(&explorer->painter);
    replay_end(explorer);
    game_free(&explorer->preview.next);
    notes_free(&explorer->notes.list);
    scene_forget(explorer);
    editor_free(&explorer->editor);
}

/* Nobody may be left to press a key, so a change that is being made gets only a few seconds. */
void explorer_wind_up(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    if (explorer->quit_warning != WARNING_NONE)
        error_clear(&explorer->quit_trouble); /* Saving is tried once more, and may work now. */
    explorer_settle(explorer); /* The link may have dropped in the middle of a stroke. */
    autosaver_hurry(editor);
    while (editor_poll(editor, LAST_JOB_MS))
        continue;
    if (editor->job && editor->job->change.name)
        error_add(&explorer->quit_trouble, NO_LOCATION, "%s was still being made, and is not saved",
                  editor->job->change.name);
}

enum mode explorer_mode(const struct explorer *explorer)
{
    static const enum mode paint_modes[] = {
        [GESTURE_NONE] = MODE_PAINT, [GESTURE_STROKE] = MODE_GESTURE, [GESTURE_PIECE] = MODE_PIECE};
    const struct painter *painter = &explorer->painter;
    const struct game *game = &explorer->editor.document.game;
    bool replaying = explorer->replay.kind != REPLAY_NONE;
    if (painter->on && painter->selects && painter->gesture == GESTURE_NONE)
        return MODE_SELECT;
    if (painter->sheet && painter->gesture == GESTURE_NONE)
        return MODE_DRAWING;
    if (painter->on)
        return paint_modes[painter->gesture];
    if (explorer->perspective == PERSPECTIVE_STACK)
        return MODE_LAYERS;
    if (tile_exists(explorer->cursor))
        return replaying || explorer_is_plain(explorer) ? MODE_WATCHING_CURSOR : MODE_CURSOR;
    if (game->play.escaped && !explorer->ending_hidden)
        return MODE_ENDING;
    if (replaying)
        return MODE_REPLAY;
    if (explorer->perspective == PERSPECTIVE_FIRST_PERSON)
        return MODE_FIRST_PERSON;
    if (explorer->motion.kind == MOTION_PLAYING)
        return MODE_PLAYING;
    if (explorer_is_plain(explorer))
        return MODE_PLAIN;
    if (explorer->marks.born.words || !layer_is_finished(editor_layer(&explorer->editor)))
        return MODE_STEPPING;
    if (explorer->overlay.kind != OVERLAY_NONE || explorer->flat_view != explorer_home(explorer))
        return MODE_VIEWING;
    return game->play.moves || game_is_hunt(game) ? MODE_WALKING : MODE_MAP;
}

void explorer_show(struct explorer *explorer, enum play_view view)
{
    static const struct view *const flat_views[] = {[VIEW_ROWS] = &rows_view,
                                                    [VIEW_HONEYCOMB] = &honeycomb_view,
                                                    [VIEW_OVERVIEW] = &overview_view,
                                                    [VIEW_PLAIN] = &plain_view,
                                                    [VIEW_ISOMETRIC] = &isometric_view};
    if ((int)view < COUNT_OF(flat_views)) {
        explorer->perspective = PERSPECTIVE_MAP;
        explorer->flat_view = view;
        explorer->view = flat_views[view];
        explorer->camera = (struct camera){0};
    } else {
        explorer->perspective = view == VIEW_STACK ? PERSPECTIVE_STACK : PERSPECTIVE_FIRST_PERSON;
        explorer->cursor = NO_TILE;
    }
}

static bool has_note(const note_list *notes, const char *note)
{
    LIST_EACH(*notes, other)
        if (strcmp(*other, note) == 0)
            return true;
    return false;
}

/* Lists the notes of the document and of a world. A partial list keeps the earlier notes too. */
static void post_notes(struct noticeboard *board, const struct editor *editor,
                       const struct world *world)
{
    note_list notes = notes_clone(&editor->document.notes);
    const char *fresh = NULL;
    world_notes(world, &notes);
    if (board->partial)
        notes_add_all(&notes, &board->list);
    for (size_t i = 0; i < notes.count && !fresh; i++)
        if (!has_note(&board->list, notes.items[i]) ||
            (board->fresh && strcmp(board->fresh, notes.items[i]) == 0))
            fresh = notes.items[i];
    notes_free(&board->list);
    board->list = notes;
    board->fresh = fresh;
}

void explorer_update_notes(struct explorer *explorer)
{
    const struct world *world = &explorer->editor.document.game.world;
    struct noticeboard *board = &explorer->notes;
    board->version = explorer->editor.version;
    board->partial = !layer_is_made(&world->layers[world->layer_count - 1]) &&
                     (int64_t)grid_interior(&world->grid) * world->layer_count <= MOST_TILES_AHEAD;
    post_notes(board, &explorer->editor, world);
}

/* Updates the view, the cursor and the caches after anything that may have changed the map. */
static void follow_map(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct replay *replay = &explorer->replay;
    enum play_view view = editor_layer(editor)->settings->play.view;
    if (view != explorer->view_setting)
        explorer_show(explorer, explorer->home_view = view);
    explorer->view_setting = view;
    if (explorer->perspective == PERSPECTIVE_STACK && !editor_need_all(editor))
        explorer->perspective = PERSPECTIVE_MAP;
    if (!editor->document.game.play.escaped)
        explorer->ending_hidden = false;
    if (layer_is_frozen(editor_layer(editor)))
        explorer->raw = false; /* It has no algorithm's tiles to show. */
    painter_follow(explorer);
    if (replay->version != editor->version || replay->moves != editor->document.game.play.moves ||
        explorer->painter.on ||
        (explorer->perspective != PERSPECTIVE_MAP && replay->kind != REPLAY_STAGES))
        replay_end(explorer);
    scene_follow(explorer);
    if (explorer->notes.version != editor->version)
        explorer_update_notes(explorer);
}

bool explorer_await(struct explorer *explorer)
{
    if (!explorer->editor.job)
        return true;
    bool made = editor_await(&explorer->editor);
    follow_map(explorer);
    return made;
}

static void drag(void *self, struct event event)
{
    struct explorer *explorer = self;
    if (!explorer->painter.on || explorer->panel || !explorer->painter.dragging)
        return;
    action_paint_by_mouse(explorer, event.kind,
                          (struct point){event.x, event.y - SCREEN_LINES_ABOVE});
    follow_map(explorer);
}

static bool handle(void *self, struct event event)
{
    struct explorer *explorer = self;
    uint32_t key = event_key(event);
    explorer->editor.message.text[0] = '\0';
    explorer->notes.fresh = NULL;
    explorer->preview.due = explorer->notes.due = 0;
    explorer->camera.held = false;
    if (key != 'q')
        explorer->quit_warning = WARNING_NONE;
    if (explorer->motion.kind == MOTION_TRAVELLING) { /* Any event stops it, and some do no more. */
        motion_stop(&explorer->motion);
        if (!key || key == PRESS_ESCAPE || key == 't' ||
            steering_direction(key, &(enum direction){0}))
            return true;
    }
    struct point cell = {event.x, event.y - SCREEN_LINES_ABOVE};
    if (explorer->panel) {
        event.x -= explorer->panel->side ? explorer->map_size.x : 0;
        event.y = cell.y;
        if (!panel_handle(explorer->panel, event))
            commands_press(explorer, key);
    } else if (event.kind != EVENT_CLICK) {
        commands_press(explorer, key);
    } else if (!explorer->painter.on) {
        action_click(explorer, cell);
    } else if (explorer_await(explorer)) {
        action_paint_by_mouse(explorer, event.kind, cell);
    }
    follow_map(explorer);
    return !explorer->quit;
}

static int64_t tick_motion(struct explorer *explorer, int64_t now, bool *changed)
{
    struct motion *motion = &explorer->motion;
    if (motion->kind == MOTION_PLAYING && explorer->editor.job) /* A step would cancel that. */
        return APP_IDLE;
    if (motion->kind != MOTION_STILL && motion->due <= now) {
        explorer->camera.held = false;
        if (motion->kind == MOTION_PLAYING)
            play_on(explorer, now);
        else
            travel_on(explorer, now);
        *changed = true;
    }
    return motion->kind == MOTION_STILL ? APP_IDLE : motion->due;
}

/*
 * Reloads the preset file when it changes. Polling also notices a file that is replaced. A reload
 * would cancel a gesture of the painter or a change in the background, so it waits for those.
 */
static int64_t tick_reload(struct explorer *explorer, int64_t now, bool *changed)
{
    struct editor *editor = &explorer->editor;
    if (!editor->document.path || explorer->painter.gesture != GESTURE_NONE || editor->job)
        return APP_IDLE;
    if (explorer->reload_due > now)
        return explorer->reload_due;
    uint64_t stamp = document_stamp(&editor->document);
    bool differs = stamp && stamp != editor->stamp, lasted = stamp == explorer->reload_stamp;
    if (differs && lasted) {
        editor_reload(editor);
        *changed = true;
    }
    explorer->reload_stamp = stamp;
    explorer->reload_due = now + (differs && !lasted ? SETTLE_MS : POLL_MS);
    return explorer->reload_due;
}

static int64_t tick_notes(struct explorer *explorer, int64_t now, bool *changed)
{
    struct noticeboard *board = &explorer->notes;
    if (!board->partial)
        return APP_IDLE;
    if (!board->due)
        board->due = now + NOTES_PAUSE_MS;
    if (board->due > now)
        return board->due;

    struct error error = {0};
    struct build_context build = explorer->editor.build;
    SCOPED(world_free) struct world whole = world_clone(&explorer->editor.document.game.world);
    build.timeline = NULL; /* That keeps the checkpoints of the layer in view. */
    explorer->gives_way = true;
    world_need(&whole, whole.layer_count - 1, &build, &error);
    explorer->gives_way = false;
    board->partial = error.cancelled;
    board->due = 0;
    *changed |= board->list.count > 0;
    post_notes(board, &explorer->editor, &whole);
    *changed |= board->list.count > 0;
    return board->partial ? now : APP_IDLE;
}

/* No tick comes during slow work, so its reports of progress keep the autosaves going. */
static bool report_progress(void *self, const char *work, int64_t done, int64_t total)
{
    struct explorer *explorer = self;
    const struct progress *outer = explorer->outer_progress;
    autosaver_tick(&explorer->editor, clock_ms());
    return !outer || outer->report(outer->context, work, done, total);
}

/* Unlike MIN(), this evaluates each argument once. */
static int64_t sooner(int64_t a, int64_t b)
{
    return MIN(a, b);
}

static int64_t tick(void *self, int64_t now, bool *changed)
{
    struct explorer *explorer = self;
    struct panel *panel = explorer->panel;
    struct editor *editor = &explorer->editor;
    bool arrived = editor_poll(editor, 0);
    if (arrived) /* A replay must end at once, since its timeline has gone. */
        follow_map(explorer);
    if (arrived || (editor->job && now >= explorer->progress_due)) {
        explorer->progress_due = now + JOB_FRAME_MS;
        *changed = true;
    }
    int64_t due = editor->job ? now + JOB_POLL_MS : APP_IDLE;
    due = sooner(due, tick_reload(explorer, now, changed));
    due = sooner(due, tick_motion(explorer, now, changed));
    if (panel)
        due = sooner(due, panel_tick(panel, now, changed));
    if (explorer->shown_version != explorer_shown(explorer)->version || *changed)
        follow_map(explorer);
    due = sooner(due, preview_tick(explorer, now, changed));
    if (explorer->motion.kind == MOTION_STILL && (!panel || panel->side))
        due = sooner(due, tick_notes(explorer, now, changed));
    due = sooner(due, autosaver_tick(editor, now));
    *changed |= (autosaver_failure(editor) != NULL) != explorer->save_failing;
    explorer->save_failing = autosaver_failure(editor);
    return due;
}

static void draw(void *self, const struct canvas *canvas)
{
    struct explorer *explorer = self;
    screen_draw(explorer, canvas);
    if (explorer->quit_warning == WARNING_RAISED)
        explorer->quit_warning = WARNING_SHOWN;
}

static bool gives_way(void *self)
{
    return ((const struct explorer *)self)->gives_way;
}

struct app explorer_app(struct explorer *explorer)
{
    explorer->progress = (struct progress){report_progress, explorer};
    explorer->editor.build.progress = &explorer->progress;
    explorer->editor.may_defer = true;
    follow_map(explorer);
    explorer->opened_version = explorer->editor.version;
    return (struct app){explorer, handle, tick, draw, gives_way, drag};
}
