/*
 * The changes that the rules panel makes to a line of its list. Each function returns a shared
 * tree, which is the new value of `rewrite.rules`.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_REWRITE_CHANGES_H
#define HEXCAVE_EXPLORER_PANELS_REWRITE_CHANGES_H

#include "explorer/panels/rewrite_list.h"

/* Switches a step or a rule off, or on again. */
const struct node *rules_toggled(const struct rule_list *list, struct rule_line line);

/* Whether the line is a rule that has a chance. Any other is tuned by the turns of its step. */
bool rules_tune_chance(const struct rule_list *list, struct rule_line line);

/* Raises or lowers that number. A `way` of 0 puts it back to its default. */
const struct node *rules_tuned(const struct rule_list *list, struct rule_line line, int way);

/* Gives a rule the keys from rule_sketch_spell(), and keeps its others. */
const struct node *rules_redrawn(const struct rule_list *list, struct rule_line line,
                                 const struct node *sides);

/* Adds a step after the line's own, or for a setting's line before all. */
const struct node *rules_with_step(const struct rule_list *list, struct rule_line line,
                                   const struct node *step);

/* Removes a step or a rule. A step's only rule takes the step with it. */
const struct node *rules_without(const struct rule_list *list, struct rule_line line);

/* Swaps the line's step with the next or the one before. Returns NULL if there is none. */
const struct node *rules_moved(const struct rule_list *list, struct rule_line line, int way);

#endif
