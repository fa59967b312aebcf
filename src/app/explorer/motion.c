#include "explorer/motion.h"

#include <math.h>

enum {
    MOTION_AFTER_A_PAUSE = -1, /* as `due`: the first frame stays for the time of a step */
    FRAME_MS = 40,
    GENERATIONS_A_SECOND = 6,
    SECONDS_TO_CARVE = 8, /* how long a walk or the like plays, on a map of any size */
    SECONDS_TO_WATCH = 4, /* how long each stage takes when a layer is watched being made */
    FEWEST_TO_WATCH = 2,  /* steps a second then, if a stage has only a few */
    SLOW_FRAMES = 110,    /* slow motion ends after this many frames of moves between steps, */
    SLOW_STEPS = 200,     /* or else at this step */
};

void motion_stop(struct motion *motion)
{
    route_free(&motion->route);
    *motion = (struct motion){.speed = motion->speed};
}

void motion_play(struct motion *motion, struct editor *editor)
{
    struct moment next;
    motion_stop(motion);
    if (game_step_target(editor_layer(editor), 1, &next) ||
        editor_seek(editor, (struct moment){0, 0}))
        motion->kind = MOTION_PLAYING;
}

void motion_pause(struct motion *motion)
{
    motion->kind = MOTION_STILL;
}

void motion_resume(struct motion *motion, bool linger)
{
    motion->kind = MOTION_PLAYING;
    motion->due = linger ? MOTION_AFTER_A_PAUSE : 0;
}

void motion_watch(struct motion *motion, struct editor *editor, struct step_marks *marks)
{
    motion_stop(motion);
    if (!editor_seek(editor, (struct moment){0, 0}))
        return;
    motion->to_finish = marks->unfold_next = true;
    motion_resume(motion, true);
}

static double stage_rate(const struct motion *motion, const struct layer *layer)
{
    bool automaton = layer_stage(layer)->algorithm->generations != NULL;
    int usual = automaton ? 0 : layer->state.length / SECONDS_TO_CARVE;
    if (motion->to_finish)
        usual = MAX(layer->state.length / SECONDS_TO_WATCH, FEWEST_TO_WATCH);
    else
        usual = MAX(usual, GENERATIONS_A_SECOND);
    return ldexp(usual, motion->speed);
}

double motion_rate(const struct motion *motion, const struct layer *layer,
                   const struct replay *replay)
{
    if (replay->kind == REPLAY_NONE)
        return stage_rate(motion, layer);
    return ldexp(replay_rate(replay), motion->speed);
}

static int steps_in_a_frame(double rate)
{
    return (int)fmin(ceil(rate * FRAME_MS / 1000), INT32_MAX);
}

static void schedule(struct motion *motion, double rate, int64_t now)
{
    motion->due = now + (int64_t)(steps_in_a_frame(rate) * 1000.0 / rate);
}

/*
 * A stage that is watched being made begins in slow motion, in which its walker makes each move.
 * Below the usual speed it stays so. Returns false if the stage is not in slow motion.
 */
static bool play_slowly(struct motion *motion, struct editor *editor, struct step_marks *marks,
                        int64_t now)
{
    int step = editor_layer(editor)->state.at.step;
    if (step == 0)
        motion->slow_frames = 0;
    bool wanted = motion->speed < 0 || (motion->slow_frames < SLOW_FRAMES >> motion->speed &&
                                        step < SLOW_STEPS >> motion->speed);
    bool unfolding = marks->moves_shown < marks->trace.moves.count;
    if (!motion->to_finish || !marks->trace.moves.count || !(wanted || unfolding))
        return false;
    motion->slow_frames += unfolding;
    motion->due = now + (FRAME_MS << MAX(-motion->speed, 0));
    if (step_marks_unfold(marks))
        return true;
    marks->unfold_next = true;
    if (!editor_step(editor, 1))
        motion_stop(motion);
    return true;
}

void motion_play_on(struct motion *motion, struct editor *editor, struct step_marks *marks,
                    int64_t now)
{
    bool pause = motion->due == MOTION_AFTER_A_PAUSE;
    if (!pause && play_slowly(motion, editor, marks, now))
        return;
    double rate = stage_rate(motion, editor_layer(editor));
    int steps = steps_in_a_frame(rate);
    schedule(motion, rate, now);
    const struct state *state = &editor_layer(editor)->state;
    if (motion->to_finish)
        steps = CLAMP(state->length - state->at.step, 1, steps);
    if (!pause && !editor_step(editor, steps))
        motion_stop(motion);
}

void motion_replay_on(struct motion *motion, struct replay *replay, const struct editor *editor,
                      int64_t now)
{
    const struct layer *layer = editor_layer(editor);
    int steps = steps_in_a_frame(motion_rate(motion, layer, replay));
    bool more = motion->due == MOTION_AFTER_A_PAUSE || replay_step(replay, editor, steps);
    if (more)
        schedule(motion, motion_rate(motion, layer, replay), now);
    else
        motion_stop(motion);
}
