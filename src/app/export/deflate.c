#include "export/deflate.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/simd.h"

enum {
    WINDOW = 1 << 15, /* how far back a match may lie */
    LONGEST_MATCH = 258,
    HASH_BITS = 14,
    BATCH = 1 << 18, /* bytes that are gathered, coming in and going out, before they are moved */
    SLACK = LONGEST_MATCH + 16, /* the most that is read or written past the end of a buffer */
    END_OF_BLOCK = 256,
    ADLER_MODULUS = 65521,
};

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
    deflate_sink *sink;
    void *context;
    uint8_t *input; /* at least a window of earlier bytes, and then the next row at `used` */
    size_t used;
    uint32_t position;               /* of that row in the stream; it may wrap round */
    uint32_t latest[1 << HASH_BITS]; /* by their hash, where each two pixels last began */
    uint64_t sum, sum_of_sums;       /* the halves of the Adler-32 checksum */
    uint8_t *output;
    struct bit_writer writer;
    struct code literals[UINT8_MAX + 1], lengths[LONGEST_MATCH + 1], distance_symbols[30];
};

/* Huffman codes are sent from their highest bit. */
static struct code reversed(unsigned number, unsigned count)
{
    struct code code = {0, count};
    for (unsigned i = 0; i < count; i++)
        code.bits |= (number >> i & 1) << (count - 1 - i);
    return code;
}

/* Returns the format's fixed code for a literal, the end of a block, or a range of lengths. */
static struct code fixed_code(unsigned symbol)
{
    if (symbol < 256)
        return symbol < 144 ? reversed(0x30 + symbol, 8) : reversed(0x190 + symbol - 144, 9);
    return symbol < 280 ? reversed(symbol - 256, 7) : reversed(0xC0 + symbol - 280, 8);
}

/* Returns how many extra bits follow the symbol for `number`, if 2^`fine` symbols share a power. */
SIMD_INLINE unsigned extra_bits(unsigned number, unsigned fine)
{
    return 31 - (unsigned)__builtin_clz(number | 1U << fine) - fine;
}

SIMD_INLINE struct code joined(struct code first, struct code second)
{
    return (struct code){first.bits | second.bits << first.count, first.count + second.count};
}

SIMD_INLINE struct code with_extra(struct code code, unsigned number, unsigned extra)
{
    return joined(code, (struct code){number & ((1U << extra) - 1), extra});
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

struct deflate *deflate_start(int width, int pixel_size, deflate_sink *sink, void *context)
{
    struct deflate *deflate = alloc_zeroed(1, sizeof *deflate);
    deflate->pixel_size = (size_t)pixel_size;
    deflate->row_size = 1 + (size_t)width * deflate->pixel_size;
    deflate->sink = sink;
    deflate->context = context;
    deflate->input = alloc_zeroed(BATCH + deflate->row_size + SLACK, 1);
    deflate->sum = 1;
    deflate->writer.end = deflate->output = alloc_array(BATCH + 2 * deflate->row_size + SLACK, 1);
    for (unsigned i = 0; i < COUNT_OF(deflate->literals); i++)
        deflate->literals[i] = fixed_code(i);
    for (unsigned i = 0; i < COUNT_OF(deflate->distance_symbols); i++)
        deflate->distance_symbols[i] = reversed(i, 5);
    for (unsigned i = 0; i < LONGEST_MATCH - 3; i++) {
        unsigned extra = extra_bits(i, 2);
        deflate->lengths[3 + i] = with_extra(fixed_code(257 + 4 * extra + (i >> extra)), i, extra);
    }
    deflate->lengths[LONGEST_MATCH] = fixed_code(285);
    put(&deflate->writer, (struct code){0x0178, 16}); /* zlib's header, for the largest window */
    put(&deflate->writer,
        (struct code){3, 3}); /* All the data is one final block, with the fixed codes. */
    return deflate;
}

uint8_t *deflate_row(struct deflate *deflate)
{
    if (deflate->used > BATCH) {
        memcpy(deflate->input, deflate->input + deflate->used - WINDOW, WINDOW);
        deflate->used = WINDOW;
    }
    return deflate->input + deflate->used;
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

/* Returns the code for a match: its length, and then how far back it lies. */
SIMD_INLINE struct code match_code(const struct deflate *deflate, size_t length, unsigned distance)
{
    unsigned back = distance - 1, extra = extra_bits(back, 1);
    return joined(deflate->lengths[length],
                  with_extra(deflate->distance_symbols[2 * extra + (back >> extra)], back, extra));
}

SIMD_INLINE void compress_row(struct deflate *deflate, size_t pixel_size)
{
    const uint8_t *row = deflate->input + deflate->used;
    const struct code *literals = deflate->literals;
    struct bit_writer writer = deflate->writer;
    uint32_t position = deflate->position;
    put(&writer, literals[*row]);
    for (size_t at = 1, size = deflate->row_size; at < size;) {
        uint64_t pair = load(row + at) << (64 - 16 * pixel_size);
        uint32_t *latest = &deflate->latest[pair * 0x9E3779B97F4A7C15U >> (64 - HASH_BITS)];
        uint32_t distance = position + (uint32_t)at - *latest;
        *latest += distance;
        size_t length = distance - 1 < WINDOW ? common_length(row + at, row + at - distance,
                                                              MIN(size - at, LONGEST_MATCH))
                                              : 0;
        if (length >= pixel_size) {
            length -= (unsigned)length % pixel_size;
            put(&writer, match_code(deflate, length, distance));
            at += length;
        } else {
            struct code code =
                joined(joined(literals[row[at]], literals[row[at + 1]]), literals[row[at + 2]]);
            put(&writer, pixel_size == 3 ? code : joined(code, literals[row[at + 3]]));
            at += pixel_size;
        }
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

static void flush(struct deflate *deflate)
{
    deflate->sink(deflate->context, deflate->output,
                  (size_t)(deflate->writer.end - deflate->output));
    deflate->writer.end = deflate->output;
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

void deflate_add(struct deflate *deflate)
{
    take_row_quickly(deflate);
    deflate->used += deflate->row_size;
    deflate->position += (uint32_t)deflate->row_size;
    if (deflate->writer.end - deflate->output > BATCH)
        flush(deflate);
}

void deflate_finish(struct deflate *deflate)
{
    struct bit_writer *writer = &deflate->writer;
    put(writer, fixed_code(END_OF_BLOCK));
    put(writer, (struct code){0, -writer->count % 8});
    put(writer, (struct code){
                    __builtin_bswap32((uint32_t)(deflate->sum_of_sums << 16 | deflate->sum)), 32});
    flush(deflate);
    free(deflate->input);
    free(deflate->output);
    free(deflate);
}
