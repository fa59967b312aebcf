/* Pictures of layers, with true hexagons. Several layers make a contact sheet. */
#ifndef HEXCAVE_EXPORT_PICTURE_H
#define HEXCAVE_EXPORT_PICTURE_H

#include "formats/output.h"
#include "palette/palette.h"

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

/* Writes the layers of `output` as a PNG, as `style` says. */
bool picture_write_as(const struct image_style *style, const struct output *output, FILE *stream,
                      struct error *error);

#endif
