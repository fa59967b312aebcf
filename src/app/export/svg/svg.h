/* A map in the manner of a hand-inked dungeon, with a key, for paper and for vector editors. */
#ifndef HEXCAVE_EXPORT_SVG_SVG_H
#define HEXCAVE_EXPORT_SVG_SVG_H

#include "formats/output.h"

/* output->scale is the distance between neighbours in pixels. */
bool svg_write(const struct output *output, FILE *stream, struct error *error);

#endif
