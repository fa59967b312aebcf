/* What the algorithms and the passes show of their work must be what they then do. */
#include <string.h>

#include "support/worlds.h"
#include "world/pass_record.h"

typedef void trace_check(const struct grid *grid, const struct state *now,
                         const struct trace *trace, const struct state *next);

static struct tile last_tile(const struct trace *trace)
{
    return trace->moves.items[trace->moves.count - 1].tile;
}

/* Traces every step on the way to the end, which must be the map that is made without traces. */
static void check_every_step(const char *words, trace_check *check)
{
    EACH_SHAPE(shape) {
        struct world world = worlds_make("seed=5 grid.width=31 grid.height=23 grid.shape=%s %s",
                                         shape_names[shape], words);
        struct pipeline pipeline = layer_pipeline(&world.layers[0]);
        struct timeline *timeline = timeline_make(0);
        struct state now = {0};
        struct error error = {0};
        assert_true(timeline_seek(timeline, &pipeline, (struct moment){0, 0}, &now, NULL, &error));
        while (now.at.step < now.length) {
            struct trace trace = {0};
            struct state next = state_clone(&now);
            assert_true(timeline_trace(timeline, &pipeline, &now, &trace, NULL, &error));
            assert_true(timeline_seek(timeline, &pipeline, (struct moment){0, now.at.step + 1},
                                      &next, NULL, &error));
            assert_true(trace.caption.text[0]);
            for (size_t i = 1; i < trace.moves.count; i++)
                assert_true(oracle_touch(&world.grid, trace.moves.items[i - 1].tile,
                                         trace.moves.items[i].tile));
            check(&world.grid, &now, &trace, &next);
            trace_free(&trace);
            state_free(&now);
            now = next;
        }
        assert_true(worlds_same_state(&now, &world.layers[0].state));
        state_free(&now);
        timeline_free(timeline);
        world_free(&world);
    }
}

static void check_sticking(const struct grid *grid, const struct state *now,
                           const struct trace *trace, const struct state *next)
{
    (void)grid;
    assert_true(tile_same(last_tile(trace), next->head));
    assert_false(plane_get(&now->floor, next->head));
}

static void check_staying_in_rock(const struct grid *grid, const struct state *now,
                                  const struct trace *trace, const struct state *next)
{
    check_sticking(grid, now, trace, next);
    for (size_t i = 0; i < trace->moves.count; i++)
        assert_false(plane_get(&now->floor, trace->moves.items[i].tile));
}

static void a_dla_walker_ends_on_the_tile_that_is_opened(void **state)
{
    (void)state;
    check_every_step("algorithm=dla dla.mode=inward", check_staying_in_rock);
    check_every_step("algorithm=dla dla.mode=central", check_staying_in_rock);
    check_every_step("algorithm=dla dla.mode=outward dla.core=6", check_sticking);
}

static int retreats;

/* A walker backs up only the way that it came, and never visits a tile of its path twice. */
static void check_backing_up(const struct grid *grid, const struct state *now,
                             const struct trace *trace, const struct state *next)
{
    struct tile stack[31 * 23] = {now->head};
    struct plane path = plane_clone(&now->floor);
    int depth = 0;
    assert_true(tile_same(trace->moves.items[0].tile, now->head));
    for (size_t i = 1; i < trace->moves.count; i++) {
        struct trace_move move = trace->moves.items[i];
        if (move.back) {
            assert_true(depth > 0);
            plane_put(&path, stack[depth--], false);
            assert_true(tile_same(stack[depth], move.tile));
            retreats++;
        } else {
            assert_false(plane_get(&path, move.tile));
            plane_put(&path, stack[++depth] = move.tile, true);
        }
    }
    assert_int_equal(depth, 0);
    assert_true(oracle_touch(grid, now->head, next->head));
    plane_free(&path);
}

static void check_revisiting(const struct grid *grid, const struct state *now,
                             const struct trace *trace, const struct state *next)
{
    for (size_t i = 0; i < trace->moves.count; i++)
        assert_true(plane_get(&now->floor, trace->moves.items[i].tile));
    assert_true(oracle_touch(grid, last_tile(trace), next->head));
}

static void a_walk_backs_out_of_its_dead_ends(void **state)
{
    (void)state;
    check_every_step("algorithm=walk", check_backing_up);
    check_every_step("algorithm=walk walk.size=600 walk.attempts=40", check_backing_up);
    check_every_step("algorithm=walk walk.revisit=true", check_revisiting);
    assert_true(retreats > 100);
}

static void check_heading(const struct grid *grid, const struct state *now,
                          const struct trace *trace, const struct state *next)
{
    (void)grid;
    if (!trace->ahead_count)
        return;
    assert_true(tile_same(trace->ahead[0], next->head));
    struct tile far = trace->ahead[trace->ahead_count - 1];
    assert_true(!strstr(trace->caption.text, "north") || far.row < now->head.row);
    assert_true(!strstr(trace->caption.text, "south") || far.row > now->head.row);
    assert_true(!strstr(trace->caption.text, "west") || far.col < now->head.col);
    assert_true(!strstr(trace->caption.text, "east") || far.col >= now->head.col);
}

static void a_worm_goes_where_it_heads(void **state)
{
    (void)state;
    check_every_step("algorithm=worms", check_heading);
}

static void the_passes_lead_frame_by_frame_from_the_state_to_the_map(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct world world =
            worlds_make("seed=3 grid.shape=%s grid.width=61 grid.height=41 join.loops=2 "
                        "join.landing=2 pools.cover=15%% locks.count=1",
                        shape_names[shape]);
        const struct layer *layer = &world.layers[0];
        struct pass_record record;
        struct error error = {0};
        assert_true(pass_record_make(&record, layer, NULL, &error));
        struct tile_map map = state_to_map(&layer->state, layer->state.catalogue);
        int tunnels = 0, longest = 0;
        for (int number = 0; number < record.frame_count; number++) {
            struct pass_frame frame = pass_record_frame(&record, number);
            EACH_TILE(&world.grid, 1, tile)
                if (tile_map_get(&map, tile) != tile_map_get(&frame.map, tile))
                    assert_true(plane_get(&frame.changed, tile));
            if (frame.digging && strcmp(frame.pass, "join") == 0) {
                assert_int_equal(oracle_count_islands(&world.grid, &frame.changed), 1);
                assert_true(plane_count(&frame.changed) >= longest);
                longest = plane_count(&frame.changed);
                tunnels++;
            }
            tile_map_free(&map);
            map = tile_map_clone(&frame.map);
            pass_frame_free(&frame);
        }
        assert_true(tunnels > 3);
        assert_true(tile_same(map.exit, layer->map.exit));
        assert_int_equal(tile_map_hash(&map, (struct rng){0}).state,
                         tile_map_hash(&layer->map, (struct rng){0}).state);
        tile_map_free(&map);
        pass_record_free(&record);
        world_free(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dla_walker_ends_on_the_tile_that_is_opened),
        cmocka_unit_test(a_walk_backs_out_of_its_dead_ends),
        cmocka_unit_test(a_worm_goes_where_it_heads),
        cmocka_unit_test(the_passes_lead_frame_by_frame_from_the_state_to_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
