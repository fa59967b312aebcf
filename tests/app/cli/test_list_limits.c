/*
 * The limits on the lists of presets, imports, studies, results and surveys. The real program gets
 * each list at its limit and one past it, under a cap on memory and on time.
 */
#include <stdlib.h>

#include "formats/gzip.h"
#include "support/shell.h"

/* `repeat N FORMAT` prints the format for each number from 1 to N. */
#define REPEAT "repeat() { awk -v n=$1 -v f=\"$2\" 'BEGIN { while (i++ < n) printf f, i, i }'; };"

struct limit {
    int most;
    const char *line; /* of sh, for a list of $n items */
    const char *refusal;
};

static void try_limits(const char *functions, const struct limit *limits, int count)
{
    const char *cap = shell_cap(400, 20);
    for (const struct limit *limit = limits; limit < limits + count; limit++) {
        for (int n = limit->most; n <= limit->most + 1; n++) {
            struct shell_result result =
                shell_run("set -e; export OMP_NUM_THREADS=1; n=%d; %s %s %s %s", n, REPEAT,
                          functions, cap, limit->line);
            if (result.status != 0 ? n == limit->most : n > limit->most)
                fail_msg("%s\nwith n=%d ended with %d: %s", limit->line, n, result.status,
                         result.err);
            if (n > limit->most)
                assert_contains(result.err, limit->refusal);
        }
    }
}

/*
 * `preset` reads a preset, and makes its world as a saved map and as a preset that open again.
 * `glyphs N FORMAT` prints the format for the codes of N glyphs that no built-in kind has.
 */
