/* Saves what the explorer shows as a picture, with its overlay, route, torch and player. */
#ifndef HEXCAVE_EXPLORER_SCREEN_PICTURE_H
#define HEXCAVE_EXPLORER_SCREEN_PICTURE_H

#include "files/format.h"
#include "views/scene.h"

/* The output that screen_format must be given. Its layer is that of the scene. */
struct screen_output {
    struct output output;
    struct scene scene;
};

/* This format is not in the table of formats, since only the explorer has a scene. */
extern const struct format screen_format;

#endif
