/*
 * A ray is followed across the tiles for each column of pixels. Floors and walls are painted from
 * the bottom of the column up, and the roof from the top down, until the two meet. Each surface has
 * a texture, and is lit by the player's lamp.
 */
#include "views/3d/solid.h"

/* Lengths are in tiles. */
#define FARTHEST 48.0 /* Nothing farther can be seen, so a larger map takes no more time. */
#define DOOR_HEIGHT 1.15
#define LAMP_ASIDE 0.45 /* The lamp is held to the right, so that the two walls differ. */
#define LAMP_ABOVE 0.1
#define LAMP_REACH 3.6 /* where the lamp is half as bright, unless it is a torch */
#define DRUM 0.33      /* the height of the drums that a column of rock is made of */
#define SPECKLE 0.04
#define FOG_REACH 30.0

/* The place where one pixel's ray meets a block. */
struct spot {
    const struct eye *eye;
    const struct ray *ray; /* it is in the block's tile */
    const struct block *block;
    double depth, height;
    bool hidden; /* a wall keeps the torch's light from it */
};

/* A direction in three dimensions. */
struct direction_3d {
    struct vector flat;
    double up;
};

#define UPWARD ((struct direction_3d){{0, 0}, 1})
#define DOWNWARD ((struct direction_3d){{0, 0}, -1})

static double lamp_strength(const struct spot *spot, double distance)
{
    const struct torch *torch = spot->eye->scene->torch;
    if (!torch)
        return 1 / (1 + distance * distance / (LAMP_REACH * LAMP_REACH));
    double left = 1 - distance / (torch->radius + 1.5);
    return spot->hidden || left < 0 ? 0 : 1.2 * left;
}

/* Returns the light that comes from all round. It is strongest from the west, which shows form. */
static double ambient(const struct spot *spot, struct direction_3d normal, double distance)
{
    if (spot->eye->scene->torch)
        return spot->block->light == TORCH_UNSEEN ? 0 : 0.22;
    double light = 0.56 - 0.2 * normal.flat.x + 0.1 * normal.flat.y + 0.2 * normal.up;
    return light * (spot->eye->roofed ? 0.8 : 1) / (1 + 2 * distance / FOG_REACH);
}

/* Returns the diffuse light on a surface, all of it multiplied by `shade`. */
static struct lighting lighting_at(const struct spot *spot, struct direction_3d normal,
                                   double shade)
{
    const struct eye *eye = spot->eye;
    struct vector back = vector_sum(eye->position, -1, ray_at(spot->ray, spot->depth));
    struct vector flat = vector_sum(back, LAMP_ASIDE, vector_right(eye->ahead));
    double up = eye->height + LAMP_ABOVE - spot->height;
    double distance = sqrt(vector_dot(flat, flat) + up * up + 1e-12);
    double facing = MAX(vector_dot(normal.flat, flat) + normal.up * up, 0) / distance;
    double lamp = lamp_strength(spot, distance) * (0.15 + 0.85 * facing) * shade * LIGHTING_USUAL;
    double around = ambient(spot, normal, distance) * shade * LIGHTING_USUAL;

    if (spot->block->surface.row->glows && spot->block->wall && spot->block->light != TORCH_UNSEEN)
        around = shade * (1.1 + 0.3 * normal.up - 0.25 * normal.flat.x) * LIGHTING_USUAL;

    /* Lava lights things from below. Only true colour has the shades for that. */
    bool glows = spot->block->light != TORCH_UNSEEN && spot->eye->scene->colours > 256;
    double glow = !glows ? 0 : spot->block->surface.glow;
    glow *= 0.5 * shade / (1 + 0.5 * MAX(spot->height, 0));
    return (struct lighting){(int)(around + 0.4 * lamp), (int)(0.3 * lamp), (int)glow,
                             spot->block->surface.glow_colour, false};
}

static struct pixel lit_pixel(const struct spot *spot, colour base, struct direction_3d normal,
                              double shade)
{
    struct lighting lighting = lighting_at(spot, normal, shade);
    return block_shade(spot->eye->scene, spot->block, base, spot->block->tint, &lighting);
}

/*
 * Among 256 colours, dim ground or water would be as grey as rock. So wherever any light falls on
 * them, they have the very colours that they have on the map.
 */