static void a_games_own_words(void **state)
{
    (void)state;
    static const char functions[] =
        "preset() { cat >p.yaml; for f in map preset; do"
        "    hexcave generate p.yaml --seed 1 -f $f >saved; hexcave check saved; done; };"
        "glyphs() { awk -v n=$1 -v f=\"$2\" 'BEGIN { for (c = 33; i < n && c < 127; c++)"
        "    if (!index(\"#.,-=~^:+<>$?@*\\047\", sprintf(\"%c\", c))) { i++; printf f, c } }'; };"
        "rewrite() { { echo 'algorithm: rewrite\nrewrite:'; cat; } | preset; };";
    static const struct limit limits[] = {
        {64, "{ echo tiles:; repeat $n '  t%d: {like: floor}\\n'; } | preset", "limit of 64 kinds"},
        {32, "{ echo biomes:; repeat $n '  b%d: {like: moss}\\n'; } | preset",
         "limit of 32 biomes"},
        {64, "echo \"regions.biomes: [$(repeat $n 'moss, ')]\" | preset", "1 to 64 biomes"},
        {10000, "{ echo drawings:; repeat $n '  d%d: {layout: [.., ..]}\\n'; } | preset",
         "limit of 10000"},
        {10000,
         "{ echo drawings:; repeat 5000 '  a%d: {layout: [.., ..]}\\n'; } >more.yaml;"
         "{ echo 'include: more.yaml\ndrawings:'; repeat $((n - 5000)) '  d%d: {layout: [.., "
         "..]}\\n';"
         "  echo \"vaults: {count: 9, pick: [$(repeat 5000 'a%d, ')]}\"; } | preset",
         "limit of 10000"},
        {256, "{ echo patches:; repeat $n '- {kind: shallows, cover: 1%%}\\n'; } | preset",
         "up to 256 entries"},
        {256, "{ echo things:; repeat $n '- {name: t%d, glyph: t, count: 1}\\n'; } | preset",
         "up to 256 entries"},
        {256, "{ echo vaults:; repeat $n '- {layout: [.., ..], chance: 1%%}\\n'; } | preset",
         "up to 256 entries"},
        {1000, "echo \"things: {name: t, group: $n}\" | preset", "from 1 to 1000"},
        {10000, "echo \"things: {count: 9, pick: {$(repeat $n 't%d: 1, ')}}\" | preset",
         "limit of 10000 names"},
        {10000, "echo \"things: {count: 9, pick: [$(repeat $n 't%d, ')]}\" | preset",
         "limit of 10000 names"},
        {20000,
         "{ echo things:; for e in a b; do echo \"- pick: [$(repeat 7000 \"$e%d, \")]\"; done;"
         "  echo \"- pick: [$(repeat $((n - 14000)) 'c%d, ')]\"; } | preset",
         "limit of 20000 different names"},
        {4096, "echo \"things: {name: t, count: 99, data: $(repeat $n x)}\" | preset",
         "limit of 4096 bytes"},
        {1000, "repeat $n 'drawings.d%d.layout: [.., ..]\\n' | preset",
         "limit of 1000 dotted keys"},
        {1000000, "echo \"things: {pick: {t: $n}}\" | preset", "0 to 1000000"},
        {64, "echo \"legend: {x: {$(repeat $n 't%d: 1, ')}}\" | preset", "64"},
        {64, "echo \"things: {name: t, where: [$(repeat $n 'floor, ')]}\" | preset",
         "limit of 64 words"},
        {20, "echo \"things: {name: t, data: $(repeat $n '[')1$(repeat $n ']')}\" | preset",
         "limit of 20 levels"},
        {64, "echo 'seed: 1' >0.yaml; echo \"include: [$(repeat $n '0.yaml, ')]\" | preset",
         "up to 64 others"},
        {64,
         "for i in $(seq $n); do echo \"include: $((i + 1)).yaml\" >$i.yaml; done; echo 'seed: 1' "
         ">$n.yaml;"
         "echo 'include: 1.yaml' | preset",
         "up to 64 others"},
        {256,
         "{ echo 'grid: {width: 200, height: 130}\nalgorithm: flow\nflow.paths:\n- {rooms: 200}';"
         "  repeat $((n - 1)) '- {rooms: 1}\\n'; } >p.yaml; hexcave generate p.yaml --seed 1 -f "
         "preset",
         "256"},
        {1000,
         "echo \"grid: {width: 400, height: 400}\nalgorithm: flow\nflow.paths: [{rooms: $n}]\" "
         ">p.yaml;"
         "hexcave generate p.yaml --seed 1 -f preset",
         "0 to 1000"},
        {255, "{ echo '  rules:'; repeat $n '  - {one: \"# -> .\", turns: 1}\\n'; } | rewrite",
         "limit of 255"},
        {255, "echo \"  rules: [{one: [$(repeat $n '\"# -> .\", ')], turns: 9}]\" | rewrite",
         "limit of 255 rules"},
        {15, "echo \"  rules: [{one: '$(repeat $n '#') -> $(repeat $n .)', turns: 9}]\" | rewrite",
         "15"},
        {52,
         "{ echo '  rules: [\"# -> .\"]\n  legend:';"
         "  glyphs $n '    \"\\\\x%x\": floor\\n'; } | rewrite",
         "limit of 52 glyphs"},
        {32,
         "{ echo '  rules: [\"# -> .\"]\n  any:';"
         "  glyphs $n '    \"\\\\x%x\": \".#\"\\n'; } | rewrite",
         "limit of 32 sets"},
    };
    try_limits(functions, limits, COUNT_OF(limits));
}

/*
 * `json SIDE FILTER` and `tmj FILTER` write an open square map as jq changes it. `opens` checks
 * that it also saves as a map and as a preset that open again. `tmx XML` opens an export with more
 * at its end.
 */
