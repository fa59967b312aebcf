#include "support/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "files/source.h"
#include "formats/pattern.h"
#include "formats/preset.h"
#include "formats/preset_patch.h"
#include "formats/text_map.h"
#include "grid/route.h"
#include "import/import.h"
#include "playtest/study.h"
#include "support/roundtrip.h"

enum { MOST_TILES = 2500, MOST_REPORTS = 12, TURNS = 12 };

static void require(bool holds, const char *what, const char *detail)
{
    if (holds)
        return;
    fprintf(stderr, "%s: %s\n", what, detail);
    abort();
}

/* A refusal says why, in text that is safe for a terminal; an acceptance says nothing. */
static bool verdict(bool accepted, const struct error *error)
{
    require(accepted == (error->count == 0), "the result and the messages disagree", error->text);
    for (const char *next = error->text; *next;)
        require(*next == '\n' ? *next++ : text_is_printable(text_decode(&next)),
                "a message is not printable", "");
    return accepted;
}

/* Valid settings may ask for hours of work, which is cancelled as a user would. */
static bool stay_brief(void *reports, const char *work, int64_t done, int64_t total)
{
    (void)work, (void)done, (void)total;
    return ++*(int *)reports < MOST_REPORTS;
}

static void require_way_out(const struct game *game)
{
    const struct layer *layer = game_layer(game);
    if (!layer_is_joined(layer) || layer->foreign) /* A note tells of such a layer. */
        return;
    struct route route =
        route_find(&layer->grid, &layer->map.walkable, game_player(game), layer->map.exit);
    require(route.count > 0, "the player is stranded", "");
    route_free(&route);
}

static void require_saves(const struct game *game)
{
    struct error error = {0};
    struct game again;
    char *text = roundtrip_map_text(game);
    require(roundtrip_read_map(text, strlen(text), &again, &error), "a saved map is refused",
            error.text);
    const char *difference = roundtrip_compare_games(game, &again);
    require(!difference, "a saved map differs", difference);
    game_free(&again);
    free(text);
}

static bool take_turn(struct game *game, int turn, const struct build_context *build,
                      struct error *error)
{
    struct moment at = game_layer(game)->state.at;
    const struct grid *grid = &game->world.grid;
    enum outcome outcome;
    if (turn % 3 == 1)
        return game_move(game, grid->facts->neighbours[turn % grid->facts->neighbour_count], build,
                         &outcome, error);
    if (turn == 5)
        return world_toggle(&game->world, game->play.depth, grid_centre(grid), build, error);
    at.step = turn == 8 ? MAX(at.step - 1, 0) : at.step + 1;
    return world_seek(&game->world, game->play.depth, turn == TURNS - 1 ? MOMENT_FINISHED : at,
                      build, error);
}

static void play(struct game *game, const struct build_context *build)
{
    struct error error = {0};
    require_way_out(game);
    require_saves(game);
    for (int turn = 0; turn < TURNS; turn++) {
        if (!take_turn(game, turn, build, &error) ||
            !game_need(game, game->play.depth, build, &error))
            return;
        require_way_out(game);
    }
    game_shortest(game);
    if (world_need(&game->world, MIN(game->play.depth + 1, game->world.layer_count - 1), build,
                   &error))
        require_saves(game);
}

static void use_config(struct config *config)
{
    struct error error = {0};
    struct resolved *resolved = resolve(config, &error);
    if (!verdict(resolved != NULL, &error) || !resolved)
        return;
    struct grid grid = resolved->grid;
    shared_release(resolved);
    if (grid.width * grid.height > MOST_TILES)
        return;
    struct config again;
    char *text = roundtrip_preset_text(config);
    require(roundtrip_read_preset(text, strlen(text), &again, &error) &&
                config_check(&again, &error),
            "a written preset is refused", error.text);
    const char *difference = roundtrip_compare_configs(config, &again);
    require(!difference, "a written preset differs", difference);
    config_free(&again);
    free(text);

    int reports = 0;
    struct build_context build = {.progress = &(struct progress){stay_brief, &reports}};
    struct game game;
    if (!config_find(config, ALL_LAYERS, SETTING(seed)))
        config_set_seed(config, PRIORITY_PANEL, 1);
    if (game_start(&game, config, &build, &error)) {
        require_way_out(&game);
        require_saves(&game);
        game_free(&game);
    }
}

