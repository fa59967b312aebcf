/* Tiled maps as Tiled draws them, and pictures, pixel by pixel against the JSON. */
#include "support/exported.h"
#include "support/oracle.h"
#include "support/pty.h"

#ifdef HAVE_LIBPNG

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/colour.h"
#include "base/rng.h"
#include "export/inside.h"
#include "palette/palette.h"

static const char *const shapes[] = {"pointy", "flat", "square"};
static const char terrains[] = "#.,", biomes[] = "lwmir";

struct image {
    int width, height;
    const uint8_t *bytes; /* red, green, blue and alpha */
};

static struct image read_image(const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, path));
    png.format = PNG_FORMAT_RGBA;
    uint8_t *bytes = shell_defer(free, alloc_array(PNG_IMAGE_SIZE(png), 1));
    assert_true(png_image_finish_read(&png, NULL, bytes, 0, NULL));
    return (struct image){(int)png.width, (int)png.height, bytes};
}

static const uint8_t *bytes_at(const struct image *image, struct point at)
{
    assert_in_range(at.x, 0, image->width - 1);
    assert_in_range(at.y, 0, image->height - 1);
    return image->bytes + 4 * (at.y * image->width + at.x);
}

static colour colour_at(const struct image *image, struct point at)
{
    const uint8_t *pixel = bytes_at(image, at);
    assert_int_equal(pixel[3], UINT8_MAX);
    return colour_of(pixel[0], pixel[1], pixel[2]);
}

/* Few generations and no filling, so that there are many tunnels. */
static const char *lopsided(int shape, const char *size)
{
    return shell_format(
        "--seed 11 --size %s --set grid.shape=%s --set life.generations=1 "
        "--set join.min_island=1 --set regions.count=20 --set landscape.floor=noise",
        size, shapes[shape]);
}

static struct point tiled_centre(enum shape shape, struct tile tile)
{
    if (shape == SHAPE_POINTY)
        return (struct point){28 * tile.col + 14 * (tile.row % 2) + 14, 24 * tile.row + 16};
    if (shape == SHAPE_FLAT)
        return (struct point){24 * tile.col + 16, 28 * tile.row + 14 * (1 - tile.col % 2) + 14};
    return (struct point){32 * tile.col + 16, 32 * tile.row + 16};
}

static struct image render(const char *options, const char *path)
{
    shell_ok("QT_QPA_PLATFORM=offscreen tmxrasterizer %s %s drawn.png", options, path);
    return read_image("drawn.png");
}

/* The middle of a tile of the tileset, which is five tiles wide. */
static colour swatch(const struct image *tileset, enum shape shape, int index)
{
    int width = shape == SHAPE_POINTY ? 28 : 32, height = shape == SHAPE_FLAT ? 28 : 32;
    return colour_at(
        tileset, (struct point){index % 5 * width + width / 2, index / 5 * height + height / 2});
}

static int swatch_index(const struct exported *map, struct tile tile)
{
    int index = tile.row * map->width + tile.col;
    return (int)(5 * (strchr(terrains, map->tiles[index]) - terrains) +
                 (strchr(biomes, map->biomes[index]) - biomes));
}

static void check_no_gaps(const struct image *drawn)
{
    for (int y = 32; y < drawn->height - 32; y++)
        for (int x = 32; x < drawn->width - 32; x++)
            if (bytes_at(drawn, (struct point){x, y})[3] != UINT8_MAX)
                fail_msg("a gap at %d, %d", x, y);
}

