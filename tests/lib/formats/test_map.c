#include <stdlib.h>
#include <string.h>

#include "formats/map.h"
#include "support/roundtrip.h"
#include "support/shell.h"

static const struct build_context build = {0};

static void release(void *game)
{
    game_free(game);
    free(game);
}

static struct game *start(const char *preset)
{
    struct game *game = shell_defer(release, alloc_zeroed(1, sizeof *game));
    struct config config = {0};
    struct error error = {0};
    if (!roundtrip_read_preset(preset, strlen(preset), &config, &error) ||
        !game_start(game, &config, &build, &error))
        fail_msg("%s", error.text);
    config_free(&config);
    return game;
}

static const char *save(const struct game *game)
{
    return shell_defer(free, roundtrip_map_text(game));
}

static struct game *load(const char *text)
{
    struct game *game = shell_defer(release, alloc_zeroed(1, sizeof *game));
    struct error error = {0};
    if (!roundtrip_read_map(text, strlen(text), game, &error))
        fail_msg("%s", error.text);
    return game;
}

static const char *refusal(const char *text, size_t size)
{
    struct game game;
    struct error error = {0};
    assert_false(roundtrip_read_map(text, size, &game, &error));
    return shell_format("%s", error.text);
}

static void assert_same(const struct game *a, const struct game *b, const char *context)
{
    const char *difference = roundtrip_compare_games(a, b);
    if (difference)
        fail_msg("%s differs, from\n%s", difference, context);
}

static void seek(struct game *game, int stage, int step)
{
    struct error error = {0};
    assert_true(
        world_seek(&game->world, game->play.depth, (struct moment){stage, step}, &build, &error));
    assert_true(game_need(game, 0, &build, &error));
}

/* A move, a step either way or a drawn tile, as the stream has it. */
static void take_turn(struct game *game, struct rng rng, bool drawing)
{
    const struct grid *grid = &game->world.grid;
    struct moment at = game_layer(game)->state.at;
    struct error error = {0};
    enum outcome outcome;
    int choice = rng_below(&rng, drawing ? 10 : 8);
    if (choice < 5) {
        int way = rng_below(&rng, grid->facts->neighbour_count);
        assert_true(game_move(game, grid->facts->neighbours[way], &build, &outcome, &error));
    } else if (choice < 8) {
        seek(game, at.stage, choice < 7 ? at.step + 1 : MAX(at.step - 1, 0));
    } else {
        struct tile tile = grid_random_tile(grid, &rng);
        assert_true(world_toggle(&game->world, game->play.depth, tile, &build, &error));
        assert_true(game_need(game, 0, &build, &error));
    }
}

static void compare_with_unbroken_run(const char *preset, int round, struct rng *rng)
{
    struct game *unbroken = start(preset);
    const struct state *state = &game_layer(unbroken)->state;
    if (round & 1)
        seek(unbroken, state->at.stage, state->length / 2);
    for (int turn = 0; turn < round * 3; turn++)
        take_turn(unbroken, (struct rng){rng_next(rng)}, round & 2);

    const char *text = save(unbroken);
    struct game *loaded = load(text);
    assert_string_equal(save(loaded), text);
    assert_same(unbroken, loaded, preset);
    for (int turn = 0; turn < 20; turn++) {
        struct rng choice = {rng_next(rng)};
        take_turn(unbroken, choice, round & 2);
        take_turn(loaded, choice, round & 2);
        assert_same(unbroken, loaded, preset);
    }
}

static void a_loaded_game_goes_on_as_the_unbroken_one(void **state)
{
    (void)state;
    static const char *const algorithm_settings[] = {
        "walk",
        "walk\nwalk.revisit: true",
        "worms",
        "worms\nworms.origin: random",
        "dla",
        "dla\ndla.mode: outward",
        "dla\ndla.mode: central",
        "life",
        "life\nlife: {rule: B3/S23, alive: wall}\nplay: {goal: treasure, collision: respawn}",
        "wolfram",
        "wolfram\nwolfram: {code: 90, fill: 0, trail: true}",
        "none",
        "random",
        "[dla, wolfram, life]\nlandscape: {height: 200, floor: noise}",
        "[life, worms]",
    };
    static const char *const methods[] = {"nearest", "centroid", "route", "none", "nearest"};
    struct rng rng = {1};
    int count = 0;
    for (int i = 0; i < COUNT_OF(algorithm_settings); i++)
        for (int shape = 0; shape_names[shape]; shape++)
            for (int round = (i + shape) % 3; round < 8; round += 3, count++)
                compare_with_unbroken_run(
                    shell_format("seed: %d\ngrid: {shape: %s, width: %d, height: %d}\nlayers: %d\n"
                                 "join.method: %s\nalgorithm: %s",
                                 count, shape_names[shape], count % 7 ? 6 + count % 11 : 66,
                                 6 + count % 9, 1 + count % 3, methods[count % COUNT_OF(methods)],
                                 algorithm_settings[i]),
                    round, &rng);
}

