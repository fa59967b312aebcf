/* `rewrite` as a stage of a world: its sets, its glyphs, its mistakes and its files. */
#include <stdlib.h>
#include <string.h>

#include "algorithms/registry.h"
#include "algorithms/rewrite/rewrite.h"
#include "formats/preset.h"
#include "support/shell.h"
#include "support/solver.h"
#include "support/worlds.h"

static void write_rules(const char *section)
{
    shell_write("r.yaml", shell_format("seed: 1\nalgorithm: rewrite\nrewrite:\n%s\n", section));
}

static int count_kind(const struct state *state, const struct grid *grid, enum tile_kind kind)
{
    int count = 0;
    EACH_TILE(grid, 1, tile)
        count += state_get(state, tile) == kind;
    return count;
}

static void every_set_makes_a_level_that_can_be_won(void **state)
{
    (void)state;
    static const struct point sizes[] = {{39, 21}, {5, 5}, {70, 6}, {13, 40}};
    for (const char *const *name = builtin_rules_names; *name; name++) {
        for (int seed = 0; seed < worlds_seed_count(12); seed++) {
            struct point size = sizes[seed / 3 % COUNT_OF(sizes)];
            struct world world = worlds_make(
                "seed=%d layers=1 algorithm=rewrite rewrite.rules=%s grid.shape=%s grid.width=%d "
                "grid.height=%d",
                seed, *name, shape_names[seed % 3], size.x, size.y);
            unsigned keys;
            assert_true(solver_always_wins(&world.layers[0], &keys));
            if (size.x == sizes[0].x)
                assert_true(plane_count(&world.layers[0].map.walkable) > 50);
            world_free(&world);
        }
    }
}

static void each_applies_its_share_of_the_matches(void **state)
{
    (void)state;
    struct world world =
        worlds_make("seed=3 layers=1 grid.width=302 grid.height=302 algorithm=rewrite "
                    "rewrite.rules={each:~'#->.',chance:~30%%}");
    /* So many matches are sorted first. Four standard deviations are 550 tiles. */
    assert_in_range(plane_count(&world.layers[0].state.floor), 27000 - 550, 27000 + 550);
    world_free(&world);
}

static void turns_may_be_a_share_or_a_range(void **state)
{
    (void)state;
    unsigned seen = 0;
    for (int seed = 0; seed < 40; seed++) {
        struct world world =
            worlds_make("seed=%d layers=1 grid.width=22 grid.height=12 algorithm=rewrite "
                        "rewrite.rules=[{one:~'#->^',turns:~5%%},{one:~'#->.',turns:~2..4}]",
                        seed);
        const struct layer *layer = &world.layers[0];
        assert_int_equal(count_kind(&layer->state, &layer->grid, TILE_LAVA), 10);
        seen |= 1U << count_kind(&layer->state, &layer->grid, TILE_FLOOR);
        world_free(&world);
    }
    assert_int_equal(seen, 1 << 2 | 1 << 3 | 1 << 4);
}

static void numbers_may_differ_between_layers(void **state)
{
    (void)state;
    struct world world = worlds_make(
        "seed=1 layers=3 algorithm=rewrite rewrite.rules=[{one:~'#->^',turns:~{from:~4,to:~8}},"
        "{each:~'#->.',chance:~{from:~20%%,to:~100%%}}]");
    for (int i = 0; i < 3; i++) {
        assert_true(world_need(&world, i, &(struct build_context){0}, &(struct error){0}));
        const struct layer *layer = &world.layers[i];
        int lava = count_kind(&layer->state, &layer->grid, TILE_LAVA);
        int percent = 100 * count_kind(&layer->state, &layer->grid, TILE_FLOOR) /
                      (grid_interior(&layer->grid) - lava);
        assert_int_equal(lava, 4 + 2 * i);
        assert_in_range(percent, 12 + 40 * i, 28 + 40 * i);
    }
    world_free(&world);
}

static bool cancel(void *context, const char *work, int64_t done, int64_t total)
{
    (void)context, (void)work, (void)done, (void)total;
    return false;
}

