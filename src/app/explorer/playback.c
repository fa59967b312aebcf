/* Stepping and playing: the layer's algorithms, or else the replay that is on. */
#include <limits.h>
#include <math.h>

#include "explorer/commands.h"

enum {
    MOTION_AFTER_A_PAUSE = -1, /* as `due`: the first frame stays for the time of a step */
    FRAME_MS = 40,
    GENERATIONS_A_SECOND = 6,
    SECONDS_TO_CARVE = 8, /* how long a walk or the like plays, on a map of any size */
    SECONDS_TO_WATCH = 4, /* how long each stage takes when a layer is watched being made */
    FEWEST_TO_WATCH = 2,  /* steps a second then, if a stage has only a few */
    SLOW_FRAMES = 110,    /* slow motion ends after this many frames of moves between steps, */
    SLOW_STEPS = 200,     /* or else at this step */
    PASSES_A_SECOND = 1,
    TUNNELS_A_SECOND = 5,
    SECONDS_TO_SEARCH = 8, /* if every tile of the floor has to be expanded */
    FEWEST_TO_SEARCH = 12, /* steps a second */
    SLOWEST = -3,          /* this and the next are speeds */
    FASTEST = 12,
};

void motion_stop(struct motion *motion)
{
    route_free(&motion->route);
    *motion = (struct motion){.speed = motion->speed};
}

/* Replays */

void replay_end(struct explorer *explorer)
{
    struct replay *replay = &explorer->replay;
    if (replay->kind == REPLAY_NONE)
        return;
    if (explorer->motion.kind == MOTION_PLAYING)
        motion_stop(&explorer->motion);
    replay->copy.build.timeline = NULL; /* That is the real editor's. */
    editor_free(&replay->copy);
    pass_record_free(&replay->record);
    pass_frame_free(&replay->frame);
    exit_search_free(&replay->search);
    *replay = (struct replay){0};
}

static struct replay *begin_replay(struct explorer *explorer)
{
    replay_end(explorer);
    explorer->replay.version = explorer->editor.version;
    explorer->replay.moves = explorer->editor.document.game.play.moves;
    return &explorer->replay;
}

/* Takes the copy to a moment. If that fails, the real editor says why. */
static bool seek_copy(struct explorer *explorer, struct moment target)
{
    bool ok = editor_seek(&explorer->replay.copy, target);
    if (!ok)
        explorer->editor.message = explorer->replay.copy.message;
    return ok;
}

/* Starts showing how the layer in view is made. Returns false and says why if it cannot. */
static bool replay_stages(struct explorer *explorer, struct moment from)
{
    const struct editor *editor = &explorer->editor;
    struct replay *replay = begin_replay(explorer);
    replay->kind = REPLAY_STAGES;
    replay->copy = editor_make(document_clone(&editor->document), editor->build);
    replay->copy.version = editor->version + UINT_MAX / 2; /* No cache may confuse the two. */
    if (!seek_copy(explorer, from))
        replay_end(explorer);
    return replay->kind != REPLAY_NONE;
}

/* Shows a frame of the passes. Before the first come the stages, and after the last the map. */
static bool show_frame(struct explorer *explorer, int frame)
{
    struct replay *replay = &explorer->replay;
    if (frame >= replay->record.frame_count) {
        replay_end(explorer);
        return false;
    }
    pass_frame_free(&replay->frame);
    replay->frame = frame < 0 ? (struct pass_frame){0} : pass_record_frame(&replay->record, frame);
    replay->kind = frame < 0 ? REPLAY_STAGES : REPLAY_PASSES;
    replay->at = frame;
    return true;
}

/* Goes forward or back in the replay, or else in the layer. Returns false at either end. */
static bool step(struct explorer *explorer, int steps)
{
    struct replay *replay = &explorer->replay;
    const struct progress *progress = explorer->editor.build.progress;
    const struct layer *layer = explorer_layer(explorer);
    int from = replay->at, to = (int)CLAMP((int64_t)from + steps, -1, INT32_MAX);
    if (replay->kind == REPLAY_NONE)
        return editor_step(&explorer->editor, steps);
    if (replay->kind == REPLAY_PASSES)
        return show_frame(explorer, to);
    if (replay->kind == REPLAY_SEARCH) {
        exit_search_seek(&replay->search, layer, MAX(to, 0), progress);
        replay->at = replay->search.steps;
        return replay->at != from;
    }
    if (steps > 0 && layer_is_finished(layer)) {
        pass_record_free(&replay->record);
        pass_record_make(&replay->record, layer, progress, &(struct error){0});
        return show_frame(explorer, 0);
    }
    if (steps > 0) /* An automaton would go on past its last generation. */
        steps = CLAMP(layer->state.length - layer->state.at.step, 1, steps);
    struct moment target;
    return game_step_target(layer, steps, &target) && seek_copy(explorer, target);
}

