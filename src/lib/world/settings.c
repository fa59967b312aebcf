#include "world/settings.h"

#include <ctype.h>
#include <inttypes.h>

#define OWN_PARAM(field) PARAM(#field, struct settings, field)

static const struct setting world_settings[] = {
    {OWN_PARAM(name), VALUE_TEXT, .max = 200, .help = "A title for the status line"},
    {OWN_PARAM(about), VALUE_TEXT, .max = 4000, .help = "A description, shown in lists of presets"},
    {OWN_PARAM(seed), A_SEED,
     .help = "Decides all that is left to chance; picked at random if not given"},
    {OWN_PARAM(stream), A_COUNT(0, MAX_LAYERS, 0), .fixed = true,
     .help = "Takes the random choices of that layer, so that a moved layer keeps its cave; 0 is "
             "its own number"},
    {OWN_PARAM(grid.shape), VALUE_CHOICE, .choices = shape_names, .whole_world = true,
     .help = "Hexes with a point or a flat side on top, or squares"},
    {OWN_PARAM(grid.width), A_COUNT(GRID_MIN_SIDE, GRID_MAX_SIDE, 39), .whole_world = true,
     .help = "Columns, counting the ring of wall"},
    {OWN_PARAM(grid.height), A_COUNT(GRID_MIN_SIDE, GRID_MAX_SIDE, 21), .whole_world = true,
     .help = "Rows, counting the ring of wall"},
    {OWN_PARAM(layers), A_COUNT(1, MAX_LAYERS, 1), .whole_world = true,
     .help = "How many layers lie one below another"},
    {0},
};

static const char *why_legend_is_unused(const void *params)
{
    const struct settings *settings = params;
    for (int i = 0; i < settings->stage_count; i++)
        SETTINGS_OF(settings->stages[i].algorithm->settings, setting)
            if (setting->legend)
                return NULL;
    return settings->layout ? NULL : "there is no layout";
}

static const void *parse_frozen(const char *key, const char *text, struct location location,
                                struct error *error)
{
    return drawing_parse_block(key, text, location, error);
}

static void write_frozen(const void *drawing, struct sink *text)
{
    drawing_write_block(drawing, text);
}

static const struct setting layout_settings[] = {
    {PARAM("layout", struct settings, given_layout), VALUE_LAYOUT,
     .help = "Rows of tiles to start from; a larger grid has them in its middle"},
    {OWN_PARAM(legend), A_LEGEND, .why_unused = why_legend_is_unused,
     .help = "What other glyphs in the layout mean: a kind of tile, start, exit, or else a thing's "
             "name"},
    {OWN_PARAM(start), A_PLACEMENT("centre", "random"),
     .help = "Where the player begins; deeper layers start under the exit above"},
    {OWN_PARAM(exit), A_PLACEMENT("farthest", "random", "far"),
     .help = "Where the way down, or the treasure, lies; far is any tile in the farthest third"},
    {OWN_PARAM(frozen), VALUE_BLOCK,
     .block_type = &(const struct block_type){parse_frozen, write_frozen},
     .help = "A finished layer, which stays as it is whatever the seed and the settings say"},
    {OWN_PARAM(paint), VALUE_BLOCK, .block_type = &paint_block,
     .help = "What was drawn and painted by hand on the cave of one seed"},
    {0},
};

static const char *why_unmet_is_unused(const void *params)
{
    const struct settings *settings = params;
    return settings->tests.conditions.count || settings_get(settings, 0, SETTING(vaults)).number
               ? NULL
               : "nothing is required";
}

static const struct setting require_settings[] = {
    {OWN_PARAM(require), VALUE_TEXT_LIST, .max = 1000, .default_value.text = "",
     .allowed = "a list of tests, such as [route>=80, circuits>=3]",
     .help = "Tests on the metrics; a layer is rolled again until it passes all of them"},
    {OWN_PARAM(attempts), A_COUNT(1, 1000000, 1000),
     .help =
         "How often a layer is rolled while it fails `require`, has no floor or cannot be made"},
    {OWN_PARAM(unmet), A_CHOICE("error", "nearest"), .why_unused = why_unmet_is_unused,
     .help = "Whether it is an error if no roll meets `require` or fits the vaults, or the nearest "
             "miss is taken"},
    {0},
};

