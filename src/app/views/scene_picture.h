/* A picture of what the explorer shows: a layer with its overlay, its route and its torch. */
#ifndef HEXCAVE_VIEWS_SCENE_PICTURE_H
#define HEXCAVE_VIEWS_SCENE_PICTURE_H

#include "formats/output.h"
#include "views/scene.h"

/* Writes a PNG of the scene, whose layer is the one that `output` asks for. */
bool scene_write_picture(const struct scene *scene, const struct output *output, FILE *stream,
                         struct error *error);

#endif
