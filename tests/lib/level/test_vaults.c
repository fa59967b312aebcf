/* Vaults appear exactly as they are drawn, however they are turned. */
#include <math.h>

#include "support/worlds.h"

/* Three things that are not in a line fix where every other tile must be. */
#define LEGEND "legend={x:~x,y:~y,z:~z}"
#define ROWS(end) \
    "########" end "#.^.:.##" end "#..xy..+" end "#=.z..##" end "#..-..##" end "########"

static struct tile find_thing(const struct layer *layer, char glyph)
{
    LIST_EACH(layer->map.things, thing)
        if (thing->glyph == glyph)
            return thing->at;
    fail_msg("the thing %c is missing", glyph);
    return NO_TILE;
}

/* Returns the tile of `to` that lies as far from each of the things as `tile` does in `from`. */
static struct tile match(const struct layer *from, struct tile tile, const struct layer *to)
{
    EACH_TILE(&to->grid, 0, other) {
        double error = 0;
        for (const char *glyph = "xyz"; *glyph; glyph++)
            error += fabs(oracle_distance(&from->grid, tile, find_thing(from, *glyph)) -
                          oracle_distance(&to->grid, other, find_thing(to, *glyph)));
        if (error < 0.001)
            return other;
    }
    fail_msg("[%d, %d] has no counterpart", tile.col, tile.row);
    return NO_TILE;
}

static struct world make(enum shape shape, int seed, const char *words)
{
    return worlds_make("seed=%d grid.shape=%s pools.cover=30%% join.width=2 join.loops=auto "
                       "vaults=[{layout:~\"" ROWS("\\n") "\",legend:~{x:~x,y:~y,z:~z}%s}]",
                       seed, shape_names[shape], words);
}

static void every_tile_keeps_its_place_in_every_turn(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct world drawn = worlds_make("grid.shape=%s algorithm=none join.method=none " LEGEND
                                         " layout=" ROWS("/"),
                                         shape_names[shape]);
        struct tile corner = find_thing(drawn.layers, 'x');
        corner = (struct tile){corner.col - 3, corner.row - 2};
        unsigned turns = 0;
        for (int seed = 0; seed < 40; seed++) {
            struct world world = make(shape, seed, "");
            for (int i = 0; i < 8 * 6; i++) {
                struct tile tile = {corner.col + i % 8, corner.row + i / 8};
                assert_int_equal(
                    tile_map_get(&world.layers[0].map, match(drawn.layers, tile, world.layers)),
                    tile_map_get(&drawn.layers[0].map, tile));
            }
            struct tile x = find_thing(world.layers, 'x'), y = find_thing(world.layers, 'y');
            for (int way = 0; way < DIRECTIONS; way++)
                turns |= (unsigned)tile_same(oracle_step(&world.grid, x, (enum direction)way), y)
                         << way;
            assert_true(oracle_connected(&world.grid, &world.layers[0].map.walkable,
                                         world.layers[0].map.start, x));
            world_free(&world);
        }
        assert_int_equal(__builtin_popcount(turns), shape == SHAPE_SQUARE ? 4 : 6);
        world_free(&drawn);
    }
}

static void a_vault_stays_put_at_every_step(void **state)
{
    (void)state;
    struct world world = make(SHAPE_POINTY, 1, ",turn:~false");
    struct tile x = find_thing(world.layers, 'x');
    for (int step = 0; step < 7; step++) {
        assert_true(world_seek(&world, 0, (struct moment){0, step}, &(struct build_context){0},
                               &(struct error){0}));
        assert_tile_equal(find_thing(world.layers, 'x'), x);
        assert_tile_equal(find_thing(world.layers, 'y'), ((struct tile){x.col + 1, x.row}));
    }
    world_free(&world);
}

static void count_chance_and_place_are_obeyed(void **state)
{
    (void)state;
    size_t copies = 0;
    for (int seed = 0; seed < 500; seed++) {
        struct world world =
            worlds_make("seed=%d vaults=[{layout:~\"^?\\n??\",count:~4,chance:~50%%},"
                        "{layout:~\"-?\\n??\",at:~[5,6]},{layout:~\"=?\\n??\",at:~exit}]",
                        seed);
        const struct tile_map *map = &world.layers[0].map;
        assert_int_equal(tile_map_get(map, (struct tile){5, 6}), TILE_SHALLOWS);
        assert_int_equal(tile_map_get(map, map->exit), TILE_BRIDGE);
        assert_int_equal(tile_map_count(map, TILE_LAVA), map->vaults.count - 2);
        copies += map->vaults.count - 2;
        world_free(&world);
    }
    assert_in_range(copies, 930, 1070);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tile_keeps_its_place_in_every_turn),
        cmocka_unit_test(a_vault_stays_put_at_every_step),
        cmocka_unit_test(count_chance_and_place_are_obeyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
