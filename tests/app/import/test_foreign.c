/* Files as other programs and people write them: any valid JSON or XML, and Tiled's own ways. */
#include <string.h>

#include "support/shell.h"

#define KINDS                                                                           \
    "<tile id='0'><properties><property name='kind' value='wall'/></properties></tile>" \
    "<tile id='1'><properties><property name='kind' value='floor'/></properties></tile>"
#define CELLS \
    "1,1,1,1,1,1,1, 1,2,2,2,2,2,1, 1,2,2,2,2,2,1, 1,2,2,2,2,2,1, 1,2,2,2,2,2,1, 1,1,1,1,1,1,1"
#define GROUND \
    "<layer name='ground' width='7' height='6'><data encoding='csv'>" CELLS "</data></layer>"
#define EXIT "<object type='exit' x='176' y='144'><point/></object>"
#define START "<object type='start' x='48' y='48'><point/></object>"

/* Writes m.tmx: a room of 5x4 tiles of 32 pixels. `more` holds tilesets or layers. */
static void write_map(const char *orientation, const char *more, const char *objects)
{
    shell_write("m.tmx",
                shell_format("<?xml version='1.0'?>\n<map orientation='%s' width='7' height='6' "
                             "tilewidth='32' tileheight='32'>\n<tileset firstgid='1' name='k' "
                             "tilewidth='32' tileheight='32' tilecount='2'>" KINDS "</tileset>\n"
                             "%s" GROUND "\n<objectgroup>%s</objectgroup></map>\n",
                             orientation, more, objects));
}

static const char *ask(const char *source, const char *question)
{
    shell_need("jq");
    return shell_ok("hexcave generate %s -f json >out && jq -cj '.layers[0] | %s' out", source,
                    question);
}

/* A small Tiled map in JSON. Each case replaces the first match of a part of it. */
static const char plain_json[] =
    "{\"orientation\":\"orthogonal\",\"width\":7,\"height\":6,\"tilewidth\":32,\"tileheight\":32,"
    "\"tilesets\":[{\"firstgid\":1,\"tiles\":[{\"id\":0,\"properties\":[{\"name\":\"kind\","
    "\"value\":\"wall\"}]},{\"id\":1,\"properties\":[{\"name\":\"kind\",\"value\":\"floor\"}]}]}],"
    "\"layers\":[{\"type\":\"tilelayer\",\"width\":7,\"height\":6,\"data\":[" CELLS "]},"
    "{\"type\":\"objectgroup\",\"objects\":[{\"type\":\"start\",\"x\":48,\"y\":48},"
    "{\"type\":\"exit\",\"x\":176,\"y\":144}]}]}";

static void write_changed(const char *text, const char *part, const char *replacement)
{
    const char *found = strstr(text, part);
    assert_non_null(found);
    shell_write("m", shell_format("%.*s%s%s", (int)(found - text), text, replacement,
                                  found + strlen(part)));
}

static const char room[] = "# # # # # # #\n# < . . . . #\n# . . . . . #\n# . . . . . #\n"
                           "# . . . . > #\n# # # # # # #\n";