static const char *why_pace_is_unused(const void *params)
{
    return settings_last_stage(params)->algorithm->generations
               ? NULL
               : "the last stage is not an automaton";
}

static const struct setting play_settings[] = {
    {OWN_PARAM(play.goal), A_CHOICE("exit", "treasure"),
     .help = "What the last layer ends in; a treasure scores a point and makes a new level"},
    {OWN_PARAM(play.collision), A_CHOICE("block", "respawn"),
     .help = "Whether a wall stops the player, or sends them back to the start"},
    {OWN_PARAM(play.torch), A_COUNT(0, 99, 0),
     .help = "The radius of the player's light; 0 shows everything"},
    {OWN_PARAM(play.pace), A_COUNT(0, 99, 0), .why_unused = why_pace_is_unused,
     .help = "The automaton steps once in this many moves; with 0 it waits to be stepped"},
    {OWN_PARAM(play.view),
     A_CHOICE("rows", "honeycomb", "overview", "plain", "isometric", "stack", "first_person"),
     .help = "The view that the explorer opens in"},
    {0},
};

/* A table of rows, and the offset in struct settings of the struct that they describe. */
struct table {
    const struct setting *rows;
    size_t offset;
};

#define IN_A_STAGE SIZE_MAX

static const struct table first_tables[] = {
    {world_settings, 0},
    {vocabulary_settings, offsetof(struct settings, vocabulary)},
    {algorithm_setting, offsetof(struct settings, algorithm)},
    {stage_settings, IN_A_STAGE},
    {layout_settings, 0},
};

static const struct table last_tables[] = {
    {require_settings, 0},
    {landscape_settings, offsetof(struct settings, scenery)},
    {regions_settings, offsetof(struct settings, scenery)},
    {play_settings, 0},
};

enum { TABLES = COUNT_OF(first_tables) + ALGORITHM_COUNT + PASS_COUNT + COUNT_OF(last_tables) };

/* The tables of the algorithms and of the passes lie between the first tables and the last. */
static struct table table_at(int index)
{
    if (index < COUNT_OF(first_tables))
        return first_tables[index];
    index -= COUNT_OF(first_tables);
    if (index < ALGORITHM_COUNT)
        return (struct table){algorithms[index]->settings, IN_A_STAGE};
    index -= ALGORITHM_COUNT;
    if (index < PASS_COUNT)
        return (struct table){passes[index]->settings, offsetof(struct settings, passes) +
                                                           (size_t)index * sizeof(union params)};
    return last_tables[index - PASS_COUNT];
}

const struct setting *settings_next(const struct setting *setting, int *tables)
{
    setting = setting && setting[1].key ? setting + 1 : NULL;
    while (!setting && *tables < TABLES)
        setting = table_at((*tables)++).rows;
    return setting;
}

const struct setting *setting_find(const char *key)
{
    /* SETTING() asks for the same few texts again and again, so their addresses suggest a row. */
    static _Atomic(const struct setting *) recent[127];
    size_t slot = (uintptr_t)key % COUNT_OF(recent);
    const struct setting *suggested = atomic_load_explicit(&recent[slot], memory_order_relaxed);
    if (suggested && strcmp(suggested->key, key) == 0)
        return suggested;
    SETTINGS_EACH(setting) {
        if (setting->key[0] == tolower((uint8_t)key[0]) && text_same_name(setting->key, key)) {
            atomic_store_explicit(&recent[slot], setting, memory_order_relaxed);
            return setting;
        }
    }
    return NULL;
}

void settings_read(struct settings *settings, struct config_view view)
{
    for (int index = 0; index < TABLES; index++) {
        struct table table = table_at(index);
        if (table.offset != IN_A_STAGE)
            config_read(view, table.rows, (char *)settings + table.offset);
    }
}