static const char map_functions[] =
    "json() { jq -nc --argjson n $n --argjson side $1 '{format: \"hexcave/1\", shape: \"square\","
    "    width: $side, height: $side, layers: [{tiles: [range($side) | \".\" * $side]}]} |"
    "    def at: [. % $side, (. / $side | floor)]; '\"$2\" >m; };"
    "tmj() { jq -nc --argjson n $n '{orientation: \"orthogonal\", width: 3, height: 3,"
    "    tilewidth: 8, tileheight: 8, tilesets: [{firstgid: 1, tiles: [{id: 0,"
    "    properties: [{name: \"kind\", value: \"floor\"}]}]}],"
    "    layers: [{type: \"tilelayer\", width: 3, height: 3, data: [range(9) | 1]}]} | '\"$@\" >m; "
    "};"
    "tmx() { hexcave generate --seed 1 -o m.tmx; { sed '$d' m.tmx; echo \"$1</map>\"; } >m;"
    "    hexcave check m; };"
    "opens() { for f in map preset; do hexcave generate m -f $f >saved; hexcave check saved; done; "
    "};";

static void json_and_tmj(void **state)
{
    (void)state;
    shell_need("jq");
    static const struct limit limits[] = {
        {64, "json 3 '.layers |= [.[0] | limit($n; repeat(.))]'; opens", "limit of 64 layers"},
        {8,
         "json 9 '.layers[0].locks = [range($n) | {doors: [at], letter: ([97 + .] | implode)}]'; "
         "opens",
         "letter"},
        {65,
         "json 20 '.layers[0].things = [range($n) | {name: \"t\\(.)\", at: at}]'; hexcave generate "
         "m >m.txt; hexcave generate m.txt -f json | jq -e '.layers[0].things | unique_by(.name) | "
         "length == 65'",
         "more names of things than glyphs"},
        {2 * 152 * 152,
         "json 150 '.layers[0].vaults = [range($n) | {name: \"v\\(.)\", at: (. / 3 | floor | "
         "at)}]'; opens",
         "limit of 46208 on a layer of 152x152"},
        {64, "tmj '.layers |= [{type: \"group\", layers: .} | limit($n; repeat(.))]'; opens",
         "limit of 64 layers"},
        {1024, "tmj '.layers |= [.[0] | limit($n; repeat(.))]'; opens", "limit of 1024"},
        {50,
         "tmj '.layers += [{type: \"objectgroup\", objects: [range($n) | {type: \"vault\"}]}]'; "
         "opens",
         "limit of 50"},
        {256,
         "tmj '.tilesets[0]'; mv m t.tsj; tmj '.tilesets = [range($n) | {firstgid: (. + 1), "
         "source: \"t.tsj\"}]'; opens",
         "limit of 256"},
        {64 << 20,
         "tmj '.tilesets[0]'; yes '' | cat m - | head -c $n >t.tsj; tmj '.tilesets = "
         "[{firstgid: 1, source: \"t.tsj\"}]'; hexcave check m",
         "limit of 64 MiB"},
        {(1 << 22) - 1, "tmj '.tilesets[0].firstgid = $n | .layers[0].data[] = $n'; opens",
         "no tile has a meaning"},
        {511,
         "tmj '.x = 0'; sed -i \"s/0}$/$(repeat $n '[')$(repeat $n ']')}/\" m; hexcave check m",
         "limit of 512 levels"},
        {256,
         "tmj '.tilesets[0].tiles[0].properties += [range($n - 1) | {name: \"p\"}]'; hexcave check "
         "m",
         "properties: there are more than the limit of 256"},
        {511, "tmx \"$(repeat $n '<x>')$(repeat $n '</x>')\"", "limit of 512 levels"},
        {255, "tmx \"<group $(repeat $n 'a%d=\"\" ')/>\"", "limit of 256 attributes"},
    };
    try_limits(map_functions, limits, COUNT_OF(limits));
}