static void all_valid_json_parses(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{", "\t{"},
        {"{", "\xEF\xBB\xBF\r\n{\r\t"},
        {"\"width\":", "\"width\"\n\t:\r"},
        {"\"orientation\"", "\"\\u006Frientation\""},
        {"\"width\":7", "\"width\":99,\"width\":7"},
        {"\"width\":7", "\"width\":7.0"},
        {"\"firstgid\":1", "\"firstgid\":10E-1"},
        {"\"id\":0", "\"id\":-0.0"},
        {"[1,1,1", "[1.0 ,\n1e0,0.1E+1"},
        {"\"x\":48", "\"stats\":{\"hp\":1,\"HP\":2,\"\":[[],{}],\"<<\":null},\"x\":4.8e1"},
        {"\"x\":48", "\"data\":[\"a\",{\"data\":-1}],\"x\":48"},
        {"{", "{\"a\":\"\x7F \xC2\x85 \xE2\x80\xA8 \xEF\xBF\xBF \xF0\x9F\x98\x80 # ' ] }\","},
        {"{", "{\"a\":\"\\u0000\\/\\b\\f\\ud83d\\ude00\\udc00\\ud800\","},
        {"{", "{\"[1,1,\":\"[[[1,[2,\",\"a\":[1e999,-1e-999,123456789012345678901234567890,true,"
              "false,null],"},
        {"{", "{\"format\":\"other\",\"heights\":[[0.5]],"},
        {"{\"type\":\"objectgroup\"", "{\"heights\":[1,[2,[3]]],\"type\":\"objectgroup\""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_changed(plain_json, cases[i][0], cases[i][1]);
        assert_string_equal(shell_ok("hexcave generate m"), room);
    }
    shell_need("jq");
    shell_write("m", plain_json);
    assert_string_equal(
        shell_ok("jq '.layers |= reduce range(40) as $_ (.; [{type: \"group\", layers: .}]) | "
                 ".[\"k\" * 2000] = ([range(300) | {key: tostring}] | from_entries)' m | "
                 "hexcave generate -"),
        room);
}

static void a_preset_may_be_any_valid_json(void **state)
{
    (void)state;
    const char *wanted = shell_ok("hexcave generate --seed 1.0 --set start='[9, 9]'");
    shell_write("p.json", "\t{\"seed\"\n:1.0,\"start\":[9,\t9],\"layers\":3}");
    assert_string_equal(shell_ok("hexcave generate p.json"), wanted);
    shell_write("p.json", "{\"seed\": 1.0, start: [9, 9], layers: 3} # YAML, for all its name\n");
    assert_string_equal(shell_ok("hexcave generate p.json"), wanted);
    shell_write("p.json", "{\"seed\": 1,\n \"lyers\": 2}");
    assert_contains(shell_run("hexcave check p.json").err, "p.json:2:2: unknown key \"lyers\"");
    shell_write("p.json", "{\"seed\": 1, \"seed\": 2}");
    assert_contains(shell_run("hexcave check p.json").err, "duplicate key seed");
    shell_write("p.json", "{\"seed\": 1, // mine\n \"layers\": 2}");
    assert_contains(shell_run("hexcave check p.json").err, ":1:13: not valid JSON: JSON cannot");
}

static void broken_json_is_refused_with_its_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"{", "// mine\n{", "m:1:1: not valid JSON: JSON cannot have comments"},
        {"\"width\"", "\n /* mine */ \"width\"",
         "m:2:2: not valid JSON: JSON cannot have comments"},
        {"144}", "144,\n}", "m:2:1: not valid JSON: a comma may not follow the last item"},
        {"\"exit\"", "\n'exit'", "m:2:1: not valid JSON: text must be in double quotes"},
        {"\"exit\"", "\n\"\xE9\"", "m:2:1: not valid JSON: invalid bytes in UTF8"},
        {"144}]}]}", "144}]}]}\n{}", "m:2:1: not valid JSON: trailing garbage"},
        {"144", "\nNaN", "m:2:1: not valid JSON: NaN and Infinity"},
        {"144", "\n\xC2\xA0 144", "m:2:1: not valid JSON: a no-break space"},
        {"144}]}]}", "144}", "not valid JSON: the file is cut short"},
        {"[1,1", "[1,\n1.5", "m:2:1: data: expected a whole number"},
        {"[1,1", "[1,\n01", "m:2:2: not valid JSON"},
        {"1,1]}", "1,1,\n]}", "m:2:1: not valid JSON: a comma may not follow"},
        {"[1,1", "[1,\n4294967297", "m:2:1: data: expected a whole number"},
        {"[1,1", "[1,\n[1]", "m:2:1: data: expected a whole number"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_changed(plain_json, cases[i][0], cases[i][1]);
        assert_contains(shell_run("hexcave generate m").err, cases[i][2]);
    }
}

static void xml_is_read_as_xml(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"<?xml version='1.0'?>", "", ""},
        {"\n<map ", "<!DOCTYPE map SYSTEM 'map.dtd'><!-- mine -->\r\n<map\n", ""},
        {"value='wall'/>", ">w&#97;<![CDATA[ll]]></property>", ""},
        {"<object ", "<!-- <object type='start'/> --><object ", ""},
        {"<layer ", "<editorsettings><layer/></editorsettings><layer ", ""},
        {"</objectgroup>", "\n</group>", "m:6:3: not valid XML: mismatched tag"},
        {"</map>", "", "not valid XML: the file is cut short"},
        {"ground", "gr\xFCnd", "not valid XML: this is not UTF-8"},
        {"\n<map ", "<!DOCTYPE map [<!ENTITY a 'b'>]><map ", "with definitions of its own"},
        {"1,2,2", "1,x,2", "data: expected a whole number"},
    };
    write_map("orthogonal", "", START EXIT);
    const char *text = shell_read("m.tmx", NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_changed(text, cases[i][0], cases[i][1]);
        struct shell_result result = shell_run("hexcave generate m");
        assert_string_equal(result.out, *cases[i][2] ? "" : room);
        assert_contains(result.err, cases[i][2]);
    }
    assert_string_equal(shell_ok("iconv -t UTF-16 m.tmx | hexcave generate -"), room);
    assert_string_equal(
        shell_ok("sed \"s/ encoding='csv'//; /<data>/s/\\([12]\\)[,<]/<tile gid='\\1'\\/>/g;"
                 "s/>\\/data/><\\/data/\" m.tmx | hexcave generate -"),
        room);
}

#define ICONS "name='i' tilewidth='64' tileheight='64' tilecount='1'"

