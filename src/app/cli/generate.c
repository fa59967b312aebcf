/* `hexcave generate`: makes a world and writes it, without a screen. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/meter.h"
#include "cli/options.h"
#include "export/tiled.h"
#include "export/tileset.h"
#include "files/name_pattern.h"
#include "files/save.h"

struct request {
    struct source_options options;
    const char *name; /* the SOURCE, or NULL for the default */
    const struct format *format;
    struct output output; /* its path may have {seed} and {layer} in it */
    bool many;            /* --seeds was given */
    struct seed_range seeds;
    struct tileset tileset; /* output.tileset points to it if --tileset was given */
    int step;               /* from --step, or STEP_END */
};

/* Refuses options that do not suit the format or the output, before any work is done. */
static void check_usage(const struct request *request)
{
    const struct command *command = &generate_command;
    const struct format *format = request->format;
    bool to_stdout = strcmp(request->output.path, "-") == 0;
    if (!*request->output.path)
        command_misused(command, "-o needs a file name");
    if (request->output.scale && !format->scaled)
        command_misused(command, "--scale means nothing to the %s format", format->name);
    unsigned usable = format->extended ? ~0U : format->tiled ? 1U << WITH_OUTLINES : 0;
    if (request->output.with & ~usable)
        command_misused(command, "--with adds to the json format, and %s to %s",
                        usable ? "only outlines" : "not", format->name);
    if (request->output.tileset && !format->tiled)
        command_misused(command, "--tileset dresses tmx and tmj, and not %s", format->name);
    if (request->output.has_smooth && !format->smoothed)
        command_misused(command, "--smooth rounds the glb and svg formats, and not %s",
                        format->name);
    if (request->output.for_players && !format->has_secrets)
        command_misused(command, "--players is for the svg format, and not for %s", format->name);
    if (request->step != STEP_END && format->holds == HOLDS_SETTINGS)
        command_misused(command, "a %s holds no tiles, so --step does not apply", format->name);
    if (request->output.layer != ALL_LAYERS && format->holds >= HOLDS_WORLD)
        command_misused(command, "a %s holds every layer, so --layer does not apply", format->name);
    if (strstr(request->output.path, PATTERN_LAYER) && format->holds >= HOLDS_WORLD)
        command_misused(command, "a %s holds every layer, so " PATTERN_LAYER " does not apply",
                        format->name);
    if (request->many && !strstr(request->output.path, PATTERN_SEED))
        command_misused(command,
                        "--seeds needs a file for each seed, as in -o 'cave-" PATTERN_SEED "%s'",
                        format->ending);
    if (to_stdout && format->companion)
        command_misused(command, "%s makes two files, so name the first, as in -o cave%s",
                        format->name, format->ending);
    if (to_stdout && format->binary && isatty(STDOUT_FILENO))
        command_misused(command, "a terminal cannot show %s; name a file, as in -o cave%s",
                        format->name, format->ending);
}

/* Returns the bits for output.with that the current option lists. */
static unsigned take_with(void)
{
    unsigned with = 0;
    for (char *rest = NULL, *name = strtok_r(optarg, ", ", &rest); name;
         name = strtok_r(NULL, ", ", &rest))
        with |= 1U << command_choice(&generate_command, "--with", output_with_names, name);
    return with;
}

