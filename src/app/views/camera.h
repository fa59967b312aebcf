/* A camera decides which part of a large map a canvas shows. */
#ifndef HEXCAVE_VIEWS_CAMERA_H
#define HEXCAVE_VIEWS_CAMERA_H

#include "grid/grid.h"
#include "tui/canvas.h"

/* A zeroed camera is valid, and centres on the focus when it is first used. */
struct camera {
    struct point origin; /* the character of the whole picture that is at the canvas's top left */
    struct point scale, glyph; /* a view's tile size and glyph position, as last drawn */
    bool placed;
    bool centred; /* it begins on the focus and follows it, even past the edge of the map */
    bool held;    /* the camera does not scroll while the focus is anywhere in sight */
};

/* Centres a picture that fits. Otherwise follows `focus` in jumps, since scrolling costs bytes. */
void camera_follow(struct camera *camera, struct point focus, struct point extent,
                   const struct canvas *canvas);

/* Moves a camera that follows nothing by a few cells. The next drawing keeps it on the map. */
void camera_pan(struct camera *camera, enum direction direction);

#endif
