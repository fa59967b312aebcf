#include <math.h>

#include "base/rng.h"
#include "grid/route.h"
#include "support/playing.h"
#include "support/tmux.h"
#include "views/view.h"

static const char *const living =
    "life.rule=B2/S34;life.alive=wall;life.fill=30%;join.method=route";

/* What the explorer does for one key. */
static enum outcome stride(struct game *game, struct pose *pose, enum stride way)
{
    enum direction direction = NORTH;
    enum outcome outcome = OUTCOME_MOVED;
    pose_follow(pose, game_visit(game, 0), game_layer(game), game_player(game));
    if (pose_move(pose, game_layer(game), way, &direction)) {
        assert_true(grid_has_direction(&game->world.grid, direction));
        outcome = playing_move(game, direction);
    }
    if (outcome == OUTCOME_MOVED || outcome == OUTCOME_BLOCKED)
        assert_true(tile_same(pose->tile, game_player(game)));
    pose_follow(pose, game_visit(game, 0), game_layer(game), game_player(game));
    return outcome;
}

static void assert_clear_of_walls(const struct game *game, const struct pose *pose)
{
    const struct layer *layer = game_layer(game);
    struct vector centre = geometry_centre(&layer->grid, game_player(game));
    for (int side = 0; side < layer->grid.facts->side_count; side++) {
        struct vector normal = geometry_normal(&layer->grid, side);
        double out =
            (pose->position.x - centre.x) * normal.x + (pose->position.y - centre.y) * normal.y;
        assert_true(out < 0.52);
    }
    for (int i = 0; i < 24; i++) {
        struct vector rim = {pose->position.x + 0.98 * POSE_RADIUS * cos(i * M_PI / 12),
                             pose->position.y + 0.98 * POSE_RADIUS * sin(i * M_PI / 12)};
        assert_true(plane_get(&layer->map.walkable, geometry_locate(&layer->grid, rim)));
    }
}

static void face(struct pose *pose, struct vector target)
{
    double angle = atan2(target.x - pose->position.x, pose->position.y - target.y);
    pose_turn(pose, (int)lround(angle / (2 * M_PI) * POSE_NOTCHES) - pose->heading);
}

static enum outcome walk_to_goal(struct game *game, struct pose *pose)
{
    for (int strides = 0; strides < 2000; strides++) {
        const struct layer *layer = game_layer(game);
        struct route route =
            route_find(&layer->grid, &layer->map.walkable, game_player(game), layer->map.exit);
        assert_true(route.count > 1);
        pose_follow(pose, NULL, layer, game_player(game));
        face(pose, geometry_centre(&layer->grid, route.tiles[1]));
        route_free(&route);
        enum outcome outcome = stride(game, pose, STRIDE_FORWARD);
        if (outcome > OUTCOME_MOVED)
            return outcome;
    }
    return OUTCOME_BLOCKED;
}

static void walking_reaches_stairs_exit_and_treasure(void **state)
{
    (void)state;
    for (int seed = 0; seed < 12; seed++) {
        bool treasure = seed % 2;
        struct game game = playing_start("seed=%d;grid.shape=%s;layers=2;play.goal=%s", seed,
                                         shape_names[seed % 3], treasure ? "treasure" : "exit");
        struct pose pose = {0};
        assert_int_equal(walk_to_goal(&game, &pose), OUTCOME_DESCENDED);
        assert_int_equal(pose.layer, 1);
        assert_int_equal(walk_to_goal(&game, &pose), treasure ? OUTCOME_SCORED : OUTCOME_ESCAPED);
        assert_int_equal(game.play.score, treasure);
        game_free(&game);
    }
}

static void no_stride_enters_a_wall_even_as_they_grow(void **state)
{
    (void)state;
    struct rng rng = {1};
    for (int seed = 0; seed < 12; seed++) {
        struct game game =
            playing_start("seed=%d;grid.shape=%s;play.goal=treasure;play.collision=%s;%s", seed,
                          shape_names[seed % 3], seed % 4 ? "block" : "respawn", living);
        struct pose pose = {0};
        for (int strides = 0; strides < 2000; strides++) {
            if (!rng_below(&rng, 6))
                pose_turn(&pose, rng_below(&rng, 13) - 6);
            if (!rng_below(&rng, 30))
                playing_step(&game);
            stride(&game, &pose, (enum stride)(rng_below(&rng, 4) ? 0 : rng_below(&rng, 4)));
            assert_clear_of_walls(&game, &pose);
        }
        assert_true(game.play.moves > 50);
        game_free(&game);
    }
}

