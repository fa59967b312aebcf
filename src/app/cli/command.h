/* The program's commands, and what they share: options, sources, messages and a progress bar. */
#pragma once

#include <getopt.h>

#include "editor/document.h"
#include "survey/survey.h"
#include "term/term.h"

enum { STATUS_OK, STATUS_FAILED, STATUS_USAGE };
enum { MOST_OPTIONS = 32, OPTION_NAME_SIZE = 16 };

/* An option as it was given, under its whole long name, such as "--output". */
struct given_option {
    const char *name;
    char *value; /* A flag has its name for a value. */
};

/* A command line that has been taken apart. It points into itself, so it must not be copied. */
struct args {
    const struct command *command;
    LIST_OF(struct given_option) options;
    char **operands; /* the words that are not options, ending with NULL */
    int operand_count;
    char names[MOST_OPTIONS][OPTION_NAME_SIZE];
};

struct command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *about;    /* one line */

    /*
     * The lines of its help are also its table of options. A line such as "  -o, --output FILE" has
     * a letter, a name and, after just one space, a value; the first and last may be left out.
     */
    const char *options;
    const char *unlisted_options; /* more, known only to be refused with a reason; or NULL */

    /* The error is printed if this fails. Wrong usage ends the process instead. */
    bool (*run)(const struct args *args, struct error *error);
};

extern const struct command explore_command, generate_command, survey_command, presets_command,
    check_command, playtest_command, results_command;

#define SIZE_AND_SET_HELP                                              \
    "  --size WxH          the grid's size, or `fit` for the window\n" \
    "  --set KEY=VALUE     change a setting, as in life.fill=52%; may be repeated\n"
#define SOURCE_HELP "  --seed S            any 64-bit number or any text\n" SIZE_AND_SET_HELP
#define SCREEN_HELP                                      \
    "  --ascii             show only ASCII characters\n" \
    "  --color WHEN        auto, never, always, 256 or true\n"
#define COMMAND_HELP                         \
    "  -h, --help          show this help\n" \
    "  -V, --version       show the version\n"

/* Returns the command of that name, or NULL. */
const struct command *command_find(const char *name);

/* These print on standard error: one line of information, and all the lines of an error. */
void command_note(const char *format, ...) PRINTF_LIKE(1, 2);
void command_print_lines(const struct error *error);

/* Says what is wrong and where help is, and exits with STATUS_USAGE. */
_Noreturn void args_refuse(const struct args *args, const char *format, ...) PRINTF_LIKE(2, 3);

/* Runs a statement for each time that an option was given. */
#define ARGS_EACH(args, wanted, option) \
    LIST_EACH((args)->options, option)  \
        if (strcmp((option)->name, wanted) == 0)

/* These return the last value of an option, or else `usual`. A wrong one is wrong usage. */
bool args_has(const struct args *args, const char *name);
const char *args_text(const struct args *args, const char *name, const char *usual);
int args_number(const struct args *args, const char *name, int min, int max, int usual);

/* Returns the index of an option's value among `names`. Any other value is wrong usage. */
int args_choice(const struct args *args, const char *name, const char *const *names,
                const char *value);

/* Returns the one operand, which names a SOURCE, or else `usual`. */
const char *args_source(const struct args *args, const char *usual);

/* Returns what --ascii and --color ask for. */
struct term_options args_screen(const struct args *args);

/* What a command takes if it is given no SOURCE. */
#define DEFAULT_SOURCE "caverns"
#define DEFAULT_SOURCE_TO_EXPLORE "delve"

/* What --seed, --size, --set and --seeds ask for. */
struct source_options {
    struct config overrides; /* in PRIORITY_COMMAND */
    bool fit;
    bool many; /* There is a range of seeds, so no tiles of a saved map are used. */
    struct seed_range seeds;
};

/* Mistakes in the values go to the error, and the caller is to fail if there are any. */
struct source_options source_options_read(const struct args *args, struct error *error);
void source_options_free(struct source_options *options);

/*
 * Applies the options to a source that was loaded with their overrides, and checks its config. A
 * saved map is then made anew, and keeps its paint if the grid is the same. The source's `notes`
 * get lines for the user to read, such as that an option has no effect. `progress` may be NULL.
 */
bool source_options_apply(const struct source_options *options, const char *name,
                          struct source *source, const struct progress *progress,
                          struct error *error);

/* Loads a source and does the above, unless there is an error already. It prints the notes. */
bool source_options_load(const struct source_options *options, const char *name,
                         struct source *source, struct error *error);

/*
 * From here on SIGINT, SIGTERM, SIGHUP and SIGPIPE cancel the work that is given the result,
 * instead of ending the process. If standard error is a terminal, a bar appears there after half a
 * second, with `label` or, if that is NULL, the work's own name.
 */
const struct progress *meter_start(const char *label);

/* Call this before writing to standard output. If that is a terminal, the bar is removed. */
void meter_make_way(void);

/*
 * Erases the bar. If a signal came, it now ends the process, as a shell expects. So finish or
 * remove files before calling this, and print messages after it.
 */
void meter_stop(void);

/* Prints a JSON Schema (draft 7) for presets. */
void schema_print(void);
