/* Wave function collapse. HEXCAVE_SEEDS sets how many seeds to try for each built-in drawing. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms/sample/swatch.h"
#include "grid/geometry.h"
#include "support/worlds.h"
#include "world/flatten.h"

/* The oracle finds and turns windows with trigonometry, and holds each as a string of glyphs. */
struct window {
    char glyphs[26];
};

struct oracle {
    struct swatch swatch;
    int size;
    struct vector offsets[25];
    LIST_OF(struct window) windows; /* sorted */
};

static struct tile tile_near(const struct grid *grid, struct tile tile, struct vector offset)
{
    struct vector centre = geometry_centre(grid, tile);
    return geometry_locate(grid, (struct vector){centre.x + offset.x, centre.y + offset.y});
}

/* Steps back by whole repetitions, each sheared by half a tile if it has an odd number of lines. */
static char repeating_glyph(const struct swatch *swatch, struct tile tile)
{
    const struct grid *grid = &swatch->grid;
    double across = grid->shape == SHAPE_FLAT ? sqrt(0.75) : 1;
    double down = grid->shape == SHAPE_POINTY ? sqrt(0.75) : 1;
    while (!grid_contains(grid, tile)) {
        int x = (tile.col < 0) - (tile.col >= grid->width);
        int y = (tile.row < 0) - (tile.row >= grid->height);
        struct vector back = {x * grid->width * across, y * grid->height * down};
        back.x += grid->shape == SHAPE_POINTY ? y * (grid->height % 2) / 2.0 : 0;
        back.y += grid->shape == SHAPE_FLAT ? x * (grid->width % 2) / 2.0 : 0;
        tile = tile_near(grid, tile, back);
    }
    return builtin_catalogue.kinds[swatch->kinds[tile.row * grid->width + tile.col]].glyph;
}

static int compare_windows(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct window));
}

static void add_windows(struct oracle *oracle, double angle, int mirror)
{
    EACH_TILE(&oracle->swatch.grid, 0, tile) {
        struct window window = {""};
        for (int i = 0; i < oracle->size; i++) {
            struct vector at = {oracle->offsets[i].x * mirror, oracle->offsets[i].y};
            at = (struct vector){at.x * cos(angle) - at.y * sin(angle),
                                 at.x * sin(angle) + at.y * cos(angle)};
            window.glyphs[i] =
                repeating_glyph(&oracle->swatch, tile_near(&oracle->swatch.grid, tile, at));
        }
        LIST_ADD(oracle->windows, window);
    }
}

static struct oracle oracle_make(const char *text, enum shape shape, int radius, bool turn)
{
    struct oracle oracle = {0};
    assert_true(swatch_read(&oracle.swatch,
                            (struct drawn_rows){text, .catalogue = &builtin_catalogue}, shape,
                            &(struct error){0}));
    if (radius > 1 && !strchr(text, '\n')) { /* A built-in drawing then has more wall round it. */
        struct swatch drawn = oracle.swatch;
        oracle.swatch = swatch_make(shape, drawn.grid.width + 3, drawn.grid.height + 3);
        EACH_TILE(&drawn.grid, 0, tile)
            *swatch_at(&oracle.swatch, tile) = *swatch_at(&drawn, tile);
        swatch_free(&drawn);
    }
    struct grid grid = grid_make(shape, 9, 9);
    struct vector middle = geometry_centre(&grid, grid_centre(&grid));
    EACH_TILE(&grid, 0, tile) {
        struct vector at = geometry_centre(&grid, tile);
        if (grid_moves(&grid, tile, grid_centre(&grid)) <= radius)
            oracle.offsets[oracle.size++] = (struct vector){at.x - middle.x, at.y - middle.y};
    }
    int sides = grid.facts->side_count;
    for (int way = 0; way < (turn ? 2 * sides : 1); way++)
        add_windows(&oracle, way * 2 * acos(-1) / sides, way < sides ? 1 : -1);
    qsort(oracle.windows.items, oracle.windows.count, sizeof(struct window), compare_windows);
    return oracle;
}

static void oracle_free(struct oracle *oracle)
{
    swatch_free(&oracle->swatch);
    free(oracle->windows.items);
}

