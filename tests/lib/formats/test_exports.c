/* Text, JSON and CSV, from the real binary. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/exported.h"
#include "support/oracle.h"
#include "support/tmux.h"

static const char *const shapes[] = {"pointy", "flat", "square"};

/* A corridor with a bend, so that a mirror or a swap of odd and even shows. */
static void write_bend(void)
{
    shell_write("bend.yaml", "seed: 1\nalgorithm: none\njoin: {method: none}\nlayout: |\n"
                             "  ######\n  #<..##\n  ###.##\n  ###.>#\n  ######\n");
}

static void text_is_the_rows_view(void **state)
{
    (void)state;
    write_bend();
    assert_string_equal(shell_ok("hexcave generate bend.yaml"), "# # # # # #\n"
                                                                " # < . . # #\n"
                                                                "# # # . # #\n"
                                                                " # # # . > #\n"
                                                                "# # # # # #\n");
    assert_string_equal(shell_ok("hexcave generate bend.yaml --set grid.shape=square | sed -n 4p"),
                        "# # # . > #\n");
    assert_string_equal(
        shell_ok("hexcave generate bend.yaml --set grid.shape=flat | sed -n 's/^ //; 3,4p'"),
        "   <     .     #\n"
        "#     .     #\n");
    assert_contains(shell_ok("hexcave generate bend.yaml --set play.goal=treasure"), ". $ #");
}

static void text_has_layer_after_layer(void **state)
{
    (void)state;
    assert_string_equal(shell_ok("hexcave generate --seed 3 --set layers=2"),
                        shell_ok("hexcave generate --seed 3 --layer 1; echo;"
                                 "hexcave generate --seed 3 --layer 2"));
}

static void json_has_the_agreed_fields(void **state)
{
    (void)state;
    write_bend();
    shell_ok("hexcave generate bend.yaml -o bend.json");
    assert_string_equal(
        shell_ok("jq -c '[.format, .seed, .shape, .width, .height, .settings.join.method]' *.json"),
        "[\"hexcave/1\",\"1\",\"pointy\",6,5,\"none\"]\n");
    assert_string_equal(
        shell_ok(
            "jq -c '.layers[] | [.layer, .algorithm, .tiles[1], .start, .exit, .goal]' *.json"),
        "[1,[\"none\"],\"#...##\",[1,1],[4,3],\"exit\"]\n");
    assert_string_equal(shell_ok("jq -c '.layers[0].route' bend.json"),
                        "[[1,1],[2,1],[3,2],[3,3],[4,3]]\n");
    assert_string_equal(
        shell_ok("jq -c '.layers[0].metrics | [.floor, .route, .solvable, length]' bend.json"),
        "[0.5,4,1,12]\n");
}

static void json_names_its_maker(void **state)
{
    (void)state;
    assert_string_equal(shell_ok("hexcave generate --seed 1 -f json | jq -r .generator"),
                        shell_ok("hexcave --version"));
}

static void json_adds_outlines_and_masks(void **state)
{
    (void)state;
    write_bend();
    assert_string_equal(
        shell_ok("hexcave generate bend.yaml --set grid.shape=square -f json --with outlines,mask |"
                 "jq -c '.layers[0] | .outlines, .mask[0:2]'"),
        "[[[1,1],[4,1],[4,3],[5,3],[5,4],[3,4],[3,2],[1,2]]]\n"
        "[[247,231,199,207,223,255],[251,251,179,175,159,255]]\n");
    assert_string_equal(shell_ok("hexcave generate bend.yaml -f json --with outlines,mask |"
                                 "jq -c '.layers[0] | .outlines[0][0:2], .mask[1][1]'"),
                        "[[1.5,1.7321],[1.5,1.1547]]\n61\n");
}

/* A room with kinds and a biome of its own, whose glyphs and names need quoting. */
static void write_bog(void)
{
    shell_write("bog.yaml",
                "seed: 1\nalgorithm: none\njoin: {method: none}\ngrid: {shape: square}\n"
                "tiles:\n"
                "  fungus: {like: floor, glyph: '\"', colour: '#77aa44', opaque: true, cost: 3}\n"
                "  a_very_long_name_for_green_acid: {like: water, glyph: '\\'}\n"
                "biomes: {mire: {like: moss}}\nregions: {biomes: [mire]}\n"
                "layers: [{name: The bog}]\n"
                "layout: |\n  ######\n  #<\".>#\n  #.\\..#\n  #....#\n  ######\n");
}

