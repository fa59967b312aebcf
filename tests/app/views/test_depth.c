/* The torch, the blur and the two views in three dimensions, as cells. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "palette/palette.h"
#include "support/canvas_text.h"
#include "support/playing.h"
#include "support/shell.h"
#include "views/view.h"

enum { UNPAINTED = 1 };

/* Two rooms, and a pillar beside the start. */
static const char *const rooms = "seed=1;grid.shape=square;algorithm=none;join.min_island=0;layout="
                                 "#############\n"
                                 "#.....#.....#\n"
                                 "#.<#..#...>.#\n"
                                 "#.....#.....#\n"
                                 "#...........#\n"
                                 "#############\n";

static struct scene scene_with_player(const struct layer *layer)
{
    struct scene scene = scene_of(layer);
    scene.player = layer->map.start;
    return scene;
}

static struct point find_glyph(const struct canvas *canvas, uint32_t glyph)
{
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            if (canvas_at(canvas, x, y)->glyph == glyph)
                return (struct point){x, y};
    return (struct point){-1, -1};
}

static bool shows(const struct canvas *canvas, const char *wanted)
{
    char *text = canvas_to_text(canvas);
    bool found = strstr(text, wanted) != NULL;
    free(text);
    return found;
}

static void the_torch_lights_shadows_and_remembers(void **state)
{
    (void)state;
    struct game game = playing_start("layers=2;%s", rooms);
    struct layer *layer = game.world.layers;
    struct tile start = layer->map.start, behind = {4, 2};
    struct torch torch = {0};
    play_need_visit(&game.play, 1);
    struct visit *visit = play_need_visit(&game.play, 0);
    torch_update(&torch, visit, layer, &layer->map.walkable, start, 4);
    assert_int_equal(torch_light(&torch, visit, layer, start), TORCH_BRIGHTEST);
    assert_in_range(torch_light(&torch, visit, layer, (struct tile){0, 2}), TORCH_FAINTEST,
                    TORCH_BRIGHTEST - 1);
    assert_int_equal(torch_light(&torch, visit, layer, behind), TORCH_UNSEEN);
    assert_int_equal(torch_light(&torch, visit + 1, layer + 1, start), TORCH_UNSEEN);
    struct scene scene = scene_of(layer);
    scene.torch = &torch;
    scene.play = &game.play;
    assert_int_equal(scene_ground(&scene, behind).glyph, ' ');
    colour lit = scene_ground(&scene, start).style.paper;

    torch_update(&torch, visit + 1, layer + 1, &layer[1].map.walkable, layer[1].map.start, 99);
    struct cell remembered = scene_ground(&scene, start);
    assert_true(2 * colour_brightness(remembered.style.paper) < colour_brightness(lit));
    assert_int_equal(remembered.glyph, '.');
    assert_true(remembered.style.flags & STYLE_FAINT);

    assert_int_equal(torch_light(&torch, visit, layer, (struct tile){0, 2}), TORCH_REMEMBERED);
    torch_free(&torch);
    scene.torch = NULL;
    assert_int_equal(scene_light(&scene, start), TORCH_BRIGHTEST);
    game_free(&game);
}

static void blur_without_colour_is_a_ramp_that_keeps_the_player(void **state)
{
    (void)state;
    struct canvas canvas = canvas_make(12, 1, true, 0);
    canvas_text(&canvas, 0, 0, (struct style){0}, "#####      @");
    blur_canvas(&canvas);
    assert_true(shows(&canvas, "####*-.   .@"));
    canvas_free(&canvas);
}

static void blur_in_colour_fades_across_an_edge(void **state)
{
    (void)state;
    struct canvas canvas = canvas_make(10, 3, true, 256);
    canvas_fill(&canvas, (struct rect){5, 0, 5, 3}, ' ', (struct style){0, 0xFF0000, 0});
    blur_canvas(&canvas);
    assert_int_equal(canvas_at(&canvas, 0, 1)->style.paper, 0);
    assert_int_equal(canvas_at(&canvas, 9, 1)->style.paper, 0xFF0000);
    for (int x = 3; x <= 7; x++)
        assert_true(canvas_at(&canvas, x, 1)->style.paper >
                    canvas_at(&canvas, x - 1, 1)->style.paper);
    canvas_free(&canvas);
}

static void look(const struct scene *scene, int heading, const struct canvas *canvas)
{
    struct pose pose = {0};
    pose_follow(&pose, NULL, scene->layer, scene_focus(scene));
    pose_turn(&pose, heading - pose.heading);
    first_person_draw(scene, &pose, canvas);
}

