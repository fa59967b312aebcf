/*
 * The explorer's commands. One table names them all, and from it come the keys, the palette, the
 * hints, the help and the manual's list.
 */
#ifndef HEXCAVE_EXPLORER_COMMANDS_H
#define HEXCAVE_EXPLORER_COMMANDS_H

#include "explorer/state.h"

/* One of the things that a command can be given, such as a view or a preset. It owns its texts. */
struct argument {
    char *name, *about;
    int way;          /* for a directed_action */
    const void *item; /* for an argument_action: a row of one of the program's tables, or NULL */
};

typedef void argument_action(struct explorer *explorer, const struct argument *argument);

typedef LIST_OF(struct argument) argument_list;

/* Adds an argument, with copies of its texts, and returns it. */
struct argument *arguments_add(argument_list *list, const char *name, const char *about, int way);
void argument_free(struct argument *argument);

typedef void lister(const struct explorer *explorer, argument_list *arguments);

struct explorer_command {
    const char *name; /* what is typed to find it */
    const char *help; /* one line, without a full stop */
    enum mode mode;   /* in which its keys apply */
    struct key_set keys;
    int way; /* for `direct`, unless a family of keys or an argument gives another */

    /* A command has one of these four. */
    action *act;
    bool (*change)(struct editor *editor);
    directed_action *direct;
    argument_action *take;

    lister *list; /* if not NULL, the palette has a row for each argument that this lists */
};

struct mode_facts {
    const char *title; /* above its commands, in the help and the manual; NULL if it has none */
    enum mode outer;   /* the mode whose keys apply after its own */

    /*
     * Its hints, the most useful first and with bars between. Each is the name of a command, with
     * "=" and shorter words after it if the name is too long. "=" alone begins a hint in full.
     */
    const char *hints;

    /* For a command of this mode that is chosen in the palette, when the explorer is not in it. */
    action *enter;     /* gets into the mode, or NULL */
    const char *needs; /* if not NULL, this is said and the command is not run */
};

/* These are in command_table.c. The table ends with a row that has no name. */
extern const struct explorer_command explorer_commands[];
extern const struct mode_facts mode_table[MODES];

#define COMMANDS_EACH(row) \
    for (const struct explorer_command *(row) = explorer_commands; (row)->name; (row)++)

/* Whether the keys of `outer` apply in `mode`, which they do if it is the same one. */
bool mode_lies_in(enum mode mode, enum mode outer);

/* Returns the command that a key stands for in a mode, and its way; or NULL. */
const struct explorer_command *commands_find_key(enum mode mode, uint32_t key, int *way);

/* Does what a key stands for in that mode, if anything. */
void commands_press(struct explorer *explorer, enum mode mode, uint32_t key);

/* Runs a command that was chosen by name, from any mode. `argument` is NULL if it lists none. */
void commands_run(struct explorer *explorer, const struct explorer_command *command,
                  const struct argument *argument);

/* Turns hints as in `struct mode_facts` into the form that theme_hints() takes, with their keys. */
void commands_hints(const char *hints, char *text, size_t size);

#endif
