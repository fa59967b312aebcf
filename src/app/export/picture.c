#include "export/picture.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "export/bitmap.h"
#include "export/picture_legend.h"

enum {
    LARGEST_SCALE = 256,
    USUAL_SCALE = 32,
    SMALLEST_CAPTION = 6,
    USUAL_SIDE = 4096, /* a chosen scale keeps both sides within this, if any scale does */
    LARGEST_SIDE = 1 << 16,
    MOST_PIXELS = 1 << 30,
};

/* Where the layers lie in the picture. All sizes are in pixels. */
struct sheet {
    int layers, columns;
    struct point layer_size, size;
    int gap;     /* between two columns of layers */
    int caption; /* the height of the strip above each layer that names it */
};

struct picture {
    const struct output *output;
    const struct image_style *style;
    struct coverage coverage;
    struct sheet sheet;
    struct picture_legend legend;           /* below the sheet */
    struct layer_image *images[MAX_LAYERS]; /* from the first layer that is shown */
};

/*
 * Returns the number of columns that brings the sheet nearest to the shape of a screen or a page.
 */
static int choose_columns(const struct grid *grid, int layers)
{
    struct vector extent = geometry_extent(grid);
    int best = 1;
    double least = INFINITY;
    for (int columns = 1; columns <= layers; columns++) {
        int rows = (layers + columns - 1) / columns;
        double side = fmax(columns * extent.x / 1.5, rows * extent.y);
        if (side < least) {
            least = side;
            best = columns;
        }
    }
    return best;
}

static struct sheet lay_out(const struct output *output, int scale)
{
    struct sheet sheet = {.layers = (int)(output_last(output) - output_first(output)) + 1,
                          .layer_size = coverage_size(&output->world->grid, scale)};
    sheet.columns = choose_columns(&output->world->grid, sheet.layers);
    sheet.gap = MAX(scale, sheet.layer_size.x / 100);
    int rows = (sheet.layers + sheet.columns - 1) / sheet.columns;
    sheet.size.x = sheet.columns * (sheet.layer_size.x + sheet.gap) - sheet.gap;
    double text_size = fmax(picture_legend_text_size(sheet.size.x), SMALLEST_CAPTION);
    sheet.caption = sheet.layers > 1 ? (int)(3 * text_size) : 0;
    sheet.size.y = rows * (sheet.caption + sheet.layer_size.y);
    return sheet;
}

static void paint_caption(const struct picture *picture, const struct layer *layer,
                          struct pixel_row row)
{
    double size = picture->sheet.caption / 3.0;
    char name[CAPTION_SIZE];
    caption_layer(layer, name);
    char *text = alloc_format("%d  %s%s", layer->index + 1, name,
                              layer->settings->frozen ? " (frozen)" : "");
    sign_text(row, (struct vector){1.2 * size, 1.8 * size}, size, text,
              image_style_ink(picture->style));
    free(text);
}

static void paint_row(void *context, int y, colour *pixels)
{
    const struct picture *picture = context;
    const struct sheet *sheet = &picture->sheet;
    if (y >= sheet->size.y) {
        picture_legend_paint_row(&picture->legend,
                                 (struct pixel_row){pixels, sheet->size.x, y - sheet->size.y});
        return;
    }
    int pitch = sheet->caption + sheet->layer_size.y, first = y / pitch * sheet->columns;
    for (int x = 0; sheet->layers > 1 && x < sheet->size.x; x++)
        pixels[x] = image_style_paper(picture->style);

    for (int i = first; i < MIN(first + sheet->columns, sheet->layers); i++) {
        const struct layer *layer = output_first(picture->output) + i;
        struct pixel_row row = {pixels +
                                    (ptrdiff_t)(i - first) * (sheet->layer_size.x + sheet->gap),
                                sheet->layer_size.x, y % pitch};
        if (row.y < sheet->caption) {
            paint_caption(picture, layer, row);
            continue;
        }
        row.y -= sheet->caption;
        layer_image_paint_row(picture->images[i], row.y, row.pixels);
        badges_paint_row(layer, &picture->coverage, picture->style, row);
    }
}

/* Lays out the sheet and its legend, and returns the size of the whole. */
static struct point arrange(struct picture *picture, int scale)
{
    const struct output *output = picture->output;
    picture->sheet = lay_out(output, scale);
    picture_legend_free(&picture->legend);
    picture->legend = picture_legend_make(output_first(output), output_last(output), picture->style,
                                          picture->sheet.size.x);
    return (struct point){picture->sheet.size.x, picture->sheet.size.y + picture->legend.height};
}

static bool is_within(struct point size, int side)
{
    return size.x <= side && size.y <= side;
}

static int choose_scale(struct picture *picture)
{
    int scale = USUAL_SCALE;
    while (scale > 1 && !(is_within(lay_out(picture->output, scale).size, USUAL_SIDE) &&
                          is_within(arrange(picture, scale), USUAL_SIDE)))
        scale--;
    return scale;
}

static bool write_at(struct picture *picture, int scale, FILE *stream, struct error *error)
{
    if (scale > LARGEST_SCALE)
        return error_add(error, NO_LOCATION,
                         "a picture's scale is at most %d pixels a tile, not %d", LARGEST_SCALE,
                         scale);
    struct point size = arrange(picture, scale);
    if (!is_within(size, LARGEST_SIDE) || (int64_t)size.x * size.y > MOST_PIXELS)
        return error_add(
            error, NO_LOCATION,
            "the picture would be %dx%d pixels, and the limits are %d a side and %d in "
            "all; choose a smaller scale, or one layer",
            size.x, size.y, LARGEST_SIDE, MOST_PIXELS);

    const struct output *output = picture->output;
    const struct layer *first = output_first(output);
    char *title = picture->legend.title;
    caption_world(output->world, picture->sheet.layers == 1 ? first : NULL, title);
    if (picture->style->subject)
        text_append(title, CAPTION_SIZE, "; %s", picture->style->subject);
    picture->coverage = coverage_make(&first->grid, scale);
    for (int i = 0; i < picture->sheet.layers; i++)
        picture->images[i] = layer_image_make(first + i, &picture->coverage, picture->style);
    bool ok = bitmap_write(&(struct bitmap){size.x, size.y, false, paint_row, picture, title},
                           output, stream, error);
    for (int i = 0; i < picture->sheet.layers; i++)
        layer_image_free(picture->images[i]);
    coverage_free(&picture->coverage);
    return ok;
}

bool picture_write_as(const struct image_style *style, const struct output *output, FILE *stream,
                      struct error *error)
{
    struct picture picture = {output, .style = style};
    bool ok =
        write_at(&picture, output->scale ? output->scale : choose_scale(&picture), stream, error);
    picture_legend_free(&picture.legend);
    return ok;
}

bool picture_write(const struct output *output, FILE *stream, struct error *error)
{
    return picture_write_as(&(struct image_style){0}, output, stream, error);
}

bool picture_write_print(const struct output *output, FILE *stream, struct error *error)
{
    return picture_write_as(&(struct image_style){.print = true}, output, stream, error);
}
