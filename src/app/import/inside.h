/* What the parsers of JSON and XML share, and the readers of hexcave's json and of Tiled's maps. */
#pragma once

#include "grid/geometry.h"
#include "import/import.h"
#include "world/resolve.h"

/* Building a tree, in data_tree.c */

/* How a list holds its items. */
enum storage { STORED_AS_NODES, STORED_AS_NUMBERS, STORED_AS_TEXT };

/* Every node of a data file is one of these. */
struct data_node {
    struct node node;
    struct data_node *parent;
    enum storage storage;
    union {
        struct {
            const uint32_t *numbers;
            struct location stray; /* of the first item that is no such number, if there is one */
        };
        struct {
            const char *first, *end; /* the JSON array, or the XML element around the items */
        };
    };
};

struct builder {
    struct yaml_tree *tree;
    enum data_use use;
    const char *text, *end;
    const struct progress *progress;
    struct error *error;
    int mistakes; /* how many the error had at the start */

    /* The root is the child of `top`. If there is a visitor, its items are, one at a time. */
    struct data_node top;
    data_visitor *visit;
    void *context;

    const char *located, *reported; /* how far `location`, and the reports of progress, have come */
    struct location location;
    char *room; /* the unused part of the last block of memory */
    size_t room_left, nodes;
    LIST_OF(uint32_t) numbers; /* of the list that is being filled */
};

/* Returns the location of a place in the text that is not before the last one asked for. */
struct location builder_locate(struct builder *builder, const char *at);

/* Reports the progress. Returns false once the work has failed or been cancelled. */
bool builder_goes_on(struct builder *builder, const char *at);

/* Returns a copy that the tree owns. */
const char *builder_keep_text(struct builder *builder, const char *text, size_t length);

/* Adds a child, even if it has to report that a limit is passed. A list's item needs no key. */
struct data_node *builder_add(struct builder *builder, struct data_node *parent, const char *key,
                              enum node_kind kind, const char *at);

/* Adds to a list that is STORED_AS_NUMBERS. `at` is where the item lies in the file. */
void builder_add_number(struct builder *builder, struct data_node *list, const char *text,
                        size_t length, const char *at);

/*
 * Adds the plain numbers with commas at which a text begins, which is several times as quick as a
 * parser's event for each. It stops at the last, or at anything unusual, and returns that place.
 */
const char *builder_add_run(struct builder *builder, const char *text);

/* Completes any node. An item for the visitor is handed over and freed. */
void builder_finish(struct builder *builder, struct data_node *node);

/* Says what is wrong with a character that a parser has refused, if that is plain; else NULL. */
const char *data_blame_character(const char *at);

/* Reads a number that is whole however it is written, as 1.0 and 1e3 are. */
bool data_whole_number(const char *text, size_t length, int64_t *number);

void data_parse_json(struct builder *builder);
void data_parse_xml(struct builder *builder);

/*
 * A draft turns what a reader finds in a file into a config of frozen layers. A file may break
 * hexcave's rules, by an open edge or a thing on a wall, and the draft mends that and notes what it
 * did. Every tile here is in the file's own coordinates, so that messages can name it.
 *
 * A reader first describes the map and calls draft_begin(). For each layer it then calls
 * draft_begin_layer(), sets the cells, calls draft_end_cells(), adds the objects and calls
 * draft_end_layer().
 */

struct draft_object {
    enum object_type type;
    const char *name;
    struct tile at; /* It may be anywhere. */
    struct location location;
    int lock;         /* of a key or a lock, from 0 */
    int group;        /* of a thing */
    const char *data; /* of a thing, as one line of YAML; NULL if it has none */
    int turn;         /* of a vault */
    span_list spans;  /* of a vault; the draft may change them */
};

enum { UNKNOWN_ISLANDS = -1 };

#define EMPTY_BOX ((struct box){{INT_MAX, INT_MAX}, {INT_MIN, INT_MIN}})

static inline void box_grow(struct box *box, struct tile tile)
{
    box->first = (struct tile){MIN(box->first.col, tile.col), MIN(box->first.row, tile.row)};
    box->last = (struct tile){MAX(box->last.col, tile.col), MAX(box->last.row, tile.row)};
}

struct draft {
    const char *name;             /* of the file */
    const struct config *options; /* from the command line */
    const struct progress *progress;
    struct error *notes; /* for all that is changed or left out */
    struct error *error;
    int mistakes; /* how many that had at the start */

    /* The reader gives these. */
    struct config settings;
    enum shape shape;
    bool other_stagger; /* the even rows, or the odd columns, are the shifted ones */
    struct box cells;   /* It may begin below 0. */
    struct box open;    /* around the cells that are not wall, on any layer */
    uint8_t empty;      /* the kind of an empty cell */
    int layer_count;
    int sources[MAX_LAYERS]; /* which of the layers in `settings` each one is */

