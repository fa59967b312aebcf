/* The public interface, checked against the program's JSON export and against slow oracles. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/hexcave.h"
#include "support/shell.h"

static const char *const shapes[] = {"grid.shape=pointy", "grid.shape=flat", "grid.shape=square"};

static const char level[] =
    "grid: {width: 60, height: 31}\n"
    "algorithm: [rooms]\n"
    "layers: 2\n"
    "regions: {follow: chambers}\n"
    "pools: {cover: 10%}\n"
    "locks: {count: 2}\n"
    "require: [locks>=2]\n"
    "things: [{name: gold, glyph: '*', count: 3}]\n"
    "vaults: [{name: cell, layout: ['#####', '#...#', '+...#', '#####']}]\n";

static void free_world(void *world)
{
    hexcave_free(world);
}

/* The sandbox frees the world. */
static hexcave_world *make(const char *preset, const char *change)
{
    hexcave_error error;
    hexcave_world *world = hexcave_make(preset, "7", (const char *[]){change, NULL}, &error);
    if (!world)
        fail_msg("%s", error.message);
    return shell_defer(free_world, world);
}

static bool same(hexcave_tile a, hexcave_tile b)
{
    return a.col == b.col && a.row == b.row;
}

static bool has(const hexcave_tile *tiles, int count, hexcave_tile tile)
{
    while (count--)
        if (same(tiles[count], tile))
            return true;
    return false;
}

static char glyph_at(hexcave_world *world, hexcave_tile tile)
{
    return hexcave_tiles(world, 1)[tile.row * hexcave_width(world) + tile.col];
}

static void every_preset_gives_what_generate_gives(void **state)
{
    (void)state;
    const char *name;
    for (int i = 0; (name = hexcave_preset_name(i)); i++) {
        /* Asking for tiles first makes the layers without their scenery, which must not matter. */
        hexcave_world *world = make(i % 2 ? name : hexcave_preset_text(name), NULL);
        assert_non_null(hexcave_tiles(world, hexcave_layers(world)));
        assert_string_equal(hexcave_json(world, HEXCAVE_ALL_LAYERS, 0),
                            shell_ok("hexcave generate %s --seed 7 -f json", name));
    }
    assert_string_equal(
        hexcave_json(make("descent", shapes[1]), 2, HEXCAVE_WITH_CHAMBER),
        shell_ok("hexcave generate descent --seed 7 --set %s --layer 2 -f json --with chamber",
                 shapes[1]));
}

static void print_places(hexcave_world *world, FILE *out)
{
    int count;
    const hexcave_tile *route = hexcave_route(world, 2, &count);
    for (int i = 0; i < count; i++)
        fprintf(out, "[%d,%d]\n", route[i].col, route[i].row);
    const hexcave_thing *things = hexcave_things(world, 2, &count);
    for (int lock = 0; lock < 2; lock++)
        for (hexcave_thing_type type = HEXCAVE_KEY; type <= HEXCAVE_LOCKED_DOOR; type++)
            for (int i = 0; i < count; i++)
                if (things[i].type == type && things[i].lock == lock)
                    fprintf(out, "[%d,%d]\n", things[i].at.col, things[i].at.row);
    for (int i = 0; i < count; i++)
        if (things[i].type == HEXCAVE_ITEM)
            fprintf(out, "%s\n[%d,%d]\n", things[i].name, things[i].at.col, things[i].at.row);
    const hexcave_vault *vaults = hexcave_vaults(world, 2, &count);
    for (int i = 0; i < count; i++)
        fprintf(out, "%s\n[%d,%d]\n", vaults[i].name, vaults[i].at.col, vaults[i].at.row);
    const hexcave_chamber *chambers = hexcave_chambers(world, 2, &count);
    for (const hexcave_chamber *chamber = chambers; chamber < chambers + count; chamber++) {
        fprintf(out, "[%d,%d]\n%d\n%s\n%d\n", chamber->centre.col, chamber->centre.row,
                chamber->size, chamber->biome, chamber->distance);
        for (int i = 0; i < chamber->neighbour_count; i++)
            fprintf(out, "%d\n", chamber->neighbours[i]);
    }
}

