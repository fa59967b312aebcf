#include "explorer/explorer.h"

#include <stdlib.h>

#include "explorer/actions.h"
#include "explorer/screen.h"
#include "system/clock.h"
#include "system/file.h"
#include "world/design.h"

enum {
    POLL_MS = 300,  /* between looks at the preset file */
    SETTLE_MS = 50, /* a change to it must last this long, since editors empty a file first */
    TRAVEL_MS = 30, /* between moves along a route */
    FIRST_PERSON_TRAVEL_MS = 140,
};

struct explorer explorer_make(struct document document, struct build_context build)
{
    return (struct explorer){.editor = editor_make(document, build),
                             .view = &rows_view,
                             .cursor = NO_TILE,
                             .painter = NEW_PAINTER,
                             .outer_progress = build.progress};
}

void explorer_free(struct explorer *explorer)
{
    explorer_close_all_panels(explorer);
    free(explorer->form_memory);
    motion_stop(&explorer->motion);
    painter_stop(&explorer->painter);
    replay_end(&explorer->replay);
    preview_free(&explorer->preview);
    notes_free(&explorer->notes.list);
    view_options_free(&explorer->view_options);
    editor_free(&explorer->editor);
}

/* Ends a replay that no longer fits, and brings the caches up to date for the layer on screen. */
static void follow_replay(struct explorer *explorer)
{
    struct replay *replay = &explorer->replay;
    struct view_options *options = &explorer->view_options;
    bool flat = explorer->perspective == PERSPECTIVE_MAP;
    if (replay->kind != REPLAY_NONE &&
        (replay_is_stale(replay, &explorer->editor) || explorer->painter.on ||
         (!flat && replay->kind != REPLAY_STAGES)))
        explorer_end_replay(explorer);
    options->raw =
        replay->kind == REPLAY_NONE ? explorer->raw : replay->kind == REPLAY_STAGES && flat;
    if (explorer->showed_copy && !replay_has_copy(replay))
        step_marks_free(&options->step_marks); /* Coming back from the copy is not a step. */
    explorer->showed_copy = replay_has_copy(replay);
    view_options_notice(options, explorer->showed_copy ? &replay->copy : &explorer->editor);
}

/* Updates the view, the cursor and the caches after anything that may have changed the map. */
static void follow_map(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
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
    explorer_follow_painter(explorer);
    follow_replay(explorer);
    if (explorer->notes.version != editor->version)
        noticeboard_update(&explorer->notes, &explorer->editor);
}

static void send_to_panel(struct explorer *explorer, struct event event)
{
    struct panel *panel = explorer->panel;
    event.x -= panel->side ? explorer->map_size.x : 0;
    event.y -= SCREEN_LINES_ABOVE;
    if (!panel_handle(panel, event))
        commands_press(explorer, MODE_ANYWHERE, event_key(event));
}

/* Returns the place of a mouse event in the area between the bars. */
static struct point cell_of(struct event event)
{
    return (struct point){event.x, event.y - SCREEN_LINES_ABOVE};
}

static void drag(void *self, struct event event)
{
    struct explorer *explorer = self;
    if (!explorer->painter.on || explorer->panel || !explorer->dragging)
        return;
    action_paint_by_mouse(explorer, event.kind, cell_of(event));
    follow_map(explorer);
}

/* Any event stops a journey. Returns whether that is all it was for, as with Esc, `t` or a move. */
static bool stop_travelling(struct explorer *explorer, struct event event)
{
    enum direction direction;
    uint32_t key = event_key(event);
    motion_stop(&explorer->motion);
    return !key || key == PRESS_ESCAPE || key == 't' || steering_direction(key, &direction);
}

