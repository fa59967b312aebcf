/*
 * libpng frames the file, but the pixels are compressed here (RFC 1950 and 1951). zlib looks for a
 * match at every byte, which takes four fifths of a picture's time. This looks once at each pixel.
 */
#include "export/inside.h"

#ifdef HAVE_LIBPNG

#include <arpa/inet.h>
#include <png.h>

#include "base/simd.h"

enum {
    WINDOW = 1 << 15, /* how far back a match may lie */
    LONGEST_MATCH = 258,
    HASH_BITS = 14,
    INPUT_SIZE = 1 << 18,       /* bytes that are gathered before the window is moved back */
    BLOCK_SIZE = 1 << 16,       /* bytes that are written before the codes are chosen anew */
    SLACK = LONGEST_MATCH + 16, /* the most that is read or written past the end of a buffer */
    LONGEST_CODE = 14,
    ADLER_MODULUS = 65521,
};

/* The first alphabet has the bytes, the end of a block and the lengths of matches. */
enum { END_OF_BLOCK = 256, FIRST_LENGTH, FIRST_DISTANCE = 286, SYMBOLS = FIRST_DISTANCE + 30 };

/* Some bits, with the one that is sent first in the lowest place. */
struct code {
    uint64_t bits;
    unsigned count;
};

struct bit_writer {
    uint8_t *end;
    uint64_t pending;
    unsigned count; /* of the pending bits, which is under 8 between calls */
};

struct deflate {
    size_t row_size, pixel_size;
    uint8_t *input; /* at least a window of earlier bytes, and then the next row at `used` */
    size_t used;
    uint32_t position;               /* of that row in the stream; it may wrap round */
    uint32_t latest[1 << HASH_BITS]; /* by their hash, where each two pixels last began */
    uint64_t sum, sum_of_sums;       /* the halves of the Adler-32 checksum */
    uint8_t *output;
    struct bit_writer writer;
    const colour *pixels; /* of the next row */
    struct code codes[SYMBOLS];
    uint32_t counts[SYMBOLS]; /* how often the block has used each */
};

/* Huffman codes are sent from their highest bit. */
static struct code reversed(unsigned number, unsigned count)
{
    struct code code = {0, count};
    for (unsigned i = 0; i < count; i++)
        code.bits |= (number >> i & 1) << (count - 1 - i);
    return code;
}

SIMD_INLINE struct code joined(struct code first, struct code second)
{
    return (struct code){first.bits | second.bits << first.count, first.count + second.count};
}

/* Adds at most 56 bits. */
SIMD_INLINE void put(struct bit_writer *writer, struct code code)
{
    writer->pending |= code.bits << writer->count;
    writer->count += code.count;
    uint64_t bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(writer->pending)
                                                            : writer->pending;
    memcpy(writer->end, &bytes, sizeof bytes);
    writer->end += writer->count / 8;
    writer->pending >>= writer->count & ~7U;
    writer->count %= 8;
}

/* Makes a Huffman code in which each symbol has about the share of the room that its count asks. */
static void choose_codes(struct code *codes, const uint32_t *counts, unsigned symbols)
{
    const unsigned whole = 1 << LONGEST_CODE;
    uint64_t total = 1;
    for (unsigned i = 0; i < symbols; i++)
        total += counts[i];
    unsigned room = whole;
    for (unsigned i = 0; i < symbols; i++) {
        unsigned share = 1 + (unsigned)((uint64_t)counts[i] * (whole - symbols) / total);
        codes[i].count = (unsigned)(__builtin_clz(share) - __builtin_clz(whole));
        room -= whole >> codes[i].count;
    }
    /* The format allows no room to be left over, so codes are shortened until there is none. */
    for (unsigned length = 2; room; length = length < LONGEST_CODE ? length + 1 : 2)
        for (unsigned i = 0; i < symbols && room >= whole >> length; i++)
            if (codes[i].count == length)
                room -= whole >> codes[i].count--;
    for (unsigned length = 1, next = 0; length <= LONGEST_CODE; length++, next *= 2)
        for (unsigned i = 0; i < symbols; i++)
            if (codes[i].count == length)
                codes[i] = reversed(next++, length);
}

