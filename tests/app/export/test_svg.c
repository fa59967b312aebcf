/* The vector map, from the real binary, as rsvg-convert draws it. */
#include <stdlib.h>
#include <string.h>

#include "grid/geometry.h"
#include "support/oracle.h"

/* A hall with a key and a locked door, and a secret room with gold in it. */
static void write_keep(void)
{
    shell_write(
        "keep.yaml",
        "name: The keep\nseed: hush\nalgorithm: none\njoin: {method: none}\n"
        "grid: {shape: square}\nregions: {biomes: [rock]}\nlegend: {\"%\": gold}\nlayout: |\n"
        "  #################\n"
        "  #.....###.......#\n"
        "  #.<...###..%.%..#\n"
        "  #.....'.........#\n"
        "  #...a.###...~~..#\n"
        "  #.....###.......#\n"
        "  ###A#############\n"
        "  ###..>###########\n"
        "  #################\n");
}

/* Returns the text of every text element, a line each. */
static const char *texts_of(const char *path)
{
    return shell_ok("sed -n 's/.*<text[^>]*>\\(.*\\)<.text>/\\1/p' %s", path);
}

static void the_key_lists_symbols_and_chambers(void **state)
{
    (void)state;
    write_keep();
    shell_ok("hexcave generate keep.yaml -o keep.svg");
    const char *texts = texts_of("keep.svg");
    assert_contains(texts, "The keep\nSeed hush\n");
    assert_contains(texts, "way in\nway down\nwater\ndoor\nS\nsecret door\n%\ngold\na\nkey to "
                           "A\nA\nlock A\n1\nrock, ");
    assert_contains(texts, " tiles: way in");
    assert_contains(texts, " tiles: gold\u00A0\u00D72\n");
}

static void players_see_no_secrets(void **state)
{
    (void)state;
    write_keep();
    shell_ok("hexcave generate keep.yaml --players -o keep.svg");
    assert_string_equal(texts_of("keep.svg"), "The keep\n\nway in\nway down\ndoor\n");

    /* Nothing in the file differs from that of a map which never had the secret room. */
    shell_ok("sed -E \"/^  #[.]/ s/^(.{8}).*/\\1###########/; s/a[.]#/..#/; /^  #/ s/A/+/\" "
             "keep.yaml >plain.yaml &&"
             "hexcave generate plain.yaml --players -o plain.svg && cmp keep.svg plain.svg");
}

static void names_stay_text(void **state)
{
    (void)state;
    shell_need("rsvg-convert");
    shell_write("odd.yaml", "name: '</text><script>&--'\nseed: '<a>&\"'\nlayers: 1\n"
                            "things: [{name: '<b>&]]>', glyph: '&', count: 2}]\n");
    shell_ok(
        "hexcave generate odd.yaml --size 24x16 -o odd.svg && rsvg-convert odd.svg -o odd.png");
    assert_contains(texts_of("odd.svg"),
                    "&lt;/text&gt;&lt;script&gt;&amp;--\nSeed &lt;a&gt;&amp;&#34;\n");
    assert_contains(texts_of("odd.svg"), "&amp;\n&lt;b&gt;&amp;]]&gt;\n");
}

/* Whether the outline in a file's data goes round a point, by the rule that SVG fills by. */
static bool encloses(const char *data, struct vector point)
{
    int winding = 0;
    struct vector at = {0}, first = {0};
    for (data += strspn(data, "\n"); *data != '"'; data += strspn(data, "\n")) {
        struct vector to = first;
        bool moves = *data == 'm';
        if (*data == 'z') {
            data++;
        } else {
            char *end;
            to.x = at.x + strtod(data + moves, &end) / 100;
            to.y = at.y + strtod(end, &end) / 100;
            data = end;
        }
        if (moves)
            first = to;
        else if ((at.y < point.y) != (to.y < point.y) &&
                 at.x + (point.y - at.y) / (to.y - at.y) * (to.x - at.x) > point.x)
            winding += to.y > at.y ? 1 : -1;
        at = to;
    }
    return winding != 0;
}

static void the_outline_parts_wall_from_the_rest(void **state)
{
    (void)state;
    shell_need("rsvg-convert");
    EACH_SHAPE(shape)
        for (int smooth = 0; smooth <= 8; smooth += 4) {
            const char *command = shell_format(
                "hexcave generate caverns --seed %d --size 24x16 --layer 1 --set grid.shape=%s "
                "--set life.generations=1 --set pools.cover=30%%",
                smooth, shape_names[shape]);
            shell_ok("%s --smooth %d -o map.svg && rsvg-convert -w 64 map.svg -o map.png", command,
                     smooth);
            const char *tiles = shell_ok("%s -f json | jq -j '.layers[0].tiles[]'", command);
            const char *path = strstr(shell_read("map.svg", NULL), "id=\"outline-1\" d=\"");
            assert_non_null(path);
            struct grid grid = grid_make(shape, 24, 16);
            EACH_TILE(&grid, 0, tile)
                assert_int_equal(encloses(strstr(path, " d=") + 4, geometry_centre(&grid, tile)),
                                 tiles[tile.row * 24 + tile.col] != '#');
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_key_lists_symbols_and_chambers),
        SHELL_TEST(players_see_no_secrets),
        SHELL_TEST(names_stay_text),
        SHELL_TEST(the_outline_parts_wall_from_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
