/* Builds the shell command that shows a map again, which the explorer prints on leaving. */
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "config/value.h"
#include "formats/preset.h"
#include "world/flatten.h"

/* A command being written, and the config that it would give. */
struct command_line {
    char *text;
    struct config config;
    bool failed;
};

/* Adds a word to the command, quoted for the shell, after `option` unless that is "". */
static void add_word(struct command_line *line, const char *option, const char *word)
{
    SCOPED_MEMORY char *quoted = text_shell_word(word), *shown = alloc_text(quoted);
    SCOPED_MEMORY char *before = line->text;
    text_make_printable(shown);
    line->failed |= strcmp(shown, quoted) != 0; /* It has control characters. */
    line->text = alloc_format("%s%s%s %s", before, *option ? " " : "", option, shown);
}

/* Begins with the source, in a form that cannot be taken for a command or an option. */
static struct command_line begin_line(const char *name)
{
    struct command_line line = {.text = alloc_text("hexcave")};
    SCOPED_MEMORY char *word = alloc_format("%s%s", name[0] == '-' ? "./" : "", name);
    add_word(&line, command_find(name) ? explore_command.name : "", word);
    return line;
}

static void add_assignment(struct command_line *line, const struct assignment *given)
{
    SCOPED_MEMORY char *value = value_format(given->setting, given->value);
    if (given->scope.layer == ALL_LAYERS && given->setting == SETTING(seed)) {
        config_set(&line->config, *given);
        add_word(line, "--seed", value);
        return;
    }
    char key[CONFIG_KEY_SIZE];
    config_key(given, key);
    SCOPED_MEMORY char *word = alloc_format("%s=%s", key, value);
    line->failed |=
        !preset_assign(&line->config, PRIORITY_COMMAND, word, NO_LOCATION, &(struct error){0});
    add_word(line, "--set", word);
}

static void add_options(struct command_line *line, const struct config *wanted,
                        const struct grid *grid)
{
    SCOPED(config_free)
    struct config changes = config_difference(&line->config, wanted, PRIORITY_COMMAND);
    SCOPED_MEMORY char *size = alloc_format("%dx%d", grid->width, grid->height);
    bool sized = false;
    CONFIG_EACH(&changes, given) {
        if (given->setting->type == VALUE_BLOCK) {
            line->failed = true; /* a whole map is too long for a command */
        } else if (given->setting != SETTING(grid.width) &&
                   given->setting != SETTING(grid.height)) {
            add_assignment(line, given);
        } else if (!sized) {
            config_set_size(&line->config, PRIORITY_COMMAND, grid);
            add_word(line, "--size", size);
            sized = true;
        }
    }
}

/* The command is tried out, since the source may have changed and no option takes a value away. */
char *remake_command(const struct document *document)
{
    struct error ignored = {0};
    bool exact;
    SCOPED(config_free) struct config wanted = world_config(&document->game.world, &exact);
    SCOPED(source_free) struct source source = {0};
    if (!exact || !document->source || !source_load(&source, document->source, &ignored) ||
        source.kind == SOURCE_MAP) /* It holds more than its settings. */
        return NULL;

    struct command_line line = begin_line(document->source);
    SWAP(line.config, source.config);
    add_options(&line, &wanted, &document->game.world.grid);
    SCOPED_SHARE struct resolved *resolved = resolve(&wanted, &ignored);
    line.failed |= !resolved_matches(resolved, &line.config);
    config_free(&line.config);
    if (line.failed)
        free(line.text);
    return line.failed ? NULL : line.text;
}

char *remake_from_file(const char *path)
{
    return begin_line(path).text;
}
