/* Reads the cells of one of Tiled's tile layers, however they are encoded. */
#ifndef HEXCAVE_IMPORT_TILED_CELLS_H
#define HEXCAVE_IMPORT_TILED_CELLS_H

#include "grid/grid.h"
#include "import/json_document.h"

/*
 * Takes the global ids of cells that lie side by side, without their flips. An empty cell is 0. To
 * stop the reading, it adds to the error that tiled_cells_each() was given.
 */
typedef void cell_visitor(void *context, struct tile first, const uint32_t *ids, int count);

/* Calls visit() for each row of the layer or, in an infinite map, for each row of each chunk. */
bool tiled_cells_each(const struct json_document *document, const struct node *layer,
                      cell_visitor *visit, void *context, struct error *error);

#endif
