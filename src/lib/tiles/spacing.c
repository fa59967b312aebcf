#include "tiles/spacing.h"

#include <limits.h>

/* In staggered columns a line holds every other column. The text export puts those six apart. */
enum { EXPORTED_FLAT_PITCH = 6, LEAST_FLAT_PITCH = 4 };

bool spacing_is_blank(uint32_t character)
{
    enum { NO_BREAK_SPACE = 0xA0 };
    return character == ' ' || character == '\t' || character == NO_BREAK_SPACE;
}

static int common_divisor(int a, int b)
{
    return b ? common_divisor(b, a % b) : a;
}

static struct location location_at(const struct drawn_line *line, int position)
{
    return (struct location){line->location.name, line->location.line,
                             line->location.column + position};
}

static bool refuse_size(struct location location, struct error *error)
{
    return error_add(error, location, "layout: more than %d tiles a side", GRID_MAX_SIDE);
}

/* Measures the line at *text, and moves to the next. It stops early in a line that is too long. */
static struct drawn_line measure_line(const char **text, struct location location)
{
    struct drawn_line line = {*text, location, .last_tab = -1};
    int tab = -1;
    for (int at = 0; **text && **text != '\n' && **text != '\r' && line.glyphs <= GRID_MAX_SIDE;
         at++) {
        uint32_t character = text_decode(text);
        if (character == '\t')
            tab = at;
        if (spacing_is_blank(character))
            continue;
        if (line.glyphs++ == 0)
            line.first = at;
        else if (at - line.last != line.pitch)
            line.pitch = common_divisor(at - line.last, line.pitch);
        line.packed = line.packed || (line.glyphs > 1 && at - line.last == 1);
        line.last = at;
        line.last_tab = tab;
    }
    *text += **text == '\r';
    *text += **text == '\n';
    return line;
}

static bool measure_lines(struct spacing *spacing, const char *text, struct location location,
                          struct error *error)
{
    for (struct location at = location; *text; at.line += at.line > 0) {
        struct drawn_line line = measure_line(&text, at);
        if (line.glyphs > GRID_MAX_SIDE || spacing->lines.count > (size_t)2 * GRID_MAX_SIDE)
            return refuse_size(location_at(&line, line.last), error);
        if (line.glyphs)
            LIST_ADD(spacing->lines, line);
    }
    return spacing->lines.count > 0 || error_add(error, location, "layout: it has no rows");
}

/* What all the lines of a drawing have in common. */
struct summary {
    int pitch;
    int left, left_line; /* the position of the leftmost glyph, and the first line that has it */
    bool packed;         /* Some glyphs touch. */
    bool evenly_spaced;  /* Every line has just one space between each two of its glyphs. */
    bool spaced_row;     /* Some line has exactly one space between each of three or more glyphs. */
    const struct drawn_line *uneven; /* the first line with more or fewer glyphs than the first */
};

static struct summary summarise(const struct spacing *spacing)
{
    struct summary summary = {.left = INT_MAX, .evenly_spaced = true};
    for (int i = 0; i < (int)spacing->lines.count; i++) {
        const struct drawn_line *line = &spacing->lines.items[i];
        summary.pitch = common_divisor(line->pitch, summary.pitch);
        bool even = line->last - line->first == 2 * (line->glyphs - 1);
        summary.packed |= line->packed;
        summary.evenly_spaced &= even;
        summary.spaced_row |= even && line->glyphs >= 3 && line->pitch == 2;
        if (line->first < summary.left) {
            summary.left = line->first;
            summary.left_line = i;
        }
        if (!summary.uneven && line->glyphs != spacing->lines.items[0].glyphs)
            summary.uneven = line;
    }
    summary.packed = summary.packed || summary.pitch == 0;
    return summary;
}

/*
 * The first line that is out of step, or NULL. A line is in step if it begins a multiple of `pitch`
 * after the leftmost glyph, or in every other line `shift` further on.
 */
static const struct drawn_line *find_stray(const struct spacing *spacing, struct summary summary,
                                           int pitch, int shift)
{
    for (int i = 0; i < (int)spacing->lines.count; i++) {
        const struct drawn_line *line = &spacing->lines.items[i];
        if ((line->first - summary.left) % pitch != (i + summary.left_line) % 2 * shift)
            return line;
    }
    return NULL;
}

/* The shape that the stagger of the lines suits, or square if they have none. */
static enum shape find_stagger(const struct spacing *spacing, struct summary summary,
                               enum shape wanted)
{
    if (spacing->lines.count < 2)
        return SHAPE_SQUARE;
    if (summary.packed) {
        /* Indents that alternate on rows of unequal length may be the corners of a round room. */
        bool plain = !summary.uneven || (wanted == SHAPE_POINTY && summary.left_line == 0);
        return plain && !find_stray(spacing, summary, INT_MAX, 1) ? SHAPE_POINTY : SHAPE_SQUARE;
    }
    if (summary.pitch % 2 || find_stray(spacing, summary, summary.pitch, summary.pitch / 2))
        return SHAPE_SQUARE;
    bool columns = summary.pitch == EXPORTED_FLAT_PITCH ||
                   (wanted == SHAPE_FLAT && summary.pitch >= LEAST_FLAT_PITCH);
    return columns ? SHAPE_FLAT : SHAPE_POINTY;
}

