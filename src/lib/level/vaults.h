/* The pass that stamps hand-drawn rooms into the cave. */
#ifndef HEXCAVE_LEVEL_VAULTS_H
#define HEXCAVE_LEVEL_VAULTS_H

#include "level/pass.h"

/* Returns where a layer's start may be for its vaults to fit. */
struct start_room vaults_start_room(const void *params, const struct join_params *join);

#endif
