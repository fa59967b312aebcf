/* A layer's tiles as rows of pixels, in relief and lit from the top left. */
#ifndef HEXCAVE_EXPORT_LAYER_IMAGE_H
#define HEXCAVE_EXPORT_LAYER_IMAGE_H

#include "export/coverage.h"
#include "palette/feature.h"

/* How a picture is painted. A zeroed struct gives the whole layer, lit as on the screen. */
struct image_style {
    bool print; /* dark lines on white, in tones that still differ in grey */

    /* The rest is for a picture of what the explorer shows. Each pointer may be NULL. */
    const struct plane *raw_floor; /* shown in place of the layer's map */
    const struct plane *route;
    const struct tile *player;
    const void *context;
    colour (*recolour)(const void *context, struct tile tile, const struct surface *surface);
    struct feature (*feature)(const void *context, struct tile tile); /* in place of feature_at() */
};

/* Returns the colour that lies around the map. */
static inline colour image_style_paper(const struct image_style *style)
{
    return style->print ? 0xFFFFFF : COLOUR_VOID;
}

/* Returns the one colour that stands for a surface and its glyph under that lighting. */
colour layer_image_face(const struct surface *surface, struct lighting lighting);

/* Returns a tile's face where it has no surroundings. `rise` is as for palette_surface(). */
colour layer_image_colour(enum tile_kind kind, enum biome biome, int rise);

struct layer_image;

/* The image borrows all three arguments, and keeps only a few rows of tiles at a time. */
struct layer_image *layer_image_make(const struct layer *layer, const struct coverage *coverage,
                                     const struct image_style *style);
void layer_image_free(struct layer_image *image);

/* Paints coverage->size.x pixels. It is quickest from the top down. */
void layer_image_paint_row(struct layer_image *image, int y, colour *pixels);

#endif
