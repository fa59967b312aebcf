/* Golly's run-length encoded patterns. formats/pattern.h reads them. */
#ifndef HEXCAVE_FORMATS_GOLLY_WRITE_H
#define HEXCAVE_FORMATS_GOLLY_WRITE_H

#include "formats/output.h"

/* Writes the live tiles and the rule of the layer that the output names, or else the player's. */
bool golly_write(const struct output *output, FILE *stream, struct error *error);

#endif
