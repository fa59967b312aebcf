/* What the explorer says of the map when it has no message to show. */
#include "explorer/commands.h"
#include "tui/theme.h"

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
        x = canvas_print(canvas, x, y, THEME_TEXT, "to the %s  ", layer_goal_name(layer));
    x = draw_count(canvas, x, y, mark_cell(MARK_OPEN, false, 0), "open", astar->open_count);
    x = draw_count(canvas, x, y, mark_cell(MARK_CLOSED, false, 0), "closed", astar->closed_count);
    if (!exit_search_has_ended(search))
        draw_count(canvas, x, y, mark_cell(MARK_WAY, false, 0), "moves so far", search->moves);
    else if (astar_has_arrived(astar))
        canvas_print(canvas, x, y, THEME_GOOD, "found: %d move%s", search->moves,
                     text_plural(search->moves));
    else
        canvas_text(canvas, x, y, THEME_BAD, "there is no way");
}

/* Says what a pass or a carving algorithm is doing. */
static void draw_caption(const struct canvas *canvas, int y, const char *name, const char *caption)
{
    int x = canvas_print(canvas, 1, y, THEME_STRONG, "%s: ", name);
    canvas_text(canvas, x, y, THEME_TEXT, caption);
}

static int count_dying(const struct state *state)
{
    SCOPED(plane_free) struct plane dying = plane_clone(&state->ages[0]);
    for (int bit = 1; bit < AGE_PLANES && state->ages[bit].words; bit++)
        plane_add(&dying, &state->ages[bit]);
    return plane_count(&dying);
}

