/* Random keys, clicks, resizes and cancellations never strand the player or spoil a save. */
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "editor/editor.h"
#include "editor/paint.h"
#include "explorer/commands.h"
#include "files/save.h"
#include "formats/preset_patch.h"
#include "support/driver.h"
#include "support/roundtrip.h"
#include "support/solver.h"

enum { LARGEST_SIDE = 64 };

static uint32_t random_key(struct rng *rng)
{
    /* Not S, which would write to whatever path came of the next keys. */
    static const char letters[] =
        "hjklyubnwasdhjklyubngggGG []pPXX+-\t\tAJUUR<>eeeozIIY{}FmVfxtiicC?012\n\n\n\n\033\033\033";
    if (rng_below(rng, 4) == 0)
        return (uint32_t)(PRESS_UP + rng_below(rng, PRESS_WHEEL_DOWN - PRESS_UP + 1));
    return (uint32_t)letters[rng_below(rng, (int)sizeof letters - 1)];
}

/* Leaves out what would write a file, pick a seed by chance, or open something large. */
static void random_command(struct explorer *explorer, struct rng *rng)
{
    const char *left_out = "|save|export|new seed|reseed piece|preset|new level|";
    int count = 0;
    COMMANDS_EACH(command)
        count++;
    const struct explorer_command *command = &explorer_commands[rng_below(rng, count)];
    argument_list arguments = {0};
    if (command->list)
        command->list(explorer, &arguments);
    if (!strstr(left_out, shell_format("|%s|", command->name)) &&
        (!command->list || arguments.count))
        commands_run(explorer, command,
                     command->list ? &arguments.items[rng_below(rng, (int)arguments.count)] : NULL);
    for (size_t i = 0; i < arguments.count; i++)
        argument_free(&arguments.items[i]);
    free(arguments.items);
}

static void random_event(struct driver *driver, struct rng *rng)
{
    int choice = rng_below(rng, 100), x = rng_below(rng, 90), y = rng_below(rng, 30);
    driver->patience = rng_below(rng, 20) == 0;
    if (choice < 3)
        driver_resize(driver, x + 1, y + 1, choice % 2);
    else if (choice < 8)
        driver_send(driver, (struct event){EVENT_CLICK, .x = x, .y = y});
    else if (choice < 12 && !driver->explorer.panel)
        driver_wait(driver, 10 * y);
    else if (choice == 12) /* as `r` does, but by this test's seed */
        editor_reseed(&driver->explorer.editor, rng_next(rng));
    else
        driver_send(driver, (struct event){EVENT_KEY, .key = random_key(rng)});
    if (choice > 90) {
        random_command(&driver->explorer, rng);
        driver_send(driver,
                    (struct event){EVENT_PASTE, .key = ' '}); /* The screen follows any event. */
    }
    driver->patience = 0;
    driver_wait(driver, 0);
}

/* Changes that take too many keys to come about by chance. Some are refused, as they may be. */
static void random_setting(struct editor *editor, struct rng *rng)
{
    static const char *const changes[][2] = {
        {"join.method", "none"},
        {"join.method", "route"},
        {"join.method", "centroid"},
        {"play.pace", "2"},
        {"layers", "1"},
        {"layers", "3"},
        {"grid.shape", "square"},
        {"grid.shape", "pointy"},
        {"grid.width", "9"},
        {"grid.height", "14"},
        {"algorithm", "random"},
        {"algorithm", "[dla, life]"},
        {"algorithm", "[life, walk, life]"},
        {"algorithm", "[wolfram, dla, worms]"},
        {"layout", "<..,\n .#..\n...>"},
        {"start", "random"},
        {"start", "[2, 2]"},
        {"exit", "random"},
        {"exit", "[2, 2]"},
        {"seed", "2"},
        {"life.rule", "B2/S34"},
        {"life.birth_limit", "3"},
        {"life.generations", "1"},
        {"life.alive", "wall"},
        {"life.fill", "5%"},
        {"wolfram.trail", "true"},
        {"dla.mode", "outward"},
        {"walk.size", "6"},
        {"play.goal", "treasure"},
        {"locks.count", "3"},
        {"pools.cover", "30%"},
        {"join.width", "2"},
        {"join.loops", "auto"},
        {"regions.follow", "chambers"},
        {"exit", "far"},
        {"play.collision", "respawn"},
    };
    const char *const *change = changes[rng_below(rng, COUNT_OF(changes))];
    const struct setting *setting = setting_find(change[0]);
    int layer = rng_below(rng, 2) ? editor->document.layer : ALL_LAYERS;
    struct error error = {0};
    union value value;
    assert_true(value_parse(setting, change[1], NO_LOCATION, &value, &error));
    if (rng_below(rng, 4) == 0) {
        editor_set_all(editor, layer, 0, 0,
                       (struct entry_value[]){{setting, .left_out = true}, {0}}, "unsetting");
    } else if (setting == algorithm_setting) {
        struct stage_plan plan = editor_plan(editor, layer == ALL_LAYERS);
        plan.choices = value.list;
        editor_set_stages(editor, &plan, "algorithm");
    } else {
        editor_set(editor, layer, 0, setting, value);
    }
    value_free(setting, value);
}

