/* The flat views of a layer. Time goes by the window's size, but for a route in the overview. */
#ifndef HEXCAVE_VIEWS_VIEW_H
#define HEXCAVE_VIEWS_VIEW_H

#include "views/camera.h"
#include "views/scene.h"

struct view {
    const char *name;

    /* Paints every cell, first moving the camera if the scene's focus is near an edge. */
    void (*draw)(const struct scene *scene, struct camera *camera, const struct canvas *canvas);

    /* The tile that draw() put at a cell of a canvas of that size. It may be off the grid. */
    struct tile (*locate)(const struct grid *grid, const struct camera *camera, struct point size,
                          struct point cell);
};

extern const struct view rows_view, honeycomb_view;

/* The whole layer, scaled to the canvas. It needs no camera, and takes NULL for one. */
extern const struct view overview_view;

/* All of the layer: as rows if they fit, otherwise as the overview. */
void view_whole(const struct scene *scene, const struct canvas *canvas);

/* Paints the canvas as what lies around a map. */
void view_clear(const struct canvas *canvas);

#endif
