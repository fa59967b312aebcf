/* Draws the explorer: a status line, the map, a line of metrics or a message, and key hints. */
#include "explorer/commands.h"
#include "tui/theme.h"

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
        explorer_add_way(explorer, &without_head);
        pose_follow(&explorer->pose, scene_visit(scene), scene->layer, scene_focus(&without_head));
        first_person_draw(&without_head, &explorer->pose, canvas);
    } else {
        explorer->view->draw(scene, &explorer->camera, canvas);
    }
    if (explorer->blur)
        blur_canvas(canvas);
}

static void centre_text(const struct canvas *canvas, int y, struct style style, const char *text)
{
    canvas_text(canvas, MAX((canvas->width - canvas_text_width(canvas, text)) / 2, 0), y, style,
                text);
}

static void draw_ending(struct explorer *explorer, const struct canvas *canvas)
{
    const struct game *game = &explorer->editor.document.game;
    if (!explorer->cache.shortest)
        explorer->cache.shortest = game_shortest(game);
    int moves = game->play.moves, shortest = explorer->cache.shortest;
    SCOPED_MEMORY char *finds = news_of_finds(game);
    int width = finds ? CLAMP(canvas_text_width(canvas, finds), 36, 60) : 36;
    int room = MIN(width, canvas->width - 2 * THEME_FRAME_X);
    int height = 5 + (finds ? canvas_paragraph_rows(canvas, room, finds) : 0);
    struct canvas inside = theme_dialog(canvas, width, height, NULL);
    int top = inside.height >= height;
    centre_text(&inside, top, THEME_ACCENT, "You escaped");
    centre_text(
        &inside, 1 + 2 * top, moves <= shortest ? THEME_GOOD : THEME_TEXT,
        phrase_of("%d move%s; the shortest way is %d", moves, text_plural(moves), shortest).text);
    if (finds && canvas_text_width(&inside, finds) <= inside.width)
        centre_text(&inside, 2 + 2 * top, THEME_TEXT, finds);
    else if (finds)
        canvas_paragraph(&inside, 2 + 2 * top, THEME_TEXT, finds);
}

/* Draws the map, and what the rule or the search makes of the cursor's tile, clear of that. */
static void draw_explained_map(struct explorer *explorer, struct scene *scene,
                               const struct canvas *map)
{
    enum { LINES_KEPT_CLEAR = 4 };
    SCOPED_MEMORY char *remark = facts_on_cursor(explorer, scene);
    draw_map(explorer, scene, map);
    if (!remark)
        return;
    struct tile low =
        explorer->view->locate(&scene->layer->grid, &explorer->camera, explorer->map_size,
                               (struct point){0, map->height - LINES_KEPT_CLEAR});
    int lines = 1 + (strchr(remark, '\n') != NULL);
    theme_message(map, scene->cursor.row > low.row ? lines - 1 : map->height - 1, THEME_ACCENT,
                  remark);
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

/* Draws a message that ends on row y, and returns the row above it. */
PRINTF_LIKE(4, 5)
static int draw_message(const struct canvas *canvas, int y, struct style style, const char *format,
                        ...)
{
    SCOPED_MEMORY char *text = ALLOC_ARGUMENTS(format);
    return theme_message(canvas, y, style, text);
}

/* Draws the message or the facts on row y, and above them whatever else the user must hear. */
static void draw_news(struct explorer *explorer, const struct scene *scene,
                      const struct canvas *canvas, int y)
{
    const struct style tones[] = {
        [TONE_PLAIN] = THEME_TEXT, [TONE_GOOD] = THEME_GOOD, [TONE_BAD] = THEME_BAD};
    const struct editor *editor = &explorer->editor;
    const char *save_failure = autosaver_failure(editor);
    if (editor->message.text[0])
        y = theme_message(canvas, y, tones[editor->message.tone], editor->message.text);
    else if (!save_failure)
        y = facts_draw(explorer, scene, canvas, y);
    if (editor->job)
        y = draw_message(canvas, y, THEME_ACCENT, "Working on %s: %s %d%%%s",
                         editor->job->change.name ? editor->job->change.name : "the step",
                         editor->job->work, editor->job->percent,
                         explorer->panel ? "" : ". Esc cancels");
    const struct noticeboard *notes = &explorer->notes; /* A new note shows until the next key. */
    if (notes->fresh && notes->list.count > 1)
        y = draw_message(canvas, y, THEME_ACCENT, "Note: %s (:notes shows all %zu)", notes->fresh,
                         notes->list.count);
    else if (notes->fresh)
        y = draw_message(canvas, y, THEME_ACCENT, "Note: %s", notes->fresh);
    if (save_failure && explorer->quit_warning == WARNING_NONE) /* That warning has the cause. */
        draw_message(canvas, y, THEME_BAD, "Autosave failed: %s. S saves elsewhere", save_failure);
}

/*
 * Whether an automaton is on its way to its last generation, or has just stepped onto it. So much
 * changes then that relighting would hide the marks, and take half as many bytes again.
 */
static bool wants_no_light(const struct explorer *explorer, const struct layer *layer)
{
    int left = layer->state.length - layer->state.at.step;
    return explorer->perspective == PERSPECTIVE_MAP && layer_stage(layer)->algorithm->generations &&
           (left > 0 || (left == 0 && explorer->marks.born.words));
}

void screen_draw(struct explorer *explorer, const struct canvas *canvas)
{
    struct panel *panel = explorer->panel;
    struct canvas room = canvas_rows(canvas, SCREEN_LINES_ABOVE, canvas->height - SCREEN_LINES);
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

    struct scene scene = explorer_scene(explorer);
    scene.cursor = explorer->cursor;
    scene.plain = explorer_is_plain(explorer);
    scene.unlit = wants_no_light(explorer, scene.layer);
    replay_show(&explorer->replay, &scene);
    painter_show(explorer, &scene);
    const struct plane *lit = panel ? panel_lit_tiles(panel) : NULL;
    if (lit) {
        scene.highlight = lit;
        scene.highlight_as = HIGHLIGHT_FOUND;
    }
    draw_explained_map(explorer, &scene, &map);
    if (explorer->painter.sheet)
        draw_round_sheet(explorer, &room);
    if (explorer->painter.on)
        paint_bar_draw(explorer, &scene, &room, map.height);
    if (explorer->preview.on && !panel && !explorer->painter.sheet)
        preview_draw(explorer, &scene, &map);
    if (explorer_mode(explorer) == MODE_ENDING && !panel)
        draw_ending(explorer, &map);
    struct canvas beside = canvas_columns(&room, map.width, room.width);
    if (panel)
        panel_draw(panel, panel->side ? &beside : &room);

    draw_news(explorer, &scene, canvas, canvas->height - 2);
    char hints[HINTS_SIZE];
    if (panel)
        panel_hints(panel, true, hints);
    else
        commands_hints(mode_table[explorer_mode(explorer)].hints, hints);
    theme_hints(canvas, canvas->height - 1, hints);
    status_draw(explorer, canvas, 0);
}
