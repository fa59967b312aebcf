/* The parts of a png or a gif. Each paints one row of pixels at a time. */
#ifndef HEXCAVE_EXPORT_RASTER_H
#define HEXCAVE_EXPORT_RASTER_H

#include "export/picture.h"
#include "grid/geometry.h"

struct pixel_row {
    colour *pixels;
    int width, y;
};

/* Lines, discs and stroked text with smooth edges, in sign.c */

/* Paints all that lies within `radius` of a line. With both ends the same, that is a disc. */
void sign_line(struct pixel_row row, struct vector from, struct vector to, double radius,
               colour ink);

/* Paints a glow that fades out at `radius`. */
void sign_glow(struct pixel_row row, struct vector centre, double radius, colour ink);

/* Paints a printable ASCII glyph with its strokes centred. A capital is `size` pixels tall. */
void sign_glyph(struct pixel_row row, struct vector centre, double size, char glyph, colour ink);

/*
 * Paints UTF-8 text from `left`, which is level with the middle of its capitals. A Latin letter
 * loses its accent, and any other character beyond ASCII is shown as a box.
 */
void sign_text(struct pixel_row row, struct vector left, double size, const char *text, colour ink);
double sign_text_width(double size, const char *text);

/*
 * What each pixel of a grid is made of, in coverage.c. The pixels repeat every two columns and two
 * rows of tiles, so one such period is worked out with care, and painting is only looking it up.
 */

/* A tile has a colour for each part: a rim along each of its sides, its face and its outline. */
enum { PART_FACE = MOST_SIDES, PART_SEAM, PARTS };

enum {
    COVERAGE_WHOLE = 256, /* the weights of a pixel's shares add up to this */
    COVERAGE_BEFORE = 1,  /* a period shows tiles from this far before its own two by two */
    COVERAGE_SPAN = 3,
};

struct share {
    int8_t col, row; /* from the period's first tile */
    uint8_t part;
    uint16_t weight;
};

struct coverage {
    struct point period; /* in pixels */
    struct vector scale; /* pixels from a tile to its neighbour, if that lay across or down */
    struct point size;   /* of the whole grid, in pixels */
    bool detailed;       /* if not, tiles are too small for any part but the face */
    LIST_OF(struct share) shares;
    size_t *firsts; /* the shares of pixel y * period.x + x are from there to the next pixel's */
};

/* Returns the `size` that coverage_make() would give, without the work of making it. */
struct point coverage_size(const struct grid *grid, int scale);

/* `scale` is the number of pixels between neighbours' centres. */
struct coverage coverage_make(const struct grid *grid, int scale);
void coverage_free(struct coverage *coverage);

/* A layer in relief and lit from the top left, with all that lies on it, in layer_image.c */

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

/* Returns the feature that a picture in that style shows on a tile. */
struct feature layer_image_feature(const struct layer *layer, const struct image_style *style,
                                   struct tile tile);

void layer_image_paint_badge(struct pixel_row row, struct vector centre, double radius,
                             struct feature feature, const struct image_style *style);

/* The image borrows all three arguments, and keeps only a few rows of tiles at a time. */
struct layer_image *layer_image_make(const struct layer *layer, const struct coverage *coverage,
                                     const struct image_style *style);
void layer_image_free(struct layer_image *image);

/* Paints coverage->size.x pixels. It is quickest from the top down. */
void layer_image_paint_row(struct layer_image *image, struct pixel_row row);

/* The strip below a picture, with its title and what its colours mean, in contact_sheet.c */

struct picture_legend {
    const struct image_style *style;
    int height;     /* in pixels; 0 in a picture that is too narrow for words */
    int title_rows; /* how many of those hold the title */
    double text_size;
    char title[CAPTION_SIZE]; /* the caller writes it, and may change it between frames */
    LIST_OF(struct legend_item) items;
};

/* Lists what the layers from `first` to `last` show in that style, which the legend borrows. */
struct picture_legend picture_legend_make(const struct layer *first, const struct layer *last,
                                          const struct image_style *style, int width);
void picture_legend_free(struct picture_legend *legend);

/* Paints a whole row, whose y counts from the top of the strip. */
void picture_legend_paint_row(const struct picture_legend *legend, struct pixel_row row);

#endif