/* The files that the preset in hand may include. Each follows a line "# --file NAME". */
static const char *included_texts;

static const char *find_included(const char *path)
{
    SCOPED_MEMORY char *line = alloc_format("# --file %s\n", path);
    return strstr(included_texts, line);
}

static uint64_t identify_included(const char *path, void *context)
{
    (void)context;
    return (uintptr_t)find_included(path);
}

static bool open_included(const char *path, struct yaml_tree *tree, struct error *error)
{
    const char *text = find_included(path), *end = strstr(text + 1, "# --file ");
    return yaml_tree_parse(tree, text, end ? (size_t)(end - text) : strlen(text), path, error);
}

/* A comment such as "# --set life.fill=50%" doubles as that option. */
static void apply_options(const char *text, struct config *config)
{
    while ((text = strstr(text, "# --set "))) {
        struct error error = {0};
        text += strlen("# --set ");
        SCOPED_MEMORY char *option = alloc_format("%.*s", (int)strcspn(text, "\n"), text);
        verdict(preset_assign(config, PRIORITY_COMMAND, option, LOCATION_NAMED("--set"), &error),
                &error);
    }
}

static bool fuzz_preset(char *bytes, size_t size)
{
    struct error error = {0};
    SCOPED(config_free) struct config config = {0};
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    const char *end = strstr(bytes, "# --file ");
    included_texts = bytes;
    if (!verdict(yaml_tree_parse(&tree, bytes, end ? (size_t)(end - bytes) : size, "t", &error) &&
                     preset_read_with(
                         tree.root, &(struct preset_files){identify_included, open_included, NULL},
                         &config, &error),
                 &error))
        return false;
    apply_options(bytes, &config);
    use_config(&config);
    return true;
}

/* Saves the options in a preset's comments into its text, with its first two layers swapped or not.
 */
static bool fuzz_save(char *bytes, size_t size)
{
    struct error error = {0};
    SCOPED(config_free) struct config config = {0};
    if (!roundtrip_read_preset(bytes, strlen(bytes), &config, &error))
        return false;
    apply_options(bytes, &config);
    config_set_seed(&config, PRIORITY_DEFAULT, 1);
    struct world world;
    if (!world_make(&world, &config, &error))
        return false;
    struct layer_order order = {size % 4 == 3 && world.layer_count > 1 ? world.layer_count : 0,
                                {1, 0}};
    for (int layer = 2; layer < order.count; layer++)
        order.from[layer] = layer;
    SCOPED(preset_patch_free) struct preset_patch patch = {0};
    SCOPED_MEMORY char *text = preset_patch_plan(&patch, bytes, "t", NULL, &world, &order, &error)
                                   ? preset_patch_write(&patch, &error)
                                   : NULL;
    world_free(&world);
    return verdict(text != NULL, &error);
}

static bool fuzz_map(char *bytes, size_t size)
{
    struct error error = {0};
    struct game game;
    if (!verdict(roundtrip_read_map(bytes, size, &game, &error), &error))
        return false;
    int reports = 0;
    play(&game, &(struct build_context){.progress = &(struct progress){stay_brief, &reports}});
    game_free(&game);
    return true;
}

static bool read_study(struct study *study, const char *bytes, size_t size, struct error *error)
{
    struct yaml_tree tree;
    bool ok =
        yaml_tree_parse(&tree, bytes, size, "t", error) && study_read(study, tree.root, error);
    yaml_tree_free(&tree);
    return verdict(ok, error);
}

static bool fuzz_study(char *bytes, size_t size)
{
    struct error error = {0};
    struct study study = {0}, again = {0};
    bool ok = read_study(&study, bytes, size, &error);
    if (ok) {
        char *text;
        FILE *stream = open_memstream(&text, &size);
        study_write(&study, stream);
        fclose(stream);
        require(read_study(&again, text, size, &error), "a written study is refused", error.text);
        free(text);
    }
    study_free(&again);
    study_free(&study);
    return ok;
}