static void the_beacon_shows_over_walls_from_afar(void **state)
{
    (void)state;
    struct game game =
        playing_start("seed=1;grid.shape=square;grid.width=400;grid.height=21;"
                      "algorithm=none;landscape.height=1;start=[2, 10];exit=[390, 10]");
    struct scene scene = scene_with_player(game_layer(&game));
    struct canvas canvas = canvas_make(80, 22, true, 256);
    struct route way = visit_route(NULL, scene.layer, scene.player);
    scene.way = &way;
    look(&scene, POSE_NOTCHES / 4, &canvas);
    assert_true(shows(&canvas, "exit 388"));
    colour shaft = canvas_at(&canvas, 40, 2)->style.paper;
    assert_true(colour_red(shaft) == 0xFF && colour_green(shaft) >= 0xD7);

    look(&scene, 0, &canvas);
    assert_true(shows(&canvas, "exit 388 →") && shows(&canvas, "↑"));
    assert_int_not_equal(canvas_at(&canvas, 40, 2)->style.paper, shaft);
    look(&scene, POSE_NOTCHES / 2, &canvas);
    assert_true(shows(&canvas, "← exit 388") && shows(&canvas, "↓"));
    route_free(&way);
    canvas_free(&canvas);
    game_free(&game);
}

/* Counts the cells of a middle column that show lit rock, which is grey among 256 colours. */
static int rock_ahead(const struct scene *scene, const struct canvas *canvas)
{
    look(scene, POSE_NOTCHES / 4, canvas);
    int count = 0;
    for (int y = 1; y < canvas->height / 2; y++) {
        colour paper = canvas_at(canvas, canvas->width / 2 - 4, y)->style.paper;
        count += colour_red(paper) == colour_blue(paper) && colour_red(paper) > 32;
    }
    return count;
}

static void a_taller_wall_shows_above_a_nearer_one_unless_it_is_dark(void **state)
{
    (void)state;
    struct game game = playing_start("regions.biomes=[lava];%s", rooms);
    const struct layer *layer = game_layer(&game);
    struct scene scene = scene_with_player(layer);
    struct canvas canvas = canvas_make(80, 40, true, 256);
    memset(layer->scenery->relief, 1, grid_slots(&layer->grid));
    int low = rock_ahead(&scene, &canvas);
    layer->scenery->relief[grid_slot(&layer->grid, (struct tile){6, 2})] =
        (uint8_t)layer->settings->scenery.landscape.height;
    assert_true(rock_ahead(&scene, &canvas) > low + 4);

    struct torch torch = {0};
    scene.play = &game.play;
    torch_update(&torch, play_need_visit(&game.play, 0), game.world.layers, &layer->map.walkable,
                 scene.player, 1);
    scene.torch = &torch;
    assert_in_range(rock_ahead(&scene, &canvas), 0, low);
    torch_free(&torch);
    canvas_free(&canvas);
    game_free(&game);
}

/* Whether the card at a cell of the stack is headed by that layer's number. */
static bool heads_card(const struct world *world, int chosen, const struct canvas *canvas,
                       int index)
{
    struct point size = {canvas->width, canvas->height};
    for (int i = 0; i < size.x * size.y; i++) {
        struct point cell = {i % size.x, i / size.x};
        if (stack_layer_at(world, chosen, size, cell) != index)
            continue;
        struct canvas heading = canvas_part(canvas, (struct rect){cell.x, cell.y, 15, 1});
        bool marked = heading.cells->style.flags & STYLE_STANDOUT;
        return shows(&heading, shell_format("%2d life", index + 1)) && marked == (index == chosen);
    }
    return false;
}

static void the_stack_names_every_layer_and_marks_the_chosen_one(void **state)
{
    (void)state;
    static const int counts[] = {1, 2, 3, 5, 9, 15, 22, 43, 64};
    for (int i = 0; i < 2 * COUNT_OF(counts); i++) {
        int count = counts[i / 2], zoom = 1 + i % 2;
        struct game game = playing_start("seed=3;algorithm=life;layers=%d;grid.shape=%s", count,
                                         shape_names[i % 3]);
        struct scene scene = scene_with_player(&game.world.layers[count / 2]);
        struct canvas canvas = canvas_make(80 * zoom, 21 * zoom, true, 256);
        stack_draw(&game.world, &scene, &canvas);
        for (int index = 0; index < count; index++)
            assert_true(heads_card(&game.world, count / 2, &canvas, index));
        assert_true(count > 22 || shows(&canvas, "@"));
        canvas_free(&canvas);
        game_free(&game);
    }
}