/* Draws how many tiles were just born and have died, and in the plain view the population. */
static int draw_census(const struct scene *scene, const struct canvas *canvas, int x, int y)
{
    const struct plane *const *marks = scene->marks.planes;
    const struct state *state = &scene->layer->state;
    bool plain = scene->plain;
    if (plain) {
        x = canvas_text(canvas, x, y, THEME_DIM, "population ");
        x = canvas_print(canvas, x, y, THEME_STRONG, "%d", plane_count(scene_live(scene))) + 2;
    }
    bool stepped = marks[MARK_BORN] && marks[MARK_BORN]->words;
    int born = stepped ? plane_count(marks[MARK_BORN]) : 0,
        died = stepped ? plane_count(marks[MARK_DIED]) : 0;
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

char *facts_on_cursor(struct explorer *explorer, struct scene *scene)
{
    const char *caption = explorer->marks.trace.caption.text;
    if (!tile_exists(scene->cursor) || explorer->painter.on)
        return NULL;
    if (explorer->replay.kind == REPLAY_PASSES)
        return alloc_format("%s: %s", explorer->replay.frame.pass,
                            explorer->replay.frame.caption.text);
    if (explorer->replay.kind == REPLAY_SEARCH)
        return exit_search_explain(&explorer->replay.search, scene->cursor);
    if (explorer_rules(explorer))
        return rewrite_watch_explain(explorer_rules(explorer), scene->cursor);
    if (caption[0])
        return alloc_text(caption);

    /* For an automaton, one line says what made the tile, and a second what comes of it next. */
    SCOPED_MEMORY char *next = forecast_tile(scene->layer, scene->cursor, &scene->marks.neighbours);
    if (!next || !explorer_earlier(explorer)->floor.words)
        return next ? alloc_text(next) : NULL;
    struct layer before = *scene->layer;
    before.state = *explorer_earlier(explorer);

    /* What follows a semicolon compares the tile with the map, which is of the later generation. */
    SCOPED_MEMORY char *past = forecast_tile(&before, scene->cursor, &(struct rule_inputs){0});
    return alloc_format("Before, in gen %d: %.*s\nNow: %s", before.state.at.step,
                        (int)strcspn(past, ";"), past, next);
}

/* A negative number is drawn as a dash. */
static int draw_number(const struct canvas *canvas, int x, int y, const char *name, int number)
{
    return theme_figure(canvas, x, y, name, THEME_TEXT,
                        number < 0 ? "-" : phrase_of("%d", number).text);
}

static void draw_tile_facts(struct explorer *explorer, const struct scene *scene,
                            const struct canvas *canvas, int y)
{
    const struct layer *layer = scene->layer;
    const struct catalogue *catalogue = layer->map.catalogue;
    struct tile tile = scene->cursor;
    const struct thing *thing = scene->raw ? NULL : visit_thing_at(scene_visit(scene), layer, tile);
    const char *kind = catalogue->kinds[scene_kind(scene, tile)].name;

    int x = canvas_print(canvas, 1, y, THEME_STRONG, "[%d, %d] ", tile.col, tile.row);
    if (scene->plain) {
        bool alive = plane_get(scene_live(scene), tile);
        x = canvas_text(canvas, x, y, THEME_TEXT, alive ? "alive  " : "dead  ");
        draw_census(scene, canvas, x, y);
        return;
    }
    x = canvas_text(canvas, x, y, THEME_TEXT, kind) + 2;
    bool opened =
        thing && thing->type == THING_LOCK && !visit_is_locked(scene_visit(scene), layer, tile);
    if (thing)
        x = canvas_print(canvas, x, y, THEME_ACCENT, "%s%s  ", thing->name,
                         opened ? ", opened" : "");
    x = theme_figure(canvas, x, y, "biome", THEME_TEXT,
                     catalogue->biomes[layer_biome(layer, tile)].name);
    x = draw_number(canvas, x, y, "height", layer_height(layer, tile));
    if (explorer->painter.on && editor_map_is_large(&explorer->editor))
        return; /* The rest would take a search of the whole map after each stroke. */
    const uint32_t *costs = explorer_distances(explorer)->costs;
    uint32_t cost = costs ? costs[grid_slot(&layer->grid, tile)] : UNREACHED;
    int island = islands_at(explorer_islands(explorer), tile);
    x = draw_number(canvas, x, y, "island", island < 0 ? -1 : island + 1);
    draw_number(canvas, x, y, "distance",
                cost == UNREACHED ? -1 : (int)((cost + COST_SIDE / 2) / COST_SIDE));
}

static void draw_sheet_facts(const struct sheet *sheet, const struct canvas *canvas, int y)
{
    struct box box = plane_box(&sheet->own);
    int x = canvas_print(canvas, 1, y, THEME_STRONG, "%dx%d  ", box.last.col - box.first.col + 1,
                         box.last.row - box.first.row + 1);
    canvas_text(canvas, x, y, THEME_DIM, "Painting outside the drawing makes it larger");
}

static void draw_metrics(struct explorer *explorer, const struct scene *scene,
                         const struct canvas *canvas, int y)
{
    static const enum metric shown[] = {METRIC_FLOOR, METRIC_ROUTE,    METRIC_LOCKS,
                                        METRIC_LOOPS, METRIC_CIRCUITS, METRIC_DEAD_ENDS};
    const struct map_cache *cache = explorer_measure(explorer);
    int x = draw_census(scene, canvas, 1, y);
    if (cache->period == 1)
        x = canvas_text(canvas, x, y, THEME_GOOD, "settled") + 2;
    else if (cache->period)
        x = canvas_print(canvas, x, y, THEME_GOOD, "repeats every %d", cache->period) + 2;
    if (scene->plain && !plane_count(scene_live(scene)))
        canvas_text(canvas, x, y, THEME_TEXT, "D paints live tiles, and g steps them");
    if (scene->plain)
        return;
    for (int i = 0; i < COUNT_OF(shown); i++) {
        int64_t number = cache->metrics.values[shown[i]];
        struct phrase value = metric_format_brief(shown[i], number);
        if (number != METRIC_ABSENT && (number || shown[i] != METRIC_LOCKS))
            x = theme_figure(canvas, x, y, metric_table[shown[i]].name, THEME_TEXT, value.text);
    }
    /* The metric `islands` counts them before joining, which would puzzle under a whole cave. */
    int islands = (int)cache->metrics.values[METRIC_ISLANDS];
    if (explorer->shown_raw || settings_join_method(scene->layer->settings) == JOIN_NONE)
        draw_number(canvas, x, y, "islands", islands);
    else if (islands > 1)
        theme_figure(canvas, x, y, "joined from", THEME_TEXT,
                     phrase_of("%d islands", islands).text);
}

/* The greeting stays until the player has moved, or the map has been changed or tuned. */
static bool is_new_to_the_map(const struct explorer *explorer, const struct scene *scene)
{
    const struct editor *editor = &explorer->editor;
    const struct play *play = &editor->document.game.play;
    return editor->version == explorer->opened_version && !explorer->panel &&
           explorer->replay.kind == REPLAY_NONE && !play->moves && !play->score && !scene->raw &&
           !scene->plain && explorer->perspective != PERSPECTIVE_FIRST_PERSON &&
           tile_exists(scene->player) && tile_exists(scene->layer->map.exit);
}

/* A hunt has rules that nobody could guess, so they are stated. Returns the row above it all. */
static int draw_greeting(const struct explorer *explorer, const struct canvas *canvas, int y)
{
    const struct game *game = &explorer->editor.document.game;
    int above =
        game_is_hunt(game) ? theme_message(canvas, y, THEME_TEXT, legend_rules(game).text) : y;
    theme_clear_line(canvas, above, THEME_TEXT);
    news_draw_greeting(game_layer(game), canvas, above);
    return above - 1;
}

/* The stack has more keys than the last line has room for, so some come before its metrics. */
static void draw_stack_facts(struct explorer *explorer, const struct scene *scene,
                             const struct canvas *canvas, int y)
{
    char hints[HINTS_SIZE];
    commands_hints("choose layer=choose|next algorithm=algorithm|settings|freeze layer=freeze",
                   hints);
    int x = theme_hints(canvas, y, hints);
    struct canvas rest = canvas_part(canvas, (struct rect){x, y, canvas->width - x, 1});
    draw_metrics(explorer, scene, &rest, 0);
}

int facts_draw(struct explorer *explorer, const struct scene *scene, const struct canvas *canvas,
               int y)
{
    const struct replay *replay = &explorer->replay;
    int shift = explorer->shift_version == explorer->editor.version ? explorer->shift_distance : 0;
    struct error no_floor = {0};
    theme_clear_line(canvas, y, THEME_TEXT);
    if (explorer->painter.sheet)
        draw_sheet_facts(explorer->painter.sheet, canvas, y);
    else if (tile_exists(scene->cursor))
        draw_tile_facts(explorer, scene, canvas, y);
    else if (explorer->perspective == PERSPECTIVE_STACK && !explorer->panel && !scene->overlay)
        draw_stack_facts(explorer, scene, canvas, y);
    else if (scene->overlay)
        overlay_draw_legend(scene->overlay, canvas, y);
    else if (replay->kind == REPLAY_SEARCH)
        draw_search(&replay->search, scene->layer, canvas, y);
    else if (replay->kind == REPLAY_PASSES)
        draw_caption(canvas, y, replay->frame.pass, replay->frame.caption.text);
    else if (explorer->marks.trace.caption.text[0])
        draw_caption(canvas, y, layer_stage(scene->layer)->algorithm->name,
                     explorer->marks.trace.caption.text);
    else if (!scene->plain && !layer_check_floor(scene->layer, &no_floor))
        canvas_text(canvas, 1, y, THEME_BAD, no_floor.text);
    else if (is_new_to_the_map(explorer, scene))
        return draw_greeting(explorer, canvas, y);
    else if (shift && !explorer->panel)
        canvas_print(canvas, 1, y, THEME_DIM, "At the last shift, the %s was %d move%s away",
                     layer_goal_name(scene->layer), shift, text_plural(shift));
    else
        draw_metrics(explorer, scene, canvas, y);
    return y - 1;
}