static bool fuzz_results(char *bytes, size_t size)
{
    static struct study study;
    static bool loaded;
    struct error error = {0};
    loaded = loaded || study_load(&study, STUDY_DEMO_NAME, &error);
    require(loaded, "the demo is refused", error.text);

    struct participant participant = {0};
    bool ok = verdict(journal_parse(&participant, &study, "t", bytes, size, &error), &error);
    participant_free(&participant);
    return ok;
}

static bool fuzz_rle(char *bytes, size_t size)
{
    struct error error = {0};
    struct config config = {0};
    bool ok = verdict(pattern_read(bytes, size, "t", &(struct config){0}, &config, &error), &error);
    if (ok)
        use_config(&config);
    config_free(&config);
    return ok;
}

/*
 * Reads a text map. The length of the input chooses a shape, or none, and whether there is a
 * legend.
 */
static bool fuzz_text(char *bytes, size_t size)
{
    static const char *const shapes[] = {"grid.shape=pointy", "grid.shape=flat",
                                         "grid.shape=square"};
    struct error error = {0};
    struct config options = {0}, config = {0};
    if (size % 4 < 3)
        preset_assign(&options, PRIORITY_COMMAND, shapes[size % 4], NO_LOCATION, &error);
    if (size / 4 % 2)
        preset_assign(&options, PRIORITY_COMMAND, "legend={' ': floor, g: gold}", NO_LOCATION,
                      &error);
    bool ok = verdict(text_map_read(bytes, size, "t", &options, &config, NULL, &error), &error);
    if (ok)
        use_config(&config);
    config_free(&config);
    config_free(&options);
    return ok;
}

/* Reads a json export or a Tiled map. Without a path, no tileset is looked for in other files. */
/* NOLINTNEXTLINE(readability-non-const-parameter): every reader in the table has this type. */
static bool fuzz_import(char *bytes, size_t size)
{
    struct error notes = {0}, error = {0};
    struct config config = {0};
    bool ok = verdict(import_read(&(struct data_file){bytes, size, "t", NULL}, &(struct config){0},
                                  &config, NULL, &notes, &error),
                      &error);
    verdict(notes.count == 0, &notes);
    require(!ok || config_check(&config, &error), "imported settings are refused", error.text);
    if (ok)
        use_config(&config);
    config_free(&config);
    return ok;
}

static bool fuzz_rule(char *bytes, size_t size)
{
    struct rule rule, again;
    if (size && bytes[size - 1] == '\n')
        bytes[size - 1] = '\0';
    if (!rule_parse(bytes, &rule))
        return false;
    struct phrase text = rule_format(&rule);
    require(rule_parse(text.text, &again) && again.birth == rule.birth &&
                again.survival == rule.survival && again.hexagonal == rule.hexagonal &&
                again.dying_states == rule.dying_states &&
                memcmp(&again.outcomes, &rule.outcomes, sizeof rule.outcomes) == 0,
            "a written rule differs", text.text);
    return true;
}

/* Tells a file's kind. The bytes count as accepted unless they are another program's. */
static bool fuzz_kind(char *bytes, size_t size)
{
    const char *foreign = NULL;
    enum source_kind kind = kind_of("", bytes, size, &foreign);
    require(kind != SOURCE_FOREIGN || foreign, "a foreign file has no description", "");
    return kind != SOURCE_FOREIGN;
}

/* The first line is a path, the second a value (or blank, to remove), and the rest a document. */
static bool fuzz_patch(char *bytes, size_t size)
{
    (void)size;
    const char *path = strsep(&bytes, "\n"), *value = strsep(&bytes, "\n");
    if (!bytes)
        return false;
    SCOPED_MEMORY char *text = roundtrip_patch(bytes, path, *value ? value : NULL);
    return text != NULL;
}

const struct fuzz_target fuzz_targets[] = {
    {"preset", fuzz_preset}, {"save", fuzz_save},       {"map", fuzz_map},
    {"study", fuzz_study},   {"results", fuzz_results}, {"rle", fuzz_rle},
    {"rule", fuzz_rule},     {"text", fuzz_text},       {"kind", fuzz_kind},
    {"patch", fuzz_patch},   {"import", fuzz_import},   {0},
};
