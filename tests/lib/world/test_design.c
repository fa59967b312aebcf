/*
 * Any sequence of changes, edits, paint and freezing gives the world that its saved preset gives
 * afresh. The changes are drawn from the table of settings, so a new setting is tried unasked.
 * HEXCAVE_SEEDS says how many sequences there are, and HEXCAVE_FIRST_SEED which comes first.
 */
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "formats/exports.h"
#include "formats/preset.h"
#include "level/walkthrough.h"
#include "support/roundtrip.h"
#include "support/shell.h"
#include "support/worlds.h"

enum { TURNS = 30, MOST_LAYERS = 3 };

/* Values for the settings whose rows allow much that is too slow, or do not say what to type. */
static const char *const examples[][5] = {
    {"grid.width", "13", "16", "21"},
    {"grid.height", "11", "12", "15"},
    {"layers", "1", "2", "3"},
    {"attempts", "1", "4", "9"},
    {"stream", "0", "1", "2"},
    {"sample.radius", "1"},
    {"life.rule", "B456/S3456", "B3/S23"},
    {"require", "[]", "[route>=9]", "[dead_ends<=3]"},
    {"regions.biomes", "[ice, lava]", "[moss]", "[mire, rock]"},
    {"stages.N.within", "[ice, lava, rock]", "[moss, water]"},
    {"tiles", "{mud: {like: floor, glyph: _}}", "{ash: {like: wall}, mud: {like: floor, cost: 3}}"},
    {"biomes", "{mire: {like: moss}}", "{fen: {like: water}, mire: {like: ice}}"},
    {"layout", "['#######', '#<....#', '#..#..#', '#....>#', '#######']",
     "['######', '#..W.#', '#.??.#', '#.W..#', '######']"},
    {"legend", "{W: water}", "{W: rat}", "{W: {wall: 1, floor: 1}}"},
    {"things", "[]", "[{name: gold, count: 4}, {name: bat, where: dead_end}]"},
    {"vaults", "[]", "[{name: nook, layout: ['###', '#.+', '###']}]"},
};

struct trial {
    struct rng rng;
    struct world world;
    struct build_context build;
    struct sink log; /* what has been done, for the message of a failure */
};

static int pick(struct trial *trial, int count)
{
    return rng_below(&trial->rng, count);
}

static const char *pick_word(struct trial *trial, const char *const *words)
{
    int count = 1;
    while (words[count])
        count++;
    return words[pick(trial, count)];
}

/* Returns a value as a user would type it, or NULL if there is none to try. */
static const char *pick_value(struct trial *trial, const struct setting *setting)
{
    for (int i = 0; i < COUNT_OF(examples); i++)
        if (strcmp(examples[i][0], setting->key) == 0)
            return pick_word(trial, examples[i] + 1);
    int small = pick(trial, 9);
    switch (setting->type) {
    case VALUE_COUNT:
        return shell_format("%d", MIN(setting->min + small, setting->max));
    case VALUE_SHARE:
        return shell_format("%d%%", 8 * small);
    case VALUE_DECIMAL:
        return shell_format("0.%d", small + 1);
    case VALUE_FLAG:
        return small % 2 ? "true" : "false";
    case VALUE_SEED:
        return shell_format("%d", small % 3);
    case VALUE_PLACEMENT:
        return small % 2 ? pick_word(trial, setting->choices)
                         : shell_format("[%d, %d]", 1 + small, 1 + pick(trial, 9));
    case VALUE_CHOICE_LIST: {
        const char *first = pick_word(trial, setting->choices);
        return small % 3 ? first
                         : shell_format("[%s, %s]", first, pick_word(trial, setting->choices));
    }
    default:
        return setting->choices ? pick_word(trial, setting->choices) : NULL;
    }
}

/* The rows of algorithms that the layer does not run are picked less often than the rest. */
static const struct setting *pick_setting(struct trial *trial, const struct layer *layer)
{
    const struct setting *picked = NULL;
    int total = 0;
    SETTINGS_EACH(setting) {
        bool runs = !setting->list || settings_params(layer->settings, 1, setting);
        int weight = setting == algorithm_setting ? 40 : runs ? 8 : 1;
        total += weight;
        if (pick(trial, total) < weight)
            picked = setting;
    }
    return picked;
}

/* Each of the changes returns false if it was refused. */

static bool revise(struct world *world, struct config *config)
{
    design_follow_generations(config, world);
    bool ok = world_revise(world, config, &(struct error){0});
    config_free(config);
    return ok;
}

