/* `generate --step`, and the gif format as a decoder written from the GIF89a standard sees it. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/rng.h"
#include "export/inside.h"
#include "support/shell.h"

struct film {
    int width, height, frames;
    colour *pixels; /* frame after frame */
};

static int number_at(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

/* Joins a run of blocks into `data`, and returns what follows them. */
static const uint8_t *join_blocks(const uint8_t *at, uint8_t *data)
{
    for (; *at; data += *at, at += *at + 1)
        memcpy(data, at + 1, *at);
    return at + 1;
}

/* Undoes LZW. Each code's string is known by where it first occurred in the output. */
static void expand(const uint8_t *data, uint8_t *indices, int count)
{
    int starts[4096], lengths[4096], next = 258, bits = 9, done = 0, before = 0;
    for (size_t bit = 0;;) {
        int code = 0;
        for (int i = 0; i < bits; i++, bit++)
            code |= (data[bit / 8] >> bit % 8 & 1) << i;
        if (code == 257)
            break;
        if (code == 256) {
            next = 258, bits = 9, before = 0;
            continue;
        }
        if (before && next < 4096) {
            starts[next] = done - before;
            lengths[next++] = before + 1;
            bits += next == 1 << bits && bits < 12;
        }
        assert_in_range(code, 0, next - 1);
        before = code < 256 ? 1 : lengths[code];
        assert_in_range(done + before, 1, count);
        for (int i = 0; i < before; i++)
            indices[done++] = code < 256 ? (uint8_t)code : indices[starts[code] + i];
    }
    assert_int_equal(done, count);
}

static struct film read_film(const char *path)
{
    size_t size;
    const uint8_t *file = (const uint8_t *)shell_read(path, &size), *at = file + 13;
    assert_memory_equal(file, "GIF89a", 6);
    struct film film = {number_at(file + 6), number_at(file + 8), 0, NULL};
    size_t area = (size_t)film.width * (size_t)film.height, capacity = 0;
    uint8_t *data = shell_defer(free, alloc_array(size, 1));
    uint8_t *indices = shell_defer(free, alloc_array(area, 1));
    for (int clear = -1; *at != ';';) {
        if (*at == '!') {
            clear = at[1] == 0xF9 && at[3] & 1 ? at[6] : -1;
            at = join_blocks(at + 2, data);
            continue;
        }
        int left = number_at(at + 1), top = number_at(at + 3), width = number_at(at + 5);
        int count = width * number_at(at + 7);
        assert_int_equal(at[9], 0x87);
        const uint8_t *table = at + 10;
        at = join_blocks(table + 769, data);
        expand(data, indices, count);
        film.pixels =
            alloc_grow(film.pixels, (size_t)film.frames, &capacity, area * sizeof(colour));
        colour *frame = film.pixels + area * (size_t)film.frames;
        if (film.frames++)
            memcpy(frame, frame - area, area * sizeof *frame);
        for (int i = 0; i < count; i++) {
            const uint8_t *entry = table + (ptrdiff_t)3 * indices[i];
            if (indices[i] != clear)
                frame[(top + i / width) * film.width + left + i % width] =
                    colour_of(entry[0], entry[1], entry[2]);
        }
    }
    assert_ptr_equal(at + 1, file + size);
    shell_defer(free, film.pixels);
    return film;
}

static const colour *frame_of(const struct film *film, int frame)
{
    return film->pixels + (ptrdiff_t)frame * film->width * film->height;
}

static int greatest_difference(const colour *a, const colour *b, int count)
{
    int greatest = 0;
    for (int i = 0; i < count; i++)
        for (int shift = 0; shift < 24; shift += 8)
            greatest = MAX(greatest, abs((int)(a[i] >> shift & 255) - (int)(b[i] >> shift & 255)));
    return greatest;
}

static void need_giflib(void)
{
#ifndef HAVE_GIFLIB
    skip();
#endif
}

static void frames_come_back_as_they_went_in(void **state)
{
    (void)state;
#ifndef HAVE_GIFLIB
    skip();
#else
    enum { WIDTH = 131, HEIGHT = 97, AREA = WIDTH * HEIGHT, FRAMES = 40, MANY_COLOURS = 39 };
    static colour frames[FRAMES][AREA];
    struct rng rng = {1};
    FILE *stream = fopen("a.gif", "wb");
    struct gif *gif = gif_start(stream, WIDTH, HEIGHT);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame)
            memcpy(frames[frame], frames[frame - 1], sizeof *frames);
        int changed = frame % 13 == 0 ? AREA : frame == 1 ? 0 : rng_below(&rng, AREA);
        for (int i = AREA - changed; i < AREA; i++)
            frames[frame][i] =
                (colour)rng_next(&rng) & (frame < MANY_COLOURS ? 0xC0E0C0 : 0x7F7F7F);
        gif_add_frame(gif, frames[frame], 5);
    }
    gif_finish(gif);
    fclose(stream);

    struct film film = read_film("a.gif");
    assert_int_equal(film.frames, FRAMES);
    for (int frame = 0; frame < FRAMES; frame++)
        assert_in_range(greatest_difference(frame_of(&film, frame), frames[frame], AREA), 0,
                        frame < MANY_COLOURS ? 0 : 32);
