/* The writers of pictures, models and Tiled's files. Each fits a row of the table of formats. */
#ifndef HEXCAVE_EXPORT_WRITERS_H
#define HEXCAVE_EXPORT_WRITERS_H

#include "formats/output.h"

/* A PNG that is lit as on the screen, and one that is plain for paper. */
bool picture_write(const struct output *output, FILE *stream, struct error *error);
bool picture_write_print(const struct output *output, FILE *stream, struct error *error);

/* A GIF of one layer being made: the algorithms' own tiles step by step, and then the level. */
bool animation_write(const struct output *output, FILE *stream, struct error *error);

/* A map in the manner of a hand-inked dungeon, with a key. output->scale is in pixels. */
bool svg_write(const struct output *output, FILE *stream, struct error *error);

/* A level as a binary glTF 2.0 file. output->scale is in centimetres. */
bool glb_write(const struct output *output, FILE *stream, struct error *error);

#endif
