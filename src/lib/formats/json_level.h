/*
 * The members of a layer in the JSON export that describe its locks, things, vaults and chambers.
 */
#ifndef HEXCAVE_FORMATS_JSON_LEVEL_H
#define HEXCAVE_FORMATS_JSON_LEVEL_H

#include "base/sink.h"
#include "formats/output.h"
#include "level/chambers.h"

/* Writes them, and any numbers for each tile that the output asks for, each followed by a comma. */
void json_write_level(const struct output *output, const struct layer *layer,
                      const struct chambers *chambers, struct sink *sink);

#endif
