#include "views/view.h"

struct raster raster_make(const struct canvas *canvas)
{
    struct raster raster = {.width = canvas->width, .height = 2 * canvas->height};
    raster.pixels =
        alloc_zeroed((size_t)raster.width * (size_t)raster.height, sizeof *raster.pixels);
    return raster;
}

/* Returns the ASCII glyph that has about that much ink: from a space at 0 to `#` at 1. */
static uint32_t raster_glyph(double cover)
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

/* Returns the hue at full brightness, which a terminal with few colours will not make black. */
static colour vivid(colour c)
{
    int most = colour_strongest(c);
    return most ? colour_scale(c, 256 * 255 / most + 1) : 0xFFFFFF;
}

/* Returns the cell for two pixels where half blocks cannot show them. */
static inline struct cell glyph_cell(int colours, const struct pixel *upper,
                                     const struct pixel *lower)
{
    colour heavier = (upper->cover > lower->cover ? upper : lower)->colour;
    const struct pixel *stroked = upper->stroke ? upper : lower,
                       *other = upper->stroke ? lower : upper;
    uint32_t glyph = stroked->stroke ? (uint32_t)stroked->stroke
                                     : raster_glyph((upper->cover + lower->cover) / 2);
    if (colours < 256)
        return (struct cell){glyph, {vivid(heavier), 0, 0}};
    if (stroked->stroke && !other->stroke && upper->colour != lower->colour)
        return (struct cell){glyph, {stroked->colour, other->colour, 0}};
    return (struct cell){glyph, {colour_mix(heavier, 0xFFFFFF, 64), heavier, 0}};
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

static inline struct cell cell_at(const struct raster *raster, const struct canvas *canvas, int x,
                                  int y)
{
    const struct pixel *upper = raster_at(raster, x, 2 * y), *lower = upper + raster->width;
    return raster_is_fine(canvas) ? raster_half_blocks(upper->colour, lower->colour)
                                  : glyph_cell(canvas->colours, upper, lower);
}

void raster_show(const struct raster *raster, const struct canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            *canvas_at(canvas, x, y) = cell_at(raster, canvas, x, y);
}

/* A pixel that is being blurred: its red, green, blue and cover. */
typedef float blend __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float))));

/* Returns roughly how much ink a glyph has, where the heaviest has 1. */
static float glyph_cover(uint32_t glyph)
{
    for (int eighths = 0; eighths <= 8; eighths++)
        if (glyph == raster_glyph(eighths / 8.0))
            return (float)eighths / 8;
    return glyph < 128 && strchr(",'`_", (int)glyph) ? 0.2F : 0.5F;
}

static blend blend_of(const struct cell *cell, bool upper)
{
    float cover = glyph_cover(cell->glyph);
    colour c = colour_mix(cell->style.paper, cell->style.ink, (int)(cover * 64));
    if (cell->glyph == u'▀' || cell->glyph == u'▄')
        c = upper == (cell->glyph == u'▀') ? cell->style.ink : cell->style.paper;
    return (blend){(float)colour_red(c), (float)colour_green(c), (float)colour_blue(c), cover};
}

/* Returns the Gaussian blur at one place in a line of `count` entries that are `stride` apart. */
static blend smear(const blend *line, int at, int count, int stride)
{
    static const float weights[] = {1.0F / 16, 4.0F / 16, 6.0F / 16, 4.0F / 16, 1.0F / 16};
    blend sum = {0};
    for (int tap = 0; tap < COUNT_OF(weights); tap++)
        sum += weights[tap] * line[CLAMP(at + tap - COUNT_OF(weights) / 2, 0, count - 1) * stride];
    return sum;
}

void blur_canvas(const struct canvas *canvas)
{
    SCOPED_MEMORY struct raster raster = raster_make(canvas);
    int width = raster.width, height = raster.height;
    SCOPED_MEMORY blend *line = alloc_array((size_t)width, sizeof *line);
    SCOPED_MEMORY blend *across = alloc_array((size_t)width * (size_t)height, sizeof *across);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            line[x] = blend_of(canvas_at(canvas, x, y / 2), y % 2 == 0);
        for (int x = 0; x < width; x++)
            across[y * width + x] = smear(line, x, width, 1);
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            blend soft = smear(&across[x], y, height, width);
            blend fifths = soft / 5 + 0.5F; /* Coarse steps keep the pairs of colours few. */
            *raster_at(&raster, x, y) = (struct pixel){
                5 * colour_of((int)fifths[0], (int)fifths[1], (int)fifths[2]), .cover = soft[3]};
            /* The features and the route, which are what is bold on a map, stay sharp. */
            struct cell *cell = canvas_at(canvas, x, y / 2);
            if (y % 2 && cell->glyph != GLYPH_PLAYER && !(cell->style.flags & STYLE_BOLD))
                *cell = cell_at(&raster, canvas, x, y / 2);
        }
    }
}