static void the_arrays_hold_what_the_export_holds(void **state)
{
    (void)state;
    shell_need("jq");
    shell_write("level.yaml", level);
    hexcave_world *world = make(level, NULL);
    FILE *out = fopen("arrays", "w");
    fprintf(out, "%s\n%s\n", hexcave_tiles(world, 2), hexcave_biomes(world, 2));
    for (int i = 0; i < 60 * 31; i++)
        fprintf(out, "[%d,%d,%d]\n", hexcave_heights(world, 2)[i], hexcave_distances(world, 2)[i],
                hexcave_tile_chambers(world, 2)[i]);
    hexcave_tile start = hexcave_start(world, 2), goal = hexcave_exit(world, 2);
    fprintf(out, "[%d,%d]\n[%d,%d]\n%s\n%s\n", start.col, start.row, goal.col, goal.row,
            hexcave_goal(world, 2), hexcave_algorithm(world, 2, 0));
    print_places(world, out);
    for (int i = 0; hexcave_metric_name(i); i++)
        fprintf(out, "%g\n", hexcave_metric(world, 2, hexcave_metric_name(i)));
    fclose(out);
    assert_null(hexcave_algorithm(world, 2, 1));
    shell_ok("hexcave generate level.yaml --seed 7 -f json --with distance,chamber | jq -cr '"
             ".layers[1] | (.tiles, .biomes | add), "
             "([.heights, .distance, .chamber | add | map(. // -1)] | transpose[]), "
             ".start, .exit, .goal, .algorithm[], .route[], (.locks[] | .key, .doors[]), "
             "(.things[], .vaults[] | .name, .at), "
             "(.chambers[] | .centre, .size, .biome, .distance // -1, .neighbours[]), "
             "(.metrics[] | . * 1)' | diff - arrays >&2");
}

