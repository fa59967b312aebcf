/* Writes settings as YAML. */
#ifndef HEXCAVE_FORMATS_PRESET_WRITE_H
#define HEXCAVE_FORMATS_PRESET_WRITE_H

#include "formats/config_walk.h"
#include "formats/output.h"
#include "yaml/emit.h"

/* Writes the settings that give the output's world, with the generations that it was stepped to. */
bool preset_write(const struct output *output, FILE *stream, struct error *error);

/* Writes a config from flatten() into the mapping that is open. */
void preset_emit(struct emitter *emitter, const struct config *flat);

/* Returns a visitor that writes to the emitter. */
struct config_visitor preset_visitor(struct emitter *emitter);

#endif
