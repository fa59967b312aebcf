/* The palette and the light, and the promises that the views make about what can be seen. */
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "support/playing.h"
#include "support/shell.h"
#include "term/inks.h"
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
            if (!builtin_catalogue.kinds[around.kind].walkable)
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
    struct surface surface =
        palette_kind(&builtin_catalogue, around, biome, kind == TILE_WALL ? 256 : 0);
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
        for (int i = 0; i < BUILTIN_BIOMES * PAIRS * (LIGHT_DEEPEST + 1); i++) {
            enum tile_kind a = kinds[i % COUNT_OF(kinds)], b = kinds[i % PAIRS / COUNT_OF(kinds)];
            enum biome biome = (enum biome)(i / PAIRS % BUILTIN_BIOMES);
            if (a == b)
                continue;
            struct style one = {.paper = paper_of(a, biome, i / PAIRS / BUILTIN_BIOMES, depths[d])};
            struct style other = {.paper = paper_of(b, biome, 0, depths[d])};
            assert_int_not_equal(inks_choose(one, depths[d], true).paper,
                                 inks_choose(other, depths[d], true).paper);
            if (depths[d] >= 256 && distance_without_red_green(one.paper, other.paper) < 20)
                fail_msg("%s and %s look alike in %s", builtin_catalogue.kinds[a].name,
                         builtin_catalogue.kinds[b].name, builtin_catalogue.biomes[biome].name);
            if (b == TILE_WALL && builtin_catalogue.kinds[a].walkable)
                assert_true(colour_brightness(one.paper) > colour_brightness(other.paper) + 48);
        }
    }
}

static int shown_paper(colour paper, int colours)
{
    return inks_choose((struct style){.paper = paper}, colours, true).paper;
}

/* Whatever colour a preset gives, a glyph can be read, ground is light and what is solid is dark.
 */
static void any_one_colour_gives_a_legible_kind_and_biome(void **state)
{
    (void)state;
    static const colour extremes[] = {0x000000, 0xFFFFFF, 0x0000FF, 0xFF0000, 0x00FF00, 0x000001};
    struct catalogue catalogue = builtin_catalogue;
    struct rng rng = {3};
    for (int round = 0; round < 400; round++) {
        colour given =
            round < COUNT_OF(extremes) ? extremes[round] : (colour)rng_next(&rng) & 0xFFFFFF;
        catalogue.biomes[BIOME_MOSS].colour = given;
        for (int i = 0; i < TILE_SECRET * COUNT_OF(depths); i++) {
            int colours = depths[i / TILE_SECRET];
            struct kind_row *own = &catalogue.kinds[BUILTIN_KINDS];
            *own = catalogue.kinds[i % TILE_SECRET];
            own->colour = given;
            enum tile_kind kind = round % 2 && own->like <= TILE_FLOOR ? own->like : BUILTIN_KINDS;
            struct look look = palette_sample(&catalogue, kind, BIOME_MOSS, colours);
            int paper = colour_brightness(look.paper),
                contrast = abs(colour_brightness(look.ink) - paper);
            bool fit = colours < 256
                           ? shown_paper(look.ink, colours) != shown_paper(look.paper, colours)
                           : contrast >= 24 && (!own->walkable || paper > 64) &&
                                 (!own->opaque || own->walkable || paper < 56);
            if (!fit)
                fail_msg("%06X like %s in %d colours is %06X on %06X", given, own->name, colours,
                         look.ink, look.paper);
        }
    }
}

#define HALL                                                                         \
    "seed=1;layers=1;grid.shape=square;algorithm=none;regions.biomes=[lava];layout=" \
    "##########\n#<..^^.#.#\n#.~.^^.'.#\n#.....>###\n##########\n"

static struct cell cell_in(const struct scene *scene, int colours, struct tile tile)
{
    struct scene lit = scene_begin(scene, &(struct canvas){.colours = colours});
    struct cell cell = scene_cell(&lit, tile);
    scene_end(&lit);
    return cell;
}

