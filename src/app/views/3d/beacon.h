/* What stands on the landmarks in the first-person view. */
#ifndef HEXCAVE_VIEWS_3D_BEACON_H
#define HEXCAVE_VIEWS_3D_BEACON_H

#include "views/3d/eye.h"

/* Whether the goal is pointed out. It is even in the dark, unless the scene is blind. */
bool beacon_is_lit(const struct scene *scene);

/*
 * Paints a sign over the start and the goal, and a shaft of light from the goal to the sky, behind
 * whatever is nearer. The shaft shows from any distance.
 */
void beacon_paint(const struct eye *eye);

#endif