static void exports_have_a_presets_own_kinds(void **state)
{
    (void)state;
    write_bog();
    assert_string_equal(
        shell_ok("hexcave generate bog.yaml -f json | jq -c '.layers[0] as $l |"
                 "$l.name, .kinds[$l.tiles[1][2:3]], .legend[$l.tiles[2][2:3]],"
                 ".biome_legend[$l.biomes[1][1:2]], .kinds[\"#\"].colour'"),
        "\"The bog\"\n{\"name\":\"fungus\",\"like\":\"floor\",\"colour\":\"#77aa44\","
        "\"walkable\":true,\"opaque\":true,\"glows\":false,\"optional\":false,\"hidden\":false,"
        "\"cost\":3}\n\"a_very_long_name_for_green_acid\"\n\"mire\"\nnull\n");
    assert_string_equal(
        shell_ok("hexcave generate bog.yaml -f csv | grep _R[12]_C2, | cut -d, -f8-"),
        "fungus,mire\na_very_long_name_for_green_acid,mire\n");
    assert_string_equal(shell_ok("hexcave generate bog.yaml -f glb | grep -aoE "
                                 "'\"(fungus|a_very[a-z_]*|[a-z]*_mire|The bog)\"' | sort"),
                        "\"The bog\"\n\"a_very_long_name_for_green_acid\"\n\"floor_mire\"\n"
                        "\"fungus\"\n\"wall_mire\"\n");
    const char *svg = shell_ok("hexcave generate bog.yaml -f svg");
    assert_contains(svg, ">The bog<");
    assert_contains(svg, ">fungus<");
    assert_contains(svg, ">a_very_long_name_for_green_acid<");
}

static void json_has_the_plan_and_the_vaults(void **state)
{
    (void)state;
    shell_write("plan.yaml", "seed: 2\nalgorithm: flow\nlayers: 1\ngrid: {width: 56, height: 34}\n"
                             "flow:\n  paths:\n    - {name: main, rooms: 3}\n"
                             "    - {name: hoard, from: main.last, rooms: 1, enter: secret}\n");
    assert_string_equal(
        shell_ok(
            "hexcave generate plan.yaml -f json --with room | jq -c '.layers[0] as $l |"
            "[$l.rooms[] | .path, $l.room[.centre[1]][.centre[0]]], $l.room[0][0],"
            "($l.links[] | select(.kind == \"secret\") | .rooms, $l.tiles[.at[1]][.at[0]:][:1])'"),
        "[\"main\",0,\"main\",1,\"main\",2,\"hoard\",3]\nnull\n[2,3]\n\"'\"\n");
    shell_write("den.yaml", "seed: 1\nlayers: 1\nvaults:\n  - name: den\n    legend: {r: rat}\n    "
                            "layout: |\n      . r .\n       . . .\n");
    assert_string_equal(
        shell_ok("hexcave generate den.yaml -f json | jq -c '.layers[0] | .things[0] as $rat | "
                 "$rat.vault,"
                 "(.vaults[0] | (.tiles | length, any(. == $rat.at)), (.turn | type))'"),
        "\"den\"\n6\ntrue\n\"number\"\n");
}

static void json_has_null_for_what_is_absent(void **state)
{
    (void)state;
    assert_string_equal(
        shell_ok("echo '{algorithm: none, join: {method: none}}' | hexcave generate - -f json |"
                 "jq -c '.layers[0] | [.start, .exit, .route, .metrics.route]'"),
        "[null,null,[],null]\n");
}

static void json_settings_make_the_same_map(void **state)
{
    (void)state;
    write_bend();
    shell_write("deep.yaml",
                "grid: {shape: flat, width: 30, height: 18}\n"
                "start: [4, 5]\nlife: {fill: 100%, rule: B34/S345H}\n"
                "layers:\n  - {life: {fill: 50.5%}}\n"
                "  - {algorithm: [worms, life], life: {fill: 1%, generations: 0}}\n"
                "  - {algorithm: walk, walk: {revisit: true}, regions: {biomes: ice}}\n");
    static const char *const sources[] = {"caverns", "descent", "bend.yaml", "deep.yaml"};
    for (int i = 0; i < COUNT_OF(sources); i++)
        shell_ok("hexcave generate %s --seed 18446744073709551615 -o first.json &&"
                 "jq .settings first.json | hexcave generate - -o second.json &&"
                 "cmp first.json second.json",
                 sources[i]);
}

static void json_keeps_text_as_text(void **state)
{
    (void)state;
    shell_write("odd.yaml", "name: 'a \"b\" \\ </c> é 洞'\nseed: '1\", \"x\": \\'\n");
    assert_string_equal(
        shell_ok("hexcave generate odd.yaml -f json | jq -r '.settings.name, .seed'"),
        "a \"b\" \\ </c> é 洞\n1\", \"x\": \\\n");
}

static double take_length(const char **text)
{
    char *end;
    double length = strtod(*text + 1, &end);
    *text = end;
    return length;
}

static const char *kind_of(char glyph)
{
    static const char glyphs[] = "#.,<>";
    static const char *const kinds[] = {"wall", "floor", "tunnel", "start", "exit"};
    return kinds[strchr(glyphs, glyph) - glyphs];
}

