#include "views/3d/stack.h"

#include "tui/theme.h"
#include "views/3d/block.h"
#include "views/3d/ray.h"
#include "views/3d/slab.h"

#define GAP 0.025 /* between two layers, as a share of the picture's height */

enum { LEAST_FRONT_PIXELS = 20 };

struct stack {
    const struct world *world;
    const struct scene *scene;
    struct slab front;
    double spacing;  /* pixels from one layer down to the next */
    double margin;   /* and more on each side of the front one */
    int first, last; /* the layers that may be in the picture */
};

static int layers_made(const struct world *world)
{
    int count = 0;
    while (count < world->layer_count && layer_is_made(&world->layers[count]))
        count++;
    return count;
}

static struct slab slab_at(const struct stack *stack, int index)
{
    struct slab slab = stack->front;
    int below = index - stack->scene->layer->index;
    slab.behind = below != 0;
    if (slab.behind)
        slab.at.y += below * stack->spacing + (below < 0 ? -stack->margin : stack->margin);
    return slab;
}

static struct stack arrange(const struct world *world, const struct scene *scene,
                            const struct raster *raster, bool fine)
{
    int count = layers_made(world), index = scene->layer->index;
    double share = count == 1 ? 0.96 : count == 2 ? 0.7 : 0.53;
    /* In a low window the front layer comes first, and the others only peep in. */
    share = CLAMP((double)LEAST_FRONT_PIXELS / raster->height, share, MAX(share, 0.8));
    struct stack stack = {.world = world, .scene = scene};
    stack.front = slab_fit(&world->grid, scene_focus(scene),
                           (struct vector){0.92 * raster->width, share * raster->height});
    struct slab behind = stack.front;
    behind.behind = true;
    stack.spacing = ceil(slab_thickness(&behind) + GAP * raster->height) + (fine ? 0 : 2);
    stack.margin = round((slab_thickness(&stack.front) - slab_thickness(&behind)) / 2);

    /* Centre the whole if it fits; otherwise the front layer, leaving no gap at either end. */
    struct slab top = slab_at(&stack, 0), bottom = slab_at(&stack, count - 1);
    double lowest = slab_extent(&top).y / 2 - top.at.y;
    double highest = raster->height - slab_extent(&bottom).y / 2 - bottom.at.y;
    double y =
        lowest <= highest ? (lowest + highest) / 2 : CLAMP(raster->height / 2.0, highest, lowest);
    stack.front.at = (struct vector){raster->width / 2.0, round(y)};

    int reach = (int)((raster->height + slab_extent(&behind).y) / stack.spacing);
    stack.first = MAX(index - reach, 0);
    stack.last = MIN(index + reach, count - 1);
    return stack;
}

static struct scene scene_at(const struct stack *stack, int index)
{
    if (index == stack->scene->layer->index)
        return *stack->scene;
    struct scene scene = scene_of(&stack->world->layers[index]);
    scene.blind = stack->scene->blind;
    scene.torch = stack->scene->torch;
    return scene;
}

/* Finds the pixel of a tile on a layer. Returns false if it is absent, cut away or unseen. */
static bool find(const struct stack *stack, int index, struct tile tile, struct point *pixel)
{
    struct slab slab = slab_at(stack, index);
    struct scene scene = scene_at(stack, index);
    if (!slab_shows(&slab, tile) || !scene_has_seen(&scene, tile))
        return false;
    struct vector at =
        slab_project(&slab, geometry_centre(&stack->world->grid, tile), block_top(&scene, tile));
    *pixel = (struct point){(int)floor(at.x), (int)floor(at.y)};
    return true;
}

static void paint_layer(const struct stack *stack, int index, const struct canvas *canvas,
                        const struct raster *raster)
{
    struct slab slab = slab_at(stack, index);
    struct scene unlit = scene_at(stack, index), scene = scene_begin(&unlit, canvas);
    slab_paint(&slab, &scene, raster);
    scene_end(&scene);
}

/* Paints one step of the stairs, with a shadow that sets it off from any slab. */
static void paint_tread(const struct raster *raster, int x, int y, bool rightward)
{
    struct pixel tread = {rightward ? 0xFFFF5F : 0xD7AF00, 1, rightward ? '\\' : '/'};
    raster_put(raster, x - 1, y, tread);
    raster_put(raster, x, y, tread);
    raster_put(raster, x + 1, y, (struct pixel){0x875F00, 0.5F, 0});
}