/* The map is large enough for the log to be cut short many times, and for a report of progress. */
static void the_watch_says_what_wrote_a_tile(void **state)
{
    (void)state;
    struct grid grid = grid_make(SHAPE_SQUARE, 1100, 1000);
    SCOPED(plane_free) struct plane rock = plane_make(&grid);
    plane_invert(&rock);
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    struct error error = {0};
    assert_true(yaml_tree_parse_value(
        &tree,
        "[[{each: '# -> x', neighbours: {ox: 1..8}, turns: 80}, 'x -> .'], {o: floor, x: wall}, o]",
        NO_LOCATION, &error));
    struct rewrite_params params = {node_item(tree.root, 0), node_item(tree.root, 1),
                                    .origin = node_item(tree.root, 2)};
    SCOPED(state_free) struct state now = state_make(&builtin_catalogue, plane_make(&grid));
    struct run run = {&grid,
                      &params,
                      "1",
                      .start = {100, 100},
                      .state = now,
                      .rock = &rock,
                      .most_steps = STEP_END};
    SCOPED(plan_free) struct plan plan = {0};
    assert_true(rewrite_algorithm.plan(&run, &plan, &error));
    plan_begin(&plan, &now);
    plan_play(&plan, &now, 70);

    assert_null(rewrite_watch_open(&plan, &now, &(struct progress){cancel, NULL}, &error));
    assert_true(error.cancelled);
    struct rewrite_watch *watch = rewrite_watch_open(&plan, &now, NULL, &(struct error){0});
    assert_int_equal(plane_count(rewrite_watch_changed(watch)), 8 * 70);
    static const char *const answers[][2] = {
        {"o was written at the start by rewrite.origin", "No rule could change it now"},
        {"x was written at step 45 by # -> x", "Could change it now: x -> ."},
        {"No rule has written this tile", "No rule could change it now"}};
    for (int i = 0; i < COUNT_OF(answers); i++) {
        SCOPED_MEMORY char *text = rewrite_watch_explain(watch, (struct tile){100 + 45 * i, 100});
        assert_string_equal(text, shell_format("%s\n%s", answers[i][0], answers[i][1]));
    }
    rewrite_watch_free(watch);
}

static void it_changes_an_earlier_stage_only_within_its_regions(void **state)
{
    (void)state;
    struct world before = worlds_make("seed=5 layers=1");
    struct world after =
        worlds_make("seed=5 layers=1 algorithm=[life,rewrite] stages.2.within=[moss,ice] "
                    "rewrite.rules=['.->-','#->.']");
    const struct layer *layer = &after.layers[0];
    int changed = 0;
    EACH_TILE(&layer->grid, 1, tile) {
        enum tile_kind was = state_get(&before.layers[0].state, tile);
        bool inside =
            layer_biome(layer, tile) == BIOME_MOSS || layer_biome(layer, tile) == BIOME_ICE;
        assert_int_equal(state_get(&layer->state, tile), !inside            ? was
                                                         : was == TILE_WALL ? TILE_FLOOR
                                                                            : TILE_SHALLOWS);
        changed += inside;
    }
    assert_in_range(changed, 1, grid_interior(&layer->grid) - 1);
    world_free(&before);
    world_free(&after);
}

static void working_glyphs_become_kinds_and_things(void **state)
{
    (void)state;
    shell_write("r.yaml", "seed: 1\nlayers: 1\ntiles: {mud: {like: floor, glyph: _}}\n"
                          "algorithm: [rewrite, rewrite]\n"
                          "stages.1: {legend: {R: rat, x: {mud: 1, shallows: 1}}, rules: [{one: '# "
                          "-> R', turns: 7}, '# -> x']}\n"
                          "stages.2: {rules: '_ -> ,'}\n");
    const char *map = shell_ok("hexcave generate r.yaml | grep '^ *#'");
    assert_true(strchr(map, ',') && strchr(map, '-') && !strchr(map, '_') && !strchr(map, 'x'));
    assert_string_equal(
        shell_ok("hexcave generate r.yaml -f json | grep -o '\"name\": \"rat\"' | wc -l"), "7\n");
}

