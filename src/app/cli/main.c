/* The program's entry point. It runs the command that is named, or else the explorer. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/simd.h"
#include "base/text.h"
#include "cli/options.h"
#include "cli/schema.h"
#include "config/value.h"
#include "files/catalogue.h"
#include "files/format.h"
#include "system/file.h"
#include "term/term.h"

/* The first command runs when none is named. */
static const struct command *const commands[] = {
    &explore_command, &generate_command, &survey_command,  &presets_command,
    &check_command,   &playtest_command, &results_command,
};

enum { COMMAND_COUNT = sizeof commands / sizeof(const struct command *) };

const struct command *command_find(const char *name)
{
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

static int show_help(void)
{
    printf("Usage: hexcave %s\n"
           "       hexcave COMMAND [ARGUMENT]...\n"
           "Explore and generate layered caves on hexagonal grids.\n\n"
           "SOURCE is a preset's name, or a file: a preset, a saved map, a text, json or Tiled\n"
           "map, or a Golly pattern. It may be - for standard input. Without one the\n"
           "explorer opens `%s`, and the other commands take `%s`.\n\n"
           "Commands:\n",
           commands[0]->synopsis, DEFAULT_SOURCE_TO_EXPLORE, DEFAULT_SOURCE);
    for (int i = 0; i < COMMAND_COUNT; i++)
        printf("  %-10s%s\n", commands[i]->name, commands[i]->about);
    printf("\nOptions:\n%s"
           "  --settings          list the keys for --set and for presets\n"
           "  --schema            print a JSON Schema with which editors check presets\n"
           "  --formats           list what maps can be written as\n" COMMAND_HELP
           "\nFor more, see `hexcave COMMAND --help` and `man hexcave`.\n",
           commands[0]->options);
    return command_finish();
}

static int list_settings(void)
{
    SETTINGS_EACH(setting) {
        char allowed[VALUE_ALLOWED_SIZE];
        char *default_value = value_format(setting, setting->default_value);
        value_allowed(setting, allowed);
        printf("%s%s%s\n    %s.\n    Takes %s.\n", setting->key, *default_value ? " = " : "",
               default_value, setting->help, allowed);
        free(default_value);
        if (setting->choices && setting_holds_text(setting)) {
            char names[1024] = "";
            text_append_names(names, sizeof names, setting->choices);
            printf("    Built in: %s.\n", names);
        }
        if (setting_can_vary(setting))
            printf("    It may vary by layer, as LOW..HIGH or {from: FIRST, to: LAST}.\n");
    }
    return command_finish();
}

static int print_schema(void)
{
    char *schema = schema_make();
    fputs(schema, stdout);
    free(schema);
    return command_finish();
}

static int list_formats(void)
{
    for (const struct format *format = format_table; format < format_table + format_count; format++)
        printf("%-8s%-7s%s\n", format->name, format->ending, format->about);
    return command_finish();
}

/*
 * Answers an option that is about the whole program, and exits. Otherwise returns the index of the
 * first word that is neither an option nor the value of a shared one.
 */
static int read_leading_options(int argc, char **argv)
{
    enum { OPTION_SETTINGS = OPTION_OWN, OPTION_SCHEMA, OPTION_FORMATS };
    static const struct option options[] = {
        {"settings", no_argument, NULL, OPTION_SETTINGS},
        {"schema", no_argument, NULL, OPTION_SCHEMA},
        {"formats", no_argument, NULL, OPTION_FORMATS},
        SOURCE_OPTIONS,
        SCREEN_OPTIONS,
        COMMAND_OPTIONS_END,
    };
    for (int option; (option = getopt_long(argc, argv, "+:h", options, NULL)) != -1;) {
        if (option == 'h')
            exit(show_help());
        if (option == OPTION_SETTINGS)
            exit(list_settings());
        if (option == OPTION_SCHEMA)
            exit(print_schema());
        if (option == OPTION_FORMATS)
            exit(list_formats());
    }
    bool after_dashes = strcmp(argv[optind - 1], "--") == 0;
    int first = after_dashes ? argc : optind;
    optind = 0; /* the command parses all the options again */
    return first;
}

static bool is_source(const char *word)
{
    bool found = file_exists(word);
    struct preset_list catalogue = preset_list_make(ORIGIN_PERSONAL);
    for (size_t i = 0; i < catalogue.listings.count; i++)
        found = found || text_same_name(catalogue.listings.items[i].name, word);
    preset_list_free(&catalogue);
    return found;
}

static void refuse_misspelt_command(const char *word)
{
    const char *names[COMMAND_COUNT + 1] = {0};
    for (int i = 0; i < COMMAND_COUNT; i++)
        names[i] = commands[i]->name;
    const char *nearest = strpbrk(word, "./") ? NULL : text_nearest_name(names, word);
    if (nearest && !is_source(word))
        command_misused(NULL, "'%s' is not a command, a preset or a file; did you mean %s?", word,
                        nearest);
}

/* Other threads may still be running, so this skips the exit handlers. */
static void exit_out_of_memory(void)
{
    term_restore_before_exit();
    fflush(stdout);
    fputs("hexcave: out of memory\n", stderr);
    _exit(STATUS_FAILED);
}

static int run(const struct command *command, int argc, char **argv)
{
    /* Someone who is at work on a screen must not lose it to a pipe that has closed. */
    if (command == &explore_command || command == &playtest_command)
        signal(SIGPIPE, SIG_IGN);
    return command->run(argc, argv);
}

int main(int argc, char **argv)
{
    alloc_set_failure_handler(exit_out_of_memory);
    simd_set_limit(getenv("HEXCAVE_SIMD"));

    signal(SIGPIPE, SIG_DFL); /* A reader that has had enough, such as head, ends us in silence. */
    signal(SIGXFSZ, SIG_IGN); /* A limit on a file's size is a failed write like any other. */

    int first = read_leading_options(argc, argv);
    if (first == argc)
        return run(commands[0], argc, argv);

    char *word = argv[first];
    if (strcmp(word, "help") == 0 && !is_source(word)) {
        const struct command *topic = first + 1 < argc ? command_find(argv[first + 1]) : NULL;
        return topic ? command_help(topic) : show_help();
    }
    const struct command *command = command_find(word);
    if (!command) {
        refuse_misspelt_command(word);
        return run(commands[0], argc, argv);
    }
    /* Options that came before the command's name move behind it. */
    memmove(argv + 2, argv + 1, (size_t)(first - 1) * sizeof *argv);
    argv[1] = word;
    return run(command, argc - 1, argv + 1);
}
