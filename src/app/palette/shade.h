/* Makes other shades of a colour that keep its hue, in true colour and on terminals with fewer. */
#ifndef HEXCAVE_PALETTE_SHADE_H
#define HEXCAVE_PALETTE_SHADE_H

#include "base/colour.h"

/* Returns the colour at a brightness from 0 to 255. It pales once it can get no stronger. */
colour shade_at(colour hue, int brightness);

/* Multiplies a colour's distance from grey by amount / 256. */
colour shade_saturate(colour hue, int amount);

/* Greys a colour until its parts differ by at most `chroma`. */
colour shade_mute(colour hue, int chroma);

/*
 * Does what shade_at() does, for a terminal with 256 colours or more. Among 256 the result is one
 * of those, and is grey only where they have nothing of that hue that is dark or dull enough.
 */
colour shade_fit(colour hue, int brightness, int colours);

/* Returns the likest of the 256 colours. */
static inline colour shade_nearest(colour c)
{
    return shade_fit(c, colour_brightness(c), 256);
}

/* Returns the basic colour of the same hue, or silver for a grey. */
colour shade_basic(colour hue);

/* Returns black or white, whichever reads better on a background. */
static inline colour shade_contrast(colour paper)
{
    return colour_brightness(paper) < 110 ? 0xEEEEEE : 0x000000;
}

#endif
