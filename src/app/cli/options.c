#include "cli/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "explorer/screen.h"
#include "formats/preset_assign.h"
#include "formats/rows.h"
#include "world/landmarks.h"
#include "world/unused.h"

#define FROM_PROGRAM LOCATION_NAMED("hexcave")

static const struct scope command_scope = {PRIORITY_COMMAND, .layer = ALL_LAYERS};

static void take_value(struct source_options *options, const struct setting *setting,
                       const char *text, const char *option)
{
    config_parse(&options->overrides, command_scope, setting, text, LOCATION_NAMED(option),
                 &options->mistakes);
}

static void take_size(struct source_options *options, const struct command *command)
{
    options->fit = text_same_name(optarg, "fit");
    if (options->fit) {
        config_unset(&options->overrides, command_scope, SETTING(grid.width));
        config_unset(&options->overrides, command_scope, SETTING(grid.height));
        return;
    }
    char width[16], height[16], extra;
    if (sscanf(optarg, "%15[0-9] %*1[xX] %15[0-9] %c", width, height, &extra) != 2)
        command_misused(command, "--size takes WxH, as in 60x40, or fit; not '%s'", optarg);
    take_value(options, SETTING(grid.width), width, "--size");
    take_value(options, SETTING(grid.height), height, "--size");
}

bool source_options_take(struct source_options *options, const struct command *command, int option)
{
    switch (option) {
    case OPTION_SEED:
        if (!*optarg) /* most likely an unset shell variable */
            command_misused(command, "--seed needs a value");
        take_value(options, SETTING(seed), optarg, "--seed");
        return true;
    case OPTION_SIZE:
        take_size(options, command);
        return true;
    case OPTION_SET:
        if (!strchr(optarg, '='))
            command_misused(command, "--set takes KEY=VALUE, as in life.fill=52%%; not '%s'",
                            optarg);
        preset_assign(&options->overrides, PRIORITY_COMMAND, optarg, LOCATION_NAMED("--set"),
                      &options->mistakes);
        return true;
    default:
        return false;
    }
}

bool screen_options_take(struct term_options *options, const struct command *command, int option)
{
    static const char *const whens[] = {
        [TERM_COLOUR_AUTO] = "auto", [TERM_COLOUR_NEVER] = "never", [TERM_COLOUR_ALWAYS] = "always",
        [TERM_COLOUR_256] = "256",   [TERM_COLOUR_TRUE] = "true",   NULL,
    };
    if (option == OPTION_ASCII)
        options->ascii = true;
    if (option == OPTION_COLOR)
        options->colour = (enum term_colour)command_choice(command, "--color", whens, optarg);
    return option == OPTION_ASCII || option == OPTION_COLOR;
}

const char *source_options_name(const struct command *command, int argc, char **argv)
{
    if (argc - optind > 1)
        command_misused(command, "one SOURCE at a time, but '%s' follows '%s'", argv[optind + 1],
                        argv[optind]);
    return optind < argc ? argv[optind] : NULL;
}

/* Returns the size of any standard stream's terminal, or 80x24 if all three are redirected. */
static struct point window_size(void)
{
    for (int descriptor = STDERR_FILENO; descriptor >= STDIN_FILENO; descriptor--) {
        struct winsize window;
        if (ioctl(descriptor, TIOCGWINSZ, &window) == 0 && window.ws_col && window.ws_row)
            return (struct point){window.ws_col, window.ws_row};
    }
    return (struct point){80, 24};
}

/* A side that was set after `--size fit` stays as it was set. */
static void fit_side(struct config *config, const struct source_options *options,
                     const struct setting *side, int length)
{
    if (!config_find(&options->overrides, ALL_LAYERS, side))
        config_set(config, (struct assignment){
                               side, command_scope, {.number = length}, LOCATION_NAMED("--size")});
}

static void fit_to_window(struct config *config, const struct source_options *options)
{
    const struct assignment *given = config_find(config, ALL_LAYERS, SETTING(grid.shape));
    union value shape = given ? given->value : SETTING(grid.shape)->default_value;
    struct point room = window_size();
    room.y -= SCREEN_LINES;
    struct grid grid = rows_fit((enum shape)shape.number, room);
    fit_side(config, options, SETTING(grid.width), grid.width);
    fit_side(config, options, SETTING(grid.height), grid.height);
}

static void note_unused_options(const struct source_options *options, enum source_kind kind,
                                const struct resolved *resolved, struct error *notes)
{
    char last[CONFIG_KEY_SIZE] = "", key[CONFIG_KEY_SIZE];
    CONFIG_EACH(&options->overrides, given) {
        if (kind == SOURCE_IMPORT && given->setting == SETTING(legend))
            continue; /* It has served in reading the file. */
        config_key(given, key);
        char *reason =
            strcmp(key, last) != 0 ? unused_reason(resolved, given, resolved->layer_count) : NULL;
        if (reason)
            error_add(notes, FROM_PROGRAM, "%s has no effect: %s", key, reason);
        free(reason);
        memcpy(last, key, sizeof key);
    }
}

