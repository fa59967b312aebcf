#include "views/3d/terrain.h"

#include "views/3d/block.h"
#include "views/torch.h"

/* In tiles. By then the dusk has swallowed everything, so a larger map costs no more. */
#define FARTHEST 48.0

/* The lamp is held up, a little to the right, so that highlights are off centre. */
#define LAMP_ASIDE 0.15
#define LAMP_ABOVE 0.25
#define LAMP_REACH 4.5 /* where it is half as bright, unless it is a torch */

#define DRUM 0.45
#define SPECKLE 0.04

/* A column being painted from the bottom up, and the tile that its ray is in. */
struct column {
    const struct eye *eye;
    int x, unpainted;
    struct ray ray;
    struct block block;
    double top, foot; /* the heights of this tile and the last */
    bool hidden;      /* a torch's light does not get here */
};

struct space {
    struct vector flat;
    double up;
};

static double space_dot(struct space a, struct space b)
{
    return vector_dot(a.flat, b.flat) + a.up * b.up;
}

static struct space space_unit(struct space v)
{
    double scale = 1 / sqrt(space_dot(v, v) + 1e-12);
    return (struct space){{v.flat.x * scale, v.flat.y * scale}, v.up * scale};
}

static double lamp_strength(const struct column *column, double distance)
{
    const struct torch *torch = column->eye->scene->torch;
    if (!torch)
        return 1 / (1 + distance * distance / (LAMP_REACH * LAMP_REACH));
    double left = 1 - distance / (torch->radius + 1.5);
    return column->hidden || left < 0 ? 0 : 1.3 * left;
}

/* The light of the sky, which is strongest from the west and gives far walls their form. */
static double ambient(const struct column *column, struct space normal, double distance)
{
    if (column->eye->scene->torch)
        return column->block.light == TORCH_UNSEEN ? 0 : 0.12;
    double light = 0.29 - 0.08 * normal.flat.x + 0.05 * normal.flat.y;
    if (column->block.wall)
        light += 0.24 * normal.up;
    return light * (1 - 0.75 * distance / FARTHEST);
}

static double blinn_phong(const struct column *column, double depth, double height,
                          struct space normal)
{
    const struct eye *eye = column->eye;
    struct vector back = vector_along(eye->position, ray_at(&column->ray, depth), -1);
    struct space view = space_unit((struct space){back, eye->height - height});
    struct space lamp =
        space_unit((struct space){vector_along(back, vector_right(eye->ahead), LAMP_ASIDE),
                                  eye->height + LAMP_ABOVE - height});
    struct space half =
        space_unit((struct space){vector_along(view.flat, lamp.flat, 1), view.up + lamp.up});

    double diffuse = MAX(space_dot(normal, lamp), 0), specular = MAX(space_dot(normal, half), 0);
    for (int squarings = 0; squarings < 5; squarings++)
        specular *= specular;
    double distance = vector_length(back), matte = column->block.wall ? 0.38 : 0.8;
    return ambient(column, normal, distance) +
           lamp_strength(column, distance) * (matte * diffuse + 0.2 * specular);
}

/* How much of a pixel, `size` tiles wide, a line of half-width `width` covers from `gap` away. */
static double line_cover(double gap, double width, double size)
{
    double cover = (width - gap) / size + 0.5;
    return CLAMP(cover, 0, MIN(1, 3 * width / size));
}

/* It stays put on the rock, and breaks up the edges between a ramp's few steps. */
static double speckle(double u, double v, double size)
{
    return size < SPECKLE ? 0.028 * block_noise((int)floor(u / SPECKLE), (int)floor(v / SPECKLE))
                          : 0;
}

static struct pixel side_pixel(const struct column *column, int y)
{
    const struct eye *eye = column->eye;
    const struct ray *ray = &column->ray;
    double size = ray->entry / eye->focal, height = eye->height + (eye->horizon - y - 0.5) * size;
    double light = blinn_phong(column, ray->entry, height, (struct space){ray->face, 0});

    /* Each column is a pile of drums, like basalt. Their joints show the perspective. */
    double drums = (column->top - height) / DRUM + 0.25 * column->block.grain;
    int id = ray->tile.col * GRID_MAX_SIDE + ray->tile.row, drum = (int)floor(drums);
    light *= 1 + 0.07 * column->block.grain + 0.08 * block_noise(drum, id);
    if (drums > 0.5 && size < DRUM / 4 && (drums - drum) * DRUM < MAX(size, 0.02))
        light *= 0.76;

    struct vector local = vector_along(ray_at(ray, ray->entry), ray->centre, -1);
    double across = vector_dot(local, vector_right(ray->face));
    light += speckle(across / 2 + id % 64, height, size);

