/* Draws one layer of a vector map, with the top left corner of its grid at the origin. */
#ifndef HEXCAVE_EXPORT_SVG_PLAN_H
#define HEXCAVE_EXPORT_SVG_PLAN_H

#include "export/svg/ink.h"

/* `map` is the layer's own, or the part of it that is to be shown. */
bool svg_draw_layer(const struct output *output, const struct layer *layer,
                    const struct tile_map *map, struct sink *sink, struct error *error);

#endif
