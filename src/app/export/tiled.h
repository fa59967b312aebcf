/*
 * A Tiled map: a group for each layer, with its terrain, its heights and its landmarks. Tiled's two
 * formats hold the same tree under the same names, so the tree is walked once, here, and tmx.c and
 * tmj.c only spell it.
 */
#ifndef HEXCAVE_EXPORT_TILED_H
#define HEXCAVE_EXPORT_TILED_H

#include "formats/output.h"

/* Each name in the plural is a list of what follows it. */
enum tiled_element {
    TILED_MAP,
    TILED_PROPERTIES,
    TILED_PROPERTY,
    TILED_TILESETS,
    TILED_TILESET,
    TILED_IMAGE,
    TILED_TILES,
    TILED_TILE,
    TILED_SHAPES, /* the object layer of a tile */
    TILED_LAYERS,
    TILED_GROUP,
    TILED_TILE_LAYER,
    TILED_DATA,
    TILED_OBJECT_LAYER,
    TILED_OBJECTS,
    TILED_OBJECT,
    TILED_POINT,
    TILED_ELEMENTS,
};

/* A literal is a number, or a property's `true` or `false`. A flag is "0" or "1". */
enum tiled_type { TILED_TEXT, TILED_LITERAL, TILED_FLAG };

/*
 * An element's fields come before its children. Between the beginning and the end of TILED_DATA,
 * lines of numbers with commas are written straight to the stream.
 */
struct tiled_syntax {
    void (*begin)(void *context, enum tiled_element element);
    void (*field)(void *context, const char *name, enum tiled_type type, const char *value);
    void (*end)(void *context, enum tiled_element element);

    /* Writes an object's `polygon` or `polyline`, as a child. */
    void (*points)(void *context, const char *name, const struct point *points, int count);

    /* Writes an entry of a parsed tileset as a field. If this is NULL, the map names its file. */
    void (*copy)(void *context, const struct node *entry);
    void *context;
};

bool tiled_write(const struct output *output, const struct tiled_syntax *syntax, FILE *stream,
                 struct error *error);

/* Writes the starter set as the root of a file. */
bool tiled_write_starter(const struct output *output, const struct tiled_syntax *syntax,
                         struct error *error);

/* Returns how a Tiled file at `from` names the file at `path`. The caller frees it. */
char *tiled_reference(const char *from, const char *path);

/* This fits a row of the table in files/format.c, as the writers in formats/exports.h do. */
bool tsx_write(const struct output *output, FILE *stream, struct error *error);

/* Whether both formats can hold a character. XML 1.0 lacks most controls, U+FFFE and U+FFFF. */
bool tiled_can_hold(uint32_t character);

#endif