/* The picture is 64 pixels a side, and its centre is to lie at (112, 80), on the tile [3, 2]. */
static void a_tile_object_lies_as_its_tileset_aligns_it(void **state)
{
    (void)state;
    static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    for (int i = 0; i < 2 * COUNT_OF(names); i++) {
        int which = i / 2;
        const char *fields = shell_format(ICONS " objectalignment='%s'", names[which]);
        shell_write("i.tsx", shell_format("<tileset %s/>", fields));
        write_map("orthogonal",
                  shell_format("<tileset firstgid='9' %s/>", i % 2 ? "source='i.tsx'" : fields),
                  shell_format("<object type='start' gid='9' x='%d' y='%d' %s/>",
                               80 + 32 * (which % 3), 48 + 32 * (which / 3),
                               i % 3 ? "width='64' height='64'" : ""));
        assert_string_equal(ask("m.tmx", ".start"), "[3,2]");
    }
}

static void objects_are_where_and_what_tiled_shows(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"orthogonal", "<object gid='9' x='80' y='112' width='64' height='64'/>"},
        {"orthogonal", "<object gid='2147483657' x='80' y='48' rotation='90'/>"},
        {"orthogonal",
         "<object type='start' x='40' y='40'><polygon points='0,0 150,0 70,80'/></object>"},
        {"orthogonal",
         "<object type='start' x='200' y='80'><polyline points='0,0 -176,0'/></object>"},
        {"orthogonal", "<object template='t/orc.tx' type='start' x='80' y='112'/>"},
        {"orthogonal", "<object template='t/hero.tj' x='80' y='112'/>"},
        {"isometric", "<object type='start' x='112' y='80'><point/></object>"},
        {"isometric", "<object gid='9' x='144' y='112'/>"},
    };
    shell_write("i.tsx", "<tileset " ICONS "><tile id='0' type='start'/></tileset>");
    shell_write("t/orc.tx", "<template><tileset firstgid='1' source='../i.tsx'/>"
                            "<object type='orc' gid='1' width='64' height='64'/></template>");
    shell_write("t/hero.tj", "{\"type\": \"template\", \"object\": {\"gid\": 5},"
                             "\"tileset\": {\"firstgid\": 5, \"source\": \"../i.tsx\"}}");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_map(cases[i][0], "<tileset firstgid='9' source='i.tsx'/>", cases[i][1]);
        assert_string_equal(ask("m.tmx", ".start"), "[3,2]");
    }
}

static void a_class_does_not_make_a_tile_terrain(void **state)
{
    (void)state;
    write_map("orthogonal", "<tileset firstgid='9' " ICONS "><tile id='0' type='Wall'/></tileset>",
              START EXIT "</objectgroup><layer name='decor' width='3' height='2'><data "
                         "encoding='csv'>0,0,0,0,0,9</data></layer><objectgroup>");
    struct shell_result result = shell_run("hexcave generate m.tmx");
    assert_string_equal(result.out, room);
    assert_contains(result.err, "\"decor\" has tiles of no kind");
}

static void a_legend_gives_tile_numbers_a_meaning(void **state)
{
    (void)state;
    write_map("orthogonal", "", START EXIT);
    shell_ok("sed -i s/kind/sort/g m.tmx");
    assert_contains(shell_run("hexcave check m.tmx").err,
                    "numbers 1, 2. Say what those are in a legend");
    assert_contains(shell_run("hexcave check m.tmx --set 'legend={1: wall}'").err,
                    "its number 2 in the legend");
    struct shell_result result =
        shell_run("hexcave generate m.tmx --set 'legend={1: wall, 2: floor}'");
    assert_string_equal(result.out, room);
    assert_lacks(result.err, "legend");

    shell_ok(
        "sed \"s/1,2,2/1,0,3/; s/^<tileset/<properties><property name='legend' value='{0: floor, "
        "1: wall, 1..40: floor, 3: gold}'\\/><\\/properties>&/\" m.tmx >n.tmx");
    assert_string_equal(ask("n.tmx", "[.start, .things[0].name, .things[0].at]"),
                        "[[2,2],\"gold\",[3,2]]");
}

static void other_files_are_named_or_read_rightly(void **state)
{
    (void)state;
    assert_contains(
        shell_run("printf '\\377\\377\\377\\377\\1\\0\\0\\0' | gzip | hexcave check -").err,
        "it is a REXPaint picture");
    assert_contains(shell_run("echo '<tileset/>' >a.tsx; hexcave check a.tsx").err, "--tileset");
    shell_write("room.txt", room);
    assert_string_equal(shell_ok("tr '\\n' '\\r' <room.txt | hexcave generate -"), room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(all_valid_json_parses),
        SHELL_TEST(a_preset_may_be_any_valid_json),
        SHELL_TEST(broken_json_is_refused_with_its_place_and_cause),
        SHELL_TEST(xml_is_read_as_xml),
        SHELL_TEST(a_tile_object_lies_as_its_tileset_aligns_it),
        SHELL_TEST(objects_are_where_and_what_tiled_shows),
        SHELL_TEST(a_class_does_not_make_a_tile_terrain),
        SHELL_TEST(a_legend_gives_tile_numbers_a_meaning),
        SHELL_TEST(other_files_are_named_or_read_rightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
