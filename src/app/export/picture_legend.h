/* The strip below a picture: a title, and then what each colour and badge means. */
#ifndef HEXCAVE_EXPORT_PICTURE_LEGEND_H
#define HEXCAVE_EXPORT_PICTURE_LEGEND_H

#include "export/badges.h"
#include "palette/caption.h"

struct legend_item {
    struct image_key key;
    struct feature feature; /* if it has a kind, its badge stands in place of the key's swatch */
    struct vector at;       /* the left end, level with the middle of the swatch */
};

struct picture_legend {
    const struct image_style *style;
    int width, height; /* in pixels; the height is 0 in a picture that is too narrow for words */
    double text_size;
    char title[CAPTION_SIZE]; /* the caller writes it, and may change it between frames */
    LIST_OF(struct legend_item) items;
};

/* Returns the height of the capitals in a picture of that width, or 0 if it can have no words. */
double picture_legend_text_size(int width);

/* Lists what the layers from `first` to `last` show in that style, which the legend borrows. */
struct picture_legend picture_legend_make(const struct layer *first, const struct layer *last,
                                          const struct image_style *style, int width);
void picture_legend_free(struct picture_legend *legend);

/* Returns how many rows at the top of the strip hold its title. */
int picture_legend_title_rows(const struct picture_legend *legend);

/* Paints a whole row, whose y counts from the top of the strip. */
void picture_legend_paint_row(const struct picture_legend *legend, struct pixel_row row);

#endif
