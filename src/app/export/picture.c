#include "export/picture.h"

#include <math.h>
#include <stdlib.h>

#include "export/badges.h"
#include "export/bitmap.h"

enum {
    LARGEST_SCALE = 256,
    USUAL_SCALE = 32,
    USUAL_SIDE = 4096, /* a chosen scale keeps both sides within this, if any scale does */
    LARGEST_SIDE = 1 << 16,
    MOST_PIXELS = 1 << 30,
};

/* Where the layers lie in the picture. All sizes are in pixels. */
struct sheet {
    int layers, columns;
    struct point layer_size, size;
    int gap;     /* between two columns of layers */
    int caption; /* the height of the strip above each layer that has its number */
};

struct picture {
    const struct output *output;
    const struct image_style *style;
    struct coverage coverage;
    struct sheet sheet;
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
    sheet.caption = sheet.layers > 1 ? MAX(3 * scale / 2, sheet.layer_size.y / 20) : 0;
    int rows = (sheet.layers + sheet.columns - 1) / sheet.columns;
    sheet.size = (struct point){sheet.columns * (sheet.layer_size.x + sheet.gap) - sheet.gap,
                                rows * (sheet.caption + sheet.layer_size.y)};
    return sheet;
}

static void paint_caption(const struct picture *picture, int number, struct pixel_row row)
{
    double height = picture->sheet.caption;
    char digits[12];
    for (int i = 0, count = snprintf(digits, sizeof digits, "%d", number); i < count; i++)
        sign_glyph(row, (struct vector){(0.6 + 0.45 * i) * height, 0.55 * height}, 0.5 * height,
                   digits[i], picture->style->print ? 0x000000 : 0xBCBCBC);
}

static void paint_row(void *context, int y, colour *pixels)
{
    const struct picture *picture = context;
    const struct sheet *sheet = &picture->sheet;
    int pitch = sheet->caption + sheet->layer_size.y, first = y / pitch * sheet->columns;
    for (int x = 0; sheet->layers > 1 && x < sheet->size.x; x++)
        pixels[x] = image_style_paper(picture->style);

    for (int i = first; i < MIN(first + sheet->columns, sheet->layers); i++) {
        const struct layer *layer = output_first(picture->output) + i;
        struct pixel_row row = {pixels +
                                    (ptrdiff_t)(i - first) * (sheet->layer_size.x + sheet->gap),
                                sheet->layer_size.x, y % pitch};
        if (row.y < sheet->caption) {
            paint_caption(picture, layer->index + 1, row);
            continue;
        }
        row.y -= sheet->caption;
        layer_image_paint_row(picture->images[i], row.y, row.pixels);
        badges_paint_row(layer, &picture->coverage, picture->style, row);
    }
}

static int choose_scale(const struct output *output)
{
    for (int scale = USUAL_SCALE; scale > 1; scale--) {
        struct point size = lay_out(output, scale).size;
        if (MAX(size.x, size.y) <= USUAL_SIDE)
            return scale;
    }
    return 1;
}

static bool check_size(const struct output *output, int scale, struct error *error)
{
    if (scale > LARGEST_SCALE)
        return error_add(error, NO_LOCATION,
                         "a picture's scale is at most %d pixels a tile, not %d", LARGEST_SCALE,
                         scale);
    struct point size = lay_out(output, scale).size;
    if (MAX(size.x, size.y) <= LARGEST_SIDE && (int64_t)size.x * size.y <= MOST_PIXELS)
        return true;
    return error_add(error, NO_LOCATION,
                     "the picture would be %dx%d pixels, and the limits are %d a side and %d in "
                     "all; choose a smaller scale, or one layer",
                     size.x, size.y, LARGEST_SIDE, MOST_PIXELS);
}

bool picture_write_as(const struct image_style *style, const struct output *output, FILE *stream,
                      struct error *error)
{
    int scale = output->scale ? output->scale : choose_scale(output);
    if (!check_size(output, scale, error))
        return false;

    struct picture picture = {output, style, coverage_make(&output->world->grid, scale),
                              .sheet = lay_out(output, scale)};
    for (int i = 0; i < picture.sheet.layers; i++)
        picture.images[i] = layer_image_make(output_first(output) + i, &picture.coverage, style);
    struct bitmap bitmap = {picture.sheet.size.x, picture.sheet.size.y, .paint_row = paint_row,
                            .context = &picture};
    bool ok = bitmap_write(&bitmap, output, stream, error);
    for (int i = 0; i < picture.sheet.layers; i++)
        layer_image_free(picture.images[i]);
    coverage_free(&picture.coverage);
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
