#include "explorer/screen.h"

#include <stdio.h>
#include <stdlib.h>

#include "explorer/commentary.h"
#include "explorer/keys.h"
#include "explorer/paint_bar.h"
#include "explorer/status.h"
#include "formats/rows.h"
#include "tui/theme.h"
#include "views/3d/first_person.h"
#include "views/3d/stack.h"
#include "views/blur.h"
#include "views/news.h"
#include "views/raster.h"

enum {
    NARROWEST_MAP = 12, /* with fewer columns left for the map, a side panel hides it */
    NARROWEST_PREVIEW = 18,
};

static void draw_map(struct explorer *explorer, const struct scene *scene,
                     const struct canvas *canvas)
{
    if (explorer->perspective == PERSPECTIVE_STACK) {
        stack_draw(&explorer->editor.document.game.world, scene, canvas);
    } else if (explorer->perspective == PERSPECTIVE_FIRST_PERSON) {
        struct scene without_head = *scene;
        without_head.head = NO_TILE;
        view_options_add_way(&explorer->view_options, &without_head);
        pose_follow(&explorer->pose, scene->layer, scene_focus(&without_head));
        first_person_draw(&without_head, &explorer->pose, canvas);
    } else if (explorer->panel && explorer->panel->side && explorer->view == &rows_view) {
        view_whole(scene, canvas); /* A setting changes the whole map, so show all of it. */
    } else {
        explorer->view->draw(scene, &explorer->camera, canvas);
    }
    if (explorer->blur)
        blur_canvas(canvas);
}

/* Places the preview in the corner farthest from the player, on about a quarter of the canvas. */
static struct rect preview_area(const struct explorer *explorer, const struct scene *scene,
                                const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    struct point size = {canvas->width / 2, canvas->height / 2 + 2}, whole = rows_extent(grid);
    if (raster_is_fine(canvas) && (whole.x >= size.x || whole.y >= size.y))
        whole = (struct point){grid->width, (grid->height + 1) / 2};
    size =
        (struct point){MIN(size.x, MAX(whole.x, NARROWEST_PREVIEW) + 1), MIN(size.y, whole.y + 1)};

    struct tile player = scene_focus(scene), middle = grid_centre(grid);
    if (explorer->perspective == PERSPECTIVE_MAP)
        middle =
            explorer->view->locate(grid, &explorer->camera, explorer->map_size,
                                   (struct point){(canvas->width - 1) / 2, canvas->height / 2});
    bool left = player.col > middle.col, top = player.row > middle.row;
    return (struct rect){left ? 0 : canvas->width - size.x, top ? 0 : canvas->height - size.y,
                         size.x, size.y};
}

/* Draws the preview's frame, only on the sides that face the map, and returns its inside. */
static struct canvas preview_window(const struct canvas *canvas, struct rect area,
                                    const char *title)
{
    struct canvas window = canvas_part(canvas, area);
    bool left = area.x == 0, top = area.y == 0;
    canvas_fill(&window, canvas_area(&window), ' ', THEME_STATUS);
    canvas_text(&window, 1, top ? window.height - 1 : 0,
                (struct style){THEME_GOLD, THEME_BAR, STYLE_STANDOUT}, title);
    return canvas_part(&window, (struct rect){!left, !top, window.width - 1, window.height - 1});
}

