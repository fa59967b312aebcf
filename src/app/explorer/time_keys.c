/* The actions that step and play: the layer's algorithms, or else the replay that is on. */
#include "explorer/actions.h"

static void step_replay(struct explorer *explorer, int steps)
{
    struct replay *replay = &explorer->replay;
    if (!replay_step(replay, &explorer->editor, steps) && replay->kind != REPLAY_NONE &&
        !explorer->editor.message.text[0])
        editor_say(&explorer->editor, TONE_PLAIN, "This is the %s step; Esc goes back to the map",
                   steps < 0 ? "first" : "last");
}

void action_step(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    struct moment target;
    motion_stop(&explorer->motion);
    if (explorer->replay.kind != REPLAY_NONE) {
        step_replay(explorer, way);
    } else if (game_step_target(editor_layer(editor), way, &target)) {
        editor_seek(editor, target);
    } else if (way < 0) {
        editor_say(editor, TONE_PLAIN, "This is the first step");
    } else if (explorer->raw) { /* The passes come after the last step. */
        explorer->raw = false;
        if (replay_start_stages(&explorer->replay, editor, MOMENT_FINISHED))
            step_replay(explorer, 1);
    } else {
        editor_say(editor, TONE_PLAIN,
                   "This is the last step; p plays from the start, and A adds an automaton");
    }
}

void action_jump(struct explorer *explorer, int way)
{
    struct replay *replay = &explorer->replay;
    motion_stop(&explorer->motion);
    if (replay->kind == REPLAY_NONE)
        editor_seek(&explorer->editor, way > 0 ? MOMENT_FINISHED : (struct moment){0, 0});
    else if (replay->kind == REPLAY_SEARCH)
        replay_step(replay, &explorer->editor, way * INT32_MAX);
    else if (way < 0)
        replay_start_stages(replay, &explorer->editor, (struct moment){0, 0});
    else
        replay_end(replay);
}

void action_play(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    struct motion *motion = &explorer->motion;
    struct replay *replay = &explorer->replay;
    if (motion->kind == MOTION_PLAYING) {
        motion_pause(motion);
    } else if (replay->kind != REPLAY_NONE) {
        if (replay->kind == REPLAY_SEARCH && exit_search_has_ended(&replay->search))
            replay_step(replay, editor, -replay->at);
        motion_resume(motion, false);
    } else {
        view_options_measure(&explorer->view_options, editor);
        motion_play(motion, editor,
                    explorer->view_options.period == 1 && layer_is_finished(editor_layer(editor)));
    }
}

void action_watch(struct explorer *explorer)
{
    motion_stop(&explorer->motion);
    if (!replay_start_stages(&explorer->replay, &explorer->editor, (struct moment){0, 0}))
        return;
    if (explorer->painter.on)
        explorer->cursor = NO_TILE;
    if (explorer->perspective == PERSPECTIVE_STACK)
        explorer->perspective = PERSPECTIVE_MAP;
    explorer->ending_hidden = explorer->view_options.step_marks.unfold_next = true;
    motion_resume(&explorer->motion, true);
}

void action_search(struct explorer *explorer)
{
    motion_stop(&explorer->motion);
    if (explorer->painter.on)
        explorer->cursor = NO_TILE;
    if (explorer->replay.kind == REPLAY_SEARCH) {
        replay_end(&explorer->replay);
    } else if (replay_start_search(&explorer->replay, &explorer->editor)) {
        explorer->perspective = PERSPECTIVE_MAP;
        explorer->ending_hidden = true;
        motion_resume(&explorer->motion, true);
    }
}

void action_speed(struct explorer *explorer, int way)
{
    struct motion *motion = &explorer->motion;
    motion->speed = CLAMP(motion->speed + way, MOTION_SLOWEST, MOTION_FASTEST);
    motion->due = 0;
    editor_say(&explorer->editor, TONE_PLAIN, "Speed: %.9g steps a second",
               motion_rate(motion, editor_layer(&explorer->editor), &explorer->replay,
                           &explorer->view_options.step_marks));
}

/* Playing an automaton ends when it has settled, and joining is its last stage, so show that. */
static void stop_if_settled(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    view_options_notice(&explorer->view_options, editor);
    view_options_measure(&explorer->view_options, editor);
    const struct layer *layer = editor_layer(editor);
    bool settled = explorer->view_options.period == 1 &&
                   layer->state.at.stage == layer->settings->stage_count - 1;
    if (settled)
        motion_stop(&explorer->motion);
    if (explorer->motion.kind == MOTION_STILL && (settled || layer_is_finished(layer)))
        explorer->raw = false;
}

void action_play_on(struct explorer *explorer, int64_t now)
{
    bool replaying = explorer->replay.kind != REPLAY_NONE;
    motion_play_on(&explorer->motion, &explorer->replay, &explorer->editor,
                   &explorer->view_options.step_marks, now);
    if (!replaying)
        stop_if_settled(explorer);
}
