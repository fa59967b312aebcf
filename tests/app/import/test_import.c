/* Opening json, tmj and tmx. jq makes the edits, and Tiled saves the files where it matters. */
#include <string.h>

#include "support/pty.h"
#include "support/tmux.h"

#define TILED "QT_QPA_PLATFORM=offscreen tiled 2>/dev/null "

static const char *const shapes[] = {"pointy", "flat", "square"};

static const char rich[] = "seed: 3\n"
                           "name: \"caf\xC3\xA9 \\\"]{\"\n"
                           "grid: {width: 45, height: 30}\n"
                           "algorithm: [walk, {life: {generations: 1}}]\n"
                           "locks: {count: 2}\n"
                           "pools: {cover: 15%}\n"
                           "regions: {follow: chambers, biomes: [mire, marsh]}\n"
                           "things: [{name: gold, count: 4}, {name: orb, glyph: a}]\n"
                           "vaults: [{name: den, legend: {o: ogre}, layout: ['._|', .o., ...]}]\n"
                           "tiles: {mud: {like: floor, glyph: _}, acid: {like: water, glyph: ';'},"
                           "        crystal: {like: wall, glyph: '|', opaque: false}}\n"
                           "biomes: {mire: {like: moss, pool: acid}, marsh: {like: water}}\n"
                           "play: {goal: treasure}\n"
                           "layers:\n"
                           "- landscape: {floor: noise, height: 40}\n"
                           "- {algorithm: rooms, things: [{name: bone}]}\n";

static const char small[] =
    "seed: 1\n"
    "grid: {shape: square}\n"
    "algorithm: none\n"
    "legend: {'%': gold}\n"
    "layout: ['#########', '#<.#...>#', '#..A....#', '#a.#..%.#', '#########']\n";

/* These name the parts of a tmj's first group, and a cell of the small map. */
#define PARTS                                                                        \
    "def terrain: .layers[0].layers[0]; def objects: .layers[0].layers[2].objects; " \
    "def named($name): objects[] | select(.name == $name); "                         \
    "def cell($col; $row): terrain.data[9 * $row + $col]; "

static void export_both(const char *preset, const char *options)
{
    shell_need("jq");
    shell_write("p.yaml", preset);
    if (shell_run("hexcave generate p.yaml %s -o a.tmj", options).status != 0)
        skip(); /* built without libpng */
    shell_ok("hexcave generate p.yaml %s -o a.json", options);
}

/* Edits a.tmj into b.tmj. */
static void edit(const char *filter)
{
    shell_write("edit.jq", shell_format(PARTS "%s", filter));
    shell_ok("jq -cf edit.jq a.tmj >b.tmj");
}

/* Does the same, and opens that. */
static struct shell_result edited(const char *filter)
{
    edit(filter);
    return shell_run("hexcave generate b.tmj -o b.json");
}

static void assert_edit(const char *filter, const char *query, const char *result, const char *note)
{
    struct shell_result opened = edited(filter);
    assert_int_equal(opened.status, 0);
    if (*note)
        assert_contains(opened.err, note);
    else
        assert_string_equal(opened.err, "");
    assert_string_equal(shell_ok("jq -cj '%s' b.json", query), result);
}

static void assert_refused(const char *filter, const char *cause)
{
    struct shell_result opened = edited(filter);
    assert_int_equal(opened.status, 1);
    assert_contains(opened.err, cause);
    assert_true(strncmp(opened.err, "b.tmj:", strlen("b.tmj:")) == 0);
}

/* A tmj does not say how many islands there were before joining. */
static void assert_same_world(const char *file)
{
    shell_ok("bare() { sed 's/\"islands\": *[0-9]*//'; }; bare <a.json >wanted && "
             "hexcave generate %s -f json | bare | diff wanted - >&2",
             file);
}