/*
 * Counts the windows of a result that the drawing lacks, of those centred `margin` from the edge.
 */
static int count_foreign(const struct oracle *oracle, const struct layer *layer, int margin)
{
    int count = 0;
    EACH_TILE(&layer->grid, margin, tile) {
        struct window window = {""};
        for (int i = 0; i < oracle->size; i++) {
            struct tile at = tile_near(&layer->grid, tile, oracle->offsets[i]);
            window.glyphs[i] = builtin_catalogue.kinds[state_get(&layer->state, at)].glyph;
        }
        count += !bsearch(&window, oracle->windows.items, oracle->windows.count, sizeof window,
                          compare_windows);
    }
    return count;
}

/* Returns false, with the reason in `error`, if the drawing and the words give no world. */
static bool try_sample(struct world *world, const char *drawing, const char *words,
                       struct error *error)
{
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PRESET, "algorithm=sample %s", words);
    config_set(&config, (struct assignment){SETTING(sample.layout),
                                            {PRIORITY_PRESET, .layer = ALL_LAYERS},
                                            .value.layout.text = drawing});
    bool made = world_make(world, &config, error);
    bool ok = made && world_need(world, 0, &(struct build_context){.bare = true}, error);
    if (made && !ok)
        world_free(world);
    config_free(&config);
    return ok;
}

static struct world sample_of(const char *drawing, const char *words)
{
    struct world world;
    struct error error = {0};
    if (!try_sample(&world, drawing, words, &error))
        fail_msg("%s\n%s\n%s", words, drawing, error.text);
    return world;
}

static const char *refusal_of(const char *drawing, const char *words)
{
    struct world world;
    struct error error = {0};
    assert_false(try_sample(&world, drawing, words, &error));
    return shell_format("%s", error.text);
}

static void every_window_occurs_in_each_built_in_drawing(void **state)
{
    (void)state;
    for (const char *const *name = builtin_swatch_names; *name; name++) {
        EACH_SHAPE(shape) {
            struct oracle oracle = oracle_make(*name, shape, 1, true);
            for (int seed = 0; seed < worlds_seed_count(8); seed++) {
                struct world world = sample_of(
                    *name, shell_format("seed=%d grid.shape=%s", seed, shape_names[shape]));
                const struct layer *layer = &world.layers[0];
                assert_int_equal(count_foreign(&oracle, layer, 1), 0); /* even with the ring */
                assert_int_equal(oracle_count_islands(&world.grid, &layer->map.walkable), 1);
                assert_true(8 * plane_count(&layer->state.floor) > grid_interior(&world.grid));
                world_free(&world);
            }
            oracle_free(&oracle);
        }
    }
}

static void each_kind_keeps_about_its_drawn_share(void **state)
{
    (void)state;
    int seeds = worlds_seed_count(12), misses = 0;
    EACH_SHAPE(shape) {
        struct oracle oracle = oracle_make("lakes", shape, 1, false);
        int drawn[MAX_KINDS] = {0}, size = oracle.swatch.grid.width * oracle.swatch.grid.height;
        for (int i = 0; i < size; i++)
            drawn[oracle.swatch.kinds[i]]++;
        for (int seed = 0; seed < seeds; seed++) {
            struct world world =
                sample_of("lakes", shell_format("seed=%d grid.shape=%s join.method=none", seed,
                                                shape_names[shape]));
            bool missed = false;
            KINDS_EACH(&builtin_catalogue, kind) {
                int made = tile_map_count(&world.layers[0].map, kind) * size,
                    due = drawn[kind] * grid_interior(&world.grid);
                missed |= 2 * made < due || made > 2 * due;
            }
            misses += missed;
            world_free(&world);
        }
        oracle_free(&oracle);
    }
    assert_in_range(misses, 0, 3 * seeds / 50);
}

/* No course of the wall can end against a ring of wall, so the ring has to give way. */
static void bricks_keep_their_courses(void **state)
{
    (void)state;
    for (int seed = 0; seed < 5; seed++) {
        struct world world = sample_of(
            "...#......\n...#......\n##########\n.......#..\n.......#..\n.......#..\n##########\n.."
            ".#......\n",
            shell_format("seed=%d grid.shape=square sample.turn=false join.method=none", seed));
        assert_true(world.layers[0].islands > 8);
        assert_int_equal(world.layers[0].notes.count, 0);
        world_free(&world);
    }
}

