/* What a picture shows on top of a layer's tiles: the route, the features and the player. */
#ifndef HEXCAVE_EXPORT_BADGES_H
#define HEXCAVE_EXPORT_BADGES_H

#include "export/layer_image.h"
#include "export/sign.h"

/* Paints them over one row of the layer's own pixels. */
void badges_paint_row(const struct layer *layer, const struct coverage *coverage,
                      const struct image_style *style, struct pixel_row row);

/* Returns the feature that a picture in that style shows on a tile. */
struct feature badges_feature(const struct layer *layer, const struct image_style *style,
                              struct tile tile);

void badges_paint_badge(struct pixel_row row, struct vector centre, double radius,
                        struct feature feature, const struct image_style *style);

#endif