/* A picture is much alike throughout, so each block takes the codes that suited the one before. */
static void begin_block(struct deflate *deflate)
{
    choose_codes(deflate->codes, deflate->counts, FIRST_DISTANCE);
    choose_codes(deflate->codes + FIRST_DISTANCE, deflate->counts + FIRST_DISTANCE,
                 SYMBOLS - FIRST_DISTANCE);
    memset(deflate->counts, 0, sizeof deflate->counts);

    /* The header says that all symbols follow, and that the length of each takes four bits. */
    put(&deflate->writer, (struct code){4 | 29 << 3 | 29 << 8 | 15 << 13, 26});
    put(&deflate->writer, (struct code){04444444444444444, 48});
    for (int i = 0; i < SYMBOLS; i++)
        put(&deflate->writer, reversed(deflate->codes[i].count, 4));
}

SIMD_INLINE struct code use_symbol(struct deflate *deflate, unsigned symbol)
{
    deflate->counts[symbol]++;
    return deflate->codes[symbol];
}

/* From the symbol `first` on, 2^`fine` symbols share each power of two, and extra bits follow. */
SIMD_INLINE struct code use_number(struct deflate *deflate, unsigned first, unsigned fine,
                                   unsigned number)
{
    unsigned extra = 31 - (unsigned)__builtin_clz(number | 1U << fine) - fine;
    return joined(use_symbol(deflate, first + (extra << fine) + (number >> extra)),
                  (struct code){number & ((1U << extra) - 1), extra});
}

