#include "views/raster.h"

#include <stdlib.h>

#include "base/alloc.h"

struct raster raster_make(const struct canvas *canvas)
{
    struct raster raster = {.width = canvas->width, .height = 2 * canvas->height};
    raster.pixels =
        alloc_zeroed((size_t)raster.width * (size_t)raster.height, sizeof *raster.pixels);
    return raster;
}

void raster_free(struct raster *raster)
{
    free(raster->pixels);
    *raster = (struct raster){0};
}

uint32_t raster_glyph(double cover)
{
    /* None of these is the player or a landmark. */
    static const char glyphs[] = " .:-=+*%#";
    int last = COUNT_OF(glyphs) - 2;
    return (uint32_t)glyphs[(int)(CLAMP(cover, 0, 1) * last + 0.5)];
}

bool raster_is_fine(const struct canvas *canvas)
{
    return canvas->unicode && canvas->colours >= 256;
}

/*
 * Returns the same hue at full brightness, which a terminal with few colours will not make black.
 */
static colour vivid(colour c)
{
    int most = colour_strongest(c);
    if (!most)
        return 0xFFFFFF;
    return colour_of(colour_red(c) * 255 / most, colour_green(c) * 255 / most,
                     colour_blue(c) * 255 / most);
}

static struct cell glyph_cell(const struct canvas *canvas, struct pixel upper, struct pixel lower)
{
    struct pixel heavier = upper.cover > lower.cover ? upper : lower;
    struct pixel stroked = upper.stroke ? upper : lower;
    uint32_t glyph =
        stroked.stroke ? (uint32_t)stroked.stroke : raster_glyph((upper.cover + lower.cover) / 2);
    if (canvas->colours < 256)
        return (struct cell){glyph, {vivid(heavier.colour), 0, 0}};
    if (!upper.stroke != !lower.stroke && upper.colour != lower.colour)
        return (struct cell){glyph,
                             {stroked.colour, upper.stroke ? lower.colour : upper.colour, 0}};
    return (struct cell){glyph, {colour_mix(heavier.colour, 0xFFFFFF, 64), heavier.colour, 0}};
}

struct cell raster_half_blocks(colour upper, colour lower)
{
    return (struct cell){upper == lower ? ' ' : u'▀', {upper, lower, 0}};
}

struct cell raster_quadrants(const colour colours[4], const int ranks[4])
{
    int lowest = 0, highest = 0, inked = 0;
    for (int i = 1; i < 4; i++) {
        lowest = ranks[i] < ranks[lowest] ? i : lowest;
        highest = ranks[i] > ranks[highest] ? i : highest;
    }
    for (int i = 0; i < 4; i++)
        inked |= (2 * ranks[i] > ranks[lowest] + ranks[highest]) << i;
    return (struct cell){u" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█" [inked], { colours[highest], colours[lowest], 0 }};
}

uint32_t raster_arrow(enum direction direction, bool unicode)
{
    return unicode ? u"↑↗→↘↓↙←↖"[direction] : (uint32_t) "^/>\\v/<\\"[direction];
}

void raster_show(const struct raster *raster, const struct canvas *canvas)
{
    bool fine = raster_is_fine(canvas);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            struct pixel upper = *raster_at(raster, x, 2 * y);
            struct pixel lower = *raster_at(raster, x, 2 * y + 1);
            *canvas_at(canvas, x, y) = fine ? raster_half_blocks(upper.colour, lower.colour)
                                            : glyph_cell(canvas, upper, lower);
        }
    }
}
