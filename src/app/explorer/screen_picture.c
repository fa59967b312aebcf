#include "explorer/screen_picture.h"

#include "export/picture.h"

static colour recolour(const void *context, struct tile tile, const struct surface *surface)
{
    const struct scene *scene = context;
    int light = torch_light(scene->torch, scene->layer, tile);
    struct cell cell;
    if (light == TORCH_UNSEEN)
        return COLOUR_VOID;
    if (scene->overlay && overlay_cell(scene->overlay, tile, surface->kind == TILE_WALL, &cell))
        return cell.style.paper;
    return layer_image_face(surface, scene_lighting(scene, light));
}

static struct feature shown_feature(const void *scene, struct tile tile)
{
    return scene_feature(scene, tile);
}

static bool write_screen(const struct output *output, FILE *stream, struct error *error)
{
    const struct scene *scene = &((const struct screen_output *)output)->scene;
    struct image_style style = {
        .raw_floor = scene->raw ? &scene->layer->state.floor : NULL,
        .route = scene->route,
        .player = &scene->player,
        .context = scene,
        .recolour = recolour,
        .feature = shown_feature,
    };
    return picture_write_as(&style, output, stream, error);
}

const struct format screen_format = {
    "screen",        ".png",         "a picture of this layer, with its overlay, route and torch",
    HOLDS_ONE_LAYER, .binary = true, .write = write_screen};
