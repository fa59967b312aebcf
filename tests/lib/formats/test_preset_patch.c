/* Settings saved into the text of their preset: what is rewritten, and that the result is right. */
#include <stdlib.h>
#include <string.h>

#include "formats/preset_patch.h"
#include "support/roundtrip.h"
#include "support/worlds.h"

static struct config read_preset(const char *text)
{
    struct error error = {0};
    struct config config = {0};
    if (!roundtrip_read_preset(text, strlen(text), &config, &error))
        fail_msg("%s\n%s", error.text, text);
    config_set_seed(&config, PRIORITY_DEFAULT, 7);
    return config;
}

/* Returns the text after the panel has made the changes, or NULL if they conflict with it. */
static const char *patched(const char *text, const char *changes)
{
    struct error error = {0};
    struct config config = read_preset(text);
    worlds_assign(&config, PRIORITY_PANEL, "%s", changes);
    char *result = NULL;
    if (config_check(&config, &error)) {
        struct world wanted = worlds_from_config(&config);
        result = preset_patch(text, "t", &wanted, &error);
        if (!result)
            fail_msg("%s\n%s\n%s", error.text, changes, text);
        struct config saved = read_preset(shell_defer(free, result));
        struct world found = worlds_from_config(&saved);
        assert_int_equal(found.layer_count, wanted.layer_count);
        assert_true(worlds_same(&found, &wanted));
        world_free(&found);
        world_free(&wanted);
        config_free(&saved);
    }
    config_free(&config);
    return result;
}

#define assert_patch(text, changes, result) assert_string_equal(patched(text, changes), result)

static void only_changed_values_are_rewritten(void **state)
{
    (void)state;
    const char *text = "# Mine\nLife:\n  fill: 0.5  # half\n  generations: '3'\n\nname: x # end\n";
    assert_patch(text, "", text);
    assert_patch(text, "life.fill=50% life.alive=floor", text);
    assert_patch("algorithm: sample\n", "sample.layout=halls", "algorithm: sample\n");
    assert_patch(text, "life.fill=48%",
                 "# Mine\nLife:\n  fill: 48%  # half\n  generations: '3'\n\nname: x # end\n");
    assert_patch("life.fill: 50%\r\n", "life.fill=48% life.generations=2",
                 "life.fill: 48%\r\nlife.generations: 2\r\n");
    assert_patch("{\"life\": {\"fill\": \"50%\"}}", "life.generations=2",
                 "{\"life\": {\"fill\": \"50%\", \"generations\": 2}}");
    assert_patch("# nothing yet\n", "seed=9007199254740993",
                 "# nothing yet\nseed: \"9007199254740993\"\n");
}

static void layers_stay_a_number_or_a_list(void **state)
{
    (void)state;
    assert_patch("layers: 2 # two\n", "layers=3 layers.3.algorithm=dla",
                 "layers: # two\n  - {}\n  - {}\n  - {algorithm: dla}\n");
    assert_patch("layers: 20 # many\n", "layers.3.algorithm=dla",
                 "layers: 20 # many\nlayers.3.algorithm: dla\n");
    const char *list = "layers:\n  - {} # top\n  - algorithm: dla\n";
    assert_patch(list, "layers=3 layers.3.play.torch=4",
                 "layers:\n  - {} # top\n  - algorithm: dla\n  - {play: {torch: 4}}\n");
    assert_patch(list, "layers=1", "layers:\n  - {} # top\n");
    assert_patch(list, "algorithm=walk",
                 "layers:\n  - {} # top\n  - algorithm: dla\nalgorithm: walk\n");
    assert_patch("layers: 3\nlayers.3.algorithm: dla\n", "layers=2", "layers: 2\n");
}

static void neighbouring_layers_with_one_value_share_a_key(void **state)
{
    (void)state;
    const char *run = "layers.2.pools.cover=5% layers.3.pools.cover=5%";
    assert_patch("layers: 4\n", run, "layers: 4\nlayers.2..3.pools.cover: 5%\n");
    assert_patch("layers:\n  1: {}\n  4: {}\n", run,
                 "layers:\n  1: {}\n  2..3: {pools: {cover: 5%}}\n  4: {}\n");
    assert_patch("layers:\n  1: {}\n", shell_format("layers=3 %s", run),
                 "layers:\n  1: {}\n  2..3: {pools: {cover: 5%}}\n");
    assert_patch("layers: [{}, {}, {}]\n", run,
                 "layers: [{}, {pools: {cover: 5%}}, {pools: {cover: 5%}}]\n");
}

