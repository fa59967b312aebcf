/* The sky over the first layer: a sunset in the west, a moon and stars, and mountains. */
#ifndef HEXCAVE_VIEWS_3D_SKY_H
#define HEXCAVE_VIEWS_3D_SKY_H

#include "views/3d/eye.h"

/* Paints the top `rows` pixels of a column, and their depths. Under a torch it is night. */
void sky_paint(const struct eye *eye, int x, int rows);

#endif
