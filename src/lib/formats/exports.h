/* The writers of the exports that are text. Each fits a row of the table in files/format.c. */
#ifndef HEXCAVE_FORMATS_EXPORTS_H
#define HEXCAVE_FORMATS_EXPORTS_H

#include "formats/output.h"

bool text_write(const struct output *output, FILE *stream, struct error *error);
bool json_write(const struct output *output, FILE *stream, struct error *error);
bool csv_write(const struct output *output, FILE *stream, struct error *error);
bool tmj_write(const struct output *output, FILE *stream, struct error *error);
bool tmx_write(const struct output *output, FILE *stream, struct error *error);

#endif
