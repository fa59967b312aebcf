/* Whatever a user calls things stays text in every export, as libxml2 and jq read them back. */
#include "support/shell.h"

/* These are in YAML's quotes, which are JSON's too. */
#define ODD "</text><x a='1'>&amp;\\\"]]>--%s%n\\\\"
#define CONTROLS "\\u0001\\u001b[31m\\u007f\\u0085\\t\\r\\n"
#define THING "<b>&]]>\\\"\\\\%s"
#define DATA "{\"k<\\\"\\u0001\": \"" ODD CONTROLS "\", \"n\": [\"1e3\", 1.5, null]}"

static void write_odd(const char *ending)
{
    shell_need("jq");
    shell_need("xmllint");
    shell_write("odd.yaml", "name: \"" ODD CONTROLS "\"\nseed: \"" ODD CONTROLS "\"\n"
                            "grid: {width: 24, height: 16}\n"
                            "tiles: {mud: {like: floor, glyph: '&'}}\n"
                            "patches: [{kind: mud, cover: 20%}]\n"
                            "things: [{name: \"" THING "\", glyph: '\"', data: " DATA "}]\n"
                            "vaults: [{name: \"" ODD "\", layout: [..., ...]}]\n"
                            "layers: [{name: \"" ODD "\"}]\n");
    shell_write("wanted.json", "{\"odd\": \"" ODD "\", \"controls\": \"" CONTROLS
                               "\", \"thing\": \"" THING "\", \"data\": " DATA "}");
    struct shell_result result = shell_run("hexcave generate odd.yaml -o 'a<&\".%s'", ending);
    if (result.status != 0) {
        assert_contains(result.err, "libpng");
        skip();
    }
}

static void assert_xml_has(const char *xpath, const char *wanted)
{
    assert_string_equal(shell_ok("xmllint --xpath 'string(%s)' a*.[st]??", xpath),
                        shell_ok("jq -r '%s' wanted.json", wanted));
}

/* jq would let bare controls and stray bytes pass, so they are looked for first. */
static void assert_json_holds(const char *path, const char *test)
{
    shell_ok("iconv -f UTF-8 %s | tr -d '\\000-\\011\\013-\\037' | cmp - %s", path, path);
    shell_ok("jq -e --slurpfile all wanted.json '$all[0] as $w | %s' %s", test, path);
}

static void in_svg(void **state)
{
    (void)state;
    write_odd("svg");
    assert_xml_has("//*[@font-variant]", ".odd");
    assert_xml_has("//*[@font-style]", "\"Seed \" + .odd + \"??[31m??\\t\\r\\n\"");
    assert_xml_has("//*[@class=\"key\"]/*[starts-with(., \"<b>\")]", ".thing");
    assert_xml_has("count(//*[local-name()=\"x\"])", "0");
}

static void in_tmx(void **state)
{
    (void)state;
    write_odd("tmx");
    assert_xml_has("//property[@name=\"seed\"]/@value", ".odd + \"??[31m??\\t\\r\\n\"");
    assert_xml_has("//object[@type=\"thing\"]/@name", ".thing");
    assert_xml_has("//object[@type=\"vault\"]/@name", ".odd");
    shell_ok("xmllint --xpath 'string(//property[@name=\"data\"]/@value)' a*.tmx >data.json");
    assert_json_holds("data.json", ". == $w.data");
}

static void in_tsx(void **state)
{
    (void)state;
    write_odd("tsx");
    assert_xml_has("//image/@source", "\"a<&\\\"-art.png\"");
    assert_contains(shell_run("hexcave generate -o \"$(printf 'a\\377.tsx')\"").err, "UTF-8");
}

static void in_tmj(void **state)
{
    (void)state;
    write_odd("tmj");
    assert_json_holds("a*.tmj", "(.properties | from_entries).seed == $w.odd + $w.controls and "
                                "any(.layers[0].layers[2].objects[]; .name == $w.thing and "
                                "((.properties | from_entries).data | fromjson) == $w.data)");
}

static void in_glb(void **state)
{
    (void)state;
    write_odd("glb");
    shell_ok("tail -c +21 a*.glb | head -c $(od -An -tu4 -j12 -N4 a*.glb) >model.json");
    assert_json_holds("model.json", ".scenes[0].extras.seed == $w.odd + $w.controls and "
                                    ".nodes[-1].extras.name == $w.odd and "
                                    "any(.nodes[]; .name == $w.thing and .extras.data == $w.data)");
}

static void what_is_not_utf8_is_refused_before_any_export(void **state)
{
    (void)state;
    assert_contains(shell_run("hexcave generate --seed \"$(printf 'a\\377')\" -o a.svg").err,
                    "not UTF-8");
    assert_contains(shell_run("hexcave generate --set \"$(printf 'name=\\300<')\" -o a.glb").err,
                    "not UTF-8");
    assert_string_equal(shell_ok("ls"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(in_svg), SHELL_TEST(in_tmx),
        SHELL_TEST(in_tsx), SHELL_TEST(in_tmj),
        SHELL_TEST(in_glb), SHELL_TEST(what_is_not_utf8_is_refused_before_any_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
