#include "tui/canvas.h"

#include "base/alloc.h"

struct canvas canvas_make(int width, int height, bool unicode, int colours)
{
    struct canvas canvas = {.width = MAX(width, 0),
                            .height = MAX(height, 0),
                            .unicode = unicode,
                            .unicode_text = unicode,
                            .colours = colours};
    canvas.stride = canvas.width;
    canvas.cells = alloc_array((size_t)canvas.width * (size_t)canvas.height, sizeof *canvas.cells);
    canvas_fill(&canvas, canvas_area(&canvas), ' ', (struct style){.ink = 0xFFFFFF});
    return canvas;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

struct canvas canvas_part(const struct canvas *canvas, struct rect area)
{
    int left = MAX(area.x, 0), right = MIN(area.x + area.width, canvas->width);
    int top = MAX(area.y, 0), bottom = MIN(area.y + area.height, canvas->height);
    struct canvas part = *canvas;
    part.width = MAX(right - left, 0);
    part.height = MAX(bottom - top, 0);
    if (part.width && part.height)
        part.cells = canvas_at(canvas, left, top);
    return part;
}

struct canvas canvas_rows(const struct canvas *canvas, int y, int count)
{
    return canvas_part(canvas, (struct rect){0, y, canvas->width, count});
}

struct canvas canvas_columns(const struct canvas *canvas, int x, int count)
{
    return canvas_part(canvas, (struct rect){x, 0, count, canvas->height});
}

struct rect canvas_locate(const struct canvas *canvas, const struct canvas *part)
{
    if (!part->width || !part->height)
        return (struct rect){0};
    int offset = (int)(part->cells - canvas->cells);
    return (struct rect){offset % canvas->stride, offset / canvas->stride, part->width,
                         part->height};
}

void canvas_fill(const struct canvas *canvas, struct rect area, uint32_t glyph, struct style style)
{
    struct canvas part = canvas_part(canvas, area);
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            canvas_put(&part, x, y, glyph, style);
}

void canvas_copy(const struct canvas *canvas, const struct canvas *from)
{
    int width = MIN(canvas->width, from->width), height = MIN(canvas->height, from->height);
    for (int y = 0; y < height; y++)
        memcpy(&canvas->cells[y * canvas->stride], &from->cells[y * from->stride],
               (size_t)width * sizeof *from->cells);
}

/* Takes one glyph from *text, as this canvas can show it, and returns the columns that it takes. */
static int take_glyph(const struct canvas *canvas, const char **text, uint32_t *glyph)
{
    *glyph = glyph_take(text);
    if (*glyph >= 0x80 && !canvas->unicode_text)
        *glyph = '?';
    return glyph_width(*glyph);
}

static int draw_span(const struct canvas *canvas, int x, int y, struct style style,
                     const char *text, const char *end)
{
    while (text < end) {
        uint32_t glyph = 0;
        int width = take_glyph(canvas, &text, &glyph);
        bool cut = width == 2 && (x < 0 || x + 1 >= canvas->width);
        canvas_put(canvas, x, y, cut ? ' ' : glyph, style);
        if (width == 2)
            canvas_put(canvas, x + 1, y, cut ? ' ' : GLYPH_COVERED, style);
        x += width;
    }
    return x;
}

int canvas_text(const struct canvas *canvas, int x, int y, struct style style, const char *text)
{
    return draw_span(canvas, x, y, style, text, text + strlen(text));
}

int canvas_print(const struct canvas *canvas, int x, int y, struct style style, const char *format,
                 ...)
{
    SCOPED_MEMORY char *text = ALLOC_ARGUMENTS(format);
    return canvas_text(canvas, x, y, style, text);
}

int canvas_text_width(const struct canvas *canvas, const char *text)
{
    return canvas_text(canvas, 0, -1, (struct style){0}, text);
}

/* Returns where the first line of `text` ends. A word too long for any line is cut. */
static const char *line_end(const struct canvas *canvas, const char *text)
{
    const char *end = text, *space = NULL;
    for (int width = 0; *end && *end != '\n';) {
        if (*end == ' ' && end > text)
            space = end;
        const char *next = end;
        uint32_t glyph = 0;
        width += take_glyph(canvas, &next, &glyph);
        if (width > canvas->width && end > text)
            return space ? space : end;
        end = next;
    }
    return end;
}

int canvas_paragraph(const struct canvas *canvas, int y, struct style style, const char *text)
{
    while (*text) {
        const char *end = line_end(canvas, text);
        draw_span(canvas, 0, y++, style, text, end);
        text = end + strspn(end, " ");
        text += *text == '\n';
    }
    return y;
}

int canvas_paragraph_rows(const struct canvas *canvas, int width, const char *text)
{
    struct canvas ruler = canvas_part(canvas, (struct rect){0, 0, width, 0});
    return canvas_paragraph(&ruler, 0, (struct style){0}, text);
}

struct canvas canvas_frame(const struct canvas *canvas, struct rect area, struct style style,
                           const char *title)
{
    struct canvas box = canvas_part(canvas, area);
    int right = box.width - 1, bottom = box.height - 1;
    canvas_fill(&box, canvas_area(&box), canvas_glyph(&box, u'│', '|'), style);
    canvas_fill(&box, (struct rect){1, 0, right - 1, box.height}, canvas_glyph(&box, u'─', '-'),
                style);
    canvas_fill(&box, (struct rect){1, 1, right - 1, bottom - 1}, ' ', style);
    canvas_put(&box, 0, 0, canvas_glyph(&box, u'┌', '+'), style);
    canvas_put(&box, right, 0, canvas_glyph(&box, u'┐', '+'), style);
    canvas_put(&box, 0, bottom, canvas_glyph(&box, u'└', '+'), style);
    canvas_put(&box, right, bottom, canvas_glyph(&box, u'┘', '+'), style);

    if (title) {
        struct canvas edge = canvas_part(&box, (struct rect){2, 0, box.width - 4, 1});
        style.flags |= STYLE_BOLD;
        canvas_print(&edge, 0, 0, style, " %s ", title);
    }
    return canvas_part(&box, (struct rect){2, 1, box.width - 4, box.height - 2});
}

uint32_t canvas_visible_glyph(const struct canvas *canvas, int x, int y)
{
    const struct cell *cell = &canvas->cells[y * canvas->stride + x];
    if (cell->glyph == GLYPH_COVERED)
        return x > 0 && glyph_width(cell[-1].glyph) == 2 ? GLYPH_COVERED : ' ';
    if (glyph_width(cell->glyph) == 2 && (x + 1 == canvas->width || cell[1].glyph != GLYPH_COVERED))
        return ' ';
    return cell->glyph;
}