static void stages_are_changed_one_by_one(void **state)
{
    (void)state;
    const char *list = "algorithm:\n  - dla # grow\n  - walk # wander\n  - life: # smooth\n"
                       "      generations: 1 # once\n";
    assert_patch(list, "stages.3.generations=2",
                 "algorithm:\n  - dla # grow\n  - walk # wander\n  - life: # smooth\n"
                 "      generations: 2 # once\n");
    assert_contains(patched(list, "stages.2.within=moss"),
                    "- dla # grow\n  - walk: {within: moss} # wander\n");
    assert_contains(patched(list, "algorithm=[dla,{life:~{generations:~1}}]"),
                    "  - life: # smooth\n      generations: 1 # once\n");
    assert_patch("algorithm: [dla, life]\nstages.2.generations: 1\n", "stages.2.generations=2",
                 "algorithm: [dla, life]\nstages.2.generations: 2\n");
    assert_patch("algorithm: [dla, life]\nstages.2.generations: 1\n", "algorithm=[life,dla]",
                 "algorithm: [life, dla]\n");
}

static void a_stage_that_moves_takes_its_comments_along(void **state)
{
    (void)state;
#define GROW "  # First grow.\n  - dla: # slowly\n      fill: 0.4\n"
#define SMOOTH "  - life # smooth\n"
    const char *text = "algorithm: # stages\n" GROW SMOOTH "seed: 1\n";
    assert_patch(text, "algorithm=[life,{dla:~{fill:~40%}}]",
                 "algorithm: # stages\n" SMOOTH GROW "seed: 1\n");
    assert_patch(text, "algorithm=[walk,{dla:~{fill:~40%}},worms,life]",
                 "algorithm: # stages\n  - walk\n" GROW "  - worms\n" SMOOTH "seed: 1\n");
    assert_patch("algorithm:\r\n- dla # a\r\n- life # b", "algorithm=[life,dla]",
                 "algorithm:\r\n- life # b\r\n- dla # a");
    assert_patch("algorithm: [DLA, 'life']\n", "algorithm=[life,dla]",
                 "algorithm: ['life', DLA]\n");
}

static void keys_that_lead_into_a_changed_tree_join_it(void **state)
{
    (void)state;
    assert_patch("tiles: {mud: {like: floor}}\ntiles.mud.cost: 2 # slow\n", "tiles.mud.cost=4",
                 "tiles: {mud: {like: floor, cost: 4}}\n# slow\n");
    assert_patch("include: expedition\ntiles.mud.cost: 2\n", "tiles.mud.cost=3",
                 "include: expedition\n");
    assert_contains(patched("include: expedition\ntiles.mud.cost: 2\n", "tiles.mud.cost=4"),
                    "expedition\ntiles: {mud: {like: floor, glyph: _,");
}

static void a_rule_and_the_limits_replace_each_other(void **state)
{
    (void)state;
    assert_patch("life:\n  birth_limit: 3\n  death_limit: 5\n", "life.rule=B2/S34",
                 "life:\n  rule: B2/S34\n");
    assert_patch("life: {rule: B2/S34}\n", "life.birth_limit=3", "life: {birth_limit: 3}\n");
}

static void an_alias_and_its_anchor_part_ways(void **state)
{
    (void)state;
    const char *text = "layers:\n  - life: &soft {fill: 50%}\n  - life: *soft\n";
    assert_patch(text, "layers.1.life.fill=48%",
                 "layers:\n  - life: &soft {fill: 48%}\n  - life: {fill: 50%}\n");
    assert_patch(text, "layers.2.life.fill=48%",
                 "layers:\n  - life: &soft {fill: 50%}\n  - life: {fill: 48%}\n");
    assert_patch("usual: &fill 50%\nlife: {fill: *fill}\n", "life.fill=48%", "life: {fill: 48%}\n");
}

#define ROOM "layout: |\n  #######\n  #<....#\n  #..x..#\n  #....>#\n  #######\nlegend: {x: wall}\n"