/* Warns of each tile, such as `start`, that may be off because wall was added to the layout. */
static void note_moved_drawings(const struct resolved *resolved, struct error *notes)
{
    char key[CONFIG_KEY_SIZE], text[LANDMARKS_TEXT_SIZE];
    CONFIG_EACH(&resolved->config, given) {
        int layer = MAX(given->scope.layer, 0);
        if (layer < resolved->layer_count &&
            landmarks_explain_margin(resolved->layers[layer].layout, given, text)) {
            config_key(given, key);
            error_add(notes, FROM_PROGRAM, "%s: %s", key, text);
        }
    }
}

/* Whether all of a world's paint would still go on its layers under other settings. */
static bool keeps_paint(const struct world *world, const struct resolved *resolved)
{
    bool kept = grid_same(&resolved->grid, &world->grid);
    for (int i = 0; kept && i < MIN(world->layer_count, resolved->layer_count); i++)
        kept = !world->layers[i].settings->paint_applies || resolved->layers[i].paint_applies ||
               resolved->layers[i].frozen;
    return kept;
}

/* Applies the options to a saved map. Without paint to keep in place, it becomes a preset. */
static bool change_saved_map(const struct source_options *options, const char *name,
                             struct source *source, const struct resolved *resolved,
                             const struct progress *progress, struct error *notes,
                             struct error *error)
{
    struct world *world = &source->game.world;
    bool drawn = world_count_edits(world) > 0;
    if (drawn && !options->settings_only && keeps_paint(world, resolved)) {
        error_add(notes, FROM_PROGRAM,
                  "%s is a saved map; its paint is kept, and the rest follows these options", name);
        return game_revise(&source->game, &source->config,
                           &(struct build_context){.progress = progress}, error);
    }
    error_add(notes, FROM_PROGRAM,
              "%s is a saved map; with these options it is made anew from its settings%s", name,
              drawn ? ", and its paint goes only on its own seed" : "");
    game_free(&source->game);
    source->kind = SOURCE_PRESET;
    return true;
}

struct seed_range seed_range_take(const struct command *command)
{
    struct seed_range seeds = {0};
    const char *dots = strstr(optarg, "..");
    char *first = alloc_format("%.*s", (int)strcspn(optarg, "."), optarg);
    bool ok = text_to_unsigned(first, &seeds.first) &&
              text_to_unsigned(dots == optarg + strlen(first) ? dots + 2 : optarg, &seeds.last);
    free(first);
    if (!ok)
        command_misused(command, "--seeds takes whole numbers, as in 1..1000, not '%s'", optarg);
    if (seeds.first > seeds.last)
        command_misused(command, "--seeds %s runs backwards", optarg);
    return seeds;
}

void source_options_use_range(struct source_options *options, const struct command *command,
                              struct seed_range seeds)
{
    if (config_find(&options->overrides, ALL_LAYERS, SETTING(seed)))
        command_misused(command, "--seeds A..B takes the place of one seed, so leave that out");
    /* With a seed applied, a saved map says that it is being made again. */
    options->settings_only = true;
    config_set_seed(&options->overrides, PRIORITY_COMMAND, seeds.first);
}

bool source_options_apply(const struct source_options *options, const char *name,
                          struct source *source, const struct progress *progress,
                          struct error *notes, struct error *error)
{
    *notes = source->notes;

    if (options->fit)
        fit_to_window(&source->config, options);
    struct resolved *resolved = resolve(&source->config, error);
    bool ok = resolved != NULL;
    if (ok && !options->settings_only)
        note_unused_options(options, source->kind, resolved, notes);
    if (ok)
        note_moved_drawings(resolved, notes);
    if (ok && source->kind == SOURCE_MAP && (options->fit || options->overrides.assignments.count))
        ok = change_saved_map(options, name, source, resolved, progress, notes, error);
    resolved_release(resolved);
    if (!ok)
        source_free(source);
    return ok;
}

bool source_options_load_quietly(const struct source_options *options, const char *name,
                                 struct source *source, const struct progress *progress,
                                 struct error *notes, struct error *error)
{
    if (options->mistakes.count) {
        *error = options->mistakes;
        return false;
    }
    return source_load_with(source, name ? name : DEFAULT_SOURCE, &options->overrides, progress,
                            error) &&
           source_options_apply(options, name, source, progress, notes, error);
}

bool source_options_load(const struct source_options *options, const char *name,
                         struct source *source, struct error *error)
{
    struct error notes = {0};
    bool ok = source_options_load_quietly(options, name, source, NULL, &notes, error);
    command_print_lines(&notes);
    return ok;
}

void source_options_free(struct source_options *options)
{
    config_free(&options->overrides);
}
