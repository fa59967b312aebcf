/* A layer's tiles as rows of pixels, in relief and lit from the top left. */
#ifndef HEXCAVE_EXPORT_LAYER_IMAGE_H
#define HEXCAVE_EXPORT_LAYER_IMAGE_H

#include "export/coverage.h"
#include "palette/feature.h"

/* One entry of a picture's legend. */
struct image_key {
    colour colour;
    char glyph; /* that is drawn on the colour, or 0 */
    char name[2 * NAME_SIZE];
};

struct image_key image_key_of(colour swatch, const char *format, ...) PRINTF_LIKE(2, 3);

/* How a picture is painted. A zeroed struct gives the whole layer, lit as on the screen. */
struct image_style {
    bool print; /* dark lines on white, in tones that still differ in grey */

    /* Each pointer may be NULL. */
    const struct plane *live;      /* shown in two tones, with nothing on it, in place of the map */
    const struct plane *raw_floor; /* shown as wall and floor in place of the map */
    const struct plane *route;
    const struct tile *player;
    const void *context;
    colour (*recolour)(const void *context, struct tile tile, const struct surface *surface);
    struct feature (*feature)(const void *context, struct tile tile); /* in place of feature_at() */
    const char *subject;          /* what recolour() shows, for the title */
    const struct image_key *keys; /* what its colours mean, in place of the kinds of tile */
    int key_count;
    bool keeps_pools; /* recolour() leaves them as they are, so they are listed after the keys */
};

/* These return the colour that lies around the map, that of words on it, and one of two tones. */
static inline colour image_style_paper(const struct image_style *style)
{
    return style->print ? 0xFFFFFF : COLOUR_VOID;
}

static inline colour image_style_ink(const struct image_style *style)
{
    return style->print ? 0x202020 : 0xD0D0D0;
}

static inline colour image_style_tone(const struct image_style *style, bool alive)
{
    return !alive ? image_style_paper(style) : style->print ? 0x202020 : 0xEEEEEE;
}

/* Returns what is alive if a layer is shown in two tones, as a pattern is, and otherwise NULL. */
const struct plane *image_style_tones(const struct image_style *style, const struct layer *layer);

/* Returns the face of a kind of tile in that style, where it has no surroundings. */
colour layer_image_kind_colour(const struct catalogue *catalogue, const struct image_style *style,
                               enum tile_kind kind, enum biome biome);

/* Returns the glyph that a picture in that style draws on each tile of a kind, or else 0. */
char layer_image_kind_glyph(const struct catalogue *catalogue, const struct image_style *style,
                            enum tile_kind kind);

struct layer_image;

/* The image borrows all three arguments, and keeps only a few rows of tiles at a time. */
struct layer_image *layer_image_make(const struct layer *layer, const struct coverage *coverage,
                                     const struct image_style *style);
void layer_image_free(struct layer_image *image);

/* Paints coverage->size.x pixels. It is quickest from the top down. */
void layer_image_paint_row(struct layer_image *image, int y, colour *pixels);

#endif
