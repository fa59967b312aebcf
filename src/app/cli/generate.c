/* `hexcave generate`: makes a world and writes it, without a screen. */
#include <inttypes.h>
#include <unistd.h>

#include "cli/command.h"
#include "export/export.h"

struct request {
    const struct format *format;
    struct output output; /* its path may have {seed} and {layer} in it */
    bool many;            /* --seeds was given */
    int step;             /* from --step, or STEP_END */
};

/* Refuses options that do not suit the format or the output, before any work is done. */
static void check_usage(const struct args *args, const struct request *request)
{
    const struct format *format = request->format;
    const struct output *output = &request->output;
    const char *name = format->name;
    bool to_stdout = strcmp(output->path, "-") == 0, whole = format->holds >= HOLDS_WORLD;
    unsigned usable = format->extended ? ~0U : format->tiled ? 1U << WITH_OUTLINES : 0;
    if (!*output->path)
        args_refuse(args, "-o needs a file name");
    if (output->scale && !format->scaled)
        args_refuse(args, "--scale means nothing to the %s format", name);
    if (output->with & ~usable)
        args_refuse(args, "--with adds to the json format, and %s to %s",
                    usable ? "only outlines" : "not", name);
    if (args_has(args, "--tileset") && !format->tiled)
        args_refuse(args, "--tileset dresses tmx and tmj, and not %s", name);
    if (output->has_smooth && !format->smoothed)
        args_refuse(args, "--smooth rounds the glb and svg formats, and not %s", name);
    if (output->for_players && !format->has_secrets)
        args_refuse(args, "--players is for the svg format, and not for %s", name);
    if (request->step != STEP_END && format->holds == HOLDS_SETTINGS)
        args_refuse(args, "a %s holds no tiles, so --step does not apply", name);
    if (whole && output->layer != ALL_LAYERS)
        args_refuse(args, "a %s holds every layer, so --layer does not apply", name);
    if (whole && strstr(output->path, PATTERN_LAYER))
        args_refuse(args, "a %s holds every layer, so " PATTERN_LAYER " does not apply", name);
    if (request->many && !strstr(output->path, PATTERN_SEED))
        args_refuse(args, "--seeds needs a file for each seed, as in -o 'cave-" PATTERN_SEED "%s'",
                    format->ending);
    if (to_stdout && format->companion)
        args_refuse(args, "%s makes two files, so name the first, as in -o cave%s", name,
                    format->ending);
    if (to_stdout && format->binary && isatty(STDOUT_FILENO))
        args_refuse(args, "a terminal cannot show %s; name a file, as in -o cave%s", name,
                    format->ending);
}

static struct request read_request(const struct args *args)
{
    struct output output = {
        .path = args_text(args, "--output", "-"),
        .layer = args_number(args, "--layer", 1, MAX_LAYERS, ALL_LAYERS + 1) - 1,
        .scale = args_number(args, "--scale", 1, OUTPUT_MAX_SCALE, 0),
        .has_smooth = args_has(args, "--smooth"),
        .smooth = args_number(args, "--smooth", 0, OUTPUT_MAX_SMOOTH, 0),
        .for_players = args_has(args, "--players"),
    };
    ARGS_EACH(args, "--with", option)
        for (char *rest = option->value, *name; (name = strtok_r(rest, ", ", &rest));)
            output.with |= 1U << args_choice(args, "--with", output_with_names, name);

    struct error error = {0};
    const char *format = args_text(args, "--format", NULL);
    struct request request = {format_choose(format, output.path, &error), output,
                              args_has(args, "--seeds"),
                              args_number(args, "--step", 0, STEP_END - 1, STEP_END)};
    if (!request.format)
        args_refuse(args, "%s%s", error.text, format ? "" : " with -f");
    check_usage(args, &request);
    return request;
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

/* Writes one layer, or all that the request names, to the file that the pattern gives. */
static bool write_file(const struct request *request, const struct source *source, int layer,
                       struct error *error)
{
    const struct format *format = request->format;
    struct output output = request->output;
    SCOPED_MEMORY char *path = name_pattern_fill(output.path, world_seed(output.world), layer + 1);
    output.path = path;
    output.layer = layer;

    /* Presets are there to be edited, and the copy of a saved map may outlive its source. */
    bool precious = format->holds == HOLDS_SETTINGS ||
                    (format->holds == HOLDS_WORLD && source->kind == SOURCE_MAP);
    struct save_note note = {0};
    bool ok =
        save_check_source(format, path, source, error) &&
        save_output(format, &output, precious ? SAVE_HAND_MADE : SAVE_GENERATED, &note, error);
    if (note.text[0]) {
        meter_make_way();
        command_note("%s", note.text);
    }
    return ok;
}

static bool write_files(const struct request *request, const struct source *source,
                        struct error *error)
{
    if (strcmp(request->output.path, "-") == 0)
        meter_make_way();
    if (!strstr(request->output.path, PATTERN_LAYER))
        return write_file(request, source, request->output.layer, error);
    OUTPUT_EACH_LAYER(&request->output, layer)
        if (!write_file(request, source, layer->index, error))
            return false;
    return true;
}

static bool generate(struct request request, struct source *source, struct error *error)
{
    const struct world *world = request.output.world = &source->game.world;
    SCOPED(notes_free) note_list notes = {0};
    request.output.play = source->game.play;
    request.output.notes = &notes;
    request.output.progress = meter_start(NULL);
    bool ok = make_game(&request, source, error) && write_files(&request, source, error);
    meter_stop();

    /* A random seed is reported after a failure too, since only it can reproduce the failure. */
    const struct assignment *given = config_find(&source->config, ALL_LAYERS, SETTING(seed));
    if (request.format->write != tsx_write && world->layers && !(given && given->value.text))
        command_note("seed %s", world_seed(world));
    if (!ok)
        return false;
    world_notes(world, &notes);
    LIST_EACH(notes, note)
        if (request.many)
            command_note("seed %s: %s", world_seed(world), *note);
        else
            command_note("%s", *note);
    return true;
}

static bool run(const struct args *args, struct error *error)
{
    SCOPED(source_options_free) struct source_options options = source_options_read(args, error);
    const char *name = args_source(args, DEFAULT_SOURCE),
               *tiles = args_text(args, "--tileset", NULL);
    struct request request = read_request(args);
    SCOPED(tileset_free) struct tileset tileset = {0};
    SCOPED(source_free) struct source source = {0};
    request.output.tileset = tiles ? &tileset : NULL;
    if ((tiles && !tileset_read(&tileset, tiles, error)) ||
        !source_options_load(&options, name, &source, error) ||
        !save_check_source(request.format, request.output.path, &source, error) ||
        !choose_layers(&request, &source, error))
        return false;
    if (!request.many)
        return generate(request, &source, error);

    /* It stops at the first seed that fails, so that an impossible request is refused quickly. */
    for (uint64_t seed = options.seeds.first;; seed++) {
        config_set_seed(&source.config, PRIORITY_COMMAND, seed);
        if (!generate(request, &source, error))
            return error_add(error, LOCATION_NAMED("--seeds"), "stopped at seed %" PRIu64, seed);
        game_free(&source.game);
        if (seed == options.seeds.last)
            return true;
    }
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