static void tiled_draws_every_tile_in_its_place(void **state)
{
    (void)state;
    shell_need("tmxrasterizer");
    static const char *const sizes[] = {"23x12", "12x17"}; /* odd and even, each way */
    for (int i = 0; i < COUNT_OF(shapes) * COUNT_OF(sizes); i++) {
        const char *source = lopsided(i % 3, sizes[i / 3]);
        struct exported map = exported_layer(source, 1);
        shell_ok(
            "rm -rf moved; mkdir made && hexcave generate %s -o made/cave.tmx && mv made moved",
            source);
        struct image drawn = render("--hide-layer landmarks", "moved/cave.tmx");
        struct image tileset = read_image("moved/cave-tiles.png");
        EACH_TILE(&map, 0, tile) {
            assert_int_equal(colour_at(&drawn, tiled_centre(map.shape, tile)),
                             swatch(&tileset, map.shape, swatch_index(&map, tile)));
        }
        check_no_gaps(&drawn);
        for (int a = 0; a < 15; a++)
            for (int b = 0; b < a; b++)
                assert_int_not_equal(swatch(&tileset, map.shape, a),
                                     swatch(&tileset, map.shape, b));
    }
}

static const char *ask_xml(const char *path, const char *question)
{
    return shell_ok("xmllint --xpath 'string(%s)' %s", question, path);
}

static void check_landmark(const struct exported *map, const char *type, struct tile tile)
{
    const char *object = shell_format("//group[2]//object[@type=\"%s\"]", type);
    struct point centre = tiled_centre(map->shape, tile);
    assert_string_equal(
        ask_xml("cave.tmx", shell_format("concat(%s/@x, \" \", %s/@y)", object, object)),
        shell_format("%d %d\n", centre.x, centre.y));
}

static void tiled_has_heights_landmarks_and_settings(void **state)
{
    (void)state;
    shell_need("xmllint");
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        const char *source = shell_format(
            "%s --set layers=2 --set play.goal=treasure --set layers.2.landscape.height=255",
            lopsided(shape, "19x12"));
        struct exported map = exported_layer(source, 2);
        shell_ok("hexcave generate %s -o cave.tmx", source);
        check_landmark(&map, "start", map.start);
        check_landmark(&map, "treasure", map.exit);
        const char *data = ask_xml("cave.tmx", "//group[2]/layer[@name=\"heights\"]/data");
        for (int i = 0; i < map.width * map.height; i++)
            assert_int_equal(exported_number(&data), map.heights[i] + 16);
    }
    assert_string_equal(ask_xml("cave.tmx", "//tile[@id=270]//@value"), "255\n");
    assert_string_equal(ask_xml("cave.tmx", "count(//group[1]//object[@type=\"exit\"])"), "1\n");
    assert_string_equal(ask_xml("cave.tmx", "/map/properties/*[@name=\"seed\"]/@value"), "11\n");
    assert_string_equal(ask_xml("cave.tmx", "//group[2]/*/*[@name=\"landscape_height\"]/@value"),
                        "255\n");
}

/* Tiled reads each of the two formats, and writes both as JSON in its own way. */
static void tiled_finds_the_same_map_in_tmj_as_in_tmx(void **state)
{
    (void)state;
    shell_need("tiled");
    shell_need("jq");
    shell_write("level.yaml", "name: 'a \"b\" \\ <洞>'\nseed: 1\nwalk: {revisit: true}\n"
                              "locks: {count: 1}\npools: {cover: 20%}\n"
                              "things: [{name: 'x & \"y\"', glyph: '*', count: 2}]\n"
                              "layers: [{}, {algorithm: [walk, {life: {generations: 1}}]}]\n");
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        shell_ok(
            "for format in tmx tmj; do "
            "hexcave generate level.yaml --set grid.shape=%s -o cave.$format && "
            "QT_QPA_PLATFORM=offscreen tiled --export-map json cave.$format $format.json || exit; "
            "done; diff tmx.json tmj.json >&2",
            shapes[shape]);
        assert_string_equal(shell_ok("jq -r '.layers[1].layers[2].objects[0].type' tmj.json"),
                            "start\n");
    }
    /* Godot takes only identifiers as the names of properties. */
    assert_string_equal(shell_ok("jq '[.. | .properties?[]?.name | test(\"^[a-z][a-z0-9_]*$\")] | "
                                 "length > 100 and all' cave.tmj"),
                        "true\n");
}