#endif
}

#define SMALL "hexcave generate --seed 3 --size 24x12 --set layers=1 "
#define RAW SMALL "--set join.method=none "

static void a_gif_shows_each_generation_and_then_the_level(void **state)
{
    (void)state;
    need_giflib();
    shell_ok(SMALL "-o all.gif && " SMALL "--step 2 -o two.gif");
    struct film all = read_film("all.gif"), two = read_film("two.gif");
    assert_int_equal(all.frames, 4 + 2 + 2); /* Joining takes two frames on this map. */
    assert_true(two.frames > 2 + 2);
    shell_ok(RAW "-o raw.gif");
    assert_int_equal(read_film("raw.gif").frames, 4 + 2);
    int area = all.width * all.height;
    assert_int_equal(greatest_difference(frame_of(&all, 2), frame_of(&two, 2), area), 0);
    assert_true(greatest_difference(frame_of(&all, 0), frame_of(&all, 1), area) > 64);
    assert_true(greatest_difference(frame_of(&all, 4), frame_of(&all, 5), area) > 64);
    assert_true(greatest_difference(frame_of(&all, 5), frame_of(&all, 6), area) > 64);

    shell_ok(SMALL "--set 'algorithm=[life, dla]' --set dla.fill=90%% --scale 3 -o long.gif");
    assert_in_range(read_film("long.gif").frames, 8, 5 + 61 + 26);
    assert_contains(shell_run("hexcave generate --scale 999 -o a.gif").err, "a smaller scale");
    shell_ok("test ! -e a.gif");
}

static void a_gif_of_rules_shows_a_change_in_every_frame(void **state)
{
    (void)state;
    need_giflib();
    shell_write("rules.yaml",
                "{seed: 1, layers: 1, grid: {width: 21, height: 15}, join: {method: none}, "
                "algorithm: rewrite, rewrite: {legend: {o: floor}, origin: o, rules: [{one: 'o## "
                "-> o.o', turns: 12}]}}");
    shell_ok("hexcave generate rules.yaml -o rules.gif");
    struct film film = read_film("rules.gif");
    assert_in_range(film.frames, 4, 12 + 2);
    for (int frame = 1; frame < film.frames - 1; frame++)
        assert_true(greatest_difference(frame_of(&film, frame - 1), frame_of(&film, frame),
                                        film.width * film.height) > 64);
}

static void a_step_is_the_map_after_so_many_generations(void **state)
{
    (void)state;
    for (int step = 0; step < 8; step++)
        assert_string_equal(shell_ok(RAW "--step %d -f rle", step),
                            shell_ok(RAW "--set life.generations=%d -f rle", step));
    assert_string_equal(shell_ok(RAW "--step 1 -o one.yaml && hexcave generate one.yaml --step 3"),
                        shell_ok(RAW "--step 3"));
    assert_contains(shell_run(RAW "--step 1 -f preset").err, "--step does not apply");
}

static void steps_count_on_through_the_stages(void **state)
{
    (void)state;
#define TWO_STAGES RAW "-f rle --set 'algorithm=[life, wolfram]' "
    assert_string_equal(shell_ok(TWO_STAGES "--step 4"), shell_ok(RAW "-f rle"));
    for (int step = 0; step < 5; step++)
        assert_string_equal(shell_ok(TWO_STAGES "--step %d", 5 + step),
                            shell_ok(TWO_STAGES "--set wolfram.generations=%d", step));
    assert_string_equal(shell_ok(RAW "--set algorithm=walk --step 999999"),
                        shell_ok(RAW "--set algorithm=walk"));
}

static void a_pattern_is_run_and_shown_in_two_tones(void **state)
{
    (void)state;
    need_giflib();
    shell_write("blinker.rle", "x = 3, y = 1, rule = B3/S23\n3o!\n");
    shell_ok("hexcave generate blinker.rle --scale 2 -o a.gif");
    struct film film = read_film("a.gif");
    int area = film.width * film.height, bright = 0;
    assert_int_equal(film.frames, 121);
    for (int i = 0; i < area; i++)
        bright += colour_brightness(frame_of(&film, 1)[i]) > 32;
    assert_int_equal(bright, 3 * 2 * 2);
    assert_true(greatest_difference(frame_of(&film, 0), frame_of(&film, 1), area) > 200);
    assert_int_equal(greatest_difference(frame_of(&film, 0), frame_of(&film, 120), area), 0);

    shell_ok("hexcave generate blinker.rle --scale 2 --step 3 -o three.gif");
    assert_int_equal(read_film("three.gif").frames, 4 + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(frames_come_back_as_they_went_in),
        SHELL_TEST(a_gif_shows_each_generation_and_then_the_level),
        SHELL_TEST(a_gif_of_rules_shows_a_change_in_every_frame),
        SHELL_TEST(a_step_is_the_map_after_so_many_generations),
        SHELL_TEST(steps_count_on_through_the_stages),
        SHELL_TEST(a_pattern_is_run_and_shown_in_two_tones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
