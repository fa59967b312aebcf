#include "explorer/motion.h"

#include <math.h>

#include "level/walkthrough.h"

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

void motion_play(struct motion *motion, struct editor *editor, bool rewind)
{
    struct moment next;
    motion_stop(motion);
    motion->began = editor_layer(editor)->state.at;
    if ((!rewind && game_step_target(editor_layer(editor), 1, &next)) ||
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

double motion_rate(const struct motion *motion, const struct layer *layer,
                   const struct replay *replay, const struct step_marks *marks)
{
    int carving =
        layer_stage(layer)->algorithm->generations ? 0 : layer->state.length / SECONDS_TO_CARVE;
    double usual = MAX(carving, GENERATIONS_A_SECOND);
    if (marks->rewrite && (replay->kind == REPLAY_NONE || replay->kind == REPLAY_STAGES)) {
        usual = rewrite_watch_pace(marks->rewrite).turns_a_second;
    } else if (replay->kind == REPLAY_STAGES) {
        int watching = editor_layer(&replay->copy)->state.length / SECONDS_TO_WATCH;
        usual = MAX(watching, FEWEST_TO_WATCH);
    } else if (replay->kind != REPLAY_NONE) {
        usual = replay_rate(replay);
    }
    return ldexp(usual, motion->speed);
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

void motion_play_on(struct motion *motion, struct replay *replay, struct editor *editor,
                    struct step_marks *marks, int64_t now)
{
    bool pause = motion->due == MOTION_AFTER_A_PAUSE;
    if (!pause && replay->kind == REPLAY_STAGES &&
        !layer_is_finished(editor_layer(&replay->copy)) &&
        play_slowly(motion, &replay->copy, marks, now))
        return;
    double rate = motion_rate(motion, editor_layer(editor), replay, marks);
    int steps = steps_in_a_frame(rate);
    if (marks->rewrite && replay->kind != REPLAY_SEARCH)
        steps = MIN(steps, rewrite_watch_pace(marks->rewrite).turns_left);
    if (pause || (replay->kind == REPLAY_NONE ? editor_step(editor, steps)
                                              : replay_step(replay, editor, steps)))
        schedule(motion,
                 marks->rewrite ? rate : motion_rate(motion, editor_layer(editor), replay, marks),
                 now);
    else
        motion_stop(motion);
}

enum { FRAMES_TO_TRAVEL = 200 }; /* a longer route takes several moves in each frame */

/*
 * The route to the exit fetches keys. Any other goes only where the keys that are held allow, and
 * round the exit, since stepping on that would leave the layer.
 */
static struct route find_route(const struct game *game, struct tile to)
{
    const struct layer *layer = game_layer(game);
    const struct visit *visit = game_visit(game, layer->index);
    struct tile from = game_player(game), exit = layer->map.exit;
    if (tile_same(exit, to))
        return visit_route(visit, layer, from);
    struct plane floor = tile_map_passable(&layer->map, visit->keys);
    if (tile_exists(exit) && !tile_same(exit, from))
        plane_put(&floor, exit, false);
    struct route route = walkthrough_cheapest(&layer->grid, &layer->map, &floor, from, to);
    plane_free(&floor);
    return route;
}

void motion_travel(struct motion *motion, struct editor *editor, struct tile to)
{
    const struct game *game = &editor->document.game;
    motion_stop(motion);
    struct route route = find_route(game, to);
    if (route.count < 2) {
        const struct layer *layer = game_layer(game);
        bool locks =
            things_locks(&layer->map.things, THING_LOCK) & ~game_visit(game, layer->index)->keys;
        editor_say(editor, TONE_PLAIN, "%s",
                   route.count ? "You are there already"
                   : locks     ? "There is no way there with the keys that you hold"
                               : "There is no way there");
        route_free(&route);
        return;
    }
    *motion = (struct motion){MOTION_TRAVELLING, motion->speed, .route = route,
                              .version = editor->version};
}

static enum direction direction_between(const struct grid *grid, struct tile from, struct tile to)
{
    enum direction direction = NORTH;
    while (!tile_same(grid_step(grid, from, direction), to))
        direction = direction_turn(direction, 1);
    return direction;
}

enum outcome motion_travel_on(struct motion *motion, struct editor *editor,
                              enum direction *direction)
{
    enum outcome outcome = OUTCOME_MOVED;
    int left = motion->version == editor->version ? motion->route.count - 1 - motion->travelled : 0;
    int moves = 1 + motion->route.count / FRAMES_TO_TRAVEL;
    for (; moves > 0 && left > 0 && outcome == OUTCOME_MOVED; moves--, left--) {
        const struct tile *here = &motion->route.tiles[motion->travelled++];
        *direction = direction_between(&editor_layer(editor)->grid, here[0], here[1]);
        game_note_travel(&editor->document.game);
        outcome = editor_move(editor, *direction);
        if (motion->version != editor->version)
            moves = 0;
    }
    if (left == 0 || (outcome != OUTCOME_MOVED && outcome != OUTCOME_COLLECTED))
        motion_stop(motion);
    else if (motion->version != editor->version) /* `play.pace` has moved the walls. */
        motion_travel(motion, editor, motion->route.tiles[motion->route.count - 1]);
    return outcome;
}
