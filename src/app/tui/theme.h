/* The colours, dialogs and key hints of everything on screen that is not the map. */
#pragma once

#include "tui/canvas.h"

enum { THEME_PAPER = 0x1C1C1C, THEME_BAR = 0x303030, THEME_GOLD = 0xFFD75F };

#define THEME_TEXT ((struct style){0xD0D0D0, THEME_PAPER, 0})
#define THEME_DIM ((struct style){0x8A8A8A, THEME_PAPER, STYLE_FAINT})
#define THEME_FAINT ((struct style){0x6C6C6C, THEME_PAPER, STYLE_FAINT})
#define THEME_HEADING ((struct style){0xFFFFFF, THEME_BAR, STYLE_BOLD})
#define THEME_STRONG ((struct style){0xFFFFFF, THEME_PAPER, STYLE_BOLD})
#define THEME_ACCENT ((struct style){THEME_GOLD, THEME_PAPER, STYLE_BOLD})
#define THEME_GOOD ((struct style){0x87D787, THEME_PAPER, STYLE_BOLD})
#define THEME_BAD ((struct style){0xFF8787, THEME_PAPER, STYLE_BOLD})
#define THEME_CHOSEN ((struct style){0x000000, THEME_GOLD, STYLE_STANDOUT})
#define THEME_STATUS ((struct style){0xD0D0D0, THEME_BAR, STYLE_STANDOUT})

/* Paints row y with spaces. */
void theme_clear_line(const struct canvas *canvas, int y, struct style style);

/* Draws text as canvas_text() does, but ends it with an ellipsis if the canvas cuts it off. */
int theme_cut_text(const struct canvas *canvas, int x, int y, struct style style, const char *text);

/* Draws a note at a line's right end, if it begins there after x. Returns where that is. */
int theme_note(const struct canvas *line, int x, struct style style, const char *note);

/* Marks a line as chosen. A sample that has a colour of its own keeps that. */
void theme_mark(const struct canvas *line);

/* Draws arrows right of an area that shows some of `count` rows from `top`, if there are more. */
void theme_more(const struct canvas *canvas, struct rect area, int top, int count);

/* Draws a dim name and its value if both fit. Returns the x for the next, or the canvas's width. */
int theme_figure(const struct canvas *canvas, int x, int y, const char *name, struct style style,
                 const char *value);

/* Draws a message that ends on row y, and grows upward if it is long. Returns the row above it. */
int theme_message(const struct canvas *canvas, int y, struct style style, const char *text);

/*
 * Fills row y with hints such as "Enter open|Esc close", the first word of each being its key. The
 * last hint always shows, as do the hint for `?` and those after it, and in a window of usual width
 * the one for `:`. The rest show if they fit. Returns the x after them.
 */
int theme_hints(const struct canvas *canvas, int y, const char *hints);

/* Returns the length of the key that a hint begins with. A pair such as "{ }" counts as one. */
int theme_hint_key(const char *hint);

/* Draws a framed box in the middle of the canvas. Returns its inside, of at most that size. */
struct canvas theme_dialog(const struct canvas *canvas, int width, int height, const char *title);

/* The columns and rows that the frame takes on each side of the inside. */
enum { THEME_FRAME_X = 2, THEME_FRAME_Y = 1 };

/* Draws the progress bar that is shown over the screen during slow work. */
void busy_draw(const struct canvas *canvas, const char *work, int64_t done, int64_t total);
