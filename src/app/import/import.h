/* Opens hexcave's own json export, or a Tiled map, as a world of frozen layers. */
#pragma once

#include "config/config.h"

/*
 * Parses a data file, which is JSON or one of Tiled's XML files, into the nodes that yaml/node.h
 * reads. XML takes the shape that the same file has in Tiled's JSON, so one reader serves both.
 *
 * A node takes over a hundred bytes, and a map may have millions of cells and objects. So the cells
 * of a map's layers are kept as plain numbers, and a layer's other lists stay in the text, to be
 * parsed an item at a time by data_each().
 */

enum { DATA_MOST_NODES = 1 << 20, DATA_MOST_DEPTH = 512 };

enum data_use {
    DATA_MAP,    /* as described above; the tree borrows the text */
    DATA_WHOLE,  /* every value is a node */
    DATA_PRESET, /* likewise, but what yaml/tree.h would refuse, such as a key given twice, fails */
};

struct data_file {
    const char *text; /* UTF-8, with a NUL after `size` bytes */
    size_t size;
    const char *name; /* for messages */
    const char *path; /* from which the files that it names are found; NULL if there is none */
};

/* `progress` may be NULL. On failure there is nothing to free. */
bool data_parse(struct yaml_tree *tree, const struct data_file *file, enum data_use use,
                const struct progress *progress, struct error *error);

/* What data_parse() says of a comment in JSON. */
#define DATA_COMMENT_CAUSE "JSON cannot have comments"

/* Takes an item, which lasts until it returns. To stop the visits, it adds to the error. */
typedef void data_visitor(void *context, const struct node *item);

/* Visits the items of a list, which may be NULL. Returns false if the error has a new mistake. */
bool data_each(const struct node *list, data_visitor *visit, void *context,
               const struct progress *progress, struct error *error);

/*
 * Returns the numbers of a layer's `data`, or of a row of its `heights`. Returns NULL after a
 * mistake, unless there are exactly `count`, each whole and from 0 to `most`.
 */
const uint32_t *data_numbers(const struct node *list, size_t count, uint32_t most,
                             struct error *error);

/* These return an entry of a mapping, which may be NULL. Without one they give "", NULL or 0. */
const char *data_text(const struct node *mapping, const char *key);
const struct node *data_list(const struct node *mapping, const char *key);
double data_real(const struct node *mapping, const char *key);

/* Reads an entry that must be there, as a whole number. After a mistake it returns `least`. */
int data_number(const struct node *mapping, const char *key, int least, int most,
                struct error *error);

/* Maps */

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

/* Returns the name of the property that holds a setting on a map or on a layer's group. */
struct phrase tiled_setting_name(struct assignment given);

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
