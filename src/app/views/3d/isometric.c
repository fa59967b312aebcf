/* The view of a layer as a slab seen from above and to one side, without perspective. */
#include "tui/theme.h"
#include "views/3d/solid.h"

/*
 * A tile eastward goes 1 right and SLOPE down the picture. One southward goes SKEW left and TILT
 * down. A height of one tile goes LIFT up, and the slab's edge goes BASE down.
 */
#define SLOPE 0.125
#define SKEW 0.5
#define TILT 0.8
#define LIFT 1.1
#define BASE 1.2
#define BULK (BASE + 1.3 * LIFT) /* what the base and the usual wall add to its height */

/* In pixels to a tile: the least at which a whole layer is shown, and that of a cutaway. */
#define FINEST_WHOLE 0.6
#define CUTAWAY_SCALE 2.0

struct slab {
    struct box tiles;          /* those that it shows */
    struct vector middle;      /* their centre, in the grid's geometry */
    struct vector size;        /* from the first one's centre to the last one's */
    double scale;              /* pixels to a tile, across the picture */
    struct vector at;          /* the pixel in the middle of its picture */
    const struct scene *scene; /* These two are set while it is drawn. */
    const struct canvas *canvas;
};

static struct slab slab_of(const struct grid *grid, struct box tiles, struct vector room)
{
    struct vector corner = geometry_centre(grid, tiles.first);
    struct vector span = vector_to(grid, corner, tiles.last);
    double scale = 0.96 * MIN(room.x / (span.x + SKEW * span.y),
                              room.y / (SLOPE * span.x + TILT * span.y + BULK));
    return (struct slab){tiles, vector_sum(corner, 0.5, span), span, scale,
                         .at = {room.x / 2, room.y / 2}};
}

/* Returns the first of `shown` rows or columns, out of `all`, with `focus` near their middle. */
static int cut_from(int focus, int shown, int all)
{
    int jump = MAX(shown / 8, 1) * 2, first = (focus - shown / 2 + jump / 2) / jump * jump;
    return CLAMP(first, 0, all - shown);
}

/* Returns all of the grid or, if that would be too fine to read, a cutaway around `focus`. */
static struct slab slab_fit(const struct grid *grid, struct point focus, struct point cells)
{
    struct vector room = {cells.x, 2 * cells.y};
    struct slab whole =
        slab_of(grid, (struct box){{0, 0}, {grid->width - 1, grid->height - 1}}, room);
    if (whole.scale >= FINEST_WHOLE)
        return whole;
    int columns = (int)(MIN(room.x, 2 * room.y) / CUTAWAY_SCALE * 0.8);
    int width = CLAMP(columns, GRID_MIN_SIDE, grid->width);
    int height = CLAMP(columns / 2, GRID_MIN_SIDE, grid->height);
    struct tile first = {cut_from(focus.x, width, grid->width),
                         cut_from(focus.y, height, grid->height)};
    return slab_of(grid, (struct box){first, {first.col + width - 1, first.row + height - 1}},
                   room);
}

static bool slab_shows(const struct slab *slab, struct tile tile)
{
    return tile.col >= slab->tiles.first.col && tile.col <= slab->tiles.last.col &&
           tile.row >= slab->tiles.first.row && tile.row <= slab->tiles.last.row;
}

/* Returns the pixel at which a place shows, if it is that high above the ground. */
static struct vector slab_project(const struct slab *slab, struct vector position, double height)
{
    struct vector local = vector_sum(position, -1, slab->middle);
    double ground = SLOPE * local.x + TILT * local.y + BULK / 2 - BASE;
    struct vector flat = {local.x - SKEW * local.y, ground - LIFT * height};
    return vector_sum(slab->at, slab->scale, flat);
}

/* A column of pixels being painted from the bottom up, as its ray goes from front to back. */
struct column {
    const struct slab *slab;
    const struct scene *scene;
    struct blocks *blocks;
    const struct raster *raster;
    int x, y; /* the next pixel */
    struct ray ray;
    double length; /* of the ray within the slab */
    double top;    /* of the last tile */
};

