/*
 * The rows of the settings panel. The stages always show. All other settings are folded into
 * sections, of which one is open at a time.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_SETTINGS_ROWS_H
#define HEXCAVE_EXPLORER_PANELS_SETTINGS_ROWS_H

#include "editor/editor.h"
#include "explorer/panels/switches.h"

enum { NO_STAGE = -1 };

enum section {
    SECTION_NONE,
    SECTION_LEVEL,
    SECTION_THINGS,
    SECTION_SCENERY,
    SECTION_PLAY,
    SECTION_WORLD,
    SECTIONS,
};

struct settings_row {
    enum row_kind {
        ROW_VALUE,
        ROW_STAGE,     /* the heading of one stage among several; its setting is `algorithm` */
        ROW_CASES,     /* under a Wolfram code: its eight neighbourhoods */
        ROW_SWITCHES,  /* under any rule: one row of its switches */
        ROW_SECTION,   /* the heading of a section; it has no setting */
        ROW_ENTRY,     /* the heading of a thing or a vault; its setting is their list */
        ROW_ADD_THING, /* its setting is `things` */
    } kind;
    const struct setting *setting;
    int stage; /* the index of the stage that the row belongs to, or NO_STAGE */
    int entry; /* the thing or the vault that it belongs to, from 1, or 0 */
    int line;  /* which row of switches it is */
    enum section section;
    bool open;                  /* a heading's rows are listed */
    const union value *waiting; /* a value to show in place of the map's, or NULL */
};

typedef LIST_OF(struct settings_row) settings_rows;

/*
 * Replaces the rows with those for the layer in view. The section of `open` is unfolded, and so is
 * its thing or vault if it has one.
 */
void settings_rows_list(settings_rows *rows, const struct editor *editor, struct settings_row open);

/* Returns the section that a setting is listed in, which for a stage's or a snapshot is none. */
enum section settings_section_of(const struct setting *setting);

/* Whether the layer in view still has the row's stage, thing or vault, with that setting. */
bool settings_row_exists(struct settings_row row, const struct editor *editor);

/* Returns the number of the row's stage, thing or vault, from 1, or 0 if it has none. */
static inline int settings_row_place(struct settings_row row)
{
    return row.entry ? row.entry : row.stage + 1;
}

/*
 * Returns the entry for which a change to the row is made: its stage, thing or vault, from 1, or 0
 * for the section.
 */
int settings_row_entry(struct settings_row row, const struct editor *editor);

/* Whether the row is of a list of things or vaults that some other layer does not have. */
bool settings_row_has_own_list(struct settings_row row, const struct editor *editor);

/* Returns the assignment that gives the row its value on the layer in view, or NULL. */
const struct assignment *settings_row_source(struct settings_row row, const struct editor *editor);

/* For a rule that was not given, this returns what the limits come to. */
union value settings_row_value(struct settings_row row, const struct editor *editor);

/* These return the row's value, or another one for it, as text for the caller to free. */
char *settings_row_text(struct settings_row row, const struct editor *editor);
char *settings_row_spell(struct settings_row row, union value value, const struct grid *grid);

/* Returns why the row's setting has no effect, or NULL if it has. */
const char *settings_row_why_unused(struct settings_row row, const struct editor *editor);

/* Returns the rule of a row whose setting has switches. */
struct switchboard settings_row_board(struct settings_row row, const struct editor *editor);

#endif
