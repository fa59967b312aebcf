/* What the writers share. */
#pragma once

#include "export/export.h"
#include "grid/geometry.h"
#include "import/import.h"

/* For the Tiled maps, the vector map and the model, in common.c */

/* Something that stands on a tile: the start, the goal, a thing or a vault. */
struct marker {
    enum object_type type;
    const char *name;
    struct tile at;
    const struct thing *thing;        /* or NULL */
    const char *within;               /* the vault that the thing lies in, or NULL */
    const struct placed_vault *vault; /* or NULL */
};

typedef LIST_OF(struct marker) marker_list;

/* Lists them in that order. `map` is the layer's own, or a changed copy of it. */
marker_list markers_list(const struct layer *layer, const struct tile_map *map);

/* Writes anyone's text as content or as an attribute's value. What XML cannot hold becomes '?'. */
void xml_write_text(const char *text, FILE *stream);

static inline bool kind_is_pool(const struct kind_row *kind)
{
    return kind->like == TILE_SHALLOWS || kind->like == TILE_WATER || kind->like == TILE_LAVA ||
           kind->like == TILE_CHASM;
}

/* Stone, ground and pools for the starter set and for the textures of a model, in art.c */

enum { ABSENT = -1 };

/* What a tile's properties say that it shows. Those it lacks are NO_KIND, NO_BIOME or ABSENT. */
struct tile_traits {
    enum tile_kind kind;
    enum biome biome;
    int mask; /* a bit for each neighbour that is wall, as mask_row() gives them */
    int pool; /* likewise for each that is a pool, its shallows or a bridge */
    int height;
    int variant; /* among hexcave's own tiles that are otherwise alike; 0 is the plainest */
};

/* Returns the colour at a point of a tile. Its centre is the origin, and neighbours are 1 apart. */
colour art_tile_colour(const struct grid *grid, const struct catalogue *catalogue,
                       const struct tile_traits *tile, struct vector at);

/* A texture repeats, and multiplies its material's colour. Only lava's has colours of its own. */
enum texture { TEXTURE_STONE, TEXTURE_RIPPLES, TEXTURE_CRUST, TEXTURES, NO_TEXTURE = TEXTURES };

/* Returns the colour at a point of a texture, which runs from 0 to 1 each way. */
colour art_texture_colour(enum texture texture, struct vector at);

/* Encoding pixels, in bitmap.c and gif.c */

/* A transparent pixel, in a bitmap that has `see_through`. */
#define BITMAP_CLEAR ((colour)0xFF000000)

/* A picture that is painted a row at a time, so that it is never whole in memory. */
struct bitmap {
    int width, height;
    bool see_through;
    void (*paint_row)(void *context, int y, colour *pixels); /* called from the top down */
    void *context;
    const char *title; /* for the metadata, in UTF-8; or NULL */
};

/* Writes the bitmap as a PNG. In a build without libpng it fails, and says so. */
bool bitmap_write(const struct bitmap *bitmap, const struct output *output, FILE *stream,
                  struct error *error);

enum { GIF_LARGEST_SIDE = UINT16_MAX };

/* Begins a GIF that repeats for ever, in a build with giflib. The caller checks the stream. */
struct gif *gif_start(FILE *stream, int width, int height);

/* Adds a frame of width * height pixels, which is shown for so many hundredths of a second. */
void gif_add_frame(struct gif *gif, const colour *pixels, int hundredths);

/* Writes the end of the file and frees the encoder. */
void gif_finish(struct gif *gif);

/* The parts of a png or a gif. Each paints one row of pixels at a time. */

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
 * loses its accent, and any other character beyond ASCII is shown as a box. The result is its
 * width, if it reaches the row.
 */
double sign_text(struct pixel_row row, struct vector left, double size, const char *text,
                 colour ink);
double sign_text_width(double size, const char *text);

/* Which parts of which tiles each pixel shows, in coverage.c */

/* A tile has a colour for each part: a rim along each of its sides, its face and its outline. */
enum { PART_FACE = MOST_SIDES, PART_SEAM, TILE_PARTS };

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

/*
 * What each pixel of a grid is made of. The pixels repeat every two columns and two rows of tiles,
 * so one such period is worked out with care, and painting is only looking it up.
 */
struct coverage {
    struct point period; /* in pixels */
    struct vector scale; /* pixels from a tile to its neighbour, if that lay across or down */
    struct point size;   /* of the whole grid, in pixels */
    bool detailed;       /* if not, tiles are too small for any part but the face */
    LIST_OF(struct share) shares;
    size_t *firsts; /* the shares of pixel y * period.x + x are from there to the next pixel's */
};

/* `scale` is the pixels between neighbours' centres. The first is quick, and gives no shares. */
struct coverage coverage_measure(const struct grid *grid, int scale);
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
    LIST_OF(struct legend_item) items; /* first, so that SCOPED_MEMORY frees them */
    const struct image_style *style;
    int height;     /* in pixels; 0 in a picture that is too narrow for words */
    int title_rows; /* how many of those hold the title */
    double text_size;
    struct phrase title; /* the caller writes it, and may change it between frames */
};

/* Lists what the layers from `first` to `last` show in that style, which the legend borrows. */
struct picture_legend picture_legend_make(const struct layer *first, const struct layer *last,
                                          const struct image_style *style, int width);

/* Paints a whole row, whose y counts from the top of the strip. */
void picture_legend_paint_row(const struct picture_legend *legend, struct pixel_row row);