/* Where a space is a tile, a tab could be any number of them. */
static bool check_tabs(const struct spacing *spacing, struct summary summary, struct error *error)
{
    LIST_EACH(spacing->lines, line)
        if (line->last_tab >= summary.left)
            return error_add(error, location_at(line, line->last_tab),
                             "layout: a tab has no fixed width; type spaces instead");
    return true;
}

static bool use_free_spacing(struct spacing *spacing, struct summary summary, struct error *error)
{
    spacing->step = 0;
    if (summary.pitch == EXPORTED_FLAT_PITCH)
        return error_add(
            error, spacing->lines.items[0].location,
            "layout: these look like flat hexes, but the lines are out of step; indent "
            "every other line by three more spaces");
    return !summary.uneven ||
           error_add(error, summary.uneven->location,
                     "layout: this row has %d tiles, but the first has %d; rows may differ in "
                     "length only if their glyphs line up",
                     summary.uneven->glyphs, spacing->lines.items[0].glyphs);
}

static bool choose_spacing(struct spacing *spacing, enum shape shape, bool space_is_tile,
                           struct error *error)
{
    struct summary summary = summarise(spacing);
    enum shape stagger = find_stagger(spacing, summary, shape);

    /* Squares have no stagger, so where a space is a tile, rows like those are a chequer. */
    if (space_is_tile && shape == SHAPE_SQUARE && stagger == SHAPE_POINTY && summary.evenly_spaced)
        summary = (struct summary){1, summary.left, summary.left_line, .packed = true};
    if (summary.packed && shape != SHAPE_POINTY)
        stagger = SHAPE_SQUARE;
    spacing->step = summary.packed ? 1 : summary.pitch;
    spacing->origins[0] = spacing->origins[1] = summary.left;
    spacing->lines_per_row = 1;

    /* If rows have equally many glyphs only because some are spaced out, spaces are not tiles. */
    if (summary.packed && summary.spaced_row && !summary.uneven)
        return use_free_spacing(spacing, summary, error);
    if (stagger == SHAPE_FLAT) {
        spacing->step /= 2;
        spacing->lines_per_row = 2;
        spacing->odd_column = summary.left_line % 2 == 0;
    } else if (stagger == SHAPE_POINTY) {
        spacing->odd_row = summary.left_line % 2 == 1;
        spacing->origins[!spacing->odd_row] += MAX(spacing->step / 2, 1);
    } else if (!summary.packed &&
               (summary.pitch == 1 || find_stray(spacing, summary, summary.pitch, 0))) {
        return use_free_spacing(spacing, summary, error);
    }
    return !summary.packed || check_tabs(spacing, summary, error);
}

bool spacing_measure(struct spacing *spacing, const char *text, enum shape shape,
                     bool space_is_tile, struct location location, struct error *error)
{
    *spacing = (struct spacing){0};
    if (!measure_lines(spacing, text, location, error) ||
        !choose_spacing(spacing, shape, space_is_tile, error))
        return false;
    for (int i = 0; i < (int)spacing->lines.count; i++) {
        const struct drawn_line *line = &spacing->lines.items[i];
        struct tile last = spacing_tile(spacing, i, line->last, line->glyphs - 1);
        if (MAX(last.col, last.row) >= GRID_MAX_SIDE)
            return refuse_size(location_at(line, line->last), error);
        spacing->width = MAX(spacing->width, last.col + 1);
        spacing->height = last.row + 1;
    }
    return true;
}

void spacing_free(struct spacing *spacing)
{
    free(spacing->lines.items);
    *spacing = (struct spacing){0};
}

enum shape spacing_shape(const char *text)
{
    SCOPED(spacing_free) struct spacing spacing = {0};
    return measure_lines(&spacing, text, NO_LOCATION, &(struct error){0})
               ? find_stagger(&spacing, summarise(&spacing), SHAPE_SQUARE)
               : SHAPE_SQUARE;
}

struct tile spacing_tile(const struct spacing *spacing, int line, int position, int nth)
{
    int col = spacing->step ? (position - spacing->origins[line % 2]) / spacing->step : nth;
    return (struct tile){col, line / spacing->lines_per_row};
}

struct location spacing_location(const struct spacing *spacing, struct tile tile)
{
    int line = tile.row;
    if (spacing->lines_per_row == 2) /* The even columns of the grid are in the second line. */
        line = MIN(2 * tile.row + (tile.col % 2 == spacing->odd_column),
                   (int)spacing->lines.count - 1);
    return location_at(&spacing->lines.items[line],
                       spacing->origins[line % 2] + tile.col * spacing->step);
}