static void a_drawing_that_can_only_repeat_gets_a_note(void **state)
{
    (void)state;
    struct world world = sample_of("#.##\n#.#.\n###.\n....\n", "seed=1 grid.shape=square");
    assert_int_equal(world.layers[0].notes.count, 1);
    assert_contains(world.layers[0].notes.items[0], "can only repeat");
    world_free(&world);
}

static void wider_windows_and_upright_drawings_hold_too(void **state)
{
    (void)state;
    for (int trial = 0; trial < 9; trial++) {
        int radius = trial < 3 ? 1 : 2;
        bool turn = trial >= 6;
        struct oracle oracle = oracle_make("halls", (enum shape)(trial % 3), radius, turn);
        struct world world = sample_of(
            "halls", shell_format("seed=%d grid.shape=%s sample.radius=%d sample.turn=%s", trial,
                                  shape_names[trial % 3], radius, turn ? "true" : "false"));
        assert_int_equal(count_foreign(&oracle, &world.layers[0], radius + 1), 0);
        world_free(&world);
        oracle_free(&oracle);
    }
}

/* Scribbles a few strokes, of up to three kinds, on a swatch of any size. */
/* Returns the rows that a user would draw for a swatch. The caller frees them. */
static char *rows_of(const struct swatch *swatch)
{
    struct sink text = {0};
    for (struct tile tile = {0, 0}; tile.row < swatch->grid.height; tile.row++) {
        for (tile.col = 0; tile.col < swatch->grid.width; tile.col++) {
            if (swatch->grid.shape == SHAPE_POINTY && (tile.col > 0 || tile.row % 2))
                sink_put_char(&text, ' ');
            sink_put_char(&text, builtin_catalogue.kinds[*swatch_at(swatch, tile)].glyph);
        }
        sink_put_char(&text, '\n');
    }
    return sink_take_text(&text);
}

static char *scribble(enum shape shape, struct rng *rng)
{
    static const enum tile_kind kinds[] = {TILE_FLOOR, TILE_FLOOR, TILE_WATER, TILE_FLOOR,
                                           TILE_DOOR};
    int width = 3 + rng_below(rng, 12), height = 3 + rng_below(rng, 12);
    struct swatch swatch = swatch_make(shape, width, height);
    for (int stroke = rng_below(rng, COUNT_OF(kinds)); stroke >= 0; stroke--) {
        struct tile at = {rng_below(rng, width), 0};
        int side = 0;
        for (int left = 2 + rng_below(rng, width * height / 3); left > 0; left--) {
            *swatch_at(&swatch, at) = (uint8_t)kinds[stroke];
            side = rng_below(rng, 3) ? side : rng_below(rng, swatch.grid.facts->side_count);
            at = grid_side(&swatch.grid, at, side);
        }
    }
    char *text = rows_of(&swatch);
    struct swatch again;
    assert_true(swatch_read(&again, (struct drawn_rows){text, .catalogue = &builtin_catalogue},
                            shape, &(struct error){0}));
    assert_true(grid_same(&again.grid, &swatch.grid));
    assert_memory_equal(again.kinds, swatch.kinds, (size_t)(width * height));
    swatch_free(&again);
    swatch_free(&swatch);
    return text;
}

static void any_scribble_is_continued(void **state)
{
    (void)state;
    for (int trial = 0; trial < worlds_seed_count(60); trial++) {
        struct rng rng = {(uint64_t)trial};
        enum shape shape = (enum shape)(trial % 3);
        char *text = scribble(shape, &rng);
        struct oracle oracle = oracle_make(text, shape, 1, trial % 2);
        struct world world =
            sample_of(text, shell_format("seed=%d grid.shape=%s sample.turn=%s", trial,
                                         shape_names[shape], trial % 2 ? "true" : "false"));
        assert_int_equal(count_foreign(&oracle, &world.layers[0], 2), 0);
        world_free(&world);
        oracle_free(&oracle);
        free(text);
    }
}