static void assert_refused(const char *preset, const char *seed, const char *change, int line,
                           const char *message)
{
    hexcave_error error;
    assert_null(hexcave_make(preset, seed, (const char *[]){change, NULL}, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.line, line);
    assert_int_equal(error.column > 0, line > 0);
    assert_null(hexcave_make(preset, seed, (const char *[]){change, NULL}, NULL));
}

static void mistakes_come_back_with_their_place(void **state)
{
    (void)state;
    assert_refused("name: x\nlife:\n  fil: 4%\n", NULL, NULL, 3, "preset:3:3: ");
    assert_refused("name: x\n\tlayers: 2", NULL, NULL, 2, "tab");
    assert_refused("cavern", NULL, NULL, 0, "did you mean caverns?");
    assert_refused("levels/one.yaml", NULL, NULL, 0, "neither a built-in preset nor the text");
    assert_refused("\xFF\xFEs", NULL, NULL, 0, "UTF-16");
    assert_refused("format: hexcave/1\nsettings: {}", NULL, NULL, 1, "only presets");
    assert_refused(NULL, NULL, NULL, 0, "NULL");
    assert_refused("caverns", "", NULL, 0, "seed: it is empty");
    assert_refused("caverns", NULL, "grid.width=2", 0, "changes: grid.width");
    assert_refused("caverns", NULL, "flat", 0, "KEY=VALUE");

    char *many = shell_format("%s", "");
    for (int i = 0; i < 200; i++)
        many = shell_format("%sunknown%d: 1\n", many, i);
    hexcave_error error;
    assert_null(hexcave_make(many, NULL, NULL, &error));
    assert_contains(strrchr(error.message, '\n'), "unknown");
}

static void a_layer_that_cannot_be_had_fails_alone(void **state)
{
    (void)state;
    hexcave_world *world = make("layers: [{}, {require: [route>=999], attempts: 3}]", NULL);
    int count = 1;
    assert_null(hexcave_route(world, 2, &count));
    assert_int_equal(count, 0);
    assert_contains(hexcave_last_error(world)->message, "route>=999");
    assert_null(hexcave_json(world, HEXCAVE_ALL_LAYERS, 0));
    assert_non_null(hexcave_json(world, 1, 0));
    assert_null(hexcave_tiles(world, 0));
    assert_int_equal(hexcave_start(world, 3).col, -1);
    assert_contains(hexcave_last_error(world)->message, "there is no layer 3");
    assert_true(isnan(hexcave_metric(world, 1, "rout")));
    assert_contains(hexcave_last_error(world)->message, "route");
    assert_null(hexcave_sight(world, 1, (hexcave_tile){-1, 5}, 3, &count));
    assert_contains(hexcave_last_error(world)->message, "off the grid");
    assert_false(hexcave_make_layer(make("life: {fill: 0%}", NULL), 1));
}

static void the_version_is_the_same_everywhere(void **state)
{
    (void)state;
    assert_string_equal(HEXCAVE_VERSION, PACKAGE_VERSION);
    assert_string_equal(hexcave_version(),
                        shell_format("%d.%d.%d", HEXCAVE_VERSION_MAJOR, HEXCAVE_VERSION_MINOR,
                                     HEXCAVE_VERSION_PATCH));
}

static void notes_say_what_did_not_fit(void **state)
{
    (void)state;
    hexcave_world *world = make(
        "{grid: {width: 12, height: 9}, algorithm: walk, things: [{name: rat, count: 60}]}", NULL);
    int count;
    assert_null(hexcave_notes(world, &count)[0]);
    assert_true(hexcave_make_layer(world, 1));
    const char *const *notes = hexcave_notes(world, &count);
    assert_contains(notes[0], "rat");
    assert_null(notes[count]);
}

static void null_is_a_bad_argument_except_for_a_count(void **state)
{
    (void)state;
    hexcave_world *world = make(level, NULL);
    hexcave_tile at = hexcave_start(world, 1), tiles[HEXCAVE_MOST_NEIGHBOURS];
    hexcave_point points[HEXCAVE_MOST_CORNERS], up = {0, -1};
    static float field[60 * 31];
    for (int real = 0; real < 2; real++) {
        hexcave_world *w = real ? world : NULL;
        hexcave_set_progress(w, NULL, NULL);
        const bool worked[] = {
            hexcave_seed(w),
            hexcave_shape(w),
            hexcave_width(w),
            hexcave_height(w),
            hexcave_layers(w),
            hexcave_notes(w, NULL),
            hexcave_kind_of(w, '~'),
            hexcave_biome_of(w, 'm'),
            hexcave_make_layer(w, 1),
            hexcave_tiles(w, 1),
            hexcave_biomes(w, 1),
            hexcave_heights(w, 1),
            hexcave_distances(w, 1),
            hexcave_tile_chambers(w, 1),
            hexcave_start(w, 1).col >= 0,
            hexcave_exit(w, 1).col >= 0,
            hexcave_goal(w, 1),
            hexcave_algorithm(w, 1, 0),
            hexcave_route(w, 1, NULL),
            hexcave_things(w, 1, NULL),
            hexcave_vaults(w, 1, NULL),
            hexcave_chambers(w, 1, NULL),
            !isnan(hexcave_metric(w, 1, "route")),
            hexcave_json(w, 0, 0),
            hexcave_save(w),
            hexcave_neighbours(w, at, tiles),
            !isnan(hexcave_extent(w, 1).x),
            !isnan(hexcave_centre(w, at, 1).x),
            hexcave_corners(w, at, 1, points),
            hexcave_tile_at(w, (hexcave_point){5, 5}, 1).col >= 0,
            hexcave_toward(w, at, up).col >= 0,
            hexcave_distance(w, at, at) == 0,
            hexcave_line(w, at, at, NULL),
            hexcave_masks(w, 1),
            hexcave_outlines(w, 1, HEXCAVE_WALKABLE, NULL),
            hexcave_moves(w, 1, at, 0, tiles),
            hexcave_find_route(w, 1, at, at, 0, NULL),
            hexcave_field(w, 1, NULL, 0, NULL, field),
            hexcave_flee_field(w, 1, NULL, 0, NULL, field),
            hexcave_follow(w, 1, field, at, NULL).col >= 0,
            hexcave_sight(w, 1, at, 3, NULL),
            hexcave_set_tile(w, 1, at, '.'),
            hexcave_set_thing(w, 1, at, NULL),
            hexcave_step(w, 1, 0, NULL) >= 0,
        };
        for (int i = 0; i < COUNT_OF(worked); i++)
            assert_int_equal(worked[i], real);
    }
    assert_contains(hexcave_last_error(NULL)->message, "NULL");
    assert_null(hexcave_preset_text(NULL));
    assert_true(isnan(hexcave_metric(world, 1, NULL)));
    assert_contains(hexcave_last_error(world)->message, "NULL");
    assert_false(hexcave_neighbours(world, at, NULL) || hexcave_corners(world, at, 1, NULL) ||
                 hexcave_moves(world, 1, at, 0, NULL) ||
                 hexcave_field(world, 1, NULL, 0, NULL, NULL) ||
                 hexcave_field(world, 1, NULL, 1, NULL, field));
    assert_int_equal(hexcave_follow(world, 1, NULL, at, NULL).col, -1);
}

static void masks_and_outlines_are_those_of_the_export(void **state)
{
    (void)state;
    shell_need("jq");
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        hexcave_world *world = make(level, shapes[shape]);
        hexcave_masks(world, 1);
        hexcave_outlines(world, 1, HEXCAVE_NOT_WALL, NULL);
        assert_true(hexcave_set_tile(world, 1, (hexcave_tile){1, 1}, '~'));
        shell_write("level.json",
                    hexcave_json(world, 1, HEXCAVE_WITH_MASK | HEXCAVE_WITH_OUTLINES));
        FILE *out = fopen("arrays", "w");
        for (int i = 0; i < 60 * 31; i++)
            fprintf(out, "%d\n", hexcave_masks(world, 1)[i]);
        int count, walkable = 0;
        const hexcave_ring *rings = hexcave_outlines(world, 1, HEXCAVE_NOT_WALL, &count);
        for (int i = 0; i < count; i++)
            for (int n = 0; n < rings[i].count; n++)
                fprintf(out, "%.0f\n%.0f\n", 2 * rings[i].points[n].x + .01,
                        2 * rings[i].points[n].y + .01);
        fclose(out);
        shell_ok("jq '.layers[0] | .mask[][], (.outlines[][][] * 2 + .01 | round)' level.json | "
                 "cmp - arrays");

        /* The rings around the walkable tiles enclose exactly their area. */
        double area = 0;
        rings = hexcave_outlines(world, 1, HEXCAVE_WALKABLE, &count);
        for (int i = 0; i < count; i++) {
            for (int n = 0; n < rings[i].count; n++) {
                hexcave_point a = rings[i].points[n], b = rings[i].points[(n + 1) % rings[i].count];
                area += (a.x * b.y - b.x * a.y) / 2;
            }
        }
        for (const char *glyph = hexcave_tiles(world, 1); *glyph; glyph++)
            walkable += hexcave_is_walkable(*glyph);
        assert_true(fabs(area - walkable * (shape == 2 ? 1 : sqrt(3) / 2)) < 1e-6);
    }
}

