#include "export/bitmap.h"

#ifdef HAVE_LIBPNG

#include <arpa/inet.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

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

    /* Tiles repeat exactly, which the cheapest search finds well without any filter. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 1);
    png_set_compression_buffer_size(png, 1 << 17);
    png_write_info(png, info);
}

/* Turns pixels into bytes in place: a pixel takes no more room than it had. */
static png_bytep pack(const struct bitmap *bitmap, colour *pixels)
{
    png_bytep bytes = (png_bytep)pixels, end = bytes;
    int step = bitmap->see_through ? 4 : 3;
    for (int x = 0, width = bitmap->width; x < width; x++, end += step) {
        uint32_t rgba = htonl(pixels[x] << 8 | (pixels[x] == BITMAP_CLEAR ? 0 : UINT8_MAX));
        memcpy(end, &rgba, sizeof rgba);
    }
    return bytes;
}

static bool encode(png_structp png, png_infop info, const struct bitmap *bitmap, colour *pixels,
                   const struct output *output)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    describe(png, info, bitmap);
    for (int y = 0; y < bitmap->height; y++) {
        bitmap->paint_row(bitmap->context, y, pixels);
        png_write_row(png, pack(bitmap, pixels));
        if (!output_goes_on(output, png_get_io_ptr(png), y, bitmap->height, png_get_error_ptr(png)))
            return false;
    }
    png_write_end(png, NULL);
    return true;
}

bool bitmap_write(const struct bitmap *bitmap, const struct output *output, FILE *stream,
                  struct error *error)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    colour *pixels = alloc_array((size_t)bitmap->width, sizeof *pixels);
    png_set_write_fn(png, stream, put_bytes, NULL);
    bool ok = info ? encode(png, info, bitmap, pixels, output)
                   : error_add(error, NO_LOCATION, "cannot make the picture: libpng did not start");
    png_destroy_write_struct(&png, &info);
    free(pixels);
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
