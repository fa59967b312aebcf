/* The signs that stand on tiles in the first-person view: landmarks, keys and things. */
#include "views/3d/eye.h"

enum { SIGN_SIDE = 9, SEARCH_REACH = 24 /* in tiles, for things */ };

/* In tiles. Nearer than NEAREST, a sign would fill the view. */
#define LANDMARK_SIZE 0.7
#define ITEM_SIZE 0.5
#define SIGN_CLEARANCE 0.15
#define SHAFT_RADIUS 0.14
#define NEAREST 0.55

/* Each digit is a shade of the sign's colour: 6 is that colour itself, and 9 is white. */
typedef char sign[SIGN_SIDE][SIGN_SIDE + 1];

/* clang-format off */
static const sign arrow_down = {"   983   ", "   863   ", "   863   ", "   863   ", "988866663",
                                " 8666663 ", "  86663  ", "   863   ", "    3    "};
static const sign arrow_up   = {"    9    ", "   863   ", "  86663  ", " 8666663 ", "886666333",
                                "   863   ", "   863   ", "   863   ", "   633   "};
static const sign gem        = {"         ", "  89875  ", " 8997653 ", "888877553", "466655332",
                                " 4665532 ", "  46532  ", "   452   ", "    3    "};
static const sign key        = {"  88864  ", "  8   4  ", "  8   3  ", "  66643  ", "    6    ",
                                "    6    ", "    6643 ", "    6    ", "    6433 "};
/* clang-format on */

/* Where a tile's centre is in the picture. */
struct projection {
    double depth, column, floor;
    double scale; /* pixels to a tile there */
};

/* Returns false if the tile is behind the eye, or too near it. */
static bool project(const struct eye *eye, struct tile tile, struct projection *seen)
{
    struct vector offset =
        vector_along(geometry_centre(&eye->scene->layer->grid, tile), eye->position, -1);
    seen->depth = vector_dot(offset, eye->ahead);
    if (seen->depth < NEAREST)
        return false;
    seen->column = eye_column(eye, offset);
    seen->floor = eye_row(eye, block_top(eye->scene, tile), seen->depth);
    seen->scale = eye->focal / seen->depth;
    return true;
}

static void put_if_nearer(const struct eye *eye, int x, int y, double depth, struct pixel pixel)
{
    float *nearest = &eye->depths[y * eye->raster.width + x];
    if (*nearest > depth) {
        *nearest = (float)depth;
        *raster_at(&eye->raster, x, y) = pixel;
    }
}

/*
 * Returns the first of `size` rows or columns whose centre is at or after `edge`, or else `size`.
 */
static int first_pixel(double edge, int size)
{
    return (int)CLAMP(ceil(edge - 0.5), 0, size);
}

static void paint_shaft(const struct eye *eye, const struct projection *seen)
{
    const struct raster *raster = &eye->raster;
    double radius = CLAMP(SHAFT_RADIUS * seen->scale, 1.1, raster->width / 40.0 + 1);
    int end = first_pixel(seen->floor - (2 * SIGN_CLEARANCE + LANDMARK_SIZE) * seen->scale,
                          raster->height);
    for (int x = 0; x < raster->width; x++) {
        double out = fabs(x + 0.5 - seen->column) / radius;
        struct pixel light = {out < 0.55 ? 0xFFFFAF : COLOUR_GOAL, 1, 0};
        for (int y = 0; out < 1 && y < end; y++)
            put_if_nearer(eye, x, y, seen->depth, light);
    }
}

static void paint_sign(const struct eye *eye, const struct projection *seen, const sign picture,
                       struct feature feature, double tiles)
{
    const struct raster *raster = &eye->raster;
    double size = MAX(tiles * seen->scale, 2), left = seen->column - size / 2;
    double top = seen->floor - SIGN_CLEARANCE * seen->scale - size;
    for (int y = first_pixel(top, raster->height); y < first_pixel(top + size, raster->height);
         y++) {
        int row = CLAMP((int)((y + 0.5 - top) / size * SIGN_SIDE), 0, SIGN_SIDE - 1);
        for (int x = first_pixel(left, raster->width); x < first_pixel(left + size, raster->width);
             x++) {
            int col = CLAMP((int)((x + 0.5 - left) / size * SIGN_SIDE), 0, SIGN_SIDE - 1);
            int shade =
                size < 4 ? 6 : picture[row][col] - '0'; /* A distant sign is a bright dot. */
            if (shade < 0)
                continue;
            colour lit = shade <= 6 ? colour_scale(feature.colour, 76 + 30 * shade)
                                    : colour_mix(feature.colour, 0xFFFFFF, 80 * (shade - 6));
            put_if_nearer(eye, x, y, seen->depth, (struct pixel){lit, 1, feature.glyph});
        }
    }
}

/* The goal is pointed out even in the dark, unless the scene is blind. */
static bool shows_goal(const struct scene *scene)
{
    struct tile goal = scene->layer->map.exit;
    return tile_exists(goal) && (!scene->blind || scene_has_seen(scene, goal));
}

static void paint_feature(void *context, struct tile tile)
{
    const struct eye *eye = context;
    const struct scene *scene = eye->scene;
    struct projection seen;
    if (!project(eye, tile, &seen))
        return;
    struct feature feature = scene_feature(scene, tile);
    if (tile_same(tile, scene->layer->map.exit) && shows_goal(scene)) {
        feature = (struct feature){FEATURE_GOAL, layer_landmark(scene->layer, tile), COLOUR_GOAL};
        paint_shaft(eye, &seen);
        paint_sign(eye, &seen, feature.glyph == GLYPH_TREASURE ? gem : arrow_down, feature,
                   LANDMARK_SIZE);
    } else if (feature.kind == FEATURE_START) {
        paint_sign(eye, &seen, arrow_up, feature, LANDMARK_SIZE);
    } else if (feature.kind == FEATURE_KEY || feature.kind == FEATURE_THING) {
        paint_sign(eye, &seen, feature.kind == FEATURE_KEY ? key : gem, feature, ITEM_SIZE);
    }
}

void sprite_paint_all(const struct eye *eye)
{
    struct eye copy = *eye; /* It shares the pixels. */
    struct tile here = geometry_locate(&eye->scene->layer->grid, eye->position);
    scene_each_feature(eye->scene,
                       (struct rect){here.col - SEARCH_REACH, here.row - SEARCH_REACH,
                                     2 * SEARCH_REACH, 2 * SEARCH_REACH},
                       paint_feature, &copy);
}
