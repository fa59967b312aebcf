/* The view in which floor tiles have outlines. */
#include <stdlib.h>

#include "palette/palette.h"
#include "views/view.h"

enum { PATTERN_ROWS = 3, OUTLINE_INK = 0x808080 };

/* One tile in characters. `o` is its glyph, `:` the rest of its inside and `^` a tip. */
struct pattern {
    const char *rows[PATTERN_ROWS];
    struct point glyph;
    struct point scale; /* characters to a point */
};

static const struct pattern patterns[] = {
    [SHAPE_POINTY] = {{" /^\\ ", "|:o:|", " \\^/ "}, {2, 1}, {2, 2}},
    [SHAPE_FLAT] = {{" __ ", "/o:\\", "\\__/"}, {1, 1}, {3, 1}},
    [SHAPE_SQUARE] = {{"+---+", "|:o:|", "+---+"}, {2, 1}, {2, 1}},
};

static struct point corner_of(const struct grid *grid, struct tile tile)
{
    struct point point = grid_point(grid, tile), scale = patterns[grid->shape].scale;
    return (struct point){point.x * scale.x, point.y * scale.y};
}

/* A tile near a character; the one that holds it is this or a neighbour. */
static struct tile roughly(const struct grid *grid, struct point character)
{
    struct point scale = patterns[grid->shape].scale;
    return grid_point_tile(grid, (struct point){character.x / scale.x, character.y / scale.y});
}

static struct tile honeycomb_locate(const struct grid *grid, const struct camera *camera,
                                    struct point size, struct point cell)
{
    (void)size;
    struct point glyph = patterns[grid->shape].glyph;
    struct point wanted = {camera->origin.x + cell.x - glyph.x,
                           camera->origin.y + cell.y - glyph.y};
    struct tile near = roughly(grid, wanted), best = near;
    int least = INT32_MAX;
    for (int i = 0; i < 9; i++) {
        struct tile tile = {near.col + i % 3 - 1, near.row + i / 3 - 1};
        struct point corner = corner_of(grid, tile);
        int distance = abs(corner.x - wanted.x) + 2 * abs(corner.y - wanted.y);
        if (distance < least) {
            least = distance;
            best = tile;
        }
    }
    return best;
}

/* Walls go first and fill their edges too, so that they run together where no outline follows. */
static void draw_tile(const struct pattern *pattern, struct cell look, bool outlined,
                      struct point corner, const struct canvas *canvas)
{
    for (int y = 0; y < PATTERN_ROWS; y++) {
        for (int x = 0; pattern->rows[y][x]; x++) {
            char mark = pattern->rows[y][x];
            struct cell *cell = canvas_at(canvas, corner.x + x, corner.y + y);
            bool lid = mark == '_' && y == 0; /* drawn in the lowest row of the tile above */
            if (!cell || mark == ' ' || (lid && !outlined))
                continue;
            if (mark == 'o' || mark == ':' || !outlined)
                *cell = (struct cell){mark == 'o' ? look.glyph : ' ', look.style};
            else if (lid)
                *cell = (struct cell){'_', {OUTLINE_INK, cell->style.paper, STYLE_FAINT}};
            else
                *cell = (struct cell){mark == '^' ? ' ' : (uint32_t)mark,
                                      {OUTLINE_INK, COLOUR_GROUND, STYLE_FAINT}};
        }
    }
}

static bool is_slope(const struct cell *cell)
{
    return cell->glyph == '/' || cell->glyph == '\\';
}

/* The tip of a wall between two outlines would stand out as a spike. */
static void blunt_tips(const struct canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 1; x < canvas->width - 1; x++) {
            struct cell *cell = canvas_at(canvas, x, y);
            if (is_slope(cell - 1) && is_slope(cell + 1))
                cell->style = cell[-1].style;
        }
    }
}

static void honeycomb_draw(const struct scene *scene, struct camera *camera,
                           const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    const struct pattern *pattern = &patterns[grid->shape];
    struct point focus = corner_of(grid, scene_focus(scene));
    struct point extent = {
        (grid->width * grid->facts->scale.x + grid->facts->odd_row_shift) * pattern->scale.x + 1,
        (grid->height * grid->facts->scale.y + grid->facts->even_col_drop) * pattern->scale.y + 1};
    camera_follow(camera, (struct point){focus.x + pattern->glyph.x, focus.y + pattern->glyph.y},
                  extent, canvas);
    view_clear(canvas);

    struct point origin = camera->origin;
    struct tile first = roughly(grid, origin);
    struct tile last =
        roughly(grid, (struct point){origin.x + canvas->width, origin.y + canvas->height});
    for (int outlined = 0; outlined <= 1; outlined++) {
        for (int row = MAX(first.row - 2, 0); row <= MIN(last.row + 1, grid->height - 1); row++) {
            for (int col = MAX(first.col - 2, 0); col <= MIN(last.col + 1, grid->width - 1);
                 col++) {
                struct tile tile = {col, row};
                struct point corner = corner_of(grid, tile);
                if (scene_shows_floor(scene, tile) == outlined)
                    draw_tile(pattern, scene_cell(scene, tile), outlined,
                              (struct point){corner.x - origin.x, corner.y - origin.y}, canvas);
            }
        }
    }
    blunt_tips(canvas);
}

const struct view honeycomb_view = {"honeycomb", honeycomb_draw, honeycomb_locate};
