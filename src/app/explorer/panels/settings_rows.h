/*
 * The rows of the settings form, which come from the tables of settings. The stages always show,
 * and all other settings are folded into sections. A list, such as `things` or a tree with fields,
 * has a row for each entry, and the fields of one entry are unfolded at a time.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_SETTINGS_ROWS_H
#define HEXCAVE_EXPLORER_PANELS_SETTINGS_ROWS_H

#include "editor/editor.h"
#include "explorer/panels/settings_labels.h"
#include "explorer/panels/switches.h"

enum { NO_STAGE = -1 };

struct settings_row {
    enum row_kind {
        ROW_VALUE,
        ROW_STAGE,    /* the heading of one stage among several; its setting is `algorithm` */
        ROW_CASES,    /* under a Wolfram code: its eight neighbourhoods */
        ROW_SWITCHES, /* under any rule: one row of its switches */
        ROW_SECTION,  /* the heading of a section; it has no setting */
        ROW_ENTRY,    /* the heading of an entry; its setting is the list */
        ROW_ADD,      /* adds an entry to its setting, or turns that setting on */
    } kind;
    const struct setting *setting;
    int stage; /* the index of the stage that the row belongs to, or NO_STAGE */
    int entry; /* the entry that it belongs to, from 1, or 0 */
    int line;  /* which row of switches it is */
    int section;
    const struct setting *list; /* the list that it belongs to, or NULL */
    bool open;                  /* a heading's rows are listed */
    const union value *waiting; /* a value to show in place of the map's, or NULL */
};

typedef LIST_OF(struct settings_row) settings_rows;

/* Which rows are listed. */
struct settings_view {
    unsigned open_sections;       /* a bit for each */
    struct settings_row unfolded; /* a row of the one entry that is open */
    const struct setting *wanted; /* a setting to list even if it is usually hidden, or NULL */
    const char *filter;           /* if not empty, just the rows that match it are listed */
};

/* Replaces the rows with those for the layer in view. */
void settings_rows_list(settings_rows *rows, const struct editor *editor,
                        struct settings_view view);

/* Scores a row as match_score() does. One that matches only by its help or its headings has 1. */
int settings_row_match(struct settings_row row, const struct editor *editor, const char *filter);

/* Whether the layer in view has other than the default for some setting of a section. */
bool settings_section_is_used(int section, const struct editor *editor);

/* Whether a setting's rows are those of its entries. */
static inline bool setting_is_list(const struct setting *setting)
{
    return setting->type == VALUE_ENTRIES || setting->fields;
}

/* Returns the row that a setting has on the layer in view. That of a field is in the first entry.
 */
struct settings_row settings_row_for(const struct setting *setting, const struct editor *editor);

/* Whether the layer in view still has the row's stage or entry, with that setting. */
bool settings_row_exists(struct settings_row row, const struct editor *editor);

static inline bool settings_row_in_tree(struct settings_row row)
{
    return row.list && row.list->type == VALUE_TREE;
}

/* Returns the setting that holds the row's value in the config. */
static inline const struct setting *settings_row_owner(struct settings_row row)
{
    return settings_row_in_tree(row) ? row.list : row.setting;
}

/* Returns the number of the stage or entry that has the owner's value, from 1, or 0 for none. */
static inline int settings_row_place(struct settings_row row)
{
    return row.entry && !settings_row_in_tree(row) ? row.entry : row.stage + 1;
}

/* Returns the same for a change to the row, which is 0 if a stage's section can take it. */
int settings_row_entry(struct settings_row row, const struct editor *editor);

/* Whether the row is of a list that some other layer does not have. */
bool settings_row_has_own_list(struct settings_row row, const struct editor *editor);

/* Returns the assignment that gives the row its value on the layer in view, or NULL. */
const struct assignment *settings_row_source(struct settings_row row, const struct editor *editor);

/* Returns the name of the included preset that gives the row its value, or else NULL. */
const char *settings_row_origin(struct settings_row row, const struct editor *editor);

/* Whether the row's value is not simply its default. */
bool settings_row_is_given(struct settings_row row, const struct editor *editor);

/* A number that varies is returned as it was given. A rule that was not comes from the limits. */
union value settings_row_value(struct settings_row row, const struct editor *editor);

/* These return the row's value, or another one for it, as text for the caller to free. */
char *settings_row_text(struct settings_row row, const struct editor *editor);
char *settings_row_spell(struct settings_row row, union value value, const struct grid *grid);

/* Writes the key that --set takes for the row, without any layer. */
void settings_row_key(struct settings_row row, const struct editor *editor,
                      char key[CONFIG_KEY_SIZE]);

static inline const char *settings_row_label(struct settings_row row)
{
    return field_label(settings_row_in_tree(row) && row.entry ? row.list : NULL, row.setting);
}

/* Whether the row belongs to an entry whose `layers` leave out the one in view. */
bool settings_row_is_elsewhere(struct settings_row row, const struct editor *editor);

/* Returns why the row's setting has no effect, or NULL if it has. */
const char *settings_row_why_unused(struct settings_row row, const struct editor *editor);

/* Returns the rule of a row whose setting has switches. */
struct switchboard settings_row_board(struct settings_row row, const struct editor *editor);

/* The functions below take any row of a list. */

int settings_row_count_entries(struct settings_row row, const struct editor *editor);

/* Moves the row's setting on to the list's next field, or from NULL to its first, if there is one.
 */
bool settings_row_next_field(struct settings_row *row);

/* Returns the tree that the list is, or NULL if it is not given. */
const struct node *settings_row_tree(struct settings_row row, const struct editor *editor);

/* Returns what the row's entry is called, or failing that its first value. The caller frees it. */
char *settings_row_entry_name(struct settings_row row, const struct editor *editor);

/* These return the kind or the biome that the row's entry defines, or NULL if it is no such entry.
 */
const struct kind_row *settings_row_kind(struct settings_row row, const struct editor *editor);
const struct biome_row *settings_row_biome(struct settings_row row, const struct editor *editor);

/* In a tree that is a mapping, an entry's key is edited as if it were this field. */
extern const struct setting entry_name_field;

/* Returns the child of a node that has that number, from 1, or NULL. */
const struct node *node_child(const struct node *parent, int number);

#endif
