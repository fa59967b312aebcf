/* The walls and floor of the first-person view, found by casting rays and lit by Blinn-Phong. */
#ifndef HEXCAVE_VIEWS_3D_TERRAIN_H
#define HEXCAVE_VIEWS_3D_TERRAIN_H

#include "views/3d/eye.h"

/* Paints a column of pixels and their depths from the bottom up. Returns how many are left. */
int terrain_paint(const struct eye *eye, int x);

#endif
