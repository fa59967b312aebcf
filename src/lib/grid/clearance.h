/* How far a tile is, at the least, from any of a growing set of tiles. */
#ifndef HEXCAVE_GRID_CLEARANCE_H
#define HEXCAVE_GRID_CLEARANCE_H

#include "grid/plane.h"

struct clearance;

/* What it answers depends on the set alone, not on the order in which tiles were added. */
struct clearance *clearance_make(const struct plane *set);
void clearance_free(struct clearance *clearance);

void clearance_add(struct clearance *clearance, struct tile tile);

/* At most the straight distance, with columns and rows 1 apart. It is 0 only in the set. */
int clearance_at(const struct clearance *clearance, struct tile tile);

#endif
