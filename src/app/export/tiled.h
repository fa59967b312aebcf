/* Tiled's maps and tilesets, and the user's own tiles in which a map can be dressed. */
#ifndef HEXCAVE_EXPORT_TILED_H
#define HEXCAVE_EXPORT_TILED_H

#include "formats/output.h"

struct tileset {
    const char *path;      /* borrowed */
    struct yaml_tree tree; /* as import/data.h gives it */
    struct point size;     /* of a cell, in pixels */
    bool has_shapes;       /* some of its tiles have collision shapes */
    LIST_OF(struct art) arts;
    int side; /* of a hexagon, or negative unless the tileset gives it */
};

/* Reads a .tsx or a .tsj. Free the tileset even after a failure. */
bool tileset_read(struct tileset *tileset, const char *path, struct error *error);
void tileset_free(struct tileset *tileset);

/* These fit rows of the table of formats. A .tsx is the starter set, for the user to paint over. */
bool tmx_write(const struct output *output, FILE *stream, struct error *error);
bool tmj_write(const struct output *output, FILE *stream, struct error *error);
bool tsx_write(const struct output *output, FILE *stream, struct error *error);

/* Each returns the path of the picture that goes with a map or a .tsx. The caller frees it. */
char *sheet_plain_path(const char *path);
char *sheet_starter_path(const char *path);

/* Each writes that picture. */
bool sheet_write_plain(const struct output *output, FILE *stream, struct error *error);
bool sheet_write_starter(const struct output *output, FILE *stream, struct error *error);

#endif