static const char *sample(void)
{
    return shell_read(shell_format("%s/tests/data/map-1.yaml", getenv("HEXCAVE_SOURCE")), NULL);
}

/* The sample is never written again: it stands for the files that users already have. */
static void format_1_opens_as_it_was_saved(void **state)
{
    (void)state;
    const struct game *game = load(sample());
    const struct layer *layers = game->world.layers;
    assert_int_equal(game->world.layer_count, 3);
    assert_int_equal(game->play.depth, 1);
    assert_int_equal(edits_count(settings_edits(layers[1].settings)), 2);
    assert_false(layer_is_made(&layers[2]));

    const char *text = sample();
    for (int i = 0; i < 2; i++) {
        text = strstr(text, "tiles: |\n") + strlen("tiles: |\n");
        for (struct tile tile = {0}; tile.row < game->world.grid.height; tile.row++) {
            text += strspn(text, " \n");
            for (tile.col = 0; tile.col < game->world.grid.width; tile.col++)
                assert_int_equal(builtin_catalogue.kinds[tile_map_get(&layers[i].map, tile)].glyph,
                                 *text++);
        }
    }
}

static void a_cut_at_any_byte_is_refused(void **state)
{
    (void)state;
    const char *text = sample();
    /* Without only the last newline, it is still all there. */
    for (size_t size = 0; size < strlen(text) - 1; size++) {
        const char *message = refusal(text, size);
        assert_true(strncmp(message, "t:", 2) == 0);
        if (size > strlen("format: " MAP_SIGNATURE "/1") && !strstr(message, "not valid YAML"))
            assert_contains(message, "cut short");
    }
}

static const char room[] =
    "format: hexcave-map/1\n"
    "settings: {seed: 1, grid: {width: 7, height: 5}, landscape.height: 9}\n"
    "depth: 1\nscore: 0\nmoves: 0\nescaped: false\nlayers:\n"
    "- stages: [life]\n"
    "  player: [2, 2]\n"
    "  drawn: |\n    stage 1 life step 2 [1, 1]\n    stage 1 life step 3 [1, 1]\n"
    "  origin: [1, 2]\n  start: [1, 2]\n  exit: [3, 2]\n  islands: 2\n"
    "  tiles: |\n    #######\n    #...#.#\n    #..,#.#\n    #...#.#\n    #######\n"
    "  heights: |\n    1234567\n    1111111\n    1111111\n    1111111\n    1111111\n"
    "  biomes: |\n    lwmirrr\n    rrrrrrr\n    rrrrrrr\n    rrrrrrr\n    rrrrrrr\n"
    "  state:\n    stage: 1\n    step: 4\n    length: 4\n"
    "    floor: |\n      #######\n      #...#.#\n      #..##.#\n      #...#.#\n      #######\n"
    "end: hexcave-map\n";