static void exporting_again_gives_the_same_bytes(void **state)
{
    (void)state;
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        export_both(rich, shell_format("--set grid.shape=%s", shapes[i]));
        shell_ok("mkdir -p new && hexcave generate a.tmj -o new/a.tmj && cmp a.tmj new/a.tmj");
        shell_ok("hexcave generate p.yaml --set grid.shape=%s -o a.tmx", shapes[i]);
        shell_ok("hexcave generate a.tmx -o new/a.tmx && cmp a.tmx new/a.tmx");
        shell_ok("hexcave generate - -f json <a.json | cmp a.json");
        shell_ok("jq '{layers} + .' a.json | hexcave generate - -f json | cmp a.json");
        assert_string_equal(shell_ok("jq -aS --tab . a.json | hexcave generate - -f csv"),
                            shell_ok("hexcave generate a.json -f csv"));
        /* The line `tiles:` quotes its words as its source did. */
        assert_string_equal(
            shell_ok("hexcave generate a.json | tr -d '\"'"),
            shell_ok("hexcave generate p.yaml --set grid.shape=%s | tr -d '\"'", shapes[i]));
        shell_ok(
            "hexcave generate a.json -o m.yaml && hexcave generate m.yaml -f json | cmp a.json");
    }
}

static void a_map_that_tiled_has_saved_is_the_same(void **state)
{
    (void)state;
    shell_need("tiled");
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        export_both(rich, shell_format("--set grid.shape=%s", shapes[i]));
        shell_ok(TILED "--export-map a.tmj b.tmj && grep -q tiledversion b.tmj");
        assert_same_world("b.tmj");
        shell_ok(TILED "--export-map a.tmj b.tmx");
        assert_same_world("b.tmx");
    }
}

/* Tiled saves all layers in the format of the last one that it read. */
static void every_encoding_and_infinite_maps_are_read(void **state)
{
    (void)state;
    static const char *const compressions[] = {"", "gzip", "zlib", "zlib"};
    shell_need("tiled");
    export_both(rich, "");
    for (int i = 0; i < COUNT_OF(compressions); i++) {
        const char *compression = compressions[i];
        edit(shell_format(".infinite = %s | .layers[1].layers += [{type: \"tilelayer\", width: 1, "
                          "height: 1, encoding: \"base64\", compression: \"%s\", chunks: []}]",
                          i % 2 ? "true" : "false", compression));
        shell_ok(TILED "--export-map b.tmj c.tmj && jq -e '.layers[0].layers[0] | "
                       ".compression == \"%s\" and has(\"%s\")' c.tmj",
                 compression, i % 2 ? "chunks" : "data");
        assert_same_world("c.tmj");
        shell_ok(TILED "--export-map b.tmj c.tmx");
        assert_same_world("c.tmx");
    }
    assert_refused("terrain += {data: \"AAAA\", compression: \"zstd\"}", "zstd compression");
    assert_refused("terrain.data = \"AAAA\"", "data: it is damaged");
}

static void a_tileset_may_be_in_a_file_of_its_own(void **state)
{
    (void)state;
    shell_need("tiled");
    export_both(rich, "");
    shell_ok("mkdir sets && jq '.tilesets[0] + {type: \"tileset\"}' a.tmj >sets/t.tsj");
    shell_ok(TILED "--export-tileset sets/t.tsj sets/t.tsx");
    edit(".tilesets = [{firstgid: 1, source: \"sets/t.tsj\"}]");
    assert_same_world("b.tmj");
    edit(".tilesets = [{firstgid: 101, source: \"sets/t.tsx\"}] | "
         "(.layers[].layers[0, 1].data[]) += 100");
    assert_same_world("./b.tmj");
    assert_refused(".tilesets = [{firstgid: 1, source: \"lost.tsx\"}]",
                   "the tileset lost.tsx is not found");
}

static void layers_are_known_by_what_they_hold(void **state)
{
    (void)state;
    static const char *const harmless[] = {
        ".layers |= reverse | .layers[].layers |= reverse",
        "(.layers[], .layers[].layers[]) += {name: \"x\", visible: false}",
        ".layers = [{type: \"group\", name: \"World\", layers: .layers}]",
        ".layers[0].layers[2] |= {type: \"group\", offsetx: 64, layers: [.objects[].x -= 64]}",
        ".layers[0].layers += [terrain | .name = \"copy\" | .visible = false | .data[] = 1]",
        ".layers[0].layers += [terrain | .name = \"grass\" | .data[] = 900]",
        ".layers += [{type: \"objectgroup\", name: \"notes\", objects: []}]",
        "objects[] |= (.class = .type | del(.type))",
        "objects[] |= (.x += 5.5 | .y -= 6.25)",
        "terrain.data[] += 2684354560",
    };
    export_both(rich, "");
    for (int i = 0; i < COUNT_OF(harmless); i++) {
        edit(harmless[i]);
        assert_same_world("b.tmj");
    }
}