static void random_stage_value(struct editor *editor, struct rng *rng)
{
    static const char *const changes[][2] = {
        {"stages.N.within", "[moss, rock]"},
        {"stages.N.within", "lava"},
        {"stages.N.steps", "5"},
        {"life.generations", "2"},
        {"life.rule", "B3/S234"},
        {"dla.fill", "55%"},
        {"things.N.count", "7"},
        {"things.N.where", "route"},
        {"vaults.N.chance", "50%"},
    };
    const char *const *change = changes[rng_below(rng, COUNT_OF(changes))];
    const struct setting *setting = setting_find(change[0]);
    int layer = rng_below(rng, 2) ? editor->document.layer : ALL_LAYERS;
    int entry = 1 + rng_below(rng, editor_layer(editor)->settings->stage_count);
    struct error error = {0};
    union value value;
    assert_true(value_parse(setting, change[1], NO_LOCATION, &value, &error));
    if (settings_params(editor_layer(editor)->settings, entry, setting))
        editor_set(editor, layer, entry, setting, value);
    value_free(setting, value);
}

static void assert_same_stage(const struct stage *a, const struct stage *b)
{
    assert_int_equal(a->number, b->number);
    assert_int_equal(a->biomes, b->biomes);
    assert_int_equal(a->steps, b->steps);
    SETTINGS_OF(a->algorithm->settings, setting)
        assert_true(value_same(setting, setting_get(setting, &a->params),
                               setting_get(setting, &b->params)));
}

/* Every stage takes its settings along, and a layer with another list stays as it is. */
static void random_stage_plan(struct editor *editor, struct rng *rng)
{
    struct stage_plan plan = editor_plan(editor, rng_below(rng, 2));
    int choice = rng_below(rng, 3), index = rng_below(rng, plan.choices.count);
    if (choice == 0)
        stage_plan_insert(&plan, index, rng_below(rng, ALGORITHMS_FOR_RANDOM));
    else if (choice == 1)
        stage_plan_remove(&plan, index);
    else
        stage_plan_swap(&plan, index, 0);

    struct resolved *old = shared_keep(editor->document.game.world.resolved);
    bool done = editor_set_stages(editor, &plan, "the plan");
    for (int layer = 0; done && layer < old->layer_count; layer++) {
        const struct settings *was = &old->layers[layer];
        const struct settings *now = editor->document.game.world.layers[layer].settings;
        const struct assignment *list = config_find(&old->config, layer, algorithm_setting);
        bool reached = plan.layer == layer || plan.layer == (list ? list->scope.layer : ALL_LAYERS);
        assert_int_equal(now->stage_count, reached ? plan.choices.count : was->stage_count);
        for (int i = 0; i < now->stage_count; i++) {
            int from = reached ? plan.from[i] : i;
            if (from == NEW_STAGE)
                assert_false(now->stages[i].masked);
            else if (now->algorithm.items[i] != ALGORITHM_RANDOM)
                assert_same_stage(&now->stages[i], &was->stages[from]);
        }
    }
    shared_release(old);
}