static void lines_are_straight_and_headings_hold_their_course(void **state)
{
    (void)state;
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        hexcave_world *world = make("grid: {width: 9, height: 8}", shapes[shape]);
        for (int pair = 0; pair < 72 * 72; pair++) {
            hexcave_tile a = {pair % 9, pair / 9 % 8}, b = {pair / 72 % 9, pair / 72 / 9}, back[20];
            hexcave_point p = hexcave_centre(world, a, 1), q = hexcave_centre(world, b, 1);
            int count, moves = hexcave_distance(world, a, b);
            memcpy(back, hexcave_line(world, b, a, NULL), (size_t)(moves + 1) * sizeof *back);
            const hexcave_tile *line = hexcave_line(world, a, b, &count);
            assert_true(count == moves + 1 && same(line[0], a) && same(line[moves], b));
            for (int i = 1; i < count; i++) {
                hexcave_tile next[HEXCAVE_MOST_NEIGHBOURS];
                hexcave_point at = hexcave_centre(world, line[i], 1);
                assert_true(has(next, hexcave_neighbours(world, line[i - 1], next), line[i]));
                assert_true(same(line[i], back[moves - i]));
                assert_true(hypot(p.x + (q.x - p.x) * i / moves - at.x,
                                  p.y + (q.y - p.y) * i / moves - at.y) < .501);
            }
            if (moves == 1)
                assert_true(
                    same(hexcave_toward(world, a, (hexcave_point){q.x - p.x, q.y - p.y}), b));
        }
        for (int i = 1; i < 8; i++) {
            hexcave_tile at = {i, i};
            assert_true(
                same(hexcave_toward(world, at, (hexcave_point){0, -1}), (hexcave_tile){i, i - 1}));
            assert_true(
                same(hexcave_toward(world, at, (hexcave_point){-5, 0}), (hexcave_tile){i - 1, i}));
        }
        assert_int_equal(hexcave_toward(world, (hexcave_tile){0, 3}, (hexcave_point){-1, 0}).col,
                         -1);
        assert_int_equal(hexcave_toward(world, (hexcave_tile){3, 3}, (hexcave_point){0, 0}).col,
                         -1);
    }
}

