/*
 * The explorer's commands. One table names them all, and from it come the keys, the palette, the
 * hints, the help and the manual's list.
 */
#pragma once

#include "explorer/explorer.h"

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

    bool at_once; /* it need not wait for a change that is being made in the background */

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

/* Runs a command that was chosen by name, from any mode. `argument` is NULL if it lists none. */
void commands_run(struct explorer *explorer, const struct explorer_command *command,
                  const struct argument *argument);

/* Turns hints as in `struct mode_facts` into the form that theme_hints() takes, with their keys. */
void commands_hints(const char *hints, char text[HINTS_SIZE]);

/* In actions.c: changing the map, its layers and how it is seen. */
action action_back, action_close, action_quit, action_reseed, action_new_level;
action action_next_view, action_next_overlay, action_stack, action_first_person;
directed_action action_undo, action_look, action_switch, action_choose_layer, action_move_layer;
directed_action action_view, action_overlay, action_algorithm, action_toggle;
argument_action action_open_preset;
lister list_views, list_overlays, list_algorithms, list_presets;

/* What action_toggle() can lay over the map, in the order in which Esc takes them off. */
enum aid { AID_PREVIEW, AID_BLUR, AID_ROUTE, AID_RAW, AID_TORCH, AIDS };

/* In moves.c: moving the player and the cursor. `way` is an enum direction or stride, or a turn. */
action action_climb, action_travel, action_inspect, action_walk_here;
directed_action action_move, action_point, action_stride, action_turn;

/* In playback.c: stepping, playing and watching. */
action action_play, action_watch, action_search;
directed_action action_step, action_jump, action_speed;

/* In paint_bar.c: choosing the tool and the material. */
action action_next_tool, action_hollow, action_select;
directed_action action_tool, action_size, action_kind;
lister list_tools, list_kinds;

/* In painter.c. */
action action_paint, action_begin_selecting, action_stroke, action_clear, action_toggle_tile;
action action_mirror, action_copy, action_roll, action_keep_vault, action_keep_sample;
directed_action action_place, action_turn_piece, action_paint_drawing;
lister list_drawings;

/* In the folder `panels`. The last three open theirs on what they are given. */
action open_palette, open_help, open_metrics, open_notes, open_sources, open_save, open_exports;
action open_settings, open_rules, open_rule_gallery, open_append, open_materials;
action open_compare, open_seed_plot;
lister list_settings, list_additions, list_exports;
argument_action open_setting, open_addition, open_export;