static void a_river_that_cannot_end_runs_off_the_edge(void **state)
{
    (void)state;
    struct world world = sample_of("######\n#..###\n#..###\n######\n~~~~~~\n######\n",
                                   "seed=1 grid.shape=square grid.height=60 sample.turn=false");
    struct tile_map unjoined = state_to_map(&world.layers[0].state, world.catalogue);
    int water = tile_map_count(&unjoined, TILE_WATER);
    tile_map_free(&unjoined);
    assert_true(water > 0 && water % (world.grid.width - 2) == 0);
    assert_true(tile_map_count(&world.layers[0].map, TILE_BRIDGE) > 0);
    world_free(&world);
}

static void the_legend_explains_the_drawing(void **state)
{
    (void)state;
    const char *words = "seed=4 grid.shape=square";
    struct world usual = sample_of("#####\n#.~.#\n#...#\n#####\n", words);
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PRESET,
                  "%s algorithm=sample sample.layout=xxxxx/x.#.x/x<..x/xxxxx", words);
    worlds_assign(&config, PRIORITY_PRESET, "legend={\"x\":\"wall\",\"#\":\"water\"}");
    struct world other = worlds_from_config(&config);
    assert_true(worlds_same_state(&usual.layers[0].state, &other.layers[0].state));

    /* A saved preset rewrites `legend` for the layout's sake, so the drawing must carry its own. */
    struct config flat = flatten(other.resolved);
    assert_true(resolved_matches(other.resolved, &flat));
    config_free(&flat);
    config_free(&config);
    world_free(&usual);
    world_free(&other);
}

static void what_came_before_is_kept(void **state)
{
    (void)state;
    for (int trial = 0; trial < 12; trial++) {
        const char *base =
            shell_format("seed=%d grid.shape=%s rooms.count=3", trial, shape_names[trial % 3]);
        const char *first = trial % 2 ? "rooms" : "life";
        struct world before = worlds_make("%s algorithm=%s", base, first);
        struct world after = worlds_make("%s algorithm=[%s,sample] %s", base, first,
                                         trial % 4 == 0 ? "stages.2.within=[moss,ice]" : "");
        int changed = 0;
        EACH_TILE(&after.grid, 1, tile) {
            enum tile_kind was = state_get(&before.layers[0].state, tile);
            enum biome biome = layer_biome(&after.layers[0], tile);
            bool free =
                trial % 4 == 0 ? biome == BIOME_MOSS || biome == BIOME_ICE : was == TILE_WALL;
            bool same = state_get(&after.layers[0].state, tile) == was;
            assert_true(free || same);
            changed += !same;
        }
        assert_true(changed > 10);
        world_free(&before);
        world_free(&after);
    }
}

/* The layout has the corner of a room and a corridor, which the result must complete. */
static void a_layout_is_continued_in_the_style_of_the_drawing(void **state)
{
    (void)state;
    struct oracle oracle = oracle_make("halls", SHAPE_SQUARE, 1, true);
    for (int seed = 0; seed < 10; seed++) {
        struct config config = {0};
        worlds_assign(&config, PRIORITY_PRESET, "sample.layout=halls");
        worlds_assign(&config, PRIORITY_PRESET,
                      "seed=%d grid.shape=square algorithm=sample "
                      "layout=#########/#.#######/#..######/#.......#/#########",
                      seed);
        worlds_assign(&config, PRIORITY_COMMAND, "grid.width=31 grid.height=21");
        struct world world = worlds_from_config(&config);
        const struct layer *layer = &world.layers[0];
        PLANE_EACH(&layer->settings->layout->map.walkable, tile)
            assert_int_equal(state_get(&layer->state, tile), TILE_FLOOR);
        assert_int_equal(count_foreign(&oracle, layer, 1), 0);
        world_free(&world);
        config_free(&config);
    }
    oracle_free(&oracle);
}

