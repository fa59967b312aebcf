#include "cli/remake.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "config/value.h"
#include "files/source.h"
#include "formats/preset_assign.h"
#include "world/design.h"
#include "world/difference.h"

/* A command being written, and the config that it would give. */
struct command_line {
    char *text;
    struct config config;
    bool failed;
};

/* Adds a word to the command, quoted for the shell, and frees it. */
static void add_word(struct command_line *line, char *word)
{
    char *quoted = text_shell_word(word), *text = alloc_format("%s %s", line->text, quoted);
    text_make_printable(word);
    char *shown = text_shell_word(word);
    line->failed |= strcmp(shown, quoted) != 0; /* It has control characters. */
    free(line->text);
    line->text = text;
    free(shown);
    free(quoted);
    free(word);
}

/* Adds the source in a form that cannot be taken for a command or an option. */
static void add_source(struct command_line *line, const char *name)
{
    if (command_find(name))
        add_word(line, alloc_text(explore_command.name));
    add_word(line, alloc_format("%s%s", name[0] == '-' ? "./" : "", name));
}

static void add_assignment(struct command_line *line, struct assignment given)
{
    if (given.setting->type == VALUE_BLOCK) {
        line->failed = true; /* a whole map is too long for a command */
        return;
    }
    struct error ignored = {0};
    char *value = value_format(given.setting, given.value);
    if (given.scope.layer == ALL_LAYERS && given.setting == SETTING(seed)) {
        config_set(&line->config, given);
        add_word(line, alloc_text("--seed"));
        add_word(line, value);
        return;
    }
    char key[CONFIG_KEY_SIZE];
    config_key(&given, key);
    char *word = alloc_format("%s=%s", key, value);
    line->failed |= !preset_assign(&line->config, PRIORITY_COMMAND, word, NO_LOCATION, &ignored);
    add_word(line, alloc_text("--set"));
    add_word(line, word);
    free(value);
}

static void add_size(struct command_line *line, const struct grid *grid)
{
    config_set_size(&line->config, PRIORITY_COMMAND, grid);
    add_word(line, alloc_text("--size"));
    add_word(line, alloc_format("%dx%d", grid->width, grid->height));
}

static bool is_side(const struct setting *setting)
{
    return setting == SETTING(grid.width) || setting == SETTING(grid.height);
}

static void add_options(struct command_line *line, const struct config *wanted,
                        const struct world *world)
{
    struct config changes = config_difference(&line->config, wanted, PRIORITY_COMMAND);
    bool sized = false;
    CONFIG_EACH(&changes, given) {
        if (!is_side(given->setting))
            add_assignment(line, *given);
        else if (!sized)
            add_size(line, &world->grid);
        sized |= is_side(given->setting);
    }
    config_free(&changes);
}

/* The command is tried out, since the source may have changed and no option takes a value away. */
char *remake_command(const struct document *document)
{
    const struct world *world = &document->game.world;
    struct error ignored = {0};
    struct source source;
    bool exact;
    struct config wanted = world_config(world, &exact);
    struct command_line line = {alloc_text("hexcave"), .failed = true};

    if (exact && document->source && source_load(&source, document->source, &ignored)) {
        line.config = config_clone(&source.config);
        line.failed = source.kind == SOURCE_MAP; /* it holds more than its settings */
        source_free(&source);
        add_source(&line, document->source);
        add_options(&line, &wanted, world);
        struct resolved *resolved = resolve(&wanted, &ignored);
        line.failed |= !resolved_matches(resolved, &line.config);
        resolved_release(resolved);
    }
    config_free(&line.config);
    config_free(&wanted);
    if (!line.failed)
        return line.text;
    free(line.text);
    return NULL;
}

char *remake_from_file(const char *path)
{
    struct command_line line = {.text = alloc_text("hexcave")};
    add_source(&line, path);
    text_make_printable(line.text);
    return line.text;
}