static bool is_flat_colour(const struct spot *spot, struct pixel pixel)
{
    const struct scene *scene = spot->eye->scene;
    return scene->colours == 256 && !spot->block->tint &&
           (!scene->torch || colour_brightness(pixel.colour) > 40);
}

/* Shades a spot as the rock of its tile's biome, whatever the tile itself is. */
static struct pixel rock_pixel(const struct spot *spot, struct direction_3d normal, double shade)
{
    const struct block *block = spot->block;
    struct lighting lighting = lighting_at(spot, normal, shade);
    return block_shade(spot->eye->scene, block, block->stone, block->wall ? block->tint : 0,
                       &lighting);
}

/* Returns how much of a pixel, `size` tiles wide, a line of half-width `width` covers at `gap`. */
static double line_cover(double gap, double width, double size)
{
    double cover = (width - gap) / size + 0.5;
    return CLAMP(cover, 0, MIN(1, 3 * width / size));
}

/* Returns noise that stays put on a surface, or 0 where a pixel of that size is too large. */
static double speckle(double u, double v, double size)
{
    return size < SPECKLE ? block_noise((int)floor(u / SPECKLE), (int)floor(v / SPECKLE)) : 0;
}

/* Returns where a spot lies along its block's side, from -1 at one corner to 1 at the other. */
static double along_side(const struct spot *spot, double *pixel_size)
{
    const struct ray *ray = spot->ray;
    double half_side = ray->grid->shape == SHAPE_SQUARE ? 0.5 : 0.2887;
    double slant = MAX(fabs(vector_dot(ray->direction, ray->face)), 0.2);
    *pixel_size = spot->depth / spot->eye->focal / slant / half_side;
    struct vector local = vector_sum(ray_at(ray, spot->depth), -1, ray->centre);
    return vector_dot(local, vector_right(ray->face)) / half_side;
}

/* The side of a block that rises from height `foot` to height `top`. */
static struct pixel texture_side(const struct spot *spot, double foot, double top)
{
    const struct ray *ray = spot->ray;
    double size = spot->depth / spot->eye->focal, wide, across = along_side(spot, &wide);

    /* Each column is a pile of drums, like basalt. Their joints show the perspective. */
    double drums = spot->height / DRUM + 0.5 * spot->block->grain;
    int id = ray->tile.col * GRID_MAX_SIDE + ray->tile.row, drum = (int)floor(drums);
    double shade = 1 + 0.1 * spot->block->grain + 0.12 * block_noise(drum, id);
    if (size < DRUM / 4 && (drums - drum) * DRUM < MAX(size, 0.025))
        shade *= 0.62;
    shade *= 1 + 0.07 * speckle(across / 5 + id % 64, spot->height, size);
    shade *= 1 - 0.5 * line_cover(1 - fabs(across), 0.07, wide);
    shade *= 1 - 0.5 * MAX(1 - (spot->height - foot) / 0.25, 0);
    if (spot->eye->roofed && spot->height > 0.6)
        shade /= 1 + 0.8 * (spot->height - 0.6);
    else if (top - spot->height < MAX(size, 0.025))
        shade *= 1.3;
    if (spot->height < 0) /* The wall of a chasm fades as it falls. */
        shade *= MAX(1 + spot->height / 1.3, 0);

    struct pixel pixel = rock_pixel(spot, (struct direction_3d){ray->face, 0}, shade);
    pixel.cover *= 1.8F; /* In glyphs, walls are what is heavy. */
    if (1 - across < wide && wide < 0.66 && pixel.cover > 0)
        pixel.stroke = '|';
    return pixel;
}

/* Ground that blocks the view, and is not a door, is a thicket of stalks with pale tips. */
static struct pixel thicket_pixel(const struct spot *spot, double up)
{
    enum { STALKS = 7 };
    double wide, stalk = (along_side(spot, &wide) + 1) / 2 * STALKS + 0.4 * sin(5 * up);
    double shade = 0.55 + 0.75 * up + 0.25 * block_noise((int)floor(stalk), spot->ray->tile.col);
    shade *= 1 - 0.6 * line_cover(fabs(stalk - round(stalk)) * 2 / STALKS, 0.04, wide);
    struct pixel pixel = lit_pixel(spot, spot->block->surface.colour,
                                   (struct direction_3d){spot->ray->face, 0}, shade);
    if (pixel.cover > 0)
        pixel.stroke = spot->block->surface.row->glyph;
    return pixel;
}

