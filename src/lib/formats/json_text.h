/* The pieces of JSON that the writers of its parts share. */
#ifndef HEXCAVE_FORMATS_JSON_TEXT_H
#define HEXCAVE_FORMATS_JSON_TEXT_H

#include "base/sink.h"
#include "grid/grid.h"

/* Writes anyone's text as a string. */
void json_write_string(const char *text, struct sink *sink);

/* Writes [col, row], or null for NO_TILE. */
void json_write_tile(struct tile tile, struct sink *sink);

#endif