static bool count_down(void *context, const char *work, int64_t done, int64_t total)
{
    (void)work;
    assert_true(done <= total);
    return --*(int *)context > 0;
}

static void work_can_be_cancelled_at_any_report_and_taken_up_again(void **state)
{
    (void)state;
    const char *whole = hexcave_json(make(level, NULL), HEXCAVE_ALL_LAYERS, 0);
    for (int reports = 1;; reports += 1 + reports / 8) {
        hexcave_world *world = make(level, NULL);
        int left = reports;
        hexcave_set_progress(world, count_down, &left);
        if (hexcave_json(world, HEXCAVE_ALL_LAYERS, 0)) {
            assert_true(reports > 4);
            break;
        }
        assert_true(hexcave_last_error(world)->cancelled);
        hexcave_set_progress(world, NULL, NULL);
        assert_string_equal(hexcave_json(world, HEXCAVE_ALL_LAYERS, 0), whole);
    }
}

static void neighbours_corners_and_picking_agree_with_the_centres(void **state)
{
    (void)state;
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        hexcave_world *world = make("grid: {width: 7, height: 6}", shapes[shape]);
        hexcave_point extent = hexcave_extent(world, 10);
        for (int i = 0; i < 42; i++) {
            hexcave_tile tile = {i % 7, i / 7}, next[HEXCAVE_MOST_NEIGHBOURS];
            hexcave_point centre = hexcave_centre(world, tile, 10), corners[HEXCAVE_MOST_CORNERS];
            int count = hexcave_neighbours(world, tile, next);
            for (int j = 0; j < 42; j++) {
                hexcave_point other = hexcave_centre(world, (hexcave_tile){j % 7, j / 7}, 10);
                assert_int_equal(has(next, count, (hexcave_tile){j % 7, j / 7}),
                                 i != j && hypot(other.x - centre.x, other.y - centre.y) < 15);
            }
            count = hexcave_corners(world, tile, 10, corners);
            assert_int_equal(count, shape == 2 ? 4 : 6);
            while (count--) {
                hexcave_point at = corners[count];
                assert_true(at.x > -1e-9 && at.x < extent.x + 1e-9 && at.y < extent.y + 1e-9);
                at = (hexcave_point){at.x * .99 + centre.x * .01, at.y * .99 + centre.y * .01};
                assert_true(same(hexcave_tile_at(world, at, 10), tile));
            }
        }
        assert_int_equal(hexcave_tile_at(world, (hexcave_point){1e300, NAN}, 10).col, -1);
    }
}