static void nothing_hides_where_one_can_walk(void **state)
{
    (void)state;
    struct game game = playing_start(HALL);
    struct scene scene = scene_of(game_layer(&game));
    struct tile shore = {3, 2}, far = {1, 3}, water = {2, 2};
    assert_int_equal(cell_in(&scene, 256, shore).style.paper,
                     cell_in(&scene, 256, far).style.paper);
    colour blue = cell_in(&scene, 256, water).style.paper;
    assert_true(colour_blue(blue) > 128 + colour_red(blue));

    struct plane searched = plane_make(&game.world.grid);
    plane_put(&searched, shore, true);
    scene.marks.planes[MARK_OPEN] = &searched;
    for (enum overlay_kind kind = OVERLAY_BIOMES; kind <= OVERLAY_HEIGHTS; kind++) {
        scene.overlay = &(struct overlay){kind, .layer = scene.layer};
        assert_int_equal(cell_in(&scene, 256, water).style.paper, blue);
        assert_int_equal(cell_in(&scene, 256, shore).glyph, 'o');
        assert_true(colour_brightness(cell_in(&scene, 256, far).style.paper) > 100);
        assert_true(colour_brightness(cell_in(&scene, 256, (struct tile){7, 1}).style.paper) < 32);
    }
    plane_free(&searched);
    game_free(&game);
}

static void a_plan_shows_each_path_by_its_letter_and_its_colour(void **state)
{
    (void)state;
    struct game game = playing_start(
        "seed=3;layers=1;grid.width=70;grid.height=40;algorithm=flow;flow.paths=["
        "{name: p0, rooms: 3}, {name: p1, from: p0, rooms: 1}, {name: p2, from: p0, rooms: 1}, "
        "{name: p3, from: p1, rooms: 1}, {name: p4, from: p2, rooms: 1}, "
        "{name: p5, from: p3, rooms: 1}, {name: p6, from: p4, rooms: 1}]");
    const struct layer *layer = game_layer(&game);
    const struct graph *graph = layer->state.graph;
    const struct overlay overlay = {OVERLAY_PLAN, .layer = layer};
    colour papers[7][2] = {{0}}; /* by path: off its ways, and on them */
    PLANE_EACH(&layer->map.walkable, tile) {
        int path = graph->rooms.items[graph_room_at(graph, &layer->grid, tile)].path[1] - '0';
        bool on_way = plane_get(&graph->ways, tile);
        struct cell cell = overlay_cell(&overlay, tile, false, '.');
        assert_int_equal(cell.glyph, on_way ? 'a' + path : '.');
        papers[path][on_way] = cell.style.paper;
    }
    for (int path = 0; path < 7; path++) {
        assert_in_range(colour_brightness(papers[path][0]), 64,
                        colour_brightness(papers[path][1]) - 16);
        for (int other = 0; other < path; other++)
            assert_int_not_equal(papers[path][0], papers[other][0]);
    }
    game_free(&game);
}

static void the_cursor_and_a_selection_are_like_no_key_or_tile(void **state)
{
    (void)state;
    struct game game = playing_start(HALL);
    struct scene scene = scene_of(game_layer(&game));
    struct plane selected = plane_make(&game.world.grid);
    plane_put(&selected, (struct tile){3, 3}, true);
    scene.highlight = &selected;
    scene.cursor = (struct tile){2, 3};
    for (int i = 0; i < 4; i++) {
        int colours = i / 2 ? 256 : TRUE_COLOUR;
        colour own = cell_in(&scene, colours, (struct tile){2 + i % 2, 3}).style.paper;
        for (int lock = 0; lock < MAX_LOCKS; lock++) {
            struct thing key = thing_of_lock(THING_KEY, lock, NO_TILE);
            assert_int_not_equal(own, feature_of_thing(&key).colour);
        }
        for (int j = 0; j < BUILTIN_KINDS * BUILTIN_BIOMES; j++)
            assert_true(distance_without_red_green(
                            own, paper_of(j % BUILTIN_KINDS, j / BUILTIN_KINDS, 0, colours)) > 32);
    }
    plane_free(&selected);
    game_free(&game);
}