/* Refuses at once a test that no roll could pass, rather than after all the attempts. */
static void check_possible(const struct filter *tests, const struct condition *condition,
                           struct config_view view, bool drawn, struct error *error)
{
    int most = condition->metric == METRIC_SOLVABLE ? 1 : grid_interior(view.grid);
    if (condition->metric == METRIC_LOCKS)
        most = drawn ? MAX_LOCKS : locks_wanted(view);
    else if (condition->metric == METRIC_ROUTE || condition->metric == METRIC_DETOUR)
        most *= MAX_LOCKS + 1;
    else if (condition->metric == METRIC_FLOOR)
        most = 1;
    int64_t highest = (int64_t)most * metric_unit(condition->metric);
    if (filter_can_hold(condition, condition, highest))
        return;
    if (condition->metric == METRIC_LOCKS && !drawn)
        error_add(error, config_blame(view, require_settings, NULL),
                  "require: %s cannot hold while locks.count is %d", condition->text, most);
    else
        error_add(error, config_blame(view, require_settings, NULL),
                  "require: %s cannot hold on layer %d, where %s is from 0 to %d", condition->text,
                  view.layer + 1, metric_name(&tests->tallies, condition->metric), most);
}

static void read_tests(struct settings *settings, struct config_view view, struct error *error)
{
    struct location location = settings->require_location =
        config_blame(view, require_settings, NULL);
    if (!*settings->require)
        return;
    SCOPED_MEMORY char *tests = alloc_text(settings->require);
    char *rest = NULL;
    for (char *test = strtok_r(tests, ",", &rest); test; test = strtok_r(NULL, ",", &rest))
        filter_add(&settings->tests, test, location, error);
    filter_check_names(&settings->tests, view, location, error);
    bool drawn = locks_may_be_drawn(view);
    LIST_EACH(settings->tests.conditions, condition)
        check_possible(&settings->tests, condition, view, drawn, error);

    const struct condition *first, *second;
    if (filter_find_conflict(&settings->tests, &first, &second))
        error_add(error, location, "require: %s and %s cannot both hold", first->text,
                  second->text);
}

void settings_prepare(struct settings *settings, struct config_view view, struct error *error)
{
    for (int i = 0; i < PASS_COUNT; i++)
        if (passes[i]->prepare)
            passes[i]->prepare(&settings->passes[i], view, error);
    if (settings->unmet == UNMET_ERROR)
        vaults_check_fit(&settings->passes[PASS_vaults], view.grid, error);
    settings->scenery.biomes = names_read_biomes(view, SETTING(regions.biomes), error);
    settings->start_room =
        vaults_start_room(&settings->passes[PASS_vaults], settings_join(settings));
    read_tests(settings, view, error);
    settings->attempts_are_given = settings->attempts != SETTING(attempts)->default_value.number;
}

void settings_free(struct settings *settings)
{
    for (int i = 0; i < PASS_COUNT; i++) {
        if (passes[i]->release)
            passes[i]->release(&settings->passes[i]);
        config_release_params(passes[i]->settings, &settings->passes[i]);
    }
    free(settings->tests.conditions.items);
}

const void *settings_params(const struct settings *settings, int entry,
                            const struct setting *setting)
{
    int index = 0;
    while (!setting_is_in(setting, table_at(index).rows))
        index++;
    size_t offset = table_at(index).offset;
    if (setting_is_of_entry(setting))
        return setting_entry(setting->list, (const char *)settings + offset, entry);
    if (offset != IN_A_STAGE)
        return (const char *)settings + offset;
    bool exists = entry >= 1 && entry <= settings->stage_count;
    return exists ? stage_params_for(&settings->stages[entry - 1], setting) : NULL;
}

union value settings_get(const struct settings *settings, int entry, const struct setting *setting)
{
    return setting_get(setting, settings_params(settings, entry, setting));
}

bool settings_ignore(const struct settings *settings, const struct setting *setting)
{
    return settings->frozen && setting->type != VALUE_BLOCK &&
           !setting_is_in(setting, play_settings) && !setting_is_in(setting, vocabulary_settings) &&
           (!setting_is_in(setting, world_settings) || setting->type == VALUE_SEED);
}

