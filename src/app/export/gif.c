#include "export/gif.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum {
    INDEX_BITS = 8,
    INDICES = 1 << INDEX_BITS,
    UNCHANGED = INDICES - 1, /* the transparent index, through which the frame before shows */

    CODE_CLEAR = INDICES,
    CODE_END,
    FIRST_FREE_CODE,
    CODES = 1 << 12,
    BLOCK_SIZE = 255,

    SHADES = 1 << 18, /* colours that agree in the top six bits of each part count as one shade */
};

struct shade {
    colour first; /* the first colour of this shade that the frame has */
    uint32_t count;
    uint8_t index;
};

struct gif {
    FILE *stream;
    int width, height;
    colour *shown; /* the pixels of the frame before */
    struct shade shades[SHADES];

    /* LZW's dictionary: the code of each known string with one more index after it, or 0. */
    uint16_t longer[CODES][INDICES];
    int next_code, code_bits;
    uint32_t pending; /* bits that do not yet fill a byte */
    int pending_bits;
    uint8_t block[BLOCK_SIZE];
    int block_size;
};

struct area {
    int left, top, right, bottom; /* all included */
};

static void put_number(struct gif *gif, int number)
{
    putc(number & 0xFF, gif->stream);
    putc(number >> 8, gif->stream);
}

#define PUT_BYTES(gif, literal) fwrite(literal, 1, sizeof(literal) - 1, (gif)->stream)

struct gif *gif_start(FILE *stream, int width, int height)
{
    struct gif *gif = alloc_zeroed(1, sizeof *gif);
    gif->stream = stream;
    gif->width = width;
    gif->height = height;
    size_t count = (size_t)width * (size_t)height;
    gif->shown = alloc_array(count, sizeof *gif->shown);
    memset(gif->shown, 0xFF, count * sizeof *gif->shown); /* This differs from every colour. */

    PUT_BYTES(gif, "GIF89a");
    put_number(gif, width);
    put_number(gif, height);
    PUT_BYTES(gif, "\x70\0\0");                              /* no shared table of colours */
    PUT_BYTES(gif, "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0"); /* repeat for ever */
    return gif;
}

void gif_finish(struct gif *gif)
{
    putc(';', gif->stream);
    free(gif->shown);
    free(gif);
}

/* Choosing a frame's colours */

static struct shade *shade_of(struct gif *gif, colour pixel)
{
    return &gif->shades[colour_red(pixel) >> 2 << 12 | colour_green(pixel) >> 2 << 6 |
                        colour_blue(pixel) >> 2];
}

/* Counts the shades of the pixels that have changed, and returns the area that holds them all. */
static struct area survey_changes(struct gif *gif, const colour *pixels)
{
    memset(gif->shades, 0, sizeof gif->shades);
    struct area area = {gif->width, gif->height, 0, 0};
    const colour *shown = gif->shown;
    for (int y = 0; y < gif->height; y++)
        for (int x = 0; x < gif->width; x++, pixels++, shown++) {
            if (*pixels == *shown)
                continue;
            struct shade *shade = shade_of(gif, *pixels);
            if (!shade->count++)
                shade->first = *pixels;
            area = (struct area){MIN(area.left, x), MIN(area.top, y), MAX(area.right, x), y};
        }
    return area.left < gif->width ? area : (struct area){0};
}

static int commoner_first(const void *a, const void *b)
{
    const struct shade *first = *(struct shade *const *)a, *second = *(struct shade *const *)b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return first->first < second->first ? -1 : 1;
}

static int squared_difference(colour a, colour b)
{
    int red = colour_red(a) - colour_red(b), green = colour_green(a) - colour_green(b);
    int blue = colour_blue(a) - colour_blue(b);
    return red * red + green * green + blue * blue;
}

/*
 * Leader clustering: each shade takes the nearest colour of the table, or becomes a new entry if
 * that is farther than `tolerance`. Returns false if the table overflows.
 */
static bool fill_table(struct shade **shades, size_t count, int tolerance, colour table[INDICES])
{
    int entries = 0;
    for (size_t i = 0; i < count; i++) {
        int nearest = entries, least = tolerance + 1;
        for (int entry = 0; entry < entries; entry++) {
            int difference = squared_difference(table[entry], shades[i]->first);
            nearest = difference < least ? entry : nearest;
            least = MIN(least, difference);
        }
        if (nearest == UNCHANGED)
            return false;
        if (nearest == entries)
            table[entries++] = shades[i]->first;
        shades[i]->index = (uint8_t)nearest;
    }
    return true;
}