/* Checks the next line, and returns the one after. */
static const char *check_csv_row(const char *line, const struct exported *map, struct tile tile)
{
    double x = tile.col + 0.5, y = tile.row + 0.5;
    if (map->shape == SHAPE_POINTY) {
        x += 0.5 * (tile.row % 2);
        y = tile.row * sqrt(3) / 2 + 1 / sqrt(3);
    } else if (map->shape == SHAPE_FLAT) {
        x = tile.col * sqrt(3) / 2 + 1 / sqrt(3);
        y += 0.5 * (1 - tile.col % 2);
    }
    int index = tile.row * map->width + tile.col;
    line = strchr(line, ',');
    assert_int_equal(exported_number(&line), 2);
    assert_int_equal(exported_number(&line), tile.col);
    assert_int_equal(exported_number(&line), tile.row);
    assert_true(fabs(take_length(&line) - 250 * x) < 0.006);
    assert_true(fabs(take_length(&line) - 250 * y) < 0.006);
    assert_int_equal(exported_number(&line), map->heights[index]);

    const char *rest =
        shell_format(",%s,%c", kind_of(exported_glyph(map, tile)), map->biomes[index]);
    assert_memory_equal(line, rest, strlen(rest));
    return strchr(line, '\n') + 1;
}

static void csv_has_a_row_for_each_tile(void **state)
{
    (void)state;
    static const char header[] = "Name,Layer,Col,Row,X,Y,Height,Kind,Biome\n";
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        const char *source = shell_format(
            "--seed 5 --size 31x18 --set grid.shape=%s --set landscape.height=255", shapes[i]);
        struct exported map = exported_layer(source, 2);
        const char *line = shell_ok("hexcave generate %s --layer 2 --scale 250 -f csv", source);
        assert_memory_equal(line, header, strlen(header));
        line += strlen(header);
        EACH_TILE(&map, 0, tile) {
            line = check_csv_row(line, &map, tile);
        }
        assert_string_equal(line, "");
    }
}

static void csv_names_are_unique_across_layers(void **state)
{
    (void)state;
    const char *count = shell_ok("hexcave generate --seed 5 --size 25x14 --set layers=12 -f csv |"
                                 "sed 1d | cut -d, -f1 | sort -u | wc -l");
    assert_int_equal(exported_number(&count), 25 * 14 * 12);
}

static void the_longest_rows_fit_every_writer(void **state)
{
    (void)state;
    static const char *const sizes[] = {"4096x5", "5x4096"};
    shell_write("long.yaml", "{seed: 1, life: {generations: 0}, landscape: {height: 255}}");
    for (int i = 0; i < COUNT_OF(shapes) * COUNT_OF(sizes); i++)
        shell_ok("set -- long.yaml --size %s --set grid.shape=%s;"
                 "hexcave generate \"$@\" -o long.txt && hexcave generate \"$@\" -o long.rle &&"
                 "test $(tr -d ' \\n' < long.txt | wc -c) = 20480 &&"
                 "test $(hexcave generate \"$@\" -f csv --scale 1000 | grep -c '^L1') = 20480 &&"
                 "test $(hexcave generate \"$@\" -f json | jq '[.layers[].heights[][]] | length')"
                 " = 20480",
                 sizes[i % 2], shapes[i / 2]);
}

static void the_explorer_exports_what_generate_does(void **state)
{
    (void)state;
    /* The keys that choose a format in the panel, and its ending. */
    static const char *const formats[][2] = {
        {"t", "txt"},   {"j", "json"},  {"c", "csv"}, {"r", "rle"},
#ifdef HAVE_LIBPNG
        {"t t", "tmx"}, {"j p", "png"},
#endif
    };
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        const char *source = shell_format("caverns --seed 6 --set grid.shape=%s", shapes[shape]);
        shell_ok("rm -rf saved made; mkdir saved made");
        struct tmux *tmux = tmux_start(80, 24, "hexcave %s", source);
        tmux_wait(tmux, "seed 6");
        tmux_keys(tmux, "g");
        tmux_wait(tmux, "gen 5");
        for (int i = 0; i < COUNT_OF(formats); i++) {
            tmux_keys(tmux, shell_format("S %s Enter C-u", formats[i][0]));
            tmux_type(tmux, "saved/a");
            tmux_keys(tmux, "Enter");
            tmux_wait(tmux, shell_format("Saved saved/a.%s", formats[i][1]));
            shell_ok("hexcave generate %s --set layers.1.life.generations=5 -o made/a.%s", source,
                     formats[i][1]);
        }
        shell_ok("diff -r saved made >&2");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(text_is_the_rows_view),
        SHELL_TEST(text_has_layer_after_layer),
        SHELL_TEST(json_has_the_agreed_fields),
        SHELL_TEST(json_names_its_maker),
        SHELL_TEST(json_adds_outlines_and_masks),
        SHELL_TEST(exports_have_a_presets_own_kinds),
        SHELL_TEST(json_has_the_plan_and_the_vaults),
        SHELL_TEST(json_has_null_for_what_is_absent),
        SHELL_TEST(json_settings_make_the_same_map),
        SHELL_TEST(json_keeps_text_as_text),
        SHELL_TEST(csv_has_a_row_for_each_tile),
        SHELL_TEST(csv_names_are_unique_across_layers),
        SHELL_TEST(the_longest_rows_fit_every_writer),
        SHELL_TEST(the_explorer_exports_what_generate_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
