/* A layer as rows of pixels: tiles in their biome's colour, in relief, lit from the top left. */
#ifndef HEXCAVE_EXPORT_LAYER_IMAGE_H
#define HEXCAVE_EXPORT_LAYER_IMAGE_H

#include "base/colour.h"
#include "export/coverage.h"
#include "world/layer.h"

/* A tile's face. `rise` runs from 0 for the lowest to 256 for the highest. */
colour layer_image_colour(enum tile_kind kind, enum biome biome, int rise);

struct layer_image;

/* It borrows both, and keeps only a few rows of tiles at a time. */
struct layer_image *layer_image_make(const struct layer *layer, const struct coverage *coverage);
void layer_image_free(struct layer_image *layer_image);

/* Paints stencil->size.x pixels. It is quickest from the top down. */
void layer_image_paint_row(struct layer_image *layer_image, int y, colour *pixels);

#endif