void replay_show(struct replay *replay, struct scene *scene)
{
    if (replay->kind == REPLAY_NONE || replay->kind == REPLAY_STAGES)
        return;
    scene->marks = (struct marks){0};
    scene->unlit = false;
    scene->route = NULL;
    scene->head = NO_TILE;
    if (replay->kind == REPLAY_PASSES) {
        replay->shown = *scene->layer;
        replay->shown.map = replay->frame.map;
        scene->layer = &replay->shown;
        scene->player = NO_TILE;
        scene->marks.planes[MARK_CHANGED] = &replay->frame.changed;
        return;
    }
    const struct exit_search *search = &replay->search;
    scene->torch = NULL; /* The search sees the whole map. */
    scene->overlay = NULL;
    if (!exit_search_has_ended(search))
        scene->head = search->astar.current;
    scene->marks.planes[MARK_WAY] = &search->way;
    scene->marks.planes[MARK_OPEN] = &search->astar.open;
    scene->marks.planes[MARK_CLOSED] = &search->astar.closed;
}

/* Playing */

/* Returns the steps that are played in a second. */
static double playing_rate(const struct explorer *explorer)
{
    const struct replay *replay = &explorer->replay;
    const struct layer *layer = explorer_layer(explorer);
    int length = layer->state.length, speed = explorer->motion.speed;
    if (replay->kind == REPLAY_PASSES)
        return ldexp(replay->frame.digging ? TUNNELS_A_SECOND : PASSES_A_SECOND, speed);
    if (replay->kind == REPLAY_SEARCH)
        return ldexp(MAX(replay->floor / SECONDS_TO_SEARCH, FEWEST_TO_SEARCH), speed);
    if (explorer->marks.rewrite)
        return ldexp(rewrite_watch_pace(explorer->marks.rewrite).turns_a_second, speed);
    if (replay->kind == REPLAY_STAGES)
        return ldexp(MAX(length / SECONDS_TO_WATCH, FEWEST_TO_WATCH), speed);
    int steps = layer_stage(layer)->algorithm->generations ? 0 : length / SECONDS_TO_CARVE;
    return ldexp(MAX(steps, GENERATIONS_A_SECOND), speed);
}