static void doors_need_their_keys_and_routes_are_made_of_moves(void **state)
{
    (void)state;
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        hexcave_world *world = make(level, shapes[shape]);
        hexcave_tile start = hexcave_start(world, 1), goal = hexcave_exit(world, 1);
        int count, barred = 0;
        hexcave_find_route(world, 1, start, goal, 0, &count);
        assert_int_equal(count, 0);
        const hexcave_tile *route = hexcave_find_route(world, 1, start, goal, 3, &count);
        assert_true(count > 1 && same(route[0], start) && same(route[count - 1], goal));
        for (int i = 1; i < count; i++) {
            hexcave_tile moves[HEXCAVE_MOST_NEIGHBOURS];
            assert_true(hexcave_is_walkable(glyph_at(world, route[i])));
            assert_true(has(moves, hexcave_moves(world, 1, route[i - 1], 3, moves), route[i]));
            barred += !has(moves, hexcave_moves(world, 1, route[i - 1], 0, moves), route[i]);
        }
        assert_true(barred > 0);
    }
}

static void sight_crosses_water_and_stops_at_a_door(void **state)
{
    (void)state;
    hexcave_world *world = make("{grid: {shape: square}, algorithm: none, join: {method: none}, "
                                "layout: ['#########', '#########', '#<~.+..>#', '#########', "
                                "'#########']}",
                                NULL);
    hexcave_tile from = hexcave_start(world, 1);
    int count;
    const hexcave_tile *seen = hexcave_sight(world, 1, from, INT32_MAX, &count);
    for (int i = 0; i < 6; i++)
        assert_int_equal(has(seen, count, (hexcave_tile){from.col + i, from.row}), i <= 3);
    for (int i = 1; i < count; i++)
        assert_true(seen[i].row * 9999 + seen[i].col > seen[i - 1].row * 9999 + seen[i - 1].col);
    hexcave_sight(world, 1, from, 0, &count);
    assert_int_equal(count, 1);
    assert_non_null(hexcave_sight(world, 1, (hexcave_tile){0, 0}, 9, &count));
    assert_true(hexcave_is_opaque('+') && !hexcave_is_opaque('~') && !hexcave_is_walkable('?'));
    assert_string_equal(hexcave_kind_name('~'), "water");
    assert_string_equal(hexcave_biome_name('m'), "moss");
}

static void stepping_is_the_same_as_more_generations(void **state)
{
    (void)state;
    static const char life[] = "{layers: 1, life: {rule: B2/S34H, fill: 30%, generations: 4}}";
    hexcave_world *world = make(life, NULL);
    assert_int_equal(hexcave_step(world, 1, 0, NULL), 4);
    assert_int_equal(hexcave_step(world, 1, 3, NULL), 7);
    assert_string_equal(hexcave_tiles(world, 1),
                        hexcave_tiles(make(life, "life.generations=7"), 1));
    assert_int_equal(hexcave_step(world, 1, INT32_MIN, NULL), 0);
    const char *first = hexcave_tiles(world, 1);
    assert_string_equal(first, hexcave_tiles(make(life, "life.generations=0"), 1));

    world = make("{grid: {width: 200, height: 200}, life: {rule: B135/S135H}}", NULL);
    first = hexcave_tiles(world, 1);
    int left = 0;
    hexcave_set_progress(world, count_down, &left);
    assert_int_equal(hexcave_step(world, 1, 100000, NULL), -1);
    assert_ptr_equal(hexcave_tiles(world, 1), first);
    assert_int_equal(hexcave_step(world, 1, 0, NULL), 4);
}

static void a_player_can_still_reach_the_exit_after_each_step(void **state)
{
    (void)state;
    hexcave_world *world = make("life: {rule: B2/S34H, fill: 30%}", "layers=2");
    int count;
    const hexcave_tile *route = hexcave_route(world, 1, &count);
    hexcave_player player = {route[count / 2], 0};
    hexcave_tile goal = hexcave_exit(world, 1);
    for (int step = 0; step < 30; step++) {
        assert_true(hexcave_step(world, 1, 1, &player) > 0);
        hexcave_find_route(world, 1, player.at, goal, player.keys, &count);
        assert_true(count > 0 && same(hexcave_exit(world, 1), goal));
    }
    assert_true(same(hexcave_start(world, 2), goal));
    assert_int_equal(hexcave_step(world, 1, 0, &(hexcave_player){{0, 0}, 0}), -1);
    assert_contains(hexcave_last_error(world)->message, "cannot walk");
}

