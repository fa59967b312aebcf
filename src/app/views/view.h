/*
 * The views of a layer from above. Except in the overview, their time depends only on the window's
 * size.
 */
#ifndef HEXCAVE_VIEWS_VIEW_H
#define HEXCAVE_VIEWS_VIEW_H

#include "views/camera.h"
#include "views/scene.h"

struct view {
    const char *name;

    /* Paints every cell, first moving the camera if the scene's focus is near an edge. */
    void (*draw)(const struct scene *scene, struct camera *camera, const struct canvas *canvas);

    /* Returns the tile, perhaps off the grid, that draw() put at a cell of such a canvas. */
    struct tile (*locate)(const struct grid *grid, const struct camera *camera, struct point size,
                          struct point cell);
};

extern const struct view rows_view, honeycomb_view;

/* The plain view has two tones, for what is alive and what is not, and no player. */
extern const struct view plain_view;

/* The overview scales the whole layer to the canvas. Its camera may be NULL. */
extern const struct view overview_view;

/* The isometric view shows a layer as a model, from above and to one side. */
extern const struct view isometric_view;

/* Draws all of the layer: as rows if they fit, and otherwise as the overview. */
void view_whole(const struct scene *scene, const struct canvas *canvas);

/* Fills the canvas with the darkness that lies around a map. */
void view_clear(const struct canvas *canvas);

#endif
