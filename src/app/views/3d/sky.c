/* The sky over the first layer: a sunset in the west, a moon and stars, and mountains. */
#include "views/3d/solid.h"

/* Bearings are in turns clockwise from north; elevations are slopes above the horizon. */
#define SUN_BEARING 0.75
#define MOON_BEARING 0.2

/* From night to the glow round the sun. Each is one of a terminal's 256 colours. */
static const colour dusk[] = {0x080808, 0x00005F, 0x00005F, 0x5F0087, 0x875F87,
                              0xAF5F87, 0xD75F5F, 0xFF875F, 0xFFAF5F, 0xFFD787};

static const struct pixel sun = {0xFFFFD7, .cover = 0.8F}, moon = {0xE4E4E4, .cover = 0.6F};
static const struct pixel star = {0xAFAFD7, 0.3F, .stroke = '.'},
                          mountain = {0x1C1C1C, .cover = 0.12F};

/* Returns the height, from -1 to 1, of a ridge with `peaks` random peaks round the horizon. */
static double ridge(double bearing, int peaks)
{
    double along = bearing * peaks, share = along - floor(along);
    int peak = (int)along;
    return block_noise(peak % peaks, peaks) * (1 - share) +
           block_noise((peak + 1) % peaks, peaks) * share;
}

static bool in_disc(double aside, double above, double radius)
{
    aside *= 2 * M_PI;
    return aside * aside + above * above < radius * radius;
}

static bool in_moon(double bearing, double elevation)
{
    double aside = remainder(bearing - MOON_BEARING, 1), above = elevation - 0.22;
    return in_disc(aside, above, 0.07) && !in_disc(aside - 0.007, above - 0.02, 0.065);
}

/* Each patch of sky has at most one star, and that is one pixel, which is `size` across. */
static bool in_star(double bearing, double elevation, double size)
{
    enum { PATCHES = 48 };
    double side = 2 * M_PI / PATCHES, across = bearing * PATCHES, up = elevation / side;
    int column = (int)across, row = (int)up;
    double aside = across - column - 0.5 - 0.4 * block_noise(column, row);
    double above = up - row - 0.5 - 0.4 * block_noise(row, -column);
    return block_noise(-column, row) > 0 && MAX(fabs(aside), fabs(above)) * side < size / 2;
}

/* Only true colour has the shades between the steps of `dusk`. */
static struct pixel dusk_pixel(const struct eye *eye, double light)
{
    int parts = eye->scene->colours > 256 ? 8 : 1, last = COUNT_OF(dusk) - 1;
    light = CLAMP(light, 0.12, 1);
    int position = (int)(light * last * parts + 0.5), step = position / parts;
    colour shade =
        colour_mix(dusk[step], dusk[MIN(step + 1, last)], position % parts * 256 / parts);
    return (struct pixel){shade, .cover = (float)(0.06 * light)};
}

void sky_paint(const struct eye *eye, int x, int rows)
{
    struct vector direction = eye_direction(eye, x);
    double bearing = atan2(-direction.x, direction.y) / (2 * M_PI) + 0.5;
    double from_sun = remainder(bearing - SUN_BEARING, 1);
    double skyline = 0.06 + 0.04 * ridge(bearing, 23) + 0.015 * ridge(bearing, 71);
    bool night = eye->scene->torch != NULL;
    double glow = night ? 0.2 : 0.9 + 0.25 * cos(2 * M_PI * from_sun);
    double pixel = 1 / (eye->focal * vector_length(direction));

    for (int y = 0; y < rows; y++) {
        double elevation = (eye->horizon - y - 0.5) * pixel;
        /* Every other row leans the other way, which feathers the bands without a checkerboard. */
        double light = glow * (1 - 1.9 * elevation) + (y % 2 ? 0.012 : -0.012);
        struct pixel *shown = raster_at(&eye->raster, x, y);
        if (elevation < skyline)
            *shown = night ? (struct pixel){.colour = 0x080808} : mountain;
        else if (!night && in_disc(from_sun, elevation - 0.14, 0.085))
            *shown = sun;
        else if (in_moon(bearing, elevation))
            *shown = moon;
        else if (light < 0.4 && in_star(bearing, elevation, pixel))
            *shown = star;
        else
            *shown = dusk_pixel(eye, light);
        shown->depth = INFINITY;
    }
}
