/* Colours are 0xRRGGBB everywhere; only the terminal converts them to what it has. */
#pragma once

#include <stdint.h>

#include "base/macros.h"

typedef uint32_t colour;

/* The number of colours that a true-colour terminal or a picture has. */
enum { TRUE_COLOUR = 1 << 24 };

/* Stand-ins for a terminal's basic colours, whose real shades depend on its theme. */
enum {
    BASIC_BLACK = 0x000000,
    BASIC_RED = 0xC00000,
    BASIC_GREEN = 0x00C000,
    BASIC_YELLOW = 0xC0C000,
    BASIC_BLUE = 0x0000C0,
    BASIC_MAGENTA = 0xC000C0,
    BASIC_CYAN = 0x00C0C0,
    BASIC_SILVER = 0xC0C0C0,
    BASIC_GREY = 0x606060, /* only among 16 */
    BASIC_WHITE = 0xFFFFFF,
};

static inline int colour_red(colour c)
{
    return (int)(c >> 16 & 0xFF);
}

static inline int colour_green(colour c)
{
    return (int)(c >> 8 & 0xFF);
}

static inline int colour_blue(colour c)
{
    return (int)(c & 0xFF);
}

/* Makes a colour from components that are each from 0 to 255. */
static inline colour colour_of(int red, int green, int blue)
{
    return (colour)(red << 16 | green << 8 | blue);
}

/* Blends two colours. An amount of 0 gives `from`, and 256 gives `to`. */
static inline colour colour_mix(colour from, colour to, int amount)
{
    int rest = 256 - amount;
    return colour_of((colour_red(from) * rest + colour_red(to) * amount) >> 8,
                     (colour_green(from) * rest + colour_green(to) * amount) >> 8,
                     (colour_blue(from) * rest + colour_blue(to) * amount) >> 8);
}

/* Multiplies each part by amount / 256, up to white. */
static inline colour colour_scale(colour c, int amount)
{
    return colour_of(MIN(colour_red(c) * amount >> 8, 255), MIN(colour_green(c) * amount >> 8, 255),
                     MIN(colour_blue(c) * amount >> 8, 255));
}

/* Returns the largest of a colour's three components. */
static inline int colour_strongest(colour c)
{
    return MAX(colour_red(c), MAX(colour_green(c), colour_blue(c)));
}

/* Returns the perceived brightness, from 0 to 255. */
static inline int colour_brightness(colour c)
{
    return (77 * colour_red(c) + 150 * colour_green(c) + 29 * colour_blue(c)) >> 8;
}
