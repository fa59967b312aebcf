/* The signs that stand on tiles in the first-person view: landmarks, keys and things. */
#ifndef HEXCAVE_VIEWS_3D_SPRITE_H
#define HEXCAVE_VIEWS_3D_SPRITE_H

#include "views/3d/eye.h"

/*
 * Paints the signs, behind whatever is nearer. The goal also has a shaft of light, which under the
 * open sky shows from any distance.
 */
void sprite_paint_all(const struct eye *eye);

#endif