static void draw_preview(const struct explorer *explorer, const struct scene *scene,
                         const struct canvas *canvas)
{
    const struct view_options *view_options = &explorer->view_options;
    struct rect area = preview_area(explorer, scene, canvas);
    if (!view_options->next_known || !view_options->next.world.layers) {
        preview_window(canvas, area, view_options->next_known ? "next: nothing" : "next: ...");
        return;
    }
    struct scene next = scene_of(&view_options->next.world.layers[scene->layer->index]);
    next.raw = scene->raw;
    next.plain = scene->plain;
    next.torch = scene->torch;
    if (tile_exists(scene->player))
        next.player = game_player(&view_options->next);

    char title[32];
    snprintf(title, sizeof title, "next: %s %d", status_step_word(next.layer),
             next.layer->state.at.step);
    struct canvas inside = preview_window(canvas, area, title);
    const struct grid *grid = &next.layer->grid;
    if (next.plain)
        plain_view.draw(&next, &(struct camera){0}, &inside);
    else if (raster_is_fine(canvas) && grid->width <= inside.width &&
             grid->height <= 2 * inside.height)
        view_whole(&next, &inside);
    else /* Shrinking would leave tiles out, so show the part around the player. */
        rows_view.draw(&next, &(struct camera){0}, &inside);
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

/* A long message grows upward over the map, since it may end with a cause or a backup's name. */
static void draw_message(const char *text, enum tone tone, const struct canvas *canvas, int y)
{
    const struct style styles[] = {
        [TONE_PLAIN] = THEME_TEXT, [TONE_GOOD] = THEME_GOOD, [TONE_BAD] = THEME_BAD};
    struct style style = styles[tone];
    struct canvas column = canvas_part(canvas, (struct rect){1, 0, canvas->width - 1, y + 1});
    int lines = 1;
    if (tone != TONE_PLAIN) /* Its height is measured by drawing it below the canvas. */
        lines = CLAMP(canvas_paragraph(&column, y + 1, style, text) - y - 1, 1, MAX(y, 1));
    canvas_fill(canvas, (struct rect){0, y + 1 - lines, canvas->width, lines}, ' ', THEME_TEXT);
    canvas_paragraph(&column, y + 1 - lines, style, text);
}

/* Draws the map, and on its last line what the rule or the search makes of the cursor's tile. */
static void draw_explained_map(struct explorer *explorer, struct scene *scene,
                               const struct canvas *map)
{
    char *remark = commentary_on_cursor(explorer, scene);
    draw_map(explorer, scene, map);
    if (remark)
        canvas_print(map, 0, map->height - 1, THEME_ACCENT, " %s ", remark);
    free(remark);
}

static void draw_save_failure(const char *cause, const struct canvas *canvas, int y)
{
    char *text = alloc_format("Autosave failed: %s. S saves elsewhere", cause);
    draw_message(text, TONE_BAD, canvas, y);
    free(text);
}

static void draw_hints(const struct explorer *explorer, const struct canvas *canvas, int y)
{
    char hints[512];
    if (explorer->panel)
        panel_hints(explorer->panel, hints, sizeof hints);
    else
        keys_hints(explorer_mode(explorer), hints, sizeof hints);
    theme_hints(canvas, y, hints);
}

void screen_draw(struct explorer *explorer, const struct canvas *canvas)
{
    struct editor *editor = &explorer->editor;
    struct panel *panel = explorer->panel;
    struct canvas room = canvas_part(
        canvas, (struct rect){0, SCREEN_LINES_ABOVE, canvas->width, canvas->height - SCREEN_LINES});
    int side = panel ? panel->side : 0;
    explorer->room = (struct point){room.width, room.height};
    explorer->map_size =
        (struct point){side && room.width - side < NARROWEST_MAP ? 0 : room.width - side,
                       room.height - explorer->painter.on};
    struct canvas map =
        canvas_part(&room, (struct rect){0, 0, explorer->map_size.x, explorer->map_size.y});

    struct scene scene = view_options_scene(&explorer->view_options, editor);
    scene.cursor = explorer->cursor;
    scene.plain = explorer_is_plain(explorer);
    scene.unlit = explorer->perspective == PERSPECTIVE_MAP &&
                  step_marks_want_no_light(&explorer->view_options.step_marks, scene.layer);
    replay_show(&explorer->replay, &scene);
    painter_show(&explorer->painter, editor, &scene);
    draw_explained_map(explorer, &scene, &map);
    if (explorer->painter.on)
        paint_bar_draw(&explorer->painter, &scene, &room, map.height);
    if (explorer->view_options.shows_next && !panel)
        draw_preview(explorer, &scene, &map);
    if (explorer_mode(explorer) == MODE_ENDING && !panel)
        draw_ending(explorer, &map);
    if (panel) {
        struct canvas beside =
            canvas_part(&room, (struct rect){map.width, 0, room.width - map.width, room.height});
        panel->draw(panel, editor, side ? &beside : &room);
    }

    int bottom = canvas->height - 1;
    const char *save_failure = autosaver_failure(&editor->autosaver);
    if (editor->message.text[0])
        draw_message(editor->message.text, editor->message.tone, canvas, bottom - 1);
    else if (save_failure)
        draw_save_failure(save_failure, canvas, bottom - 1);
    else
        status_draw_facts(explorer, &scene, canvas, bottom - 1);
    draw_hints(explorer, canvas, bottom);
    status_draw(explorer, canvas, 0);
}
