#include "views/view.h"

/* Returns the new origin on one axis. A jump leaves `lead` eighths of the window ahead. */
static int follow(const struct camera *camera, int origin, int focus, int extent, int window,
                  int lead)
{
    bool unbounded = camera->centred && !camera->held;
    if (extent <= window && !unbounded)
        return -((window - extent) / 2);
    int margin = camera->held ? 0 : window / 6, ahead = window * lead / 8;
    if (!camera->placed || focus < origin || focus >= origin + window)
        origin = focus - window / 2;
    else if (focus < origin + margin)
        origin = focus - ahead;
    else if (focus >= origin + window - margin)
        origin = focus - (window - 1 - ahead);
    return unbounded ? origin : CLAMP(origin, 0, extent - window);
}

void camera_follow(struct camera *camera, struct point focus, struct point extent,
                   const struct canvas *canvas)
{
    /* Terminals can scroll up and down cheaply, but sideways takes a whole new picture. */
    camera->origin.x = follow(camera, camera->origin.x, focus.x, extent.x, canvas->width, 5);
    camera->origin.y = follow(camera, camera->origin.y, focus.y, extent.y, canvas->height, 4);
    camera->placed = true;
}

void camera_pan(struct camera *camera, enum direction direction)
{
    enum { COLUMNS = 8, ROWS = 4 };
    camera->origin.x += COLUMNS * direction_offset(direction).x;
    camera->origin.y += ROWS * direction_offset(direction).y;
}
