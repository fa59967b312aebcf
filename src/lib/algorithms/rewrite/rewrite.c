/*
 * Rewrite rules, which find small patterns of tiles and replace them. The rules run to their end on
 * a board, and the board's log of changes becomes the plan. A step of the plan is one turn.
 */
#include "algorithms/rewrite/rewrite.h"

#include <stdlib.h>
#include <string.h>

#include "algorithms/rewrite/machine.h"
#include "algorithms/rewrite/rules.h"

PARAMS_FIT(struct rewrite_params);

const struct setting rewrite_settings[] = {
    [REWRITE_RULES] = {ALGORITHM_PARAM(
                           rewrite, rules,
                           A_TREE("a list of steps, such as [{one: \".# -> ..\", turns: 90}]")),
                       .choices = builtin_rules_names,
                       .help = "The rules to run, or the name of a built-in set"},
    [REWRITE_LEGEND] = {ALGORITHM_PARAM(rewrite, legend, A_LEGEND),
                        .help = "The rules' own glyphs, and what each becomes when they have run"},
    [REWRITE_ANY] = {ALGORITHM_PARAM(
                         rewrite, any,
                         A_TREE("a mapping from glyphs to sets of them, such as {W: \"~-\"}")),
                     .help = "Glyphs that match any of several others"},
    [REWRITE_ORIGIN] = {ALGORITHM_PARAM(rewrite, origin, A_TREE("one glyph")),
                        .help = "The glyph that is put on the start before the rules run"},
    {0},
};

/* Each stage reads its settings anew, which must be quick even if a thousand stages share them. */
static bool is_short_enough(const struct node *tree, struct error *error)
{
    enum { LONGEST = 128 << 10 };
    char *text = tree ? node_format(tree) : NULL;
    bool ok = !text || strlen(text) <= LONGEST ||
              node_fail(tree, error, "longer than the limit of %d KiB", LONGEST >> 10);
    free(text);
    return ok;
}

static void rewrite_check(const void *params, struct config_view view, struct error *error)
{
    SETTINGS_OF(rewrite_settings, setting)
        if (!is_short_enough(setting_get(setting, params).tree, error))
            return;
    struct rule_set set;
    rule_set_read(&set, params, view.catalogue, view.grid->shape, error);
    rule_set_free(&set);
}

static void destroy_record(void *object)
{
    struct rewrite_record *record = object;
    rule_set_free(&record->set);
    plane_free(&record->writable);
    free(record->symbols);
    free(record->rules);
    free(record);
}

/* Whether a symbol needs more, when the rules have run, than to become its one kind. */
static bool needs_settling(const struct working_glyph *working)
{
    return working->count > 1 || working->meanings->what == MEANS_THING;
}

/* Draws the meaning of each working glyph that has several, and lists the things on the board. */
static void settle_glyphs(struct board *board, const struct alphabet *alphabet, struct rng rng,
                          struct plan *plan)
{
    struct symbol_set unsettled = {0};
    for (int i = 0; i < alphabet->working_count; i++)
        if (needs_settling(&alphabet->working[i]))
            symbol_set_add(&unsettled, FIRST_WORKING_SYMBOL + i);
    if (symbol_set_same(unsettled, (struct symbol_set){0}))
        return;
    for (int cell = 0; cell < board->count; cell++) {
        if (board->cells[cell] >= CELL_FIXED || !symbol_set_has(unsettled, board->cells[cell]))
            continue;
        struct working_glyph working = alphabet->working[board->cells[cell] - FIRST_WORKING_SYMBOL];
        const struct meaning *meaning = meanings_pick(working.meanings, working.count, &rng);
        if (meaning->what == MEANS_THING) {
            LIST_ADD(plan->things, meaning->thing);
            plan->things.items[plan->things.count - 1].at = board_tile(board, cell);
        }
        if (meaning->kind != working.meanings->kind) {
            board_reserve(board, 1);
            board_write(board, cell, (int)meaning->kind, NO_RULE);
        }
    }
    things_sort(&plan->things);
    if (plan->step_ends.count)
        plan->step_ends.items[plan->step_ends.count - 1] = (uint32_t)board->change_count;
    else
        plan->opening = board->change_count;
}

