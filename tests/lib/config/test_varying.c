/* Numbers that vary by seed and by depth, and `layers` as a mapping, against plain arithmetic. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/preset.h"
#include "support/roundtrip.h"
#include "support/shell.h"
#include "support/worlds.h"

static struct resolved *resolve_text(const char *text)
{
    struct config config = {0};
    struct error error = {0};
    struct resolved *resolved = NULL;
    if (roundtrip_read_preset(text, strlen(text), &config, &error))
        resolved = resolve(&config, &error);
    config_free(&config);
    if (!resolved)
        fail_msg("%s\n%s", text, error.text);
    return resolved;
}

static int number_on(const struct resolved *resolved, int layer, int entry, const char *key)
{
    return settings_get(&resolved->layers[layer - 1], entry, setting_find(key)).number;
}

static const char *mistakes(const char *text)
{
    shell_write("t.yaml", text);
    struct shell_result result = shell_run("hexcave check t.yaml");
    assert_int_not_equal(result.status, 0);
    return result.err;
}

/* One key of `layers`, or with `first` 0 the top of the preset, and what it says of join.loops. */
struct clause {
    int first, last;
    bool by_depth;
    int from, to, spread; /* each end is a range, of so many more than its lowest number */
};

static void append_clause(char *text, size_t size, struct clause clause)
{
    if (clause.first)
        text_append(text, size, "  %d..%d: {", clause.first, clause.last);
    text_append(text, size, "join.loops: %s%d..%d", clause.by_depth ? "{from: " : "", clause.from,
                clause.from + clause.spread);
    if (clause.by_depth)
        text_append(text, size, ", to: %d..%d}", clause.to, clause.to + clause.spread);
    text_append(text, size, "%s\n", clause.first ? "}" : "\nlayers:");
}

static int lowest_allowed(struct clause clause, int layer, int count)
{
    bool is_range = clause.first && clause.last > clause.first;
    int first = is_range ? clause.first : 1, last = is_range ? clause.last : count;
    if (!clause.by_depth || first == last)
        return clause.from;
    return (int)(clause.from +
                 (clause.to - clause.from) * (double)(layer - first) / (last - first) + 0.5 + 1e-9);
}

/* The clauses have different lengths, so the narrowest is always known. They come in any order. */
static void the_narrowest_range_decides_and_is_written_back(void **state)
{
    (void)state;
    enum { CLAUSES = 5 };
    for (int seed = 0; seed < worlds_seed_count(150); seed++) {
        struct rng rng = {(uint64_t)seed};
        struct clause clauses[CLAUSES];
        char text[1000] = "";
        text_append(text, sizeof text, "seed: %d\n", seed);
        int count = 0, turn = rng_below(&rng, CLAUSES - 1);
        for (int i = 0; i < CLAUSES; i++) {
            int first = i ? rng_between(&rng, 1, 9) : 0, length = 2 * ((i + turn) % (CLAUSES - 1));
            clauses[i] = (struct clause){first, first + length, .by_depth = rng_below(&rng, 2)};
            clauses[i].from = rng_below(&rng, 20);
            clauses[i].to = rng_below(&rng, 20);
            clauses[i].spread = rng_below(&rng, 3);
            append_clause(text, sizeof text, clauses[i]);
            count = i ? MAX(count, clauses[i].last) : 0;
        }
        struct resolved *resolved = resolve_text(text);
        char *written = roundtrip_preset_text(&resolved->config);
        struct resolved *again = resolve_text(written);
        assert_int_equal(resolved->layer_count, count);
        assert_int_equal(again->layer_count, count);
        for (int layer = 1; layer <= count; layer++) {
            struct clause best = clauses[0];
            for (const struct clause *other = clauses + 1; other < clauses + CLAUSES; other++)
                if (layer >= other->first && layer <= other->last &&
                    (!best.first || other->last - other->first < best.last - best.first))
                    best = *other;
            int low = lowest_allowed(best, layer, count);
            int loops = number_on(resolved, layer, 0, "join.loops");
            if (loops < low || loops > low + best.spread ||
                loops != number_on(again, layer, 0, "join.loops"))
                fail_msg("layer %d has %d loops in\n%s\nwritten as\n%s", layer, loops, text,
                         written);
        }
        free(written);
        shared_release(again);
        shared_release(resolved);
    }
}

static void draws_are_even_and_do_not_move_one_another(void **state)
{
    (void)state;
    enum { SEEDS = 25, EXPECTED = SEEDS * MAX_LAYERS / 16 };
    static const char base[] =
        "layers: 64\nthings: [{name: a, count: 2..5}, {name: b, count: 2..5}]";
    int pairs[4][4] = {0};
    for (int seed = 0; seed < SEEDS; seed++) {
        struct resolved *plain = resolve_text(shell_format("seed: %d\n%s", seed, base));
        struct resolved *more =
            resolve_text(shell_format("seed: %d\npools.cover: 10..20%%\n%s", seed, base));
        for (int layer = 1; layer <= MAX_LAYERS; layer++) {
            int a = number_on(plain, layer, 1, "things.N.count");
            int b = number_on(plain, layer, 2, "things.N.count");
            assert_in_range(a, 2, 5);
            assert_in_range(b, 2, 5);
            pairs[a - 2][b - 2]++;
            assert_int_equal(number_on(more, layer, 1, "things.N.count"), a);
            assert_in_range(number_on(more, layer, 0, "pools.cover"), 100000, 200000);
        }
        shared_release(plain);
        shared_release(more);
    }
    for (int i = 0; i < 16; i++) /* within four standard deviations */
        assert_in_range(pairs[i / 4][i % 4], EXPECTED - 40, EXPECTED + 40);
}