static void a_secret_door_is_wall_until_it_is_found(void **state)
{
    (void)state;
    struct game game = playing_start(HALL);
    struct scene scene = scene_of(game_layer(&game));
    struct tile secret = {7, 2};
    scene.player = scene.layer->map.start;
    struct canvas hidden = canvas_make(40, 12, true, TRUE_COLOUR),
                  walled = canvas_make(40, 12, true, TRUE_COLOUR);
    struct layer sealed = *scene.layer;
    sealed.map = tile_map_clone(&scene.layer->map);
    tile_map_set(&sealed.map, secret, TILE_WALL);
    struct scene twin = scene;
    twin.layer = &sealed;
    const struct view *const views[] = {&rows_view, &honeycomb_view, &overview_view,
                                        &isometric_view};
    for (int i = 0; i < COUNT_OF(views); i++) {
        views[i]->draw(&scene, &(struct camera){0}, &hidden);
        views[i]->draw(&twin, &(struct camera){0}, &walled);
        assert_memory_equal(hidden.cells, walled.cells, sizeof(struct cell[40 * 12]));
    }
    scene.cursor = scene.player;
    assert_int_equal(cell_in(&scene, 256, secret).glyph, '\'');
    tile_map_free(&sealed.map);
    canvas_free(&hidden);
    canvas_free(&walled);
    game_free(&game);
}

static void a_thumbnail_keeps_its_proportions(void **state)
{
    (void)state;
    struct rng rng = {4};
    for (int round = 0; round < 2000; round++) {
        struct grid grid =
            grid_make((enum shape)(round % 3), 20 + rng_below(&rng, 100), 20 + rng_below(&rng, 60));
        struct point room = {12 + rng_below(&rng, 70), 4 + rng_below(&rng, 20)};
        struct point size = thumbnail_size(&grid, room);
        struct vector extent = geometry_extent(&grid);
        double true_rows = size.x * extent.y / extent.x / 2;
        assert_true(size.x <= room.x && size.y <= room.y && (size.x == room.x || size.y == room.y));
        assert_true(fabs(size.y - true_rows) <= 0.2 * true_rows + 1.6);
    }
}

static void higher_rock_is_brighter(void **state)
{
    (void)state;
    for (enum biome biome = 0; biome < BUILTIN_BIOMES; biome++) {
        for (int d = 2; d < COUNT_OF(depths); d++) {
            struct lighting usual = {.ambient = LIGHTING_USUAL};
            struct surface low =
                palette_kind(&builtin_catalogue, (struct surroundings){0}, biome, 32);
            struct surface high =
                palette_kind(&builtin_catalogue, (struct surroundings){0}, biome, 256);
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
        pose_follow(&pose, NULL, scene.layer, scene.layer->map.start);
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

static void a_thumbnail_shows_marks_in_the_colours_of_its_canvas(void **state)
{
    (void)state;
    SCOPED(game_free) struct game game = playing_start("seed=1;grid.width=9;grid.height=9");
    SCOPED(canvas_free) struct canvas canvas = canvas_make(30, 15, false, 256);
    struct scene scene = scene_of(game_layer(&game));
    scene.marks.planes[MARK_TRAIL] = &scene.layer->map.walkable;
    thumbnail_draw_scene(&scene, &canvas);
    struct cell trail = mark_cell(MARK_TRAIL, false, 0);
    int shown = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++)
        shown +=
            canvas.cells[i].glyph == trail.glyph && canvas.cells[i].style.ink == trail.style.ink;
    assert_true(shown > 0);
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thumbnail_shows_marks_in_the_colours_of_its_canvas),
        cmocka_unit_test(depth_and_glow_go_by_distance_across_chunks),
        cmocka_unit_test(the_main_kinds_differ_on_every_terminal),
        cmocka_unit_test(any_one_colour_gives_a_legible_kind_and_biome),
        cmocka_unit_test(nothing_hides_where_one_can_walk),
        cmocka_unit_test(a_plan_shows_each_path_by_its_letter_and_its_colour),
        cmocka_unit_test(the_cursor_and_a_selection_are_like_no_key_or_tile),
        cmocka_unit_test(a_secret_door_is_wall_until_it_is_found),
        cmocka_unit_test(a_thumbnail_keeps_its_proportions),
        cmocka_unit_test(higher_rock_is_brighter),
        cmocka_unit_test(a_thin_tunnel_never_breaks_when_shrunk),
        cmocka_unit_test(a_click_finds_its_tile_in_the_filled_honeycomb),
        cmocka_unit_test(deeper_layers_have_a_roof_and_a_tunnel_shows_its_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