static void random_edit(struct driver *driver, struct rng *rng)
{
    struct editor *editor = &driver->explorer.editor;
    int choice = rng_below(rng, 27);
    driver->patience = rng_below(rng, 20) == 0;
    if (choice >= 24) {
        random_stage_plan(editor, rng);
    } else if (choice >= 20) {
        random_stage_value(editor, rng);
    } else if (choice < 6) {
        random_setting(editor, rng);
    } else if (choice < 9) {
        editor_toggle_state(editor, grid_random_tile(&editor_layer(editor)->grid, rng));
    } else if (choice < 11) {
        editor_step(editor, rng_below(rng, 2) ? 3 : -3);
    } else if (choice == 11) {
        editor_append(editor, rng_below(rng, 2) ? ALGORITHM_life : ALGORITHM_wolfram, NULL);
    } else if (choice == 12) {
        editor_open(editor, "map.yaml", NULL);
    } else {
        static const char *const keys[] = {"t", "t", "Enter", "<", ">", "Tab", "U"};
        driver_keys(driver, keys[choice - 13]);
        driver_wait(driver, 1000);
    }
    driver->patience = 0;
    driver_wait(driver, 0);
}

/* Paints with every tool and material, among changes to the cave that lies under the paint. */
static void random_painting(struct driver *driver, struct rng *rng)
{
    static const char *const keys[] = {
        "Space",
        "Space",
        "Space",
        "Space",
        "T",
        "#",
        "#",
        ".",
        "~",
        "+",
        ")",
        "(",
        "H",
        "v",
        "Y",
        "O",
        "/",
        ":keep_vault",
        ":keep_sample",
        "Z",
        "U",
        "R",
        "Enter",
        ":put_start",
        ":put_exit",
        "J",
        "g",
        "G",
        "Del",
        "Esc",
        "M Right Up Enter",
        "M Up Enter",
        "M Down Enter",
        "M Left Enter",
    };
    struct explorer *explorer = &driver->explorer;
    int choice = rng_below(rng, 100), x = rng_below(rng, 80), y = rng_below(rng, 24);
    panels_close_all(explorer);
    if (choice < 10) {
        driver_keys(driver, "Esc Esc Esc");
        random_edit(driver, rng);
    } else if (!explorer->painter.on) {
        driver_keys(driver, "D");
    } else if (choice < 20) {
        driver_send(driver, (struct event){EVENT_CLICK + choice % 3, .x = x, .y = y});
    } else if (choice < 40 && explorer->painter.gesture == GESTURE_PIECE && choice % 4 == 0) {
        editor_roll_piece(&explorer->editor, explorer->painter.piece, explorer->painter.target,
                          rng_next(rng));
    } else {
        if (choice < 70)
            explorer->cursor = grid_random_tile(&driver_layer(driver)->grid, rng);
        driver_keys(driver, shell_format("0 %s", keys[rng_below(rng, COUNT_OF(keys))]));
    }
    driver_wait(driver, 0);
}

static void assert_goal_in_reach(const struct game *game)
{
    const struct layer *layer = game_layer(game);
    assert_true(layer_is_made(layer));
    if (!layer_is_joined(layer))
        return;
    /* The player may be behind a secret door, but the way from the start must not need one. */
    unsigned keys = game_visit(game, layer->index)->keys;
    assert_true(solver_wins(layer, game_player(game), keys | KEY_TO_OPTIONAL, 0));
    assert_true(solver_wins(layer, layer->map.start, keys, 0));
}

static void assert_saves_whole(const struct game *game)
{
    struct error error = {0};
    struct source source;
    struct output output = {
        .world = &game->world, .play = game->play, .layer = ALL_LAYERS, .path = "map.yaml"};
    assert_true(
        save_output(format_choose("map", NULL, &error), &output, SAVE_GENERATED, NULL, &error));
    if (!source_load(&source, "map.yaml", &error))
        fail_msg("%s", error.text);
    const char *difference = roundtrip_compare_games(&source.game, game);
    if (difference)
        fail_msg("the saved map differs in %s", difference);
    source_free(&source);
}

