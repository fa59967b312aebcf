#include "palette/palette.h"

#include "base/text.h"

void caption_layer(const struct layer *layer, char text[CAPTION_SIZE])
{
    const struct settings *settings = layer->settings;
    *text = '\0';
    if (layer_name(layer))
        text_append(text, CAPTION_SIZE, "%s", layer_name(layer));
    for (int i = 0; !layer_name(layer) && i < settings->stage_count; i++)
        text_append(text, CAPTION_SIZE, "%s%s", i ? ", " : "", settings->stages[i].algorithm->name);
}

void caption_append_moment(const struct layer *layer, char text[CAPTION_SIZE])
{
    const struct algorithm *algorithm = layer_stage(layer)->algorithm;
    text_append(text, CAPTION_SIZE, "%s, %s %d", algorithm->name,
                algorithm->generations ? "generation" : "step", layer->state.at.step);
}

void caption_world(const struct world *world, const struct layer *layer, char text[CAPTION_SIZE])
{
    const char *name = config_value(world->config, ALL_LAYERS, SETTING(name)).text;
    *text = '\0';
    if (name && *name)
        text_append(text, CAPTION_SIZE, "%s, ", name);
    text_append(text, CAPTION_SIZE, "seed %s, %dx%d %s",
                layer ? layer->settings->seed : world_seed(world), world->grid.width,
                world->grid.height, shape_names[world->grid.shape]);
    if (!layer)
        return;
    if (world->layer_count > 1)
        text_append(text, CAPTION_SIZE, ", layer %d of %d", layer->index + 1, world->layer_count);
    char own[CAPTION_SIZE] = "";
    if (layer_is_pattern(layer) || !(layer->settings->frozen || layer_is_finished(layer)))
        caption_append_moment(layer, own);
    else
        caption_layer(layer, own);
    text_append(text, CAPTION_SIZE, ": %s", own);
}
