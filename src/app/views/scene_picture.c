#include "views/scene.h"

#include "export/picture.h"

static colour recolour(const void *context, struct tile tile, const struct surface *surface)
{
    const struct scene *scene = context;
    int light = scene_light(scene, tile);
    if (light == TORCH_UNSEEN)
        return COLOUR_VOID;
    colour overlaid = scene_overlay_colour(scene, tile);
    return overlaid ? overlaid : palette_face(surface, torch_lighting(scene->torch, light));
}

static struct feature shown_feature(const void *scene, struct tile tile)
{
    return scene_feature(scene, tile);
}

bool scene_write_picture(const struct scene *scene, const struct output *output, FILE *stream,
                         struct error *error)
{
    struct overlay_legend legend = {0};
    if (scene->overlay)
        legend = overlay_legend(scene->overlay);
    struct image_style style = {
        .live = scene->plain && !scene->overlay ? scene_live(scene) : NULL,
        .raw_floor = scene->raw ? &scene->layer->state.floor : NULL,
        .route = scene->route,
        .player = scene->plain ? NULL : &scene->player,
        .subject = scene->overlay ? overlay_names[scene->overlay->kind] : NULL,
        .keys = legend.keys,
        .key_count = legend.count,
        .keeps_pools = true,
        .context = scene,
        .recolour = recolour,
        .feature = shown_feature,
    };
    return picture_write_as(&style, output, stream, error);
}