/* Gives each shade an index, and writes the table. Common shades, such as faces, come first. */
static void put_table(struct gif *gif)
{
    struct shade **used = alloc_array(SHADES, sizeof(struct shade *));
    size_t count = 0;
    for (struct shade *shade = gif->shades; shade < gif->shades + SHADES; shade++)
        if (shade->count)
            used[count++] = shade;
    qsort(used, count, sizeof(struct shade *), commoner_first);

    colour table[INDICES] = {0};
    for (int tolerance = 0; !fill_table(used, count, tolerance, table);)
        tolerance += 16 + tolerance / 2;
    free(used);
    for (int i = 0; i < INDICES; i++)
        fprintf(gif->stream, "%c%c%c", colour_red(table[i]), colour_green(table[i]),
                colour_blue(table[i]));
}

/* Compressing a frame's indices */

static void end_block(struct gif *gif)
{
    putc(gif->block_size, gif->stream);
    fwrite(gif->block, 1, (size_t)gif->block_size, gif->stream);
    gif->block_size = 0;
}

static void put_bits(struct gif *gif, int bits, int count)
{
    gif->pending |= (uint32_t)bits << gif->pending_bits;
    for (gif->pending_bits += count; gif->pending_bits >= 8; gif->pending_bits -= 8) {
        if (gif->block_size == BLOCK_SIZE)
            end_block(gif);
        gif->block[gif->block_size++] = gif->pending & 0xFF;
        gif->pending >>= 8;
    }
}

/* Writes a code. Codes grow by a bit once the next free one no longer fits. */
static void put_code(struct gif *gif, int code)
{
    put_bits(gif, code, gif->code_bits);
    gif->code_bits += gif->next_code == 1 << gif->code_bits && gif->next_code < CODES;
}

static void clear_dictionary(struct gif *gif)
{
    put_bits(gif, CODE_CLEAR, gif->code_bits);
    memset(gif->longer, 0, sizeof gif->longer);
    gif->next_code = FIRST_FREE_CODE;
    gif->code_bits = INDEX_BITS + 1;
}

/* Returns the code of `string` with one more index, or else writes it and begins a new string. */
static int extend_string(struct gif *gif, int string, int index)
{
    if (gif->longer[string][index])
        return gif->longer[string][index];
    put_code(gif, string);
    if (gif->next_code < CODES)
        gif->longer[string][index] = (uint16_t)gif->next_code++;
    else
        clear_dictionary(gif);
    return index;
}

static void put_pixels(struct gif *gif, const colour *pixels, struct area area)
{
    putc(INDEX_BITS, gif->stream);
    gif->code_bits = INDEX_BITS + 1;
    clear_dictionary(gif);
    int string = -1;
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++) {
            ptrdiff_t at = (ptrdiff_t)y * gif->width + x;
            int index = pixels[at] == gif->shown[at] ? UNCHANGED : shade_of(gif, pixels[at])->index;
            gif->shown[at] = pixels[at];
            string = string < 0 ? index : extend_string(gif, string, index);
        }
    put_code(gif, string);
    put_code(gif, CODE_END);
    put_bits(gif, 0, -gif->pending_bits & 7);
    end_block(gif);
    end_block(gif); /* An empty block ends the frame. */
}

void gif_add_frame(struct gif *gif, const colour *pixels, int hundredths)
{
    struct area area = survey_changes(gif, pixels);
    PUT_BYTES(gif, "\x21\xF9\x04\x05"); /* The frame stays in place and has a transparent index. */
    put_number(gif, hundredths);
    put_number(gif, UNCHANGED);

    putc(',', gif->stream);
    put_number(gif, area.left);
    put_number(gif, area.top);
    put_number(gif, area.right - area.left + 1);
    put_number(gif, area.bottom - area.top + 1);
    putc(0x80 | (INDEX_BITS - 1), gif->stream); /* A full table of colours follows. */
    put_table(gif);
    put_pixels(gif, pixels, area);
}
