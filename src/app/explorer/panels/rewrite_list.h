/* The lines of the rules panel: the glyphs of a `rewrite` stage, then its steps and their rules. */
#ifndef HEXCAVE_EXPLORER_PANELS_REWRITE_LIST_H
#define HEXCAVE_EXPLORER_PANELS_REWRITE_LIST_H

#include "algorithms/rewrite/rules.h"
#include "tui/canvas.h"

struct rule_line {
    enum { LINE_SETTING, LINE_STEP, LINE_RULE } kind;
    int index; /* of the row in rewrite_settings, of the step or of the rule */
    int part;  /* a rule may take several lines, which count from 0 */
};

/* A zeroed struct is an empty list. */
struct rule_list {
    struct rule_set set;
    enum shape shape;
    LIST_OF(struct rule_line) lines;
    bool counted; /* `fired` is for these rules */
    uint32_t fired[MOST_RULES];
};

/* Replaces the list with that of other settings. After a mistake in them it stays as it was. */
bool rule_list_read(struct rule_list *list, const struct rewrite_params *params,
                    const struct catalogue *catalogue, enum shape shape, struct error *error);
void rule_list_free(struct rule_list *list);

/* Returns the node that a line shows, which for a setting may be NULL. */
const struct node *rule_list_node(const struct rule_list *list, struct rule_line line);

/* Returns the step that a line shows or that has its rule, or NULL. */
const struct rewrite_step *rule_list_step(const struct rule_list *list, struct rule_line line);

/* Returns `turns` or `chance` as a preset would have it. The caller frees the text. */
char *rule_list_spell_amount(struct amount amount);

/* Draws the lines from `top` on. `firing` is the rule that took the turn in view, or NO_RULE. */
void rule_list_draw(const struct rule_list *list, int top, int chosen, int firing,
                    const struct canvas *canvas);

/* Says what a line means, in a new text. */
char *rule_list_explain(const struct rule_list *list, struct rule_line line);

#endif
