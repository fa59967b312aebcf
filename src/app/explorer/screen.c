#include "explorer/screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explorer/commands.h"
#include "explorer/facts.h"
#include "explorer/paint_bar.h"
#include "explorer/status.h"
#include "tui/theme.h"
#include "views/view.h"

enum { NARROWEST_MAP = 12 }; /* with fewer columns left for the map, a side panel hides it */

static void draw_map(struct explorer *explorer, const struct scene *scene,
                     const struct canvas *canvas)
{
    bool in_stack = explorer->perspective == PERSPECTIVE_STACK;
    bool in_rows = explorer->perspective == PERSPECTIVE_MAP && explorer->view == &rows_view;
    if (explorer->panel && explorer->panel->side && (in_stack || in_rows)) {
        view_whole(scene, canvas); /* A setting changes the whole layer, so show all of it. */
    } else if (in_stack) {
        stack_draw(&explorer->editor.document.game.world, scene, canvas);
    } else if (explorer->perspective == PERSPECTIVE_FIRST_PERSON) {
        struct scene without_head = *scene;
        without_head.head = NO_TILE;
        view_options_add_way(&explorer->view_options, &without_head);
        pose_follow(&explorer->pose, scene_visit(scene), scene->layer, scene_focus(&without_head));
        first_person_draw(&without_head, &explorer->pose, canvas);
    } else {
        explorer->view->draw(scene, &explorer->camera, canvas);
    }
    if (explorer->blur)
        blur_canvas(canvas);
}

/* Returns the tile in the middle of the map's canvas, or the map's own middle in a 3D view. */
static struct tile middle_of_view(const struct explorer *explorer, const struct grid *grid)
{
    struct point size = explorer->map_size;
    if (explorer->perspective != PERSPECTIVE_MAP)
        return grid_centre(grid);
    return explorer->view->locate(grid, &explorer->camera, size,
                                  (struct point){(size.x - 1) / 2, size.y / 2});
}

static void centre_text(const struct canvas *canvas, int y, struct style style, const char *text)
{
    canvas_text(canvas, MAX((canvas->width - canvas_text_width(canvas, text)) / 2, 0), y, style,
                text);
}

static void draw_ending(struct explorer *explorer, const struct canvas *canvas)
{
    int moves = explorer->editor.document.game.play.moves,
        shortest = view_options_shortest(&explorer->view_options, &explorer->editor);
    char *finds = news_of_finds(&explorer->editor.document.game);
    int width = finds ? CLAMP(canvas_text_width(canvas, finds), 36, 60) : 36;
    struct canvas ruler =
        canvas_part(canvas, (struct rect){0, 0, MIN(width, canvas->width - 2 * THEME_FRAME_X), 0});
    int height = 5 + (finds ? canvas_paragraph(&ruler, 0, THEME_TEXT, finds) : 0);
    struct canvas inside = theme_dialog(canvas, width, height, NULL);
    int top = inside.height >= height;
    char line[64];
    centre_text(&inside, top, THEME_ACCENT, "You escaped");
    snprintf(line, sizeof line, "%d move%s; the shortest way is %d", moves, moves == 1 ? "" : "s",
             shortest);
    centre_text(&inside, 1 + 2 * top, moves <= shortest ? THEME_GOOD : THEME_TEXT, line);
    if (finds && canvas_text_width(&inside, finds) <= inside.width)
        centre_text(&inside, 2 + 2 * top, THEME_TEXT, finds);
    else if (finds)
        canvas_paragraph(&inside, 2 + 2 * top, THEME_TEXT, finds);
    free(finds);
}

/* Draws the map, and what the rule or the search makes of the cursor's tile, clear of the cursor.
 */
static void draw_explained_map(struct explorer *explorer, struct scene *scene,
                               const struct canvas *map)
{
    enum { LINES_KEPT_CLEAR = 4 };
    char *remark = facts_on_cursor(explorer, scene);
    draw_map(explorer, scene, map);
    if (!remark)
        return;
    struct tile low =
        explorer->view->locate(&scene->layer->grid, &explorer->camera, explorer->map_size,
                               (struct point){0, map->height - LINES_KEPT_CLEAR});
    int lines = 1 + (strchr(remark, '\n') != NULL);
    theme_message(map, scene->cursor.row > low.row ? lines - 1 : map->height - 1, THEME_ACCENT,
                  remark);
    free(remark);
}

/* Darkens what lies outside a drawing, and shows beside it the layer that it gives. */
static void draw_round_sheet(const struct explorer *explorer, const struct canvas *room)
{
    const struct painter *painter = &explorer->painter;
    struct point size = explorer->map_size;
    for (struct point cell = {0, 0}; cell.y < size.y; cell.y++) {
        for (cell.x = 0; cell.x < size.x; cell.x++) {
            const struct grid *grid = &painter->sheet->layer.grid;
            struct tile tile = explorer->view->locate(grid, &explorer->camera, size, cell);
            if (!grid_contains(grid, tile) ||
                !(plane_get(&painter->sheet->own, tile) || plane_get(&painter->covered, tile) ||
                  tile_same(tile, explorer->cursor)))
                canvas_put(room, cell.x, cell.y, ' ', THEME_DIM);
        }
    }
    struct scene result = scene_of(editor_layer(&explorer->editor));
    struct canvas beside = canvas_frame(
        room, (struct rect){size.x, 0, room->width - size.x, size.y}, THEME_DIM, "The layer");
    view_whole(&result, &beside);
}

