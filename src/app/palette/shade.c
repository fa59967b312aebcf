/* Makes other shades of a colour that keep its hue, in true colour and with fewer colours. */
#include "palette/palette.h"

#include <math.h>

enum { CUBE_LEVELS = 6, GREYS = 24 }; /* The 256 colours are a cube and a scale of greys. */

colour shade_at(colour hue, int brightness)
{
    int now = colour_brightness(hue), strongest = colour_strongest(hue);
    brightness = CLAMP(brightness, 0, 255);
    if (brightness == now)
        return hue;
    if (brightness * strongest < now * 255)
        return colour_scale(hue, 256 * brightness / now);
    colour full = strongest ? colour_scale(hue, 256 * 255 / strongest) : 0;
    now = MIN(colour_brightness(full), 254);
    return colour_mix(full, 0xFFFFFF, 256 * MAX(brightness - now, 0) / (255 - now));
}

static int saturate_part(int part, int grey, int amount)
{
    return CLAMP(grey + ((part - grey) * amount >> 8), 0, 255);
}

colour shade_saturate(colour hue, int amount)
{
    int grey = colour_brightness(hue);
    return colour_of(saturate_part(colour_red(hue), grey, amount),
                     saturate_part(colour_green(hue), grey, amount),
                     saturate_part(colour_blue(hue), grey, amount));
}

static int weakest(colour c)
{
    return MIN(colour_red(c), MIN(colour_green(c), colour_blue(c)));
}

colour shade_mute(colour hue, int chroma)
{
    int now = colour_strongest(hue) - weakest(hue);
    return now <= chroma ? hue : shade_saturate(hue, 256 * chroma / MAX(now, 1));
}

/* A colour's place on the colour wheel: its angle is the hue, and its length the chroma. */
struct wheel {
    float x, y, chroma;
};

static struct wheel wheel_of(colour c)
{
    float x = (float)(2 * colour_red(c) - colour_green(c) - colour_blue(c)) / 2;
    float y = (float)(colour_green(c) - colour_blue(c)) * 0.866F;
    return (struct wheel){x, y, sqrtf(x * x + y * y)};
}

/* The 256 have few dark or dull tints, so a wrong hue counts for more than a wrong shade. */
static float unlikeness(colour wanted, struct wheel at, colour candidate)
{
    struct wheel other = wheel_of(candidate);
    float lighter = (float)(colour_brightness(candidate) - colour_brightness(wanted));
    float stronger = other.chroma - at.chroma;
    if (other.chroma < 1)
        return 2 * lighter * lighter + 3 * stronger * stronger;
    float cosine = (at.x * other.x + at.y * other.y) / (at.chroma * other.chroma + 1);
    return 2 * lighter * lighter + stronger * stronger / 2 + 26000 * (1 - cosine);
}

static int cube_part(int level)
{
    return level % CUBE_LEVELS ? 55 + 40 * (level % CUBE_LEVELS) : 0;
}

static colour nearest_of_256(colour wanted)
{
    struct wheel at = wheel_of(wanted);
    int grey = CLAMP((colour_brightness(wanted) - 3) / 10, 0, GREYS - 1);
    colour nearest = 0x010101U * (colour)(8 + 10 * grey);
    float least = unlikeness(wanted, at, nearest);
    for (int i = 1; i < CUBE_LEVELS * CUBE_LEVELS * CUBE_LEVELS; i++) {
        colour candidate = colour_of(cube_part(i / CUBE_LEVELS / CUBE_LEVELS),
                                     cube_part(i / CUBE_LEVELS), cube_part(i));
        float error = unlikeness(wanted, at, candidate);
        if (error < least) {
            least = error;
            nearest = candidate;
        }
    }
    return nearest;
}

colour shade_fit(colour hue, int brightness, int colours)
{
    /* A frame asks for the same few shades many times, so the latest answers are kept. */
    enum { KEPT_BITS = 12 };
    static _Thread_local struct {
        uint32_t question;
        colour answer;
    } kept[1 << KEPT_BITS];

    if (colours > 256)
        return shade_at(hue, brightness);
    brightness = CLAMP(brightness, 0, 255) | 1;
    uint32_t question = hue << 8 | (uint32_t)brightness;
    uint32_t slot = question * 0x9E3779B1U >> (32 - KEPT_BITS);
    if (kept[slot].question != question) {
        kept[slot].question = question;
        /* Among so few, a stronger colour would be taken for another, so a lighter one is paler. */
        int now = colour_brightness(hue);
        kept[slot].answer = nearest_of_256(
            brightness <= now ? shade_at(hue, brightness)
                              : colour_mix(hue, 0xFFFFFF, 256 * (brightness - now) / (255 - now)));
    }
    return kept[slot].answer;
}

colour shade_basic(colour hue)
{
    int most = colour_strongest(hue);
    int least = weakest(hue);
    if (4 * (most - least - 1) <= most)
        return BASIC_SILVER;
    int middle = (most + least) / 2;
    return (colour_red(hue) > middle ? BASIC_RED : 0U) |
           (colour_green(hue) > middle ? BASIC_GREEN : 0U) |
           (colour_blue(hue) > middle ? BASIC_BLUE : 0U);
}