static void an_entry_goes_across_its_own_layers(void **state)
{
    (void)state;
    struct resolved *resolved = resolve_text(
        "layers:\n  1..7:\n    things:\n"
        "    - {name: a, layers: [3, 5..9], count: {from: 2, to: 10}, group: {from: 1, to: 3..5}}\n"
        "    - {name: b, count: {from: 0, to: 3%}}\n"
        "    - {name: c, count: {from: 9, to: 1, layers: 1..3}}\n"
        "  5: {things.3.apart: 1}\n  9:\n");
    assert_int_equal(resolved->layer_count, 9);
    for (int layer = 3; layer <= 7; layer++) {
        assert_int_equal(number_on(resolved, layer, 1, "things.N.count"), 2 * (layer - 2));
        assert_int_equal(amount_of(number_on(resolved, layer, 2, "things.N.count"), 200),
                         layer - 1);
        assert_int_equal(number_on(resolved, layer, 3, "things.N.count"), 1);
    }
    struct interval group = settings_get(&resolved->layers[4], 1, SETTING(things.N.group)).range;
    assert_true(group.low == 2 && group.high == 3);
    shared_release(resolved);
}

static void a_drawn_number_gives_the_map_of_that_number(void **state)
{
    (void)state;
    struct resolved *resolved = resolve_text("seed: 3\nlife.generations: 1..6");
    shell_write("t.yaml", "seed: 3\nlife.generations: 1..6");
    assert_string_equal(shell_ok("hexcave generate t.yaml"),
                        shell_ok("hexcave generate t.yaml --set life.generations=%d",
                                 number_on(resolved, 1, 1, "life.generations")));
    shared_release(resolved);
}

static void every_format_keeps_them_as_written(void **state)
{
    (void)state;
    static const char *const endings[] = {"yaml", "hexcave", "json", "tmj"};
    static const char *const formats[] = {"preset", "map", "json", "tmj"};
    const char *options = "--seed 7 --set 'layers={1..3: {join.loops: {from: 1, to: 5}}, 4: {}}' "
                          "--set pools.cover=10%..20% --set 'things={name: a, count: 1%..2%}'";
    const char *map = shell_ok("hexcave generate %s", options);
    for (int i = 0; i < COUNT_OF(formats); i++) {
        shell_ok("hexcave generate %s -f %s -o saved.%s", options, formats[i], endings[i]);
        assert_string_equal(shell_ok("hexcave generate saved.%s", endings[i]), map);
        const char *preset = shell_ok("hexcave generate saved.%s -f preset", endings[i]);
        assert_contains(preset, "cover: 10%..20%");
        assert_contains(preset, "count: 1%..2%");
        assert_contains(preset, "loops: {from: 1, to: 5");
    }
}

static void a_mistake_has_its_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"grid: {width: 20..30}", "the same for all layers, so it cannot vary"},
        {"grid: {width: {from: 20, to: 30}}", "the same for all layers, so it cannot vary"},
        {"layers: 3..5", "the same for all layers, so it cannot vary"},
        {"layers: {from: 3, to: 5}", "the same for all layers, so it cannot vary"},
        {"join.loops: 5..2", "t.yaml:1:13: join.loops must be"},
        {"join.loops: 5..2", "write the smaller number first"},
        {"join.loops: 2..", "join.loops must be"},
        {"join.loops: 2...5", "join.loops must be"},
        {"join.loops: [2, 5]", "a range is written as in 2..5"},
        {"join.loops: {from: 2}", "join.loops: to is missing"},
        {"join.loops: {from: 2, to: 3, by: 1}", "t.yaml:1:30: unknown key \"by\""},
        {"life.fill: {from: auto, to: 40%}", "life.fill must be"},
        {"things: {name: a, count: {from: 2, to: 3%}}", "both be counts or both be shares"},
        {"things: {name: a, layers: [0, 2]}", "layers from 1 to 64"},
        {"layers: {5..2: {}}", "or a range such as 1..5"},
        {"layers: {1..3: {join.loops: 1}, 3..5: {join.loops: 2}}", "both set it for layer 3"},
        {"layers: 2\nlayers.1..9.join.loops: 1", "there is no layer 3"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *said = mistakes(cases[i][0]);
        assert_contains(said, cases[i][1]);
        assert_ptr_equal(strchr(said, '\n'), strrchr(said, '\n'));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_narrowest_range_decides_and_is_written_back),
        SHELL_TEST(draws_are_even_and_do_not_move_one_another),
        SHELL_TEST(an_entry_goes_across_its_own_layers),
        SHELL_TEST(a_drawn_number_gives_the_map_of_that_number),
        SHELL_TEST(every_format_keeps_them_as_written),
        SHELL_TEST(a_mistake_has_its_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