static void a_drawing_of_hexes_suits_both_shapes(void **state)
{
    (void)state;
    write_rules("  origin: .\n  rules:\n  - turns: 1\n    one:\n"
                "      from: |\n        ? # #\n         # . #\n        ? # #\n"
                "      to: |\n        ? ^ ^\n         ^ . ^\n        ? ^ ^\njoin: {method: none}");
    for (int shape = SHAPE_POINTY; shape <= SHAPE_FLAT; shape++) {
        struct yaml_tree tree;
        struct config config = {0};
        struct error error = {0};
        const char *text = shell_read("r.yaml", NULL);
        assert_true(yaml_tree_parse(&tree, text, strlen(text), "r", &error) &&
                    preset_read(tree.root, &config, &error));
        worlds_assign(&config, PRIORITY_COMMAND, "layers=1 grid.shape=%s", shape_names[shape]);
        struct world world = worlds_from_config(&config);
        const struct layer *layer = &world.layers[0];
        assert_int_equal(count_kind(&layer->state, &layer->grid, TILE_LAVA), 6);
        for (int side = 0; side < 6; side++)
            assert_int_equal(
                state_get(&layer->state, grid_side(&layer->grid, grid_centre(&layer->grid), side)),
                TILE_LAVA);
        world_free(&world);
        config_free(&config);
        yaml_tree_free(&tree);
    }
}

static void a_mistake_gets_its_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"rules: ['.# -> ...']", ":4:11: rewrite: the sides of a rule must have the same shape, "
                                 "but the first has 2 tiles and the second has 3"},
        {"rules: {one: {from: \"##\\n#\", to: \"#\\n.#\"}}", "but `from` has no tile here"},
        {"rules: ['.# -> .q']", ":4:19: rewrite: the glyph q has no meaning"},
        {"rules: [{one: '.# ..'}]", "a rule is one row with an arrow"},
        {"rules:\n  - one: .. -> ##", ":5:10: rewrite: nothing follows the arrow; put quotes"},
        {"rules: ['.# -> ?#']", "this rule would change no tile"},
        {"rules: ['#### #### #### #### -> .... .... .... ....']", "at most 15 tiles across"},
        {"rules: [{eahc: '# -> .'}]", "unknown key \"eahc\"; did you mean each?"},
        {"rules: [{turns: 3}]", "a step needs one, all, each, path, first or repeat"},
        {"rules: [{one: '# -> .', all: '. -> #'}]", "cannot be both `one` and `all`"},
        {"rules: [{one: '# -> .', chance: 5%}]", "chance: only `each` has one"},
        {"rules: [{first: ['# -> .'], turn: false}]", "it is for rules, and `first` has none"},
        {"rules: [{one: '# -> .', turns: 5..2}]", "write the smaller number first"},
        {"rules: [{one: '# -> .', neighbours: {.: 9}}]", "from 0 to 8"},
        {"rules: [{path: {from: ., to: '~', over: '#'}}]", "draw is missing"},
        {"rules: minne", "did you mean mine?"},
        {"rules.2.turns: 5", "only a list has numbered steps"},
        {"any: {W: '.#'}\n  rules: ['# -> W']",
         "names a set, so a rule can keep it but not write it"},
        {"any: {.: '#'}", "is already the glyph of a kind"},
        {"legend: {'?': floor}", "neither ? nor a space"},
        {"legend: {X: exit}", "only a kind of tile or a thing"},
        {"origin: '..'", "expected one glyph"},
        {"rules:\n  - {one: '# -> .', turns: 9}\n  - one: ['.# -> #.']",
         ":6:11: rewrite: the rules never end"},
        {"rules:\n  - repeat:\n    - each: '# -> .'\n    - each: '. -> #'",
         "`# -> .` (line 6), `. -> #` (line 7)"},
        {"rules: [{repeat: {each: '# -> .', chance: 0}}]", "the rules never end"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_rules(shell_format("  %s", cases[i][0]));
        struct shell_result result = shell_run("hexcave check r.yaml");
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(result.status, 1);
    }
}

