/* The preview of the next step: a copy of the game one step later, in a corner of the map. */
#include "explorer/explorer.h"
#include "formats/rows.h"
#include "tui/theme.h"

enum {
    QUICK_TO_PREVIEW = 1 << 16, /* tiles; on a larger map the preview waits for a pause */
    PAUSE_MS = 150,
    NARROWEST_PREVIEW = 18,
};

static bool is_current(const struct preview *preview, const struct editor *editor)
{
    return preview->version == editor->version &&
           tile_same(preview->player, game_player(&editor->document.game));
}

int64_t preview_tick(struct explorer *explorer, int64_t now, bool *changed)
{
    struct preview *preview = &explorer->preview;
    const struct editor *editor = explorer_shown(explorer);
    if (!preview->on || is_current(preview, editor))
        return APP_IDLE;
    bool quick = grid_interior(&editor_layer(editor)->grid) <= QUICK_TO_PREVIEW;
    if (!preview->due)
        preview->due = quick ? now : now + PAUSE_MS;
    if (preview->due > now)
        return preview->due;
    preview->due = 0;
    *changed = true;
    game_free(&preview->next);
    preview->version = editor->version;
    preview->player = game_player(&editor->document.game);
    struct moment target;
    if (!game_step_target(editor_layer(editor), 1, &target))
        return APP_IDLE;
    preview->next = game_clone(&editor->document.game);
    preview->on = world_seek(&preview->next.world, editor->document.layer, target, &editor->build,
                             &(struct error){0});
    preview->version = preview->on ? editor->version : 0;
    return APP_IDLE;
}

/* Places the preview in the corner farthest from the player, on about a quarter of the canvas. */
static struct rect choose_area(const struct explorer *explorer, const struct scene *scene,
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
static struct canvas draw_frame(const struct canvas *canvas, struct rect area, const char *title)
{
    struct canvas window = canvas_part(canvas, area);
    bool left = area.x == 0, top = area.y == 0;
    canvas_fill(&window, canvas_area(&window), ' ', THEME_STATUS);
    canvas_text(&window, 1, top ? window.height - 1 : 0,
                (struct style){THEME_GOLD, THEME_BAR, STYLE_STANDOUT}, title);
    return canvas_part(&window, (struct rect){!left, !top, window.width - 1, window.height - 1});
}

void preview_draw(const struct explorer *explorer, const struct scene *scene,
                  const struct canvas *canvas)
{
    const struct preview *preview = &explorer->preview;
    bool current = is_current(preview, explorer_shown(explorer));
    struct rect area = choose_area(explorer, scene, canvas);
    if (!current || !preview->next.world.layers) {
        draw_frame(canvas, area, current ? "next: nothing" : "next: ...");
        return;
    }
    struct scene next = scene_of(&preview->next.world.layers[scene->layer->index]);
    next.raw = scene->raw;
    next.plain = scene->plain;
    next.torch = scene->torch;
    next.play = scene->play;
    if (tile_exists(scene->player))
        next.player = game_player(&preview->next);

    struct canvas inside = draw_frame(
        canvas, area,
        phrase_of("next: %s %d", layer_step_word(next.layer), next.layer->state.at.step).text);
    const struct grid *grid = &next.layer->grid;
    if (next.plain)
        plain_view.draw(&next, &(struct camera){0}, &inside);
    else if (raster_is_fine(canvas) && grid->width <= inside.width &&
             grid->height <= 2 * inside.height)
        view_whole(&next, &inside);
    else /* Shrinking would leave tiles out, so show the part around the player. */
        rows_view.draw(&next, &(struct camera){0}, &inside);
}