/* Each block is handed out past its start, so that free() or realloc() on one would crash. */
enum { HEADER = 16 };

struct heap {
    int blocks, calls;
    bool full;
    jmp_buf escape;
};

static void *heap_resize(void *context, void *memory, size_t size)
{
    struct heap *heap = context;
    if (heap->full)
        return NULL;
    heap->calls++;
    heap->blocks += !memory;
    char *block = realloc(memory ? (char *)memory - HEADER : NULL, size + HEADER);
    return block + HEADER;
}

static void heap_release(void *context, void *memory)
{
    ((struct heap *)context)->blocks--;
    free((char *)memory - HEADER);
}

static void heap_escape(void *context)
{
    longjmp(((struct heap *)context)->escape, 1);
}

static void all_memory_comes_from_the_host_and_goes_back(void **state)
{
    (void)state;
    static struct heap heap;
    hexcave_set_allocator(&(hexcave_allocator){heap_resize, heap_release, heap_escape, &heap});
    for (int i = 0; hexcave_preset_name(i); i++) {
        hexcave_world *world = hexcave_make(hexcave_preset_name(i), "1", NULL, NULL);
        int count;
        hexcave_step(world, 1, -1, NULL);
        hexcave_json(world, HEXCAVE_ALL_LAYERS, HEXCAVE_WITH_DISTANCE);
        hexcave_chambers(world, 1, &count);
        hexcave_set_tile(world, 1, (hexcave_tile){1, 1}, '~');
        hexcave_free(hexcave_make(hexcave_save(world), NULL, NULL, NULL));
        hexcave_sight(world, 1, hexcave_start(world, 1), 9, &count);
        hexcave_free(world);
    }
    assert_null(hexcave_make("life: {fill: [}", NULL, NULL, NULL));
    heap.full = true;
    if (!setjmp(heap.escape)) {
        hexcave_make("no such preset", NULL, NULL, NULL);
        heap.calls = 0;
    }
    hexcave_set_allocator(NULL);
    assert_true(heap.calls > 1000);
    assert_int_equal(heap.blocks, 0);
}

static void *make_in_thread(void *unused)
{
    (void)unused;
    hexcave_world *world = hexcave_make(level, "7", NULL, NULL);
    hexcave_json(world, HEXCAVE_ALL_LAYERS, 0);
    return world;
}

static void threads_make_worlds_side_by_side_on_a_small_stack(void **state)
{
    (void)state;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    pthread_t threads[8];
    for (int i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], &attributes, make_in_thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    const char *expected = hexcave_json(make(level, NULL), HEXCAVE_ALL_LAYERS, 0);
    for (int i = 0; i < COUNT_OF(threads); i++) {
        void *world;
        pthread_join(threads[i], &world);
        assert_string_equal(hexcave_json(shell_defer(free_world, world), 0, 0), expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_preset_gives_what_generate_gives),
        SHELL_TEST(the_arrays_hold_what_the_export_holds),
        SHELL_TEST(mistakes_come_back_with_their_place),
        SHELL_TEST(a_layer_that_cannot_be_had_fails_alone),
        SHELL_TEST(the_version_is_the_same_everywhere),
        SHELL_TEST(notes_say_what_did_not_fit),
        SHELL_TEST(null_is_a_bad_argument_except_for_a_count),
        SHELL_TEST(masks_and_outlines_are_those_of_the_export),
        SHELL_TEST(lines_are_straight_and_headings_hold_their_course),
        SHELL_TEST(work_can_be_cancelled_at_any_report_and_taken_up_again),
        SHELL_TEST(neighbours_corners_and_picking_agree_with_the_centres),
        SHELL_TEST(doors_need_their_keys_and_routes_are_made_of_moves),
        SHELL_TEST(sight_crosses_water_and_stops_at_a_door),
        SHELL_TEST(stepping_is_the_same_as_more_generations),
        SHELL_TEST(a_player_can_still_reach_the_exit_after_each_step),
        cmocka_unit_test(all_memory_comes_from_the_host_and_goes_back),
        SHELL_TEST(threads_make_worlds_side_by_side_on_a_small_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
