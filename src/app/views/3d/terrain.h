/* The walls, floor, doors and roof of the first-person view, which are found by casting rays. */
#ifndef HEXCAVE_VIEWS_3D_TERRAIN_H
#define HEXCAVE_VIEWS_3D_TERRAIN_H

#include "views/3d/eye.h"

/* Paints a column of pixels and their depths. Returns how many at the top are left for the sky. */
int terrain_paint(const struct eye *eye, int x);

#endif
