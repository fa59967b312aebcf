#include "export/sign.h"

#include <math.h>

enum { GLYPH_SIDE = 8 };

/* Each glyph is lines through points, which are two digits: x and y. A space lifts the pen. */
/* clang-format off */
static const char *const strokes[128] = {
    ['0'] = "305061675838272130", ['1'] = "224048",
    ['2'] = "21305061632868",     ['3'] = "21305061635444 546567583827",
    ['4'] = "58501676",           ['5'] = "602023536467583827",
    ['6'] = "50302227385867655424", ['7'] = "206038",
    ['8'] = "30506163252738586765232130", ['9'] = "38586661503021233464",
    ['A'] = "184078 2666",        ['B'] = "282050616354 245475775828",
    ['C'] = "71603012163868 6877", ['D'] = "202858767250 5020",
    ['E'] = "60202868 2454",      ['F'] = "602028 2454",
    ['G'] = "716030121638687774 7454", ['H'] = "2028 6068 2464",
    ['a'] = "32526368 653526273868", ['b'] = "20285867645323",
    ['c'] = "633324273868",       ['d'] = "60683827243363",
    ['e'] = "256563523223273868", ['f'] = "60504148 2363",
    ['g'] = "653524223161675828", ['h'] = "2028 23536468",
    ['<'] = "601468",             ['>'] = "207428",
    ['$'] = "4084480440",         ['@'] = "53433435465556758381603002063868",
    ['~'] = "05234465 6583",      ['-'] = "2464",
    ['^'] = "164276",             [':'] = "4242 4646",
    ['='] = "1373 1575",          ['+'] = "4147 1474",
};
/* clang-format on */

static const char diamond[] = "4174471441 4354453443";

/* Finds the pixels of the row from `left` to `right`. Returns false if there are none. */
static bool clip(struct pixel_row row, double left, double right, int *first, int *last)
{
    *first = (int)fmax(floor(left), 0);
    *last = (int)fmin(right, row.width - 1);
    return *first <= *last;
}

void sign_line(struct pixel_row row, struct vector from, struct vector to, double radius,
               colour ink)
{
    double y = row.y + 0.5, reach = radius + 1;
    int first, last;
    if (y < fmin(from.y, to.y) - reach || y > fmax(from.y, to.y) + reach ||
        !clip(row, fmin(from.x, to.x) - reach, fmax(from.x, to.x) + reach, &first, &last))
        return;
    struct vector way = {to.x - from.x, to.y - from.y};
    double squared_length = way.x * way.x + way.y * way.y + 1e-9;
    for (int x = first; x <= last; x++) {
        struct vector at = {x + 0.5 - from.x, y - from.y};
        double along = CLAMP((at.x * way.x + at.y * way.y) / squared_length, 0, 1);
        double cover = 0.5 + radius - hypot(at.x - along * way.x, at.y - along * way.y);
        if (cover > 0)
            row.pixels[x] = colour_mix(row.pixels[x], ink, (int)(256 * fmin(cover, 1)));
    }
}

void sign_glow(struct pixel_row row, struct vector centre, double radius, colour ink)
{
    double down = row.y + 0.5 - centre.y;
    int first, last;
    if (fabs(down) > radius || !clip(row, centre.x - radius, centre.x + radius, &first, &last))
        return;
    for (int x = first; x <= last; x++) {
        double left = fmax(1 - hypot(x + 0.5 - centre.x, down) / radius, 0);
        row.pixels[x] = colour_mix(row.pixels[x], ink, (int)(256 * left * left));
    }
}

static struct vector stroke_point(const char *digits, struct vector centre, double size)
{
    return (struct vector){centre.x + (digits[0] - '0' - GLYPH_SIDE / 2.0) * size / GLYPH_SIDE,
                           centre.y + (digits[1] - '0' - GLYPH_SIDE / 2.0) * size / GLYPH_SIDE};
}

void sign_glyph(struct pixel_row row, struct vector centre, double size, char glyph, colour ink)
{
    const char *path = glyph > 0 && strokes[(int)glyph] ? strokes[(int)glyph] : diamond;
    if (fabs(row.y - centre.y) > size + 1)
        return;
    for (; *path && path[2]; path += path[2] == ' ' ? 3 : 2)
        if (path[2] != ' ')
            sign_line(row, stroke_point(path, centre, size), stroke_point(path + 2, centre, size),
                      size / 10, ink);
}
