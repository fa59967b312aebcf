/* Golly's run-length encoded patterns. formats/pattern.h reads them. */
#ifndef HEXCAVE_FORMATS_GOLLY_WRITE_H
#define HEXCAVE_FORMATS_GOLLY_WRITE_H

#include "formats/output.h"

/* The live tiles and the rule of one layer: the player's, unless the output names another. */
bool golly_write(const struct output *output, FILE *stream, struct error *error);

#endif
