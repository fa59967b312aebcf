/* The png format: the layers side by side, each with a badge on its start and on its goal. */
#include <math.h>
#include <stdlib.h>

#include "export/bitmap.h"
#include "export/layer_image.h"
#include "formats/exports.h"
#include "palette/palette.h"

enum {
    LARGEST_SCALE = 256,
    USUAL_SCALE = 32,
    USUAL_SIDE = 4096, /* a chosen scale keeps both sides within this, if any scale does */
    LARGEST_SIDE = 1 << 16,
    MOST_PIXELS = 1 << 30,
};

struct picture {
    const struct output *output;
    struct coverage coverage;
    int stride;                                   /* pixels from one layer to the next */
    struct layer_image *layer_images[MAX_LAYERS]; /* by the layers' indices */
};

/* How much of a pixel lies inside an edge that is `outside` pixels behind it, to 256. */
static int edge_opacity(double outside)
{
    return (int)(256 * CLAMP(0.5 - outside, 0, 1));
}

/* How far outside a badge's sign a position lies, in radii: a gem, or the glyph's chevron. */
static double sign_distance(char glyph, struct vector at)
{
    if (glyph == GLYPH_TREASURE)
        return fabs((fabs(at.x) + fabs(at.y)) * M_SQRT1_2 - 0.33) - 0.1;
    struct vector from_tip = {0.33 - (glyph == GLYPH_START ? -at.x : at.x), fabs(at.y)};
    double along = CLAMP(0.8 * from_tip.x + 0.6 * from_tip.y, 0, 0.68);
    return hypot(from_tip.x - 0.8 * along, from_tip.y - 0.6 * along) - 0.125;
}

/* On a large map the badge outgrows its tile, or nobody would find it. */
static void paint_badge(const struct coverage *coverage, const struct layer *layer,
                        struct tile tile, int y, colour *pixels)
{
    if (!tile_exists(tile))
        return;
    double radius = fmax(0.42 * coverage->scale.x, MAX(coverage->size.x, coverage->size.y) / 200.0);
    double halo = 2 * radius;
    struct vector centre = geometry_centre(&layer->grid, tile);
    centre = (struct vector){centre.x * coverage->scale.x, centre.y * coverage->scale.y};
    if (fabs(y + 0.5 - centre.y) > halo)
        return;

    char glyph = layer_landmark(layer, tile);
    colour ink = glyph == GLYPH_START ? COLOUR_START : COLOUR_GOAL;
    int last = MIN((int)(centre.x + halo), coverage->size.x - 1);
    for (int x = MAX((int)(centre.x - halo), 0); x <= last; x++) {
        struct vector at = {(x + 0.5 - centre.x) / radius, (y + 0.5 - centre.y) / radius};
        double out = hypot(at.x, at.y), glow = fmax(2 - out, 0);
        colour pixel = colour_mix(pixels[x], ink, (int)(96 * fmin(glow * glow, 1)));
        pixel = colour_mix(pixel, COLOUR_VOID, edge_opacity((out - 1.08) * radius));
        pixel = colour_mix(pixel, ink, edge_opacity((out - 0.95) * radius));
        if (radius >= 4)
            pixel =
                colour_mix(pixel, COLOUR_GROUND, edge_opacity(sign_distance(glyph, at) * radius));
        pixels[x] = pixel;
    }
}

static void paint_row(void *context, int y, colour *pixels)
{
    const struct picture *picture = context;
    OUTPUT_EACH_LAYER(picture->output, layer) {
        layer_image_paint_row(picture->layer_images[layer->index], y, pixels);
        paint_badge(&picture->coverage, layer, layer->map.start, y, pixels);
        paint_badge(&picture->coverage, layer, layer->map.exit, y, pixels);
        if (layer == output_last(picture->output))
            break;
        for (int x = picture->coverage.size.x; x < picture->stride; x++)
            pixels[x] = COLOUR_VOID;
        pixels += picture->stride;
    }
}

/* A tile's width lies between layers, or more if that would be hard to see. */
static int gap_after(struct point layer_size, int scale)
{
    return MAX(scale, layer_size.x / 100);
}

static struct point picture_size(const struct output *output, int scale)
{
    struct point size = coverage_size(&output->world->grid, scale);
    int gaps = (int)(output_last(output) - output_first(output));
    return (struct point){size.x + gaps * (size.x + gap_after(size, scale)), size.y};
}

static int choose_scale(const struct output *output)
{
    for (int scale = USUAL_SCALE; scale > 1; scale--) {
        struct point size = picture_size(output, scale);
        if (MAX(size.x, size.y) <= USUAL_SIDE)
            return scale;
    }
    return 1;
}

static bool check_size(const struct output *output, int scale, struct error *error)
{
    if (scale > LARGEST_SCALE)
        return error_add(error, NO_LOCATION,
                         "a picture's scale is at most %d pixels a tile, not %d", LARGEST_SCALE,
                         scale);
    struct point size = picture_size(output, scale);
    if (MAX(size.x, size.y) <= LARGEST_SIDE && (int64_t)size.x * size.y <= MOST_PIXELS)
        return true;
    return error_add(error, NO_LOCATION,
                     "the picture would be %dx%d pixels, and the limits are %d a side and %d in "
                     "all; choose a smaller scale, or one layer",
                     size.x, size.y, LARGEST_SIDE, MOST_PIXELS);
}

bool picture_write(const struct output *output, FILE *stream, struct error *error)
{
    int scale = output->scale ? output->scale : choose_scale(output);
    if (!check_size(output, scale, error))
        return false;

    struct picture picture = {output, .coverage = coverage_make(&output->world->grid, scale)};
    picture.stride = picture.coverage.size.x + gap_after(picture.coverage.size, scale);
    OUTPUT_EACH_LAYER(output, layer)
        picture.layer_images[layer->index] = layer_image_make(layer, &picture.coverage);

    struct point size = picture_size(output, scale);
    struct bitmap bitmap = {size.x, size.y, .paint_row = paint_row, .context = &picture};
    bool ok = bitmap_write(&bitmap, output, stream, error);
    OUTPUT_EACH_LAYER(output, layer)
        layer_image_free(picture.layer_images[layer->index]);
    coverage_free(&picture.coverage);
    return ok;
}