static void tiled_keeps_names_as_text(void **state)
{
    (void)state;
    shell_need("xmllint");
    shell_need("tmxrasterizer");
    static const char path[] = "'./a:b & <é> \"c\" #1 50%.tmx'";
    shell_write("odd.yaml", "name: '\"/><x y=\"&amp; 洞'\nseed: 1\n");
    shell_ok("hexcave generate odd.yaml -o %s && cp %s copy.tmx", path, path);
    assert_string_equal(ask_xml("copy.tmx", "/map/properties/*[@name=\"name\"]/@value"),
                        "\"/><x y=\"&amp; 洞\n");
    struct image drawn = render("", path), tileset = read_image("a:b & <é> \"c\" #1 50%-tiles.png");
    struct exported map = exported_layer("odd.yaml", 1);
    assert_int_equal(colour_at(&drawn, (struct point){14, 16}),
                     swatch(&tileset, map.shape, swatch_index(&map, (struct tile){0, 0})));
}

/* At a scale of 30, rows of hexes are as good as exactly 26 pixels apart. */
static struct point picture_centre(enum shape shape, struct tile tile)
{
    if (shape == SHAPE_POINTY)
        return (struct point){30 * tile.col + 15 * (tile.row % 2) + 15, 26 * tile.row + 17};
    if (shape == SHAPE_FLAT)
        return (struct point){26 * tile.col + 17, 30 * tile.row + 15 * (1 - tile.col % 2) + 15};
    return (struct point){30 * tile.col + 15, 30 * tile.row + 15};
}

static bool is_near(struct point a, struct point b)
{
    return hypot(a.x - b.x, a.y - b.y) < 32;
}

static void check_hue(colour floor, char biome)
{
    int red = colour_red(floor), green = colour_green(floor), blue = colour_blue(floor);
    if (biome == 'l')
        assert_true(red > green + 24 && red > blue);
    else if (biome == 'm')
        assert_true(green > red && green > blue);
    else if (biome == 'r')
        assert_true(abs(red - blue) < 48);
    else
        assert_true(blue > red);
}

/* Floor has its biome's hue and is lighter than any rock, and a tunnel is ochre. */
static void check_faces(const struct image *picture, const struct exported *map)
{
    int darkest_floor = 255, lightest_wall = 0, tunnels = 0;
    EACH_TILE(map, 0, tile) {
        struct point centre = picture_centre(map->shape, tile);
        if (is_near(centre, picture_centre(map->shape, map->start)) ||
            is_near(centre, picture_centre(map->shape, map->exit)))
            continue;
        int index = tile.row * map->width + tile.col;
        colour face = colour_at(picture, centre);
        if (map->tiles[index] == '#') {
            lightest_wall = MAX(lightest_wall, colour_brightness(face));
            continue;
        }
        darkest_floor = MIN(darkest_floor, colour_brightness(face));
        if (map->tiles[index] == '.')
            check_hue(face, map->biomes[index]);
        else
            tunnels += colour_red(face) > colour_blue(face) + 64;
    }
    assert_true(darkest_floor > lightest_wall + 12);
    assert_true(tunnels > 0);
}

static void pictures_show_every_tile(void **state)
{
    (void)state;
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        const char *source = shell_format("%s --set landscape.floor=flat --set landscape.height=6",
                                          lopsided(shape, shape % 2 ? "40x23" : "41x22"));
        struct exported map = exported_layer(source, 2);
        shell_ok("hexcave generate %s --layer 2 --scale 30 -o cave.png", source);
        struct image picture = read_image("cave.png");
        check_faces(&picture, &map);

        struct point start = picture_centre(map.shape, map.start);
        struct point exit = picture_centre(map.shape, map.exit);
        assert_int_equal(colour_at(&picture, (struct point){start.x + 8, start.y}), COLOUR_START);
        assert_int_equal(colour_at(&picture, (struct point){exit.x - 8, exit.y}), COLOUR_GOAL);
    }
}

