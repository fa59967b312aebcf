/* The gif format: one layer being made, from its first step to the moment that it is at. */
#ifndef HEXCAVE_EXPORT_ANIMATION_H
#define HEXCAVE_EXPORT_ANIMATION_H

#include "formats/output.h"

/* Shows the algorithms' own tiles step by step, and then the level, painted as for png. */
bool animation_write(const struct output *output, FILE *stream, struct error *error);

#endif
