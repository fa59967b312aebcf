/* The editor's changes to the lists `things` and `vaults`: adding an entry and removing one. */
#ifndef HEXCAVE_EDITOR_EDITOR_ENTRIES_H
#define HEXCAVE_EDITOR_EDITOR_ENTRIES_H

#include "editor/editor.h"

/* One value of a new entry. An array of them ends with a zeroed one. */
struct entry_value {
    const struct setting *setting;
    union value value;
    bool left_out; /* the entry keeps the default instead */
};

/* Adds an entry to the list that the values belong to. `undo_name` is a string literal. */
bool editor_add_entry(struct editor *editor, int layer, const struct entry_value *values,
                      const char *undo_name);

/*
 * Each of these changes the list of one layer, or with ALL_LAYERS the list that layers share. The
 * other entries keep their values.
 */

/* Adds a few of a thing at the end of the list, under a name that the list does not have. */
bool editor_add_thing(struct editor *editor, int layer);

/* Entries count from 1. */
bool editor_remove_entry(struct editor *editor, int layer, const struct setting *list, int entry);

#endif
