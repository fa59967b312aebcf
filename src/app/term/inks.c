#include "term/inks.h"

#include <limits.h>

enum { BLACK = 0, RED = 1, GREEN = 2, BLUE = 4, WHITE = 7, BRIGHT = 8 };
enum { FIRST_CUBE = 16, FIRST_GREY = 232, GREYS = 24, NO_COLOUR = -1 };

/* Returns the value of red, green or blue at one of the six levels of xterm's colour cube. */
static int cube_part(int level)
{
    return level ? 55 + 40 * level : 0;
}

/* Errors of tint count for more than errors of brightness, so that dark hues do not turn grey. */
static int distance(colour a, colour b)
{
    int red = colour_red(a) - colour_red(b), green = colour_green(a) - colour_green(b);
    int blue = colour_blue(a) - colour_blue(b), light = 3 * red + 6 * green + blue;
    int tint = (red - green) * (red - green) + (green - blue) * (green - blue) +
               (blue - red) * (blue - red);
    return light * light + 50 * tint;
}

/* Returns the lower of the two levels of the cube that `part` lies between. */
static int level_below(int part)
{
    return part < cube_part(1) ? 0 : MIN((part - 55) / 40, 4);
}

/* Tries the corners of the cube's cell and the two greys around `wanted`, except for `taken`. */
static int nearest_of_256(colour wanted, int taken)
{
    int red = level_below(colour_red(wanted)), green = level_below(colour_green(wanted));
    int blue = level_below(colour_blue(wanted));
    int grey = CLAMP((colour_brightness(wanted) - 8) / 10, 0, GREYS - 2);
    int nearest = FIRST_CUBE, least = INT_MAX;
    for (int i = 0; i < 10; i++) {
        int r = red + (i >> 2 & 1), g = green + (i >> 1 & 1), b = blue + (i & 1);
        int number = i < 8 ? FIRST_CUBE + 36 * r + 6 * g + b : FIRST_GREY + grey + i % 2;
        colour candidate = i < 8 ? colour_of(cube_part(r), cube_part(g), cube_part(b))
                                 : 0x010101U * (colour)(8 + 10 * (number - FIRST_GREY));
        int error = distance(wanted, candidate);
        if (error < least && number != taken) {
            least = error;
            nearest = number;
        }
    }
    return nearest;
}

/* Returns the basic colour of the same hue, or WHITE for a grey. */
static int hue_of(colour c)
{
    int most = colour_strongest(c);
    int least = MIN(colour_red(c), MIN(colour_green(c), colour_blue(c)));
    if (4 * (most - least) <= most)
        return WHITE;
    int threshold = MAX(most * 5 / 8, (most + least) / 2 - most / 16);
    return (colour_red(c) > threshold ? RED : 0) | (colour_green(c) > threshold ? GREEN : 0) |
           (colour_blue(c) > threshold ? BLUE : 0);
}

static int nearest_of_16(colour wanted)
{
    int most = colour_strongest(wanted), hue = hue_of(wanted);
    if (most < 0x40)
        return BLACK;
    if (hue == WHITE && most < 0x98)
        return BLACK | BRIGHT;
    return most > 0xD8 ? hue | BRIGHT : hue;
}

static struct inks choose_of_16(struct style style, bool text)
{
    struct inks inks = {nearest_of_16(style.ink), nearest_of_16(style.paper), false};
    if (text && inks.ink == inks.paper) {
        bool lighter = colour_brightness(style.ink) > colour_brightness(style.paper);
        inks.ink = lighter && inks.paper != (WHITE | BRIGHT) ? WHITE | BRIGHT : BLACK;
        if (lighter ? inks.paper < BRIGHT : inks.paper == BLACK)
            inks.ink = inks.paper | BRIGHT;
    }
    return inks;
}

static struct inks choose_of_8(struct style style, bool text)
{
    int ink = nearest_of_16(style.ink), paper = nearest_of_16(style.paper) & WHITE;
    struct inks inks = {ink & WHITE, paper, text && ink > BRIGHT};
    /* Bold does not brighten on every terminal, so it cannot be all that sets ink apart. */
    if (text && inks.ink == paper)
        inks = (struct inks){paper == BLACK ? hue_of(style.ink) : BLACK, paper, false};
    return inks;
}

/* Direct-colour terminals keep their lowest numbers for the indexed colours. */
static int direct(colour wanted)
{
    return (int)(wanted < 0x100 ? wanted | 0x100 : wanted);
}

struct inks inks_choose(struct style style, int colours, bool text)
{
    text = text && style.ink != style.paper;
    if (colours == TRUE_COLOUR)
        return (struct inks){direct(style.ink), direct(style.paper), false};
    if (colours < 256)
        return colours == 16 ? choose_of_16(style, text) : choose_of_8(style, text);
    int paper = nearest_of_256(style.paper, NO_COLOUR);
    return (struct inks){nearest_of_256(style.ink, text ? paper : NO_COLOUR), paper, false};
}