/* Paints stairs from a layer's exit down to the next one's start. They show through the slabs. */
static void paint_stairs(const struct stack *stack, int index, const struct raster *raster)
{
    const struct layer *layers = stack->world->layers;
    struct point head, foot;
    if (!find(stack, index, layers[index].map.exit, &head))
        return;
    if (!find(stack, index + 1, layers[index + 1].map.start, &foot))
        foot = (struct point){head.x, head.y + (int)stack->spacing};

    int flight = CLAMP(raster->width / 25, 3, 6);
    for (int y = head.y + 1; y < foot.y; y++) {
        int step = (y - head.y + flight / 2) % (2 * flight);
        int x = head.x + (foot.x - head.x) * (y - head.y) / (foot.y - head.y);
        x += MIN(step, 2 * flight - step) - flight / 2;
        paint_tread(raster, x, y, step < flight);
    }
}

/* The layer and the canvas that draw_marker() works on. */
struct marking {
    const struct stack *stack;
    int index;
    const struct canvas *canvas;
};

/* Draws the glyph of the player or of a feature over its tile. */
static void draw_marker(void *context, struct tile tile)
{
    const struct marking *marking = context;
    struct scene scene = scene_at(marking->stack, marking->index);
    struct point pixel;
    if (!find(marking->stack, marking->index, tile, &pixel) || pixel.y < 0 ||
        !(scene_feature(&scene, tile).kind || tile_same(tile, scene.player)))
        return;
    scene.colours = marking->canvas->colours;
    struct cell cell = scene_cell(&scene, tile);
    cell.style.flags |= STYLE_STANDOUT;
    canvas_put(marking->canvas, pixel.x, pixel.y / 2, cell.glyph, cell.style);
}

/* The layers behind are too small for more than their landmarks. */
static void draw_features(const struct stack *stack, int index, const struct canvas *canvas)
{
    struct scene scene = scene_at(stack, index);
    struct marking marking = {stack, index, canvas};
    if (index == stack->scene->layer->index) {
        scene_each_feature(&scene, stack->front.tiles, draw_marker, &marking);
    } else {
        draw_marker(&marking, scene.layer->map.start);
        draw_marker(&marking, scene.layer->map.exit);
    }
}

/* Marks the rim of a cutaway in the direction of a goal that lies beyond it. */
static void draw_pointer(const struct stack *stack, const struct canvas *canvas)
{
    const struct scene *scene = stack->scene;
    struct tile goal = scene->layer->map.exit;
    if (!tile_exists(goal) || slab_shows(&stack->front, goal) || !scene_has_seen(scene, goal))
        return;
    const struct slab *slab = &stack->front;
    struct vector way = vector_along(geometry_centre(&scene->layer->grid, goal), slab->middle, -1);
    double beyond = MAX(fabs(way.x) / slab->size.x, fabs(way.y) / slab->size.y);
    struct vector at = slab_project(slab, vector_along(slab->middle, way, 0.5 / beyond), 0);
    canvas_print(canvas, (int)at.x - 1, (int)(at.y / 2), THEME_ACCENT, "(%c)",
                 layer_landmark(scene->layer, goal));
}

/* Draws a layer's number beside its slab's left corner. */
static void draw_label(const struct stack *stack, int index, const struct canvas *canvas)
{
    struct slab slab = slab_at(stack, index);
    struct vector corner = {slab.middle.x - slab.size.x / 2, slab.middle.y + slab.size.y / 2};
    struct vector at = slab_project(&slab, corner, 0);
    struct style style = index == stack->scene->layer->index ? THEME_CHOSEN : THEME_DIM;
    canvas_print(canvas, MAX((int)at.x - 5, 0), (int)floor(at.y / 2), style, " %d ", index + 1);
}

void stack_draw(const struct world *world, const struct scene *scene, const struct canvas *canvas)
{
    if (!canvas->width || !canvas->height)
        return;
    struct raster raster = raster_make(canvas);
    for (int i = 0; i < raster.width * raster.height; i++)
        raster.pixels[i].colour = COLOUR_VOID;
    struct stack stack = arrange(world, scene, &raster, raster_is_fine(canvas));
    int front = scene->layer->index;

    for (int index = stack.last; index >= stack.first; index--)
        if (index != front)
            paint_layer(&stack, index, canvas, &raster);
    paint_layer(&stack, front, canvas, &raster);
    for (int index = stack.first; index < stack.last; index++)
        paint_stairs(&stack, index, &raster);
    raster_show(&raster, canvas);
    raster_free(&raster);

    for (int index = stack.first; index <= stack.last; index++) {
        draw_label(&stack, index, canvas);
        draw_features(&stack, index, canvas);
    }
    draw_pointer(&stack, canvas);
    draw_marker(&(struct marking){&stack, front, canvas}, scene->player);
}
