#include "explorer/commentary.h"

#include <stdlib.h>
#include <string.h>

#include "tui/theme.h"
#include "world/forecast.h"

/* Draws a sample of a mark, with how many tiles have it. Returns the x for the next. */
static int draw_count(const struct canvas *canvas, int x, int y, struct cell sample,
                      const char *name, int count)
{
    canvas_put(canvas, x, y, sample.glyph, sample.style);
    x = canvas_print(canvas, x + 1, y, THEME_DIM, " %s ", name);
    return canvas_print(canvas, x, y, THEME_TEXT, "%d", count) + 2;
}

static void draw_search(const struct exit_search *search, const struct layer *layer,
                        const struct canvas *canvas, int y)
{
    const struct astar *astar = &search->astar;
    const struct thing *key = tile_map_thing_at(&layer->map, astar->goal);
    int x = canvas_text(canvas, 1, y, THEME_STRONG, "A* ");
    if (key && key->type == THING_KEY)
        x = canvas_print(canvas, x, y, THEME_TEXT, "to key %c  ", key->glyph);
    else
        x = canvas_print(canvas, x, y, THEME_TEXT, "to the %s  ",
                         layer_has_treasure(layer) ? "treasure" : "exit");
    x = draw_count(canvas, x, y, mark_cell(MARK_OPEN, false, 0), "open", astar->open_count);
    x = draw_count(canvas, x, y, mark_cell(MARK_CLOSED, false, 0), "closed", astar->closed_count);
    if (!exit_search_has_ended(search))
        draw_count(canvas, x, y, mark_cell(MARK_WAY, false, 0), "moves so far", search->moves);
    else if (astar_has_arrived(astar))
        canvas_print(canvas, x, y, THEME_GOOD, "found: %d move%s", search->moves,
                     search->moves == 1 ? "" : "s");
    else
        canvas_text(canvas, x, y, THEME_BAD, "there is no way");
}

static void draw_caption(const struct canvas *canvas, int y, const char *name, const char *caption)
{
    int x = canvas_print(canvas, 1, y, THEME_STRONG, "%s: ", name);
    canvas_text(canvas, x, y, THEME_TEXT, caption);
}

bool commentary_draw(const struct explorer *explorer, const struct canvas *canvas, int y)
{
    const struct replay *replay = &explorer->replay;
    const struct layer *layer = editor_layer(explorer_shown(explorer));
    const struct trace *trace = &explorer->view_options.step_marks.trace;
    if (replay->kind == REPLAY_SEARCH)
        draw_search(&replay->search, layer, canvas, y);
    else if (replay->kind == REPLAY_PASSES)
        draw_caption(canvas, y, replay->frame.pass, replay->frame.caption);
    else if (trace->caption[0])
        draw_caption(canvas, y, layer_stage(layer)->algorithm->name, trace->caption);
    else
        return false;
    return true;
}

static int count_marked(const struct scene *scene, enum mark mark)
{
    const struct plane *plane = scene->marks.planes[mark];
    return plane && plane->words ? plane_count(plane) : 0;
}

static int count_dying(const struct state *state)
{
    struct plane dying = plane_clone(&state->ages[0]);
    for (int bit = 1; bit < AGE_PLANES && state->ages[bit].words; bit++)
        plane_add(&dying, &state->ages[bit]);
    int count = plane_count(&dying);
    plane_free(&dying);
    return count;
}

int commentary_draw_census(const struct scene *scene, const struct canvas *canvas, int x, int y)
{
    const struct state *state = &scene->layer->state;
    bool plain = scene->plain;
    if (plain) {
        x = canvas_text(canvas, x, y, THEME_DIM, "population ");
        x = canvas_print(canvas, x, y, THEME_STRONG, "%d", plane_count(scene_live(scene))) + 2;
    }
    int born = count_marked(scene, MARK_BORN);
    int died = count_marked(scene, MARK_DIED);
    if (born || died)
        x = draw_count(canvas, x, y, mark_cell(mark_of_fate(true, plain), false, '+'), "born",
                       born);
    if (state->ages[0].words)
        x = draw_count(canvas, x, y, mark_dying_cell(1, 1), "dying", count_dying(state));
    else if (born || died)
        x = draw_count(canvas, x, y, mark_cell(mark_of_fate(false, plain), true, '-'), "died",
                       died);
    return x;
}

/* Returns what made the cursor's tile what it is, and on a second line what comes of it next. */
static char *explain_generation(struct explorer *explorer, struct scene *scene)
{
    char *next = forecast_tile(scene->layer, scene->cursor, &scene->marks.neighbours);
    struct layer before = *scene->layer;
    if (next)
        before.state = *view_options_earlier(&explorer->view_options, explorer_shown(explorer));
    if (!next || !before.state.floor.words)
        return next;

    /* What follows a semicolon compares the tile with the map, which is of the later generation. */
    char *past = forecast_tile(&before, scene->cursor, &(struct rule_inputs){0});
    char *text = alloc_format("Before, in gen %d: %.*s\nNow: %s", before.state.at.step,
                              (int)strcspn(past, ";"), past, next);
    free(past);
    free(next);
    return text;
}

static char *explain_rules(struct explorer *explorer, struct tile tile)
{
    const struct rewrite_watch *watch =
        view_options_rules(&explorer->view_options, explorer_shown(explorer));
    return watch ? rewrite_watch_explain(watch, tile) : NULL;
}

char *commentary_on_cursor(struct explorer *explorer, struct scene *scene)
{
    const char *caption = explorer->view_options.step_marks.trace.caption;
    if (!tile_exists(scene->cursor) || explorer->painter.on)
        return NULL;
    if (explorer->replay.kind == REPLAY_PASSES)
        return alloc_format("%s: %s", explorer->replay.frame.pass, explorer->replay.frame.caption);
    if (explorer->replay.kind == REPLAY_SEARCH)
        return exit_search_explain(&explorer->replay.search, scene->cursor);
    if (layer_stage(scene->layer)->number == ALGORITHM_rewrite)
        return explain_rules(explorer, scene->cursor);
    if (caption[0])
        return alloc_text(caption);
    return explain_generation(explorer, scene);
}
