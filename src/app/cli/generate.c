/* `hexcave generate`: makes a world and writes it, without a screen. */
#include <string.h>
#include <unistd.h>

#include "cli/meter.h"
#include "cli/options.h"
#include "files/save.h"
#include "system/file.h"

struct request {
    struct source_options options;
    const char *name; /* the SOURCE, or NULL for the default */
    const struct format *format;
    struct output output;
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
    if (request->output.layer != ALL_LAYERS && format->holds >= HOLDS_WORLD)
        command_misused(command, "a %s holds every layer, so --layer does not apply", format->name);
    if (to_stdout && format->companion)
        command_misused(command, "%s makes two files, so name the first, as in -o cave%s",
                        format->name, format->ending);
    if (to_stdout && format->binary && isatty(STDOUT_FILENO))
        command_misused(command, "a terminal cannot show %s; name a file, as in -o cave%s",
                        format->name, format->ending);
}

static void read_request(struct request *request, int argc, char **argv)
{
    enum { OPTION_LAYER = OPTION_OWN, OPTION_SCALE };
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'},
        {"format", required_argument, NULL, 'f'},
        {"layer", required_argument, NULL, OPTION_LAYER},
        {"scale", required_argument, NULL, OPTION_SCALE},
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
        else
            source_options_take(&request->options, command, option);
    }
    request->name = source_options_name(command, argc, argv);

    struct error error = {0};
    request->format = format_choose(format, request->output.path, &error);
    if (!request->format)
        command_misused(command, "%s", error.text);
    check_usage(request);
    const char *ending = strrchr(file_base_name(request->output.path), '.');
    if (!format && ending && !format_by_ending(ending))
        command_note("no format ends in %s, so this is text; `hexcave --formats` lists them",
                     ending);
}

static bool check_source_is_safe(const struct request *request, const struct source *source,
                                 struct error *error)
{
    bool piped = request->name && strcmp(request->name, "-") == 0;
    const char *path = piped ? "/dev/stdin" : source->path;
    return !path || !save_would_replace(request->format, request->output.path, path) ||
           error_add(error, LOCATION_NAMED(request->output.path),
                     "writing this would replace the source; choose another name");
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
    if (format->holds == HOLDS_ONE_LAYER && output->layer == ALL_LAYERS && count > 1) {
        output->layer = source->game.play.depth;
        command_note("%s holds one layer, so this is layer %d of %d; --layer picks another",
                     format->name, output->layer + 1, count);
    }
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
    for (int index = 0; index <= output_last(&request->output)->index; index++)
        if (!world_need(world, index, &build, error) ||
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

static bool generate(struct request *request, struct source *source, struct error *error)
{
    struct meter meter;
    meter_start(&meter);
    request->output.world = &source->game.world;
    request->output.play = source->game.play;
    request->output.progress = &meter.progress;

    bool ok = make_game(request, source, error);
    if (strcmp(request->output.path, "-") == 0)
        meter_make_way(&meter);
    struct save_note note = {0};
    ok = ok && save_output(request->format, &request->output, origin_of(request->format, source),
                           &note, error);
    meter_stop(&meter);
    request->output.progress = NULL;

    if (note.text[0])
        command_note("%s", note.text);

    /* A random seed is reported after a failure too, since only it can reproduce the failure. */
    const struct assignment *given = config_find(&source->config, ALL_LAYERS, SETTING(seed));
    if (source->game.world.layers && !(given && given->value.text))
        command_note("seed %s", world_seed(&source->game.world));
    return ok;
}

static int run(int argc, char **argv)
{
    struct request request = {.output = {.layer = ALL_LAYERS, .path = "-"}};
    read_request(&request, argc, argv);

    struct error error = {0};
    struct source source;
    bool ok = source_options_load(&request.options, request.name, &source, &error);
    if (ok) {
        ok = check_source_is_safe(&request, &source, &error) &&
             choose_layers(&request, &source, &error) && generate(&request, &source, &error);
        source_free(&source);
    }
    source_options_free(&request.options);
    return ok ? STATUS_OK : command_fail(&error);
}

const struct command generate_command = {
    .name = "generate",
    .synopsis = "[SOURCE] [OPTION]...",
    .about = "Make a map and write it, as text or for another program",
    .options =
        "  -o, --output FILE   write there instead of to standard output\n"
        "  -f, --format NAME   one of `hexcave --formats`; by default as FILE ends, else text\n"
        "  --layer N           write only that layer, counting from 1\n"
        "  --scale N           a tile's size: pixels in png, world units in csv\n" SOURCE_HELP,
    .run = run,
};
