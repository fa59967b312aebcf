#include "views/view.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "tiles/catalogue.h"
#include "views/raster.h"

/* A pixel that is being mixed has four parts: red, green, blue and cover. */
enum { CHANNELS = 4, COVER = 3 };

struct blend {
    float parts[CHANNELS];
};

/* Returns roughly how much ink a glyph has, where the heaviest has 1. */
static float glyph_cover(uint32_t glyph)
{
    for (int eighths = 0; eighths <= 8; eighths++)
        if (glyph == raster_glyph(eighths / 8.0))
            return (float)eighths / 8;
    return glyph < 128 && strchr(",'`_", (int)glyph) ? 0.2F : 0.5F;
}

static struct blend blend_of(const struct cell *cell, bool upper)
{
    float cover = glyph_cover(cell->glyph);
    colour c = colour_mix(cell->style.paper, cell->style.ink, (int)(cover * 64));
    if (cell->glyph == u'▀' || cell->glyph == u'▄')
        c = upper == (cell->glyph == u'▀') ? cell->style.ink : cell->style.paper;
    return (struct blend){
        {(float)colour_red(c), (float)colour_green(c), (float)colour_blue(c), cover}};
}

/* Applies a Gaussian blur along a line of `count` entries that are `stride` apart. */
static void smear(const struct blend *from, struct blend *to, int count, int stride)
{
    static const float weights[] = {1.0F / 16, 4.0F / 16, 6.0F / 16, 4.0F / 16, 1.0F / 16};
    for (int i = 0; i < count; i++) {
        struct blend sum = {0};
        for (int tap = 0; tap < COUNT_OF(weights); tap++) {
            int source = CLAMP(i + tap - COUNT_OF(weights) / 2, 0, count - 1);
            for (int part = 0; part < CHANNELS; part++)
                sum.parts[part] += weights[tap] * from[source * stride].parts[part];
        }
        to[i * stride] = sum;
    }
}

static struct pixel pixel_of(struct blend blend)
{
    /* Coarse steps keep the pairs of colours few. */
    int parts[COVER];
    for (int part = 0; part < COVER; part++)
        parts[part] = (int)(blend.parts[part] / 5 + 0.5F) * 5;
    return (struct pixel){colour_of(parts[0], parts[1], parts[2]), blend.parts[COVER], 0};
}

static struct raster blurred(const struct canvas *canvas)
{
    struct raster raster = raster_make(canvas);
    int width = raster.width, height = raster.height, count = width * height;
    struct blend *sharp = alloc_zeroed(2 * (size_t)count, sizeof *sharp), *half = sharp + count;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            sharp[y * width + x] = blend_of(canvas_at(canvas, x, y / 2), y % 2 == 0);
        smear(&sharp[y * width], &half[y * width], width, 1);
    }
    for (int x = 0; x < width; x++)
        smear(&half[x], &sharp[x], height, width);
    for (int i = 0; i < count; i++)
        raster.pixels[i] = pixel_of(sharp[i]);
    free(sharp);
    return raster;
}

/* Features and the route are what is bold on a map. */
static bool stays_sharp(const struct cell *cell)
{
    return cell->glyph == GLYPH_PLAYER || (cell->style.flags & STYLE_BOLD);
}

void blur_canvas(const struct canvas *canvas)
{
    if (!canvas->width || !canvas->height)
        return;
    struct raster raster = blurred(canvas);
    struct canvas soft =
        canvas_make(canvas->width, canvas->height, canvas->unicode, canvas->colours);
    raster_show(&raster, &soft);
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            if (!stays_sharp(canvas_at(canvas, x, y)))
                *canvas_at(canvas, x, y) = *canvas_at(&soft, x, y);
    canvas_free(&soft);
    raster_free(&raster);
}