static void layers_make_a_contact_sheet(void **state)
{
    (void)state;
    static const int scales[] = {1, 2, 3, 7, 12};
    for (int i = 0; i < COUNT_OF(shapes) * COUNT_OF(scales); i++) {
        shell_ok("set -- %s --set layers=4 --scale %d; hexcave generate \"$@\" -o all.png &&"
                 "hexcave generate \"$@\" --layer 4 -o last.png",
                 lopsided(i % 3, "21x12"), scales[i / 3]);
        struct image all = read_image("all.png"), last = read_image("last.png");
        assert_int_equal(all.width, 2 * last.width + scales[i / 3]);
        /* A legend follows the map, whose height the sheet has twice. */
        struct grid grid = grid_make((enum shape)(i % 3), 21, 12);
        int height = coverage_measure(&grid, scales[i / 3]).size.y, matches = 0;
        for (int top = height; top + height <= all.height; top++) {
            int y = 0;
            while (y < height &&
                   !memcmp(bytes_at(&all, (struct point){all.width - last.width, top + y}),
                           bytes_at(&last, (struct point){0, y}), 4 * (size_t)last.width))
                y++;
            matches += y == height;
        }
        assert_int_equal(matches, 1);
    }
}

static void the_print_style_is_white_floor_and_grey_rock(void **state)
{
    (void)state;
    const char *source = lopsided(SHAPE_POINTY, "30x17");
    struct exported map = exported_layer(source, 1);
    shell_ok("hexcave generate %s --layer 1 --scale 30 -f print -o cave.png", source);
    struct image picture = read_image("cave.png");
    EACH_TILE(&map, 0, tile) {
        char glyph = map.tiles[tile.row * map.width + tile.col];
        if (glyph != ',' && !tile_same(tile, map.start) && !tile_same(tile, map.exit))
            assert_int_equal(colour_at(&picture, picture_centre(map.shape, tile)),
                             glyph == '#' ? 0xB4B4B4 : 0xFFFFFF);
    }
}

#define EXPORT_SCREEN(path) ":export screen\r\025" path "\r"

static void the_screen_is_saved_with_its_route_overlay_and_torch(void **state)
{
    (void)state;
    shell_write("hall.yaml", "algorithm: none\ngrid: {shape: square}\nlayers: 1\nlayout: |\n"
                             "  ############\n  #<........>#\n  #..........#\n"
                             "  ############\n  ############\n");
    pty_explore("hall.yaml",
                EXPORT_SCREEN("plain.png") "x" EXPORT_SCREEN("route.png") "xmmm" EXPORT_SCREEN(
                    "far.png") "mf" EXPORT_SCREEN("dark.png"));
    struct point start = {32 + 26, 48}, on_route = {5 * 32, 48}, far = {10 * 32 + 16, 2 * 32 + 24};
    struct image plain = read_image("plain.png"), route = read_image("route.png");
    struct image distance = read_image("far.png"), dark = read_image("dark.png");
    assert_int_equal(colour_at(&plain, start), COLOUR_PLAYER_GROUND);
    assert_int_not_equal(colour_at(&plain, on_route), COLOUR_GOAL);
    assert_int_equal(colour_at(&route, on_route), COLOUR_GOAL);
    assert_true(colour_brightness(colour_at(&distance, far)) > 200);
    assert_in_range(colour_brightness(colour_at(&plain, far)), 64, 160);
    assert_true(colour_brightness(colour_at(&dark, far)) < 16);
}

/* Whether some pixel from row `top` down has that colour. */
static bool has_colour(const struct image *image, int top, colour wanted)
{
    for (int i = top * image->width; i < image->width * image->height; i++)
        if (colour_at(image, (struct point){i % image->width, i / image->width}) == wanted)
            return true;
    return false;
}

