/* Paints lines, discs and stroked text with smooth edges, onto one row of a picture's pixels. */
#include "export/inside.h"

enum { CAPITAL = 8, BOX = 127, FIRST_ACCENTED = 0xC0 };

/*
 * Each glyph is lines through points, which are two characters: x and y, counted from '0'. A space
 * lifts the pen. Capitals run from y = 0 down to the baseline at CAPITAL.
 */
/* clang-format off */
static const char *const strokes[128] = {
    ['!'] = "4045 4848", ['"'] = "3032 5052", ['#'] = "3028 6058 1373 1575",
    ['$'] = "615030212234546567583827 4049", ['%'] = "7018 2031221120 6677685766",
    ['&'] = "7832314051521627384875", ['\''] = "4042", ['('] = "50323659", [')'] = "30525639",
    ['*'] = "4147 1276 7216", ['+'] = "4147 1474", [','] = "47483:", ['-'] = "2565", ['.'] = "4848",
    ['/'] = "6028", ['0'] = "305061675838272130", ['1'] = "224048 2868", ['2'] = "21305061632868",
    ['3'] = "21305061635444 546567583827", ['4'] = "58501676", ['5'] = "602023536467583827",
    ['6'] = "50302227385867655424", ['7'] = "206038", ['8'] = "30506163252738586765232130",
    ['9'] = "38586661503021233464", [':'] = "4343 4747", [';'] = "4343 47483:", ['<'] = "611467",
    ['='] = "1373 1575", ['>'] = "217427", ['?'] = "21305061624445 4848",
    ['@'] = "53433435465556758381603002063868", ['A'] = "184078 2666",
    ['B'] = "282050616354 245475775828", ['C'] = "7160301216386877", ['D'] = "20285876725020",
    ['E'] = "60202868 2454", ['F'] = "602028 2454", ['G'] = "71603012163868777454",
    ['H'] = "2028 7078 2474", ['I'] = "4048", ['J'] = "5057483827", ['K'] = "2028 7025 3478",
    ['L'] = "202868", ['M'] = "1810467078", ['N'] = "28207870", ['O'] = "305072765838161230",
    ['P'] = "28205061635424", ['Q'] = "305072765838161230 5679", ['R'] = "28205061635424 4468",
    ['S'] = "615030212234546567583827", ['T'] = "1070 4048", ['U'] = "202738687770",
    ['V'] = "104870", ['W'] = "0028436880", ['X'] = "1078 7018", ['Y'] = "104470 4448",
    ['Z'] = "20702878", ['['] = "50303959", ['\\'] = "2068", [']'] = "30505939", ['^'] = "164276",
    ['_'] = "1878", ['`'] = "3052", ['a'] = "32526368 653526273868", ['b'] = "20285867635222",
    ['c'] = "6352322327385867", ['d'] = "60683827233262", ['e'] = "256563523223273868",
    ['f'] = "60504148 3262", ['g'] = "626:5;3; 683827233262", ['h'] = "2028 22526368",
    ['i'] = "4248 4040", ['j'] = "424:3; 4040", ['k'] = "2028 6225 3468", ['l'] = "404758",
    ['m'] = "1812627378 4248", ['n'] = "2822526368", ['o'] = "325263675838272332",
    ['p'] = "2;225263675828", ['q'] = "6;623223273868", ['r'] = "3832 345262",
    ['s'] = "62322324355566675828", ['t'] = "40475868 3262", ['u'] = "2227386862", ['v'] = "224862",
    ['w'] = "1228446872", ['x'] = "2268 6228", ['y'] = "2248 62483;2;", ['z'] = "22622868",
    ['{'] = "50414334454859", ['|'] = "404:", ['}'] = "30414354454839", ['~'] = "142333556574",
    [' '] = "", [BOX] = "2161682821",
};
/* clang-format on */

