/*
 * A Tiled map: a group for each layer, with its terrain, its heights and its landmarks. Tiled's two
 * formats hold the same tree under the same names, so the tree is walked once, in tiled.c and
 * tiled_tilesets.c, and tmx.c and tmj.c only spell it.
 */
#ifndef HEXCAVE_EXPORT_TILED_H
#define HEXCAVE_EXPORT_TILED_H

#include "export/tile_sheet.h"
#include "formats/short_text.h"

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

static inline void tiled_begin(const struct tiled_syntax *syntax, enum tiled_element element)
{
    syntax->begin(syntax->context, element);
}

static inline void tiled_end(const struct tiled_syntax *syntax, enum tiled_element element)
{
    syntax->end(syntax->context, element);
}

static inline void tiled_put(const struct tiled_syntax *syntax, const char *name,
                             enum tiled_type type, const char *value)
{
    syntax->field(syntax->context, name, type, value);
}

static inline void tiled_put_text(const struct tiled_syntax *syntax, const char *name,
                                  const char *text)
{
    tiled_put(syntax, name, TILED_TEXT, text);
}

static inline void tiled_put_number(const struct tiled_syntax *syntax, const char *name, int number)
{
    tiled_put(syntax, name, TILED_LITERAL, short_text_format("%d", number).text);
}

/* `type` is Tiled's name for it: "string", "int" or "bool". */
void tiled_put_property(const struct tiled_syntax *syntax, const char *name, const char *type,
                        const char *value);
void tiled_put_number_property(const struct tiled_syntax *syntax, const char *name, int number);

/* Fails if the output's files cannot name one another, or would replace the user's tileset. */
bool tiled_check_names(const struct output *output, struct error *error);

/* Writes a map's plain tileset, and the user's if there is one. */
void tiled_write_tilesets(const struct output *output, const struct tiled_syntax *syntax,
                          const struct sheet *plain);

/* Writes a whole map. */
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