static void cells_of_a_tiled_map(void **state)
{
    (void)state;
    if (!gzip_is_available() || !*shell_cap(1, 1))
        skip(); /* Under a sanitizer this would take minutes. */
    shell_need("jq");
    shell_ok("for h in 4095 4096; do head -c $((4 * 4096 * h)) /dev/zero | gzip | base64 | tr -d "
             "'\\n' >$h; done");
    /* The terrain, 31 whole layers and one a row short leave room for 4087 cells in the last. */
    struct shell_result result = shell_run(
        "%s %s n=4088; tmj 'def large($height; $data): {type: \"tilelayer\", width: 4096, $height, "
        "$data, compression: \"gzip\"}; .layers += [limit(31; large(4096; $whole) | repeat(.)), "
        "large(4095; $short), ($n - 1, 1 | {type: \"tilelayer\", width: ., height: 1, data: "
        "[range(.) | 0]})]' --rawfile whole 4096 --rawfile short 4095; jq . m >lines; "
        "hexcave check lines; grep -n '^    {' lines | tail -n 1 | cut -d: -f1",
        map_functions, shell_cap(400, 20));
    assert_contains(result.err,
                    shell_format("lines:%ld:5: this layer is past the limit of 536870912 cells",
                                 strtol(result.out, NULL, 10)));
}

static void studies_and_results(void **state)
{
    (void)state;
    static const char functions[] =
        "map='{source: caverns, seed: 1, set: {layers: 1}}';"
        "study() { echo \"{maps: [$map], $1}\" >s.yaml; hexcave check s.yaml; };"
        "results() { mkdir -p r/frozen; echo \"maps: [$map]\" >r/frozen/study.yaml;"
        "    { echo hexcave-results/2; echo walk 1 0 3 4; cat; } >r/BCDF-GHJK.log; };";
    static const struct limit limits[] = {
        {100, "echo \"maps: [$(repeat $n \"$map, \")]\" >s.yaml; hexcave check s.yaml", "1 to 100"},
        {50, "study \"questions: [$(repeat $n '{id: q%d, ask: a}, ')]\"", "0 to 50"},
        {50, "study \"before: [$(repeat $n '{id: q%d, ask: a}, ')]\"", "0 to 50"},
        {50, "study \"after: [$(repeat $n '{id: q%d, ask: a}, ')]\"", "0 to 50"},
        {20, "study \"questions: [{id: q, ask: a, choices: [$(repeat $n 'c%d, ')]}]\"", "2 to 20"},
        {100000, "repeat $n 'bump %d 2\\n' | results; hexcave results r", "log:100003:1: no walk"},
        {256 << 20, ": | results; truncate -s $n r/*.log; hexcave results r", "limit of 256 MiB"},
    };
    try_limits(functions, limits, COUNT_OF(limits));
}

static void surveys_and_seeds(void **state)
{
    (void)state;
    static const char functions[] =
        "survey() { hexcave survey --seeds 1 --size 9x9 --layer 1 --limit 1 \"$@\"; };";
    static const struct limit limits[] = {
        {100000, "survey --vary life.generations=1..$n", "100000 combinations"},
        {250, "survey --vary life.generations=1..400 --vary join.min_island=1..$n",
         "100000 combinations"},
        {64,
         "hexcave survey --seeds 1 --set layers=64 $(repeat $n '--vary layers.%d.join.width=1 ')",
         "at most 64"},
        {64, "survey $(repeat $n '--where route<1000%d ')", "at most 64"},
        {615, "survey --seeds 0..18446744073709551$n", "--seeds takes whole numbers"},
        {615, "hexcave generate --seeds 18446744073709551614..18446744073709551$n -o {seed}.txt",
         "--seeds takes whole numbers"},
    };
    try_limits(functions, limits, COUNT_OF(limits));

    /* The values of options past the limit are never made. */
    assert_contains(shell_run("%s %s %s survey $(repeat 64 '--vary life.generations=1..100000 ')",
                              REPEAT, functions, shell_cap(400, 5))
                        .err,
                    "100000 combinations");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_games_own_words),    SHELL_TEST(json_and_tmj),
        SHELL_TEST(cells_of_a_tiled_map), SHELL_TEST(studies_and_results),
        SHELL_TEST(surveys_and_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
