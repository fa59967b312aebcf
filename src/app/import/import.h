/* Opens hexcave's own json export, or a Tiled map, as a world of frozen layers. */
#ifndef HEXCAVE_IMPORT_IMPORT_H
#define HEXCAVE_IMPORT_IMPORT_H

#include "config/config.h"
#include "import/data.h"

/*
 * Fills an empty config's PRIORITY_PRESET, or leaves it empty after a mistake. A legend among the
 * `options` says what a Tiled map's tile numbers mean. `notes` gets a line for all that was
 * changed or left out. `progress` may be NULL.
 */
bool import_read(const struct data_file *file, const struct config *options, struct config *config,
                 const struct progress *progress, struct error *notes, struct error *error);

/* The rest is shared with the writers. */

enum object_type {
    OBJECT_START,
    OBJECT_EXIT,
    OBJECT_TREASURE,
    OBJECT_THING,
    OBJECT_KEY,
    OBJECT_LOCK,
    OBJECT_VAULT,
};

/* The names of those types, as in Tiled. The list ends with NULL. */
extern const char *const object_type_names[];

/* Writes the name of the property that holds a setting on a map or on a layer's group. */
void tiled_setting_name(struct assignment given, char name[CONFIG_KEY_SIZE]);

/* Returns the path of a file that the file at `from` names. The caller frees it. */
char *tiled_locate(const char *from, const char *name);

/* Parses a .tsx or .tsj file. On failure there is nothing to free. */
bool tiled_tileset_read(struct yaml_tree *tree, const char *path, struct error *error);

/* Returns the value of a custom property of a map, layer, tile or object, or NULL. */
const struct node *tiled_property(const struct node *owner, const char *name);

/*
 * A tile of one kind may stand in for another that has no tile. Returns 0 if `shown` is the kind
 * itself, more for each poorer substitute, and -1 if it is none or is NO_KIND.
 */
int tiled_stand_in_rank(const struct catalogue *catalogue, enum tile_kind kind,
                        enum tile_kind shown);

#endif
