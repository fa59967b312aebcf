/* Reads a command's options, and prints its help and its messages. */
#include "cli/command.h"

#include <string.h>

#include "base/text.h"

/* Messages quote what the user typed, which may hold anything. */
void command_note(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    SCOPED_MEMORY char *message = alloc_vformat(format, args);
    va_end(args);
    text_make_printable(message);
    fprintf(stderr, "hexcave: %s\n", message);
}

void args_refuse(const struct args *args, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    SCOPED_MEMORY char *message = alloc_vformat(format, values);
    va_end(values);
    command_note("%s", message);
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

int command_finish(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return STATUS_OK;
    struct error error = {0};
    error_add_errno(&error, "standard output", "write");
    command_print_lines(&error);
    return STATUS_FAILED;
}

int command_help(const struct command *command)
{
    printf("Usage: hexcave %s %s\n%s\n\nOptions:\n%s%s", command->name, command->synopsis,
           command->about, command->options, COMMAND_HELP);
    return command_finish();
}

/* `word` is a long option as it was typed: unknown, cut too short, or with a needless value. */
static _Noreturn void refuse_long_option(const struct args *args, const char *word)
{
    char typed[64], completions[256] = "";
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    if (optopt)
        args_refuse(args, "--%s takes no value", typed);

    const char *names[MOST_OPTIONS] = {0};
    for (int i = 0; *args->names[i]; i++) {
        names[i] = args->names[i] + 2;
        if (strncmp(names[i], typed, strlen(typed)) == 0)
            text_append(completions, sizeof completions, " --%s", names[i]);
    }
    if (*completions)
        args_refuse(args, "--%s could be any of%s", typed, completions);
    const char *nearest = text_nearest_name(names, typed);
    if (nearest)
        args_refuse(args, "unknown option --%s; did you mean --%s?", typed, nearest);
    args_refuse(args, "unknown option --%s", typed);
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

void args_read(struct args *args, const char *help, int argc, char **argv)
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
    char advice[200] = "";
    text_append_advice(advice, sizeof advice, names, value);
    args_refuse(args, "%s does not know '%s'; %s", name, value, advice);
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
