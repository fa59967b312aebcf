#include "views/3d/slab.h"

#include "views/3d/block.h"
#include "views/3d/ray.h"
#include "views/torch.h"

/*
 * A tile eastward goes 1 right and SLOPE down the picture. One southward goes SKEW left and its
 * stance's tilt down.
 */
#define SLOPE 0.125
#define SKEW 0.6

/* In pixels to a tile. */
#define FINEST_WHOLE 0.6
#define CUTAWAY_SCALE 2.0

#define USUAL_WALL 1.3 /* the height that the layout leaves room for */

struct stance {
    double tilt;
    double lift;              /* how far up the picture a height of one tile goes */
    double base;              /* and how far down the slab's edge goes */
    struct pixel south, east; /* of that edge */
};

static struct stance stance_of(const struct slab *slab)
{
    static const struct stance front = {0.6, 1.3, 1.4, {0x6C6C6C, 0.5F, 0}, {0x444444, 0.37F, 0}};
    static const struct stance behind = {
        0.27, 0.4, 1.2, {0x3A3A3A, 0.25F, 0}, {0x262626, 0.25F, 0}};
    struct stance stance = slab->behind ? behind : front;

    /* Heights grow with the map, or a large one would look flat. */
    double relief = sqrt(MAX(slab->size.y / 18, 1));
    stance.lift *= relief;
    stance.base *= relief;
    return stance;
}

/* What walls and base add to the picture's height, in tiles. */
static double bulk(struct stance stance)
{
    return stance.base + stance.lift * USUAL_WALL;
}

struct vector slab_extent(const struct slab *slab)
{
    struct stance stance = stance_of(slab);
    double down = SLOPE * slab->size.x + stance.tilt * slab->size.y + bulk(stance);
    return (struct vector){slab->scale * (slab->size.x + SKEW * slab->size.y), slab->scale * down};
}

double slab_thickness(const struct slab *slab)
{
    struct stance stance = stance_of(slab);
    double deepest = MIN(slab->size.y, slab->size.x / SKEW);
    return slab->scale * ((stance.tilt + SLOPE * SKEW) * deepest + bulk(stance));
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

/* The first of `shown` places out of `all` around `focus`. It moves in jumps, and stays even. */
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
    struct stance stance = stance_of(slab);
    double ground = SLOPE * local.x + stance.tilt * local.y + bulk(stance) / 2 - stance.base;
    struct vector flat = {local.x - SKEW * local.y, ground - stance.lift * height};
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
    struct stance stance = stance_of(column->slab);
    double edge = row_at(column, 0, 0);
    double bottom = floor(edge + MAX(round(stance.base * column->slab->scale), 1) - 0.5);
    column->y = (int)CLAMP(bottom, -1, column->y);
    paint_up_to(column, edge, east ? stance.east : stance.south);
}

/* As in any isometric game, a wall is cut down where it would hide the floor behind it. */
static double shown_top(const struct column *column, struct tile tile)
{
    struct stance stance = stance_of(column->slab);

    double top = block_top(column->scene, tile), rise = stance.tilt / stance.lift;
    if (!scene_is_wall(column->scene, tile))
        return top;
    for (int rows = 1; rows <= tile.row && (rows - 0.4) * rise < top; rows++) {
        struct tile behind = {MAX(tile.col - rows / 2, 0), tile.row - rows};
        if (!scene_is_wall(column->scene, behind))
            top = MIN(top, block_top(column->scene, behind) + (rows - 0.4) * rise);
    }
    return top;
}

static bool is_dim(const struct column *column, const struct block *block)
{
    return column->slab->behind || block->light == TORCH_REMEMBERED;
}

/* A wall in shade keeps its hue, which some ramps have lost by their third step. */
static struct pixel shaded_pixel(const struct column *column, const struct block *block,
                                 float cover)
{
    colour third = block->ramp->steps[2];
    int step = colour_red(third) == colour_blue(third) ? 3 : 2;
    struct pixel pixel = block_shade(block, column->raster, step / (RAMP_STEPS - 1.0));
    pixel.cover = cover;
    return pixel;
}

static struct pixel top_pixel(const struct column *column, const struct block *block,
                              struct tile tile)
{
    bool dim = is_dim(column, block);
    if (dim && block->wall)
        return shaded_pixel(column, block, 0.3F);
    double share = block_top(column->scene, tile) / BLOCK_HIGHEST_WALL;
    double light = block->wall ? 0.33 + 0.38 * share : 0.88;
    if (column->slab->scale >= 3)
        light += 0.05 * block->grain - 0.02;

    struct pixel pixel = block_shade(block, column->raster, dim ? 0.56 : light);
    if (block->wall)
        pixel.cover = 1;
    else if (!block->marked)
        pixel.cover = 0;
    return pixel;
}

static void paint_tile(struct column *column, struct tile tile)
{
    const struct ray *ray = &column->ray;
    const struct scene *scene = column->scene;
    bool unseen = torch_light(scene->torch, scene->layer, tile) == TORCH_UNSEEN;
    double foot = column->top, top = column->top = unseen ? 0 : shown_top(column, tile);
    double far = row_at(column, MIN(ray->exit, column->length), top);
    if (!shows_below(column, far))
        return;
    if (unseen) {
        paint_up_to(column, far, (struct pixel){0x121212, 0, 0});
        return;
    }

    struct block block = block_at(scene, tile);
    struct pixel flat = top_pixel(column, &block, tile), side = flat;
    if (!is_dim(column, &block) && top - foot > 0.5)
        side = shaded_pixel(column, &block, 0.6F);
    paint_up_to(column, row_at(column, ray->entry, top), side);
    paint_up_to(column, far, flat);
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
