/* The options that several commands share. */
#ifndef HEXCAVE_CLI_OPTIONS_H
#define HEXCAVE_CLI_OPTIONS_H

#include "cli/command.h"
#include "files/source.h"
#include "term/options.h"

/* A command numbers its own long options from OPTION_OWN. */
enum { OPTION_SEED = 256, OPTION_SIZE, OPTION_SET, OPTION_ASCII, OPTION_COLOR, OPTION_OWN };

/* clang-format off */
#define SOURCE_OPTIONS                              \
    {"seed", required_argument, NULL, OPTION_SEED}, \
    {"size", required_argument, NULL, OPTION_SIZE}, \
    {"set", required_argument, NULL, OPTION_SET}
#define SCREEN_OPTIONS                          \
    {"ascii", no_argument, NULL, OPTION_ASCII}, \
    {"color", required_argument, NULL, OPTION_COLOR}
/* clang-format on */

#define SOURCE_HELP                                                    \
    "  --seed S            any 64-bit number or any text\n"            \
    "  --size WxH          the grid's size, or `fit` for the window\n" \
    "  --set KEY=VALUE     change a setting, as in life.fill=52%; may be repeated\n"
#define SCREEN_HELP                                      \
    "  --ascii             show only ASCII characters\n" \
    "  --color WHEN        auto, never, always, 256 or true\n"

/* What a command takes if it is given no SOURCE. */
#define DEFAULT_SOURCE "caverns"
#define DEFAULT_SOURCE_TO_EXPLORE "delve"

/* A zeroed struct has no options. Release it with source_options_free(). */
struct source_options {
    struct config overrides; /* in PRIORITY_COMMAND */
    bool fit;
    bool settings_only;    /* the command uses no tiles of a saved map, and so no drawing */
    struct error mistakes; /* in the values; source_options_load() reports them */
};

/* Each function takes the current option if it is one of its own, and returns whether it was. */
bool source_options_take(struct source_options *options, const struct command *command, int option);
bool screen_options_take(struct term_options *options, const struct command *command, int option);

struct seed_range {
    uint64_t first, last;
};

/* Returns the value of the current option as A..B, or as one seed. Anything else is wrong usage. */
struct seed_range seed_range_take(const struct command *command);

/* Gives the options the range's first seed, and refuses them if they have a seed of their own. */
void source_options_use_range(struct source_options *options, const struct command *command,
                              struct seed_range seeds);

/* Returns the one word that is left after the options, or NULL. More words are wrong usage. */
const char *source_options_name(const struct command *command, int argc, char **argv);

/*
 * Loads `name` (NULL for the default), applies the options and checks the config. A saved map that
 * has options applied is made anew, and keeps its drawing if the grid is the same. `notes` gets the
 * lines for the user to read, such as that an option has no effect. `progress` may be NULL.
 */
bool source_options_load_quietly(const struct source_options *options, const char *name,
                                 struct source *source, const struct progress *progress,
                                 struct error *notes, struct error *error);

/* Does what follows the loading, for a source that was read with the options' overrides. */
bool source_options_apply(const struct source_options *options, const char *name,
                          struct source *source, const struct progress *progress,
                          struct error *notes, struct error *error);

/* Loads as above without progress, and prints the notes. */
bool source_options_load(const struct source_options *options, const char *name,
                         struct source *source, struct error *error);

void source_options_free(struct source_options *options);

#endif