const char *settings_why_unused(const struct settings *settings, int entry,
                                const struct setting *setting)
{
    if (settings_ignore(settings, setting))
        return "the layer is frozen";
    if (setting == SETTING(exit) && tile_exists(settings->frozen_below))
        return "the layer below is frozen, and the exit lies over its start";
    if (setting == SETTING(exit) && settings->exit.kind != PLACEMENT_TILE &&
        (tile_exists(settings->painted_below) || tile_exists(settings_cave(settings).exit)))
        return "paint on this layer or the one below keeps the exit where it is";
    if (setting == SETTING(start) && settings->start.kind != PLACEMENT_TILE &&
        tile_exists(settings_cave(settings).origin))
        return "the layer's paint keeps the start where it is";
    if (setting->list == algorithm_setting)
        return stage_why_unused(&settings->stages[entry - 1], setting);
    if (setting->needs_joining && settings_join_method(settings) == JOIN_NONE)
        return "join.method is none";
    return setting->why_unused ? setting->why_unused(settings_params(settings, entry, setting))
                               : NULL;
}

bool settings_paint_suits_seed(const struct paint *paint, const char *seed)
{
    return paint &&
           (!paint->cave.seed || value_seed(paint->cave.seed).state == value_seed(seed).state);
}

/* A painted layer keeps its cave when it is moved, since its paint names the stream too. */
int settings_stream_index(const struct config *config, int layer)
{
    const struct paint *paint = config_value(config, layer, SETTING(paint)).block;
    bool painted =
        settings_paint_suits_seed(paint, config_value(config, layer, SETTING(seed)).text) &&
        paint->cave.stream;
    int stream = painted ? paint->cave.stream : config_value(config, layer, SETTING(stream)).number;
    return stream ? stream - 1 : MAX(layer, 0);
}

struct cave settings_cave(const struct settings *settings)
{
    struct cave cave = settings->paint_applies ? settings->paint->cave : ANY_CAVE;
    struct grid grid = {.width = settings->grid.width, .height = settings->grid.height};
    if (cave.size.col && !settings->layout &&
        !tile_same(cave.size, (struct tile){grid.width, grid.height})) {
        cave.roll = NO_ROLL;
        cave.origin = cave.exit = NO_TILE;
    }
    cave.origin = grid_is_interior(&grid, cave.origin) ? cave.origin : NO_TILE;
    cave.exit = grid_is_interior(&grid, cave.exit) ? cave.exit : NO_TILE;
    return cave;
}

struct stage_list settings_stages(const struct settings *settings)
{
    static const struct stage nothing = {ALGORITHM_none, &none_algorithm, .steps = STEP_END};
    return settings->frozen ? (struct stage_list){&nothing, 1}
                            : (struct stage_list){settings->stages, settings->stage_count};
}

static bool stages_use_biomes(const struct settings *settings)
{
    for (int i = 0; i < settings->stage_count; i++)
        if (settings->stages[i].masked)
            return true;
    return false;
}

static bool passes_use_biomes(const struct settings *settings)
{
    for (int i = 0; i < PASS_COUNT; i++)
        if (passes[i]->uses_biomes && passes[i]->uses_biomes(&settings->passes[i]))
            return true;
    return false;
}

bool settings_use_biomes(const struct settings *settings)
{
    return stages_use_biomes(settings) || passes_use_biomes(settings);
}

bool settings_shape_tiles(const struct settings *settings, const struct setting *setting)
{
    if (setting_is_in(setting, regions_settings))
        return settings_use_biomes(settings);
    return setting->type != VALUE_TEXT && !setting_is_in(setting, landscape_settings) &&
           !setting_is_in(setting, play_settings) &&
           !setting_is_in(setting, passes[PASS_things]->settings);
}

