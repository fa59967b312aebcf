/*
 * Rewrite rules, which find small patterns of tiles and replace them. The rules run to their end on
 * a board, and the changes of its tiles' kinds become the plan. A step of the plan is one turn.
 */
#include "algorithms/rewrite/matcher.h"

PARAMS_FIT(struct rewrite_params);

#define STEPS A_TREE("a list of steps, such as [{one: \".# -> ..\", turns: 90}]")
#define SETS A_TREE("a mapping from glyphs to sets of them, such as {W: \"~-\"}")

const struct setting rewrite_settings[] = {
    [REWRITE_RULES] = {ALGORITHM_PARAM(rewrite, rules, STEPS), .choices = builtin_rules_names,
                       .help = "The rules to run, or the name of a built-in set"},
    [REWRITE_LEGEND] = {ALGORITHM_PARAM(rewrite, legend, A_LEGEND),
                        .help = "The rules' own glyphs, and what each becomes when they have run"},
    [REWRITE_ANY] = {ALGORITHM_PARAM(rewrite, any, SETS),
                     .help = "Glyphs that match any of several others"},
    [REWRITE_ORIGIN] = {ALGORITHM_PARAM(rewrite, origin, A_TREE("one glyph")),
                        .help = "The glyph that is put on the start before the rules run"},
    {0},
};

static void rewrite_complete(void *params, struct config_view view)
{
    struct rewrite_params *rewrite = params;
    rewrite->variation = config_variation(view, &rewrite_settings[REWRITE_RULES]);
}

/* Each stage reads its settings anew, which must be quick even if a thousand stages share them. */
static void rewrite_check(const void *params, struct config_view view, struct error *error)
{
    enum { LONGEST = 128 << 10 };
    SETTINGS_OF(rewrite_settings, setting) {
        const struct node *tree = setting_get(setting, params).tree;
        SCOPED_MEMORY char *text = tree ? node_format(tree) : NULL;
        if (text && strlen(text) > LONGEST) {
            node_fail(tree, error, "longer than the limit of %d KiB", LONGEST >> 10);
            return;
        }
    }
    struct rule_set set;
    rule_set_read(&set, params, view.catalogue, view.grid->shape, error);
    rule_set_free(&set);
}

static void destroy_record(void *object)
{
    struct rewrite_record *record = object;
    rule_set_free(&record->set);
    plane_free(&record->writable);
    state_free(&record->before);
    if (record->history)
        free(record->history->changes.items);
    free(record->history);
    free(record);
}

struct planner {
    struct plan *plan;
    enum tile_kind kinds[NO_SYMBOL]; /* by symbol */
};

/* The last change of a turn is always planned, so that a step has a tile for the view to follow. */
static void plan_changes(void *context, const struct board *board, size_t count)
{
    struct planner *planner = context;
    struct plan *plan = planner->plan;
    for (size_t i = 0; i < count; i++) {
        struct rewrite_change change = board->log.items[i];
        enum tile_kind kind = planner->kinds[change.symbol];
        if (change.ends_turn || kind != planner->kinds[change.was])
            plan_put(plan, board_tile(board, change.cell), kind);
        if (change.rule == NO_RULE)
            plan->opening = plan->tiles.count;
        else if (change.ends_turn)
            plan_end_step(plan);
    }
}

/* Draws the meaning of each working glyph that has several, and lists the things on the board. */
static void settle_glyphs(const struct board *board, const struct alphabet *alphabet,
                          struct rng rng, struct plan *plan)
{
    bool unsettled[CELL_VALUES] = {0}, any = false;
    for (int i = 0; i < alphabet->working_count; i++)
        any |= unsettled[FIRST_WORKING_SYMBOL + i] =
            alphabet->working[i].count > 1 || alphabet->working[i].meanings->what == MEANS_THING;
    for (int cell = 0; any && cell < board->count; cell++) {
        if (!unsettled[board->cells[cell]])
            continue;
        struct working_glyph working = alphabet->working[board->cells[cell] - FIRST_WORKING_SYMBOL];
        struct meaning meaning = *meanings_pick(working.meanings, working.count, &rng);
        meaning.thing.at = board_tile(board, cell);
        if (meaning.what == MEANS_THING)
            LIST_ADD(plan->things, meaning.thing);
        if (meaning.kind != working.meanings->kind)
            plan_put(plan, meaning.thing.at, meaning.kind);
    }
    things_sort(&plan->things);
    if (plan->step_ends.count)
        LIST_LAST(plan->step_ends) = (uint32_t)plan->tiles.count;
    else
        plan->opening = plan->tiles.count;
}

/* A built-in set has rules for cases that may not arise, so only the user's own are noted. */
static void note_idle_rules(const struct rewrite_record *record, struct plan *plan)
{
    const struct rule_set *set = &record->set;
    for (int rule = 0; !set->builtin && rule < (int)set->rules.count; rule++) {
        if (record->fired[rule] || rule_set_skips(set, rule))
            continue;
        struct phrase text = rule_set_spell(set, rule);
        if (rule_set_line(set, rule))
            notes_add(&plan->notes, "the rule `%s` on line %d never fired", text.text,
                      rule_set_line(set, rule));
        else
            notes_add(&plan->notes, "the rule `%s` never fired", text.text);
    }
}

static bool rewrite_plan(const struct run *run, struct plan *plan, struct error *error)
{
    struct rewrite_record *record = alloc_array(1, sizeof *record);
    *record = (struct rewrite_record){
        .grid = *run->grid,
        .before = state_clone(&run->state),
        .writable = plane_clone(run->rock),
        .start = run->start,
        .rng = algorithm_rng(run, NULL),
        .most_turns = run->most_steps,
    };
    shared_begin(&record->shared, destroy_record);
    plan->record = record;
    if (!rule_set_read(&record->set, run->params, run->state.catalogue, run->grid->shape, error))
        return false;

    const struct alphabet *alphabet = &record->set.alphabet;
    struct planner planner = {.plan = plan};
    for (int symbol = 0; symbol < FIRST_WORKING_SYMBOL + alphabet->working_count; symbol++)
        planner.kinds[symbol] = alphabet_meaning(alphabet, symbol).kind;
    /* Most rules change most tiles once, and memory that is never touched costs nothing. */
    LIST_RESERVE(plan->tiles, (size_t)grid_interior(run->grid));
    LIST_RESERVE(plan->step_ends, (size_t)grid_interior(run->grid));
    SCOPED(board_free) struct board board = board_make(record, &run->state);
    if (!machine_run(record, &board, plan_changes, &planner, run->progress, error))
        return false;
    memcpy(record->fired, board.fired, sizeof board.fired);
    settle_glyphs(&board, alphabet, rng_branch_text(record->rng, "legend"), plan);
    if (plan_length(plan) < run->most_steps)
        note_idle_rules(record, plan);
    return true;
}

const struct algorithm rewrite_algorithm = {
    .name = "rewrite",
    .about = "finds small patterns and replaces them, by rules",
    .settings = rewrite_settings,
    .complete = rewrite_complete,
    .check = rewrite_check,
    .plan = rewrite_plan,
    .reworks = true,
};
