/* Dressing a Tiled map in a tileset, the starter set, and collision. jq works out what is right. */
#include "support/shell.h"

#ifdef HAVE_LIBPNG

#include <png.h>
#include <stdlib.h>

#define OFFSCREEN "QT_QPA_PLATFORM=offscreen 2>/dev/null "

static const char *const shapes[] = {"pointy", "flat", "square"};

static const char preset[] = "seed: 5\n"
                             "grid: {width: 36, height: 24}\n"
                             "layers: 1\n"
                             "pools: {cover: 20%}\n"
                             "locks: {count: 1}\n";

/* `cells` gives each cell of a dressed tmj: its col, row, and its tile's id and properties. */
#define CELLS                                                                                 \
    "def cells: .width as $w | (reduce .tilesets[] as $set ({}; . + ($set.tiles | map({key: " \
    "(.id + $set.firstgid | tostring), value: ({id, own: ($set.firstgid > 1), solid: "        \
    "has(\"objectgroup\")} + (.properties | from_entries))}) | from_entries))) as $tiles | "  \
    ".layers[0].layers[0].data | to_entries[] | $tiles[.value | tostring] + "                 \
    "{col: (.key %% $w), row: (.key / $w | floor)}; "

static void dress(const char *options, const char *tileset)
{
    shell_need("jq");
    shell_ok("for f in tmx tmj; do hexcave generate p.yaml %s --tileset %s -o a.$f 2>said || exit; "
             "done; hexcave generate p.yaml %s --with mask -o a.json",
             options, tileset, options);
}

static void assert_both_open_whole(void)
{
    assert_string_equal(shell_ok("for f in tmx tmj; do hexcave generate a.$f -f json; done | jq -c "
                                 "'.layers[0] | [.tiles, .biomes, .heights, .start, .exit, "
                                 ".locks]' a.json - | uniq -c | awk '{print $1}'"),
                        "3\n");
}

static void the_starter_set_has_the_right_tile_for_every_wall(void **state)
{
    (void)state;
    shell_write("p.yaml", preset);
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        const char *options = shell_format("--set grid.shape=%s", shapes[i]);
        shell_ok("hexcave generate p.yaml %s --scale 8 -o s.tsx", options);
        dress(options, "s.tsx");
        assert_lacks(shell_read("said", NULL), "plain");
        assert_string_equal(
            shell_ok("jq -j '[.tilesets[1].tiles[].properties | from_entries | select(.kind == "
                     "\"wall\" and .biome == \"ice\").mask] | unique | length' a.tmj"),
            i < 2 ? "64" : "47");
        /* On squares a corner, which has an odd bit, counts only between two walls. */
        shell_ok(
            "jq -e --slurpfile json a.json '" CELLS "$json[0] as $j | $j.layers[0] as $l | "
            "def bit($n): (. / pow(2; $n %% 8) | floor) %% 2; def reduced: if $j.shape != "
            "\"square\" then . else . as $m | [range(8) | . as $n | pow(2; $n) * ($m | bit($n) "
            "* (if $n %% 2 == 1 then bit($n - 1) * bit($n + 1) else 1 end))] | add end;"
            "[cells | .own and .kind == $j.legend[$l.tiles[.row][.col:.col + 1]] and "
            ".solid != .walkable and (.kind != \"wall\" or .biome[:1] == $l.biomes[.row][.col:.col "
            "+ 1] and .mask == ($l.mask[.row][.col] | reduced))] | all' a.tmj");
        assert_both_open_whole();
    }
}

static const uint8_t *read_pixels(const char *path, png_image *image)
{
    *image = (png_image){.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(image, path));
    image->format = PNG_FORMAT_RGBA;
    uint8_t *pixels = shell_defer(free, malloc((size_t)image->width * image->height * 4));
    assert_true(png_image_finish_read(image, NULL, pixels, 0, NULL));
    return pixels;
}

/* Tiled succeeds even if a picture is missing, and then draws red crosses. */
static void assert_is_covered_with_art(const char *path)
{
    png_image image;
    const uint8_t *pixels = read_pixels(path, &image);
    bool greens[UINT8_MAX + 1] = {0};
    int shades = 0;
    for (size_t y = 16; y < image.height - 16; y++) {
        for (size_t x = 16; x < image.width - 16; x++) {
            const uint8_t *pixel = pixels + 4 * (y * image.width + x);
            assert_int_equal(pixel[3], UINT8_MAX);
            shades += !greens[pixel[1]];
            greens[pixel[1]] = true;
        }
    }
    assert_in_range(shades, 100, UINT8_MAX + 1);
}