/* A door or a thicket. `up` runs from 0 at its foot to 1 at its top. */
static struct pixel texture_door(const struct spot *spot, double up)
{
    if (spot->block->surface.row->like != TILE_DOOR)
        return thicket_pixel(spot, up);
    enum { BRASS = 0xFFD75F, PLANKS = 5 };
    double wide, across = along_side(spot, &wide), plank = (across + 1) / 2 * PLANKS;
    struct direction_3d normal = {spot->ray->face, 0};
    bool in_frame = fabs(across) > 0.82 || up > 0.95 - 0.16 * across * across;
    if (in_frame)
        return rock_pixel(spot, normal, 0.55);

    struct feature lock = scene_feature(spot->eye->scene, spot->ray->tile);
    double from_latch = fabs(up - (spot->eye->roofed ? 0.5 : 0.76)); /* It is near eye level. */
    bool on_bar = from_latch < 0.05, on_plate = fabs(across) < 0.4 && from_latch < 0.13;
    if (lock.kind == FEATURE_LOCK && (on_bar || on_plate)) {
        bool keyhole = fabs(across) < 0.1 && from_latch < 0.07;
        return (struct pixel){keyhole ? 0x000000 : lock.colour, 1, .stroke = lock.glyph};
    }
    bool on_handle = fabs(across + 0.5) < 0.14 && from_latch < 0.035;
    double shade = 1 + 0.12 * block_noise((int)plank, 0);
    shade *= 1 - 0.5 * line_cover(fabs(plank - round(plank)) * 2 / PLANKS, 0.035, wide);
    struct pixel pixel =
        lit_pixel(spot, on_handle ? BRASS : spot->block->surface.colour, normal, shade);
    if (is_flat_colour(spot, pixel) && !on_handle)
        pixel.colour = shade > 0.75 ? shade_nearest(spot->block->surface.colour) : 0x303030;
    if (pixel.cover > 0)
        pixel.stroke = across > 0 ? '[' : ']';
    return pixel;
}

/* Returns how much of a spot's pixel is on the seam around a level face of its tile. */
static double seam_cover(const struct spot *spot)
{
    const struct eye *eye = spot->eye;
    const struct ray *ray = spot->ray;
    struct vector local = vector_sum(ray_at(ray, spot->depth), -1, ray->centre);
    double wide = spot->depth / eye->focal, most = 0;
    double deep = wide * spot->depth / fabs(eye->height - spot->height);
    for (int side = 0; side < ray->grid->facts->side_count / 2; side++) {
        struct vector normal = ray->normals[side];
        double size = wide * fabs(vector_dot(normal, vector_right(eye->ahead))) +
                      deep * fabs(vector_dot(normal, ray->direction));
        double cover = line_cover(0.5 - fabs(vector_dot(local, normal)), 0.03, size);
        most = MAX(most, cover);
    }
    return most;
}

/* Returns a pattern of ripples from -1 to 1, which fades out where pixels are too large for it. */
static double ripples(const struct spot *spot, double frequency)
{
    struct vector at = ray_at(spot->ray, spot->depth);
    double wave = sin(frequency * at.x + 1.7 * sin(0.8 * frequency * at.y)) *
                  sin(1.3 * frequency * at.y + 1.3 * sin(0.6 * frequency * at.x));
    return wave / (1 + spot->depth * spot->depth * frequency / (12 * spot->eye->focal));
}

