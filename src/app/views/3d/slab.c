#include "views/3d/slab.h"

#include "views/3d/block.h"
#include "views/3d/ray.h"

/*
 * A tile eastward goes 1 right and SLOPE down the picture. One southward goes SKEW left and its
 * projection's tilt down.
 */
#define SLOPE 0.125
#define SKEW 0.6

/* In pixels to a tile: the least at which a whole layer is shown, and that of a cutaway. */
#define FINEST_WHOLE 0.6
#define CUTAWAY_SCALE 2.0

#define USUAL_WALL 1.3 /* the height that the layout leaves room for */

struct projection {
    double tilt;
    double lift;              /* how far up the picture a height of one tile goes */
    double base;              /* and how far down the slab's edge goes */
    struct pixel south, east; /* the pixels of that edge */
};

static struct projection projection_of(const struct slab *slab)
{
    static const struct projection front = {
        0.6, 1.3, 1.4, {0x6C6C6C, 0.5F, 0}, {0x444444, 0.37F, 0}};
    static const struct projection behind = {
        0.27, 0.4, 1.2, {0x3A3A3A, 0.25F, 0}, {0x262626, 0.25F, 0}};
    struct projection projection = slab->behind ? behind : front;

    /* Heights grow with the map, or a large one would look flat. */
    double relief = sqrt(MAX(slab->size.y / 18, 1));
    projection.lift *= relief;
    projection.base *= relief;
    return projection;
}

/* Returns what the walls and the base add to the picture's height, in tiles. */
static double bulk(struct projection projection)
{
    return projection.base + projection.lift * USUAL_WALL;
}

struct vector slab_extent(const struct slab *slab)
{
    struct projection projection = projection_of(slab);
    double down = SLOPE * slab->size.x + projection.tilt * slab->size.y + bulk(projection);
    return (struct vector){slab->scale * (slab->size.x + SKEW * slab->size.y), slab->scale * down};
}

double slab_thickness(const struct slab *slab)
{
    struct projection projection = projection_of(slab);
    double deepest = MIN(slab->size.y, slab->size.x / SKEW);
    return slab->scale * ((projection.tilt + SLOPE * SKEW) * deepest + bulk(projection));
}

static struct slab slab_of(const struct grid *grid, struct rect tiles, struct vector room)
{
    struct tile first = {tiles.x, tiles.y};
    struct tile last = {tiles.x + tiles.width - 1, tiles.y + tiles.height - 1};
    struct vector corner = geometry_centre(grid, first);
    struct vector span = vector_along(geometry_centre(grid, last), corner, -1);
    struct slab slab = {
        .tiles = tiles, .middle = vector_along(corner, span, 0.5), .size = span, .scale = 1};
    struct vector extent = slab_extent(&slab);
    slab.scale = MIN(room.x / extent.x, room.y / extent.y);
    return slab;
}

/*
 * Returns the first of `shown` rows or columns, out of `all`, that have `focus` near their middle.
 */
static int cut_from(int focus, int shown, int all)
{
    int jump = MAX(shown / 8, 1) * 2, first = (focus - shown / 2 + jump / 2) / jump * jump;
    return CLAMP(first, 0, all - shown);
}

struct slab slab_fit(const struct grid *grid, struct tile focus, struct vector room)
{
    struct slab whole = slab_of(grid, (struct rect){0, 0, grid->width, grid->height}, room);
    if (whole.scale >= FINEST_WHOLE)
        return whole;
    int columns = (int)(MIN(room.x, 3 * room.y) / CUTAWAY_SCALE * 0.8);
    int width = CLAMP(columns, GRID_MIN_SIDE, grid->width);
    int height = CLAMP(columns / 2, GRID_MIN_SIDE, grid->height);
    return slab_of(grid,
                   (struct rect){cut_from(focus.col, width, grid->width),
                                 cut_from(focus.row, height, grid->height), width, height},
                   room);
}

