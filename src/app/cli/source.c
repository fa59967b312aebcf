/* Opens a command's SOURCE, and applies the options that change it. */
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/command.h"
#include "explorer/explorer.h"
#include "formats/rows.h"

#define FROM_PROGRAM LOCATION_NAMED("hexcave")

static const struct scope command_scope = {PRIORITY_COMMAND, .layer = ALL_LAYERS};

static void take_size(struct source_options *options, const struct args *args, const char *value,
                      struct error *error)
{
    const struct setting *sides[] = {SETTING(grid.width), SETTING(grid.height)};
    char lengths[2][16], extra;
    options->fit = text_same_name(value, "fit");
    if (!options->fit &&
        sscanf(value, "%15[0-9] %*1[xX] %15[0-9] %c", lengths[0], lengths[1], &extra) != 2)
        args_refuse(args, "--size takes WxH, as in 60x40, or fit; not '%s'", value);
    for (int i = 0; i < 2; i++) {
        if (options->fit)
            config_unset(&options->overrides, command_scope, sides[i]);
        else
            config_parse(&options->overrides, command_scope, sides[i], lengths[i],
                         LOCATION_NAMED("--size"), error);
    }
}

/* Reads A..B, or one seed. */
static struct seed_range take_seeds(const struct args *args, const char *value)
{
    struct seed_range seeds;
    SCOPED_MEMORY char *first = alloc_format("%.*s", (int)strcspn(value, "."), value);
    const char *rest = value + strlen(first);
    if (!text_to_unsigned(first, &seeds.first) ||
        !text_to_unsigned(strncmp(rest, "..", 2) == 0 ? rest + 2 : value, &seeds.last))
        args_refuse(args, "--seeds takes whole numbers, as in 1..1000, not '%s'", value);
    if (seeds.first > seeds.last)
        args_refuse(args, "--seeds %s runs backwards", value);
    return seeds;
}

struct source_options source_options_read(const struct args *args, struct error *error)
{
    struct source_options options = {.many = args_has(args, "--seeds")};
    struct config *overrides = &options.overrides;
    LIST_EACH(args->options, option) {
        const char *value = option->value;
        if (strcmp(option->name, "--seed") == 0) {
            if (!*value) /* most likely an unset shell variable */
                args_refuse(args, "--seed needs a value");
            config_parse(overrides, command_scope, SETTING(seed), value, LOCATION_NAMED("--seed"),
                         error);
        } else if (strcmp(option->name, "--set") == 0) {
            if (!strchr(value, '='))
                args_refuse(args, "--set takes KEY=VALUE, as in life.fill=52%%; not '%s'", value);
            preset_assign(overrides, PRIORITY_COMMAND, value, LOCATION_NAMED("--set"), error);
        } else if (strcmp(option->name, "--size") == 0) {
            take_size(&options, args, value, error);
        } else if (strcmp(option->name, "--seeds") == 0) {
            options.seeds = take_seeds(args, value);
        }
    }
    if (options.many && config_find(overrides, ALL_LAYERS, SETTING(seed)))
        args_refuse(args, "--seeds A..B takes the place of one seed, so leave that out");
    if (options.many) /* With a seed applied, a saved map says that it is being made again. */
        config_set_seed(overrides, PRIORITY_COMMAND, options.seeds.first);
    return options;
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
static void fit_to_window(struct config *config, const struct source_options *options)
{
    const struct setting *sides[] = {SETTING(grid.width), SETTING(grid.height)};
    struct point room = window_size();
    room.y -= SCREEN_LINES;
    struct grid grid =
        rows_fit((enum shape)config_value(config, ALL_LAYERS, SETTING(grid.shape)).number, room);
    for (int i = 0; i < 2; i++) {
        union value length = {.number = i ? grid.height : grid.width};
        if (!config_find(&options->overrides, ALL_LAYERS, sides[i]))
            config_set(config, (struct assignment){sides[i], command_scope, length,
                                                   LOCATION_NAMED("--size")});
    }
}

static void note_unused_options(const struct source_options *options, struct source *source,
                                const struct resolved *resolved)
{
    struct phrase last = {0};
    CONFIG_EACH(&options->overrides, given) {
        if (source->kind == SOURCE_IMPORT && given->setting == SETTING(legend))
            continue; /* It has served in reading the file. */
        struct phrase key = config_key(given);
        SCOPED_MEMORY char *reason = strcmp(key.text, last.text) != 0
                                         ? unused_reason(resolved, given, resolved->layer_count)
                                         : NULL;
        if (reason)
            error_add(&source->notes, FROM_PROGRAM, "%s has no effect: %s", key.text, reason);
        last = key;
    }
}

/* Warns of each tile, such as `start`, that may be off because wall was added to the layout. */
static void note_moved_drawings(const struct resolved *resolved, struct error *notes)
{
    CONFIG_EACH(&resolved->config, given) {
        int layer = MAX(given->scope.layer, 0);
        const struct drawing *layout =
            layer < resolved->layer_count ? resolved->layers[layer].layout : NULL;
        struct phrase why = landmarks_explain_margin(layout, given);
        if (*why.text)
            error_add(notes, FROM_PROGRAM, "%s: %s", config_key(given).text, why.text);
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
                             const struct progress *progress, struct error *error)
{
    struct world *world = &source->game.world;
    bool drawn = world_count_edits(world) > 0;
    if (drawn && !options->many && keeps_paint(world, resolved)) {
        error_add(&source->notes, FROM_PROGRAM,
                  "%s is a saved map; its paint is kept, and the rest follows these options", name);
        return game_revise(&source->game, &source->config,
                           &(struct build_context){.progress = progress}, error);
    }
    error_add(&source->notes, FROM_PROGRAM,
              "%s is a saved map; with these options it is made anew from its settings%s", name,
              drawn ? ", and its paint goes only on its own seed" : "");
    game_free(&source->game);
    source->kind = SOURCE_PRESET;
    return true;
}

bool source_options_apply(const struct source_options *options, const char *name,
                          struct source *source, const struct progress *progress,
                          struct error *error)
{
    if (options->fit)
        fit_to_window(&source->config, options);
    SCOPED_SHARE struct resolved *resolved = resolve(&source->config, error);
    if (!resolved)
        return false;
    if (!options->many)
        note_unused_options(options, source, resolved);
    note_moved_drawings(resolved, &source->notes);
    bool changed = options->fit || options->overrides.assignments.count;
    return source->kind != SOURCE_MAP || !changed ||
           change_saved_map(options, name, source, resolved, progress, error);
}

bool source_options_load(const struct source_options *options, const char *name,
                         struct source *source, struct error *error)
{
    bool ok = !error->count && source_load_with(source, name, &options->overrides, NULL, error) &&
              source_options_apply(options, name, source, NULL, error);
    command_print_lines(&source->notes);
    return ok;
}

void source_options_free(struct source_options *options)
{
    config_free(&options->overrides);
}
