/* Which part of a picture a canvas shows. */
#ifndef HEXCAVE_VIEWS_CAMERA_H
#define HEXCAVE_VIEWS_CAMERA_H

#include "grid/grid.h"
#include "tui/canvas.h"

/* The character of the whole picture that is at the canvas's top left. All zeros to begin with. */
struct camera {
    struct point origin;
    bool placed;
    bool held; /* it stays put while the focus is anywhere in sight */
};

/* Centres a picture that fits. Otherwise follows `focus` in jumps, since scrolling costs bytes. */
void camera_follow(struct camera *camera, struct point focus, struct point extent,
                   const struct canvas *canvas);

#endif