void sign_line(struct pixel_row row, struct vector from, struct vector to, double radius,
               colour ink)
{
    double y = row.y + 0.5, reach = radius + 1;
    if (y < MIN(from.y, to.y) - reach || y > MAX(from.y, to.y) + reach)
        return;
    struct vector way = vector_sum(to, -1, from);
    double squared_length = vector_dot(way, way) + 1e-9;
    int last = (int)MIN(MAX(from.x, to.x) + reach, row.width - 1);
    for (int x = (int)MAX(MIN(from.x, to.x) - reach, 0); x <= last; x++) {
        struct vector at = {x + 0.5 - from.x, y - from.y};
        double along = CLAMP(vector_dot(at, way) / squared_length, 0, 1);
        double cover = 0.5 + radius - vector_length(vector_sum(at, -along, way));
        if (cover > 0)
            row.pixels[x] = colour_mix(row.pixels[x], ink, (int)(256 * MIN(cover, 1)));
    }
}

void sign_glow(struct pixel_row row, struct vector centre, double radius, colour ink)
{
    double down = row.y + 0.5 - centre.y;
    int last = (int)MIN(centre.x + radius, row.width - 1);
    for (int x = (int)MAX(centre.x - radius, 0); fabs(down) <= radius && x <= last; x++) {
        double left = MAX(1 - vector_length((struct vector){x + 0.5 - centre.x, down}) / radius, 0);
        row.pixels[x] = colour_mix(row.pixels[x], ink, (int)(256 * left * left));
    }
}

static const char *strokes_of(uint32_t character)
{
    static const char unaccented[] =
        "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    if (character - FIRST_ACCENTED < strlen(unaccented))
        character = (uint32_t)unaccented[character - FIRST_ACCENTED];
    return strokes[character >= ' ' && character < BOX ? character : BOX];
}

/* The box round a glyph's points. */
struct bounds {
    struct point least, most;
};

static struct bounds bounds_of(const char *path)
{
    struct bounds bounds = {{CAPITAL / 2, CAPITAL}, {*path ? 0 : CAPITAL / 2 + 2, 0}};
    for (; *path; path += path[2] == ' ' ? 3 : 2) {
        struct point at = {path[0] - '0', path[1] - '0'};
        bounds.least = (struct point){MIN(bounds.least.x, at.x), MIN(bounds.least.y, at.y)};
        bounds.most = (struct point){MAX(bounds.most.x, at.x), MAX(bounds.most.y, at.y)};
    }
    return bounds;
}

/* `unit` is the pixels from one of the glyph's coordinates to the next. */
static void paint_strokes(struct pixel_row row, struct vector origin, double unit, double radius,
                          const char *path, colour ink)
{
    for (; *path && path[2]; path += path[2] == ' ' ? 3 : 2) {
        struct vector from = {origin.x + (path[0] - '0') * unit, origin.y + (path[1] - '0') * unit};
        struct vector to = {origin.x + (path[2] - '0') * unit, origin.y + (path[3] - '0') * unit};
        bool is_dot = path[0] == path[2] && path[1] == path[3];
        if (path[2] != ' ')
            sign_line(row, from, to, is_dot ? 1.4 * radius : radius, ink);
    }
}

void sign_glyph(struct pixel_row row, struct vector centre, double size, char glyph, colour ink)
{
    if (fabs(row.y + 0.5 - centre.y) > 0.85 * size + 1)
        return;
    const char *path = strokes_of((unsigned char)glyph);
    struct bounds bounds = bounds_of(path);
    double unit = size / CAPITAL;
    struct vector origin = {centre.x - (bounds.least.x + bounds.most.x) * unit / 2,
                            centre.y - (bounds.least.y + bounds.most.y) * unit / 2};
    paint_strokes(row, origin, unit, size / 10, path, ink);
}

double sign_text(struct pixel_row row, struct vector left, double size, const char *text,
                 colour ink)
{
    double unit = size / CAPITAL, width = 0, spacing = 2.3;
    while (*text && fabs(row.y - left.y) <= size + 1) {
        const char *path = strokes_of(text_decode(&text));
        struct bounds bounds = bounds_of(path);
        struct vector origin = {left.x + width - bounds.least.x * unit, left.y - size / 2};
        paint_strokes(row, origin, unit, MAX(size / 15, 0.55), path, ink);
        width += (bounds.most.x - bounds.least.x + spacing) * unit;
    }
    return width;
}

/* A row without pixels takes no paint. */
double sign_text_width(double size, const char *text)
{
    return sign_text((struct pixel_row){0}, (struct vector){0, 0}, size, text, 0);
}
