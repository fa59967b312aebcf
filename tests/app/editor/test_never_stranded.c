/* On levels with locks and pools, the player can win after any move, step, edit or undo. */
#include "editor/paint.h"
#include "support/driver.h"
#include "support/solver.h"

/* Walks some way along the route, as it leads past the keys and through the doors. */
static void walk(struct editor *editor, int moves)
{
    const struct game *game = &editor->document.game;
    struct route route =
        visit_route(game_visit(game, game->play.depth), game_layer(game), game_player(game));
    for (int i = 1; i <= moves && i < route.count - 1; i++)
        for (int way = 0; way < DIRECTIONS; way++)
            if (tile_same(oracle_step(&game->world.grid, route.tiles[i - 1], (enum direction)way),
                          route.tiles[i]))
                assert_true(outcome_is_move(editor_move(editor, (enum direction)way)));
    route_free(&route);
}

/* Returns a tile that is likely to matter: a key, a door, or one beside the player. */
static struct tile tile_to_edit(const struct game *game, struct rng *rng)
{
    const thing_list *things = &game_layer(game)->map.things;
    if (things->count && rng_below(rng, 2))
        return things->items[rng_below(rng, (int)things->count)].at;
    return oracle_step(&game->world.grid, game_player(game),
                       (enum direction)rng_below(rng, DIRECTIONS));
}

static void a_solver_wins_from_wherever_the_player_stands(void **state)
{
    (void)state;
    static const char *const stages[] = {"life", "rooms", "[worms,life]", "maze", "dla"};
    static const char *const methods[] = {"nearest", "centroid", "route", "nearest"};
    int with_keys = 0, count = worlds_seed_count(30);
    for (int seed = 0; seed < count; seed++) {
        struct rng rng = {(uint64_t)seed};
        struct driver *driver = driver_start(
            "caverns",
            shell_format("seed=%d grid.shape=%s algorithm=%s join.method=%s join.loops=auto "
                         "join.width=%d locks.count=3 pools.cover=20%%",
                         seed, shape_names[seed % 3], stages[seed % 5], methods[seed % 4],
                         1 + (seed % 7 == 0)));
        struct editor *editor = &driver->explorer.editor;
        for (int action = 0; action < 60; action++) {
            int choice = rng_below(&rng, 10);
            if (choice < 4)
                walk(editor, 1 + rng_below(&rng, 12));
            else if (choice < 6)
                editor_step(editor, rng_below(&rng, 9) - 5);
            else if (choice < 9)
                editor_toggle_state(editor, tile_to_edit(driver_game(driver), &rng));
            else
                editor_undo(editor, 1);
            const struct layer *layer = game_layer(driver_game(driver));
            if (!solver_wins(layer, game_player(driver_game(driver)),
                             game_visit(driver_game(driver), layer->index)->keys, 0))
                fail_msg("seed %d strands the player at action %d", seed, action);
            with_keys += game_visit(driver_game(driver), layer->index)->keys != 0;
        }
    }
    assert_true(with_keys > 10 * count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SHELL_TEST(a_solver_wins_from_wherever_the_player_stands)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