static bool change_setting(struct trial *trial, struct world *world, int index)
{
    const struct setting *setting = pick_setting(trial, &world->layers[index]);
    const char *value = pick_value(trial, setting);
    if (!value)
        return false;
    char *key = shell_format("%s", setting->key), *entry = strstr(key, ".N.");
    if (entry)
        entry[1] = '1';
    bool own = !setting->whole_world && pick(trial, 3) == 0;
    const char *assignment = own ? shell_format("layers.%d.%s=%s", index + 1, key, value)
                                 : shell_format("%s=%s", key, value);
    sink_format(&trial->log, "set %s", assignment);
    struct config config = config_clone(world->config);
    bool ok = preset_assign(&config, PRIORITY_PANEL, assignment, NO_LOCATION, &(struct error){0});
    return revise(world, &config) && ok;
}

static bool edit(struct trial *trial, struct world *world, int index)
{
    struct tile tile = grid_random_tile(&world->grid, &trial->rng);
    sink_format(&trial->log, "toggle [%d, %d]", tile.col, tile.row);
    return world_toggle(world, index, tile, &trial->build, &(struct error){0});
}

static struct material pick_material(struct trial *trial, const struct catalogue *catalogue)
{
    struct material material = {.type = (enum material_type)pick(trial, MATERIAL_TYPES)};
    if (pick(trial, 2) || material.type == MATERIAL_KIND)
        return material_of_kind((enum tile_kind)pick(trial, catalogue->kind_count));
    if (material.type == MATERIAL_BIOME)
        material.biome = (enum biome)pick(trial, catalogue->biome_count);
    if (material.type == MATERIAL_THING)
        material.thing = thing_named("old bone", '%');
    return material;
}

/* As in the editor, paint is refused if it would bury a landmark or bar the way. */
static bool paint(struct trial *trial, struct world *world, int index)
{
    struct material material = pick_material(trial, world->catalogue);
    struct tile tile = grid_random_tile(&world->grid, &trial->rng);
    sink_format(&trial->log, "paint %s at [%d, %d]", material_name(&material, world->catalogue),
                tile.col, tile.row);
    struct edit *stroke = paint_add_tile(NULL, material, tile);
    world_paint(world, index, stroke);
    edits_release(stroke);
    if (!world_need(world, index, &trial->build, &(struct error){0}))
        return false;
    const struct tile_map *map = &world->layers[index].map;
    return reach_exit(&world->grid, map, map->start, 0);
}

static bool freeze_or_thaw(struct trial *trial, struct world *world, int index)
{
    struct config config = config_clone(world->config);
    bool frozen = layer_is_frozen(&world->layers[index]);
    sink_put(&trial->log, frozen ? "thaw" : "freeze");
    if (frozen)
        design_remove(&config, index, SETTING(frozen));
    else
        design_freeze(&config, &world->layers[index]);
    return revise(world, &config);
}

static bool clear_paint(struct trial *trial, struct world *world, int index)
{
    struct config config = config_clone(world->config);
    sink_put(&trial->log, "clear the paint");
    design_remove(&config, index, SETTING(paint));
    return revise(world, &config);
}

/* An edit that is made on the way has to be replayed at its step. */
static bool edit_midway(struct trial *trial, struct world *world, int index)
{
    struct moment at = {0, pick(trial, 4)};
    sink_format(&trial->log, "at step %d, ", at.step);
    return world_seek(world, index, at, &trial->build, &(struct error){0}) &&
           edit(trial, world, index) &&
           world_seek(world, index, MOMENT_FINISHED, &trial->build, &(struct error){0});
}

/* The work goes on from what a saved map gives back. */
static bool save_and_open(struct trial *trial, struct world *world, int index)
{
    (void)index;
    struct game saved = {.world = *world}, opened;
    struct error error = {0};
    const char *text = shell_defer(free, roundtrip_map_text(&saved));
    sink_put(&trial->log, "save and open the map");
    if (!roundtrip_read_map(text, strlen(text), &opened, &error))
        fail_msg("%s\n%s\n%s", sink_take_text(&trial->log), error.text, text);
    SWAP(*world, opened.world);
    /* A loaded layer would stay as it is when one far below is frozen, which no preset promises. */
    for (int i = 0; i < world->layer_count; i++)
        world->layers[i].foreign &= layer_is_painted(&world->layers[i]);
    game_free(&opened);
    return true;
}

static const char *preset_text(const struct world *world)
{
    struct sink sink = {0};
    struct config flat = world_flat_config(world, true);
    struct emitter *emitter = emit_start_sink(&sink);
    preset_emit(emitter, &flat);
    emit_finish(emitter);
    config_free(&flat);
    return shell_defer(free, sink_take_text(&sink));
}

