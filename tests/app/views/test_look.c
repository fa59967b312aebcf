/* The palette and the light, and the promises that the views make about what can be seen. */
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "support/playing.h"
#include "support/shell.h"
#include "term/inks.h"
#include "views/3d/first_person.h"
#include "views/thumbnail.h"
#include "views/view.h"

static const int depths[] = {8, 16, 256, TRUE_COLOUR};

/* Makes a map in which each inner tile is wall, floor or lava at random. */
static struct tile_map scattered_map(const struct grid *grid, struct rng *rng)
{
    struct tile_map map = tile_map_make(&builtin_catalogue, plane_make(grid));
    for (int i = 0; i < 40; i++) {
        struct plane disc = plane_make(grid);
        plane_put_disc(&disc, grid, grid_random_tile(grid, rng), rng_below(rng, i % 5 ? 200 : 12));
        tile_map_paint(&map, &disc, i % 5 ? TILE_FLOOR : TILE_LAVA);
        plane_free(&disc);
    }
    return map;
}

/* Returns the fewest moves to a tile that is, or is not, of a kind, up to `most`. */
static int moves_to(const struct grid *grid, const struct tile_map *map, struct tile from,
                    enum tile_kind kind, bool is, int most)
{
    int least = most;
    for (struct tile to = {0, from.row - most}; to.row <= from.row + most; to.row++)
        for (to.col = from.col - most; to.col <= from.col + most; to.col++)
            if (grid_contains(grid, to) && (tile_map_get(map, to) == kind) == is)
                least = MIN(least, grid_moves(grid, from, to));
    return least;
}

static void depth_and_glow_go_by_distance_across_chunks(void **state)
{
    (void)state;
    struct rng rng = {1};
    for (enum shape shape = 0; shape < 3; shape++) {
        struct grid grid = grid_make(shape, 75, 70);
        struct tile_map map = scattered_map(&grid, &rng);
        struct light *light = light_make(&grid, &map, NULL, false);
        for (int i = 0; i < grid.width * grid.height; i++) {
            struct tile tile = {i % grid.width, i / grid.width};
            struct surroundings around = light_at(light, tile);
            int to_lava = moves_to(&grid, &map, tile, TILE_LAVA, true, 6);
            assert_int_equal(around.kind, tile_map_get(&map, tile));
            if (!tile_kinds[around.kind].walkable)
                assert_int_equal(
                    around.depth,
                    moves_to(&grid, &map, tile, around.kind, false, LIGHT_DEEPEST + 1) - 1);
            if (to_lava == 1)
                assert_in_range(around.glow, 128, LIGHT_FULL_GLOW - 1);
            if (to_lava == 6 || (around.kind == TILE_WALL && around.depth > 0))
                assert_int_equal(around.glow, 0);
        }
        light_free(light);
        tile_map_free(&map);
    }
}

static colour paper_of(enum tile_kind kind, enum biome biome, int depth, int colours)
{
    struct surroundings around = {.kind = (uint8_t)kind, .depth = (uint8_t)depth};
    struct surface surface = palette_surface(around, biome, kind == TILE_WALL ? 256 : 0);
    return palette_look(&surface, (struct lighting){.ambient = LIGHTING_USUAL}, colours).paper;
}

/* Red-green colour blindness leaves two signals: red and green together, and blue. */
static double distance_without_red_green(colour a, colour b)
{
    double yellow =
        0.3 * (colour_red(a) - colour_red(b)) + 0.7 * (colour_green(a) - colour_green(b));
    return hypot(yellow, colour_blue(a) - colour_blue(b));
}

static void the_main_kinds_differ_on_every_terminal(void **state)
{
    (void)state;
    static const enum tile_kind kinds[] = {TILE_WALL, TILE_FLOOR, TILE_TUNNEL, TILE_WATER,
                                           TILE_LAVA};
    enum { PAIRS = COUNT_OF(kinds) * COUNT_OF(kinds) };
    for (int d = 0; d < COUNT_OF(depths); d++) {
        for (int i = 0; i < BIOMES * PAIRS * (LIGHT_DEEPEST + 1); i++) {
            enum tile_kind a = kinds[i % COUNT_OF(kinds)], b = kinds[i % PAIRS / COUNT_OF(kinds)];
            enum biome biome = (enum biome)(i / PAIRS % BIOMES);
            if (a == b)
                continue;
            struct style one = {.paper = paper_of(a, biome, i / PAIRS / BIOMES, depths[d])};
            struct style other = {.paper = paper_of(b, biome, 0, depths[d])};
            assert_int_not_equal(inks_choose(one, depths[d], true).paper,
                                 inks_choose(other, depths[d], true).paper);
            if (depths[d] >= 256 && distance_without_red_green(one.paper, other.paper) < 20)
                fail_msg("%s and %s look alike in %s", tile_kinds[a].name, tile_kinds[b].name,
                         biome_names[biome]);
            if (b == TILE_WALL && tile_kinds[a].walkable)
                assert_true(colour_brightness(one.paper) > colour_brightness(other.paper) + 48);
        }
    }
}

