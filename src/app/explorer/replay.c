#include "explorer/replay.h"

#include <limits.h>

enum {
    TUNNELS_A_SECOND = 5,
    SECONDS_TO_SEARCH = 8, /* if every tile of the floor has to be expanded */
    FEWEST_TO_SEARCH = 12, /* steps a second */
};

#define PASSES_A_SECOND 1.0

void replay_end(struct replay *replay)
{
    if (replay_has_copy(replay)) {
        replay->copy.build.timeline = NULL; /* That is the real editor's. */
        editor_free(&replay->copy);
    }
    pass_record_free(&replay->record);
    pass_frame_free(&replay->frame);
    exit_search_free(&replay->search);
    *replay = (struct replay){0};
}

static void begin(struct replay *replay, const struct editor *editor)
{
    replay_end(replay);
    replay->version = editor->version;
    replay->moves = editor->document.game.play.moves;
}

bool replay_is_stale(const struct replay *replay, const struct editor *editor)
{
    return replay->version != editor->version || replay->moves != editor->document.game.play.moves;
}

/* Takes the copy to a moment. If that fails, the real editor says why. */
static bool seek(struct replay *replay, struct editor *editor, struct moment target)
{
    bool ok = editor_seek(&replay->copy, target);
    if (!ok)
        editor->message = replay->copy.message;
    return ok;
}

bool replay_start_stages(struct replay *replay, struct editor *editor, struct moment from)
{
    begin(replay, editor);
    replay->kind = REPLAY_STAGES;
    replay->copy = editor_make(document_clone(&editor->document), editor->build);
    replay->copy.version =
        editor->version + UINT_MAX / 2; /* No cache may mistake it for the real one. */
    if (!seek(replay, editor, from))
        replay_end(replay);
    return replay->kind != REPLAY_NONE;
}

/* Shows a frame of the passes. Before the first come the stages, and after the last the replay
 * ends. */
static bool show_frame(struct replay *replay, int frame)
{
    if (frame >= replay->record.frame_count) {
        replay_end(replay);
        return false;
    }
    pass_frame_free(&replay->frame);
    replay->frame = frame < 0 ? (struct pass_frame){0} : pass_record_frame(&replay->record, frame);
    replay->kind = frame < 0 ? REPLAY_STAGES : REPLAY_PASSES;
    replay->at = frame;
    return true;
}

static bool step_stages(struct replay *replay, struct editor *editor, int steps)
{
    const struct layer *layer = editor_layer(&replay->copy);
    struct error cancelled = {0};
    struct moment target;
    if (steps > 0 && layer_is_finished(layer)) {
        pass_record_free(&replay->record);
        pass_record_make(&replay->record, layer, editor->build.progress, &cancelled);
        return show_frame(replay, 0);
    }
    if (steps > 0) /* An automaton would go on past its last generation. */
        steps = CLAMP(layer->state.length - layer->state.at.step, 1, steps);
    return game_step_target(layer, steps, &target) && seek(replay, editor, target);
}

bool replay_start_search(struct replay *replay, struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    const struct game *game = &editor->document.game;
    struct tile from = layer == game_layer(game) ? game_player(game) : layer->map.start;
    if (tile_same(from, layer->map.exit))
        from = layer->map.start;
    if (!tile_exists(from) || !tile_exists(layer->map.exit)) {
        editor_say(editor, TONE_PLAIN, "There is no exit to search for");
        return false;
    }
    begin(replay, editor);
    replay->kind = REPLAY_SEARCH;
    replay->search = exit_search_start(game_visit(game, layer->index), layer, from);
    replay->floor = plane_count(&layer->map.walkable);
    return true;
}

bool replay_step(struct replay *replay, struct editor *editor, int steps)
{
    int from = replay->at, to = (int)CLAMP((int64_t)from + steps, -1, INT32_MAX);
    if (replay->kind == REPLAY_STAGES)
        return step_stages(replay, editor, steps);
    if (replay->kind == REPLAY_PASSES)
        return show_frame(replay, to);
    exit_search_seek(&replay->search, editor_layer(editor), MAX(to, 0), editor->build.progress);
    replay->at = replay->search.steps;
    return replay->at != from;
}

double replay_rate(const struct replay *replay)
{
    if (replay->kind == REPLAY_PASSES)
        return replay->frame.digging ? TUNNELS_A_SECOND : PASSES_A_SECOND;
    int steps = replay->floor / SECONDS_TO_SEARCH;
    return MAX(steps, FEWEST_TO_SEARCH);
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
