/* The writers of pictures, models and Tiled's files. Each fits a row of the table of formats. */
#pragma once

#include "formats/output.h"
#include "palette/palette.h"

/* A PNG that is lit as on the screen, and one that is plain for paper. */
bool picture_write(const struct output *output, FILE *stream, struct error *error);
bool picture_write_print(const struct output *output, FILE *stream, struct error *error);

/* A GIF of one layer being made: the algorithms' own tiles step by step, and then the level. */
bool animation_write(const struct output *output, FILE *stream, struct error *error);

/* A map in the manner of a hand-inked dungeon, with a key. output->scale is in pixels. */
bool svg_write(const struct output *output, FILE *stream, struct error *error);

/* A level as a binary glTF 2.0 file. output->scale is in centimetres. */
bool glb_write(const struct output *output, FILE *stream, struct error *error);

/* Pictures in other styles. Several layers make a contact sheet. */

/* One entry of a picture's legend. */
struct image_key {
    colour colour;
    char glyph; /* that is drawn on the colour, or 0 */
    char name[2 * NAME_SIZE];
};

struct image_key image_key_of(colour swatch, const char *format, ...) PRINTF_LIKE(2, 3);

/* How a picture is painted. A zeroed struct gives the whole layer, lit as on the screen. */
struct image_style {
    bool print; /* dark lines on white, in tones that still differ in grey */

    /* Each pointer may be NULL. */
    const struct plane *live;      /* shown in two tones, with nothing on it, in place of the map */
    const struct plane *raw_floor; /* shown as wall and floor in place of the map */
    const struct plane *route;
    const struct tile *player;
    const void *context;
    colour (*recolour)(const void *context, struct tile tile, const struct surface *surface);
    struct feature (*feature)(const void *context, struct tile tile); /* in place of feature_at() */
    const char *subject;          /* what recolour() shows, for the title */
    const struct image_key *keys; /* what its colours mean, in place of the kinds of tile */
    int key_count;
    bool keeps_pools; /* recolour() leaves them as they are, so they are listed after the keys */
};

/* Writes the layers of `output` as a PNG, as `style` says. */
bool picture_write_as(const struct image_style *style, const struct output *output, FILE *stream,
                      struct error *error);

/* Tiled's maps and tilesets, and the user's own tiles in which a map can be dressed. */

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
