
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms/rewrite/matcher.h"
#include "algorithms/rewrite/rewrite.h"
#include "base/text.h"

struct rewrite_watch {
    const struct rewrite_record *record; /* a share */
    struct grid grid;
    struct board board;
    uint8_t *last_rules; /* by cell: the rule that last changed it, or NO_RULE */
    struct plane changed;
    int turn, rule;
    bool ended;
    struct rewrite_pace pace;
};

/* Returns the outermost step that takes a turn, which counts from 1. */
static int outer_step_of_turn(const struct plan *plan, int turn)
{
    const struct rewrite_record *record = plan->record;
    int step = record->set.rules.items[record->rules[plan_tiles_until(plan, turn - 1)]].step;
    while (record->set.steps.items[step].depth > 0)
        step--;
    return step;
}

static int count_turns_before(const struct plan *plan, int step)
{
    int low = 0, high = plan_length(plan);
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (outer_step_of_turn(plan, middle + 1) < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A step of one turn shows for half a second, and one of a thousand turns takes five seconds. */
static struct rewrite_pace find_pace(const struct plan *plan, int turn)
{
    if (turn >= plan_length(plan))
        return (struct rewrite_pace){2, 1};
    int step = outer_step_of_turn(plan, turn + 1), end = count_turns_before(plan, step + 1);
    int turns = end - count_turns_before(plan, step);
    return (struct rewrite_pace){turns / fmin(cbrt(turns) / 2, 8), end - turn};
}

/* Puts the working glyphs on the board, except where an edit has since made the tile another kind.
 */
static void replay(struct rewrite_watch *watch, const struct plan *plan, const struct state *state)
{
    const struct rewrite_record *record = watch->record;
    size_t first = plan_tiles_until(plan, watch->turn - 1),
           end = plan_tiles_until(plan, watch->turn);
    for (size_t i = 0; i < end; i++) {
        struct planned_tile planned = plan->tiles.items[i];
        struct tile tile = {planned.col, planned.row};
        int cell = board_cell(&watch->board, tile);
        enum tile_kind kind = state_get(state, tile);
        watch->board.cells[cell] = kind == planned.kind ? record->symbols[i] : (uint8_t)kind;
        if (record->rules[i] != NO_RULE)
            watch->last_rules[cell] = record->rules[i];
        if (i >= first)
            plane_put(&watch->changed, tile, true);
    }
    watch->rule = first < end ? record->rules[first] : NO_RULE;
}

struct rewrite_watch *rewrite_watch_make(const struct plan *plan, const struct state *state,
                                         const struct grid *grid)
{
    if (!plan)
        return NULL;
    struct rewrite_watch *watch = alloc_zeroed(1, sizeof *watch);
    watch->record = shared_keep(plan->record);
    watch->grid = *grid;
    watch->board = board_make(&watch->grid, &watch->record->set, state, &watch->record->writable);
    size_t cells = (size_t)watch->board.count;
    watch->last_rules = memset(alloc_array(cells, 1), NO_RULE, cells);
    watch->changed = plane_make(grid);
    watch->turn = state->at.step;
    watch->ended = watch->turn >= plan_length(plan);
    watch->pace = find_pace(plan, watch->turn);
    replay(watch, plan, state);
    return watch;
}

void rewrite_watch_free(struct rewrite_watch *watch)
{
    if (!watch)
        return;
    shared_release(watch->record);
    board_free(&watch->board);
    free(watch->last_rules);
    plane_free(&watch->changed);
    free(watch);
}

int rewrite_watch_rule(const struct rewrite_watch *watch)
{
    return watch->rule;
}

const struct plane *rewrite_watch_changed(const struct rewrite_watch *watch)
{
    return &watch->changed;
}

struct working_look working_look_of(const struct alphabet *alphabet, int symbol, bool lit)
{
    /* Each is one of the 256 colours: pale, bright and dark, for eight hues. */
    static const colour hues[][3] = {
        {0xFFD7AF, 0xFF875F, 0x5F0000}, {0xFFD7FF, 0xD787D7, 0x5F005F},
        {0xD7FFAF, 0x87D75F, 0x005F00}, {0xFFFFAF, 0xD7D75F, 0x5F5F00},
        {0xD7FFD7, 0x5FD7AF, 0x005F5F}, {0xD7D7FF, 0xAF87FF, 0x5F00AF},
        {0xFFD7D7, 0xFF5F87, 0x87005F}, {0xAFFFFF, 0x5FAFD7, 0x00005F},
    };
    enum { PALE, BRIGHT, DARK, ROCK = 0x1C1C1C };
    if (symbol < FIRST_WORKING_SYMBOL)
        return (struct working_look){0};
    struct meaning meaning = alphabet_meaning(alphabet, symbol);
    const colour *hue = hues[(symbol - FIRST_WORKING_SYMBOL) % COUNT_OF(hues)];
    if (alphabet->legend.catalogue->kinds[meaning.kind].like == TILE_WALL)
        return (struct working_look){meaning.glyph, hue[lit ? PALE : BRIGHT],
                                     lit ? hue[DARK] : ROCK};
    return (struct working_look){meaning.glyph, hue[DARK], hue[lit ? PALE : BRIGHT]};
}

struct working_look rewrite_watch_look(const struct rewrite_watch *watch, struct tile tile)
{
    int symbol = watch->board.cells[board_cell(&watch->board, tile)] % SYMBOLS;
    return working_look_of(&watch->record->set.alphabet, watch->ended ? TILE_WALL : symbol,
                           plane_get(&watch->changed, tile));
}

static void append_rule(const struct rule_set *set, int rule, bool named, char *text, size_t size)
{
    char spelt[SPELT_RULE_SIZE];
    const char *name = named ? set->steps.items[set->rules.items[rule].step].name : "";
    int line = rule_set_line(set, rule);
    rule_set_spell(set, rule, spelt);
    if (line)
        text_append(text, size, "line %d%s", line, *name ? ", " : ": ");
    text_append(text, size, "%s%s%s", name, *name ? ": " : "", spelt);
    text_make_printable(text);
}

void rewrite_watch_caption(const struct rewrite_watch *watch, char *text, size_t size)
{
    text[0] = '\0';
    if (watch->rule == NO_RULE)
        text_append(text, size, "no rule has fired yet");
    else
        append_rule(&watch->record->set, watch->rule, true, text, size);
}

/* Sets `could` for each of a step's rules that has a match which would change the cell. */
static void find_rules_at(const struct rewrite_watch *watch, const struct rewrite_step *step,
                          int cell, bool could[MOST_RULES])
{
    struct matcher matcher;
    matcher_make(&matcher, &watch->board, &watch->record->set, step);
    for (size_t i = 0; i < matcher.variants.count; i++) {
        const struct variant *variant = &matcher.variants.items[i];
        for (const struct write *write = variant->writes.items;
             write && write < variant->writes.items + variant->change_count; write++)
            could[variant->rule] |=
                watch->board.cells[cell] != write->symbol &&
                variant_matches(&matcher, &watch->board, variant, cell - write->offset);
    }
    matcher_free(&matcher);
}

char *rewrite_watch_explain(const struct rewrite_watch *watch, struct tile tile)
{
    enum { LINE_SIZE = 200, MOST_NAMED = 3 };
    const struct rule_set *set = &watch->record->set;
    int cell = board_cell(&watch->board, tile), count = 0;
    if (watch->board.cells[cell] >= CELL_FIXED)
        return alloc_text("No rule may write this tile");
    char last[LINE_SIZE] = "", now[LINE_SIZE] = "";
    if (watch->last_rules[cell] != NO_RULE)
        append_rule(set, watch->last_rules[cell], true, last, sizeof last);

    bool could[MOST_RULES] = {0};
    for (size_t i = 0; i < set->steps.count; i++)
        if (!step_has_steps(&set->steps.items[i]))
            find_rules_at(watch, &set->steps.items[i], cell, could);
    for (int rule = 0; rule < (int)set->rules.count; rule++) {
        if (!could[rule] || rule_set_skips(set, rule) || ++count > MOST_NAMED)
            continue;
        text_append(now, sizeof now, "%s", count > 1 ? ";  " : "");
        append_rule(set, rule, false, now, sizeof now);
    }
    if (count > MOST_NAMED)
        text_append(now, sizeof now, ";  and %d more", count - MOST_NAMED);
    return alloc_format("%s%s\n%s%s", *last ? "Last written by " : "No rule has written this tile",
                        last, *now ? "Could match now: " : "No rule matches here now", now);
}

struct rewrite_pace rewrite_watch_pace(const struct rewrite_watch *watch)
{
    return watch->pace;
}