static bool handle(void *self, struct event event)
{
    struct explorer *explorer = self;
    explorer->editor.message.text[0] = '\0';
    explorer->notes.fresh = NULL;
    explorer->preview.due = explorer->notes.due = 0;
    explorer->camera.held = false;
    if (event_key(event) != 'q')
        explorer->quit_warning = WARNING_NONE;
    if (explorer->motion.kind == MOTION_TRAVELLING && stop_travelling(explorer, event))
        return true;
    if (explorer->panel)
        send_to_panel(explorer, event);
    else if (event.kind == EVENT_CLICK && explorer->painter.on)
        action_paint_by_mouse(explorer, event.kind, cell_of(event));
    else if (event.kind == EVENT_CLICK)
        action_click(explorer, cell_of(event));
    else if (event.kind == EVENT_KEY)
        commands_press(explorer, explorer_mode(explorer), event.key);
    follow_map(explorer);
    return !explorer->quit;
}

static void travel_on(struct explorer *explorer, int64_t now)
{
    bool first_person = explorer->perspective == PERSPECTIVE_FIRST_PERSON;
    enum direction direction = NORTH;
    enum outcome outcome = motion_travel_on(&explorer->motion, &explorer->editor, &direction);
    explorer->motion.due = now + (first_person ? FIRST_PERSON_TRAVEL_MS : TRAVEL_MS);
    action_report(explorer, direction, outcome);
}

static int64_t tick_motion(struct explorer *explorer, int64_t now, bool *changed)
{
    struct motion *motion = &explorer->motion;
    if (motion->kind != MOTION_STILL && motion->due <= now) {
        explorer->camera.held = false;
        if (motion->kind == MOTION_PLAYING)
            action_play_on(explorer, now);
        else
            travel_on(explorer, now);
        *changed = true;
    }
    return motion->kind == MOTION_STILL ? APP_IDLE : motion->due;
}

/*
 * Reloads the preset file when it changes. Polling also notices a file that is replaced. A reload
 * would cancel a gesture of the painter, so it waits for the end of one.
 */
static int64_t tick_reload(struct explorer *explorer, int64_t now, bool *changed)
{
    struct editor *editor = &explorer->editor;
    if (!editor->document.path || explorer->painter.gesture != GESTURE_NONE)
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

static int64_t tick_autosave(struct explorer *explorer, int64_t now, bool *changed)
{
    struct editor *editor = &explorer->editor;
    int64_t due = autosaver_tick(&editor->autosaver, &editor->document, now);
    bool failing = autosaver_failure(&editor->autosaver) != NULL;
    *changed |= failing != explorer->save_failing;
    explorer->save_failing = failing;
    return due == AUTOSAVER_IDLE ? APP_IDLE : due;
}

/* No tick comes during slow work, so its reports of progress keep the autosaves going. */
static bool report_progress(void *self, const char *work, int64_t done, int64_t total)
{
    struct explorer *explorer = self;
    const struct progress *outer = explorer->outer_progress;
    autosaver_tick(&explorer->editor.autosaver, &explorer->editor.document, clock_ms());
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
    int64_t due = tick_reload(explorer, now, changed);
    due = sooner(due, tick_motion(explorer, now, changed));
    if (panel)
        due = sooner(due, panel_tick(panel, now, changed));
    if (explorer->view_options.version != explorer_shown(explorer)->version || *changed)
        follow_map(explorer);
    due = sooner(due, preview_tick(&explorer->preview, explorer_shown(explorer), now, changed));
    if (explorer->motion.kind == MOTION_STILL && (!panel || panel->side))
        due = sooner(due, noticeboard_tick(&explorer->notes, &explorer->editor, now, changed));
    return sooner(due, tick_autosave(explorer, now, changed));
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
    const struct explorer *explorer = self;
    return explorer->notes.gives_way || (explorer->panel && explorer->panel->gives_way);
}

struct app explorer_app(struct explorer *explorer)
{
    explorer->progress = (struct progress){report_progress, explorer};
    explorer->editor.build.progress = &explorer->progress;
    follow_map(explorer);
    explorer->opened_version = explorer->editor.version;
    return (struct app){explorer, handle, tick, draw, gives_way, drag};
}
