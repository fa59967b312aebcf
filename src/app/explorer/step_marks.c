#include "explorer/step_marks.h"

enum {
    FRAMES_TO_UNFOLD = 40, /* a longer trace takes several moves in each frame */
    LONGEST_TAIL = 80,     /* moves; a wanderer's whole trail would cover the map */
};

void step_marks_clear(struct step_marks *marks)
{
    plane_free(&marks->born);
    plane_free(&marks->died);
}

static void forget_trace(struct step_marks *marks)
{
    trace_free(&marks->trace);
    plane_free(&marks->trail);
    plane_free(&marks->abandoned);
    plane_free(&marks->ahead);
    marks->moves_shown = 0;
    if (marks->rewrite)
        tile_map_free(&marks->raw_layer.map);
    rewrite_watch_free(marks->rewrite);
    marks->rewrite = NULL;
}

void step_marks_free(struct step_marks *marks)
{
    step_marks_clear(marks);
    forget_trace(marks);
    plane_free(&marks->live);
}

static void compare(struct step_marks *marks, const struct plane *before, const struct plane *now)
{
    marks->born = plane_clone(now);
    marks->died = plane_clone(before);
    plane_remove(&marks->born, before);
    plane_remove(&marks->died, now);
}

struct state step_marks_earlier_state(const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    struct pipeline pipeline = layer_pipeline(layer);
    struct moment earlier = {layer->state.at.stage, layer->state.at.step - 1};
    struct state state = {0};
    struct error cancelled = {0};
    if (earlier.step >= 0 && !timeline_seek(editor->build.timeline, &pipeline, earlier, &state,
                                            editor->build.progress, &cancelled))
        state_free(&state);
    return state;
}

static void compare_with_earlier(struct step_marks *marks, const struct editor *editor)
{
    struct state before = step_marks_earlier_state(editor);
    if (before.floor.words)
        compare(marks, state_live(&before), state_live(&editor_layer(editor)->state));
    state_free(&before);
}

/* A generation that the player's moves bring about is part of a game, and is not marked. */
static void notice_generation(struct step_marks *marks, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    const struct plane *live = state_live(&layer->state);
    struct moment at = layer->state.at;
    struct rng hash = {settings_hash(layer->settings, PART_ALGORITHMS)};
    uint64_t pipeline = rng_branch(hash, (uint64_t)layer_stream(layer)).state;
    int moves = editor->document.game.play.moves;
    bool stepped = marks->live.width == live->width && marks->live.height == live->height &&
                   marks->pipeline == pipeline && marks->at.stage == at.stage &&
                   marks->moves == moves;

    step_marks_clear(marks);
    if (stepped && at.step == marks->at.step + 1)
        compare(marks, &marks->live, live);
    else if (stepped && at.step == marks->at.step - 1 && at.step > 0)
        compare_with_earlier(marks, editor);
    plane_free(&marks->live);
    marks->live = plane_clone(live);
    marks->at = at;
    marks->pipeline = pipeline;
}

static bool backs_up(const struct trace *trace)
{
    for (size_t i = 0; i < trace->moves.count; i++)
        if (trace->moves.items[i].back)
            return true;
    return false;
}

static void show_moves(struct step_marks *marks, size_t count)
{
    const struct trace_move *moves = marks->trace.moves.items;
    marks->moves_shown = MIN(count, marks->trace.moves.count);
    plane_remove(&marks->trail, &marks->trail);
    plane_remove(&marks->abandoned, &marks->abandoned);
    bool whole = marks->moves_shown < LONGEST_TAIL || backs_up(&marks->trace);
    for (size_t i = whole ? 0 : marks->moves_shown - LONGEST_TAIL; i < marks->moves_shown; i++) {
        if (moves[i].back && i > 0) {
            plane_put(&marks->trail, moves[i - 1].tile, false);
            plane_put(&marks->abandoned, moves[i - 1].tile, true);
        }
        plane_put(&marks->trail, moves[i].tile, true);
    }
}

static void notice_trace(struct step_marks *marks, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    struct pipeline pipeline = layer_pipeline(layer);
    struct error cancelled = {0};
    if (editor_map_is_large(editor) ||
        !timeline_trace(editor->build.timeline, &pipeline, &layer->state, &marks->trace,
                        editor->build.progress, &cancelled) ||
        !marks->trace.caption[0])
        return;
    marks->trail = plane_make(&layer->grid);
    marks->abandoned = plane_make(&layer->grid);
    marks->ahead = plane_make(&layer->grid);
    for (int i = 0; i < marks->trace.ahead_count; i++)
        plane_put(&marks->ahead, marks->trace.ahead[i], true);
    show_moves(marks, marks->unfold_next ? 1 : SIZE_MAX);
}

struct rewrite_watch *step_marks_watch_rules(const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    if (layer_stage(layer)->number != ALGORITHM_rewrite)
        return NULL;
    struct pipeline pipeline = layer_pipeline(layer);
    struct error cancelled = {0};
    const struct plan *plan =
        timeline_plan(editor->build.timeline, &pipeline, layer->state.at.stage,
                      editor->build.progress, &cancelled);
    return rewrite_watch_make(plan, &layer->state, &layer->grid);
}

static void notice_rules(struct step_marks *marks, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    marks->rewrite = layer_is_finished(layer) ? NULL : step_marks_watch_rules(editor);
    if (!marks->rewrite)
        return;
    rewrite_watch_caption(marks->rewrite, marks->trace.caption, sizeof marks->trace.caption);
    marks->raw_layer.map = state_to_map(&layer->state, layer->map.catalogue);
}

void step_marks_notice(struct step_marks *marks, const struct editor *editor)
{
    if (layer_stage(editor_layer(editor))->algorithm->generations) {
        forget_trace(marks);
        notice_generation(marks, editor);
    } else {
        step_marks_free(marks);
        notice_trace(marks, editor);
        notice_rules(marks, editor);
    }
    marks->unfold_next = false;
}

bool step_marks_unfold(struct step_marks *marks)
{
    size_t count = marks->trace.moves.count;
    if (marks->moves_shown >= count)
        return false;
    show_moves(marks, marks->moves_shown + 1 + count / FRAMES_TO_UNFOLD);
    return true;
}

bool step_marks_want_no_light(const struct step_marks *marks, const struct layer *layer)
{
    int left = layer->state.length - layer->state.at.step;
    return layer_stage(layer)->algorithm->generations &&
           (left > 0 || (left == 0 && marks->born.words));
}

void step_marks_show(struct step_marks *marks, struct scene *scene)
{
    const struct plane **planes = scene->marks.planes;
    planes[MARK_BORN] = &marks->born;
    planes[MARK_DIED] = &marks->died;
    planes[MARK_TRAIL] = &marks->trail;
    planes[MARK_ABANDONED] = &marks->abandoned;
    planes[MARK_AHEAD] = &marks->ahead;
    scene->marks.heading = marks->trace.heading;
    scene->marks.shows_dying = true;
    scene->marks.rewrite = marks->rewrite;
    if (marks->rewrite) {
        planes[MARK_CHANGED] = rewrite_watch_changed(marks->rewrite);
        scene->head = NO_TILE; /* It would pass for a working glyph. */
    }
    if (marks->rewrite && scene->raw) { /* A raw scene would have only wall and floor. */
        struct tile_map map = marks->raw_layer.map;
        marks->raw_layer = *scene->layer;
        marks->raw_layer.map = map;
        scene->layer = &marks->raw_layer;
        scene->raw = false;
        scene->player = NO_TILE;
    }
    if (marks->moves_shown)
        scene->head = marks->trace.moves.items[marks->moves_shown - 1].tile;
}