static void the_pillars_and_water_of_a_drawn_room_stay(void **state)
{
    (void)state;
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PRESET,
                  "seed=1 grid.shape=square algorithm=sample "
                  "layout=#########/#.......#/#.#.-.#.#/#.......#/#########");
    worlds_assign(&config, PRIORITY_COMMAND, "grid.width=31 grid.height=21");
    struct world world = worlds_from_config(&config);
    const struct layer *layer = &world.layers[0];
    for (struct tile tile = {12, 9}; tile.row <= 11; tile.row++)
        for (tile.col = 12; tile.col <= 18; tile.col++)
            assert_int_equal(state_get(&layer->state, tile),
                             tile_map_get(&layer->settings->layout->map, tile));
    assert_int_equal(state_get(&layer->state, (struct tile){15, 10}), TILE_SHALLOWS);
    assert_true(plane_count(&layer->state.floor) > 100);
    world_free(&world);
    config_free(&config);
}

static void stepping_decides_one_tile_at_a_time_and_spares_what_is_drawn(void **state)
{
    (void)state;
    struct world done = sample_of("lakes", "seed=3"), world = sample_of("lakes", "seed=3");
    const struct state *now = &world.layers[0].state;
    struct build_context build = {0};
    struct error error = {0};
    for (int step = 0; step < 703; step += 117) {
        assert_true(world_seek(&world, 0, (struct moment){0, step}, &build, &error));
        assert_int_equal(plane_count(&now->undecided), 703 - step);
        EACH_TILE(&world.grid, 1, tile)
            assert_int_equal(state_get(now, tile), state_is_undecided(now, tile)
                                                       ? TILE_WALL
                                                       : state_get(&done.layers[0].state, tile));
    }
    assert_true(
        world_edit(&world, 0, TILE_LAVA, &(struct tile_span){19, 37, 37}, 1, &build, &error));
    assert_true(world_seek(&world, 0, MOMENT_FINISHED, &build, &error));
    assert_null(now->undecided.words);
    assert_int_equal(state_get(now, (struct tile){37, 19}), TILE_LAVA);
    world_free(&done);
    world_free(&world);
}

static const char *noise(int side, int kinds)
{
    struct swatch swatch = swatch_make(SHAPE_SQUARE, side, side);
    struct rng rng = {1};
    for (int i = 0; i < side * side; i++)
        swatch.kinds[i] = (uint8_t)rng_below(&rng, kinds);
    char *text = rows_of(&swatch);
    swatch_free(&swatch);
    return shell_defer(free, text);
}

static void a_drawing_that_is_no_use_is_refused_with_the_cause(void **state)
{
    (void)state;
    assert_contains(refusal_of("hals", ""), "a built-in drawing (halls, ");
    assert_contains(refusal_of("##\n#~\n", ""), "no tile that can be walked on");
    assert_contains(refusal_of("##\n#x\n", ""), "the glyph x has no meaning");
    assert_contains(refusal_of(noise(129, 2), ""), "at most 128 tiles a side");
    assert_contains(refusal_of(noise(60, 5), "grid.shape=square"),
                    "more than 4096 different windows");
    assert_contains(refusal_of("..#.~...\n..~#~#.#\n#~.~~~#.\n#~#~..~#\n"
                               "...~~#~.\n.~.#~##~\n.~~~#~..\n#~.~##~#\n",
                               "seed=1"),
                    "cannot be continued");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_window_occurs_in_each_built_in_drawing),
        SHELL_TEST(wider_windows_and_upright_drawings_hold_too),
        SHELL_TEST(each_kind_keeps_about_its_drawn_share),
        SHELL_TEST(bricks_keep_their_courses),
        SHELL_TEST(a_drawing_that_can_only_repeat_gets_a_note),
        SHELL_TEST(any_scribble_is_continued),
        SHELL_TEST(a_river_that_cannot_end_runs_off_the_edge),
        SHELL_TEST(the_legend_explains_the_drawing),
        SHELL_TEST(what_came_before_is_kept),
        SHELL_TEST(a_layout_is_continued_in_the_style_of_the_drawing),
        SHELL_TEST(the_pillars_and_water_of_a_drawn_room_stay),
        SHELL_TEST(stepping_decides_one_tile_at_a_time_and_spares_what_is_drawn),
        SHELL_TEST(a_drawing_that_is_no_use_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
