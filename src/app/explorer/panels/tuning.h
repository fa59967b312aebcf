/*
 * Changes the value of a row of the settings panel. A large map takes a while to make, so there the
 * new value is only noted, and the map follows when the keys pause. A key interrupts that work.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_TUNING_H
#define HEXCAVE_EXPLORER_PANELS_TUNING_H

#include "editor/editor_entries.h"
#include "explorer/panels/memory.h"
#include "explorer/panels/panel.h"

/* A zeroed struct is valid. */
struct tuning {
    bool one_layer;    /* changes are for the layer in view, and not for all */
    bool in_range;     /* if so, they are for the rest of its range too */
    bool shares_lists; /* but a list such as `things` is not copied for them */

    bool waiting;            /* a value has been noted, and the map does not have it yet */
    struct settings_row row; /* whose value that is */
    union value value;
    int64_t due; /* when to make the map, or 0 if that is not decided */
};

/*
 * Unless the user has said otherwise, changes are for the layer in view if any layer has settings
 * of its own or has been added or moved, and otherwise for all layers. A list stays shared if the
 * preset tells its layers apart by the `layers` of entries.
 */
struct tuning tuning_make(const struct editor *editor, const struct panel_memory *memory);

/*
 * Returns the narrowest range of layers, such as `1..5`, under which the preset has settings for
 * the layer in view, or else 0. A change for that layer also goes to those of the range that agree
 * with it so far, if the tuning is `in_range`.
 */
uint64_t tuning_range(const struct editor *editor);

/* Goes on to the next of a layer's range, that layer alone, and all layers. */
void tuning_next_reach(struct tuning *tuning, struct settings_row row, struct editor *editor,
                       struct panel_memory *memory);

/* Returns the layer for which a change to the row is made, or ALL_LAYERS. */
int tuning_layer(const struct tuning *tuning, struct settings_row row, const struct editor *editor);

/* Returns the row, with the value that is waiting if that is its own. */
struct settings_row tuning_show(const struct tuning *tuning, struct settings_row row);

/* Returns the value that a change starts from: the one shown, or the shared one that it hides. */
union value tuning_value(const struct tuning *tuning, struct settings_row row,
                         const struct editor *editor);

/* Gives a row a value, at once or after a pause. Returns false if it was refused at once. */
bool tuning_set(struct tuning *tuning, struct settings_row row, struct editor *editor,
                union value value);

/* These two make the map before they return. The second takes the panel's change back, or
 * if a field of an entry has none, takes that field away. */
bool tuning_apply(const struct tuning *tuning, struct settings_row row, struct editor *editor,
                  union value value);
bool tuning_unset(struct tuning *tuning, struct settings_row row, struct editor *editor);

/*
 * Adds what addition_for() has for the row's setting or list, or for `algorithm` a stage. Returns
 * false if there is no room for it. Otherwise *row is the new entry, or the setting that is now on.
 */
bool tuning_add(struct tuning *tuning, struct settings_row *row, struct editor *editor);

/* Removes, copies or moves the row's entry, or if it has none its stage. */
bool tuning_change_entry(struct tuning *tuning, struct settings_row row, struct editor *editor,
                         enum entry_change change);

/* Makes the map for a value that is waiting, if there is one. Any other change needs this first. */
void tuning_finish(struct tuning *tuning, struct editor *editor);

/* Forgets a value that is waiting. */
void tuning_drop(struct tuning *tuning);

/* Call these from the tick of the panel in view, and for each key that it leaves. `r` is a new
 * seed. */
int64_t tuning_tick(struct tuning *tuning, struct panel *panel, struct editor *editor, int64_t now,
                    bool *changed);
enum reply tuning_pass_key(struct tuning *tuning, struct editor *editor, uint32_t key);

#endif
