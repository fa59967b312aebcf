#include "cli/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"

/* Messages quote what the user typed, which may hold anything. */
static void say(const char *format, va_list args) PRINTF_LIKE(1, 0);
static void say(const char *format, va_list args)
{
    char *message = alloc_vformat(format, args);
    text_make_printable(message);
    fprintf(stderr, "hexcave: %s\n", message);
    free(message);
}

void command_note(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say(format, args);
    va_end(args);
}

void command_misused(const struct command *command, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say(format, args);
    va_end(args);
    if (command)
        fprintf(stderr, "Try `hexcave %s --help`.\n", command->name);
    else
        fputs("Try `hexcave --help`.\n", stderr);
    exit(STATUS_USAGE);
}

void command_print_lines(const struct error *error)
{
    if (error->count)
        fprintf(stderr, "%s\n", error->text);
    if (error->omitted)
        fprintf(stderr, "and %d more\n", error->omitted);
}

int command_fail(const struct error *error)
{
    command_print_lines(error);
    return STATUS_FAILED;
}

int command_finish(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return STATUS_OK;
    struct error error = {0};
    error_add_errno(&error, "standard output", "write");
    return command_fail(&error);
}

int command_help(const struct command *command)
{
    printf("Usage: hexcave %s %s\n%s\n\nOptions:\n%s%s", command->name, command->synopsis,
           command->about, command->options, COMMAND_HELP);
    return command_finish();
}

/* `word` is a long option as it was typed: unknown, cut too short, or with a needless value. */
static _Noreturn void refuse_long_option(const struct command *command, const char *word,
                                         const struct option *options)
{
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    if (optopt)
        command_misused(command, "--%s takes no value", typed);

    enum { MOST_OPTIONS = 32 };
    const char *names[MOST_OPTIONS + 1] = {0};
    char completions[256] = "";
    for (int i = 0; i < MOST_OPTIONS && options[i].name; i++) {
        names[i] = options[i].name;
        if (strncmp(names[i], typed, strlen(typed)) == 0)
            text_append(completions, sizeof completions, " --%s", names[i]);
    }
    if (*completions)
        command_misused(command, "--%s could be any of%s", typed, completions);
    const char *nearest = text_nearest_name(names, typed);
    if (nearest)
        command_misused(command, "unknown option --%s; did you mean --%s?", typed, nearest);
    command_misused(command, "unknown option --%s", typed);
}

int command_next_option(const struct command *command, int argc, char **argv, const char *letters,
                        const struct option *options)
{
    char all_letters[64];
    snprintf(all_letters, sizeof all_letters, ":hV%s", letters);
    int first = MAX(optind, 1), option = getopt_long(argc, argv, all_letters, options, NULL);
    const char *word = argv[optind - 1];

    switch (option) {
    case 'h':
        exit(command_help(command));
    case 'V':
        puts("hexcave " PACKAGE_VERSION);
        exit(command_finish());
    case ':':
        command_misused(command, "%s needs a value", word);
    case '?':
        if (optind > first && strncmp(word, "--", 2) == 0)
            refuse_long_option(command, word, options);
        command_misused(command, "unknown option -%c", optopt);
    default:
        return option;
    }
}

int command_number(const struct command *command, const char *option, int min, int max)
{
    uint64_t number;
    if (!text_to_unsigned(optarg, &number) || number < (uint64_t)min || number > (uint64_t)max)
        command_misused(command, "%s takes a whole number from %d to %d, not '%s'", option, min,
                        max, optarg);
    return (int)number;
}

int command_choice(const struct command *command, const char *option, const char *const *names,
                   const char *value)
{
    int index = text_find_name(names, value);
    if (index >= 0)
        return index;
    char advice[200] = "";
    text_append_advice(advice, sizeof advice, names, value);
    command_misused(command, "%s does not know '%s'; %s", option, value, advice);
}