static const char *edit(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    return shell_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

static void tiles_come_from_the_file_and_not_the_seed(void **state)
{
    (void)state;
    const struct layer *layer = game_layer(load(room));
    assert_int_equal(tile_map_get(&layer->map, (struct tile){3, 2}), TILE_TUNNEL);
    assert_int_equal(tile_map_get(&layer->map, (struct tile){4, 2}), TILE_WALL);
    assert_int_equal(layer_height(layer, (struct tile){4, 0}), 5);
    assert_int_equal(layer_biome(layer, (struct tile){3, 0}), BIOME_ICE);
    assert_false(plane_get(&layer->state.floor, (struct tile){3, 2}));
}

static void an_inconsistent_map_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"map/1", "map/4\nnovelty: 1", "t:1:9: format: hexcave-map/4 is from a newer hexcave"},
        {"hexcave-map/1", "hexcave/1", "JSON export"},
        {"seed: 1, ", "", "t:2:11: settings: seed is missing"},
        {"seed: 1", "seed: 1, layers: 2", "layers: there are 1, but the settings ask for 2"},
        {"width: 7", "width: 8", "t:18:12: tiles: expected row 0"},
        {"height: 5", "height: 6", "tiles: expected row 5"},
        {"depth: 1", "depth: 2", "t:3:8: depth"},
        {"score: 0", "score: -1", "t:4:8: score"},
        {"moves: 0\n", "", "moves is missing"},
        {"[life]", "[dla]", "t:8:11: stages: they do not agree"},
        {"player: [2, 2]", "player: [4, 2]", "t:9:11: player: [4, 2] cannot be walked on"},
        {"player: [2, 2]", "player: [2, 40]", "t:9:15: player"},
        {"player:", "playre:", "did you mean player?"},
        {"step 3 [1, 1]", "step 3 [0, 1]", "t:12:26: drawn: expected a column"},
        {"step 3", "step 1", "t:12:24: drawn: this tile is from an earlier step"},
        {"exit: [3, 2]", "exit: [4, 1]", "exit: [4, 1] cannot be walked on"},
        {"  exit: [3, 2]\n", "", "needs a start and an exit"},
        {"  exit:", "  goal: [0, 1]\n  exit:", "t:15:10: goal"},
        {"#..,#.#", "#..,#..", "t:20:11: tiles: [6, 2] is on the outer ring"},
        {"#..,#.#", "#..?#.#", "t:20:8: tiles: expected row 2"},
        {"  heights", "    #######\n  heights", "t:23:5: tiles: expected"},
        {"1234567", "123456a", "t:24:11: heights: expected a height from 1 to 9"},
        {"1234567", "0234567", "t:24:5: heights: expected a height from 1 to 9"},
        {"lwmirrr", "lwmirxr", "t:30:10: biomes"},
        {"  origin:", "  roll: 500\n  origin:", "t:13:3: unknown key \"roll\""},
        {"stage: 1", "stage: 2", "t:36:12: stage"},
        {"#..##.#", "...##.#", "t:42:7: floor: [0, 2] is on the outer ring"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *text = edit(room, cases[i][0], cases[i][1]);
        assert_contains(refusal(text, strlen(text)), cases[i][2]);
    }

    const char *two = edit(room, "seed: 1", "seed: 1, layers: 2");
    const char *text = edit(two, "layers:\n", "layers:\n- stages: [life]\n");
    assert_contains(refusal(text, strlen(text)),
                    "layer 2 has tiles, but the one above it has none");
    text = edit(edit(two, "end:", "- stages: [life]\nend:"), "depth: 1", "depth: 2");
    assert_contains(refusal(text, strlen(text)), "the player is on layer 2, which has no tiles");
}

/* Returns the line on which a part of a text begins, from 1. */
static int line_of(const char *text, const char *part)
{
    int line = 1;
    for (const char *end = strstr(text, part); text < end; text++)
        line += *text == '\n';
    return line;
}

static void a_mistake_in_any_format_is_placed_on_its_line(void **state)
{
    (void)state;
    const char *present = save(load(room));
    assert_contains(present, "format: hexcave-map/3\n");
    const char *const cases[][4] = {
        {room, "exit: [3, 2]", "exit: [4, 1]", "[4, 1] cannot be walked on"},
        {present, "exit [3, 2]", "exit [4, 1]", "[4, 1] cannot be walked on"},
        {present, "exit [3, 2]", "exit [1, 2]", "the exit is where the start is"},
        {present, "#..,#.#", "#..,#..", "[6, 2] is on the outer ring"},
        {present, "#..,#.#", "#..,#.", "expected row 2"},
        {present, "1234567", "123456a", "expected a height from 1 to 9"},
        {present, "lwmirrr", "lwmirxr", "expected row 0"},
        {present, "islands 2", "thing [4, 1] % gem", "[4, 1] cannot be walked on"},
        {present, "#..##.#", "...##.#", "[0, 2] is on the outer ring"},
        {present, "step 2 wall", "step 2 lava", "an edit sets only wall or floor"},
        {present, "player: [2, 2]", "player: [4, 2]", "cannot be walked on"},
        {present, "player: [2, 2]", "keys: z", "a key is a letter from a to h"},
        {present, "player: [2, 2]", "origin: [1, 2]", "unknown key \"origin\""},
        {present, "stages: [life]", "roll: 3\n  stages: [life]", "another roll than its paint"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *text = edit(cases[i][0], cases[i][1], cases[i][2]);
        const char *message = refusal(text, strlen(text));
        assert_contains(message, shell_format("t:%d:", line_of(cases[i][0], cases[i][1])));
        assert_contains(message, cases[i][3]);
    }
    const char *text = edit(present, "heights 9", "heights 8");
    assert_contains(refusal(text, strlen(text)), "is not that of the settings");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_loaded_game_goes_on_as_the_unbroken_one),
        SHELL_TEST(format_1_opens_as_it_was_saved),
        SHELL_TEST(a_cut_at_any_byte_is_refused),
        SHELL_TEST(tiles_come_from_the_file_and_not_the_seed),
        SHELL_TEST(an_inconsistent_map_is_refused),
        SHELL_TEST(a_mistake_in_any_format_is_placed_on_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
