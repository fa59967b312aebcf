/* The first-person view, which shows the cave from inside. */
#ifndef HEXCAVE_VIEWS_3D_FIRST_PERSON_H
#define HEXCAVE_VIEWS_3D_FIRST_PERSON_H

#include "views/3d/pose.h"
#include "views/scene.h"

/* Paints every cell, as seen from a pose on the scene's layer. The map's size adds no time. */
void first_person_draw(const struct scene *scene, const struct pose *pose,
                       const struct canvas *canvas);

#endif
