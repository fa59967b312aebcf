/* A lower bound on the distance from any tile to a set of tiles that keeps growing. */
#pragma once

#include "grid/plane.h"

struct clearance;

/* The distances depend on the set alone, and not on the order in which its tiles were added. */
struct clearance *clearance_make(const struct plane *set);
void clearance_free(struct clearance *clearance);

void clearance_add(struct clearance *clearance, struct tile tile);

/*
 * Returns at most the straight distance to the set, with columns and rows 1 apart. The result is 0
 * only for a tile in the set.
 */
int clearance_at(const struct clearance *clearance, struct tile tile);
