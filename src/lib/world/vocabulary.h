/* Makes a world's catalogue from the words of its preset: its kinds, biomes, things and drawings.
 */
#ifndef HEXCAVE_WORLD_VOCABULARY_H
#define HEXCAVE_WORLD_VOCABULARY_H

#include "config/config.h"

struct vocabulary_params {
    const struct node *tiles, *biomes, *drawings;
};

extern const struct setting vocabulary_settings[];

/* Returns a catalogue to be given to shared_release(), even after reporting mistakes. */
const struct catalogue *vocabulary_read(const struct config *config, struct error *error);

#endif
