/*
 * The plain words of the settings form: its sections, a label for each setting, and what a new
 * entry of each list begins as. A setting that is named nowhere here is listed all the same, under
 * "Other" and by its own name.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_SETTINGS_LABELS_H
#define HEXCAVE_EXPLORER_PANELS_SETTINGS_LABELS_H

#include "config/setting.h"

struct form_section {
    const char *name, *help;
    const char *keys;  /* the first words of its settings' keys, each between spaces */
    const char *empty; /* what its heading says while all of them have their defaults, or NULL */
};

/* The first section has the stages, and no heading. The last has whatever no other takes. */
enum { SECTION_STAGES };
extern const struct form_section form_sections[];
extern const int form_section_count;

int section_of(const struct setting *setting);

/* Returns a few words in lower case. `list` is the tree of which it is a field, or else NULL. */
const char *field_label(const struct setting *list, const struct setting *setting);

static inline const char *setting_label(const struct setting *setting)
{
    return field_label(NULL, setting);
}

enum { MOST_STARTERS = 6 };

/* What can be added in one step: an entry of a list, or a feature that is off by default. */
struct addition {
    const char *key;
    const char *what; /* as in "a thing" */

    /* YAML for the value or the entry. An entry takes the first whose name is not in use. */
    const char *starters[MOST_STARTERS];
    bool keyed; /* the list is a mapping from names, so each starter is one too */
};

/* Returns NULL if nothing can be added to that setting. */
const struct addition *addition_for(const struct setting *setting);

#endif
