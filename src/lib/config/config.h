/*
 * A config holds every value that a user has given, with where it came from and what it applies to,
 * and decides which of them is in force. world/resolve.h turns it into each layer's settings.
 */
#pragma once

#include "config/value.h"

/*
 * A higher priority wins, and within one priority a layer's own value beats that for all layers.
 * There are two exceptions. An entry's own value, such as a stage's, beats any that is not its own.
 * A change that the panel makes for all layers leaves each layer its own value.
 */
enum priority { PRIORITY_DEFAULT, PRIORITY_PRESET, PRIORITY_COMMAND, PRIORITY_PANEL };

/* The source, the layer and the entry that a value is given for. */
struct scope {
    enum priority priority;
    int layer;
    int entry; /* an entry of the setting's list, from 1, or 0 for none in particular */

    /*
     * True if the value was written inside the list, and so holds only where that list does. False
     * if it addresses the entry by its number, in any list that does not have a higher priority.
     */
    bool in_list;

    /* True if the value is only changes, for node_merge(), to a tree that has yet to be given. */
    bool partial;
};

struct assignment {
    const struct setting *setting;
    struct scope scope;
    union value value;
    struct location location;
};

/* What decides the numbers that vary: how many layers there are, and their random streams. */
struct variation_basis {
    int layer_count;
    struct rng streams[1 + MAX_LAYERS]; /* for ALL_LAYERS and then for each layer */
};

/*
 * A config owns its values and the names in their locations. A zeroed struct is an empty one. The
 * assignments are in the order of their layers, from ALL_LAYERS on, then of their entries, and then
 * in the order given.
 */
struct config {
    LIST_OF(struct assignment) assignments;
    const struct variation_basis *basis; /* borrowed; resolve() sets it, and a clone has none */

    /* By a hash of the setting. Most settings are not given, and this spares them a search. */
    bool may_give[256];
};

#define CONFIG_EACH(config, name)                                       \
    for (const struct assignment *(name) = (config)->assignments.items; \
         (name) && (name) < (config)->assignments.items + (config)->assignments.count; (name)++)

/* These return the first assignment for that place or a later one, or else the end of the list. */
const struct assignment *config_entry_start(const struct config *config, int layer, int entry);

static inline const struct assignment *config_layer_start(const struct config *config, int layer)
{
    return config_entry_start(config, layer, 0);
}

/* Works like CONFIG_EACH() for the assignments whose scope has that layer, or ALL_LAYERS. */
#define CONFIG_EACH_OF_LAYER(config, layer, name)                                       \
    for (const struct assignment *(name) = config_layer_start(config, layer),           \
                                 *name##_end = config_layer_start(config, (layer) + 1); \
         (name) != name##_end; (name)++)

/* The same for those of one entry, of any list, on that layer. With 0, they are in no entry. */
#define CONFIG_EACH_OF_ENTRY(config, layer, entry, name)                                       \
    for (const struct assignment *(name) = config_entry_start(config, layer, entry),           \
                                 *name##_end = config_entry_start(config, layer, (entry) + 1); \
         (name) != name##_end; (name)++)

struct config config_clone(const struct config *config);
void config_free(struct config *config);

/*
 * Copies the assignment in, after config_unset() for its scope. An absent value only unsets. A
 * partial one is merged with the value that is in force there.
 */
void config_set(struct config *config, struct assignment assignment);

/* Calls value_parse() and then config_set(). It refuses a whole-world setting for one layer. */
bool config_parse(struct config *config, struct scope scope, const struct setting *setting,
                  const char *text, struct location location, struct error *error);

/* Removes what a scope has for the setting or its alternative, and what was written inside it. */
void config_unset(struct config *config, struct scope scope, const struct setting *setting);

/* Removes what a scope gives to any entry of a list. */
void config_unset_entries(struct config *config, struct scope scope, const struct setting *list);

/* Copies in all that `other` has at one priority. */
void config_adopt(struct config *config, const struct config *other, enum priority priority);

/* Copies in all that `other` has, for `layer` in place of the layer that it was given for. */
void config_adopt_for_layer(struct config *config, const struct config *other, int layer);

/*
 * Returns the assignment that is in force on a layer, or NULL. For ALL_LAYERS, it is the one for a
 * layer that has none of its own. config_find_for_entry() asks for one entry of the setting's list.
 */
const struct assignment *config_find(const struct config *config, int layer,
                                     const struct setting *setting);
const struct assignment *config_find_for_entry(const struct config *config, int layer, int entry,
                                               const struct setting *setting);

/* Returns the value in force on a layer, or the default. It may be "auto", or vary. */
union value config_value(const struct config *config, int layer, const struct setting *setting);

/* Orders assignments by their scopes: the higher wins. NULL is the lowest. */
int config_rank(const struct assignment *assignment);

/* Returns the key that --set takes for an assignment, such as "layers.2.stages.1.fill". */
struct phrase config_key(const struct assignment *assignment);

/* One layer, or one entry on it, whose parameters are being read or checked. */
struct config_view {
    const struct config *config;
    const struct grid *grid;
    int layer, entry;
    const struct catalogue *catalogue;
};

/*
 * Returns the value in force or the default, with a plain number if it is "auto" or varies. A
 * number that varies needs the config's `basis`.
 */
union value config_read_value(struct config_view view, const struct setting *setting);

/*
 * Returns what node_field() needs for the numbers in the setting's tree. One that goes with depth
 * goes across the layers which have that same tree.
 */
struct layer_variation config_variation(struct config_view view, const struct setting *setting);

/* Fills `params` with such a value for each row of a table. */
void config_read(struct config_view view, const struct setting *table, void *params);

/*
 * Mixes into a hash the `params` that config_read() has filled from a table with no list of
 * entries. It is quick however long their values are.
 */
struct rng config_hash(struct config_view view, const struct setting *table, const void *params,
                       struct rng hash);

/* Frees the entries that config_read() has made for any list in the table. */
void config_release_params(const struct setting *table, void *params);

/* Returns where the later of two settings was given, for a message. `other` may be NULL. */
struct location config_blame(struct config_view view, const struct setting *setting,
                             const struct setting *other);