static struct rng hash_rows(const struct setting *rows, const void *params, struct rng hash)
{
    SETTINGS_OF(rows, setting) {
        if (!setting_is_of_entry(setting)) {
            hash = value_hash(setting, setting_get(setting, params), hash);
            continue;
        }
        const void *entry;
        for (int number = 1; (entry = setting_entry(setting->list, params, number)); number++)
            hash = value_hash(setting, setting_get(setting, entry), hash);
    }
    return hash;
}

static struct rng hash_placement(struct placement placement, struct rng hash)
{
    const struct setting any = {.type = VALUE_PLACEMENT};
    return value_hash(&any, (union value){.placement = placement}, hash);
}

static struct rng hash_level(const struct settings *settings, struct rng hash)
{
    for (int i = 0; i < PASS_COUNT; i++)
        hash = hash_rows(passes[i]->settings, &settings->passes[i], hash);
    if (passes_use_biomes(settings) || settings->scenery.regions.follow == FOLLOW_CHAMBERS)
        hash = hash_rows(regions_settings, &settings->scenery, hash);
    hash = hash_rows(require_settings, settings, hash);
    return hash_placement(settings->exit, start_room_hash(&settings->room_below, hash));
}

static struct rng hash_algorithms(const struct settings *settings, struct rng hash)
{
    if (settings->layout)
        hash = rng_branch(hash, settings->layout->tiles_hash);
    if (stages_use_biomes(settings))
        hash = hash_rows(regions_settings, &settings->scenery, hash);
    for (int i = 0; i < settings->stage_count; i++)
        hash = rng_branch(hash, settings->stages[i].hash);
    return hash_placement(settings->start, start_room_hash(&settings->start_room, hash));
}

uint64_t settings_hash(const struct settings *settings, enum layer_part part)
{
    struct rng hash = rng_branch(value_seed(settings->seed), settings->grid.shape);
    hash = rng_branch_pair(hash, settings->grid.width, settings->grid.height);
    hash = rng_branch(hash, (uint64_t)settings->stream_index ^ settings->catalogue->shared.hash);
    if (settings->frozen)
        return rng_branch(hash, settings->frozen->shared.hash).state;
    if (settings->vocabulary.drawings && part != PART_SCENERY)
        hash = rng_branch(hash, node_hash(settings->vocabulary.drawings));
    if (part == PART_ALGORITHMS)
        return hash_algorithms(settings, hash).state;
    if (part == PART_SCENERY) {
        hash = hash_rows(landscape_settings, &settings->scenery, hash);
        return hash_rows(regions_settings, &settings->scenery, hash).state;
    }
    return hash_level(settings, hash).state;
}

/* The settings that a frozen layer ignores count too, since it may be thawed. */
static uint64_t hash_all(const struct settings *settings)
{
    struct rng hash = hash_rows(play_settings, settings, (struct rng){(uint64_t)settings->layers});
    hash = hash_rows(vocabulary_settings, &settings->vocabulary, hash);
    hash = rng_branch(hash, settings->frozen ? settings->frozen->shared.hash : 0);
    hash = rng_branch(hash, settings->paint ? settings->paint->shared.hash : 0);
    struct settings thawed = *settings;
    thawed.frozen = NULL;
    for (enum layer_part part = PART_SCENERY; part <= PART_LEVEL; part++)
        hash = rng_branch(hash, settings_hash(&thawed, part));
    return hash.state;
}

bool settings_same(const struct settings *a, const struct settings *b)
{
    return hash_all(a) == hash_all(b);
}

void config_set_seed(struct config *config, enum priority priority, uint64_t seed)
{
    config_set(config, (struct assignment){SETTING(seed),
                                           {priority, .layer = ALL_LAYERS},
                                           .value.text = phrase_of("%" PRIu64, seed).text});
}

void config_set_size(struct config *config, enum priority priority, const struct grid *grid)
{
    struct scope scope = {priority, .layer = ALL_LAYERS};
    config_set(config,
               (struct assignment){SETTING(grid.width), scope, .value.number = grid->width});
    config_set(config,
               (struct assignment){SETTING(grid.height), scope, .value.number = grid->height});
}