static struct pixel pool_pixel(const struct spot *spot)
{
    const struct block *block = spot->block;
    const struct surface *surface = &block->surface;
    bool glows = surface->row->glows && block->light != TORCH_UNSEEN;
    double wave = surface->row->like == TILE_CHASM ? 0 : ripples(spot, glows ? 4.5 : 7);
    colour base =
        wave > 0 ? colour_mix(surface->paper, surface->ink, (int)(150 * wave * wave) / 16 * 16)
                 : colour_scale(surface->paper, (int)(256 + (glows ? 150 : 60) * wave) / 16 * 16);
    struct lighting lighting = lighting_at(spot, UPWARD, 1);
    if (glows)
        lighting = (struct lighting){.ambient = LIGHTING_USUAL};
    else /* A pool reflects the lamp's warm light away, and so keeps its own colour. */
        lighting = (struct lighting){lighting.ambient * 5 / 4 + lighting.torch, 0,
                                     lighting.glow / 2, lighting.glow_colour, false};
    struct pixel pixel = block_shade(spot->eye->scene, block, base, block->tint, &lighting);
    if (is_flat_colour(spot, pixel))
        pixel.colour = shade_nearest(wave > 0.6             ? surface->ink
                                     : glows && wave > -0.1 ? surface->paper
                                                            : surface->colour);
    if (lighting.ambient > 0)
        pixel.stroke = surface->row->glyph;
    return pixel;
}

/* Floor, a pool, or the top of a wall. */
static struct pixel texture_top(const struct spot *spot)
{
    const struct block *block = spot->block;
    enum tile_kind like = block->surface.row->like;
    if (!block->marked && (like == TILE_SHALLOWS || block->surface.form == FORM_POOL))
        return pool_pixel(spot);

    struct vector at = ray_at(spot->ray, spot->depth);
    double seam = seam_cover(spot), size = spot->depth / spot->eye->focal;
    if (like == TILE_BRIDGE && size < 0.08 && at.x * 4 - floor(at.x * 4) < 0.2)
        seam = 1; /* the gap between two planks */
    double shade = (1 + 0.07 * block->grain) * (1 - 0.45 * seam);
    shade *= 1 + 0.05 * speckle(at.x / 2, at.y / 2, size * spot->depth / 2);
    if (block->wall)
        return rock_pixel(spot, UPWARD, shade);

    /* In glyphs, bare floor is blank but for its seams, which sets it well apart from walls. */
    struct pixel pixel =
        lit_pixel(spot, block->surface.colour, UPWARD, spot->eye->roofed ? 1.25 * shade : shade);
    if (is_flat_colour(spot, pixel))
        pixel.colour = seam > 0.55 ? 0x4E4E4E : shade_nearest(block->surface.colour);
    if (!block->marked)
        pixel.cover = pixel.cover > 0 ? (float)(0.35 * seam) : 0;
    return pixel;
}

/* The roof: its underside or, with `upright`, a step in it. */
static struct pixel texture_roof(const struct spot *spot, bool upright)
{
    double shade = 0.5 + 0.08 * spot->block->grain;
    if (!upright)
        shade *= 1 - 0.4 * seam_cover(spot);
    struct pixel pixel =
        rock_pixel(spot, upright ? (struct direction_3d){spot->ray->face, 0} : DOWNWARD, shade);
    pixel.cover *= upright ? 0.6F : 0.25F;
    return pixel;
}

/* A column that is being painted, and the tile that its ray is in. */
struct column {
    const struct eye *eye;
    int x;
    int first, end; /* the rows that are still to be painted */
    struct ray ray;
    const struct block *block;
    double foot, top; /* the heights of the last tile and of this one */
    double roof;      /* the height of its roof */
    bool past_wall;   /* the ray has passed over a wall, which the lamp does not light beyond */
};

static struct spot spot_at(const struct column *column, double depth, double height)
{
    bool hidden = column->past_wall && column->block->light < TORCH_FAINTEST;
    return (struct spot){column->eye, &column->ray, column->block, depth, height, hidden};
}

/* Returns the spot that row y shows of the side by which the ray entered the tile. */
static struct spot side_spot(const struct column *column, int y)
{
    const struct eye *eye = column->eye;
    double depth = column->ray.entry;
    return spot_at(column, depth, eye->height + (eye->horizon - y - 0.5) * depth / eye->focal);
}

/* Returns the spot that row y shows of a level surface at that height. */
static struct spot level_spot(const struct column *column, int y, double height)
{
    const struct eye *eye = column->eye;
    return spot_at(column, (eye->height - height) * eye->focal / (y + 0.5 - eye->horizon), height);
}

