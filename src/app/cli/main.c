/* The program's entry point. It runs the command that is named, or else the explorer. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/simd.h"
#include "base/text.h"
#include "cli/command.h"
#include "config/value.h"
#include "files/catalogue.h"
#include "files/save.h"
#include "system/file.h"

/* The first command runs when none is named. */
static const struct command *const commands[] = {
    &explore_command, &generate_command, &survey_command,  &presets_command,
    &check_command,   &playtest_command, &results_command,
};

/* The options that are about the whole program, and come before any command. */
#define PROGRAM_HELP                                                               \
    "  --settings          list the keys for --set and for presets\n"              \
    "  --schema            print a JSON Schema with which editors check presets\n" \
    "  --formats           list what maps can be written as\n" COMMAND_HELP

enum { COMMAND_COUNT = sizeof commands / sizeof(const struct command *) };

const struct command *command_find(const char *name)
{
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

static void show_help(void)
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
    printf("\nOptions:\n%s" PROGRAM_HELP
           "\nFor more, see `hexcave COMMAND --help` and `man hexcave`.\n",
           commands[0]->options);
}

static void list_settings(void)
{
    SETTINGS_EACH(setting) {
        char allowed[VALUE_ALLOWED_SIZE];
        SCOPED_MEMORY char *default_value = value_format(setting, setting->default_value);
        value_allowed(setting, allowed);
        printf("%s%s%s\n    %s.\n    Takes %s.\n", setting->key, *default_value ? " = " : "",
               default_value, setting->help, allowed);
        if (setting->choices && setting_holds_text(setting)) {
            char names[1024] = "";
            text_append_names(names, sizeof names, setting->choices);
            printf("    Built in: %s.\n", names);
        }
        if (setting_can_vary(setting))
            printf("    It may vary by layer, as LOW..HIGH or {from: FIRST, to: LAST}.\n");
    }
}

static void list_formats(void)
{
    for (const struct format *format = format_table; format < format_table + format_count; format++)
        printf("%-8s%-7s%s\n", format->name, format->ending, format->about);
}

/*
 * Answers an option that is about the whole program, and exits. Otherwise returns the index of the
 * first word that is neither an option nor the value of one of the explorer's.
 */
static int read_leading_options(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*answer)(void);
    } answers[] = {{"--help", show_help},
                   {"--settings", list_settings},
                   {"--schema", schema_print},
                   {"--formats", list_formats}};
    struct args args = {0};
    SCOPED_MEMORY char *help = alloc_format("%s" PROGRAM_HELP, commands[0]->options);
    args_read(&args, help, argc, argv);
    for (int i = 0; i < COUNT_OF(answers); i++) {
        if (args_has(&args, answers[i].name)) {
            answers[i].answer();
            exit(command_finish());
        }
    }
    free(args.options.items);
    return strcmp(args.operands[-1], "--") == 0 ? argc : argc - args.operand_count;
}

static bool is_source(const char *word)
{
    SCOPED(preset_list_free) struct preset_list presets = preset_list_make(ORIGIN_PERSONAL);
    LIST_EACH(presets.listings, listing)
        if (text_same_name(listing->name, word))
            return true;
    return file_exists(word);
}

static void refuse_misspelt_command(const char *word)
{
    const char *names[COMMAND_COUNT + 1] = {0};
    for (int i = 0; i < COMMAND_COUNT; i++)
        names[i] = commands[i]->name;
    const char *nearest = strpbrk(word, "./") ? NULL : text_nearest_name(names, word);
    if (nearest && !is_source(word))
        args_refuse(&(struct args){0},
                    "'%s' is not a command, a preset or a file; did you mean %s?", word, nearest);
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
    struct args args = {.command = command};
    struct error error = {0};
    SCOPED_MEMORY char *help =
        alloc_format("%s%s" COMMAND_HELP, command->options,
                     command->unlisted_options ? command->unlisted_options : "");
    args_read(&args, help, argc, argv);
    bool ok = command->run(&args, &error);
    free(args.options.items);
    if (ok)
        return command_finish();
    fflush(stdout);
    command_print_lines(&error);
    return STATUS_FAILED;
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
        if (topic)
            return command_help(topic);
        show_help();
        return command_finish();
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
