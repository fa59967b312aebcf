/* Spells the tree of a Tiled file, which is the same in both formats, as XML or as JSON. */
#pragma once

#include "export/inside.h"

/* The lists come first. Each begins with the first of its items, and ends after the last. */
enum tiled_element {
    NO_LIST,
    TILED_PROPERTIES,
    TILED_TILESETS,
    TILED_TILES,
    TILED_LAYERS,
    TILED_OBJECTS,

    TILED_MAP,
    TILED_PROPERTY,
    TILED_TILESET,
    TILED_IMAGE, /* In JSON it is no object: its fields are members of the tileset. */
    TILED_TILE,
    TILED_SHAPES, /* the object layer of a tile */
    TILED_GROUP,
    TILED_TILE_LAYER,
    TILED_DATA, /* Lines of numbers with commas are written straight to the sink. */
    TILED_OBJECT_LAYER,
    TILED_OBJECT,
    TILED_POINT,
};

/* Give it the first three members, and zero the rest. */
struct markup {
    const struct output *output;
    struct sink sink;
    bool json;
    enum tiled_element stack[16]; /* the elements that have begun, from 1 to `top` */
    int top, indent;
    bool open; /* the innermost element has no child yet, and in JSON no field either */
};

/* Begins an element, whose fields come before its children. A list may be begun to stay empty. */
void markup_begin(struct markup *markup, enum tiled_element element);

/* Ends the innermost element of that sort, and all that is within it. */
void markup_end(struct markup *markup, enum tiled_element element);

/* Writes fields such as "name=%s x=%d y=0". Only %s gives text, and anything else a number. */
void markup_put(struct markup *markup, const char *fields, ...) PRINTF_LIKE(2, 3);

/* `type` is Tiled's name for it: "string", "int" or "bool". */
void markup_property(struct markup *markup, const char *name, const char *type, const char *value);
void markup_number_property(struct markup *markup, const char *name, int number);

/* Writes an object's `polygon` or `polyline`. */
void markup_points(struct markup *markup, const char *name, const struct point *points, int count);

/* Returns how the output names another file. The caller frees it. */
char *markup_reference(const struct markup *markup, const char *path);

/* Writes the user's tileset. Phaser cannot load one from a file of its own, so a tmj has a copy. */
void markup_own_tileset(struct markup *markup);
