#include "explorer/screen_picture.h"

#include "views/scene_picture.h"

static bool write_screen(const struct output *output, FILE *stream, struct error *error)
{
    return scene_write_picture(&((const struct screen_output *)output)->scene, output, stream,
                               error);
}

const struct format screen_format = {
    "screen",        ".png",         "a picture of this layer, with its overlay, route and torch",
    HOLDS_ONE_LAYER, .binary = true, .write = write_screen};
