#include <stdlib.h>

#include "base/rng.h"
#include "files/source.h"
#include "support/driver.h"
#include "support/playing.h"
#include "support/shell.h"

enum { LEVELS = 100 };

/* Moves from each tile to the treasure, plus one; 0 where there is no way. */
static int *flood(const struct layer *layer)
{
    const struct grid *grid = &layer->grid;
    int *moves = alloc_zeroed(grid_slots(grid), sizeof *moves), count = 0;
    struct tile *queue = alloc_array(grid_slots(grid), sizeof *queue);
    queue[count++] = layer->map.exit;
    moves[grid_slot(grid, layer->map.exit)] = 1;
    for (int head = 0; head < count; head++) {
        for (int side = 0; side < grid->facts->side_count; side++) {
            struct tile next = grid_side(grid, queue[head], side);
            if (!plane_get(&layer->map.walkable, next) || moves[grid_slot(grid, next)])
                continue;
            moves[grid_slot(grid, next)] = moves[grid_slot(grid, queue[head])] + 1;
            queue[count++] = next;
        }
    }
    free(queue);
    return moves;
}

/* Checks that the treasure can be had from the player and the start, and gives the way to it. */
static enum direction check_and_steer(const struct game *game)
{
    const struct layer *layer = game_layer(game);
    const struct grid *grid = &layer->grid;
    struct tile player = game_player(game);
    assert_true(plane_get(&layer->map.walkable, layer->map.exit));
    int *moves = flood(layer), left = moves[grid_slot(grid, player)], side = 0;
    assert_true(left > 1);
    assert_true(moves[grid_slot(grid, layer->map.start)] > 1);
    while (moves[grid_slot(grid, grid_side(grid, player, side))] != left - 1)
        side++;
    free(moves);
    return grid->facts->neighbours[side];
}

static void step_under_the_player(struct game *game)
{
    struct tile player = game_player(game), start = game_layer(game)->map.start;
    struct tile treasure = game_layer(game)->map.exit;
    playing_step(game);
    assert_true(tile_same(game_player(game), player));
    assert_true(tile_same(game_layer(game)->map.start, start));
    assert_true(tile_same(game_layer(game)->map.exit, treasure));
}

static enum outcome move_and_check(struct game *game, enum direction direction)
{
    const struct layer *layer = game_layer(game);
    struct tile target = grid_step(&layer->grid, game_player(game), direction);
    bool wall = !plane_get(&layer->map.walkable, target),
         prize = tile_same(target, layer->map.exit);
    struct plane before = plane_clone(&layer->map.walkable);
    int score = game->play.score, step = layer->state.at.step;
    int pace = layer->settings->play.pace;
    bool shifts = pace && !wall && !prize && (game->play.moves + 1) % pace == 0;
    bool respawns = layer->settings->play.collision == COLLISION_RESPAWN;
    struct tile from = game_player(game);

    enum outcome outcome = playing_move(game, direction);
    layer = game_layer(game);
    assert_int_equal(outcome, wall    ? (respawns ? OUTCOME_RESPAWNED : OUTCOME_BLOCKED)
                              : prize ? OUTCOME_SCORED
                                      : OUTCOME_MOVED);
    assert_int_equal(game->play.score, score + prize);
    assert_true(tile_same(game_player(game), prize || (wall && respawns) ? layer->map.start
                                             : wall                      ? from
                                                                         : target));
    assert_int_equal(plane_same(&before, &layer->map.walkable), !prize && !shifts);
    if (!prize)
        assert_int_equal(layer->state.at.step, step + shifts);
    plane_free(&before);
    return outcome;
}

static void play(const char *preset, enum shape shape)
{
    struct source source = {0};
    struct error error = {0};
    struct game game = {0};
    assert_true(source_load(&source, preset, &error));
    config_set_seed(&source.config, PRIORITY_COMMAND, 1);
    assert_true(game_start(&game, &source.config, &(struct build_context){0}, &error));
    source_free(&source);
    assert_int_equal(game.world.grid.shape, shape);

    const struct shape_facts *facts = game.world.grid.facts;
    struct rng rng = {1};
    int outcomes[OUTCOME_ESCAPED + 1] = {0};
    for (int turn = 0; turn < 1000 * LEVELS && outcomes[OUTCOME_SCORED] < LEVELS; turn++) {
        enum direction direction = check_and_steer(&game);
        int dice = rng_below(&rng, 40);
        if (dice == 0)
            direction = facts->neighbours[rng_below(&rng, facts->side_count)];
        if (dice >= 32)
            step_under_the_player(&game);
        else
            outcomes[move_and_check(&game, direction)]++;
    }
    assert_int_equal(game.play.score, LEVELS);
    assert_true(outcomes[OUTCOME_RESPAWNED] + outcomes[OUTCOME_BLOCKED] > 0);
    game_free(&game);
}