static void tiled_draws_both_formats_alike_from_another_folder(void **state)
{
    (void)state;
    shell_need("tmxrasterizer");
    shell_write("p.yaml", preset);
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        shell_ok("rm -rf moved; mkdir -p made/art made/maps/deep && cd made && "
                 "make() { hexcave generate ../p.yaml --set grid.shape=%s \"$@\"; } && "
                 "make --scale 16 -o art/s.tsx && make --tileset art/s.tsx -o maps/deep/a.tmx && "
                 "make --tileset \"$PWD/art/s.tsx\" -o maps/deep/a.tmj && cd .. && mv made moved",
                 shapes[i]);
        shell_ok("for f in tmx tmj; do " OFFSCREEN "tmxrasterizer --hide-layer landmarks "
                 "moved/maps/deep/a.$f $f.png; done; cmp tmx.png tmj.png");
        assert_is_covered_with_art("tmx.png");
    }
}

/* Writes t.tsj from a list of each tile's properties, where `p` stands for its probability. */
static void write_tileset(const char *tiles)
{
    shell_need("jq");
    shell_ok("jq -n '{name: \"t\", tilewidth: 20, tileheight: 10, image: \"t.png\", tiles: ([%s] | "
             "to_entries | map({id: .key, probability: (.value.p // 1), properties: (.value | "
             "to_entries | map({name: .key, value}))}))}' >t.tsj",
             tiles);
}

/* Returns the id of the user's tile in a cell of a map that is 8 wide, or else the cell's kind. */
static const char *tile_at(int col, int row)
{
    return shell_ok("sed -n %dp cells | tr -d '\\n'", 8 * row + col + 1);
}

static void each_cell_takes_the_tile_that_fits_best(void **state)
{
    (void)state;
    shell_write("p.yaml", "seed: 1\ngrid: {shape: square}\nalgorithm: none\njoin: {method: none}\n"
                          "tiles: {mud: {like: floor, glyph: _}}\nregions: {biomes: [ice]}\n"
                          "layout: ['########', '#<.,_..#', '#.....~#', '#..#...#', \"#..'..>#\", "
                          "'########']\n");
    write_tileset(
        "{kind: \"floor\", biome: \"moss\"}, {kind: \"floor\"}, {kind: \"floor\", mask: 1},"
        "{kind: \"wall\", mask: 0}, {kind: \"wall\", biome: \"ice\"},"
        "{kind: \"wall\", biome: \"ice\", mask: 16}, {kind: \"flor\"}");
    dress("", "t.tsj");
    shell_ok("jq -r '" CELLS "cells | if .own then .id else .kind end' a.tmj >cells");
    assert_string_equal(tile_at(2, 2), "1"); /* any biome is better than a wrong one */
    assert_string_equal(tile_at(3, 1), "2"); /* a tunnel under the north wall */
    assert_string_equal(tile_at(4, 1), "2"); /* mud is like floor */
    assert_string_equal(tile_at(3, 3), "5"); /* the secret door below counts as wall */
    assert_string_equal(tile_at(3, 4), "4"); /* and looks like it */
    assert_string_equal(tile_at(6, 2), "water");
    assert_contains(shell_read("said", NULL), "t.tsj has no tile of the kind water");
    assert_contains(shell_read("said", NULL), "this world has no kind \"flor\"");
    assert_string_equal(shell_ok("jq -cj '.layers[0].layers[2].objects[0] | [.x, .y]' a.tmj"),
                        "[30,15]");
    assert_both_open_whole();
}

static void hexagons_without_upright_sides_are_diamonds(void **state)
{
    (void)state;
    shell_write("t.tsx",
                "<tileset tilewidth='16' tileheight='16'><properties>"
                "<property name='hexsidelength' value='0'/></properties><tile id='0'>"
                "<properties><property name='kind' value='wall'/></properties></tile></tileset>");
    shell_ok("hexcave generate --seed 1 --layer 1 --tileset t.tsx -o a.tmx");
    png_image image;
    const uint8_t *pixels = read_pixels("a-tiles.png", &image);
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++)
            assert_int_equal(pixels[4 * (y * image.width + x) + 3] != 0,
                             abs(2 * x - 15) + abs(2 * y - 15) <= 16);
}