static void a_picture_has_a_legend_and_tells_things_apart(void **state)
{
    (void)state;
#define HALL                                                                                      \
    "name: Höhle\nseed: 4\nalgorithm: none\ngrid: {shape: square}\nlayers: 1\nlegend: {r: rat, " \
    "x: bat}\nlayout: |\n"                                                                        \
    "  ##########\n  #<..r.x.>#\n  #..%c.....#\n  ##########\n  ##########\n"
    shell_write("dry.yaml", shell_format(HALL, '.'));
    shell_write("wet.yaml", shell_format(HALL, '~'));
    shell_ok("for f in dry wet; do hexcave generate $f.yaml -f print -o $f.png || exit; done");
    struct image dry = read_image("dry.png"), wet = read_image("wet.png");
    colour water = colour_at(&wet, (struct point){3 * 32 + 16, 2 * 32 + 26});
    assert_true(has_colour(&wet, 5 * 32, water) && !has_colour(&dry, 5 * 32, water));

    int differing = 0;
    for (int i = 0; i < 16 * 16; i++)
        differing += colour_at(&dry, (struct point){4 * 32 + 8 + i % 16, 40 + i / 16}) !=
                     colour_at(&dry, (struct point){6 * 32 + 8 + i % 16, 40 + i / 16});
    assert_true(differing > 30);
    shell_ok("tr '\\0' ' ' <dry.png >text && grep -aq 'tEXtSoftware " PACKAGE_STRING "' text && "
             "grep -aq 'Höhle, seed 4, 10x5 square' text");
}

/* The walls lie in every biome, but the one tile of floor in only one. */
static void a_legend_lists_only_the_floors_that_show(void **state)
{
    (void)state;
    shell_ok("echo '{seed: 1, algorithm: none, grid: {shape: square, width: 30, height: 30}, "
             "layout: [\"###\", \"#.#\", \"###\"], join: {method: none}}' >p.yaml && "
             "hexcave generate p.yaml --layer 1 --scale 8 -o all.png && "
             "hexcave generate p.yaml --layer 1 --scale 8 --set regions.biomes=[rock] -o one.png");
    assert_in_range(read_image("all.png").height, 30 * 8 + 1, read_image("one.png").height);
}

static void a_pattern_has_two_tones(void **state)
{
    (void)state;
    shell_write("glider.rle", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    shell_ok("hexcave generate glider.rle --scale 1 -o glider.png");
    struct image image = read_image("glider.png");
    int alive = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        colour tone = colour_at(&image, (struct point){i % image.width, i / image.width});
        alive += tone != COLOUR_VOID;
        assert_true(tone == COLOUR_VOID || tone == 0xEEEEEE);
    }
    assert_int_equal(alive, 5);
}

static void copy_row(void *context, int y, colour *pixels)
{
    const struct image *image = context;
    memcpy(pixels, bytes_at(image, (struct point){0, y}), 4 * (size_t)image->width);
}

/* Noise, runs and repeats from near and far, as libpng and zlib read them back. */
static void any_pixels_survive_compression(void **state)
{
    (void)state;
    static const int widths[] = {1, 2, 85, 86, 87, 1000, 10922, 10923, 65536};
    struct rng rng = {1};
    for (int round = 0; round < 2 * COUNT_OF(widths); round++) {
        int width = widths[round / 2], height = MIN(1 + 200000 / width, 3000),
            count = width * height;
        colour *pixels = shell_defer(free, alloc_array((size_t)count, sizeof *pixels));
        for (int i = 0; i < count;) {
            int back = rng_below(&rng, 1 << rng_below(&rng, 15));
            for (int run = 1 + rng_below(&rng, 1 << rng_below(&rng, 10)); run && i < count;
                 run--, i++)
                pixels[i] = back && back <= i    ? pixels[i - back]
                            : rng_below(&rng, 4) ? (colour)rng_next(&rng) & 0xFFFFFF
                            : round % 2          ? BITMAP_CLEAR
                                                 : 0xFFFFFF;
        }
        struct image given = {width, height, (const uint8_t *)pixels};
        FILE *stream = fopen("a.png", "wb");
        assert_true(bitmap_write(&(struct bitmap){width, height, round % 2, copy_row, &given, NULL},
                                 &(struct output){.path = "a.png"}, stream, &(struct error){0}));
        fclose(stream);
        struct image read = read_image("a.png");
        for (int i = 0; i < count; i++) {
            const uint8_t *pixel = read.bytes + 4 * i;
            if (pixels[i] != (pixel[3] ? colour_of(pixel[0], pixel[1], pixel[2]) : BITMAP_CLEAR))
                fail_msg("pixel %d differs at width %d", i, width);
        }
    }
}

