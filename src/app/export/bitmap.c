#include "export/bitmap.h"

#ifdef HAVE_LIBPNG

#include <arpa/inet.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "export/deflate.h"

static void give_up(png_structp png, png_const_charp cause)
{
    error_add(png_get_error_ptr(png), NO_LOCATION, "cannot make the picture: %s", cause);
    png_longjmp(png, 1);
}

/* libpng's own writer would report a full disk without its cause. */
static void put_bytes(png_structp png, png_bytep bytes, size_t size)
{
    fwrite(bytes, 1, size, png_get_io_ptr(png));
}

static void describe(png_structp png, png_infop info, const struct bitmap *bitmap)
{
    png_set_IHDR(png, info, (png_uint_32)bitmap->width, (png_uint_32)bitmap->height, 8,
                 bitmap->see_through ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);

    char keys[][16] = {"Software", "Title"}, maker[] = PACKAGE_STRING, title[512];
    snprintf(title, sizeof title, "%s", bitmap->title ? bitmap->title : "");
    text_make_printable(title);
    png_text texts[] = {{.compression = PNG_TEXT_COMPRESSION_NONE, .key = keys[0], .text = maker},
                        {.compression = PNG_ITXT_COMPRESSION_NONE, .key = keys[1], .text = title}};
    png_set_text(png, info, texts, *title ? 2 : 1);
    png_write_info(png, info);
}

static void put_data(void *png, const uint8_t *bytes, size_t size)
{
    png_write_chunk(png, (png_const_bytep) "IDAT", bytes, size);
}

/* Tiles repeat exactly, which the search for matches finds well without any of PNG's filters. */
static void pack(const struct bitmap *bitmap, const colour *pixels, uint8_t *bytes)
{
    *bytes++ = PNG_FILTER_VALUE_NONE;
    int step = bitmap->see_through ? 4 : 3;
#pragma GCC unroll 4
    for (const colour *end = pixels + bitmap->width; pixels < end; pixels++, bytes += step) {
        uint32_t rgba = htonl((*pixels << 8 | *pixels >> 24) ^ UINT8_MAX);
        memcpy(bytes, &rgba, sizeof rgba);
    }
}

static bool put_rows(png_structp png, const struct bitmap *bitmap, const struct output *output)
{
    colour *pixels = alloc_array((size_t)bitmap->width, sizeof *pixels);
    struct deflate *deflate =
        deflate_start(bitmap->width, bitmap->see_through ? 4 : 3, put_data, png);
    bool ok = true;
    for (int y = 0; ok && y < bitmap->height; y++) {
        bitmap->paint_row(bitmap->context, y, pixels);
        pack(bitmap, pixels, deflate_row(deflate));
        deflate_add(deflate);
        ok = output_goes_on(output, png_get_io_ptr(png), y, bitmap->height, png_get_error_ptr(png));
    }
    deflate_finish(deflate);
    free(pixels);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return ok;
}

static bool encode(png_structp png, png_infop info, const struct bitmap *bitmap,
                   const struct output *output)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    describe(png, info, bitmap);
    return put_rows(png, bitmap, output);
}

bool bitmap_write(const struct bitmap *bitmap, const struct output *output, FILE *stream,
                  struct error *error)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, stream, put_bytes, NULL);
    bool ok = info ? encode(png, info, bitmap, output)
                   : error_add(error, NO_LOCATION, "cannot make the picture: libpng did not start");
    png_destroy_write_struct(&png, &info);
    return ok;
}

#else

bool bitmap_write(const struct bitmap *bitmap, const struct output *output, FILE *stream,
                  struct error *error)
{
    (void)bitmap, (void)output, (void)stream;
    return error_add(error, NO_LOCATION,
                     "png, tmx and tmj need libpng, and this hexcave was built without it");
}

#endif