static void read_request(struct request *request, int argc, char **argv)
{
    enum {
        OPTION_LAYER = OPTION_OWN,
        OPTION_PLAYERS,
        OPTION_SCALE,
        OPTION_SEEDS,
        OPTION_SMOOTH,
        OPTION_STEP,
        OPTION_TILESET,
        OPTION_WITH
    };
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'},
        {"format", required_argument, NULL, 'f'},
        {"layer", required_argument, NULL, OPTION_LAYER},
        {"players", no_argument, NULL, OPTION_PLAYERS},
        {"scale", required_argument, NULL, OPTION_SCALE},
        {"seeds", required_argument, NULL, OPTION_SEEDS},
        {"smooth", required_argument, NULL, OPTION_SMOOTH},
        {"step", required_argument, NULL, OPTION_STEP},
        {"tileset", required_argument, NULL, OPTION_TILESET},
        {"with", required_argument, NULL, OPTION_WITH},
        SOURCE_OPTIONS,
        COMMAND_OPTIONS_END,
    };
    const struct command *command = &generate_command;
    const char *format = NULL;
    for (int option; (option = command_next_option(command, argc, argv, "o:f:", options)) != -1;) {
        if (option == 'o')
            request->output.path = optarg;
        else if (option == 'f')
            format = optarg;
        else if (option == OPTION_LAYER)
            request->output.layer = command_number(command, "--layer", 1, MAX_LAYERS) - 1;
        else if (option == OPTION_SCALE)
            request->output.scale = command_number(command, "--scale", 1, OUTPUT_MAX_SCALE);
        else if (option == OPTION_SMOOTH)
            request->output.smooth = command_number(command, "--smooth", 0, OUTPUT_MAX_SMOOTH);
        else if (option == OPTION_PLAYERS)
            request->output.for_players = true;
        else if (option == OPTION_STEP)
            request->step = command_number(command, "--step", 0, STEP_END - 1);
        else if (option == OPTION_TILESET)
            request->tileset.path = optarg;
        else if (option == OPTION_WITH)
            request->output.with |= take_with();
        else if (option == OPTION_SEEDS)
            request->seeds = seed_range_take(command);
        else
            source_options_take(&request->options, command, option);
        request->output.has_smooth |= option == OPTION_SMOOTH;
        if (option == OPTION_TILESET)
            request->output.tileset = &request->tileset;
        request->many |= option == OPTION_SEEDS;
    }
    if (request->many)
        source_options_use_range(&request->options, command, request->seeds);
    request->name = source_options_name(command, argc, argv);

    struct error error = {0};
    request->format = format_choose(format, request->output.path, &error);
    if (!request->format)
        command_misused(command, "%s%s", error.text, format ? "" : " with -f");
    check_usage(request);
}

/* Checks --layer, and narrows the output to one layer if the format holds no more. */
static bool choose_layers(struct request *request, const struct source *source, struct error *error)
{
    const struct format *format = request->format;
    struct output *output = &request->output;
    int count = config_value(&source->config, ALL_LAYERS, SETTING(layers)).number;
    if (output->layer >= count)
        return error_add(error, LOCATION_NAMED("--layer"),
                         "there is no layer %d: this world has %d", output->layer + 1, count);
    if (format->holds == HOLDS_ONE_LAYER && output->layer == ALL_LAYERS && count > 1 &&
        !strstr(output->path, PATTERN_LAYER)) {
        output->layer = source->game.play.depth;
        command_note("%s holds one layer, so this is layer %d of %d; --layer picks another, "
                     "and " PATTERN_LAYER " in the name writes them all",
                     format->name, output->layer + 1, count);
    }
    return true;
}

/*
 * Takes a layer to where that many presses of `g` lead from its first step. Passing from the end of
 * one stage to the beginning of the next counts as a step, as it does in the explorer.
 */
static bool step_layer(struct world *world, int index, int steps, const struct build_context *build,
                       struct error *error)
{
    const struct layer *layer = &world->layers[index];
    struct moment target = {0, 0};
    if (layer->settings->frozen)
        return true;
    do {
        if (!world_seek(world, index, target, build, error))
            return false;
        steps -= layer->state.at.step ? layer->state.at.step : target.stage > 0;
    } while (steps > 0 && game_step_target(layer, steps, &target));
    return true;
}

/* Makes as much of the game as the output needs. Every layer on the way down must have floor. */
static bool make_game(const struct request *request, struct source *source, struct error *error)
{
    struct world *world = &source->game.world;
    struct build_context build = {.progress = request->output.progress};
    bool saved = source->kind == SOURCE_MAP;
    if (request->format->holds == HOLDS_SETTINGS)
        return saved || world_make(world, &source->config, error);

    if (!saved && !game_start(&source->game, &source->config, &build, error))
        return false;
    int last = output_last(&request->output)->index;
    int first_stepped =
        request->step == STEP_END ? last + 1 : output_first(&request->output)->index;
    if (!world_need_floor(world, first_stepped - 1, &build, error))
        return false;
    for (int index = first_stepped; index <= last; index++)
        if (!world_need(world, index, &build, error) ||
            !step_layer(world, index, request->step, &build, error) ||
            !layer_check_floor(&world->layers[index], error))
            return false;
    return true;
}

/*
 * Presets are there to be edited, and the copy of a saved map may outlive its source, so neither is
 * ever replaced without a backup.
 */
static enum save_origin origin_of(const struct format *format, const struct source *source)
{
    bool precious = format->holds == HOLDS_SETTINGS ||
                    (format->holds == HOLDS_WORLD && source->kind == SOURCE_MAP);
    return precious ? SAVE_HAND_MADE : SAVE_GENERATED;
}

