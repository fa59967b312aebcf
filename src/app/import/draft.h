/*
 * Turns what a reader finds in a file into a config of frozen layers. A file may break hexcave's
 * rules, by an open edge or a thing on a wall, and the draft mends that and notes what it did.
 *
 * A reader first describes the map and calls draft_begin(). For each layer it then calls
 * draft_begin_layer(), sets the cells, calls draft_end_cells(), adds the objects and calls
 * draft_end_layer(). Every tile here is in the file's own coordinates, so that messages can name
 * it.
 */
#ifndef HEXCAVE_IMPORT_DRAFT_H
#define HEXCAVE_IMPORT_DRAFT_H

#include <limits.h>

#include "import/import.h"
#include "world/resolve.h"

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

    /* The reader gives these. */
    struct config settings;
    enum shape shape;
    bool other_stagger; /* the even rows, or the odd columns, are the shifted ones */
    struct box cells;   /* It may begin below 0. */
    struct box open;    /* around the cells that are not wall, on any layer */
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

/* Sets `catalogue`, once `settings` has those for the whole map. Call it before all that follow. */
void draft_read_vocabulary(struct draft *draft);

/* Chooses the grid and the settings. It fails if the map is past a limit. */
bool draft_begin(struct draft *draft, struct location location, struct error *error);

void draft_begin_layer(struct draft *draft);
void draft_end_cells(struct draft *draft);
void draft_end_layer(struct draft *draft, int islands);

/* Adds an object, or leaves it out with a note. It fails only if the layer has too many. */
bool draft_add_object(struct draft *draft, const struct draft_object *object, struct error *error);

/* Notes that an object is left out, and why. */
void draft_leave_out(const struct draft *draft, const struct draft_object *object,
                     const char *cause);

void draft_free(struct draft *draft);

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

#endif