static void the_file_of_one_layer_opens_with_its_settings(void **state)
{
    (void)state;
    const char *query = "jq -c '.layers[-1] | del(.layer, .metrics.islands)'";
    export_both(rich, "");
    shell_ok("for f in tmj json; do hexcave generate p.yaml -o \"{layer}.$f\"; done");
    const char *wanted = shell_ok("%s a.json", query);
    assert_string_equal(shell_ok("hexcave generate 2.tmj -f json | %s", query), wanted);
    assert_string_equal(shell_ok("hexcave generate 2.json -f json | %s", query), wanted);
    assert_string_equal(shell_ok("hexcave generate 1.tmj -f json | jq -j '.layers[0].goal'"),
                        "exit");
}

static void a_things_group_and_data_survive(void **state)
{
    (void)state;
    export_both(small, "");
    shell_ok("jq '.layers[0].things[0] += {group: 7, data: {hp: 3, says: \"a: <b> \\\"c\\\"\\n\", "
             "id: \"007\", drops: [true, {x: 1.5}]}}' a.json >b.json");
    const char *query = "jq -c '.layers[0].things'", *wanted = shell_ok("%s b.json", query);
    static const char *const endings[] = {"json", "tmj", "tmx"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        assert_string_equal(
            shell_ok("hexcave generate b.json -o c.%s && hexcave generate c.%s -f json | %s",
                     endings[i], endings[i], query),
            wanted);
    shell_ok("jq -e '.layers[0].layers[2].objects[].properties | from_entries | .data // empty | "
             "fromjson.hp == 3' c.tmj");
}

static void repainted_tiles_are_kept(void **state)
{
    (void)state;
    export_both(small, "");
    assert_edit("cell(3; 1) = 8 | cell(5; 1) = 1 | cell(4; 3) = 0",
                ".layers[0] | [.tiles[1, 3], .biomes[1][3:4], .heights[1][3], .heights[1][5] > 0]",
                "[\"#....#..#\",\"#..##...#\",\"m\",0,true]", "");
    assert_edit(".layers += [terrain | .data[] = 0 | .data[14] = 1]", ".layers[0].tiles[1]",
                "#..#.#..#", "");
    assert_edit(".tilesets += [{firstgid: 900, tiles: [{id: 1, properties: [{name: \"kind\", "
                "value: \"lava\"}]}]}] | cell(5; 1) = 901",
                ".layers[0].tiles[1]", "#..#.^..#", "");
    assert_refused("cell(5; 1) = 900", "the tile at [5, 1] of \"terrain\" is of no kind");
    assert_refused("terrain.data += [1]", "data: there are more numbers");
    assert_refused("cell(1; 1) = -1", "data: expected a whole number");
    assert_refused(".orientation = \"oblique\"", "orientation must be orthogonal, isometric");
}

static void objects_can_be_moved_added_renamed_and_deleted(void **state)
{
    (void)state;
    export_both(small, "");
    assert_edit(
        "named(\"gold\") += {name: \"ruby\", x: 140} | named(\"exit\").y += 64 | objects += "
        "[{name: \"orc\", point: true, x: 170, y: 40}, {type: \"bat\", gid: 9, x: 192, "
        "y: 96, width: 32, height: 32}]",
        ".layers[0] | [.exit, (.things[] | .name, .at)]",
        "[[7,3],\"orc\",[5,1],\"bat\",[6,2],\"ruby\",[4,3]]", "");
    assert_edit("named(\"exit\").type = \"treasure\"", ".layers[0].goal", "treasure", "");
    assert_edit("objects += [{name: \"zone\", width: 99, height: 99}]",
                ".layers[0].things | length", "1", "has 1 object that hexcave does not use");
    assert_edit("cell(6; 3) = 1", ".layers[0].things", "[]",
                "gold at [6, 3] is left out: that tile cannot be walked on");
    assert_edit("named(\"gold\").x = -1e30", ".layers[0].things", "[]", "not inside the ring");
}

static void an_object_that_cannot_be_used_is_left_out_with_a_note(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{name: \"door\"}", "door at [5, 1] is left out: a thing cannot have the name of a kind"},
        {"{name: (\"x\" * 40)}", "[5, 1] is left out: a thing's name has 1 to 31 bytes"},
        {"{name: \"a\\u0000b\"}", "a?b at [5, 1] is left out"},
        {"{type: \"vault\", name: (\"x\" * 201)}", "left out: a vault's name has 1 to 200"},
        {"{type: \"start\"}", "start at [5, 1] is left out: the layer has a start already"},
        {"{type: \"key\"}", "key at [5, 1] is left out: it needs the property `lock`"},
        {"{name: \"key b\", properties: [{name: \"lock\", value: 1}]}", "of different locks"},
        {"{template: \"orc.tx\"}", "the template orc.tx is not found"},
    };
    export_both(small, "");
    const char *query = ".layers[0] | [.start, .things, .locks, .vaults]";
    const char *wanted = shell_ok("jq -cj '%s' a.json", query);
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_edit(shell_format("objects += [%s + {point: true, x: 170, y: 40}]", cases[i][0]),
                    query, wanted, cases[i][1]);
}

