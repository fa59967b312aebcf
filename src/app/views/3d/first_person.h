/* The cave from inside. */
#ifndef HEXCAVE_VIEWS_3D_FIRST_PERSON_H
#define HEXCAVE_VIEWS_3D_FIRST_PERSON_H

#include "views/3d/pose.h"
#include "views/scene.h"

/* Paints every cell, in a time that goes by the canvas alone. The pose is on the scene's layer. */
void first_person_draw(const struct scene *scene, const struct pose *pose,
                       const struct canvas *canvas);

#endif
