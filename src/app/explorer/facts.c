#include "explorer/facts.h"

#include <stdio.h>

#include "explorer/commentary.h"
#include "explorer/legend.h"
#include "tui/theme.h"
#include "views/news.h"

/* A negative number is drawn as a dash. */
static int draw_number(const struct canvas *canvas, int x, int y, const char *name, int number)
{
    char value[16] = "-";
    if (number >= 0)
        snprintf(value, sizeof value, "%d", number);
    return theme_figure(canvas, x, y, name, THEME_TEXT, value);
}

static void draw_tile_facts(struct explorer *explorer, const struct scene *scene,
                            const struct canvas *canvas, int y)
{
    const struct layer *layer = scene->layer;
    const struct catalogue *catalogue = layer->map.catalogue;
    struct tile tile = scene->cursor;
    const uint32_t *costs =
        view_options_distances(&explorer->view_options, explorer_shown(explorer))->costs;
    uint32_t cost = costs ? costs[grid_slot(&layer->grid, tile)] : UNREACHED;
    int island =
        islands_at(view_options_islands(&explorer->view_options, explorer_shown(explorer)), tile);
    const struct thing *thing = scene->raw ? NULL : visit_thing_at(scene_visit(scene), layer, tile);
    const char *kind = catalogue->kinds[scene_kind(scene, tile)].name;

    int x = canvas_print(canvas, 1, y, THEME_STRONG, "[%d, %d] ", tile.col, tile.row);
    if (scene->plain) {
        bool alive = plane_get(scene_live(scene), tile);
        x = canvas_text(canvas, x, y, THEME_TEXT, alive ? "alive  " : "dead  ");
        commentary_draw_census(scene, canvas, x, y);
        return;
    }
    x = canvas_text(canvas, x, y, THEME_TEXT, kind) + 2;
    if (thing)
        x = canvas_print(canvas, x, y, THEME_ACCENT, "%s%s  ", thing->name,
                         thing->type == THING_LOCK &&
                                 !visit_is_locked(scene_visit(scene), layer, tile)
                             ? ", opened"
                             : "");
    x = theme_figure(canvas, x, y, "biome", THEME_TEXT,
                     catalogue->biomes[layer_biome(layer, tile)].name);
    x = draw_number(canvas, x, y, "height", layer_height(layer, tile));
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

/* The metric `islands` counts them before joining, which would puzzle under a connected cave. */
static void draw_islands(const struct explorer *explorer, const struct canvas *canvas, int x, int y)
{
    int islands = (int)explorer->view_options.metrics.values[METRIC_ISLANDS];
    const struct layer *layer = editor_layer(explorer_shown(explorer));
    char value[32];
    snprintf(value, sizeof value, "%d islands", islands);
    if (explorer->view_options.raw || settings_join_method(layer->settings) == JOIN_NONE)
        draw_number(canvas, x, y, "islands", islands);
    else if (islands > 1)
        theme_figure(canvas, x, y, "joined from", THEME_TEXT, value);
}

static void draw_metrics(struct explorer *explorer, const struct scene *scene,
                         const struct canvas *canvas, int y)
{
    static const enum metric shown[] = {METRIC_FLOOR, METRIC_ROUTE,    METRIC_LOCKS,
                                        METRIC_LOOPS, METRIC_CIRCUITS, METRIC_DEAD_ENDS};
    const struct view_options *view_options = &explorer->view_options;
    view_options_measure(&explorer->view_options, explorer_shown(explorer));
    int x = commentary_draw_census(scene, canvas, 1, y);
    if (view_options->period == 1)
        x = canvas_text(canvas, x, y, THEME_GOOD, "settled") + 2;
    else if (view_options->period)
        x = canvas_print(canvas, x, y, THEME_GOOD, "repeats every %d", view_options->period) + 2;
    if (scene->plain && !plane_count(scene_live(scene)))
        canvas_text(canvas, x, y, THEME_TEXT, "D paints live tiles, and g steps them");
    if (scene->plain)
        return;
    for (int i = 0; i < COUNT_OF(shown); i++) {
        char value[METRIC_TEXT_SIZE];
        metric_format_brief(shown[i], view_options->metrics.values[shown[i]], value);
        int64_t number = view_options->metrics.values[shown[i]];
        if (number != METRIC_ABSENT && (number || shown[i] != METRIC_LOCKS))
            x = theme_figure(canvas, x, y, metric_table[shown[i]].name, THEME_TEXT, value);
    }
    draw_islands(explorer, canvas, x, y);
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

static void draw_last_shift(const struct explorer *explorer, const struct layer *layer,
                            const struct canvas *canvas, int y)
{
    int moves = explorer->shift_distance;
    canvas_print(canvas, 1, y, THEME_DIM, "At the last shift, the %s was %d move%s away",
                 layer_has_treasure(layer) ? "treasure" : "exit", moves, moves == 1 ? "" : "s");
}

/* A hunt has rules that nobody could guess, so they are stated. Returns the row above it all. */
static int draw_greeting(const struct explorer *explorer, const struct canvas *canvas, int y)
{
    const struct game *game = &explorer->editor.document.game;
    char rules[LEGEND_RULES_SIZE];
    legend_write_rules(game, rules);
    int above = game_is_hunt(game) ? theme_message(canvas, y, THEME_TEXT, rules) : y;
    theme_clear_line(canvas, above, THEME_TEXT);
    news_draw_greeting(game_layer(game), canvas, above);
    return above - 1;
}

int facts_draw(struct explorer *explorer, const struct scene *scene, const struct canvas *canvas,
               int y)
{
    struct error no_floor = {0};
    theme_clear_line(canvas, y, THEME_TEXT);
    if (explorer->painter.sheet)
        draw_sheet_facts(explorer->painter.sheet, canvas, y);
    else if (tile_exists(scene->cursor))
        draw_tile_facts(explorer, scene, canvas, y);
    else if (scene->overlay)
        overlay_draw_legend(scene->overlay, canvas, y);
    else if (commentary_draw(explorer, canvas, y))
        return y - 1;
    else if (!scene->plain && !layer_check_floor(scene->layer, &no_floor))
        canvas_text(canvas, 1, y, THEME_BAD, no_floor.text);
    else if (is_new_to_the_map(explorer, scene))
        return draw_greeting(explorer, canvas, y);
    else if (explorer->shift_distance && explorer->shift_version == explorer->editor.version &&
             !explorer->panel)
        draw_last_shift(explorer, scene->layer, canvas, y);
    else
        draw_metrics(explorer, scene, canvas, y);
    return y - 1;
}