static void pictures_stay_a_sensible_size(void **state)
{
    (void)state;
    shell_ok("hexcave generate --seed 1 --size 1000x12 --layer 1 -o wide.png");
    assert_in_range(read_image("wide.png").width, 3000, 4096);

    struct shell_result huge = shell_run("hexcave generate --size 300x9 --scale 256 -o huge.png");
    assert_int_equal(huge.status, 1);
    assert_contains(huge.err, "smaller scale");
    assert_string_equal(shell_ok("ls -A"), "wide.png\n");
}

static void a_study_shows_where_people_walked(void **state)
{
    (void)state;
    shell_write("hall.yaml",
                "seed: 1\nlayers: 1\ngrid: {shape: square}\nalgorithm: none\nlayout: |\n"
                "  #########\n  #.#######\n  #<.....>#\n  #########\n  #########\n");
    shell_ok("mkdir -p out/frozen && hexcave generate hall.yaml -o out/frozen/map-1.yaml");
    shell_write("out/frozen/study.yaml", "maps: [{source: map-1.yaml}]\n");
#define WALK "hexcave-results/2\nwalk 1 0 6 8\nmove 1 2 1\nmove 2 2 1\n"
    shell_write("out/BBBB-BBBB.log", WALK "give-up 3\n");
    shell_write("out/BBBB-BBBC.log", WALK "bump 3 0\nmove 4 2 1\nmove 5 6 0\nmove 6 2 0\n");
    assert_string_equal(shell_ok("hexcave results out --pictures drawn"), "");

    struct image image = read_image("drawn/map-1.png");
    static const colour expected[] = {0xFFF3B0, 0x22B8F0, 0xE8590C, 0x4A4A4A};
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(colour_at(&image, (struct point){32 * (i + 2) + 16, 80}), expected[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(tiled_draws_every_tile_in_its_place),
        SHELL_TEST(tiled_has_heights_landmarks_and_settings),
        SHELL_TEST(tiled_finds_the_same_map_in_tmj_as_in_tmx),
        SHELL_TEST(tiled_keeps_names_as_text),
        SHELL_TEST(pictures_show_every_tile),
        SHELL_TEST(layers_make_a_contact_sheet),
        SHELL_TEST(the_print_style_is_white_floor_and_grey_rock),
        SHELL_TEST(the_screen_is_saved_with_its_route_overlay_and_torch),
        SHELL_TEST(a_study_shows_where_people_walked),
        SHELL_TEST(a_picture_has_a_legend_and_tells_things_apart),
        SHELL_TEST(a_legend_lists_only_the_floors_that_show),
        SHELL_TEST(a_pattern_has_two_tones),
        SHELL_TEST(any_pixels_survive_compression),
        SHELL_TEST(pictures_stay_a_sensible_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

static void pictures_are_refused_with_the_cause(void **state)
{
    (void)state;
    assert_contains(shell_run("hexcave generate -o cave.png").err, "libpng");
    assert_contains(shell_run("hexcave generate -o cave.tmx").err, "libpng");
    assert_string_equal(shell_ok("ls -A"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {SHELL_TEST(pictures_are_refused_with_the_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
