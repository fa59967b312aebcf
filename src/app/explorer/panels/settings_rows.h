/* The rows of the settings panel: which settings matter to a layer, and how each row is drawn. */
#ifndef HEXCAVE_EXPLORER_PANELS_SETTINGS_ROWS_H
#define HEXCAVE_EXPLORER_PANELS_SETTINGS_ROWS_H

#include "editor/editor.h"
#include "tui/canvas.h"

enum {
    NO_STAGE = -1,
    SETTINGS_VALUE_COLUMN = 21,
    TRUTH_TABLE_CASES = 8,
    TRUTH_TABLE_CASE_WIDTH = 4
};

struct settings_row {
    enum {
        ROW_VALUE,
        ROW_STAGE,   /* the heading of one stage among several; its setting is `algorithm` */
        ROW_CASES,   /* under a truth table's value: its eight neighbourhoods */
        ROW_RESULTS, /* and under each of those, what it gives */
    } kind;
    const struct setting *setting;
    int stage; /* the index of the stage that the row belongs to, or NO_STAGE */
    int entry; /* the thing or the vault that it belongs to, from 1, or 0 */
};

typedef LIST_OF(struct settings_row) settings_rows;

/* Replaces the rows with those for the layer in view. The stages come first, and the names last. */
void settings_rows_list(settings_rows *rows, const struct editor *editor);

/*
 * Returns the entry for which a change to the row is made: its stage, thing or vault, from 1, or 0
 * for the section.
 */
int settings_row_entry(struct settings_row row, const struct editor *editor);

/* Whether the row is of an entry in a list that some other layer does not have. */
bool settings_row_has_own_list(struct settings_row row, const struct editor *editor);

/* Returns the assignment that gives the row its value on the layer in view, or NULL. */
const struct assignment *settings_row_source(struct settings_row row, const struct editor *editor);

union value settings_row_value(struct settings_row row, const struct editor *editor);

/* Returns the value as text. For a rule that was not given, it is what the limits come to. */
char *settings_row_text(struct settings_row row, const struct editor *editor);

/*
 * Draws a row on a canvas of one line. `marked_case` is the truth table's case to bracket, or -1.
 */
void settings_row_draw(struct settings_row row, const struct editor *editor, bool chosen,
                       int marked_case, const struct canvas *line);

/* Draws what the row means, and what can be typed for it or why it has no effect. */
void settings_row_draw_help(struct settings_row row, const struct editor *editor,
                            const struct canvas *canvas);

#endif
