/* The parts of the panel that shows the rules of a `rewrite` stage: its lines and its pictures. */
#pragma once

#include "explorer/panels/form.h"

/* The lines: rewrite_list.c */

struct rule_line {
    enum { LINE_SETTING, LINE_STEP, LINE_RULE } kind;
    int index;               /* of the row in rewrite_settings, of the step or of the rule */
    int part;                /* a rule may take several lines, which count from 0 */
    const struct node *node; /* what it shows, which for a setting may be NULL */
    const struct rewrite_step *step; /* that it shows or that has its rule, or NULL */
};

/* The glyphs of a stage, then its steps and their rules. A zeroed struct is an empty list. */
struct rule_list {
    struct rule_set set;
    enum shape shape;
    LIST_OF(struct rule_line) lines;
    bool counted; /* `fired` is for these rules */
    uint32_t fired[MOST_RULES];
};

/* Replaces the list with that of other settings. After a mistake in them it stays as it was. */
bool rule_list_read(struct rule_list *list, const struct rewrite_params *params,
                    const struct layer *layer, struct error *error);
void rule_list_free(struct rule_list *list);

/* Returns `turns` or `chance` as a preset would have it. */
struct phrase rule_list_spell_amount(struct amount amount);

/* `firing` is the rule that took the turn in view, or NO_RULE. */
void rule_list_draw(const struct rule_list *list, struct rule_line line, bool chosen, int firing,
                    const struct canvas *canvas);

/* Says what a line means, in a new text. */
char *rule_list_explain(const struct rule_list *list, struct rule_line line);

/* A rule as two small pictures, which can be painted: rewrite_sketch.c */

/* The tiles of a drawing of flat hexes take more room once they are laid out in rows. */
enum { SKETCH_SIDE = 2 * LONGEST_RULE_SIDE + 2 };

/* On either shape of hex, its odd rows lie half a tile to the right. */
struct rule_sketch {
    bool hexes;
    struct rect area;                             /* the tiles that it has */
    uint32_t glyphs[2][SKETCH_SIDE][SKETCH_SIDE]; /* by side, row and column; 0 is a gap */
};

void rule_sketch_make(struct rule_sketch *sketch, const struct rewrite_rule *rule,
                      enum shape shape);

/* Returns a shared mapping with `rule`, or else `from` and `to`, without any border of `?`. */
const struct node *rule_sketch_spell(const struct rule_sketch *sketch);

/* Returns how a glyph of the rules looks. A mistaken one looks like a set. */
struct cell rule_glyph_cell(const struct alphabet *alphabet, uint32_t glyph,
                            const struct canvas *canvas);

/* Draws the two pictures and an arrow from `origin`, to suit that width. Returns what they take. */
int rule_sketch_draw(const struct rule_sketch *sketch, const struct alphabet *alphabet,
                     const struct canvas *canvas, struct point origin, int width);

/* Takes what rule_sketch_spell() gives, and returns false if that is no rule that can run. */
typedef bool rule_taker(void *panel, const struct node *sides);

/* Lets a rule of a panel's list be painted, and gives it to that panel after each glyph. */
void open_sketch(struct panel *panel, const struct rule_list *list, int rule, rule_taker *take);
