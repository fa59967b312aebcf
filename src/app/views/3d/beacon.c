#include "views/3d/beacon.h"

#include "views/3d/block.h"
#include "views/torch.h"

enum { SIGN_SIDE = 9 };

/* In tiles. Nearer than NEAREST, a sign would fill the view. */
#define SIGN_SIZE 0.7
#define SIGN_CLEARANCE 0.15
#define SHAFT_RADIUS 0.14
#define NEAREST 0.55

/* Each digit is a step on the sign's ramp. An arrow is turned over to point up. */
static const char arrow[SIGN_SIDE][SIGN_SIDE + 1] = {
    "   983   ", "   863   ", "   863   ", "   863   ", "988866663",
    " 8666663 ", "  86663  ", "   863   ", "    3    ",
};
static const char gem[SIGN_SIDE][SIGN_SIDE + 1] = {
    "         ", "  89875  ", " 8997653 ", "888877553", "466655332",
    " 4665532 ", "  46532  ", "   452   ", "    3    ",
};

/* Where a tile's centre is in the picture. */
struct place_seen {
    double depth, column, floor;
    double scale; /* pixels to a tile there */
};

static bool find(const struct eye *eye, struct tile tile, struct place_seen *seen)
{
    if (!tile_exists(tile))
        return false;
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

static bool is_clear(const struct eye *eye, int x, int y, double depth)
{
    return eye->depths[y * eye->raster.width + x] > depth;
}

static void paint_shaft(const struct eye *eye, const struct place_seen *seen, double foot)
{
    const struct raster *raster = &eye->raster;
    double radius = CLAMP(SHAFT_RADIUS * seen->scale, 1.1, raster->width / 40.0 + 1);
    for (int x = 0; x < raster->width; x++) {
        double out = fabs(x + 0.5 - seen->column) / radius;
        for (int y = 0; out < 1 && y < raster->height && y < foot; y++)
            if (is_clear(eye, x, y, seen->depth))
                *raster_at(raster, x, y) = raster_shade(raster, &block_gold, 1 - 0.45 * out);
    }
}

static void paint_sign(const struct eye *eye, const struct place_seen *seen,
                       const char sign[SIGN_SIDE][SIGN_SIDE + 1], const struct ramp *ramp,
                       bool over)
{
    const struct raster *raster = &eye->raster;
    double size = SIGN_SIZE * seen->scale, left = seen->column - size / 2;
    double top = seen->floor - SIGN_CLEARANCE * seen->scale - size;
    for (int y = 0; y < raster->height; y++) {
        double down = (y + 0.5 - top) / size * SIGN_SIDE;
        for (int x = 0; down >= 0 && down < SIGN_SIDE && x < raster->width; x++) {
            double across = (x + 0.5 - left) / size * SIGN_SIDE;
            if (across < 0 || across >= SIGN_SIDE || !is_clear(eye, x, y, seen->depth))
                continue;
            char step = sign[over ? SIGN_SIDE - 1 - (int)down : (int)down][(int)across];
            if (step != ' ')
                *raster_at(raster, x, y) =
                    raster_shade(raster, ramp, (step - '0') / (RAMP_STEPS - 1.0));
        }
    }
}

static void paint_start(const struct eye *eye, const struct place_seen *seen)
{
    const struct layer *layer = eye->scene->layer;
    if (torch_light(eye->scene->torch, layer, layer->map.start) != TORCH_UNSEEN)
        paint_sign(eye, seen, arrow, &block_mint, true);
}

bool beacon_is_lit(const struct scene *scene)
{
    struct tile goal = scene->layer->map.exit;
    return tile_exists(goal) &&
           (!scene->blind || torch_light(scene->torch, scene->layer, goal) != TORCH_UNSEEN);
}

void beacon_paint(const struct eye *eye)
{
    const struct layer *layer = eye->scene->layer;
    struct place_seen start = {0}, goal = {0};
    bool start_ahead = find(eye, layer->map.start, &start);
    bool goal_ahead = beacon_is_lit(eye->scene) && find(eye, layer->map.exit, &goal);

    if (start_ahead && start.depth > goal.depth)
        paint_start(eye, &start);
    if (goal_ahead) {
        paint_shaft(eye, &goal, goal.floor - (2 * SIGN_CLEARANCE + SIGN_SIZE) * goal.scale);
        paint_sign(eye, &goal, layer_has_treasure(layer) ? gem : arrow, &block_gold, false);
    }
    if (start_ahead && start.depth <= goal.depth)
        paint_start(eye, &start);
}