bool slab_shows(const struct slab *slab, struct tile tile)
{
    int col = tile.col - slab->tiles.x, row = tile.row - slab->tiles.y;
    return col >= 0 && col < slab->tiles.width && row >= 0 && row < slab->tiles.height;
}

struct vector slab_project(const struct slab *slab, struct vector position, double height)
{
    struct vector local = vector_along(position, slab->middle, -1);
    struct projection projection = projection_of(slab);
    double ground =
        SLOPE * local.x + projection.tilt * local.y + bulk(projection) / 2 - projection.base;
    struct vector flat = {local.x - SKEW * local.y, ground - projection.lift * height};
    return vector_along(slab->at, flat, slab->scale);
}

/* A column of pixels being painted from the bottom up, as its ray goes from front to back. */
struct column {
    const struct slab *slab;
    const struct scene *scene;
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
    struct projection projection = projection_of(column->slab);
    double edge = row_at(column, 0, 0);
    double bottom = floor(edge + MAX(round(projection.base * column->slab->scale), 1) - 0.5);
    column->y = (int)CLAMP(bottom, -1, column->y);
    paint_up_to(column, edge, east ? projection.east : projection.south);
}

/* As in any isometric game, a wall is cut down where it would hide the floor behind it. */
static double shown_top(const struct column *column, struct tile tile)
{
    struct projection projection = projection_of(column->slab);
    double top = block_top(column->scene, tile), rise = projection.tilt / projection.lift;
    if (!scene_is_wall(column->scene, tile))
        return top;
    for (int rows = 1; rows <= tile.row && (rows - 0.8) * rise < top; rows++) {
        struct tile behind = {MAX(tile.col - rows / 2, 0), tile.row - rows};
        if (!scene_is_wall(column->scene, behind))
            top = MIN(top, block_top(column->scene, behind) + (rows - 0.8) * rise);
    }
    return top;
}

/* Returns the pixel for a block's top or, with `side`, for the side that faces the viewer. */
static struct pixel block_pixel(const struct column *column, const struct block *block, bool side)
{
    const struct surface *surface = &block->surface;
    struct lighting lighting = block->lighting;
    lighting.glow = tile_kinds[surface->kind].glows ? 0 : surface->glow;
    if (column->slab->behind) {
        lighting.ambient = lighting.ambient * 3 / 4;
        lighting.glow /= 2;
    }
    colour base = colour_scale(surface->paper, side ? 150 : 300);
    /* Rock is dark on top, as in the flat views, and shows its colour on its sides. */
    if (block->wall)
        base = side ? colour_scale(colour_mix(surface->colours->ink, 0x606060, 128), 132)
                    : colour_scale(surface->colours->edge, (int)(150 + 90 * column->top));
    struct pixel pixel = block_shade(column->scene, block, base, lighting);
    /* Among 256 colours any hue would be too light for rock, so it is grey. */
    if (block->wall && !block->tint && column->scene->colours == 256)
        pixel.colour =
            palette_shade(palette_colours(TILE_WALL, BIOME_ROCK), colour_scale(base, 200),
                          (struct lighting){.ambient = lighting.ambient + lighting.torch}, 256);
    if (block->wall)
        pixel.cover = column->slab->behind || lighting.remembered ? 0.3F : side ? 0.6F : 1;
    else if (!tile_kinds[surface->kind].walkable)
        pixel.stroke = tile_kinds[surface->kind].glyph;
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
        paint_up_to(column, far, (struct pixel){COLOUR_GROUND, 0, 0});
        return;
    }
    struct block block = block_at(column->scene, tile);
    if (top - foot > 0.2)
        paint_up_to(column, row_at(column, ray->entry, top), block_pixel(column, &block, true));
    paint_up_to(column, far, block_pixel(column, &block, false));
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

void slab_paint(const struct slab *slab, const struct scene *scene, const struct raster *raster)
{
    for (int x = 0; x < raster->width; x++)
        paint_column(&(struct column){
            .slab = slab, .scene = scene, .raster = raster, .x = x, .y = raster->height - 1});
}
