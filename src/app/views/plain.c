/*
 * The plain view, which shows only what is alive. A pattern that does not fit as rows is drawn in
 * block glyphs, up to two tiles to a cell. A cursor always brings back the rows, so that it and the
 * mouse can point at every tile.
 */
#include "base/integer.h"
#include "formats/rows.h"
#include "views/raster.h"
#include "views/view.h"

/* Lengths here are in quarters: a cell has two across and two down. */
enum { QUARTERS = 4 };

/* Returns the size of a tile. Staggered tiles need an even size, to be moved by a half. */
static struct point choose_size(const struct scene *scene, const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    struct point rows = rows_tile_size(grid), extent = rows_extent(grid);
    bool fits = extent.x <= canvas->width && extent.y <= canvas->height;
    bool squares = grid->shape == SHAPE_SQUARE;
    if (fits || tile_exists(scene->cursor) || (!raster_has_blocks(canvas) && !squares))
        return (struct point){2 * rows.x, 2 * rows.y};
    if (!raster_has_blocks(canvas))
        return (struct point){2, 2};
    return grid->shape == SHAPE_FLAT ? (struct point){4, 2} : (struct point){2, 1};
}

static struct point corner_of(const struct grid *grid, struct point size, struct tile tile)
{
    struct point point = grid_point(grid, tile), scale = grid->facts->scale;
    return (struct point){point.x * size.x / scale.x, point.y * size.y / scale.y};
}

/* Returns the cell of the whole picture that has a tile's glyph. */
static struct point glyph_of(const struct grid *grid, struct point size, struct tile tile)
{
    struct point corner = corner_of(grid, size, tile);
    return (struct point){corner.x / 2 + (size.x / 2 - 1) / 2, corner.y / 2};
}

static struct tile tile_at(const struct grid *grid, struct point size, struct point quarter)
{
    struct tile rough = {(int)integer_floor(quarter.x, size.x),
                         (int)integer_floor(quarter.y, size.y)};
    struct point corner = corner_of(grid, size, rough);
    return (struct tile){rough.col - (quarter.x < corner.x), rough.row - (quarter.y < corner.y)};
}

static struct tile plain_locate(const struct grid *grid, const struct camera *camera,
                                struct point size, struct point cell)
{
    (void)size;
    if (!camera->scale.x)
        return NO_TILE;
    return tile_at(
        grid, camera->scale,
        (struct point){2 * (camera->origin.x + cell.x), 2 * (camera->origin.y + cell.y)});
}

/* Returns the tile in the middle of the box round the live tiles. */
static struct tile middle_of_pattern(const struct scene *scene)
{
    const struct plane *live = scene_live(scene);
    struct tile least = {live->width, live->height}, most = NO_TILE;
    for (int row = 0; row < live->height; row++) {
        for (int word = 0; word < live->stride; word++) {
            uint64_t bits = plane_row(live, row)[word];
            if (!bits)
                continue;
            int first = word * PLANE_WORD_BITS + __builtin_ctzll(bits);
            int last = (word + 1) * PLANE_WORD_BITS - 1 - __builtin_clzll(bits);
            least = (struct tile){MIN(least.col, first), MIN(least.row, row)};
            most = (struct tile){MAX(most.col, last), row};
        }
    }
    if (!tile_exists(most))
        return grid_centre(&scene->layer->grid);
    return (struct tile){(least.col + most.col + 1) / 2, (least.row + most.row + 1) / 2};
}

/* Follows the cursor or a digger. Without one, the camera stays wherever it has been panned to. */
static void aim(struct camera *camera, const struct scene *scene, const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    struct point size = choose_size(scene, canvas),
                 middle = {canvas->width / 2, canvas->height / 2};
    struct tile focus = tile_exists(scene->cursor) ? scene->cursor : scene->head;
    if (!camera->placed && !tile_exists(focus))
        focus = middle_of_pattern(scene);

    /* When the tiles change size, the focus or the middle keeps its place on the screen. */
    if (camera->placed && (camera->scale.x != size.x || camera->scale.y != size.y)) {
        struct tile pivot = tile_exists(focus) ? focus : plain_locate(grid, camera, middle, middle);
        struct point was = glyph_of(grid, camera->scale, pivot), is = glyph_of(grid, size, pivot);
        camera->origin.x += is.x - was.x;
        camera->origin.y += is.y - was.y;
    }
    camera->centred = false;
    camera->scale = size;
    struct point extent = {(grid->width * size.x + grid->facts->odd_row_shift * size.x / 2 + 1) / 2,
                           (grid->height * size.y + grid->facts->even_col_drop * size.y / 2 + 1) /
                               2};
    camera_follow(camera,
                  tile_exists(focus) ? glyph_of(grid, size, focus)
                                     : point_sum(camera->origin, 1, middle),
                  extent, canvas);
}

static struct cell cell_of(const struct scene *scene, struct tile tile)
{
    if (!grid_contains(&scene->layer->grid, tile))
        return (struct cell){' ', {COLOUR_VOID, COLOUR_VOID, 0}};
    return scene_cell(scene, tile);
}

/* On hexes half a tile may lose its tint, but it stays alive or dead. */
static struct cell block_cell(const struct scene *scene, const struct tile tiles[QUARTERS])
{
    colour colours[QUARTERS];
    int ranks[QUARTERS];
    for (int i = 0; i < QUARTERS; i++) {
        colours[i] = cell_of(scene, tiles[i]).style.paper;
        ranks[i] = colour_brightness(colours[i]);
    }
    return raster_quadrants(colours, ranks);
}

static struct cell draw_cell(const struct scene *scene, struct point size, struct point at)
{
    const struct grid *grid = &scene->layer->grid;
    struct tile tiles[QUARTERS];
    for (int i = 0; i < QUARTERS; i++)
        tiles[i] = tile_at(grid, size, (struct point){2 * at.x + i % 2, 2 * at.y + i / 2});
    if (size.y < 2 << grid->facts->even_col_drop) /* Then a cell has parts of several tiles. */
        return block_cell(scene, tiles);
    struct cell cell = cell_of(scene, tiles[0]);
    struct point glyph = glyph_of(grid, size, tiles[0]);
    if (glyph.x != at.x || glyph.y != at.y)
        cell.glyph = ' ';
    return cell;
}

static void plain_draw(const struct scene *given, struct camera *camera,
                       const struct canvas *canvas)
{
    struct scene plain = *given;
    plain.plain = true;
    struct scene scene = scene_begin(&plain, canvas);
    aim(camera, &scene, canvas);
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            *canvas_at(canvas, x, y) = draw_cell(
                &scene, camera->scale, (struct point){camera->origin.x + x, camera->origin.y + y});
    scene_end(&scene);
}

const struct view plain_view = {"plain", plain_draw, plain_locate};