static void an_unsolvable_map_opens_and_says_so(void **state)
{
    (void)state;
    export_both(small, "");
    assert_edit("del(named(\"start\"))", ".layers[0].start", "null", "it has no start");
    assert_edit("del(named(\"key a\"))", ".layers[0].locks",
                "[{\"key\":null,\"doors\":[[3,2]],\"letter\":\"a\"}]",
                "layer 1: it is frozen, and cannot be won: a locked door bars the way");
    shell_ok("hexcave generate b.json -f json | cmp b.json");
    assert_edit("cell(4; 2) = 1", ".layers[0].metrics.solvable", "0", "there is no way from");

    struct shell_result checked = shell_run("hexcave check b.tmj");
    assert_int_equal(checked.status, 0);
    assert_contains(checked.err, "b.tmj: layer 1: it is frozen, and cannot be won");
}

static void the_explorer_lists_opens_and_backs_up_a_map(void **state)
{
    (void)state;
    export_both(small, "");
    edit("cell(4; 2) = 1 | .layers += [{type: \"objectgroup\", name: \"mine\", objects: []}]");
    shell_ok("cat b.tmj >a.tmj");
    assert_contains(shell_run("hexcave generate a.tmj -o a.tmj").err, "source");

    struct tmux *tmux = tmux_start(100, 30, "hexcave a.tmj");
    tmux_wait(tmux, "layer 1: it is frozen, and cannot be won");
    tmux_keys(tmux, "o");
    tmux_type(tmux, "a.js");
    tmux_wait(tmux, "a json export");
    tmux_keys(tmux, "Enter");
    tmux_wait_gone(tmux, "a json export");
    tmux_keys(tmux, "o");
    tmux_type(tmux, "a.tm");
    tmux_wait(tmux, "a Tiled map");
    tmux_keys(tmux, "Enter");
    tmux_wait(tmux, "layer 1: it is frozen, and cannot be won");

    shell_ok("hexcave generate b.tmj -o a.tmj && cmp b.tmj a.tmj.bak");
}

/* On hexes the added wall must leave each tile its neighbours, which the route's length shows. */
static void an_open_edge_gets_a_ring_and_keeps_its_stagger(void **state)
{
    (void)state;
    const char *query = ".layers[0] | [.metrics.route, .metrics.dead_ends, .metrics.loops]";
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        export_both("seed: 1\nalgorithm: maze\n", shell_format("--set grid.shape=%s", shapes[i]));
        assert_edit("def crop: [.data as $d | range(1; 20) as $r | $d[39 * $r + 1:39 * $r + 38][]];"
                    "{width: 37, height: 19} as $size | . + $size | "
                    ".layers[0].layers[0, 1] |= . + $size + {data: crop} | "
                    ".staggerindex |= {odd: \"even\", even: \"odd\"}[. // \"odd\"] | "
                    "(if .staggeraxis == \"x\" then 24 else .tilewidth end) as $x | "
                    "(if .staggeraxis == \"y\" then 24 else .tileheight end) as $y | "
                    "objects[] |= (.x -= $x | .y -= $y)",
                    query, shell_ok("jq -cj '%s' a.json", query), "the edge is open");
    }
}