/* Takes over the board's log, and turns each entry into a planned tile where it lies. */
static void plan_changes(struct board *board, struct rewrite_record *record, struct plan *plan)
{
    _Static_assert(sizeof(struct planned_tile) == sizeof *board->changes, "one replaces the other");
    const struct alphabet *alphabet = &record->set.alphabet;
    uint8_t kinds[SYMBOLS];
    for (int symbol = 0; symbol < FIRST_WORKING_SYMBOL + alphabet->working_count; symbol++)
        kinds[symbol] = (uint8_t)alphabet_meaning(alphabet, symbol).kind;

    const struct grid grid = *board->grid;
    struct board log = *board;
    log.grid = &grid;
    uint8_t *symbols = record->symbols = alloc_array(log.change_count, 1);
    for (size_t i = 0; i < log.change_count; i++) {
        uint32_t change = log.changes[i];
        struct planned_tile planned = planned_tile_make(
            board_tile(&log, (int)(change >> SYMBOL_BITS)), kinds[change % SYMBOLS]);
        symbols[i] = change % SYMBOLS;
        memcpy(&log.changes[i], &planned, sizeof planned);
    }
    plan->tiles.items = (void *)log.changes;
    plan->tiles.count = log.change_count;
    plan->tiles.capacity = log.change_capacity;
    record->rules = log.change_rules;
    board->changes = NULL;
    board->change_rules = NULL;
}

/* A built-in set has rules for cases that may not arise, so only the user's own are noted. */
static void note_idle_rules(const struct rewrite_record *record, struct plan *plan)
{
    const struct rule_set *set = &record->set;
    for (int rule = 0; !set->builtin && rule < (int)set->rules.count; rule++) {
        if (record->fired[rule] || rule_set_skips(set, rule))
            continue;
        char text[SPELT_RULE_SIZE];
        rule_set_spell(set, rule, text);
        if (rule_set_line(set, rule))
            notes_add(&plan->notes, "the rule `%s` on line %d never fired", text,
                      rule_set_line(set, rule));
        else
            notes_add(&plan->notes, "the rule `%s` never fired", text);
    }
}

static bool rewrite_plan(const struct run *run, struct plan *plan, struct error *error)
{
    struct rewrite_record *record = alloc_zeroed(1, sizeof *record);
    const struct rule_set *set = &record->set;
    shared_begin(&record->shared, destroy_record);
    plan->record = record;
    record->writable = plane_clone(run->rock);
    if (!rule_set_read(&record->set, run->params, run->state.catalogue, run->grid->shape, error))
        return false;

    struct board board = board_make(run->grid, set, &run->state, run->rock);
    board.fired = record->fired;
    if (set->origin != NO_SYMBOL && plane_get(run->rock, run->start)) {
        board_reserve(&board, 1);
        board_write(&board, board_cell(&board, run->start), set->origin, NO_RULE);
    }
    plan->opening = board.change_count;
    bool ok = machine_run(run, set, &board, plan, error);
    if (ok) {
        settle_glyphs(&board, &set->alphabet, rng_branch_text(algorithm_rng(run, NULL), "legend"),
                      plan);
        plan_changes(&board, record, plan);
        if (plan_length(plan) < run->most_steps)
            note_idle_rules(record, plan);
    }
    board_free(&board);
    return ok;
}

const struct algorithm rewrite_algorithm = {
    .name = "rewrite",
    .about = "finds small patterns and replaces them, by rules",
    .settings = rewrite_settings,
    .check = rewrite_check,
    .plan = rewrite_plan,
    .reworks = true,
};