static void the_isometric_view_keeps_the_player_where_a_click_finds_them(void **state)
{
    (void)state;
    static const char *const worlds[] = {"grid.shape=flat", "grid.width=900", "grid.height=900"};
    struct canvas canvas = canvas_make(80, 21, true, 256);
    for (int i = 0; i < COUNT_OF(worlds); i++) {
        struct game game = playing_start("seed=1;layers=1;%s", worlds[i]);
        struct scene scene = scene_with_player(game_layer(&game));
        struct camera camera = {0};
        isometric_view.draw(&scene, &camera, &canvas);
        struct tile clicked = isometric_view.locate(
            &game.world.grid, &camera, (struct point){80, 21}, find_glyph(&canvas, GLYPH_PLAYER));
        assert_in_range(grid_moves(&game.world.grid, clicked, scene.player), 0, 1);
        game_free(&game);
    }
    canvas_free(&canvas);
}

/* Draws one way into the inside of a larger canvas, which must all be painted, and nothing else. */
static void check_painting(const struct world *world, const struct scene *scene, struct rng *rng)
{
    static const int colours[] = {0, 8, 16, 256, 1 << 24}, sides[] = {0, 1, 2, 3, 5, 12, 31, 80};
    int width = sides[rng_below(rng, COUNT_OF(sides))];
    int height = sides[rng_below(rng, COUNT_OF(sides) - 1)];
    bool unicode = rng_below(rng, 2);
    struct canvas whole =
        canvas_make(width + 2, height + 2, unicode, colours[rng_below(rng, COUNT_OF(colours))]);
    canvas_fill(&whole, canvas_area(&whole), UNPAINTED, (struct style){0});
    struct canvas part = canvas_part(&whole, (struct rect){1, 1, width, height});
    if (rng_below(rng, 2))
        look(scene, rng_below(rng, POSE_NOTCHES), &part);
    else
        stack_draw(world, scene, &part);
    if (!rng_below(rng, 4))
        blur_canvas(&part);

    for (int y = 0; y < whole.height; y++) {
        for (int x = 0; x < whole.width; x++) {
            uint32_t glyph = canvas_at(&whole, x, y)->glyph;
            if (canvas_at(&part, x - 1, y - 1))
                assert_in_range(glyph, ' ', unicode ? 0xFFFF : '~');
            else
                assert_int_equal(glyph, UNPAINTED);
        }
    }
    canvas_free(&whole);
}

static void every_size_and_terminal_is_painted_exactly(void **state)
{
    (void)state;
    static const char *const worlds[] = {
        "layers=3",
        "landscape.floor=noise;landscape.height=255;play.goal=treasure",
        "grid.width=5;grid.height=5;landscape.height=1;layers=9",
        "grid.width=300;grid.height=5;layers=2",
        "algorithm=none;join.method=none;layers=2",
    };
    struct rng rng = {1};
    struct torch torch = {0};
    for (int i = 0; i < 3 * COUNT_OF(worlds); i++) {
        struct game game =
            playing_start("seed=%d;grid.shape=%s;%s", i, shape_names[i % 3], worlds[i / 3]);
        for (int round = 0; round < 80; round++) {
            struct layer *layer = &game.world.layers[rng_below(&rng, game.world.layer_count)];
            struct scene scene = scene_with_player(layer);
            scene.raw = !rng_below(&rng, 4);
            scene.route = rng_below(&rng, 4) ? NULL : &layer->state.floor;
            scene.play = &game.play;
            torch_update(&torch, play_need_visit(&game.play, layer->index), layer,
                         scene.raw ? &layer->state.floor : &layer->map.clear, scene.player,
                         1 + rng_below(&rng, 99));
            scene.torch = rng_below(&rng, 3) ? NULL : &torch;
            check_painting(&game.world, &scene, &rng);
        }
        game_free(&game);
    }
    torch_free(&torch);
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_torch_lights_shadows_and_remembers),
        cmocka_unit_test(blur_without_colour_is_a_ramp_that_keeps_the_player),
        cmocka_unit_test(blur_in_colour_fades_across_an_edge),
        cmocka_unit_test(the_beacon_shows_over_walls_from_afar),
        cmocka_unit_test(a_taller_wall_shows_above_a_nearer_one_unless_it_is_dark),
        SHELL_TEST(the_stack_names_every_layer_and_marks_the_chosen_one),
        cmocka_unit_test(the_isometric_view_keeps_the_player_where_a_click_finds_them),
        cmocka_unit_test(every_size_and_terminal_is_painted_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