static void equal_tiles_come_by_their_probability(void **state)
{
    (void)state;
    shell_write("p.yaml", "{seed: 1, layers: 1, grid: {width: 99, height: 99}}");
    write_tileset(
        "{kind: \"wall\", p: 3}, {kind: \"wall\"}, {kind: \"wall\", p: 0}, {kind: \"floor\"}");
    dress("", "t.tsj");
    shell_ok("jq -e '" CELLS "[cells | select(.kind == \"wall\").id] | group_by(.) | map(length) | "
             "length == 2 and (.[0] / .[1] | . > 2.7 and . < 3.3)' a.tmj");
}

/* A ray from a cell's centre crosses the lines an odd number of times just if it is walkable. */
static void the_collision_lines_enclose_what_can_be_walked_on(void **state)
{
    (void)state;
    shell_write("p.yaml", preset);
    write_tileset("{kind: \"floor\", walkable: true}");
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        shell_ok("hexcave generate p.yaml --set grid.shape=%s --size 20x14 %s -o a.tmj", shapes[i],
                 i == 2 ? "--tileset t.tsj" : "--with outlines");
        shell_ok(
            "jq -e '" CELLS "[.layers[0].layers[] | select(.name == \"collision\").objects[] | "
            ". as $o | .polyline | map([.x + $o.x, .y + $o.y]) | range(1; length) as $i | "
            ".[$i - 1] + .[$i]] as $edges | [cells | (%s) as [$x, $y] | .walkable == ([$edges[] "
            "| select((.[1] > $y + 0.1) != (.[3] > $y + 0.1) and .[0] + .[2] > 2 * $x)] | "
            "length %% 2 == 1)] | all' a.tmj",
            (const char *[]){"[28 * .col + 14 * (.row % 2) + 14, 24 * .row + 16]",
                             "[24 * .col + 16, 28 * .row + 28 - 14 * (.col % 2)]",
                             "[20 * .col + 10, 10 * .row + 5]"}[i]);
        assert_lacks(shell_ok("hexcave check a.tmj 2>&1"), "collision");
    }
}

static void a_tileset_that_will_not_do_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{collides: true}", "no tile has the property `kind`"},
        {"{kind: \"wall\", mask: 256}", "the mask of tile 0 must be a whole number from 0 to 255"},
        {"{kind: \"wall\", mask: 64}", "tile 0 has a mask for squares, but grid.shape is pointy"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_tileset(cases[i][0]);
        assert_contains(shell_run("hexcave generate --tileset t.tsj -o a.tmx").err, cases[i][1]);
    }
    shell_ok("{ echo '<tileset tilewidth=\"8\" tileheight=\"8\">'; seq -f '<tile id=\"%%g\">"
             "<properties><property name=\"kind\" value=\"wall\"/></properties></tile>' 16385; "
             "echo '</tileset>'; } >t.tsx");
    assert_contains(shell_run("hexcave generate --tileset t.tsx -o a.tmx").err,
                    "limit of 16384 tiles");
    assert_contains(shell_run("hexcave generate --set grid.shape=flat --scale 8 -o s.tsx && "
                              "hexcave generate --tileset s.tsx -o a.tmx")
                        .err,
                    "these tiles are flat, but grid.shape is pointy");
    assert_contains(
        shell_run("sed 's/s-art/a-tiles/' s.tsx >u.tsx && mv s-art.png a-tiles.png && hexcave "
                  "generate --set grid.shape=flat --tileset u.tsx -o a.tmx")
            .err,
        "would replace the tileset's picture");
    assert_int_equal(shell_run("hexcave generate --tileset s.tsx -o a.png").status, 2);
    assert_contains(shell_run("hexcave generate --scale 7 -o a.tsx").err, "at least 8 pixels");
    assert_int_equal(shell_run("test -e a.tmx").status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_starter_set_has_the_right_tile_for_every_wall),
        SHELL_TEST(tiled_draws_both_formats_alike_from_another_folder),
        SHELL_TEST(each_cell_takes_the_tile_that_fits_best),
        SHELL_TEST(hexagons_without_upright_sides_are_diamonds),
        SHELL_TEST(equal_tiles_come_by_their_probability),
        SHELL_TEST(the_collision_lines_enclose_what_can_be_walked_on),
        SHELL_TEST(a_tileset_that_will_not_do_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void)
{
    enum { SKIPPED = 77 };
    return SKIPPED;
}

#endif