static void a_hundred_square_levels(void **state)
{
    (void)state;
    play("labyrinth", SHAPE_SQUARE);
}

static void a_hundred_hex_levels(void **state)
{
    (void)state;
    play("hex-labyrinth", SHAPE_POINTY);
}

static void a_hundred_levels_that_shift_as_the_player_walks(void **state)
{
    (void)state;
    play("living-labyrinth", SHAPE_POINTY);
}

static void the_treasure_is_seldom_in_a_corner(void **state)
{
    (void)state;
    static const char *const presets[] = {"labyrinth", "hex-labyrinth", "living-labyrinth"};
    for (int i = 0; i < COUNT_OF(presets); i++) {
        struct driver *driver = driver_start(presets[i], "seed=1");
        int corners = 0;
        for (uint64_t seed = 1; seed <= 100; seed++) {
            assert_true(editor_reseed(&driver->explorer.editor, seed));
            const struct layer *layer = driver_layer(driver);
            struct tile at = layer->map.exit;
            corners += MIN(at.col, layer->grid.width - 1 - at.col) <= 3 &&
                       MIN(at.row, layer->grid.height - 1 - at.row) <= 3;
        }
        assert_in_range(corners, 0, 25);
    }
}

static enum outcome walk_on(struct driver *driver)
{
    return editor_move(&driver->explorer.editor, check_and_steer(driver_game(driver)));
}

static void travelling_forfeits_one_point_even_after_saving(void **state)
{
    (void)state;
    struct driver *driver = driver_start("living-labyrinth", "seed=1");
    driver_keys(driver, "t");
    driver_wait(driver, 200);
    driver_keys(driver, "Esc");
    assert_true(driver_layer(driver)->state.at.step > 30);
    assert_true(autosaver_flush(&driver->explorer.editor, false, &(struct error){0}));
    const struct editor *first = &driver->explorer.editor;
    struct driver *resumed = driver_start(shell_defer(free, autosaver_path(first)), "");
    assert_int_equal(game_moves_to_step(driver_game(resumed)),
                     game_moves_to_step(driver_game(driver)));

    for (int level = 0; level < 2; level++) {
        enum outcome outcome = OUTCOME_MOVED;
        for (int moves = 0; moves < 1000 && outcome == OUTCOME_MOVED; moves++)
            outcome = walk_on(resumed);
        assert_int_equal(outcome, level ? OUTCOME_SCORED : OUTCOME_UNEARNED);
        assert_int_equal(driver_game(resumed)->play.score, level);
    }
}

static void travelling_finds_its_way_again_after_each_step(void **state)
{
    (void)state;
    struct driver *driver = driver_start("living-labyrinth", "seed=2");
    driver_keys(driver, "t");
    driver_wait(driver, 20000);
    assert_contains(driver_screen(driver), "Treasure, but no point");
    driver_keys(driver, "U U");
    assert_contains(driver_screen(driver), "Nothing to undo");
}

static void a_cancelled_step_takes_its_move_back(void **state)
{
    (void)state;
    struct driver *driver =
        driver_start("living-labyrinth",
                     "seed=1 play.pace=1 join.method=nearest grid.width=600 grid.height=600");
    struct tile start = game_player(driver_game(driver));
    driver->patience = 1;
    assert_int_equal(walk_on(driver), OUTCOME_BLOCKED);
    assert_true(tile_same(game_player(driver_game(driver)), start));
    assert_int_equal(driver_game(driver)->play.moves, 0);
    assert_int_equal(driver_layer(driver)->state.at.step, 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_hundred_square_levels),
        SHELL_TEST(a_hundred_hex_levels),
        SHELL_TEST(a_hundred_levels_that_shift_as_the_player_walks),
        SHELL_TEST(the_treasure_is_seldom_in_a_corner),
        SHELL_TEST(travelling_forfeits_one_point_even_after_saving),
        SHELL_TEST(travelling_finds_its_way_again_after_each_step),
        SHELL_TEST(a_cancelled_step_takes_its_move_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