static void a_layout_is_redrawn_only_if_it_disagrees(void **state)
{
    (void)state;
    assert_patch(ROOM, "algorithm=none", ROOM "algorithm: none\n");
    assert_contains(patched("# room\n" ROOM, "start=[2,1]"), "# room\nlayout: |\n");
    assert_patch(ROOM, "grid.width=11 grid.height=9", ROOM "grid:\n  width: 11\n  height: 9\n");
}

static void random_changes_give_the_right_world_and_keep_every_comment(void **state)
{
    (void)state;
#define SMALL "grid: {width: 15, height: 11} # c1\n"
    static const char *const presets[] = {
        SMALL "# c2\n",
        SMALL "layers: 3 # c2\nlayers.2.algorithm: [dla, life]\nlayers.2.stages.2.rule: B3/S234\n",
        SMALL "algorithm:\n- worms # c2\n- life: {birth_limit: 3}\nlayers:\n-\n- algorithm: dla\n"
              "- life:\n    rule: B2/S34\n",
        SMALL "layers:\n  - algorithm: {life: {fill: 55%}}\n    life: {death_limit: 3} # c2\n",
        SMALL "template: &base\n  algorithm: [life, life] # c2\n  life: &life {fill: 55%, "
              "birth_limit: 3}\nlayers:\n"
              "  - *base\n  - <<: *base\n    exit: random\n  - life: {<<: *life}\n",
        SMALL "algorithm: [random, life]\nstages: {1: {fill: 45%}, 2.steps: 3} # c2\nlayers: 2\n",
        SMALL
        "layers:\n  - &first\n    algorithm: dla # c2\n    dla.fill: 20%\n  - *first\n  - {}\n",
        "# c1\n" ROOM "layers: 2 # c2\nworms: {seed: x}\n",
    };
    static const char *const changes[] = {
        "algorithm=dla",
        "algorithm=[life,worms]",
        "algorithm=[life,dla,walk]",
        "algorithm=[life,wolfram]",
        "algorithm=[{life:~{rule:~B3/S23}},life]",
        "algorithm=random",
        "life.fill=60%",
        "life.rule=B45/S3456",
        "life.birth_limit=5",
        "dla.fill=40%",
        "stages.1.within=[moss,ice]",
        "stages.1.steps=4",
        "seed=5",
        "exit=random",
        "exit=[3,2]",
        "join.method=route",
        "regions.biomes=moss",
        "about='a~#b'",
    };
    static const char *const counts[] = {"", "", "", "layers=1", "layers=2", "layers=4"};
    const char *more = getenv("HEXCAVE_MONKEY_RUNS");
    int accepted = 0, runs = more ? (int)strtol(more, NULL, 10) : 240;
    for (int run = 0; run < runs; run++) {
        struct rng rng = {(uint64_t)run};
        const char *words = counts[rng_below(&rng, COUNT_OF(counts))];
        for (int i = rng_below(&rng, 4); i >= 0; i--) {
            int layer = rng_below(&rng, 6);
            words = shell_format("%s %s%s", words,
                                 layer < 3 ? shell_format("layers.%d.", layer + 1) : "",
                                 changes[rng_below(&rng, COUNT_OF(changes))]);
        }
        const char *result = patched(presets[run % COUNT_OF(presets)], words);
        if (!result)
            continue;
        accepted++;
        assert_contains(result, "# c1");
        assert_contains(result, "# c2");
        assert_lacks(result, "landscape");
    }
    assert_true(accepted > runs / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(only_changed_values_are_rewritten),
        SHELL_TEST(layers_stay_a_number_or_a_list),
        SHELL_TEST(neighbouring_layers_with_one_value_share_a_key),
        SHELL_TEST(stages_are_changed_one_by_one),
        SHELL_TEST(a_stage_that_moves_takes_its_comments_along),
        SHELL_TEST(keys_that_lead_into_a_changed_tree_join_it),
        SHELL_TEST(a_rule_and_the_limits_replace_each_other),
        SHELL_TEST(an_alias_and_its_anchor_part_ways),
        SHELL_TEST(a_layout_is_redrawn_only_if_it_disagrees),
        SHELL_TEST(random_changes_give_the_right_world_and_keep_every_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