/* Returns eight bytes, with the first in the lowest place. */
SIMD_INLINE uint64_t load(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

SIMD_INLINE size_t common_length(const uint8_t *a, const uint8_t *b, size_t most)
{
    size_t length = 0;
    uint64_t difference;
    while (!(difference = load(a + length) ^ load(b + length)) && length < most)
        length += 8;
    return difference ? MIN(length + (size_t)__builtin_ctzll(difference) / 8, most) : most;
}

/* Tiles repeat exactly, which the search for matches finds well without any of PNG's filters. */
SIMD_INLINE void compress_row(struct deflate *deflate, size_t pixel_size)
{
    uint8_t *row = deflate->input + deflate->used;
    const colour *pixels = deflate->pixels;
    *row = PNG_FILTER_VALUE_NONE;
    UNROLL(8)
    for (size_t i = 0, width = deflate->row_size / pixel_size; i < width; i++) {
        uint32_t rgba =
            pixel_size == 3 ? pixels[i] << 8 : (pixels[i] << 8 | pixels[i] >> 24) ^ UINT8_MAX;
        memcpy(row + 1 + i * pixel_size, &(uint32_t){htonl(rgba)}, sizeof rgba);
    }

    struct bit_writer writer = deflate->writer;
    uint32_t position = deflate->position;
    put(&writer, use_symbol(deflate, *row));
    for (size_t at = 1, size = deflate->row_size; at < size;) {
        uint64_t pair = load(row + at) << (64 - 16 * pixel_size);
        uint32_t *latest = &deflate->latest[pair * 0x9E3779B97F4A7C15U >> (64 - HASH_BITS)];
        uint32_t distance = position + (uint32_t)at - *latest;
        *latest += distance;
        size_t most = MIN(size - at, LONGEST_MATCH);
        size_t length =
            distance - 1 < WINDOW ? common_length(row + at, row + at - distance, most) : 0;
        struct code code = {0};
        if (length >= pixel_size) {
            length -= (unsigned)length % pixel_size;
            code = length == LONGEST_MATCH
                       ? use_symbol(deflate, FIRST_DISTANCE - 1)
                       : use_number(deflate, FIRST_LENGTH, 2, (unsigned)length - 3);
            code = joined(code, use_number(deflate, FIRST_DISTANCE, 1, distance - 1));
            at += length;
        } else {
            UNROLL(4)
            for (size_t i = 0; i < pixel_size; i++)
                code = joined(code, use_symbol(deflate, row[at++]));
        }
        put(&writer, code);
    }
    deflate->writer = writer;
}

/* Adds to the checksum in many lanes at once, which the compiler turns into vector instructions. */
SIMD_INLINE void add_to_checksum(struct deflate *deflate, const uint8_t *bytes, size_t size)
{
    enum { LANES = 32, MOST_ROUNDS = 22 }; /* More rounds could overflow sixteen bits. */
    uint64_t sum = deflate->sum, sum_of_sums = deflate->sum_of_sums;
    for (; size >= LANES * MOST_ROUNDS; size -= LANES * MOST_ROUNDS) {
        uint16_t sums[LANES] = {0}, earlier[LANES] = {0};
        for (int round = 0; round < MOST_ROUNDS; round++, bytes += LANES) {
            for (int lane = 0; lane < LANES; lane++) {
                earlier[lane] = (uint16_t)(earlier[lane] + sums[lane]);
                sums[lane] = (uint16_t)(sums[lane] + bytes[lane]);
            }
        }
        sum_of_sums += sum * LANES * MOST_ROUNDS;
        for (unsigned lane = 0; lane < LANES; lane++) {
            sum += sums[lane];
            sum_of_sums += LANES * earlier[lane] + (LANES - lane) * sums[lane];
        }
    }
    for (; size; size--)
        sum_of_sums += sum += *bytes++;
    deflate->sum = sum % ADLER_MODULUS;
    deflate->sum_of_sums = sum_of_sums % ADLER_MODULUS;
}

SIMD_INLINE void take_row(struct deflate *deflate)
{
    if (deflate->pixel_size == 3) /* Each size gets a loop of its own, without divisions. */
        compress_row(deflate, 3);
    else
        compress_row(deflate, 4);
    add_to_checksum(deflate, deflate->input + deflate->used, deflate->row_size);
}
SIMD_DISPATCH(take_row_quickly, take_row, struct deflate *)

static void end_block(struct deflate *deflate, bool last, png_structp png)
{
    struct bit_writer *writer = &deflate->writer;
    put(writer, deflate->codes[END_OF_BLOCK]);
    if (last) {
        uint32_t checksum = (uint32_t)(deflate->sum_of_sums << 16 | deflate->sum);
        put(writer, (struct code){3, 10}); /* an empty block that is marked as the final one */
        put(writer, (struct code){0, -writer->count % 8});
        put(writer, (struct code){__builtin_bswap32(checksum), 32});
    }
    png_write_chunk(png, (png_const_bytep) "IDAT", deflate->output,
                    (size_t)(writer->end - deflate->output));
    writer->end = deflate->output;
    if (!last)
        begin_block(deflate);
}

static bool put_rows(png_structp png, const struct bitmap *bitmap, const struct output *output)
{
    size_t pixel_size = bitmap->see_through ? 4 : 3,
           row_size = 1 + (size_t)bitmap->width * pixel_size;
    SCOPED_MEMORY colour *pixels = alloc_array((size_t)bitmap->width, sizeof *pixels);
    SCOPED_MEMORY uint8_t *input = alloc_zeroed(INPUT_SIZE + row_size + SLACK, 1);
    SCOPED_MEMORY uint8_t *packed = alloc_array(BLOCK_SIZE + 2 * row_size + SLACK, 1);
    struct deflate deflate = {row_size, pixel_size,       input,
                              .sum = 1, .output = packed, .writer.end = packed};
    put(&deflate.writer, (struct code){0x0178, 16}); /* zlib's header, for the largest window */
    begin_block(&deflate);
    for (int y = 0; y < bitmap->height; y++) {
        bitmap->paint_row(bitmap->context, y, pixels);
        if (deflate.used > INPUT_SIZE) {
            memcpy(deflate.input, deflate.input + deflate.used - WINDOW, WINDOW);
            deflate.used = WINDOW;
        }
        deflate.pixels = pixels;
        take_row_quickly(&deflate);
        deflate.used += deflate.row_size;
        deflate.position += (uint32_t)deflate.row_size;
        if (y == bitmap->height - 1 || deflate.writer.end - packed > BLOCK_SIZE)
            end_block(&deflate, y == bitmap->height - 1, png);
        if (!output_goes_on(output, png_get_io_ptr(png), y, bitmap->height, png_get_error_ptr(png)))
            return false;
    }
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return true;
}

/* The caller checks the stream, so libpng is left with no way to fail but a lack of memory. */
static void put_bytes(png_structp png, png_bytep bytes, size_t size)
{
    fwrite(bytes, 1, size, png_get_io_ptr(png));
}

static void give_up(png_structp png, png_const_charp cause)
{
    (void)png, (void)cause;
    alloc_fail();
}

bool bitmap_write(const struct bitmap *bitmap, const struct output *output, FILE *stream,
                  struct error *error)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info)
        return error_add(error, NO_LOCATION, "cannot make the picture: libpng did not start");
    png_set_write_fn(png, stream, put_bytes, NULL);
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
    bool ok = put_rows(png, bitmap, output);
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