static void two_walls_that_meet_at_a_corner_are_shut(void **state)
{
    (void)state;
    for (int heading = 0; heading < POSE_NOTCHES; heading++) {
        struct game game = playing_start("grid.shape=square;algorithm=none;join.method=none;layout="
                                         "#####\n#.#.#\n##<##\n#.#>#\n#####\n");
        struct pose pose = {0};
        stride(&game, &pose, STRIDE_FORWARD);
        pose_turn(&pose, heading - pose.heading);
        for (int strides = 0; strides < 20; strides++)
            stride(&game, &pose, STRIDE_FORWARD);
        assert_true(tile_same(game_player(&game), (struct tile){2, 2}));
        assert_clear_of_walls(&game, &pose);
        game_free(&game);
    }
}

static struct game corridor(const char *collision)
{
    return playing_start("grid.shape=square;algorithm=none;play.collision=%s;layout="
                         "#########\n#########\n#<.....>#\n#########\n#########\n",
                         collision);
}

static void a_glancing_stride_slides_and_a_square_one_is_blocked(void **state)
{
    (void)state;
    struct game game = corridor("block");
    struct pose pose = {0};
    pose_follow(&pose, game_visit(&game, 0), game_layer(&game), game_player(&game));
    assert_int_equal(pose.heading, POSE_NOTCHES / 4);

    pose_turn(&pose, -POSE_NOTCHES / 8);
    for (int strides = 0; strides < 12; strides++)
        assert_int_equal(stride(&game, &pose, STRIDE_FORWARD), OUTCOME_MOVED);
    assert_int_equal(game_player(&game).col, 4);
    pose_turn(&pose, -POSE_NOTCHES / 8);
    assert_int_equal(stride(&game, &pose, STRIDE_FORWARD), OUTCOME_BLOCKED);
    game_free(&game);
}

static void touching_a_wall_respawns(void **state)
{
    (void)state;
    for (int strides = 0; strides <= 6; strides += 6) {
        struct game game = corridor("respawn");
        struct pose pose = {0};
        for (int i = 0; i < strides; i++)
            assert_int_equal(stride(&game, &pose, STRIDE_FORWARD), OUTCOME_MOVED);
        assert_int_equal(stride(&game, &pose, STRIDE_LEFT), OUTCOME_RESPAWNED);
        struct vector start = geometry_centre(&game.world.grid, (struct tile){1, 2});
        assert_memory_equal(&pose.position, &start, sizeof start);
        game_free(&game);
    }
}

static void a_move_on_the_grid_turns_the_pose_along_it(void **state)
{
    (void)state;
    struct game game = corridor("block");
    struct pose pose = {0};
    playing_move(&game, EAST);
    pose_follow(&pose, game_visit(&game, 0), game_layer(&game), game_player(&game));
    playing_move(&game, WEST);
    pose_follow(&pose, game_visit(&game, 0), game_layer(&game), game_player(&game));
    assert_float_equal(pose_facing(&pose).x, -1, 1e-6);
    game_free(&game);
}

static void the_explorer_is_escaped_in_first_person(void **state)
{
    (void)state;
    shell_write("bend.yaml", "grid: {shape: square}\nalgorithm: none\nlayout: |\n"
                             "  ######\n  #<..##\n  ###.##\n  ###>##\n  ######\n");
    struct tmux *tmux = tmux_start(80, 24, "hexcave bend.yaml");
    tmux_wait(tmux, " seed ");
    tmux_keys(tmux, "F");
    tmux_wait(tmux, "exit 4");
    tmux_keys(tmux, "w w w w w w w w w w Right Right Right Right Right Right w w w w w w w w");
    tmux_wait(tmux, "You escaped");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walking_reaches_stairs_exit_and_treasure),
        cmocka_unit_test(no_stride_enters_a_wall_even_as_they_grow),
        cmocka_unit_test(two_walls_that_meet_at_a_corner_are_shut),
        cmocka_unit_test(a_glancing_stride_slides_and_a_square_one_is_blocked),
        cmocka_unit_test(touching_a_wall_respawns),
        cmocka_unit_test(a_move_on_the_grid_turns_the_pose_along_it),
        SHELL_TEST(the_explorer_is_escaped_in_first_person),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