static void settings_that_no_longer_hold_are_left_out(void **state)
{
    (void)state;
    export_both(rich, "");
    assert_edit("(.properties[] | select(.name == \"exit\").value) = \"[90, 90]\" | "
                "del(.properties[] | select(.name == \"vaults_1_layout\"))",
                "[.settings.locks.count, .layers[0].vaults[0].name]", "[2,\"den\"]",
                "are left out: exit, vaults");
}

static void the_json_of_the_first_release_opens(void **state)
{
    (void)state;
    shell_write(
        "old.json",
        "{\"format\": \"hexcave/1\", \"seed\": \"1\", \"shape\": \"square\", \"width\": 5,\n"
        "\"height\": 5, \"settings\": {\"seed\": \"1\", \"layers\": [{}]}, \"layers\": [{\n"
        "\"tiles\": [\"#####\", \"#..,#\", \"###.#\", \"#####\", \"#####\"],\n"
        "\"heights\": [[1,1,1,1,1], [2,0,0,0,2], [3,3,3,0,3], [4,4,4,4,4], [5,5,5,5,9]],\n"
        "\"start\": [1, 1], \"exit\": [3, 2], \"goal\": \"exit\", \"route\": []}]}\n");
    assert_contains(shell_ok("hexcave generate old.json"), "# < . , #\n# # # > #\n");
    assert_contains(shell_ok("sed 's/5,9/5,9.0/' old.json | hexcave generate - -f json"),
                    "[5,5,5,5,9]");
    assert_contains(shell_run("sed 's/3,0,3/3,0/' old.json | hexcave check -").err,
                    ":4:39: heights: there are fewer numbers");
    assert_contains(shell_run("sed 's/[.],#/.x#/' old.json | hexcave check -").err,
                    ":3:20: tiles: [3, 1] is not one of");
    assert_contains(shell_run("head -c 250 old.json | hexcave check -").err, "cut short");
    assert_contains(shell_run("sed 's/5, /5 /' old.json | hexcave check -").err, "not valid JSON");
}

static void an_empty_export_is_not_taken_for_a_preset(void **state)
{
    (void)state;
    assert_contains(shell_run(": >a.tmj; hexcave generate a.tmj").err,
                    "a.tmj: cannot be opened: it is empty");
    assert_int_equal(shell_run("echo >a.json; hexcave generate a.json").status, 1);
}

static void the_explorer_saves_an_edited_map_in_forms_that_open_again(void **state)
{
    (void)state;
    export_both(rich, "");
    edited("terrain.data[47] = 8 | objects += [named(\"start\") | .type = \"vault\" | .name = \"#: "
           "[\"]");
    pty_explore("b.tmj", PTY_SAVE("m", "m.yaml") PTY_SAVE("ttt", "c.tmj") PTY_SAVE("", "q.yaml"));
    shell_ok("cp b.json a.json");
    assert_same_world("m.yaml");
    assert_same_world("q.yaml");
    assert_same_world("c.tmj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(exporting_again_gives_the_same_bytes),
        SHELL_TEST(a_map_that_tiled_has_saved_is_the_same),
        SHELL_TEST(every_encoding_and_infinite_maps_are_read),
        SHELL_TEST(a_tileset_may_be_in_a_file_of_its_own),
        SHELL_TEST(layers_are_known_by_what_they_hold),
        SHELL_TEST(the_file_of_one_layer_opens_with_its_settings),
        SHELL_TEST(a_things_group_and_data_survive),
        SHELL_TEST(repainted_tiles_are_kept),
        SHELL_TEST(objects_can_be_moved_added_renamed_and_deleted),
        SHELL_TEST(an_object_that_cannot_be_used_is_left_out_with_a_note),
        SHELL_TEST(an_unsolvable_map_opens_and_says_so),
        SHELL_TEST(the_explorer_lists_opens_and_backs_up_a_map),
        SHELL_TEST(an_open_edge_gets_a_ring_and_keeps_its_stagger),
        SHELL_TEST(settings_that_no_longer_hold_are_left_out),
        SHELL_TEST(the_json_of_the_first_release_opens),
        SHELL_TEST(an_empty_export_is_not_taken_for_a_preset),
        SHELL_TEST(the_explorer_saves_an_edited_map_in_forms_that_open_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
