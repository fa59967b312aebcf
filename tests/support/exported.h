/* Reads a layer of a JSON export with jq, so that other formats can be checked against it. */
#pragma once

#include "grid/grid.h"
#include "support/shell.h"

/* The arrays are indexed by row * width + col, and belong to the sandbox. */
struct exported {
    enum shape shape;
    int width, height;
    struct tile start, exit; /* or NO_TILE */
    const char *tiles, *biomes;
    const int *heights;
};

/* Runs `hexcave generate` with those arguments, and takes a layer counted from 1. */
struct exported exported_layer(const char *arguments, int layer);

/* Returns a tile's glyph, or the '<' or '>' that lies on it. */
char exported_glyph(const struct exported *map, struct tile tile);

/* Takes a whole number from *text, past any blanks and commas before it. */
int exported_number(const char **text);