/* Writes one layer, or all that the request names, to the file that the pattern gives. */
static bool write_file(const struct request *request, const struct source *source, int layer,
                       struct meter *meter, struct error *error)
{
    struct output output = request->output;
    char *path = name_pattern_fill(output.path, world_seed(output.world), layer + 1);
    output.path = path;
    output.layer = layer;
    struct save_note note = {0};
    bool ok =
        save_check_source(request->format, path, source, error) &&
        save_output(request->format, &output, origin_of(request->format, source), &note, error);
    if (note.text[0]) {
        meter_make_way(meter);
        command_note("%s", note.text);
    }
    free(path);
    return ok;
}

static bool write_files(const struct request *request, const struct source *source,
                        struct meter *meter, struct error *error)
{
    if (!strstr(request->output.path, PATTERN_LAYER))
        return write_file(request, source, request->output.layer, meter, error);
    OUTPUT_EACH_LAYER(&request->output, layer)
        if (!write_file(request, source, layer->index, meter, error))
            return false;
    return true;
}

static void print_notes(const struct request *request, const struct world *world,
                        const note_list *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        if (request->many)
            command_note("seed %s: %s", world_seed(world), notes->items[i]);
        else
            command_note("%s", notes->items[i]);
}

static bool generate(struct request *request, struct source *source, struct error *error)
{
    struct meter meter;
    meter_start(&meter);
    request->output.world = &source->game.world;
    request->output.play = source->game.play;
    request->output.progress = &meter.progress;
    note_list notes = {0};
    request->output.notes = &notes;

    bool ok = make_game(request, source, error);
    if (strcmp(request->output.path, "-") == 0)
        meter_make_way(&meter);
    ok = ok && write_files(request, source, &meter, error);
    meter_stop(&meter);
    request->output.progress = NULL;
    request->output.notes = NULL;

    /* A random seed is reported after a failure too, since only it can reproduce the failure. */
    const struct assignment *given = config_find(&source->config, ALL_LAYERS, SETTING(seed));
    bool uses_seed = request->format->write != tsx_write;
    if (uses_seed && source->game.world.layers && !(given && given->value.text))
        command_note("seed %s", world_seed(&source->game.world));
    if (ok) {
        world_notes(&source->game.world, &notes);
        print_notes(request, &source->game.world, &notes);
    }
    notes_free(&notes);
    return ok;
}

/* Stops at the first seed that fails, so that an impossible request is refused quickly. */
static bool generate_range(struct request *request, struct source *source, struct error *error)
{
    for (uint64_t seed = request->seeds.first;; seed++) {
        config_set_seed(&source->config, PRIORITY_COMMAND, seed);
        if (!generate(request, source, error))
            return error_add(error, LOCATION_NAMED("--seeds"), "stopped at seed %" PRIu64, seed);
        game_free(&source->game);
        if (seed == request->seeds.last)
            return true;
    }
}

static int run(int argc, char **argv)
{
    struct request request = {.output = {.layer = ALL_LAYERS, .path = "-"}, .step = STEP_END};
    read_request(&request, argc, argv);

    struct error error = {0};
    struct source source;
    bool ok =
        (!request.output.tileset || tileset_read(&request.tileset, request.tileset.path, &error)) &&
        source_options_load(&request.options, request.name, &source, &error);
    if (ok) {
        ok = save_check_source(request.format, request.output.path, &source, &error) &&
             choose_layers(&request, &source, &error) &&
             (request.many ? generate_range : generate)(&request, &source, &error);
        source_free(&source);
    }
    tileset_free(&request.tileset);
    source_options_free(&request.options);
    return ok ? STATUS_OK : command_fail(&error);
}

const struct command generate_command = {
    .name = "generate",
    .synopsis = "[SOURCE] [OPTION]...",
    .about = "Make a map and write it, as text or for another program",
    .options = "  -o, --output FILE   write there instead of to standard output; {seed} or\n"
               "                      {layer} in the name gives each of those its own file\n"
               "  -f, --format NAME   one of `hexcave --formats`; else as FILE ends, or text\n"
               "  --layer N           write only that layer, counting from 1\n"
               "  --step N            write the map as it is after N steps\n"
               "  --scale N           a tile's size: pixels, or centimetres in csv and glb\n"
               "  --smooth N          round glb and svg, from 0, the tiles' edges, to 8 (2)\n"
               "  --players           leave out of svg what players should not see\n"
               "  --with LIST         add to json: distance, chamber, outlines, mask, room\n"
               "  --tileset FILE      dress tmx or tmj in the tiles of a .tsx or .tsj\n"
               "  --seeds A..B        make a world for each of those seeds\n" SOURCE_HELP,
    .run = run,
};