    double half_side = ray->grid->shape == SHAPE_SQUARE ? 0.5 : 0.2887;
    double stretch = size / MAX(fabs(vector_dot(ray->direction, ray->face)), 0.2);
    light *= 1 - 0.3 * line_cover(half_side - fabs(across), 0.02, stretch);
    light *= 1 - 0.35 * MAX(1 - (height - column->foot) / 0.15, 0);
    light *= column->top - height < MAX(size, 0.025) ? 1.35 : 1;

    struct pixel pixel = block_shade(&column->block, &eye->raster, light);
    if (half_side - across < stretch && stretch < half_side / 1.5 && pixel.cover > 0)
        pixel.stroke = '|';
    return pixel;
}

/* How much of the pixel at `depth` is on the seam around a tile's top. */
static double seam_cover(const struct column *column, double depth)
{
    const struct eye *eye = column->eye;
    const struct ray *ray = &column->ray;
    struct vector local = vector_along(ray_at(ray, depth), ray->centre, -1);
    double wide = depth / eye->focal, deep = wide * depth / (eye->height - column->top), most = 0;
    for (int side = 0; side < ray->grid->facts->side_count / 2; side++) {
        struct vector normal = ray->normals[side];
        double size = wide * fabs(vector_dot(normal, vector_right(eye->ahead))) +
                      deep * fabs(vector_dot(normal, ray->direction));
        double cover = line_cover(0.5 - fabs(vector_dot(local, normal)), 0.035, size);
        most = MAX(most, cover);
    }
    return most;
}

static struct pixel top_pixel(const struct column *column, double depth)
{
    double light = blinn_phong(column, depth, column->top, (struct space){{0, 0}, 1});
    if (column->block.marked)
        light = MAX(light, 0.6);
    if (column->block.wall) {
        struct vector at = ray_at(&column->ray, depth);
        light += 1.5 * speckle(at.x / 2, at.y / 2, depth / column->eye->focal / 1.5);
    }
    double seam = seam_cover(column, depth);
    light *= (1 + 0.06 * column->block.grain) * (1 - 0.4 * seam);

    /* In glyphs, bare floor is blank but for its seams, which sets it well apart from walls. */
    struct pixel pixel = block_shade(&column->block, &column->eye->raster, light);
    if (!column->block.wall && !column->block.marked)
        pixel.cover *= (float)(2.5 * seam);
    return pixel;
}

static void paint_next(struct column *column, double depth, struct pixel pixel)
{
    const struct raster *raster = &column->eye->raster;
    int y = --column->unpainted;
    *raster_at(raster, column->x, y) = pixel;
    column->eye->depths[y * raster->width + column->x] = (float)depth;
}

/* Whether the next pixel's centre is below that row. */
static bool shows_below(const struct column *column, double row)
{
    return column->unpainted > 0 && column->unpainted - 0.5 > row;
}

static void paint_tile(struct column *column, bool past_wall)
{
    const struct eye *eye = column->eye;
    const struct ray *ray = &column->ray;
    double near = ray->entry > 0 ? eye_row(eye, column->top, ray->entry) : INFINITY;
    double far = column->top < eye->height && ray->exit > 0 ? eye_row(eye, column->top, ray->exit)
                                                            : INFINITY;
    if (!shows_below(column, MIN(near, far)))
        return;

    column->block = block_at(eye->scene, ray->tile);
    column->hidden = past_wall && column->block.light < TORCH_FAINTEST;
    while (shows_below(column, near))
        paint_next(column, ray->entry, side_pixel(column, column->unpainted - 1));
    while (shows_below(column, far)) {
        double below = column->unpainted - 0.5 - eye->horizon;
        double depth = (eye->height - column->top) * eye->focal / below;
        paint_next(column, depth, top_pixel(column, depth));
    }
}

int terrain_paint(const struct eye *eye, int x)
{
    const struct scene *scene = eye->scene;
    const struct grid *grid = &scene->layer->grid;
    struct column column = {.eye = eye,
                            .x = x,
                            .unpainted = eye->raster.height,
                            .ray = ray_start(grid, eye->position, eye_direction(eye, x))};
    struct ray *ray = &column.ray;
    bool past_wall = false;

    for (; ray->entry < FARTHEST && grid_contains(grid, ray->tile); ray_advance(ray)) {
        column.foot = column.top;
        column.top = block_top(scene, ray->tile);
        paint_tile(&column, past_wall);
        past_wall |= scene_is_wall(scene, ray->tile);

        double highest = MAX(BLOCK_HIGHEST_WALL, eye->height);
        if (ray->exit > 0 && !shows_below(&column, eye_row(eye, highest, ray->exit)))
            break;
    }
    return column.unpainted;
}
