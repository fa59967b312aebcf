/*
 * The settings form, whose rows come from the tables of settings. The stages always show, and all
 * other settings are folded into sections. A list, such as `things` or a tree with fields, has a
 * row for each entry, and the fields of one entry are unfolded at a time. The gallery and the rules
 * panel change the map through such rows too.
 */
#pragma once

#include "explorer/panels/inside.h"

enum { NO_STAGE = -1 };

struct row {
    struct tuning *tuning; /* through which it is read and changed, on the layer in view */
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
};

typedef LIST_OF(struct row) row_list;

/* Which layers the changes are for. On a large map, the editor makes them in the background. */
struct tuning {
    struct editor *editor;
    enum { REACH_ALL_LAYERS, REACH_RANGE, REACH_ONE_LAYER } reach;
    bool decided;        /* the user has chosen the reach */
    bool shares_lists;   /* whatever the reach, a list such as `things` is not copied for it */
    uint64_t range;      /* the layers that the user has typed as a range, or 0 */
    char includes[2048]; /* what editor_includes() gave, */
    unsigned revision;   /* and at which revision of the editor */
};

/* What is remembered while no panel is open. A zeroed struct is valid. */
struct form_memory {
    struct tuning tuning;
    struct row chosen, unfolded; /* The second is a row of the one entry that is open. */
    int top;                     /* the first row in view */
    unsigned opened, closed;     /* a bit for each section that the user has unfolded or folded */
};

/* Words: settings_labels.c */

struct form_section {
    const char *name, *help;
    const char *keys;  /* the first words of its settings' keys, each between spaces */
    const char *empty; /* what its heading says while all of them have their defaults, or NULL */
};

/* The first section has the stages, and no heading. The last has whatever no other takes. */
enum { SECTION_STAGES };
extern const struct form_section form_sections[];
extern const int form_section_count;

/* In a tree that is a mapping, an entry's key is edited as if it were this field. */
extern const struct setting name_field;

/* A preset says these two things besides its settings, and they are edited as settings are. */
extern const struct setting include_field, range_field;

/* What can be added in one step: an entry of a list, or a feature that is off by default. */
struct addition {
    const char *key;
    const char *what; /* as in "a thing" */

    /*
     * YAML for the value, or NULL if that has to be typed. For a list it has several entries, and
     * the first whose name is not in use is taken.
     */
    const char *starters;
};

/* Returns NULL if nothing can be added to that setting. */
const struct addition *addition_for(const struct setting *setting);

int section_of(const struct setting *setting);
const char *row_label(struct row row);

/* Reading a row: settings_rows.c */

/* While a change is under way, this has its settings already, but no map. */
static inline const struct layer *row_layer(struct row row)
{
    return editor_planned_layer(row.tuning->editor);
}

/* Whether a setting's rows are those of its entries. */
static inline bool setting_is_list(const struct setting *setting)
{
    return setting->type == VALUE_ENTRIES || setting->fields;
}

/* Returns the row that a setting has. That of a field is in the first entry. */
struct row row_for(struct tuning *tuning, const struct setting *setting);

/* Whether the layer in view still has the row's stage or entry, with that setting. */
bool row_exists(struct row row);

bool row_is_in_tree(struct row row);

/* These return the setting that holds the row's value, and its stage or entry from 1, or 0. */
const struct setting *row_owner(struct row row);
int row_place(struct row row);

/* Returns the assignment that gives the row its value, or NULL. */
const struct assignment *row_source(struct row row);

bool row_is_given(struct row row); /* Its value is not simply its default. */

/* A number that varies is returned as it was given. A rule that was not comes from the limits. */
union value row_value(struct row row);

/* Returns a value for the row as text, for the caller to free. */
char *row_spell(struct row row, union value value);

/* Returns the key that --set takes for the row, without any layer. */
struct phrase row_key(struct row row);

/* Returns why the row's setting has no effect, or NULL if it has. */
const char *row_why_unused(struct row row);

/* The functions below take any row of a list. */

int row_count_entries(struct row row);

/* Moves the row's setting on to the list's next field, or from NULL to its first, if it has one. */
bool row_next_field(struct row *row);

/* These return the tree that the list is, or NULL if it is not given, and the row's entry in it. */
const struct node *row_tree(struct row row);
const struct node *row_node(struct row row);

bool row_is_named_by_key(struct row row);

/* Returns what the row's entry is called, or failing that its first value. The caller frees it. */
char *row_entry_name(struct row row);

/* These return the kind or the biome that the row's entry defines, or else NULL. */
const struct kind_row *row_kind(struct row row);
const struct biome_row *row_biome(struct row row);

/* Listing the rows: settings_list.c */

struct outline {
    struct form_memory *memory;
    unsigned fitted; /* a bit for each section that is open because there was room for it */
    const struct setting *wanted; /* a setting to list even if it is usually hidden, or NULL */
    const char *filter;           /* if not empty, just the rows that match it are listed */
    row_list rows;
};

/* Lists the rows again, and returns the index of the one that is most like `wanted`. */
int outline_list(struct outline *outline, struct row wanted);

/* Opens the section of the chosen row, and others for as long as all their rows fit. */
void outline_fit(struct outline *outline, struct row chosen, int room);

/* Scores a row as match_score() does. One that matches only by its help or its headings has 1. */
int row_match(struct row row, const char *filter);

/* Changing the map: tuning.c */

/* Call this when the first panel opens. */
void tuning_begin(struct tuning *tuning, struct editor *editor);

/* Goes on to the next of a layer's range, that layer alone, and all layers. */
void tuning_next_reach(struct row row);