static const char *layer_text(const struct layer *layer)
{
    struct sink sink = {0};
    struct drawing *drawing = layer_drawing(layer);
    drawing_write_block(drawing, &sink);
    shared_release(drawing);
    return shell_defer(free, sink_take_text(&sink));
}

static void compare_with_preset(struct trial *trial, const struct world *world)
{
    const char *text = preset_text(world);
    struct config config = {0};
    struct world afresh;
    struct error error = {0};
    if (!roundtrip_read_preset(text, strlen(text), &config, &error) ||
        !world_make(&afresh, &config, &error) ||
        !world_need(&afresh, world->layer_count - 1, &(struct build_context){0}, &error)) {
        fail_msg("%s\n%s\n%s", sink_take_text(&trial->log), error.text, text);
        return;
    }
    for (int i = 0; i < world->layer_count; i++) {
        const char *shown = layer_text(&world->layers[i]), *made = layer_text(&afresh.layers[i]);
        bool frozen_needlessly =
            layer_is_frozen(&afresh.layers[i]) && !layer_is_frozen(&world->layers[i]) &&
            !world->layers[i].foreign &&
            !(i + 1 < world->layer_count && layer_is_frozen(&afresh.layers[i + 1]) &&
              !layer_is_frozen(&world->layers[i + 1]));
        if (strcmp(shown, made) != 0 || frozen_needlessly) {
            fprintf(stderr, "%s\n%s\nshown: %s\nmade: %s\n", sink_take_text(&trial->log), text,
                    shown, made);
            fail_msg("layer %d is not what its preset gives", i + 1);
        }
    }
    world_free(&afresh);
    config_free(&config);
}

/* Makes one change on a clone, as the editor does. Returns whether it was kept. */
static bool take_turn(struct trial *trial)
{
    static bool (*const changes[])(struct trial *, struct world *, int) = {
        change_setting, change_setting, change_setting, change_setting, change_setting,
        change_setting, change_setting, paint,          paint,          edit,
        edit_midway,    freeze_or_thaw, clear_paint,    save_and_open};
    struct world next = world_clone(&trial->world);
    int index = pick(trial, next.layer_count);
    sink_format(&trial->log, "\nlayer %d: ", index + 1);
    bool ok = changes[pick(trial, COUNT_OF(changes))](trial, &next, index) &&
              world_need(&next, next.layer_count - 1, &trial->build, &(struct error){0});
    if (ok) {
        compare_with_preset(trial, &next);
        SWAP(trial->world, next);
    } else {
        sink_put(&trial->log, " (refused)");
    }
    world_free(&next);
    return ok;
}

/* Returns how many of the sequence's changes were kept. */
static int follow_sequence(int seed)
{
    struct trial trial = {{(uint64_t)seed}, .build.timeline = timeline_make(TIMELINE_BUDGET)};
    trial.world =
        worlds_make("seed=1 layers=%d grid.width=16 grid.height=12 grid.shape=%s attempts=9",
                    MOST_LAYERS, shape_names[seed % 3]);
    sink_format(&trial.log, "sequence %d", seed);
    int kept = 0;
    for (int turn = 0; turn < TURNS; turn++)
        kept += take_turn(&trial);
    free(sink_take_text(&trial.log));
    timeline_free(trial.build.timeline);
    world_free(&trial.world);
    return kept;
}

static void any_work_gives_the_world_of_its_preset(void **state)
{
    (void)state;
    const char *given = getenv("HEXCAVE_FIRST_SEED");
    int first = given ? (int)strtol(given, NULL, 10) : 0, count = worlds_seed_count(9), kept = 0;
    for (int seed = first; seed < first + count; seed++)
        kept += follow_sequence(seed);
    print_message("%d of %d changes were kept\n", kept, count * TURNS);
    assert_true(kept >= count * TURNS / 3);
}

/* In these, paint or a frozen layer comes or goes while it decides another layer's roll or exit. */
static void rare_sequences_do_so_too(void **state)
{
    (void)state;
    static const int seeds[] = {393, 465, 1371, 1906, 2010, 2288, 4108, 4449, 4658, 7035};
    for (int i = 0; i < COUNT_OF(seeds); i++)
        assert_true(follow_sequence(seeds[i]) >= TURNS / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SHELL_TEST(any_work_gives_the_world_of_its_preset),
                                       SHELL_TEST(rare_sequences_do_so_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
