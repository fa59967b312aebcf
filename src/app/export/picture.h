/* Pictures of layers as PNG files, with true hexagons. Several layers make a contact sheet. */
#ifndef HEXCAVE_EXPORT_PICTURE_H
#define HEXCAVE_EXPORT_PICTURE_H

#include "export/layer_image.h"
#include "formats/output.h"

/* Writes the layers of `output` as `style` says. */
bool picture_write_as(const struct image_style *style, const struct output *output, FILE *stream,
                      struct error *error);

/* These fit a row of the table of formats: lit as on the screen, and plain for paper. */
bool picture_write(const struct output *output, FILE *stream, struct error *error);
bool picture_write_print(const struct output *output, FILE *stream, struct error *error);

#endif