/* Returns the layers that a change to the row is for, which may be EVERY_LAYER. */
uint64_t row_reach(struct row row);

/* Returns the value that a change starts from: the one shown, or the shared one that it hides. */
union value row_value_to_change(struct row row);

/* Each of these returns false, and says why, if the change is refused. */
bool row_set(struct row row, union value value);

/* Changes some settings of the row's stage or entry together. */
bool row_set_all(struct row row, const struct entry_value *values);

/* Takes the panel's change back, or if a field of an entry has none, takes that field away. */
bool row_unset(struct row row);

/*
 * Adds what addition_for() has for the row's setting or list, or for `algorithm` a stage. If that
 * succeeds, *row is the new entry, or the setting that is now on.
 */
bool row_add(struct row *row);

/* Removes, copies or moves the row's entry, or if it has none its stage. */
bool row_change_entry(struct row row, enum entry_change change);

/*
 * An automaton's rule as rows of switches, each of which can be flipped by itself: the eight cases
 * of a Wolfram code, or the birth and survival counts of a life rule, and their letters. switches.c
 */

enum { MOST_SWITCHES = 13 };

/* A rule, with what it takes to read it. A life rule must be `given`. */
struct switchboard {
    const struct setting *setting;
    union value value;
    const struct grid *grid;
};

struct rule_switch {
    enum { SWITCH_OFF, SWITCH_ON, SWITCH_MIXED } state; /* mixed: it depends on the arrangement */
    bool survival;
    int number;  /* the count of live neighbours, or the bit of a Wolfram code */
    char letter; /* the one arrangement of them that it is for, or 0 */
};

struct switch_row {
    int count;
    struct rule_switch switches[MOST_SWITCHES];
};

static inline bool setting_has_switches(const struct setting *setting)
{
    return setting->truth_table || setting->type == VALUE_RULE;
}

/*
 * Returns a row, or one without switches past the last. A life rule has a row for birth, one for
 * survival, and then a row of letters for each count that is mixed.
 */
struct switch_row switches_row(struct switchboard board, int row);
struct switch_row row_switches(struct row row);

/* Returns the rule with a switch turned off if it was on, and otherwise on. The rest stays. */
union value switches_flip(struct switchboard board, struct rule_switch which);

/* Returns a sentence, without its full stop, on what a switch of the row means as it stands. */
struct phrase switches_explain(struct row row, int index);

/* Draws a ROW_CASES, or a ROW_SWITCHES with brackets round the `marked` one unless that is -1. */
void switches_draw(struct row row, int marked, const struct canvas *line);

/* Returns the switch of a row that is drawn at that x, or -1. */
int switches_locate(struct row row, int x);

/* The other values of a setting: variants.c */

/*
 * Moves a row's value up if `way` is 1, or down if it is -1; the caller then frees it with
 * value_free(). Returns false if the value is at its limit, or can only be typed.
 */
bool row_nudge(struct row row, union value *value, int way);

struct variant {
    union value value; /* owned by the variant */
    char note[12];     /* how it came about, such as "now" or "+B2"; or "" */
};

/* The caller fills in the first part, and variants_list() the rest. */
struct variants {
    const struct setting *setting;
    union value value; /* the present one; a rule must be `given` */
    int item;          /* of a list of choices, the one to vary */
    int wanted;        /* how many show at once, which they are to fill */
    struct grid grid;
    struct rng rng;
    const struct catalogue *catalogue;

    LIST_OF(struct variant) list;
    int current; /* the one that has the present value, which is always among them */
    bool is_own; /* that value is none of the usual ones */
};

/* Whether a setting has values that can be listed, rather than only typed. */
bool variants_exist(const struct setting *setting);

/* Fills in the first part for a row, but for `wanted` and `rng`. */
struct variants variants_of(struct row row, union value value);

void variants_list(struct variants *variants);
void variants_free(struct variants *variants); /* accepts a zeroed struct too */

/* Returns a rule of the same family as the present one. It owns no memory. */
union value variants_random_rule(const struct variants *variants, struct rng *rng);

/* The tiles that meet a `where`, for the map to light while it is chosen: place_preview.c */

/* A zeroed struct shows nothing. */
struct place_preview {
    char *subject;               /* tells what is shown from anything else, or NULL */
    struct place_result *result; /* of the child process that searches a large map */
    struct plane tiles;          /* zeroed until they are found, and after a mistake */
    struct phrase verdict;       /* how many they are, or the mistake */
    bool bad;
};

/* Shows the row's value, or `typed` unless that is NULL. If it is no `where`, nothing shows. */
void place_preview_follow(struct place_preview *preview, struct row row, const char *typed);
int64_t place_preview_tick(struct place_preview *preview, const struct grid *grid, int64_t now,
                           bool *changed);
void place_preview_free(struct place_preview *preview);

/* Drawing: settings_draw.c */

/* Draws any row but those of switches, on a canvas of one line. */
void row_draw(struct row row, const struct canvas *line);

int row_value_column(const struct canvas *line);

/*
 * Draws what the row means, and what can be typed for it or why it has no effect. Returns the lines
 * that the more pressing of the two needs; the other shows if there is room.
 */
int row_draw_help(struct row row, int marked, bool typing, const struct place_preview *place,
                  const struct canvas *canvas);

/* The panels that a row opens */

/* Whether the row has other values, and they can be told apart in a picture. */
bool gallery_suits(struct row row);

void open_gallery(struct explorer *explorer, struct row row);
void open_rules_of_stage(struct explorer *explorer, int stage);