static void draw_save_failure(const char *cause, const struct canvas *canvas, int y)
{
    char *text = alloc_format("Autosave failed: %s. S saves elsewhere", cause);
    theme_message(canvas, y, THEME_BAD, text);
    free(text);
}

/* A new note shows whole, above the line of facts, until the next key. Returns the row above it. */
static int draw_fresh_note(const struct explorer *explorer, const struct canvas *canvas, int y)
{
    size_t others = explorer->notes.list.count - 1;
    char *text =
        others ? alloc_format("Note: %s (:notes shows all %zu)", explorer->notes.fresh, others + 1)
               : alloc_format("Note: %s", explorer->notes.fresh);
    y = theme_message(canvas, y, THEME_ACCENT, text);
    free(text);
    return y;
}

/* Draws the message or the facts on row y, and above them whatever else the user must hear. */
static void draw_news(struct explorer *explorer, const struct scene *scene,
                      const struct canvas *canvas, int y)
{
    const struct style tones[] = {
        [TONE_PLAIN] = THEME_TEXT, [TONE_GOOD] = THEME_GOOD, [TONE_BAD] = THEME_BAD};
    const struct editor *editor = &explorer->editor;
    const char *save_failure = autosaver_failure(&editor->autosaver);
    if (editor->message.text[0])
        y = theme_message(canvas, y, tones[editor->message.tone], editor->message.text);
    else if (!save_failure)
        y = facts_draw(explorer, scene, canvas, y);
    if (explorer->notes.fresh)
        y = draw_fresh_note(explorer, canvas, y);
    if (save_failure && explorer->quit_warning == WARNING_NONE) /* That warning has the cause. */
        draw_save_failure(save_failure, canvas, y);
}

static void draw_hints(const struct explorer *explorer, const struct canvas *canvas, int y)
{
    char hints[512];
    if (explorer->panel)
        panel_hints(explorer->panel, hints, sizeof hints);
    else
        commands_hints(mode_table[explorer_mode(explorer)].hints, hints, sizeof hints);

    /* In a panel, the hint for the help comes before the last, which is the way out. */
    const char *last = explorer->panel && !explorer->panel->typing ? strrchr(hints, '|') : NULL;
    char *all =
        last ? alloc_format("%.*s|? help%s", (int)(last - hints), hints, last) : alloc_text(hints);
    theme_hints(canvas, y, all);
    free(all);
}

void screen_draw(struct explorer *explorer, const struct canvas *canvas)
{
    struct editor *editor = &explorer->editor;
    struct panel *panel = explorer->panel;
    struct canvas room = canvas_part(
        canvas, (struct rect){0, SCREEN_LINES_ABOVE, canvas->width, canvas->height - SCREEN_LINES});
    int side =
        panel ? CLAMP(room.width * 3 / 8, panel->side, MAX(panel->side, panel->widest_side)) : 0;
    if (explorer->painter.sheet)
        side = room.width / 2;
    explorer->room = (struct point){room.width, room.height};
    explorer->map_size =
        (struct point){side && room.width - side < NARROWEST_MAP ? 0 : room.width - side,
                       room.height - explorer->painter.on};
    struct canvas map =
        canvas_part(&room, (struct rect){0, 0, explorer->map_size.x, explorer->map_size.y});

    struct scene scene = view_options_scene(&explorer->view_options, explorer_shown(explorer));
    scene.cursor = explorer->cursor;
    scene.plain = explorer_is_plain(explorer);
    scene.unlit = explorer->perspective == PERSPECTIVE_MAP &&
                  step_marks_want_no_light(&explorer->view_options.step_marks, scene.layer);
    replay_show(&explorer->replay, &scene);
    painter_show(&explorer->painter, editor, &scene);
    const struct plane *lit = panel ? panel_lit_tiles(panel) : NULL;
    if (lit) {
        scene.highlight = lit;
        scene.highlight_as = HIGHLIGHT_FOUND;
    }
    draw_explained_map(explorer, &scene, &map);
    if (explorer->painter.sheet)
        draw_round_sheet(explorer, &room);
    if (explorer->painter.on)
        paint_bar_draw(&explorer->painter, &scene, &room, map.height);
    if (explorer->preview.on && !panel && !explorer->painter.sheet)
        preview_draw(&explorer->preview, explorer_shown(explorer), &scene,
                     middle_of_view(explorer, &scene.layer->grid), &map);
    if (explorer_mode(explorer) == MODE_ENDING && !panel)
        draw_ending(explorer, &map);
    if (panel) {
        struct canvas beside =
            canvas_part(&room, (struct rect){map.width, 0, room.width - map.width, room.height});
        panel_draw(panel, panel->side ? &beside : &room);
    }

    draw_news(explorer, &scene, canvas, canvas->height - 2);
    draw_hints(explorer, canvas, canvas->height - 1);
    status_draw(explorer, canvas, 0);
}