static void put(const struct column *column, int y, double depth, struct pixel pixel)
{
    pixel.depth = (float)depth;
    *raster_at(&column->eye->raster, column->x, y) = pixel;
}

/* Whether the lowest unpainted pixel is below that row. */
static bool shows_below(const struct column *column, double row)
{
    return column->end > column->first && column->end - 0.5 > row;
}

/* Whether the highest unpainted pixel is above that row. */
static bool shows_above(const struct column *column, double row)
{
    return column->end > column->first && column->first + 0.5 < row;
}

/* Paints the tile's side, up to row `near`, and then its top, up to row `far`. */
static void paint_ground(struct column *column, double near, double far, bool door)
{
    while (shows_below(column, near)) {
        struct spot spot = side_spot(column, --column->end);
        double up = spot.height - column->foot;
        put(column, column->end, spot.depth,
            door && up < DOOR_HEIGHT ? texture_door(&spot, up / DOOR_HEIGHT)
                                     : texture_side(&spot, column->foot, column->top));
    }
    while (shows_below(column, far)) {
        struct spot spot = level_spot(column, --column->end, column->top);
        put(column, column->end, spot.depth, texture_top(&spot));
    }
}

/* Paints the step down from the last tile's roof, to row `near`, and this roof, to row `far`. */
static void paint_roof(struct column *column, double near, double far)
{
    for (; shows_above(column, near); column->first++) {
        struct spot spot = side_spot(column, column->first);
        put(column, column->first, spot.depth, texture_roof(&spot, true));
    }
    for (; shows_above(column, far); column->first++) {
        struct spot spot = level_spot(column, column->first, column->roof);
        put(column, column->first, spot.depth, texture_roof(&spot, false));
    }
}

/* Returns the row at which a height shows at a depth, or `otherwise` at the eye itself. */
static double row_of(const struct eye *eye, double height, double depth, double otherwise)
{
    return depth > 0 ? eye_row(eye, height, depth) : otherwise;
}

static void paint_tile(struct column *column)
{
    const struct eye *eye = column->eye;
    const struct ray *ray = &column->ray;
    const struct kind_row *kind = scene_row(eye->scene, ray->tile);
    /* A door is open to one who stands in it. Other ground that blocks the view is a thicket. */
    bool door = kind->walkable && kind->opaque && ray->entry > 0;
    bool wall = form_of(kind) == FORM_ROCK && kind->opaque;

    column->foot = column->top;
    column->top = block_top(eye->scene, ray->tile) + (door ? DOOR_HEIGHT : 0);
    if (eye->roofed && (door || wall))
        column->top = MAX(column->roof, column->top);
    else if (eye->roofed)
        column->roof = MAX(blocks_at(eye->blocks, ray->tile)->roof, eye->height + 0.3);

    double near = row_of(eye, column->top, ray->entry, INFINITY);
    double far =
        column->top < eye->height ? row_of(eye, column->top, ray->exit, INFINITY) : INFINITY;
    if (eye->roofed || shows_below(column, MIN(near, far))) {
        column->block = blocks_at(eye->blocks, ray->tile);
        paint_ground(column, near, far, door);
    }
    if (eye->roofed)
        paint_roof(column, row_of(eye, column->roof, ray->entry, -INFINITY),
                   row_of(eye, column->roof, ray->exit, -INFINITY));
    column->past_wall |= door || wall;
}

int terrain_paint(const struct eye *eye, int x)
{
    const struct grid *grid = &eye->scene->layer->grid;
    struct column column = {eye, x, .end = eye->raster.height,
                            .ray = ray_start(grid, eye->position, eye_direction(eye, x))};
    struct ray *ray = &column.ray;
    double highest = MAX(BLOCK_HIGHEST_WALL + DOOR_HEIGHT / 2, eye->height);
    for (; ray->entry < FARTHEST && grid_contains(grid, ray->tile); ray_advance(ray)) {
        paint_tile(&column);
        if (!shows_below(&column,
                         eye->roofed ? -INFINITY : row_of(eye, highest, ray->exit, -INFINITY)))
            break;
    }
    if (!eye->roofed)
        return column.end;
    for (int y = column.first; y < column.end; y++)
        put(&column, y, FARTHEST, (struct pixel){.colour = COLOUR_VOID});
    return 0;
}