static void higher_rock_is_brighter(void **state)
{
    (void)state;
    for (enum biome biome = 0; biome < BIOMES; biome++) {
        for (int d = 2; d < COUNT_OF(depths); d++) {
            struct lighting usual = {.ambient = LIGHTING_USUAL};
            struct surface low = palette_surface((struct surroundings){0}, biome, 32);
            struct surface high = palette_surface((struct surroundings){0}, biome, 256);
            assert_true(colour_brightness(palette_look(&high, usual, depths[d]).ink) >
                        colour_brightness(palette_look(&low, usual, depths[d]).ink));
        }
    }
}

static bool looks_open(const struct canvas *canvas, int x, int y)
{
    const struct cell *cell = canvas_at(canvas, x, y);
    if (!cell || !canvas->colours)
        return cell && cell->glyph != '#' && cell->glyph != ' ';
    return colour_brightness(cell->style.paper) > 48 || cell->glyph == GLYPH_START ||
           (cell->glyph != ' ' && colour_brightness(cell->style.ink) > 48);
}

/* Blanks every open cell that can be reached from x, y, corners included. */
static void flood(const struct canvas *canvas, int x, int y)
{
    if (!looks_open(canvas, x, y))
        return;
    *canvas_at(canvas, x, y) = (struct cell){' ', {0}};
    for (int i = 0; i < 9; i++)
        flood(canvas, x + i % 3 - 1, y + i / 3 - 1);
}

static void a_thin_tunnel_never_breaks_when_shrunk(void **state)
{
    (void)state;
    struct rng rng = {2};
    for (int round = 0; round < 48; round++) {
        struct game game = playing_start(
            "seed=%d;grid.shape=%s;grid.width=%d;grid.height=%d;algorithm=none;start=[2, 2];"
            "exit=[%d, 38]",
            round, shape_names[round % 3], 60 + rng_below(&rng, 900), 40 + rng_below(&rng, 500),
            20 + rng_below(&rng, 38));
        struct scene scene = scene_of(game_layer(&game));
        struct canvas canvas = canvas_make(20 + rng_below(&rng, 100), 10 + rng_below(&rng, 30),
                                           true, round % 4 ? depths[2 + round % 2] : 0);
        if (round / 4 % 2)
            overview_view.draw(&scene, NULL, &canvas);
        else
            thumbnail_draw(scene.layer, &canvas);
        int pieces = 0;
        for (int i = 0; i < canvas.width * canvas.height; i++) {
            pieces += looks_open(&canvas, i % canvas.width, i / canvas.width);
            flood(&canvas, i % canvas.width, i / canvas.width);
        }
        assert_int_equal(pieces, 1);
        canvas_free(&canvas);
        game_free(&game);
    }
}

static void a_click_finds_its_tile_in_the_filled_honeycomb(void **state)
{
    (void)state;
    struct game game = playing_start("seed=5;layers=1");
    struct scene scene = scene_of(game_layer(&game));
    scene.player = scene.layer->map.start;
    for (int zoom = 1; zoom <= 2; zoom++) {
        struct canvas canvas = canvas_make(80 * zoom, 21 * zoom, true, TRUE_COLOUR);
        struct camera camera = {0};
        honeycomb_view.draw(&scene, &camera, &canvas);
        int found = 0;
        for (int i = 0; i < canvas.width * canvas.height; i++) {
            struct point cell = {i % canvas.width, i / canvas.width};
            struct tile tile = honeycomb_view.locate(&game.world.grid, &camera, cell, cell);
            if (canvas.cells[i].glyph == GLYPH_PLAYER)
                found += tile_same(tile, scene.player);
            else if (canvas.cells[i].glyph == '#')
                assert_true(scene_is_wall(&scene, tile));
        }
        assert_int_equal(found, 1);
        canvas_free(&canvas);
    }
    game_free(&game);
}

static void deeper_layers_have_a_roof_and_a_tunnel_shows_its_floor(void **state)
{
    (void)state;
    struct game game = playing_start("seed=1;layers=2;grid.shape=square;algorithm=none;"
                                     "regions.biomes=[lava];landscape.height=1;layout="
                                     "####################\n####################\n#<,,,,,,,,,,,,,,,"
                                     ",>#\n####################\n####################\n");
    struct canvas canvas = canvas_make(80, 21, true, TRUE_COLOUR);
    for (int index = 0; index < 2; index++) {
        struct scene scene = scene_of(&game.world.layers[index]);
        struct pose pose = {0};
        pose_follow(&pose, scene.layer, scene.layer->map.start);
        first_person_draw(&scene, &pose, &canvas);
        colour above = canvas_at(&canvas, 36, 1)->style.paper;
        colour below = canvas_at(&canvas, 40, 19)->style.paper;
        colour beside = canvas_at(&canvas, 15, 12)->style.paper;
        assert_true((colour_blue(above) > 64) == (index == 0));
        assert_true(index == 0 || colour_green(below) > colour_green(beside) + 24);
    }
    canvas_free(&canvas);
    game_free(&game);
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_and_glow_go_by_distance_across_chunks),
        cmocka_unit_test(the_main_kinds_differ_on_every_terminal),
        cmocka_unit_test(higher_rock_is_brighter),
        cmocka_unit_test(a_thin_tunnel_never_breaks_when_shrunk),
        cmocka_unit_test(a_click_finds_its_tile_in_the_filled_honeycomb),
        cmocka_unit_test(deeper_layers_have_a_roof_and_a_tunnel_shows_its_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
