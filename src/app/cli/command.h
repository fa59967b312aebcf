/* The program's commands, and the option parsing and messages that they share. */
#ifndef HEXCAVE_CLI_COMMAND_H
#define HEXCAVE_CLI_COMMAND_H

#include <getopt.h>
#include <stdbool.h>

#include "base/error.h"

enum { STATUS_OK, STATUS_FAILED, STATUS_USAGE };

struct command {
    const char *name;
    const char *synopsis;              /* what follows the name */
    const char *about;                 /* one line */
    const char *options;               /* lines of help, each ending with a newline; may be "" */
    int (*run)(int argc, char **argv); /* argv[0] is the command's name; returns the exit status */
};

extern const struct command explore_command, generate_command, survey_command, presets_command,
    check_command, playtest_command, results_command;

/* Returns the command of that name, or NULL. */
const struct command *command_find(const char *name);

/* Every command's table of long options ends with this. */
#define COMMAND_OPTIONS_END                                                \
    {"help", no_argument, NULL, 'h'}, {"version", no_argument, NULL, 'V'}, \
    {                                                                      \
        0                                                                  \
    }

/*
 * Works like getopt_long(), except that it deals with --help, --version and wrong options itself,
 * and exits. `letters` are the short options.
 */
int command_next_option(const struct command *command, int argc, char **argv, const char *letters,
                        const struct option *options);

/* Returns the value of the current option as a whole number. Anything else is wrong usage. */
int command_number(const struct command *command, const char *option, int min, int max);

/* Returns the index of an option's value among `names`. Any other value is wrong usage. */
int command_choice(const struct command *command, const char *option, const char *const *names,
                   const char *value);

#define COMMAND_HELP                         \
    "  -h, --help          show this help\n" \
    "  -V, --version       show the version\n"

/* Prints the command's help on standard output and returns the exit status. */
int command_help(const struct command *command);

/* Says what is wrong and where help is, and exits with STATUS_USAGE. `command` may be NULL. */
_Noreturn void command_misused(const struct command *command, const char *format, ...)
    PRINTF_LIKE(2, 3);

/* Prints the error's lines on standard error and returns STATUS_FAILED. */
int command_fail(const struct error *error);

/* Prints the lines in the same way, when they are notes and nothing has failed. */
void command_print_lines(const struct error *error);

/* Prints one line of information on standard error. */
void command_note(const char *format, ...) PRINTF_LIKE(1, 2);

/* Flushes standard output. Returns STATUS_OK, or reports lost output and returns STATUS_FAILED. */
int command_finish(void);

#endif