    const struct catalogue *catalogue; /* by which the cells are numbered */
    struct config config;              /* the result */
    struct resolved *resolved;
    struct tile shift; /* from the file's coordinates to the grid's */

    /* These are for the layer that is being read. The first three are indexed by draft_index(). */
    uint8_t *kinds, *biomes, *heights; /* An empty cell has NO_KIND. */
    int layer, objects;
    struct drawing *drawing;
    struct scenery *scenery;
    struct plane occupied;                /* the tiles that have a thing */
    char owners[ASCII_GLYPHS][NAME_SIZE]; /* the name of the thing that each glyph shows, or "" */
};

/* Sets `cells` from the `width` and the `height` of a file's root. */
void draft_read_size(struct draft *draft, const struct node *root);

/* Sets `catalogue`, once `settings` has those for the whole map. Call it before all that follow. */
void draft_read_vocabulary(struct draft *draft);

/* Chooses the grid and the settings. It fails if the map is past a limit. */
bool draft_begin(struct draft *draft, struct location location);

void draft_begin_layer(struct draft *draft);
void draft_end_cells(struct draft *draft);
void draft_end_layer(struct draft *draft, int islands);

/* Adds an object, or leaves it out with a note. Only one too many is a mistake. */
void draft_add_object(struct draft *draft, const struct draft_object *object);

/* Notes that an object is left out, and why. */
void draft_leave_out(const struct draft *draft, const struct draft_object *object,
                     const char *cause);

/* Whether the reading has met no mistake so far. */
static inline bool draft_holds(const struct draft *draft)
{
    return draft->error->count == draft->mistakes;
}

static inline bool draft_has_cell(const struct draft *draft, struct tile cell)
{
    return cell.col >= draft->cells.first.col && cell.col <= draft->cells.last.col &&
           cell.row >= draft->cells.first.row && cell.row <= draft->cells.last.row;
}

/* The cells of a row follow one another. */
static inline size_t draft_index(const struct draft *draft, struct tile cell)
{
    return (size_t)grid_slot(&draft->resolved->grid, (struct tile){cell.col + draft->shift.col,
                                                                   cell.row + draft->shift.row});
}

bool own_json_read(const struct node *root, struct draft *draft);

/*
 * Three files read a Tiled map. tiled_map.c finds hexcave's layers among Tiled's, tiled_objects.c
 * reads their objects, and tiled_parts.c reads what both refer to.
 */

/* `path` is the map's, from which its tilesets and templates are found, or NULL. */
bool tiled_map_read(const struct node *map, const char *path, struct draft *draft);

enum { TILED_ID_MASK = 0x0FFFFFFF }; /* The bits above the mask flip and turn a tile. */

/* What a tile stands for, by the legend or else by its properties `kind`, `biome` and `height`. */
struct tile_meaning {
    const struct node *tile; /* its entry in its tileset, or NULL */
    const char *object; /* what the legend puts on it: the start, the exit or a thing; or NULL */
    bool ready;         /* the rest has been worked out */
    bool has_height;
    uint8_t kind, biome, height; /* The first two may be NO_KIND and NO_BIOME. */
};

struct tiled {
    const struct node *map;
    const char *path;
    struct draft *draft;

    struct vector size, pitch; /* in pixels: of a tile, and from one column and row to the next */
    bool isometric;

    const struct node *legend; /* or NULL */
    LIST_OF(struct tiled_tileset) tilesets;
    LIST_OF(struct tile_meaning) meanings; /* by global id */
    LIST_OF(struct tiled_file) files;
    size_t bytes;        /* of those files */
    struct error unread; /* why some of them could not be read */
};

bool tiled_read_tilesets(struct tiled *tiled);
void tiled_free(struct tiled *tiled);

/* Returns the meaning of a global id, which is valid until the next call. */
const struct tile_meaning *tiled_work_out_meaning(struct tiled *tiled, uint32_t id);

static inline const struct tile_meaning *tiled_meaning(struct tiled *tiled, uint32_t id)
{
    bool ready = id < tiled->meanings.count && tiled->meanings.items[id].ready;
    return ready ? &tiled->meanings.items[id] : tiled_work_out_meaning(tiled, id);
}

/* Adds the properties that are settings to the draft's, for one layer or for ALL_LAYERS. */
void tiled_read_settings(const struct node *owner, int layer, struct draft *draft);

/* An object, and the nodes that it inherits from. All but the first may be NULL. */
struct tiled_object {
    const struct node *own, *pattern; /* The second is the object in its template. */
    const struct node *tile, *tileset;
};

/* Finds an object's template and tile. */
struct tiled_object tiled_object_of(struct tiled *tiled, const struct node *node);

/* Adds a layer's objects, each on the tile under its centre. The layer has moved by `offset`. */
void tiled_read_objects(struct tiled *tiled, const struct node *layer, struct vector offset);
