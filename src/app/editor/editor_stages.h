/* The editor's changes to a layer's list of stages: adding, removing, reordering and switching. */
#ifndef HEXCAVE_EDITOR_EDITOR_STAGES_H
#define HEXCAVE_EDITOR_EDITOR_STAGES_H

#include "editor/editor.h"

enum { NEW_STAGE = -1 };

/* A list of stages that is being changed. Each stage takes its own settings and edits along. */
struct stage_plan {
    int layer; /* whose list it is, or ALL_LAYERS for the list that layers share */
    struct choice_list choices;
    int old_count;        /* the length of the present list */
    int from[MAX_STAGES]; /* each stage's index in the present list, or NEW_STAGE */
};

/*
 * Returns the list of the layer in view, unchanged. With `shared`, the plan is for all layers that
 * have the same list, unless this layer has one of its own.
 */
struct stage_plan editor_plan(const struct editor *editor, bool shared);

/* Each of these returns false, and leaves the plan as it is, if there is no room for the change. */
bool stage_plan_insert(struct stage_plan *plan, int index, int algorithm);
bool stage_plan_remove(struct stage_plan *plan, int index);
bool stage_plan_swap(struct stage_plan *plan, int a, int b);

/* Returns whether the layer in view is generated. If it is frozen, this says what it lacks. */
bool editor_check_not_frozen(struct editor *editor, const char *lacks);

/* Carries a plan out. `change` is a string literal that names it for undo. */
bool editor_set_stages(struct editor *editor, const struct stage_plan *plan, const char *change);

/* Replaces the last algorithm of the layer in view. The first only returns the config for that. */
struct config editor_config_with(const struct editor *editor, int algorithm);
bool editor_switch(struct editor *editor, int algorithm);

/*
 * Ends the layer's stages at the step in view, and adds an automaton at generation 0. `rule` is a
 * value for its algorithm's `rule` setting, or NULL to leave that to the algorithm's section.
 */
bool editor_append(struct editor *editor, int algorithm, const union value *rule);

/* Tries another rule in the last stage, which is an automaton, from its generation 0. */
bool editor_replace_rule(struct editor *editor, union value rule);

#endif
