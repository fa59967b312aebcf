#include "palette/caption.h"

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