static double row_at(const struct column *column, double distance, double height)
{
    return slab_project(column->slab, ray_at(&column->ray, distance), height).y;
}

static bool shows_below(const struct column *column, double row)
{
    return column->y >= 0 && column->y + 0.5 > row;
}

static void paint_up_to(struct column *column, double row, struct pixel pixel)
{
    for (; shows_below(column, row); column->y--)
        *raster_at(column->raster, column->x, column->y) = pixel;
}

static void paint_base(struct column *column, bool east)
{
    double edge = row_at(column, 0, 0);
    double bottom = floor(edge + MAX(round(BASE * column->slab->scale), 1) - 0.5);
    column->y = (int)CLAMP(bottom, -1, column->y);
    paint_up_to(column, edge,
                (struct pixel){east ? 0x303030 : 0x4E4E4E, .cover = east ? 0.37F : 0.5F});
}

/* As in any isometric game, a wall is cut down where it would hide the floor behind it. */
static double shown_top(const struct column *column, struct tile tile)
{
    const struct block *block = blocks_at(column->blocks, tile);
    double top = block->top, rise = TILT / LIFT;
    if (!block->wall)
        return top;
    for (int rows = 1; rows <= tile.row && (rows - 0.8) * rise < top; rows++) {
        block =
            blocks_at(column->blocks, (struct tile){MAX(tile.col - rows / 2, 0), tile.row - rows});
        if (!block->wall)
            top = MIN(top, block->top + (rows - 0.8) * rise);
    }
    return top;
}

/* Returns the pixel for a block's top or, with `side`, for the side that faces the viewer. */
static struct pixel block_pixel(const struct column *column, const struct block *block, bool side)
{
    const struct surface *surface = &block->surface;
    struct lighting lighting = block->lighting;
    lighting.glow = surface->row->glows || column->scene->colours <= 256 ? 0 : surface->glow;
    colour base = colour_scale(surface->paper, side ? 150 : 280);
    /* Rock is dark on top, as in the flat views, and shows its colour on its sides. */
    int on_top = surface->kind == TILE_WALL ? (int)(50 + 28 * column->top) : 256;
    if (block->wall)
        base = colour_scale(block->stone, side ? 170 : on_top);
    else if (column->scene->colours == 256 && !side && !surface->row->glows)
        base = surface->colour;
    struct pixel pixel = block_shade(column->scene, block, base, block->tint, &lighting);
    if (block->wall)
        pixel.cover = lighting.remembered ? 0.3F : side ? 0.6F : 1;
    else if (!surface->row->walkable)
        pixel.stroke = surface->row->glyph;
    else if (!block->marked)
        pixel.cover = 0;
    return pixel;
}

static void paint_tile(struct column *column, struct tile tile)
{
    const struct ray *ray = &column->ray;
    bool seen = scene_has_seen(column->scene, tile);
    double foot = column->top, top = column->top = seen ? MAX(shown_top(column, tile), 0) : 0;
    double far = row_at(column, MIN(ray->exit, column->length), top);
    if (!shows_below(column, far))
        return;
    if (!seen) {
        paint_up_to(column, far, (struct pixel){.colour = COLOUR_GROUND});
        return;
    }
    const struct block *block = blocks_at(column->blocks, tile);
    if (top - foot > 0.2)
        paint_up_to(column, row_at(column, ray->entry, top), block_pixel(column, block, true));
    paint_up_to(column, far, block_pixel(column, block, false));
}

static void paint_column(struct column *column)
{
    const struct slab *slab = column->slab;
    const struct grid *grid = &column->scene->layer->grid;
    double aside = (column->x + 0.5 - slab->at.x) / slab->scale;
    double south = MIN(slab->size.y / 2, (slab->size.x / 2 - aside) / SKEW);
    double north = MAX(-slab->size.y / 2, (-slab->size.x / 2 - aside) / SKEW);
    if (south <= north)
        return;
    struct vector front = {slab->middle.x + aside + SKEW * south, slab->middle.y + south};
    column->ray = ray_start(grid, front, (struct vector){-SKEW, -1});
    column->length = south - north;

    paint_base(column, south < slab->size.y / 2);
    for (; column->ray.entry < column->length && column->y >= 0; ray_advance(&column->ray)) {
        /* The straight edge passes through gaps in a ragged border of hexes. */
        struct tile tile = column->ray.tile;
        paint_tile(column, (struct tile){CLAMP(tile.col, 0, grid->width - 1),
                                         CLAMP(tile.row, 0, grid->height - 1)});
    }
}

