/* The view of offset rows, which is the usual one. */
#include "views/view.h"

#include "formats/rows.h"
#include "palette/palette.h"

void view_clear(const struct canvas *canvas)
{
    canvas_fill(canvas, canvas_area(canvas), ' ', (struct style){COLOUR_PLAYER, COLOUR_VOID, 0});
}

static struct tile rows_view_locate(const struct grid *grid, const struct camera *camera,
                                    struct point size, struct point cell)
{
    (void)size;
    return rows_locate(grid, (struct point){camera->origin.x + cell.x, camera->origin.y + cell.y});
}

static void rows_view_draw(const struct scene *unlit, struct camera *camera,
                           const struct canvas *canvas)
{
    struct scene scene = scene_begin(unlit, canvas);
    const struct grid *grid = &scene.layer->grid;
    camera->centred = scene.torch != NULL;
    camera_follow(camera, rows_glyph(grid, scene_focus(&scene)), rows_extent(grid), canvas);
    view_clear(canvas);

    struct point origin = camera->origin, size = rows_tile_size(grid);
    struct tile first = rows_locate(grid, origin);
    struct tile last =
        rows_locate(grid, (struct point){origin.x + canvas->width, origin.y + canvas->height});
    for (int row = MAX(first.row - 1, 0); row <= MIN(last.row + 1, grid->height - 1); row++) {
        for (int col = MAX(first.col - 1, 0); col <= MIN(last.col + 1, grid->width - 1); col++) {
            struct tile tile = {col, row};
            struct cell cell = scene_cell(&scene, tile);
            struct point corner = rows_corner(grid, tile), glyph = rows_glyph(grid, tile);
            canvas_fill(canvas,
                        (struct rect){corner.x - origin.x, corner.y - origin.y, size.x, size.y},
                        ' ', cell.style);
            canvas_put(canvas, glyph.x - origin.x, glyph.y - origin.y, cell.glyph, cell.style);
        }
    }
    scene_end(&scene);
}

const struct view rows_view = {"rows", rows_view_draw, rows_view_locate};

void view_whole(const struct scene *scene, const struct canvas *canvas)
{
    struct point extent = rows_extent(&scene->layer->grid);
    bool fits = extent.x <= canvas->width && extent.y <= canvas->height;
    (fits ? &rows_view : &overview_view)->draw(scene, &(struct camera){0}, canvas);
}