/* Nothing that was kept from an earlier map, or taken from a checkpoint, shows in this one. */
static void assert_replays_alike(const struct world *world)
{
    struct error error = {0};
    struct world again = world_clone(world);
    for (int i = 0; i < again.layer_count; i++) {
        layer_drop_state(&again.layers[i]);
    }
    for (int i = 0; i < world->layer_count && layer_is_made(&world->layers[i]); i++) {
        const struct layer *layer = &world->layers[i];
        assert_true(world_need(&again, i, &(struct build_context){0}, &error));
        assert_tile_equal(again.layers[i].stairs.origin, layer->stairs.origin);
        assert_true(worlds_same_state(&again.layers[i].state, &layer->state));
        assert_tile_equal(again.layers[i].map.exit, layer->map.exit);
    }
    world_free(&again);
}

static void assert_exact_config_is(const struct world *world)
{
    bool exact;
    struct config config = world_config(world, &exact);
    struct error error = {0};
    struct world whole = world_clone(world);
    if (exact && world_need(&whole, whole.layer_count - 1, &(struct build_context){0}, &error)) {
        struct world fresh = worlds_from_config(&config);
        assert_true(worlds_same(&whole, &fresh));
        world_free(&fresh);
    } else if (exact) {
        assert_contains(error.text, "require"); /* A deeper layer may fail its tests. */
    }
    world_free(&whole);
    config_free(&config);
}

/* The settings as they stand can be written into the built-in preset that they began as. */
static void assert_preset_takes_changes(const char *text, const struct world *world)
{
    struct error error = {0};
    char *patched = preset_patch(text, "the preset", world, &error);
    CONFIG_EACH(world->config, given) {
        if (!patched && given->scope.priority == PRIORITY_PANEL)
            print_error("%s=%s\n", config_key(given).text,
                        value_format(given->setting, given->value));
    }
    if (!patched)
        fail_msg("%s\n%s", error.text, text);
    free(patched);
}

/* With HEXCAVE_MONKEY_RUNS each run has all of its events, and otherwise half of them. */
static void shake(void (*happen)(struct driver *driver, struct rng *rng), int events, int interval)
{
    static const char *const small = "seed=1 grid.width=15 grid.height=11",
                             *const roomy = "seed=1 grid.width=30 grid.height=19";
    const char *const sources[][2] = {{"caverns", small}, {"labyrinth", small}, {"descent", small},
                                      {"mines", small},   {"grotto", small},    {"swarm", small},
                                      {"delve", roomy},   {"dungeon", roomy},   {"flooded", roomy}};
    const char *more = getenv("HEXCAVE_MONKEY_RUNS");
    for (long run = 0; run < (more ? strtol(more, NULL, 10) : COUNT_OF(sources)); run++) {
        struct rng rng = {(uint64_t)run};
        const char *const *source = sources[run % COUNT_OF(sources)];
        struct driver *driver = driver_start(source[0], source[1]);
        const char *preset = shell_ok("hexcave presets %s", source[0]);
        for (int i = 1; i <= (more ? events : events / 2); i++) {
            happen(driver, &rng);
            const struct grid *grid = &driver_game(driver)->world.grid;
            if (MAX(grid->width, grid->height) > LARGEST_SIDE) {
                editor_undo(&driver->explorer.editor, 1);
                driver_wait(driver, 0);
            }
            assert_goal_in_reach(driver_game(driver));
            if (i % interval == 0) {
                assert_saves_whole(driver_game(driver));
                assert_replays_alike(&driver_game(driver)->world);
                assert_exact_config_is(&driver_game(driver)->world);
                assert_preset_takes_changes(preset, &driver_game(driver)->world);
            }
        }
    }
}

static void the_goal_stays_in_reach(void **state)
{
    (void)state;
    shake(random_event, 700, 50);
}

static void edits_leave_what_replay_would(void **state)
{
    (void)state;
    shake(random_edit, 60, 2);
}

static void paint_never_strands_the_player(void **state)
{
    (void)state;
    shake(random_painting, 400, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_goal_stays_in_reach),
        SHELL_TEST(edits_leave_what_replay_would),
        SHELL_TEST(paint_never_strands_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