/* Draws the glyph of the player, the cursor or a feature over its tile. */
static void draw_marker(void *context, struct tile tile)
{
    const struct slab *slab = context;
    const struct scene *scene = slab->scene;
    if (!slab_shows(slab, tile) ||
        !(scene_feature(scene, tile).kind || tile_same(tile, scene->player) ||
          tile_same(tile, scene->cursor)))
        return;
    struct vector at =
        slab_project(slab, geometry_centre(&scene->layer->grid, tile), block_top(scene, tile));
    struct cell cell = scene_cell(scene, tile);
    cell.style.flags |= STYLE_STANDOUT;
    canvas_put(slab->canvas, (int)at.x, MAX((int)at.y / 2, 0), cell.glyph, cell.style);
}

/* Marks the rim of a cutaway in the direction of a goal that lies beyond it. */
static void draw_pointer(const struct slab *slab)
{
    const struct scene *scene = slab->scene;
    struct tile goal = scene->layer->map.exit;
    if (!tile_exists(goal) || slab_shows(slab, goal) || !scene_has_seen(scene, goal))
        return;
    struct vector way = vector_to(&scene->layer->grid, slab->middle, goal);
    double beyond = MAX(fabs(way.x) / slab->size.x, fabs(way.y) / slab->size.y);
    struct vector at = slab_project(slab, vector_sum(slab->middle, 0.5 / beyond, way), 0);
    canvas_print(slab->canvas, (int)at.x - 1, (int)(at.y / 2), THEME_ACCENT, "(%c)",
                 layer_landmark(scene->layer, goal));
}

/* In this view the camera's origin is the tile that a cutaway is made around. */
static void isometric_draw(const struct scene *unlit, struct camera *camera,
                           const struct canvas *canvas)
{
    if (!canvas->width || !canvas->height)
        return;
    SCOPED(scene_end) struct scene scene = scene_begin(unlit, canvas);
    struct tile focus = scene_focus(&scene);
    *camera = (struct camera){.origin = {focus.col, focus.row}};
    struct slab slab =
        slab_fit(&scene.layer->grid, camera->origin, (struct point){canvas->width, canvas->height});
    SCOPED_MEMORY struct raster raster = raster_make(canvas);
    for (int i = 0; i < raster.width * raster.height; i++)
        raster.pixels[i].colour = COLOUR_VOID;
    struct blocks blocks = {.scene = &scene};
    for (int x = 0; x < raster.width; x++)
        paint_column(&(struct column){&slab, &scene, &blocks, &raster, x, .y = raster.height - 1});
    raster_show(&raster, canvas);

    slab.scene = &scene;
    slab.canvas = canvas;
    feature_each(scene.layer, slab.tiles.first, slab.tiles.last, draw_marker, &slab);
    draw_pointer(&slab);
    draw_marker(&slab, scene.player);
    draw_marker(&slab, scene.cursor);
}

/* Undoes slab_project() for a place on the ground. */
static struct tile isometric_locate(const struct grid *grid, const struct camera *camera,
                                    struct point size, struct point cell)
{
    if (!size.x || !size.y)
        return NO_TILE;
    struct slab slab = slab_fit(grid, camera->origin, size);
    double across = (cell.x + 0.5 - slab.at.x) / slab.scale;
    double down = (2 * cell.y + 1 - slab.at.y) / slab.scale - BULK / 2 + BASE;
    double south = (down - SLOPE * across) / (TILT + SLOPE * SKEW);
    return geometry_locate(
        grid, vector_sum(slab.middle, 1, (struct vector){across + SKEW * south, south}));
}

const struct view isometric_view = {"isometric", isometric_draw, isometric_locate};
