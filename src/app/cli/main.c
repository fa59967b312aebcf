/*
 * The program's entry point. It reads the options, and runs the command that is named, or else the
 * explorer.
 */
#include <signal.h>
#include <unistd.h>

#include "base/simd.h"
#include "cli/command.h"
#include "system/file.h"

/* Messages and options */

/* Messages quote what the user typed, which may hold anything. */
void command_note(const char *format, ...)
{
    SCOPED_MEMORY char *message = ALLOC_ARGUMENTS(format);
    text_make_printable(message);
    fprintf(stderr, "hexcave: %s\n", message);
}

void args_refuse(const struct args *args, const char *format, ...)
{
    char *message = ALLOC_ARGUMENTS(format);
    command_note("%s", message);
    free(message);
    fprintf(stderr, "Try `hexcave %s%s--help`.\n", args->command ? args->command->name : "",
            args->command ? " " : "");
    exit(STATUS_USAGE);
}

void command_print_lines(const struct error *error)
{
    if (error->count)
        fprintf(stderr, "%s\n", error->text);
    if (error->omitted)
        fprintf(stderr, "and %d more\n", error->omitted);
}

/* Flushes standard output. Returns STATUS_OK, or reports lost output and returns STATUS_FAILED. */
static int command_finish(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return STATUS_OK;
    struct error error = {0};
    error_add_errno(&error, "standard output", "write");
    command_print_lines(&error);
    return STATUS_FAILED;
}

/* Prints a command's help on standard output and returns the exit status. */
static int command_help(const struct command *command)
{
    printf("Usage: hexcave %s %s\n%s\n\nOptions:\n%s%s", command->name, command->synopsis,
           command->about, command->options, COMMAND_HELP);
    return command_finish();
}

/* `word` is a long option as it was typed: unknown, cut too short, or with a needless value. */
static _Noreturn void refuse_long_option(const struct args *args, const char *word)
{
    char completions[256] = "";
    struct phrase typed = phrase_of("%.*s", (int)strcspn(word + 2, "="), word + 2);
    if (optopt)
        args_refuse(args, "--%s takes no value", typed.text);

    const char *names[MOST_OPTIONS] = {0};
    for (int i = 0; *args->names[i]; i++) {
        names[i] = args->names[i] + 2;
        if (text_starts_with(names[i], typed.text))
            text_append(completions, sizeof completions, " --%s", names[i]);
    }
    if (*completions)
        args_refuse(args, "--%s could be any of%s", typed.text, completions);
    const char *nearest = text_nearest_name(names, typed.text);
    if (nearest)
        args_refuse(args, "unknown option --%s; did you mean --%s?", typed.text, nearest);
    args_refuse(args, "unknown option --%s", typed.text);
}

/* Turns the lines of help into the names of `args`, and into the two tables of getopt_long(). */
static void read_help(const char *help, struct args *args, struct option *longs, char *letters)
{
    enum { NO_LETTER = 256 };
    int count = 0;
    for (const char *line = help; *line; line = strchr(line, '\n') + 1) {
        if (strncmp(line, "  -", 3) != 0)
            continue;
        const char *name = strstr(line, "--"), *end = strchr(name, ' ');
        bool has_letter = name != line + 2, has_value = end[1] != ' ';
        text_append(args->names[count], OPTION_NAME_SIZE, "%.*s", (int)(end - name), name);
        longs[count] = (struct option){args->names[count] + 2, has_value, NULL,
                                       has_letter ? line[3] : NO_LETTER + count};
        if (has_letter)
            text_append(letters, MOST_OPTIONS, "%c%s", line[3], has_value ? ":" : "");
        count++;
    }
}

/*
 * Fills zeroed `args` by the options in `help`. For args->command it answers --help and --version,
 * and refuses wrong options. Without a command it passes over those, and stops at the first word.
 */
static void args_read(struct args *args, const char *help, int argc, char **argv)
{
    struct option longs[MOST_OPTIONS] = {0};
    char letters[MOST_OPTIONS] = "";
    text_append(letters, sizeof letters, args->command ? ":" : "+:"); /* "+" stops at a word. */
    read_help(help, args, longs, letters);
    optind = 0;
    for (int before = 1, found; (found = getopt_long(argc, argv, letters, longs, NULL)) != -1;
         before = optind) {
        for (int i = 0; longs[i].name; i++)
            if (longs[i].val == found)
                LIST_ADD(args->options,
                         (struct given_option){args->names[i], optarg ? optarg : args->names[i]});
        if (!args->command)
            continue;
        const char *word = argv[optind - 1];
        if (found == 'V')
            puts("hexcave " PACKAGE_VERSION);
        if (found == 'h' || found == 'V')
            exit(found == 'h' ? command_help(args->command) : command_finish());
        if (found == ':')
            args_refuse(args, "%s needs a value", word);
        if (found == '?' && optind > before && strncmp(word, "--", 2) == 0)
            refuse_long_option(args, word);
        if (found == '?')
            args_refuse(args, "unknown option -%c", optopt);
    }
    args->operands = argv + optind;
    args->operand_count = argc - optind;
}

const char *args_text(const struct args *args, const char *name, const char *usual)
{
    ARGS_EACH(args, name, option)
        usual = option->value;
    return usual;
}

bool args_has(const struct args *args, const char *name)
{
    return args_text(args, name, NULL) != NULL;
}

int args_number(const struct args *args, const char *name, int min, int max, int usual)
{
    uint64_t number;
    ARGS_EACH(args, name, option) {
        if (!text_to_unsigned(option->value, &number) || number < (uint64_t)min ||
            number > (uint64_t)max)
            args_refuse(args, "%s takes a whole number from %d to %d, not '%s'", name, min, max,
                        option->value);
        usual = (int)number;
    }
    return usual;
}

int args_choice(const struct args *args, const char *name, const char *const *names,
                const char *value)
{
    int index = text_find_name(names, value);
    if (index >= 0)
        return index;
    args_refuse(args, "%s does not know '%s'; %s", name, value, text_advice(names, value).text);
}

const char *args_source(const struct args *args, const char *usual)
{
    if (args->operand_count > 1)
        args_refuse(args, "one SOURCE at a time, but '%s' follows '%s'", args->operands[1],
                    args->operands[0]);
    return args->operand_count ? args->operands[0] : usual;
}

struct term_options args_screen(const struct args *args)
{
    static const char *const whens[] = {
        [TERM_COLOUR_AUTO] = "auto", [TERM_COLOUR_NEVER] = "never", [TERM_COLOUR_ALWAYS] = "always",
        [TERM_COLOUR_256] = "256",   [TERM_COLOUR_TRUE] = "true",   NULL,
    };
    int when = args_choice(args, "--color", whens, args_text(args, "--color", "auto"));
    return (struct term_options){.ascii = args_has(args, "--ascii"),
                                 .colour = (enum term_colour)when};
}

/* Choosing a command */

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
        SCOPED_MEMORY char *default_value = value_format(setting, setting->default_value);
        printf("%s%s%s\n    %s.\n    Takes %s.\n", setting->key, *default_value ? " = " : "",
               default_value, setting->help, value_allowed(setting).text);
        if (setting->choices && setting_holds_text(setting)) {
            printf("    Built in: %s.\n", text_names(setting->choices).text);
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
