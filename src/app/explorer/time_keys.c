/* The actions that step and play: the layer's algorithms, or else the replay that is on. */
#include "explorer/actions.h"

/* The passes are the last stage, so the raw view gives way to them. */
static void go_on_to_passes(struct explorer *explorer)
{
    motion_stop(&explorer->motion);
    explorer->view_options.raw = false;
    step_marks_clear(&explorer->view_options.step_marks);
    if (explorer->perspective == PERSPECTIVE_MAP)
        replay_start_passes(&explorer->replay, &explorer->editor);
}

static void step_replay(struct explorer *explorer, int way)
{
    bool of_passes = explorer->replay.kind == REPLAY_PASSES;
    if (replay_step(&explorer->replay, &explorer->editor, way))
        return;
    if (of_passes)
        explorer->view_options.raw = explorer->motion.to_finish = way < 0;
    else
        editor_say(&explorer->editor, TONE_PLAIN, "This is the %s step of the search; Esc ends it",
                   way < 0 ? "first" : "last");
}

/* A step pauses the watching of a layer, which then still ends with the passes. */
void action_step(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    struct moment target;
    bool watching = explorer->motion.to_finish && explorer->view_options.raw;
    motion_stop(&explorer->motion);
    explorer->motion.to_finish = watching;
    bool can_step = game_step_target(editor_layer(editor), way, &target);
    bool at_end = !can_step || (watching && layer_is_finished(editor_layer(editor)));
    if (explorer->replay.kind != REPLAY_NONE)
        step_replay(explorer, way);
    else if (way > 0 && at_end && explorer->view_options.raw)
        go_on_to_passes(explorer);
    else if (can_step)
        editor_seek(editor, target);
    else if (way < 0)
        editor_say(editor, TONE_PLAIN, "This is the first step");
    else
        editor_say(editor, TONE_PLAIN,
                   "This is the last step; p plays from the start, and A adds an automaton");
}

void action_jump(struct explorer *explorer, int way)
{
    motion_stop(&explorer->motion);
    if (explorer->replay.kind == REPLAY_SEARCH)
        replay_step(&explorer->replay, &explorer->editor, way * INT32_MAX);
    else
        editor_seek(&explorer->editor, way > 0 ? MOMENT_FINISHED : (struct moment){0, 0});
}

void action_play(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    struct motion *motion = &explorer->motion;
    struct replay *replay = &explorer->replay;
    if (motion->kind == MOTION_PLAYING) {
        motion_pause(motion);
    } else if (explorer_is_watching(explorer)) {
        if (replay->kind == REPLAY_SEARCH && exit_search_has_ended(&replay->search))
            replay_step(replay, editor, -replay->at);
        motion_resume(motion, false);
    } else {
        view_options_measure(&explorer->view_options, editor);
        if (explorer->view_options.period != 1 || !layer_is_finished(editor_layer(editor)) ||
            editor_seek(editor, (struct moment){0, 0}))
            motion_play(motion, editor);
    }
}

void action_watch(struct explorer *explorer)
{
    replay_end(&explorer->replay);
    motion_watch(&explorer->motion, &explorer->editor, &explorer->view_options.step_marks);
    explorer->view_options.raw = explorer->motion.kind == MOTION_PLAYING &&
                                 explorer->perspective != PERSPECTIVE_FIRST_PERSON;
}

void action_search(struct explorer *explorer)
{
    motion_stop(&explorer->motion);
    if (explorer->replay.kind == REPLAY_SEARCH) {
        replay_end(&explorer->replay);
    } else if (replay_start_search(&explorer->replay, &explorer->editor)) {
        explorer->view_options.raw = false;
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
               motion_rate(motion, editor_layer(&explorer->editor), &explorer->replay));
}

void action_play_on(struct explorer *explorer, int64_t now)
{
    struct editor *editor = &explorer->editor;
    struct motion *motion = &explorer->motion;
    struct replay *replay = &explorer->replay;
    if (replay->kind != REPLAY_NONE) {
        motion_replay_on(motion, replay, editor, now);
    } else if (motion->to_finish && layer_is_finished(editor_layer(editor))) {
        go_on_to_passes(explorer);
        if (replay->kind != REPLAY_NONE)
            motion_resume(motion, true);
    } else {
        motion_play_on(motion, editor, &explorer->view_options.step_marks, now);
    }
}
