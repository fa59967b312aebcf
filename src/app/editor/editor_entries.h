/*
 * The editor's changes to lists of entries, such as `things` and `vaults`. Each changes the list of
 * one layer, or with ALL_LAYERS the list that layers share. The other entries keep their values.
 */
#ifndef HEXCAVE_EDITOR_EDITOR_ENTRIES_H
#define HEXCAVE_EDITOR_EDITOR_ENTRIES_H

#include "editor/editor.h"

/* One value of a new entry. An array of them ends with a zeroed one. */
struct entry_value {
    const struct setting *setting;
    union value value;
    bool left_out; /* the entry keeps the default instead */
};

enum entry_change { ENTRY_REMOVE, ENTRY_COPY, ENTRY_MOVE_DOWN }; /* A copy follows its original. */

struct list_change {
    const struct setting *list;
    int layer;
    uint64_t other_layers; /* that have the same list, and get the same change */
    int entry;             /* from 1, or 0 for a new last one */

    /* The entry gets these values, and loses those that are `left_out`. With NULL, `change`
     * applies. */
    const struct entry_value *values;
    enum entry_change change;
};

/* `undo_name` is a string literal. */
bool editor_change_list(struct editor *editor, struct list_change change, const char *undo_name);

/* Adds an entry to the list that the values belong to. */
bool editor_add_entry(struct editor *editor, int layer, const struct entry_value *values,
                      const char *undo_name);

/* Returns a shared copy of a mapping that has `value` under the key, or for NULL lacks that key. */
const struct node *node_with(const struct node *mapping, const struct node *value, const char *key);

/* Gives one of the world's `drawings` other rows, and the YAML of their legend or else "". */
bool editor_redraw(struct editor *editor, const char *name, const char *rows, const char *legend);

/* Removes each entry whose `layers` are none, since they have all been deleted. */
void config_remove_idle_entries(struct config *config);

#endif
