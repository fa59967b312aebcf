/* A buffer of character cells. Everything on screen is drawn here first, and all drawing clips. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <wchar.h>

#include "base/colour.h"

enum {
    STYLE_BOLD = 1,
    STYLE_STANDOUT = 2, /* reverse video where there is no colour; ignored where there is */
    STYLE_FAINT = 4,    /* dim where there are eight colours or none; ignored with more */
};

struct style {
    colour ink, paper; /* the foreground and the background */
    unsigned flags;    /* STYLE_BOLD and the rest */
};

/* The glyph in the cell to the right of a double-width one. */
#define GLYPH_COVERED 0U

struct cell {
    uint32_t glyph; /* a printable character, with any marks; see glyph_take() */
    struct style style;
};

struct rect {
    int x, y, width, height;
};

static inline bool rect_has(struct rect area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/* A canvas is a small value that points into its cells; a part shares them with the whole. */
struct canvas {
    struct cell *cells;
    int width, height, stride;
    bool unicode;      /* frames, blocks and arrows beyond ASCII may be drawn */
    bool unicode_text; /* text beyond ASCII is shown as written, and not as '?' */
    int colours;       /* how many the terminal has: 0, 8, 16, 256 or TRUE_COLOUR */
};

/*
 * Makes a canvas of spaces, white on black, with `unicode_text` equal to `unicode`. Release the
 * whole canvas, never a part of it, with canvas_free().
 */
struct canvas canvas_make(int width, int height, bool unicode, int colours);
void canvas_free(struct canvas *canvas);

/* Returns the part of `canvas` inside `area`, with its own origin. It may have no cells at all. */
struct canvas canvas_part(const struct canvas *canvas, struct rect area);

/* These return so many whole rows from y, or whole columns from x. */
struct canvas canvas_rows(const struct canvas *canvas, int y, int count);
struct canvas canvas_columns(const struct canvas *canvas, int x, int count);

/* Returns the area that a part takes in a canvas, or a zeroed one if the part has no cells. */
struct rect canvas_locate(const struct canvas *canvas, const struct canvas *part);

/* Returns the cell at x, y, or NULL if that is outside the canvas. */
static inline struct cell *canvas_at(const struct canvas *canvas, int x, int y)
{
    bool inside = x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
    return inside ? &canvas->cells[y * canvas->stride + x] : NULL;
}

/* Sets one cell to a glyph that is one column wide. */
static inline void canvas_put(const struct canvas *canvas, int x, int y, uint32_t glyph,
                              struct style style)
{
    struct cell *cell = canvas_at(canvas, x, y);
    if (cell)
        *cell = (struct cell){glyph, style};
}

/* Returns `fancy` if the canvas allows Unicode decoration, and otherwise `plain`. */
static inline uint32_t canvas_glyph(const struct canvas *canvas, uint32_t fancy, char plain)
{
    return canvas->unicode ? fancy : (uint32_t)plain;
}

static inline struct rect canvas_area(const struct canvas *canvas)
{
    return (struct rect){0, 0, canvas->width, canvas->height};
}

void canvas_fill(const struct canvas *canvas, struct rect area, uint32_t glyph, struct style style);

/* Copies as much of `from` as fits, top left to top left. */
void canvas_copy(const struct canvas *canvas, const struct canvas *from);

/*
 * Draws one line of untrusted UTF-8 text and returns the x after it. Controls, and characters that
 * the canvas cannot show, become '?'. Combining marks share the cell of their letter.
 */
int canvas_text(const struct canvas *canvas, int x, int y, struct style style, const char *text);
int canvas_print(const struct canvas *canvas, int x, int y, struct style style, const char *format,
                 ...) PRINTF_LIKE(5, 6);

/* Returns the columns that canvas_text() would take. */
int canvas_text_width(const struct canvas *canvas, const char *text);

/* Draws text from row y, broken at spaces and newlines to fit the width. Returns the y after it. */
int canvas_paragraph(const struct canvas *canvas, int y, struct style style, const char *text);

/* Returns the rows that such a paragraph takes in so many of the canvas's columns. */
int canvas_paragraph_rows(const struct canvas *canvas, int width, const char *text);

/* Clears `area`, draws a frame with `title` (or NULL) on it, and returns the padded inside. */
struct canvas canvas_frame(const struct canvas *canvas, struct rect area, struct style style,
                           const char *title);

/*
 * Returns the glyph to show for a cell inside the canvas: its own, or a space where half of a
 * double-width glyph has been drawn over.
 */
uint32_t canvas_visible_glyph(const struct canvas *canvas, int x, int y);

/* A glyph is a character and up to four marks, which is all that a cell of ncurses holds. */
enum { GLYPH_MAX_CHARACTERS = 5 };

/*
 * Takes one glyph from the UTF-8 at *text, which is not at its end. Controls and invalid bytes
 * become '?', and marks that follow no character are put on a space.
 */
uint32_t glyph_take(const char **text);

/* Returns the columns that a glyph takes, 1 or 2. */
int glyph_width(uint32_t glyph);

/* Stores a glyph's characters with a zero after them, and returns how many there are. */
int glyph_characters(uint32_t glyph, wchar_t characters[GLYPH_MAX_CHARACTERS + 1]);