static int steps_in_a_frame(double rate)
{
    return (int)fmin(ceil(rate * FRAME_MS / 1000), INT32_MAX);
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
    if (!marks->trace.moves.count || !(wanted || unfolding))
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

/* Playing an automaton ends when it has settled, and joining is its last stage, so show that. */
static void stop_if_settled(struct explorer *explorer)
{
    scene_follow(explorer);
    const struct layer *layer = editor_layer(&explorer->editor);
    bool settled = explorer_measure(explorer)->period == 1 &&
                   layer->state.at.stage == layer->settings->stage_count - 1;
    if (settled)
        motion_stop(&explorer->motion);
    if (explorer->motion.kind == MOTION_STILL && (settled || layer_is_finished(layer)))
        explorer->raw = false;
}

void play_on(struct explorer *explorer, int64_t now)
{
    struct motion *motion = &explorer->motion;
    struct replay *replay = &explorer->replay;
    const struct rewrite_watch *rules = explorer->marks.rewrite;
    bool pause = motion->due == MOTION_AFTER_A_PAUSE, replaying = replay->kind != REPLAY_NONE;
    if (!pause && replay->kind == REPLAY_STAGES &&
        !layer_is_finished(editor_layer(&replay->copy)) &&
        play_slowly(motion, &replay->copy, &explorer->marks, now))
        return;
    double rate = playing_rate(explorer);
    int steps = steps_in_a_frame(rate);
    if (rules && replay->kind != REPLAY_SEARCH)
        steps = MIN(steps, rewrite_watch_pace(rules).turns_left);
    if (pause || step(explorer, steps)) {
        rate = rules ? rate : playing_rate(explorer);
        motion->due = now + (int64_t)(steps_in_a_frame(rate) * 1000.0 / rate);
    } else {
        motion_stop(motion);
    }
    if (!replaying)
        stop_if_settled(explorer);
}

/* Actions */

/* On a large map, keys go on answering while the step is made. */
static void begin_step(struct editor *editor, struct moment target)
{
    struct change step = {NULL, document_clone(&editor->document), .deferrable = true,
                          .target = target};
    editor_apply(editor, &step);
}

void action_step(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    struct moment target;
    motion_stop(&explorer->motion);
    if (explorer->replay.kind != REPLAY_NONE) {
        if (!step(explorer, way) && explorer->replay.kind != REPLAY_NONE &&
            !editor->message.text[0])
            editor_say(editor, TONE_PLAIN, "This is the %s step; Esc goes back to the map",
                       way < 0 ? "first" : "last");
    } else if (game_step_target(editor_layer(editor), way, &target)) {
        begin_step(editor, target);
    } else if (way < 0) {
        editor_say(editor, TONE_PLAIN, "This is the first step");
    } else if (explorer->raw) { /* The passes come after the last step. */
        explorer->raw = false;
        if (replay_stages(explorer, MOMENT_FINISHED))
            action_step(explorer, 1);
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
        begin_step(&explorer->editor, way > 0 ? MOMENT_FINISHED : (struct moment){0, 0});
    else if (replay->kind == REPLAY_SEARCH)
        step(explorer, way * INT32_MAX);
    else if (way < 0)
        replay_stages(explorer, (struct moment){0, 0});
    else
        replay_end(explorer);
}

/* What has come to its end, or has settled, is played from its beginning. */
void action_play(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    struct motion *motion = &explorer->motion;
    struct replay *replay = &explorer->replay;
    if (motion->kind == MOTION_PLAYING) {
        motion->kind = MOTION_STILL;
        return;
    }
    if (replay->kind == REPLAY_SEARCH && exit_search_has_ended(&replay->search))
        step(explorer, -replay->at);
    if (replay->kind == REPLAY_NONE) {
        const struct layer *layer = editor_layer(editor);
        bool ended = !game_step_target(layer, 1, &(struct moment){0}) ||
                     (explorer_measure(explorer)->period == 1 && layer_is_finished(layer));
        motion_stop(motion);
        motion->began = layer->state.at;
        if (ended && !editor_seek(editor, (struct moment){0, 0}))
            return;
    }
    motion->kind = MOTION_PLAYING;
    motion->due = 0;
}

/* Plays a replay that has just begun. */
static void watch(struct explorer *explorer)
{
    if (explorer->painter.on)
        explorer->cursor = NO_TILE;
    if (explorer->perspective == PERSPECTIVE_STACK || explorer->replay.kind == REPLAY_SEARCH)
        explorer->perspective = PERSPECTIVE_MAP;
    explorer->ending_hidden = true;
    explorer->motion.kind = MOTION_PLAYING;
    explorer->motion.due = MOTION_AFTER_A_PAUSE;
}

void action_watch(struct explorer *explorer)
{
    motion_stop(&explorer->motion);
    explorer->marks.unfold_next = replay_stages(explorer, (struct moment){0, 0});
    if (explorer->marks.unfold_next)
        watch(explorer);
}

/* The search goes from the player, or else from the start. */
void action_search(struct explorer *explorer)
{
    const struct layer *layer = editor_layer(&explorer->editor);
    const struct game *game = &explorer->editor.document.game;
    struct tile from = game_player(game);
    if (layer != game_layer(game) || tile_same(from, layer->map.exit))
        from = layer->map.start;
    motion_stop(&explorer->motion);
    if (explorer->replay.kind == REPLAY_SEARCH) {
        replay_end(explorer);
    } else if (!tile_exists(from) || !tile_exists(layer->map.exit)) {
        editor_say(&explorer->editor, TONE_PLAIN, "There is no exit to search for");
    } else {
        struct replay *replay = begin_replay(explorer);
        replay->kind = REPLAY_SEARCH;
        replay->search = exit_search_start(game_visit(game, layer->index), layer, from);
        replay->floor = plane_count(&layer->map.walkable);
        watch(explorer);
    }
}

void action_speed(struct explorer *explorer, int way)
{
    struct motion *motion = &explorer->motion;
    motion->speed = CLAMP(motion->speed + way, SLOWEST, FASTEST);
    motion->due = 0;
    editor_say(&explorer->editor, TONE_PLAIN, "Speed: %.9g steps a second", playing_rate(explorer));
}
