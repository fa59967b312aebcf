#include "explorer/replay.h"

enum {
    TUNNELS_A_SECOND = 5,
    SECONDS_TO_SEARCH = 8, /* if every tile of the floor has to be expanded */
    FEWEST_TO_SEARCH = 12, /* steps a second */
};

#define PASSES_A_SECOND 1.0

void replay_end(struct replay *replay)
{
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

/* Shows a frame of the passes, or ends the replay if there is no such frame. */
static bool show_frame(struct replay *replay, int frame)
{
    if (frame < 0 || frame >= replay->record.frame_count) {
        replay_end(replay);
        return false;
    }
    pass_frame_free(&replay->frame);
    replay->frame = pass_record_frame(&replay->record, frame);
    replay->at = frame;
    return true;
}

bool replay_start_passes(struct replay *replay, const struct editor *editor)
{
    struct error cancelled = {0};
    begin(replay, editor);
    replay->kind = REPLAY_PASSES;
    pass_record_make(&replay->record, editor_layer(editor), editor->build.progress, &cancelled);
    return show_frame(replay, 0);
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
    replay->search = exit_search_start(layer, from);
    replay->floor = plane_count(&layer->map.walkable);
    return true;
}

bool replay_step(struct replay *replay, const struct editor *editor, int steps)
{
    int from = replay->at, to = (int)CLAMP((int64_t)from + steps, -1, INT32_MAX);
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
    if (replay->kind == REPLAY_NONE)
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
    if (!exit_search_has_ended(search))
        scene->head = search->astar.current;
    scene->marks.planes[MARK_WAY] = &search->way;
    scene->marks.planes[MARK_OPEN] = &search->astar.open;
    scene->marks.planes[MARK_CLOSED] = &search->astar.closed;
}
