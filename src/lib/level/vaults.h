/* The pass that stamps hand-drawn rooms into the cave, and the one that fills in their sealed
 * parts. */
#ifndef HEXCAVE_LEVEL_VAULTS_H
#define HEXCAVE_LEVEL_VAULTS_H

#include "level/pass.h"

/* Reports each entry whose vaults are all too large for a grid. */
void vaults_check_fit(const void *params, const struct grid *grid, struct error *error);

/* Returns where a layer's start may be for its vaults to fit. */
struct start_room vaults_start_room(const void *params, const struct join_params *join);

#endif