static void too_many_rules_are_refused(void **state)
{
    (void)state;
    write_rules("  rules:\n  - one:");
    assert_contains(
        shell_run("yes \"    - '# -> .'\" | head -n 5000 >>r.yaml; hexcave check r.yaml").err,
        "r.yaml:261:7: rewrite: there are more than the limit of 255 rules");
    write_rules(shell_format("  rules: '#%*s-> .'", 200000, ""));
    assert_contains(shell_run("hexcave check r.yaml").err, "longer than the limit of 128 KiB");
    write_rules("  rules:");
    assert_contains(
        shell_run("yes '  - first: []' | head -n 5000 >>r.yaml; hexcave check r.yaml").err,
        "r.yaml:260:5: rewrite: there are more than the limit of 255 steps");
}

static void check_notes_a_rule_that_never_fired(void **state)
{
    (void)state;
    write_rules("  origin: .\n  rules:\n  - {one: '.# -> ..', turns: 99}\n  - each: '~. -> ~-'\n"
                "  - {each: '^ -> .', skip: true}");
    struct shell_result result = shell_run("hexcave check r.yaml");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "the rule `~. -> ~-` on line 7 never fired");
    assert_lacks(result.err, "^");
    assert_lacks(result.err, ".#");
}

static void rules_without_end_can_be_cut_short_by_the_stage(void **state)
{
    (void)state;
    struct world world = worlds_make("seed=1 layers=1 algorithm=rewrite stages.1.steps=500 "
                                     "rewrite.origin=. rewrite.rules='.#->#.'");
    assert_int_equal(world.layers[0].state.at.step, 500);
    assert_int_equal(plane_count(&world.layers[0].state.floor), 1);
    world_free(&world);
}

static void an_option_changes_one_part_of_the_rules(void **state)
{
    (void)state;
    write_rules("  origin: .\n  rules: [{one: '.# -> ..', turns: 99}, {each: '.# -> .-'}]");
    const char *changed = shell_ok("hexcave generate r.yaml --set rewrite.rules.1.turns=7");
    assert_string_equal(changed,
                        shell_ok("hexcave generate r.yaml --set stages.1.rules.1.turns=7"));
    assert_string_equal(changed, shell_ok("sed s/99/7/ r.yaml | hexcave generate -"));
    assert_string_not_equal(changed, shell_ok("hexcave generate r.yaml"));
}

static void every_file_keeps_the_rules_and_their_work(void **state)
{
    (void)state;
    const char *source = "r.yaml";
    write_rules("  legend: {R: rat}\n  origin: .\n  rules:\n  - {one: '.# -> ..', turns: 90}\n"
                "  - repeat:\n    - one: {from: \" ..\\n.#\\n\", to: \" R.\\n.~\\n\"}\n      "
                "turns: 1\n    turns: 5");
    const char *map = shell_ok("hexcave generate %s", source);
    static const char *const files[] = {"-f preset -o p.yaml", "-f map -o m.yaml", "-o j.json",
                                        "-o t.tmj"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        const char *name = strrchr(files[i], ' ') + 1;
        shell_ok("hexcave generate %s %s", source, files[i]);
        assert_string_equal(shell_ok("hexcave generate %s", name), map);
    }
    shell_ok("hexcave generate %s --step 20 -f map -o half.yaml", source);
    assert_string_equal(shell_ok("hexcave generate half.yaml --step 100000"), map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_set_makes_a_level_that_can_be_won),
        SHELL_TEST(each_applies_its_share_of_the_matches),
        SHELL_TEST(turns_may_be_a_share_or_a_range),
        SHELL_TEST(numbers_may_differ_between_layers),
        SHELL_TEST(the_watch_says_what_wrote_a_tile),
        SHELL_TEST(it_changes_an_earlier_stage_only_within_its_regions),
        SHELL_TEST(working_glyphs_become_kinds_and_things),
        SHELL_TEST(a_drawing_of_hexes_suits_both_shapes),
        SHELL_TEST(a_mistake_gets_its_place_and_cause),
        SHELL_TEST(too_many_rules_are_refused),
        SHELL_TEST(check_notes_a_rule_that_never_fired),
        SHELL_TEST(rules_without_end_can_be_cut_short_by_the_stage),
        SHELL_TEST(an_option_changes_one_part_of_the_rules),
        SHELL_TEST(every_file_keeps_the_rules_and_their_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
